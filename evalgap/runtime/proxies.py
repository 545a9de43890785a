"""The processes that relay behind one port, which the supervisor treats as one."""

import asyncio
import signal
import socket
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from typing import IO

from evalgap.proxy.routing import Router
from evalgap.proxy.server import BACKLOG
from evalgap.proxy.siblings import new_table
from evalgap.runtime.children import DRAIN_GRACE, Child
from evalgap.runtime.listen import listen, url_of
from evalgap.settings import Settings


class Proxies:
    """One on each listener, started again whenever it ends. With no listener there is none."""

    def __init__(
        self, settings: Settings, stderr: IO[bytes] | None, listeners: Sequence[socket.socket]
    ) -> None:
        self.ready = asyncio.Event()
        self._stopping = asyncio.Event()
        self._table = new_table(len(listeners))
        table = self._table.fileno()
        self._children = [
            Child("proxy", settings, stderr, listener.fileno(), seat=(table, seat))
            for seat, listener in enumerate(listeners)
        ]
        self.task = asyncio.create_task(self._watch())
        """Raises if one of them cannot start."""

    def signal(self, number: signal.Signals) -> None:
        for child in self._children:
            child.signal(number)

    async def stop(self, grace: float) -> None:
        self._stopping.set()
        await asyncio.gather(*(child.stop(grace) for child in self._children))
        self._table.close()

    async def _watch(self) -> None:
        starting = asyncio.create_task(self._until_ready())
        try:
            await asyncio.gather(*(child.task for child in self._children))
            await self._stopping.wait()
        finally:
            starting.cancel()

    async def _until_ready(self) -> None:
        for child in self._children:
            await child.ready.wait()
        self.ready.set()


@contextmanager
def listening(settings: Settings) -> Iterator[list[socket.socket]]:
    """Held by the supervisor, so that clients wait, and are not refused, during a restart."""
    count = settings.proxy_workers
    with ExitStack() as stack:
        first = stack.enter_context(listen(settings.host, settings.port, "--port"))
        if count == 1 or sys.platform != "linux":
            yield [first] * count
            return
        # On one socket, whichever process wakes first takes most connections. Linux deals them
        # evenly to several. It would deal to another server's too, which `first` has ruled out.
        address, family = first.getsockname(), first.family
        first.close()
        yield [
            stack.enter_context(
                socket.create_server(address, family=family, backlog=BACKLOG, reuse_port=True)
            )
            for _ in range(count)
        ]


async def relay_only(settings: Settings, announce: Callable[[str], object]) -> None:
    """`evalgap proxy --workers N` outside a cluster. It takes signals as a lone proxy does."""
    Router(settings)
    loop, stop = asyncio.get_running_loop(), asyncio.Event()
    port = ExitStack()
    listeners = port.enter_context(listening(settings))
    proxies = Proxies(settings, None, listeners)

    def hurry() -> None:
        stop.set()
        proxies.signal(signal.SIGQUIT)

    def interrupt() -> None:
        stop.set()
        loop.add_signal_handler(signal.SIGINT, hurry)

    loop.add_signal_handler(signal.SIGTERM, stop.set)
    loop.add_signal_handler(signal.SIGINT, interrupt)
    loop.add_signal_handler(signal.SIGQUIT, hurry)
    ready = asyncio.create_task(proxies.ready.wait())
    stopped = asyncio.create_task(stop.wait())
    try:
        await asyncio.wait((ready, stopped, proxies.task), return_when=asyncio.FIRST_COMPLETED)
        if ready.done():
            announce(url_of(listeners[0]))
        await asyncio.wait((stopped, proxies.task), return_when=asyncio.FIRST_COMPLETED)
    finally:
        port.close()
        await proxies.stop(settings.drain_timeout + DRAIN_GRACE)
    await proxies.task
