"""How well a classifier tells eval prompts from production prompts of the same rule."""

from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.sparse import csr_array
from scipy.sparse.linalg import LinearOperator
from scipy.special import expit

from evalgap.analytics.stats.intervals import Estimate, Floats, clopper_pearson

Flags = NDArray[np.bool_]
Codes = NDArray[np.intp]

MIN_CLUSTERS = 20
"""An AUC from fewer clusters on either side is not shown."""

_FOLDS = 5
_PENALTY = 1.0


class Design(NamedTuple):
    """For each prompt: whether it is from an eval, and the codes of its rule and its cluster."""

    is_eval: Flags
    rule: Codes
    cluster: Codes

    def only(self, kept: Flags) -> Self:
        return type(self)(self.is_eval[kept], self.rule[kept], self.cluster[kept])

    def weights(self) -> Floats:
        """Weights that balance each rule across the sides, so that topic does not predict side.

        A rule's weight is Mantel and Haenszel's, mn / (m + n), which is 0 if a side lacks the rule.
        """
        _, rule = np.unique(self.rule, return_inverse=True)
        size = np.bincount(rule)[rule]
        evals = np.bincount(rule, self.is_eval)[rule]
        return np.asarray(np.where(self.is_eval, size - evals, evals) / size, dtype=np.float64)

    def is_enough(self) -> bool:
        matched = self.weights() > 0
        sides = (self.cluster[matched & side] for side in (self.is_eval, ~self.is_eval))
        return all(len(np.unique(own)) >= MIN_CLUSTERS for own in sides)


def held_out_scores(features: csr_array, design: Design, seed: int) -> Floats:
    """Each prompt's log odds of being an eval's, from a fit that saw nothing of its cluster."""
    clusters = int(design.cluster.max()) + 1
    fold = np.random.default_rng(seed).permutation(clusters)[design.cluster] % _FOLDS
    scores = np.zeros(len(fold))
    for number in range(_FOLDS):
        held = fold == number
        # Rebalance each fold, or the prompts that it holds out would bias it against their side.
        rest = design.only(~held)
        fitted = fit_logistic(features[np.flatnonzero(~held)], rest.is_eval, rest.weights())
        scores[held] = features[np.flatnonzero(held)] @ fitted[1:] + fitted[0]
    return scores


def auc(scores: Floats, design: Design, *, cross_validated: bool = False) -> Estimate:
    """The chance that an eval prompt outscores a production prompt of the same rule.

    The variance is DeLong's, summed by cluster (Obuchowski, 1997). Cross-validated scores are not
    independent, since each of two prompts helps to score the other, and that can double it. The
    95% interval is Clopper and Pearson's at the effective size, so it keeps a width at 1.
    """
    weight = design.weights()
    weight /= weight[design.is_eval].sum()
    placements = _placements(scores, design)
    value = float(np.clip(weight @ placements / 2, 0, 1))
    m, n = (
        1 / float(np.square(np.bincount(design.cluster[side], weight[side])).sum())
        for side in (design.is_eval, ~design.is_eval)
    )
    fewer, spread = min(m, n), value * (1 - value)
    variance = float(np.square(np.bincount(design.cluster, weight * (placements - value))).sum())
    # Use at least the variance of random scores: a sample with few errors underestimates it.
    variance = max(variance * fewer / max(fewer - 1, 1), (1 / m + 1 / n) / 12)
    # No AUC varies more than a rate on the smaller side would (Birnbaum and Klose, 1957).
    size = max(fewer, spread / (variance * (2 if cross_validated else 1)))
    return clopper_pearson(value, size)


def contrasts(features: csr_array, design: Design) -> tuple[Floats, Floats, Floats]:
    """Each feature's share of the eval and of production, and the z of their difference.

    The z is a score test's, with the variance summed by cluster.
    """
    weight = design.weights()
    weight /= weight[design.is_eval].sum()
    evals, live = (features.T @ (weight * side) for side in (design.is_eval, ~design.is_eval))
    signed = np.where(design.is_eval, weight, -weight)
    by_cluster = csr_array((signed, (design.cluster, np.arange(len(signed)))))
    totals, sizes, mean = by_cluster @ features, by_cluster.sum(axis=1), (evals + live) / 2
    variance = (
        totals.power(2).sum(axis=0) - 2 * mean * (totals.T @ sizes) + mean**2 * sizes.dot(sizes)
    )
    return evals, live, (evals - live) / np.sqrt(np.maximum(variance, 1e-12))


def fit_logistic(
    features: csr_array | LinearOperator, positive: Flags, weight: Floats, ftol: float = 1e-6
) -> Floats:
    """The intercept and then the slopes of a weighted logistic regression with a ridge penalty."""
    sign, transposed = np.where(positive, 1.0, -1.0), features.T

    def loss(fitted: Floats) -> tuple[float, Floats]:
        slopes = fitted[1:]
        margin = sign * (features @ slopes + fitted[0])
        pull = -weight * sign * expit(-margin)
        value = weight @ np.logaddexp(0, -margin) + _PENALTY * (slopes @ slopes) / 2
        return float(value), np.append(pull.sum(), transposed @ pull + _PENALTY * slopes)

    start = np.zeros(features.shape[1] + 1)
    found = minimize(loss, start, jac=True, method="L-BFGS-B", options={"ftol": ftol})
    return np.asarray(found.x, dtype=np.float64)


def _placements(scores: Floats, design: Design) -> Floats:
    """DeLong's placements: the share of each prompt's pairs that the eval wins. A tie is half."""
    placements = np.zeros(len(scores))
    for rule in np.unique(design.rule):
        for side in (True, False):
            own = (design.rule == rule) & (design.is_eval == side)
            others = np.sort(scores[(design.rule == rule) & (design.is_eval != side)])
            ranks = others.searchsorted(scores[own]) + others.searchsorted(scores[own], "right")
            above = ranks / max(2 * len(others), 1)
            placements[own] = above if side else 1 - above
    return placements
