"""The retry policy, and the spacing of one model's calls."""

import asyncio
import random
from collections.abc import Awaitable, Callable

from evalgap.llm.failures import Failure

Clock = Callable[[], float]
Sleep = Callable[[float], Awaitable[None]]

_ATTEMPTS = 4
# Each unreadable reply is paid for.
_UNREADABLE_ATTEMPTS = 3
_FIRST_WAIT_SECONDS = 0.5
_MAX_WAIT_SECONDS = 16
_MAX_HOLD_SECONDS = 60
# A per-minute limit lifts within this time.
_RATE_LIMIT_SECONDS = 75
_MAX_RATE_LIMITED_ATTEMPTS = 60


class Backoff:
    """Decides, after each failure of one request, how long to wait before the next attempt."""

    def __init__(self, answers: Callable[[], int], *, waits_out_limits: bool) -> None:
        """`answers` counts the model's answers to all requests."""
        self._answers = answers
        self._waits_out_limits = waits_out_limits
        self._seen = answers()
        self._failures = self._limited = 0
        self._waited = 0.0

    def __call__(self, error: BaseException) -> bool | float:
        """Seconds, or False to give up."""
        if not isinstance(error, Failure):
            return False
        if error.kind == "rate_limited" and self._waits_out_limits:
            return self._after_rate_limit(error)
        self._failures += 1
        if error.kind == "unreadable":
            return self._failures < _UNREADABLE_ATTEMPTS and _jittered(self._failures)
        return error.is_transient and self._failures < _ATTEMPTS and _jittered(self._failures)

    def _after_rate_limit(self, failure: Failure) -> bool | float:
        # While other requests get through, the limit does lift and this one only missed its turn.
        if self._seen != (answers := self._answers()):
            self._seen, self._waited = answers, 0.0
        self._limited += 1
        if self._waited >= _RATE_LIMIT_SECONDS or self._limited >= _MAX_RATE_LIMITED_ATTEMPTS:
            return False
        self._waited += max(_wait(self._limited), min(failure.retry_after, _MAX_HOLD_SECONDS))
        return _jittered(self._limited)


def _wait(failures: int) -> float:
    return min(_FIRST_WAIT_SECONDS * 2.0 ** (failures - 1), _MAX_WAIT_SECONDS)


def _jittered(failures: int) -> float:
    return _wait(failures) * random.uniform(1, 1.25)


class Throttle:
    """Spaces calls by the user's rate limit, and holds all of them for a `Retry-After`."""

    def __init__(self, per_minute: float | None, clock: Clock, sleep: Sleep) -> None:
        self._spacing = 60 / per_minute if per_minute else 0.0
        self._clock = clock
        self._sleep = sleep
        self._turn = asyncio.Lock()
        self._next = clock()

    async def wait(self) -> None:
        async with self._turn:
            # A hold may arrive during the sleep.
            while (delay := self._next - self._clock()) > 0:
                await self._sleep(delay)
            self._next = self._clock() + self._spacing

    def hold(self, seconds: float) -> None:
        self._next = max(self._next, self._clock() + min(seconds, _MAX_HOLD_SECONDS))
