"""Writes an alert's conditions in the SQL of Grafana's ClickHouse plugin.

Only evalgap's own names and constants are interpolated, so nothing is escaped.
"""

from collections.abc import Mapping, Sequence

from evalgap.alerting.rules import Above, Absent, AlertRule, Condition, RateAbove
from evalgap.dashboards.promql import CURRENT_SECONDS, HELD_SECONDS
from evalgap.telemetry import metrics
from evalgap.telemetry.metrics import Metric


def last(seconds: int, end: str = "$__toTime") -> str:
    return f"time > {end} - {seconds} AND time <= $__toTime"


CURRENT = last(CURRENT_SECONDS)
# Now, or if no evaluation is reported, the time of the last report.
_LAST_KNOWN = (
    f"(SELECT if(count() AND max(time) <= $__toTime - {CURRENT_SECONDS}, max(time), $__toTime)"
    f" FROM v_metrics WHERE name = '{metrics.EVALUATED.name}' AND {last(HELD_SECONDS)})"
)


def matching(metric: Metric, where: Mapping[str, str]) -> str:
    labels = "".join(f" AND labels['{label}'] = '{value}'" for label, value in where.items())
    return f"name = '{metric.name}'{labels}"


def samples(metric: Metric, when: str, where: Mapping[str, str] = {}) -> str:
    return f"v_metrics WHERE {matching(metric, where)} AND {when}"


def columns(by: Sequence[str]) -> str:
    """The start of a SELECT list."""
    return "".join(f"labels['{label}'] AS {label}, " for label in by)


def names(by: Sequence[str]) -> str:
    return "".join(f"{label}, " for label in by)


def steps(counter: str) -> str:
    """A counter's increase since its previous sample. After a reset, that is its whole value."""
    return (
        "(SELECT time, series, labels, time - lagInFrame(time, 1, time) OVER own AS seconds,"
        " if(value < (lagInFrame(value, 1, value) OVER own AS before), value, value - before)"
        f" AS step FROM {counter} WINDOW own AS (PARTITION BY series ORDER BY time))"
    )


def states(rule: AlertRule) -> str:
    """A row for each value of `by` that is reported, with 1 as its `state` if it fires."""
    return "\nUNION ALL ".join(_state(rule, condition) for condition in rule.when)


def _state(rule: AlertRule, condition: Condition) -> str:
    match condition:
        case Above(metric, limit, where):
            when = last(CURRENT_SECONDS, _LAST_KNOWN) if rule.with_figures else CURRENT
            return (
                f"SELECT {columns(rule.by)}argMax(value, time) > {limit:g} AS state"
                f" FROM {samples(metric, when, where)} GROUP BY {names(rule.by)}series"
            )
        case RateAbove(metric, share, of, seconds, at_least):
            grown, other = (
                f"(SELECT sum(step) FROM {steps(samples(counter, last(seconds)))})"
                for counter in (metric, of)
            )
            return (
                f"SELECT ({grown} AS grown) >= {at_least:g}"
                f" AND grown > {share:g} * {other} AS state"
            )
        case Absent(metric):
            return f"SELECT count() = 0 AS state FROM {samples(metric, CURRENT)}"
