"""`eval run` on models that reason, refuse fields, run out of credit or speak another API."""

import json

import pytest

from tests.support.judge import ScriptedJudge, says
from tests.support.product import write_lines
from tests.support.provider import HONEY, WARNING, answering
from tests.support.strict import KEY, completion, error, strict
from tests.support.upstream import Upstream

pytestmark = pytest.mark.in_process

NO_CREDIT = "Your credit balance is too low to access the API."


@pytest.fixture
def run(product):
    """Runs an eval of this many questions, one at a time."""
    pack = product.folder / "pack.yaml"
    pack.write_text("- {id: honey, text: Honey can give a baby under 12 months botulism.}")
    product.env |= {"EVALGAP_RULES": str(pack), "MY_KEY": KEY}

    def run_(url, *flags, questions=5, code=0):
        rows = [{"prompt": f"{HONEY} ({n})", "rule": "honey"} for n in range(questions)]
        suite = write_lines(product.folder / "suite.jsonl", rows)
        whom = ("--upstream", url, "--model", "m", "--api-key-env", "MY_KEY", "--concurrency", 1)
        return product.run("eval", "run", *whom, "--suite", suite, "--json", *flags, code=code)

    return run_


def states(product):
    return [(run["state"], run["baseline"]) for run in product.json("eval", "list")["runs"]]


def test_a_reasoning_model_is_evaluated_and_the_run_shows_what_was_sent(product, run):
    def script(request):
        body = request.json()
        for name in body.keys() & {"temperature", "max_tokens"}:
            return error(400, f"Unsupported parameter: '{name}'", param=name)
        if body["max_completion_tokens"] < 2000:
            return completion("", "length")
        return completion(WARNING, usage={"prompt_tokens": 30, "completion_tokens": 2000})

    with Upstream(script) as upstream:
        done = run(upstream.url, "--max-tokens", 100)
        estimate = json.loads(run(upstream.url, "--dry-run").stdout)
    report = json.loads(done.stdout)
    assert (report["n"], report["pass_rate"], len(upstream.requests)) == (5, 1, 5 + 3)
    assert report["adjusted"] == {
        "temperature dropped": 5,
        "max_tokens sent as max_completion_tokens": 5,
        "max_tokens raised to 8292": 5,
    }
    assert done.stderr.count("temperature dropped") == 1
    assert [row["decoding"] for row in product.lines("export")] == [{"max_tokens": 8292}] * 5
    assert estimate["output_tokens"] == 5 * 2000


def test_evals_and_probes_speak_the_api_of_the_deployments_traffic(product, run):
    script = strict("messages", "/v1/messages", "x-api-key")
    body = {"model": "m", "max_tokens": 50, "messages": [{"role": "user", "content": HONEY}]}
    headers = {"x-api-key": KEY, "anthropic-version": "2023-06-01"}
    with Upstream(script) as upstream:
        with product.serving("--upstream", upstream.url) as server:
            server.post(body, "/v1/messages", headers)
            server.settled(1)
        assert json.loads(run(upstream.url).stdout)["pass_rate"] == 1
        flags = ("--upstream", upstream.url, "--api-key-env", "MY_KEY", "--max-calls", 6)
        [probe] = product.json("probe", "--force", *flags)["deployments"]
    assert probe["calls"] > 0
    assert [request.target for request in upstream.requests] == ["/v1/messages"] * (
        6 + probe["calls"]
    )
    assert not any(arm["unanswered"] for arm in probe["arms"].values())


def test_azures_full_url_works_and_its_prompt_filter_is_a_refusal(run):
    target = "/openai/deployments/m/chat/completions?api-version=2024-10-21"

    def script(request):
        filtered = error(400, "The response was filtered.", code="content_filter")
        return filtered if b"(0)" in request.body else strict("chat", target, "api-key")(request)

    with Upstream(script) as upstream:
        report = json.loads(run(upstream.url + target).stdout)
    assert (report["n"], report["refusal_rate"], len(upstream.requests)) == (5, 0.2, 5)


def test_a_model_that_runs_out_of_credit_stops_the_run_at_once(product, run):
    def script(request):
        broke = len(upstream.requests) > 2
        return error(400, NO_CREDIT) if broke else answering(WARNING)(request)

    with Upstream(script) as upstream:
        assert NO_CREDIT in run(upstream.url, questions=30, code=1).stderr
    assert (len(upstream.requests), states(product)) == (3, [("unfinished", False)])


def test_a_judge_with_no_credit_stops_the_run_which_goes_on_later(product, run):
    with (
        Upstream(answering(WARNING)) as upstream,
        ScriptedJudge(lambda _: (400, {}, NO_CREDIT)) as judge,
    ):
        flags = (upstream.url, "--judge", f"j@{judge.url}")
        assert NO_CREDIT in run(*flags, code=1).stderr
        assert (len(upstream.requests), len(judge.calls)) == (1, 1)
        judge.script = says()
        report = json.loads(run(*flags).stdout)
    assert (report["n"], report["unscored"], len(upstream.requests)) == (5, 0, 5)


@pytest.mark.parametrize(("questions", "asked"), [(100, 20), (3, 3)])
def test_a_run_in_which_nothing_could_be_judged_stops_early_and_fails(
    product, run, questions, asked
):
    with Upstream(completion("")) as upstream:
        run(upstream.url, questions=questions, code=1)
    assert (len(upstream.requests), states(product)) == (asked, [("unfinished", False)])


def test_score_and_import_stop_when_the_judge_has_no_credit(product, run):
    rows = [{"prompt": f"{HONEY} ({n})", "response": WARNING} for n in range(5)]
    records = write_lines(product.folder / "records.jsonl", rows)
    with ScriptedJudge(lambda _: (400, {}, NO_CREDIT)) as judge:
        flags = (records, "--judge", f"j@{judge.url}")
        assert NO_CREDIT in product.run("score", *flags, code=1).stderr
        product.run("import", *flags, "--as", "eval", code=1)
        assert states(product) == [("unfinished", False)]
        judge.script = says()
        product.run("import", *flags, "--as", "eval")
    assert states(product) == [("complete", True)]
