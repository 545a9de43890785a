"""An OTLP collector on loopback, over HTTP or gRPC, which keeps what it is sent."""

import threading
from concurrent.futures import ThreadPoolExecutor
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from opentelemetry.proto.collector.logs.v1.logs_service_pb2 import ExportLogsServiceRequest
from opentelemetry.proto.collector.metrics.v1.metrics_service_pb2 import ExportMetricsServiceRequest
from opentelemetry.proto.collector.trace.v1.trace_service_pb2 import ExportTraceServiceRequest

_REQUESTS = {
    "traces": ExportTraceServiceRequest,
    "metrics": ExportMetricsServiceRequest,
    "logs": ExportLogsServiceRequest,
}
_SERVICES = {"traces": "trace.v1.Trace", "metrics": "metrics.v1.Metrics", "logs": "logs.v1.Logs"}


def attributes(item):
    return {pair.key: _plain(pair.value) for pair in item.attributes}


def _plain(value):
    held = getattr(value, value.WhichOneof("value"))
    return [_plain(each) for each in held.values] if value.HasField("array_value") else held


class Collector:
    """Over HTTP, it answers with `status`; or with None, not before it stops."""

    def __init__(self, protocol="http/protobuf", status=200):
        self.protocol, self.status = protocol, status
        self.bodies = {signal: [] for signal in _REQUESTS}
        self.headers = []
        self.stopping = threading.Event()

    def __enter__(self):
        port, self._stop = self._serve_grpc() if self.protocol == "grpc" else self._serve_http()
        self.url = f"http://127.0.0.1:{port}"
        self.variables = {
            "OTEL_EXPORTER_OTLP_ENDPOINT": self.url,
            "OTEL_EXPORTER_OTLP_PROTOCOL": self.protocol,
        }
        return self

    def __exit__(self, *_):
        self.stopping.set()
        self._stop()

    @property
    def everything(self):
        return b"".join(body for bodies in self.bodies.values() for body in bodies)

    @property
    def resource(self):
        return attributes(self._read("traces").resource_spans[0].resource)

    @property
    def spans(self):
        resources = self._read("traces").resource_spans
        return [span for each in resources for scope in each.scope_spans for span in scope.spans]

    @property
    def logs(self):
        resources = self._read("logs").resource_logs
        return [log for each in resources for scope in each.scope_logs for log in scope.log_records]

    @property
    def histograms(self):
        """Each one's latest points."""
        return {
            metric.name: list(metric.histogram.data_points)
            for each in self._read("metrics").resource_metrics
            for scope in each.scope_metrics
            for metric in scope.metrics
        }

    def take(self, signal, body, headers):
        self.headers.append({name.lower(): value for name, value in headers})
        self.bodies[signal].append(body)
        return b""

    def _read(self, signal):
        # Messages laid end to end are read as one, with their lists joined.
        return _REQUESTS[signal].FromString(b"".join(self.bodies[signal]))

    def _serve_http(self):
        server = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        server.collector = self
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        return server.server_port, lambda: (server.shutdown(), server.server_close())

    def _serve_grpc(self):
        import grpc

        def service(signal):
            export = grpc.unary_unary_rpc_method_handler(
                lambda body, call: self.take(signal, body, call.invocation_metadata())
            )
            name = f"opentelemetry.proto.collector.{_SERVICES[signal]}Service"
            return grpc.method_handlers_generic_handler(name, {"Export": export})

        server = grpc.server(ThreadPoolExecutor(3), [service(signal) for signal in _SERVICES])
        port = server.add_insecure_port("127.0.0.1:0")
        server.start()
        return port, lambda: server.stop(0).wait()


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        collector = self.server.collector
        body = self.rfile.read(int(self.headers["content-length"]))
        collector.take(self.path.removeprefix("/v1/"), body, self.headers.items())
        if collector.status is None:
            collector.stopping.wait()
            return
        # A careless collector quotes the key that it refuses.
        self.send_response(collector.status, self.headers.get("authorization"))
        self.send_header("content-length", "0")
        self.end_headers()

    def log_message(self, *_):
        pass
