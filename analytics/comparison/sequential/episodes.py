"""Runs the sequential test along a stream, to find when an alert fires and resolves. No I/O.

Also tests whether an accepted gap has grown. docs/method.md explains both.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple, get_args

import numpy as np

from evalgap.analytics.comparison.estimate.queries import Trait
from evalgap.analytics.comparison.sequential.test import (
    DEPLOYMENT,
    FailedWindow,
    Groups,
    SequentialTest,
)
from evalgap.analytics.comparison.sequential.windows import (
    LONG_WINDOW,
    SLICED,
    WHOLE,
    Flags,
    Scale,
    WindowRows,
    Windows,
    single_window,
    windows,
)
from evalgap.analytics.store.tables.alerts import AcceptedGap, AlertKind

_STEP = 1000
"""The windows that end within this many verdicts are computed together."""
_MIN_RECOVERY = 200
_CLEARLY_BETTER = 0.1
"""A recovery must rule out a gap of this size, or of half the episode's if that is larger. For a
smaller episode, it need only rule out that episode's gap."""
_GONE_AFTER = 20
"""A model version or system prompt is gone if this many verdicts were expected and hardly any
came."""
_MAX_EPISODE_SAMPLE = 10_000
"""An episode's gap is measured on at most this many verdicts."""

_MIN_ACCEPTED_SAMPLE, _MAX_ACCEPTED_SAMPLE = 50, 2000
"""The range of the number of verdicts on which an accepted gap is measured."""
_UNDERESTIMATE_RISK = 0.005
"""The chance of underestimating an accepted gap, for the whole and again for each slicing."""


class Episode(NamedTuple):
    """One firing of an alert. `fired`, `resolved` and `recovered` are counts of verdicts."""

    kind: AlertKind
    fired: int
    failed: FailedWindow
    """The window and slice that fired. It becomes the whole deployment once that fails too."""
    resolved: int | None = None
    recovered: int | None = None
    """The start of the window that resolved it."""


def episodes(
    test: SequentialTest, after: int = 0, *, earliest: int = 0, known: FailedWindow | None = None
) -> Iterator[Episode]:
    """Yield the episodes that fire after the count `after`, using only verdicts after `earliest`.

    `known` is the failed window of an episode that is already firing.
    """
    replay = _Replay(test)
    earliest = max(earliest, test.stream.offset)
    after = max(after, earliest)
    while failed := known or replay.first_failure(after, earliest):
        episode, known = replay.follow(failed, earliest), None
        yield episode
        if episode.resolved is None or episode.recovered is None:
            return
        # Otherwise the long windows would fire again on the verdicts from before the recovery.
        after, earliest = episode.resolved, episode.recovered


def _steps(after: int, count: int) -> Iterator[tuple[int, int]]:
    """Yield ranges of counts on a fixed grid, so that a replay does not depend on its start."""
    for start in range(after - after % _STEP, count, _STEP):
        yield max(start, after), min(start + _STEP, count)


class _Replay(NamedTuple):
    test: SequentialTest

    def first_failure(self, after: int, earliest: int) -> FailedWindow | None:
        for step in _steps(after, self.test.stream.count):
            whole, sliced = (self._windows(scales, step, earliest) for scales in (WHOLE, SLICED))
            if found := self._failures(whole, [DEPLOYMENT]) + self._failures(
                sliced, self.test.slicings
            ):
                return min(found, key=lambda f: (f.end, f.by != DEPLOYMENT, -f.margin))
        return None

    def follow(self, failed: FailedWindow, earliest: int) -> Episode:
        fired = failed.end
        for step in _steps(fired, self.test.stream.count):
            recovery = self._recovery(failed, step)
            if failed.by != DEPLOYMENT:
                whole = self._failures(self._windows(WHOLE, step, earliest), [DEPLOYMENT])
                wider = min(whole, key=lambda f: (f.end, -f.margin), default=None)
                if wider and (not recovery or wider.end <= recovery[0]):
                    failed = wider
                    recovery = self._recovery(failed, step)
            if recovery:
                return Episode(self.test.kind, fired, failed, *recovery)
        return Episode(self.test.kind, fired, failed)

    def _recovery(self, failed: FailedWindow, step: tuple[int, int]) -> tuple[int, int] | None:
        """The end and start of the first window where the slice is healthy and none fails."""
        every = self._windows(WHOLE, step, failed.end)
        recent = every.where(every.end - every.start >= _MIN_RECOVERY)
        if not len(recent.end):
            return None
        recovered = recent.where(self._recovered(failed, recent))
        for index in np.lexsort((-recovered.start, recovered.end)):
            window = recovered.where(np.array([index]))
            if not self._failures(window, self.test.slicings):
                return int(window.end[0]), int(window.start[0])
        return None

    def _recovered(self, failed: FailedWindow, recent: Windows) -> Flags:
        test, stream = self.test, self.test.stream
        # Measure the episode up to just before these windows: the window that fired overstates it.
        until = max(failed.end, (int(recent.end[0]) - 1) // _STEP * _STEP - _MIN_RECOVERY)
        before = single_window(max(failed.start, stream.offset, until - _MAX_EPISODE_SAMPLE), until)
        episode, groups = (
            test.groups(WindowRows(stream, each), failed.by, failed.name)
            for each in (before, recent)
        )
        recovered = np.full(len(recent.end), not len(episode.n))
        if failed.by in get_args(Trait) and len(episode.n):
            share = episode.rows.capped_count(episode.chosen) / episode.rows.capped_count()
            recovered = share * groups.rows.capped_count() >= _GONE_AFTER
        recovered[groups.window] = self._healthy(episode, groups) if len(groups.n) else False
        return recovered

    def _healthy(self, episode: Groups, groups: Groups) -> Flags:
        """Whether each group is within the tolerance, and clearly better than the episode was."""
        test, gap = self.test, groups.expected - groups.rate - groups.allowed
        healthy = gap <= groups.tolerance
        if not (kept := healthy | (groups.n >= LONG_WINDOW)).any():
            return healthy
        expected, observed = test.samples(groups, kept)
        # Allow for the baseline's error, or one that was lucky would never let the alert resolve.
        healthy[kept] = gap[kept] - (expected.rate - expected.low()) <= groups.tolerance[kept]
        raw = float((episode.expected - episode.rate).sum())
        size, tolerance = raw - float(episode.allowed.sum()), float(episode.tolerance.sum())
        if size <= tolerance:
            return healthy
        error = observed.rate - observed.low(test.levels(groups, DEPLOYMENT)[kept])
        # The window that fired was selected for being bad, so discount its gap.
        size -= 2 * float(np.sqrt(episode.rate * (1 - episode.rate) / episode.n).sum())
        ruled_out = min(size, max(tolerance + _CLEARLY_BETTER, size / 2))
        healthy[kept] &= gap[kept] + error < ruled_out
        if test.kind == "gap":
            healthy &= test.gap_if_unchanged(episode, groups) >= raw / 2
        return healthy

    def _windows(self, scales: Sequence[Scale], step: tuple[int, int], earliest: int) -> Windows:
        every = windows(scales, self.test.horizon, *step, earliest)
        return every.where(every.end > every.start)

    def _failures(self, tested: Windows, slicings: Sequence[str]) -> list[FailedWindow]:
        if not slicings or not len(tested.end):
            return []
        rows = WindowRows(self.test.stream, tested)
        found = [failed for by in slicings for failed in self.test.failed_windows(rows, by)]
        if found and self.test.by_owner:
            again = _Replay(self.test.by_owner)._failures(tested, slicings)
            confirmed = {(f.start, f.end, f.by, f.name) for f in again}
            return [f for f in found if (f.start, f.end, f.by, f.name) in confirmed]
        return found


def measure_gap(test: SequentialTest, began: int, fired: int) -> list[AcceptedGap]:
    """The present gap of the whole and of each slice, to be stored when the gap is accepted.

    The window that fired may start before the drop, so it is used only if later verdicts are few.
    """
    end = test.stream.count
    start = max(
        began,
        test.stream.offset,
        end - _MAX_ACCEPTED_SAMPLE,
        min(fired, end - _MIN_ACCEPTED_SAMPLE),
    )
    rows = WindowRows(test.stream, single_window(min(start, end - 1), end))
    levels = []
    for by in (DEPLOYMENT, *test.slicings):
        groups = test.groups(rows, by)
        if count := len(groups.n):
            _, observed = test.samples(groups, groups.n > 0)
            errors = observed.rate - observed.low(_UNDERESTIMATE_RISK / count)
            sizes = zip(
                _names(test, groups, by), groups.expected - groups.rate, errors, strict=True
            )
            levels += [
                AcceptedGap(by, name, float(gap), float(error)) for name, gap, error in sizes
            ]
    return levels


def has_worsened(test: SequentialTest, levels: Sequence[AcceptedGap], accepted: int) -> bool:
    """Whether the gap has grown beyond `levels` in the verdicts after the count `accepted`.

    It uses the alert's own windows and significance levels.
    """
    for step in _steps(accepted, test.stream.count):
        for scales, slicings in ((WHOLE, [DEPLOYMENT]), (SLICED, test.slicings)):
            tested = windows(scales, test.horizon, *step, accepted)
            if len(tested.end) and _exceeds(test, levels, tested, slicings):
                return True
    return False


def _exceeds(
    test: SequentialTest, levels: Sequence[AcceptedGap], tested: Windows, slicings: Sequence[str]
) -> bool:
    known = {(level.by, level.name): (max(0, level.gap), level.error) for level in levels}
    # A slice that was too small to measure must be worse than every slice that was accepted.
    worst = max(known.values(), key=lambda size: size[0] - size[1], default=(0.0, 0.0))
    rows = WindowRows(test.stream, tested)
    for by in slicings:
        groups = test.groups(rows, by)
        if not len(groups.n):
            continue
        before, error = np.array([known.get((by, n), worst) for n in _names(test, groups, by)]).T
        # The judges' error is in the accepted gap already, unless that was smaller than it.
        growth = groups.expected - groups.rate - np.maximum(before, groups.allowed)
        if (kept := growth - groups.tolerance > error).any():
            expected, observed = test.samples(groups, kept)
            level = test.levels(groups, by)[kept]
            margin = np.hypot(error[kept], observed.high(level) - observed.rate)
            if by != DEPLOYMENT:
                # The baseline's error cancels only between two windows of the same slice.
                unmeasured = np.array([(by, n) not in known for n in _names(test, groups, by)])[
                    kept
                ]
                margin = np.hypot(margin, unmeasured * (expected.rate - expected.low(level)))
            if (growth[kept] - margin > groups.tolerance[kept]).any():
                return True
    return False


def _names(test: SequentialTest, groups: Groups, by: str) -> list[str]:
    names = [""] if by == DEPLOYMENT else test.stream.slicings[by].names
    return [names[code] for code in groups.code]
