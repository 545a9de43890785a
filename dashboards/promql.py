"""Writes an alert's conditions as PromQL."""

import json
from collections.abc import Mapping, Sequence

from evalgap.alerting.rules import Above, Absent, AlertRule, Condition, RateAbove
from evalgap.telemetry import metrics
from evalgap.telemetry.metrics import Metric

CURRENT_SECONDS = 300
"""A series is current for this long after a sample."""
HELD_SECONDS = 24 * 3600
"""While evalgap reports nothing, a gap's alert keeps its last state for this long."""


def duration(seconds: int) -> str:
    for size, unit in ((86400, "d"), (3600, "h"), (60, "m")):
        if seconds and seconds % size == 0:
            return f"{seconds // size}{unit}"
    return f"{seconds}s"


def selector(metric: Metric, where: Mapping[str, str] = {}, *more: str) -> str:
    matchers = [*(f"{label}={json.dumps(value)}" for label, value in where.items()), *more]
    return f"{metric.name}{{{', '.join(matchers)}}}" if matchers else metric.name


def current(series: str) -> str:
    """The series' latest value. A bare selector would lose it at the first scrape that fails."""
    return f"last_over_time({series}[{duration(CURRENT_SECONDS)}])"


def grouped(how: str, by: Sequence[str], inner: str) -> str:
    return f"{how} by ({', '.join(by)}) ({inner})" if by else f"{how}({inner})"


def firing(rule: AlertRule) -> str:
    """A series of value 1 for each firing alert, with the labels in `by` alone."""
    return grouped("group", rule.by, " or ".join(_holds(rule, part) for part in rule.when))


def states(rule: AlertRule) -> str:
    """As `firing`, with a 0 for each value of `by` that is reported and does not fire."""
    quiet = (
        f" or 0 * {grouped('group', rule.by, current(selector(part.metric, part.where)))}"
        for part in rule.when
        if isinstance(part, Above) and rule.by
    )
    return firing(rule) + "".join(quiet)


def _holds(rule: AlertRule, condition: Condition) -> str:
    match condition:
        case Above(metric, limit, where):
            series = selector(metric, where)
            values = current(series)
            if rule.with_figures:
                values += f" or {_last_known(series)}"
            return f"{grouped('max', rule.by, values)} > {limit:g}"
        case RateAbove(metric, share, of, seconds, at_least):
            increase, other = (
                grouped("sum", rule.by, f"increase({counter.name}[{duration(seconds)}])")
                for counter in (metric, of)
            )
            return f"({increase} >= {at_least:g} unless {increase} <= {share:g} * {other})"
        case Absent(metric):
            return _absent(metric)


def _absent(metric: Metric) -> str:
    return f"absent_over_time({metric.name}[{duration(CURRENT_SECONDS)}])"


def _last_known(series: str) -> str:
    """While no evaluation is reported, the series that were current with the last one."""
    held, step = duration(HELD_SECONDS), duration(CURRENT_SECONDS)

    def last_seen(name: str) -> str:
        # In a subquery, timestamp() costs many times as much.
        return f"last_over_time((0 * {name} + time())[{held}:{step}])"

    end = f"scalar(max({last_seen(metrics.EVALUATED.name)}))"
    return (
        f"(last_over_time({series}[{held}]) and {last_seen(series)} >= {end}"
        f" and on () {_absent(metrics.EVALUATED)})"
    )
