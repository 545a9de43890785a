"""The test that a window of production must fail for the alert to fire. No I/O.

docs/method.md explains it.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple, Self

import numpy as np

from evalgap.analytics.comparison.estimate.expected import ExpectedRates
from evalgap.analytics.comparison.estimate.judge_error import Allowance
from evalgap.analytics.comparison.estimate.queries import LOOK_ALIKE, PASS, UNSCORED
from evalgap.analytics.comparison.sequential.windows import (
    FLOOR_SHARE,
    LONG_WINDOW,
    WHOLE_SHARE,
    Flags,
    Ints,
    Stream,
    WindowRows,
    reference,
    sums,
)
from evalgap.analytics.stats.intervals import MIN_VERDICTS, TAIL, Floats, RateSample, lowest_gap
from evalgap.analytics.store.tables.alerts import AlertKind

DEPLOYMENT = "deployment"
"""The slicing whose one slice is the whole."""

_TOLERANCE_TAIL = 5e-4
"""The tail probability for production's error when a gap is tested against the tolerance."""


class FailedWindow(NamedTuple):
    """A window in which one slice failed the test."""

    start: int
    end: int
    by: str
    name: str
    gap: float
    margin: float
    """How far the gap's lower limit is above what is allowed."""


class Groups(NamedTuple):
    """The totals of each group, which is one slice in one window, that has enough verdicts."""

    rows: WindowRows
    chosen: Ints
    group: Ints
    """For each chosen row, its group, or -1."""
    window: Ints
    code: Ints
    n: Floats
    rate: Floats
    expected: Floats
    tolerance: Floats
    allowed: Floats
    """The gap that the judges' error and undecided answers could make alone."""
    label_error: Floats
    """The part of `allowed` that is the labels' sampling error. Like the baseline's, it is the same
    in every window."""

    def rows_of(self, kept: Flags) -> tuple[Ints, Ints]:
        """The rows of the `kept` groups, and each row's group, renumbered from 0."""
        numbers = np.append(np.where(kept, kept.cumsum() - 1, -1), -1)[self.group]
        return self.chosen[numbers >= 0], numbers[numbers >= 0]


@dataclass(frozen=True, kw_only=True)
class SequentialTest:
    """Tests a stream of verdicts against a reference: expected rates by stratum, or a floor."""

    stream: Stream
    against: ExpectedRates | float
    tolerance: Floats
    """The tolerated gap for each row."""
    allowance: Allowance
    false_alarms: float
    horizon: int

    @property
    def kind(self) -> AlertKind:
        return "gap" if isinstance(self.against, ExpectedRates) else "floor"

    @cached_property
    def slicings(self) -> list[str]:
        """The slicings that have more than one slice. A floor is tested only on the whole."""
        if self.kind == "floor":
            return []
        verdicts = self.stream.rows
        return [by for by, each in self.stream.slicings.items() if np.ptp(each.codes[verdicts])]

    @cached_property
    def by_owner(self) -> Self | None:
        """This test with one cluster per user or conversation, if popular questions split any."""
        stream = self.stream
        if stream.owner is None:
            return None
        return replace(self, stream=replace(stream, cluster=stream.owner, owner=None))

    def failed_windows(self, rows: WindowRows, by: str) -> Iterator[FailedWindow]:
        """Yield each window and slice whose gap is significant.

        The gap must be above zero at the window's own level, and well above the tolerance.
        """
        groups = self.groups(rows, by)
        excess = groups.expected - groups.rate - groups.allowed + groups.label_error
        # Skip the costly limits for the many groups that are nowhere near failing.
        error = np.sqrt(groups.rate * (1 - groups.rate) / groups.n)
        if not (kept := excess - groups.tolerance > 2 * error).any():
            return
        expected, observed = self.samples(groups, kept)
        level = self.levels(groups, by)[kept]
        above_zero = lowest_gap(expected, observed, (level, level))
        if by == DEPLOYMENT and (long := groups.n[kept] >= LONG_WINDOW).any():
            margin = self._margin_by_reference(groups, kept, observed, level)
            by_reference = expected.rate - observed.rate - margin
            above_zero = np.where(long, np.maximum(above_zero, by_reference), above_zero)
        above_tolerance = lowest_gap(expected, observed, (TAIL, _TOLERANCE_TAIL))
        margin = expected.rate - observed.rate - above_tolerance
        above_tolerance += _quadrature_saving(margin, groups.label_error[kept])
        lowest = np.minimum(above_zero, above_tolerance - groups.tolerance[kept])
        margins = lowest - groups.allowed[kept]
        for group, margin in zip(np.flatnonzero(kept), margins, strict=True):
            if margin > 0:
                window, code = groups.window[group], groups.code[group]
                yield FailedWindow(
                    start=int(rows.windows.start[window]),
                    end=int(rows.windows.end[window]),
                    by=by,
                    name="" if by == DEPLOYMENT else self.stream.slicings[by].names[code],
                    gap=float(groups.expected[group] - groups.rate[group]),
                    margin=float(margin),
                )

    def levels(self, groups: Groups, by: str) -> Floats:
        """Each group's significance level.

        A window's level is split evenly among the slicings, and among slices by their size.
        """
        windows = groups.rows.windows
        levels = self.false_alarms * windows.level[groups.window]
        if self.kind == "floor":
            return levels * FLOOR_SHARE / WHOLE_SHARE
        if by == DEPLOYMENT:
            return levels
        return levels / len(self.slicings) * groups.n / (windows.end - windows.start)[groups.window]

    def samples(self, groups: Groups, kept: Flags) -> tuple[RateSample, RateSample]:
        """The expected and the observed pass rates of the `kept` groups."""
        chosen, group = groups.rows_of(kept)
        observed = groups.rows.moments(chosen, group, self._expected).sample()
        if isinstance(self.against, ExpectedRates):
            mixes = groups.rows.mixes(chosen, group, len(self.against.rates))
            return self.against.expect(mixes), observed
        zeros = np.zeros(len(observed.rate))
        return RateSample(groups.expected[kept], zeros, zeros, zeros), observed

    def groups(self, rows: WindowRows, by: str, name: str | None = None) -> Groups:
        """The groups of every slice in a slicing, or only of the named slice."""
        undecided_rows = (rows.outcome == UNSCORED) & self._covered[rows.row]
        chosen = np.flatnonzero(self._counted[rows.row] | undecided_rows)
        keys, width = rows.window[chosen], 1
        if by != DEPLOYMENT:
            names, codes = self.stream.slicings[by]
            if name is not None:
                named = names.index(name) if name in names else -1
                chosen = chosen[codes[rows.row[chosen]] == named]
            width = len(names)
            keys = rows.window[chosen] * width + codes[rows.row[chosen]]
        apart = undecided_rows[chosen]
        sizes = np.bincount(keys[~apart])
        found = np.flatnonzero(sizes >= MIN_VERDICTS)
        undecided = sums(keys[apart], rows.weight[chosen[apart]], len(sizes))[found]
        chosen, keys = chosen[~apart], keys[~apart]
        row = rows.row[chosen]

        weight = rows.weight[chosen]
        total, passed, expected, tolerance = (
            sums(keys, weight * each, len(sizes))[found]
            for each in (
                1,
                rows.outcome[chosen] == PASS,
                self._expected[row],
                self.tolerance[row],
            )
        )
        window, code = np.divmod(found, width)
        outcomes = rows.outcomes[window]
        scored = outcomes[:, :UNSCORED].sum(axis=1)
        numbers = np.full(len(sizes), -1)
        numbers[found] = np.arange(len(found))
        look_alikes = outcomes[:, LOOK_ALIKE] / scored
        return Groups(
            rows=rows,
            chosen=chosen,
            group=numbers[keys],
            window=window,
            code=code,
            n=sizes[found].astype(np.float64),
            rate=passed / total,
            expected=expected / total,
            tolerance=tolerance / total,
            allowed=self.allowance.of(
                expected / total,
                passed / total,
                share=total / scored,
                look_alikes=look_alikes,
                unscored=undecided / (total + undecided),
            ),
            label_error=self.allowance.for_few_labels(expected / total, look_alikes)
            * (by == DEPLOYMENT),
        )

    def gap_if_unchanged(self, episode: Groups, groups: Groups) -> Floats:
        """The gap that each group would have if each of its rules still did as in the episode."""
        names, codes = self.stream.slicings["rule"]
        row, weight = episode.rows.row[episode.chosen], episode.rows.weight[episode.chosen]
        short = self._expected[row] - (self.stream.outcome[row] == PASS)
        lost, seen = (sums(codes[row], weight * each, len(names)) for each in (short, 1))
        gaps = lost / np.where(seen > 0, seen, 1)
        chosen, group = groups.rows_of(groups.n > 0)
        row, weight = groups.rows.row[chosen], groups.rows.weight[chosen]
        lost, seen = (sums(group, weight * each, len(groups.n)) for each in (gaps[codes[row]], 1))
        return lost / seen

    def _margin_by_reference(
        self, groups: Groups, kept: Flags, observed: RateSample, level: Floats
    ) -> Floats | float:
        """A margin for long windows that spends less of the false-alarm budget.

        The baseline's error on a reference mix is charged once, and only the rest at each test.
        """
        if not isinstance(baseline := self.against, ExpectedRates):
            return np.inf
        window = reference(self.horizon, int(groups.rows.windows.end.max()), self.stream.offset)
        usual = self.groups(WindowRows(self.stream, window), DEPLOYMENT)
        if not len(usual.n):
            return np.inf
        mix = usual.rows.mixes(usual.chosen, usual.group, len(baseline.rates))
        own = groups.rows.mixes(*groups.rows_of(kept), len(baseline.rates))
        moved = baseline.contrast(own, mix[np.zeros(len(level), dtype=np.int64)]).margin(level)
        expected = baseline.expect(mix)
        once = expected.rate - expected.low(self.false_alarms * window.level)
        once = once - _quadrature_saving(once, groups.label_error[kept])
        return np.asarray(once + np.hypot(moved, observed.high(level) - observed.rate))

    @cached_property
    def _expected(self) -> Floats:
        if isinstance(self.against, ExpectedRates):
            return self.against.rates[self.stream.stratum]
        return np.full(len(self.stream.outcome), self.against)

    @cached_property
    def _counted(self) -> Flags:
        return (self.stream.outcome <= PASS) & (self.stream.weight > 0) & self._covered

    @cached_property
    def _covered(self) -> Flags:
        if isinstance(self.against, ExpectedRates):
            return self.against.covered[self.stream.stratum]
        return np.ones(len(self.stream.outcome), dtype=bool)


def _quadrature_saving(first: Floats, second: Floats) -> Floats:
    """How much smaller two independent margins are when added in squares."""
    return np.asarray(first + second - np.hypot(first, second))
