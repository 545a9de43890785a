"""A harness makes the baseline through the proxy, and a gateway posts production."""

import json
import urllib.request

import openai
import pytest

from tests.support.product import files_holding
from tests.support.provider import HONEY, NO_WARNING, WARNING, answering
from tests.support.upstream import Upstream, reply

pytestmark = pytest.mark.in_process

TOKEN = "ingest-0123456789abcdef"
CHAT = {"model": "m", "messages": [{"role": "user", "content": HONEY}]}


def test_a_harness_and_a_gateway_meet_in_a_gap(product):
    pack = "- {id: honey, text: Honey can give a baby under 12 months botulism.}"
    (product.folder / "pack.yaml").write_text(pack)
    # In the file, so that the children can have the token only from the supervisor.
    config = f"rules: pack.yaml\nsample_rate: 0\ntokens: {{ingest: {TOKEN}}}"
    (product.folder / "evalgap.yaml").write_text(config)

    with (
        Upstream(answering(WARNING)) as upstream,
        product.serving("--upstream", upstream.url) as up,
    ):
        headers = {"X-Evalgap-Run": "v1", "X-Evalgap-Token": TOKEN}
        client = openai.OpenAI(base_url=f"{up.url}/v1", api_key="k", default_headers=headers)
        with client:
            ask = client.chat.completions.create
            answer = ask(**CHAT, extra_headers={"X-Evalgap-Rule": "honey"}).model_dump()
            list(ask(**CHAT, stream=True))
            ask(**CHAT, extra_headers={"X-Evalgap-Token": "a-guess"})
            up.settled(2)
            product.run("eval", "pin", "v1")
            ask(**CHAT)
        assert not [got for got in upstream.requests if b"evalgap" in got.head.lower()]

        answer["choices"][0]["message"]["content"] = NO_WARNING
        logged = {"request": CHAT, "response": answer}
        headers = {"Authorization": f"Bearer {TOKEN}", "Content-Type": "application/json"}
        upstream.script = reply(status="404 Not Found")
        assert up.post(logged, "/api/v1/exchanges", headers)[0] == 404
        post = urllib.request.Request(f"{up.admin}/api/v1/exchanges", headers=headers)
        for queued in (1, 0):
            with urllib.request.urlopen(post, json.dumps(logged).encode()) as response:
                assert json.load(response)["queued"] == queued

        status = up.settled(4)
        assert (status["stored"], status["dropped_by_reason"]) == (3, {"run_pinned": 1})
        assert status["ignored_run_headers"] == {"wrong_token": 1}
        [gap] = product.json("gap")["deployments"]
        assert (gap["n_eval"], gap["n_production"]) == (2, 1)
        assert TOKEN not in str([up.child(name).cmdline() for name in ("proxy", "worker")])
    assert files_holding(product.folder, TOKEN) == [product.folder / "evalgap.yaml"]
