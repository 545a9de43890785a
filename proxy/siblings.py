"""What the processes behind one port tell each other, so that their limits hold for the whole.

Lets a request interrupt whatever else is running on the proxy's core, such as the worker.
"""

import mmap
import os
import tempfile
from typing import IO

_FIELDS = 3
_SLOT_BYTES = _FIELDS * 8


def new_table(seats: int) -> IO[bytes]:
    """A file with no name, for each process to inherit."""
    if hasattr(os, "memfd_create"):  # Which also works where no folder can be written.
        table = os.fdopen(os.memfd_create("evalgap"), "r+b")
    else:
        table = tempfile.TemporaryFile()  # noqa: SIM115
    table.truncate(seats * _SLOT_BYTES)
    return table


class Siblings:
    """A few numbers in shared memory. Each process writes only its own, so none waits for a lock.

    Without a table, it is a process that has the port to itself.
    """

    def __init__(self, table: int | None = None, seat: int = 0) -> None:
        memory = bytearray(_SLOT_BYTES) if table is None else mmap.mmap(table, 0)
        numbers = memoryview(memory).cast("d")
        self._held, self._arrivals, self._counted_at = (numbers[n::_FIELDS] for n in range(_FIELDS))
        self._seat = seat
        self._others = [other for other in range(len(self._held)) if other != seat]
        self.hold(0)  # Whatever a predecessor held went with it.

    def hold(self, size: int) -> float:
        """Say how many bytes of copies this process holds, and learn how many all do."""
        self._held[self._seat] = size
        return sum(self._held) if self._others else size

    def arrivals(self, own: float, now: float, window: float) -> float:
        """Say how many arrivals this process had in the window, and learn about how many all had.

        A sibling speaks only when it has one, so its figure is aged as if they had come evenly.
        """
        total = own
        if self._others:
            self._arrivals[self._seat], self._counted_at[self._seat] = own, now
            for other in self._others:
                if (age := (now - self._counted_at[other]) / window) < 1:
                    total += self._arrivals[other] * (1 - age)
        return total
