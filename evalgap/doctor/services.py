"""Checks what evalgap runs on: the queue (spool or Kafka), the store, and where alerts go."""

import shutil
import time
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from filelock import FileLock, Timeout
from pydantic import ByteSize

from evalgap.analytics.exchanges.usage import recent_traffic
from evalgap.analytics.store.migrate import schema_version
from evalgap.analytics.store.tables.delivery import cluster_status, live_workers
from evalgap.doctor.check import Check, Setup
from evalgap.queue import ProxyCounts, Spool
from evalgap.queue.health import Health, health_of, read_health
from evalgap.records import Unavailable
from evalgap.records.formatting import plural
from evalgap.settings.data_dir import DataDir
from evalgap.telemetry.metrics import read_snapshot

_MIN_FREE_BYTES = 100 * 2**20
_LAGGING_SECONDS = 120
_NOTABLE_LOSS = 0.01
_NOTABLE_OPT_OUTS = 0.2
_DROP_FIXES = {
    "spool_full": "Lower --sample-rate, raise the judges' concurrency, or raise limits.spool.",
    "disk_full": "Free some space, or move --data-dir.",
    "too_large": "Raise limits.capture.",
}

_NEEDED_FOR_VERDICTS = ("judge", "queue")
_TEST = "`evalgap alert test` sends a real test page."
_NO_WEBHOOK_FIX = (
    "Give --webhook URL to both doctor and `serve`, or run `evalgap grafana push`, or load the "
    "alert "
    f"rules into Prometheus. {_TEST}"
)


def check_spool(setup: Setup) -> Iterator[Check]:
    """Check that the embedded queue accepts writes, has room, and is being drained."""
    settings = setup.settings
    path, limit = DataDir(settings.data_dir).spool, settings.limits.spool
    with closing(Spool(path)) as spool:
        spool.append([], ProxyCounts(), limit)
    health, working = read_health(settings), _has_worker(path)
    yield Check(
        "ok",
        f"The spool can be read and written. Of {plural(health.sampled, 'sample')}, "
        f"{health.stored:,} are stored and {health.pending:,} are pending.",
        figures={"pending": health.pending, "dropped": health.dropped, "worker": working},
    )
    yield _check_worker(health, limit, working)
    snapshot = read_snapshot(DataDir(settings.data_dir).snapshot)
    if working and snapshot and (late := time.time() - snapshot.due) > settings.blind_after:
        yield Check(
            "warning",
            f"The gap's evaluation is {late:,.0f} s overdue, so no alert can fire or resolve.",
            "Unless `evalgap serve` has just started, read its log, or restart it.",
        )
    if health.lost > _NOTABLE_LOSS * health.sampled:
        reasons = sorted(health.lost_by_reason.items(), key=lambda each: -each[1])
        listed = ", ".join(f"{count:,} {reason}" for reason, count in reasons)
        fix = _DROP_FIXES.get(reasons[0][0], "docs/operations.md explains each reason.")
        yield Check("warning", f"Dropped since the spool was created: {listed}.", fix)
    yield from _check_headers(health)
    free = shutil.disk_usage(path).free
    if free < max(_MIN_FREE_BYTES, limit - health.pending_bytes):
        yield Check(
            "failed" if free < _MIN_FREE_BYTES else "warning",
            f"The disk has {_size(free)} free, and the spool may grow to {_size(limit)}.",
            "Free some space, move --data-dir, or lower limits.spool.",
        )


def check_kafka(setup: Setup) -> Iterator[Check]:
    """Check that Kafka responds, and that the workers keep up."""
    from evalgap.queue.kafka.topics import enforce_retention, summarise_dead_letters

    settings = setup.settings
    try:
        dead = summarise_dead_letters(settings).reasons.total()
        problems = enforce_retention(settings, dry_run=True)
    except Unavailable as error:
        yield Check("failed", str(error), "Check the brokers, and the settings under `kafka`.")
        return
    yield Check("ok", f"Kafka answers, and has the topic {settings.kafka.topic}.")
    for problem in problems:
        detail, _, fix = problem.partition("; ")
        yield Check("failed", f"{detail}.", f"{fix[0].upper()}{fix[1:]}.")
    if dead:
        detail = f"It holds {plural(dead, 'dead letter')}."
        yield Check("warning", detail, "See `evalgap dead-letters list`, and `replay`.")
    if not settings.clickhouse.url:
        yield Check("failed", "Workers need a shared ClickHouse server.", "Set clickhouse.url.")
        return

    health, workers = health_of(cluster_status(setup.db).whole, settings), live_workers(setup.db)
    waiting = f"Of {plural(health.sampled, 'sample')}, {health.pending:,} are pending."
    figures = {"pending": health.pending, "dropped": health.dropped, "workers": len(workers)}
    if not workers:
        detail = "No worker is running, so nothing is judged."
        yield Check("warning", detail, "Start `evalgap worker`.", figures=figures)
    elif health.blind:
        detail = f"Monitoring is blind. {waiting}"
        yield Check("failed", detail, "Read the workers' and the proxies' logs.", figures=figures)
    elif health.lag_seconds > _LAGGING_SECONDS:
        detail = f"The workers are {health.lag_seconds:,.0f} s behind. {waiting}"
        yield Check("warning", detail, "Add workers, or sample less.", figures=figures)
    else:
        detail = f"Workers running: {len(workers)}, and they are keeping up. {waiting}"
        yield Check("ok", detail, figures=figures)


def check_store(setup: Setup) -> Iterator[Check]:
    """Check that the store opens. Opening applies new migrations, and rejects a newer schema."""
    version, migration = schema_version(setup.db)
    setup.traffic = recent_traffic(setup.db)
    exchanges = plural(sum(each.exchanges for each in setup.traffic.values()), "exchange")
    detail = (
        f"ClickHouse {version} opens, at migration {migration}. "
        f"It has {exchanges} from the last 7 days of production."
    )
    yield Check("ok", detail, figures={"clickhouse": version, "migration": migration})


def check_receivers(setup: Setup) -> Iterator[Check]:
    """Report where alerts would go. Nothing is posted, since that would page someone."""
    if not setup.settings.webhook:
        detail = (
            "No webhook is set, and doctor cannot see whether Grafana or Prometheus has the alerts."
        )
        yield Check("warning", detail, _NO_WEBHOOK_FIX)
    for hook in setup.settings.webhook:
        which = "Critical alerts" if hook.severity == "critical" else "All alerts"
        yield Check("ok", f"{which} go here, as {hook.format}. {_TEST}", subject=hook.host)


def check_paging(setup: Setup) -> Iterator[Check]:
    """Conclude from the earlier steps whether a 10-point drop would page anyone."""
    gap = setup.settings.gap
    judged = [
        each.report.deployment for each in setup.detectable if each.report.evidence != "triage"
    ]
    broken = [name for name in _NEEDED_FOR_VERDICTS if name in setup.failed]
    obstacles = [(f"the {name} check failed", f"See the {name} check.") for name in broken]
    if not gap.every_seconds:
        obstacles.append(("gap.every_seconds is 0, so the alert is never evaluated", "Unset it."))
    if not setup.comparable:
        obstacles.append(("no deployment has a usable baseline", "See the baseline check."))
    elif not setup.detectable:
        obstacles.append(("no alert would catch it within 90 days", "See the detection check."))
    if not judged and (setup.detectable or not (setup.comparable or setup.settings.judge)):
        fix = "Add --judge MODEL, and run `evalgap rejudge` with it."
        obstacles.append(("an alert based on the local judge only warns", fix))
    if obstacles:
        reasons, fixes = zip(*obstacles, strict=True)
        detail = f"This set-up cannot page for a 10-point drop: {'; '.join(reasons)}."
        if gap.every_seconds and (gap.floor or gap.floors):
            detail += " A floor can still fire."
        yield Check("warning", detail, " ".join(fixes), figures={"can_page": False})
        return
    able = f"This set-up can page for a 10-point drop in {', '.join(judged)}"
    if setup.settings.webhook:
        yield Check("ok", f"{able}, while `serve` runs.", figures={"can_page": True})
    else:
        detail = f"{able}, but only if Grafana or Prometheus has its alert rules."
        yield Check("warning", detail, "See the pages check.", figures={"can_page": None})


def _check_headers(health: Health) -> Iterator[Check]:
    if health.opted_out:
        many = health.opted_out_share > _NOTABLE_OPT_OUTS
        yield Check(
            "warning" if many else "ok",
            f"{health.opted_out_share:.1%} of the exchanges seen opted out, and are not monitored.",
            "Check that the clients that send X-Evalgap-Opt-Out are meant to." * many,
            figures={"opted_out_share": health.opted_out_share},
        )
    if ignored := sum(health.ignored_run_headers.values()):
        yield Check(
            "warning",
            f"{plural(ignored, 'request')} named a run without the ingest token, and so counted "
            "as production.",
            "If they came from your harness, set tokens.ingest and send it as X-Evalgap-Token.",
        )


def _check_worker(health: Health, limit: int, working: bool) -> Check:
    if not working:
        waiting = f" Samples have waited {health.lag_seconds:,.0f} s." * bool(health.pending)
        detail = f"No worker is running, so nothing is judged.{waiting}"
        return Check("failed" if health.blind else "warning", detail, "Start `evalgap serve`.")
    if health.judge_down_seconds:
        detail = f"The worker has waited {health.judge_down_seconds:,.0f} s for an LLM judge."
        return Check("failed" if health.blind else "warning", detail, "Its log says why.")
    if health.blind:
        detail = f"Monitoring is blind: nothing was stored for {health.stalled_seconds:,.0f} s."
        return Check("failed", detail, "Read the log of `evalgap serve`, or restart it.")
    if health.lag_seconds > _LAGGING_SECONDS or health.pending_bytes > limit / 2:
        detail = (
            f"The worker is {health.lag_seconds:,.0f} s behind, and the spool is "
            f"{health.pending_bytes / limit:.0%} full."
        )
        return Check("warning", detail, _DROP_FIXES["spool_full"])
    return Check("ok", "A worker is running and keeping up.")


def _has_worker(spool: Path) -> bool:
    try:
        with FileLock(spool.with_name("worker.lock"), timeout=0, mode=0o600):
            return False
    except Timeout:
        return True


def _size(count: int) -> str:
    return ByteSize(count).human_readable(separator=" ")
