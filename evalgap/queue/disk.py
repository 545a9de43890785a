"""The free room on the spool's disk, which the embedded store usually shares.

Removing a record is a write, and so is storing it. So the spool stops taking samples before the
disk is full, and keeps a reserve file that it gives up when something else has filled the disk.

Empties SQLite's write-ahead log on a disk that has no room for a checkpoint.

A checkpoint copies the log's pages into the database, and only then frees the log. If the database
cannot grow, neither file can be written again. This moves the pages instead, shortening the log as
it goes. The format is that of https://www.sqlite.org/fileformat2.html#the_write_ahead_log.
"""

import fcntl
import os
import shutil
import sqlite3
import struct
from contextlib import closing, suppress
from pathlib import Path
from typing import BinaryIO

_MIB = 1024 * 1024
_MAX_RESERVE = 16 * _MIB
_MAX_HEADROOM = 256 * _MIB
_COUNTS_BYTES = _MIB // 4


_HEADER = struct.Struct(">4I8s2I")
"""Magic number, version, page size, checkpoint number, salt and checksum."""
_FRAME = struct.Struct(">2I8s2I")
"""Page number, the database's size if a commit ends here, salt and checksum. The page follows."""


class Disk:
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


def was_interrupted(database: Path) -> bool:
    return _moving(database).exists()


def empty_stuck_log(database: Path) -> None:
    """Do nothing if SQLite needs no help, or has the database open elsewhere.

    No connection may be opened in this process meanwhile. A move that was cut short is finished.
    """
    log = Path(f"{database}-wal")
    has_frames = False
    with suppress(FileNotFoundError):
        has_frames = log.stat().st_size > _HEADER.size
    if not (was_interrupted(database) or (has_frames and _is_stuck(database))):
        return
    with database.open("r+b", buffering=0) as pages:
        try:
            fcntl.lockf(pages, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except (BlockingIOError, PermissionError):
            if was_interrupted(database):
                raise
            return
        if not was_interrupted(database):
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
