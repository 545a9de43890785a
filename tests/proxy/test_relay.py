"""What the client sends is what the upstream gets, and the other way round."""

import gzip
import json
import random
import threading
from urllib.parse import urlsplit

import brotli
import pytest

from tests.proxy.harness import CHAT, QUESTION, request
from tests.support.shared import shared_rows
from tests.support.upstream import CLOSE, LAST_CHUNK, chunk, head, reply, stream, wait_until

CHUNKED = ["Transfer-Encoding: chunked"]


def test_a_request_arrives_as_it_was_sent_but_for_its_host(proxy, upstream):
    headers = ["x-b: 1", "AUTHORIZATION: Bearer k", "X-B: 2", "anthropic-beta: a,b", "x-empty: "]
    headers += ["x-latin: caf\xe9 \xff", "x-utf8: caf\xc3\xa9", "x-long: " + "v" * 60_000]
    proxy.ask(headers=headers)
    sent = request(headers=headers).replace(b"proxy.test", b"127.0.0.1:%d" % upstream.port)
    assert upstream.requests[0].head + upstream.requests[0].body == sent


def test_an_answer_arrives_as_it_was_sent(proxy, upstream):
    headers = [("set-cookie", "a=1"), ("Retry-After", "7"), ("Set-Cookie", "b=2")]
    headers += [("x-odd", b"\xe9\xff"), ("content-LENGTH", "2"), ("x-long", "v" * 60_000)]
    upstream.script = [head(b"429 Slow D\xf6wn", headers) + b"no"]
    answer = proxy.ask()
    assert answer.head + answer.body == upstream.script[0]
    assert len(upstream.requests) == 1


@pytest.mark.parametrize(
    "target",
    ["/", "/a%2fb%2F%7e/../c/./d//e", "/x?", "/x?b=1&a=%20+&a&?/", "/%zz;p=1#f", "/a|{b}"],
)
def test_the_target_is_not_normalised(proxy, upstream, target):
    assert proxy.ask(target).status == 200
    assert upstream.requests[0].target == target


@pytest.mark.parametrize("method", ["GET", "PUT", "PATCH", "DELETE", "OPTIONS", "PROPFIND"])
@pytest.mark.parametrize("body", [None, b"", b"x"])
def test_any_method_goes_through_with_or_without_a_body(proxy, upstream, method, body):
    proxy.ask("/x", body, method=method)
    [got] = upstream.requests
    assert (got.method, got.body) == (method, body or b"")
    assert got.header("content-length") == (None if body is None else str(len(body)))


def test_hop_by_hop_headers_stop_here(proxy, upstream):
    hops = ["Connection: X-Hop, keep-alive", "x-hop: 1", "Keep-Alive: timeout=5", "TE: trailers"]
    hops += ["Proxy-Authorization: Basic x", "Proxy-Connection: keep-alive", "Trailer: x"]
    upstream.script = reply(headers=[hop.split(": ") for hop in hops])
    answer = proxy.ask(headers=hops)
    assert [name for name, _ in upstream.requests[0].headers] == [b"Host", b"Content-Length"]
    assert answer.head + answer.body == reply()[0]


def test_the_connection_header_cannot_remove_the_framing(proxy, upstream):
    inner = request("/inner", None, method="GET")
    proxy.ask(body=inner, headers=["Connection: content-length, host"])
    with proxy.connect() as client:
        client.send(request(body=None, headers=["Connection: transfer-encoding", *CHUNKED]))
        client.send(chunk(inner) + LAST_CHUNK).answer()
    assert [(got.target, got.body) for got in upstream.requests] == [(CHAT, inner)] * 2


def test_an_offer_of_http2_is_ignored(proxy, upstream):
    offer = ["Connection: Upgrade, HTTP2-Settings", "Upgrade: h2c", "HTTP2-Settings: AAM"]
    with proxy.connect() as client:
        for _ in range(2):
            assert client.send(request(headers=offer)).answer().status == 200
    assert [(len(got.headers), got.body) for got in upstream.requests] == [(2, QUESTION)] * 2


def test_no_redirect_is_followed_and_no_cookie_kept(proxy, upstream):
    upstream.script = reply(status="307 Moved", headers=[("Location", "/b"), ("Set-Cookie", "a=1")])
    assert [proxy.ask().status, proxy.ask().status] == [307, 307]
    assert [(got.target, got.header("cookie")) for got in upstream.requests] == [(CHAT, None)] * 2


@pytest.mark.parametrize(
    ("method", "script"),
    [
        ("HEAD", head("200 OK", {"Content-Length": 99})),
        ("GET", head("204 No Content")),
        ("GET", head("304 Not Modified", {"Content-Length": 99})),
        ("GET", head("200 ", {"Content-Length": 0})),
    ],
)
def test_answers_without_a_body_keep_both_connections_in_step(proxy, upstream, method, script):
    upstream.script = lambda got: [script] if got.target == "/first" else reply(b"next")
    with proxy.connect() as client:
        assert client.send(request("/first", None, method=method)).head().head == script
        assert client.send(request()).answer().body == b"next"
    assert upstream.connections == 1


def test_the_head_and_each_chunk_go_on_before_the_next_exists(proxy, upstream):
    pieces = [b": ping\n\n", b"event: x\rid: 1\r", b"data:\xec\x9d", b"\x84\r\n\r\n"]
    gates = [threading.Event() for _ in pieces]
    upstream.script = stream([step for pair in zip(gates, pieces, strict=True) for step in pair])
    with proxy.connect() as client:
        assert client.send(request()).head().head == upstream.script[0]
        for gate, piece in zip(gates, pieces, strict=True):
            gate.set()
            assert client.chunk() == piece
        assert client.chunk() == b""
    assert proxy.captures()[0].response == b"".join(pieces)


def test_an_answer_may_arrive_a_byte_at_a_time(proxy, upstream):
    whole = head("103 Early Hints") + b"".join(stream([b"ab", b"c"]))
    upstream.script = [step for byte in whole for step in (bytes([byte]), 0.001)]
    with proxy.connect() as client:
        assert client.send(request()).head().status == 103
        answer = client.answer()
    assert (answer.body, answer.complete) == (b"abc", True)


def test_an_answer_that_ends_by_closing_is_passed_on_in_chunks(proxy, upstream):
    upstream.script = [b"HTTP/1.0 200 OK\r\n\r\none", 0.01, b"two", CLOSE]
    answer = proxy.ask()
    assert answer.header("transfer-encoding") == "chunked"
    assert (answer.body, answer.complete) == (b"onetwo", True)
    assert proxy.captures()[0].ending == "complete"


def test_an_http_1_0_client_gets_no_chunks(proxy, upstream):
    upstream.script = stream([b"one", 0.05, b"two", 0.05])
    with proxy.connect() as client:
        answer = client.send(b"GET /x HTTP/1.0\r\nConnection: keep-alive\r\n\r\n").answer()
    assert (answer.header("transfer-encoding"), answer.body) == (None, b"onetwo")
    assert upstream.requests[0].header("host") == f"127.0.0.1:{upstream.port}"


def test_a_chunked_upload_goes_on_as_it_arrives(proxy, upstream):
    heard = []

    async def listen(reader, _writer):
        heard.append(await reader.readexactly(len(chunk(b"one"))))

    upstream.early = [listen]
    with proxy.connect() as client:
        client.send(request(body=None, headers=CHUNKED) + chunk(b"one"))
        assert wait_until(lambda: heard) == [chunk(b"one")]
        assert client.send(chunk(b"two") + LAST_CHUNK).answer().status == 200
    assert upstream.requests[0].body == b"two"
    assert proxy.captures()[0].request == b"onetwo"


def test_trailers_do_not_reach_the_next_message(proxy, upstream):
    end = b"0\r\nX-Sum: 1\r\n\r\n"
    upstream.script = stream([b"a"], end=end)
    with proxy.connect() as client:
        assert client.send(request()).answer() == client.send(request()).answer()
        client.send(request(body=None, headers=CHUNKED) + chunk(b"q") + end + request())
        assert client.answer().header("connection") == "close"
        assert client.is_closed()
    assert [got.header("x-sum") for got in upstream.requests] == [None] * 3


def test_it_is_the_upstream_that_says_continue(proxy, upstream):
    upstream.early = [head("100 Go On")]
    with proxy.connect() as client:
        client.send(request(headers=["Expect: 100-continue"]).removesuffix(QUESTION))
        assert client.head().head == head("100 Go On")
        assert client.send(QUESTION).answer().status == 200
    assert upstream.requests[0].header("expect") == "100-continue"
    assert upstream.requests[0].body == QUESTION


def test_the_upstream_can_refuse_before_the_body_is_sent(proxy, upstream):
    upstream.early = reply(status="401 Unauthorized")
    with proxy.connect() as client:
        client.send(request(headers=["Expect: 100-continue"]).removesuffix(QUESTION))
        answer = client.answer()
        assert (answer.status, answer.header("connection")) == (401, "close")
        assert upstream.requests[0].closed.wait(30)


def test_an_early_answer_reaches_a_client_that_sends_everything_first(proxy, upstream):
    upstream.early = [*reply(b"no", "401 Unauthorized"), threading.Event()]
    answer = proxy.ask("/v1/files", bytes(30_000_000))
    assert (answer.status, answer.body) == (401, b"no")


def test_pipelined_requests_are_answered_in_order(proxy, upstream):
    upstream.script = lambda got: reply(got.body)
    bodies = [b"%d" % n for n in range(100)]
    with proxy.connect() as client:
        client.send(b"".join(request(body=body) for body in bodies))
        assert [client.answer().body for _ in bodies] == bodies


@pytest.mark.parametrize(
    ("coding", "compress"),
    [("gzip", gzip.compress), ("br", brotli.compress), ("zstd", lambda _: b"(\xb5/\xfd cut")],
)
def test_compressed_bodies_stay_compressed(proxy, upstream, coding, compress):
    asked, answered = compress(QUESTION), compress(b"an answer")
    upstream.script = reply(answered, headers=[("Content-Encoding", coding)])
    answer = proxy.ask(body=asked, headers=[f"Content-Encoding: {coding}"])
    assert upstream.requests[0].body == asked
    assert answer.head + answer.body == upstream.script[0]
    [capture] = proxy.captures()
    assert (capture.request, capture.request_encoding) == (asked, coding)
    assert (capture.response, capture.response_encoding) == (answered, coding)


@pytest.mark.parametrize(
    "body",
    [b"not json", b'"\\ud800\x00\xff"', b"[" * 9999, b"data: " + b"x" * 2**20 + b"\n\n"],
    ids=["text", "odd bytes", "deep", "long line"],
)
def test_any_body_is_relayed_and_captured_whole(proxy, upstream, body):
    upstream.script = stream([body])
    assert proxy.ask(body=body).body == upstream.requests[0].body == body
    [capture] = proxy.captures()
    assert capture.request == capture.response == body


def test_recorded_exchanges_arrive_unchanged_however_they_are_cut(proxy, upstream):
    rows, chance, expected = shared_rows("wire/exchanges.jsonl"), random.Random(0), []
    for row in rows:
        asked, body = json.dumps(row["request"]).encode(), row["response_text"].encode()
        cuts = sorted(chance.choices(range(len(body) + 1), k=5))
        pieces = [body[a:b] for a, b in zip([0, *cuts], [*cuts, None], strict=True)]
        steps = [step for piece in pieces for step in (piece, 0.001)]
        upstream.script = stream(steps, f"{row['status']} X", content_type=row["content_type"])
        answer = proxy.ask(urlsplit(row["url"]).path, asked)
        assert (answer.status, answer.body, answer.complete) == (row["status"], body, True)
        assert upstream.requests[-1].body == asked
        expected.append((asked, body if row["status"] == 200 else b""))
    assert [(c.request, c.response) for c in proxy.captures(len(rows))] == expected
