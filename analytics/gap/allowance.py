"""How much of a gap the measuring itself could have made. No I/O."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from evalgap.analytics.gap.statistics import Floats
from evalgap.records import Evidence
from evalgap.settings import GapSettings

_LOOK_ALIKE_ERROR = {"triage": 0.15, "judged": 0.02}
LIKELY_CONCENTRATION = 5
"""A slice's gap of more than so many times the whole's judge error is worth a look."""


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
