"""The embedded queue: whether it takes writes, has room, and is being emptied."""

import shutil
import time
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from filelock import FileLock, Timeout
from pydantic import ByteSize

from evalgap.doctor.check import Check, Setup
from evalgap.queue import Spool, Tally
from evalgap.queue.health import Health, read_health
from evalgap.records.wording import plural
from evalgap.settings.data_dir import DataDir
from evalgap.telemetry.snapshot import read_snapshot

_LEAST_FREE = 100 * 2**20
_LAGGING_SECONDS = 120
_NOTABLE_LOSS = 0.01
_NOTABLE_OPT_OUTS = 0.2
_AGAINST_DROPS = {
    "spool_full": "Lower --sample-rate, raise the judges' concurrency, or raise limits.spool.",
    "disk_full": "Free some space, or move --data-dir.",
    "too_large": "Raise limits.capture.",
}


def check_spool(setup: Setup) -> Iterator[Check]:
    settings = setup.settings
    path, limit = DataDir(settings.data_dir).spool, settings.limits.spool
    with closing(Spool(path)) as spool:
        spool.append([], Tally(), limit)
    health, working = read_health(settings), _has_worker(path)
    yield Check(
        "ok",
        f"The spool can be read and written. Of {plural(health.sampled, 'sample')}, "
        f"{health.stored:,} are stored and {health.pending:,} wait.",
        figures={"pending": health.pending, "dropped": health.dropped, "worker": working},
    )
    yield _flow(health, limit, working)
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
        mend = _AGAINST_DROPS.get(reasons[0][0], "docs/operations.md explains each reason.")
        yield Check("warning", f"Dropped since the spool was made: {listed}.", mend)
    yield from _headers(health)
    free = shutil.disk_usage(path).free
    if free < max(_LEAST_FREE, limit - health.pending_bytes):
        yield Check(
            "failed" if free < _LEAST_FREE else "warning",
            f"The disk has {_size(free)} free, and the spool may grow to {_size(limit)}.",
            "Free some space, move --data-dir, or lower limits.spool.",
        )


def _headers(health: Health) -> Iterator[Check]:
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


def _flow(health: Health, limit: int, working: bool) -> Check:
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
        return Check("warning", detail, _AGAINST_DROPS["spool_full"])
    return Check("ok", "A worker is running, and keeps up.")


def _has_worker(spool: Path) -> bool:
    try:
        with FileLock(spool.with_name("worker.lock"), timeout=0, mode=0o600):
            return False
    except Timeout:
        return True


def _size(count: int) -> str:
    return ByteSize(count).human_readable(separator=" ")
