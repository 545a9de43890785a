"""Copies sampled exchanges. This runs on the event loop, so it must never raise or block."""

import time
from collections.abc import Callable
from contextlib import suppress
from functools import wraps
from typing import Concatenate, ParamSpec

from aiohttp import web
from aiohttp.http import RawResponseMessage

from evalgap.proxy.errors import Cause
from evalgap.proxy.pending import PendingCapture
from evalgap.proxy.routing import RequestRoute
from evalgap.proxy.sampling import Sampler
from evalgap.proxy.writer import Writer
from evalgap.settings import Settings
from evalgap.telemetry.logs import RateLimitedLog, describe

# Python's memory overhead on top of the bytes themselves, rounded up.
_CAPTURE_OVERHEAD = 1024
_HEADER_OVERHEAD = 160
_CHUNK_OVERHEAD = 64

_FALSE_VALUES = ("", "0", "false", "no")
_P = ParamSpec("_P")


class ExchangeObserver:
    """Receives an exchange's events from the relay. The base class ignores them all."""

    def add_request(self, data: bytes, last: bool) -> None: ...

    def answered(self, answer: RawResponseMessage) -> None: ...

    def add_response(self, data: bytes, last: bool) -> None: ...

    def failed(self, cause: Cause) -> None: ...

    def close(self, cut_short: bool) -> None: ...


UNSAMPLED = ExchangeObserver()


class Recorder:
    """Decides which exchanges to copy, and creates an observer for each."""

    def __init__(self, settings: Settings, writer: Writer) -> None:
        self.writer = writer
        self.max_size = int(settings.limits.capture)
        self.sampler = Sampler(settings, siblings=writer.siblings)
        self._tokens = settings.tokens
        self._warnings = RateLimitedLog()

    def consider(self, route: RequestRoute, request: web.BaseRequest) -> ExchangeObserver:
        """Count an exchange and decide whether to copy it, before any of its body is read."""
        if route.api is None:
            return UNSAMPLED
        probability = None
        try:
            headers = request.headers
            # Names in lower case are found several times faster.
            opt_outs = headers.getall("x-evalgap-opt-out", ())
            opted_out = bool(opt_outs) and any(
                value.lower() not in _FALSE_VALUES for value in opt_outs
            )
            self.writer.count_seen(opted_out)
            if opted_out:
                return UNSAMPLED
            in_run = "x-evalgap-run" in headers and self._joins_run(request)
            # An eval's requests bypass the sampler, so they do not thin production's samples.
            probability = 1.0 if in_run else self.sampler.draw(route.origin.name)
            if probability is None:
                return UNSAMPLED
            return _Copy(
                self, PendingCapture(route, request.raw_headers, probability, time.time(), in_run)
            )
        except Exception as error:
            self.log_failure(error)
            if probability is not None:
                with suppress(Exception):
                    self.writer.drop("capture_error")
            return UNSAMPLED

    def log_failure(self, error: Exception) -> None:
        self._warnings.warn("an exchange could not be copied", error=describe(error))

    def _joins_run(self, request: web.BaseRequest) -> bool:
        """Whether the request names an eval run and has the token to do so.

        Without the token the header is ignored, and the request counts as production.
        """
        if not any(request.headers.getall("x-evalgap-run")):
            return False
        token = request.headers.get("x-evalgap-token", "").strip()
        if self._tokens.grant("ingest", token):
            return True
        reason = "wrong_token" if token else "missing_token"
        if not (self._tokens.ingest or self._tokens.admin):
            reason = "token_not_set"
        self.writer.count_ignored_run(reason)
        self._warnings.warn(
            "X-Evalgap-Run needs the token tokens.ingest in X-Evalgap-Token; taken as production",
            reason=reason,
        )
        return False


def _guarded(
    method: Callable[Concatenate["_Copy", _P], None],
) -> Callable[Concatenate["_Copy", _P], None]:
    """Wrap a method so that it is skipped once settled, and an exception loses only the copy."""

    @wraps(method)
    def guarded(copy: "_Copy", /, *args: _P.args, **kwargs: _P.kwargs) -> None:
        try:
            if not copy.settled:
                method(copy, *args, **kwargs)
        except Exception as error:
            copy.recorder.log_failure(error)
            with suppress(Exception):
                copy.drop("capture_error")

    return guarded


class _Copy(ExchangeObserver):
    """The copy of one sampled exchange.

    It is settled exactly once: handed to the writer, thinned out, or dropped with a reason.
    """

    def __init__(self, recorder: Recorder, pending: PendingCapture) -> None:
        self.recorder = recorder
        self.settled = False
        self._pending = pending
        self._started = time.monotonic()
        self._size = 0
        self._has_request = False
        self._overflow = ""
        """Why the copy was abandoned. It counts as lost only if the upstream accepts the request.
        """
        headers = sum(len(name) + len(value) + _HEADER_OVERHEAD for name, value in pending.headers)
        self._reserve(_CAPTURE_OVERHEAD + len(pending.route.target) + headers)

    @_guarded
    def add_request(self, data: bytes, last: bool) -> None:
        self._has_request = last
        self._keep(data, self._pending.request)

    @_guarded
    def answered(self, answer: RawResponseMessage) -> None:
        pending = self._pending
        pending.status = answer.code
        pending.content_type = answer.headers.get("Content-Type", "")
        pending.response_encoding = ", ".join(answer.headers.getall("Content-Encoding", ()))
        self._reserve(len(pending.content_type) + len(pending.response_encoding))

    @_guarded
    def add_response(self, data: bytes, last: bool) -> None:
        if last:
            self._pending.ending = "complete"
        # Providers quote keys in their errors. A 400 may be a content filter's refusal.
        if self._pending.accepted or self._pending.status == 400:
            self._keep(data, self._pending.response)

    @_guarded
    def failed(self, cause: Cause) -> None:
        match cause:
            case "upstream_broke" | "upstream_timeout" | "upstream_unreachable":
                self._pending.ending = cause
            case "request_too_large":
                self.drop("rejected")
            case "malformed_request":
                self.drop("request_incomplete")
            case _:
                self.drop(cause)

    @_guarded
    def close(self, cut_short: bool) -> None:
        pending = self._pending
        if cut_short:
            self.drop("shutdown")
        elif not self._has_request:
            self.drop("request_incomplete")
        elif self._overflow:
            self.drop(self._overflow if pending.accepted else "rejected")
        elif kept := self._resample(answered=pending.accepted and bool(pending.response)):
            pending.probability *= kept
            pending.duration = time.monotonic() - self._started
            self.recorder.writer.submit(pending)
        else:
            self._release()
        self.settled = True

    def drop(self, reason: str) -> None:
        if not self.settled:
            self.settled = True
            self._release()
            self.recorder.writer.drop(reason)
            self._resample(answered=self._pending.accepted)

    def _resample(self, *, answered: bool) -> float | None:
        """Report the outcome to the sampler. Return the probability of keeping it, or None."""
        if self._pending.in_run:
            return 1.0
        return self.recorder.sampler.keep(self._pending.route.origin.name, answered=answered)

    def _release(self) -> None:
        pending = self._pending
        pending.request.clear()
        pending.response.clear()
        self.recorder.writer.release(pending.reserved)
        pending.reserved = 0

    def _abandon(self, reason: str) -> None:
        self._overflow = self._overflow or reason
        self._release()

    def _keep(self, data: bytes, pieces: list[bytes]) -> None:
        self._size += len(data)
        if self._size > self.recorder.max_size:
            self._abandon("too_large")
        elif data and not self._overflow:
            pieces.append(data)
            self._reserve(len(data) + _CHUNK_OVERHEAD)

    def _reserve(self, size: int) -> None:
        if not self._overflow and self.recorder.writer.reserve(size):
            self._pending.reserved += size
        else:
            self._abandon("memory_full")
