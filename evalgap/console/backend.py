"""The console's access to the store, with limited concurrency and a short-lived report cache."""

import asyncio
import time
from collections.abc import Callable, Hashable
from contextlib import AsyncExitStack
from typing import Any, TypeVar

from aiohttp import web

from evalgap.analytics.store import Database, open_database
from evalgap.analytics.store.database import in_thread
from evalgap.console.errors import HttpError
from evalgap.judges.rules import Rule, load_rules
from evalgap.records import InputError, Unavailable
from evalgap.settings import Settings

T = TypeVar("T")

_MAX_CONCURRENT = 3
_MAX_CONCURRENT_REPORTS = 2
_MAX_WAITING = 64
_TIMEOUT_SECONDS = 120
_MIN_CACHE_SECONDS = 10
_MAX_CACHE_SECONDS = 120
_MAX_CACHED = 64
_CACHE_FACTOR = 9
"""A report is cached for this many times as long as it took, to leave the store to the worker."""


class Backend:
    """Runs the console's queries in threads, a few at a time."""

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self._db = open_database(settings)
        self._slots = asyncio.Semaphore(_MAX_CONCURRENT)
        # Reports never take the last slot, so an exchange opens at once while long reports run.
        self._report_slots = asyncio.Semaphore(_MAX_CONCURRENT_REPORTS)
        self._tasks: set[asyncio.Task[Any]] = set()
        self._cache: dict[Hashable, asyncio.Task[Any]] = {}
        self._packs: dict[Hashable, tuple[Rule, ...]] = {}

    async def run(self, work: Callable[[Database], T], timeout: float = _TIMEOUT_SECONDS) -> T:
        return await _result(self._start(work, self._slots), timeout)

    async def report(self, key: Hashable, work: Callable[[Database], T]) -> T:
        """Return the cached result for `key`, running `work` once if there is none.

        Never cache conversation text: it could be served after its deletion.
        """
        if key not in self._cache:
            started = time.monotonic()
            self._cache[key] = task = self._start(work, self._report_slots, self._slots)
            task.add_done_callback(
                lambda _: self._schedule_eviction(key, task, time.monotonic() - started)
            )
        found: T = await _result(self._cache[key], _TIMEOUT_SECONDS)
        return found

    @property
    def cached_keys(self) -> list[Hashable]:
        """The keys of the reports that are cached or being computed."""
        return list(self._cache)

    async def change(self, work: Callable[[Database], T]) -> T:
        """Run a write that changes the figures, and clear the report cache."""
        try:
            return await self.run(work)
        finally:
            self._cache.clear()

    def rules(self, deployment: str) -> tuple[Rule, ...]:
        """Return a deployment's rules. This call blocks.

        Pages use them only to quote a rule's text, so a broken pack gives no rules rather than an
        error.
        """
        packs = tuple(self.settings.packs_for(deployment))
        if packs not in self._packs:
            try:
                self._packs[packs] = load_rules(packs)
            except InputError:
                return ()
        return self._packs[packs]

    async def close(self, _: web.Application) -> None:
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)
        await asyncio.to_thread(self._db.close)

    def _start(self, work: Callable[[Database], T], *slots: asyncio.Semaphore) -> asyncio.Task[T]:
        if len(self._tasks) >= _MAX_WAITING:
            raise HttpError(
                503, "busy", "too many requests are waiting for the store", {"Retry-After": "5"}
            )

        async def run_when_free() -> T:
            async with AsyncExitStack() as held:
                for slot in slots:
                    await held.enter_async_context(slot)
                return await in_thread(self._db, work)

        self._tasks.add(task := asyncio.create_task(run_when_free()))
        task.add_done_callback(self._tasks.discard)
        return task

    def _schedule_eviction(self, key: Hashable, task: asyncio.Task[Any], took: float) -> None:
        def evict() -> None:
            if self._cache.get(key) is task:
                del self._cache[key]

        if task.cancelled() or task.exception() or len(self._cache) > _MAX_CACHED:
            evict()
        else:
            seconds = min(_MAX_CACHE_SECONDS, max(_MIN_CACHE_SECONDS, _CACHE_FACTOR * took))
            asyncio.get_running_loop().call_later(seconds, evict)


BACKEND = web.AppKey("backend", Backend)


async def _result(task: asyncio.Task[T], timeout: float) -> T:
    """Wait for a task but never cancel it, so a write completes and a reload finds the report."""
    if not (await asyncio.wait([task], timeout=timeout))[0]:
        raise Unavailable(f"the store did not respond within {timeout:g} seconds")
    return task.result()
