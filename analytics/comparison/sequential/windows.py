"""The windows of verdicts that the alert tests, and the totals within them. No I/O.

Windows are fixed by the count of verdicts, never by when someone checks. Their significance levels
sum to at most `false_alarms` over any `horizon` verdicts. That union bound is the alert's whole
guarantee against false alarms. Each `*_SHARE` below is a share of that budget.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from evalgap.analytics.comparison.estimate.queries import LOOK_ALIKE, PASS
from evalgap.analytics.stats.intervals import CLUSTER_CAP, Floats, Moments

Ints = NDArray[np.int64]
Flags = NDArray[np.bool_]
OPENING = (*range(10, 100, 10), *range(100, 501, 50))
"""All the verdicts so far are also tested at these counts, so that a small sample can page."""
OPENING_SHARE = 0.12
FLOOR_SHARE = 0.05
"""The floor is tested on the whole deployment's windows, at levels that sum to this."""
BASELINE_SHARE = 0.30
"""Spent once on the baseline's error on the reference mixes, instead of in every long window."""
LONG_WINDOW = 800

_OUTCOMES = range(LOOK_ALIKE + 1)


class Scale(NamedTuple):
    """One size of window: every `stride` verdicts, the last `length` are tested."""

    length: int
    stride: int
    share: float


# Most of the budget goes to the lengths that detect a drop of about 10 points.
WHOLE = (
    Scale(25, 5, 0.01),
    Scale(50, 10, 0.01),
    Scale(100, 25, 0.03),
    Scale(200, 50, 0.07),
    Scale(300, 50, 0.11),
    Scale(450, 50, 0.09),
    Scale(800, 100, 0.04),
    Scale(1600, 400, 0.02),
    Scale(3200, 800, 0.01),
    Scale(6400, 1600, 0.01),
    Scale(20000, 2500, 0.01),
)
SLICED = (
    Scale(200, 50, 0.03),
    Scale(800, 200, 0.03),
    Scale(3200, 800, 0.03),
    Scale(20000, 5000, 0.03),
)

MAX_WINDOW = max(scale.length for scale in WHOLE + SLICED)
WHOLE_SHARE = sum(scale.share for scale in WHOLE) + OPENING_SHARE


class Windows(NamedTuple):
    """An array of windows. Each holds the verdicts after the count `start`, up to `end`."""

    start: Ints
    end: Ints
    level: Floats
    """Each window's significance level, as a share of `false_alarms`."""

    def where(self, chosen: NDArray[np.bool_] | Ints) -> Self:
        return type(self)(self.start[chosen], self.end[chosen], self.level[chosen])


def single_window(start: int, end: int, level: float = 1) -> Windows:
    return Windows(np.array([start]), np.array([end]), np.array([level]))


def reference(horizon: int, end: int, earliest: int) -> Windows:
    """The window whose mix of strata a long window that ends at `end` is likely to share.

    It moves forward every `MAX_WINDOW` verdicts.
    """
    start = max(earliest, (end - 1) // MAX_WINDOW * MAX_WINDOW - LONG_WINDOW)
    return single_window(
        start, min(end, start + LONG_WINDOW), BASELINE_SHARE / (-(-horizon // MAX_WINDOW) + 1)
    )


def windows(
    scales: Sequence[Scale], horizon: int, after: int, until: int, earliest: int
) -> Windows:
    """The windows that end after the count `after` and by `until`.

    None starts before `earliest`.
    """
    found = []
    for length, stride, share in scales:
        ends = np.arange((after // stride + 1) * stride, until + 1, stride)
        level = share / -(-horizon // stride)
        found.append((np.maximum(ends - length, earliest), ends, np.full(len(ends), level)))
    if scales is WHOLE:
        ends = np.array([count for count in OPENING if after < count <= until], dtype=np.int64)
        level = OPENING_SHARE / len(OPENING)
        found.append((np.full(len(ends), earliest), ends, np.full(len(ends), level)))
    return Windows(*map(np.concatenate, zip(*found, strict=True)))


class Slicing(NamedTuple):
    names: Sequence[str]
    codes: Ints
    """For each row, the index of its slice in `names`."""


@dataclass(frozen=True, kw_only=True)
class Stream:
    """One deployment's rows in order of time. Passes and failures are its verdicts."""

    outcome: Ints
    weight: Floats
    cluster: Ints
    """Numbered from 0."""
    owner: Ints | None = None
    """Each row's user or conversation, if any of those is in several clusters."""
    stratum: Ints
    """Each row's index among the expected rates."""
    slicings: Mapping[str, Slicing] = field(default_factory=dict)
    offset: int = 0
    """The number of verdicts before the first row."""

    @cached_property
    def rows(self) -> Ints:
        """The index of each verdict among the rows."""
        return np.flatnonzero(self.outcome <= PASS)

    @property
    def count(self) -> int:
        return self.offset + len(self.rows)

    @cached_property
    def over_cap(self) -> Flags:
        """The rows whose cluster may need capping."""
        return np.bincount(self.cluster)[self.cluster] > CLUSTER_CAP

    def edges(self, counts: Ints) -> Ints:
        """For each count, the index of the first row after that many verdicts."""
        return np.where(counts > self.offset, self.rows[counts - self.offset - 1] + 1, 0)


class WindowRows:
    """The rows of many windows laid end to end, with each cluster capped within its window."""

    def __init__(self, stream: Stream, windows: Windows) -> None:
        self.windows, self._stream = windows, stream
        first = stream.edges(windows.start)
        sizes = stream.edges(windows.end) - first
        self.window = np.repeat(np.arange(len(sizes)), sizes)
        self.row = np.arange(sizes.sum()) + np.repeat(first - sizes.cumsum() + sizes, sizes)
        self.weight = stream.weight[self.row]
        self.outcome = stream.outcome[self.row]
        if len(over_cap := np.flatnonzero(stream.over_cap[self.row])):
            pairs = self._pairs(self.window[over_cap], self.row[over_cap])
            self.weight[over_cap] *= np.minimum(1, CLUSTER_CAP / np.bincount(pairs))[pairs]
        places = self.window * len(_OUTCOMES) + self.outcome
        totals = sums(places, self.weight, len(sizes) * len(_OUTCOMES))
        self.outcomes = totals.reshape(-1, len(_OUTCOMES))
        """The weight of each outcome in each window."""

    def capped_count(self, chosen: Ints | None = None) -> Floats:
        """Each window's count of verdicts, or of the chosen ones, after capping."""
        rows = np.flatnonzero(self.outcome <= PASS) if chosen is None else chosen
        rows = rows[self.weight[rows] > 0]
        kept = self.weight[rows] / self._stream.weight[self.row[rows]]
        return sums(self.window[rows], kept, len(self.windows.end))

    def moments(self, chosen: Ints, group: Ints, expected: Floats) -> Moments:
        """The moments of the chosen rows by group. Groups are numbered from 0, with none empty."""
        row, weight = self.row[chosen], self.weight[chosen]
        pairs = self._pairs(group, row)
        w, y, e = (
            np.bincount(pairs, weight * each)
            for each in (1, self.outcome[chosen] == PASS, expected[row])
        )
        owner = np.empty(len(w), dtype=np.int64)
        owner[pairs] = group
        heaviest = np.zeros(group.max() + 1)
        np.maximum.at(heaviest, owner, w)
        terms = (w, y, e, w * w, w * y, w * e, y * y, y * e, e * e)
        return Moments._make([*(sums(owner, term, len(heaviest)) for term in terms), heaviest])

    def mixes(self, chosen: Ints, group: Ints, strata: int) -> csr_array:
        """The weight of the chosen rows, by group and stratum."""
        places = group, self._stream.stratum[self.row[chosen]]
        return csr_array((self.weight[chosen], places), (group.max() + 1, strata))

    def _pairs(self, group: Ints, row: Ints) -> Ints:
        """A code for each distinct pair of group and cluster."""
        keys = group * len(self._stream.cluster) + self._stream.cluster[row]
        return np.unique(keys, return_inverse=True)[1]


def sums(group: Ints, values: Floats | Ints, groups: int) -> Floats:
    return np.asarray(np.bincount(group, values, groups), dtype=np.float64)
