"""The admin port's routes that need no store: status, metrics, health checks and ingest.

All other requests are forwarded to the console's process, so the supervisor never opens the store.
"""

import asyncio
import re
from collections.abc import AsyncIterator, Awaitable, Callable

import msgspec
from aiohttp import ClientError, ClientSession, ClientTimeout, DummyCookieJar, TCPConnector, web
from yarl import URL

from evalgap.alerting.health import HealthReader, HealthReading
from evalgap.console.auth import authorize, bearer_token, error_response, unauthorized
from evalgap.console.errors import HttpError, read_body
from evalgap.console.ingest.route import IngestHandler
from evalgap.records import EvalgapError
from evalgap.settings import Settings
from evalgap.telemetry import metrics

ConsoleAddress = Callable[[], Awaitable[str | None]]
"""Starts the console if needed and returns its URL, or None while it is down."""

_FORWARDED_HEADERS = ("Host", "Origin", "Authorization", "Cookie", "Content-Type")
_START_SECONDS = 60
_RESPONSE_SECONDS = 180
_DOWN = (
    "the console is not responding. It restarts automatically, so reload this in a few seconds. "
    "The proxy, judges and alerts do not depend on it. If this lasts, the log of `evalgap serve` "
    "says why, and `evalgap gap` and `evalgap status` give the same figures"
)


def admin_app(
    settings: Settings, is_ready: Callable[[], bool], *, local: bool = False
) -> web.Application:
    """Return the app that serves these routes."""
    reader = HealthReader(settings, local=local)

    async def read() -> HealthReading:
        try:
            return await asyncio.to_thread(reader.read)
        except EvalgapError as error:
            raise web.HTTPServiceUnavailable(text=f"{error}\n") from None

    def may_read(request: web.Request) -> bool:
        """Whether status and metrics may be read. The ingest token alone leaves them open."""
        tokens = settings.tokens
        needs_token = tokens.metrics or tokens.review or tokens.admin
        return not needs_token or tokens.grant("metrics", bearer_token(request))

    async def status(request: web.Request) -> web.Response:
        if not may_read(request):
            return unauthorized("metrics").response()
        return web.json_response(msgspec.to_builtins((await read()).health))

    async def prometheus(request: web.Request) -> web.Response:
        if not may_read(request):
            return unauthorized("metrics").response()
        body = metrics.exposition((await read()).own_samples)
        return web.Response(body=body, headers={"Content-Type": metrics.CONTENT_TYPE})

    async def healthz(_: web.Request) -> web.Response:
        return web.Response(text="ok\n")

    async def readyz(_: web.Request) -> web.Response:
        """Ready means that traffic is relayed. It never depends on the worker or the store."""
        if not is_ready():
            raise web.HTTPServiceUnavailable(text="not taking new requests\n")
        return web.Response(text="ok\n")

    app, ingest = web.Application(), IngestHandler(settings)
    app.on_cleanup.append(ingest.close)
    app.router.add_post("/api/v1/exchanges", ingest.handle)
    app.router.add_get("/api/v1/status", status)
    app.router.add_get("/metrics", prometheus)
    app.router.add_get("/healthz", healthz)
    app.router.add_get("/readyz", readyz)
    return app


def forward_to_console(app: web.Application, settings: Settings, address: ConsoleAddress) -> None:
    """Forward every request that `app` has no route for to the console's process."""
    forwarder = _Forwarder(settings, address)
    app.cleanup_ctx.append(forwarder.connected)
    # Another method on `/metrics` or `/healthz` gets a 405, and does not start the console.
    own = "|".join(
        re.escape(route.url_for().path[1:])
        for route in app.router.routes()
        if route.method == "GET"
    )
    app.router.add_route("*", f"/{{rest:(?!(?:{own})$).*}}", forwarder.handle)


class _Forwarder:
    """A reverse proxy to the console's process. It authorizes each request first."""

    _client: ClientSession

    def __init__(self, settings: Settings, address: ConsoleAddress) -> None:
        self._settings = settings
        self._address = address

    async def connected(self, _: web.Application) -> AsyncIterator[None]:
        async with ClientSession(
            # A pooled connection would go stale when the console restarts.
            connector=TCPConnector(force_close=True),
            # A cookie jar would send one user's session with the next user's request.
            cookie_jar=DummyCookieJar(),
            timeout=ClientTimeout(total=_RESPONSE_SECONDS),
        ) as self._client:
            yield

    async def handle(self, request: web.Request) -> web.StreamResponse:
        response = web.StreamResponse()
        try:
            authorize(request, self._settings)
            await self._relay(request, await read_body(request), response)
        except HttpError as error:
            return error_response(request, error)
        except (ClientError, EvalgapError, OSError):
            if not response.prepared:
                down = HttpError(503, "console_down", _DOWN, {"Retry-After": "5"})
                return error_response(request, down)
            response.force_close()
        return response

    async def _relay(self, request: web.Request, body: bytes, response: web.StreamResponse) -> None:
        if not (address := await asyncio.wait_for(self._address(), _START_SECONDS)):
            raise ConnectionRefusedError
        async with self._client.request(
            request.method,
            URL(address + request.rel_url.raw_path_qs, encoded=True),
            headers={
                name: request.headers[name]
                for name in _FORWARDED_HEADERS
                if name in request.headers
            },
            data=body or None,
            allow_redirects=False,
        ) as upstream:
            response.set_status(upstream.status)
            response.headers.extend(upstream.headers)
            response.headers.popall("Connection", None)
            await response.prepare(request)
            async for data in upstream.content.iter_any():
                await response.write(data)
