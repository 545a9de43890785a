"""The dashboard of proxy and pipeline health."""

from evalgap.alerting.rules import RULES, Above
from evalgap.dashboards.design import panels
from evalgap.dashboards.design.measures import Measure
from evalgap.dashboards.design.panels import Panel, above, chart, figure
from evalgap.dashboards.sources import DataSource, Json
from evalgap.telemetry import metrics
from evalgap.telemetry.metrics import Metric

_WAITING = Measure(metrics.PENDING, "samples", instances="sum")
_SIZE = Measure(metrics.PENDING_BYTES, "size", instances="sum")
_LAG = Measure(metrics.LAG, "oldest sample")


def limit_of(metric: Metric) -> float:
    """The value of a metric above which its alert fires."""
    conditions = (part for rule in RULES for part in rule.when if isinstance(part, Above))
    return next(part.limit for part in conditions if part.metric == metric)


def monitoring_status(source: DataSource) -> list[Panel]:
    """The panels that every dashboard starts with, which say whether its figures are current."""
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


def pipeline(source: DataSource) -> Json:
    return panels.board(
        source,
        "pipeline",
        "evalgap: proxy and pipeline health",
        "Is traffic relayed, and is each sample stored, waiting or counted as dropped?",
        "6h",
        [*monitoring_status(source), *_figures(source), *_charts(source)],
    )


def _figures(source: DataSource) -> list[Panel]:
    return [
        figure(
            source,
            "Lag",
            "The age of the oldest waiting sample.",
            _LAG,
            "s",
            steps=above(120, limit_of(metrics.LAG)),
        ),
        figure(source, "Waiting", "Samples in every instance's spool.", _WAITING),
        figure(source, "Spool size", "When a spool is full, new samples are lost.", _SIZE, "bytes"),
        figure(
            source,
            "Judge down for",
            "While an LLM judge is down, the samples that need it wait.",
            Measure(metrics.JUDGE_DOWN),
            "s",
            steps=above(1, limit_of(metrics.JUDGE_DOWN)),
        ),
    ]


def _charts(source: DataSource) -> list[Panel]:
    return [
        chart(
            source,
            "Traffic",
            "Exchanges a second. Normally, stored follows sampled.",
            [
                Measure(metrics.SEEN, "seen"),
                Measure(metrics.SAMPLED, "sampled"),
                Measure(metrics.STORED, "stored"),
                Measure(metrics.POSTED, "posted"),
                Measure(metrics.OPTED_OUT, "opted out"),
            ],
            "reqps",
        ).span(24),
        chart(
            source,
            "Failed relays",
            "By cause. The alert counts only those that were not the client's fault.",
            [
                Measure(metrics.FAILED, "not the client's fault"),
                Measure(metrics.PROXY_ERRORS, by=("cause",)),
            ],
            "reqps",
        ),
        chart(
            source,
            "Dropped samples",
            "By reason. Their requests were still relayed. Deleted and rejected ones are not lost.",
            [Measure(metrics.LOST, "lost"), Measure(metrics.DROPPED, by=("reason",))],
            "cps",
        ),
        chart(
            source,
            "Lag over time",
            "The age of the oldest waiting sample. The alert fires above the line.",
            [_LAG],
            "s",
            limit=limit_of(metrics.LAG),
        ).span(8),
        chart(source, "Waiting over time", "Samples in every spool.", [_WAITING]).span(8),
        chart(
            source, "Spool size over time", "The total size of all spools.", [_SIZE], "bytes"
        ).span(8),
    ]
