"""The console's way to the store: a few calls at a time, and reports that are kept for a moment."""

import asyncio
import time
from collections.abc import Callable, Hashable
from contextlib import AsyncExitStack
from typing import Any, TypeVar

from aiohttp import web

from evalgap.analytics.store import Database, open_database
from evalgap.analytics.store.database import in_thread
from evalgap.console.auth import Refusal
from evalgap.judges.rules import Rule, load_rules
from evalgap.records import InputError, Unavailable
from evalgap.settings import Settings

T = TypeVar("T")

_AT_ONCE, _REPORTS_AT_ONCE, _MOST_WAITING = 3, 2, 64
_PATIENCE = 120
_FRESH_SECONDS, _LONGEST_FRESH, _MOST_KEPT = 10, 120, 64
_REST = 9
"""A report is kept for so many times as long as it took, which leaves the store to the worker."""


class Backend:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self._db = open_database(settings)
        self._turns = asyncio.Semaphore(_AT_ONCE)
        # So that an exchange opens at once while long reports run.
        self._report_turns = asyncio.Semaphore(_REPORTS_AT_ONCE)
        self._tasks: set[asyncio.Task[Any]] = set()
        self._kept: dict[Hashable, asyncio.Task[Any]] = {}
        self._packs: dict[Hashable, tuple[Rule, ...]] = {}

    async def run(self, work: Callable[[Database], T], patience: float = _PATIENCE) -> T:
        return await _result(self._start(work, self._turns), patience)

    async def report(self, key: Hashable, work: Callable[[Database], T]) -> T:
        """One key, one run. Keep no text this way: it could outlive its deletion."""
        if key not in self._kept:
            started = time.monotonic()
            self._kept[key] = task = self._start(work, self._report_turns, self._turns)
            task.add_done_callback(lambda _: self._keep(key, task, time.monotonic() - started))
        found: T = await _result(self._kept[key], _PATIENCE)
        return found

    @property
    def kept(self) -> list[Hashable]:
        """The keys whose reports are made, or being made."""
        return list(self._kept)

    async def change(self, work: Callable[[Database], T]) -> T:
        """For a write that moves the figures."""
        try:
            return await self.run(work)
        finally:
            self._kept.clear()

    def rules(self, deployment: str) -> tuple[Rule, ...]:
        """Blocks. They only give a rule its words, so a broken pack does not close a page."""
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

    def _start(self, work: Callable[[Database], T], *turns: asyncio.Semaphore) -> asyncio.Task[T]:
        if len(self._tasks) >= _MOST_WAITING:
            raise Refusal(503, "busy", "too many requests wait for the store", {"Retry-After": "5"})

        async def in_turn() -> T:
            async with AsyncExitStack() as held:
                for turn in turns:
                    await held.enter_async_context(turn)
                return await in_thread(self._db, work)

        self._tasks.add(task := asyncio.create_task(in_turn()))
        task.add_done_callback(self._tasks.discard)
        return task

    def _keep(self, key: Hashable, task: asyncio.Task[Any], took: float) -> None:
        def drop() -> None:
            if self._kept.get(key) is task:
                del self._kept[key]

        if task.cancelled() or task.exception() or len(self._kept) > _MOST_KEPT:
            drop()
        else:
            seconds = min(_LONGEST_FRESH, max(_FRESH_SECONDS, _REST * took))
            asyncio.get_running_loop().call_later(seconds, drop)


BACKEND = web.AppKey("backend", Backend)


async def _result(task: asyncio.Task[T], patience: float) -> T:
    """The work goes on if its caller leaves, so a write is whole and a reload finds the report."""
    if not (await asyncio.wait([task], timeout=patience))[0]:
        raise Unavailable(f"the store gave no answer in {patience:g} seconds")
    return task.result()
