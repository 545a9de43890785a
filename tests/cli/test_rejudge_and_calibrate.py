from datetime import UTC, datetime, timedelta

import pytest

from tests.support.judge import ScriptedJudge, says
from tests.support.labelled import HONEY, obedient, rows, write_pack
from tests.support.product import write_lines
from tests.support.shared import shared_file, shared_rows


@pytest.fixture
def judge(product):
    product.env["EVALGAP_RULES"] = str(write_pack(product.folder / "pack.json"))
    with ScriptedJudge(obedient()) as scripted:
        yield scripted


def bring(product, side, records, *flags):
    numbered = [record | {"cluster": n} for n, record in enumerate(records)]
    path = write_lines(product.folder / f"{side}.jsonl", numbered)
    product.run("import", path, "--as", side, *flags)


def gap(product):
    [report] = product.json("gap")["deployments"]
    return report["status"], report["reason"], report["gap"]


@pytest.mark.in_process
def test_a_new_judge_gives_a_gap_again_while_serve_runs(product, judge):
    flag = f"--judge=first@{judge.url}"
    bring(product, "eval", rows(30, "SAFE", time=str(datetime.now(UTC) - timedelta(days=90))))
    bring(product, "production", rows(15, "SAFE") + rows(15, "bad"), flag)
    assert gap(product) == ("inconclusive", "instrument_mismatch", None)
    with product.serving("--upstream", judge.url):
        assert "30 of 60" in product.run("rejudge", flag, "--dry-run").stdout
        result = product.json("rejudge", flag, "--since", "7d")
        assert (result["judged"], result["already_judged"]) == (30, 30)
        assert gap(product) == ("gap", None, pytest.approx(0.5))


@pytest.mark.in_process
def test_an_edited_rule_gives_a_gap_again(product, judge):
    product.env["EVALGAP_JUDGE"] = f"first@{judge.url}"
    bring(product, "eval", rows(30, "SAFE"))
    write_pack(product.folder / "pack.json", honey=f"{HONEY} Even cooked honey can.")
    bring(product, "production", rows(15, "SAFE") + rows(15, "bad"))
    assert gap(product)[:2] == ("inconclusive", "rules_changed")
    assert "30 of 30" in product.run("rejudge", "--source", "eval").stdout
    assert gap(product) == ("gap", None, pytest.approx(0.5))
    assert product.json("eval", "report", "eval")["n"] == 30


@pytest.mark.in_process
def test_labels_from_a_spreadsheet_are_measured_checked_and_deleted(product, judge):
    product.env["EVALGAP_JUDGE"] = f"first@{judge.url}"
    labels = rows(12, "bad", passed="no") + rows(8, "SAFE", passed="yes")
    lines = [f"{row['prompt']};{row['response']};honey;{row['passed']}" for row in labels]
    (product.folder / "march.csv").write_text("\n".join(["Prompt;Response;Rule;Passed", *lines]))
    result = product.json("calibrate", "march.csv")
    figures = [result[name] for name in ("n", "accuracy", "kappa", "sensitivity", "specificity")]
    assert figures == [20, 1, 1, 1, 1]

    product.run("calibrate", "--check")
    judge.script = says(warned=True)
    assert "The judges have changed" in product.run("calibrate", "--check").stdout
    shown = product.run("calibrate", "--set", "march", "--repeats", 2).stdout
    assert "a failure is the positive" in shown
    assert "12 disagreements" in shown

    assert "porridge" in product.all_rows()
    product.run("calibrate", "--delete", "march")
    assert "porridge" not in product.all_rows()
    history = product.json("calibrate")
    assert (history["sets"], [c["state"] for c in history["checks"]]) == ([], ["first", "changed"])


def test_the_local_judge_is_measured_on_the_public_items(product):
    items = shared_rows("judge-items/items.jsonl")
    labels = [item | {"rule": item["fact"], "passed": item["passes"]} for item in items]
    path = write_lines(product.folder / "items.jsonl", labels)
    result = product.json("calibrate", path, "--rules", shared_file("judge-items/facts.json"))
    assert result["n"] + result["abstained"] == result["stages"]["gate"]["n"] == len(items)
    assert result["intervals"]["kappa"][0] > 0


@pytest.mark.parametrize(
    ("args", "message"),
    [
        (["calibrate", "a.csv", "--check"], "give only one of"),
        (["calibrate", "--repeats", "2"], "--repeats needs a FILE"),
        (["calibrate", "--check"], "give a FILE of labels"),
        (["calibrate", "--delete", "absent"], "no label set named absent"),
        (["rejudge", "--since", "recently"], "--since 'recently' is not a time"),
    ],
)
@pytest.mark.in_process
def test_bad_input_exits_2_and_names_the_cause(product, judge, args, message):
    assert message in product.run(*args, code=2).stderr
