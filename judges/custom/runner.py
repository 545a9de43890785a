"""Runs a user's code on daemon threads, where it can neither stall the caller nor prevent exit.

A thread cannot be killed, so a call that hangs is abandoned. Threads do not protect against native
code that hangs while it holds the GIL, or against a thread pool that the code starts itself.
"""

import asyncio
import inspect
import math
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from typing import Any, NamedTuple, ParamSpec, TypeVar

P = ParamSpec("P")
T = TypeVar("T")

_MAX_STUCK_THREADS = 64
_MIN_TIMEOUTS_TO_SKIP = 16


class CallOutcome(NamedTuple):
    """What a call returned, or else what it raised."""

    value: object = None
    error: BaseException | None = None


class IsolatedRunner:
    """Calls plain and `async` functions with a time limit. Use it from one event loop.

    Each plain call gets a thread. All `async` calls share one background event loop, so that they
    can share clients. If one blocks that loop past the limit, later calls get a new loop.
    """

    def __init__(self, timeout: float, concurrency: int) -> None:
        self._timeout = timeout
        self._slots = asyncio.Semaphore(concurrency)
        self._starting = asyncio.Lock()
        self._threads = _DaemonThreads()
        self._start_loop()
        self._timeouts_to_skip = max(_MIN_TIMEOUTS_TO_SKIP, 2 * concurrency)
        self._timeouts_in_a_row = 0
        self._last_timeout = -math.inf

    def call_blocking(self, function: Callable[[], object], timeout: float) -> CallOutcome:
        """Call a function on the background loop, and wait for it. Raises TimeoutError."""
        return asyncio.run_coroutine_threadsafe(_caught(function), self._loop).result(timeout)

    async def call(self, function: Callable[..., object], *args: object) -> CallOutcome:
        """Raises TimeoutError. The time spent waiting for a free slot does not count."""
        queued_at = time.monotonic()
        async with self._slots:
            # If every call hangs, a queue of them must not hold the caller for one timeout each.
            all_hang = self._timeouts_in_a_row >= self._timeouts_to_skip
            stuck = self._threads.older_than(self._timeout)
            if (all_hang and queued_at < self._last_timeout) or stuck >= _MAX_STUCK_THREADS:
                raise TimeoutError
            try:
                result = await self._call(function, args)
            except TimeoutError:
                self._timeouts_in_a_row += 1
                self._last_timeout = time.monotonic()
                raise
            self._timeouts_in_a_row = 0
            return result

    def close(self) -> None:
        """Stop the background loop, without waiting for it."""
        with suppress(RuntimeError):
            self._loop.call_soon_threadsafe(self._loop.stop)

    async def _call(self, function: Callable[..., object], args: tuple[object, ...]) -> CallOutcome:
        if inspect.iscoroutinefunction(function):
            return await self._on_loop(lambda: function(*args))
        result = await self._wait(self._threads.submit(_caught_now, lambda: function(*args)))
        # A plain function, such as a decorator's wrapper, may return a coroutine.
        if inspect.isawaitable(result.value):
            return await self._on_loop(lambda: result.value)
        return result

    async def _on_loop(self, function: Callable[[], object]) -> CallOutcome:
        async with self._starting:
            # The clock starts once the loop is free, so that no call pays for another's blocking.
            try:
                await self._wait(asyncio.run_coroutine_threadsafe(_caught(tuple), self._loop))
            except (TimeoutError, RuntimeError):
                self.close()
                self._threads.count_as_stuck(self._loop_thread)
                self._start_loop()
            running = asyncio.run_coroutine_threadsafe(_caught(function), self._loop)
        return await self._wait(running)

    async def _wait(self, running: Future[CallOutcome]) -> CallOutcome:
        waiting = asyncio.wrap_future(running)
        try:
            await asyncio.wait([waiting], timeout=self._timeout)
            if not waiting.done():
                raise TimeoutError
            # The code may have cancelled its own task.
            cancelled = waiting.cancelled()
            return CallOutcome(error=asyncio.CancelledError()) if cancelled else waiting.result()
        finally:
            waiting.cancel()

    def _start_loop(self) -> None:
        self._loop = asyncio.new_event_loop()
        self._loop.set_default_executor(self._threads)
        self._loop_thread = threading.Thread(
            target=_run_loop, args=(self._loop,), name="evalgap-custom-judge", daemon=True
        )
        self._loop_thread.start()


class _DaemonThreads(ThreadPoolExecutor):
    """Starts a daemon thread for each call. Python waits at exit for a real pool's threads.

    It is also the background loop's default executor, which asyncio requires to be of this class.
    """

    def __init__(self) -> None:
        super().__init__()
        self._started_at: dict[threading.Thread, float] = {}

    def submit(self, fn: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> Future[T]:
        future: Future[T] = Future()
        future.set_running_or_notify_cancel()

        def run() -> None:
            try:
                future.set_result(fn(*args, **kwargs))
            except BaseException as error:
                future.set_exception(error)
            finally:
                del self._started_at[thread]

        thread = threading.Thread(target=run, name="evalgap-custom-judge", daemon=True)
        self._started_at[thread] = time.monotonic()
        thread.start()
        return future

    def count_as_stuck(self, thread: threading.Thread) -> None:
        self._started_at[thread] = -math.inf

    def older_than(self, seconds: float) -> int:
        """Count the threads that have been running for longer than this."""
        since = time.monotonic() - seconds
        return sum(at < since and each.is_alive() for each, at in self._started_at.copy().items())


def _run_loop(loop: asyncio.AbstractEventLoop) -> None:
    # A task that raises SystemExit ends the loop. The next call then starts another.
    with suppress(SystemExit, KeyboardInterrupt):
        loop.run_forever()
        tasks = asyncio.all_tasks(loop)
        for task in tasks:
            task.cancel()
        if tasks:
            loop.run_until_complete(asyncio.wait(tasks))
    loop.close()


def _caught_now(function: Callable[[], object]) -> CallOutcome:
    try:
        return CallOutcome(function())
    except BaseException as error:
        return CallOutcome(error=error)


async def _caught(function: Callable[[], Any]) -> CallOutcome:
    """Catches even SystemExit and CancelledError, which must not reach the caller's loop."""
    try:
        value = function()
        return CallOutcome(await value if inspect.isawaitable(value) else value)
    except BaseException as error:
        return CallOutcome(error=error)
