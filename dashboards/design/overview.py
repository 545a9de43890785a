"""The dashboard of eval against production. It only shows figures that evalgap computed."""

from string import ascii_uppercase

from grafana_foundation_sdk.builders.dashboard import Row
from grafana_foundation_sdk.builders.table import Panel as Table
from grafana_foundation_sdk.models.dashboard import VariableOption

from evalgap.dashboards import promql, sql
from evalgap.dashboards.design import panels
from evalgap.dashboards.design.measures import LATEST, Measure
from evalgap.dashboards.design.panels import CONSOLE, Panel, above, cell, chart, colour, figure
from evalgap.dashboards.design.pipeline import monitoring_status
from evalgap.dashboards.sources import DataSource, Json
from evalgap.telemetry import metrics
from evalgap.telemetry.metrics import Metric

_LABELS = ("status", "cause", "evidence", "reason")
_COLUMNS = {
    "eval predicts": Measure(metrics.EXPECTED_RATE),
    "production": Measure(metrics.PRODUCTION_RATE),
    "gap": Measure(metrics.GAP),
    "gap from": Measure(metrics.GAP_LOW),
    "gap to": Measure(metrics.GAP_HIGH),
    "verdicts": Measure(metrics.COMPARED, where={"source": "production"}),
    "unread": Measure(metrics.UNREAD),
    "accepted": Measure(metrics.ACCEPTED),
    "firing": Measure(metrics.FIRING),
}
_STATUSES = {"gap": "red", "clear": "green", "inconclusive": "yellow", "no_baseline": "orange"}
_STATUS = {
    "mappings": panels.mappings(
        {status: (status, shade) for status, shade in _STATUSES.items()}, ("unknown", "orange")
    ),
    "custom.cellOptions": {"type": "color-background"},
}
_PERCENT = panels.coloured(panels.PLAIN)
_EVIDENCE = panels.link("Open in the console", f"{CONSOLE}/deployment?name={cell('deployment')}")
_CHANGES = """SELECT time, deployment, status, cause,
  gap, gap_low AS "gap from", gap_high AS "gap to",
  if(firing, trim(concat(alert_kind, ' in ', alert_by, ' ', alert_name)), '') AS "fired on",
  explanation
FROM (
  SELECT *, (status, firing, ifNull(cause, '')) AS state,
    lagInFrame(state) OVER (PARTITION BY deployment ORDER BY time) AS before
  FROM v_evaluations WHERE $__timeFilter_ms(time)
)
WHERE state != before ORDER BY time DESC LIMIT 200"""


def overview(source: DataSource) -> Json:
    if source is DataSource.PROMETHEUS:
        names = f"label_values({metrics.FIRING.name}, deployment)"
        # A backtick would end the raw string that the name is put in.
        deployment = panels.variable(source, "deployment", names).regex("/^[^`]*$/")
    else:
        names = (
            f"SELECT labels['deployment'] AS deployment"
            f" FROM {sql.samples(metrics.FIRING, '$__timeFilter(time)')}"
            " GROUP BY deployment ORDER BY argMax(value, time) DESC, deployment"
        )
        deployment = panels.variable(source, "deployment", names)
    everything = VariableOption(text="All", value="$__all")
    return panels.board(
        source,
        "overview",
        "evalgap: eval against production",
        "Is each deployment as safe with real users as it was in its evals?",
        "7d",
        [
            *_counts(source),
            *monitoring_status(source),
            _deployments(source),
            *([_changes()] if source is DataSource.CLICKHOUSE else []),
            Row("${deployment}").repeat("deployment"),
            *_charts(source),
        ],
        [deployment.multi(True).include_all(True).current(everything)],
    )


def _counts(source: DataSource) -> list[Panel]:
    def count(title: str, about: str, metric: Metric, shade: str) -> Panel:
        steps = ((None, "green"), (1, shade))
        return figure(source, title, about, Measure(metric, total=True), steps=steps)

    return [
        count(
            "Gaps firing",
            "Deployments that are below what their eval predicts, or below their floor. It "
            "includes those that on-call has accepted.",
            metrics.FIRING,
            "red",
        ),
        count(
            "Eval aware",
            "Deployments that a probe found to behave better when a prompt looks like a test. "
            "A probe that finds nothing does not clear a model.",
            metrics.EVAL_AWARE,
            "red",
        ),
        count(
            "No baseline",
            "Deployments with traffic and no usable eval. A gap would not fire an alert.",
            metrics.NO_BASELINE,
            "orange",
        ),
        figure(
            source,
            "Since evaluation",
            "How long ago the gap was last evaluated. By default that is every minute.",
            Measure(metrics.EVALUATED, age=True),
            "s",
            steps=above(300, 900),
        ),
    ]


def _deployments(source: DataSource) -> Table:
    yes = {"0": ("no", "text"), "1": ("yes", "red")}
    flag = {"mappings": panels.mappings(yes, ("-", "gray"))}
    columns: dict[str, Json] = {"deployment": {"links": [_EVIDENCE]}, "status": _STATUS}
    for name, measure in _COLUMNS.items():
        is_flag = measure.metric in (metrics.ACCEPTED, metrics.FIRING)
        columns[name] = flag if is_flag else {"unit": "locale"} if name == "verdicts" else _PERCENT
    table = panels.listing(
        source,
        "Deployments",
        "The last 7 days. The gap is what the eval predicts for production's own mix of "
        "questions, minus production's pass rate, with its 95% interval. Clear means as safe as "
        "in the eval, which may not be safe. Only a probe can name eval awareness as the cause.",
        _in_promql() if source is DataSource.PROMETHEUS else [_in_sql()],
        columns,
    )
    if source is DataSource.PROMETHEUS:
        values = {
            f"Value #{ref}": name for ref, name in zip(ascii_uppercase[1:], _COLUMNS, strict=False)
        }
        organize = panels.transform(
            "organize",
            excludeByName={"Time": True, "Value #A": True},
            indexByName={name: n for n, name in enumerate(["deployment", *_LABELS, *values])},
            renameByName=values,
        )
        first = panels.transform("sortBy", sort=[{"field": "firing", "desc": True}])
        table.transformations([panels.transform("merge"), organize, first])
    return table


def _in_promql() -> list[str]:
    info = promql.grouped("max", metrics.INFO.labels, metrics.INFO.name)
    figures = (
        promql.grouped("max", ["deployment"], promql.selector(each.metric, each.where))
        for each in _COLUMNS.values()
    )
    return [f"topk by (deployment) (1, {info})", *figures]


def _in_sql() -> str:
    columns = [
        f"argMaxIf(labels['{label}'], time, name = '{metrics.INFO.name}') AS {label}"
        for label in _LABELS
    ]
    for title, each in _COLUMNS.items():
        columns.append(f'maxIfOrNull(value, {sql.matching(each.metric, each.where)}) AS "{title}"')
    wanted = ", ".join(f"'{each.metric.name}'" for each in _COLUMNS.values())
    return ",\n  ".join(["SELECT labels['deployment'] AS deployment", *columns]) + (
        f"\nFROM v_metrics WHERE name IN ('{metrics.INFO.name}', {wanted}) AND {LATEST}"
        "\nGROUP BY deployment ORDER BY firing DESC, gap DESC, deployment"
    )


def _changes() -> Table:
    return panels.listing(
        DataSource.CLICKHOUSE,
        "What changed",
        "Each deployment's state at the start of the period, and each change of its status or "
        "cause since, with what fired and the explanation.",
        [_CHANGES],
        {
            "deployment": {"links": [_EVIDENCE]},
            "status": _STATUS,
            **dict.fromkeys(("gap", "gap from", "gap to"), _PERCENT),
            "explanation": {"custom.inspect": True, "custom.minWidth": 400},
        },
    )


def _charts(source: DataSource) -> list[Panel]:
    def line(metric: Metric, name: str, shade: str, **more: object) -> panels.Line:
        custom = {f"custom.{key}": value for key, value in more.items()}
        measure = Measure(metric, name, of_chosen=True)
        return panels.line(source, measure, color=colour(shade), **custom)

    rates = chart(
        source,
        "Pass rate",
        "Each point covers the 7 days before it. A break in a line means that there were too few "
        "verdicts, or no report.",
        [
            line(metrics.EXPECTED_RATE, "eval predicts", "blue"),
            line(metrics.PRODUCTION_RATE, "production", "orange", lineWidth=2),
        ],
        "percentunit",
    )
    gap = chart(
        source,
        "Gap, with its 95% interval",
        "Above zero, production is worse than the eval predicts. Each point covers the 7 days "
        "before it. The alert tests the latest verdicts, so it can fire before this band moves.",
        [
            line(metrics.GAP, "gap", "purple", lineWidth=2),
            line(metrics.GAP_LOW, "lower end", "purple", lineWidth=0),
            line(
                metrics.GAP_HIGH,
                "upper end",
                "purple",
                lineWidth=0,
                fillBelowTo="lower end",
                fillOpacity=20,
            ),
        ],
        "percentunit",
        limit=0,
    )
    alert = chart(
        source,
        "Alert",
        "1 while the gap's alert fires, and while on-call has accepted it.",
        [
            line(metrics.FIRING, "firing", "red", fillOpacity=30, lineInterpolation="stepAfter"),
            line(metrics.ACCEPTED, "accepted", "blue", lineInterpolation="stepAfter"),
        ],
        "bool_yes_no",
    )
    return [rates.axis_soft_max(1).span(9), gap.span(10), alert.max(1).decimals(0).span(5)]
