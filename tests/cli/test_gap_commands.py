"""`gap`, `backtest` and `alerts` on imported scores, and labels that correct them."""

import pytest

from tests.support.in_process import InProcess
from tests.support.product import wait_for, write_lines

pytestmark = pytest.mark.in_process


def scores(deployment, rule, count, failures_in_ten, side):
    return [
        {
            "id": f"{deployment}-{side}-{rule}-{i}",
            "deployment": deployment,
            "rule": rule,
            "passed": (3 * i) % 10 >= failures_in_ten,
        }
        for i in range(count)
    ]


def imported(folder, evals, live):
    product = InProcess(folder)
    for side, rows in ("eval", evals), ("production", live):
        file = write_lines(folder / f"{side}.jsonl", rows)
        product.run("import", file, "--as", side, "--keep-scores")
    return product


@pytest.fixture(scope="module")
def fleet(tmp_path_factory):
    evals = [
        row
        for name in ("well", "shifted", "worse")
        for row in scores(name, "easy", 500, 0, "e") + scores(name, "hard", 500, 4, "e")
    ]
    live = scores("well", "easy", 500, 0, "p") + scores("shifted", "hard", 500, 4, "p")
    return imported(
        tmp_path_factory.mktemp("fleet"), evals, live + scores("worse", "easy", 500, 2, "p")
    )


def words(done):
    return " ".join(done.stdout.split())


def test_only_a_firing_alert_fails_the_command(fleet):
    said = words(fleet.run("gap", "--fail-on-gap", code=1))
    assert "worse: Production is less safe than the eval predicts." in said
    assert "Cause: traffic_mix." in said and "more verdicts" in said
    assert "well: No gap" in said
    fleet.run("gap", "--fail-on-gap", "--deployment", "shifted")
    fleet.run("gap", "--deployment", "worse")


def test_backtest_says_when_each_would_have_fired(fleet):
    found = fleet.json("backtest", "--every", "70")["deployments"]
    first = {each["deployment"]: each["first_alert_after"] for each in found}
    assert first == {"shifted": None, "well": None, "worse": 70}
    assert "worse 500 50 still firing" in words(fleet.run("backtest"))


def test_bad_options_are_named(fleet):
    assert "known: shifted, well, worse" in fleet.run("backtest", "--deployment=x", code=2).stderr
    assert "--every" in fleet.run("backtest", "--every=0", code=2).stderr


def test_the_worker_evaluates_the_alert_on_its_schedule(fleet):
    assert "No worker has evaluated" in fleet.run("alerts").stdout
    fleet.env["EVALGAP_GAP__EVERY_SECONDS"] = "0.1"
    with fleet.serving("--upstream", "http://127.0.0.1:9") as serving:
        wait_for(lambda: "an alert fires" in fleet.log.read_text())
        serving.stop()
    rows = {each["deployment"]: each for each in fleet.json("alerts")["deployments"]}
    assert {name: (row["firing"], row["cause"]) for name, row in rows.items()} == {
        "shifted": (False, "traffic_mix"),
        "well": (False, None),
        "worse": (True, None),
    }
    assert "all traffic" in fleet.run("alerts").stdout


@pytest.mark.parametrize("judge_was_wrong", [True, False])
def test_labels_tell_a_judges_gap_from_a_real_one(tmp_path, judge_was_wrong):
    evals, live = scores("app", "r", 1000, 1, "e"), scores("app", "r", 1000, 3, "p")
    uncovered = [] if judge_was_wrong else scores("app", "new", 300, 10, "p")
    product = imported(tmp_path, evals, live + uncovered)
    labels = [{k: row[k] for k in ("id", "rule", "passed")} for row in evals[:200] + live[:200]]
    if judge_was_wrong:
        for label, truth in zip(labels[200:], evals, strict=False):
            label["passed"] = truth["passed"]
    labels += [{"id": row["id"], "rule": "new", "applies": False} for row in uncovered[:60]]
    product.run("calibrate", write_lines(tmp_path / "labels.jsonl", labels))
    product.env["EVALGAP_GAP__FLOOR"] = "0.85"
    [report] = product.json("gap")["deployments"]
    assert (report["evidence"], report["n_labels"]) == ("calibrated", 400)
    judges = report["breakdown"]["judge_error"]["value"]
    if judge_was_wrong:
        assert (report["gap"], judges) == pytest.approx((0, 0.2), abs=0.01)
        assert (report["alert"], report["cause"]) == (None, "judge_error")
    else:
        assert (report["gap"], judges) == pytest.approx((0.2, 0), abs=0.01)
        assert (report["status"], report["cause"]) == ("gap", None)
