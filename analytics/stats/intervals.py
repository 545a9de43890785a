"""Confidence intervals for pass rates and their differences. docs/method.md explains them.

Verdicts carry sampling weights, and come in clusters (a user, or the variants of one question)
whose outcomes are correlated. Every interval here allows for both.
"""

from collections.abc import Hashable, Sequence
from math import hypot
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray
from scipy.special import betaincinv, ndtri, stdtrit

Floats = NDArray[np.float64]

MIN_VERDICTS = 5
"""A rate from fewer verdicts is not shown."""

CLUSTER_CAP = 5
"""A cluster of production verdicts weighs at most as much as this many verdicts."""
TAIL = 0.025
"""The probability in each tail of a 95% interval."""

_TINY = 1e-12
_MAX_SIZE = 1e12
"""A larger sample is treated as exact, because SciPy's quantiles turn to NaN."""


class Estimate(NamedTuple):
    """A value with the limits of its interval."""

    value: float
    low: float
    high: float


class Sums(NamedTuple):
    """Sums over clusters of their weight `w`, their passed weight `y`, and their products."""

    w: float
    y: float
    ww: float
    wy: float
    yy: float


def clopper_pearson(rate: float, n: float) -> Estimate:
    """A rate with Clopper and Pearson's exact 95% interval (1934). `n` may be an effective size."""
    hits, misses = n * rate, n * (1 - rate)
    low = betaincinv(hits, misses + 1, TAIL) if hits > 1e-9 else 0.0
    high = betaincinv(hits + 1, misses, 1 - TAIL) if misses > 1e-9 else 1.0
    return Estimate(rate, float(low), float(high))


def jeffreys_limits(rates: Floats, sizes: Floats) -> tuple[Floats, Floats]:
    """The 95% limits of each rate under Jeffreys' prior, which are narrower than the exact ones."""
    hits, misses = sizes * rates + 0.5, sizes * (1 - rates) + 0.5
    low, high = betaincinv(hits, misses, TAIL), betaincinv(hits, misses, 1 - TAIL)
    return np.minimum(low, rates), np.maximum(high, rates)


def pass_rate(weight: Floats, passed: Floats, squares: float) -> tuple[Estimate, float]:
    """A weighted pass rate with its 95% interval, and the effective sample size.

    `weight` and `passed` hold one total for each cluster; `squares` is the sum of the single
    verdicts' squared weights. The interval is Clopper and Pearson's at the effective sample size
    (Korn and Graubard, 1998), so it keeps its width when every verdict passes.
    """
    terms = weight, passed, weight * weight, weight * passed, passed * passed
    return rate_of_sums(Sums(*(float(term.sum()) for term in terms)), squares)


def rate_of_sums(sums: Sums, squares: float) -> tuple[Estimate, float]:
    """`pass_rate`, from sums that were already taken, for example by ClickHouse."""
    rate = min(1.0, sums.y / sums.w)
    n = _effective_size(sums, rate, sums.w**2 / squares)
    return clopper_pearson(rate, n), n


def weighted_share(
    hits: Sequence[bool], weights: Sequence[float], clusters: Sequence[Hashable]
) -> tuple[float, float]:
    """A weighted share and its effective size, which is Kish's if no cases share a cluster.

    A case whose cluster is None is a cluster of its own.
    """
    weight = np.array(weights, dtype=np.float64)
    hit, squares = weight * hits, float(weight @ weight)
    indices: dict[Hashable, int] = {}
    codes = [n if c is None else indices.setdefault(c, n) for n, c in enumerate(clusters)]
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
    """The effective sample size (Korn and Graubard, 1998).

    It lies between Kish's count of the clusters and that of the verdicts, depending on how much the
    clusters' rates vary.
    """
    clusters = sums.w**2 / sums.ww
    spread = rate * (1 - rate)
    if clusters < 2 or spread < 1e-12:
        # The correlation within clusters cannot be estimated, so assume that it is total.
        return clusters
    residuals = sums.yy - 2 * rate * sums.wy + rate**2 * sums.ww
    variance = residuals / sums.w**2 * clusters / (clusters - 1)
    measured = min(verdicts, spread / variance) if variance > 0 else verdicts
    # A variance from few clusters is itself uncertain.
    penalty = float(stdtrit(verdicts - 1, 1 - TAIL) / stdtrit(clusters - 1, 1 - TAIL)) ** 2
    return max(min(clusters, measured), measured * penalty)


class RateSample(NamedTuple):
    """An array of pass rates, with what their confidence limits depend on.

    A cluster's share is its fraction of the total weight.
    """

    rate: Floats
    variance: Floats
    """Estimated from the variation between clusters, so it is 0 if they all agree."""
    concentration: Floats
    """The sum of the clusters' squared shares."""
    heaviest: Floats
    """The largest share of one independent draw: a whole cluster, if its verdicts are alike."""

    def low(self, tail: Floats | float = TAIL) -> Floats:
        """The lower confidence limit, with probability `tail` that the true rate is below it.

        One more draw, as heavy as the heaviest, is assumed to have failed, and a beta distribution
        is matched to the result (Fay and Feuer, 1997). For independent verdicts this is Clopper and
        Pearson's exact limit.
        """
        total = 1 + self.heaviest
        mean = np.clip(self.rate / total, _TINY, 1 - _TINY)
        moved = self.concentration * (self.rate - mean) ** 2
        spread = self.variance + moved + (self.heaviest * mean) ** 2
        size = mean * (1 - mean) * total**2 / np.maximum(spread, _TINY**2)
        known = (self.heaviest == 0) | (size > _MAX_SIZE)
        size = np.where(known, 1, size)
        limit = np.minimum(self.rate, betaincinv(size * mean, size * (1 - mean), tail))
        return np.asarray(np.where(known, self.rate, np.where(self.rate > _TINY, limit, 0)))

    def high(self, tail: Floats | float = TAIL) -> Floats:
        return 1 - self._replace(rate=1 - self.rate).low(tail)

    def margin(self, tail: Floats | float = TAIL) -> Floats:
        """The margin of error, for a sample that holds a difference between rates.

        Rates of 0 or 1 show no variance, so the limit for zero observed events is added.
        """
        return np.asarray(np.hypot(ndtri(tail) * self.variance**0.5, np.log(tail) * self.heaviest))

    def relaxed(self) -> Self:
        """A copy with less conservative limits, for the 95% interval of a difference.

        Two exact limits together are wider than needed. So the added draw is put midway between the
        exact limit's whole draw and Jeffreys's half.
        """
        return self._replace(heaviest=0.75 * self.heaviest)

    def at(self, indices: Any) -> Self:
        return type(self)(*(column[indices] for column in self))

    def scaled(self, times: Floats) -> Self:
        """The sample as it would be with `times` as many clusters."""
        rate = self.rate * np.ones_like(times)
        return type(self)(rate, *(column / times for column in self[1:]))

    def effective_size(self) -> Floats:
        """The equivalent number of independent verdicts. If all agree, each cluster counts once."""
        half = self.concentration / 2
        return (self.rate * (1 - self.rate) + half) / (self.variance + half * self.concentration)


class Moments(NamedTuple):
    """Sums over clusters of their weight `w`, passed weight `y` and expected passed weight `e`."""

    w: Floats
    y: Floats
    e: Floats
    ww: Floats
    wy: Floats
    we: Floats
    yy: Floats
    ye: Floats
    ee: Floats
    heaviest: Floats

    def sample(self) -> RateSample:
        """The pass rates, with the variance that the expected rates explain taken out.

        The mix of rules is treated as fixed, so variation between rules is not sampling error.
        """
        rate, expected = np.clip(self.y / self.w, 0, 1), self.e / self.w
        yy = self.yy - 2 * rate * self.wy + rate**2 * self.ww
        ee = self.ee - 2 * expected * self.we + expected**2 * self.ww
        ye = self.ye - rate * self.we - expected * self.wy + rate * expected * self.ww
        concentration = self.ww / self.w**2
        # A slope from few clusters would fit their noise.
        fitted = (ee > 1e-9 * self.ww) & (concentration < 1 / 30)
        slope = np.where(fitted, np.clip(ye / np.maximum(ee, _TINY**2), 0, 1), 0)
        variance = np.maximum(0, yy - 2 * slope * ye + slope**2 * ee) / self.w**2
        freedom = np.maximum(1 - concentration * (1 + fitted), 1e-3)
        return RateSample(rate, variance / freedom, concentration, self.heaviest / self.w)


def lowest_gap(
    expected: RateSample, observed: RateSample, tails: tuple[Floats | float, Floats | float]
) -> Floats:
    """The gap's lower limit, from a tail for each side (Zou and Donner's MOVER, 2008)."""
    errors = expected.rate - expected.low(tails[0]), observed.high(tails[1]) - observed.rate
    return np.asarray(expected.rate - observed.rate - np.hypot(*errors))


def highest_gap(expected: RateSample, observed: RateSample, tail: float = TAIL) -> Floats:
    """The gap's upper limit."""
    return -lowest_gap(observed, expected, (tail, tail))


def independent(rate: float, n: float) -> RateSample:
    """The sample of `n` independent verdicts with this pass rate."""
    return RateSample(*np.array([[rate], [rate * (1 - rate) / n], [1 / n], [1 / n]]))
