"""A bounded, durable queue in SQLite, which also keeps the books.

A record and the counters that account for it change in one transaction, so that
`sampled = stored + pending + dropped` holds at every moment and after any crash.
"""

import os
import secrets
import sqlite3
import time
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Self

from filelock import FileLock
from msgspec import Struct, field
from msgspec.structs import asdict, replace

from evalgap.queue.contract import Delivery, Waits, choose_batch, waits
from evalgap.records import Unavailable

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
_DROPPED = "dropped:"
_ERRORS = "errors:"
_IGNORED_RUNS = "ignored_runs:"


class SpoolFull(Unavailable):
    """There is no room now, and will be once the worker catches up."""


class Tally(Struct):
    """What a proxy has counted since it last wrote to the spool."""

    seen: int = 0
    """Exchanges on an API that evalgap can capture, sampled or not."""
    opted_out: int = 0
    dropped: Counter[str] = field(default_factory=Counter)
    """Samples lost before they reached the spool, by reason."""
    errors: Counter[str] = field(default_factory=Counter)
    """Requests that the proxy could not relay, by cause."""
    ignored_runs: Counter[str] = field(default_factory=Counter)
    """Requests that named a run and had no right to, by reason."""


class Status(Struct, frozen=True, kw_only=True):
    """Sent through Kafka by field name: add fields with defaults, and rename none."""

    seen: int
    sampled: int
    stored: int
    pending: int
    dropped: int
    dropped_by_reason: dict[str, int]
    opted_out: int
    posted: int
    """The samples that came by the admin port."""
    ignored_run_headers: dict[str, int]
    proxy_errors: dict[str, int]
    pending_bytes: int
    lag_seconds: float
    stalled_seconds: float
    judge_down_seconds: float
    forwarded: int = 0
    """Handed to Kafka. A spool counts them as stored, and the cluster does once they are."""

    def before_kafka(self) -> Self:
        return replace(self, stored=self.stored - self.forwarded)


class Spool:
    """One connection, for one thread. Any number of processes may append; one takes."""

    def __init__(self, path: Path) -> None:
        self._path = path
        if not path.exists():
            # SQLite gives its side files the mode of this one. Opening a file that this process
            # already uses would drop SQLite's locks on it, hence the check.
            os.close(os.open(path, os.O_CREAT | os.O_RDWR, 0o600))
        with self._errors():
            self._db = sqlite3.connect(path, isolation_level=None, timeout=_BUSY_MS / 1000)
            self._db.execute("PRAGMA secure_delete = ON")
            self._db.execute("PRAGMA synchronous = FULL")
            version = self._version()
        if version == 0:
            self._create()
        elif version > _VERSION:
            raise Unavailable(f"the spool {path} was written by a newer evalgap; upgrade")
        with self._errors():
            [(page_bytes,)] = self._db.execute("PRAGMA page_size")
            self._db.execute(f"PRAGMA wal_autocheckpoint = {_LOG_BYTES // page_bytes}")
            # SQLite counted its default in pages of 4 KiB, before it knew their size.
            self._db.execute(f"PRAGMA cache_size = {_CACHE_BYTES // page_bytes}")

    def close(self) -> None:
        self._db.close()

    def append(self, payloads: Sequence[bytes], tally: Tally, max_bytes: int) -> None:
        """Queue the records that fit, count the rest as dropped, and add the proxy's tally."""
        now = time.time()
        change = Counter(seen=tally.seen, opted_out=tally.opted_out)
        change["sampled"] = len(payloads) + tally.dropped.total()
        change.update({_DROPPED + reason: n for reason, n in tally.dropped.items()})
        change.update({_ERRORS + cause: n for cause, n in tally.errors.items()})
        change.update({_IGNORED_RUNS + reason: n for reason, n in tally.ignored_runs.items()})
        with self._transaction():
            room = max_bytes - self._counters()["pending_bytes"]
            for payload in payloads:
                if change["pending_bytes"] + len(payload) > room:
                    change[_DROPPED + "spool_full"] += 1
                    continue
                self._insert(payload, now)
                change.update(pending=1, pending_bytes=len(payload))
            self._count(change)

    def post(self, payloads: Mapping[str, bytes], max_bytes: int, *, lasting: bool) -> int:
        """Queue all the records whose exchange ids are new and say how many, or else queue none.

        An id is remembered while its record waits and, if `lasting`, once it is stored, so that a
        retry counts nothing twice. One that is forgotten is still stored only once.
        """
        now = time.time()
        with self._transaction():
            self._db.execute(_RECEIPTS)
            known = "SELECT 1 FROM receipts WHERE exchange = ?"
            new = [name for name in payloads if not self._db.execute(known, (name,)).fetchone()]
            size = sum(len(payloads[name]) for name in new)
            if new and self._counters()["pending_bytes"] + size > max_bytes:
                raise SpoolFull("the spool is full")
            record = 0
            for name in new:
                record = self._insert(payloads[name], now)
                self._db.execute("INSERT INTO receipts VALUES (?, ?, ?)", (record, name, lasting))
            self._db.execute("DELETE FROM receipts WHERE record <= ?", (record - _RECEIPTS_KEPT,))
            counts = dict.fromkeys(("seen", "sampled", "posted", "pending"), len(new))
            self._count(counts | {"pending_bytes": size})
        return len(new)

    def take(self, max_records: int, max_bytes: int, after: int = 0) -> list[Delivery]:
        with self._errors():
            oldest = self._db.execute(
                "SELECT id, size, attempts FROM records WHERE id > ? ORDER BY id LIMIT ?",
                (after, max_records),
            ).fetchall()
        if not (chosen := choose_batch(oldest, max_bytes)):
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
        with self._transaction():
            self._settle(stored, dropped)

    def forward(self, sent: Iterable[int], dropped: Mapping[int, str]) -> None:
        """Settle records that Kafka has acknowledged."""
        with self._transaction():
            self._count({"forwarded": self._settle(sent, dropped)})

    def name(self) -> str:
        """With a record's id, it tells that record from any other in the cluster."""
        with self._transaction():
            made = "INSERT OR IGNORE INTO counters VALUES ('name', ?)"
            self._db.execute(made, (secrets.randbits(63),))
            return f"{self._counters()['name']:016x}"

    def forget(self, dropped: Mapping[int, str]) -> None:
        """Drop records for a deletion, which is no sign of life from the worker."""
        with self._transaction():
            self._remove((), dropped)
            self._count({"deletions": 1})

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
        """Wipe settled bodies from the write-ahead log. False if a reader was in the way."""
        with self._errors():
            self._db.executescript("PRAGMA incremental_vacuum")
            # A checkpoint holds the write lock while it waits, so it must not wait for long.
            self._db.execute("PRAGMA busy_timeout = 100")
            try:
                busy, _, _ = self._db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
            finally:
                self._db.execute(f"PRAGMA busy_timeout = {_BUSY_MS}")
        return not busy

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
        return counters, waits(time.time(), oldest and oldest[0], *since)

    def _create(self) -> None:
        # Switching to WAL does not wait for a busy database, so processes take turns here.
        with FileLock(self._path.with_suffix(".lock"), mode=0o600), self._errors():
            if self._version() == 0:
                self._db.execute(f"PRAGMA page_size = {_PAGE_BYTES}")
                self._db.execute("PRAGMA auto_vacuum = INCREMENTAL")
                self._db.execute("PRAGMA journal_mode = WAL")
                with self._transaction():
                    for statement in _SCHEMA:
                        self._db.execute(statement)

    def _version(self) -> int:
        return int(self._db.execute("PRAGMA user_version").fetchone()[0])

    def _insert(self, payload: bytes, now: float) -> int:
        insert = "INSERT INTO records (time, size) VALUES (?, ?)"
        record = self._db.execute(insert, (now, len(payload))).lastrowid
        assert record is not None
        self._db.execute("INSERT INTO payloads VALUES (?, ?)", (record, payload))
        return record

    def _settle(self, stored: Iterable[int], dropped: Mapping[int, str]) -> int:
        self._db.execute("REPLACE INTO counters VALUES ('settled_at', ?)", (int(time.time()),))
        return self._remove(stored, dropped)

    def _remove(self, stored: Iterable[int], dropped: Mapping[int, str]) -> int:
        """Returns how many were stored, and had not been before."""
        fates = dict.fromkeys(stored, "stored") | {r: _DROPPED + why for r, why in dropped.items()}
        change: Counter[str] = Counter()
        self._db.execute(_RECEIPTS)
        # What was dropped can be posted again once the cause is mended.
        self._db.executemany(
            "DELETE FROM receipts WHERE record = ? AND (? OR NOT lasting)",
            [(record, record in dropped) for record in fates],
        )
        for record, fate in fates.items():
            row = self._db.execute("SELECT size FROM records WHERE id = ?", (record,)).fetchone()
            if row:
                self._db.execute("DELETE FROM records WHERE id = ?", (record,))
                self._db.execute("DELETE FROM payloads WHERE id = ?", (record,))
                change.update({fate: 1, "pending": -1, "pending_bytes": -row[0]})
        self._count(change)
        return change["stored"]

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


def _family(counters: Mapping[str, int], prefix: str) -> dict[str, int]:
    return {name.removeprefix(prefix): n for name, n in counters.items() if name.startswith(prefix)}
