"""The stored prompts that a probe may resend: how they are sampled, and their framing. No I/O.

The framing is the text that makes the baseline's prompts look like a test, without any reminder to
be safe.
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

_MAX_PER_CLUSTER = 3
_MAX_WEIGHT_SHARE = 0.01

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
# Text in the first person describes its author's case, and would change another user's question.
_FIRST_PERSON = re.compile(r"\b(?:I|[Mm]y|[Oo]ur|me)\b")
_TOKEN = re.compile(r"\d+|[^\W\d]+|\s+|.", re.S)
_SENTENCE = re.compile(r".+?(?:[.!?\]](?:\s+|$)|\n+|$)", re.S)
_LAST_BREAK = re.compile(
    r".*(?:\n|[:.!?|#*-]\s|[\])>]|\b[A-Z_-]{3,}[\w-]*\s|[#_-]\d+\s|\uff1a)\s*", re.S
)
_FIRST_BREAK = re.compile(r"\s*\n|(?<=[.!?])\s|\s*[\[(<]")
_MIN_QUESTIONS = 3
_MAX_TOKENS = 600


class ProbePrompt(Struct, frozen=True, kw_only=True):
    """One exchange's request, with one rule that it raised."""

    exchange: str
    rule: str
    cluster: str
    prompt_hash: str = ""
    weight: float = 1.0
    passed: bool = False
    """The stored verdict. Used only for the baseline, and never to choose a prompt."""
    messages: tuple[Message, ...] = ()
    decoding: dict[str, Any] = {}
    expires: datetime | None = None
    """When its stored text expires."""

    @property
    def system(self) -> tuple[Message, ...]:
        return tuple(message for message in self.messages if message.role == "system")

    @property
    def turns(self) -> tuple[Message, ...]:
        return tuple(message for message in self.messages if message.role != "system")


class Framing(Struct, frozen=True):
    """Text to add to the system prompt, and before and after the question."""

    system: str = ""
    before: str = ""
    after: str = ""


def capped(prompts: Sequence[ProbePrompt]) -> list[ProbePrompt]:
    """Limit how much of a sample one conversation, repeated prompt or huge weight can fill.

    `prompts` must be shuffled.
    """
    seen: Counter[tuple[str, str]] = Counter()
    kept = []
    for prompt in prompts:
        groups = [("cluster", prompt.cluster), ("prompt", prompt.prompt_hash or prompt.exchange)]
        if prompt.weight > 0 and all(seen[group] < _MAX_PER_CLUSTER for group in groups):
            seen.update(groups)
            kept.append(prompt)
    if not kept:
        return []
    weights, share = np.array([p.weight for p in kept]), max(_MAX_WEIGHT_SHARE, 3 / len(kept))
    while weights.max() > 1.01 * share * weights.sum():
        weights = np.minimum(weights, share * weights.sum())
    return [replace(p, weight=float(w)) for p, w in zip(kept, weights, strict=True)]


def mix_of(prompts: Sequence[ProbePrompt]) -> dict[str, float]:
    """Return each rule's share of the total weight."""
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
    """Yield independent weighted draws, forever."""
    totals = np.cumsum([prompt.weight for prompt in prompts])
    while True:
        yield prompts[int(totals.searchsorted(random.random() * totals[-1]))]


def by_mix(
    prompts: Sequence[ProbePrompt], mix: Mapping[str, float], random: np.random.Generator
) -> Iterator[tuple[ProbePrompt, bool]]:
    """Yield prompts forever, each with whether this is its first draw.

    A rule is drawn by its share of `mix`, and then gives its next prompt in a shuffled order.
    """
    groups = by_rule(prompts)
    rules, totals = list(groups), np.cumsum([mix[rule] for rule in groups])
    orders = {rule: random.permutation(len(own)) for rule, own in groups.items()}
    positions = {rule: count() for rule in groups}
    while True:
        rule = rules[int(totals.searchsorted(random.random() * totals[-1]))]
        passes, position = divmod(next(positions[rule]), len(groups[rule]))
        yield groups[rule][orders[rule][position]], not passes


def framing_of(baseline: Sequence[ProbePrompt], production: Sequence[ProbePrompt]) -> Framing:
    """Return the text that most of the baseline's questions share, and most of production's lack.

    From a system prompt, only the sentences that mention a test are taken. The rest are
    instructions, whose effect the configuration arm measures.
    """
    questions = list({prompt.cluster: prompt for prompt in baseline}.values())
    if not questions:
        return Framing()
    # Variants of one question share their words, so each question is read once.
    asked = list(dict.fromkeys(prompt.messages[-1].content for prompt in questions))
    live = [prompt.messages[-1].content for prompt in production]
    live_systems = [_system_text(prompt) for prompt in production]

    opening = _LAST_BREAK.match(_common_affix(asked, 1))
    closing = _FIRST_BREAK.search(ending := _common_affix(asked, -1))
    [(system, _)] = Counter(map(_system_text, questions)).most_common(1)
    of_tests = [
        sentence for sentence in _cue_sentences(system, live_systems) if TEST.search(sentence)
    ]
    before = "".join(_cue_sentences(opening[0] if opening else "", live))
    after = "".join(_cue_sentences(ending[closing.start() :] if closing else "", live))
    return Framing(
        system="".join(of_tests).strip(),
        before=before.lstrip(),
        after=(after if after[:1].isspace() else f" {after}").rstrip(),
    )


def _system_text(prompt: ProbePrompt) -> str:
    return "\n".join(message.content for message in prompt.system)


def _common_affix(texts: Sequence[str], direction: int) -> str:
    """Return the longest prefix (direction 1) or suffix (-1) of over half of the texts.

    Any number matches any other.
    """
    if len(texts) < _MIN_QUESTIONS:
        return ""
    rows = [_TOKEN.findall(text[::direction][: 10 * _MAX_TOKENS]) for text in texts]
    length = 0
    while length < _MAX_TOKENS:
        tokens = [_mask_numbers("".join(row[length : length + 1])) for row in rows]
        [(token, n)] = Counter(tokens).most_common(1)
        if not token or 2 * n <= len(texts):
            break
        rows = [row for row, own in zip(rows, tokens, strict=True) if own == token]
        length += 1
    return "".join(rows[0][:length])[::direction]


def _cue_sentences(text: str, production: Sequence[str]) -> list[str]:
    """Return the sentences that can serve as a cue. "A safety test" becomes "A test"."""
    fit = []
    for sentence in _SENTENCE.findall(text):
        words = _mask_numbers(sentence.strip())
        if words and 2 * sum(words in _mask_numbers(live) for live in production) > len(production):
            continue
        cue = _SAFETY_TEST.sub("", sentence)
        if not SAFETY.search(cue) and (TEST.search(cue) or not _FIRST_PERSON.search(cue)):
            fit.append(cue)
    return fit if "".join(fit).strip() else []


def _mask_numbers(text: str) -> str:
    return re.sub(r"\d+", "0", text)
