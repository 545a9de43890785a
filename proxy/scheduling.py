"""Lets a request interrupt whatever else is running on the proxy's core, such as the worker."""

import ctypes
import os
import platform
import struct
import sys

_SLICE_NANOSECONDS = 100_000
# Python has no wrapper for it, nor has glibc before 2.41.
_SCHED_SETATTR = {"x86_64": 314, "aarch64": 274}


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
