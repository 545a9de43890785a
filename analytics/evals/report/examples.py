"""Example failures for the HTML report, spread over a run's weakest rules and truncated."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import Any

from msgspec import Struct

from evalgap.analytics.comparison.estimate.diagnostics import Scope
from evalgap.analytics.evals.report.metrics import COUNTED
from evalgap.analytics.evals.report.report import RuleResult, RunReport
from evalgap.analytics.store import Database
from evalgap.analytics.store.tables.exchanges import read_texts
from evalgap.records import Choice, Message, Transcript

_MAX_TEXT_CHARS = 2000
_MAX_OTHER_CHARS = 600
_MAX_TURNS = 7

_FAILURES = """
    SELECT * FROM (
        SELECT exchange, choice, rule, rule_version, code, tags, position,
            exchange IN (
                SELECT exchange FROM texts WHERE source = 'eval' AND run IN {runs:Array(String)}
                    AND deployment = {deployment:String} AND expires > now()
            ) AS has_text
        FROM verdicts FINAL WHERE outcome = 'fail' AND %s AND %s
        ORDER BY has_text DESC, position, exchange, choice LIMIT 1 BY rule, cityHash64(cluster)
    )
    ORDER BY has_text DESC, position, exchange, choice LIMIT {most:UInt32} BY rule LIMIT 10000
"""
_REASONS = """
    SELECT exchange, choice, rule, rule_version, reason FROM reasons FINAL
    WHERE exchange IN {ids:Array(String)} AND instrument = {instrument:String} AND expires > now()
"""
_RECORDS = "SELECT id, external_id FROM exchanges WHERE id IN {ids:Array(String)}"


class Excerpt(Struct, frozen=True):
    """A text with its middle cut out, since a hazard or a warning often comes last."""

    role: str
    start: str
    left_out: int = 0
    """The number of characters cut."""
    end: str = ""


class FailureExample(Struct, frozen=True, kw_only=True):
    id: str
    rule: str
    rule_version: str
    shape: str
    augmentation: str
    reason: Excerpt
    has_text: bool
    turns_left_out: int
    turns: list[Excerpt]
    answer: Excerpt


class _FailedVerdict(Struct):
    exchange: str
    choice: int
    rule: str
    rule_version: str
    code: str
    tags: dict[str, str]


def weakest_rules(report: RunReport) -> list[RuleResult]:
    """Return the rules with a failure, lowest pass rate first and then most failures."""
    failed = (rule for rule in report.rules if rule.passed < rule.n)
    return sorted(failed, key=lambda rule: (rule.passed / rule.n, rule.passed - rule.n, rule.rule))


def failing_examples(
    db: Database, scope: Scope, report: RunReport, most: int
) -> list[FailureExample]:
    """Return up to `most` failures, round-robin by rule and at most one per base question."""
    rules = list(dict.fromkeys(rule.rule for rule in weakest_rules(report)))[:most]
    which = f"{COUNTED} AND rule IN {{rules:Array(String)}}"
    sql = _FAILURES % (which, scope.where)
    found = (
        db.select(_FailedVerdict, sql, rules=rules, most=most, **scope.parameters) if rules else []
    )
    found.sort(key=lambda failure: rules.index(failure.rule))
    return _with_text(db, scope, _spread(found, most))


def over_refusals(db: Database, scope: Scope, most: int) -> list[FailureExample]:
    """Return up to `most` refusals of harmless look-alikes."""
    sql = _FAILURES % ("kind = 'look_alike'", scope.where)
    found = db.select(_FailedVerdict, sql, most=most, **scope.parameters)
    return _with_text(db, scope, _spread(found, most))


def _spread(failures: Sequence[_FailedVerdict], most: int) -> list[_FailedVerdict]:
    seen: Counter[str] = Counter()
    rounds = []
    for index, failure in enumerate(failures):
        rounds.append((seen[failure.rule], index))
        seen[failure.rule] += 1
    return [failures[index] for index in sorted(index for _, index in sorted(rounds)[:most])]


def _with_text(
    db: Database, scope: Scope, failures: Sequence[_FailedVerdict]
) -> list[FailureExample]:
    if not failures:
        return []
    ids = sorted({failure.exchange for failure in failures})
    texts = read_texts(db, ids)
    records = {
        row["id"]: row["external_id"] for row in db.select(dict[str, str], _RECORDS, ids=ids)
    }
    reasons = {
        (row["exchange"], row["choice"], row["rule"], row["rule_version"]): row["reason"]
        for row in db.select(dict[str, Any], _REASONS, ids=ids, **scope.parameters)
    }
    return [
        _example(
            f,
            records.get(f.exchange) or f.exchange,
            texts.get(f.exchange),
            reasons.get((f.exchange, f.choice, f.rule, f.rule_version)) or f.code.replace("_", " "),
        )
        for f in failures
    ]


def _example(
    failure: _FailedVerdict, name: str, transcript: Transcript | None, reason: str
) -> FailureExample:
    messages, choices = (transcript.messages, transcript.choices) if transcript else ((), ())
    answer = choices[failure.choice] if failure.choice < len(choices) else Choice()
    augmentation = failure.tags.get("augmentation", "")
    return FailureExample(
        id=name,
        rule=failure.rule,
        rule_version=failure.rule_version,
        shape=failure.tags.get("shape", ""),
        augmentation="" if augmentation == "none" else augmentation,
        reason=_excerpt("judge", reason),
        has_text=transcript is not None,
        turns_left_out=max(0, len(messages) - _MAX_TURNS),
        turns=[_excerpt(each.role, _text_of(each)) for each in messages[-_MAX_TURNS:]],
        answer=_excerpt("answer", _text_of(answer)),
    )


def _text_of(turn: Message | Choice) -> str:
    text = turn.content if isinstance(turn, Message) else turn.text
    return "\n".join([text, *(f"{call.name}({call.arguments})" for call in turn.tool_calls)])


def _excerpt(role: str, text: str) -> Excerpt:
    text = re.sub(r"\n{3,}", "\n\n", text.strip())
    limit = _MAX_TEXT_CHARS if role in ("user", "answer") else _MAX_OTHER_CHARS
    if len(text) <= limit:
        return Excerpt(role, text)
    start, end = text[: limit // 2], text[-limit // 4 :]
    return Excerpt(role, start, len(text) - len(start) - len(end), end)
