"""Keeps the spool's SQLite file working on a full disk, which the embedded store usually shares.

Removing a record is a write, and so is storing it. So the spool stops taking samples before the
disk is full, and keeps a reserve file that it gives up when something else has filled the disk.
"""

import fcntl
import os
import shutil
import sqlite3
import struct
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, closing, contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from filelock import FileLock

from evalgap.records import Unavailable

_MIB = 1024 * 1024
_MAX_RESERVE = 16 * _MIB
_MAX_HEADROOM = 256 * _MIB
_COUNTS_BYTES = _MIB // 4
# Each page costs several system calls, so the default of 4 KiB doubles the cost of a long prompt.
_PAGE_BYTES = 32 * 1024
_LOG_BYTES = 4 * 1024 * 1024
_CACHE_BYTES = 2 * 1024 * 1024
_BUSY_MS = 5000

_HEADER = struct.Struct(">4I8s2I")
"""The write-ahead log's header: magic, version, page size, checkpoint, salt and checksum."""
_FRAME = struct.Struct(">2I8s2I")
"""Page number, the database's size if a commit ends here, salt and checksum. The page follows."""


class SpoolFile:
    """The spool's SQLite connection, with transactions that work on a full disk."""

    def __init__(self, path: Path, schema: Sequence[str], latest: int) -> None:
        """Open the file, and create it with `schema` if it is new. `latest` is its version."""
        self._path = path
        if not path.exists():
            # SQLite gives its side files the mode of this one. Opening a file that this process
            # already uses would drop SQLite's locks on it, hence the check.
            os.close(os.open(path, os.O_CREAT | os.O_RDWR, 0o600))
        with self.errors():
            self.disk = Disk(path.parent)
            if self.disk.is_low() or _was_interrupted(path):
                self.disk.release_for_counts()
                with self._lock():
                    _empty_stuck_log(path)
            self.db = sqlite3.connect(path, isolation_level=None, timeout=_BUSY_MS / 1000)
            self.db.execute("PRAGMA secure_delete = ON")
            # Or pages of raw samples could spill into the system's temporary folder.
            self.db.execute("PRAGMA temp_store = MEMORY")
            self.db.execute("PRAGMA synchronous = FULL")
            version = self._version()
        if version == 0:
            self._create(schema)
        elif version > latest:
            raise Unavailable(f"the spool {path} was written by a newer evalgap; upgrade")
        with self.errors():
            [(page_bytes,)] = self.db.execute("PRAGMA page_size")
            log_bytes = min(_LOG_BYTES, self.disk.reserve_bytes // 4)
            self.db.execute(f"PRAGMA wal_autocheckpoint = {max(1, log_bytes // page_bytes)}")
            # SQLite counted its default in pages of 4 KiB, before it knew their size.
            self.db.execute(f"PRAGMA cache_size = {_CACHE_BYTES // page_bytes}")

    @contextmanager
    def transaction(self, mode: str = "IMMEDIATE") -> Iterator[None]:
        with self.errors():
            if mode != "DEFERRED" and self.disk.is_low():
                self.disk.release_for_counts()
                # The log is then written from its start again, in the room that it already has.
                with suppress(sqlite3.OperationalError):
                    self.db.execute("PRAGMA wal_checkpoint(PASSIVE)").fetchall()
            self.db.execute(f"BEGIN {mode}")
            try:
                yield
                self.db.execute("COMMIT")
            except BaseException:
                # SQLite has already rolled back after some errors, such as a full disk.
                with suppress(sqlite3.OperationalError):
                    self.db.execute("ROLLBACK")
                raise

    @contextmanager
    def errors(self) -> Iterator[None]:
        """Turn SQLite's and the system's errors into Unavailable."""
        try:
            yield
        except sqlite3.Error as error:
            raise Unavailable(f"the spool {self._path}: {error}") from error
        except OSError as error:
            raise Unavailable(f"the spool {self._path}: {error.strerror}") from error

    def erase(self) -> bool:
        """Wipe deleted rows from the files, and shrink them. False if a reader was in the way."""
        with self.errors():
            if self.disk.is_low():
                self._empty_log()
            while True:
                self.db.executescript(f"PRAGMA incremental_vacuum({self.pages_at_once()})")
                if not self._empty_log():
                    return False
                if not self.db.execute("PRAGMA freelist_count").fetchone()[0]:
                    return True

    def pages_at_once(self) -> int:
        """Return how many pages one transaction may rewrite, as each takes room in the log."""
        return max(1, min(self.disk.free() // 4 // _PAGE_BYTES, 2**20))

    def _create(self, schema: Sequence[str]) -> None:
        # Switching to WAL does not wait for a busy database, so processes take turns here.
        with self._lock(), self.errors():
            if self._version() == 0:
                self.db.execute(f"PRAGMA page_size = {_PAGE_BYTES}")
                self.db.execute("PRAGMA auto_vacuum = INCREMENTAL")
                self.db.execute("PRAGMA journal_mode = WAL")
                with self.transaction():
                    for statement in schema:
                        self.db.execute(statement)

    def _lock(self) -> AbstractContextManager[object]:
        return FileLock(self._path.with_suffix(".lock"), mode=0o600)

    def _empty_log(self) -> bool:
        # A checkpoint holds the write lock while it waits, so it must not wait for long.
        self.db.execute("PRAGMA busy_timeout = 100")
        try:
            busy, _, _ = self.db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
        finally:
            self.db.execute(f"PRAGMA busy_timeout = {_BUSY_MS}")
        return not busy

    def _version(self) -> int:
        return int(self.db.execute("PRAGMA user_version").fetchone()[0])


class Disk:
    """The free space in the spool's folder, and the reserve file there."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._reserve = folder / "reserve"
        self.reserve_bytes = min(_MAX_RESERVE, shutil.disk_usage(folder).total // 8 or _MAX_RESERVE)

    def free(self) -> int:
        return shutil.disk_usage(self._folder).free

    def is_low(self) -> bool:
        return self.free() < self.reserve_bytes

    def room_for_samples(self, pending_bytes: int) -> int:
        """Return how many more bytes may be queued. The reserve is filled before any is.

        A backlog leaves as much free as it takes, up to a limit. New bytes count twice, as they
        are in the log and in the database until the log is emptied.
        """
        free = self.free() - (self.reserve_bytes - self._reserved())
        beside_backlog = max((free - pending_bytes) // 3, (free - _MAX_HEADROOM) // 2)
        room = min(beside_backlog, (free - self.reserve_bytes) // 2)
        return room if room > 0 and self._fill_reserve() else 0

    def has_had_reserve(self) -> bool:
        return self._reserve.exists()

    def release_for_counts(self) -> None:
        """On a full disk, give back enough to keep counting. The rest is for draining."""
        if self.free() < _COUNTS_BYTES:
            self._shrink_reserve(max(0, self.reserve_bytes - _COUNTS_BYTES))

    def release(self) -> None:
        """Give the whole reserve back, if the disk is low on room."""
        if self.is_low():
            self._shrink_reserve(0)

    def start_reserve(self) -> None:
        with suppress(OSError):
            self._reserve.touch(0o600)

    def _reserved(self) -> int:
        try:
            return self._reserve.stat().st_size
        except FileNotFoundError:
            return 0

    def _shrink_reserve(self, size: int) -> None:
        if self._reserved() > size:
            os.truncate(self._reserve, size)

    def _fill_reserve(self) -> bool:
        if (missing := self.reserve_bytes - self._reserved()) <= 0:
            return True
        self.start_reserve()
        # Zeros would take no room on a file system that compresses.
        noise = os.urandom(min(missing, _MIB))
        try:
            with self._reserve.open("ab") as file:
                for done in range(0, missing, _MIB):
                    file.write(noise[: missing - done])
        except OSError:
            return False
        return True


def _was_interrupted(database: Path) -> bool:
    return _moving(database).exists()


def _empty_stuck_log(database: Path) -> None:
    """Empty SQLite's write-ahead log on a disk that has no room for a checkpoint.

    A checkpoint copies the log's pages into the database, and only then frees the log. If the
    database cannot grow, neither file can be written again. This moves the pages instead, and
    shortens the log as it goes. An interrupted move is finished. The format is that of
    https://www.sqlite.org/fileformat2.html#the_write_ahead_log.

    It does nothing if SQLite needs no help, or has the database open elsewhere. This process must
    open no connection while it runs.
    """
    log = Path(f"{database}-wal")
    has_frames = False
    with suppress(FileNotFoundError):
        has_frames = log.stat().st_size > _HEADER.size
    if not (_was_interrupted(database) or (has_frames and _is_stuck(database))):
        return
    with database.open("r+b", buffering=0) as pages:
        try:
            fcntl.lockf(pages, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except (BlockingIOError, PermissionError):
            if _was_interrupted(database):
                raise
            return
        if not _was_interrupted(database):
            with log.open("r+b", buffering=0) as frames:
                frames.truncate(_committed_length(frames))
                os.fsync(frames.fileno())
            log.rename(_moving(database))
        Path(f"{database}-shm").unlink(missing_ok=True)
        with _moving(database).open("r+b", buffering=0) as frames:
            _move(frames, pages)
        _moving(database).unlink()


def _moving(database: Path) -> Path:
    """Return the log's name while it is moved, under which SQLite does not read it."""
    return Path(f"{database}-moving")


def _is_stuck(database: Path) -> bool:
    with closing(sqlite3.connect(database, isolation_level=None, timeout=0)) as db:
        try:
            db.execute("PRAGMA locking_mode = EXCLUSIVE")
            db.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        except sqlite3.Error as error:
            return error.sqlite_errorcode & 0xFF in (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR)
    return False


def _committed_length(frames: BinaryIO) -> int:
    """Return where the last whole transaction ends."""
    magic, _, page_bytes, _, salt, first, second = _HEADER.unpack(frames.read(_HEADER.size))
    words, length = struct.Struct(">2I" if magic & 1 else "<2I"), _HEADER.size
    while len(frame := frames.read(_FRAME.size + page_bytes)) == _FRAME.size + page_bytes:
        for one, other in words.iter_unpack(frame[:8] + frame[_FRAME.size :]):
            first = (first + one + second) & 0xFFFFFFFF
            second = (second + other + first) & 0xFFFFFFFF
        _, commits, *proof = _FRAME.unpack_from(frame)
        if proof != [salt, first, second]:
            break
        if commits:
            length = frames.tell()
    return length


def _move(frames: BinaryIO, pages: BinaryIO) -> None:
    log, database = frames.fileno(), pages.fileno()
    page_bytes = _HEADER.unpack(os.pread(log, _HEADER.size, 0))[2]
    starts = range(_HEADER.size, os.fstat(log).st_size, _FRAME.size + page_bytes)
    numbers = {start: int.from_bytes(os.pread(log, 4, start)) for start in starts}
    latest = {number: start for start, number in numbers.items() if number}
    # An older copy of a page is marked with the number 0, so that no second try takes it.
    for start in numbers.keys() - latest.values():
        os.pwrite(log, bytes(4), start)
    os.fsync(log)
    for number, start in sorted(latest.items(), key=lambda each: -each[1]):
        page = os.pread(log, page_bytes, start + _FRAME.size)
        os.ftruncate(log, start + _FRAME.size + page_bytes)
        written = 0
        with suppress(OSError):
            written = os.pwrite(database, page, (number - 1) * page_bytes)
        if written < page_bytes:
            # The only room is the frame's own, so for a moment the page is in memory alone.
            os.ftruncate(log, start)
            pages.seek((number - 1) * page_bytes)
            while page:
                page = page[pages.write(page) :]
        os.fsync(database)
