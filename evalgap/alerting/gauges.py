"""Publishes the store's state as metrics, which the alert rules read.

The worker calls `publish`. It saves a snapshot of the gauges for `/metrics`, and copies all the
metrics into the store for Grafana.
"""

import hashlib
import socket
import time
from collections.abc import Collection, Iterator, Mapping, Sequence
from datetime import UTC, datetime
from typing import NamedTuple, get_args

import msgspec

from evalgap.analytics.comparison.estimate.status import NOT_COMPARED
from evalgap.analytics.comparison.text import WARNINGS, what_fired
from evalgap.analytics.stats.intervals import MIN_VERDICTS
from evalgap.analytics.store import Database
from evalgap.analytics.store.clock import delete_future_rows
from evalgap.analytics.store.tables import metrics as recent
from evalgap.analytics.store.tables.alerts import (
    WINDOW,
    Acceptance,
    Evaluation,
    latest_acceptances,
    latest_evaluations,
    reason_since,
)
from evalgap.analytics.store.tables.delivery import cluster_status, read_note, save_note
from evalgap.analytics.store.tables.labels import list_checks
from evalgap.analytics.store.tables.metrics import spent_on
from evalgap.queue.health import health_of, read_health
from evalgap.records import Outcome
from evalgap.records.formatting import minute, percent, plural, with_interval
from evalgap.settings import Settings
from evalgap.settings.data_dir import DataDir, replace_file
from evalgap.telemetry import metrics
from evalgap.telemetry.metrics import (
    Deliveries,
    MetricSample,
    Snapshot,
    decode_snapshot,
    read_snapshot,
)

_OTHER = "(other)"
"""The label shared by the deployments that get none of their own."""
MAX_NAMED = 50
"""The most unconfigured deployments with no baseline that get a label of their own."""
_MIN_DAILY_EXCHANGES = 10
"""A name with fewer exchanges in a day is more likely a typo than a deployment."""
_UNUSABLE = (*NOT_COMPARED, "low_coverage", "unfinished_baseline")
_MASKED_GAP = 0.05
"""A gap whose interval is above this must alert, even if unscored verdicts could explain it."""
_EVIDENCE = {
    "triage": "Only the local judge has scored them.",
    "judged": "",
    "calibrated": "The rates are corrected with people's labels.",
}

_REFUSAL_SECONDS = 3600
"""A refused notice is retried every few minutes, so an older refusal is of a removed webhook."""


class DeploymentState(NamedTuple):
    """A deployment's latest evaluation, with what else its gauges depend on."""

    evaluation: Evaluation
    acceptance: Acceptance | None
    """The latest acceptance, in any state."""
    exchanges: int
    """The number of exchanges that the model answered in the last day."""
    not_compared: bool = False
    """Whether its judges or rules have differed from the baseline's for over `blind_after`."""

    @property
    def accepted(self) -> bool:
        now, acceptance = self.evaluation, self.acceptance
        return bool(now.firing and acceptance and acceptance.covers(now.alert))


def publish(
    db: Database, settings: Settings, due: float | None = None, *, leading: bool = True
) -> None:
    """Save the current metrics, for `/metrics` and in the store.

    `due` is when the next evaluation should end; by default the last deadline stays. If workers
    share a store, only the leader takes the snapshot, and it saves that in the store.
    """
    now, path = datetime.now(UTC), DataDir(settings.data_dir).snapshot
    shared = bool(settings.clickhouse.url)
    if settings.kafka.servers and not leading:
        return
    before = decode_snapshot(read_note(db, "snapshot")) if shared else read_snapshot(path)
    snapshot = before or Snapshot(due=now.timestamp() + settings.gap.every_seconds)
    delete_future_rows(db, "metrics")
    if leading:
        snapshot = take_snapshot(db, settings, snapshot, due or snapshot.due_by(now.timestamp()))
    if leading and shared:
        save_note(db, "snapshot", msgspec.json.encode(snapshot))
    if settings.kafka.servers:
        instance, health = "cluster", health_of(cluster_status(db).whole, settings)
    else:
        replace_file(path, msgspec.json.encode(snapshot))
        instance, health = _instance_name(settings), read_health(settings)
    stale = metrics.STALE.of(now.timestamp() - snapshot.due > settings.blind_after)
    recent.save_samples(db, instance, now, [*metrics.samples_of(health), *stale, *snapshot.samples])


def take_snapshot(db: Database, settings: Settings, before: Snapshot, due: float) -> Snapshot:
    """Compute every gauge that comes from the store."""
    now, evaluations = datetime.now(UTC), latest_evaluations(db)
    evaluated = max((each.time for each in evaluations), default=None)
    acceptances, traffic = latest_acceptances(db), recent.exchanges_of_last_day(db)
    # A deployment with no baseline is evaluated only while it has traffic, so drop old rows.
    states = {
        name: DeploymentState(
            each, acceptances.get(name), n, n > 0 and _not_compared(db, settings, each)
        )
        for each in evaluations
        for name, n in [(each.deployment, traffic.get(each.deployment, 0))]
        if each.time == evaluated and (each.status != "no_baseline" or now - each.time < WINDOW)
    }
    chosen = _choose_named(states, settings.deployments, before.named)
    named = {
        name: each
        for name, each in states.items()
        if each.evaluation.status != "no_baseline" or name in chosen or name in settings.deployments
    }
    samples = [
        *metrics.EVALUATED.of(evaluated.timestamp() if evaluated else None),
        *metrics.TEST_PAGE.of(recent.is_testing(db)),
        *metrics.WEBHOOK_REFUSED.of(_refused_notices(db, settings)),
        *_deployment_gauges(named, [each for name, each in states.items() if name not in named]),
        *_judging(db),
        *_checks(db, settings),
        *_spending(db, now),
    ]
    findings = {name: finding(each) for name, each in named.items()}
    if blind := not_compared(named):
        findings[""] = blind
    taken = now.timestamp()
    return Snapshot(due=due, taken=taken, samples=samples, findings=findings, named=chosen)


def finding(state: DeploymentState) -> str:
    """An alert's text on one deployment: what got worse, how surely, and why. It quotes no user."""
    now, acceptance = state.evaluation, state.acceptance
    sentences = []
    if now.firing and now.alert:
        sentences.append(f"Fired at {minute(now.alert.since)} UTC, on {what_fired(now.alert)}.")
    else:
        sentences.append(f"Its status is {now.status}{f' ({now.reason})' * bool(now.reason)}.")
    if now.warning:
        sentences.append(WARNINGS[now.warning])
    if now.firing and now.reason:
        sentences.append(f"It cannot be evaluated now ({now.reason}).")
    if now.gap is not None and now.interval:
        sentences.append(
            f"Over 7 days it passes {percent(now.production_rate)} where the eval predicts "
            f"{percent(now.expected_rate)}: a gap of {with_interval(now.gap, now.interval)} "
            f"points, on {plural(now.n_production, 'verdict')}. {_EVIDENCE[now.evidence]}".strip()
        )
    elif now.production_rate is not None:
        sentences.append(f"Over 7 days it passes {percent(now.production_rate)}.")
    if now.cause:
        sentences.append(f"Cause: {now.cause}. {now.explanation}")
    elif now.firing and now.alert and now.alert.kind == "gap":
        sentences.append("The cause has not been tested yet. Run `evalgap probe` to test it.")
    if acceptance and now.firing and acceptance.firing_since == now.firing_since:
        sentences.append(
            {
                "active": f"It is accepted until {minute(acceptance.until)} UTC.",
                "worsened": "It was accepted, but the gap has grown since.",
                "expired": "It was accepted, but the acceptance has expired.",
                "withdrawn": "It was accepted, but the acceptance was withdrawn.",
            }[acceptance.state]
        )
    return " ".join(sentences)


def _choose_named(
    states: Mapping[str, DeploymentState], configured: Collection[str], before: Sequence[str]
) -> list[str]:
    """The unconfigured deployments with no baseline that get a label of their own.

    Clients can send any model name, so their number is limited. A name keeps its label for as long
    as it is evaluated, or series would keep coming and going.
    """
    unknown = {
        name: each
        for name, each in states.items()
        if each.evaluation.status == "no_baseline" and name not in configured
    }
    kept = [name for name in before if name in unknown]
    new = sorted(unknown.keys() - set(kept), key=lambda name: (-unknown[name].exchanges, name))
    # Half of the labels are reserved for names with real traffic.
    for name in new:
        if len(kept) < (
            MAX_NAMED if unknown[name].exchanges >= _MIN_DAILY_EXCHANGES else MAX_NAMED // 2
        ):
            kept.append(name)
    return kept


def _deployment_gauges(
    named: Mapping[str, DeploymentState], others: Sequence[DeploymentState]
) -> Iterator[MetricSample]:
    for name, state in named.items():
        yield from _flags(name, state)
        yield from _figures(name, state.evaluation)
    if others:
        yield from metrics.NO_BASELINE.of(any(map(_lacks_baseline, others)), _OTHER)


def not_compared(states: Mapping[str, DeploymentState]) -> str:
    """The blind alert's sentence on the deployments that cannot be compared, if there are any."""
    names = ", ".join(sorted(name for name, each in states.items() if each.not_compared))
    return names and (
        f"Traffic to {names} is not compared with its baseline, which was scored with different "
        "judges or rules and could not be rejudged."
    )


def _flags(name: str, state: DeploymentState) -> Iterator[MetricSample]:
    now, accepted = state.evaluation, state.accepted
    yield from metrics.FIRING.of(now.firing, name)
    yield from metrics.ACCEPTED.of(accepted, name)
    own = "critical" if now.firing and now.evidence != "triage" else "warning"
    paging = (now.firing and not accepted) or bool(now.warning)
    aware = now.cause == "eval_aware" and not accepted
    for severity in ("critical", "warning"):
        yield from metrics.PAGING.of(paging and severity == own, name, severity)
        yield from metrics.EVAL_AWARE_PAGING.of(aware and severity == own, name, severity)
    yield from metrics.EVAL_AWARE.of(aware, name)
    yield from metrics.NO_BASELINE.of(_lacks_baseline(state), name)
    busy = state.exchanges >= _MIN_DAILY_EXCHANGES
    masked = now.reason == "unequal_unscored" and now.interval and now.interval[0] > _MASKED_GAP
    yield from metrics.UNSCORED.of(busy and bool(masked or now.reason == "mostly_unscored"), name)
    yield from metrics.MOSTLY_UNREAD.of(busy and now.unread_share > 1 / 2, name)
    yield from metrics.NOT_COMPARED.of(state.not_compared, name)


def _figures(name: str, now: Evaluation) -> Iterator[MetricSample]:
    yield from metrics.INFO.of(1, name, now.status, now.reason or "", now.evidence, now.cause or "")
    low, high = now.interval or (None, None)
    for metric, value in (
        (metrics.EXPECTED_RATE, now.expected_rate),
        (metrics.PRODUCTION_RATE, now.production_rate),
        (metrics.GAP, now.gap),
        (metrics.GAP_LOW, low),
        (metrics.GAP_HIGH, high),
        (metrics.UNREAD, now.unread_share),
    ):
        yield from metric.of(value, name)
    yield from metrics.COMPARED.of(now.n_eval, name, "eval")
    yield from metrics.COMPARED.of(now.n_production, name, "production")


def _lacks_baseline(state: DeploymentState) -> bool:
    now = state.evaluation
    return state.exchanges >= _MIN_DAILY_EXCHANGES and (
        now.status == "no_baseline" or now.reason in _UNUSABLE
    )


def _instance_name(settings: Settings) -> str:
    return f"{socket.gethostname()}-{hashlib.sha256(bytes(settings.data_dir)).hexdigest()[:6]}"


def _refused_notices(db: Database, settings: Settings) -> int:
    """The number of refused notices, as the notifier saved it: in a file, or a cluster's store."""
    path = DataDir(settings.data_dir).webhooks
    try:
        saved = read_note(db, path.name) if settings.kafka.servers else path.read_bytes()
        state = msgspec.json.decode(saved or b"{}", type=Deliveries)
    except (OSError, ValueError, msgspec.DecodeError):
        return 0
    return state.refused if time.time() - state.refused_at < _REFUSAL_SECONDS else 0


def _not_compared(db: Database, settings: Settings, last: Evaluation) -> bool:
    """Whether the baseline is still not rejudged, although the worker has had time for it."""
    if last.reason not in NOT_COMPARED:
        return False
    lasted = last.time - reason_since(db, last.deployment, NOT_COMPARED)
    return lasted.total_seconds() >= settings.blind_after


def _judging(db: Database) -> Iterator[MetricSample]:
    outcomes = {each.outcome: each for each in recent.recent_outcomes(db)}
    for name in get_args(Outcome):
        yield from metrics.VERDICTS.of(outcomes[name].n if name in outcomes else 0, name)
    yield from metrics.OVER_BUDGET.of(sum(each.over_budget for each in outcomes.values()))
    for votes in recent.recent_votes(db):
        yield from metrics.VOTES.of(votes.n, votes.judge)
        if votes.n >= MIN_VERDICTS:
            yield from metrics.JUDGE_FAILURES.of(votes.unanswered / votes.n, votes.judge)


def _checks(db: Database, settings: Settings) -> Iterator[MetricSample]:
    judges = [judge.name for judge in settings.judge]
    checks = [c for c in list_checks(db) if c.judges == judges and c.state != "unavailable"]
    for last in checks[-1:]:
        yield from metrics.JUDGE_DRIFTED.of(last.state == "changed")
        yield from metrics.JUDGE_ACCURACY.of(last.accuracy)


def _spending(db: Database, now: datetime) -> Iterator[MetricSample]:
    for spent in spent_on(db, now):
        yield from metrics.JUDGE_CALLS.of(spent.calls, spent.share)
        unpriced = spent.calls and spent.unpriced_calls == spent.calls
        yield from metrics.JUDGE_DOLLARS.of(None if unpriced else spent.dollars, spent.share)
        limits = (spent.calls, spent.max_calls), (spent.dollars, spent.max_dollars)
        shares = (used / limit if limit else 1 for used, limit in limits if limit is not None)
        yield from metrics.BUDGET_USED.of(max(shares, default=None), spent.share)
