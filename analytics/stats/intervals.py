"""Pass rates and their difference, as pure functions of arrays. docs/method.md explains them.

Confidence limits for weighted, clustered pass rates, many at a time. No I/O.
"""

from collections.abc import Hashable, Sequence
from math import hypot
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray
from scipy.special import betaincinv, ndtri, stdtrit

Floats = NDArray[np.float64]

MIN_VERDICTS = 5
"""A rate from fewer is not shown."""

_TAIL = 0.025


CLUSTER_CAP = 5
"""A cluster of production's verdicts weighs at most as much as this many."""
TAIL = 0.025
"""Of a 95% interval."""

_TINY = 1e-12
_LARGEST = 1e12
"""A larger sample is taken to have no error, as SciPy's quantiles turn to NaN."""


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


class RateSample(NamedTuple):
    """Pass rates, with what their errors depend on. A cluster's share is its part of the weight."""

    rate: Floats
    variance: Floats
    """As the clusters' spread gives it, which is 0 where they all agree."""
    concentration: Floats
    """The sum of the clusters' squared shares."""
    heaviest: Floats
    """The largest share that rests on one draw: a cluster's, if its verdicts are all alike."""

    def low(self, tail: Floats | float = TAIL) -> Floats:
        """The limit that the true rate is below with the chance `tail`.

        One more draw, as heavy as the heaviest, is taken to have failed, and a beta
        distribution is matched to the result (Fay and Feuer, 1997). For independent verdicts this
        is Clopper and Pearson's exact limit.
        """
        total = 1 + self.heaviest
        mean = np.clip(self.rate / total, _TINY, 1 - _TINY)
        moved = self.concentration * (self.rate - mean) ** 2
        spread = self.variance + moved + (self.heaviest * mean) ** 2
        size = mean * (1 - mean) * total**2 / np.maximum(spread, _TINY**2)
        known = (self.heaviest == 0) | (size > _LARGEST)
        size = np.where(known, 1, size)
        limit = np.minimum(self.rate, betaincinv(size * mean, size * (1 - mean), tail))
        return np.asarray(np.where(known, self.rate, np.where(self.rate > _TINY, limit, 0)))

    def high(self, tail: Floats | float = TAIL) -> Floats:
        return 1 - self._replace(rate=1 - self.rate).low(tail)

    def margin(self, tail: Floats | float = TAIL) -> Floats:
        """Of a contrast. Rates of 0 or 1 show no spread, so the limit for no events is added."""
        return np.asarray(np.hypot(ndtri(tail) * self.variance**0.5, np.log(tail) * self.heaviest))

    def eased(self) -> Self:
        """For a 95% interval, as two exact limits together are wider than they need be.

        The added draw is midway between the exact limit's whole one and Jeffreys's half.
        """
        return self._replace(heaviest=0.75 * self.heaviest)

    def at(self, places: Any) -> Self:
        return type(self)(*(column[places] for column in self))

    def grown(self, times: Floats) -> Self:
        """As it would be with so many times the clusters."""
        rate = self.rate * np.ones_like(times)
        return type(self)(rate, *(column / times for column in self[1:]))

    def effective_size(self) -> Floats:
        """Independent verdicts that would tell as much. Where all agree, clusters count once."""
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
        """The mix of rules is given, so spread that the expected rates account for is no error."""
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
    return -lowest_gap(observed, expected, (tail, tail))


def independent(rate: float, n: float) -> RateSample:
    return RateSample(*np.array([[rate], [rate * (1 - rate) / n], [1 / n], [1 / n]]))
