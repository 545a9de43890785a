"""Chart layout for the console, in percent of the plot so that charts fit any width."""

from collections.abc import Iterable, Sequence
from itertools import groupby
from math import ceil, floor
from typing import NamedTuple

from evalgap.analytics.store.tables.alerts import TrendPoint

_STEPS = (0.02, 0.05, 0.1, 0.25, 0.5)
_MAX_TICKS = 5


class Axis(NamedTuple):
    """An axis of differences between rates. It always includes zero."""

    ticks: list[float]

    def at(self, value: float) -> float:
        low, high = self.ticks[0], self.ticks[-1]
        return round(100 * (value - low) / (high - low), 2)


class Dot(NamedTuple):
    x: float
    y: float
    low: float
    high: float


class Trend(NamedTuple):
    axis: Axis
    segments: list[list[Dot]]
    """The pieces of the line, which breaks where no gap could be estimated."""
    firings: list[tuple[float, float]]
    """The start and end of each period in which the alert fired."""


def axis(intervals: Iterable[tuple[float, float] | None]) -> Axis:
    """Return an axis with round ticks that covers all the intervals."""
    ends = [-0.02, 0.05, *(end for interval in intervals if interval for end in interval)]
    low, high = min(ends), max(ends)
    step = next((step for step in _STEPS if high - low <= step * (_MAX_TICKS - 0.5)), _STEPS[-1])
    return Axis([step * n for n in range(floor(low / step), ceil(high / step) + 1)])


def trend(moments: Sequence[TrendPoint]) -> Trend | None:
    """Lay out the gap over time, or return None if it has fewer than two points."""
    figures = [_figures(moment) for moment in moments]
    if sum(map(bool, figures)) < 2:
        return None
    first, span = moments[0].time, moments[-1].time - moments[0].time
    xs = [round(100 * ((moment.time - first) / span), 2) for moment in moments]
    scale = axis(each[1:] for each in figures if each)
    dots = [
        Dot(x, *(round(100 - scale.at(value), 2) for value in each)) if each else None
        for x, each in zip(xs, figures, strict=True)
    ]
    segments = [[dot for dot in run if dot] for known, run in groupby(dots, bool) if known]
    firings = []
    for firing, run in groupby(range(len(moments)), lambda n: moments[n].firing):
        if firing:
            indexes = list(run)
            firings.append((xs[max(0, indexes[0] - 1)], xs[indexes[-1]]))
    return Trend(scale, segments, firings)


def _figures(moment: TrendPoint) -> tuple[float, float, float] | None:
    if moment.gap is None or moment.gap_low is None or moment.gap_high is None:
        return None
    return moment.gap, moment.gap_low, moment.gap_high
