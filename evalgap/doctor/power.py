"""Estimates how long each deployment's alert would take to detect a 10-point drop.

It simulates the real sequential test on the deployment's own mix of traffic. Where the alert would
miss the drop, it says why.
"""

import dataclasses
import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from evalgap.analytics.comparison.estimate.expected import ExpectedRates
from evalgap.analytics.comparison.estimate.inputs import GapInputs
from evalgap.analytics.comparison.estimate.queries import FAIL, PASS
from evalgap.analytics.comparison.sequential.episodes import episodes
from evalgap.analytics.comparison.sequential.evaluate import sequential_tests
from evalgap.analytics.comparison.sequential.history import History, Traits, numbered, read_latest
from evalgap.analytics.comparison.sequential.test import DEPLOYMENT, SequentialTest
from evalgap.analytics.comparison.sequential.windows import (
    LONG_WINDOW,
    MAX_WINDOW,
    Ints,
    WindowRows,
    reference,
    single_window,
)
from evalgap.analytics.stats.intervals import Floats
from evalgap.doctor.check import Check, ComparableDeployment, Setup, format_days
from evalgap.settings import GapSettings

DROP = 0.1
MAX_VERDICTS = MAX_WINDOW
"""How long to wait for the alert. The test reads no longer a window, so more would add little."""

_RUNS = 25
_STAGES = (500, 1000, 2000, 4000, 8000, MAX_VERDICTS)
"""The simulation runs in stages: most drops are detected early, and later verdicts are skipped."""
_MAX_HEALTHY_VERDICTS = 10_000
_MAX_SIMULATED_ROWS = 400_000
_GIVE_UP_MARGIN = 0.03
_SYNTHETIC_ROWS = 2000

_HISTORY_ROWS = 10_000
_MIN_VERDICTS_FOR_MIX = 50
_LARGER_DROP_MARGIN = 0.06
_SLOW_DAYS, _MAX_USEFUL_DAYS = 7, 90
_MORE_VERDICTS = "Sample more traffic, raise any budget, or add rules on what your users ask about."
_MORE_PROMPTS = (
    "Add distinct eval questions on the rules that production raises most; `evalgap gap "
    "--slices` lists them."
)


class DetectionLimit(NamedTuple):
    """The smallest drop that unlimited traffic would detect, as the sum of three parts."""

    judges: float
    """The allowance for the judges' errors, and for unscored verdicts."""
    baseline: float
    tolerance: float

    @property
    def least(self) -> float:
        return sum(self)


class Power(NamedTuple):
    limit: DetectionLimit | None
    """None if the baseline covers too little of the traffic."""
    verdicts: int | None
    """The median number of verdicts until the alert fires. None if over `MAX_VERDICTS`."""


def check_detection(setup: Setup) -> Iterator[Check]:
    if not setup.comparable:
        yield Check("skipped", "No deployment has a baseline to be compared with.")
    for each in setup.comparable:
        name = each.report.deployment
        query = replace(each.batch.query, infos=[each.inputs.info])
        check = _check_deployment(
            setup, each, read_latest(setup.db, query, _HISTORY_ROWS).get(name)
        )
        days = check.figures["days"]
        if check.figures["verdicts"] and (days is None or days <= _MAX_USEFUL_DAYS):
            setup.detectable.append(each)
        yield replace(check, subject=name)


def _check_deployment(setup: Setup, each: ComparableDeployment, history: History | None) -> Check:
    own = history is not None and len(history.verdicts) >= _MIN_VERDICTS_FOR_MIX
    mix = history if own else _history_from_baseline(each.inputs)
    gap = setup.settings.gap
    limit, verdicts = power(each.inputs, gap, mix) if mix else (None, None)
    traffic = setup.traffic.get(each.report.deployment)
    # Use only the exchanges that this instrument scored; another may have scored earlier ones.
    verdicts_per_exchange = each.report.n_production / max(1, each.report.n_exchanges)
    per_day = verdicts_per_exchange * traffic.exchanges / traffic.days if traffic else 0
    days = verdicts / per_day if verdicts and per_day else None
    figures = {
        "verdicts": verdicts,
        "verdicts_a_day": per_day,
        "days": days,
        "least_drop": limit and limit.least,
    }
    if not (mix and limit):
        detail = "Its alert cannot fire, as the baseline covers none of its verdicts."
        return Check("warning", detail, _MORE_PROMPTS, figures=figures)
    if not verdicts:
        detail, fix = _why_undetected(limit)
        points = 5 * math.ceil(100 * (max(DROP, limit.least) + _LARGER_DROP_MARGIN) / 5)
        if points < 100 and (later := power(each.inputs, gap, mix, points / 100).verdicts):
            pace = f" ({format_days(later / per_day)})" if per_day else ""
            detail += f" A {points}-point drop would be caught after about {later:,}{pace}."
        return Check("warning", detail, fix, figures=figures)

    detail = f"A 10-point drop would be caught after about {verdicts:,} verdicts"
    detail += "." if own else ", if traffic is like the eval."
    if not traffic or days is None:
        detail += " It has no recent verdicts, so the time that takes is unknown."
        fix = _MORE_VERDICTS if traffic else "Run doctor again once it has traffic."
        return Check("warning", detail, fix, figures=figures)
    detail += (
        f" That takes {format_days(days)}, at the {per_day:,.{0 if per_day >= 10 else 1}f} a day "
        "of the "
        f"last {format_days(traffic.days).removeprefix('1 ')}."
    )
    if days > _SLOW_DAYS:
        return Check("warning", detail, _MORE_VERDICTS, figures=figures)
    return Check("ok", detail, figures=figures)


def _why_undetected(limit: DetectionLimit) -> tuple[str, str]:
    """Return why the alert cannot detect a drop, and the fix."""
    missed = f"A 10-point drop would not be caught in {MAX_VERDICTS:,} verdicts"
    if limit.least < 0.8 * DROP:
        return (
            f"{missed}: too many come from a few users or prompts, or their weights are too "
            "uneven.",
            "Sample at a steady rate. If your user ids identify services, turn off "
            "gap.cluster_by_user.",
        )
    fixes = (
        "Use a better --judge, or label some verdicts for `evalgap calibrate`.",
        _MORE_PROMPTS,
        "Lower gap.tolerance.",
    )
    judges, baseline, tolerance = (f"{100 * part:.1f}" for part in limit)
    return (
        f"{missed}. It takes a drop of over {100 * limit.least:.0f} points: {judges} are allowed "
        f"for the judges' error, {baseline} for the baseline's size, and {tolerance} for "
        "gap.tolerance.",
        fixes[limit.index(max(limit))],
    )


def power(
    inputs: GapInputs, settings: GapSettings, history: History, drop: float = DROP, seed: int = 0
) -> Power:
    """Simulate a drop, and return how soon the alert fires. No I/O.

    The baseline's rates are assumed true until now, and then all fall in proportion.
    """
    healthy = min(_MAX_HEALTHY_VERDICTS, inputs.scan.production.verdicts)
    latest = max(inputs.info.starts)
    history = dataclasses.replace(
        history, kinds=[kind._replace(baseline_period=latest) for kind in history.kinds], offset=0
    )

    def test_on(rows: History) -> SequentialTest | None:
        return next((r for r in sequential_tests(inputs, settings, rows) if r.kind == "gap"), None)

    future = _extend_history(history, healthy + MAX_VERDICTS)
    seen, whole = test_on(history), test_on(future)
    if not (seen and whole and (limit := _detection_limit(whole))):
        return Power(None, None)
    if limit.least > drop + _GIVE_UP_MARGIN:
        return Power(limit, None)

    random = np.random.default_rng(seed)
    waiting = list(_outcomes(whole, healthy, drop, _correlation(seen), random))
    delays: list[int] = []
    for after, until in zip((0, *_STAGES), _STAGES, strict=False):
        rows = whole.stream.rows[: healthy + until][-1] + 1
        rule = test_on(_rows(future, np.arange(rows)))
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
            return Power(limit, sorted(delays)[_RUNS // 2])
        waiting = missed
    return Power(limit, None)


def _history_from_baseline(inputs: GapInputs) -> History | None:
    """Return traffic for a deployment that has none: the baseline's mix, one user per verdict."""
    parts = [part for part in inputs.parts if part.run in inputs.info.current]
    if not parts:
        return None
    severity = {row.rule: row.severity for row in inputs.aggregates}
    kinds, codes = numbered(
        Traits(0, p.rule, p.rule_version, p.turns, p.length, "", severity[p.rule], "", "")
        for p in parts
    )
    sizes = np.array([part.n * part.copies for part in parts])
    traits = np.random.default_rng(0).choice(codes, _SYNTHETIC_ROWS, p=sizes / sizes.sum())
    ids, passes = np.arange(_SYNTHETIC_ROWS), np.full(_SYNTHETIC_ROWS, PASS)
    return History(np.c_[ids, ids, ids], passes, np.ones(len(ids)), ids, ids, ids, traits, kinds)


def _extend_history(history: History, verdicts: int) -> History:
    """Repeat the traffic with new users. A question that several users asked keeps its id."""
    size, repeats = len(history.result), -(-verdicts // len(history.verdicts))
    repeat, row = np.divmod(np.arange(min(size * repeats, _MAX_SIMULATED_ROWS)), size)
    _, first, asked = np.unique(history.question, return_index=True, return_inverse=True)
    popular = (np.bincount(asked, history.owner != history.owner[first][asked]) > 0)[asked]
    again = _rows(history, row)
    # XOR with the repeat's number keeps hashes distinct, and keeps their last bit, which marks a
    # look-alike.
    fresh = repeat << 32
    return dataclasses.replace(
        again, owner=again.owner ^ fresh, question=again.question ^ fresh * ~popular[row]
    )


def _rows(history: History, rows: Ints) -> History:
    columns = ("marks", "result", "weight", "owner", "question", "prompt", "traits")
    return dataclasses.replace(history, **{name: getattr(history, name)[rows] for name in columns})


def _detection_limit(rule: SequentialTest) -> DetectionLimit | None:
    """Return what the test subtracts from a gap even when production has no sampling error."""
    count = rule.stream.count
    groups = rule.groups(WindowRows(rule.stream, single_window(0, count)), DEPLOYMENT)
    if not len(groups.n):
        return None
    expected, _ = rule.samples(groups, groups.n > 0)
    tolerance, level = (
        groups.tolerance,
        rule.false_alarms * reference(rule.horizon, LONG_WINDOW, 0).level,
    )
    error = expected.rate - np.minimum(expected.low(), expected.low(level) + tolerance)
    return DetectionLimit(float(groups.allowed[0]), float(error[0]), float(tolerance[0]))


def _expected(rule: SequentialTest) -> Floats:
    """Return each row's expected pass rate, or NaN where the baseline does not cover it."""
    forecast = rule.against
    assert isinstance(forecast, ExpectedRates)
    return np.where(forecast.covered, forecast.rates, np.nan)[rule.stream.stratum]


def _correlation(rule: SequentialTest) -> float:
    """Return the correlation of verdicts within a cluster, beyond what their rules explain."""
    stream, expected = rule.stream, _expected(rule)
    rows = stream.rows[~np.isnan(expected[stream.rows])]
    residual = (stream.outcome[rows] == PASS) - expected[rows]
    residual -= residual.mean()
    n, total, squares = (np.bincount(stream.cluster[rows], residual**k) for k in range(3))
    shared = n > 1
    # Weight each cluster by its size, not its number of pairs, or the largest would dominate.
    together = ((total**2 - squares)[shared] / (n[shared] - 1)).sum()
    return float(np.clip(together / max(squares[shared].sum(), 1e-9), 0, 1))


def _outcomes(
    rule: SequentialTest, healthy: int, drop: float, correlation: float, random: np.random.Generator
) -> Iterator[Ints]:
    """Yield each simulated run's outcomes.

    Two verdicts of one cluster share a random draw with probability `correlation`.
    """
    stream, rows = rule.stream, rule.stream.rows
    chance = _expected(rule)[rows]
    covered = ~np.isnan(chance)
    mean = np.average(chance[covered], weights=stream.weight[rows][covered])
    chance[healthy:] *= 1 - drop / max(mean, drop)
    for _ in range(_RUNS):
        own, cluster_draw = random.random(len(rows)), random.random(len(stream.cluster))
        shared = random.random(len(rows)) < np.sqrt(correlation)
        outcome = stream.outcome.copy()
        outcome[rows] = np.where(
            np.where(shared, cluster_draw[stream.cluster[rows]], own) < chance, PASS, FAIL
        )
        yield outcome
