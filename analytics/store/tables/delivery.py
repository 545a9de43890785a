"""The tables that a cluster coordinates through.

`spools` and `receipts` account for delivery: what each spool has sent, and each sample's outcome
(the column `fate`). `workers` holds heartbeats, and `notes` holds state that a worker or the
console leaves for its successor.
"""

import time
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import msgspec
from msgspec import Struct
from msgspec.structs import asdict, replace

from evalgap.analytics.store.clock import delete_future_rows, insert_latest
from evalgap.analytics.store.database import Database, to_json
from evalgap.queue.base import Status, Waits
from evalgap.queue.health import EMPTY_STATUS, sum_statuses
from evalgap.queue.kafka.messages import RecordOrigin, SpoolCounts

BEAT_SECONDS = 10
_SILENT_SECONDS = 60

_BLOCK = 65_536
_LOST_SECONDS = 86_400
"""A spool that has been silent this long is taken to be lost with its machine."""
_EXPIRED_SECONDS = 7 * 86_400
"""Longer than `kafka.retention_days` can be, with the segment that is still open."""
_DELETIONS_SECONDS = 5
_CUT_OFF_SECONDS = 3600
"""For this long, a spool that fell silent while its drain was running counts as lagging."""
_AHEAD_SECONDS = 60
"""A time further in the future was written before a clock was set back."""
_UNKNOWN_RECORDS = 2**48
"""Samples that never arrived have no record number, so they are numbered from here."""

_SAVE = """
    INSERT INTO receipts (spool, block, fate, places, settled_at)
    SELECT spool, block, fate, groupBitmapState(place), toUnixTimestamp(now()) FROM system.one
    ARRAY JOIN {spools:Array(String)} AS spool, {blocks:Array(UInt64)} AS block,
        {outcomes:Array(String)} AS fate, {places:Array(UInt32)} AS place
    GROUP BY spool, block, fate
"""
_WRITE_OFF = f"""
    INSERT INTO receipts (spool, block, fate, places)
    SELECT {{spool:String}}, intDiv(number, {_BLOCK}) AS block, 'expired',
        groupBitmapState(toUInt32(number % {_BLOCK}))
    FROM numbers({{first:UInt64}}, {{count:UInt64}}) GROUP BY block
"""
_AHEAD = "SELECT spool, sent_at FROM spools FINAL WHERE sent_at > {now:Float64}"
# A record with two outcomes, as after a replay, counts under the first in order. Stored is "",
# which comes first.
_OUTCOMES = """
    SELECT spool, fate, sum(n) AS n, toInt64(now()) - max(latest) AS quiet FROM (
        SELECT spool, fate, latest,
            bitmapCardinality(so_far) - lagInFrame(bitmapCardinality(so_far)) OVER earlier AS n
        FROM (
            SELECT spool, block, fate, settled_at AS latest,
                groupBitmapOrState(places) OVER earlier AS so_far
            FROM receipts FINAL
            WINDOW earlier AS (PARTITION BY spool, block ORDER BY fate ROWS UNBOUNDED PRECEDING)
        )
        WINDOW earlier AS (PARTITION BY spool, block ORDER BY fate ROWS UNBOUNDED PRECEDING)
    )
    GROUP BY spool, fate
"""
_SPOOLS = "SELECT spool, closed, status, now64(3) - received_at AS quiet FROM spools FINAL"


class Heartbeat(Waits, frozen=True, kw_only=True):
    worker: str
    started_at: float
    gone: bool = False


def save_heartbeat(db: Database, heartbeat: Heartbeat) -> None:
    delete_future_rows(db, "workers")
    db.insert("workers", [asdict(heartbeat)])


def live_workers(db: Database) -> list[Heartbeat]:
    """Return the workers that are alive by the store's clock, oldest first."""
    sql = f"""
        SELECT * FROM workers FINAL WHERE NOT gone AND time > now64(6) - {_SILENT_SECONDS}
        ORDER BY started_at, worker
    """
    return db.select(Heartbeat, sql)


def save_note(db: Database, name: str, content: bytes) -> None:
    insert_latest(db, "notes", {"name": name, "content": content.decode()}, "time")


def read_note(db: Database, name: str) -> bytes | None:
    sql = "SELECT content FROM notes FINAL WHERE name = {name:String}"
    return next(
        (row["content"].encode() for row in db.select(dict[str, str], sql, name=name)), None
    )


class ClusterStatus(NamedTuple):
    whole: Status
    past_the_spools: Status
    """Kafka's and the workers' share of `whole`. The proxies report the rest themselves."""


class _Spool(Struct):
    spool: str
    closed: bool
    status: str
    quiet: float


class StoredDeliveryLog:
    """The Kafka consumer's delivery log, kept in the store."""

    def __init__(self, db: Database) -> None:
        self._db = db
        self._deletions, self._asked_at = 0, -float("inf")

    def save_counts(self, counts: Sequence[SpoolCounts]) -> None:
        rows = [asdict(c) | {"status": to_json(c.status)} for c in counts]
        ahead = self._db.select(dict[str, Any], _AHEAD, now=time.time() + _AHEAD_SECONDS)
        # The latest report wins, so a new one must be dated after any from a clock that was ahead.
        outbid = {row["spool"]: row["sent_at"] + 0.001 for row in ahead}
        for row in rows:
            row["sent_at"] = max(row["sent_at"], outbid.get(row["spool"], 0))
        self._db.insert("spools", rows)

    def save_outcomes(self, outcomes: Mapping[RecordOrigin, str]) -> None:
        if outcomes:
            self._db.execute(
                _SAVE,
                spools=[origin.spool for origin in outcomes],
                blocks=[origin.number // _BLOCK for origin in outcomes],
                places=[origin.number % _BLOCK for origin in outcomes],
                outcomes=list(outcomes.values()),
            )

    def write_off(self, forwarded: Mapping[str, int]) -> None:
        settled: Counter[str] = Counter()
        for row in self._db.select(dict[str, Any], _OUTCOMES):
            settled[row["spool"]] += row["n"]
        for spool, lost in (Counter(forwarded) - settled).items():
            first = _UNKNOWN_RECORDS + settled[spool]
            self._db.execute(_WRITE_OFF, spool=spool, first=first, count=lost)

    def deletions(self) -> int:
        if time.monotonic() - self._asked_at > _DELETIONS_SECONDS:
            sql = "SELECT toUnixTimestamp64Micro(max(time)) AS at FROM forgotten"
            self._deletions = self._db.select(dict[str, int], sql)[0]["at"]
            self._asked_at = time.monotonic()
        return self._deletions


def cluster_status(db: Database) -> ClusterStatus:
    """Add up every spool's counts and every sample's outcome, as `status` shows them."""
    rows, spools = db.select(dict[str, Any], _OUTCOMES), db.select(_Spool, _SPOOLS)
    outcomes: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for row in rows:
        outcomes[row["spool"]][row["fate"]] += row["n"]
    silence = _silence(spools, [row["quiet"] for row in rows])
    # No spool is heard during an outage of Kafka, so that time does not count against one.
    silent_for = {each.spool: each.quiet - silence for each in spools}
    counts = {each.spool: _current_status(each, silent_for[each.spool]) for each in spools}
    # A spool's counts may come after its samples, and a stray message has none.
    ahead = {
        name: outcomes[name].total() - counts.get(name, EMPTY_STATUS).forwarded
        for name in {*outcomes, *counts}
    }
    settled = sum(outcomes.values(), Counter[str]())
    stored, early = settled.pop("", 0), sum(max(0, n) for n in ahead.values())
    owed = {name: -n for name, n in ahead.items() if n < 0}
    expired = sum(n for name, n in owed.items() if silent_for[name] >= _EXPIRED_SECONDS)
    settled += Counter(expired=expired)

    workers = live_workers(db)
    stalled = max([silence, *(each.stalled_seconds for each in workers)])
    past = replace(
        EMPTY_STATUS,
        stored=stored,
        pending=sum(owed.values()) - expired,
        dropped=settled.total(),
        dropped_by_reason=dict(settled),
        lag_seconds=max((each.lag_seconds for each in workers), default=0),
        stalled_seconds=round(stalled, 1),
        judge_down_seconds=max((each.judge_down_seconds for each in workers), default=0),
    )
    whole = sum_statuses([past, *(each.before_kafka() for each in counts.values())])
    # Those that came early are still pending in their spool's last counts, or not in them at all.
    moved = sum(
        min(counts[name].pending, n) for name, n in ahead.items() if n > 0 and name in counts
    )
    sampled = whole.sampled + early - moved
    whole = replace(
        whole, seen=max(whole.seen, sampled), sampled=sampled, pending=whole.pending - moved
    )
    return ClusterStatus(whole, past)


def _silence(spools: Sequence[_Spool], since_receipts: Sequence[float]) -> float:
    """Return how long nothing has come through Kafka, or 0 if no drain should be running.

    A drain sends its counts every few seconds, with or without traffic.
    """
    heard = (*since_receipts, *(each.quiet for each in spools))
    quiet = min((each for each in heard if each > -_AHEAD_SECONDS), default=0)
    expected = any(not each.closed and each.quiet - quiet < _LOST_SECONDS for each in spools)
    return max(0, quiet) if expected else 0


def _current_status(spool: _Spool, silent_for: float) -> Status:
    """Return a spool's last report, adjusted for how long it has been silent."""
    status = msgspec.json.decode(spool.status, type=Status)
    if spool.closed or spool.quiet > 60:
        # A proxy that is cut off from Kafka looks like a killed one, so its lag must not last for
        # ever.
        cut_off = not spool.closed and silent_for < _CUT_OFF_SECONDS
        status = replace(status, lag_seconds=round(silent_for, 1) * cut_off, stalled_seconds=0)
    if silent_for < _LOST_SECONDS or not status.pending:
        return status
    reasons = Counter(status.dropped_by_reason) + Counter(spool_lost=status.pending)
    return replace(
        status, pending=0, pending_bytes=0, dropped=reasons.total(), dropped_by_reason=dict(reasons)
    )
