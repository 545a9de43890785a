"""The SDK's providers, each with a bounded queue and a thread of its own. None is made global."""

import threading
import time
from importlib import import_module
from typing import Any

from opentelemetry.sdk.logs import LoggerProvider
from opentelemetry.sdk.logs.export import BatchLogRecordProcessor
from opentelemetry.sdk.metrics import MeterProvider
from opentelemetry.sdk.metrics.export import PeriodicExportingMetricReader
from opentelemetry.sdk.resources import SERVICE_NAME, SERVICE_VERSION, Resource
from opentelemetry.sdk.trace import TracerProvider
from opentelemetry.sdk.trace.export import BatchSpanProcessor
from opentelemetry.sdk.trace.id_generator import IdGenerator

from evalgap import __version__
from evalgap.telemetry.otlp.variables import Signal, Target

_EXPORTERS = {
    "traces": ("trace_exporter", "OTLPSpanExporter"),
    "metrics": ("metric_exporter", "OTLPMetricExporter"),
    "logs": ("log_exporter", "OTLPLogExporter"),
}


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
