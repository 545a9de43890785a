"""`POST /api/v1/exchanges`: puts the posted records in the spool, for the worker to judge."""

import asyncio
from collections.abc import AsyncIterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager
from typing import TYPE_CHECKING

import msgspec
from aiohttp import web
from aiohttp.http import HttpProcessingError

from evalgap.console.auth import reject_browsers, require_token
from evalgap.console.errors import HttpError
from evalgap.console.ingest.options import PostOptions, read_options
from evalgap.queue import SpoolFull
from evalgap.records import EvalgapError
from evalgap.settings import Settings
from evalgap.telemetry.logs import RateLimitedLog, describe

if TYPE_CHECKING:
    from evalgap.console.ingest.parse import Poster, Receipt

_BODY_SECONDS = 120
_MAX_BODIES_IN_MEMORY = 8
_RETRY = {"Retry-After": "10"}


class IngestHandler:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._limit = int(settings.limits.post)
        self._free_bytes = self._limit * _MAX_BODIES_IN_MEMORY
        # A dedicated thread, so that posts delay neither the event loop nor `status`.
        self._thread = ThreadPoolExecutor(1, thread_name_prefix="evalgap-posts")
        self._poster: Poster | None = None
        self._alarms = RateLimitedLog()

    async def handle(self, request: web.Request) -> web.Response:
        try:
            reject_browsers(request)
            require_token(request, self._settings, "ingest")
            options = read_options(request)
            async with self._body(request) as body:
                loop = asyncio.get_running_loop()
                receipt = await loop.run_in_executor(self._thread, self._post, body, options)
            return web.json_response(msgspec.to_builtins(receipt), status=202)
        except HttpError as error:
            failure = error
        except SpoolFull:
            failure = HttpError(
                503, "spool_full", "the spool is full; post this again later", _RETRY
            )
        except (EvalgapError, OSError) as error:
            failure = HttpError(503, "unavailable", str(error), _RETRY)
        except Exception as error:
            self._alarms.warn("a post could not be handled", error=describe(error))
            failure = HttpError(500, "internal_error", "the post failed; see the log for details")
        self._alarms.warn("a post was refused", code=failure.code)
        return failure.response()

    async def close(self, _: web.Application) -> None:
        await asyncio.get_running_loop().run_in_executor(self._thread, self._close)
        self._thread.shutdown(wait=False)

    @asynccontextmanager
    async def _body(self, request: web.Request) -> AsyncIterator[bytearray]:
        """Read the decompressed body, counting it against the memory that all posts share."""
        body = bytearray()
        try:
            await self._fill(body, request)
            yield body
        finally:
            self._free_bytes += len(body)

    async def _fill(self, body: bytearray, request: web.Request) -> None:
        self._check_size(request.content_length or 0)
        try:
            async with asyncio.timeout(_BODY_SECONDS):
                async for data in request.content.iter_any():
                    self._check_size(len(body) + len(data))
                    if len(data) > self._free_bytes:
                        raise HttpError(503, "busy", "too many posts are waiting", _RETRY)
                    self._free_bytes -= len(data)
                    body += data
        except TimeoutError:
            message = f"the body did not arrive in {_BODY_SECONDS} seconds"
            raise HttpError(408, "slow_body", message) from None
        except (ConnectionError, HttpProcessingError, web.RequestPayloadError):
            raise HttpError(
                400, "bad_body", "the body is truncated or wrongly compressed"
            ) from None

    def _check_size(self, size: int) -> None:
        if size > self._limit:
            message = f"the body is over limits.post ({self._limit} bytes); post it in parts"
            raise HttpError(413, "too_large", message)

    def _post(self, body: bytearray, options: PostOptions) -> "Receipt":
        # Imported late: most servers never get a post, and need not load the file readers.
        from evalgap.console.ingest.parse import Poster

        self._poster = self._poster or Poster(self._settings)
        return self._poster.post(bytes(body), options)

    def _close(self) -> None:
        if self._poster:
            self._poster.close()
