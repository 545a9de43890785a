"""Lets the worker pass by the samples that wait for a judge, and come back to them."""

from collections.abc import Callable

from evalgap.queue import Delivery, Queue

_RETRY_SECONDS = 10


class Backlog:
    """In an outage, the oldest batch is tried now and then, and the rest of the time goes to new
    samples. Most of those need no judge, so the queue fills only with the few that do.
    """

    def __init__(self, queue: Queue, clock: Callable[[], float]) -> None:
        self._queue = queue
        self._clock = clock
        self._passed = 0
        self._retry_at = clock()
        self._from_oldest = True
        self._reported: bool | None = None

    def take(self, max_records: int, max_bytes: int) -> list[Delivery]:
        self._from_oldest = self._clock() >= self._retry_at
        return self._queue.take(max_records, max_bytes, 0 if self._from_oldest else self._passed)

    def put_back(self, waiting: list[int]) -> None:
        """Call after each batch, with those of its records that wait for a judge."""
        if waiting:
            self._queue.release(waiting)
            self._passed = max(self._passed, *waiting)
        if self._from_oldest and waiting:
            self._retry_at = self._clock() + _RETRY_SECONDS
        elif self._from_oldest:
            self._passed = 0
        if self._reported != (down := bool(self._passed)):
            self._queue.note_judge(down=down)
            self._reported = down
