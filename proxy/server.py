"""The proxy's process: it serves until it is told to stop, then lets open requests finish."""

import asyncio
import ctypes
import gc
import os
import platform
import resource
import signal
import socket
import struct
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import cast

import uvloop
from aiohttp import web

from evalgap.proxy.client import Client
from evalgap.proxy.relay import Relay
from evalgap.proxy.siblings import Siblings
from evalgap.proxy.writer import Writer
from evalgap.settings import Settings
from evalgap.telemetry.logs import RateLimitedLog

BACKLOG = 4096
_SLICE_NANOSECONDS = 100_000
# Python has no wrapper for it, nor has glibc before 2.41.
_SCHED_SETATTR = {"x86_64": 314, "aarch64": 274}

_DRAIN_STEP_SECONDS = 0.1
# macOS reports no hard limit on open files, and refuses a soft one above this.
_MACOS_OPEN_MAX = 10240


def run(
    settings: Settings,
    listener: socket.socket,
    *,
    lifeline: int | None = None,
    siblings: Siblings | None = None,
    on_ready: Callable[[], None] | None = None,
) -> None:
    """Serve on a listening socket until SIGTERM, SIGINT or the end of the file `lifeline`.

    A second SIGINT, or SIGQUIT, cuts the drain short. Call this from the main thread.
    """

    async def main() -> None:
        server = Server(settings, siblings)
        _stop_on_signals(server)
        if lifeline is not None:
            _stop_at_eof(server, lifeline)
        await server.serve(listener, on_ready)

    _allow_many_sockets()
    _request_short_time_slices()
    # Otherwise each full collection would walk every module's objects while requests wait.
    gc.freeze()
    uvloop.run(main())


class Server:
    """Accepts connections and drains them on shutdown. Create and use it on the event loop."""

    def __init__(self, settings: Settings, siblings: Siblings | None = None) -> None:
        self._drain_timeout = settings.drain_timeout
        self._writer = Writer(settings, siblings or Siblings())
        self._relay = Relay(settings, self._writer)
        self._http = web.Server(self._relay.handle, handler_cancellation=True)
        self._stopping = asyncio.Event()
        self._hurried = False

    async def serve(self, listener: socket.socket, on_ready: Callable[[], None] | None) -> None:
        acceptor = await asyncio.get_running_loop().create_server(
            lambda: Client(self._http, self._relay.report), sock=listener, backlog=BACKLOG
        )
        self._writer.start()
        try:
            if on_ready:
                on_ready()
            await self._stopping.wait()
        finally:
            acceptor.close()
            await self._drain()
            self._relay.close()
            await asyncio.to_thread(self._writer.stop)

    def stop(self, hurry: bool = False) -> None:
        self._hurried |= hurry
        self._stopping.set()

    async def _drain(self) -> None:
        """Let open requests finish. aiohttp's own shutdown would stop reading uploads."""
        loop = asyncio.get_running_loop()
        deadline = loop.time() + self._drain_timeout
        await asyncio.sleep(0)  # A connection is listed one loop iteration after it is accepted.
        while self._clients():
            for client in self._clients():
                client.draining = True
            # Waiting first lets in the requests that were already on their way.
            await asyncio.sleep(_DRAIN_STEP_SECONDS)
            overdue = self._hurried or loop.time() >= deadline
            if overdue and (count := len(self._clients())):
                RateLimitedLog().warn("cutting connections that are still open", count=str(count))
            for client in self._clients():
                if overdue:
                    client.abort()
                elif client.request is None:
                    client.force_close()

    def _clients(self) -> list[Client]:
        return cast(list[Client], self._http.connections)


def _stop_on_signals(server: Server) -> None:
    loop = asyncio.get_running_loop()
    interrupted = False

    def interrupt() -> None:
        # A supervisor may pass one Ctrl-C on as SIGTERM, so only interrupts are counted.
        nonlocal interrupted
        server.stop(hurry=interrupted)
        interrupted = True

    loop.add_signal_handler(signal.SIGINT, interrupt)
    loop.add_signal_handler(signal.SIGTERM, server.stop)
    loop.add_signal_handler(signal.SIGQUIT, server.stop, True)


def _stop_at_eof(server: Server, lifeline: int) -> None:
    loop = asyncio.get_running_loop()

    def check() -> None:
        with suppress(ConnectionError):
            if os.read(lifeline, 4096):
                return
        loop.remove_reader(lifeline)
        server.stop()

    loop.add_reader(lifeline, check)


def _allow_many_sockets() -> None:
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    try:
        resource.setrlimit(resource.RLIMIT_NOFILE, (hard, hard))
    except (OSError, ValueError):
        with suppress(OSError, ValueError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, _MACOS_OPEN_MAX), hard))


def _request_short_time_slices() -> None:
    """Let a request preempt other work on the proxy's core, such as the worker.

    Linux lets a busy process finish its time slice, a millisecond or more, even if it is niced.
    Since 6.12 a task with shorter slices may preempt it on waking, without gaining a larger share
    of the CPU. This applies to the calling thread and those that it starts. If the kernel refuses,
    nothing changes.
    """
    call = _SCHED_SETATTR.get(platform.machine())
    if sys.platform == "linux" and call and os.sched_getscheduler(0) == os.SCHED_OTHER:
        nice = os.getpriority(os.PRIO_PROCESS, 0)
        # struct sched_attr: size, policy, flags, nice, priority, runtime, deadline, period.
        attributes = struct.pack(
            "IIQiIQQQ", 48, os.SCHED_OTHER, 0, nice, 0, _SLICE_NANOSECONDS, 0, 0
        )
        ctypes.CDLL(None).syscall(call, 0, attributes, 0)
