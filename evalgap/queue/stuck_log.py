"""Empties SQLite's write-ahead log on a disk that has no room for a checkpoint.

A checkpoint copies the log's pages into the database, and only then frees the log. If the database
cannot grow, neither file can be written again. This moves the pages instead, shortening the log as
it goes. The format is that of https://www.sqlite.org/fileformat2.html#the_write_ahead_log.
"""

import fcntl
import os
import sqlite3
import struct
from contextlib import closing, suppress
from pathlib import Path
from typing import BinaryIO

_HEADER = struct.Struct(">4I8s2I")
"""Magic number, version, page size, checkpoint number, salt and checksum."""
_FRAME = struct.Struct(">2I8s2I")
"""Page number, the database's size if a commit ends here, salt and checksum. The page follows."""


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
