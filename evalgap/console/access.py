"""Who may change things through the admin port, and how the rest are told."""

import ipaddress
from collections.abc import Mapping
from contextlib import suppress

from aiohttp import web

from evalgap.settings import Settings
from evalgap.settings.tokens import Scope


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
