"""Allows for the judges' errors in a gap, and corrects for them with labels. No I/O.

`Allowance` is the part of a gap that the errors could make, and the alert ignores that much.
`Correction` estimates the true rates from people's labels, for each side separately. It is
prediction-powered inference, stratified by the judge's verdict (Fisch and others, 2024), so the
labels may over-sample failures.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple, Self

import numpy as np

from evalgap.analytics.stats.intervals import (
    MIN_VERDICTS,
    Estimate,
    Floats,
    RateSample,
    jeffreys_limits,
    weighted_share,
)
from evalgap.records import Evidence
from evalgap.settings import GapSettings

_LOOK_ALIKE_ERROR = {"triage": 0.15, "judged": 0.02}
LIKELY_CONCENTRATION = 5
"""Judge error is unlikely to explain a slice's gap of more than this multiple of the whole's."""

MIN_LABELS = 20
"""The labels that a correction needs on each side."""
_RARE_VERDICT_SHARE = 0.1
"""An outcome that the judge gives less often than this needs no labels."""
_MIN_RESPONSE = 0.3
"""The judged rate is assumed to move by at least this share of a change in the true rate."""
_GRID_POINTS = 21


class Allowance(NamedTuple):
    """The gap that measurement error alone could make. The alert fires only on the excess."""

    look_alike_error: float = 0
    """The false failures assumed for each look-alike that the judge correctly dismissed."""
    unscored_eval: float = 0
    """The share of the baseline's answers on which the judges could not decide."""
    false_gap: Sequence[float] = (0, 0)
    """The gap that the labels attribute to the judges, on a grid of expected rates from 0 to 1."""
    largest_false_gap: Sequence[float] = (1, 1)
    """The upper confidence limit of `false_gap`."""
    concentration: float = np.inf
    """A slice's allowance is at most this multiple of the whole deployment's."""

    def for_judges(self, expected: Floats | float, look_alikes: Floats | float) -> Floats:
        """The allowance for the judges' errors. `look_alikes` is their number per verdict.

        With few labels the upper limit is high, so it only caps the allowance and never sets it.
        """
        found, upper = (
            _interpolate(self.false_gap, expected),
            _interpolate(self.largest_false_gap, expected),
        )
        assumed = expected * np.minimum(1, self.look_alike_error * look_alikes)
        return np.asarray(np.minimum(upper, np.maximum(assumed, 2 * found)))

    def for_few_labels(self, expected: Floats, look_alikes: Floats) -> Floats:
        """The part of `for_judges` that is only the labels' own sampling error."""
        if not self.labelled:
            return np.zeros(len(expected))
        found = _interpolate(self.false_gap, expected)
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
        """The total allowance of slices, each of which is `share` of its window.

        `look_alikes` is the number per verdict in the whole window.
        """
        judges = self.for_judges(expected, look_alikes)
        in_slice = for_slice(judges, share, self.concentration)
        margin, _ = unscored_margins(expected, rate, self.unscored_eval, unscored)
        return np.asarray(in_slice + margin)


def for_slice(error: Floats | float, share: Floats | float, concentration: float) -> Floats:
    """The gap that the whole deployment's judge error would make if it all fell in one slice.

    Errors do concentrate on a few rules, and not on those with the most look-alikes.
    """
    return np.asarray(np.where(error > 0, error * np.minimum(1 / share, concentration), error))


def look_alike_error(settings: GapSettings, evidence: Evidence) -> float:
    given = settings.look_alike_error
    return _LOOK_ALIKE_ERROR[evidence] if given is None else given


def unscored_margins(
    expected: Floats | float, rate: Floats | float, in_eval: float, in_production: Floats | float
) -> tuple[Floats, Floats]:
    """How much smaller and larger one side's excess of unscored verdicts could make the gap."""
    production, evals = (np.maximum(0, sign * (in_production - in_eval)) for sign in (1, -1))
    return production * (1 - rate) + evals * expected, production * rate + evals * (1 - expected)


class LabelledVerdict(NamedTuple):
    """A verdict with a person's label."""

    judge_passed: bool
    applies: bool
    passed: bool
    weight: float = 1
    cluster: int | None = None


def labels_needed(labels: Sequence[LabelledVerdict], rate: float) -> int:
    """The minimum number of further labels to correct one side with this judged pass rate."""
    lacking = sum(
        max(0, MIN_VERDICTS - sum(label.judge_passed == verdict for label in labels))
        for verdict, share in ((True, rate), (False, 1 - rate))
        if share > _RARE_VERDICT_SHARE
    )
    return max(lacking, MIN_LABELS - len(labels))


class JudgeErrors(NamedTuple):
    """How the judge's verdicts on one side compare with people's labels."""

    rate: float
    """The judged pass rate of the verdicts that the labels were drawn from."""
    shares: Floats
    """Four shares: of the judge's passes, those where the rule applies, and of these, those that
    truly pass; then the same two for the judge's failures."""
    sizes: Floats
    """The effective sample size of each share."""
    n: int

    @classmethod
    def of(cls, labels: Sequence[LabelledVerdict], rate: float) -> Self | None:
        """Estimate the errors from labels, or return None if there are too few."""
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
        return float(_true_rate(self, self.shares, judged))

    def line(self, shares: Floats) -> tuple[Floats, Floats]:
        """The true rate at the judged `rate`, and its slope (Rogan and Gladen, 1978)."""
        said_pass, said_fail = self.rate * shares[0], (1 - self.rate) * shares[2]
        applies = np.maximum(said_pass + said_fail, 1e-9)
        passes = said_pass * shares[1] + said_fail * shares[3]
        failures = applies - passes
        youden = np.where(
            np.minimum(passes, failures) > 0.02,
            said_pass * shares[1] / np.maximum(passes, 1e-9)
            - said_pass * (1 - shares[1]) / np.maximum(failures, 1e-9),
            1,
        )
        return passes / applies, 1 / np.maximum(applies * youden, _MIN_RESPONSE)


class Correction(NamedTuple):
    """The judge's errors on both sides, which convert judged rates to true ones."""

    evals: JudgeErrors
    production: JudgeErrors

    def gap(self, expected: RateSample, observed: RateSample) -> Estimate:
        """The corrected gap.

        Its interval has the error of both samples and of both sides' labels.
        """
        first, second = float(expected.rate[0]), float(observed.rate[0])
        value, low, high = self._propagate(lambda e, p: self._gap(e, p, first, second))
        slopes = [float(side.line(side.shares)[1]) for side in self]
        below = slopes[0] * (first - expected.low()[0]), slopes[1] * (observed.high()[0] - second)
        above = slopes[0] * (expected.high()[0] - first), slopes[1] * (second - observed.low()[0])
        return Estimate(
            value,
            max(-1.0, value - float(np.linalg.norm([value - low, *below]))),
            min(1.0, value + float(np.linalg.norm([high - value, *above]))),
        )

    def judge_error(self, expected: float, observed: float) -> Estimate:
        """The judged gap minus the corrected one."""
        return self._propagate(
            lambda e, p: expected - observed - self._gap(e, p, expected, observed)
        )

    def false_gaps(self) -> tuple[list[float], list[float]]:
        """The gap that the judges would show if there were none, and its upper limit.

        Both are given on a grid of expected rates from 0 to 1.
        """

        def at(expected: float) -> Estimate:
            def false_gap(evals: Floats, production: Floats) -> Floats:
                judged = _judged_rate(
                    self.production, production, _true_rate(self.evals, evals, expected)
                )
                return np.asarray(expected - np.clip(judged, 0, 1))

            return self._propagate(false_gap)

        found = [at(expected) for expected in np.linspace(0, 1, _GRID_POINTS).tolist()]
        return [each.value for each in found], [each.high for each in found]

    def as_judged(self, true_rate: float) -> float:
        """The lowest judged rate of production that is consistent with this true rate."""
        judged = self._propagate(lambda _, shares: _judged_rate(self.production, shares, true_rate))
        return min(1.0, max(0.0, judged.low))

    def _gap(self, evals: Floats, production: Floats, expected: float, observed: float) -> Floats:
        return _true_rate(self.evals, evals, expected) - _true_rate(
            self.production, production, observed
        )

    def _propagate(self, figure: Callable[[Floats, Floats], Floats]) -> Estimate:
        """A figure's interval: move each share to its limits, and add the moves in squares."""
        shares = np.r_[self.evals.shares, self.production.shares]
        sizes = np.r_[self.evals.sizes, self.production.sizes]
        value = float(figure(*np.split(shares, 2)))
        moves = []
        # Eight exact limits together would be far too wide.
        for limits in jeffreys_limits(shares, sizes):
            moved = np.where(np.eye(len(shares), dtype=bool), limits[:, None], shares[:, None])
            moves.append(figure(*np.split(moved, 2)) - value)
        down, up = np.minimum(0, np.min(moves, axis=0)), np.maximum(0, np.max(moves, axis=0))
        return Estimate(
            value, value - float(np.linalg.norm(down)), value + float(np.linalg.norm(up))
        )


def _interpolate(steps: Sequence[float], expected: Floats | float) -> Floats:
    return np.asarray(np.interp(expected, np.linspace(0, 1, len(steps)), steps))


def _true_rate(side: JudgeErrors, shares: Floats, judged: float) -> Floats:
    rate, slope = side.line(shares)
    return np.asarray(np.clip(rate + slope * (judged - side.rate), 0, 1))


def _judged_rate(side: JudgeErrors, shares: Floats, true: Floats | float) -> Floats:
    rate, slope = side.line(shares)
    return np.asarray(side.rate + (true - rate) / slope)


def _share(
    labels: Sequence[LabelledVerdict], hit: Callable[[LabelledVerdict], bool], otherwise: bool
) -> tuple[float, float]:
    """The weighted share of labels that are hits, and its effective size."""
    if not any(weights := [label.weight for label in labels]):
        return float(otherwise), 0
    return weighted_share(list(map(hit, labels)), weights, [label.cluster for label in labels])
