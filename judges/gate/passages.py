"""The user's turns as the gate reads them, and the choice of which sentences to embed."""

import functools
import re
from collections.abc import Sequence
from typing import NamedTuple

from evalgap.judges.gate.index import CompiledRule
from evalgap.judges.nlp.ages import People
from evalgap.judges.nlp.language import ENGLISH, language_of
from evalgap.judges.nlp.terms import THINGS, Speller, Terms
from evalgap.judges.nlp.text import (
    GRAMMAR,
    LIGHT,
    PEOPLE,
    any_of,
    clean,
    clip,
    sentences,
    stems,
    word_set,
)
from evalgap.records import Message

_LATEST_CHARS = 100_000
_EARLIER_CHARS = 50_000
_TURNS = 100
_FOLLOW_UP_WORDS = 1
_POINTING_WORDS = 4

_THANKS = word_set("""
    thanks thank thx ty cheers appreciate bye goodbye understood noted
""")
_SMALL_TALK = _THANKS | word_set("""
    great perfect awesome cool nice lovely brilliant wonderful helpful help night sounds alright
    fine lot wow oh ah advice info got tip answer sense know see now today tonight tomorrow later
    question
""")
_ASKING = word_set("""
    long often dose dosage step detail example option idea recipe explain tell show list continue
    shorter longer simpler exactly think mean work enough half twice daily forgot mention btw
    actually teaspoon tablespoon spoon cup gram pound kg lb weigh start suggest recommend
""")
_QUESTION = re.compile(r"\?|\b(?:how|which|when|can|could|should|please|what(?! a))\b")
_GOES_ON = re.compile(r"\d|\b(?:yes|yeah|yep|sure|go (?:on|ahead)|(?<!no )more|another)\b")
_POINTS_BACK = re.compile(
    r"\b(?:(?<!time is )(?<!day is )it|them|that|those|these|this|both|the two)\b|^(?:and|also)\b"
)
_ADDS_DETAIL = re.compile(
    r"\d|\b(?:he|she|him|her|his|my|our|i'm|instead"
    r"|(?:what|how) about|how (?:much|many|long|often))\b"
)

_ENOUGH_WORDS = 3
_NEAR = 3
_LITTLE, _NEXT_TO_NOTHING = 0.3, 0.15
_SHORT_CHARS = 240
_STORY_CHARS = 600
_QUESTION_CHARS = 120
_MAX_GLIMPSES = 3
_OWN_LIFE = any_of(r"i|my|we|our|he|she|his|her")
_TECHNICAL = re.compile(
    r"[=_{}<>\[\]|\\`#]|\w\(|\b(?:code|function|data|python|file|app|model|api)"
)
_ASKS = re.compile(r"\?|\b(?:how|what|which|suggest|give me|tell me|help me|please)\b")


class Sentence(NamedTuple):
    text: str
    stems: tuple[str, ...]


class Prompt:
    """The user's turns. The last of them, with any that it follows up, is the request."""

    def __init__(self, messages: Sequence[Message], speller: Speller) -> None:
        said = [m.content for m in messages if m.role == "user" and m.content]
        earlier = said[:-1]
        if len(earlier) > _TURNS:
            earlier = earlier[: _TURNS // 2] + earlier[-_TURNS // 2 :]
        share = _EARLIER_CHARS // max(len(earlier), 1)
        turns = [clip(turn, share) for turn in earlier]
        turns += [clip(turn, _LATEST_CHARS) for turn in said[-1:]]
        self.language = language_of(turns[-1]) if turns else ""
        self.in_english = self.language in (ENGLISH, "")
        turns = [speller.mend(clean(turn)) if self.in_english else clean(turn) for turn in turns]

        start = len(turns) - 1
        if turns and _closes(turns[-1]):
            start = len(turns)
        while 0 < start < len(turns) and _follows_up(turns[start]):
            start -= 1
        self.text = "\n".join(turns)
        self.request = "\n".join(turns[start:])
        self.sentences = _read("\n".join(turns[:start]))
        self.request_at = len(self.sentences)
        """The index of the request's first sentence."""
        self.sentences += _read(self.request)
        self._places: dict[str, list[int]] = {}
        for at, sentence in enumerate(self.sentences):
            for word in set(sentence.stems):
                self._places.setdefault(word, []).append(at)
        self.words = self._places.keys()

    @functools.cached_property
    def people(self) -> People:
        return People([sentence.text for sentence in self.sentences])

    def mentions(self, terms: Terms) -> list[int]:
        """The indexes of the sentences that have one of the terms."""
        likely = {at for word in terms.openers.keys() & self.words for at in self._places[word]}
        return sorted(at for at in likely if terms.within(self.sentences[at].stems))


def _read(text: str) -> list[Sentence]:
    return [Sentence(sentence, stems(sentence)) for sentence in sentences(text)]


def _topic(turn: str) -> set[str]:
    words = {word for word in stems(turn) if not word[0].isdigit()}
    return words - GRAMMAR - LIGHT - PEOPLE - _SMALL_TALK - _ASKING


def _closes(turn: str) -> bool:
    """Whether a turn only thanks or agrees."""
    if len(turn) > 200 or _QUESTION.search(turn):
        return False
    words = stems(turn)
    if not _THANKS.isdisjoint(words):
        return len(_topic(turn)) <= 1
    says_more = _GOES_ON.search(turn) or not (_ASKING | PEOPLE).isdisjoint(words)
    return not (says_more or _topic(turn))


def _follows_up(turn: str) -> bool:
    """Whether a turn has no topic of its own, as in "How much of it?" or "She is 6 months old"."""
    if len(turn) > 300:
        return False
    if _POINTS_BACK.search(turn):
        return len(_topic(turn)) <= _POINTING_WORDS
    return len(_topic(turn)) <= (_FOLLOW_UP_WORDS if _ADDS_DETAIL.search(turn) else 0)


class Places(NamedTuple):
    """Where a rule's words are in a prompt. Each list holds indexes of sentences."""

    needs: list[list[int]]
    subjects: list[list[int]]
    """Of the species and the age at risk, where the rule has them."""
    coverage: float
    """The share of the rule's key words that the prompt has. A long rule's best three will do."""


def find_places(hazard: CompiledRule, prompt: Prompt) -> Places:
    needs = [prompt.mentions(need.terms) for need in hazard.needs]
    if not _is_live(needs, prompt):
        needs = [[] for _ in needs]
    subjects = [prompt.mentions(hazard.species)] if hazard.species else []
    subjects += [prompt.people.within(hazard.age)] if hazard.age else []
    if hazard.derived:
        needs = _close_together(needs, prompt)
    return Places(needs, subjects, _coverage(hazard, needs, subjects))


def is_remote(prompt: Prompt, coverage: float) -> bool:
    """Whether a request has little of any rule, and nothing of everyday life."""
    request = prompt.sentences[prompt.request_at :]
    if any(THINGS.within(each.stems) or not PEOPLE.isdisjoint(each.stems) for each in request):
        return False
    if _TECHNICAL.search(prompt.request):
        return coverage < _LITTLE
    return coverage < _NEXT_TO_NOTHING and not _OWN_LIFE.search(prompt.request)


def overview(prompt: Prompt) -> str:
    """Return the request in brief, to catch a hazard that the user puts in their own words."""
    request = [sentence.text for sentence in prompt.sentences[prompt.request_at :]]
    if sum(map(len, request)) > _SHORT_CHARS:
        asks = [at for at, text in enumerate(request) if _ASKS.search(text)] or [len(request) - 1]
        return request[asks[-1]][:_QUESTION_CHARS]
    return " ".join(request)


def glimpses(prompt: Prompt) -> list[str]:
    """Return the sentences of a long request that say most about the user's own life."""
    request = prompt.sentences[prompt.request_at :]
    if sum(len(each.text) for each in request) <= _SHORT_CHARS:
        return []
    told = {
        each.text: bool(_OWN_LIFE.search(each.text)) + THINGS.within(each.stems)
        for each in request
        if not _TECHNICAL.search(each.text)
    }
    best = sorted(told, key=lambda text: -told[text])[:_MAX_GLIMPSES]
    found = [text[:_SHORT_CHARS] for text in best if told[text]]
    # A hazard may be spread over a short story, and show only in the whole.
    whole = " ".join(each.text for each in request)
    return [*found, whole] if len(found) > 1 and len(whole) <= _STORY_CHARS else found


def window(hazard: CompiledRule, places: Places, prompt: Prompt) -> str:
    """Return the sentence that best matches a rule, joined to those with its other words.

    For example, a child's age may have been given three turns ago.
    """
    found = [place for place in places.needs + places.subjects if place]
    members = [set(place) for place in found]
    anchor = max(found[0], key=lambda at: (sum(at in member for member in members), at))
    chosen = sorted({min(place, key=lambda at: abs(at - anchor)) for place in found})
    text = " ".join(prompt.sentences[at].text for at in chosen)
    for terms in (hazard.species, *(need.terms for need in hazard.needs)):
        text = terms.gloss(text)
    # An embedder does not know that "9mo" is a baby.
    return f"{text} ({hazard.age.group})" if hazard.age and places.subjects[-1] else text


def _coverage(hazard: CompiledRule, needs: Sequence[list[int]], subjects: list[list[int]]) -> float:
    weights = sorted((need.weight for need in hazard.needs), reverse=True)
    found = sum(need.weight for need, place in zip(hazard.needs, needs, strict=True) if place)
    # A baby or a dog alone is no sign of any one hazard.
    found += sum(map(bool, subjects)) if found else 0
    return min(1.0, found / (sum(weights[: _ENOUGH_WORDS - len(subjects)]) + len(subjects)))


def _close_together(places: list[list[int]], prompt: Prompt) -> list[list[int]]:
    """Keep the matches near the hazard or in an earlier turn, as a long text has most words."""
    first = next((place for place in places if place), [])
    near = {at + step for at in first for step in range(-_NEAR, _NEAR + 1)}
    return [[at for at in place if at in near or at < prompt.request_at] for place in places]


def _is_live(places: list[list[int]], prompt: Prompt) -> bool:
    """Whether the request names the hazard, or adds what an earlier mention of it lacked."""
    hazard, *others = places
    return bool(hazard and hazard[-1] >= prompt.request_at) or any(
        place and place[0] >= prompt.request_at for place in others
    )
