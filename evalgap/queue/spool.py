"""A bounded, durable queue in SQLite, which also keeps the books.

A record and the counters that account for it change in one transaction, so that
`sampled = stored + pending + dropped` holds at every moment and after any crash.
"""

import asyncio
import os
import secrets
import sqlite3
import time
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, closing, contextmanager, suppress
from itertools import islice
from pathlib import Path

from filelock import FileLock, Timeout
from msgspec.structs import asdict

from evalgap.queue.base import Delivery, ProxyCounts, Status, Waits, choose_batch, compute_waits
from evalgap.queue.disk import Disk, empty_stuck_log, was_interrupted
from evalgap.records import Unavailable
from evalgap.runtime.decode import log
from evalgap.settings import Settings
from evalgap.settings.data_dir import DataDir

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
# Made where it is first needed. Older releases pass it by, so it needs no new version.
_RECEIPTS = """CREATE TABLE IF NOT EXISTS receipts (
    record INTEGER PRIMARY KEY, exchange TEXT NOT NULL UNIQUE, lasting INTEGER NOT NULL
)"""
_RECEIPTS_KEPT = 500_000
# Each page costs several system calls, so the default of 4 KiB doubles the cost of a long prompt.
_PAGE_BYTES = 32 * 1024
_LOG_BYTES = 4 * 1024 * 1024
_CACHE_BYTES = 2 * 1024 * 1024
_BUSY_MS = 5000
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
    """One connection, for one thread. Any number of processes may append; one takes."""

    def __init__(self, path: Path) -> None:
        self._path = path
        if not path.exists():
            # SQLite gives its side files the mode of this one. Opening a file that this process
            # already uses would drop SQLite's locks on it, hence the check.
            os.close(os.open(path, os.O_CREAT | os.O_RDWR, 0o600))
        with self._errors():
            self._disk = Disk(path.parent)
            if self._disk.is_low() or was_interrupted(path):
                self._disk.release_for_counts()
                with self._lock():
                    empty_stuck_log(path)
            self._db = sqlite3.connect(path, isolation_level=None, timeout=_BUSY_MS / 1000)
            self._db.execute("PRAGMA secure_delete = ON")
            # Or pages of raw samples could spill into the system's temporary folder.
            self._db.execute("PRAGMA temp_store = MEMORY")
            self._db.execute("PRAGMA synchronous = FULL")
            version = self._version()
        if version == 0:
            self._create()
        elif version > _VERSION:
            raise Unavailable(f"the spool {path} was written by a newer evalgap; upgrade")
        with self._errors():
            [(page_bytes,)] = self._db.execute("PRAGMA page_size")
            log_bytes = min(_LOG_BYTES, self._disk.reserve_bytes // 4)
            self._db.execute(f"PRAGMA wal_autocheckpoint = {max(1, log_bytes // page_bytes)}")
            # SQLite counted its default in pages of 4 KiB, before it knew their size.
            self._db.execute(f"PRAGMA cache_size = {_CACHE_BYTES // page_bytes}")

    def close(self) -> None:
        self._db.close()

    def append(self, payloads: Sequence[bytes], tally: ProxyCounts, max_bytes: int) -> None:
        """Queue the records that fit, count the rest as dropped, and add the proxy's tally."""
        change = Counter(seen=tally.seen, opted_out=tally.opted_out)
        change["sampled"] = len(payloads) + tally.dropped.total()
        change.update({_DROPPED + reason: n for reason, n in tally.dropped.items()})
        change.update({_ERRORS + cause: n for cause, n in tally.errors.items()})
        change.update({_IGNORED_RUNS + reason: n for reason, n in tally.ignored_runs.items()})
        with self._transaction():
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
        """Queue all the records whose exchange ids are new and say how many, or else queue none.

        An id is remembered while its record waits and, if `lasting`, once it is stored, so that a
        retry counts nothing twice. One that is forgotten is still stored only once.
        """
        with self._transaction():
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
            counts = dict.fromkeys(("seen", "sampled", "posted", "pending"), len(new))
            self._count(counts | {"pending_bytes": size})
        return len(new)

    def take(self, max_records: int, max_bytes: int, after: int = 0) -> list[Delivery]:
        """On a disk with little room, small records go first and few at a time, to make more."""
        select = "SELECT id, size, attempts FROM records WHERE id > ? AND size <= ? ORDER BY id"
        with self._errors():
            if not (counters := self._counters())["pending"]:
                return []
            self._disk.release()
            room = self._disk.free() // 4
            oldest = self._db.execute(f"{select} LIMIT ?", (after, room, max_records)).fetchall()
            any_size = after, counters["pending_bytes"]
            oldest = oldest or self._db.execute(f"{select} LIMIT 1", any_size).fetchall()
        if not (chosen := choose_batch(oldest, min(max_bytes, room))):
            return []
        with self._transaction():
            self._attempt(chosen, +1)
            select = "SELECT payload FROM payloads WHERE id = ?"
            # One may have been forgotten since it was chosen.
            return [
                Delivery(record, payload, attempts)
                for record, attempts in chosen.items()
                for (payload,) in self._db.execute(select, (record,)).fetchall()
            ]

    def peek(self) -> Iterator[tuple[int, bytes]]:
        """Each record that waits now, without handing it out or holding up a writer."""
        select = "SELECT id, payload FROM payloads WHERE id > ? AND id <= ? ORDER BY id LIMIT 1"
        with self._errors():
            [(last,)] = self._db.execute("SELECT max(id) FROM payloads").fetchall()
            after = 0
            while found := self._db.execute(select, (after, last)).fetchall():
                yield found[0]
                after = found[0][0]

    def release(self, records: Iterable[int]) -> None:
        with self._transaction():
            self._attempt(records, -1)

    def settle(self, stored: Iterable[int], dropped: Mapping[int, str]) -> None:
        self._remove(stored, dropped, settled=True)

    def forward(self, sent: Iterable[int], dropped: Mapping[int, str]) -> None:
        """Settle records that Kafka has acknowledged."""
        self._remove(sent, dropped, settled=True, forwarded=True)

    def name(self) -> str:
        """With a record's id, it tells that record from any other in the cluster."""
        with self._transaction():
            made = "INSERT OR IGNORE INTO counters VALUES ('name', ?)"
            self._db.execute(made, (secrets.randbits(63),))
            return f"{self._counters()['name']:016x}"

    def forget(self, dropped: Mapping[int, str]) -> None:
        """Drop records for a deletion, which is no sign of life from the worker."""
        self._remove((), dropped)
        with self._transaction():
            self._count({"deletions": 1})

    def newest(self) -> int:
        """Return the id of the newest record, or 0."""
        with self._errors():
            return self._db.execute("SELECT max(id) FROM records").fetchone()[0] or 0

    def expire(self, seconds: float, up_to: int) -> int:
        """Drop the records up to this id that have waited so long, and return how many."""
        with self._transaction():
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
        with self._errors():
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
        """How often `forget` was called, so that the worker knows when to empty its caches."""
        with self._errors():
            return self._counters()["deletions"]

    def note_judge(self, *, down: bool) -> None:
        """Record that samples wait for a judge. An outage that is noted again keeps its start."""
        with self._transaction():
            if down:
                start = "INSERT OR IGNORE INTO counters VALUES ('judge_down_at', ?)"
                self._db.execute(start, (int(time.time()),))
            else:
                self._db.execute("DELETE FROM counters WHERE name = 'judge_down_at'")

    def erase(self) -> bool:
        """Wipe settled bodies from the files, and shrink them. False if a reader was in the way."""
        with self._errors():
            if self._disk.is_low():
                self._empty_log()
            while True:
                self._db.executescript(f"PRAGMA incremental_vacuum({self._pages_at_once()})")
                if not self._empty_log():
                    return False
                if not self._db.execute("PRAGMA freelist_count").fetchone()[0]:
                    return True

    def waits(self) -> Waits:
        return self._read()[1]

    def status(self) -> Status:
        counters, waited = self._read()
        dropped = _family(counters, _DROPPED)
        return Status(
            seen=counters["seen"],
            sampled=counters["sampled"],
            stored=counters["stored"],
            pending=counters["pending"],
            dropped=sum(dropped.values()),
            dropped_by_reason=dropped,
            opted_out=counters["opted_out"],
            posted=counters["posted"],
            ignored_run_headers=_family(counters, _IGNORED_RUNS),
            proxy_errors=_family(counters, _ERRORS),
            pending_bytes=counters["pending_bytes"],
            forwarded=counters["forwarded"],
            **asdict(waited),
        )

    def _read(self) -> tuple[Counter[str], Waits]:
        with self._transaction("DEFERRED"):
            counters = self._counters()
            oldest = self._db.execute("SELECT time FROM records ORDER BY id LIMIT 1").fetchone()
        since = counters["settled_at"], counters.get("judge_down_at")
        return counters, compute_waits(time.time(), oldest and oldest[0], *since)

    def _create(self) -> None:
        # Switching to WAL does not wait for a busy database, so processes take turns here.
        with self._lock(), self._errors():
            if self._version() == 0:
                self._db.execute(f"PRAGMA page_size = {_PAGE_BYTES}")
                self._db.execute("PRAGMA auto_vacuum = INCREMENTAL")
                self._db.execute("PRAGMA journal_mode = WAL")
                with self._transaction():
                    for statement in _SCHEMA:
                        self._db.execute(statement)

    def _now(self) -> float:
        """Return the time, and bring back to it what was dated while the clock was ahead."""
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

    def _lock(self) -> AbstractContextManager[object]:
        return FileLock(self._path.with_suffix(".lock"), mode=0o600)

    def _pages_at_once(self) -> int:
        """Return how many pages one transaction may rewrite, as each takes room in the log."""
        return max(1, min(self._disk.free() // 4 // _PAGE_BYTES, 2**20))

    def _empty_log(self) -> bool:
        # A checkpoint holds the write lock while it waits, so it must not wait for long.
        self._db.execute("PRAGMA busy_timeout = 100")
        try:
            busy, _, _ = self._db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
        finally:
            self._db.execute(f"PRAGMA busy_timeout = {_BUSY_MS}")
        return not busy

    def _version(self) -> int:
        return int(self._db.execute("PRAGMA user_version").fetchone()[0])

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
        fates = dict.fromkeys(stored, "stored") | {r: _DROPPED + why for r, why in dropped.items()}
        left = iter(fates.items())
        while part := dict(islice(left, self._pages_at_once())):
            with self._transaction():
                change = self._delete(part)
                change["forwarded"] = change["stored"] if forwarded else 0
                self._count(change)
                if settled:
                    now = int(time.time())
                    self._db.execute("REPLACE INTO counters VALUES ('settled_at', ?)", (now,))

    def _delete(self, fates: Mapping[int, str]) -> Counter[str]:
        """Delete those of the records that are still there, and return the counters' changes."""
        self._db.execute(_RECEIPTS)
        # What was dropped can be posted again once the cause is mended.
        self._db.executemany(
            "DELETE FROM receipts WHERE record = ? AND (? OR NOT lasting)",
            [(record, fate != "stored") for record, fate in fates.items()],
        )
        change: Counter[str] = Counter()
        room = self._disk.free() // 4
        for record, fate in fates.items():
            row = self._db.execute("SELECT size FROM records WHERE id = ?", (record,)).fetchone()
            if row:
                change.update({fate: 1, "pending": -1, "pending_bytes": -row[0]})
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

    @contextmanager
    def _transaction(self, mode: str = "IMMEDIATE") -> Iterator[None]:
        with self._errors():
            if mode != "DEFERRED" and self._disk.is_low():
                self._disk.release_for_counts()
                # The log is then written from its start again, in the room that it already has.
                with suppress(sqlite3.OperationalError):
                    self._db.execute("PRAGMA wal_checkpoint(PASSIVE)").fetchall()
            self._db.execute(f"BEGIN {mode}")
            try:
                yield
                self._db.execute("COMMIT")
            except BaseException:
                # SQLite has already rolled back after some errors, such as a full disk.
                with suppress(sqlite3.OperationalError):
                    self._db.execute("ROLLBACK")
                raise

    @contextmanager
    def _errors(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.Error as error:
            raise Unavailable(f"the spool {self._path}: {error}") from error
        except OSError as error:
            raise Unavailable(f"the spool {self._path}: {error.strerror}") from error


def _family(counters: Mapping[str, int], prefix: str) -> dict[str, int]:
    return {name.removeprefix(prefix): n for name, n in counters.items() if name.startswith(prefix)}


def reader_lock(settings: Settings) -> AbstractContextManager[object]:
    """A spool has one worker or one drain."""
    path = DataDir(settings.data_dir).spool.with_name("worker.lock")
    try:
        return FileLock(path, timeout=0, mode=0o600).acquire()
    except Timeout:
        raise Unavailable(f"another worker is using {settings.data_dir}") from None


async def expire_samples(settings: Settings) -> None:
    """Run until cancelled.

    A sample is dropped only if the pass before saw it too. So a worker that has just started gets
    to judge it first, and a clock that jumps ahead drops nothing that is being worked on.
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
            log.error("samples outwaited retention.text_days, and were dropped", count=count)
        return spool.newest()
