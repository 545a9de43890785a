"""The admin port's routes that need no store.

Hands requests on to the console's process, so that the supervisor never opens the store.
"""

import asyncio
import re
from collections.abc import AsyncIterator, Awaitable, Callable

import msgspec
from aiohttp import ClientError, ClientSession, ClientTimeout, DummyCookieJar, TCPConnector, web
from yarl import URL

from evalgap.alerting.health import HealthReader, Reading
from evalgap.console.auth import Refusal, admit, bearer_token, turn_away, unauthorized
from evalgap.console.ingest.route import Inbox
from evalgap.records import EvalgapError
from evalgap.settings import Settings
from evalgap.telemetry import metrics

Address = Callable[[], Awaitable[str | None]]
"""Starts the console if need be, and gives its URL. None while it is down."""

_PASSED_ON = ("Host", "Origin", "Authorization", "Cookie", "Content-Type")
_START_SECONDS = 60
_ANSWER_SECONDS = 180
_DOWN = (
    "the console is not answering. It is started again by itself, so reload this in a few seconds. "
    "The proxy, judges and alerts do not depend on it. If this lasts, the log of `evalgap serve` "
    "says why, and `evalgap gap` and `evalgap status` give the same figures"
)


def admin_app(
    settings: Settings, is_ready: Callable[[], bool], *, local: bool = False
) -> web.Application:
    vitals = HealthReader(settings, local=local)

    async def read() -> Reading:
        try:
            return await asyncio.to_thread(vitals.read)
        except EvalgapError as error:
            raise web.HTTPServiceUnavailable(text=f"{error}\n") from None

    def may_read(request: web.Request) -> bool:
        """The ingest token alone leaves these open."""
        tokens = settings.tokens
        guarded = tokens.metrics or tokens.review or tokens.admin
        return not guarded or tokens.grant("metrics", bearer_token(request))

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

    app, inbox = web.Application(), Inbox(settings)
    app.on_cleanup.append(inbox.close)
    app.router.add_post("/api/v1/exchanges", inbox.handle)
    app.router.add_get("/api/v1/status", status)
    app.router.add_get("/metrics", prometheus)
    app.router.add_get("/healthz", healthz)
    app.router.add_get("/readyz", readyz)
    return app


def forward_to_console(app: web.Application, settings: Settings, address: Address) -> None:
    """All that `app` has no route for."""
    forwarder = _Forwarder(settings, address)
    app.cleanup_ctx.append(forwarder.connected)
    # Another method on `/metrics` or `/healthz` is told 405, and starts no console.
    own = "|".join(
        re.escape(route.url_for().path[1:])
        for route in app.router.routes()
        if route.method == "GET"
    )
    app.router.add_route("*", f"/{{rest:(?!(?:{own})$).*}}", forwarder.handle)


class _Forwarder:
    _client: ClientSession

    def __init__(self, settings: Settings, address: Address) -> None:
        self._settings = settings
        self._address = address

    async def connected(self, _: web.Application) -> AsyncIterator[None]:
        async with ClientSession(
            # A kept connection would outlive a console that was started again.
            connector=TCPConnector(force_close=True),
            # A jar would lend one visitor's session to the next.
            cookie_jar=DummyCookieJar(),
            timeout=ClientTimeout(total=_ANSWER_SECONDS),
        ) as self._client:
            yield

    async def handle(self, request: web.Request) -> web.StreamResponse:
        response = web.StreamResponse()
        try:
            admit(request, self._settings)
            await self._relay(request, await read_body(request), response)
        except Refusal as refusal:
            return turn_away(request, refusal)
        except (ClientError, EvalgapError, OSError):
            if not response.prepared:
                down = Refusal(503, "console_down", _DOWN, {"Retry-After": "5"})
                return turn_away(request, down)
            response.force_close()
        return response

    async def _relay(self, request: web.Request, body: bytes, response: web.StreamResponse) -> None:
        if not (address := await asyncio.wait_for(self._address(), _START_SECONDS)):
            raise ConnectionRefusedError
        async with self._client.request(
            request.method,
            URL(address + request.rel_url.raw_path_qs, encoded=True),
            headers={name: request.headers[name] for name in _PASSED_ON if name in request.headers},
            data=body or None,
            allow_redirects=False,
        ) as answer:
            response.set_status(answer.status)
            response.headers.extend(answer.headers)
            response.headers.popall("Connection", None)
            await response.prepare(request)
            async for data in answer.content.iter_any():
                await response.write(data)


async def read_body(request: web.Request) -> bytes:
    try:
        return await request.read()
    except web.HTTPRequestEntityTooLarge:
        raise Refusal(413, "too_large", "the body is over 1 MiB") from None
    except web.RequestPayloadError:
        raise Refusal(400, "bad_body", "the body is cut short or wrongly compressed") from None
