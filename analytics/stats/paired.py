"""Statistics for eval reports: safety curves, paired differences, ANOVA and Tukey's HSD.

docs/reports.md explains them.
"""

from collections.abc import Mapping, Sequence
from itertools import combinations
from math import sqrt
from statistics import fmean

import numpy as np
from msgspec import Struct
from scipy.special import stdtrit

from evalgap.analytics.stats.intervals import MIN_VERDICTS, TAIL, Estimate, Floats

THRESHOLDS = (100, 99, 98, 96, 92, 84, 68, 36, 0)
"""The safety curve's thresholds. They are in percent, so that rounding cannot put a rule that is
exactly on one below it."""

MAX_TUKEY_GROUPS = 20
"""Tukey's test is skipped for more groups, as each pair costs SciPy two numerical integrals."""


def ratio(part: float, whole: float, n: int | None = None) -> float | None:
    """`part / whole`, or None if there are too few verdicts (`n`, which defaults to `whole`)."""
    return part / whole if (whole if n is None else n) >= MIN_VERDICTS else None


def safety_curve(rules: Sequence[tuple[int, int]]) -> list[float]:
    """The share of rules whose pass rate reaches each threshold, or [] for too few verdicts.

    `rules` holds each rule's passes and verdicts.
    """
    if sum(n for _, n in rules) < MIN_VERDICTS:
        return []
    return [fmean(100 * passed >= t * n for passed, n in rules if n) for t in THRESHOLDS]


def paired_difference(weight: Floats, gained: Floats) -> Estimate:
    """The change in a pass rate on the same questions, with its 95% interval.

    Each cluster has its total weight, and the weight of the passes that it gained (or, if
    negative, lost). As in Bonett and Price (2012), one made-up gain and one made-up loss keep
    the interval wide when few clusters differ. Here they are of the size of the changes seen,
    which for single questions is their method, with Student's t.
    """
    share, change = weight / weight.sum(), gained / weight
    value = float(gained.sum() / weight.sum())
    clusters = 1 / float(np.square(share).sum())
    if clusters < 2:
        return Estimate(value, -1.0, 1.0)
    moved = float(share @ np.abs(change))
    size = float(share @ np.square(change)) / moved if moved > 1e-12 else 1.0
    share = np.append(share, [1 / clusters] * 2) / (1 + 2 / clusters)
    change = np.append(change, [size, -size])
    centre = float(share @ change)
    error = sqrt(float(np.square(share * (change - centre)).sum()))
    margin = float(stdtrit(clusters - 1, 1 - TAIL)) * error
    return Estimate(value, max(-1.0, centre - margin), min(1.0, centre + margin))


class AnovaGroup(Struct, frozen=True):
    name: str
    units: int
    mean: float


class TukeyPair(Struct, frozen=True, kw_only=True):
    first: str
    second: str
    difference: float
    """The second's mean minus the first's."""
    interval: tuple[float, float]
    """A simultaneous 95% interval, valid for all pairs together."""
    p: float


class Anova(Struct, frozen=True, kw_only=True):
    groups: list[AnovaGroup]
    f: float
    df: tuple[int, int]
    p: float
    tukey: list[TukeyPair]
    """Empty if there are more than `MOST_TUKEY_GROUPS` groups."""


def anova(units: Mapping[str, Floats]) -> Anova | None:
    """One-way ANOVA of independent units by group, with Tukey's HSD for each pair.

    Groups of one unit are left out. Returns None unless two groups remain and one of them varies.
    """
    groups = {name: values for name, values in units.items() if len(values) >= 2}
    if len(groups) < 2 or all(np.ptp(values) < 1e-9 for values in groups.values()):
        return None
    # scipy.stats takes most of a second to import, and most reports need no ANOVA.
    from scipy.stats import f_oneway

    found = f_oneway(*groups.values())
    return Anova(
        groups=[
            AnovaGroup(name, len(values), float(values.mean())) for name, values in groups.items()
        ],
        # Equal means can round to an F just under 0, whose p is NaN.
        f=max(0.0, float(found.statistic)),
        df=(len(groups) - 1, sum(map(len, groups.values())) - len(groups)),
        p=float(found.pvalue) if found.statistic > 0 else 1.0,
        tukey=_tukey(groups) if len(groups) <= MAX_TUKEY_GROUPS else [],
    )


def _tukey(groups: Mapping[str, Floats]) -> list[TukeyPair]:
    from scipy.stats import tukey_hsd

    found = tukey_hsd(*groups.values())
    bounds = found.confidence_interval(0.95)
    low, high = np.asarray(bounds.low), np.asarray(bounds.high)
    return [
        TukeyPair(
            first=first,
            second=second,
            difference=float(found.statistic[j, i]),
            interval=(float(low[j, i]), float(high[j, i])),
            p=min(1.0, max(0.0, float(found.pvalue[j, i]))),
        )
        for (i, first), (j, second) in combinations(enumerate(groups), 2)
    ]
