"""When either side dies or misbehaves."""

import socket
import threading
import time

import pytest

from evalgap.telemetry.logs import RateLimitedLog
from tests.proxy.harness import QUESTION, request
from tests.support.upstream import (
    CLOSE,
    LAST_CHUNK,
    RESET,
    chunk,
    head,
    reply,
    stream,
    wait_until,
)

CHUNKED = ["Transfer-Encoding: chunked"]
NEVER = threading.Event()
KEY = "sk-test-0123456789abcdef"


@pytest.fixture
def refusing():
    """The URL of a port that is ours, and on which nothing listens."""
    with socket.socket() as bound:
        bound.bind(("127.0.0.1", 0))
        yield f"http://127.0.0.1:{bound.getsockname()[1]}"


def test_a_refused_connection_is_a_502_in_openais_shape(start, refusing):
    proxy = start(upstream=refusing)
    answer = proxy.ask()
    assert (answer.status, answer.header("content-type")) == (502, "application/json")
    assert answer.error == {
        "message": "evalgap: cannot reach the upstream default: connection refused",
        "type": "server_error",
        "param": None,
        "code": "upstream_unreachable",
    }
    [capture] = proxy.captures()
    assert (capture.ending, capture.status) == ("upstream_unreachable", 0)
    assert proxy.stop().proxy_errors == {"upstream_unreachable": 1}


def test_a_body_that_comes_after_the_502_is_still_captured(start, refusing):
    proxy = start(upstream=refusing)
    with proxy.connect() as client:
        assert client.send(request().removesuffix(QUESTION)).answer().status == 502
        assert client.send(QUESTION).is_closed()
    assert proxy.captures()[0].request == QUESTION


def test_an_outage_neither_floods_the_log_nor_leaks_a_key(start, refusing, logs):
    proxy = start(upstream=refusing)
    for _ in range(20):
        answer = proxy.ask(f"/v1/messages?key={KEY}", headers=[f"x-api-key: {KEY}"])
    assert proxy.stop().proxy_errors == {"upstream_unreachable": 20}
    assert 1 <= len(logs) < 5
    assert KEY not in repr([logs, answer, proxy.spooled()])


def test_a_repeated_warning_says_how_often_it_was_held_back(logs):
    warnings = RateLimitedLog(iter([0, 1, 2, 3, 11]).__next__)
    for event in "aaaba":
        warnings.warn(event)
    assert [(log["event"], log["times"]) for log in logs] == [("a", 1), ("b", 1), ("a", 3)]


def test_proxies_in_the_environment_are_not_used(start, refusing, monkeypatch):
    monkeypatch.setenv("http_proxy", refusing)
    monkeypatch.setenv("no_proxy", "")
    assert start().ask().status == 200


@pytest.mark.parametrize(
    "script",
    [
        stream([b"Hi"], end=CLOSE),
        stream([b"Hi"], end=RESET),
        [b"".join(stream([b"Hi"], end=b"zz\r\n")), NEVER],
        [head(headers={"Content-Length": 9}) + b"Hi", CLOSE],
        [head() + b"Hi", 0.05, RESET],
    ],
    ids=["closed", "reset", "bad chunk", "short", "reset with no length"],
)
def test_a_death_in_mid_answer_gives_every_byte_and_no_ending(proxy, upstream, script):
    upstream.script = script
    answer = proxy.ask()
    assert (answer.status, answer.body, answer.complete) == (200, b"Hi", False)
    [capture] = proxy.captures()
    assert (capture.ending, capture.response) == ("upstream_broke", b"Hi")
    assert proxy.stop().proxy_errors == {"upstream_broke": 1}


def test_bytes_that_wait_for_a_slow_client_survive_the_upstreams_death(proxy, upstream):
    upstream.script = stream([bytes(10_000)] * 1000, end=CLOSE)
    answer = proxy.ask("/x")
    assert (len(answer.body), answer.complete) == (10_000_000, False)


def test_an_http_1_0_client_is_not_told_that_a_broken_answer_is_whole(proxy, upstream):
    upstream.script = stream([b"Hi"], end=CLOSE)
    with pytest.raises(ConnectionResetError):
        proxy.ask(version="1.0")


@pytest.mark.parametrize(
    "script",
    [
        [CLOSE],
        [RESET],
        [b"HTTP/1.1 200 OK\r\nContent-", CLOSE],
        [b"SSH-2.0\r\n", NEVER],
        [head("101 Switching", {"Connection": "upgrade", "Upgrade": "websocket"}), NEVER],
    ],
    ids=["closed", "reset", "half a head", "not http", "unasked upgrade"],
)
def test_no_answer_is_a_502_and_even_a_get_is_not_sent_again(proxy, upstream, script):
    proxy.ask()
    upstream.script = script
    answer = proxy.ask("/v1/models", None, method="GET")
    assert (answer.status, answer.error["code"]) == (502, "upstream_broke")
    assert len(upstream.requests) == 2


@pytest.mark.parametrize("extra", [[b"junk"], reply(b"stray")])
@pytest.mark.parametrize("at_once", [True, False])
def test_what_follows_an_answer_never_reaches_the_next_client(proxy, upstream, extra, at_once):
    steps = [reply(b"first")[0] + extra[0]] if at_once else [*reply(b"first"), 0.02, *extra]
    upstream.script = steps
    assert proxy.ask().body == b"first"
    assert upstream.requests[0].closed.wait(30)
    upstream.script = reply(b"second")
    assert proxy.ask().body == b"second"


@pytest.mark.parametrize("size", [0, 10])
def test_an_answer_that_arrives_as_its_client_leaves_goes_to_nobody_else(proxy, upstream, size):
    frozen, answered = threading.Event(), threading.Event()

    def freeze():
        frozen.set()
        answered.wait(30)

    async def tell(_reader, _writer):
        answered.set()

    left = threading.Event()
    upstream.script = [left, *reply(bytes(size), "201 Private"), tell]
    with proxy.connect() as client:
        client.send(request())
        wait_until(lambda: upstream.requests and upstream.requests[0].complete)
        # So that the proxy learns of both in one turn of its loop.
        proxy.loop.call_soon_threadsafe(freeze)
        assert frozen.wait(30)
    left.set()
    proxy.captures()
    upstream.script = reply(b"mine")
    answer = proxy.ask()
    assert (answer.status, answer.body) == (200, b"mine")


@pytest.mark.parametrize("streaming", [True, False])
def test_a_client_that_leaves_closes_the_upstream_request(proxy, upstream, streaming):
    upstream.script = stream([b"Hi", NEVER]) if streaming else [NEVER]
    with proxy.connect() as client:
        client.send(request())
        wait_until(lambda: upstream.requests and upstream.requests[0].complete)
        if streaming:
            client.head()
            client.chunk()
    assert upstream.requests[0].closed.wait(30)
    [capture] = proxy.captures()
    assert (capture.ending, capture.response) == ("client_left", b"Hi" if streaming else b"")
    assert proxy.stop().proxy_errors == {}


def test_a_client_that_hangs_up_without_reading_has_left(proxy, upstream):
    upstream.script = stream([bytes(2**20)] * 64 + [NEVER])
    with proxy.connect() as client:
        client.send(request("/x")).head()
        time.sleep(0.3)
        client.socket.shutdown(socket.SHUT_WR)
        assert upstream.requests[0].closed.wait(10)


def test_an_upstream_that_hangs_up_without_reading_has_broken(proxy, upstream):
    async def hang_up(_reader, writer):
        writer.write_eof()

    stuck = threading.Event()
    upstream.early = [stuck, hang_up, NEVER]
    with proxy.connect() as client:
        client.send(request("/x", None, [f"Content-Length: {2**26}"])).flood(2**26)
        stuck.set()
        assert client.answer().status == 502


def test_half_an_upload_is_never_passed_off_as_whole(proxy, upstream):
    with proxy.connect() as client:
        client.send(request(body=None, headers=CHUNKED) + chunk(b"half"))
        wait_until(lambda: upstream.requests)
    assert upstream.requests[0].closed.wait(30)
    assert not upstream.requests[0].complete
    assert proxy.stop().dropped_by_reason == {"request_incomplete": 1}


def test_a_bad_chunk_in_an_upload_is_a_400(proxy, upstream):
    with proxy.connect() as client:
        client.send(request(body=None, headers=CHUNKED) + chunk(b"half"))
        wait_until(lambda: upstream.requests)
        assert client.send(b"zz\r\n").answer().status == 400
        assert client.is_closed()
    assert upstream.requests[0].closed.wait(30)
    assert proxy.stop().dropped_by_reason == {"request_incomplete": 1}


@pytest.mark.parametrize(
    "sent",
    [
        request(headers=[f"Authorization : {KEY}"]),
        request(headers=[f"Authorization: {KEY * 3000}"]),
        request(f"/x?key={KEY} y"),
        request(headers=CHUNKED),
        request(headers=["Content-Length: 1"]),
        request(body=None, headers=["Transfer-Encoding: gzip, chunked"]) + LAST_CHUNK,
    ],
    ids=["header", "too long", "target", "two framings", "two lengths", "coding"],
)
def test_a_malformed_request_is_a_400_that_does_not_quote_it(proxy, upstream, logs, sent):
    with proxy.connect() as client:
        answer = client.send(sent).answer()
    assert (answer.status, answer.error["code"]) == (400, "malformed_request")
    assert KEY not in repr([answer, logs])
    assert not upstream.requests


def test_a_fault_in_the_relay_is_a_500_that_does_not_quote_it(proxy, monkeypatch, logs):
    monkeypatch.setattr("evalgap.proxy.framing.request_head", lambda *_, **__: int(KEY))
    answer = proxy.ask()
    assert (answer.status, answer.error["code"]) == (500, "proxy_error")
    assert proxy.stop().dropped_by_reason == {"proxy_error": 1}
    assert KEY not in repr([answer, logs])


def test_a_fault_after_the_answer_adds_no_second_answer(proxy, monkeypatch):
    monkeypatch.setattr("evalgap.proxy.capture.ExchangeObserver.close", lambda *_, **__: 1 / 0)
    with proxy.connect() as client:
        assert client.send(request("/x")).answer().status == 200
        assert client.is_closed()
    assert proxy.stop().proxy_errors == {"proxy_error": 1}
