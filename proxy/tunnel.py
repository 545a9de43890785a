"""After a WebSocket handshake, the client's bytes go to the upstream unread."""

import asyncio
from typing import cast

from aiohttp import web
from aiohttp.http import WebSocketReader

from evalgap.proxy.client import Client
from evalgap.proxy.upstream import Connection


def asks_for_websocket(request: web.BaseRequest) -> bool:
    headers = request.headers
    if request.method != "GET" or headers.get("Upgrade", "").lower() != "websocket":
        return False
    options = ",".join(headers.getall("Connection", ())).lower().split(",")
    return "upgrade" in map(str.strip, options) and not request.body_exists


def open_tunnel(client: Client, upstream: Connection) -> None:
    client.set_parser(cast(WebSocketReader, _Forwarder(client.wire, upstream)))


class _Forwarder:
    """Stands where aiohttp expects a parser of frames."""

    def __init__(self, source: asyncio.Transport, upstream: Connection) -> None:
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
