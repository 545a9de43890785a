"""Structured logs on stderr: readable on a terminal, JSON anywhere else."""

import logging
import sys
import time
import traceback
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import stamina
import structlog

_LIBRARY_QUIET_SECONDS = 60
_QUIET_SECONDS = 10


def configure_logs(process: str) -> None:
    renderer: structlog.typing.Processor = (
        structlog.dev.ConsoleRenderer()
        if sys.stderr.isatty()
        else structlog.processors.JSONRenderer()
    )
    structlog.configure(
        processors=[
            structlog.contextvars.merge_contextvars,
            structlog.processors.add_log_level,
            structlog.processors.TimeStamper(fmt="iso"),
            lambda _logger, _level, event: {**event, "process": process},
            renderer,
        ],
        wrapper_class=structlog.make_filtering_bound_logger(logging.INFO),
        logger_factory=structlog.PrintLoggerFactory(sys.stderr),
    )
    logging.basicConfig(level=logging.WARNING, handlers=[_LibraryLogs()], force=True)
    logging.captureWarnings(True)
    # stamina would log each retry with its arguments and its error's message.
    stamina.instrumentation.set_on_retry_hooks([])


def describe(error: BaseException) -> str:
    """Return an error's type and location, without its message, which may quote secrets."""
    frames = traceback.extract_tb(error.__traceback__)
    where = f" at {Path(frames[-1].filename).name}:{frames[-1].lineno}" if frames else ""
    return type(error).__name__ + where


class RateLimitedLog:
    """Logs each distinct warning at most once in ten seconds, with a count. Not thread-safe.

    Warnings are distinguished by their event and details, so those must take few values.
    """

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._quiet_until: dict[tuple[str, ...], float] = {}
        self._suppressed: Counter[tuple[str, ...]] = Counter()

    def warn(self, event: str, **details: str) -> None:
        key, now = (event, *details.values()), self._clock()
        self._suppressed[key] += 1
        if now >= self._quiet_until.get(key, now):
            self._quiet_until[key] = now + _QUIET_SECONDS
            # The log's reader may have gone, which must not fail a request.
            with suppress(OSError, ValueError):
                structlog.get_logger().warning(event, **details, times=self._suppressed.pop(key))


class _LibraryLogs(logging.Handler):
    """Logs that a library warned and where, without its message.

    aiohttp quotes malformed requests, keys included, and litellm quotes prompts.
    """

    def __init__(self) -> None:
        super().__init__()
        self._quiet_until: dict[tuple[str, int], float] = {}

    def emit(self, record: logging.LogRecord) -> None:
        # Kafka's client warns at each attempt to connect.
        if time.monotonic() < self._quiet_until.get(place := (record.pathname, record.lineno), 0):
            return
        self._quiet_until[place] = time.monotonic() + _LIBRARY_QUIET_SECONDS
        error = record.exc_info[1] if record.exc_info else None
        structlog.get_logger().warning(
            "a library reported a problem",
            library=record.name,
            at=f"{record.filename}:{record.lineno}",
            **({"error": describe(error)} if error else {}),
        )
