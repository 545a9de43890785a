"""The alerts, as rules that Grafana evaluates on either data source."""

import re
from collections.abc import Sequence

from evalgap.dashboards import promql, sql
from evalgap.dashboards.annotations import annotations, labels
from evalgap.dashboards.sources import Json, Source
from evalgap.paging.alerts import RULES, AlertRule
from evalgap.paging.conditions import Absent
from evalgap.telemetry import metrics
from evalgap.telemetry.metrics import Metric

GROUP = "evalgap"
INTERVAL_SECONDS = 60
NOTHING = "(none)"
"""One empty query would put a whole rule in the state "no data". So each has a quiet row to fall
back on, whose labels are this and match no alert's."""

_POINTS = {"gap": metrics.GAP, "low": metrics.GAP_LOW, "high": metrics.GAP_HIGH}
_NUMBER = '{{ printf "%.1f" .Value }}'
_FIGURES = "".join(
    f"{{{{ with .Values.{ref} }}}}{text}{{{{ end }}}}"
    for ref, text in {
        "gap": f" The gap of the last 7 days is {_NUMBER} points.",
        "low": f" Its 95% interval is {_NUMBER}",
        "high": f" to {_NUMBER}.",
        "cause": "{{ with .Labels.cause }} Likely cause: {{ . }}.{{ end }}",
    }.items()
)


def grafana_rules(source: Source, uid: str, console_url: str, receiver: str | None) -> list[Json]:
    """`uid` is the data source's. With no `receiver`, the notification policy routes them."""
    return [_rule(rule, source, uid, console_url) | _routing(rule, receiver) for rule in RULES]


def _rule(rule: AlertRule, source: Source, uid: str, console_url: str) -> Json:
    queries = _on_prometheus(rule) if source is Source.PROMETHEUS else _on_clickhouse(rule)
    fires = {
        "refId": "fires",
        "datasource": {"type": "__expr__", "uid": "__expr__"},
        "type": "threshold",
        "expression": "state",
        "conditions": [{"evaluator": {"type": "gt", "params": [0]}}],
    }
    models = [*(source.query(ref, text, uid) for ref, text in queries.items()), fires]
    # When the data source fails, one rule pages for all, and none resolves.
    unknown = "Alerting" if any(isinstance(part, Absent) for part in rule.when) else "KeepLast"
    return {
        "uid": re.sub(r"\B([A-Z])", r"-\1", rule.name).lower(),
        "title": rule.name,
        "condition": "fires",
        "data": [
            {
                "refId": model["refId"],
                "datasourceUid": model["datasource"]["uid"],
                "relativeTimeRange": {"from": promql.CURRENT_SECONDS, "to": 0},
                "model": model,
            }
            for model in models
        ],
        "for": promql.duration(rule.for_seconds),
        "noDataState": unknown,
        "execErrState": unknown,
        "labels": labels(rule),
        "annotations": annotations(rule, console_url, _FIGURES),
    }


def _routing(rule: AlertRule, receiver: str | None) -> Json:
    settings = {"receiver": receiver, "group_by": ["grafana_folder", "alertname", *rule.by]}
    return {"notification_settings": settings} if receiver else {}


def _on_prometheus(rule: AlertRule) -> dict[str, str]:
    queries = {"state": promql.states(rule)}
    if rule.with_figures:
        for ref, metric in _POINTS.items():
            queries[ref] = f"100 * {promql.grouped('max', rule.by, metric.name)}"
        causes = promql.grouped("max", (*rule.by, "cause"), metrics.INFO.name)
        queries["cause"] = f"topk by ({', '.join(rule.by)}) (1, {causes})"
    quiet = "vector(0)"
    for label in rule.by:
        quiet = f'label_replace({quiet}, "{label}", "{NOTHING}", "", "")'
    return {ref: f"{query} or {quiet}" for ref, query in queries.items()}


def _on_clickhouse(rule: AlertRule) -> dict[str, str]:
    def latest(metric: Metric, figure: str) -> str:
        return (
            f"SELECT {sql.columns(rule.by)}{figure}"
            f" FROM {sql.samples(metric, sql.CURRENT)} GROUP BY ALL"
        )

    queries = {"state": _never_empty(sql.states(rule), rule.by)}
    if rule.with_figures:
        for ref, metric in _POINTS.items():
            points = latest(metric, "100 * argMax(value, time) AS state")
            queries[ref] = _never_empty(points, rule.by)
        cause = latest(metrics.INFO, "argMax(labels['cause'], time) AS cause, 1 AS state")
        queries["cause"] = _never_empty(cause, (*rule.by, "cause"))
    return queries


def _never_empty(rows: str, by: Sequence[str]) -> str:
    """Grafana makes labels of a table's strings, and needs exactly one number beside them."""
    quiet = "".join(f"'{NOTHING}', " for _ in by)
    return (
        f"SELECT {sql.names(by)}toFloat64(max(state)) AS value FROM (\n{rows}\n"
        f"UNION ALL SELECT {quiet}0\n) GROUP BY ALL"
    )
