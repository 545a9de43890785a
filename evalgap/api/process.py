"""Runs an API call inside another program.

A command owns its process. A library call does not, so whatever it changes in the process is
restored when it returns, and it must work whether or not the caller runs an event loop.
"""

import asyncio
import contextvars
import ctypes
import inspect
import logging
import os
import signal
import threading
from collections.abc import Coroutine, Iterator
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any, TypeVar

import stamina
import structlog
from structlog.typing import EventDict

from evalgap.api.call import check_settings
from evalgap.api.reporter import log
from evalgap.records import Unavailable
from evalgap.settings import Settings

_T = TypeVar("_T")
_POLL_SECONDS = 0.1
_TAKEN_BY_CHDB = (
    *(signal.SIGILL, signal.SIGTRAP, signal.SIGABRT, signal.SIGBUS),
    *(signal.SIGFPE, signal.SIGSEGV, signal.SIGTSTP, signal.SIGSYS),
)
_SIGACTION_BYTES = 512
"""More than a `struct sigaction` takes on any platform."""


def run_sync(work: Coroutine[Any, Any, _T]) -> _T:
    """Run a coroutine to its end. On Ctrl-C, cancel it, let it clean up, and then raise."""
    try:
        caller = asyncio.current_task()
    except RuntimeError:
        pass
    else:
        return _run_in_thread(work, caller)
    return _run(work)


def _run(work: Coroutine[Any, Any, _T]) -> _T:
    # Unlike asyncio.run, a runner with a factory leaves the thread's current event loop as it is.
    with asyncio.Runner(loop_factory=asyncio.new_event_loop) as runner:
        return runner.run(work)


def _run_in_thread(work: Coroutine[Any, Any, _T], caller: "asyncio.Task[Any] | None") -> _T:
    """Run a coroutine while this thread's own event loop is busy, as in a notebook."""
    interrupted: Future[None] = Future()
    cancellations = caller.cancelling() if caller else 0

    async def until_interrupted() -> _T:
        task = asyncio.ensure_future(work)

        def cancel(_: object) -> None:
            with suppress(RuntimeError):  # The work has just ended, and its loop is closed.
                task.get_loop().call_soon_threadsafe(task.cancel)

        interrupted.add_done_callback(cancel)
        return await task

    with ThreadPoolExecutor(1, "evalgap") as pool:
        result = pool.submit(contextvars.copy_context().run, _run, until_interrupted())
        try:
            while not wait([result], _POLL_SECONDS).done:
                # Under asyncio.run, Ctrl-C raises nothing here: it cancels the caller's task.
                if caller and caller.cancelling() > cancellations:
                    raise asyncio.CancelledError
        finally:
            interrupted.set_result(None)
    return result.result()


class _Process:
    """The process-wide state that calls need, set by the first call and restored by the last."""

    def __init__(self) -> None:
        self._changed = threading.Condition()
        self._calls = 0
        self._restore = ExitStack()
        self._stores: list[Path] = []
        """The data directory of each call that uses the embedded store."""
        self._own_store = contextvars.ContextVar[Path | None]("store", default=None)

    @contextmanager
    def call(self, settings: Settings, *, uses_store: bool = True) -> Iterator[None]:
        """Wrap one API call."""
        check_settings(settings)
        with ExitStack() as held:
            if uses_store and not settings.clickhouse.url:
                held.enter_context(self._embedded_store(settings.data_dir.resolve()))
            with self._changed:
                if not self._calls:
                    self._restore.enter_context(_private_files())
                    self._restore.enter_context(_logs_off_stdout())
                    self._restore.enter_context(_retries_unlogged())
                    self._restore.enter_context(_signal_handlers_kept())
                self._calls += 1
            held.callback(self._leave)
            # chdb blocks SIGPIPE in the thread that opens it, and child processes inherit that.
            blocked = signal.pthread_sigmask(signal.SIG_BLOCK, ())
            held.callback(signal.pthread_sigmask, signal.SIG_SETMASK, blocked)
            yield

    def _leave(self) -> None:
        with self._changed:
            self._calls -= 1
            if not self._calls:
                self._restore.close()

    @contextmanager
    def _embedded_store(self, folder: Path) -> Iterator[None]:
        """Wait for calls on other data directories: chdb opens only one at a time in a process."""
        if self._own_store.get() not in (None, folder):
            raise Unavailable("a progress callback cannot use another data directory than its call")
        with self._changed:
            self._changed.wait_for(lambda: set(self._stores) <= {folder})
            self._stores.append(folder)
        token = self._own_store.set(folder)
        try:
            yield
        finally:
            self._own_store.reset(token)
            with self._changed:
                self._stores.remove(folder)
                self._changed.notify_all()


api_call = _Process().call


@contextmanager
def _private_files() -> Iterator[None]:
    """Set the umask, since ClickHouse makes its own files and they hold users' conversations."""
    before = os.umask(0o077)
    try:
        yield
    finally:
        os.umask(before)


@contextmanager
def _signal_handlers_kept() -> Iterator[None]:
    """Undo the native handlers that chdb installs, which would take Ctrl-Z and crash reports.

    The `signal` module cannot see native handlers, and works only in the main thread.
    """
    sigaction = ctypes.CDLL(None).sigaction
    saved = {number: ctypes.create_string_buffer(_SIGACTION_BYTES) for number in _TAKEN_BY_CHDB}
    for number, action in saved.items():
        sigaction(number, None, action)
    try:
        yield
    finally:
        for number, action in saved.items():
            sigaction(number, action, None)


@contextmanager
def _retries_unlogged() -> Iterator[None]:
    """Turn off stamina's hooks, which would log each retry with its error's message."""
    hooks = stamina.instrumentation.get_on_retry_hooks()
    stamina.instrumentation.set_on_retry_hooks([])
    try:
        yield
    finally:
        stamina.instrumentation.set_on_retry_hooks(hooks)


@contextmanager
def _logs_off_stdout() -> Iterator[None]:
    """Send evalgap's events to `logging` if structlog is unconfigured, as it would print them."""
    if structlog.is_configured():
        yield
        return
    processors = structlog.get_config()["processors"]
    processors.insert(0, _to_logging)
    try:
        yield
    finally:
        with suppress(ValueError):
            processors.remove(_to_logging)


def _to_logging(_logger: object, level: str, event: EventDict) -> EventDict:
    """Divert an event that evalgap logged. The host program's own events pass unchanged."""
    frame = inspect.currentframe()
    frame = frame and frame.f_back
    while frame and frame.f_globals.get("__name__", "").startswith("structlog."):
        frame = frame.f_back
    if not (frame and frame.f_globals.get("__name__", "").startswith("evalgap.")):
        return event
    words = [str(event.pop("event", "")), *(f"{name}={value!r}" for name, value in event.items())]
    log.log(logging.getLevelNamesMapping().get(level.upper(), logging.ERROR), " ".join(words))
    raise structlog.DropEvent
