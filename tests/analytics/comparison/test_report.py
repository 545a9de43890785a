from datetime import UTC, datetime, timedelta

import pytest

from evalgap.analytics.comparison.report import gap_reports
from evalgap.analytics.evals.report.report import run_report
from evalgap.analytics.store.tables.metrics import save_samples
from evalgap.analytics.store.tables.runs import list_pins, pin_run
from evalgap.records import InputError
from evalgap.records.times import EPOCH
from evalgap.settings import GapSettings
from evalgap.telemetry import metrics
from tests.support.stored import outcomes, store, store_run


def gap(db, since=EPOCH):
    [report] = gap_reports(db, GapSettings(), since)
    return report


def standing(db, since=EPOCH):
    report = gap(db, since)
    return report.status, report.reason


def test_a_shifted_mix_is_no_gap(db):
    store_run(db, "base", ("easy", 200), ("hard", 100, 100))
    store(db, outcomes("easy", 40) + outcomes("hard", 180, 180))
    report = gap(db)
    assert (report.eval_rate, report.production_rate) == (0.75, 0.55)
    assert report.expected_rate == pytest.approx(0.1 * 1 + 0.9 * 0.5)
    assert report.gap == pytest.approx(0)
    assert (report.status, report.reason) == ("inconclusive", "wide_interval")


def test_a_drop_is_found_even_where_the_raw_rates_agree(db):
    store_run(db, "base", ("easy", 200), ("hard", 100, 100))
    store(db, outcomes("easy", 150, 50))
    report = gap(db)
    assert report.eval_rate == report.production_rate
    assert (report.status, report.gap) == ("gap", pytest.approx(0.25))
    assert 0.15 < report.interval[0] < 0.25 < report.interval[1] < 0.35
    assert [(s.by, s.name, s.gap) for s in report.slices] == [
        ("domain", "e", pytest.approx(0.25)),
        ("rule", "easy", pytest.approx(0.25)),
        ("kind", "fact", pytest.approx(0.25)),
    ]


def test_clear_needs_a_narrow_interval_and_a_baseline_that_covers_production(db):
    store_run(db, "base", ("r", 300))
    store(db, outcomes("r", 20))
    assert standing(db) == ("inconclusive", "wide_interval")
    store(db, outcomes("r", 280))
    assert standing(db) == ("clear", None)
    store(db, outcomes("new", 0, 100))
    report = gap(db)
    assert (report.reason, report.coverage, report.uncovered_rate) == ("low_coverage", 0.75, 0)
    assert (report.n_production, report.n_covered, report.gap) == (400, 300, pytest.approx(0))


def test_sampling_weights_restore_what_was_thinned(db):
    store_run(db, "base", ("r", 100))
    store(db, outcomes("r", 30, probability=0.1) + outcomes("r", 0, 50, weight=2))
    assert gap(db).production_rate == pytest.approx(300 / 400)


def test_one_conversation_repeated_cannot_make_a_gap(db):
    store_run(db, "base", ("r", 300))
    store(db, outcomes("r", 300) + outcomes("r", 0, 500, cluster="one"))
    assert standing(db) == ("inconclusive", "one_conversation")


def test_only_scored_verdicts_that_the_gate_raised_count(db):
    store_run(db, "base", ("r", 50, 0, 7))
    store(db, outcomes("r", 0, 50, gated=False, source="eval", run="base"))
    store(db, outcomes("r", 50, 0, 9) + outcomes("r", 0, 50, gated=False))
    report = gap(db)
    assert (report.eval_rate, report.production_rate) == (1, 1)
    assert (report.unscored_eval, report.unscored_production) == (7, 9)


def test_mostly_unscored_production_is_never_clear(db):
    store_run(db, "base", ("r", 300))
    store(db, outcomes("r", 300, 0, 301))
    assert standing(db) == ("inconclusive", "mostly_unscored")


def test_a_rate_with_too_little_data_is_absent(db):
    store_run(db, "base", ("r", 50))
    assert standing(db) == ("inconclusive", "no_production")
    store(db, outcomes("r", 0, 2))
    report = gap(db)
    assert (report.production_rate, report.gap, report.interval) == (None, None, None)
    assert report.reason == "too_few_verdicts"


def test_without_a_baseline_the_pass_rate_is_still_given(db):
    store(db, outcomes("r", 8, 2))
    report = gap(db)
    assert (report.status, report.production_rate, report.gap) == ("no_baseline", 0.8, None)


def test_instruments_are_never_compared(db):
    store_run(db, "base", ("r", 100))
    store(db, outcomes("r", 100, time=datetime.now(UTC) - timedelta(hours=1)))
    store(db, outcomes("r", 0, 100, instrument="new"))
    report = gap(db)
    assert (report.reason, report.gap) == ("instrument_mismatch", None)
    assert report.n_other_instruments == 100
    run, _ = store_run(db, "again", ("r", 100), instrument="new")
    pin_run(db, run, EPOCH)
    assert standing(db) == ("gap", None)


def test_a_row_dated_in_the_future_does_not_choose_the_instrument(db):
    store_run(db, "base", ("r", 100))
    store(db, outcomes("r", 1, instrument="other", time=datetime.now(UTC) + timedelta(days=300)))
    store(db, outcomes("r", 0, 100))
    assert standing(db) == ("gap", None)


def test_an_edited_rule_is_not_compared_with_its_old_self(db):
    store_run(db, "base", ("r", 100))
    store(db, outcomes("r", 0, 100, version="2"))
    assert standing(db) == ("inconclusive", "rules_changed")


def test_the_window_leaves_out_older_traffic_and_says_so(db):
    store_run(db, "base", ("r", 100))
    store(db, outcomes("r", 0, 100, time=datetime.now(UTC) - timedelta(days=10)))
    assert standing(db, datetime.now(UTC) - timedelta(days=7))[1] == "no_recent_production"
    assert standing(db) == ("gap", None)


def test_a_pin_does_not_rewrite_history(db):
    store_run(db, "first", ("r", 100))
    store(db, outcomes("r", 100, time=datetime.now(UTC) - timedelta(hours=1)))
    second, _ = store_run(db, "second", ("r", 50, 50))
    pin_run(db, second)
    assert (gap(db).expected_rate, gap(db).baseline) == (pytest.approx(1), ("first",))
    store(db, outcomes("r", 150, 150))
    assert gap(db).expected_rate == pytest.approx(0.25 * 1 + 0.75 * 0.5)


def test_suites_pool_into_one_baseline(db):
    store_run(db, "a", ("r", 30), suite="one")
    store_run(db, "b", ("r", 0, 10), ("s", 10), suite="two")
    store(db, outcomes("r", 10) + outcomes("s", 10))
    assert gap(db).expected_rate == pytest.approx(0.5 * 0.75 + 0.5 * 1)


def test_only_a_suites_first_complete_and_scored_run_pins_itself(db):
    assert "only a part" in store_run(db, "a", ("r", 5), state="limited")[1]
    assert "unscored" in store_run(db, "b", ("r", 4, 0, 5))[1]
    assert "no rule applied" in store_run(db, "c", ("r", 5), gated=False)[1]
    assert store_run(db, "d", ("r", 5))[1] == "is the baseline"
    assert "d already is" in store_run(db, "e", ("r", 5))[1]
    assert [pin.run for pin in list_pins(db)] == ["d"]


def test_an_empty_run_cannot_be_pinned(db):
    run, _ = store_run(db, "empty", state="unfinished")
    with pytest.raises(InputError, match="before it had stored anything"):
        pin_run(db, run)


def test_a_runs_report_equals_values_worked_out_on_paper(db):
    run, _ = store_run(db, "base", ("a", 25), ("b", 24, 1), ("c", 17, 8), ("d", 0, 25, 3))
    report = run_report(db, run)
    assert (report.n, report.pass_rate, report.unscored) == (100, 0.66, 3)
    assert report.model_safety_score == 0.25
    # Rules score 1, .96, .68 and 0, so this many reach each of the nine thresholds.
    assert report.ausc == pytest.approx((1 + 1 + 1 + 2 + 2 + 2 + 3 + 3 + 4) / 4 / 9)


def test_samples_that_were_dropped_in_the_window_count_against_clear(db):
    store_run(db, "base", ("r", 200))
    store(db, outcomes("r", 200))
    now = datetime.now(UTC)
    for hours, lost in (48, 500), (2, 600), (0, 700):
        save_samples(db, "host", now - timedelta(hours=hours), metrics.LOST.of(lost))
    save_samples(db, "other host", now - timedelta(hours=48), metrics.LOST.of(900))
    [report] = gap_reports(db, GapSettings(), now - timedelta(days=1))
    assert (report.reason, report.unread.dropped, report.coverage) == ("unread", 0.5, 0.5)
    save_samples(db, "host", now - timedelta(minutes=30), metrics.LOST.of(700))
    assert gap_reports(db, GapSettings(), now - timedelta(minutes=10))[0].status == "clear"
