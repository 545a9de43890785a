"""A worker's `/healthz`, for an orchestrator that should restart one that hangs."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from evalgap.runtime.listen import listen

_HUNG_SECONDS = 15 * 60


class Pulse:
    """Waiting for Kafka, the store or a judge is life too: a restart would mend nothing."""

    def __init__(self) -> None:
        self.beat()

    def beat(self) -> None:
        self._last = time.monotonic()

    @property
    def alive(self) -> bool:
        return time.monotonic() - self._last < _HUNG_SECONDS


@contextmanager
def answering(host: str, port: int, pulse: Pulse) -> Iterator[None]:
    """From a thread, as the worker's own loop may be busy for seconds."""

    class Handler(BaseHTTPRequestHandler):
        timeout = 5

        def do_GET(self) -> None:
            self.send_response(404 if self.path != "/healthz" else 200 if pulse.alive else 503)
            self.send_header("Content-Length", "0")
            self.end_headers()

        def log_message(self, *_: object) -> None: ...

    with ThreadingHTTPServer((host, port), Handler, bind_and_activate=False) as server:
        server.socket.close()
        server.socket = listen(host, port, "--health-port")
        threading.Thread(target=server.serve_forever, args=(0.2,), daemon=True).start()
        try:
            yield
        finally:
            server.shutdown()
