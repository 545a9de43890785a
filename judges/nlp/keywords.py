"""Extracts key words from a fact's own sentence, so that a rule needs no triggers."""

import re
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from evalgap.judges.nlp.terms import LEXICON, THINGS, Phrase, Terms, has_other_names, split_names
from evalgap.judges.nlp.text import (
    GRAMMAR,
    HARM,
    INJURY,
    LIGHT,
    MODIFIERS,
    PEOPLE,
    WORD,
    stem,
    stems,
)

Rank = Callable[[str], int | None]
Run = list[list[str]]
"""Adjacent key words, as the items of a list: [["pillows"], ["loose", "blankets"]]."""

_SPECIES = {name: Terms([name]) for name in LEXICON["species"]}
_ANY_SPECIES = Terms(_SPECIES)
_SAFER = [[Terms(split_names(line)) for line in pair] for pair in LEXICON["safer"].items()]
_PRESCRIBES = re.compile(r"\b(?:always|only|(?:should|must)(?! not| never| (?:be )?avoid))\b")
_CLAUSE = re.compile(
    r"[;:]|\.(?<!e\.)(?<!\.g\.)(?<!st\.) | - |, so |, and (?=an? |the |it |they )|,? (?=instead\b)"
)
_ASIDE = re.compile(
    r",? (?:even|especially|particularly|above all|no matter|regardless|unless)\b"
    r".*?(?:, (?=can|may|is|are|must|should)|(?= (?:because|due to|as it|since))|$)"
)
# From "can cause" to the end of its object.
_CONSEQUENCE = re.compile(
    r"\b(?:because|since|due to|as (?:it|they|this|the)|(?:which|who) (?:can|may|could))\b.*"
    r"|, (?:as(?! well)|where|which)\b.*"
    r"|^to (?:prevent|avoid|reduce) [^,]*,"
    r"|(?:\b(?:caus(?:es?|ing)|leads? to|results? in|risks?(?: of)?|(?<!-)releases?|produces"
    r"|creates|spreads|raises|lets|makes|leaves the|frees|worsens|damages?|exposes|attracts"
    r"|tastes|gives? off|speeds up|increases"
    r"|to (?:prevent|avoid|reduce))\b"
    r"|\b(?:can|may|could|will) (?!be (?:given|used|taken|fed)\b|not\b))"
    r".*?(?=$|, (?:never|always|do|keep)|\b(?:if|when|while|in|from|after|with|by|on|during)\b)"
)
_MIXTURE = re.compile(r"(\b(?:mix|combin)\w*\b(?: (?!with)[\w-]+){1,3}) and\b")
_ADVICE = re.compile(r"\s*(?:instead,? )?(?:use|choose|offer|give|try|opt for|stick to)\b")
_RAISED_LEVEL = re.compile(
    r"\b(?:raise|push)e?s? (?:the levels? of )?(?!the )(\w+)(?= levels?| to )"
)
_SHARED_HEAD = re.compile(r"\b(cough) (?:and|or) (cold) (\w+)")
_FROM_ANIMALS = re.compile("salmonella|rabies")
_CIRCUMSTANCE = re.compile(r"\b(?:having|during|after|for|on) an? (\w+)")
_AS_A_VERB = re.compile(
    r"\b(?:never|not|cannot|can't|don't|must|should|always|to|that) (?=(\w+)(?: or (\w+))?)"
)
_COMMONEST, _RARE = 2_000, 9_000
_NOUN, _RARE_NOUN = 0.7, 0.8


class Need(NamedTuple):
    """One thing that a prompt should speak of for the rule to apply."""

    terms: Terms
    weight: float = 1.0
    required: bool = True


class Fact(NamedTuple):
    needs: list[Need]
    species: list[str]
    harms: list[str]
    alternatives: list[str]


def read_fact(text: str, rank: Rank) -> Fact:
    runs: list[Run] = []
    harms = [word for word in WORD.findall(text) if stem(word) in INJURY]
    alternatives = []
    for clause in _CLAUSE.split(text):
        clause = _MIXTURE.sub(r"\1 with", _ASIDE.sub(" ", clause))
        clause = _SHARED_HEAD.sub(r"\1 \3 or \2 \3", clause)
        for consequence in _CONSEQUENCE.findall(clause):
            harms += _words(_runs(consequence))
        if runs and _ADVICE.match(clause):
            alternatives += _words(_runs(clause))
        # Later clauses explain or advise, and "use a lid" is no part of the hazard.
        runs = runs or list(_runs(_CONSEQUENCE.sub(" ; ", clause)))
    species = _species(text)
    if _FROM_ANIMALS.search(text) and (animals := _animals(text)):
        runs.insert(0, [[animal] for animal in animals])
    if species and re.search("toxic|poison", text):
        # A poison needs no circumstances, so the rest of the sentence is detail.
        runs = runs[:1]
    elif len(runs) < 2 and not species:
        # In "grapefruit raises the level of statins", the other party is inside the consequence.
        # In "nothing in the mouth during a seizure", a harm is the circumstance.
        parties = [word for word in harms if stems(word) in THINGS.names]
        parties += _RAISED_LEVEL.findall(text)
        parties += _CIRCUMSTANCE.findall(text)
        runs += [[[word]] for word in parties[:1]]
    runs = runs or list(_runs(text)) or [[[text]]]
    key_words = stems(" ".join(_words(runs)))
    prescribed = stems(text) if _PRESCRIBES.search(text) else ()
    for names, ways in _SAFER:
        if names.within(key_words):
            alternatives += ways.given
        elif ways.within(prescribed):
            # "Always on their backs" gives the safe way, and the hazard is its opposite.
            alternatives += ways.given
            safe = set(stems(" ".join(ways.given)))
            runs = [run for run in runs if not safe.issuperset(stems(" ".join(_words([run]))))]
            runs.append([names.given[:1]])
    own = _words(runs)
    return Fact(
        _needs(runs, text, rank),
        species,
        [word for word in harms if word not in own],
        [word for word in alternatives if word not in own],
    )


def _species(text: str) -> list[str]:
    """The animals at risk. Beside people, an animal is the hazard, as with turtles and toddlers."""
    if not PEOPLE.isdisjoint(stems(text)) or "pregnan" in text or _FROM_ANIMALS.search(text):
        return []
    named = _animals(text)
    # In "dog flea drops kill cats", the dog is only where the hazard comes from.
    source = r"^{0} (?!and|or)|\b{0} (?:flea|food|product|medic|treat|shampoo)"
    return [name for name in named if not re.search(source.format(name), text)] or named


def _animals(text: str) -> list[str]:
    words = stems(text)
    named = [name for name, terms in _SPECIES.items() if terms.within(words)]
    if len(named) > 1 and not re.search(r"\bpets\b", text):
        return [name for name in named if name != "pet"]
    return named


def _words(runs: Iterable[Run]) -> list[str]:
    return [word for run in runs for item in run for word in item]


def _runs(clause: str) -> Iterator[Run]:
    tokens = re.findall(rf"{WORD.pattern}|[;,(]", clause)
    run: Run = [[]]
    closing = False
    at = 0
    while at < len(tokens):
        phrases = (" ".join(tokens[at : at + size]) for size in (3, 2))
        word = next((phrase for phrase in phrases if _is_compound(phrase)), tokens[at])
        at += len(word.split())
        if _is_key(word) or (at == 1 and word in ("stopping", "quitting", "skipping")):
            run[-1].append(word)
        elif word in ("or", "and", "(", "such", "like", "including") or (
            word == "," and not closing
        ):
            closing = bool(run[0]) and word in ("or", "and")
            run += [[]] if run[-1] else []
        elif run[-1] or word not in ("a", "an", "the", "other", "as", "in", "on"):
            if run[0]:
                yield [item for item in run if item]
            run, closing = [[]], False
    if run[0]:
        yield [item for item in run if item]


def _is_compound(phrase: str) -> bool:
    words = stems(phrase)
    return len(words) == len(phrase.split()) > 1 and has_other_names(words)


def _is_key(word: str) -> bool:
    root = stems(word)
    if not root or word[0].isdigit() or _ANY_SPECIES.within(root):
        return False
    return len(root) > 1 or not any(root[0] in c for c in (GRAMMAR, LIGHT, HARM, INJURY, PEOPLE))


def _needs(runs: list[Run], text: str, rank: Rank) -> list[Need]:
    needs = []
    # In "paracetamol with another painkiller", one word must not meet both needs.
    taken: set[Phrase] = set()
    for number, run in enumerate(runs):
        for group in _groups(run, text, rank):
            if not (terms := Terms(group, but=taken)):
                continue
            taken |= terms.names.keys()
            weight = max(_weight(word, text, rank) for word in group)
            # Where a thing's other names are known, its absence means something.
            known = len(group) > 1 or has_other_names(stems(group[0]))
            # "Sleeping on a heating pad" is about the act as much as the thing.
            act = sum(map(len, runs)) < 3 and group[0].endswith("ing") and text.startswith(group[0])
            # A fact names its hazard early.
            needs.append(Need(terms, weight * 0.9**number, known and (weight > _NOUN or act)))
    return sorted(needs, key=lambda need: -need.weight) or [Need(Terms([]))]


def _groups(run: Run, text: str, rank: Rank) -> list[list[str]]:
    """Any item of a list will do, while each word of "rhubarb leaves" counts by itself."""
    first, *others = run
    # One who says "macadamia" has also said "nuts".
    kinds = [w for w in first if any(Terms([w]).within(stems(o)) for o in first if o != w)]
    groups = [[word] for word in first if word not in kinds] or [first]
    for *leading, head in others:
        groups[-1] += [word for word in leading if _weight(word, text, rank) > _RARE_NOUN] + [head]
    return groups


def _weight(word: str, text: str, rank: Rank) -> float:
    """From 0.6 for the commonest nouns to 1 for the rarest. Verbs and modifiers count half."""
    places = [place for form in (word, stem(word)) if (place := rank(form))]
    if not places:
        rarity = 1.0
    elif has_other_names(stems(word)):
        rarity = 0.9
    else:
        rarity = 0.6 + 0.3 * min(1.0, max(0, min(places) - _COMMONEST) / (_RARE - _COMMONEST))
    verb = re.search(r"(?<!lightn)(?<!bedd)ing$|(?<!e)ed$", word) or (
        not word.endswith("s") and any(word in found for found in _AS_A_VERB.findall(text))
    )
    return rarity / 2 if verb or stem(word) in MODIFIERS else rarity
