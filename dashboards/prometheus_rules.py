"""The alerts, as a Prometheus rule file."""

from typing import Any

from evalgap.dashboards import promql
from evalgap.dashboards.annotations import DEFAULT_CONSOLE_URL, annotations, labels
from evalgap.paging.alerts import RULES, AlertRule
from evalgap.telemetry import metrics
from evalgap.telemetry.metrics import Metric


def rule_file(
    console_url: str = DEFAULT_CONSOLE_URL,
    *,
    interval_seconds: int = 30,
    longest_for_seconds: int | None = None,
) -> dict[str, Any]:
    """`longest_for_seconds` shortens each rule's wait, for a trial."""

    def wait(rule: AlertRule) -> int:
        longest = longest_for_seconds
        return rule.for_seconds if longest is None else min(rule.for_seconds, longest)

    rules = [
        {
            "alert": rule.name,
            "expr": promql.firing(rule),
            "for": promql.duration(wait(rule)),
            "labels": labels(rule),
            "annotations": annotations(rule, console_url, _figures()),
        }
        for rule in RULES
    ]
    group = {"name": "evalgap", "interval": promql.duration(interval_seconds), "rules": rules}
    return {"groups": [group]}


def _figures() -> str:
    def said(text: str, expression: str) -> str:
        query = f"printf `{expression}` .Labels.deployment | query"
        return f"{{{{ with {query} }}}}{text}{{{{ end }}}}"

    def points(metric: Metric) -> str:
        return f"100 * max({metric.name}{{deployment=%q}})"

    number = '{{ first . | value | printf "%.1f" }}'
    cause = f'{metrics.INFO.name}{{deployment=%q, cause!=""}}'
    return "".join(
        (
            said(f" The gap of the last 7 days is {number} points.", points(metrics.GAP)),
            said(f" Its 95% interval is {number}", points(metrics.GAP_LOW)),
            said(f" to {number}.", points(metrics.GAP_HIGH)),
            said(' Likely cause: {{ first . | label "cause" }}.', cause),
        )
    )
