"""Adds the console's pages and JSON API to an app, behind authorization."""

import structlog
from aiohttp import web
from aiohttp.typedefs import Handler

from evalgap.console.auth import SECURITY_HEADERS, authorize, error_response
from evalgap.console.backend import BACKEND, Backend
from evalgap.console.errors import HttpError, wants_json
from evalgap.console.rendering import PRINCIPAL, page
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

_VIEWS = (overview, deployment, exchanges, runs, health, assets, review, actions, sign_in)


def add_console(app: web.Application, settings: Settings) -> None:
    """Add the console's routes to `app`. Routes that it already has keep their own access rules."""
    existing = set(app.router.routes())

    @web.middleware
    async def guarded(request: web.Request, handler: Handler) -> web.StreamResponse:
        if request.match_info.route in existing:
            return await handler(request)
        try:
            request[PRINCIPAL] = authorize(request, settings)
        except HttpError as error:
            return error_response(request, error)
        try:
            response = await handler(request)
        except Exception as error:
            response = _render_error(request, _as_http_error(error))
        response.headers.update(SECURITY_HEADERS)
        return response

    app[BACKEND] = backend = Backend(settings)
    app.on_cleanup.append(backend.close)
    app.middlewares.append(guarded)
    for view in _VIEWS:
        app.add_routes(view.routes)


def _as_http_error(error: Exception) -> HttpError:
    match error:
        case HttpError():
            return error
        case web.HTTPMethodNotAllowed():
            allowed = error.headers["Allow"]
            return HttpError(
                405, "bad_method", f"this route accepts only {allowed}", {"Allow": allowed}
            )
        case web.HTTPNotFound():
            return HttpError(404, "not_found", "there is nothing at this address")
        case InputError():
            return HttpError(400, "bad_parameter", str(error))
        case EvalgapError():
            return HttpError(503, "unavailable", str(error), {"Retry-After": "5"})
    log.error("a request to the console failed", error=describe(error))
    return HttpError(500, "internal_error", "internal error; see the log for details")


def _render_error(request: web.Request, error: HttpError) -> web.Response:
    if wants_json(request):
        return error.response()
    return page(request, "error", error.status, error=error)
