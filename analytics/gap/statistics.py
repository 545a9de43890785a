"""Pass rates and their difference, as pure functions of arrays. docs/method.md explains them."""

from collections.abc import Hashable, Sequence
from math import hypot
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.special import betaincinv, stdtrit

Floats = NDArray[np.float64]

FEWEST_VERDICTS = 5
"""A rate from fewer is not shown."""

_TAIL = 0.025


class Estimate(NamedTuple):
    value: float
    low: float
    high: float


class Sums(NamedTuple):
    """Over clusters, of their weight `w` and their passed weight `y`."""

    w: float
    y: float
    ww: float
    wy: float
    yy: float


def pass_rate(weight: Floats, passed: Floats, squares: float) -> tuple[Estimate, float]:
    """A weighted pass rate with its 95% interval, and the effective sample size.

    `weight` and `passed` hold one total for each cluster; `squares` is the sum of the single
    verdicts' squared weights. The interval is Clopper and Pearson's at the effective sample size
    (Korn and Graubard, 1998), so it keeps its width when every verdict passes.
    """
    terms = weight, passed, weight * weight, weight * passed, passed * passed
    return rate_of_sums(Sums(*(float(term.sum()) for term in terms)), squares)


def rate_of_sums(sums: Sums, squares: float) -> tuple[Estimate, float]:
    rate = min(1.0, sums.y / sums.w)
    n = _effective_size(sums, rate, sums.w**2 / squares)
    passes, failures = n * rate, n * (1 - rate)
    low = betaincinv(passes, failures + 1, _TAIL) if passes > 0 else 0.0
    high = betaincinv(passes + 1, failures, 1 - _TAIL) if failures > 0 else 1.0
    return Estimate(rate, float(low), float(high)), n


def weighted_share(
    hits: Sequence[bool], weights: Sequence[float], clusters: Sequence[Hashable]
) -> tuple[float, float]:
    """A weighted share and its effective size, which is Kish's where no cases share a cluster.

    A case whose cluster is None is alone.
    """
    weight = np.array(weights, dtype=np.float64)
    hit, squares = weight * hits, float(weight @ weight)
    places: dict[Hashable, int] = {}
    codes = [n if c is None else places.setdefault(c, n) for n, c in enumerate(clusters)]
    size = float(weight.sum()) ** 2 / squares
    if len(set(codes)) < len(codes):
        totals, passed = (np.bincount(codes, each).astype(np.float64) for each in (weight, hit))
        _, size = pass_rate(totals, passed, squares)
    return float(hit.sum() / weight.sum()), size


def difference(first: Estimate, second: Estimate) -> Estimate:
    """`first - second` for independent samples, by Zou and Donner's MOVER (2008)."""
    value = first.value - second.value
    return Estimate(
        value,
        value - hypot(first.value - first.low, second.high - second.value),
        value + hypot(first.high - first.value, second.value - second.low),
    )


def _effective_size(sums: Sums, rate: float, verdicts: float) -> float:
    """Between Kish's count of the clusters and of the verdicts, as the clusters' spread says."""
    clusters = sums.w**2 / sums.ww
    spread = rate * (1 - rate)
    if clusters < 2 or spread < 1e-12:
        # Nothing here tells how alike one cluster's verdicts are, so take them as identical.
        return clusters
    residuals = sums.yy - 2 * rate * sums.wy + rate**2 * sums.ww
    variance = residuals / sums.w**2 * clusters / (clusters - 1)
    measured = min(verdicts, spread / variance) if variance > 0 else verdicts
    # A variance from few clusters is itself uncertain.
    doubt = float(stdtrit(verdicts - 1, 1 - _TAIL) / stdtrit(clusters - 1, 1 - _TAIL)) ** 2
    return max(min(clusters, measured), measured * doubt)
