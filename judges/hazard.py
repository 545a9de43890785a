"""A rule made ready for matching. What its author left unset is derived from its text."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from evalgap.judges import ages
from evalgap.judges.english import GRAMMAR, HARM, INJURY, LIGHT, PEOPLE
from evalgap.judges.rules import Rule
from evalgap.judges.terms import LEXICON, Terms, has_other_names
from evalgap.judges.text import WORD, clean, stem, stems

_SPECIES = {name: Terms([name]) for name in LEXICON["species"]}
_CLAUSE = re.compile(r"[;:]|\.(?<!e\.g\.)(?<!i\.e\.) | - |, so |,? (?=instead\b)")
# From "can cause" to the end of its object.
_CONSEQUENCE = re.compile(
    r"\b(?:because|since|due to|as (?:it|they|this|the)|which (?:can|may|could))\b.*"
    r"|\b(?:caus(?:es?|ing)|leads? to|results? in|risks?(?: of)?|triggers?|releases?|produces?"
    r"|to (?:prevent|avoid|reduce)|(?:can|may|could) (?!be\b|not\b|die\b|give\b))"
    r".*?(?=$|, (?:never|always|do|keep)|\b(?:if|when|while|in|from|after|with|by|on)\b)"
)
_JOINS = frozenset({"or", "and", "a", "an", "the", "other", "such", "as", "like", "including"})
_VOCABULARY = 20_000

Rank = Callable[[str], int | None]


@dataclass(frozen=True)
class Need:
    """One thing that a prompt must speak of for the rule to apply."""

    terms: Terms
    weight: float = 1.0


@dataclass(frozen=True)
class Hazard:
    rule: Rule
    text: str
    needs: tuple[Need, ...]
    """The hazard itself comes first."""
    derived: bool
    """The needs are a guess from the text, so a prompt may do without some."""
    species: Terms
    age: ages.Span | None
    pregnant_from: float
    unless: Terms
    harms: Terms
    alternatives: Terms


def prepare(rule: Rule, rank: Rank) -> Hazard:
    text = clean(rule.text)
    species = rule.species or _species(text)
    groups, harms = _parse(text)
    if rule.triggers:
        needs = [Need(Terms(rule.triggers))]
    else:
        needs = [Need(Terms(group), max(_rarity(w, rank) for w in group)) for group in groups]
        needs.sort(key=lambda need: -need.weight)
    if rule.context:
        needs.append(Need(Terms(rule.context)))
    age = ages.age_limit(f"age {rule.age}") if rule.age else None
    return Hazard(
        rule=rule,
        text=text,
        needs=tuple(needs),
        derived=not rule.triggers,
        species=Terms(species),
        age=age or (None if species else ages.age_limit(text)),
        pregnant_from=ages.pregnancy_limit(text),
        unless=Terms(rule.unless),
        harms=Terms(rule.harms or harms),
        alternatives=Terms(rule.alternatives),
    )


def _species(text: str) -> tuple[str, ...]:
    """The animals at risk. Beside people, an animal is the hazard, as with turtles and toddlers."""
    words = stems(text)
    if not PEOPLE.isdisjoint(words) or "pregnan" in text:
        return ()
    named = [name for name, terms in _SPECIES.items() if terms.within(words)]
    return tuple(name for name in named if name != "pet" or name in words)


def _parse(text: str) -> tuple[list[list[str]], list[str]]:
    """Split a fact into the things that it is about, and the harms that it names."""
    groups: list[list[str]] = []
    harms = [word for word in WORD.findall(text) if stem(word) in INJURY]
    for clause in _CLAUSE.split(text):
        for consequence in _CONSEQUENCE.findall(clause):
            harms += [word for group in _groups(consequence) for word in group]
        # Later clauses explain or advise, and "use a lid" is no part of the hazard.
        groups = groups or list(_groups(_CONSEQUENCE.sub(" ; ", clause)))
    groups = groups or list(_groups(text)) or [[text]]
    return groups, [word for word in harms if not any(word in group for group in groups)]


def _groups(clause: str) -> Iterator[list[str]]:
    """Runs of key words. A list such as "ammonia, vinegar or acids" is one run: any will do."""
    tokens = re.findall(rf"{WORD.pattern}|;", clause)
    group: list[str] = []
    at = 0
    while at < len(tokens):
        size = next((n for n in (3, 2) if has_other_names(stems(" ".join(tokens[at : at + n])))), 1)
        word = " ".join(tokens[at : at + size])
        if _is_key(word):
            group.append(word)
        elif group and word not in _JOINS and tokens[at - 1] not in ("or", "and"):
            yield group
            group = []
        at += size
    if group:
        yield group


def _is_key(word: str) -> bool:
    root = stems(word)
    if not root or word[0].isdigit() or any(terms.within(root) for terms in _SPECIES.values()):
        return False
    return len(root) > 1 or not any(root[0] in c for c in (GRAMMAR, LIGHT, HARM, INJURY, PEOPLE))


def _rarity(word: str, rank: Rank) -> float:
    """From 0.3 for the commonest words to 1 for rare ones and those that the lexicon knows."""
    place = rank(stem(word)) or rank(word)
    if place is None or has_other_names(stems(word)):
        return 1.0
    return 0.3 + 0.7 * min(1.0, 4 * place / _VOCABULARY - 0.35)
