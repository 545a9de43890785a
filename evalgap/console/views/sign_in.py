"""Sign-in, which exchanges a token for a session cookie, and sign-out."""

import re

from aiohttp import web

from evalgap.console.auth import COOKIE, SESSION_SECONDS, new_session, principal_for, see_other
from evalgap.console.backend import BACKEND
from evalgap.console.parameters import Name, Parameters, parse_parameters
from evalgap.console.rendering import PRINCIPAL, page

routes = web.RouteTableDef()

# Against open redirects: a browser reads // and /\ as the start of another host's name.
_LOCAL_PATH = re.compile(r"/(?![/\\])[!-~]*")


class _SignInForm(Parameters, frozen=True, kw_only=True):
    next: str = "/"
    token: str = ""
    name: Name = ""

    @property
    def destination(self) -> str:
        return self.next if _LOCAL_PATH.fullmatch(self.next) else "/"


@routes.get("/sign-in")
async def form(request: web.Request) -> web.Response:
    given = await parse_parameters(request, _SignInForm)
    if request[PRINCIPAL]:
        return see_other(given.destination)
    return page(request, "sign_in", destination=given.destination, name="", wrong=False)


@routes.post("/sign-in")
async def sign_in(request: web.Request) -> web.Response:
    given = await parse_parameters(request, _SignInForm)
    token, name = given.token.strip(), given.name.strip()
    if not principal_for(token, request.app[BACKEND].settings):
        return page(request, "sign_in", 401, destination=given.destination, name=name, wrong=True)
    response = see_other(given.destination)
    response.set_cookie(
        COOKIE,
        new_session(token, name),
        max_age=SESSION_SECONDS,
        httponly=True,
        # With Strict, a link clicked in a pager or a chat would arrive without the cookie.
        samesite="Lax",
        secure=request.headers.get("Origin", "").startswith("https:"),
    )
    return response


@routes.post("/sign-out")
async def sign_out(_: web.Request) -> web.Response:
    response = see_other("/sign-in")
    response.del_cookie(COOKIE)
    return response
