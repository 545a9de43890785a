"""Relays one exchange from the client to the upstream and back.

After a WebSocket handshake, the bytes are tunnelled without being read.
"""

import asyncio
from contextlib import suppress
from typing import cast

from aiohttp import web
from aiohttp.http import WebSocketReader

from evalgap.proxy import framing
from evalgap.proxy.capture import UNSAMPLED, Recorder
from evalgap.proxy.client import Client, ClientReply
from evalgap.proxy.errors import RelayError
from evalgap.proxy.routing import RequestRoute, Router
from evalgap.proxy.upstream import ConnectionPool, UpstreamConnection
from evalgap.proxy.writer import Writer
from evalgap.settings import Settings
from evalgap.telemetry.logs import RateLimitedLog, describe

_LINGER_SECONDS = 10


class Relay:
    """The request handler, with the state that all exchanges share."""

    def __init__(self, settings: Settings, writer: Writer) -> None:
        self.router = Router(settings)
        self.pools = {origin: ConnectionPool(origin) for origin in self.router.origins.values()}
        self.recorder = Recorder(settings, writer)
        self.max_body = int(settings.limits.request_body)
        self._writer = writer
        self._warnings = RateLimitedLog()

    async def handle(self, request: web.BaseRequest) -> web.StreamResponse:
        client = cast(Client, request.protocol)
        reply = ClientReply(client, request)
        client.serve(request)
        try:
            if not client.wire.is_closing():
                await _Exchange(self, client, request, reply).run()
        finally:
            client.serve(None)
        return reply.handler_result()

    def report(self, failure: RelayError) -> None:
        self._writer.count_error(failure.cause)
        self._warnings.warn("a request was not relayed", cause=failure.cause, detail=str(failure))

    def close(self) -> None:
        for pool in self.pools.values():
            pool.close()


class _Exchange:
    """One request and its response. aiohttp cancels `run` as soon as the client leaves."""

    def __init__(
        self, relay: Relay, client: Client, request: web.BaseRequest, reply: ClientReply
    ) -> None:
        self._relay = relay
        self._client = client
        self._request = request
        self._reply = reply
        self._observer = UNSAMPLED
        self._upload: asyncio.Task[None] | None = None
        self._received = 0
        self._body_complete = False

    async def run(self) -> None:
        try:
            await self._answer()
            if not self._body_complete and not self._client.wire.is_closing():
                await self._linger()
        finally:
            if self._upload:
                self._upload.cancel()
            self._observer.close(cut_short=self._client.aborted)

    async def _answer(self) -> None:
        request = self._request
        try:
            route = self._relay.router.route(request.method, request.raw_path)
            self._observer = self._relay.recorder.consider(route, request)
            await self._forward(route)
        except RelayError as failure:
            self._fail(failure)
        except ConnectionError:
            self._client.force_close()
        except Exception as error:
            self._fail(RelayError("proxy_error", f"the proxy failed: {describe(error)}"))

    async def _forward(self, route: RequestRoute) -> None:
        request = self._request
        coding = request.headers.get("Transfer-Encoding")
        chunked = coding is not None
        if coding is not None and coding.lower() != "chunked":
            # The upstream might disagree with us on where such a body ends.
            raise RelayError("malformed_request", "the only transfer coding served is chunked")
        self._check_size(request.content_length or 0)
        upgrade = _asks_for_websocket(request)
        head = framing.request_head(
            request.method,
            route.target,
            request.raw_headers,
            route.origin.host_header,
            chunked=chunked,
            upgrade=upgrade,
        )
        data, last = self._accept(request.content.read_nowait())

        pool = self._relay.pools[route.origin]
        upstream = await pool.acquire()
        try:
            upstream.begin(request.method, request.body_exists)
            upstream.send(head + (framing.chunk(data, last) if chunked else data), last)
            del head, data  # The answer may take minutes.
            if not last:
                # A task of its own, since the upstream may answer before it has read everything.
                self._upload = asyncio.create_task(self._send_rest(upstream, chunked))
            await self._pass_answer(upstream, upgrade)
        finally:
            pool.release(upstream)

    async def _send_rest(self, upstream: UpstreamConnection, chunked: bool) -> None:
        last = False
        try:
            while not last:
                if upstream.congestion:
                    await upstream.congestion
                data, last = self._accept(await self._request.content.readany())
                upstream.send(framing.chunk(data, last) if chunked else data, last)
        except RelayError as failure:
            self._observer.failed(failure.cause)
            upstream.fail(failure)
        except Exception:
            upstream.fail(RelayError("malformed_request", "the request's body could not be read"))

    async def _pass_answer(self, upstream: UpstreamConnection, upgrade: bool) -> None:
        answer = await upstream.head()
        while answer.code < 200 and answer.code != 101:
            self._reply.send_interim(answer)
            await self._request.writer.drain()
            answer = await upstream.head()
        if answer.code == 101:
            if not upgrade:
                raise RelayError("upstream_broke", "the upstream switched protocols unasked")
            _open_tunnel(self._client, upstream)
        self._reply.start(answer)
        self._observer.answered(answer)
        while True:
            data, last = upstream.take(), upstream.finished
            self._reply.write(data, last)
            self._observer.add_response(data, last)
            if last:
                return
            if self._client.writing_paused:
                await self._request.writer.drain()
            await upstream.more(self._pass_at_once)

    def _pass_at_once(self, data: bytes, chunk: bytes | None) -> bool:
        """Forward a piece of the body without waiting. Return False if the client is not ready."""
        client = self._client
        if client.writing_paused or client.wire.is_closing():
            return False
        if chunk and self._reply.chunked:
            client.wire.write(chunk)
        else:
            self._reply.write(data, False)
        self._observer.add_response(data, False)
        return True

    async def _linger(self) -> None:
        """Read the rest of the request from a client that was answered early.

        Most clients read nothing until they have sent everything, and closing the connection then
        would destroy the answer.
        """
        with suppress(Exception):
            async with asyncio.timeout(_LINGER_SECONDS):
                if self._upload:
                    await self._upload
                body = self._request.content
                while not self._body_complete:
                    data, self._body_complete = await body.readany(), body.at_eof()
                    self._observer.add_request(data, self._body_complete)

    def _accept(self, data: bytes) -> tuple[bytes, bool]:
        """Record a piece of the request's body. Return it, and whether it is the last."""
        self._received += len(data)
        self._check_size(self._received)
        self._body_complete = self._request.content.at_eof()
        self._observer.add_request(data, self._body_complete)
        return data, self._body_complete

    def _check_size(self, size: int) -> None:
        if size > (limit := self._relay.max_body):
            raise RelayError("request_too_large", f"the request's body is over {limit} bytes")

    def _fail(self, failure: RelayError) -> None:
        if not self._client.wire.is_closing():
            self._reply.fail(failure)
            self._observer.failed(failure.cause)
            self._relay.report(failure)


def _asks_for_websocket(request: web.BaseRequest) -> bool:
    headers = request.headers
    if request.method != "GET" or headers.get("Upgrade", "").lower() != "websocket":
        return False
    options = ",".join(headers.getall("Connection", ())).lower().split(",")
    return "upgrade" in map(str.strip, options) and not request.body_exists


def _open_tunnel(client: Client, upstream: UpstreamConnection) -> None:
    client.set_parser(cast(WebSocketReader, _Forwarder(client.wire, upstream)))


class _Forwarder:
    """Takes the place of aiohttp's WebSocket parser, and forwards the raw bytes."""

    def __init__(self, source: asyncio.Transport, upstream: UpstreamConnection) -> None:
        self._source = source
        self._upstream = upstream

    def feed_data(self, data: bytes) -> tuple[bool, bytes]:
        self._upstream.send(data)
        if self._upstream.congestion:
            self._source.pause_reading()
            self._upstream.congestion.add_done_callback(self._resume)
        return False, b""

    def feed_eof(self) -> None:
        self._upstream.close()

    def _resume(self, _congestion: object) -> None:
        if not self._source.is_closing():
            self._source.resume_reading()
