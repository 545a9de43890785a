"""The client's side of the proxy: its connection, and the replies that are written to it."""

import asyncio
import socket
import struct
from collections.abc import Callable
from typing import Any, cast

from aiohttp import HttpVersion11, web
from aiohttp.http import RawResponseMessage

from evalgap.proxy import framing
from evalgap.proxy.errors import RelayError

_READ_AHEAD = 64 * 1024


class Client(web.RequestHandler):
    """One client connection. aiohttp handles parsing, keep-alive and pipelining."""

    wire: asyncio.Transport
    """The transport. Unlike aiohttp's `transport`, it stays set while a closed socket flushes."""

    def __init__(self, server: web.Server, on_failure: Callable[[RelayError], None]) -> None:
        super().__init__(
            server,
            loop=asyncio.get_running_loop(),
            access_log=None,  # type: ignore[arg-type]  # Documented, but not in the annotation.
            auto_decompress=False,
            lingering_time=0,
            read_bufsize=_READ_AHEAD,
            max_line_size=framing.MAX_LINE,
            max_field_size=framing.MAX_LINE,
            max_headers=framing.MAX_HEADERS,
        )
        self._on_failure = on_failure
        self.request: web.BaseRequest | None = None
        self.draining = False
        self.aborted = False

    def serve(self, request: web.BaseRequest | None) -> None:
        self.request = request
        self._check_upload()

    def abort(self) -> None:
        self.aborted = True
        self.wire.abort()

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self.wire = cast(asyncio.Transport, transport)
        super().connection_made(transport)

    def data_received(self, data: bytes) -> None:
        super().data_received(data)
        self._check_upload()

    def eof_received(self) -> None:
        # An orderly close would keep the upstream working until the client had read what waits.
        if self.request is not None:
            self.wire.abort()

    def handle_error(
        self,
        request: web.BaseRequest,
        status: int = 500,
        exc: BaseException | None = None,
        message: str | None = None,
    ) -> web.StreamResponse:
        """Reply to a request that could not be parsed. aiohttp's reply would quote its keys."""
        if status != 400:
            # A handler raised, and its answer may be half written, so none is added.
            self._on_failure(RelayError("proxy_error", "the proxy failed while ending a request"))
            return _CLOSE
        failure = RelayError("malformed_request", "the request is malformed, or its head too long")
        self._on_failure(failure)
        reply = ClientReply(self, request)
        reply.fail(failure)
        return reply.handler_result()

    def _check_upload(self) -> None:
        # aiohttp queues a parse error behind the open request, whose body then never ends.
        # Nothing else can be queued while a body is still arriving.
        if self._messages and self.request is not None and not self.request.content.is_eof():
            failure = RelayError("malformed_request", "the request's chunks are malformed")
            self.request.content.set_exception(failure)


class ClientReply:
    """The reply to one request, written as raw bytes.

    Writing raises ConnectionError once the client has left.
    """

    def __init__(self, client: Client, request: web.BaseRequest) -> None:
        self._client = client
        self._request = request
        self._head = b""
        self._started = self.chunked = self._ends_at_close = self._keep_alive = False

    def send_interim(self, interim: RawResponseMessage) -> None:
        if self._request.version >= HttpVersion11:
            self._send(framing.response_head(interim.code, interim.reason, interim.raw_headers))

    def start(self, answer: RawResponseMessage) -> None:
        """Prepare the head. It is sent with the first `write`, so a short reply is one packet."""
        bodiless = self._request.method == "HEAD" or answer.code in (101, 204, 304)
        if not bodiless and (answer.chunked or "Content-Length" not in answer.headers):
            self.chunked = self._request.version >= HttpVersion11
            self._ends_at_close = not self.chunked
        extra = framing.UPGRADE if answer.code == 101 else self._decide_keep_alive()
        if self.chunked and not answer.chunked:
            extra += b"Transfer-Encoding: chunked\r\n"
        self._started = True
        self._head = framing.response_head(
            answer.code,
            answer.reason,
            answer.raw_headers,
            chunked=self.chunked and bool(answer.chunked),
            extra=extra,
        )

    def write(self, data: bytes, last: bool) -> None:
        head, self._head = self._head, b""
        self._send(head + (framing.chunk(data, last) if self.chunked else data))

    def fail(self, failure: RelayError) -> None:
        """Reply with the error, or break the connection if the reply has already started."""
        wire = self._client.wire
        if wire.is_closing():
            return
        if self._started:
            self._keep_alive = False
            if self._ends_at_close:
                # To an HTTP/1.0 client, an orderly close would say that the answer is whole.
                reset = struct.pack("ii", 1, 0)
                wire.get_extra_info("socket").setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, reset)
            self._client.force_close()
            return
        body, status = failure.body(), failure.status
        headers = [(b"Content-Type", b"application/json"), (b"Content-Length", b"%d" % len(body))]
        head = framing.response_head(
            status, status.phrase, headers, extra=self._decide_keep_alive()
        )
        self._started = True
        wire.write(head if self._request.method == "HEAD" else head + body)

    def handler_result(self) -> web.StreamResponse:
        """Return the response to hand back to aiohttp, which must write nothing more."""
        return _STAY_OPEN if self._keep_alive and not self._client.draining else _CLOSE

    def _decide_keep_alive(self) -> bytes:
        request = self._request
        self._keep_alive = (
            request.keep_alive
            # A client that is answered early may never send the rest of its body.
            and request.content.is_eof()
            # aiohttp would give a chunked body's last trailer to the next request, as a header.
            and "Transfer-Encoding" not in request.headers
            and request.method != "CONNECT"
            and not self._ends_at_close
            and not self._client.draining
        )
        if not self._keep_alive:
            return b"Connection: close\r\n"
        return b"" if request.version >= HttpVersion11 else b"Connection: keep-alive\r\n"

    def _send(self, data: bytes) -> None:
        if self._client.wire.is_closing():
            raise ConnectionResetError
        self._client.wire.write(data)


class _AlreadyWritten(web.StreamResponse):
    """A response that makes aiohttp write nothing, and only keep or close the connection."""

    def __init__(self, keep_alive: bool) -> None:
        super().__init__()
        self._stays_open = keep_alive

    @property
    def keep_alive(self) -> bool:
        return self._stays_open

    async def prepare(self, request: web.BaseRequest) -> Any:
        # A client that sends request after request and reads no answer is made to wait here.
        await request.writer.drain()

    async def write_eof(self, data: bytes = b"") -> None:
        pass


_STAY_OPEN, _CLOSE = _AlreadyWritten(True), _AlreadyWritten(False)
