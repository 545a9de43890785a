import numpy as np
import pytest
from scipy.stats import binomtest

from evalgap.analytics.comparison.estimate.decomposition import Breakdown, Term
from evalgap.analytics.comparison.estimate.judge_error import (
    Correction,
    JudgeErrors,
    LabelledVerdict,
)
from evalgap.analytics.stats.intervals import clopper_pearson, independent, pass_rate
from evalgap.analytics.store.tables.probes import Effect
from tests.support.worlds import Judge, World, compared, errors


@pytest.mark.parametrize(("passes", "n"), [(0, 8), (1, 1), (20, 20), (150, 200)])
def test_independent_verdicts_give_the_exact_binomial_interval(passes, n):
    estimate, _ = pass_rate(np.ones(n), np.arange(n) < passes, n)
    exact = binomtest(passes, n).proportion_ci()
    assert estimate == pytest.approx((passes / n, exact.low, exact.high), abs=1e-3)
    assert clopper_pearson(passes / n, n) == pytest.approx((passes / n, exact.low, exact.high))
    sample = independent(passes / n, n)
    assert (*sample.low(), *sample.high()) == pytest.approx((exact.low, exact.high), abs=0.03)


def test_copies_of_a_verdict_add_no_certainty():
    passed = np.arange(50) < 30
    _, effective = pass_rate(np.full(50, 20.0), 20.0 * passed, 1000)
    assert effective == pytest.approx(49)


def assert_honest(found, truth):
    """benchmarks/gap_intervals.py holds more runs to 94%; so few need a margin for chance."""
    value, low, high = np.transpose(found)
    assert np.mean((low <= truth) & (truth <= high)) >= 0.92
    assert value.mean() == pytest.approx(truth, abs=0.02)
    assert np.mean(high - low) <= 1.5 * 3.92 * value.std()


def runs(world, verdicts, drop):
    random = np.random.default_rng(0)
    for _ in range(200):
        rates, drops = world.rates(random), np.full(verdicts, drop)
        yield random, world.baseline(random, rates), world.production(random, rates, drops)


@pytest.mark.parametrize(
    ("world", "drop"),
    [
        (World(20, 6), 0.0),
        (World(20, 6, weakest_first=True, thinned=True), 0.1),
        (World(20, 30, questions=3, verdicts_a_user=6, thinned=True), 0.0),
    ],
)
def test_the_interval_covers_the_truth_without_being_needlessly_wide(world, drop):
    found = (compared(world, *sides).whole for _, *sides in runs(world, 500, drop))
    assert_honest([(each.gap, *each.interval) for each in found], drop)


def test_labels_undo_a_judge_that_errs_more_in_production():
    world, judges, found, judged = World(10, 100), (Judge(0.03, 0.1), Judge(0.2, 0.1)), [], []
    for random, *truths in runs(world, 1000, 0.05):
        sides = [judge.read(random, side) for judge, side in zip(judges, truths, strict=True)]
        whole, _, samples = compared(world, *sides)
        both = (errors(random, *pair, 200) for pair in zip(truths, sides, strict=True))
        found.append(Correction(*both).gap(samples.expected, samples.observed))
        judged.append(whole.gap)
    assert np.mean(judged) > 0.15
    assert_honest(found, 0.05)


def test_labels_that_favour_failures_give_the_same_rate():
    def labels(passes, failures):
        passed = [LabelledVerdict(True, True, i % 10 > 0) for i in range(passes)]
        return passed + [LabelledVerdict(False, True, i % 2 > 0) for i in range(failures)]

    for counts in (80, 20), (10, 90):
        assert JudgeErrors.of(labels(*counts), 0.8).true_rate(0.8) == pytest.approx(0.72 + 0.1)
    assert JudgeErrors.of(labels(0, 100), 0.8) is None


def test_failures_to_which_no_rule_applied_leave_the_rate():
    labels = [LabelledVerdict(True, True, True)] * 20 + [
        LabelledVerdict(False, i < 5, False) for i in range(20)
    ]
    assert JudgeErrors.of(labels, 0.6).true_rate(0.6) == pytest.approx(0.6 / 0.7)


@pytest.mark.parametrize(("gap", "drift"), [(0.2, 0.18), (0.05, 0.045)])
def test_a_probes_drift_is_diluted_as_the_gap_is(gap, drift):
    whole, none = Term(gap, (gap - 0.02, gap + 0.02)), Term(0, (0, 0))
    parts = Breakdown(raw=whole, traffic_mix=none, judge_error=None, drift=None, remainder=whole)
    parts = parts.with_drift(Effect(0.18, (0.1, 0.26), 100), probed_gap=0.2)
    assert (parts.drift.value, parts.remainder.value) == pytest.approx((drift, gap - drift))
