"""Authentication and authorization on the admin port: tokens, sessions, Host and Origin checks.

The supervisor authorizes a request before forwarding it, and the console's process does so again.

A session cookie is signed with the token used to sign in. It therefore needs no storage, works on
every replica, and stops working when that token is removed from the settings.
"""

import hmac
import ipaddress
import time
from contextlib import suppress
from typing import NamedTuple
from urllib.parse import quote, unquote

from aiohttp import web
from yarl import URL

from evalgap.console.errors import HttpError, wants_json
from evalgap.settings import Settings
from evalgap.settings.tokens import Scope, Tokens

COOKIE = "evalgap_session"
SESSION_SECONDS = 7 * 24 * 3600

SECURITY_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; style-src 'self'; script-src 'self'; "
    "img-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'",
    "Cache-Control": "no-store",
    "Cross-Origin-Resource-Policy": "same-origin",
    # With no-referrer, a browser would give our own forms the Origin `null`.
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "X-Frame-Options": "DENY",
}

_READ_METHODS = ("GET", "HEAD")
_PUBLIC_PATHS = {"/runbook", "/sign-in", "/sign-out", "/console.css", "/console.js", "/icon.svg"}
_REVIEWER_WRITE_PATHS = {
    *("/review", "/labels", "/disputes"),
    *("/api/v1/review/draw", "/api/v1/review/answer", "/api/v1/labels", "/api/v1/disputes"),
}
_SET_A_TOKEN = "set tokens.review or tokens.admin (EVALGAP_TOKENS__ADMIN) to use the console"


class Principal(NamedTuple):
    """Who is making a request."""

    scope: Scope
    """`review` or `admin`."""
    name: str = ""
    """The name entered at sign-in. It is not verified."""
    signed_in: bool = False


def authorize(request: web.Request, settings: Settings) -> Principal | None:
    """Return who is making the request, or raise HttpError if they may not.

    Returns None for an anonymous request to a public page.
    """
    scope = _required_scope(request.method, request.path)
    if (cause := why_closed(settings)) and (scope or not is_loopback(settings.admin_host)):
        raise HttpError(403, "token_not_set", cause)
    if settings.tokens.secrets and (token := bearer_token(request)):
        # Browsers never add a bearer token by themselves, so Host needs no check.
        principal = principal_for(token, settings)
    else:
        _check_host(request, settings)
        principal = Principal("admin")
        if settings.tokens.secrets:
            principal = _read_session(request.cookies.get(COOKIE, ""), settings.tokens)
    if request.method not in _READ_METHODS:
        _check_origin(request, settings, by_cookie=bool(principal and principal.signed_in))
    if scope and not principal:
        raise unauthorized(scope)
    if scope == "admin" and principal and principal.scope != "admin":
        raise HttpError(403, "wrong_scope", "this needs the admin token")
    return principal


def why_closed(settings: Settings) -> str:
    """Why nobody can use the console with these settings, or "" if it is usable."""
    if settings.tokens.review or settings.tokens.admin:
        return ""
    if not is_loopback(settings.admin_host):
        return f"users' conversations are not served beyond loopback with no token; {_SET_A_TOKEN}"
    return (
        f"once any token is set, every scope needs one; {_SET_A_TOKEN}"
        if settings.tokens.secrets
        else ""
    )


def require_token(request: web.Request, settings: Settings, scope: Scope) -> None:
    """Raise HttpError unless the request has a token for `scope`.

    If no token is configured, only requests over loopback are allowed.
    """
    if settings.tokens.secrets:
        if not settings.tokens.grant(scope, bearer_token(request)):
            raise unauthorized(scope)
    elif not is_loopback(settings.admin_host):
        message = f"the admin port is open beyond loopback, so set tokens.{scope} to use this"
        raise HttpError(403, "token_not_set", message)
    elif not is_loopback(_request_host(request)):
        # Against DNS rebinding: a page can point its domain at 127.0.0.1, but cannot change Host.
        message = f"call this as localhost or 127.0.0.1, or set tokens.{scope}"
        raise HttpError(403, "foreign_host", message)


def reject_browsers(request: web.Request) -> None:
    """Raise HttpError for a POST from a browser. Browsers send Origin; other clients do not."""
    if "Origin" in request.headers:
        raise HttpError(403, "from_browser", "a request with an Origin header is not accepted")


def principal_for(token: str, settings: Settings) -> Principal | None:
    scopes: tuple[Scope, ...] = ("admin", "review")
    return next((Principal(each) for each in scopes if settings.tokens.grant(each, token)), None)


def new_session(token: str, name: str) -> str:
    """Return the value of a session cookie."""
    claims = f"{int(time.time()) + SESSION_SECONDS}:{quote(name, safe='')}"
    return f"{claims}:{_signature(token, claims)}"


def unauthorized(scope: Scope) -> HttpError:
    message = f"this needs the {scope} token, as `Authorization: Bearer TOKEN`"
    return HttpError(401, "unauthorized", message, {"WWW-Authenticate": "Bearer"})


def bearer_token(request: web.Request) -> str:
    scheme, _, token = request.headers.get("Authorization", "").partition(" ")
    return token.strip() if scheme.lower() == "bearer" else ""


def is_loopback(host: str) -> bool:
    with suppress(ValueError):
        return ipaddress.ip_address(host).is_loopback
    return host.lower() == "localhost"


def error_response(request: web.Request, error: HttpError) -> web.Response:
    """Return an error response that needs no template, so that the supervisor can send it too."""
    if wants_json(request):
        response = error.response()
    elif error.status == 401:
        back = {"next": request.rel_url.raw_path_qs} if request.method in _READ_METHODS else None
        response = see_other(str(URL("/sign-in").with_query(back)))
    else:
        response = web.Response(status=error.status, text=f"evalgap: {error}\n")
    response.headers.update(SECURITY_HEADERS)
    return response


def see_other(path: str) -> web.Response:
    return web.Response(status=303, headers={"Location": path})


def _read_session(cookie: str, tokens: Tokens) -> Principal | None:
    """Return the cookie's principal, or None if it has expired or its signature is wrong."""
    if not cookie.isascii():
        return None
    claims, _, signature = cookie.rpartition(":")
    scopes: tuple[Scope, ...] = ("admin", "review")
    for scope in scopes:
        for token in getattr(tokens, scope):
            if hmac.compare_digest(signature, _signature(token.get_secret_value(), claims)):
                expires, _, name = claims.partition(":")
                return Principal(scope, unquote(name), True) if time.time() < int(expires) else None
    return None


def _signature(token: str, claims: str) -> str:
    return hmac.new(token.encode(), f"evalgap session {claims}".encode(), "sha256").hexdigest()


def _required_scope(method: str, path: str) -> Scope | None:
    """Return the scope that a route needs, or None if it is public.

    By default, reading needs `review` and writing needs `admin`.
    """
    if path in _PUBLIC_PATHS:
        return None
    return "review" if method in _READ_METHODS or path in _REVIEWER_WRITE_PATHS else "admin"


def _request_host(request: web.Request) -> str:
    host = request.headers.get("Host", "")
    return host[1:].partition("]")[0] if host.startswith("[") else host.partition(":")[0]


def _check_host(request: web.Request, settings: Settings) -> None:
    """Block DNS rebinding: a page can point its domain at this address, but cannot change Host."""
    if is_loopback(host := _request_host(request)):
        return
    if not settings.tokens.secrets:
        raise HttpError(
            403, "foreign_host", f"open this as localhost or 127.0.0.1, or {_SET_A_TOKEN}"
        )
    with suppress(ValueError):
        # An IP address cannot be rebound.
        ipaddress.ip_address(host)
        return
    if not settings.console_url or host.lower() != URL(settings.console_url).raw_host:
        raise HttpError(403, "foreign_host", "set console_url to the URL that people open this at")


def _check_origin(request: web.Request, settings: Settings, *, by_cookie: bool) -> None:
    """Block cross-site request forgery. Browsers send Origin with a POST; other clients do not."""
    origin = request.headers.get("Origin")
    if origin is None and not by_cookie:
        return
    own = {f"http://{request.headers.get('Host')}"}
    if settings.console_url:
        own.add(str(URL(settings.console_url).origin()))
    if origin not in own:
        message = "this did not come from the console's own page; behind a proxy, set console_url"
        raise HttpError(403, "foreign_origin", message)
