"""Connections to an upstream, and the pool that reuses them.

They are built on aiohttp's parser. Its client is not used, because it rewrites headers, retries,
and discards what it has buffered when a stream breaks.
"""

import asyncio
import errno
import os
import socket
import ssl
from collections import deque
from collections.abc import Callable
from typing import cast

from aiohappyeyeballs import start_connection
from aiohttp import StreamReader
from aiohttp.base_protocol import BaseProtocol
from aiohttp.http import HttpProcessingError, HttpResponseParser, RawResponseMessage

from evalgap.proxy.errors import Cause, RelayError
from evalgap.proxy.framing import MAX_HEADERS, MAX_LINE, chunk, is_whole_chunks
from evalgap.proxy.routing import Origin

_READ_AHEAD = 64 * 1024
# The parser's buffer is emptied after each read, so its own flow control must never start.
_UNLIMITED = 2**30

ChunkSink = Callable[[bytes, bytes | None], bool]
"""Takes a piece of a body, and its raw chunk if it came as one. Returns whether it took it."""

# Requests are never retried, so one must not be sent on a socket that the upstream is closing. Most
# servers close an idle socket after 5 seconds, and gunicorn after 2.
_IDLE_SECONDS = 1.5
# Some servers, such as llama-server, promise keep-alive and then hang up just after a stream's last
# byte. So a socket is on trial for this long before it is reused, until one has stayed open. Trials
# always begin after a stream, and after plain answers only once the upstream has hung up on one.
_TRIAL_SECONDS = 0.25
_CONNECT_SECONDS = 30
_TCP_KEEPALIVE_SECONDS = 60


class UpstreamConnection(asyncio.Protocol):
    """One connection, which carries one exchange at a time, from `begin` until `finished`."""

    _transport: asyncio.Transport
    _tcp: asyncio.Transport
    """The transport below TLS, where reading is paused.

    uvloop's TLS layer would drop what it holds if the peer hung up.
    """
    _parser: HttpResponseParser
    _has_body: bool

    def __init__(self, origin: Origin) -> None:
        self._origin = origin
        self._loop = asyncio.get_running_loop()
        self._no_flow_control = BaseProtocol(self._loop)
        self._heads: deque[RawResponseMessage] = deque()
        self._body: StreamReader | None = None
        self._pieces: list[bytes] = []
        self._unread = 0
        self._waiter: asyncio.Future[None] | None = None
        self._sink: ChunkSink | None = None
        self._failure: RelayError | None = None
        self._sent = self._keep_alive = self._ends_at_close = self._tunnel = False
        self._between_chunks = False
        """The parser has seen only whole chunks, so a whole chunk can safely bypass it."""
        self.finished = True
        """The whole answer has arrived."""
        self.streamed = False
        """The latest answer came in chunks."""
        self.hung_up = False
        """The upstream closed it."""
        self.congestion: asyncio.Future[None] | None = None
        """Set while the upstream reads too slowly, and done once it has caught up."""

    @property
    def reusable(self) -> bool:
        done = self._sent and self.finished and self._keep_alive
        # Data that one client left unread must never become part of another's answer.
        leftovers = self._heads or self._pieces or self.congestion
        return done and not leftovers and not self._transport.is_closing()

    async def secure(self, tls: ssl.SSLContext) -> None:
        if self._tcp.is_closing():
            raise ConnectionResetError
        name = self._origin.host.rstrip(".")
        transport = await self._loop.start_tls(self._tcp, self, tls, server_hostname=name)
        self._transport = cast(asyncio.Transport, transport)

    def begin(self, method: str, has_body: bool) -> None:
        self._parser = HttpResponseParser(
            self._no_flow_control,
            self._loop,
            _UNLIMITED,
            response_with_body=method != "HEAD",
            read_until_eof=True,
            auto_decompress=False,
            max_line_size=MAX_LINE,
            max_field_size=MAX_LINE,
            max_headers=MAX_HEADERS,
        )
        self._body = None
        self._has_body = has_body
        self._sent = self._ends_at_close = self._between_chunks = self.finished = False

    def send(self, data: bytes, last: bool = False) -> None:
        """Write to the upstream. If it has closed, `head` and `more` raise the error."""
        if not self._transport.is_closing():
            self._transport.write(data)
        self._sent = last
        self._wake()

    async def head(self) -> RawResponseMessage:
        """Return the next status and headers. Interim ones, such as 100 Continue, come first."""
        while not self._heads:
            await self._wait()
        return self._heads.popleft()

    def take(self) -> bytes:
        """Return as much of the body as has arrived."""
        data = b"".join(self._pieces)
        self._pieces.clear()
        self._resume_reading()
        return data

    async def more(self, sink: ChunkSink) -> None:
        """Wait for more of the body, or its end. A failure is raised only after every byte.

        Pieces before the last are offered to `sink` as they arrive, and the wait goes on while it
        takes them. That saves an iteration of the event loop for each chunk of a stream.
        """
        self._sink = sink
        try:
            while not self._pieces and not self.finished:
                await self._wait()
        finally:
            self._sink = None

    def fail(self, failure: RelayError) -> None:
        self._failure = self._failure or failure
        self._transport.abort()
        self._wake()

    def close(self) -> None:
        # Flush a tunnel's last frames. An abandoned request needs no flush.
        if self._tunnel or self.reusable:
            self._transport.close()
        else:
            self._transport.abort()

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = self._tcp = cast(asyncio.Transport, transport)

    def data_received(self, data: bytes) -> None:
        if self.finished:
            # Whatever this is, it must not be taken for the answer to someone else's request.
            self._transport.abort()
            return
        if self._between_chunks and self._sink and not self._pieces:
            # A stream's usual read is one chunk. Parsing and framing it again cost a third more.
            piece = data[data.find(b"\n") + 1 : -2]
            if piece and data == chunk(piece, False) and self._sink(piece, data):
                if self._origin.timeout:
                    self._wake()
                return
        self._unread += len(data)
        if self._unread > _READ_AHEAD:
            self._tcp.pause_reading()
        try:
            self._parse(data)
        except HttpProcessingError:
            self._fail_with("upstream_broke", "sent something that is not valid HTTP")
        if self._body is not None and not self._tunnel and not self._body.exception():
            piece, self.finished = self._body.read_nowait(), self._body.is_eof()
            if piece and not self._offer(piece):
                self._pieces.append(piece)
            if not (self._pieces or self._heads or self.finished or self._origin.timeout):
                self._resume_reading()
                return  # The waiter has nothing to read and no timer to restart.
        self._wake()

    def eof_received(self) -> None:
        self.hung_up = True
        # An orderly close would wait for the upstream to read the rest, which it may never do.
        if self._transport.get_write_buffer_size():
            self._transport.abort()

    def connection_lost(self, exc: Exception | None) -> None:
        self.hung_up |= exc is not None
        if self._ends_at_close and not exc and not self._failure:
            self.finished = True
        self._failure = self._failure or self._error(
            "upstream_broke", "closed the connection before it had answered in full"
        )
        self.resume_writing()

    def pause_writing(self) -> None:
        self.congestion = self._loop.create_future()
        self._wake()

    def resume_writing(self) -> None:
        if self.congestion and not self.congestion.done():
            self.congestion.set_result(None)
        self.congestion = None
        self._wake()

    def _offer(self, piece: bytes) -> bool:
        if self._sink is None or self._pieces or self.finished:
            return False
        return self._sink(piece, None)

    def _parse(self, data: bytes) -> None:
        # Feed a head by itself, or a parse error in the bytes after it would lose it too.
        while data and self._body is None:
            head, blank_line, data = data.partition(b"\r\n\r\n")
            data = self._feed(head + blank_line) + data
        if data and self._tunnel:
            self._pieces.append(data)
        elif data:
            self._between_chunks = self._between_chunks and is_whole_chunks(data)
            self._feed(data)

    def _feed(self, data: bytes) -> bytes:
        messages, _, rest = self._parser.feed_data(data)
        for head, body in messages:
            if self._body is not None:
                self._keep_alive = False  # It answered twice.
                break
            self._heads.append(head)
            if head.code >= 200 or head.code == 101:
                self._body = body
                self._tunnel = head.code == 101
                # A server that refuses a request may leave its body unread. It would take that
                # for the start of the next one, and quote it to another client in its error.
                refused = self._has_body and head.code >= 300
                self._keep_alive = not (head.should_close or self._tunnel or refused)
                self.streamed = bool(head.chunked)
                self._between_chunks = self.streamed and not self._tunnel
                framed = self.streamed or "Content-Length" in head.headers
                self._ends_at_close = self._tunnel or not framed
        return rest

    async def _wait(self) -> None:
        if self._failure:
            raise self._failure
        self._resume_reading()
        self._waiter = self._loop.create_future()
        timeout = self._origin.timeout
        # The timeout runs only while waiting for the upstream, not while the client uploads.
        if timeout is None or self._tunnel or not (self._sent or self.congestion):
            await self._waiter
            return
        problem = f"was silent for {timeout:g} seconds"
        timer = self._loop.call_later(timeout, self._fail_with, "upstream_timeout", problem)
        try:
            await self._waiter
        finally:
            timer.cancel()

    def _wake(self) -> None:
        if self._waiter and not self._waiter.done():
            self._waiter.set_result(None)

    def _resume_reading(self) -> None:
        paused, self._unread = self._unread > _READ_AHEAD, 0
        if paused and not self._tcp.is_closing():
            self._tcp.resume_reading()

    def _fail_with(self, cause: Cause, problem: str) -> None:
        self.fail(self._error(cause, problem))

    def _error(self, cause: Cause, problem: str) -> RelayError:
        return RelayError(cause, f"the upstream {self._origin.name} {problem}")


class ConnectionPool:
    """The connections to one upstream: one for each open request, and none idle for long."""

    def __init__(self, origin: Origin) -> None:
        self._origin = origin
        self._loop = asyncio.get_running_loop()
        self._idle: dict[UpstreamConnection, float] = {}
        """Idle connections, and when each expires."""
        self._sweeper: asyncio.TimerHandle | None = None
        self._on_trial: set[UpstreamConnection] = set()
        self._stays_open = {False: True, True: False}
        """Whether the upstream keeps a connection open, keyed by whether it streamed its answer."""

    async def acquire(self) -> UpstreamConnection:
        while self._idle:
            connection, expiry = self._idle.popitem()
            if connection.reusable and self._loop.time() < expiry:
                return connection
            self._discard(connection)

        name, timeout = self._origin.name, self._origin.timeout
        limit = min(timeout or _CONNECT_SECONDS, _CONNECT_SECONDS)
        try:
            async with asyncio.timeout(limit):
                return await self._connect()
        except TimeoutError:
            raise RelayError(
                "upstream_timeout" if limit == timeout else "upstream_unreachable",
                f"cannot reach the upstream {name}: no connection within {limit:g} seconds",
            ) from None
        except OSError as error:
            message = f"cannot reach the upstream {name}: {_explain(error)}"
            raise RelayError("upstream_unreachable", message) from None

    def release(self, connection: UpstreamConnection) -> None:
        if not connection.reusable:
            self._discard(connection)
        elif not self._stays_open[connection.streamed]:
            self._on_trial.add(connection)
            expiry = self._loop.time() + _IDLE_SECONDS
            self._loop.call_later(_TRIAL_SECONDS, self._end_trial, connection, expiry)
        else:
            self._keep(connection, self._loop.time() + _IDLE_SECONDS)

    def close(self) -> None:
        for connection in (*self._idle, *self._on_trial):
            connection.close()
        self._idle.clear()

    def _keep(self, connection: UpstreamConnection, expiry: float) -> None:
        self._idle[connection] = expiry
        self._sweeper = self._sweeper or self._loop.call_later(_IDLE_SECONDS, self._sweep)

    def _end_trial(self, connection: UpstreamConnection, expiry: float) -> None:
        self._on_trial.remove(connection)
        if connection.reusable:
            self._stays_open[connection.streamed] = True
            self._keep(connection, expiry)
        else:
            self._discard(connection)

    def _discard(self, connection: UpstreamConnection) -> None:
        if connection.hung_up:
            self._stays_open[connection.streamed] = False
        connection.close()

    def _sweep(self) -> None:
        now = self._loop.time()
        for connection in [idle for idle, expiry in self._idle.items() if expiry <= now]:
            del self._idle[connection]
            self._discard(connection)
        self._sweeper = self._loop.call_later(0.25, self._sweep) if self._idle else None

    async def _connect(self) -> UpstreamConnection:
        origin = self._origin
        addresses = await self._loop.getaddrinfo(origin.host, origin.port, type=socket.SOCK_STREAM)
        sock = await start_connection(addresses, happy_eyeballs_delay=0.25)
        # TCP keep-alive stops a NAT from dropping the connection while a model thinks for minutes,
        # and detects a dead host.
        sock.setsockopt(socket.SOL_SOCKET, socket.SO_KEEPALIVE, 1)
        if hasattr(socket, "TCP_KEEPIDLE"):
            sock.setsockopt(socket.IPPROTO_TCP, socket.TCP_KEEPIDLE, _TCP_KEEPALIVE_SECONDS)
        _, connection = await self._loop.create_connection(
            lambda: UpstreamConnection(origin), sock=sock
        )
        if origin.tls:
            await connection.secure(origin.tls)
        return connection


def _explain(error: OSError) -> str:
    """Describe a connection error without any address, since clients read it."""
    if isinstance(error, ssl.SSLCertVerificationError):
        return f"its TLS certificate is not trusted ({error.verify_message.partition(',')[0]})"
    if isinstance(error, ssl.SSLError):
        return f"the TLS handshake failed ({error.reason})"
    if isinstance(error, socket.gaierror):
        return "its host name was not found"
    if isinstance(error, ConnectionResetError):
        return "it closed the connection during the TLS handshake"
    # There is no errno when a name has several addresses that failed in different ways.
    return os.strerror(error.errno or errno.ECONNREFUSED).lower()
