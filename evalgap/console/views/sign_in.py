"""Changes a token for a cookie, and takes the visitor on to the page that they asked for."""

import re

from aiohttp import web

from evalgap.console.auth import COOKIE, LIFETIME, holder_of, new_session, see_other
from evalgap.console.backend import BACKEND
from evalgap.console.parameters import Asked, Name, asked
from evalgap.console.rendering import VISITOR, page

routes = web.RouteTableDef()

# A browser reads // and /\ as the start of another site's name.
_OWN_PATH = re.compile(r"/(?![/\\])[!-~]*")


class _Form(Asked, frozen=True, kw_only=True):
    next: str = "/"
    token: str = ""
    name: Name = ""

    @property
    def destination(self) -> str:
        return self.next if _OWN_PATH.fullmatch(self.next) else "/"


@routes.get("/sign-in")
async def form(request: web.Request) -> web.Response:
    given = await asked(request, _Form)
    if request[VISITOR]:
        return see_other(given.destination)
    return page(request, "sign_in", destination=given.destination, name="", wrong=False)


@routes.post("/sign-in")
async def sign_in(request: web.Request) -> web.Response:
    given = await asked(request, _Form)
    token, name = given.token.strip(), given.name.strip()
    if not holder_of(token, request.app[BACKEND].settings):
        return page(request, "sign_in", 401, destination=given.destination, name=name, wrong=True)
    response = see_other(given.destination)
    response.set_cookie(
        COOKIE,
        new_session(token, name),
        max_age=LIFETIME,
        httponly=True,
        # Strict would leave it off a link that is clicked in a pager or a chat.
        samesite="Lax",
        secure=request.headers.get("Origin", "").startswith("https:"),
    )
    return response


@routes.post("/sign-out")
async def sign_out(_: web.Request) -> web.Response:
    response = see_other("/sign-in")
    response.del_cookie(COOKIE)
    return response
