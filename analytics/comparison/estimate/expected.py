"""The pass rate that a baseline predicts for any mix of production, by post-stratification.

No I/O, and nothing here depends on the baseline being an eval.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np
from msgspec import Struct
from scipy.sparse import csr_array

from evalgap.analytics.stats.intervals import MIN_VERDICTS, Floats, RateSample


class Stratum(NamedTuple):
    """A group of production's verdicts that all get the same expected rate."""

    runs: tuple[str, ...]
    """The runs that were the baseline when the verdicts were given."""
    rule: str
    rule_version: str = ""
    turns: int | None = None
    """The band of the number of turns, as `length` is of the prompt's length. None matches any."""
    length: int | None = None


class BaselinePart(Struct, frozen=True, kw_only=True):
    """The totals of one of the baseline's clusters, for one rule and one band."""

    run: str
    rule: str
    rule_version: str = ""
    turns: int = 0
    length: int = 0
    cluster: int
    copies: int = 1
    """The number of clusters with identical totals that this one represents."""
    n: int
    weight: float
    passed: float


class ExpectedRates:
    """The baseline's pass rate in each stratum, and the error of any mix of those rates.

    No stratum borrows from other rules' rates, because that would flatter the weakest rules.
    """

    def __init__(self, parts: Sequence[BaselinePart], strata: Sequence[Stratum]) -> None:
        by_rule: defaultdict[tuple[str, str], list[BaselinePart]] = defaultdict(list)
        rows: dict[int, int] = {}
        for part in parts:
            by_rule[part.rule, part.rule_version].append(part)
            rows.setdefault(part.cluster, len(rows))
        self._copies = np.ones(len(rows))
        self._copies[[rows[part.cluster] for part in parts]] = [part.copies for part in parts]
        self._cluster_sizes = np.zeros(len(rows))
        np.add.at(self._cluster_sizes, [rows[p.cluster] for p in parts], [p.n for p in parts])

        found = [_nearest(by_rule[each.rule, each.rule_version], each) for each in strata]
        self.covered = np.array([bool(own) for own, _ in found], dtype=bool)
        self.matched = np.array([matched for _, matched in found], dtype=bool)
        """For each stratum, whether its rate comes from prompts of the same length and turns."""

        used = [(column, part) for column, (own, _) in enumerate(found) for part in own]
        places = [column for column, _ in used], [rows[part.cluster] for _, part in used]
        shape = len(strata), len(rows)
        self._sizes = csr_array(([float(part.n) for _, part in used], places), shape)
        weight = csr_array(([float(part.weight) for _, part in used], places), shape)
        passed = csr_array(([float(part.passed) for _, part in used], places), shape)
        totals = np.where(self.covered, np.asarray(weight @ self._copies), 1)
        self.rates: Floats = np.minimum(1, passed @ self._copies / totals)

        self._shares = csr_array(weight * (1 / totals)[:, None])
        residuals = passed * (1 / totals)[:, None] - self._shares * self.rates[:, None]
        # Residuals understate the variance where a stratum has few clusters, so scale them up (Bell
        # and McCaffrey, 2002).
        scale, alone = self._shares.copy(), self._shares.copy()
        scale.data = 1 / np.sqrt(np.maximum(1 - self._shares.data, 1e-3))
        # A stratum with one cluster has no variance of its own, so it gets the pooled one.
        pooled = float(self.rates[self.covered].mean()) if self.covered.any() else 0
        alone.data = (self._shares.data > 1 - 1e-3) * np.sqrt(pooled * (1 - pooled))
        self._residuals = csr_array(residuals * scale + alone)

        correlation = _correlation(by_rule.values())
        units = [part.weight * (correlation + (1 - correlation) / part.n) for _, part in used]
        self._units = csr_array(csr_array((units, places), shape) * (1 / totals)[:, None])

    def expect(self, mixes: csr_array) -> RateSample:
        """The expected rate for each row of `mixes`, which holds weights on the covered strata."""
        return self._sample(_as_shares(mixes))

    def verdicts(self, mixes: csr_array) -> Floats:
        """The number of baseline verdicts behind each row of `mixes`."""
        used = csr_array((mixes > 0) @ self._sizes)
        # Strata may share a part.
        used.data = np.minimum(used.data, self._cluster_sizes[used.indices])
        return np.asarray(used @ self._copies)

    def contrast(self, first: csr_array, second: csr_array) -> RateSample:
        """The difference between two mixes' expected rates, allowing for their shared baseline."""
        return self._sample(csr_array(_as_shares(first) - _as_shares(second)))

    def _sample(self, mixes: csr_array) -> RateSample:
        shares, residuals = mixes @ self._shares, mixes @ self._residuals
        return RateSample(
            rate=mixes @ self.rates,
            variance=residuals.power(2) @ self._copies,
            concentration=shares.power(2) @ self._copies,
            heaviest=abs(mixes @ self._units).max(axis=1).toarray().ravel(),
        )


def _as_shares(mixes: csr_array) -> csr_array:
    return csr_array(mixes * (1 / mixes.sum(axis=1))[:, None])


def _nearest(parts: Sequence[BaselinePart], stratum: Stratum) -> tuple[list[BaselinePart], bool]:
    """The parts that predict a stratum, and whether they match it in both turns and length.

    If too few match, it falls back to those with the same turns, and then to all of the rule's.
    """
    own = [part for part in parts if part.run in stratum.runs]
    enough = max(2, min(MIN_VERDICTS, _count(own) / 5))
    same_turns = [part for part in own if part.turns == stratum.turns]
    same = [part for part in same_turns if part.length == stratum.length]
    if _count(same) >= enough:
        return same, True
    return (same_turns if _count(same_turns) >= enough else own), False


def _correlation(rules: Iterable[Sequence[BaselinePart]]) -> float:
    """The correlation of verdicts within a cluster, from 0 to 1. With little data it is near 1."""
    within = unrelated = largest = 0.0
    for parts in filter(None, rules):
        rate = sum(p.copies * p.passed for p in parts) / sum(p.copies * p.weight for p in parts)
        for part in parts:
            own = part.passed / part.weight
            within += part.copies * part.n * own * (1 - own)
            unrelated += part.copies * (part.n - 1) * rate * (1 - rate)
            largest = max(largest, part.n)
    return max(0, 1 - within / (unrelated + largest)) if largest else 1


def _count(parts: Iterable[BaselinePart]) -> int:
    return sum(part.n * part.copies for part in parts)
