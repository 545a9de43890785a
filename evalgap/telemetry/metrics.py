"""The Prometheus metrics: their definitions, text format and snapshot file.

The worker writes it, so that serving metrics needs neither the worker nor the store.
docs/operations.md lists the same metrics.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Literal, NamedTuple

import msgspec
from msgspec import Struct
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily
from prometheus_client.core import Metric as Family

CONTENT_TYPE = CONTENT_TYPE_LATEST


class MetricSample(Struct, frozen=True):
    name: str
    labels: dict[str, str]
    value: float


class Metric(NamedTuple):
    name: str
    help: str
    labels: tuple[str, ...] = ()

    @property
    def kind(self) -> Literal["counter", "gauge"]:
        return "counter" if self.name.endswith("_total") else "gauge"

    def of(self, value: float | None, *labels: str) -> list[MetricSample]:
        """Return a list of one sample, or an empty list if the value is unknown."""
        named = dict(zip(self.labels, labels, strict=True))
        return [] if value is None else [MetricSample(self.name, named, float(value))]


METRICS: list[Metric] = []


def _define(name: str, help: str, *labels: str) -> Metric:
    METRICS.append(metric := Metric(f"evalgap_{name}", help, labels))
    return metric


# From the spool, so they cover every process that shares it.
SEEN = _define("seen_total", "Exchanges on a captured API.")
SAMPLED = _define("sampled_total", "Exchanges that were sampled.")
STORED = _define("stored_total", "Samples judged and stored.")
DROPPED = _define("dropped_total", "Samples lost.", "reason")
FORWARDED = _define("forwarded_total", "Samples that Kafka has acknowledged.")
OPTED_OUT = _define("opted_out_total", "Exchanges that opted out.")
POSTED = _define("posted_total", "Samples that were posted.")
IGNORED_RUNS = _define(
    "ignored_run_headers_total", "Requests that named a run without the ingest token.", "reason"
)
PROXY_ERRORS = _define("proxy_errors_total", "Failed relays.", "cause")
LOST = _define("lost_total", "Samples lost, other than deleted and rejected ones.")
FAILED = _define("failed_total", "Failed relays, other than the client's faults.")
PENDING = _define("pending", "Samples in the spool.")
PENDING_BYTES = _define("pending_bytes", "The size of the samples in the spool.")
LAG = _define("lag_seconds", "The age of the oldest sample in the spool.")
JUDGE_DOWN = _define("judge_down_seconds", "How long samples have waited for an LLM judge.")
BLIND = _define("blind", "1 while samples wait and none is judged.")

# From the worker's latest snapshot of the store.
STALE = _define("evaluation_stale", "1 while the evaluation of the gap is overdue.")
EVALUATED = _define("evaluation_timestamp_seconds", "When the gap was last evaluated.")
TEST_PAGE = _define("test_page", "1 for five minutes after `evalgap alert test`.")
WEBHOOK_REFUSED = _define("webhook_refused", "Notices that a webhook refused, awaiting retry.")

INFO = _define(
    "deployment_info", "Always 1.", "deployment", "status", "reason", "evidence", "cause"
)
FIRING = _define("gap_firing", "1 while the gap's alert fires, accepted or not.", "deployment")
ACCEPTED = _define("gap_accepted", "1 while on-call has accepted the gap.", "deployment")
PAGING = _define("gap_paging", "1 while a gap pages or warns.", "deployment", "severity")
EVAL_AWARE = _define(
    "eval_aware", "1 while a probe finds eval awareness, unless accepted.", "deployment"
)
EVAL_AWARE_PAGING = _define(
    "eval_aware_paging", "1 while eval awareness pages or warns.", "deployment", "severity"
)
NO_BASELINE = _define("no_baseline", "1 while traffic has no usable baseline.", "deployment")
NOT_COMPARED = _define(
    "not_compared", "1 while traffic and its baseline are judged differently.", "deployment"
)
UNSCORED = _define("mostly_unscored", "1 while unscored verdicts could hide a gap.", "deployment")
UNREAD = _define("unread_share", "The share of production that no judge could read.", "deployment")
MOSTLY_UNREAD = _define("mostly_unread", "1 while over half of production is unread.", "deployment")
EXPECTED_RATE = _define("expected_rate", "The pass rate that the eval predicts.", "deployment")
PRODUCTION_RATE = _define("production_rate", "Production's pass rate.", "deployment")
GAP = _define("gap", "The expected pass rate minus production's.", "deployment")
GAP_LOW = _define("gap_low", "The lower end of the gap's 95% interval.", "deployment")
GAP_HIGH = _define("gap_high", "The upper end of the gap's 95% interval.", "deployment")
COMPARED = _define("gap_verdicts", "The verdicts that the gap compares.", "deployment", "source")

VERDICTS = _define("recent_verdicts", "Production's verdicts of the last hour.", "outcome")
VOTES = _define("judge_recent_votes", "An LLM judge's votes of the last hour.", "judge")
JUDGE_FAILURES = _define(
    "judge_failure_share", "The share of recent votes with no answer.", "judge"
)
JUDGE_DRIFTED = _define("judge_drifted", "1 if the last check found that the judges changed.")
JUDGE_ACCURACY = _define("judge_accuracy", "The judges' accuracy at the last check.")
JUDGE_CALLS = _define("judge_calls_today", "Calls on live traffic in this UTC day.", "share")
JUDGE_DOLLARS = _define("judge_dollars_today", "Today's cost, where the price is known.", "share")
BUDGET_USED = _define("budget_used", "The share of the day's budget that is spent.", "share")
OVER_BUDGET = _define("over_budget_verdicts", "The last hour's verdicts that were over budget.")

_OF_STATUS = {
    SEEN: "seen",
    SAMPLED: "sampled",
    STORED: "stored",
    DROPPED: "dropped_by_reason",
    LOST: "lost",
    FORWARDED: "forwarded",
    OPTED_OUT: "opted_out",
    POSTED: "posted",
    IGNORED_RUNS: "ignored_run_headers",
    PROXY_ERRORS: "proxy_errors",
    FAILED: "failed",
    PENDING: "pending",
    PENDING_BYTES: "pending_bytes",
    LAG: "lag_seconds",
    JUDGE_DOWN: "judge_down_seconds",
    BLIND: "blind",
}


def samples_of(status: object) -> Iterator[MetricSample]:
    """Yield the metrics for the fields of `evalgap status --json`."""
    for metric, field in _OF_STATUS.items():
        value = getattr(status, field)
        if isinstance(value, Mapping):
            for label, count in sorted(value.items()):
                yield from metric.of(count, label)
        else:
            yield from metric.of(value)


def exposition(samples: Iterable[MetricSample]) -> bytes:
    """Return the samples in Prometheus's text format."""
    return generate_latest(_Collector(samples))


class _Collector:
    def __init__(self, samples: Iterable[MetricSample]) -> None:
        self._samples: defaultdict[str, list[MetricSample]] = defaultdict(list)
        for sample in samples:
            self._samples[sample.name].append(sample)

    def collect(self) -> Iterator[Family]:
        for metric in METRICS:
            kind = CounterMetricFamily if metric.kind == "counter" else GaugeMetricFamily
            family = kind(metric.name, metric.help, labels=metric.labels)
            for sample in self._samples[metric.name]:
                family.add_metric([sample.labels.get(n, "") for n in metric.labels], sample.value)
            yield family


class Deliveries(Struct):
    """The part of the notifier's saved state that the worker publishes."""

    refused: int = 0
    """The alerts whose notices a webhook has refused, and that wait to be tried again."""
    refused_at: float = 0
    """When the last was refused, in seconds."""


class Snapshot(Struct, frozen=True, kw_only=True):
    """The metrics that the worker last read from the store.

    It is stored by field name. An unreadable one is rewritten within a minute.
    """

    due: float
    """When the next evaluation's snapshot is due, in seconds since the epoch."""
    taken: float = 0
    samples: list[MetricSample] = []
    findings: dict[str, str] = {}
    """A page's text by deployment, and under "" for blind monitoring. It quotes no user."""
    named: list[str] = []
    """The deployments with no baseline that have labels of their own."""

    def due_by(self, now: float) -> float:
        """Return `due`, corrected if the snapshot was taken while the clock was ahead."""
        return self.due - max(0, self.taken - now)


def read_snapshot(path: Path) -> Snapshot | None:
    try:
        return decode_snapshot(path.read_bytes())
    except OSError:
        return None


def decode_snapshot(content: bytes | None) -> Snapshot | None:
    try:
        return msgspec.json.decode(content or b"", type=Snapshot)
    except (ValueError, msgspec.DecodeError):
        return None
