"""Bounds on a mean paired difference that stay valid however often they are checked.

They are a confidence sequence by betting (Waudby-Smith and Ramdas, 2024), with the capital spread
over fixed stakes, so that the order of the pairs does not matter.
"""

from collections.abc import Sequence
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray
from scipy.special import log_ndtr

Counts = NDArray[np.int64]
"""The numbers of pairs whose difference is -1, 0 and +1."""

_DIFFERENCES = np.array([-1.0, 0.0, 1.0])
# Most of the capital is on the stake that needs the smallest effect after a few hundred noisy
# pairs. The high one is for a model whose answers seldom vary, and the low one for a large budget.
_STAKES = np.array([0.1, 0.3, 0.9])
_SHARES = np.array([0.05, 0.85, 0.1])
_MEANS = np.linspace(-1, 1, 1001)[1:]
# One pair's log return on the capital, indexed by the mean bet against, stake and difference.
_GAINS = np.log1p(
    _STAKES[:, None] * (_DIFFERENCES - _MEANS[:, None, None]) / (1 + _MEANS[:, None, None])
)


class PairedTally(NamedTuple):
    """The pairs of one comparison so far, with the bounds on their mean difference.

    The bounds hold at all looks at once, so the tightest seen so far are kept.
    """

    counts: Counts = np.zeros(3, np.int64)
    low: float = -1.0
    high: float = 1.0

    def plus(self, differences: Sequence[int], level: float) -> Self:
        counts = self.counts + np.bincount(np.array(differences, np.int64) + 1, minlength=3)
        low, high = lower_bound(counts, level), 0 - lower_bound(counts[::-1], level)
        return type(self)(counts, max(self.low, low), min(self.high, high))

    @property
    def n(self) -> int:
        return int(self.counts.sum())

    @property
    def mean(self) -> float:
        return _mean(self.counts)

    @property
    def standard_error(self) -> float:
        """The mean's standard error. One pair of each kind is added, so that it is never zero."""
        padded = self.counts + 1
        variance = float(padded @ _DIFFERENCES**2) / padded.sum() - _mean(padded) ** 2
        return float(np.sqrt(variance / max(1, self.n)))

    def log_chance_above(self, value: float) -> float:
        """The log probability that the true mean is above `value`, by a normal approximation.

        It only guides how calls are allocated, and no conclusion rests on it.
        """
        return float(log_ndtr((self.mean - value) / self.standard_error))


def lower_bound(counts: Counts, level: float) -> float:
    """A lower bound that ever exceeds the true mean with probability at most `level`."""
    capital = np.exp(np.minimum(_GAINS @ counts, 50)) @ _SHARES
    refuted = _MEANS[capital >= 1 / level]
    return round(float(refuted.max()), 3) if len(refuted) else -1.0


def _mean(counts: Counts) -> float:
    return float(counts @ _DIFFERENCES) / max(1, int(counts.sum()))
