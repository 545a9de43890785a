"""The console's pages and its JSON API, behind the door."""

import structlog
from aiohttp import web
from aiohttp.typedefs import Handler

from evalgap.console.auth import HEADERS, Refusal, admit, turn_away, wants_json
from evalgap.console.backend import BACKEND, Backend
from evalgap.console.rendering import VISITOR, page
from evalgap.console.views import (
    actions,
    assets,
    deployment,
    exchanges,
    health,
    overview,
    review,
    runs,
    sign_in,
)
from evalgap.records import EvalgapError, InputError
from evalgap.settings import Settings
from evalgap.telemetry.logs import describe

log = structlog.get_logger()

_VIEWS = (
    *(overview, deployment, exchanges, runs, health, assets),
    *(review, actions, actions, actions, sign_in),
)


def add_console(app: web.Application, settings: Settings) -> None:
    """The routes that `app` has already keep their own rules of access."""
    earlier = set(app.router.routes())

    @web.middleware
    async def guarded(request: web.Request, handler: Handler) -> web.StreamResponse:
        if request.match_info.route in earlier:
            return await handler(request)
        try:
            request[VISITOR] = admit(request, settings)
        except Refusal as refusal:
            return turn_away(request, refusal)
        try:
            response = await handler(request)
        except Exception as error:
            response = _explain(request, _as_refusal(error))
        response.headers.update(HEADERS)
        return response

    app[BACKEND] = backend = Backend(settings)
    app.on_cleanup.append(backend.close)
    app.middlewares.append(guarded)
    for view in _VIEWS:
        app.add_routes(view.routes)


def _as_refusal(error: Exception) -> Refusal:
    match error:
        case Refusal():
            return error
        case web.HTTPMethodNotAllowed():
            allowed = error.headers["Allow"]
            return Refusal(405, "bad_method", f"this takes {allowed}", {"Allow": allowed})
        case web.HTTPNotFound():
            return Refusal(404, "not_found", "there is nothing at this address")
        case InputError():
            return Refusal(400, "bad_parameter", str(error))
        case EvalgapError():
            return Refusal(503, "unavailable", str(error), {"Retry-After": "5"})
    log.error("a request to the console failed", error=describe(error))
    return Refusal(500, "internal_error", "this failed, which is a bug; the log says where")


def _explain(request: web.Request, refusal: Refusal) -> web.Response:
    if wants_json(request):
        return refusal.response()
    return page(request, "error", refusal.status, refusal=refusal)
