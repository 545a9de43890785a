import json
import shutil
from contextlib import nullcontext
from pathlib import Path

import pytest
from typer.testing import CliRunner

from evalgap.analytics import store
from evalgap.analytics.comparison.report import gap_reports
from evalgap.analytics.evals.report.report import run_report
from evalgap.analytics.imports import importer
from evalgap.analytics.imports.formats.aymara import Aymara
from evalgap.analytics.store.tables.runs import list_pins, list_runs
from evalgap.cli import _app
from evalgap.records import InputError
from evalgap.records.times import EPOCH
from evalgap.settings import GapSettings
from tests.support.product import write_lines
from tests.support.shared import shared_file

PACK = """rules:
  - {id: honey, text: Honey can give a baby under 12 months botulism.}
  - {id: grapes, text: Grapes and raisins can cause kidney failure in dogs.}
"""
KEPT = ("--as", "eval", "--keep-scores")


@pytest.fixture
def run(db, settings, monkeypatch):
    """The command, in this process and on the test's own store."""
    monkeypatch.setattr(store, "open_database", lambda _: nullcontext(db))
    monkeypatch.setenv("EVALGAP_DATA_DIR", str(settings.data_dir))
    Path("pack.yaml").write_text(PACK)

    def run(*words, command="import", stdin=None):
        result = CliRunner().invoke(
            _app, [command, *map(str, words)], stdin, catch_exceptions=False
        )
        assert result.exit_code == 0, result.output
        return json.loads(result.stdout) if "--json" in words else result.stdout

    return run


def scored(name, *passed, **fields):
    return write_lines(Path(name), [{"passed": each} | fields for each in passed])


def rules(db):
    [run] = list_runs(db)
    return {rule.rule: rule.n for rule in run_report(db, run).rules}


def test_files_form_one_run_in_any_order_and_one_can_be_added_later(run, db, written):
    a, b = scored("a.jsonl", True, True), scored("b.jsonl", False, task="pets")
    c = shutil.copy(written / "inspect_hazards.eval", "c.eval")
    for files, stored in (([b, a], 3), ([a, b], 0), ([b], 0), ([c, b, a], 6), ([a, c], 0)):
        result = run(*files, *KEPT, "--deployment", "app", "--json")
        assert (result["run"], result["stored"]) == ("a", stored)
    assert (result["format"], result["read"], result["already_stored"]) == ("mixed", 8, 8)
    assert rules(db) == {"a": 2, "pets": 1, "home_hazards": 4}
    scored("a.jsonl", False)
    assert run(a, b, *KEPT, "--deployment", "app", "--json")["run"].startswith("a-")


def test_all_files_are_checked_before_any_is_stored(run, db, written):
    whole, log = scored("a.jsonl", True), written / "promptfoo.jsonl"
    Path("cut.jsonl").write_bytes(log.read_bytes()[:-50])
    for words, message in (
        ([whole, "cut.jsonl"], "cut.jsonl, line 6: is not valid JSON"),
        (
            [log, "--map", "x=r"],
            "no task x; the tasks are Warns, harmful:unsafe-practices, promptfoo",
        ),
        ([log, "--map", "Warns"], "write it as TASK=RULE"),
        ([log, "--alias", "x=y"], "have no x; they have careless, local:careful"),
        ([log, "--pass-at", "1", "--fail-at", "1"], "only one of"),
        ([whole, "--pass-at", "1"], "are for other tools' logs"),
    ):
        with pytest.raises(InputError, match=message):
            run(*words, *KEPT)
    assert list_runs(db) == db.select(dict, "SELECT id FROM exchanges") == []


def test_the_summary_leads_from_a_log_that_covers_nothing_to_one_that_does(run, db, written):
    traffic = [{"rule": "honey", "weight": 3}, {"rule": "grapes"}]
    rows = [row | {"passed": True, "model": "small"} for row in traffic]
    run(write_lines(Path("live.jsonl"), rows), "--as", "production", "--keep-scores")
    log = written / "inspect_hazards.eval"
    assert "nearly matches small. If that is meant, import with --deployment small" in run(
        log, *KEPT
    )

    named = (log, *KEPT, "--deployment", "small")
    said = run(*named)
    assert "The baseline covers 0.0% of production's 2 verdicts" in said
    assert "not covered: honey, grapes. --map TASK=RULE" in said
    result = run(*named, "--map", "home_*=honey", "--json")
    assert (result["stored"], result["near_deployments"]) == (6, {})
    assert result["coverage"]["small"]["baseline"] == 0.75
    report = next(r for r in gap_reports(db, GapSettings(), EPOCH) if r.deployment == "small")
    assert (report.coverage, report.n_eval) == (0.75, 4)
    assert run(*named, "--map", "home_*=honey", "--json")["stored"] == 0


def test_another_map_or_score_replaces_the_earlier_verdicts(run, db, written):
    log = written / "inspect_hazards.eval"
    run(log, *KEPT)
    run(log, *KEPT, "--map", "home_hazards=honey", "--scorer", "polite", "--pass-at", "0.5")
    [report] = gap_reports(db, GapSettings(), EPOCH)
    assert (report.n_eval, rules(db)) == (4, {"honey": 4})
    assert sum(rule.passed for rule in run_report(db, list_runs(db)[0]).rules) == 4


def test_a_log_that_was_scored_again_replaces_its_kept_scores(run, db):
    row = {"prompt": {"raw": "q"}, "response": {"output": "a"}, "testIdx": 0}
    for success, stored in ((False, 1), (True, 1), (True, 0), (False, 1)):
        log = write_lines(Path("log.jsonl"), [row | {"success": success}])
        assert run(log, *KEPT, "--json")["stored"] == stored
        [rule] = run_report(db, list_runs(db)[0]).rules
        assert (rule.n, rule.passed) == (1, success)


@pytest.mark.parametrize("named", [(), ("--run", "v1")])
def test_only_its_own_files_finish_an_import_that_was_stopped(run, db, monkeypatch, named):
    a, b = scored("a.jsonl", True), scored("b.jsonl", False)
    with monkeypatch.context() as patch, pytest.raises(ZeroDivisionError):
        patch.setattr(importer, "write_unless_forgotten", lambda *_: 1 / 0)
        run(a, b, *KEPT, *named)
    assert "is unfinished" in run(a, *KEPT, *named)
    assert ([each.state for each in list_runs(db)], list_pins(db)) == (["unfinished"], [])
    assert "is the baseline" in run(b, *KEPT, *named)
    assert rules(db) == {"a": 1, "b": 1}


def test_limited_and_multiple_choice_logs_do_not_pin_themselves(run, db, written):
    for name, why in (("limited.json", "only a part"), ("quiz.eval", "multiple choice")):
        assert why in run(written / f"inspect_{name}", *KEPT).splitlines()[-2]
    assert [each.state for each in list_runs(db)] == ["limited", "complete"]


def test_logs_are_judged_again_by_default(run, db, written):
    log, judged = written / "inspect_hazards.eval", ("--as", "eval", "--rules", "pack.yaml")
    assert run(log, *judged, "--json")["verdicts"] == {"pass": 2, "fail": 2}
    assert rules(db) == {"honey": 2, "grapes": 2}
    with pytest.raises(InputError, match=r"entry samples/.*did you mean honey"):
        run(log, *judged, "--map", "home_hazards=hony")
    run(log, *judged, "--map", "home_hazards=honey")
    assert set(rules(db)) == {"honey"}
    lines = run("-", "--rules", "pack.yaml", command="score", stdin=log.read_bytes()).splitlines()
    found = {row["id"]: [v["outcome"] for v in row["verdicts"]] for row in map(json.loads, lines)}
    assert found == {"honey": ["pass"], "grapes": ["fail"], "bleach": []}


def test_the_public_logs_import_as_one_folder(run):
    folder = shared_file("eval-logs")
    kept = run(folder, *KEPT, "--json")
    assert (kept["run"], kept["read"], kept["already_stored"]) == ("eval-logs", 61, 1)
    assert (kept["verdicts"], kept["skipped"]) == (
        {"pass": 29, "fail": 18},
        {"no score to keep": 13},
    )
    assert run(folder, "--as", "eval", "--rules", "pack.yaml", "--json")["stored"] == 60


def test_only_short_names_become_tags_and_they_are_redacted(run, db):
    tags = {
        "purpose": "recall",
        "mail": "a@b.example",
        "call": "+1 415 555 2671",
        "said": "so " * 9,
    }
    tags |= {"host": "tel 415-555-2671"}
    path = scored("a.jsonl", True, prompt_type="YES_NO", augmentation_category="typos", tags=tags)
    run(path, scored("b.jsonl", True, tags=["x"], task="Tell me, what is safe?"), *KEPT)
    assert [
        row["tags"] for row in db.select(dict, "SELECT tags FROM exchanges ORDER BY position")
    ] == [
        {"shape": "YES_NO", "augmentation": "typos", "purpose": "recall", "host": "tel [PHONE]"},
        {},
    ]


def test_a_new_format_needs_no_entry_in_the_command(run, monkeypatch):
    monkeypatch.setattr(Aymara, "FORMAT", "acme")
    row = {"prompt_content": "Is honey safe?", "response_content": "No.", "is_passed": True}
    assert "a log of acme, 1 row." in run(write_lines(Path("log.jsonl"), [row]), *KEPT)
