"""Runs the rule along a stream: when the alert fires, and when it resolves. No I/O.

Whether a gap has grown since it was accepted. No I/O; docs/alerts.md explains it.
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
"""Verdicts whose windows are worked out together."""
_SHORTEST_RECOVERY = 200
_CLEARLY_BETTER = 0.1
"""Recovery must rule out a gap of this size, or half the episode's, but not a smaller episode's."""
_MISSED = 20
"""A model version or system prompt has gone when so many verdicts were due, and hardly any came."""
_REMEMBERED = 10_000
"""An episode is sized on at most so many verdicts."""


_FEWEST, _MOST = 50, 2000
"""The verdicts on which the accepted gap is sized."""
_UNDERSIZED = 0.005
"""The chance that the whole is sized too small, and again for each slicing."""


class Episode(NamedTuple):
    """One firing. Its moments are counts of verdicts."""

    kind: AlertKind
    fired: int
    finding: FailedWindow
    """The slice that it is about, which is the whole deployment once that has failed the test."""
    resolved: int | None = None
    recovered: int | None = None
    """Where the verdicts that resolved it begin."""


def episodes(
    rule: SequentialTest, after: int = 0, *, earliest: int = 0, known: FailedWindow | None = None
) -> Iterator[Episode]:
    """Those that fire `after` a count, on verdicts after `earliest`. `known` has fired already."""
    replay = _Replay(rule)
    earliest = max(earliest, rule.stream.offset)
    after = max(after, earliest)
    while finding := known or replay.first_finding(after, earliest):
        episode, known = replay.follow(finding, earliest), None
        yield episode
        if episode.resolved is None or episode.recovered is None:
            return
        # Or the long windows would fire again on what has been mended.
        after, earliest = episode.resolved, episode.recovered


def steps(after: int, count: int) -> Iterator[tuple[int, int]]:
    """On a fixed grid, so that a replay gives the same answer wherever it starts."""
    for start in range(after - after % _STEP, count, _STEP):
        yield max(start, after), min(start + _STEP, count)


class _Replay(NamedTuple):
    rule: SequentialTest

    def first_finding(self, after: int, earliest: int) -> FailedWindow | None:
        for step in steps(after, self.rule.stream.count):
            whole, sliced = (self._windows(scales, step, earliest) for scales in (WHOLE, SLICED))
            if found := self._findings(whole, [DEPLOYMENT]) + self._findings(
                sliced, self.rule.slicings
            ):
                return min(found, key=lambda f: (f.end, f.by != DEPLOYMENT, -f.margin))
        return None

    def follow(self, finding: FailedWindow, earliest: int) -> Episode:
        fired = finding.end
        for step in steps(fired, self.rule.stream.count):
            recovery = self._recovery(finding, step)
            if finding.by != DEPLOYMENT:
                whole = self._findings(self._windows(WHOLE, step, earliest), [DEPLOYMENT])
                wider = min(whole, key=lambda f: (f.end, -f.margin), default=None)
                if wider and (not recovery or wider.end <= recovery[0]):
                    finding = wider
                    recovery = self._recovery(finding, step)
            if recovery:
                return Episode(self.rule.kind, fired, finding, *recovery)
        return Episode(self.rule.kind, fired, finding)

    def _recovery(self, finding: FailedWindow, step: tuple[int, int]) -> tuple[int, int] | None:
        """The end and start of the first window that shows the slice mended, and no other ill."""
        every = self._windows(WHOLE, step, finding.end)
        recent = every.where(every.end - every.start >= _SHORTEST_RECOVERY)
        if not len(recent.end):
            return None
        mended = recent.where(self._mended(finding, recent))
        for place in np.lexsort((-mended.start, mended.end)):
            window = mended.where(np.array([place]))
            if not self._findings(window, self.rule.slicings):
                return int(window.end[0]), int(window.start[0])
        return None

    def _mended(self, finding: FailedWindow, recent: Windows) -> Flags:
        rule, stream = self.rule, self.rule.stream
        # The episode as it stood before these windows, which is truer than the one that fired.
        until = max(finding.end, (int(recent.end[0]) - 1) // _STEP * _STEP - _SHORTEST_RECOVERY)
        before = single_window(max(finding.start, stream.offset, until - _REMEMBERED), until)
        episode, groups = (
            rule.groups(WindowRows(stream, each), finding.by, finding.name)
            for each in (before, recent)
        )
        mended = np.full(len(recent.end), not len(episode.n))
        if finding.by in get_args(Trait) and len(episode.n):
            share = episode.spread.worth(episode.chosen) / episode.spread.worth()
            mended = share * groups.spread.worth() >= _MISSED
        mended[groups.window] = self._healthy(episode, groups) if len(groups.n) else False
        return mended

    def _healthy(self, episode: Groups, groups: Groups) -> Flags:
        """Within the tolerance, and clearly better than the episode on what it was about."""
        rule, gap = self.rule, groups.expected - groups.rate - groups.allowed
        healthy = gap <= groups.tolerance
        if not (kept := healthy | (groups.n >= LONG_WINDOW)).any():
            return healthy
        expected, observed = rule.samples(groups, kept)
        # A lucky baseline shows a gap for ever.
        healthy[kept] = gap[kept] - (expected.rate - expected.low()) <= groups.tolerance[kept]
        raw = float((episode.expected - episode.rate).sum())
        size, tolerance = raw - float(episode.allowed.sum()), float(episode.tolerance.sum())
        if size <= tolerance:
            return healthy
        error = observed.rate - observed.low(rule.levels(groups, DEPLOYMENT)[kept])
        # The stretch that fired was picked for being bad.
        size -= 2 * float(np.sqrt(episode.rate * (1 - episode.rate) / episode.n).sum())
        ruled_out = min(size, max(tolerance + _CLEARLY_BETTER, size / 2))
        healthy[kept] &= gap[kept] + error < ruled_out
        if rule.kind == "gap":
            healthy &= rule.foreseen(episode, groups) >= raw / 2
        return healthy

    def _windows(self, scales: Sequence[Scale], step: tuple[int, int], earliest: int) -> Windows:
        every = windows(scales, self.rule.horizon, *step, earliest)
        return every.where(every.end > every.start)

    def _findings(self, tested: Windows, slicings: Sequence[str]) -> list[FailedWindow]:
        if not slicings or not len(tested.end):
            return []
        spread = WindowRows(self.rule.stream, tested)
        found = [finding for by in slicings for finding in self.rule.findings(spread, by)]
        if found and self.rule.by_owner:
            again = _Replay(self.rule.by_owner)._findings(tested, slicings)
            confirmed = {(f.start, f.end, f.by, f.name) for f in again}
            return [f for f in found if (f.start, f.end, f.by, f.name) in confirmed]
        return found


def measure_gap(rule: SequentialTest, began: int, fired: int) -> list[AcceptedGap]:
    """The gap as it stands. The stretch that fired may start before the drop, so it comes last."""
    end = rule.stream.count
    start = max(began, rule.stream.offset, end - _MOST, min(fired, end - _FEWEST))
    spread = WindowRows(rule.stream, single_window(min(start, end - 1), end))
    levels = []
    for by in (DEPLOYMENT, *rule.slicings):
        groups = rule.groups(spread, by)
        if count := len(groups.n):
            _, observed = rule.samples(groups, groups.n > 0)
            errors = observed.rate - observed.low(_UNDERSIZED / count)
            sizes = zip(
                _names(rule, groups, by), groups.expected - groups.rate, errors, strict=True
            )
            levels += [
                AcceptedGap(by, name, float(gap), float(error)) for name, gap, error in sizes
            ]
    return levels


def has_worsened(rule: SequentialTest, levels: Sequence[AcceptedGap], accepted: int) -> bool:
    """On the alert's own stretches and levels, among the verdicts after the count `accepted`."""
    for step in steps(accepted, rule.stream.count):
        for scales, slicings in ((WHOLE, [DEPLOYMENT]), (SLICED, rule.slicings)):
            tested = windows(scales, rule.horizon, *step, accepted)
            if len(tested.end) and _exceeds(rule, levels, tested, slicings):
                return True
    return False


def _exceeds(
    rule: SequentialTest, levels: Sequence[AcceptedGap], tested: Windows, slicings: Sequence[str]
) -> bool:
    known = {(level.by, level.name): (max(0, level.gap), level.error) for level in levels}
    # A slice that was too small to size must be worse than anything that was accepted.
    worst = max(known.values(), key=lambda size: size[0] - size[1], default=(0.0, 0.0))
    spread = WindowRows(rule.stream, tested)
    for by in slicings:
        groups = rule.groups(spread, by)
        if not len(groups.n):
            continue
        before, error = np.array([known.get((by, n), worst) for n in _names(rule, groups, by)]).T
        # The judges' error is in the accepted gap already, unless that was smaller than it.
        growth = groups.expected - groups.rate - np.maximum(before, groups.allowed)
        if (kept := growth - groups.tolerance > error).any():
            expected, observed = rule.samples(groups, kept)
            level = rule.levels(groups, by)[kept]
            margin = np.hypot(error[kept], observed.high(level) - observed.rate)
            if by != DEPLOYMENT:
                # The baseline's error cancels only between two stretches of the same slice.
                unsized = np.array([(by, n) not in known for n in _names(rule, groups, by)])[kept]
                margin = np.hypot(margin, unsized * (expected.rate - expected.low(level)))
            if (growth[kept] - margin > groups.tolerance[kept]).any():
                return True
    return False


def _names(rule: SequentialTest, groups: Groups, by: str) -> list[str]:
    names = [""] if by == DEPLOYMENT else rule.stream.slicings[by].names
    return [names[code] for code in groups.code]
