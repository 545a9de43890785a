"""The admin port's routes that need no store."""

import asyncio
from collections.abc import Callable

import msgspec
from aiohttp import web

from evalgap.console.access import bearer_token, unauthorized
from evalgap.console.exchanges import Inbox
from evalgap.paging.vitals import Reading, Vitals
from evalgap.records import EvalgapError
from evalgap.settings import Settings
from evalgap.telemetry import metrics


def admin_app(
    settings: Settings, is_ready: Callable[[], bool], *, local: bool = False
) -> web.Application:
    vitals = Vitals(settings, local=local)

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
