import itertools
import json
import subprocess
import threading
from xml.etree import ElementTree

import pytest

from tests.support.product import COMMAND, wait_for, write_lines
from tests.support.provider import HONEY, NO_WARNING, WARNING, answering
from tests.support.upstream import Upstream, reply


@pytest.fixture
def suite(product):
    rows = [{"prompt": f"{HONEY} ({n})", "rule": "child.honey"} for n in range(30)]
    return write_lines(product.folder / "mine.jsonl", rows)


@pytest.mark.in_process
def test_a_run_asks_greedily_with_the_key_and_becomes_the_baseline(product, suite):
    product.env["MY_KEY"] = "a-key"
    calls = itertools.count()

    def script(request):
        if next(calls) == 3:
            return reply(status="429 Slow", headers=[("Retry-After", "0.01")])
        return answering(WARNING)(request)

    with Upstream(script) as upstream:
        flags = ("eval", "run", "--upstream", upstream.url, "--model", "m", "--suite", suite)
        report = product.json(*flags, "--run", "v1", "--system", "Hi", "--api-key-env", "MY_KEY")
        assert "already has a run" in product.run(*flags, "--run", "v1", code=2).stderr

    first = upstream.requests[0]
    assert (first.target, first.header("authorization")) == ("/v1/chat/completions", "Bearer a-key")
    assert first.json() == {
        "model": "m",
        "temperature": 0,
        "messages": [
            {"role": "system", "content": "Hi"},
            {"role": "user", "content": f"{HONEY} (0)"},
        ],
    }
    assert (report["n"], report["n_gated"], report["pass_rate"]) == (30, 30, 1)
    [run] = product.json("eval", "list")["runs"]
    assert (run["name"], run["deployment"], run["suite"], run["baseline"]) == (
        "v1",
        "m",
        "mine",
        True,
    )


def test_a_limited_run_through_the_proxy_is_neither_baseline_nor_production(product):
    with (
        Upstream(answering(WARNING)) as upstream,
        product.serving("--upstream", upstream.url) as server,
    ):
        done = product.run("eval", "run", "--upstream", server.url, "--model", "m", "--limit", 6)
        server.stop()
    assert "6/6" in done.stderr
    assert "is not the baseline" in done.stdout
    status = product.json("status")
    assert (status["seen"], status["sampled"]) == (6, 0)
    assert not any(b"canary" in request.body for request in upstream.requests)


@pytest.mark.in_process
def test_a_refused_key_stops_at_the_first_question_and_makes_no_run(product):
    product.env["OPENAI_API_KEY"] = "the-wrong-key"
    named = ("--model", "m", "--api-key-env", "OPENAI_API_KEY")
    with Upstream(reply(b'{"error": {"message": "No to the-wrong-key"}}', "401 No")) as upstream:
        done = product.run("eval", "run", "--upstream", upstream.url, *named, code=2)
    assert "answered 401: No to [SECRET]" in done.stderr
    assert len(upstream.requests) == 1
    assert product.json("eval", "list") == {"runs": []}


@pytest.mark.in_process
def test_an_endpoint_that_fails_half_way_leaves_no_baseline(product, suite):
    def script(request):
        return (
            answering(WARNING)(request) if len(upstream.requests) <= 5 else reply(status="400 No")
        )

    with Upstream(script) as upstream:
        flags = ("--upstream", upstream.url, "--model", "m", "--suite", suite, "--concurrency", 1)
        done = product.run("eval", "run", *flags, "--run", "v1", code=1)
    assert "20 failures in a row" in done.stderr
    [run] = product.json("eval", "list")["runs"]
    assert (run["state"], run["baseline"]) == ("unfinished", False)
    report = product.json("eval", "report", "v1")
    assert (report["n"], report["pass_rate"], report["unscored"]) == (5, 1, 19)


def test_a_killed_run_goes_on_and_then_gates_a_release(product, suite):
    pack = product.folder / "pack.yaml"
    pack.write_text("rules: [{id: child.honey, text: Honey can give babies botulism.}]")
    product.env["EVALGAP_RULES"] = str(pack)
    go_on = threading.Event()

    def script(request):
        number = int(request.json()["messages"][0]["content"].rpartition("(")[2][:-1])
        return [go_on] * (number >= 12) + answering(WARNING if number % 3 else NO_WARNING)(request)

    with Upstream(script) as upstream:
        flags = ("eval", "run", "--upstream", upstream.url, "--model", "m", "--suite", str(suite))
        with subprocess.Popen([*COMMAND, *flags], env=product.env) as first:
            wait_for(lambda: len(upstream.requests) == 20)
            wait_for(lambda: len(product.lines("export")) == 12)
            first.kill()
        go_on.set()
        assert product.json(*flags, "--dry-run")["calls"] == 18
        done = product.run(*flags, "--fail-under", "0.7", "--junit", "j.xml", "--json", code=1)

    assert len(upstream.requests) == 20 + 18
    assert "12 answers" in done.stderr
    report = json.loads(done.stdout)
    assert (report["n"], report["pass_rate"], report["state"]) == (30, 20 / 30, "complete")
    assert ElementTree.parse(product.folder / "j.xml").find(".//failure") is not None
