"""The supervisor's child processes: starting, restarting and stopping them."""

import asyncio
import signal
import socket
import sys
import time
from asyncio.subprocess import PIPE, Process
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from typing import IO

import structlog

from evalgap.proxy.routing import Router
from evalgap.proxy.server import BACKLOG
from evalgap.proxy.siblings import new_table
from evalgap.records import InputError
from evalgap.runtime.listen import listen, url_of
from evalgap.settings import Settings
from evalgap.settings.tokens import REVEAL

log = structlog.get_logger()

_BAD_INPUT = 2
_HEALTHY_SECONDS = 30
_MAX_BACKOFF = 30
_CONSOLE_GRACE = 5
DRAIN_GRACE = 30


class Child:
    """One process, restarted whenever it ends. entrypoints.py is the child's side."""

    def __init__(
        self,
        name: str,
        settings: Settings,
        stderr: IO[bytes] | None,
        listener: int | None = None,
        slot: tuple[int, int] | None = None,
    ) -> None:
        """A proxy's `slot` is the file that it shares with its siblings, and its index there."""
        self.name = name
        self.ready = asyncio.Event()
        self._up = False
        self._settled = asyncio.Event()
        self._settings = settings.model_dump_json(context=REVEAL).encode() + b"\n"
        self._stderr = stderr
        self._listener = listener
        self._slot = slot
        self._process: Process | None = None
        self._stopping = asyncio.Event()
        self.task = asyncio.create_task(self._keep_running())

    async def is_up(self) -> bool:
        """Whether the process is running and ready. Waits while it is starting."""
        await self._settled.wait()
        return self._up

    def signal(self, number: signal.Signals) -> None:
        if self._process:
            with suppress(ProcessLookupError):
                self._process.send_signal(number)

    async def stop(self, grace: float) -> None:
        """Stop restarting it, tell it to finish, and kill it after `grace` seconds."""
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
            self._settled.clear()
            try:
                code = await self._run_once()
            except OSError as error:
                code = -(error.errno or 1)
            self._settle(up=False)
            if self._stopping.is_set():
                return
            if code == _BAD_INPUT and not self.ready.is_set():
                raise InputError(f"the {self.name} cannot start with these settings")
            lasted = time.monotonic() - started
            backoff = 0.1 if lasted > _HEALTHY_SECONDS else min(2 * backoff + 0.1, _MAX_BACKOFF)
            log.error(f"the {self.name} ended; starting it again", exit_code=code)
            with suppress(TimeoutError):
                await asyncio.wait_for(self._stopping.wait(), backoff)

    async def _run_once(self) -> int:
        inherited = [] if self._listener is None else [self._listener]
        flags = [f"--listener={fd}" for fd in inherited] or ["--supervised"]
        if self._slot:
            inherited.append(self._slot[0])
            flags += ["--seat", *map(str, self._slot)]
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
                self._settle(up=True)
        return await process.wait()

    def _settle(self, *, up: bool) -> None:
        self._up = up
        self._settled.set()


class LazyConsole:
    """The console's process, started on first use: it costs memory, and is often not needed."""

    def __init__(self, settings: Settings, stderr: IO[bytes] | None) -> None:
        self._settings = settings
        self._stderr = stderr
        self._started: tuple[Child, socket.socket] | None = None
        self._stopped = False

    async def address(self) -> str | None:
        """Return the console's URL, starting it if necessary, or None while it is down."""
        if self._stopped:
            return None
        if not self._started:
            listener = listen("127.0.0.1", 0, "--admin-port")
            child = Child("console", self._settings, self._stderr, listener.fileno())
            self._started = child, listener
        child, listener = self._started
        return url_of(listener) if await child.is_up() else None

    async def stop(self) -> None:
        self._stopped = True
        if self._started:
            child, listener = self._started
            await child.stop(_CONSOLE_GRACE)
            listener.close()


class Proxies:
    """The proxy processes behind one port, managed as one: a `Child` for each listener."""

    def __init__(
        self, settings: Settings, stderr: IO[bytes] | None, listeners: Sequence[socket.socket]
    ) -> None:
        self.ready = asyncio.Event()
        self._stopping = asyncio.Event()
        self._table = new_table(len(listeners))
        table = self._table.fileno()
        self._children = [
            Child("proxy", settings, stderr, listener.fileno(), slot=(table, slot))
            for slot, listener in enumerate(listeners)
        ]
        self.task = asyncio.create_task(self._supervise())
        """Raises if one of them cannot start."""

    def signal(self, number: signal.Signals) -> None:
        for child in self._children:
            child.signal(number)

    async def stop(self, grace: float) -> None:
        self._stopping.set()
        await asyncio.gather(*(child.stop(grace) for child in self._children))
        self._table.close()

    async def _supervise(self) -> None:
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
    """Yield a listening socket for each proxy process.

    The supervisor holds them, so that during a restart clients wait and are not refused.
    """
    count = settings.proxy_workers
    with ExitStack() as stack:
        first = stack.enter_context(listen(settings.host, settings.port, "--port"))
        if count == 1 or sys.platform != "linux":
            yield [first] * count
            return
        # On a shared socket, whichever process wakes first takes most connections. With
        # SO_REUSEPORT, Linux spreads them evenly over several sockets. That would include another
        # server's, but binding `first` has shown that there is none.
        address, family = first.getsockname(), first.family
        first.close()
        yield [
            stack.enter_context(
                socket.create_server(address, family=family, backlog=BACKLOG, reuse_port=True)
            )
            for _ in range(count)
        ]


async def relay_only(settings: Settings, announce: Callable[[str], object]) -> None:
    """Run `evalgap proxy --workers N` outside a cluster, with a single proxy's signal handling."""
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
