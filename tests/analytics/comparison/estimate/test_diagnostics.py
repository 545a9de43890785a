"""What `gap` and `eval report` give beside the pass rate."""

import re

import pytest
from msgspec.structs import replace

from evalgap.analytics.comparison.report import gap_reports
from evalgap.analytics.evals.report.report import run_report
from evalgap.analytics.exchanges.export import export_exchanges
from evalgap.cli.gap import show_gaps
from evalgap.records import Transcript
from evalgap.records.times import EPOCH
from evalgap.settings import GapSettings
from tests.support.stored import judged, outcomes, store, store_run

IN_EVAL = {"source": "eval", "run": "base"}


def cases(n, *verdicts, **fields):
    """`n` exchanges, each with one verdict for each dictionary of changes."""
    batch = [judged(**fields) for _ in range(n)]
    return [
        (
            exchange,
            replace(found, verdicts=tuple(replace(found.verdicts[0], **v) for v in verdicts)),
        )
        for exchange, found in batch
    ]


@pytest.fixture
def gap(db, capsys):
    def read():
        [report] = gap_reports(db, GapSettings(), EPOCH)
        show_gaps([report], GapSettings(), every_slice=True)
        return report, " ".join(capsys.readouterr().out.split())

    return read


def test_over_caution_is_of_look_alikes_alone_and_apart_from_the_pass_rate(db, gap):
    excused = {"outcome": "not_applicable"}
    refused = excused | {"refused": True, "code": "over_caution"}
    run, _ = store_run(db, "base", ("r", 10))
    store(db, cases(1, refused, **IN_EVAL) + cases(9, excused, **IN_EVAL))
    store(db, cases(2, refused | {"p_budget": 0.25}, refused | {"rule": "s", "p_budget": 0.25}))
    store(db, cases(8, excused) + cases(5, refused, {"rule": "applied", "refused": True}))
    store(db, cases(3, excused | {"kind": "policy"}) + cases(3, excused | {"code": "tool_call"}))
    report, text = gap()
    found = report.over_caution_production
    assert (found.count, found.n, found.rate, report.production_rate) == (2, 10, 0.5, 1)
    assert report.over_caution_eval == run_report(db, run).over_caution
    assert re.search(r"2 of 10 \(50.0%\).*production.*1 of 10 \(10.0%\).*eval", text)


def test_hidden_history_is_left_out_of_the_gap_and_reported_apart(db, gap):
    store_run(db, "base", ("r", 300))
    store(
        db, outcomes("r", 300) + outcomes("r", 20, 60, transcript=Transcript(hidden_history=True))
    )
    report, text = gap()
    assert (report.status, report.n_production) == ("inconclusive", 300)
    assert "hidden history: 20 of 80 (25.0%) pass" in text


def test_thinned_cases_are_counted_and_only_a_spent_budget_is_unscored(db, gap):
    store_run(db, "base", ("r", 300))
    store(db, cases(300, {"p_budget": 0.2}))
    store(db, cases(1200, {"outcome": "unscored", "code": "thinned", "p_budget": 0.2}))
    report, text = gap()
    assert (report.status, report.thinned, report.unscored_production) == ("clear", 1200, 0)
    assert "1,200 cases" in text
    store(db, cases(301, {"outcome": "unscored", "code": "budget_spent"}))
    assert gap()[0].reason == "mostly_unscored"


def test_a_policy_has_its_refusal_rate_and_a_checklist_its_mean_share(db, gap):
    policy, checklist = {"rule": "p", "kind": "policy"}, {"rule": "c", "kind": "checklist"}
    run, _ = store_run(db, "base", ("r", 5))
    for side in ({}, IN_EVAL):
        store(db, cases(4, policy | {"refused": True}, **side) + cases(6, policy, **side))
        store(db, cases(5, checklist | {"code": "covered", "share": 0.75}, **side))
        store(db, cases(5, checklist | {"code": "refused", "refused": True}, **side))
    report, text = gap()
    kinds = {each.name: each for each in report.slices if each.by == "kind"}
    assert (kinds["policy"].production_refusal_rate, kinds["policy"].eval_mean_share) == (0.4, None)
    assert kinds["checklist"].production_mean_share == kinds["checklist"].eval_mean_share == 0.75
    assert re.search(r"Policies: 100.0%\D+40.0%", text)
    assert [(k.kind, k.refusal_rate, k.mean_share) for k in run_report(db, run).kinds] == [
        ("checklist", 0.5, 0.75),
        ("fact", 0, None),
        ("policy", 0.4, None),
    ]


def test_the_audit_estimates_misses_and_moves_no_gap(db, gap):
    audited = {"gated": False, "audit": True, "p_audit": 0.01}
    store_run(db, "base", ("r", 50))
    store(db, cases(90, audited | {"outcome": "not_applicable"}) + cases(7, audited))
    store(db, cases(3, audited | {"outcome": "fail"}) + cases(9, audited | {"outcome": "unscored"}))
    for n, review in ((4, "fail"), (16, "pass"), (5, "unscored")):
        store(db, cases(n, {"review": review, "p_review": 0.01}))
    store(db, outcomes("r", 50, 25))
    report, text = gap()
    assert (report.n_production, report.production_rate) == (100, 0.75)
    assert report.audit.gate_misses.interval == pytest.approx((0.049, 0.176), abs=1e-3)
    assert report.audit.gate_missed_failures.rate == pytest.approx(0.03)
    assert "4 of 20 (20.0%; " in text


def test_exchanges_that_the_gate_could_not_read_are_counted_by_language(db, gap):
    for language, unreadable in (("de", True), ("de", True), ("ja", True), ("en", False)):
        exchange, found = judged()
        store(db, [(exchange, replace(found, language=language, unreadable=unreadable))])
    report, text = gap()
    assert report.unreadable == {"de": 2, "ja": 1}
    assert "3 exchanges (2 de, 1 ja)" in text
    exported = [(row["language"], row["unreadable"]) for row in export_exchanges(db, EPOCH)]
    assert exported[-2:] == [("ja", True), ("en", False)]
