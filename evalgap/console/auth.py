"""Who gets into the console. The supervisor checks before it forwards, and the console again.

Who may change things through the admin port, and how the rest are told.

The cookie of a browser that has signed in.

It is signed with the token that was shown, so it needs no storage, serves every replica, and ends
when that token is taken out of the settings.
"""

import hmac
import ipaddress
import time
from collections.abc import Mapping
from contextlib import suppress
from typing import NamedTuple
from urllib.parse import quote, unquote

from aiohttp import web
from yarl import URL

from evalgap.settings import Settings
from evalgap.settings.tokens import Scope, Tokens

COOKIE = "evalgap_session"
LIFETIME = 7 * 24 * 3600


HEADERS = {
    "Content-Security-Policy": "default-src 'none'; style-src 'self'; script-src 'self'; "
    "img-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'",
    "Cache-Control": "no-store",
    "Cross-Origin-Resource-Policy": "same-origin",
    # With no-referrer, a browser would give our own forms the Origin `null`.
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "X-Frame-Options": "DENY",
}

_READS = ("GET", "HEAD")
_OPEN = {"/runbook", "/sign-in", "/sign-out", "/console.css", "/console.js", "/icon.svg"}
_REVIEWERS_WRITE = {
    *("/review", "/labels", "/disputes"),
    *("/api/v1/review/draw", "/api/v1/review/answer", "/api/v1/labels", "/api/v1/disputes"),
}
_SET_A_TOKEN = "set tokens.review or tokens.admin (EVALGAP_TOKENS__ADMIN) to use the console"


class Principal(NamedTuple):
    scope: Scope
    """`review` or `admin`."""
    name: str = ""
    """As they gave it. Nothing vouches for it."""
    signed_in: bool = False


def new_session(token: str, name: str) -> str:
    claims = f"{int(time.time()) + LIFETIME}:{quote(name, safe='')}"
    return f"{claims}:{_signature(token, claims)}"


def read_session(cookie: str, tokens: Tokens) -> Principal | None:
    if not cookie.isascii():
        return None
    claims, _, signature = cookie.rpartition(":")
    scopes: tuple[Scope, ...] = ("admin", "review")
    for scope in scopes:
        for token in getattr(tokens, scope):
            if hmac.compare_digest(signature, _signature(token.get_secret_value(), claims)):
                ends, _, name = claims.partition(":")
                return Principal(scope, unquote(name), True) if time.time() < int(ends) else None
    return None


def _signature(token: str, claims: str) -> str:
    return hmac.new(token.encode(), f"evalgap session {claims}".encode(), "sha256").hexdigest()


class Refusal(Exception):
    """Has the shape of the proxy's errors. Its message may quote the request, so is not logged."""

    def __init__(
        self,
        status: int,
        code: str,
        message: str,
        headers: Mapping[str, str] | None = None,
        **details: object,
    ) -> None:
        super().__init__(message)
        self.code = code
        self.status = status
        self._headers = headers
        self._details = details

    def response(self) -> web.Response:
        kind = "invalid_request_error" if self.status < 500 else "server_error"
        error = {"message": f"evalgap: {self}", "type": kind, "code": self.code, **self._details}
        return web.json_response({"error": error}, status=self.status, headers=self._headers)


def require(request: web.Request, settings: Settings, scope: Scope) -> None:
    """With no token set, being on this machine is the credential."""
    if settings.tokens.secrets:
        if not settings.tokens.grant(scope, bearer_token(request)):
            raise unauthorized(scope)
    elif not is_loopback(settings.admin_host):
        message = f"the admin port is open beyond loopback, so set tokens.{scope} to use this"
        raise Refusal(403, "token_not_set", message)
    elif not is_loopback(named_host(request)):
        # A web page can point its own domain at 127.0.0.1, but cannot change this header.
        message = f"call this as localhost or 127.0.0.1, or set tokens.{scope}"
        raise Refusal(403, "foreign_host", message)


def refuse_browsers(request: web.Request) -> None:
    """Browsers name the page behind every POST, and other clients name none."""
    if "Origin" in request.headers:
        raise Refusal(403, "from_browser", "a request with an Origin header is not taken")


def unauthorized(scope: Scope) -> Refusal:
    message = f"this needs the {scope} token, as `Authorization: Bearer TOKEN`"
    return Refusal(401, "unauthorized", message, {"WWW-Authenticate": "Bearer"})


def bearer_token(request: web.Request) -> str:
    scheme, _, token = request.headers.get("Authorization", "").partition(" ")
    return token.strip() if scheme.lower() == "bearer" else ""


def named_host(request: web.Request) -> str:
    host = request.headers.get("Host", "")
    return host[1:].partition("]")[0] if host.startswith("[") else host.partition(":")[0]


def is_loopback(host: str) -> bool:
    with suppress(ValueError):
        return ipaddress.ip_address(host).is_loopback
    return host.lower() == "localhost"


def scope_needed(method: str, path: str) -> Scope | None:
    """A route that is not named here is guarded, and if it writes, it is for admins."""
    if path in _OPEN:
        return None
    return "review" if method in _READS or path in _REVIEWERS_WRITE else "admin"


def why_closed(settings: Settings) -> str:
    """Empty if anyone can get in."""
    if settings.tokens.review or settings.tokens.admin:
        return ""
    if not is_loopback(settings.admin_host):
        return f"users' conversations are not served beyond loopback with no token; {_SET_A_TOKEN}"
    return f"one token closes every scope; {_SET_A_TOKEN}" if settings.tokens.secrets else ""


def admit(request: web.Request, settings: Settings) -> Principal | None:
    """Raises Refusal. None is a stranger, on a page that is open to all."""
    scope = scope_needed(request.method, request.path)
    if (cause := why_closed(settings)) and (scope or not is_loopback(settings.admin_host)):
        raise Refusal(403, "token_not_set", cause)
    if settings.tokens.secrets and (token := bearer_token(request)):
        # No browser sends this by itself, so the name that the client used does not matter.
        visitor = holder_of(token, settings)
    else:
        _check_host(request, settings)
        visitor = Principal("admin")
        if settings.tokens.secrets:
            visitor = read_session(request.cookies.get(COOKIE, ""), settings.tokens)
    if request.method not in _READS:
        _check_origin(request, settings, by_cookie=bool(visitor and visitor.signed_in))
    if scope and not visitor:
        raise unauthorized(scope)
    if scope == "admin" and visitor and visitor.scope != "admin":
        raise Refusal(403, "wrong_scope", "this needs the admin token")
    return visitor


def holder_of(token: str, settings: Settings) -> Principal | None:
    scopes: tuple[Scope, ...] = ("admin", "review")
    return next((Principal(each) for each in scopes if settings.tokens.grant(each, token)), None)


def wants_json(request: web.Request) -> bool:
    return request.path.startswith("/api/")


def turn_away(request: web.Request, refusal: Refusal) -> web.Response:
    """Needs no template or style, so it serves where the console itself does not."""
    if wants_json(request):
        response = refusal.response()
    elif refusal.status == 401:
        back = {"next": request.rel_url.raw_path_qs} if request.method in _READS else None
        response = see_other(str(URL("/sign-in").with_query(back)))
    else:
        response = web.Response(status=refusal.status, text=f"evalgap: {refusal}\n")
    response.headers.update(HEADERS)
    return response


def see_other(path: str) -> web.Response:
    return web.Response(status=303, headers={"Location": path})


def _check_host(request: web.Request, settings: Settings) -> None:
    """A web page can point its own domain at this address, but cannot change the header."""
    if is_loopback(host := named_host(request)):
        return
    if not settings.tokens.secrets:
        raise Refusal(
            403, "foreign_host", f"open this as localhost or 127.0.0.1, or {_SET_A_TOKEN}"
        )
    with suppress(ValueError):
        # Nobody can point an address somewhere else.
        ipaddress.ip_address(host)
        return
    if not settings.console_url or host.lower() != URL(settings.console_url).raw_host:
        raise Refusal(403, "foreign_host", "set console_url to the URL that people open this at")


def _check_origin(request: web.Request, settings: Settings, *, by_cookie: bool) -> None:
    """Browsers name the page behind every POST, and other clients name none."""
    origin = request.headers.get("Origin")
    if origin is None and not by_cookie:
        return
    own = {f"http://{request.headers.get('Host')}"}
    if settings.console_url:
        own.add(str(URL(settings.console_url).origin()))
    if origin not in own:
        message = "this did not come from the console's own page; behind a proxy, set console_url"
        raise Refusal(403, "foreign_origin", message)
