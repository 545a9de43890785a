"""Emits a span, evaluation events and measurements for each stored exchange, through the SDK."""

import hashlib
import logging
import re
import threading
import time
from collections.abc import Iterable
from enum import Enum
from http import HTTPStatus
from importlib import import_module
from typing import Any

import structlog
from opentelemetry.context import Context
from opentelemetry.logs import SeverityNumber
from opentelemetry.sdk.logs import LoggerProvider
from opentelemetry.sdk.logs.export import BatchLogRecordProcessor
from opentelemetry.sdk.metrics import MeterProvider
from opentelemetry.sdk.metrics.export import PeriodicExportingMetricReader
from opentelemetry.sdk.resources import SERVICE_NAME, SERVICE_VERSION, Resource
from opentelemetry.sdk.trace import TracerProvider
from opentelemetry.sdk.trace.export import BatchSpanProcessor
from opentelemetry.sdk.trace.id_generator import IdGenerator
from opentelemetry.trace import SpanKind, StatusCode, set_span_in_context
from opentelemetry.trace.propagation.tracecontext import TraceContextTextMapPropagator
from yarl import URL

from evalgap import __version__
from evalgap.records import Exchange, Judgement
from evalgap.settings import Settings
from evalgap.telemetry.logs import describe
from evalgap.telemetry.otlp import genai
from evalgap.telemetry.otlp.variables import ExportConfig, ExportTarget, Signal

log = structlog.get_logger()

_FLUSH_SECONDS = 2
_MAX_NAMES = 100
_MAX_NAMES_OF_FAILURES = 20
_QUIET_SECONDS = 60
_MUTE = logging.NullHandler()
_PLACEHOLDER = re.compile(r"%[.\d]*[a-z]")
_HARMLESS = {"spans", "traces", "metrics", "logs", "Span", "Log", *(s.phrase for s in HTTPStatus)}

_EXPORTERS = {
    "traces": ("trace_exporter", "OTLPSpanExporter"),
    "metrics": ("metric_exporter", "OTLPMetricExporter"),
    "logs": ("log_exporter", "OTLPLogExporter"),
}


class Emitter:
    """Turns exchanges into telemetry, and queues it for export. Use it from one thread."""

    def __init__(self, settings: Settings, config: ExportConfig) -> None:
        self._config = config
        self._upstreams = {name: URL(each.url) for name, each in settings.upstream.items()}
        self._names: set[tuple[object, ...]] = set()
        self._ids = _Ids()
        self._sdk_logs = _SdkLogFilter()
        try:
            self._providers = _Providers(config.targets, self._ids)
        except Exception:
            self._sdk_logs.close()
            raise
        self._tracer = self._providers.traces.get_tracer("evalgap", __version__)
        self._logger = self._providers.logs.get_logger("evalgap", __version__)
        meter = self._providers.metrics.get_meter("evalgap", __version__)
        self._histograms = {
            name: meter.create_histogram(
                name, unit, description, explicit_bucket_boundaries_advisory=buckets
            )
            for name, unit, description, buckets in (genai.DURATION, genai.TOKENS)
        }

    def emit(self, batch: Iterable[tuple[Exchange, Judgement]]) -> None:
        failure = None
        for exchange, judgement in batch:
            try:
                self._emit(exchange, judgement)
            except Exception as error:
                failure = describe(error)
        if failure:
            log.error("an exchange's telemetry could not be made", error=failure)

    def close(self) -> None:
        if not self._providers.shut_down(_FLUSH_SECONDS):
            log.warning("the collector did not take the last telemetry in time")
        self._sdk_logs.close()

    def _emit(self, exchange: Exchange, judgement: Judgement) -> None:
        transcript, config = exchange.transcript, self._config
        attributes = genai.span_attributes(
            exchange, judgement, self._upstreams.get(exchange.upstream)
        )
        start = max(0, round(exchange.time.timestamp() * 1e6) * 1000)
        end = start + round((exchange.duration or 0) * 1e9)
        caller = {"traceparent": exchange.traceparent}
        self._ids.exchange = exchange.id
        span = self._tracer.start_span(
            genai.span_name(attributes),
            TraceContextTextMapPropagator().extract(caller, Context()),
            SpanKind.CLIENT,
            attributes,
            start_time=start,
        )
        context = set_span_in_context(span, Context())
        if transcript.error:
            span.set_status(StatusCode.ERROR, transcript.error)
        if config.text_in_spans and span.is_recording():
            span.set_attributes(genai.content(transcript))
        for verdict in judgement.verdicts:
            result = genai.evaluation_attributes(exchange, judgement, verdict)
            why = genai.explanation(verdict)
            # The conventions want a log record, which a back end for traces alone never sees.
            span.add_event(genai.EVALUATION, result | why if config.text_in_spans else result, end)
            failed = verdict.outcome == "fail"
            self._logger.emit(
                event_name=genai.EVALUATION,
                attributes=result | why if config.text_in_logs else result,
                severity_number=SeverityNumber.WARN if failed else SeverityNumber.INFO,
                timestamp=end,
                context=context,
            )
        span.end(end)
        bounded = self._bounded(attributes, failed=bool(transcript.error))
        for name, value, labels in genai.measurements(bounded, exchange):
            self._histograms[name].record(value, labels, context)

    def _bounded(self, attributes: genai.Attributes, *, failed: bool) -> genai.Attributes:
        """Return the attributes with client-chosen names limited to a fixed number of values.

        Upstreams refuse most made-up models, so failed requests may add only a few of the names.
        """
        names = tuple(map(attributes.get, genai.FREE_NAMES))
        if len(self._names) < (_MAX_NAMES_OF_FAILURES if failed else _MAX_NAMES):
            # A failure reports no model version, so also allow these names without one.
            self._names |= {names, (*names[:-1], None)}
        if names in self._names:
            return attributes
        return attributes | dict.fromkeys(genai.FREE_NAMES, genai.OTHER)


class _Ids(IdGenerator):
    """Derives ids from the exchange's id, so that a redelivered exchange has one span."""

    exchange = ""

    def generate_span_id(self) -> int:
        return self._derive(8)

    def generate_trace_id(self) -> int:
        return self._derive(16)

    def _derive(self, size: int) -> int:
        return int.from_bytes(hashlib.blake2b(self.exchange.encode(), digest_size=size).digest())


class _Providers:
    """The SDK's providers, each with a bounded queue and its own thread. None is made global.

    The provider of a signal that is not exported drops what it is given.
    """

    def __init__(self, targets: dict[Signal, ExportTarget], ids: IdGenerator) -> None:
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
        """Return whether all shut down in time. The SDK alone would wait 30 seconds for each."""
        deadline = time.monotonic() + seconds
        endings = (self.traces.shutdown, self.logs.shutdown, self.metrics.shutdown)
        threads = [threading.Thread(target=end, daemon=True) for end in endings]
        for thread in threads:
            thread.start()
        for thread in threads:
            thread.join(max(0, deadline - time.monotonic()))
        return not any(thread.is_alive() for thread in threads)


def _exporter(signal: Signal, target: ExportTarget) -> Any:
    """Create a signal's exporter. It is imported by name, so gRPC loads only where it is used."""
    module, name = _EXPORTERS[signal]
    transport = target.protocol.partition("/")[0]
    return getattr(import_module(f"opentelemetry.exporter.otlp.proto.{transport}.{module}"), name)()


def _resource() -> Resource:
    given = Resource.create()
    resource = Resource({SERVICE_VERSION: __version__}).merge(given)
    if str(given.attributes.get(SERVICE_NAME)).startswith("unknown_service"):
        return resource.merge(Resource({SERVICE_NAME: "evalgap"}))
    return resource


class _SdkLogFilter(logging.Handler):
    """Logs each kind of SDK warning once a minute, without header values or users' text."""

    def __init__(self) -> None:
        super().__init__(logging.WARNING)
        self._logged_at: dict[tuple[str, str, int], float] = {}
        self._logger = logging.getLogger("opentelemetry")
        self._logger.addHandler(self)
        self._logger.propagate = False

    def close(self) -> None:
        """Detach, and mute the SDK: an exporter that missed the last flush is still retrying."""
        self._logger.addHandler(_MUTE)
        self._logger.removeHandler(self)
        super().close()

    def emit(self, record: logging.LogRecord) -> None:
        kind, now = (record.name, record.filename, record.lineno), time.monotonic()
        if now < self._logged_at.get(kind, -_QUIET_SECONDS) + _QUIET_SECONDS:
            return
        self._logged_at[kind] = now
        error = record.exc_info[1] if record.exc_info else None
        structlog.get_logger().warning(
            "telemetry may be lost; check the collector and the OTEL_* variables",
            cause=_without_values(record),
            library=record.name,
            **({"error": describe(error)} if error else {}),
        )


def _without_values(record: logging.LogRecord) -> str:
    """Return a record's message with its unsafe arguments masked.

    A message with no arguments may already contain values, so only its location is returned.
    """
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
