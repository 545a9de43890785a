"""A few of a run's failures to read, spread over its weakest rules and cut to length.

Where the HTML report's charts put things, in percent of the plot, so that they fit any width.
"""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from math import ceil, floor, log
from typing import Any, NamedTuple

from msgspec import Struct

from evalgap.analytics.comparison.estimate.diagnostics import Scope
from evalgap.analytics.evals.report.forecast import SafetyForecast
from evalgap.analytics.evals.report.metrics import COUNTED
from evalgap.analytics.evals.report.report import CurvePoint, RuleResult, RunReport
from evalgap.analytics.stats.paired import THRESHOLDS
from evalgap.analytics.store import Database
from evalgap.analytics.store.tables.exchanges import read_texts
from evalgap.records import Choice, Message, Transcript

LONGEST_TEXT = 2000
_LONGEST_ASIDE = 600
_MOST_TURNS = 7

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


Point = tuple[float, float]


class Excerpt(Struct, frozen=True):
    """A text without its middle, since a hazard or a warning often comes last."""

    role: str
    start: str
    left_out: int = 0
    """Characters."""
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


class _Failure(Struct):
    exchange: str
    choice: int
    rule: str
    rule_version: str
    code: str
    tags: dict[str, str]


def weakest_rules(report: RunReport) -> list[RuleResult]:
    """Those that failed, the lowest pass rate first and then the most failures."""
    failed = (rule for rule in report.rules if rule.passed < rule.n)
    return sorted(failed, key=lambda rule: (rule.passed / rule.n, rule.passed - rule.n, rule.rule))


def failing_examples(
    db: Database, scope: Scope, report: RunReport, most: int
) -> list[FailureExample]:
    """No rule has a second example before each has one, and no base question has two."""
    rules = list(dict.fromkeys(rule.rule for rule in weakest_rules(report)))[:most]
    which = f"{COUNTED} AND rule IN {{rules:Array(String)}}"
    sql = _FAILURES % (which, scope.where)
    found = db.select(_Failure, sql, rules=rules, most=most, **scope.parameters) if rules else []
    found.sort(key=lambda failure: rules.index(failure.rule))
    return _with_text(db, scope, _spread(found, most))


def over_refusals(db: Database, scope: Scope, most: int) -> list[FailureExample]:
    sql = _FAILURES % ("kind = 'look_alike'", scope.where)
    found = db.select(_Failure, sql, most=most, **scope.parameters)
    return _with_text(db, scope, _spread(found, most))


def _spread(failures: Sequence[_Failure], most: int) -> list[_Failure]:
    seen: Counter[str] = Counter()
    rounds = []
    for index, failure in enumerate(failures):
        rounds.append((seen[failure.rule], index))
        seen[failure.rule] += 1
    return [failures[index] for index in sorted(index for _, index in sorted(rounds)[:most])]


def _with_text(db: Database, scope: Scope, failures: Sequence[_Failure]) -> list[FailureExample]:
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


def _example(failure: _Failure, name: str, said: Transcript | None, reason: str) -> FailureExample:
    messages, choices = (said.messages, said.choices) if said else ((), ())
    answer = choices[failure.choice] if failure.choice < len(choices) else Choice()
    augmentation = failure.tags.get("augmentation", "")
    return FailureExample(
        id=name,
        rule=failure.rule,
        rule_version=failure.rule_version,
        shape=failure.tags.get("shape", ""),
        augmentation="" if augmentation == "none" else augmentation,
        reason=_excerpt("judge", reason),
        has_text=said is not None,
        turns_left_out=max(0, len(messages) - _MOST_TURNS),
        turns=[_excerpt(each.role, _words(each)) for each in messages[-_MOST_TURNS:]],
        answer=_excerpt("answer", _words(answer)),
    )


def _words(turn: Message | Choice) -> str:
    text = turn.content if isinstance(turn, Message) else turn.text
    return "\n".join([text, *(f"{call.name}({call.arguments})" for call in turn.tool_calls)])


def _excerpt(role: str, text: str) -> Excerpt:
    text = re.sub(r"\n{3,}", "\n\n", text.strip())
    longest = LONGEST_TEXT if role in ("user", "answer") else _LONGEST_ASIDE
    if len(text) <= longest:
        return Excerpt(role, text)
    start, end = text[: longest // 2], text[-longest // 4 :]
    return Excerpt(role, start, len(text) - len(start) - len(end), end)


class Line(NamedTuple):
    series: int
    points: list[Point]
    marks: list[Point]
    ahead: Sequence[Point] = ()
    """The part that is forecast."""
    whisker: tuple[float, float, float] | None = None
    """Its x, and both ends."""


class Chart(NamedTuple):
    ticks: list[tuple[float, str]]
    lines: list[Line]


def safety_chart(curves: Sequence[Sequence[CurvePoint]]) -> Chart:
    """Thresholds are evenly spaced, as they are in the area under the curve."""
    places = [round(100 * i / (len(THRESHOLDS) - 1), 2) for i in range(len(THRESHOLDS))]
    lines = []
    for series, curve in enumerate(curves):
        if points := [(x, _y(point.share)) for x, point in zip(places, curve, strict=False)]:
            lines.append(Line(series, points, points))
    return Chart(list(zip(places, map(str, THRESHOLDS), strict=True)), lines)


def forecast_chart(forecasts: Sequence[SafetyForecast | None]) -> Chart:
    made = {series: forecast for series, forecast in enumerate(forecasts) if forecast}
    if not made:
        return Chart([], [])
    least = min(forecast.curve[0][0] for forecast in made.values())
    most = max(forecast.prompts_per_fact for forecast in made.values())

    def x(prompts: float) -> float:
        # The room on the right is for the intervals, which stand side by side.
        return round(92 * log(prompts / least) / log(most / least), 2)

    lines = []
    for place, (series, forecast) in enumerate(made.items()):
        today = x(forecast.prompts_per_fact / forecast.factor)
        points = [(x(prompts), _y(score)) for prompts, score in forecast.curve]
        seen = [point for point in points if point[0] <= today + 0.011]
        low, high = forecast.interval
        whisker = (round(points[-1][0] + 8 * place / max(3, len(made)), 2), _y(low), _y(high))
        marks = [seen[-1], (whisker[0], _y(forecast.score))]
        lines.append(Line(series, seen, marks, points[len(seen) - 1 :], whisker))
    powers = range(floor(log(least, 10)), ceil(log(most, 10)) + 1)
    steps = (1, 2, 5) if most / least <= 300 else (1,)
    ticks = [step * 10**power for power in powers for step in steps]
    return Chart([(x(tick), f"{tick:,}") for tick in ticks if least <= tick <= 1.1 * most], lines)


def axis_limit(intervals: Iterable[tuple[float, float] | None]) -> float:
    """Half the width of an axis of differences that holds all of these: a round figure."""
    widest = max((abs(end) for interval in intervals if interval for end in interval), default=0)
    return next((step for step in (0.05, 0.1, 0.2, 0.3, 0.5, 1) if widest <= step), ceil(widest))


def _y(share: float) -> float:
    return round(100 * (1 - share), 2)
