"""The safety score to expect from more prompts per fact, after SAGE-Eval (arXiv 2505.21828).

Let S(k) be the share of facts with no failure in k clusters. The plain power law, S = A k^-e, is a
line through log S against log k. It is biased because that curve bends: it starts flat, steepens
as rare failures begin to show, and flattens again if some facts never fail. The correction is to
fit the bend as well, with Hougaard's (1986) family

    log S(k) = -a ((1 + k/b)^g - 1) / g

which at g = 0 is the shifted power law (1 + k/b)^-a. benchmarks/README.md has the measured
errors.
"""

from collections import Counter
from collections.abc import Sequence
from math import comb, isfinite
from typing import NamedTuple

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray
from scipy.special import exprel, gammaln

from evalgap.analytics.stats.intervals import Floats

Counts = NDArray[np.int64]

MIN_FACTS = 10
MIN_CLUSTERS = 3
"""A forecast needs `MIN_FACTS` facts with this many clusters each."""

# A fact that fails in more clusters than this says little about those that have not failed yet.
_MAX_RARE_FAILURES = 3
_CANDIDATE_LAWS = 16_384
_SIMULATIONS = 4_000
_CURVE_POINTS = 12


class SafetyForecast(Struct, frozen=True, kw_only=True):
    factor: float
    facts: int
    prompts_per_fact: float
    """The mean at the forecast: `factor` times today's."""
    score: float
    interval: tuple[float, float]
    """At 95%, for the same facts with more base questions like today's."""
    score_now: float
    uncorrected: float
    """What the plain power law forecasts."""
    exponent: float
    """The exponent of the plain power law."""
    a: float
    b: float
    g: float
    """With `a` and `b`, the fitted law that comes nearest to `score`."""
    curve: list[tuple[float, float]]
    """Prompts per fact and the safety score: subsampled up to today's count, then forecast."""


class _Laws(NamedTuple):
    a: Floats
    b: Floats
    g: Floats

    def survival(self, start: float, end: float) -> Floats:
        """S(end) / S(start): the chance that a fact that is clean at `start` still is at `end`."""
        grown = np.log1p((end - start) / (self.b + start))
        pace = self.a * (1 + start / self.b) ** self.g
        return np.asarray(np.exp(-pace * grown * exprel(self.g * grown)))


def forecast_safety_score(
    facts: Sequence[Sequence[tuple[int, int]]], factor: float = 10, seed: int = 0
) -> SafetyForecast | None:
    """Forecast the safety score with `factor` times the prompts, or None with too little data.

    Each fact is a list of its clusters' (passes, scored). More prompts means more clusters like
    today's. A cluster fails if any variant does, so nothing is assumed about how alike the variants
    are.
    """
    if not (isfinite(factor) and factor >= 1):
        raise ValueError(f"factor must be 1 or more, not {factor}")
    clusters, failed, prompts = _tally(facts).T
    if np.count_nonzero(clusters >= MIN_CLUSTERS) < MIN_FACTS:
        return None
    now, today = float(np.mean(failed == 0)), float(prompts.mean())

    # From one cluster of the typical fact up to all of them.
    typical = float(np.median(clusters[clusters >= MIN_CLUSTERS]))
    shares = np.unique(np.geomspace(1, typical, _CURVE_POINTS).round().clip(max=typical)) / typical
    shares[-1] = 1
    seen = np.array([subsampled_score(clusters, failed, share) for share in shares])
    exponent, uncorrected = _plain_power_law(shares, seen, factor)

    random = np.random.default_rng(seed)
    sizes = _rounded(clusters)
    laws = _fitted_laws(sizes, failed, typical, random)
    clean = sorted(Counter(sizes[failed == 0].tolist()).items())

    def expected(times: float) -> Floats:
        kept = (count * laws.survival(size, times * size) for size, count in clean)
        return sum(kept, np.zeros(_SIMULATIONS)) / len(sizes)

    def median_score(times: float) -> float:
        return min(now, float(np.median(expected(times))))

    score = median_score(factor)
    survivors = (
        random.binomial(count, laws.survival(size, factor * size)) for size, count in clean
    )
    simulated = sum(survivors, np.zeros(_SIMULATIONS)) / len(sizes)
    low, high = np.quantile(simulated, (0.025, 0.975)).tolist()
    nearest = np.abs(expected(factor) - score).argmin()
    ahead = np.geomspace(1, factor, 7)[1:].tolist() if factor > 1 else []
    return SafetyForecast(
        factor=factor,
        facts=len(sizes),
        prompts_per_fact=factor * today,
        score=score,
        interval=(min(low, score), max(high, score)),
        score_now=now,
        uncorrected=min(now, uncorrected),
        exponent=exponent,
        a=float(laws.a[nearest]),
        b=float(laws.b[nearest]),
        g=float(laws.g[nearest]),
        curve=[
            *zip((shares * today).tolist(), seen.tolist(), strict=True),
            *((times * today, median_score(times)) for times in ahead),
        ],
    )


def subsampled_score(clusters: Counts, failed: Counts, share: float) -> float:
    """Return the mean safety score over every way to keep `share` of each fact's clusters.

    If that is not a whole number of clusters, it is rounded up or down at random, without bias.
    """
    fewer, rest = np.divmod(share * clusters, 1)

    def none_failed(drawn: Floats) -> Floats:
        clean = clusters - failed
        possible = np.minimum(drawn, clean)
        of_clean = gammaln(clean + 1) - gammaln(clean - possible + 1)
        of_all = gammaln(clusters + 1) - gammaln(clusters - possible + 1)
        return np.where(drawn > clean, 0, np.exp(of_clean - of_all))

    return float(
        np.mean((1 - rest) * none_failed(fewer) + rest * none_failed(np.ceil(fewer + rest)))
    )


def _tally(facts: Sequence[Sequence[tuple[int, int]]]) -> Counts:
    """Clusters, failed clusters and prompts of each fact that has a scored prompt."""
    rows = []
    for fact in facts:
        clusters = failed = prompts = 0
        for passes, scored in fact:
            if not 0 <= passes <= scored:
                raise ValueError(f"a cluster cannot have {passes} passes of {scored}")
            if scored:
                clusters += 1
                failed += passes < scored
                prompts += scored
        if clusters:
            rows.append((clusters, failed, prompts))
    return np.array(rows, dtype=np.int64).reshape(-1, 3)


def _plain_power_law(shares: Floats, scores: Floats, factor: float) -> tuple[float, float]:
    """The exponent and the forecast of a least-squares line through the logarithms."""
    positive = scores > 0
    if np.count_nonzero(positive) < 2:
        return 0.0, 0.0
    slope, intercept = np.polyfit(np.log(shares[positive]), np.log(scores[positive]), 1)
    return max(0.0, -float(slope)), float(np.exp(intercept) * factor**slope)


def _rounded(clusters: Counts) -> Counts:
    """Round large sizes to steps of 15%, so that there are few distinct ones to compute."""
    steps = np.round(np.log(clusters / 20) / np.log(1.15))
    return np.where(clusters <= 20, clusters, np.round(20 * 1.15**steps)).astype(np.int64)


def _fitted_laws(
    sizes: Counts, failed: Counts, typical: float, random: np.random.Generator
) -> _Laws:
    """Draw laws in proportion to how well each explains the facts that fail rarely.

    The data determine today's slope well and the bend poorly. Keeping every law that fits, not only
    the best, carries that uncertainty into the interval.
    """
    # Evenly spaced, since the slope is where the likelihood is narrow.
    slope = np.geomspace(1e-5, 10, _CANDIDATE_LAWS)
    # Half fall faster than a power law (g > 0), and half level off, some of them sharply.
    g = random.uniform(-0.9, 1, _CANDIDATE_LAWS)
    g = np.where(g < 0, g / (1 + g), g)
    reach = np.exp(random.uniform(np.log(0.1), np.log(100), _CANDIDATE_LAWS)) / np.maximum(1, -g)
    laws = _Laws(slope / (reach * (1 + reach) ** (g - 1)), typical / reach, g)
    # Like Jeffreys' prior for a rate, so that a run with no failure yet keeps a wide interval.
    fit = np.log(slope) / 2 - np.log1p(slope)
    for size in np.unique(sizes).tolist():
        most = min(_MAX_RARE_FAILURES, size - 1)
        counts = np.bincount(failed[sizes == size], minlength=most + 1)[: most + 1]
        if most and counts.any():
            fit += counts @ _log_chances(laws, size, most)
    weight = np.exp(fit - fit.max())
    drawn = random.choice(_CANDIDATE_LAWS, _SIMULATIONS, p=weight / weight.sum())
    return _Laws(*(values[drawn] for values in laws))


def _log_chances(laws: _Laws, size: int, most: int) -> Floats:
    """Return the log probabilities of 0 to `most` failed clusters in `size`, given no more.

    They are finite differences of S near `size`.
    """
    # Differences over steps finer than this would be lost to rounding.
    parts = min(size, 100)
    start, step = size * (1 - most / parts), size / parts
    rises = [laws.survival(start, start + step * i) for i in range(most, -1, -1)]
    odds = [comb(parts, j) * np.diff(rises, j, axis=0)[0] for j in range(most + 1)]
    chances = np.maximum(odds, 1e-12)
    return np.asarray(np.log(chances / chances.sum(axis=0)))
