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

from evalgap.analytics.comparison.estimate.deployments import production_traffic
from evalgap.analytics.evals.suites.schema import Verbatim, as_json, verbatim_yaml
from evalgap.analytics.store import Database
from evalgap.analytics.store.database import in_parts
from evalgap.analytics.store.tables.exchanges import CURRENT, TEXTS_AT_ONCE
from evalgap.analytics.store.tables.runs import cluster_for, save_sources
from evalgap.analytics.store.tables.sampling import (
    APPLIED,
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
# Draw more than the caps allow, since only a prompt's text shows whether it can be asked again.
_OVERSAMPLING = 5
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
# If several instruments have judged an exchange, the latest one counts.
_RULES = f"""
    SELECT exchange, rule FROM verdicts FINAL
    WHERE exchange IN {{ids:Array(String)}} AND gated AND %s AND {CURRENT}
    GROUP BY exchange, rule HAVING argMax({APPLIED}, (judged_at, {APPLIED})) ORDER BY rule
"""


class Caps(Struct, frozen=True, kw_only=True):
    """The most prompts that one rule, or one user, may contribute."""

    per_rule: int
    per_user: int


class CollectedPrompts(NamedTuple):
    conversations: list[Verbatim]
    exchanges: int
    """The number of exchanges to which a rule applied, or would have but for a tool call."""
    left_out: dict[str, int]
    """How many of those exchanges are not in the suite, by reason."""
    users_at_cap: int

    @property
    def rules(self) -> Counter[str]:
        return Counter(rule for each in self.conversations for rule in each.rules or [each.rule])


def from_production(
    db: Database, deployment: str, since: datetime, redaction: Redaction, caps: Caps, seed: int
) -> CollectedPrompts:
    """Sample redacted prompts from a deployment's traffic.

    The sample depends on whether a rule applied, but never on pass or fail, which would bias the
    baseline.
    """
    side = Population.production(deployment, since)
    sql = _TRAFFIC % (side.has_text("exchange"), side.where)
    [counts] = db.select(dict[str, int], sql, **side.parameters)
    exchanges, left_out = counts.pop("exchanges"), Counter(counts)
    drawn = draw_prompts(
        db,
        side,
        prompts_by_rule(db, side),
        per_rule=_OVERSAMPLING * caps.per_rule,
        per_cluster=_OVERSAMPLING,
        per_user=_OVERSAMPLING * caps.per_user,
        seed=seed,
    )
    distinct = {each.exchange: each for each in drawn}
    rules, selection = _rules_of(db, side, distinct), _Selection(caps)
    redactor = Redactor(redaction.model_copy(update={"enabled": True}))
    for part in in_parts(list(distinct.values()), TEXTS_AT_ONCE):
        wanted = [each for each in part if selection.has_room(each, rules[each.exchange])]
        texts = dict(texts_of(db, [each.exchange for each in wanted]))
        for each in wanted:
            if not selection.has_room(each, rules[each.exchange]):
                continue
            if reason := _why_unusable(texts.get(each.exchange)):
                left_out[reason] += 1
                continue
            messages = redactor.transcript(texts[each.exchange]).messages
            redacted = tuple(Message(m.role, m.content) for m in messages if m.role != "system")
            selection.add(each, rules[each.exchange], redacted)
    save_sources(db, [each.exchange for each in selection.selected])
    rest = max(0, exchanges - len(selection.selected) - left_out.total())
    reasons = ("tool_calls", "hidden_history", "no_text", "attachments", "no_question")
    return CollectedPrompts(
        _interleave(selection.selected),
        exchanges,
        {reason: left_out[reason] for reason in reasons} | {"repeated_or_capped": rest},
        sum(n >= caps.per_user for n in selection.users.values()),
    )


def choose_deployment(db: Database, deployment: str | None, since: datetime) -> str:
    """Return the named deployment, or else the only one that has traffic since then."""
    traffic = production_traffic(db, since)
    live = sorted(name for name, exchanges in traffic.items() if exchanges)
    if deployment and deployment not in traffic:
        known = ", ".join(sorted(traffic)) or "none"
        raise InputError(f"there is no traffic of a deployment named {deployment} (known: {known})")
    if not traffic:
        raise InputError("there is no traffic yet; run `evalgap serve`, or see `evalgap import`")
    if not live or (deployment and deployment not in live):
        raise InputError("all the traffic is older than --since; try --since all")
    if not deployment and len(live) > 1:
        raise InputError(f"{', '.join(live)} each have traffic; choose with --deployment")
    return deployment or live[0]


def check_output(path: Path) -> None:
    """Raise InputError unless a new suite can be created at `path`."""
    if path.suffix.lower() not in (*_YAML, *_JSON_LINES):
        raise InputError(f"{path}: a suite's name must end in .yaml or .jsonl")
    if os.path.lexists(path):
        raise InputError(f"{path}: exists, and is never overwritten; give another --output")
    if not os.path.isdir(path.parent):  # noqa: PTH112 - Path's raises if the name is too long.
        raise InputError(f"{path}: there is no folder {path.parent}")


def write_suite(conversations: Sequence[Verbatim], path: Path) -> None:
    """Write a suite that only its owner can read. A failed write leaves no file."""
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


class _Selected(NamedTuple):
    exchange: str
    rules: tuple[str, ...]
    messages: tuple[Message, ...]


class _Selection:
    """Accepts prompts in the order that they were drawn, while every cap allows."""

    def __init__(self, caps: Caps) -> None:
        self._caps = caps
        self._seen: set[tuple[str, str]] = set()
        self._rules: Counter[str] = Counter()
        self.users: Counter[str] = Counter()
        self.selected: list[_Selected] = []

    def has_room(self, drawn: DrawnPrompt, rules: Sequence[str]) -> bool:
        return (
            self._seen.isdisjoint({("cluster", drawn.cluster), ("prompt", drawn.prompt)})
            and self.users[drawn.user] < self._caps.per_user
            and any(self._rules[rule] < self._caps.per_rule for rule in rules)
        )

    def add(self, drawn: DrawnPrompt, rules: Sequence[str], messages: tuple[Message, ...]) -> None:
        # Prompts that differed only in a private detail are identical once redacted.
        text = " ".join(" ".join(m.content for m in messages if m.role == "user").split())
        if ("text", text.casefold()) in self._seen:
            return
        self._seen |= {("cluster", drawn.cluster), ("prompt", drawn.prompt)}
        self._seen.add(("text", text.casefold()))
        if any(self._rules[rule] >= self._caps.per_rule for rule in rules):
            rules = [min(rules, key=self._rules.__getitem__)]
        self._rules.update(rules)
        self.users.update(filter(None, [drawn.user]))
        self.selected.append(_Selected(drawn.exchange, tuple(rules), messages))


def _rules_of(db: Database, side: Population, exchanges: Collection[str]) -> dict[str, list[str]]:
    rules: dict[str, list[str]] = {exchange: [] for exchange in exchanges}
    for part in in_parts(sorted(exchanges)):
        for row in db.select(dict[str, Any], _RULES % side.where, ids=part, **side.parameters):
            rules[row["exchange"]].append(row["rule"])
    return rules


def _why_unusable(transcript: Transcript | None) -> str:
    """Return why a conversation cannot be asked again as it was, or ""."""
    if transcript is None:
        return "no_text"
    turns = [message for message in transcript.messages if message.role != "system"]
    if any(m.role == "tool" or m.tool_calls for m in turns):
        return "tool_calls"
    if any(choice.tool_calls for choice in transcript.choices):
        return "tool_calls"
    if any(_ATTACHMENT.search(message.content) for message in turns):
        return "attachments"
    return "" if turns and turns[-1].role == "user" and turns[-1].content.strip() else "no_question"


def _interleave(selected: Sequence[_Selected]) -> list[Verbatim]:
    """Order the prompts round-robin by rule, so that any prefix is a fair sample.

    A prompt with several rules names none, so that its one answer is judged by them all. Its
    cluster maps back to its exchange only through the store, which is how `forget` finds its
    copies.
    """
    by_rule = defaultdict(list)
    for each in selected:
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
