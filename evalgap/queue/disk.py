"""The free room on the spool's disk, which the embedded store usually shares.

Removing a record is a write, and so is storing it. So the spool stops taking samples before the
disk is full, and keeps a reserve file that it gives up when something else has filled the disk.
"""

import os
import shutil
from contextlib import suppress
from pathlib import Path

_MIB = 1024 * 1024
_MAX_RESERVE = 16 * _MIB
_MAX_HEADROOM = 256 * _MIB
_COUNTS_BYTES = _MIB // 4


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
