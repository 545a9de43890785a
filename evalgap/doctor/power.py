"""How soon the real alert rule would catch a drop, tried on a deployment's own traffic. No I/O."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from evalgap.analytics.alerts.evaluation import rules_of
from evalgap.analytics.alerts.history import History, Traits, numbered
from evalgap.analytics.alerts.replay import episodes
from evalgap.analytics.alerts.rule import DEPLOYMENT, Rule
from evalgap.analytics.alerts.schedule import LONG, LONGEST, Ints, reference, stretch
from evalgap.analytics.alerts.stream import Spread
from evalgap.analytics.gap.basis import Basis
from evalgap.analytics.gap.forecast import Forecast
from evalgap.analytics.gap.panel import FAIL, PASS
from evalgap.analytics.gap.statistics import Floats
from evalgap.settings import GapSettings

DROP = 0.1
PATIENCE = LONGEST
"""In verdicts. The rule reads no longer a stretch, so waiting longer adds little."""

_RUNS = 25
_STAGES = (500, 1000, 2000, 4000, 8000, PATIENCE)
"""Most drops are caught early, and later verdicts then need not be read."""
_MOST_HEALTHY = 10_000
_MOST_ROWS = 400_000
_HOPELESS = 0.03
_BASELINE_MIX = 2000


class Reach(NamedTuple):
    """The parts of the smallest drop that any amount of traffic would catch."""

    judges: float
    """The allowance for their errors, and for unscored verdicts."""
    baseline: float
    tolerance: float

    @property
    def least(self) -> float:
        return sum(self)


class Power(NamedTuple):
    reach: Reach | None
    """None if the baseline covers too little of the traffic."""
    verdicts: int | None
    """The median number until it fires. None if that is more than `PATIENCE`."""


def power(
    basis: Basis, settings: GapSettings, history: History, drop: float = DROP, seed: int = 0
) -> Power:
    """The baseline's rates are taken to be true until now, and then to fall in proportion."""
    healthy = min(_MOST_HEALTHY, basis.census.production.verdicts)
    era = max(basis.subject.starts)
    history = replace(history, kinds=[kind._replace(era=era) for kind in history.kinds], offset=0)

    def rule_on(rows: History) -> Rule | None:
        return next((r for r in rules_of(basis, settings, rows) if r.kind == "gap"), None)

    future = _continued(history, healthy + PATIENCE)
    seen, whole = rule_on(history), rule_on(future)
    if not (seen and whole and (reach := _reach(whole))):
        return Power(None, None)
    if reach.least > drop + _HOPELESS:
        return Power(reach, None)

    random = np.random.default_rng(seed)
    waiting = list(_outcomes(whole, healthy, drop, _correlation(seen), random))
    delays: list[int] = []
    for after, until in zip((0, *_STAGES), _STAGES, strict=False):
        rows = whole.stream.rows[: healthy + until][-1] + 1
        rule = rule_on(_rows(future, np.arange(rows)))
        assert rule
        missed = []
        for outcome in waiting:
            run = replace(rule, stream=replace(rule.stream, outcome=outcome[:rows]))
            if episode := next(episodes(run, healthy + after), None):
                delays.append(episode.fired - healthy)
            else:
                missed.append(outcome)
            if until == PATIENCE and len(missed) > _RUNS // 2:
                break
        if len(delays) > _RUNS // 2:
            return Power(reach, sorted(delays)[_RUNS // 2])
        waiting = missed
    return Power(reach, None)


def like_baseline(basis: Basis) -> History | None:
    """For a deployment with no traffic yet: the baseline's own mix, each verdict a new user's."""
    parts = [part for part in basis.parts if part.run in basis.subject.current]
    if not parts:
        return None
    severity = {cell.rule: cell.severity for cell in basis.cells}
    kinds, codes = numbered(
        Traits(0, p.rule, p.rule_version, p.turns, p.length, "", severity[p.rule], "", "")
        for p in parts
    )
    sizes = np.array([part.n * part.copies for part in parts])
    traits = np.random.default_rng(0).choice(codes, _BASELINE_MIX, p=sizes / sizes.sum())
    ids, passes = np.arange(_BASELINE_MIX), np.full(_BASELINE_MIX, PASS)
    return History(np.c_[ids, ids, ids], passes, np.ones(len(ids)), ids, ids, ids, traits, kinds)


def _continued(history: History, verdicts: int) -> History:
    """The same traffic again and again from new users. A question that several asked stays one."""
    size, laps = len(history.result), -(-verdicts // len(history.verdicts))
    lap, row = np.divmod(np.arange(min(size * laps, _MOST_ROWS)), size)
    _, first, asked = np.unique(history.question, return_index=True, return_inverse=True)
    popular = (np.bincount(asked, history.owner != history.owner[first][asked]) > 0)[asked]
    again = _rows(history, row)
    # Hashes stay apart when they are mixed with the lap. Their last bit marks a look-alike.
    fresh = lap << 32
    return replace(
        again, owner=again.owner ^ fresh, question=again.question ^ fresh * ~popular[row]
    )


def _rows(history: History, rows: Ints) -> History:
    columns = ("marks", "result", "weight", "owner", "question", "prompt", "traits")
    return replace(history, **{name: getattr(history, name)[rows] for name in columns})


def _reach(rule: Rule) -> Reach | None:
    """What the rule takes off a gap even where production has no error of its own."""
    count = rule.stream.count
    groups = rule.groups(Spread(rule.stream, stretch(0, count)), DEPLOYMENT)
    if not len(groups.n):
        return None
    expected, _ = rule.samples(groups, groups.n > 0)
    tolerance, level = groups.tolerance, rule.false_alarms * reference(rule.horizon, LONG, 0).level
    error = expected.rate - np.minimum(expected.low(), expected.low(level) + tolerance)
    return Reach(float(groups.allowed[0]), float(error[0]), float(tolerance[0]))


def _expected(rule: Rule) -> Floats:
    """For each row; NaN where the baseline does not cover it."""
    forecast = rule.against
    assert isinstance(forecast, Forecast)
    return np.where(forecast.covered, forecast.rates, np.nan)[rule.stream.stratum]


def _correlation(rule: Rule) -> float:
    """How alike two verdicts of one cluster are, beyond what their rules explain."""
    stream, expected = rule.stream, _expected(rule)
    rows = stream.rows[~np.isnan(expected[stream.rows])]
    residual = (stream.outcome[rows] == PASS) - expected[rows]
    residual -= residual.mean()
    n, total, squares = (np.bincount(stream.cluster[rows], residual**k) for k in range(3))
    shared = n > 1
    # Each cluster counts by its size, or the largest would decide alone.
    together = ((total**2 - squares)[shared] / (n[shared] - 1)).sum()
    return float(np.clip(together / max(squares[shared].sum(), 1e-9), 0, 1))


def _outcomes(
    rule: Rule, healthy: int, drop: float, correlation: float, random: np.random.Generator
) -> Iterator[Ints]:
    """Of each run. Two verdicts of a cluster share its luck with a chance that is `correlation`."""
    stream, rows = rule.stream, rule.stream.rows
    chance = _expected(rule)[rows]
    covered = ~np.isnan(chance)
    mean = np.average(chance[covered], weights=stream.weight[rows][covered])
    chance[healthy:] *= 1 - drop / max(mean, drop)
    for _ in range(_RUNS):
        own, luck = random.random(len(rows)), random.random(len(stream.cluster))
        shared = random.random(len(rows)) < np.sqrt(correlation)
        outcome = stream.outcome.copy()
        outcome[rows] = np.where(
            np.where(shared, luck[stream.cluster[rows]], own) < chance, PASS, FAIL
        )
        yield outcome
