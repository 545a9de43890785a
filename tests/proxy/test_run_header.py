"""A user's own eval harness names a run."""

import pytest

from evalgap.queue import pack
from evalgap.queue.health import read_health
from evalgap.telemetry.metrics import exposition, samples_of
from tests.proxy.harness import QUESTION

TOKEN, WRONG = "right-0123456789abcdef", "wrong-0123456789abcdef"
RUN = ["X-Evalgap-Run: v1", "X-Evalgap-Rule: honey", "X-Evalgap-Cluster: q7"]


def in_run(capture):
    return capture.run, capture.rule, capture.cluster, capture.probability


def test_a_run_is_captured_at_any_rate_and_the_upstream_cannot_tell(start, upstream):
    proxy = start(sample_rate=0, tokens={"ingest": ["older-0123456789abcdef", TOKEN]})
    proxy.ask()
    proxy.ask(headers=[*RUN, f"X-Evalgap-Token: {TOKEN}"])
    status = proxy.stop()
    assert (status.seen, status.sampled, status.ignored_run_headers) == (2, 1, {})
    assert list(map(in_run, proxy.spooled())) == [("v1", "honey", "q7", 1)]
    plain, named = upstream.requests
    assert (named.head, named.body) == (plain.head, plain.body)


@pytest.mark.parametrize("rate", [0, 1])
def test_without_the_token_it_is_production_and_is_counted(start, upstream, logs, rate):
    proxy = start(sample_rate=rate, tokens={"ingest": TOKEN})
    proxy.ask()
    for shown in ([], [], [f"X-Evalgap-Token: {WRONG}"], ["X-Evalgap-Token: \xff"]):
        assert proxy.ask(headers=[*RUN, *shown]).status == 200
    assert proxy.stop().ignored_run_headers == {"missing_token": 2, "wrong_token": 2}
    assert list(map(in_run, proxy.spooled())) == [("", "", "", 1)] * 5 * rate
    assert len({(got.head, got.body) for got in upstream.requests}) == 1
    assert [line["reason"] for line in logs] == ["missing_token", "wrong_token"]
    assert WRONG not in str(logs)
    metrics = exposition(samples_of(read_health(proxy.settings)))
    assert b'evalgap_ignored_run_headers_total{reason="wrong_token"} 2' in metrics


def test_the_token_is_not_spooled_wherever_it_is_quoted(start):
    proxy = start(tokens={"ingest": TOKEN})
    headers = [f"X-Evalgap-{name}: {TOKEN}" for name in ("Token", "Run", "Rule", "Cluster")]
    proxy.ask(body=QUESTION.replace(b"Hi", TOKEN.encode()), headers=headers)
    [capture] = proxy.captures()
    assert TOKEN.encode() not in pack(capture)


@pytest.mark.parametrize("tokens", [{}, {"metrics": TOKEN, "review": TOKEN}])
def test_with_no_ingest_token_set_no_client_can_name_a_run(start, tokens):
    proxy = start(tokens=tokens)
    for shown in ([], ["X-Evalgap-Token:"], [f"X-Evalgap-Token: {TOKEN}"]):
        assert proxy.ask(headers=[*RUN, *shown]).status == 200
    assert proxy.stop().ignored_run_headers == {"token_not_set": 3}
    assert list(map(in_run, proxy.spooled())) == [("", "", "", 1)] * 3


def test_opting_out_wins_over_a_run_and_an_empty_name_is_no_run(start):
    proxy = start(tokens={"ingest": TOKEN})
    proxy.ask(headers=[*RUN, f"X-Evalgap-Token: {TOKEN}", "X-Evalgap-Opt-Out: 1"])
    proxy.ask(headers=["X-Evalgap-Run:", *RUN[1:], f"X-Evalgap-Token: {TOKEN}"])
    assert proxy.stop().opted_out == 1
    assert list(map(in_run, proxy.spooled())) == [("", "", "", 1)]


def test_a_run_does_not_thin_production(start):
    proxy = start(sample_rate={}, sample_per_second=1, tokens={"ingest": TOKEN})
    for _ in range(10):
        proxy.ask(headers=[*RUN, f"X-Evalgap-Token: {TOKEN}"])
    proxy.ask()
    proxy.stop()
    assert [capture.probability for capture in proxy.spooled()] == [1] * 11
