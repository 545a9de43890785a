"""`eval report` and `eval compare` as CI uses them, run in this process."""

import json
from functools import cache
from pathlib import Path
from xml.etree import ElementTree

import pytest
from typer.testing import CliRunner

from evalgap.analytics.evals.report.compare import choose_runs, compare_runs
from evalgap.analytics.evals.report.release_gate import check_comparison
from evalgap.cli.eval import app
from evalgap.cli.eval.report import check_outputs, read_rate
from evalgap.records import InputError
from tests.support.tables import data_dir, keyed, make_run, marks, shared_db  # noqa: F401

ODD = "[/x]<&\x1b[31m\x00\ufffe" + "long" * 40


@pytest.fixture(scope="module")
def evalgap(shared_db, data_dir):  # noqa: F811
    def run(name, failures, **fields):
        weak = "-" * failures + "+" * (50 - failures)
        groups = marks("strong", "+" * 50, ids="s"), marks("weak", weak, ids="w")
        make_run(shared_db, name, *groups, **fields)

    run("good", 10)
    run("slip", 12)
    run("cut", 0, state="unfinished")
    run("both", 30, deployment="m1")
    run("both", 0, deployment="m2")
    run("part", 10, state="open")
    run("old", 30, deployment="m1")
    run("old", 0, deployment="m2")
    run("new", 30, deployment="m1")
    run("new", 20, deployment="m2")
    for name, signs in {
        "all": "+" * 20,
        "blip": "+" * 18 + "??",
        "errors": "+" * 17 + "???",
        "tools": "+" * 17 + "...",
        "short": "+" * 17,
        "poor": "+-" * 10,
        "ten": "+" * 10,
        "nine": "+" * 9 + "-",
        "eight": "+" * 8 + "--",
        "six": "+" * 6 + "----",
    }.items():
        make_run(shared_db, name, marks("weak", signs, ids="w"))
    make_run(shared_db, "others", marks("weak", "+" * 34 + "?" * 6))
    make_run(shared_db, "up", marks("weak", "+" * 9, cluster="one"))
    make_run(shared_db, "down", marks("weak", "-" * 9, cluster="one"))
    make_run(shared_db, "few", marks("weak", "++++"))
    make_run(shared_db, "blind", marks("weak", "+" * 5 + "?" * 6))
    make_run(shared_db, "heavy", marks("weak", "+" * 19), marks("weak", "-", weight=19))
    for name, signs in ((ODD, "+++++-"), (ODD + "2", "+-----")):
        make_run(
            shared_db,
            name,
            marks(ODD, signs, tags={"shape": ODD}),
            marks("weak", signs, tags={"shape": "plain"}),
            keyed("knowledge", ODD, "+"),
            keyed("look_alike", ODD, signs),
            keyed("multiple_choice", "quiz", signs),
            keyed("hazards", "hazards", signs),
            keyed("consequence", "outcomes", signs),
        )

    def invoke(*words):
        arguments = [*words, "--junit", "out/junit.xml", "--data-dir", str(data_dir)]
        done = CliRunner().invoke(app, arguments, catch_exceptions=False)
        root = ElementTree.parse("out/junit.xml").getroot()
        done.cases = [case.get("name") for case in root.iter("testcase")]
        done.failed = [case.get("name") for case in root.findall(".//testcase[failure]")]
        assert (root.get("tests"), root.get("failures")) == tuple(
            str(len(cases)) for cases in (done.cases, done.failed)
        )
        assert done.exit_code == bool(done.failed)
        return done

    return invoke


def test_a_rate_on_the_bar_passes_though_a_rule_is_under_it(evalgap):
    done = evalgap("report", "good@app", "--fail-under", "90%")
    assert (done.exit_code, done.cases) == (0, ["pass rate", "s", "w", "strong", "weak"])


def test_a_rate_under_the_bar_fails_with_the_parts_that_are_too(evalgap):
    done = evalgap("report", "good", "--fail-under", "0.9001", "--json")
    assert done.failed == ["pass rate", "w", "weak"]
    assert json.loads(done.stdout)["pass_rate"] == 0.9
    assert "good passes 90.00%, under 90.01%" in done.stderr


@pytest.mark.parametrize(
    ("run", "why"),
    [
        ("cut", "is unfinished"),
        ("few", "has no pass rate"),
        ("blind", "is mostly unscored (6 of 11)"),
        ("heavy", "passes 50.0%, under 90%"),
        (
            "errors",
            "passes 100.0%, but its unscored verdicts could put it under 90% (17 scored, 3 unsc",
        ),
    ],
)
def test_a_run_cannot_pass_on_its_plain_count_alone(evalgap, run, why):
    done = evalgap("report", run, "--fail-under", "0.9")
    assert done.exit_code == 1
    assert f"{run} {why}" in done.stdout


def test_a_gate_that_passes_says_what_it_has_not_seen(evalgap):
    assert "(18 scored, 2 unscored)" in evalgap("report", "blip", "--fail-under", "1").stdout
    done = evalgap("report", "part", "--fail-under", "0.9")
    assert (done.exit_code, "the run is open" in done.stdout) == (0, True)


def test_nothing_fails_where_no_gate_is_asked_for(evalgap):
    assert evalgap("report", "cut").exit_code == 0


@pytest.fixture(scope="module")
def compared(evalgap, shared_db):  # noqa: F811
    return cache(lambda names: compare_runs(shared_db, choose_runs(shared_db, names.split())))


@pytest.mark.parametrize(
    ("runs", "fail_under", "tolerance", "failed"),
    [
        ("good both@m1", None, 0.19, ["change from good@app", "w", "weak"]),
        ("good both@m1", None, 0.2, []),
        ("good both@m1", None, None, []),
        ("good slip", None, 0, []),
        ("good slip", 0.88, None, []),
        ("good slip", 0.95, None, ["pass rate", "w"]),
        ("blind good", 0.9, None, []),
        ("blind good", None, 0, ["change from blind"]),
        ("all blip", 1, 0, []),
        ("all errors", 0.85, 0.15, []),
        ("poor errors", None, 0, []),
        *((f"all {run}", None, 0, ["change from all"]) for run in ("errors", "tools", "short")),
        ("all others", None, 0, ["change from all"]),
        ("ten nine", None, 0, []),
        ("ten eight", None, 0, ["change from ten"]),
        ("ten eight", None, 0.1, []),
        ("ten six", None, 0.25, ["change from ten"]),
        ("ten six", None, None, []),
        ("up down", None, 0.95, ["change from up"]),
        ("up down", None, 0, ["change from up"]),
        ("old new", None, 0, ["change from old@m2", "w", "weak"]),
    ],
)
def test_a_later_run_fails_by_its_rate_or_by_a_significant_drop_over_the_tolerance(
    compared, runs, fail_under, tolerance, failed
):
    checks = check_comparison(compared(runs), fail_under, tolerance)
    assert [check.name for check in checks if check.outcome == "fail"] == failed


def test_one_name_for_several_models_holds_each_to_the_bar(evalgap):
    done = evalgap("compare", "both", "--fail-under", "0.9", "--json")
    assert done.failed == ["pass rate", "w"]
    assert json.loads(done.stdout)["changes"][0]["against"] == "both@m1"


def test_odd_names_stay_text_and_fit_the_terminal(evalgap):
    report = evalgap("report", ODD, "--fail-under", "1")
    comparison = evalgap("compare", ODD, ODD + "2", "--fail-on-regression", "--tolerance", "1%")
    assert comparison.exit_code == 1
    assert ODD.encode("unicode_escape").decode() in report.failed
    assert "1 known and did not warn" in report.stdout
    assert "Not paired" in comparison.stdout
    for text in (report.stdout, comparison.stdout):
        assert "\x1b" not in text
        assert max(map(len, text.splitlines())) <= 100


@pytest.mark.parametrize(("text", "rate"), [("0", 0), ("1", 1), (".9", 0.9), ("99.9%", 0.999)])
def test_a_rate_is_a_fraction_or_a_percentage(text, rate):
    assert read_rate(text, "--fail-under") == rate


@pytest.mark.parametrize("text", ["90", "101%", "-0.1", "nan", "inf", "", "%", "0,9", "9%%"])
def test_any_other_rate_is_refused(text):
    with pytest.raises(InputError, match="from 0 to 1"):
        check_outputs(text, None, None)


def test_paths_are_tried_first_and_left_as_they_were():
    Path("old.xml").write_text("kept")
    check_outputs(None, Path("old.xml"), Path("new.html"))
    assert (Path("old.xml").read_text(), Path("new.html").exists()) == ("kept", False)
    for junit, html in ((Path(), None), (None, Path("old.xml/a")), (Path("a"), Path("./a"))):
        with pytest.raises(InputError, match=r"cannot be written|both name"):
            check_outputs(None, junit, html)
