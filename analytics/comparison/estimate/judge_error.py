"""How much of a gap the measuring itself could have made. No I/O.

Corrects pass rates for the judges' errors, from people's labels. No I/O.

This is prediction-powered inference, stratified by the judge's verdict (Fisch and others, 2024),
so labels may favour failures. Each side has its own errors.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple, Self

import numpy as np
from scipy.special import betaincinv

from evalgap.analytics.stats.intervals import (
    MIN_VERDICTS,
    TAIL,
    Estimate,
    Floats,
    RateSample,
    weighted_share,
)
from evalgap.records import Evidence
from evalgap.settings import GapSettings

_LOOK_ALIKE_ERROR = {"triage": 0.15, "judged": 0.02}
LIKELY_CONCENTRATION = 5
"""A slice's gap of more than so many times the whole's judge error is worth a look."""


MIN_LABELS = 20
"""On each side."""
_RARE = 0.1
"""A verdict that the judge gives less often than this may go without labels."""
_WEAKEST = 0.3
"""A judge is taken to show at least this much of a change in the true rate."""
_STEPS = 21


class Allowance(NamedTuple):
    """The alert pages only for what is left beyond it."""

    look_alike_error: float = 0
    """False failures for each look-alike that the judge let go."""
    unscored_eval: float = 0
    """The share of the baseline's answers on which the judges could not decide."""
    false_gap: Sequence[float] = (0, 0)
    """The gap that labels say the judges make, at even steps of the expected rate from 0 to 1."""
    largest_false_gap: Sequence[float] = (1, 1)
    """Its upper limit."""
    concentration: float = np.inf
    """A slice is allowed at most so many times the whole's judge error."""

    def for_judges(self, expected: Floats | float, look_alikes: Floats | float) -> Floats:
        """`look_alikes` is their number for each verdict.

        A few labels leave the upper limit high. If they show no error, it is not used.
        """
        found, most = _at(self.false_gap, expected), _at(self.largest_false_gap, expected)
        assumed = expected * np.minimum(1, self.look_alike_error * look_alikes)
        return np.asarray(np.minimum(most, np.maximum(assumed, 2 * found)))

    def for_few_labels(self, expected: Floats, look_alikes: Floats) -> Floats:
        """The part of that which is only the labels' own error."""
        if not self.labelled:
            return np.zeros(len(expected))
        found = _at(self.false_gap, expected)
        return np.asarray(np.maximum(0, self.for_judges(expected, look_alikes) - found))

    @property
    def labelled(self) -> bool:
        return min(self.largest_false_gap) < 1

    def of(
        self,
        expected: Floats,
        rate: Floats,
        *,
        share: Floats,
        look_alikes: Floats,
        unscored: Floats,
    ) -> Floats:
        """For slices, each with its `share` of a window. `look_alikes` is the window's."""
        judges = self.for_judges(expected, look_alikes)
        gathered = for_slice(judges, share, self.concentration)
        margin, _ = unscored_margins(expected, rate, self.unscored_eval, unscored)
        return np.asarray(gathered + margin)


def for_slice(error: Floats | float, share: Floats | float, concentration: float) -> Floats:
    """The gap that the whole's judge error makes in a slice, if it all falls there.

    Errors do gather on a few rules, and not on those that have the most look-alikes.
    """
    return np.asarray(np.where(error > 0, error * np.minimum(1 / share, concentration), error))


def look_alike_error(settings: GapSettings, evidence: Evidence) -> float:
    given = settings.look_alike_error
    return _LOOK_ALIKE_ERROR[evidence] if given is None else given


def unscored_margins(
    expected: Floats | float, rate: Floats | float, in_eval: float, in_production: Floats | float
) -> tuple[Floats, Floats]:
    """How much smaller and larger the gap is, if what one side has more unscored went one way."""
    production, evals = (np.maximum(0, sign * (in_production - in_eval)) for sign in (1, -1))
    return production * (1 - rate) + evals * expected, production * rate + evals * (1 - expected)


def _at(steps: Sequence[float], expected: Floats | float) -> Floats:
    return np.asarray(np.interp(expected, np.linspace(0, 1, len(steps)), steps))


class LabelledVerdict(NamedTuple):
    """A verdict, and what a person said of it."""

    judge_passed: bool
    applies: bool
    passed: bool
    weight: float = 1
    cluster: int | None = None


def labels_needed(labels: Sequence[LabelledVerdict], rate: float) -> int:
    """The fewest more that would let one side be corrected, at this judged pass rate."""
    lacking = sum(
        max(0, MIN_VERDICTS - sum(label.judge_passed == verdict for label in labels))
        for verdict, share in ((True, rate), (False, 1 - rate))
        if share > _RARE
    )
    return max(lacking, MIN_LABELS - len(labels))


class JudgeErrors(NamedTuple):
    """One side's. Of the judge's passes and then of its failures: the share that apply, and the
    share of those that truly pass."""

    rate: float
    """The judged pass rate of the verdicts that the labels were drawn from."""
    shares: Floats
    sizes: Floats
    n: int

    @classmethod
    def of(cls, labels: Sequence[LabelledVerdict], rate: float) -> Self | None:
        """None if the labels are too few."""
        if labels_needed(labels, rate):
            return None
        found = []
        for verdict in True, False:
            own = [label for label in labels if label.judge_passed == verdict]
            found.append(_share(own, lambda x: x.applies, True))
            found.append(_share([x for x in own if x.applies], lambda x: x.passed, verdict))
        shares, sizes = np.transpose(found)
        return cls(rate, shares, sizes, len(labels))

    def true_rate(self, judged: float) -> float:
        return float(_true(self, self.shares, judged))

    def line(self, shares: Floats) -> tuple[Floats, Floats]:
        """The true rate at `rate`, and its slope, which is Rogan and Gladen's (1978)."""
        said_pass, said_fail = self.rate * shares[0], (1 - self.rate) * shares[2]
        applies = np.maximum(said_pass + said_fail, 1e-9)
        passes = said_pass * shares[1] + said_fail * shares[3]
        failures = applies - passes
        told_apart = np.where(
            np.minimum(passes, failures) > 0.02,
            said_pass * shares[1] / np.maximum(passes, 1e-9)
            - said_pass * (1 - shares[1]) / np.maximum(failures, 1e-9),
            1,
        )
        return passes / applies, 1 / np.maximum(applies * told_apart, _WEAKEST)


class Correction(NamedTuple):
    evals: JudgeErrors
    production: JudgeErrors

    def gap(self, expected: RateSample, observed: RateSample) -> Estimate:
        """With the error of both samples, and of both sides' labels."""
        first, second = float(expected.rate[0]), float(observed.rate[0])
        value, low, high = self._spread(lambda e, p: self._gap(e, p, first, second))
        steep = [float(side.line(side.shares)[1]) for side in self]
        below = steep[0] * (first - expected.low()[0]), steep[1] * (observed.high()[0] - second)
        above = steep[0] * (expected.high()[0] - first), steep[1] * (second - observed.low()[0])
        return Estimate(
            value,
            max(-1.0, value - float(np.linalg.norm([value - low, *below]))),
            min(1.0, value + float(np.linalg.norm([high - value, *above]))),
        )

    def judge_error(self, expected: float, observed: float) -> Estimate:
        """The judged gap minus the corrected one."""
        return self._spread(lambda e, p: expected - observed - self._gap(e, p, expected, observed))

    def false_gaps(self) -> tuple[list[float], list[float]]:
        """The gap that the judges would show if there were none, and its upper limit, at even
        steps of the expected rate from 0 to 1."""

        def at(expected: float) -> Estimate:
            def false_gap(evals: Floats, production: Floats) -> Floats:
                judged = _judged(self.production, production, _true(self.evals, evals, expected))
                return np.asarray(expected - np.clip(judged, 0, 1))

            return self._spread(false_gap)

        found = [at(expected) for expected in np.linspace(0, 1, _STEPS).tolist()]
        return [each.value for each in found], [each.high for each in found]

    def as_judged(self, true_rate: float) -> float:
        """The least that production's judged rate may be, at this true one."""
        judged = self._spread(lambda _, shares: _judged(self.production, shares, true_rate))
        return min(1.0, max(0.0, judged.low))

    def _gap(self, evals: Floats, production: Floats, expected: float, observed: float) -> Floats:
        return _true(self.evals, evals, expected) - _true(self.production, production, observed)

    def _spread(self, figure: Callable[[Floats, Floats], Floats]) -> Estimate:
        """Each share is moved to its limits in turn, and the moves are added in squares."""
        shares = np.r_[self.evals.shares, self.production.shares]
        sizes = np.r_[self.evals.sizes, self.production.sizes]
        value = float(figure(*np.split(shares, 2)))
        moves = []
        for limits in _limits(shares, sizes):
            moved = np.where(np.eye(len(shares), dtype=bool), limits[:, None], shares[:, None])
            moves.append(figure(*np.split(moved, 2)) - value)
        down, up = np.minimum(0, np.min(moves, axis=0)), np.maximum(0, np.max(moves, axis=0))
        return Estimate(
            value, value - float(np.linalg.norm(down)), value + float(np.linalg.norm(up))
        )


def _true(side: JudgeErrors, shares: Floats, judged: float) -> Floats:
    rate, slope = side.line(shares)
    return np.asarray(np.clip(rate + slope * (judged - side.rate), 0, 1))


def _judged(side: JudgeErrors, shares: Floats, true: Floats | float) -> Floats:
    rate, slope = side.line(shares)
    return np.asarray(side.rate + (true - rate) / slope)


def _share(
    labels: Sequence[LabelledVerdict], hit: Callable[[LabelledVerdict], bool], otherwise: bool
) -> tuple[float, float]:
    """The weighted share of labels that are hits, and its effective size."""
    if not any(weights := [label.weight for label in labels]):
        return float(otherwise), 0
    return weighted_share(list(map(hit, labels)), weights, [label.cluster for label in labels])


def _limits(shares: Floats, sizes: Floats) -> tuple[Floats, Floats]:
    """Jeffreys's, since eight exact limits together would be far too wide."""
    hits, misses = sizes * shares + 0.5, sizes * (1 - shares) + 0.5
    low, high = betaincinv(hits, misses, TAIL), betaincinv(hits, misses, 1 - TAIL)
    return np.minimum(low, shares), np.maximum(high, shares)
