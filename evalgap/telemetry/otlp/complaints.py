"""Passes on what the SDK logs, less anything that could be a header's value or a user's text."""

import logging
import re
import time
from enum import Enum
from http import HTTPStatus

import structlog

from evalgap.telemetry.logs import describe

_QUIET_SECONDS = 60
_MUTE = logging.NullHandler()
_PLACEHOLDER = re.compile(r"%[.\d]*[a-z]")
_HARMLESS = {"spans", "traces", "metrics", "logs", "Span", "Log", *(s.phrase for s in HTTPStatus)}


class Complaints(logging.Handler):
    """Takes the SDK's lines until it is closed, and says each kind once a minute."""

    def __init__(self) -> None:
        super().__init__(logging.WARNING)
        self._said: dict[tuple[str, str, int], float] = {}
        self._logger = logging.getLogger("opentelemetry")
        self._logger.addHandler(self)
        self._logger.propagate = False

    def close(self) -> None:
        """The SDK stays muted, as an exporter that missed the last flush is still retrying."""
        self._logger.addHandler(_MUTE)
        self._logger.removeHandler(self)
        super().close()

    def emit(self, record: logging.LogRecord) -> None:
        kind, now = (record.name, record.filename, record.lineno), time.monotonic()
        if now < self._said.get(kind, -_QUIET_SECONDS) + _QUIET_SECONDS:
            return
        self._said[kind] = now
        error = record.exc_info[1] if record.exc_info else None
        structlog.get_logger().warning(
            "telemetry may be lost; check the collector and the OTEL_* variables",
            cause=_without_values(record),
            library=record.name,
            **({"error": describe(error)} if error else {}),
        )


def _without_values(record: logging.LogRecord) -> str:
    """A message with no arguments may have had its values put in already."""
    if not record.args or not isinstance(record.args, tuple):
        return f"{record.filename}:{record.lineno}"
    values = map(_shown, record.args)
    return _PLACEHOLDER.sub(lambda _: next(values, "..."), str(record.msg))


def _shown(value: object) -> str:
    if isinstance(value, Enum):
        return value.name
    if isinstance(value, BaseException):
        return type(value).__name__
    if isinstance(value, int | float):
        return f"{value:.4g}"
    if isinstance(value, str) and (value in _HARMLESS or re.fullmatch(r"OTEL_[A-Z_]+", value)):
        return value
    return "..."
