"""Deletes all that is stored of a user, a conversation or an exchange."""

from aiohttp import web
from msgspec.structs import asdict

from evalgap.analytics.forget import forget
from evalgap.console.backend import BACKEND
from evalgap.console.parameters import Asked, asked
from evalgap.console.rendering import as_json

routes = web.RouteTableDef()


class _Whose(Asked, frozen=True, kw_only=True):
    user: str = ""
    conversation: str = ""
    exchange: str = ""
    dry_run: bool = False


@routes.post("/api/v1/deletions")
async def delete(request: web.Request) -> web.Response:
    backend, whose = request.app[BACKEND], await asked(request, _Whose)
    return as_json(await backend.change(lambda db: forget(db, backend.settings, **asdict(whose))))
