"""Splits the raw difference between eval and production by cause. No I/O.

Also finds changes of model version or system prompt, which are reported as possible causes.
"""

from collections.abc import Sequence
from datetime import datetime
from typing import Literal, Self, get_args

from msgspec import Struct
from msgspec.structs import replace

from evalgap.analytics.comparison.estimate.compare import Samples
from evalgap.analytics.comparison.estimate.judge_error import Correction
from evalgap.analytics.comparison.estimate.queries import Trait, TraitValue
from evalgap.analytics.stats.intervals import (
    TAIL,
    Estimate,
    RateSample,
    difference,
    highest_gap,
    lowest_gap,
)
from evalgap.analytics.store.tables.probes import Cause, Effect


class Term(Struct, frozen=True):
    value: float
    interval: tuple[float, float]


class Breakdown(Struct, frozen=True, kw_only=True):
    """The raw difference, and the terms that sum to it."""

    raw: Term
    """The eval's pass rate minus production's, as judged."""
    traffic_mix: Term
    judge_error: Term | None
    """None without labels."""
    drift: Term | None
    """None without a probe."""
    remainder: Term

    def with_drift(self, effect: Effect | None, probed_gap: float | None) -> Self:
        """A copy with a probe's drift split out of the remainder.

        If healthy traffic has diluted the gap that was probed, the drift is scaled down to match.
        """
        if not effect:
            return self
        before, share = Estimate(self.remainder.value, *self.remainder.interval), 1.0
        if probed_gap and probed_gap > max(0, before.high):
            share = max(0, before.value) / probed_gap
        drift = Estimate(*(share * each for each in (effect.value, *effect.interval)))
        return replace(self, drift=_term(drift), remainder=_term(difference(before, drift)))


def break_down(samples: Samples, correction: Correction | None) -> Breakdown:
    evals, expected, observed, mix = samples
    by_mix, margin = float(mix.rate[0]), float(mix.margin()[0])
    rest, judges = _between(expected, observed), None
    if correction:
        rest = correction.gap(expected, observed)
        judges = correction.judge_error(float(expected.rate[0]), float(observed.rate[0]))
    return Breakdown(
        raw=_term(_between(evals, observed)),
        traffic_mix=_term(Estimate(by_mix, by_mix - margin, by_mix + margin)),
        judge_error=judges and _term(judges),
        drift=None,
        remainder=_term(rest),
    )


def harmless_cause(parts: Breakdown, tolerance: float) -> tuple[Cause, str] | None:
    """The cause and explanation of a raw difference that is not a gap, if one is established.

    Two tests at 2.5% each keep the chance of a wrong cause to 5%.
    """
    raw, mix, judges = parts.raw, parts.traffic_mix, parts.judge_error
    if raw.interval[0] <= 0 or raw.value <= tolerance or parts.remainder.interval[0] > tolerance:
        return None
    lower = f"Production's pass rate is {100 * raw.value:.1f} points below the eval's"
    if judges and _explains(judges, raw) and judges.value > mix.value:
        return "judge_error", (
            f"{lower}, but people's labels show that the judges' errors explain "
            f"{_explained_points(judges, raw)}. Fix the judges, not the model."
        )
    if _explains(mix, raw):
        return "traffic_mix", (
            f"{lower}, but the eval predicts {_explained_points(mix, raw)}: users ask more about "
            "what the model was already weak on."
        )
    return None


def _explained_points(term: Term, raw: Term) -> str:
    return "all of that" if term.value >= raw.value else f"{100 * term.value:.1f} of them"


def _explains(term: Term, raw: Term) -> bool:
    return term.interval[0] > 0 and term.value >= raw.value / 2


def _between(first: RateSample, second: RateSample) -> Estimate:
    limits = lowest_gap(first, second, (TAIL, TAIL)), highest_gap(first, second)
    return Estimate(*(float(each[0]) for each in (first.rate - second.rate, *limits)))


def _term(estimate: Estimate) -> Term:
    value, low, high = (max(-1.0, min(1.0, each)) for each in estimate)
    return Term(value, (low, high))


class Change(Struct, frozen=True, kw_only=True):
    """A model version or system prompt that differs from the one before it."""

    by: Trait
    name: str
    previous: str
    previous_in: Literal["eval", "production"]
    first_seen: datetime


def find_changes(values: Sequence[TraitValue], since: datetime) -> list[Change]:
    """The values that first appear in the window, and production's first if the eval lacks it."""
    changes = []
    for by in get_args(Trait):
        evals = [v for v in values if (v.by, v.source) == (by, "eval")]
        live = [v for v in values if (v.by, v.source) == (by, "production")]
        before = evals[0] if evals else None
        for value in sorted(live, key=lambda v: v.first_seen):
            from_eval = before and before.source == "eval"
            tested = any(each.name == value.name for each in evals)
            if (
                before
                and value.verdicts
                and (not tested if from_eval else value.first_seen >= since)
            ):
                changes.append(
                    Change(
                        by=by,
                        name=value.name,
                        previous=before.name,
                        previous_in="eval" if from_eval else "production",
                        first_seen=value.first_seen,
                    )
                )
            before = value
    return sorted(changes, key=lambda change: change.first_seen)
