"""What the processes behind one port tell each other, so that their limits hold for the whole.

Lets a request interrupt whatever else is running on the proxy's core, such as the worker.
"""

import ctypes
import mmap
import os
import platform
import struct
import sys
import tempfile
from typing import IO

_FIELDS = 3
_SEAT_BYTES = _FIELDS * 8


_SLICE_NANOSECONDS = 100_000
# Python has no wrapper for it, nor has glibc before 2.41.
_SCHED_SETATTR = {"x86_64": 314, "aarch64": 274}


def new_table(seats: int) -> IO[bytes]:
    """A file with no name, for each process to inherit."""
    if hasattr(os, "memfd_create"):  # Which also works where no folder can be written.
        table = os.fdopen(os.memfd_create("evalgap"), "r+b")
    else:
        table = tempfile.TemporaryFile()  # noqa: SIM115
    table.truncate(seats * _SEAT_BYTES)
    return table


class Siblings:
    """A few numbers in shared memory. Each process writes only its own, so none waits for a lock.

    Without a table, it is a process that has the port to itself.
    """

    def __init__(self, table: int | None = None, seat: int = 0) -> None:
        memory = bytearray(_SEAT_BYTES) if table is None else mmap.mmap(table, 0)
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


def ask_for_short_turns() -> None:
    """For this thread, and those that it starts. It gains no larger share of the CPU.

    Linux lets a busy process finish its turn, of a millisecond or more, even if it is niced. Since
    6.12 a task with shorter turns may cut in when it wakes. Where that is refused, nothing changes.
    """
    call = _SCHED_SETATTR.get(platform.machine())
    if sys.platform == "linux" and call and os.sched_getscheduler(0) == os.SCHED_OTHER:
        nice = os.getpriority(os.PRIO_PROCESS, 0)
        # struct sched_attr: size, policy, flags, nice, priority, runtime, deadline, period.
        wish = struct.pack("IIQiIQQQ", 48, os.SCHED_OTHER, 0, nice, 0, _SLICE_NANOSECONDS, 0, 0)
        ctypes.CDLL(None).syscall(call, 0, wish, 0)
