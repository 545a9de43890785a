"""The status of a comparison whose alert is not firing, and the sample that would settle it.

No I/O.
"""

from collections.abc import Sequence
from math import sqrt
from typing import Literal

import numpy as np
from msgspec import Struct

from evalgap.analytics.comparison.estimate.aggregates import Aggregate, undecided_share
from evalgap.analytics.comparison.estimate.compare import Compared, Comparison, Slice
from evalgap.analytics.comparison.estimate.judge_error import (
    LIKELY_CONCENTRATION,
    for_slice,
    unscored_margins,
)
from evalgap.analytics.stats.intervals import Floats, RateSample, independent
from evalgap.settings import GapSettings

Status = Literal["gap", "clear", "no_baseline", "inconclusive"]
Reason = Literal[
    "no_production",
    "no_recent_production",
    "unfinished_baseline",
    "instrument_mismatch",
    "rules_changed",
    "rejudging",
    "low_coverage",
    "unread",
    "too_few_verdicts",
    "mostly_unscored",
    "many_unscored",
    "unequal_unscored",
    "wide_interval",
    "one_conversation",
    "look_alikes",
    "small_gap",
    "unconfirmed",
    "resolved",
]
NOT_COMPARED = ("instrument_mismatch", "rules_changed")
"""The reasons why a deployment that has a baseline cannot be compared with it."""

_MANY_UNSCORED = 1 / 3
_MIN_UNSCORED = 10
"""Fewer unscored verdicts than this do not show a fault, however few the scored ones are."""

_GROWTH_FACTORS = np.geomspace(1, 10_000, 61)
_ALERT_MARGIN_FACTOR = 1.8
"""The alert needs a margin about this many times that of the 95% interval."""
_DEFAULT_RATE = 0.85


def inconclusive_reason(
    result: Comparison,
    settings: GapSettings,
    *,
    slices: Sequence[Slice],
    evals: Sequence[Aggregate],
    live: Sequence[Aggregate],
    unread: float,
    for_look_alikes: float,
    judge_error: float,
) -> Reason | None:
    """Why the comparison is not `clear`, or None if it is.

    `judge_error` is what the labels took off the whole deployment's gap. The slices' gaps still
    include it.
    """
    unscored = _unscored_shares(result)
    # This reason pages, so no single client, and no way of making requests, may cause it.
    faults = result.unscored_production - sum(agg.unscored_by_client for agg in live)
    if unscored[0] > 1 / 2 or faults >= max(_MIN_UNSCORED, result.n_production + 1):
        return "mostly_unscored"
    coverage = 1 if result.coverage is None else result.coverage
    if coverage < settings.min_coverage:
        return "low_coverage"
    # This reason pages too, so it comes before those that any client can cause.
    if _undecided_hide_a_gap(result, settings, evals, live, for_look_alikes):
        return "unequal_unscored"
    if coverage * (1 - unread) < settings.min_coverage:
        return "unread"
    if result.interval is None:
        return "too_few_verdicts"
    low, high = result.interval
    _, larger = _unscored_margins(result, *unscored)
    if high >= settings.clear_below and result.n_capped > result.n_production / 2:
        return "one_conversation"
    if high < settings.clear_below <= (result.gap or 0) + result.capping_effect:
        return "one_conversation"
    if high + larger < settings.clear_below:
        if max(unscored) > _MANY_UNSCORED:
            return "many_unscored"
        if _uncovered_rules_fail(result, slices, settings):
            return "low_coverage"
        return "unconfirmed" if _a_slice_is_worse(result, slices, settings, judge_error) else None
    if high < settings.clear_below:
        return "unequal_unscored"
    if low > 0 and for_look_alikes > 0 and low - for_look_alikes <= settings.tolerance:
        return "look_alikes"
    if low > settings.tolerance:
        return "unconfirmed"
    return "small_gap" if low > 0 else "wide_interval"


def _undecided_hide_a_gap(
    result: Comparison,
    settings: GapSettings,
    evals: Sequence[Aggregate],
    live: Sequence[Aggregate],
    for_look_alikes: float,
) -> bool:
    """Whether only the alert's allowance for undecided answers keeps a gap within the tolerance."""
    if result.interval is None:
        return False
    low, _ = result.interval
    smaller, _ = _unscored_margins(result, undecided_share(evals), undecided_share(live))
    return low - for_look_alikes > settings.tolerance >= low - smaller


def _uncovered_rules_fail(
    result: Comparison, slices: Sequence[Slice], settings: GapSettings
) -> bool:
    """Whether rules that the baseline lacks lower the overall rate, or one of them mostly fails."""
    expected, covered = result.expected_rate or 0, result.coverage or 0
    if result.interval and result.uncovered_rate is not None:
        shortfall = expected - result.uncovered_rate
        if covered * result.interval[1] + (1 - covered) * shortfall >= settings.clear_below:
            return True
    return any(
        independent(each.production_rate, max(1, each.n_production - each.n_capped)).high()[0]
        < min(1 / 2, expected - settings.clear_below)
        for each in slices
        if each.by == "rule" and each.gap is None and each.production_rate is not None
    )


def _a_slice_is_worse(
    result: Comparison, slices: Sequence[Slice], settings: GapSettings, judge_error: float
) -> bool:
    """Whether some slice's gap is significantly above `clear_below`."""
    return any(
        each.interval[0] - settings.clear_below
        > for_slice(max(0, judge_error), each.n_covered / result.n_covered, LIKELY_CONCENTRATION)
        for each in slices
        if each.finding == "worse" and each.interval
    )


def _unscored_shares(result: Comparison) -> tuple[float, float]:
    return (
        result.unscored_eval / max(1, result.unscored_eval + result.n_eval),
        result.unscored_production / max(1, result.unscored_production + result.n_production),
    )


def _unscored_margins(result: Comparison, evals: float, live: float) -> tuple[float, float]:
    """`unscored_margins`, for the part of the shares' difference that chance does not explain."""
    chance = 2 * sqrt(evals * (1 - evals) / result.n_eval + live * (1 - live) / result.n_production)
    if abs(evals - live) <= chance:
        return 0, 0
    shares = (evals, live - chance) if live > evals else (evals - chance, live)
    margins = unscored_margins(result.expected_rate or 0, result.production_rate or 0, *shares)
    return float(margins[0]), float(margins[1])


class RequiredSample(Struct, frozen=True, kw_only=True):
    """About how many more verdicts and labels would settle an inconclusive comparison."""

    eval_verdicts: int
    production_verdicts: int
    labels: int


def required_sample(
    compared: Compared, settings: GapSettings, *, label_margin: float = 0, labels: int = 0
) -> RequiredSample | None:
    """The smallest total addition that would give `clear` or `gap`, or None if none would."""
    whole = compared.whole
    counts = whole.n_eval, whole.n_covered, labels
    if compared.samples:
        expected, observed = compared.samples.expected, compared.samples.observed
    else:
        rate = _DEFAULT_RATE if whole.eval_rate is None else whole.eval_rate
        counts = max(whole.n_eval, 1), max(whole.n_covered, 1), 0
        expected, observed = independent(rate, counts[0]), independent(rate, counts[1])
    expected, observed = expected.scaled(_GROWTH_FACTORS), observed.scaled(_GROWTH_FACTORS)
    by_labels = label_margin / np.sqrt(_GROWTH_FACTORS)
    above = _combined_margins(_upper_margin(expected), _lower_margin(observed), by_labels)
    below = _combined_margins(_lower_margin(expected), _upper_margin(observed), by_labels)
    gap = _projected_gap(whole.gap or 0, (above + below) / 2)
    settled = (gap + above < settings.clear_below) | (
        gap - _ALERT_MARGIN_FACTOR * below > settings.tolerance
    )
    more = np.meshgrid(*(count * (_GROWTH_FACTORS - 1) for count in counts), indexing="ij")
    cost = np.where(settled, sum(more), np.inf)
    if not 0 < cost.min() < np.inf:
        return None
    evals, live, labelled = (_round_up(each.flat[cost.argmin()]) for each in more)
    return RequiredSample(eval_verdicts=evals, production_verdicts=live, labels=labelled)


def _projected_gap(gap: float, margins: Floats) -> Floats:
    """The gap to expect at each margin. The part that is due to chance shrinks with the margin."""
    now = margins.flat[0]
    chance = np.sign(gap) * min(abs(gap), (now / 2) ** 2 / max(abs(gap), 1e-9))
    return np.asarray(gap - chance * (1 - (margins / now) ** 2))


def _upper_margin(sample: RateSample) -> Floats:
    return sample.high() - sample.rate


def _lower_margin(sample: RateSample) -> Floats:
    return sample.rate - sample.low()


def _combined_margins(*margins: Floats) -> Floats:
    return np.asarray(np.sqrt(sum(each**2 for each in np.ix_(*margins))))


def _round_up(count: float) -> int:
    """Round up to two significant figures."""
    step = 10 ** max(0, len(str(int(count))) - 2)
    return int(np.ceil(count / step) * step)
