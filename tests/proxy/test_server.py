"""The proxy as a process: starting, draining and stopping."""

import os
import platform
import re
import resource
import signal
import subprocess
import sys
import threading
from contextlib import ExitStack
from pathlib import Path

import pytest

from evalgap.proxy.server import _request_short_time_slices
from evalgap.settings import Settings
from tests.proxy.harness import QUESTION, Endpoint, request
from tests.support.upstream import reply, stream, wait_until

MAIN = """
import resource, socket, sys
from evalgap.proxy.server import run
from evalgap.settings import Settings

def ready():
    heavy = {"numpy", "litellm", "chdb", "onnxruntime"} & set(sys.modules)
    print(resource.getrlimit(resource.RLIMIT_NOFILE)[0], *heavy, flush=True)

resource.setrlimit(resource.RLIMIT_NOFILE, (200, resource.getrlimit(resource.RLIMIT_NOFILE)[1]))
settings = Settings.model_validate_json(sys.argv[1])
run(settings, socket.socket(fileno=int(sys.argv[2])), lifeline=0, on_ready=ready)
"""


class Process(Endpoint):
    def __init__(self, settings):
        super().__init__(settings)
        with self.listener:
            number = self.listener.fileno()
            self.process = subprocess.Popen(
                [sys.executable, "-c", MAIN, settings.model_dump_json(), str(number)],
                pass_fds=[number],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
            )
        self.said = self.process.stdout.readline().split()

    def begin_drain(self, how):
        """Returns once the proxy has closed an idle connection, which shows that it drains."""
        with self.connect() as idle:
            idle.send(request("/idle")).answer()
            if how == "lifeline":
                self.process.stdin.close()
            else:
                self.process.send_signal(how)
            assert idle.is_closed()

    def finish(self):
        assert (self.process.wait(30), self.process.stderr.read()) == (0, b"")
        return self.status()


@pytest.fixture
def released(upstream):
    """Streams stop half way until this is set."""
    event = threading.Event()
    upstream.script = lambda got: reply() if got.target == "/idle" else stream([b"a", event, b"b"])
    return event


@pytest.fixture
def spawn(upstream, tmp_path):
    with ExitStack() as stack:

        def spawn(**settings):
            proxy = Process(Settings(upstream=upstream.url, data_dir=tmp_path / "data", **settings))
            stack.enter_context(proxy.process)
            stack.callback(proxy.process.kill)
            return proxy

        yield spawn


def test_it_starts_light_and_with_all_the_files_it_may_have(spawn):
    open_files, *heavy = spawn().said
    assert heavy == []
    assert int(open_files) >= min(resource.getrlimit(resource.RLIMIT_NOFILE)[1] % 2**63, 10240)


@pytest.mark.parametrize("how", [signal.SIGTERM, signal.SIGINT, "lifeline"])
def test_a_drain_lets_streams_and_uploads_finish(spawn, upstream, released, how):
    proxy = spawn()
    with proxy.connect() as streaming, proxy.connect() as uploading:
        started = streaming.send(request()).head()
        uploading.send(request()[:-5])
        wait_until(lambda: len(upstream.requests) == 2)
        proxy.begin_drain(how)
        proxy.process.send_signal(signal.SIGTERM)
        with pytest.raises(ConnectionRefusedError):
            proxy.connect()
        threading.Event().wait(0.3)
        released.set()
        answers = [streaming.answer(started), uploading.send(request()[-5:]).answer()]
        assert [(answer.body, answer.complete) for answer in answers] == [(b"ab", True)] * 2
        assert answers[1].header("connection") == "close"
        assert proxy.finish().seen == 2
    captures = [(c.request, c.response, c.ending) for c in proxy.spooled()]
    assert captures == [(QUESTION, b"ab", "complete")] * 2


@pytest.mark.parametrize(
    ("first", "second", "drain_timeout"),
    [
        (signal.SIGINT, signal.SIGINT, 600),
        (signal.SIGTERM, signal.SIGQUIT, 600),
        (signal.SIGTERM, None, 0.3),
    ],
)
def test_a_drain_that_is_cut_short_still_keeps_the_counts(
    spawn, released, first, second, drain_timeout
):
    proxy = spawn(drain_timeout=drain_timeout)
    with proxy.connect() as client:
        started = client.send(request()).head()
        proxy.begin_drain(first)
        if second:
            proxy.process.send_signal(second)
        assert not client.answer(started).complete
    status = proxy.finish()
    assert (status.seen, status.dropped_by_reason) == (1, {"shutdown": 1})


def test_a_client_that_never_reads_cannot_hold_the_drain_past_its_timeout(spawn, upstream):
    upstream.script = reply(bytes(30_000_000))
    proxy = spawn(drain_timeout=0.3)
    with proxy.connect() as client:
        client.send(request("/x")).head()
        proxy.process.terminate()
        assert proxy.process.wait(30) == 0


def test_a_drain_waits_for_a_slow_reader_to_get_its_last_bytes(spawn, upstream):
    upstream.script = lambda got: reply(bytes(0 if got.target == "/idle" else 12_000_000))
    proxy = spawn()
    with proxy.connect() as client:
        started = client.send(request()).head()
        proxy.begin_drain(signal.SIGTERM)
        assert client.answer(started).complete
    assert proxy.finish().pending == 1


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere a thread has no priority of its own")
def test_asking_for_short_turns_leaves_the_priority_as_it_was():
    def ask():
        os.nice(3)
        before = os.nice(0)
        _request_short_time_slices()
        after.append((os.nice(0) - before, turn_length()))

    def turn_length():
        """Linux shows it from 6.6, and takes a wish for it from 6.12."""
        figures = Path("/proc/thread-self/sched")
        found = figures.exists() and re.search(r"se\.slice +: +(\d+)", figures.read_text())
        heeded = tuple(map(int, re.findall(r"\d+", platform.release())[:2])) >= (6, 12)
        return int(found[1]) if found and heeded else None

    after = []
    thread = threading.Thread(target=ask)
    thread.start()
    thread.join()
    assert after in ([(0, 100_000)], [(0, None)])
