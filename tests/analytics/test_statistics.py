import numpy as np
import pytest
from scipy.stats import binomtest

from evalgap.analytics.gap.cells import Cell
from evalgap.analytics.gap.compare import compare
from evalgap.analytics.gap.statistics import pass_rate


@pytest.mark.parametrize(("passes", "n"), [(0, 8), (1, 1), (20, 20), (150, 200)])
def test_independent_verdicts_give_the_exact_binomial_interval(passes, n):
    estimate, _ = pass_rate(np.ones(n), np.arange(n) < passes, n)
    exact = binomtest(passes, n).proportion_ci()
    assert estimate == pytest.approx((passes / n, exact.low, exact.high), abs=1e-3)


def test_copies_of_a_verdict_add_no_certainty():
    passed = np.arange(50) < 30
    _, effective = pass_rate(np.full(50, 20.0), 20.0 * passed, 1000)
    assert effective == pytest.approx(49)


def draw(random, rates, rules, size, weights):
    """One cluster of `size` alike verdicts for each entry of `rules`."""
    chances = random.beta(2 * rates[rules], 2 * (1 - rates[rules]))
    return [
        Cell(
            rule=str(rule),
            cluster=str(cluster),
            n=size,
            weight=size * weight,
            passed=passes * weight,
            squares=size * weight**2,
            runs=("base",),
        )
        for cluster, (rule, passes, weight) in enumerate(
            zip(rules, random.binomial(size, chances), weights, strict=True)
        )
    ]


@pytest.mark.parametrize(
    ("per_rule", "size", "thinned", "drop"),
    [(6, 1, False, 0), (6, 1, True, 0.1), (3, 10, True, 0), (1, 1, False, 0)],
)
def test_the_interval_covers_the_truth_without_being_needlessly_wide(per_rule, size, thinned, drop):
    random = np.random.default_rng(0)
    rates = np.linspace(0.55, 0.99, 20)
    mix = 1 / np.arange(1, 21)
    estimates, intervals = [], []
    for _ in range(300):
        asked = np.repeat(np.arange(20), per_rule)
        baseline = draw(random, rates, asked, size, np.ones(len(asked)))
        rules = random.choice(20, 150, p=mix / mix.sum())
        weights = random.choice([1.0, 5.0], 150) if thinned else np.ones(150)
        result = compare(baseline, draw(random, rates - drop, rules, size, weights))
        estimates.append(result.gap)
        intervals.append(result.interval)
    low, high = np.transpose(intervals)
    assert np.mean((low <= drop) & (drop <= high)) >= 0.94
    assert np.mean(estimates) == pytest.approx(drop, abs=0.02)
    assert np.mean(high - low) <= 1.5 * 2 * 1.96 * np.std(estimates)
