"""Whether the figures beside these can be trusted, and the limits at which alerts fire."""

from evalgap.dashboards.design.measures import Measure
from evalgap.dashboards.design.panels import Panel, figure
from evalgap.dashboards.sources import Source
from evalgap.paging.alerts import RULES
from evalgap.paging.conditions import Above
from evalgap.telemetry import metrics
from evalgap.telemetry.metrics import Metric


def limit_of(metric: Metric) -> float:
    conditions = (part for rule in RULES for part in rule.when if isinstance(part, Above))
    return next(part.limit for part in conditions if part.metric == metric)


def watchfulness(source: Source) -> list[Panel]:
    return [
        figure(
            source,
            "Judging",
            "Blind while samples wait and none is judged. With no data, evalgap is down or out "
            "of reach, and nothing on this page is current.",
            Measure(metrics.BLIND),
            words={"0": ("Running", "green"), "1": ("Blind", "red")},
            unknown=("No data", "red"),
        ),
        figure(
            source,
            "Evaluation",
            "Overdue when the worker has not evaluated the gap on time. The gaps shown are then "
            "the last that were known.",
            Measure(metrics.STALE),
            words={"0": ("On time", "green"), "1": ("Overdue", "red")},
            unknown=("No data", "red"),
        ),
    ]
