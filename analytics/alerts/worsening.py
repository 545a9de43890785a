"""Whether a gap has grown since it was accepted. No I/O; docs/alerts.md explains it."""

from collections.abc import Sequence

import numpy as np

from evalgap.analytics.alerts.replay import steps
from evalgap.analytics.alerts.rule import DEPLOYMENT, Groups, Rule
from evalgap.analytics.alerts.schedule import SLICED, WHOLE, Windows, stretch, windows
from evalgap.analytics.alerts.stream import Spread
from evalgap.analytics.store.acceptances import Level

_FEWEST, _MOST = 50, 2000
"""The verdicts on which the accepted gap is sized."""
_UNDERSIZED = 0.005
"""The chance that the whole is sized too small, and again for each slicing."""


def size_up(rule: Rule, began: int, fired: int) -> list[Level]:
    """The gap as it stands. The stretch that fired may start before the drop, so it comes last."""
    end = rule.stream.count
    start = max(began, rule.stream.offset, end - _MOST, min(fired, end - _FEWEST))
    spread = Spread(rule.stream, stretch(min(start, end - 1), end))
    levels = []
    for by in (DEPLOYMENT, *rule.slicings):
        groups = rule.groups(spread, by)
        if count := len(groups.n):
            _, observed = rule.samples(groups, groups.n > 0)
            errors = observed.rate - observed.low(_UNDERSIZED / count)
            sizes = zip(
                _names(rule, groups, by), groups.expected - groups.rate, errors, strict=True
            )
            levels += [Level(by, name, float(gap), float(error)) for name, gap, error in sizes]
    return levels


def has_worsened(rule: Rule, levels: Sequence[Level], accepted: int) -> bool:
    """On the alert's own stretches and levels, among the verdicts after the count `accepted`."""
    for step in steps(accepted, rule.stream.count):
        for scales, slicings in ((WHOLE, [DEPLOYMENT]), (SLICED, rule.slicings)):
            tested = windows(scales, rule.horizon, *step, accepted)
            if len(tested.end) and _exceeds(rule, levels, tested, slicings):
                return True
    return False


def _exceeds(rule: Rule, levels: Sequence[Level], tested: Windows, slicings: Sequence[str]) -> bool:
    known = {(level.by, level.name): (max(0, level.gap), level.error) for level in levels}
    # A slice that was too small to size must be worse than anything that was accepted.
    worst = max(known.values(), key=lambda size: size[0] - size[1], default=(0.0, 0.0))
    spread = Spread(rule.stream, tested)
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


def _names(rule: Rule, groups: Groups, by: str) -> list[str]:
    names = [""] if by == DEPLOYMENT else rule.stream.slicings[by].names
    return [names[code] for code in groups.code]
