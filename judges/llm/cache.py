"""One judge's recent replies, so that a question that comes again is paid for once."""

import asyncio
from collections.abc import Callable, Coroutine
from typing import Any
from weakref import WeakSet

from evalgap.judges.llm.answer import Answer

_SIZE = 10_000
_caches: "WeakSet[ReplyCache]" = WeakSet()


def forget_replies() -> None:
    """Empty every cache of this process, as none knows whose words a reply quotes."""
    for cache in _caches:
        cache.clear()


class ReplyCache:
    """A reply may quote a user, so a timer erases it, whether or not more questions come."""

    def __init__(self, seconds: float, size: int = _SIZE) -> None:
        self._seconds = seconds
        self._size = size
        self._flying: dict[bytes, asyncio.Task[Answer]] = {}
        self._kept: dict[bytes, tuple[Answer, asyncio.TimerHandle]] = {}
        _caches.add(self)

    async def get(self, key: bytes, ask: Callable[[], Coroutine[Any, Any, Answer]]) -> Answer:
        """Only the caller whose `ask` was run sees a cost. A failure is shared but not kept."""
        if key in self._kept:
            return self._kept[key][0]._replace(cost=0.0)
        # Shielded, so that a caller who gives up does not cancel the others.
        if key in self._flying:
            return (await asyncio.shield(self._flying[key]))._replace(cost=0.0)
        self._flying[key] = asyncio.create_task(self._fetch(key, ask))
        return await asyncio.shield(self._flying[key])

    def close(self) -> None:
        for task in self._flying.values():
            task.cancel()
        self.clear()

    def clear(self) -> None:
        for key in list(self._kept):
            self._forget(key)

    async def _fetch(self, key: bytes, ask: Callable[[], Coroutine[Any, Any, Answer]]) -> Answer:
        try:
            answer = await ask()
        finally:
            del self._flying[key]
        if answer.reply and self._seconds:
            timer = asyncio.get_running_loop().call_later(self._seconds, self._forget, key)
            self._kept[key] = answer, timer
            if len(self._kept) > self._size:
                self._forget(next(iter(self._kept)))
        return answer

    def _forget(self, key: bytes) -> None:
        _, timer = self._kept.pop(key)
        timer.cancel()
