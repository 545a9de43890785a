"""Keeps a proxy and a worker running, and answers on the admin port.

It loads no model and opens no store, so nothing that befalls monitoring can take the proxy down.
"""

import asyncio
import signal
import sys
import time
from asyncio.subprocess import PIPE, Process
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import (
    AbstractContextManager,
    AsyncExitStack,
    ExitStack,
    asynccontextmanager,
    suppress,
)
from typing import IO

import structlog
from aiohttp import web
from filelock import FileLock, Timeout

from evalgap.console.admin import admin_app
from evalgap.judges.rules import load_rules
from evalgap.paging.watch import keep_watch
from evalgap.proxy.routing import Router
from evalgap.records import InputError
from evalgap.runtime.listen import listen, url_of
from evalgap.settings import Settings
from evalgap.settings.data_dir import DataDir
from evalgap.settings.tokens import REVEAL

log = structlog.get_logger()

_BAD_INPUT = 2
_HEALTHY_SECONDS = 30
_LONGEST_BACKOFF = 30
_WORKER_GRACE = 30


class Child:
    """One process, started again whenever it ends. See `evalgap.runtime.child` for its side."""

    def __init__(
        self, name: str, settings: Settings, stderr: IO[bytes] | None, listener: int | None = None
    ) -> None:
        self.name = name
        self.ready = asyncio.Event()
        self._settings = settings.model_dump_json(context=REVEAL).encode() + b"\n"
        self._stderr = stderr
        self._listener = listener
        self._process: Process | None = None
        self._stopping = asyncio.Event()
        self.task = asyncio.create_task(self._keep_running())

    def signal(self, number: signal.Signals) -> None:
        if self._process:
            with suppress(ProcessLookupError):
                self._process.send_signal(number)

    async def stop(self, grace: float) -> None:
        """Start it no more, tell it to finish, and kill it if it takes too long."""
        self._stopping.set()
        if self._process and self._process.stdin:
            self._process.stdin.close()
        await asyncio.wait([self.task], timeout=grace)
        self.signal(signal.SIGKILL)
        await asyncio.wait([self.task])

    async def _keep_running(self) -> None:
        backoff = 0.0
        while not self._stopping.is_set():
            started = time.monotonic()
            try:
                code = await self._run_once()
            except OSError as error:
                code = -(error.errno or 1)
            if self._stopping.is_set():
                return
            if code == _BAD_INPUT and not self.ready.is_set():
                raise InputError(f"the {self.name} cannot start with these settings")
            lasted = time.monotonic() - started
            backoff = 0.1 if lasted > _HEALTHY_SECONDS else min(2 * backoff + 0.1, _LONGEST_BACKOFF)
            log.error(f"the {self.name} ended; starting it again", exit_code=code)
            with suppress(TimeoutError):
                await asyncio.wait_for(self._stopping.wait(), backoff)

    async def _run_once(self) -> int:
        inherited: Sequence[int] = () if self._listener is None else (self._listener,)
        flags = [f"--listener={fd}" for fd in inherited] or ["--supervised"]
        # -P: a folder named like a module in the user's working directory must not be imported.
        command = [sys.executable, "-P", "-m", "evalgap", self.name, *flags]
        process = self._process = await asyncio.create_subprocess_exec(
            *command, stdin=PIPE, stdout=PIPE, stderr=self._stderr, pass_fds=inherited
        )
        assert process.stdin and process.stdout
        process.stdin.write(self._settings)
        if self._stopping.is_set():
            process.stdin.close()
        async for line in process.stdout:
            if line == b"ready\n":
                self.ready.set()
        return await process.wait()


class _Absent(Child):
    """Stands where the proxy would, when there is none to run."""

    async def _keep_running(self) -> None:
        self.ready.set()
        await self._stopping.wait()


class Service:
    def __init__(self, url: str, admin_url: str, proxy: Child, worker: Child) -> None:
        self.url = url
        self.admin_url = admin_url
        self.proxy = proxy
        self.worker = worker

    async def until(self, event: asyncio.Event) -> None:
        """Wait for the event. Raises if a child turns out to be unable to start."""
        waiting = asyncio.create_task(event.wait())
        done, _ = await asyncio.wait(
            (waiting, self.proxy.task, self.worker.task), return_when=asyncio.FIRST_COMPLETED
        )
        waiting.cancel()
        for task in done:
            task.result()


@asynccontextmanager
async def running(
    settings: Settings, stderr: IO[bytes] | None = None, *, relaying: bool = True
) -> AsyncIterator[Service]:
    """The whole product. On leaving, the proxy drains, and then the worker stores the rest."""
    _check(settings, relaying)
    async with AsyncExitStack() as stack:
        claim = stack.enter_context(ExitStack())
        claim.enter_context(_claim(settings))
        listener = None
        if relaying:
            # Held here, so that clients wait, and are not refused, while a proxy starts again.
            listener = claim.enter_context(listen(settings.host, settings.port, "--port"))
        admin = stack.enter_context(
            listen(settings.admin_host, settings.admin_port, "--admin-port")
        )
        stopping = asyncio.Event()

        def is_ready() -> bool:
            return proxy.ready.is_set() and not stopping.is_set()

        runner = web.AppRunner(admin_app(settings, is_ready), access_log=None, shutdown_timeout=1)
        await runner.setup()
        stack.push_async_callback(runner.cleanup)

        if listener:
            proxy = Child("proxy", settings, stderr, listener.fileno())
        else:
            proxy = _Absent("proxy", settings, stderr)
        worker = Child("worker", settings, stderr)
        stack.push_async_callback(worker.stop, _WORKER_GRACE)
        stack.push_async_callback(proxy.stop, settings.drain_timeout + _WORKER_GRACE)
        # A successor may start while this one drains.
        stack.callback(claim.close)
        stack.callback(stopping.set)
        stack.callback(asyncio.create_task(keep_watch(settings, url_of(admin))).cancel)

        service = Service(url_of(listener) if listener else "", url_of(admin), proxy, worker)
        await service.until(proxy.ready)
        await web.SockSite(runner, admin).start()
        yield service


async def serve(
    settings: Settings, announce: Callable[[Service], None], *, relaying: bool = True
) -> None:
    """Run until SIGTERM or Ctrl-C. Another Ctrl-C cuts open streams short."""
    loop, stop = asyncio.get_running_loop(), asyncio.Event()
    serving = asyncio.current_task()
    assert serving

    def on_signals(action: Callable[[], object]) -> None:
        for number in (signal.SIGTERM, signal.SIGINT):
            loop.add_signal_handler(number, action)

    on_signals(serving.cancel)
    with suppress(asyncio.CancelledError):
        async with running(settings, relaying=relaying) as service:
            on_signals(stop.set)
            announce(service)
            await service.until(stop)
            log.info("stopping once open requests have ended; Ctrl-C again cuts them short")
            loop.add_signal_handler(signal.SIGINT, service.proxy.signal, signal.SIGQUIT)


def _check(settings: Settings, relaying: bool) -> None:
    """Find here what a child would only find after it had started."""
    if relaying and not settings.upstream:
        raise InputError(
            "there is no upstream to relay to; give one with --upstream URL, or give --no-proxy "
            "to take only posted exchanges"
        )
    if relaying:
        Router(settings)
    for packs in (settings.rules, *(d.rules for d in settings.deployments.values() if d.rules)):
        load_rules(packs)


def _claim(settings: Settings) -> AbstractContextManager[object]:
    """A spool has one worker, which would judge and store a second server's samples its own way."""
    try:
        lock = DataDir(settings.data_dir).root / "serve.lock"
        return FileLock(lock, timeout=1, mode=0o600).acquire()
    except Timeout:
        raise InputError(
            f"another `evalgap serve` is using {settings.data_dir}; give this one its own "
            "--data-dir, or give one server several upstreams"
        ) from None
