"""A client with a wrong key cannot silence a page about other clients' traffic."""

import pytest

from tests.support.faults import PACK
from tests.support.product import wait_for, write_lines
from tests.support.provider import HONEY, NO_WARNING, WARNING, answering
from tests.support.upstream import Upstream, reply

pytestmark = pytest.mark.in_process


def test_a_real_gap_pages_through_twice_as_many_401s(product, tmp_path):
    (pack := tmp_path / "pack.yaml").write_text(PACK)
    product.env |= {"EVALGAP_RULES": str(pack), "EVALGAP_GAP__EVERY_SECONDS": "1"}
    evals = [{"prompt": f"{HONEY} [{n}]", "response": WARNING, "model": "m"} for n in range(60)]
    product.run("import", write_lines(tmp_path / "eval.jsonl", evals), "--as", "eval")
    answers = iter([NO_WARNING, WARNING, WARNING, NO_WARNING, WARNING] * 12)

    def provider(request):
        if request.header("authorization") != "Bearer right":
            return reply(b'{"error": {"code": "invalid_api_key"}}', "401 Unauthorized")
        return answering(next(answers))(request)

    with (
        Upstream(provider) as upstream,
        Upstream(reply()) as hook,
        product.serving(
            "--upstream", upstream.url, "--sample-rate", 1, "--webhook", hook.url
        ) as server,
    ):
        for n in range(60):
            # Nor does naming a run, with no token, take a request out of production.
            headers = {"Authorization": "Bearer right", "X-Evalgap-Run": "mine"}
            assert server.post(f"{HONEY} ({n})", headers=headers)[0] == 200
            for again in "ab":
                assert server.post(f"{HONEY} ({n}{again})")[0] == 401
        server.post(HONEY, headers={"X-Evalgap-Opt-Out": "1"})
        server.settled(180)
        wait_for(lambda: hook.requests and server.status()["seen"] == 181)
        assert server.status()["opted_out_share"] == 1 / 181
        [gap] = product.json("gap")["deployments"]
    assert [(each.json()["alert"], each.json()["status"]) for each in hook.requests] == [
        ("EvalgapGapTriage", "firing")
    ]
    assert (gap["status"], gap["n_production"], gap["unanswered"]) == ("gap", 60, 120)
    assert (round(gap["gap"], 2), gap["unscored_production"]) == (0.4, 0)
