"""The spool: a bounded, durable queue in SQLite, which also counts every sample's outcome.

A record and the counters that account for it change in one transaction, so that
`sampled = stored + pending + dropped` holds at every moment and after any crash.
"""

import asyncio
import secrets
import time
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, closing
from itertools import islice
from pathlib import Path

import structlog
from filelock import FileLock, Timeout
from msgspec.structs import asdict

from evalgap.queue.base import Delivery, ProxyCounts, Status, Waits, choose_batch, compute_waits
from evalgap.queue.disk import SpoolFile
from evalgap.records import Unavailable
from evalgap.settings import Settings
from evalgap.settings.data_dir import DataDir

log = structlog.get_logger()

_VERSION = 1
_SCHEMA = (
    """CREATE TABLE records (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        time REAL NOT NULL,
        size INTEGER NOT NULL,
        attempts INTEGER NOT NULL DEFAULT 0
    )""",
    # Apart from `records`, so that counting an attempt does not write the body again.
    "CREATE TABLE payloads (id INTEGER PRIMARY KEY, payload BLOB NOT NULL)",
    "CREATE TABLE counters (name TEXT PRIMARY KEY, value INTEGER NOT NULL) WITHOUT ROWID",
    f"PRAGMA user_version = {_VERSION}",
)
# Created on first use. Older releases ignore it, so it needs no new version.
_RECEIPTS = """CREATE TABLE IF NOT EXISTS receipts (
    record INTEGER PRIMARY KEY, exchange TEXT NOT NULL UNIQUE, lasting INTEGER NOT NULL
)"""
_RECEIPTS_KEPT = 500_000
_STORE_BYTES = 3 * 1024 * 1024
"""The least free room in which the embedded store opens and takes a small batch."""
_DISK_FULL = "disk_full"
_DROPPED = "dropped:"
_ERRORS = "errors:"
_IGNORED_RUNS = "ignored_runs:"

_EXPIRY_PERIOD_SECONDS = 600


class SpoolFull(Unavailable):
    """There is no room now, and will be once the worker catches up."""


class Spool:
    """A connection to the spool, for one thread. Many processes may append, and one may take."""

    def __init__(self, path: Path) -> None:
        self._file = SpoolFile(path, _SCHEMA, _VERSION)
        self._db, self._disk = self._file.db, self._file.disk

    def close(self) -> None:
        self._db.close()

    def append(self, payloads: Sequence[bytes], counts: ProxyCounts, max_bytes: int) -> None:
        """Queue the records that fit, count the rest as dropped, and add the proxy's counts."""
        change = Counter(seen=counts.seen, opted_out=counts.opted_out)
        change["sampled"] = len(payloads) + counts.dropped.total()
        change.update({_DROPPED + reason: n for reason, n in counts.dropped.items()})
        change.update({_ERRORS + cause: n for cause, n in counts.errors.items()})
        change.update({_IGNORED_RUNS + reason: n for reason, n in counts.ignored_runs.items()})
        with self._file.transaction():
            now, pending = self._now(), self._counters()["pending_bytes"]
            on_disk = self._disk.room_for_samples(pending) if payloads else 0
            for payload in payloads:
                size = change["pending_bytes"] + len(payload)
                if size > min(max_bytes - pending, on_disk):
                    change[_DROPPED + (_DISK_FULL if size > on_disk else "spool_full")] += 1
                    continue
                self._insert(payload, now)
                change.update(pending=1, pending_bytes=len(payload))
            self._count(change)

    def post(self, payloads: Mapping[str, bytes], max_bytes: int, *, lasting: bool) -> int:
        """Queue all the records with new exchange ids and return how many, or raise SpoolFull.

        An id is remembered while its record waits and, if `lasting`, after it is stored, so that a
        retry counts nothing twice. A record whose id is no longer remembered is still stored only
        once.
        """
        with self._file.transaction():
            now = self._now()
            self._db.execute(_RECEIPTS)
            known = "SELECT 1 FROM receipts WHERE exchange = ?"
            new = [name for name in payloads if not self._db.execute(known, (name,)).fetchone()]
            size = sum(len(payloads[name]) for name in new)
            pending = self._counters()["pending_bytes"]
            if new and pending + size > max_bytes:
                raise SpoolFull("the spool is full")
            if new and size > self._disk.room_for_samples(pending):
                raise SpoolFull("the spool's disk is full")
            record = 0
            for name in new:
                record = self._insert(payloads[name], now)
                self._db.execute("INSERT INTO receipts VALUES (?, ?, ?)", (record, name, lasting))
            self._db.execute("DELETE FROM receipts WHERE record <= ?", (record - _RECEIPTS_KEPT,))
            change = dict.fromkeys(("seen", "sampled", "posted", "pending"), len(new))
            self._count(change | {"pending_bytes": size})
        return len(new)

    def take(self, max_records: int, max_bytes: int, after: int = 0) -> list[Delivery]:
        """Hand out the oldest records. On a nearly full disk, a few small ones, to free room."""
        select = "SELECT id, size, attempts FROM records WHERE id > ? AND size <= ? ORDER BY id"
        with self._file.errors():
            if not (counters := self._counters())["pending"]:
                return []
            self._disk.release()
            room = self._disk.free() // 4
            oldest = self._db.execute(f"{select} LIMIT ?", (after, room, max_records)).fetchall()
            any_size = after, counters["pending_bytes"]
            oldest = oldest or self._db.execute(f"{select} LIMIT 1", any_size).fetchall()
        if not (chosen := choose_batch(oldest, min(max_bytes, room))):
            return []
        with self._file.transaction():
            self._attempt(chosen, +1)
            select = "SELECT payload FROM payloads WHERE id = ?"
            # One may have been forgotten since it was chosen.
            return [
                Delivery(record, payload, attempts)
                for record, attempts in chosen.items()
                for (payload,) in self._db.execute(select, (record,)).fetchall()
            ]

    def peek(self) -> Iterator[tuple[int, bytes]]:
        """Yield each waiting record, without handing it out or blocking a writer."""
        select = "SELECT id, payload FROM payloads WHERE id > ? AND id <= ? ORDER BY id LIMIT 1"
        with self._file.errors():
            [(last,)] = self._db.execute("SELECT max(id) FROM payloads").fetchall()
            after = 0
            while found := self._db.execute(select, (after, last)).fetchall():
                yield found[0]
                after = found[0][0]

    def release(self, records: Iterable[int]) -> None:
        with self._file.transaction():
            self._attempt(records, -1)

    def settle(self, stored: Iterable[int], dropped: Mapping[int, str]) -> None:
        self._remove(stored, dropped, settled=True)

    def forward(self, sent: Iterable[int], dropped: Mapping[int, str]) -> None:
        """Settle records that Kafka has acknowledged."""
        self._remove(sent, dropped, settled=True, forwarded=True)

    def name(self) -> str:
        """Return the spool's random name, which with a record's id is unique in the cluster."""
        with self._file.transaction():
            made = "INSERT OR IGNORE INTO counters VALUES ('name', ?)"
            self._db.execute(made, (secrets.randbits(63),))
            return f"{self._counters()['name']:016x}"

    def forget(self, dropped: Mapping[int, str]) -> None:
        """Drop records for a deletion request. This does not count as the worker's progress."""
        self._remove((), dropped)
        with self._file.transaction():
            self._count({"deletions": 1})

    def newest(self) -> int:
        """Return the id of the newest record, or 0."""
        with self._file.errors():
            return self._db.execute("SELECT max(id) FROM records").fetchone()[0] or 0

    def expire(self, seconds: float, up_to: int) -> int:
        """Drop the records up to this id that have waited so long, and return how many."""
        with self._file.transaction():
            select = "SELECT id FROM records WHERE id <= ? AND time < ?"
            old = self._db.execute(select, (up_to, self._now() - seconds)).fetchall()
        self._remove((), {record: "expired" for (record,) in old})
        self.erase()
        return len(old)

    def make_room(self) -> None:
        """On a full disk, free the room that the embedded store needs to open and be written.

        An earlier release kept no reserve. If its spool has taken the room, the newest samples are
        dropped, and counted, so that the rest can be stored.
        """
        with self._file.errors():
            self._disk.release()
            if self._disk.has_had_reserve() or self._disk.free() >= _STORE_BYTES:
                return
            self.erase()
            if self._counters()["pending_bytes"] < 2 * (_STORE_BYTES - self._disk.free()):
                return
            while self._disk.free() < _STORE_BYTES and (newest := self.newest()):
                self._remove((), {newest: _DISK_FULL})
                if not self.erase():
                    return
            self._disk.start_reserve()

    def deletions(self) -> int:
        """Return how often `forget` was called, so the worker knows when to empty its caches."""
        with self._file.errors():
            return self._counters()["deletions"]

    def note_judge(self, *, down: bool) -> None:
        """Record that samples wait for a judge. An outage that is noted again keeps its start."""
        with self._file.transaction():
            if down:
                start = "INSERT OR IGNORE INTO counters VALUES ('judge_down_at', ?)"
                self._db.execute(start, (int(time.time()),))
            else:
                self._db.execute("DELETE FROM counters WHERE name = 'judge_down_at'")

    def erase(self) -> bool:
        """Wipe settled bodies from the files. False if a reader was in the way."""
        return self._file.erase()

    def waits(self) -> Waits:
        return self._read()[1]

    def status(self) -> Status:
        counters, waited = self._read()
        dropped = _with_prefix(counters, _DROPPED)
        return Status(
            seen=counters["seen"],
            sampled=counters["sampled"],
            stored=counters["stored"],
            pending=counters["pending"],
            dropped=sum(dropped.values()),
            dropped_by_reason=dropped,
            opted_out=counters["opted_out"],
            posted=counters["posted"],
            ignored_run_headers=_with_prefix(counters, _IGNORED_RUNS),
            proxy_errors=_with_prefix(counters, _ERRORS),
            pending_bytes=counters["pending_bytes"],
            forwarded=counters["forwarded"],
            **asdict(waited),
        )

    def _read(self) -> tuple[Counter[str], Waits]:
        with self._file.transaction("DEFERRED"):
            counters = self._counters()
            oldest = self._db.execute("SELECT time FROM records ORDER BY id LIMIT 1").fetchone()
        since = counters["settled_at"], counters.get("judge_down_at")
        return counters, compute_waits(time.time(), oldest and oldest[0], *since)

    def _now(self) -> float:
        """Return the time, after resetting to it any timestamps from when the clock was ahead."""
        now = time.time()
        newest = self._db.execute("SELECT time FROM records ORDER BY id DESC LIMIT 1").fetchone()
        if newest and newest[0] > now:
            self._db.execute("UPDATE records SET time = ?1 WHERE time > ?1", (now,))
        self._db.execute(
            "UPDATE counters SET value = ?1 "
            "WHERE name IN ('settled_at', 'judge_down_at') AND value > ?1",
            (int(now),),
        )
        return now

    def _insert(self, payload: bytes, now: float) -> int:
        insert = "INSERT INTO records (time, size) VALUES (?, ?)"
        record = self._db.execute(insert, (now, len(payload))).lastrowid
        assert record is not None
        self._db.execute("INSERT INTO payloads VALUES (?, ?)", (record, payload))
        return record

    def _remove(
        self,
        stored: Iterable[int],
        dropped: Mapping[int, str],
        *,
        settled: bool = False,
        forwarded: bool = False,
    ) -> None:
        """Remove records and count them, in as many transactions as the disk's room demands."""
        outcomes = dict.fromkeys(stored, "stored") | {
            r: _DROPPED + why for r, why in dropped.items()
        }
        left = iter(outcomes.items())
        while part := dict(islice(left, self._file.pages_at_once())):
            with self._file.transaction():
                change = self._delete(part)
                change["forwarded"] = change["stored"] if forwarded else 0
                self._count(change)
                if settled:
                    now = int(time.time())
                    self._db.execute("REPLACE INTO counters VALUES ('settled_at', ?)", (now,))

    def _delete(self, outcomes: Mapping[int, str]) -> Counter[str]:
        """Delete those of the records that are still there, and return the counters' changes."""
        self._db.execute(_RECEIPTS)
        # What was dropped can be posted again once the cause is fixed.
        self._db.executemany(
            "DELETE FROM receipts WHERE record = ? AND (? OR NOT lasting)",
            [(record, outcome != "stored") for record, outcome in outcomes.items()],
        )
        change: Counter[str] = Counter()
        room = self._disk.free() // 4
        for record, outcome in outcomes.items():
            row = self._db.execute("SELECT size FROM records WHERE id = ?", (record,)).fetchone()
            if row:
                change.update({outcome: 1, "pending": -1, "pending_bytes": -row[0]})
                # Zeroing a body takes its size in the log. With no room, `erase` alone wipes it.
                zeroing = "ON" if -change["pending_bytes"] < room else "FAST"
                self._db.execute(f"PRAGMA secure_delete = {zeroing}")
                self._db.execute("DELETE FROM records WHERE id = ?", (record,))
                self._db.execute("DELETE FROM payloads WHERE id = ?", (record,))
        return change

    def _attempt(self, records: Iterable[int], step: int) -> None:
        self._db.executemany(
            "UPDATE records SET attempts = attempts + ? WHERE id = ?",
            [(step, record) for record in records],
        )

    def _counters(self) -> Counter[str]:
        return Counter(dict(self._db.execute("SELECT name, value FROM counters")))

    def _count(self, change: Mapping[str, int]) -> None:
        self._db.executemany(
            "INSERT INTO counters VALUES (?, ?) "
            "ON CONFLICT (name) DO UPDATE SET value = value + excluded.value",
            [(name, n) for name, n in change.items() if n],
        )


def reader_lock(settings: Settings) -> AbstractContextManager[object]:
    """Take the lock that allows a spool only one worker or drain. Raises Unavailable."""
    path = DataDir(settings.data_dir).spool.with_name("worker.lock")
    try:
        return FileLock(path, timeout=0, mode=0o600).acquire()
    except Timeout:
        raise Unavailable(f"another worker is using {settings.data_dir}") from None


async def expire_samples(settings: Settings) -> None:
    """Drop samples that are older than `retention.text_days`, until cancelled.

    A sample is dropped only if the previous pass saw it too. So a worker that has just started can
    judge it first, and a clock that jumps ahead drops nothing that is being worked on.
    """
    newest = 0
    while True:
        try:
            newest = await asyncio.to_thread(_expire, settings, newest)
        except Unavailable as error:
            log.error("old samples cannot be dropped from the spool", cause=str(error))
        await asyncio.sleep(_EXPIRY_PERIOD_SECONDS)


def _expire(settings: Settings, up_to: int) -> int:
    with closing(Spool(DataDir(settings.data_dir).spool)) as spool:
        if count := spool.expire(settings.retention.text_days * 86_400, up_to):
            log.error("samples older than retention.text_days were dropped", count=count)
        return spool.newest()


def _with_prefix(counters: Mapping[str, int], prefix: str) -> dict[str, int]:
    return {name.removeprefix(prefix): n for name, n in counters.items() if name.startswith(prefix)}
