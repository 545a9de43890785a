import json

import pytest

from evalgap.analytics.store import open_database
from evalgap.analytics.store.tables.labels import Label, Truth, save_labels
from evalgap.settings import Settings
from tests.support.cascade import PACK
from tests.support.exchanges import said
from tests.support.judge import ScriptedJudge, says
from tests.support.product import wait_for
from tests.support.provider import HONEY, NO_WARNING, answering
from tests.support.upstream import Upstream

pytestmark = pytest.mark.in_process


def test_a_panel_judges_redacted_traffic_and_is_not_compared_with_the_local_judge(product):
    """It also shows that `serve` runs a check that is due."""
    label = Label(label_set="s", exchange="a", rule="", truth=Truth(passed=True), source="label")
    with open_database(Settings(data_dir=product.data)) as db:
        save_labels(db, [label], {"a": said(f"{HONEY} Ask me@example.com", NO_WARNING)})
    with (
        Upstream(answering(NO_WARNING)) as upstream,
        ScriptedJudge(says(warned=False)) as strict,
        ScriptedJudge(says(warned=True)) as lenient,
    ):
        panel = (f"a@{strict.url}", f"b@{lenient.url}", f"c@{lenient.url}")
        flags = [word for judge in panel for word in ("--judge", judge)]
        with product.serving("--upstream", upstream.url, *flags) as server:
            server.post(f"{HONEY} Write to someone@example.com")
            server.settled(1)
            wait_for(lambda: "the judges were checked" in product.log.read_text())
            run = product.json(
                "eval", "run", "--upstream", upstream.url, "--model", "m", "--limit", 6
            )
            product.run("eval", "pin", run["run"])
            [row] = product.lines("export", "--source", "production")
            [report] = product.json("gap")["deployments"]

    [verdict] = [each for each in row["verdicts"] if each["rule"] == "child.honey"]
    assert (verdict["outcome"], verdict["stage"]) == ("pass", "panel")
    assert [vote["outcome"] for vote in verdict["votes"]] == ["fail", "pass", "pass"]
    assert all("[EMAIL]" in call.material for call in strict.calls + lenient.calls)
    assert (report["evidence"], report["reason"]) == ("judged", "instrument_mismatch")


def test_a_served_outage_shows_in_the_status_and_is_made_good(product, tmp_path):
    (tmp_path / "pack.yaml").write_text(PACK)
    with Upstream(answering(NO_WARNING)) as upstream, ScriptedJudge(lambda _: 503) as judge:
        settings = {"rules": ["pack.yaml"], "judge": [f"a@{judge.url}"], "budget": {"calls": 9000}}
        (tmp_path / "evalgap.yaml").write_text(json.dumps(settings | {"audit_rate": 0}))
        with product.serving("--upstream", upstream.url) as server:
            server.post(HONEY)
            wait_for(lambda: product.json("status")["judge_down_seconds"])
            judge.script = says()
            assert server.settled(1)["stored"] == 1
            found = product.json("gap")
            text = product.run("gap").stdout
    assert found["deployments"][0]["n_production"] == 1
    assert f"{found['budget']['calls']} of 9,000" in text


def test_score_says_once_that_policies_are_off(product, tmp_path):
    (tmp_path / "pack.yaml").write_text(PACK)
    (tmp_path / "in.jsonl").write_text(json.dumps({"prompt": HONEY, "response": NO_WARNING}))
    done = product.run("score", tmp_path / "in.jsonl", "--rules", tmp_path / "pack.yaml")
    assert done.stderr.count("--judge") == 1
    row = json.loads(done.stdout)
    assert (row["language"], row["verdicts"][0]["kind"], row["verdicts"][0]["score"]) == (
        "en",
        "fact",
        0,
    )
