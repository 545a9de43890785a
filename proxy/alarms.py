"""Warnings that cannot flood the log, however often their cause comes back."""

import time
from collections import Counter
from collections.abc import Callable
from contextlib import suppress

import structlog

_QUIET_SECONDS = 10


class Alarms:
    """For one thread. Warnings are told apart by all their words, which must come from few."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._quiet_until: dict[tuple[str, ...], float] = {}
        self._unsaid: Counter[tuple[str, ...]] = Counter()

    def warn(self, event: str, **details: str) -> None:
        key, now = (event, *details.values()), self._clock()
        self._unsaid[key] += 1
        if now >= self._quiet_until.get(key, now):
            self._quiet_until[key] = now + _QUIET_SECONDS
            # Whoever read the log may be gone, which is no reason to fail a request.
            with suppress(OSError, ValueError):
                structlog.get_logger().warning(event, **details, times=self._unsaid.pop(key))
