"""Runs the rule along a stream: when the alert fires, and when it resolves. No I/O."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple, get_args

import numpy as np

from evalgap.analytics.alerts.rule import DEPLOYMENT, Finding, Groups, Rule
from evalgap.analytics.alerts.schedule import LONG, SLICED, WHOLE, Scale, Windows, stretch, windows
from evalgap.analytics.alerts.stream import Flags, Spread
from evalgap.analytics.gap.census import Trait
from evalgap.analytics.store.alerts import Kind

_STEP = 1000
"""Verdicts whose windows are worked out together."""
_SHORTEST_RECOVERY = 200
_CLEARLY_BETTER = 0.1
"""Recovery must rule out a gap of this size, or half the episode's, but not a smaller episode's."""
_MISSED = 20
"""A model version or system prompt has gone when so many verdicts were due, and hardly any came."""
_REMEMBERED = 10_000
"""An episode is sized on at most so many verdicts."""


class Episode(NamedTuple):
    """One firing. Its moments are counts of verdicts."""

    kind: Kind
    fired: int
    finding: Finding
    """The slice that it is about, which is the whole deployment once that has failed the test."""
    resolved: int | None = None
    recovered: int | None = None
    """Where the verdicts that resolved it begin."""


def episodes(
    rule: Rule, after: int = 0, *, earliest: int = 0, known: Finding | None = None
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
    rule: Rule

    def first_finding(self, after: int, earliest: int) -> Finding | None:
        for step in steps(after, self.rule.stream.count):
            whole, sliced = (self._windows(scales, step, earliest) for scales in (WHOLE, SLICED))
            if found := self._findings(whole, [DEPLOYMENT]) + self._findings(
                sliced, self.rule.slicings
            ):
                return min(found, key=lambda f: (f.end, f.by != DEPLOYMENT, -f.margin))
        return None

    def follow(self, finding: Finding, earliest: int) -> Episode:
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

    def _recovery(self, finding: Finding, step: tuple[int, int]) -> tuple[int, int] | None:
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

    def _mended(self, finding: Finding, recent: Windows) -> Flags:
        rule, stream = self.rule, self.rule.stream
        # The episode as it stood before these windows, which is truer than the one that fired.
        until = max(finding.end, (int(recent.end[0]) - 1) // _STEP * _STEP - _SHORTEST_RECOVERY)
        before = stretch(max(finding.start, stream.offset, until - _REMEMBERED), until)
        episode, groups = (
            rule.groups(Spread(stream, each), finding.by, finding.name) for each in (before, recent)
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
        if not (kept := healthy | (groups.n >= LONG)).any():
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

    def _findings(self, tested: Windows, slicings: Sequence[str]) -> list[Finding]:
        if not slicings or not len(tested.end):
            return []
        spread = Spread(self.rule.stream, tested)
        found = [finding for by in slicings for finding in self.rule.findings(spread, by)]
        if found and self.rule.by_owner:
            again = _Replay(self.rule.by_owner)._findings(tested, slicings)
            confirmed = {(f.start, f.end, f.by, f.name) for f in again}
            return [f for f in found if (f.start, f.end, f.by, f.name) in confirmed]
        return found
