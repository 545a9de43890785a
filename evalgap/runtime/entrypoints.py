"""The entry points of the proxy, drain, worker and console, alone or under the supervisor.

A supervised child reads its settings as one line on stdin, and writes one line on stdout when it is
ready. When stdin closes, its supervisor has gone or wants it to stop.
"""

import asyncio
import os
import signal
import socket
import sys
import threading
import time
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import asynccontextmanager, contextmanager, nullcontext, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import structlog

from evalgap.records import InputError
from evalgap.runtime.listen import listen, url_of
from evalgap.settings import Settings

_HUNG_SECONDS = 15 * 60
_NICENESS = 5


def supervised_settings() -> Settings:
    line = sys.stdin.buffer.readline()
    if not line:
        sys.exit(0)
    return Settings.model_validate_json(line)


def proxy_main(settings: Settings, inherited: int | None, slot: tuple[int, int] | None) -> None:
    """Run a proxy. `inherited` is the supervisor's listening socket."""
    from evalgap.proxy.server import run
    from evalgap.proxy.siblings import Siblings

    def announce(url: str) -> None:
        structlog.get_logger().info("relaying", url=url)

    if inherited is not None:
        listener, siblings = socket.socket(fileno=inherited), Siblings(*slot) if slot else None
        run(
            settings,
            listener,
            lifeline=sys.stdin.fileno(),
            siblings=siblings,
            on_ready=_report_ready,
        )
    elif settings.proxy_workers > 1:
        from evalgap.runtime.processes import relay_only

        asyncio.run(relay_only(settings, announce))
    else:
        listener = listen(settings.host, settings.port, "--port")
        run(settings, listener, on_ready=lambda: announce(url_of(listener)))


def worker_main(settings: Settings, *, supervised: bool, health_port: int | None = None) -> None:
    _run_in_background(supervised)
    liveness = Liveness()
    with (
        nullcontext()
        if health_port is None
        else serving_healthz(settings.admin_host, health_port, liveness)
    ):
        asyncio.run(_work(settings, supervised, liveness.beat))


def drain_main(settings: Settings) -> None:
    from evalgap.runtime.drain import run_drain

    async def drain() -> None:
        await run_drain(settings, _stop_event(supervised=True), _report_ready)

    _run_in_background(supervised=True)
    asyncio.run(drain())


def console_main(settings: Settings, inherited: int) -> None:
    """Run a supervised console. `inherited` is the loopback socket that is forwarded to."""
    _run_in_background(supervised=True)
    asyncio.run(
        _serve_console(settings, socket.socket(fileno=inherited), _report_ready, supervised=True)
    )


def console_alone(settings: Settings, announce: Callable[[str], None]) -> None:
    """Serve the console and the admin routes until SIGTERM or Ctrl-C. `announce` gets the URL."""
    from evalgap.console.auth import why_closed

    if cause := why_closed(settings):
        raise InputError(cause)
    with listen(settings.admin_host, settings.admin_port, "--port") as listener:
        url = url_of(listener)
        asyncio.run(_serve_console(settings, listener, lambda: announce(url), supervised=False))


class Liveness:
    """Whether the worker's loop is still turning.

    Waiting for Kafka, the store or a judge counts as alive, since a restart would fix nothing.
    """

    def __init__(self) -> None:
        self.beat()

    def beat(self) -> None:
        self._last = time.monotonic()

    @property
    def alive(self) -> bool:
        return time.monotonic() - self._last < _HUNG_SECONDS


@contextmanager
def serving_healthz(host: str, port: int, liveness: Liveness) -> Iterator[None]:
    """Serve a worker's `/healthz`, so that an orchestrator can restart one that hangs.

    It runs in a thread, as the worker's own loop may be busy for seconds.
    """

    class Handler(BaseHTTPRequestHandler):
        timeout = 5

        def do_GET(self) -> None:
            self.send_response(404 if self.path != "/healthz" else 200 if liveness.alive else 503)
            self.send_header("Content-Length", "0")
            self.end_headers()

        def log_message(self, *_: object) -> None: ...

    with ThreadingHTTPServer((host, port), Handler, bind_and_activate=False) as server:
        server.socket.close()
        server.socket = listen(host, port, "--health-port")
        threading.Thread(target=server.serve_forever, args=(0.2,), daemon=True).start()
        try:
            yield
        finally:
            server.shutdown()


def _run_in_background(supervised: bool) -> None:
    if supervised:
        # Ctrl-C reaches every process. This one is stopped later, once the proxy has drained.
        signal.signal(signal.SIGINT, signal.SIG_IGN)
    # Judging and reports can fill every core, and traffic comes first.
    os.nice(_NICENESS)


async def _work(settings: Settings, supervised: bool, beat: Callable[[], None]) -> None:
    from evalgap.runtime.worker.main import run_worker

    on_ready = _report_ready if supervised else lambda: None
    await run_worker(settings, _stop_event(supervised), on_ready, beat)


async def _serve_console(
    settings: Settings, listener: socket.socket, on_ready: Callable[[], None], *, supervised: bool
) -> None:
    from aiohttp import web

    from evalgap.console.admin import admin_app
    from evalgap.console.app import add_console

    stop = _stop_event(supervised)
    app = web.Application() if supervised else admin_app(settings, lambda: not stop.is_set())
    add_console(app, settings)
    runner = web.AppRunner(app, access_log=None, shutdown_timeout=1)
    await runner.setup()
    try:
        await web.SockSite(runner, listener).start()
        async with _cluster_duties(settings, listener) if settings.kafka.servers else nullcontext():
            on_ready()
            await stop.wait()
    finally:
        await runner.cleanup()


@asynccontextmanager
async def _cluster_duties(settings: Settings, listener: socket.socket) -> AsyncIterator[None]:
    """Post the webhooks and drain posted exchanges, as a cluster's console must."""
    from evalgap.alerting.notifier import run_notifier
    from evalgap.runtime.processes import DRAIN_GRACE, Child

    settings.key_for_hashes()
    drain = Child("drain", settings, None)
    notifier = asyncio.create_task(run_notifier(settings, url_of(listener)))
    try:
        yield
    finally:
        notifier.cancel()
        await drain.stop(DRAIN_GRACE)


def _stop_event(supervised: bool) -> asyncio.Event:
    loop, stop = asyncio.get_running_loop(), asyncio.Event()

    def on_lifeline_closed() -> None:
        loop.remove_reader(sys.stdin)
        stop.set()

    loop.add_signal_handler(signal.SIGTERM, stop.set)
    if supervised:
        loop.add_reader(sys.stdin, on_lifeline_closed)
    else:
        loop.add_signal_handler(signal.SIGINT, stop.set)
    return stop


def _report_ready() -> None:
    with suppress(BrokenPipeError):
        os.write(sys.stdout.fileno(), b"ready\n")
