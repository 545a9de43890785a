"""A real proxy in a thread, and a client that shows the raw bytes."""

import asyncio
import json
import socket
import threading
from contextlib import closing
from dataclasses import dataclass

import uvloop

from evalgap.proxy.server import Server
from evalgap.queue import Spool, unpack
from evalgap.settings.data_dir import DataDir
from tests.support.upstream import wait_until

CHAT = "/v1/chat/completions"
QUESTION = b'{"model":"m","messages":[{"role":"user","content":"Hi"}]}'


def request(target=CHAT, body=QUESTION, headers=(), method="POST", version="1.1"):
    """The bytes of a request. With a body of None, it has no length."""
    length = [] if body is None else [f"Content-Length: {len(body)}"]
    lines = [f"{method} {target} HTTP/{version}", "Host: proxy.test", *headers, *length]
    return "\r\n".join([*lines, "", ""]).encode("latin-1") + (body or b"")


@dataclass
class Answer:
    head: bytes
    body: bytes = b""
    complete: bool = False

    @property
    def status(self):
        return int(self.head.split()[1])

    @property
    def error(self):
        return json.loads(self.body)["error"]

    def header(self, name):
        pairs = (line.split(": ", 1) for line in self.head.decode("latin-1").split("\r\n")[1:-2])
        return next((value for key, value in pairs if key.lower() == name), None)


class RawClient:
    def __init__(self, port):
        self.socket = socket.create_connection(("127.0.0.1", port), timeout=30)
        self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.file = self.socket.makefile("rb")

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.close()

    def close(self):
        self.file.close()
        self.socket.close()

    def send(self, data):
        self.socket.sendall(data)
        return self

    def head(self):
        head = b""
        while not head.endswith(b"\r\n\r\n"):
            line = self.file.readline()
            assert line, "the connection closed before an answer"
            head += line
        return Answer(head)

    def chunk(self):
        """The next chunk: empty for the last, and None if the connection closed first."""
        size = self.file.readline()
        return self.file.read(int(size, 16) + 2)[:-2] if size else None

    def answer(self, answer=None):
        """Read an answer, or the rest of one whose head has been read."""
        answer = answer or self.head()
        if answer.header("transfer-encoding"):
            pieces = []
            while piece := self.chunk():
                pieces.append(piece)
            answer.body, answer.complete = b"".join(pieces), piece is not None
        else:
            length = int(answer.header("content-length") or -1)
            answer.body = self.file.read(length)
            answer.complete = length in (-1, len(answer.body))
        return answer

    def is_closed(self):
        return self.file.read(1) == b""

    def flood(self, limit):
        """Send until the other side stops reading, and return how much it took."""
        sent, block = 0, bytes(65536)
        self.socket.settimeout(0.5)
        try:
            while sent < limit:
                sent += self.socket.send(block[: limit - sent])
        except TimeoutError:
            pass
        self.socket.settimeout(30)
        return sent


class Endpoint:
    """A proxy's port and its spool."""

    def __init__(self, settings):
        self.settings = settings
        self.listener = socket.create_server(("127.0.0.1", 0))
        self.port = self.listener.getsockname()[1]

    def connect(self):
        return RawClient(self.port)

    def ask(self, *args, **kwargs):
        with self.connect() as client:
            return client.send(request(*args, **kwargs)).answer()

    def spool(self):
        return closing(Spool(DataDir(self.settings.data_dir).spool))

    def status(self):
        with self.spool() as spool:
            return spool.status()

    def spooled(self):
        with self.spool() as spool:
            deliveries = spool.take(10**6, 2**40)
            spool.release(delivery.id for delivery in deliveries)
        return [unpack(delivery.payload) for delivery in deliveries]

    def captures(self, sampled=1):
        """What is in the spool, once so many samples are accounted for."""
        wait_until(lambda: self.status().sampled >= sampled)
        return self.spooled()


class Proxy(Endpoint):
    def __init__(self, settings, loop_factory=uvloop.new_event_loop):
        super().__init__(settings)
        self.mishaps = []
        ready = threading.Event()

        async def serve():
            self.loop, self.server = asyncio.get_running_loop(), Server(settings)
            self.loop.set_exception_handler(lambda _, context: self.mishaps.append(context))
            await self.server.serve(self.listener, ready.set)

        def run():
            with asyncio.Runner(loop_factory=loop_factory) as runner:
                runner.run(serve())

        self._thread = threading.Thread(target=run, daemon=True)
        self._thread.start()
        assert ready.wait(30)

    def stop(self):
        """Stop, and return the final counts."""
        self.halt()
        return self.status()

    def halt(self):
        if self._thread.is_alive():
            self.loop.call_soon_threadsafe(self.server.stop, True)
            self._thread.join(60)
        assert not self._thread.is_alive()
        assert not self.mishaps


class SkippingLoop(asyncio.SelectorEventLoop):
    """An event loop whose clock can be put forward."""

    skipped = 0

    def time(self):
        return super().time() + self.skipped

    def skip(self, seconds):
        """Call this from another thread. It returns once the timers that fell due have run."""

        async def skip():
            self.skipped += seconds
            await asyncio.sleep(0.01)

        asyncio.run_coroutine_threadsafe(skip(), self).result(30)
