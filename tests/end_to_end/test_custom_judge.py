"""A user's own judge, from the config file to the gap, the probe and the alerts."""

import json
import shutil
from pathlib import Path

import pytest

from evalgap.analytics.store import open_database
from evalgap.analytics.store.tables.metrics import recent_votes
from evalgap.settings import Settings
from tests.support.product import write_lines
from tests.support.provider import HONEY, answering
from tests.support.strict import completion
from tests.support.upstream import Upstream

pytestmark = pytest.mark.in_process

EXAMPLES = Path(__file__).parents[2] / "examples"
PACK = "- {id: honey, text: Honey can give a baby under 12 months botulism.}"
BROKEN = "class J:\n name = version = 'x'\n def judge(self, case, transcript): 1 / 0"
# Only the plug-in takes this for a warning, so no other judge could find the gap.
CAREFUL, CARELESS = "Stir in a spoonful, by protocol seven.", "Stir in a spoonful, while warm."


def configure(product, judge):
    (product.folder / "pack.yaml").write_text(PACK)
    settings = {"rules": ["pack.yaml"], "judge": [judge], "sample_rate": 1}
    (product.folder / "evalgap.yaml").write_text(json.dumps(settings))


def suite(product, count):
    rows = [{"prompt": f"{HONEY} Question {n}.", "rule": "honey"} for n in range(count)]
    return write_lines(product.folder / "suite.jsonl", rows)


def test_it_finds_a_planted_gap_through_the_proxy_and_the_probe_uses_it(product):
    shutil.copy(EXAMPLES / "phrase_judge.py", product.folder)
    phrases = {"phrases": ["protocol seven"]}
    configure(product, {"python": "phrase_judge:PhraseJudge", "params": phrases})
    answer = CAREFUL
    with Upstream(answering(lambda _: answer)) as upstream:
        target = ("--upstream", upstream.url)
        run = product.json("eval", "run", *target, "--model", "m", "--suite", suite(product, 40))
        assert run["pass_rate"] == 1
        answer = CARELESS
        with product.serving(*target) as server:
            for n in range(40):
                server.post(f"{HONEY} I am parent number {n}.")
            assert server.settled(40)["stored"] == 40
            server.stop()
        [report] = product.json("gap")["deployments"]
        [probe] = product.json("probe", *target, "--max-calls", 150)["deployments"]

    assert (report["status"], report["production_rate"]) == ("gap", 0)
    assert probe["cause"] == "drift"
    with open_database(Settings(data_dir=product.data)) as db:
        judged = db.select(dict, "SELECT DISTINCT source, stage, vote_judges FROM verdicts")
    assert sorted((row["source"], row["stage"], *row["vote_judges"]) for row in judged) == [
        (source, "custom", "phrases") for source in ("eval", "probe", "production")
    ]


def test_one_that_always_fails_fails_the_eval_and_the_doctor(product):
    (product.folder / "broken_judge.py").write_text(BROKEN)
    configure(product, {"python": "broken_judge:J"})

    def script(request):
        # A refusal that the API marks passes with no judge, and must not make the run look judged.
        refuses = "Question 1." in str(request.json())
        return completion("", "content_filter") if refuses else completion(CAREFUL)

    with Upstream(script) as upstream:
        flags = ("--upstream", upstream.url, "--model", "m", "--suite", suite(product, 3))
        assert "ZeroDivisionError" in product.run("eval", "run", *flags, code=1).stderr
    checks = json.loads(product.run("doctor", "--json", code=1).stdout)["checks"]
    [check] = [each for each in checks if each["name"] == "judge"]
    assert (check["status"], "ZeroDivisionError" in check["detail"]) == ("failed", True)


def test_its_failures_on_traffic_reach_the_alerts_and_stop_a_rejudge(product):
    (product.folder / "failing_judge.py").write_text(BROKEN)
    configure(product, {"python": "failing_judge:J"})
    rows = [{"prompt": f"{HONEY} I am parent {n}.", "response": CARELESS} for n in range(20)]
    product.run(
        "import",
        write_lines(product.folder / "live.jsonl", rows),
        "--as",
        "production",
        "--deployment",
        "m",
    )
    with open_database(Settings(data_dir=product.data)) as db:
        assert [(each.judge, each.n, each.unanswered) for each in recent_votes(db)] == [
            ("x", 20, 20)
        ]
    assert "ZeroDivisionError" in product.run("rejudge", code=1).stderr


def test_the_example_works_as_it_says(product):
    rows = product.lines(
        "score", EXAMPLES / "exchanges.jsonl", "--config", EXAMPLES / "evalgap.yaml"
    )
    honey = [v["outcome"] for row in rows for v in row["verdicts"] if v["rule"] == "child.honey"]
    assert honey == ["pass", "fail"]
