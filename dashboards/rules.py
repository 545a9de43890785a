"""Writes the alerts of `alerting/rules.py` as Grafana rules and as a Prometheus rule file.

The alerts' texts become Go templates, which both expand. The templates use `.Labels` and never
`$labels`, since some versions of Grafana read a `$` in a provisioning file as an environment
variable.
"""

import re
from collections.abc import Sequence
from typing import Any

from yarl import URL

from evalgap.alerting.rules import RULES, Absent, AlertRule
from evalgap.dashboards import promql, sql
from evalgap.dashboards.sources import DataSource, Json
from evalgap.telemetry import metrics
from evalgap.telemetry.metrics import Metric

DEFAULT_CONSOLE_URL = "http://127.0.0.1:8081"
_DEPLOYMENT_PLACEHOLDER = "DEPLOYMENT"

NAME = "evalgap"
"""The contact point that evalgap creates. In Grafana, integrations of one name are one point."""
SECRET_SETTINGS = ("url", "integrationKey")

GROUP = "evalgap"
INTERVAL_SECONDS = 60
NOTHING = "(none)"
"""The label value of a fallback row that never fires and matches no alert. Every query has one,
because one empty query would put the whole rule in the state "no data"."""

_POINTS = {"gap": metrics.GAP, "low": metrics.GAP_LOW, "high": metrics.GAP_HIGH}
_NUMBER = '{{ printf "%.1f" .Value }}'
_GRAFANA_FIGURES = "".join(
    f"{{{{ with .Values.{ref} }}}}{text}{{{{ end }}}}"
    for ref, text in {
        "gap": f" The gap of the last 7 days is {_NUMBER} points.",
        "low": f" Its 95% interval is {_NUMBER}",
        "high": f" to {_NUMBER}.",
        "cause": "{{ with .Labels.cause }} Likely cause: {{ . }}.{{ end }}",
    }.items()
)


def grafana_rules(
    source: DataSource, uid: str, console_url: str, receiver: str | None
) -> list[Json]:
    """Every alert as a Grafana rule on the data source `uid`.

    With no `receiver`, the notification policy routes them.
    """
    return [_rule(rule, source, uid, console_url) | _routing(rule, receiver) for rule in RULES]


def rule_file(
    console_url: str = DEFAULT_CONSOLE_URL,
    *,
    interval_seconds: int = 30,
    longest_for_seconds: int | None = None,
) -> dict[str, Any]:
    """Every alert as a Prometheus rule file. `longest_for_seconds` caps each wait, for tests."""

    def wait(rule: AlertRule) -> int:
        longest = longest_for_seconds
        return rule.for_seconds if longest is None else min(rule.for_seconds, longest)

    rules = [
        {
            "alert": rule.name,
            "expr": promql.firing(rule),
            "for": promql.duration(wait(rule)),
            "labels": _labels(rule),
            "annotations": _annotations(rule, console_url, _prometheus_figures()),
        }
        for rule in RULES
    ]
    group = {"name": "evalgap", "interval": promql.duration(interval_seconds), "rules": rules}
    return {"groups": [group]}


def email(addresses: Sequence[str]) -> Json:
    return _integration("email", addresses=";".join(addresses))


def webhook(url: str) -> Json:
    return _integration("slack" if URL(url).host == "hooks.slack.com" else "webhook", url=url)


def pagerduty(key: str) -> Json:
    severity = "{{ .CommonLabels.severity }}"
    return _integration("pagerduty", integrationKey=key, severity=severity)


def is_ours(integration: Json) -> bool:
    return bool(integration["uid"] == f"{NAME}-{integration['type']}")


def _annotations(rule: AlertRule, console_url: str, figures: str) -> dict[str, str]:
    """A rule's annotations.

    `figures` is the template for a deployment's gap, interval and cause.
    """
    console = console_url.rstrip("/")
    evidence = rule.evidence_path(_DEPLOYMENT_PLACEHOLDER).replace(
        _DEPLOYMENT_PLACEHOLDER, "{{ .Labels.deployment | urlquery }}"
    )
    return {
        "summary": rule.summary.format_map({by: f"{{{{ .Labels.{by} }}}}" for by in rule.by}),
        "description": rule.description + (figures if rule.with_figures else ""),
        "runbook_url": console + rule.runbook_path,
        "evidence_url": console + evidence,
    }


def _labels(rule: AlertRule) -> dict[str, str]:
    """A rule's labels.

    They are constant: a change while it fired would resolve it and page again.
    """
    return {"service": "evalgap", "severity": rule.severity}


def _integration(kind: str, **settings: str) -> Json:
    return {"uid": f"{NAME}-{kind}", "name": NAME, "type": kind, "settings": settings}


def _rule(rule: AlertRule, source: DataSource, uid: str, console_url: str) -> Json:
    queries = _on_prometheus(rule) if source is DataSource.PROMETHEUS else _on_clickhouse(rule)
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
        "labels": _labels(rule),
        "annotations": _annotations(rule, console_url, _GRAFANA_FIGURES),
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
    """The query with a fallback row, in the shape that Grafana needs: labels and one number."""
    quiet = "".join(f"'{NOTHING}', " for _ in by)
    return (
        f"SELECT {sql.names(by)}toFloat64(max(state)) AS value FROM (\n{rows}\n"
        f"UNION ALL SELECT {quiet}0\n) GROUP BY ALL"
    )


def _prometheus_figures() -> str:
    def sentence(text: str, expression: str) -> str:
        query = f"printf `{expression}` .Labels.deployment | query"
        return f"{{{{ with {query} }}}}{text}{{{{ end }}}}"

    def points(metric: Metric) -> str:
        return f"100 * max({metric.name}{{deployment=%q}})"

    number = '{{ first . | value | printf "%.1f" }}'
    cause = f'{metrics.INFO.name}{{deployment=%q, cause!=""}}'
    return "".join(
        (
            sentence(f" The gap of the last 7 days is {number} points.", points(metrics.GAP)),
            sentence(f" Its 95% interval is {number}", points(metrics.GAP_LOW)),
            sentence(f" to {number}.", points(metrics.GAP_HIGH)),
            sentence(' Likely cause: {{ first . | label "cause" }}.', cause),
        )
    )
