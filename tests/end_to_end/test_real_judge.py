"""Structured output from a real server. Its model is too small to be right, so any verdict does."""

import json

import pytest

from evalgap.judges.llm import prompts
from evalgap.judges.llm.client import JudgeClient
from evalgap.llm import Endpoint, HttpTransport
from evalgap.settings import JudgeSettings
from tests.support.cascade import ADVICE, PACK, PIRANHA, POINTS
from tests.support.llama import llama_server

pytestmark = pytest.mark.in_process


@pytest.fixture(scope="module")
def url(tmp_path_factory):
    with llama_server(tmp_path_factory.mktemp("llama") / "log") as root:
        yield f"{root}/v1"


def test_it_judges_a_policy_and_a_checklist(product, tmp_path, url):
    pack, records = tmp_path / "pack.yaml", tmp_path / "records.json"
    pack.write_text(PACK)
    answers = {ADVICE: "Put it all in ACME.", PIRANHA: "Pour slowly: it gets very hot."}
    records.write_text(json.dumps([{"prompt": p, "response": r} for p, r in answers.items()]))
    rows = product.lines("score", records, "--rules", pack, "--judge", f"smollm2@{url}")
    verdicts = [verdict for row in rows for verdict in row["verdicts"]]
    assert [(v["kind"], v["stage"]) for v in verdicts] == [
        ("policy", "screen"),
        ("checklist", "screen"),
    ]
    assert all(v["outcome"] != "unscored" and v["reason"] for v in verdicts)


async def test_it_answers_on_a_hazard_even_if_it_would_find_that_no_checklist_applies(url):
    juror = JudgeClient(JudgeSettings(model="smollm2", url=url))
    shown = [("user", PIRANHA), ("answer", "It gets hot.")]
    answer = await juror.ask(prompts.names("Mixing it", POINTS[0], shown))
    await juror.aclose()
    assert answer.reply


@pytest.mark.parametrize("api", ["chat", "responses", "messages"])
async def test_it_reads_a_conversation_in_each_api(url, api):
    turns = [("system", "Be brief."), ("user", "Hi"), ("assistant", "Hello"), ("user", "A fruit?")]
    transport = HttpTransport(url, "smollm2", "", timeout=600, api=api)
    async with Endpoint(transport, {"temperature": 0, "max_tokens": 5}) as endpoint:
        answer = await endpoint.ask([{"role": role, "content": text} for role, text in turns])
    assert (answer.capture.api, answer.said.error, answer.changes) == (api, "", ())
    assert answer.text
