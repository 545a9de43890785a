"""A figure from the metrics, described once and written as PromQL and as SQL."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

from evalgap.dashboards import promql, sql
from evalgap.dashboards.sources import DataSource
from evalgap.telemetry import metrics
from evalgap.telemetry.metrics import Metric

LATEST = (
    f"{sql.CURRENT} AND (instance, time) IN (SELECT instance, max(time)"
    f" FROM {sql.samples(metrics.STALE, sql.CURRENT)} GROUP BY instance)"
)
"""Selects each instance's last report, so that a metric that it no longer reports is absent."""


def chosen(variable: str) -> str:
    """A variable's value in SQL. Grafana's own quoting leaves a backslash unescaped."""
    return f"decodeURLComponent('${{{variable}:percentencode}}')"


def over_time(rows: str, by: Sequence[str] = ()) -> str:
    """A time series from `rows`, which has the columns `at`, those of `by`, and `figure`.

    A step with no row gets a null, or Grafana would draw a line across an outage.
    """
    names = sql.names(by)
    return (
        f"SELECT at AS time, {names}figure AS value FROM (\n"
        f"SELECT at, {names}toNullable(toFloat64(figure)) AS figure FROM ({rows})\n"
        f"ORDER BY {names}at WITH FILL STEP $__interval_s\n) ORDER BY time"
    )


class Measure(Struct, frozen=True):
    """A gauge's value, or a counter's rate per second."""

    metric: Metric
    name: str = ""
    by: tuple[str, ...] = ()
    """A label to split by. Each of its values becomes a series with that name."""
    where: dict[str, str] = {}
    instances: Literal["max", "sum"] = "max"
    """How to combine instances: `sum` for their own spools, `max` for the store that they share."""
    total: bool = False
    """Whether to add up the remaining series."""
    of_chosen: bool = False
    """Whether to show only the deployment that the dashboard's variable selects."""
    age: bool = False
    """Whether the metric is a timestamp, to be shown as the seconds since then."""

    def text(self, source: DataSource, *, in_time: bool) -> str:
        if source is DataSource.PROMETHEUS:
            return self.promql()
        return self._sql_in_time() if in_time else self._sql_now()

    def promql(self) -> str:
        # Grafana cannot escape both quotes and backslashes, and a raw string needs neither.
        own = ["deployment=`${deployment:raw}`"] * self.of_chosen
        series = promql.selector(self.metric, self.where, *own)
        if self.metric.kind == "counter":
            return promql.grouped("sum", self.by, f"rate({series}[$__rate_interval])")
        if self.total:
            each = promql.grouped(self.instances, self.metric.labels, series)
            return promql.grouped("sum", self.by, each)
        return "time() - " * self.age + promql.grouped(self.instances, self.by, series)

    def _samples(self, when: str) -> str:
        own = f" AND labels['deployment'] = {chosen('deployment')}" * self.of_chosen
        return sql.samples(self.metric, when, self.where) + own

    def _combined(self, each_series: str, at: str) -> str:
        across = "sum" if self.metric.kind == "counter" else self.instances
        return (
            f"SELECT {at}{sql.columns(self.by)}{'sum' if self.total else across}(part) AS figure"
            f" FROM (SELECT {at}labels, {across}(own) AS part FROM ({each_series}) GROUP BY ALL)"
            " GROUP BY ALL HAVING count() > 0"
        )

    def _sql_now(self) -> str:
        own = "toUnixTimestamp($__toTime) - max(value)" if self.age else "max(value)"
        each = f"SELECT series, labels, {own} AS own FROM {self._samples(LATEST)} GROUP BY ALL"
        return self._combined(each, "")

    def _sql_in_time(self) -> str:
        rows, own = self._samples("$__timeFilter(time)"), "argMax(value, time)"
        if self.metric.kind == "counter":
            rows, own = f"{sql.steps(rows)} WHERE seconds > 0", "sum(step) / sum(seconds)"
        each = f"SELECT $__timeInterval(time) AS at, series, labels, {own} AS own FROM {rows}"
        return over_time(self._combined(f"{each} GROUP BY ALL", "at, "), self.by)
