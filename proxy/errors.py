"""The answers that the proxy gives in its own name. None of them quotes the request.

Warnings that cannot flood the log, however often their cause comes back.
"""

import json
import time
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from http import HTTPStatus
from typing import Literal

import structlog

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


_QUIET_SECONDS = 10


class Failure(Exception):
    """A request cannot be relayed, or not to its end."""

    def __init__(self, cause: Cause, message: str) -> None:
        super().__init__(message)
        self.cause = cause
        self.status = HTTPStatus(_STATUS[cause])

    def body(self) -> bytes:
        """The failure in OpenAI's error shape."""
        kind = "server_error" if self.status >= 500 else "invalid_request_error"
        error = {"message": f"evalgap: {self}", "type": kind, "param": None, "code": self.cause}
        return json.dumps({"error": error}).encode()


class Alarms:
    """For one thread. Warnings are told apart by all their words, which must come from few."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._quiet_until: dict[tuple[str, ...], float] = {}
        self._unsaid: Counter[tuple[str, ...]] = Counter()

    def warn(self, event: str, **details: str) -> None:
        key, now = (event, *details.values()), self._clock()
        self._unsaid[key] += 1
        if now >= self._quiet_until.get(key, now):
            self._quiet_until[key] = now + _QUIET_SECONDS
            # Whoever read the log may be gone, which is no reason to fail a request.
            with suppress(OSError, ValueError):
                structlog.get_logger().warning(event, **details, times=self._unsaid.pop(key))
