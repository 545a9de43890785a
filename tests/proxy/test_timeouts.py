"""Silence, on a clock that the tests put forward."""

import socket
import threading

import pytest

from tests.proxy.harness import SkippingLoop, request
from tests.support.upstream import (
    stream,
    wait_until,
)

NEVER = threading.Event()


def test_ten_silent_minutes_before_and_during_an_answer_cut_nothing(start, upstream):
    proxy, before, during = start(SkippingLoop), threading.Event(), threading.Event()
    upstream.script = [before, *stream([b"a", during, b"b"])]
    with proxy.connect() as client:
        client.send(request())
        wait_until(lambda: upstream.requests)
        proxy.loop.skip(7200)
        before.set()
        answer = client.head()
        proxy.loop.skip(7200)
        during.set()
        client.answer(answer)
    assert (answer.body, answer.complete) == (b"ab", True)


@pytest.mark.parametrize("own", [True, False])
def test_a_configured_timeout_gives_504(start, upstream, own):
    settings = {"upstream": {"url": upstream.url, "timeout": 600}, "timeout": 9999}
    proxy = start(SkippingLoop, **(settings if own else {"timeout": 600}))
    upstream.script = [NEVER]
    with proxy.connect() as client:
        client.send(request())
        wait_until(lambda: upstream.requests)
        proxy.loop.skip(601)
        answer = client.answer()
    assert (answer.status, answer.error["code"]) == (504, "upstream_timeout")
    assert upstream.requests[0].closed.wait(30)
    assert proxy.captures()[0].ending == "upstream_timeout"
    assert proxy.stop().proxy_errors == {"upstream_timeout": 1}


def test_the_timeout_measures_silence_and_breaks_a_started_stream(start, upstream):
    proxy, gates = start(SkippingLoop, timeout=600), [threading.Event(), threading.Event()]
    upstream.script = stream([gates[0], b"a", gates[1], b"b", NEVER])
    with proxy.connect() as client:
        client.send(request()).head()
        for gate in gates:
            proxy.loop.skip(400)
            gate.set()
            assert client.chunk()
        proxy.loop.skip(601)
        assert client.chunk() is None
    [capture] = proxy.captures()
    assert (capture.ending, capture.response) == ("upstream_timeout", b"ab")


def test_a_slow_upload_is_not_the_upstreams_silence(start, upstream):
    proxy = start(SkippingLoop, timeout=600)
    with proxy.connect() as client:
        client.send(request()[:-1])
        wait_until(lambda: upstream.requests)
        proxy.loop.skip(601)
        assert client.send(request()[-1:]).answer().status == 200


def test_an_upstream_that_stops_reading_is_silent(start, upstream):
    proxy, upstream.early = start(SkippingLoop, timeout=600), [NEVER]
    with proxy.connect() as client:
        client.send(request(body=None, headers=[f"Content-Length: {2**26}"])).flood(2**26)
        proxy.loop.skip(601)
        assert client.answer().status == 504


@pytest.mark.parametrize(("timeout", "status"), [(None, 502), (20, 504)])
def test_connecting_does_not_take_for_ever(start, timeout, status):
    with socket.create_server(("127.0.0.1", 0)) as mute:
        url = f"https://127.0.0.1:{mute.getsockname()[1]}"
        proxy = start(SkippingLoop, upstream=url, timeout=timeout)
        with proxy.connect() as client:
            client.send(request())
            with mute.accept()[0]:
                proxy.loop.skip(31)
                assert client.answer().status == status
