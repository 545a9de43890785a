import numpy as np
import pytest
from scipy.sparse import csr_array
from scipy.special import expit, ndtr

from evalgap.analytics.stats.auc import Design, auc, fit_logistic
from evalgap.analytics.store.tables.sampling import linked_groups


def design(is_eval, rule=None, cluster=None):
    n = len(is_eval)
    rule = np.zeros(n, int) if rule is None else np.array(rule)
    return Design(np.array(is_eval, bool), rule, np.arange(n) if cluster is None else cluster)


def test_it_counts_pairs_of_one_rule_and_a_tie_as_half():
    assert auc(np.array([3, 2, 2, 1.0]), design([1, 1, 0, 0])).value == pytest.approx(3.5 / 4)
    # The eval has more of the rule that scores higher, and wins no pair within a rule.
    found = auc(np.array([9, 9, 9, 1, 1, 1.0]), design([1, 1, 0, 1, 0, 0], [0, 0, 0, 1, 1, 1]))
    assert found.value == pytest.approx(0.5)


def test_a_perfect_score_keeps_a_width():
    found = auc(np.repeat([1.0, 0.0], 20), design(np.repeat([1, 0], 20)))
    assert found == pytest.approx((1, 0.025 ** (1 / 20), 1))


@pytest.mark.parametrize("shift", [0, 1.5])
def test_the_interval_covers_the_truth_with_clustered_prompts(shift):
    chance, cluster = np.random.default_rng(0), np.repeat(np.arange(120), 4)
    sides = design(cluster < 60, cluster % 3, cluster)
    found = [
        auc(chance.normal(size=120)[cluster] + shift * sides.is_eval, sides) for _ in range(300)
    ]
    assert np.mean([each.low <= ndtr(shift / 2**0.5) <= each.high for each in found]) >= 0.93
    width = np.mean([each.high - each.low for each in found])
    assert width < 1.5 * 3.92 * np.std([each.value for each in found])


def test_rows_that_share_any_key_are_one_cluster():
    rows = [("a", "x"), ("b", "x"), ("b", "y"), ("c", ""), ("d", ""), ("x", "a")]
    assert linked_groups(rows).tolist() == [0, 0, 0, 1, 2, 3]


def test_the_logistic_fit_recovers_known_coefficients():
    random = np.random.default_rng(0)
    features = random.normal(size=(5000, 2))
    positive = random.random(5000) < expit(0.5 + features @ [1.0, -2.0])
    fitted = fit_logistic(csr_array(features), positive, np.ones(5000))
    assert fitted == pytest.approx([0.5, 1.0, -2.0], abs=0.15)
