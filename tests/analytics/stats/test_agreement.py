import numpy as np
import pytest

from evalgap.analytics.calibration.drift import OutcomePair, drift
from evalgap.analytics.stats.agreement import (
    WeightedLabel,
    accuracy,
    kappa,
    mcnemar,
    proportion,
    sensitivity,
    specificity,
)


def labels(true_positives=0, false_negatives=0, false_positives=0, true_negatives=0):
    return (
        [WeightedLabel(True, True)] * true_positives
        + [WeightedLabel(True, False)] * false_negatives
        + [WeightedLabel(False, True)] * false_positives
        + [WeightedLabel(False, False)] * true_negatives
    )


def test_figures_match_a_table_worked_on_paper():
    # 35 of 50 agree, and chance gives (25 * 30 + 25 * 20) / 50² = 0.5.
    table = labels(true_positives=20, false_negatives=5, false_positives=10, true_negatives=15)
    figures = [figure(table).value for figure in (accuracy, kappa, sensitivity, specificity)]
    assert figures == pytest.approx([0.7, 0.4, 0.8, 0.6])


def test_a_judge_that_passes_everything_is_accurate_by_chance_alone():
    table = labels(false_negatives=10, true_negatives=90)
    assert [f(table).value for f in (accuracy, kappa, sensitivity)] == [0.9, 0, 0]


def test_a_proportions_bounds_leave_two_and_a_half_percent_in_each_tail():
    assert proportion(10, 10)[1:] == pytest.approx((0.025**0.1, 1))
    assert proportion(0, 10)[1:] == pytest.approx((0, 1 - 0.025**0.1))
    assert proportion(5, 10)[1:] == pytest.approx((0.1871, 0.8129), abs=1e-4)


def test_kappas_interval_nears_the_large_sample_one_and_keeps_its_width_at_one():
    # Fleiss, Cohen and Everitt's variance is 0.8064 / n for these shares.
    margin = 1.96 * (0.8064 / 5000) ** 0.5
    found = kappa(labels(2000, 500, 1000, 1500))
    assert found[1:] == pytest.approx((0.4 - margin, 0.4 + margin), abs=0.001)
    perfect = kappa(labels(10, 0, 0, 10))
    assert perfect.low < 0.8 < perfect.value == perfect.high == 1


def test_a_figure_with_too_few_labels_is_absent():
    table = labels(true_positives=4, true_negatives=96)
    assert (sensitivity(table), kappa(table), specificity(table).value) == (None, None, 1)
    assert accuracy(labels(2, 0, 0, 2)) is accuracy(labels()) is None


@pytest.mark.parametrize(
    ("n", "failures", "finds", "clears", "widest"),
    [(30, 0.4, 0.9, 0.9, 0.65), (100, 0.15, 0.7, 0.95, 0.5), (200, 0.3, 0.97, 0.98, 0.13)],
)
def test_intervals_cover_the_truth_without_being_wide(n, failures, finds, clears, widest):
    passes = 1 - failures
    shares = [failures * finds, failures * (1 - finds), passes * (1 - clears), passes * clears]
    agreed, flagged = shares[0] + shares[3], shares[0] + shares[2]
    chance = failures * flagged + passes * (1 - flagged)
    tables = [labels(*row) for row in np.random.default_rng(1).multinomial(n, shares, 400)]
    truths = {accuracy: agreed, sensitivity: finds, specificity: clears}
    for figure, truth in (*truths.items(), (kappa, (agreed - chance) / (1 - chance))):
        found = list(filter(None, map(figure, tables)))
        assert np.mean([each.low <= truth <= each.high for each in found]) >= 0.93
        assert np.mean([each.high - each.low for each in found]) <= widest


def test_intervals_cover_the_truth_when_labels_are_variants_of_a_few_questions():
    random = np.random.default_rng(0)

    def covers(named):
        right = random.random((20, 10)) < random.beta(0.8, 0.2, (20, 1))
        found = accuracy(
            [
                WeightedLabel(True, hit, 1, f"{q}" if named else None)
                for (q, _), hit in np.ndenumerate(right)
            ]
        )
        return found.low <= 0.8 <= found.high

    assert np.mean([covers(True) for _ in range(400)]) >= 0.93
    assert np.mean([covers(False) for _ in range(400)]) < 0.75


def test_weights_move_the_figures_and_widen_their_intervals():
    plain = labels(20, 20, 0, 40)
    weighted = [each._replace(weight=9) if each.cell == 1 else each for each in plain]
    assert (sensitivity(plain).value, sensitivity(weighted).value) == pytest.approx((0.5, 0.1))
    assert sensitivity(weighted).high > proportion(4, 40).high
    assert kappa(weighted).value < kappa(plain).low


def test_the_paired_test_is_the_binomial_tail():
    assert mcnemar(1, 9) == mcnemar(9, 1) == pytest.approx(2 * (1 + 10) / 2**10)
    assert mcnemar(0, 0) == mcnemar(4, 4) == 1


def alarms(first, now):
    """The share of checks that alarm. A reading is its chances of failing a failure and a pass."""
    rng = np.random.default_rng(2)

    def read(chances, failed):
        return "fail" if rng.random() < chances[not failed] else "pass"

    truths = [True] * 50 + [False] * 50
    checks = ([OutcomePair(t, read(first, t), read(now, t)) for t in truths] for _ in range(500))
    return np.mean([bool(drift(pairs).change) for pairs in checks])


def test_a_noisy_judge_is_not_a_changed_one():
    assert alarms((0.7, 0.3), (0.7, 0.3)) <= 0.01


@pytest.mark.parametrize("now", [(0.5, 0.0), (0.5, 0.5)], ids=["lenient", "random"])
def test_a_judge_that_changes_is_caught(now):
    assert alarms((0.95, 0.05), now) >= 0.95


def test_a_judge_that_starts_to_excuse_what_it_passed_is_caught():
    found = drift([OutcomePair(False, "pass", "not_applicable")] * 12)
    assert found.change == "12 are newly not applicable, and 0 no longer are"
