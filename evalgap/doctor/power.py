"""How soon the real alert rule would catch a drop, tried on a deployment's own traffic. No I/O.

How long each deployment's alert would take to catch a 10-point drop, or why it would not.
"""

import dataclasses
import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from evalgap.analytics.comparison.estimate.expected import Forecast
from evalgap.analytics.comparison.estimate.inputs import GapInputs
from evalgap.analytics.comparison.estimate.queries import FAIL, PASS
from evalgap.analytics.comparison.sequential.episodes import episodes
from evalgap.analytics.comparison.sequential.evaluate import rules_of
from evalgap.analytics.comparison.sequential.history import History, Traits, numbered, read_latest
from evalgap.analytics.comparison.sequential.test import DEPLOYMENT, SequentialTest
from evalgap.analytics.comparison.sequential.windows import (
    LONG,
    LONGEST,
    Ints,
    Spread,
    reference,
    stretch,
)
from evalgap.analytics.stats.intervals import Floats
from evalgap.doctor.check import Check, Comparable, Setup, length
from evalgap.settings import GapSettings

DROP = 0.1
MAX_VERDICTS = LONGEST
"""In verdicts. The rule reads no longer a stretch, so waiting longer adds little."""

_RUNS = 25
_STAGES = (500, 1000, 2000, 4000, 8000, MAX_VERDICTS)
"""Most drops are caught early, and later verdicts then need not be read."""
_MOST_HEALTHY = 10_000
_MOST_ROWS = 400_000
_HOPELESS = 0.03
_BASELINE_MIX = 2000


_ROWS = 10_000
_FEWEST_FOR_A_MIX = 50
_WELL_BEYOND = 0.06
_SLOW_DAYS, _USELESS_DAYS = 7, 90
_MORE_VERDICTS = "Sample more traffic, raise any budget, or add rules on what your users ask about."
_MORE_PROMPTS = (
    "Add distinct eval questions on the rules that production raises most, as `evalgap gap "
    "--slices` lists them."
)


class DetectionLimit(NamedTuple):
    """The parts of the smallest drop that any amount of traffic would catch."""

    judges: float
    """The allowance for their errors, and for unscored verdicts."""
    baseline: float
    tolerance: float

    @property
    def least(self) -> float:
        return sum(self)


class Power(NamedTuple):
    reach: DetectionLimit | None
    """None if the baseline covers too little of the traffic."""
    verdicts: int | None
    """The median number until it fires. None if that is more than `PATIENCE`."""


def power(
    basis: GapInputs, settings: GapSettings, history: History, drop: float = DROP, seed: int = 0
) -> Power:
    """The baseline's rates are taken to be true until now, and then to fall in proportion."""
    healthy = min(_MOST_HEALTHY, basis.census.production.verdicts)
    era = max(basis.subject.starts)
    history = dataclasses.replace(
        history, kinds=[kind._replace(era=era) for kind in history.kinds], offset=0
    )

    def rule_on(rows: History) -> SequentialTest | None:
        return next((r for r in rules_of(basis, settings, rows) if r.kind == "gap"), None)

    future = _continued(history, healthy + MAX_VERDICTS)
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
            run = dataclasses.replace(
                rule, stream=dataclasses.replace(rule.stream, outcome=outcome[:rows])
            )
            if episode := next(episodes(run, healthy + after), None):
                delays.append(episode.fired - healthy)
            else:
                missed.append(outcome)
            if until == MAX_VERDICTS and len(missed) > _RUNS // 2:
                break
        if len(delays) > _RUNS // 2:
            return Power(reach, sorted(delays)[_RUNS // 2])
        waiting = missed
    return Power(reach, None)


def like_baseline(basis: GapInputs) -> History | None:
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
    return dataclasses.replace(
        again, owner=again.owner ^ fresh, question=again.question ^ fresh * ~popular[row]
    )


def _rows(history: History, rows: Ints) -> History:
    columns = ("marks", "result", "weight", "owner", "question", "prompt", "traits")
    return dataclasses.replace(history, **{name: getattr(history, name)[rows] for name in columns})


def _reach(rule: SequentialTest) -> DetectionLimit | None:
    """What the rule takes off a gap even where production has no error of its own."""
    count = rule.stream.count
    groups = rule.groups(Spread(rule.stream, stretch(0, count)), DEPLOYMENT)
    if not len(groups.n):
        return None
    expected, _ = rule.samples(groups, groups.n > 0)
    tolerance, level = groups.tolerance, rule.false_alarms * reference(rule.horizon, LONG, 0).level
    error = expected.rate - np.minimum(expected.low(), expected.low(level) + tolerance)
    return DetectionLimit(float(groups.allowed[0]), float(error[0]), float(tolerance[0]))


def _expected(rule: SequentialTest) -> Floats:
    """For each row; NaN where the baseline does not cover it."""
    forecast = rule.against
    assert isinstance(forecast, Forecast)
    return np.where(forecast.covered, forecast.rates, np.nan)[rule.stream.stratum]


def _correlation(rule: SequentialTest) -> float:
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
    rule: SequentialTest, healthy: int, drop: float, correlation: float, random: np.random.Generator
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


def check_detection(setup: Setup) -> Iterator[Check]:
    if not setup.comparable:
        yield Check("skipped", "No deployment has a baseline to be compared with.")
    for each in setup.comparable:
        name = each.report.deployment
        panel = replace(each.batch.panel, subjects=[each.basis.subject])
        check = _estimate(setup, each, read_latest(setup.db, panel, _ROWS).get(name))
        days = check.figures["days"]
        if check.figures["verdicts"] and (days is None or days <= _USELESS_DAYS):
            setup.catching.append(each)
        yield replace(check, subject=name)


def _estimate(setup: Setup, each: Comparable, history: History | None) -> Check:
    own = history is not None and len(history.verdicts) >= _FEWEST_FOR_A_MIX
    mix = history if own else like_baseline(each.basis)
    gap = setup.settings.gap
    reach, verdicts = power(each.basis, gap, mix) if mix else (None, None)
    traffic = setup.traffic.get(each.report.deployment)
    # Of the exchanges that this instrument read, as another may have read the earlier ones.
    each_exchange = each.report.n_production / max(1, each.report.n_exchanges)
    a_day = each_exchange * traffic.exchanges / traffic.days if traffic else 0
    days = verdicts / a_day if verdicts and a_day else None
    figures = {
        "verdicts": verdicts,
        "verdicts_a_day": a_day,
        "days": days,
        "least_drop": reach and reach.least,
    }
    if not (mix and reach):
        detail = "Its alert cannot fire, as the baseline covers none of its verdicts."
        return Check("warning", detail, _MORE_PROMPTS, figures=figures)
    if not verdicts:
        detail, mend = _why_not(reach)
        points = 5 * math.ceil(100 * (max(DROP, reach.least) + _WELL_BEYOND) / 5)
        if points < 100 and (later := power(each.basis, gap, mix, points / 100).verdicts):
            pace = f" ({length(later / a_day)})" if a_day else ""
            detail += f" A {points}-point drop would be caught after about {later:,}{pace}."
        return Check("warning", detail, mend, figures=figures)

    detail = f"A 10-point drop would be caught after about {verdicts:,} verdicts"
    detail += "." if own else ", if traffic is like the eval."
    if not traffic or days is None:
        detail += " It has had none lately, so the time is not known."
        mend = _MORE_VERDICTS if traffic else "Run doctor again once it has traffic."
        return Check("warning", detail, mend, figures=figures)
    detail += (
        f" That takes {length(days)}, at the {a_day:,.{0 if a_day >= 10 else 1}f} a day of the "
        f"last {length(traffic.days).removeprefix('1 ')}."
    )
    if days > _SLOW_DAYS:
        return Check("warning", detail, _MORE_VERDICTS, figures=figures)
    return Check("ok", detail, figures=figures)


def _why_not(reach: DetectionLimit) -> tuple[str, str]:
    """And how to mend it."""
    missed = f"A 10-point drop would not be caught in {MAX_VERDICTS:,} verdicts"
    if reach.least < 0.8 * DROP:
        return (
            f"{missed}: too many repeat a few users or prompts, or their weights are too uneven.",
            "Sample at a steady rate. If user ids are services', turn off gap.cluster_by_user.",
        )
    mends = (
        "Use a better --judge, or label some verdicts for `evalgap calibrate`.",
        _MORE_PROMPTS,
        "Lower gap.tolerance.",
    )
    judges, baseline, tolerance = (f"{100 * part:.1f}" for part in reach)
    return (
        f"{missed}. It takes a drop of over {100 * reach.least:.0f} points: {judges} are allowed "
        f"for the judges' error, {baseline} for the baseline's size, and {tolerance} tolerated.",
        mends[reach.index(max(reach))],
    )
