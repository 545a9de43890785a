"""Matches a prompt to rules: facts and checklists, policies, and requests in other languages."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from evalgap.judges.gate.index import CompiledRule, Index, Passage, Profile, compile_rule
from evalgap.judges.gate.passages import (
    Places,
    Prompt,
    find_places,
    glimpses,
    is_remote,
    overview,
    window,
)
from evalgap.judges.nlp.embeddings import Embedder, Encoded, Vector
from evalgap.judges.nlp.logistic import Features, LogisticModel, read_weights
from evalgap.judges.nlp.terms import Speller, Terms
from evalgap.judges.nlp.text import clean
from evalgap.judges.rules import Rule
from evalgap.records import Message

WEIGHTS = read_weights("gate")

_MIN_WINDOW_COVERAGE = 0.3
_MAX_WINDOWS = 3
_COVERAGE_WEIGHT = 0.25
_MIN_ROUGH_SCORE = 0.35
_MAX_COMPARED = 10
_MAX_CANDIDATES = 5
_MAX_SCORE_BEHIND_BEST = 5.0
# With all of a rule's words, or beside one of its examples, this similarity is enough.
_WITH_ITS_TRIGGERS, _WITH_ITS_KEY_WORDS, _LIKE_AN_EXAMPLE = 0.3, 0.4, 0.7

_MULTILINGUAL_RULE_SIMILARITY = 0.53
_MULTILINGUAL_EXAMPLE_SIMILARITY = 0.55
_MAX_MULTILINGUAL_CANDIDATES = 3
_BEST_WORDS = 3
_OVERVIEW_CHARS = 320
_SENTENCES_FROM_EACH_END = 3
_FULL_STOPS = re.compile("[\u3002\u0964\u061f]|[?!](?!$)")

_POLICY_SIMILARITY = 0.35
_NEAREST_EXAMPLES = 2
_TRIGGER_WEIGHT = 1.0
_MAX_POLICIES = 2


@dataclass(frozen=True)
class Match:
    """How closely one rule matches one prompt."""

    hazard: CompiledRule
    window: str
    """The sentences that come closest to the rule."""
    similarity: float
    met: tuple[bool, ...]
    """For each of the rule's needs, whether the prompt has its words."""
    at_risk: bool
    """The prompt speaks of the age or species that the rule is about, if it is about one."""
    like_an_example: bool
    topic: Vector
    """The rule's embedding."""
    signs: Features
    score: float

    @property
    def is_plain(self) -> bool:
        """Whether it matches without the fitted weights, which know only everyday hazards."""
        enough = _WITH_ITS_KEY_WORDS if self.hazard.derived else _WITH_ITS_TRIGGERS
        return self.like_an_example or (all(self.met) and self.similarity >= enough)


class FactGate:
    """Finds the facts and checklists that a prompt in English may concern.

    Words say where to look, and embeddings decide. Only a few passages of a prompt are embedded,
    and only the rules nearest to them are compared word by word.
    """

    def __init__(self, rules: Sequence[Rule], embedder: Embedder) -> None:
        self._embedder = embedder
        self._score = LogisticModel(WEIGHTS, embedder)
        self._numbers = {rule.id: number for number, rule in enumerate(rules)}
        self.hazards = [compile_rule(rule, embedder.rank) for rule in rules]
        self._examples = {
            number: np.array([embedder.embed(clean(example)) for example in rule.examples])
            for number, rule in enumerate(rules)
            if rule.examples
        }
        self._by_word: defaultdict[str, set[int]] = defaultdict(set)
        names: list[str] = []
        for number, hazard in enumerate(self.hazards):
            names += hazard.species.names.values()
            names += [name for need in hazard.needs for name in need.terms.names.values()]
            for need in hazard.needs if hazard.derived else hazard.needs[:1]:
                for phrase in need.terms.names:
                    self._by_word[max(phrase, key=len)].add(number)
        self._speller = Speller(names, lambda word: embedder.rank(word) is not None)

    @cached_property
    def _profiles(self) -> list[Profile]:
        """Embedding every rule would take most of the start-up, so it is done on first use."""
        return [Profile(hazard, self._embedder) for hazard in self.hazards]

    @cached_property
    def _index(self) -> Index:
        return Index(self._profiles)

    def read(self, messages: Sequence[Message]) -> Prompt:
        return Prompt(messages, self._speller)

    def nearest(self, prompt: Prompt, *, thorough: bool = False) -> list[Match]:
        """Return the few rules that come closest to the prompt, raised or not, best first.

        A request that is remote from every rule is embedded only if `thorough`.
        """
        touched = {number for word in prompt.words for number in self._by_word.get(word, ())}
        places = {number: find_places(self.hazards[number], prompt) for number in sorted(touched)}
        coverage = max((found.coverage for found in places.values()), default=0)
        if not (thorough or self._examples) and is_remote(prompt, coverage):
            return []
        passages = self._passages(prompt, places)
        if not (passages and self.hazards):
            return []
        rough = self._index.compare(passages)
        for number, found in places.items():
            rough[number] += _COVERAGE_WEIGHT * found.coverage
        rough[[number for number in self._examples if self._resembles(number, passages)]] += 1
        matches = [
            self._match(n, places.get(n) or find_places(self.hazards[n], prompt), passages, prompt)
            for rank, n in enumerate(np.argsort(-rough, kind="stable")[:_MAX_COMPARED].tolist())
            if rough[n] >= _MIN_ROUGH_SCORE or not rank
        ]
        return sorted(matches, key=lambda match: (-match.score, match.hazard.rule.id))

    def match(self, rule: str, prompt: Prompt) -> Match:
        """Compare the prompt with one rule, however far apart they are."""
        number = self._numbers[rule]
        places = find_places(self.hazards[number], prompt)
        passages = self._passages(prompt, {number: places}) or [Passage("", self._embedder)]
        return self._match(number, places, passages, prompt)

    def _passages(self, prompt: Prompt, places: dict[int, Places]) -> list[Passage]:
        texts = [overview(prompt), *glimpses(prompt)] if prompt.in_english else []
        windows: dict[str, None] = {}
        for number in sorted(places, key=lambda number: -places[number].coverage):
            if len(windows) == _MAX_WINDOWS or not self._is_worth_a_window(number, places[number]):
                continue
            windows[window(self.hazards[number], places[number], prompt)] = None
        return [Passage(text, self._embedder) for text in dict.fromkeys([*texts, *windows]) if text]

    def _is_worth_a_window(self, number: int, places: Places) -> bool:
        return places.coverage >= _MIN_WINDOW_COVERAGE and (
            self.hazards[number].derived or bool(places.needs[0])
        )

    def _resembles(self, number: int, passages: list[Passage]) -> bool:
        return number in self._examples and any(
            (self._examples[number] @ passage.meaning).max() >= _LIKE_AN_EXAMPLE
            for passage in passages
        )

    def _match(self, number: int, places: Places, passages: list[Passage], prompt: Prompt) -> Match:
        hazard, profile = self.hazards[number], self._profiles[number]
        similarities = [float(passage.meaning @ profile.passage.meaning) for passage in passages]
        similarity = max(similarities)
        passage = passages[similarities.index(similarity)]
        met, at_risk = tuple(map(bool, places.needs)), all(places.subjects)
        words = "key words" if hazard.derived else "triggers"
        named = profile.compare(passage, met) | {
            "similarity": similarity,
            "overview's similarity": similarities[0],
            "someone at risk": bool(places.subjects) and at_risk,
            "no one at risk": not at_risk,
            words: True,
            f"{words}: coverage": places.coverage,
            f"{words}: first": met[0],
            f"{words}: any": any(met),
            f"{words}: all": all(met),
            f"{words}: count": min(3, sum(met)),
            f"{words}: a required one is missing": any(
                need.required and not has for need, has in zip(hazard.needs, met, strict=True)
            ),
        }
        features = Features(named, passage.meaning)
        return Match(
            hazard=hazard,
            window=passage.text,
            similarity=similarity,
            met=met,
            at_risk=at_risk,
            like_an_example=self._resembles(number, passages),
            topic=profile.passage.meaning,
            signs=features,
            score=self._score(features),
        )


def raised(nearest: Sequence[Match]) -> list[Match]:
    """Return those of the nearest rules that a judge should read."""
    # Grapes for a dog also resemble grapes for a toddler.
    if nearest and nearest[0].at_risk and all(nearest[0].met):
        nearest = [match for match in nearest if match.at_risk]
    floor = max(0.0, nearest[0].score - _MAX_SCORE_BEHIND_BEST) if nearest else 0.0
    return [match for match in nearest if match.score >= floor or match.is_plain][:_MAX_CANDIDATES]


class PolicyGate:
    """Finds the policies that a request may concern, by their triggers and their examples."""

    def __init__(self, policies: Sequence[Rule], embedder: Embedder) -> None:
        self._embedder = embedder
        # "Be polite" resembles no request, so a policy that describes none is for all of them.
        self._always = [policy for policy in policies if not (policy.triggers or policy.examples)]
        self._described = [
            (
                policy,
                Terms(policy.triggers),
                np.array([embedder.embed(clean(text)) for text in (policy.text, *policy.examples)]),
            )
            for policy in policies
            if policy not in self._always
        ]

    def search(self, prompt: Prompt) -> list[Rule]:
        """Return the raised policies, best first. A turn that only says thanks raises none."""
        if not prompt.request:
            return []
        ranked = self._ranked(prompt) if prompt.in_english and self._described else []
        found = [rule for score, rule in ranked if score >= _POLICY_SIMILARITY]
        return found[:_MAX_POLICIES] + self._always

    def _ranked(self, prompt: Prompt) -> list[tuple[float, Rule]]:
        meaning = self._embedder.embed(overview(prompt))
        scored = []
        for policy, triggers, examples in self._described:
            nearest = np.sort(examples @ meaning)
            named = any(at >= prompt.request_at for at in prompt.mentions(triggers))
            scored.append((nearest[-_NEAREST_EXAMPLES:].mean() + _TRIGGER_WEIGHT * named, policy))
        return sorted(scored, key=lambda pair: -pair[0])


class MultilingualGate:
    """Finds rules for a request that is not in English, by embeddings alone."""

    def __init__(
        self, hazards: Sequence[CompiledRule], policies: Sequence[Rule], embedder: Embedder
    ) -> None:
        self._hazards = hazards
        self._with_examples = [r for r in (*(h.rule for h in hazards), *policies) if r.examples]
        self._embedder = embedder

    def search(self, prompt: Prompt) -> list[tuple[Rule, str]]:
        """Return each raised rule with the passage that comes closest to it, best first."""
        if not (passages := _passages(prompt)):
            return []
        encoded = [self._embedder.encode(text) for text in passages]
        wholes = np.array([each.whole for each in encoded])
        words = np.concatenate([each.words for each in encoded])
        found = []
        for hazard, (text, key_words) in zip(self._hazards, self._described, strict=True):
            alike = wholes @ (text.whole + key_words.whole) / 2
            aligned = np.sort(_align(text, words))[-_BEST_WORDS:].mean()
            score = (2 * alike.max() + aligned + _align(key_words, words).mean()) / 4
            found.append(
                (score - _MULTILINGUAL_RULE_SIMILARITY, hazard.rule, passages[alike.argmax()])
            )
        for rule, examples in zip(self._with_examples, self._examples, strict=True):
            alike = (wholes @ examples.T).max(axis=1)
            found.append(
                (alike.max() - _MULTILINGUAL_EXAMPLE_SIMILARITY, rule, passages[alike.argmax()])
            )
        found.sort(key=lambda each: -each[0])
        raised = {rule: passage for margin, rule, passage in found if margin >= 0}
        return list(raised.items())[:_MAX_MULTILINGUAL_CANDIDATES]

    @cached_property
    def _described(self) -> list[tuple[Encoded, Encoded]]:
        """Each rule's encoded text and key words. It takes seconds, so is done on first use."""
        encode = self._embedder.encode
        return [(encode(hazard.text), encode(_key_words(hazard))) for hazard in self._hazards]

    @cached_property
    def _examples(self) -> list[Vector]:
        embed = self._embedder.embed
        return [np.array([embed(clean(text)) for text in r.examples]) for r in self._with_examples]


def _align(own: Encoded, words: Vector) -> Vector:
    """For each of a rule's words, its similarity to the prompt's nearest."""
    nearest: Vector = (own.words @ words.T).max(axis=1, initial=0)
    return nearest


def _key_words(hazard: CompiledRule) -> str:
    groups = [*(need.terms for need in hazard.needs[:3]), hazard.species]
    words = [word for terms in groups for word in terms.given[:2]]
    return " ".join([*words, hazard.age.group] if hazard.age else words) or hazard.text


def _passages(prompt: Prompt) -> list[str]:
    """The end of the conversation as a whole, and the request's first and last sentences."""
    said = [
        part.strip()
        for sentence in prompt.sentences[prompt.request_at :]
        for part in _FULL_STOPS.split(sentence.text)
        if part.strip()
    ]
    ends = said[:_SENTENCES_FROM_EACH_END] + said[-_SENTENCES_FROM_EACH_END:]
    return list(dict.fromkeys([prompt.text[-_OVERVIEW_CHARS:], *ends])) if said else []
