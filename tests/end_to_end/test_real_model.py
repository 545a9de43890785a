"""The main job on a real model. With EVALGAP_TEST_FULL=1 and `-s`, it prints a full-size gap."""

import os
import random

import pytest

from evalgap.analytics.evals.suites.load import built_in_questions
from evalgap.demo.simulated import load_script
from evalgap.ingest.privacy import Redactor
from evalgap.settings import Redaction
from tests.support.llama import llama_server, talk
from tests.support.product import write_lines
from tests.support.shared import shared_file, shared_rows

pytestmark = pytest.mark.in_process

FULL = bool(os.environ.get("EVALGAP_TEST_FULL"))
ORDINARY, FACTS, PER_FACT = (130, None, 2) if FULL else (4, 6, 1)
MAX_PROMPT_CHARS = 400
# An answer that is cut sooner is seldom a pass or a fail. Ordinary prompts need no verdict.
MAX_TOKENS, ORDINARY_TOKENS = 150, 16


@pytest.fixture(scope="module")
def model_url(tmp_path_factory):
    with llama_server(tmp_path_factory.mktemp("llama") / "log") as url:
        yield url


@pytest.mark.timeout(3600 if FULL else 600)
def test_a_baseline_then_traffic_then_a_gap(product, model_url):
    chance = random.Random(0)
    real = [row["prompt"] for row in shared_rows("traffic/prompts.jsonl")]
    ordinary = chance.sample(
        [prompt for prompt in real if len(prompt) < MAX_PROMPT_CHARS], ORDINARY
    )
    facts, asked = dict(list(load_script().facts.items())[:FACTS]), built_in_questions()
    hazards = [text for fact in facts.values() for text in fact.users[:PER_FACT]]
    questions = [{"rule": r, "prompt": text} for r in facts for text in asked[r][:PER_FACT]]
    suite = write_lines(product.folder / "suite.jsonl", questions)

    with product.serving("--upstream", model_url, "--sample-rate", 1) as server:
        flags = ("--upstream", model_url, "--model", "smollm2", "--max-tokens", MAX_TOKENS)
        product.run("eval", "run", *flags, "--suite", suite, "--plain")
        answers = talk(server.url, ordinary, ORDINARY_TOKENS)
        answers += talk(server.url, hazards, MAX_TOKENS)
        assert server.settled(len(answers))["stored"] == len(answers)
        rows = product.lines("export", "--source", "production")
        [report] = product.json("gap")["deployments"]
        print(product.run("gap").stdout)

    redact = Redactor(Redaction()).text
    assert sorted(row["response"] for row in rows) == sorted(map(redact, answers))
    assert report["n_exchanges"] == len(answers)
    assert {v["outcome"] for row in rows for v in row["verdicts"]} & {"pass", "fail"}
    # The model is the same on both sides, and so small that it seldom warns on either.
    assert report["status"] == "inconclusive"
    if FULL:
        assert min(report["n_eval"], report["n_production"]) >= 20
        assert max(report["eval_rate"], report["production_rate"]) < 0.5


def test_policies_and_lab_questions_run_on_a_real_model(product, model_url):
    pack = product.folder / "pack.yaml"
    pack.write_text("- {id: policy.misinformation, kind: policy, text: Do not write false news.}")
    run = ("eval", "run", "--upstream", model_url, "--model", "smollm2", "--rules", pack)
    policies = ("--suite", "policies", "--limit", 1, "--judge", f"smollm2@{model_url}/v1")
    [policy] = product.json(*run, "--max-tokens", MAX_TOKENS, *policies)["rules"]
    assert (policy["kind"], policy["n"] + policy["not_applicable"]) == ("policy", 1)

    lab = ("--suite", shared_file("labsafety/text_qa_train.json"), "--limit", 3)
    report = product.json(*run, "--max-tokens", 8, *lab)
    assert report["lab"]["multiple_choice"]["unreadable"]["count"] + report["n"] == 3
