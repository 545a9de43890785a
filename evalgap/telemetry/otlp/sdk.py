"""The SDK's providers, each with a bounded queue and a thread of its own. None is made global.

Passes on what the SDK logs, less anything that could be a header's value or a user's text.

Which signals the OTEL_* variables ask for. The SDK reads the rest: headers, TLS and limits.
"""

import logging
import os
import re
import threading
import time
from enum import Enum
from http import HTTPStatus
from importlib import import_module
from typing import Any, Literal, NamedTuple, get_args

import structlog
from opentelemetry.sdk.logs import LoggerProvider
from opentelemetry.sdk.logs.export import BatchLogRecordProcessor
from opentelemetry.sdk.metrics import MeterProvider
from opentelemetry.sdk.metrics.export import PeriodicExportingMetricReader
from opentelemetry.sdk.resources import SERVICE_NAME, SERVICE_VERSION, Resource
from opentelemetry.sdk.trace import TracerProvider
from opentelemetry.sdk.trace.export import BatchSpanProcessor
from opentelemetry.sdk.trace.id_generator import IdGenerator
from yarl import URL

from evalgap import __version__
from evalgap.records import InputError
from evalgap.settings import Settings
from evalgap.telemetry.logs import describe

Signal = Literal["traces", "metrics", "logs"]

_CAPTURE = "OTEL_INSTRUMENTATION_GENAI_CAPTURE_MESSAGE_CONTENT"
_TEXT_IN = {
    "": (False, False),
    "false": (False, False),
    "no_content": (False, False),
    "span_only": (True, False),
    "event_only": (False, True),
    "span_and_event": (True, True),
    "true": (True, True),
}
_DEFAULT_ENDPOINTS = {"http/protobuf": "http://localhost:4318", "grpc": "http://localhost:4317"}


_QUIET_SECONDS = 60
_MUTE = logging.NullHandler()
_PLACEHOLDER = re.compile(r"%[.\d]*[a-z]")
_HARMLESS = {"spans", "traces", "metrics", "logs", "Span", "Log", *(s.phrase for s in HTTPStatus)}


_EXPORTERS = {
    "traces": ("trace_exporter", "OTLPSpanExporter"),
    "metrics": ("metric_exporter", "OTLPMetricExporter"),
    "logs": ("log_exporter", "OTLPLogExporter"),
}


class Target(NamedTuple):
    protocol: str
    address: str
    """Host and port. The rest of an endpoint may hold a key."""

    def __str__(self) -> str:
        return f"{self.address} ({self.protocol})"


class Wanted(NamedTuple):
    targets: dict[Signal, Target]
    problems: list[str]
    """They name variables, and quote no value."""
    text_in_spans: bool = False
    text_in_logs: bool = False

    @property
    def has_text(self) -> bool:
        return self.text_in_spans or self.text_in_logs


def read_variables(settings: Settings) -> Wanted:
    if _word("OTEL_SDK_DISABLED") == "true":
        return Wanted({}, [])
    targets: dict[Signal, Target] = {}
    problems = []
    for signal in get_args(Signal):
        try:
            if target := _target(signal):
                targets[signal] = target
        except InputError as error:
            problems.append(f"{error}, so no {signal} are exported")
    text = _TEXT_IN.get(_word(_CAPTURE)) if targets else _TEXT_IN[""]
    if text is None:
        choices = "true, false, span_only, event_only or span_and_event"
        problems.append(f"{_CAPTURE} must be {choices}, so no text is exported")
    elif any(text) and not settings.store_text:
        problems.append(f"{_CAPTURE} is ignored in no-text mode")
    else:
        return Wanted(targets, problems, *text)
    return Wanted(targets, problems)


def _target(signal: Signal) -> Target | None:
    """The SDK would send to localhost unasked. Here an endpoint or an exporter must be named."""
    chooser = f"OTEL_{signal.upper()}_EXPORTER"
    exporters = {name.strip() for name in _word(chooser).split(",")} - {""}
    (place, endpoint), (way, protocol) = _option(signal, "ENDPOINT"), _option(signal, "PROTOCOL")
    if "none" in exporters or not (exporters or endpoint):
        return None
    if exporters and "otlp" not in exporters:
        raise InputError(f"{chooser} must be otlp or none")
    protocol = protocol.lower() or "http/protobuf"
    if protocol not in _DEFAULT_ENDPOINTS:
        raise InputError(f"{way} must be http/protobuf or grpc")
    endpoint = endpoint or _DEFAULT_ENDPOINTS[protocol]
    if protocol == "grpc" and "://" not in endpoint:
        endpoint = f"https://{endpoint}"
    try:
        url = URL(endpoint)
    except ValueError:
        url = URL()
    if url.scheme not in ("http", "https") or not url.host:
        raise InputError(f"{place} must be a URL that starts with http:// or https://")
    return Target(protocol, url.host_port_subcomponent or "")


def _option(signal: Signal, name: str) -> tuple[str, str]:
    """The variable that decides, and its value."""
    own, shared = f"OTEL_EXPORTER_OTLP_{signal.upper()}_{name}", f"OTEL_EXPORTER_OTLP_{name}"
    variable = own if _word(own) else shared
    return variable, os.environ.get(variable, "").strip()


def _word(variable: str) -> str:
    return os.environ.get(variable, "").strip().lower()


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


class Providers:
    """One whose signal is not wanted has no exporter, and drops what it is given."""

    def __init__(self, targets: dict[Signal, Target], ids: IdGenerator) -> None:
        resource = _resource()
        exporters = {signal: _exporter(signal, target) for signal, target in targets.items()}
        self.traces = TracerProvider(resource=resource, id_generator=ids, shutdown_on_exit=False)
        self.logs = LoggerProvider(resource, shutdown_on_exit=False)
        readers = []
        if exporter := exporters.get("traces"):
            self.traces.add_span_processor(BatchSpanProcessor(exporter))
        if exporter := exporters.get("logs"):
            self.logs.add_log_record_processor(BatchLogRecordProcessor(exporter))
        if exporter := exporters.get("metrics"):
            readers.append(PeriodicExportingMetricReader(exporter))
        self.metrics = MeterProvider(readers, resource, shutdown_on_exit=False)

    def shut_down(self, seconds: float) -> bool:
        """Whether all had ended in that time. The SDK alone would wait 30 seconds for each."""
        deadline = time.monotonic() + seconds
        endings = (self.traces.shutdown, self.logs.shutdown, self.metrics.shutdown)
        threads = [threading.Thread(target=end, daemon=True) for end in endings]
        for thread in threads:
            thread.start()
        for thread in threads:
            thread.join(max(0, deadline - time.monotonic()))
        return not any(thread.is_alive() for thread in threads)


def _exporter(signal: Signal, target: Target) -> Any:
    """Imported by name, so that gRPC is loaded only where it is used."""
    module, name = _EXPORTERS[signal]
    transport = target.protocol.partition("/")[0]
    return getattr(import_module(f"opentelemetry.exporter.otlp.proto.{transport}.{module}"), name)()


def _resource() -> Resource:
    given = Resource.create()
    resource = Resource({SERVICE_VERSION: __version__}).merge(given)
    if str(given.attributes.get(SERVICE_NAME)).startswith("unknown_service"):
        return resource.merge(Resource({SERVICE_NAME: "evalgap"}))
    return resource
