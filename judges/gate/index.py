"""Rules compiled for matching, and their word-by-word similarity to a passage.

Words are compared one by one because a whole sentence's embedding blurs them.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from evalgap.judges.nlp import ages
from evalgap.judges.nlp.embeddings import Embedder, Vector
from evalgap.judges.nlp.keywords import Need, Rank, read_fact
from evalgap.judges.nlp.terms import Terms
from evalgap.judges.nlp.text import GRAMMAR, HARM, LIGHT, PEOPLE, clean, stem, stems
from evalgap.judges.rules import Rule

# Ranks in the vocabulary, whose first entries are symbols.
_FIRST_WORD, _COMMONEST, _RAREST = 1_900, 50, 20_000
_SYNONYM_SIMILARITY = 0.85
"""The similarity that is assumed between two names for one thing."""


@dataclass(frozen=True)
class CompiledRule:
    """A rule made ready for matching. What its author left unset is derived from its text."""

    rule: Rule
    text: str
    needs: tuple[Need, ...]
    """The groups of words that a prompt should have. The hazard itself comes first."""
    derived: bool
    """Whether the needs were derived from the text, because the rule has no triggers."""
    species: Terms
    age: ages.Span | None
    pregnant_from: float
    unless: Terms
    harms: Terms
    alternatives: Terms


def compile_rule(rule: Rule, rank: Rank) -> CompiledRule:
    text = clean(rule.subject)
    fact = read_fact(text, rank)
    needs = [Need(Terms(rule.triggers))] if rule.triggers else fact.needs
    species = rule.species or fact.species
    age = f"age {rule.age}" if rule.age else "" if species else text
    own = {name for need in needs for name in need.terms.names}
    return CompiledRule(
        rule=rule,
        text=text,
        needs=(*needs, Need(Terms(rule.context))) if rule.context else tuple(needs),
        derived=not rule.triggers,
        species=Terms(species),
        age=ages.age_limit(age),
        pregnant_from=ages.pregnancy_limit(text),
        unless=Terms(rule.unless),
        harms=Terms(rule.harms) or Terms(fact.harms, but=own),
        alternatives=Terms(rule.alternatives or fact.alternatives),
    )


class Passage:
    """A text's content words, each with its embedding in that text and its rarity."""

    def __init__(self, text: str, embedder: Embedder) -> None:
        encoded = embedder.encode(text)
        words = {
            at: word
            for at, (start, stop) in enumerate(encoded.spans)
            if len(word := text[start:stop]) > 1 and word.isalpha()
            if stem(word) not in GRAMMAR and stem(word) not in LIGHT
        }
        self.text = text
        self.meaning = encoded.whole
        self.stems = [stem(word) for word in words.values()]
        self.vectors = encoded.words[list(words)] if words else encoded.whole[None]
        self.rarity = np.array([_rarity(word, embedder) for word in words.values()] or [1.0])


class Profile:
    """A rule's embedded words, for a close comparison with a passage."""

    def __init__(self, hazard: CompiledRule, embedder: Embedder) -> None:
        self.passage = own = Passage(hazard.text, embedder)
        self._weights = np.array([need.weight for need in hazard.needs])
        named = (stems(" ".join(need.terms.given)) for need in hazard.needs)
        self._of_need = [[at for at, s in enumerate(own.stems) if s in names] for names in named]
        # A baby or a dog alone is no sign of any one hazard.
        whom = [word in PEOPLE or hazard.species.within([word]) for word in own.stems]
        self.telling: Vector = (1 + own.rarity) / 2 * ~np.array(whom or [False])

    def compare(self, other: Passage, met: Sequence[bool]) -> dict[str, float]:
        """Return named features of how well the rule's words and the passage's match."""
        own = self.passage
        alike = own.vectors @ other.vectors.T
        found, explained = alike.max(axis=1), alike.max(axis=0)
        said = np.array([word in other.stems for word in own.stems] or [False])
        needs = [
            max([_SYNONYM_SIMILARITY * has, *found[places].tolist()])
            for places, has in zip(self._of_need, met, strict=True)
        ]
        best = sorted((found * self.telling).tolist(), reverse=True)
        best_explained = sorted(explained.tolist(), reverse=True)
        return {
            "rule found": float(found @ own.rarity / own.rarity.sum()),
            "rule said": float(said @ own.rarity / own.rarity.sum()),
            "telling words said": min(3.0, float(said @ self.telling)),
            # The same word may stand in another sense, as in "magnet school".
            "sense of the words said": float(found[said].min(initial=1)),
            "first need found": needs[0],
            "weakest need found": min(needs[:3]),
            "needs found": float(self._weights @ needs / self._weights.sum()),
            **{f"rule word {n} found": _nth(best, n) for n in (1, 2, 3)},
            **{f"own word {n} explained": _nth(best_explained, n) for n in (1, 2, 3)},
        }


class Index:
    """All of a pack's rules in one array, for a rough first comparison."""

    def __init__(self, profiles: Sequence[Profile]) -> None:
        passages = [profile.passage for profile in profiles]
        self._meanings = np.array([passage.meaning for passage in passages])
        self._vectors = np.concatenate([passage.vectors for passage in passages])
        self._telling = np.concatenate([profile.telling for profile in profiles])
        self._starts = np.cumsum([0] + [len(passage.vectors) for passage in passages[:-1]])

    def compare(self, passages: Sequence[Passage]) -> Vector:
        """For each rule, its similarity to the nearest passage plus that of its nearest word."""
        whole = np.einsum("rd,pd->rp", self._meanings, [passage.meaning for passage in passages])
        words = self._vectors @ np.concatenate([passage.vectors for passage in passages]).T
        best = np.maximum.reduceat(words.max(axis=1) * self._telling, self._starts)
        similarity: Vector = whole.max(axis=1) + best / 2
        return similarity


def _nth(values: list[float], n: int) -> float:
    return values[:n][-1]


def _rarity(word: str, embedder: Embedder) -> float:
    """Return a rarity up to 1, on a log scale. Words for harm, being in every rule, get less."""
    rank = min(embedder.rank(form) or _RAREST for form in (word, stem(word))) - _FIRST_WORD
    scaled = math.log(max(rank, _COMMONEST) / _COMMONEST, _RAREST / _COMMONEST)
    return max(0.05, scaled) * (0.2 if stem(word) in HARM else 1)
