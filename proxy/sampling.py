"""Chooses which exchanges to copy. The choice never depends on their content."""

import math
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

    Each probability is fixed before its random draw, so weighting samples by its inverse
    estimates totals without bias (Horvitz and Thompson, 1952), however the traffic bursts.

    Requests that the model never answers have a quota of their own, so that a flood of them
    does not crowd out the rest.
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
        self._requests, self._unanswered = _Window(), _Window()
        self._answered_share = _RecentShare()

    def draw(self, upstream: str) -> float | None:
        """Return the probability with which a new exchange was chosen, or None if it was not."""
        probability = self._fixed[upstream]
        if probability is None:
            now = self._clock()
            requests = self._requests.add(now) * self._answered_share.at(now)
            probability = self._quota / self._siblings.count_requests(
                requests, now, _WINDOW_SECONDS
            )
        return self._toss(probability)

    def keep(self, upstream: str, *, answered: bool) -> float | None:
        """Return the probability with which a finished exchange is kept, or None if it is not."""
        if self._fixed[upstream] is not None:
            return 1.0
        now = self._clock()
        self._answered_share.add(now, answered)
        return 1.0 if answered else self._toss(self._quota / self._unanswered.add(now))

    def _toss(self, probability: float) -> float | None:
        return min(1.0, probability) if self._coin() < probability else None


class _Window:
    """Counts the events of the last `_WINDOW_SECONDS`."""

    def __init__(self) -> None:
        self._total = 0
        self._marks: deque[tuple[int, int]] = deque()
        """For each tick in the window that had events: the tick, and how many came before it."""

    def add(self, now: float) -> int:
        """Count an event, and return how many the window holds."""
        tick, marks = round(now * _TICKS_PER_SECOND), self._marks
        if not marks or marks[-1][0] != tick:
            marks.append((tick, self._total))
            while marks[0][0] <= tick - _WINDOW_SECONDS * _TICKS_PER_SECOND:
                marks.popleft()
        self._total += 1
        return self._total - marks[0][1]


class _RecentShare:
    """The share of recent events that were hits. It returns to 1 when events stop."""

    def __init__(self) -> None:
        self._hits = self._events = 0.0
        self._time = -math.inf

    def add(self, now: float, hit: bool) -> None:
        kept = self._kept(now)
        self._hits, self._events, self._time = self._hits * kept + hit, self._events * kept + 1, now

    def at(self, now: float) -> float:
        kept = self._kept(now)
        return (self._hits * kept + 1) / (self._events * kept + 1)

    def _kept(self, now: float) -> float:
        return math.exp((self._time - now) / _WINDOW_SECONDS)
