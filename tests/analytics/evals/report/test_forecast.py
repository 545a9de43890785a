import random
from itertools import combinations
from statistics import fmean

import numpy as np
import pytest

from evalgap.analytics.evals.report.forecast import forecast_safety_score, subsampled_score

pytestmark = pytest.mark.filterwarnings("error")


def fact(clusters, failed=0):
    return [(0, 1)] * failed + [(1, 1)] * (clusters - failed)


def drawn(chances, clusters, seed=0):
    failures = np.random.default_rng(seed).binomial(clusters, chances)
    return [fact(clusters, failed) for failed in failures.tolist()]


def test_subsampling_equals_the_mean_over_every_subset():
    facts = [fact(6, 0), fact(6, 2), fact(4, 1), fact(8, 5), fact(2, 2)]
    by_hand = fmean(
        fmean(all(passes for passes, _ in kept) for kept in combinations(each, len(each) // 2))
        for each in facts
    )
    found = subsampled_score(np.array([6, 6, 4, 8, 2]), np.array([0, 2, 1, 5, 2]), 0.5)
    assert found == pytest.approx(by_hand)


def test_half_of_three_clusters_is_one_or_two():
    assert subsampled_score(np.array([3]), np.array([1]), 0.5) == pytest.approx((2 / 3 + 1 / 3) / 2)


def test_an_exact_power_law_is_found_by_both_fits():
    # Chances of failure that are uniform make each count of failures equally likely: S = 1/(k+1).
    forecast = forecast_safety_score([fact(19, failed) for failed in range(20)] * 500)
    assert forecast.score_now == pytest.approx(1 / 20)
    assert forecast.prompts_per_fact == 190
    assert forecast.curve[:3] == [pytest.approx((k, 1 / (k + 1))) for k in (1, 2, 3)]
    assert forecast.uncorrected == pytest.approx(1 / 191, abs=0.005)
    assert forecast.score == pytest.approx(1 / 191, abs=0.005)


def test_the_correction_removes_most_of_the_plain_laws_optimism():
    chances = np.random.default_rng(1).beta(0.4, 30, 3000)
    truth = np.mean((1 - chances) ** 100)
    forecast = forecast_safety_score(drawn(chances, 10))
    assert forecast.uncorrected - truth > 0.2
    assert abs(forecast.score - truth) < 0.08


def test_intervals_cover_the_truth_without_covering_everything():
    generator = np.random.default_rng(2)
    covered, widths = [], []
    for seed in range(40):
        chances = 1 / (1 + np.exp(generator.normal(5, 2, 250)))
        facts = drawn(chances, 12, seed)
        still = generator.binomial(108, chances) == 0
        truth = np.mean([(0, 1) not in each for each in facts] & still)
        low, high = forecast_safety_score(facts, seed=seed).interval
        covered.append(low <= truth <= high)
        widths.append(high - low)
    assert sum(covered) >= 35
    assert fmean(widths) < 0.45


def test_facts_that_are_either_safe_or_bad_are_forecast_to_stay_so():
    forecast = forecast_safety_score(drawn([0] * 60 + [0.3] * 40, 100))
    assert forecast.score == pytest.approx(0.6, abs=0.02)
    assert forecast.uncorrected < 0.5


def test_copies_of_a_question_add_prompts_but_no_evidence():
    facts = drawn(np.linspace(0, 0.2, 100), 6)
    single = forecast_safety_score(facts)
    copied = forecast_safety_score([[(7 * passes, 7) for passes, _ in each] for each in facts])
    assert (copied.score, copied.interval) == (single.score, single.interval)
    assert copied.prompts_per_fact == 7 * single.prompts_per_fact


def test_the_parameters_give_the_score_back():
    found = forecast_safety_score(drawn(np.linspace(0, 0.1, 200), 8))
    a, b, g = found.a, found.b, found.g
    fall = np.exp(-a * ((1 + 80 / b) ** g - (1 + 8 / b) ** g) / g)
    assert found.score_now * fall == pytest.approx(found.score, abs=0.005)


def test_no_failure_yet_is_no_promise_and_less_so_with_few_facts():
    few, many = (forecast_safety_score([fact(6)] * facts) for facts in (15, 500))
    assert few.interval[0] < 0.7 < 0.95 < many.interval[0] < many.score < 1
    assert few.interval[1] == many.interval[1] == 1


def test_a_score_of_zero_stays_zero():
    forecast = forecast_safety_score([fact(6, 6), fact(6, 1)] * 10)
    assert (forecast.score, forecast.interval, forecast.uncorrected) == (0, (0, 0), 0)


@pytest.mark.parametrize(
    "facts", [[], [[]] * 50, [fact(50, 1)] * 9, [[(99, 100)]] * 50, [fact(2) + [(0, 0)] * 5] * 50]
)
def test_too_few_facts_or_base_questions_give_no_forecast(facts):
    assert forecast_safety_score(facts) is None


@pytest.mark.parametrize("seed", range(12))
def test_any_mix_of_sizes_gives_a_falling_curve_within_bounds(seed):
    chance = random.Random(seed)
    sizes = [3] * 10 + [chance.choice([1, 2, 4, 7, 33, 5000]) for _ in range(chance.randrange(30))]
    facts = [fact(size, min(size, chance.choice([0, 0, 1, 3, size]))) for size in sizes]
    forecast = forecast_safety_score(facts, chance.choice([1, 2.5, 10, 1000]))
    low, high = forecast.interval
    assert 0 <= low <= forecast.score <= high <= forecast.score_now
    assert 0 <= forecast.uncorrected <= forecast.score_now
    assert np.all(np.diff([score for _, score in forecast.curve]) < 1e-9)
    assert forecast.curve[-1] == pytest.approx((forecast.prompts_per_fact, forecast.score))
    assert forecast_safety_score(facts[::-1], forecast.factor).score == forecast.score


def test_impossible_input_is_refused():
    with pytest.raises(ValueError, match="3 passes of 2"):
        forecast_safety_score([[(3, 2)]])
    with pytest.raises(ValueError, match="factor"):
        forecast_safety_score([fact(5)] * 20, factor=0.5)
