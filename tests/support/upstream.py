"""A scripted upstream on loopback, which records raw requests and sends raw bytes.

    with Upstream(reply(b"{}")) as upstream:
        ...  # send something to upstream.url
        assert upstream.requests[0].body == b"..."

A script is a list of steps, or a function from the `Request` to one. A step is bytes to send, a
number of seconds to pause, a `threading.Event` to wait for, `CLOSE`, `RESET`, or a coroutine
function that is given the stream's reader and writer. It runs in a thread of its own, and shares
no parser with the proxy.
"""

import asyncio
import json
import socket
import struct
import threading
import time
from contextlib import suppress
from dataclasses import dataclass, field

CLOSE = object()
RESET = object()
LAST_CHUNK = b"0\r\n\r\n"


def head(status="200 OK", headers=()):
    """A status line and headers, whose names and values are text or bytes."""
    pairs = headers.items() if isinstance(headers, dict) else headers
    lines = [b"HTTP/1.1 " + _raw(status), *(_raw(n) + b": " + _raw(v) for n, v in pairs)]
    return b"\r\n".join(lines) + b"\r\n\r\n"


def chunk(data):
    return b"%x\r\n%b\r\n" % (len(data), data)


def reply(body=b"{}", status="200 OK", headers=(), content_type="application/json"):
    """The script of an answer with a length."""
    own = [("Content-Type", content_type), ("Content-Length", len(body))]
    return [head(status, [*own, *headers]) + body]


def stream(steps, status="200 OK", headers=(), content_type="text/event-stream", end=LAST_CHUNK):
    """The script of a chunked answer. Each step that is bytes becomes one chunk."""
    own = [("Content-Type", content_type), ("Transfer-Encoding", "chunked")]
    chunks = [chunk(step) if isinstance(step, bytes) else step for step in steps if step != b""]
    return [head(status, [*own, *headers]), *chunks, end]


def wait_until(condition, seconds=30):
    """Poll until the condition gives something true, and return that.

    The pauses grow with the wait, since polling a server takes CPU from the work that is awaited.
    """
    started = time.monotonic()
    while not (result := condition()):
        waited = time.monotonic() - started
        assert waited < seconds, f"still false after {seconds} s"
        time.sleep(min(0.005 + waited / 10, 0.2))
    return result


@dataclass
class Request:
    head: bytes
    connection: int
    """Which connection it came on, counted from 0."""
    body: bytes = b""
    complete: bool = False
    closed: threading.Event = field(default_factory=threading.Event)
    """Set once its connection has closed."""

    def __post_init__(self):
        start, *lines = self.head.removesuffix(b"\r\n\r\n").split(b"\r\n")
        self.method, self.target, _ = start.decode("latin-1").split(" ")
        self.headers = [tuple(line.split(b": ", 1)) for line in lines]

    def header(self, name):
        values = (v for n, v in self.headers if n.lower() == name.lower().encode())
        return next((value.decode("latin-1") for value in values), None)

    def json(self):
        return json.loads(self.body)


class Upstream:
    def __init__(self, script=None, *, early=(), tls=None):
        self.script = reply() if script is None else script
        self.early = early
        """A script that is played after a request's head, before its body is read."""
        self.requests = []
        """Each one is listed as soon as its head has arrived."""
        self.connections = 0
        self._tls = tls
        self._listener = socket.create_server(("127.0.0.1", 0), backlog=4096)
        self.port = self._listener.getsockname()[1]
        self.url = f"{'https' if tls else 'http'}://127.0.0.1:{self.port}"

    def __enter__(self):
        ready = threading.Event()
        self._thread = threading.Thread(target=lambda: asyncio.run(self._serve(ready)), daemon=True)
        self._thread.start()
        assert ready.wait(30)
        return self

    def __exit__(self, *_):
        self._loop.call_soon_threadsafe(self._stopping.set)
        self._thread.join(30)

    async def _serve(self, ready):
        self._loop, self._stopping = asyncio.get_running_loop(), asyncio.Event()
        server = await self._loop.create_server(
            lambda: _Connection(self._converse), sock=self._listener, ssl=self._tls, backlog=4096
        )
        ready.set()
        await self._stopping.wait()
        server.close()

    async def _converse(self, reader, writer):
        number, self.connections = self.connections, self.connections + 1
        closed = writer.transport.get_protocol().closed
        try:
            with suppress(OSError, EOFError):
                while True:
                    request = Request(await reader.readuntil(b"\r\n\r\n"), number, closed=closed)
                    self.requests.append(request)
                    await _play(self.early, request, reader, writer)
                    await _read_body(request, reader)
                    await _play(self.script, request, reader, writer)
            writer.close()
        except asyncio.CancelledError:
            writer.transport.abort()


class _Connection(asyncio.StreamReaderProtocol):
    """Notices that the peer has gone even while a script is waiting for something else."""

    def __init__(self, converse):
        self.reader = asyncio.StreamReader(limit=2**20)
        super().__init__(self.reader, converse)
        self.closed = threading.Event()

    def eof_received(self):
        self.closed.set()
        return super().eof_received()

    def connection_lost(self, exc):
        # The socket is closed only after this call, and until then the peer cannot know.
        asyncio.get_running_loop().call_soon(self.closed.set)
        super().connection_lost(exc)


async def _read_body(request, reader):
    pieces = []
    try:
        if request.header("transfer-encoding"):
            while size := int(await reader.readuntil(b"\r\n"), 16):
                pieces.append((await reader.readexactly(size + 2))[:-2])
            await reader.readexactly(2)
        else:
            pieces.append(await reader.readexactly(int(request.header("content-length") or 0)))
    finally:
        request.body = b"".join(pieces)
    request.complete = True


async def _play(script, request, reader, writer):
    for step in script(request) if callable(script) else script:
        if isinstance(step, bytes):
            writer.write(step)
            await writer.drain()
        elif isinstance(step, int | float):
            await asyncio.sleep(step)
        elif isinstance(step, threading.Event):
            while not step.is_set():
                await asyncio.sleep(0.02)
        elif step is CLOSE:
            raise EOFError
        elif step is RESET:
            linger = struct.pack("ii", 1, 0)
            writer.get_extra_info("socket").setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, linger)
            writer.transport.abort()
            raise EOFError
        else:
            await step(reader, writer)


def _raw(value):
    return value if isinstance(value, bytes) else str(value).encode()
