"""Sizes, crowds, slow peers and idle sockets."""

import resource
import threading
from contextlib import ExitStack

import pytest

from tests.proxy.harness import SkippingLoop, request
from tests.support.upstream import CLOSE, LAST_CHUNK, chunk, head, reply, stream, wait_until

MIB = 2**20


def test_a_body_of_exactly_the_limit_passes_and_one_byte_more_is_a_413(start, upstream):
    proxy = start(limits={"request_body": 4 * MIB})
    assert proxy.ask(body=bytes(4 * MIB)).status == 200
    answer = proxy.ask(body=bytes(4 * MIB + 1))
    assert (answer.status, answer.error["code"]) == (413, "request_too_large")
    assert len(upstream.requests) == 1
    status = proxy.stop()
    assert status.proxy_errors == {"request_too_large": 1}
    assert (status.seen, status.pending, status.dropped_by_reason) == (2, 1, {"rejected": 1})


@pytest.mark.parametrize("pieces", [2, 5000])
def test_a_chunked_upload_past_the_limit_is_a_413(start, upstream, pieces):
    proxy = start(limits={"request_body": 1500})
    with proxy.connect() as client:
        client.send(request(body=None, headers=["Transfer-Encoding: chunked"]) + chunk(b"x"))
        wait_until(lambda: upstream.requests)
        assert client.send(chunk(bytes(1000)) * pieces + LAST_CHUNK).answer().status == 413
    assert upstream.requests[0].closed.wait(30)
    assert not upstream.requests[0].complete


def test_an_upstream_that_reads_slowly_holds_the_client_back(start, upstream):
    proxy, reading, size = start(limits={"request_body": "1GiB"}), threading.Event(), 100 * MIB
    upstream.early = [reading]
    with proxy.connect() as client:
        sent = client.send(request("/x", None, [f"Content-Length: {size}"])).flood(size)
        assert sent < size / 2
        reading.set()
        assert client.send(bytes(size - sent)).answer().status == 200


def test_a_client_that_reads_slowly_holds_the_upstream_back(proxy, upstream):
    sent, size = [], 100

    async def pour(_reader, writer):
        while len(sent) < size:
            writer.write(bytes(MIB))
            await writer.drain()
            sent.append(MIB)

    upstream.script = [head(headers={"Content-Length": size * MIB}), pour]
    with proxy.connect() as client:
        answer = client.send(request("/x")).head()
        threading.Event().wait(0.5)
        assert len(sent) < size / 2
        assert client.answer(answer).complete


def test_a_thousand_slow_requests_are_all_at_the_upstream_at_once(proxy, upstream):
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, min(hard, 8192)), hard))
    all_there = threading.Event()
    upstream.script = lambda got: [all_there, *stream([got.body])]
    bodies = [b"%04d" % n for n in range(1000)]
    with ExitStack() as stack:
        clients = [stack.enter_context(proxy.connect()).send(request(body=b)) for b in bodies]
        wait_until(lambda: len(upstream.requests) == 1000)
        all_there.set()
        assert [client.answer().body for client in clients] == bodies
    captures = proxy.captures(1000)
    assert sorted((c.request, c.response) for c in captures) == [(b, b) for b in bodies]
    assert len({capture.id for capture in captures}) == 1000


def test_an_idle_upstream_socket_is_dropped_within_two_seconds(start, upstream):
    proxy = start(SkippingLoop)
    proxy.ask()
    proxy.loop.skip(2)
    proxy.ask()
    assert [got.connection for got in upstream.requests] == [0, 1]
    assert upstream.requests[0].closed.wait(30)


def test_a_socket_that_the_upstream_has_closed_is_not_used(proxy, upstream):
    async def hang_up(_reader, writer):
        writer.write_eof()

    upstream.script = [*reply(), hang_up]
    for _ in range(3):
        assert proxy.ask().status == 200
        assert upstream.requests[-1].closed.wait(30)
    assert len(upstream.requests) == 3


def test_a_socket_that_the_upstream_is_about_to_close_is_not_used(proxy, upstream):
    upstream.script = reply(headers=[("Connection", "close")])
    with proxy.connect() as client:
        assert [client.send(request()).answer().status for _ in range(2)] == [200, 200]
    assert upstream.connections == 2


def test_an_upstream_that_hangs_up_after_each_stream_fails_no_request(proxy, upstream):
    # As llama-server does: the head promises keep-alive, and the close comes a moment late.
    upstream.script = [*stream([b"data: x\n\n"]), 0.02, CLOSE]
    with proxy.connect() as client:
        assert [client.send(request()).answer().status for _ in range(20)] == [200] * 20
    assert len(upstream.requests) == 20


def test_an_upstream_that_stays_after_a_stream_has_its_sockets_reused_at_once(start, upstream):
    proxy = start(SkippingLoop)
    upstream.script = stream([b"data: x\n\n"])
    proxy.ask()
    proxy.loop.skip(0.5)
    for _ in range(5):
        proxy.ask()
    assert upstream.connections <= 2


def test_an_upstream_seen_to_hang_up_after_plain_answers_is_no_longer_trusted(proxy, upstream):
    upstream.script = [*reply(), 0.02, CLOSE]
    proxy.ask()
    assert upstream.requests[0].closed.wait(30)
    with proxy.connect() as client:
        assert [client.send(request()).answer().status for _ in range(20)] == [200] * 20


def test_a_socket_whose_request_was_refused_is_not_given_to_another_client(proxy, upstream):
    # The refused body may lie unread in it, to be quoted in the next client's error.
    upstream.script = reply(status="401 No")
    assert [proxy.ask().status for _ in range(2)] == [401, 401]
    assert upstream.connections == 2
