"""Carries the store's state out to `/metrics`, and `/metrics` into the store."""

import hashlib
import socket
import time
from collections.abc import Iterator
from datetime import UTC, datetime
from typing import get_args

import msgspec

from evalgap.analytics.alerts.gauges import Standing, choose_named, finding, gauges, not_compared
from evalgap.analytics.gap.statistics import FEWEST_VERDICTS
from evalgap.analytics.gap.status import NOT_COMPARED
from evalgap.analytics.store import Database
from evalgap.analytics.store import metrics as recent
from evalgap.analytics.store.acceptances import latest_acceptances
from evalgap.analytics.store.alerts import WINDOW, Evaluation, latest_evaluations, reason_since
from evalgap.analytics.store.books import cluster_status
from evalgap.analytics.store.checks import list_checks
from evalgap.analytics.store.clock import delete_future_rows
from evalgap.analytics.store.spending import spent_on
from evalgap.analytics.store.workers import read_note, save_note
from evalgap.queue.health import health_of, read_health
from evalgap.records import Outcome
from evalgap.settings import Settings
from evalgap.settings.data_dir import DataDir, replace_file
from evalgap.telemetry import metrics
from evalgap.telemetry.metrics import Sample
from evalgap.telemetry.snapshot import Deliveries, Snapshot, decode_snapshot, read_snapshot

_REFUSAL_SECONDS = 3600
"""A refused notice is tried every few minutes, so after this long its webhook has been removed."""


def publish(
    db: Database, settings: Settings, due: float | None = None, *, leading: bool = True
) -> None:
    """`due` is when the next evaluation should end. Without it, the last promise stands.

    Where workers share a store, the one that leads takes the snapshot, and leaves it there.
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
        instance, health = instance_name(settings), read_health(settings)
    stale = metrics.STALE.of(now.timestamp() - snapshot.due > settings.blind_after)
    recent.save_samples(db, instance, now, [*metrics.samples_of(health), *stale, *snapshot.samples])


def instance_name(settings: Settings) -> str:
    return f"{socket.gethostname()}-{hashlib.sha256(bytes(settings.data_dir)).hexdigest()[:6]}"


def take_snapshot(db: Database, settings: Settings, before: Snapshot, due: float) -> Snapshot:
    now, evaluations = datetime.now(UTC), latest_evaluations(db)
    evaluated = max((each.time for each in evaluations), default=None)
    acceptances, traffic = latest_acceptances(db), recent.exchanges_of_last_day(db)
    # One with no baseline is evaluated only while it has traffic, and its last row then stays.
    standings = {
        name: Standing(each, acceptances.get(name), n, n > 0 and _not_compared(db, settings, each))
        for each in evaluations
        for name, n in [(each.deployment, traffic.get(each.deployment, 0))]
        if each.time == evaluated and (each.status != "no_baseline" or now - each.time < WINDOW)
    }
    chosen = choose_named(standings, settings.deployments, before.named)
    named = {
        name: each
        for name, each in standings.items()
        if each.evaluation.status != "no_baseline" or name in chosen or name in settings.deployments
    }
    samples = [
        *metrics.EVALUATED.of(evaluated.timestamp() if evaluated else None),
        *metrics.TEST_PAGE.of(recent.is_testing(db)),
        *metrics.WEBHOOK_REFUSED.of(_refused_notices(db, settings)),
        *gauges(named, [each for name, each in standings.items() if name not in named]),
        *_judging(db),
        *_checks(db, settings),
        *_spending(db, now),
    ]
    findings = {name: finding(each) for name, each in named.items()}
    if blind := not_compared(named):
        findings[""] = blind
    taken = now.timestamp()
    return Snapshot(due=due, taken=taken, samples=samples, findings=findings, named=chosen)


def _refused_notices(db: Database, settings: Settings) -> int:
    """As the notifier last saved their number. A cluster's console saves it in the store."""
    path = DataDir(settings.data_dir).webhooks
    try:
        saved = read_note(db, path.name) if settings.kafka.servers else path.read_bytes()
        state = msgspec.json.decode(saved or b"{}", type=Deliveries)
    except (OSError, ValueError, msgspec.DecodeError):
        return 0
    return state.refused if time.time() - state.refused_at < _REFUSAL_SECONDS else 0


def _not_compared(db: Database, settings: Settings, last: Evaluation) -> bool:
    """Whether the worker has had its time to judge the baseline again, and has not."""
    if last.reason not in NOT_COMPARED:
        return False
    lasted = last.time - reason_since(db, last.deployment, NOT_COMPARED)
    return lasted.total_seconds() >= settings.blind_after


def _judging(db: Database) -> Iterator[Sample]:
    outcomes = {each.outcome: each for each in recent.recent_outcomes(db)}
    for name in get_args(Outcome):
        yield from metrics.VERDICTS.of(outcomes[name].n if name in outcomes else 0, name)
    yield from metrics.OVER_BUDGET.of(sum(each.over_budget for each in outcomes.values()))
    for votes in recent.recent_votes(db):
        yield from metrics.VOTES.of(votes.n, votes.judge)
        if votes.n >= FEWEST_VERDICTS:
            yield from metrics.JUDGE_FAILURES.of(votes.unanswered / votes.n, votes.judge)


def _checks(db: Database, settings: Settings) -> Iterator[Sample]:
    judges = [judge.model for judge in settings.judge]
    checks = [c for c in list_checks(db) if c.judges == judges and c.state != "unavailable"]
    for last in checks[-1:]:
        yield from metrics.JUDGE_DRIFTED.of(last.state == "changed")
        yield from metrics.JUDGE_ACCURACY.of(last.accuracy)


def _spending(db: Database, now: datetime) -> Iterator[Sample]:
    for spent in spent_on(db, now):
        yield from metrics.JUDGE_CALLS.of(spent.calls, spent.share)
        unpriced = spent.calls and spent.unpriced_calls == spent.calls
        yield from metrics.JUDGE_DOLLARS.of(None if unpriced else spent.dollars, spent.share)
        limits = (spent.calls, spent.max_calls), (spent.dollars, spent.max_dollars)
        shares = (used / most if most else 1 for used, most in limits if most is not None)
        yield from metrics.BUDGET_USED.of(max(shares, default=None), spent.share)
