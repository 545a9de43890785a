"""A span, its evaluation events and its measurements, for each exchange that has been stored."""

import hashlib
from collections.abc import Iterable

import structlog
from opentelemetry.context import Context
from opentelemetry.logs import SeverityNumber
from opentelemetry.sdk.trace.id_generator import IdGenerator
from opentelemetry.trace import SpanKind, StatusCode, set_span_in_context
from opentelemetry.trace.propagation.tracecontext import TraceContextTextMapPropagator
from yarl import URL

from evalgap import __version__
from evalgap.records import Exchange, Judgement
from evalgap.settings import Settings
from evalgap.telemetry.logs import describe
from evalgap.telemetry.otlp import genai
from evalgap.telemetry.otlp.sdk import Complaints, Providers, Wanted

log = structlog.get_logger()

_FLUSH_SECONDS = 2
_MOST_NAMES = 100
_MOST_NAMES_OF_FAILURES = 20


class _Ids(IdGenerator):
    """Drawn from the exchange's id, so that one delivered twice has one span."""

    exchange = ""

    def generate_span_id(self) -> int:
        return self._draw(8)

    def generate_trace_id(self) -> int:
        return self._draw(16)

    def _draw(self, size: int) -> int:
        return int.from_bytes(hashlib.blake2b(self.exchange.encode(), digest_size=size).digest())


class Emitter:
    """Use it from one thread."""

    def __init__(self, settings: Settings, wanted: Wanted) -> None:
        self._wanted = wanted
        self._upstreams = {name: URL(each.url) for name, each in settings.upstream.items()}
        self._names: set[tuple[object, ...]] = set()
        self._ids = _Ids()
        self._complaints = Complaints()
        try:
            self._providers = Providers(wanted.targets, self._ids)
        except Exception:
            self._complaints.close()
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
        self._complaints.close()

    def _emit(self, exchange: Exchange, judgement: Judgement) -> None:
        said, wanted = exchange.transcript, self._wanted
        attributes = genai.of_span(exchange, judgement, self._upstreams.get(exchange.upstream))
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
        if said.error:
            span.set_status(StatusCode.ERROR, said.error)
        if wanted.text_in_spans and span.is_recording():
            span.set_attributes(genai.content(said))
        for verdict in judgement.verdicts:
            result = genai.of_evaluation(exchange, judgement, verdict)
            why = genai.explanation(verdict)
            # The conventions want a log record, which a back end for traces alone never sees.
            span.add_event(genai.EVALUATION, result | why if wanted.text_in_spans else result, end)
            failed = verdict.outcome == "fail"
            self._logger.emit(
                event_name=genai.EVALUATION,
                attributes=result | why if wanted.text_in_logs else result,
                severity_number=SeverityNumber.WARN if failed else SeverityNumber.INFO,
                timestamp=end,
                context=context,
            )
        span.end(end)
        bounded = self._bounded(attributes, failed=bool(said.error))
        for name, value, labels in genai.measurements(bounded, exchange):
            self._histograms[name].record(value, labels, context)

    def _bounded(self, attributes: genai.Attributes, *, failed: bool) -> genai.Attributes:
        """Upstreams refuse most made-up models, so failures may take only a few of the places."""
        names = tuple(map(attributes.get, genai.FREE_NAMES))
        if len(self._names) < (_MOST_NAMES_OF_FAILURES if failed else _MOST_NAMES):
            # A model that has answered keeps its name when it fails, and so reports no version.
            self._names |= {names, (*names[:-1], None)}
        if names in self._names:
            return attributes
        return attributes | dict.fromkeys(genai.FREE_NAMES, genai.OTHER)
