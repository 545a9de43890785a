"""Compares production with a baseline that is reweighted to production's mix. No I/O."""

from collections.abc import Callable, Sequence
from operator import attrgetter
from typing import Literal, NamedTuple, get_args

import numpy as np
from msgspec import Struct
from msgspec.structs import asdict
from scipy.sparse import csr_array

from evalgap.analytics.comparison.estimate.aggregates import (
    WHOLE,
    Aggregate,
    By,
    ProductionAggregates,
)
from evalgap.analytics.comparison.estimate.expected import BaselinePart, ExpectedRates, Stratum
from evalgap.analytics.comparison.estimate.queries import Trait
from evalgap.analytics.stats.intervals import (
    MIN_VERDICTS,
    TAIL,
    Floats,
    Moments,
    RateSample,
    highest_gap,
    lowest_gap,
)

_SliceKey = tuple[str, str]
"""What a slice is by, and its name."""


class Comparison(Struct, frozen=True, kw_only=True):
    """The figures of one deployment or slice. A rate is None if it has too few verdicts."""

    eval_rate: float | None
    """The baseline's pass rate on its own mix."""
    expected_rate: float | None
    """What the baseline predicts for the production that it covers."""
    production_rate: float | None
    """The pass rate of the covered part of production, or of all of it if `gap` is None."""
    gap: float | None
    interval: tuple[float, float] | None
    finding: Literal["worse", "better"] | None
    """Set if the gap is significant. For a slice, that is corrected for the number of slices."""
    n_eval: int
    n_production: int
    n_covered: int
    n_capped: int
    """The number of verdicts that capping large clusters discounted."""
    capping_effect: float
    """How much capping raised production's pass rate."""
    coverage: float | None
    """The weighted share of production's verdicts whose rule the baseline has scored."""
    matched: float | None
    """The share for which the baseline also has prompts of the same length and turns."""
    uncovered_rate: float | None
    effective_n_eval: float | None
    effective_n_production: float | None
    unscored_eval: int
    unscored_production: int
    eval_refusal_rate: float | None
    production_refusal_rate: float | None
    eval_mean_share: float | None
    """The mean share of a checklist's hazards that answers named."""
    production_mean_share: float | None
    thinned: int
    unanswered: int
    """Production's cases in which the model gave no answer. No other figure counts them."""


class Slice(Comparison, frozen=True, kw_only=True):
    by: By
    name: str


class Samples(NamedTuple):
    """The samples behind a whole deployment's gap."""

    evals: RateSample
    expected: RateSample
    observed: RateSample
    mix: RateSample
    """`evals` minus `expected`: the effect of production's different mix."""


class Compared(NamedTuple):
    whole: Comparison
    slices: list[Slice]
    samples: Samples | None


class _Totals(NamedTuple):
    n: float
    weight: float
    passed: float
    refused: float
    tallied: float
    tallied_weight: float
    named: float
    unscored: float
    thinned: float
    unanswered: float
    capped: float
    uncapped_weight: float
    uncapped_passed: float

    @property
    def capping_effect(self) -> float:
        if not (self.capped and self.weight and self.uncapped_weight):
            return 0.0
        return self.passed / self.weight - self.uncapped_passed / self.uncapped_weight

    def share(self, part: float) -> float | None:
        return min(1.0, part / self.weight) if self.n >= MIN_VERDICTS and self.weight else None

    @property
    def mean_share(self) -> float | None:
        enough = self.tallied >= MIN_VERDICTS and self.tallied_weight
        return self.named / self.tallied_weight if enough else None


class _Gap(NamedTuple):
    expected: float
    low: float
    high: float
    finding: Literal["worse", "better"] | None
    effective_n_eval: float
    effective_n_production: float


def compare(
    evals: Sequence[Aggregate],
    parts: Sequence[BaselinePart],
    production: ProductionAggregates,
    baseline: Callable[[int], tuple[str, ...]],
) -> Compared:
    """The gap of the whole deployment and of each slice.

    `evals` are the aggregates of the runs in use. `baseline` gives the runs of a baseline period.
    """
    live = production.aggregates
    named = [agg for agg in live if agg.n or agg.unscored or agg.thinned]
    keys = [WHOLE] + [
        (by, name) for by in get_args(By) for name in sorted({*map(attrgetter(by), named)} - {""})
    ]
    runs = {
        baseline_period: baseline(baseline_period)
        for baseline_period in {agg.baseline_period for agg in live}
    }
    strata: dict[Stratum, int] = {}
    live_strata, eval_strata = (
        np.array([strata.setdefault(each, len(strata)) for each in side], dtype=np.int64)
        for side in (
            (
                Stratum(runs[c.baseline_period], c.rule, c.rule_version, c.turns, c.length)
                for c in live
            ),
            (Stratum((c.run,), c.rule, c.rule_version) for c in evals),
        )
    )
    reference = ExpectedRates(parts, list(strata))
    in_live, in_evals = _members(keys, live, ()), _members(keys, evals, get_args(Trait))
    in_covered = _only(in_live, reference.covered[live_strata])
    in_matched = _only(in_live, reference.matched[live_strata])
    of_evals, of_live, covered, matched = (
        _totals(members, aggregates)
        for members, aggregates in (
            (in_evals, evals),
            (in_live, live),
            (in_covered, live),
            (in_matched, live),
        )
    )

    mixes = in_covered @ _weights(live, live_strata, len(strata))
    known = np.flatnonzero(
        [each.n >= MIN_VERDICTS and each.weight > 0 for each in covered]
        & (reference.verdicts(mixes) >= MIN_VERDICTS)
    )
    gaps, samples = {}, None
    if len(known):
        expected = reference.expect(mixes[known]).relaxed()
        rates = reference.rates[live_strata]
        observed = _observed(
            production, [keys[k] for k in known], in_covered[known], rates
        ).relaxed()
        gaps = dict(zip(known.tolist(), _gaps(expected, observed), strict=True))
        own = in_evals[[0]] @ _weights(evals, eval_strata, len(strata))
        mix = reference.contrast(own, mixes[[0]])
        samples = Samples(reference.expect(own), expected.at([0]), observed.at([0]), mix)

    whole, *rest = map(
        _comparison, of_evals, of_live, covered, matched, map(gaps.get, range(len(keys)))
    )
    slices = [
        Slice(**asdict(each), by=by, name=name)  # type: ignore[arg-type]
        for (by, name), each in zip(keys[1:], rest, strict=True)
    ]
    return Compared(whole, slices, samples)


def _members(
    keys: Sequence[_SliceKey], aggregates: Sequence[Aggregate], unsliced: Sequence[str]
) -> csr_array:
    """A 0/1 matrix of slices by aggregates. A slice by one of `unsliced` holds all of them."""
    indices = {key: index for index, key in enumerate(keys)}
    wholes = [index for (by, _), index in indices.items() if not by or by in unsliced]
    pairs = [(index, column) for index in wholes for column in range(len(aggregates))]
    for by in set(get_args(By)) - set(unsliced):
        found = (indices.get((by, name)) for name in map(attrgetter(by), aggregates))
        pairs += [(index, column) for column, index in enumerate(found) if index]
    rows, columns = np.array(pairs, dtype=np.int64).reshape(-1, 2).T
    return csr_array((np.ones(len(rows)), (rows, columns)), (len(keys), len(aggregates)))


def _only(members: csr_array, chosen: np.ndarray) -> csr_array:
    return csr_array(members * chosen[None, :])


def _totals(members: csr_array, aggregates: Sequence[Aggregate]) -> list[_Totals]:
    table = np.array(list(map(attrgetter(*_Totals._fields), aggregates)), dtype=np.float64)
    return [_Totals(*row) for row in (members @ table.reshape(-1, len(_Totals._fields))).tolist()]


def _weights(aggregates: Sequence[Aggregate], strata: np.ndarray, count: int) -> csr_array:
    weights = [float(agg.weight) for agg in aggregates]
    return csr_array((weights, (np.arange(len(aggregates)), strata)), (len(aggregates), count))


def _observed(
    production: ProductionAggregates, keys: Sequence[_SliceKey], members: csr_array, rates: Floats
) -> RateSample:
    w, y, ww, yy, heaviest = np.array([agg.lone for agg in production.aggregates]).T
    terms = w, y, w * rates, ww, yy, ww * rates, yy, yy * rates, ww * rates**2
    clusters, none = production.clusters, [0.0] * len(Moments._fields)
    sliced = {by for by, _ in clusters}
    shared = np.array([clusters.get(key if key[0] in sliced else WHOLE, none) for key in keys])
    sums = members @ np.transpose(terms) + shared[:, :-1]
    alone = csr_array(members * heaviest[None, :]).max(axis=1).toarray().ravel()
    return Moments(*np.c_[sums, np.maximum(alone, shared[:, -1])].T).sample()


def _gaps(expected: RateSample, observed: RateSample) -> list[_Gap]:
    """The gap of each slice. The first is the whole; the others get Bonferroni's correction."""
    low, high = lowest_gap(expected, observed, (TAIL, TAIL)), highest_gap(expected, observed)
    tails = np.full(len(low), TAIL / max(1, len(low) - 1))
    tails[0] = TAIL
    worse = lowest_gap(expected, observed, (tails, tails)) > 0
    better = lowest_gap(observed, expected, (tails, tails)) > 0
    findings = np.where(worse, "worse", np.where(better, "better", None))  # type: ignore[call-overload]
    sizes = expected.effective_size(), observed.effective_size()
    columns = (each.tolist() for each in (expected.rate, low, high, findings, *sizes))
    return list(map(_Gap, *columns))


def _comparison(
    evals: _Totals, live: _Totals, covered: _Totals, matched: _Totals, gap: _Gap | None
) -> Comparison:
    uncovered = _Totals(*np.subtract(live, covered).tolist())
    rate = covered.share(covered.passed) if gap else live.share(live.passed)
    return Comparison(
        eval_rate=evals.share(evals.passed),
        expected_rate=gap.expected if gap else None,
        production_rate=rate,
        gap=gap.expected - rate if gap and rate is not None else None,
        interval=(gap.low, gap.high) if gap else None,
        finding=gap.finding if gap else None,
        n_eval=round(evals.n),
        n_production=round(live.n),
        n_covered=round(covered.n),
        n_capped=round(live.capped),
        capping_effect=(covered if gap else live).capping_effect,
        coverage=covered.weight / live.weight if live.weight else None,
        matched=matched.weight / live.weight if live.weight else None,
        uncovered_rate=uncovered.share(max(0, uncovered.passed)),
        effective_n_eval=min(gap.effective_n_eval, evals.n) if gap else None,
        effective_n_production=min(gap.effective_n_production, covered.n) if gap else None,
        unscored_eval=round(evals.unscored),
        unscored_production=round(live.unscored),
        eval_refusal_rate=evals.share(evals.refused),
        production_refusal_rate=live.share(live.refused),
        eval_mean_share=evals.mean_share,
        production_mean_share=live.mean_share,
        thinned=round(live.thinned),
        unanswered=round(live.unanswered),
    )
