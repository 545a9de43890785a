"""The supervisor of `evalgap serve`: runs the other processes, and serves the admin port.

It runs a proxy, a worker and a console; in a cluster, only a proxy and its drain. It loads no model
and opens no store, so no failure of monitoring can take the proxy down.
"""

import asyncio
import signal
from collections.abc import AsyncIterator, Callable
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

from evalgap.alerting.notifier import run_notifier
from evalgap.console.admin import admin_app, forward_to_console
from evalgap.console.auth import why_closed
from evalgap.judges.rules import load_rules
from evalgap.proxy.routing import Router
from evalgap.queue.spool import expire_samples
from evalgap.records import InputError
from evalgap.runtime.listen import listen, url_of
from evalgap.runtime.processes import Child, LazyConsole, Proxies, listening
from evalgap.settings import Settings
from evalgap.settings.data_dir import DataDir

log = structlog.get_logger()

_WORKER_GRACE = 30


class Service:
    def __init__(self, url: str, admin_url: str, proxy: Proxies, worker: Child) -> None:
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
    """Run all the processes. On exit the proxy drains, and then the worker stores the rest."""
    _check_settings(settings, relaying)
    async with AsyncExitStack() as stack:
        claim = stack.enter_context(ExitStack())
        claim.enter_context(_claim(settings))
        listeners = claim.enter_context(listening(settings)) if relaying else []
        admin = stack.enter_context(
            listen(settings.admin_host, settings.admin_port, "--admin-port")
        )
        stopping = asyncio.Event()

        def is_ready() -> bool:
            return proxy.ready.is_set() and not stopping.is_set()

        app, console = admin_app(settings, is_ready, local=True), LazyConsole(settings, stderr)
        if not settings.kafka.servers:
            forward_to_console(app, settings, console.address)
        stack.push_async_callback(console.stop)
        runner = web.AppRunner(app, access_log=None, shutdown_timeout=1)
        await runner.setup()
        stack.push_async_callback(runner.cleanup)

        proxy = Proxies(settings, stderr, listeners)
        worker = Child("drain" if settings.kafka.servers else "worker", settings, stderr)
        stack.push_async_callback(worker.stop, _WORKER_GRACE)
        stack.push_async_callback(proxy.stop, settings.drain_timeout + _WORKER_GRACE)
        # A successor may start while this one drains.
        stack.callback(claim.close)
        stack.callback(stopping.set)
        stack.callback(
            asyncio.create_task(run_notifier(settings, url_of(admin), local=True)).cancel
        )
        stack.callback(asyncio.create_task(expire_samples(settings)).cancel)

        service = Service(url_of(listeners[0]) if listeners else "", url_of(admin), proxy, worker)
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
            if not settings.kafka.servers and (cause := why_closed(settings)):
                log.warning("the console is closed", cause=cause)
            announce(service)
            await service.until(stop)
            log.info("stopping once open requests have ended; Ctrl-C again cuts them short")
            loop.add_signal_handler(signal.SIGINT, service.proxy.signal, signal.SIGQUIT)


def _check_settings(settings: Settings, relaying: bool) -> None:
    """Raise InputError now for what a child would find only after it had started."""
    if relaying and not settings.upstream:
        raise InputError(
            "there is no upstream to relay to; give one with --upstream URL, or give --no-proxy "
            "to take only posted exchanges"
        )
    if relaying:
        Router(settings)
    settings.key_for_hashes()
    if settings.kafka.servers:
        from evalgap.queue.kafka.connection import client_options

        client_options(settings.kafka)
    for packs in (settings.rules, *(d.rules for d in settings.deployments.values() if d.rules)):
        load_rules(packs)


def _claim(settings: Settings) -> AbstractContextManager[object]:
    """Lock the data directory.

    A spool has one worker, which would judge and store a second server's samples with the wrong
    settings.
    """
    try:
        lock = DataDir(settings.data_dir).serve_lock
        return FileLock(lock, timeout=1, mode=0o600).acquire()
    except Timeout:
        raise InputError(
            f"another `evalgap serve` is using {settings.data_dir}; give this one its own "
            "--data-dir, or give one server several upstreams"
        ) from None
