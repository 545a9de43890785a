"""HTTP errors of the admin port."""

from collections.abc import Mapping

from aiohttp import web


class HttpError(Exception):
    """An error response, in the same JSON shape as the proxy's errors.

    Its message may quote the request, so it is never logged.
    """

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


def bad_parameter(message: str) -> HttpError:
    return HttpError(400, "bad_parameter", message)


def not_found(message: str) -> HttpError:
    return HttpError(404, "not_found", message)


def wants_json(request: web.Request) -> bool:
    return request.path.startswith("/api/")


async def read_body(request: web.Request) -> bytes:
    """Return the request's body. Raises HttpError if it is too large or malformed."""
    try:
        return await request.read()
    except web.HTTPRequestEntityTooLarge:
        raise HttpError(413, "too_large", "the body is over 1 MiB") from None
    except web.RequestPayloadError:
        raise HttpError(400, "bad_body", "the body is truncated or wrongly compressed") from None
