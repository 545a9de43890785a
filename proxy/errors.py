"""The error responses that the proxy itself sends. None of them quotes the request."""

import json
from http import HTTPStatus
from typing import Literal

Cause = Literal[
    "malformed_request",
    "no_route",
    "request_too_large",
    "proxy_error",
    "upstream_unreachable",
    "upstream_broke",
    "upstream_timeout",
]

_STATUS: dict[Cause, int] = {
    "malformed_request": 400,
    "no_route": 404,
    "request_too_large": 413,
    "proxy_error": 500,
    "upstream_unreachable": 502,
    "upstream_broke": 502,
    "upstream_timeout": 504,
}


class RelayError(Exception):
    """A request could not be relayed, or was relayed only in part."""

    def __init__(self, cause: Cause, message: str) -> None:
        super().__init__(message)
        self.cause = cause
        self.status = HTTPStatus(_STATUS[cause])

    def body(self) -> bytes:
        """Return the error as JSON, in OpenAI's format."""
        kind = "server_error" if self.status >= 500 else "invalid_request_error"
        error = {"message": f"evalgap: {self}", "type": kind, "param": None, "code": self.cause}
        return json.dumps({"error": error}).encode()
