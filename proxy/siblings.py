"""Counters shared by the proxy processes on one port, so that limits apply to them together."""

import mmap
import os
import tempfile
from typing import IO

_FIELDS = 3
_SLOT_BYTES = _FIELDS * 8


def new_table(slots: int) -> IO[bytes]:
    """Return an anonymous file for the shared counters, which each process inherits."""
    if hasattr(os, "memfd_create"):  # It also works where no folder is writable.
        table = os.fdopen(os.memfd_create("evalgap"), "r+b")
    else:
        table = tempfile.TemporaryFile()  # noqa: SIM115
    table.truncate(slots * _SLOT_BYTES)
    return table


class Siblings:
    """One process's view of the counters in shared memory.

    Each process writes only its own slot, so none needs a lock. Without a table, the process is the
    only one on its port.
    """

    def __init__(self, table: int | None = None, slot: int = 0) -> None:
        memory = bytearray(_SLOT_BYTES) if table is None else mmap.mmap(table, 0)
        numbers = memoryview(memory).cast("d")
        self._held, self._requests, self._counted_at = (numbers[n::_FIELDS] for n in range(_FIELDS))
        self._slot = slot
        self._others = [other for other in range(len(self._held)) if other != slot]
        self.hold(0)  # A previous process's copies were freed when it ended.

    def hold(self, size: int) -> float:
        """Publish the bytes of copies that this process holds, and return the total for all."""
        self._held[self._slot] = size
        return sum(self._held) if self._others else size

    def count_requests(self, own: float, now: float, window: float) -> float:
        """Publish this process's request count for the window, and return the estimated total.

        A sibling publishes only when it gets a request, so its count is decayed as if its requests
        had been evenly spaced.
        """
        total = own
        if self._others:
            self._requests[self._slot], self._counted_at[self._slot] = own, now
            for other in self._others:
                if (age := (now - self._counted_at[other]) / window) < 1:
                    total += self._requests[other] * (1 - age)
        return total
