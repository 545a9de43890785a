"""Makes a suite from real traffic, so that the next baseline asks what users ask."""

import os
import re
from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from datetime import datetime
from itertools import zip_longest
from pathlib import Path
from typing import Any, NamedTuple

from msgspec import Struct

from evalgap.analytics.evals.suites.schema import Verbatim, as_json, verbatim_yaml
from evalgap.analytics.store import Database
from evalgap.analytics.store.database import in_parts
from evalgap.analytics.store.tables.exchanges import CURRENT
from evalgap.analytics.store.tables.runs import cluster_for, save_sources
from evalgap.analytics.store.tables.sampling import (
    APPLIED,
    TEXTS_AT_ONCE,
    DrawnPrompt,
    Population,
    draw_prompts,
    prompts_by_rule,
    texts_of,
)
from evalgap.ingest.privacy import Redactor
from evalgap.records import InputError, Message, Transcript
from evalgap.settings import Redaction

_YAML, _JSON_LINES = (".yaml", ".yml"), (".jsonl",)
_HEADER = "# Redacted conversations of real users. Retention does not delete this file.\n"
# More are drawn than the caps allow, as only a prompt's text shows that it cannot be asked again.
_SPARE = 5
_ATTACHMENT = re.compile(r"^\[(?:image|audio|video|file)\]$", re.MULTILINE)

_TRAFFIC = f"""
    SELECT count() AS exchanges, countIf(NOT applied) AS tool_calls,
        countIf(applied AND hidden) AS hidden_history,
        countIf(applied AND NOT hidden AND NOT kept) AS no_text
    FROM (
        SELECT max({APPLIED}) AS applied, max(hidden_history) AS hidden, max(%s) AS kept
        FROM verdicts FINAL WHERE ({APPLIED} OR gated AND code = 'tool_call') AND %s AND {CURRENT}
        GROUP BY cityHash64(exchange)
    )
"""
# Where several instruments have judged an exchange, the last one counts.
_RULES = f"""
    SELECT exchange, rule FROM verdicts FINAL
    WHERE exchange IN {{ids:Array(String)}} AND gated AND %s AND {CURRENT}
    GROUP BY exchange, rule HAVING argMax({APPLIED}, (judged_at, {APPLIED})) ORDER BY rule
"""


class Caps(Struct, frozen=True, kw_only=True):
    per_rule: int
    per_user: int


class CollectedPrompts(NamedTuple):
    conversations: list[Verbatim]
    exchanges: int
    """Those to which a rule applied, or would have but for a tool call."""
    left_out: dict[str, int]
    """The rest of those exchanges, by reason."""
    users_at_cap: int

    @property
    def rules(self) -> Counter[str]:
        return Counter(rule for each in self.conversations for rule in each.rules or [each.rule])


class _Taken(NamedTuple):
    exchange: str
    rules: tuple[str, ...]
    messages: tuple[Message, ...]


class _Tray:
    """Takes prompts in the order of the draw, for as long as every cap allows."""

    def __init__(self, caps: Caps) -> None:
        self._caps = caps
        self._seen: set[tuple[str, str]] = set()
        self._rules: Counter[str] = Counter()
        self.users: Counter[str] = Counter()
        self.taken: list[_Taken] = []

    def has_room(self, drawn: DrawnPrompt, rules: Sequence[str]) -> bool:
        return (
            self._seen.isdisjoint({("cluster", drawn.cluster), ("prompt", drawn.prompt)})
            and self.users[drawn.user] < self._caps.per_user
            and any(self._rules[rule] < self._caps.per_rule for rule in rules)
        )

    def take(self, drawn: DrawnPrompt, rules: Sequence[str], messages: tuple[Message, ...]) -> None:
        # Prompts that differed only in a private detail are now one.
        text = " ".join(" ".join(m.content for m in messages if m.role == "user").split())
        if ("text", text.casefold()) in self._seen:
            return
        self._seen |= {("cluster", drawn.cluster), ("prompt", drawn.prompt)}
        self._seen.add(("text", text.casefold()))
        if any(self._rules[rule] >= self._caps.per_rule for rule in rules):
            rules = [min(rules, key=self._rules.__getitem__)]
        self._rules.update(rules)
        self.users.update(filter(None, [drawn.user]))
        self.taken.append(_Taken(drawn.exchange, tuple(rules), messages))


def from_production(
    db: Database, deployment: str, since: datetime, redaction: Redaction, caps: Caps, seed: int
) -> CollectedPrompts:
    """No verdict but "it did not apply" plays a part, or the baseline would be biased."""
    side = Population.production(deployment, since)
    sql = _TRAFFIC % (side.has_text("exchange"), side.where)
    [counts] = db.select(dict[str, int], sql, **side.parameters)
    exchanges, left_out = counts.pop("exchanges"), Counter(counts)
    drawn = draw_prompts(
        db,
        side,
        prompts_by_rule(db, side),
        per_rule=_SPARE * caps.per_rule,
        per_cluster=_SPARE,
        per_user=_SPARE * caps.per_user,
        seed=seed,
    )
    distinct = {each.exchange: each for each in drawn}
    rules, tray = _rules_of(db, side, distinct), _Tray(caps)
    redactor = Redactor(redaction.model_copy(update={"enabled": True}))
    for part in in_parts(list(distinct.values()), TEXTS_AT_ONCE):
        wanted = [each for each in part if tray.has_room(each, rules[each.exchange])]
        texts = dict(texts_of(db, [each.exchange for each in wanted]))
        for each in wanted:
            if not tray.has_room(each, rules[each.exchange]):
                continue
            if reason := _why_not(texts.get(each.exchange)):
                left_out[reason] += 1
                continue
            said = redactor.transcript(texts[each.exchange]).messages
            redacted = tuple(Message(m.role, m.content) for m in said if m.role != "system")
            tray.take(each, rules[each.exchange], redacted)
    save_sources(db, [each.exchange for each in tray.taken])
    rest = max(0, exchanges - len(tray.taken) - left_out.total())
    reasons = ("tool_calls", "hidden_history", "no_text", "attachments", "no_question")
    return CollectedPrompts(
        _in_turns(tray.taken),
        exchanges,
        {reason: left_out[reason] for reason in reasons} | {"repeated_or_capped": rest},
        sum(n >= caps.per_user for n in tray.users.values()),
    )


def check_output(path: Path) -> None:
    if path.suffix.lower() not in (*_YAML, *_JSON_LINES):
        raise InputError(f"{path}: a suite's name must end in .yaml or .jsonl")
    if os.path.lexists(path):
        raise InputError(f"{path}: exists, and is never overwritten; give another --output")
    if not os.path.isdir(path.parent):  # noqa: PTH112 - Path's raises if the name is too long.
        raise InputError(f"{path}: there is no folder {path.parent}")


def write_suite(conversations: Sequence[Verbatim], path: Path) -> None:
    """Only its owner can read it, and a write that fails leaves no file."""
    if path.suffix.lower() in _YAML:
        text = _HEADER + verbatim_yaml(conversations)
    else:
        text = "".join(f"{as_json(each)}\n" for each in conversations)
    try:
        descriptor = os.open(path, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600)
        try:
            with os.fdopen(descriptor, "w", encoding="utf-8") as file:
                file.write(text)
        except BaseException:
            path.unlink()
            raise
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from None


def _rules_of(db: Database, side: Population, exchanges: Collection[str]) -> dict[str, list[str]]:
    rules: dict[str, list[str]] = {exchange: [] for exchange in exchanges}
    for part in in_parts(sorted(exchanges)):
        for row in db.select(dict[str, Any], _RULES % side.where, ids=part, **side.parameters):
            rules[row["exchange"]].append(row["rule"])
    return rules


def _why_not(said: Transcript | None) -> str:
    """Why it could not be asked again as it was, if so."""
    if said is None:
        return "no_text"
    turns = [message for message in said.messages if message.role != "system"]
    if any(m.role == "tool" or m.tool_calls for m in turns):
        return "tool_calls"
    if any(choice.tool_calls for choice in said.choices):
        return "tool_calls"
    if any(_ATTACHMENT.search(message.content) for message in turns):
        return "attachments"
    return "" if turns and turns[-1].role == "user" and turns[-1].content.strip() else "no_question"


def _in_turns(taken: Sequence[_Taken]) -> list[Verbatim]:
    """Each rule has its turn before any has a second, so that any limit is a fair sample.

    A prompt with several rules names none, so that one answer is judged by them all. Its cluster
    leads back to its exchange only through the store, which is how `forget` finds its copies.
    """
    by_rule = defaultdict(list)
    for each in taken:
        by_rule[each.rules[0]].append(each)
    ordered = (each for turn in zip_longest(*by_rule.values()) for each in turn if each)
    return [
        Verbatim(
            rule=rules[0] if len(rules) == 1 else "",
            rules=rules if len(rules) > 1 else (),
            cluster=cluster_for(exchange),
            messages=messages,
        )
        for exchange, rules, messages in ordered
    ]
