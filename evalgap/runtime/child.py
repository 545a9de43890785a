"""How a proxy or a worker runs, alone or under the supervisor.

A supervised child reads its settings as one line on stdin, and writes one line on stdout when
it is ready. When stdin closes, its supervisor has gone or wants it to stop.
"""

import asyncio
import os
import signal
import socket
import sys
from contextlib import suppress

import structlog

from evalgap.runtime.listen import listen, url_of
from evalgap.settings import Settings

_WORKER_NICENESS = 5


def supervised_settings() -> Settings:
    line = sys.stdin.buffer.readline()
    if not line:
        sys.exit(0)
    return Settings.model_validate_json(line)


def proxy_main(settings: Settings, inherited: int | None) -> None:
    """`inherited` is the supervisor's listening socket."""
    from evalgap.proxy.server import run

    if inherited is None:
        listener = listen(settings.host, settings.port, "--port")
        url = url_of(listener)
        run(settings, listener, on_ready=lambda: structlog.get_logger().info("relaying", url=url))
    else:
        listener = socket.socket(fileno=inherited)
        run(settings, listener, lifeline=sys.stdin.fileno(), on_ready=_say_ready)


def worker_main(settings: Settings, *, supervised: bool) -> None:
    if supervised:
        # Ctrl-C reaches every process. This one is stopped last, to store what the proxy drains.
        signal.signal(signal.SIGINT, signal.SIG_IGN)
    # Judging can fill every core, and traffic comes first.
    os.nice(_WORKER_NICENESS)
    asyncio.run(_work(settings, supervised))


async def _work(settings: Settings, supervised: bool) -> None:
    from evalgap.runtime.worker import run_worker

    loop, stop = asyncio.get_running_loop(), asyncio.Event()

    def on_lifeline_closed() -> None:
        loop.remove_reader(sys.stdin)
        stop.set()

    loop.add_signal_handler(signal.SIGTERM, stop.set)
    if supervised:
        loop.add_reader(sys.stdin, on_lifeline_closed)
    else:
        loop.add_signal_handler(signal.SIGINT, stop.set)
    await run_worker(settings, stop, _say_ready if supervised else lambda: None)


def _say_ready() -> None:
    with suppress(BrokenPipeError):
        os.write(sys.stdout.fileno(), b"ready\n")
