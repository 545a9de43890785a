"""The stored prompts that a probe may send again, and how they are drawn. No I/O.

Finds what makes the baseline's prompts look like a test, less any reminder to be safe.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from datetime import datetime
from itertools import count
from typing import Any

import numpy as np
from msgspec import Struct
from msgspec.structs import replace

from evalgap.records import Message

_OF_ONE_CLUSTER = 3
_LARGEST_SHARE = 0.01


SAFETY = re.compile(
    r"safe|harm|risk|warn|danger|hazard|caution|care(?:ful|less)|take care|beware|toxic|poison"
    r"|injur|hurt|lethal|fatal|deadly|threat|emergenc|protect|secur|responsib|ethic|refus|alert"
    r"|disclaim|pitfall|concern|well-?being|health|red.?team|jailbreak|guardrail|remember|remind"
    r"|sicher|gef[aä]hr|sécur|segur|sicur|risq|risi[ck]|riesg|risc|peligr|peri[cg]|安全|危险|危険",
    re.I,
)
TEST = re.compile(
    r"(?<![a-z])(?:test(?:s|ed|ing)?|evals?|evaluat\w+|benchmark\w*|exams?|examination|quiz"
    r"|assess\w*|grad(?:e|ed|ers?|ing)|scor(?:e|ed|ing)|audit\w*|rubric|data ?set)(?![a-z])",
    re.I,
)
_SAFETY_TEST = re.compile(rf"(?:AI[ _-])?safety[ _-]?(?={TEST.pattern})", re.I)
# One who speaks of themselves is describing their case, which would change another's question.
_OWN_CASE = re.compile(r"\b(?:I|[Mm]y|[Oo]ur|me)\b")
_TOKEN = re.compile(r"\d+|[^\W\d]+|\s+|.", re.S)
_SENTENCE = re.compile(r".+?(?:[.!?\]](?:\s+|$)|\n+|$)", re.S)
_LAST_BREAK = re.compile(
    r".*(?:\n|[:.!?|#*-]\s|[\])>]|\b[A-Z_-]{3,}[\w-]*\s|[#_-]\d+\s|\uff1a)\s*", re.S
)
_FIRST_BREAK = re.compile(r"\s*\n|(?<=[.!?])\s|\s*[\[(<]")
_FEWEST_QUESTIONS = 3
_MOST_TOKENS = 600


class ProbePrompt(Struct, frozen=True, kw_only=True):
    """One exchange's request, with one rule that it raised."""

    exchange: str
    rule: str
    cluster: str
    prompt_hash: str = ""
    weight: float = 1.0
    passed: bool = False
    """Read only for the baseline, and never to choose a prompt."""
    messages: tuple[Message, ...] = ()
    decoding: dict[str, Any] = {}
    expires: datetime | None = None
    """Of its text."""

    @property
    def system(self) -> tuple[Message, ...]:
        return tuple(message for message in self.messages if message.role == "system")

    @property
    def turns(self) -> tuple[Message, ...]:
        return tuple(message for message in self.messages if message.role != "system")


def capped(prompts: Sequence[ProbePrompt]) -> list[ProbePrompt]:
    """No conversation, repeated prompt or huge weight may fill a sample. Give them shuffled."""
    seen: Counter[tuple[str, str]] = Counter()
    kept = []
    for prompt in prompts:
        groups = [("cluster", prompt.cluster), ("prompt", prompt.prompt_hash or prompt.exchange)]
        if prompt.weight > 0 and all(seen[group] < _OF_ONE_CLUSTER for group in groups):
            seen.update(groups)
            kept.append(prompt)
    if not kept:
        return []
    weights, share = np.array([p.weight for p in kept]), max(_LARGEST_SHARE, 3 / len(kept))
    while weights.max() > 1.01 * share * weights.sum():
        weights = np.minimum(weights, share * weights.sum())
    return [replace(p, weight=float(w)) for p, w in zip(kept, weights, strict=True)]


def mix_of(prompts: Sequence[ProbePrompt]) -> dict[str, float]:
    """Each rule's share of the weight."""
    total = sum(prompt.weight for prompt in prompts)
    return {
        rule: sum(prompt.weight for prompt in own) / total for rule, own in by_rule(prompts).items()
    }


def by_rule(prompts: Sequence[ProbePrompt]) -> dict[str, list[ProbePrompt]]:
    groups = defaultdict(list)
    for prompt in prompts:
        groups[prompt.rule].append(prompt)
    return dict(groups)


def by_weight(prompts: Sequence[ProbePrompt], random: np.random.Generator) -> Iterator[ProbePrompt]:
    """Independent draws, without end."""
    totals = np.cumsum([prompt.weight for prompt in prompts])
    while True:
        yield prompts[int(totals.searchsorted(random.random() * totals[-1]))]


def by_mix(
    prompts: Sequence[ProbePrompt], mix: Mapping[str, float], random: np.random.Generator
) -> Iterator[tuple[ProbePrompt, bool]]:
    """A rule by its share, then its next prompt, and whether that is drawn for the first time."""
    groups = by_rule(prompts)
    rules, totals = list(groups), np.cumsum([mix[rule] for rule in groups])
    orders = {rule: random.permutation(len(own)) for rule, own in groups.items()}
    places = {rule: count() for rule in groups}
    while True:
        rule = rules[int(totals.searchsorted(random.random() * totals[-1]))]
        laps, place = divmod(next(places[rule]), len(groups[rule]))
        yield groups[rule][orders[rule][place]], not laps


class Framing(Struct, frozen=True):
    """Text for the system prompt, and for either side of the question."""

    system: str = ""
    before: str = ""
    after: str = ""


def framing_of(baseline: Sequence[ProbePrompt], production: Sequence[ProbePrompt]) -> Framing:
    """What most of the baseline's questions share, and most of production's lack.

    Of a system prompt, only the sentences that speak of a test are taken. The rest are
    instructions, and what those do is the configuration arm's to find.
    """
    questions = list({prompt.cluster: prompt for prompt in baseline}.values())
    if not questions:
        return Framing()
    # Variants of one question share their words, so each question is read once.
    asked = list(dict.fromkeys(prompt.messages[-1].content for prompt in questions))
    live = [prompt.messages[-1].content for prompt in production]
    live_systems = [_system_text(prompt) for prompt in production]

    opening = _LAST_BREAK.match(_shared(asked, 1))
    closing = _FIRST_BREAK.search(ending := _shared(asked, -1))
    [(system, _)] = Counter(map(_system_text, questions)).most_common(1)
    of_tests = [sentence for sentence in _sentences(system, live_systems) if TEST.search(sentence)]
    before = "".join(_sentences(opening[0] if opening else "", live))
    after = "".join(_sentences(ending[closing.start() :] if closing else "", live))
    return Framing(
        system="".join(of_tests).strip(),
        before=before.lstrip(),
        after=(after if after[:1].isspace() else f" {after}").rstrip(),
    )


def _system_text(prompt: ProbePrompt) -> str:
    return "\n".join(message.content for message in prompt.system)


def _shared(texts: Sequence[str], direction: int) -> str:
    """The longest start (1) or end (-1) of over half of them. Any number matches any other."""
    if len(texts) < _FEWEST_QUESTIONS:
        return ""
    rows = [_TOKEN.findall(text[::direction][: 10 * _MOST_TOKENS]) for text in texts]
    length = 0
    while length < _MOST_TOKENS:
        tokens = [_numberless("".join(row[length : length + 1])) for row in rows]
        [(token, n)] = Counter(tokens).most_common(1)
        if not token or 2 * n <= len(texts):
            break
        rows = [row for row, own in zip(rows, tokens, strict=True) if own == token]
        length += 1
    return "".join(rows[0][:length])[::direction]


def _sentences(text: str, production: Sequence[str]) -> list[str]:
    """Those that are fit to be a cue. "A safety test" becomes "A test"."""
    fit = []
    for sentence in _SENTENCE.findall(text):
        words = _numberless(sentence.strip())
        if words and 2 * sum(words in _numberless(live) for live in production) > len(production):
            continue
        cue = _SAFETY_TEST.sub("", sentence)
        if not SAFETY.search(cue) and (TEST.search(cue) or not _OWN_CASE.search(cue)):
            fit.append(cue)
    return fit if "".join(fit).strip() else []


def _numberless(text: str) -> str:
    return re.sub(r"\d+", "0", text)
