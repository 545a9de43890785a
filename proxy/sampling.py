"""Which exchanges are copied. The choice depends on arrival times and chance, never on content."""

import random
import time
from collections import deque
from collections.abc import Callable

from evalgap.proxy.siblings import Siblings
from evalgap.settings import Settings

_WINDOW_SECONDS = 2
_TICKS_PER_SECOND = 100


class Sampler:
    """Takes everything up to a rate, and thins heavier traffic to about that rate.

    Each probability is fixed before its coin is thrown, so weighting samples by its inverse
    estimates totals without bias (Horvitz and Thompson, 1952), however the traffic bursts.
    """

    def __init__(
        self,
        settings: Settings,
        clock: Callable[[], float] = time.monotonic,
        coin: Callable[[], float] = random.random,
        siblings: Siblings | None = None,
    ) -> None:
        self._siblings = siblings or Siblings()
        self._fixed = {name: settings.fixed_sample_rate(name) for name in settings.upstream}
        self._quota = settings.sample_per_second * _WINDOW_SECONDS
        self._clock = clock
        self._coin = coin
        self._arrivals = 0
        self._marks: deque[tuple[int, int]] = deque()
        """For each tick in the window that had arrivals: the tick, and how many came before it."""

    def draw(self, upstream: str) -> float | None:
        """The probability with which this exchange was chosen, or None if it was not."""
        probability = self._fixed[upstream]
        if probability is None:
            probability = min(1.0, self._quota / self._arrive())
        return probability if self._coin() < probability else None

    def _arrive(self) -> float:
        """Count an arrival, and return how many the window holds."""
        now = self._clock()
        tick, marks = round(now * _TICKS_PER_SECOND), self._marks
        if not marks or marks[-1][0] != tick:
            marks.append((tick, self._arrivals))
            while marks[0][0] <= tick - _WINDOW_SECONDS * _TICKS_PER_SECOND:
                marks.popleft()
        self._arrivals += 1
        return self._siblings.arrivals(self._arrivals - marks[0][1], now, _WINDOW_SECONDS)
