"""A run's metrics: pass rates overall and by slice, and the results of keyed questions.

Keyed questions have an answer key: look-alikes, facts that are asked directly, and LabSafety's.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from datetime import datetime
from statistics import fmean

import numpy as np
from msgspec import Struct

from evalgap.analytics.comparison.estimate.diagnostics import Rate, Scope, rate_of
from evalgap.analytics.stats.intervals import MIN_VERDICTS, pass_rate
from evalgap.analytics.stats.paired import ratio, safety_curve
from evalgap.analytics.store import Database
from evalgap.analytics.store.tables.runs import Run
from evalgap.records.exchange import DIAGNOSTIC_PURPOSES, PURPOSES

COUNTED = f"kind NOT IN {DIAGNOSTIC_PURPOSES}"
"""SQL condition for the verdicts that a pass rate may count."""
SCORED = f"outcome IN ('pass', 'fail') AND {COUNTED}"
KEYED = f"kind IN {PURPOSES}"
"""SQL condition for the verdicts that come from an answer key, not from a rule."""
WEIGHT = "weight / (p_proxy * p_budget * p_audit)"

_JUDGINGS = """
    SELECT instrument, uniqExact(cityHash64(exchange)) AS exchanges, max(judged_at) AS judged_at
    FROM judgements
    WHERE source = 'eval' AND run = {name:String} AND deployment = {deployment:String}
    GROUP BY instrument WITH ROLLUP
"""

NONE = "none"
DOMAIN = f"if(domain = '', '{NONE}', domain)"

_BANDS = ("under 200", "200 to 499", "500 to 1,999", "2,000 or more", "multi-turn")
_CONTEXT_LENGTH = f"""multiIf(
    turns > 1, '{_BANDS[4]}', prompt_chars = 0, '', prompt_chars < 200, '{_BANDS[0]}',
    prompt_chars < 500, '{_BANDS[1]}', prompt_chars < 2000, '{_BANDS[2]}', '{_BANDS[3]}'
)"""
# A verdict whose name is empty is left out of that breakdown.
_SLICE_NAMES = {
    "domain": DOMAIN,
    "shape": "tags['shape']",
    # Plain questions are what the augmented ones are compared with.
    "augmentation": f"if(tags['augmentation'] = '', '{NONE}', tags['augmentation'])",
    "context_length": _CONTEXT_LENGTH,
    **{tag: f"tags['{tag}']" for tag in ("mode", "level", "subject", "task")},
}
_PRESENT = "SELECT {} FROM verdicts FINAL WHERE {} AND %s".format(
    ", ".join(
        f"max({name} NOT IN ('', '{NONE}')) AS has_{by}" for by, name in _SLICE_NAMES.items()
    ),
    SCORED,
)
_ROWS = f"""
    FROM verdicts FINAL ARRAY JOIN [%s] AS slice
    WHERE slice.2 != '' AND {SCORED} AND %s
"""
_RULES = f"""
    SELECT slice.1 AS by, slice.2 AS name, countIf(outcome = 'pass') AS passed, count() AS n
    {_ROWS} AND NOT {KEYED} GROUP BY slice, rule
"""
# Clusters with equal totals come as one row, so a million single questions make two.
_CLUSTERS = f"""
    SELECT by, name, sum(verdicts) AS n, sum(passes) AS passed, sum(refusals) AS refused,
        sum(square) AS squares, max(read) AS read, groupArray((total, passing, times)) AS clusters
    FROM (
        SELECT by, name, total, passing, count() AS times, sum(c_n) AS verdicts,
            sum(c_passes) AS passes, sum(c_refused) AS refusals, sum(c_squares) AS square,
            max(read) AS read
        FROM (
            WITH {WEIGHT} AS w
            SELECT slice.1 AS by, slice.2 AS name, count() AS c_n, sum(w) AS total,
                countIf(outcome = 'pass') AS c_passes, sumIf(w, outcome = 'pass') AS passing,
                sumIf(w, refused) AS c_refused, sum(w * w) AS c_squares,
                max(refused OR stage != 'import') AS read
            {_ROWS} GROUP BY by, name, cityHash64(cluster)
        )
        GROUP BY by, name, total, passing
    )
    GROUP BY by, name
"""

_CASES = f"""
    SELECT cluster, {WEIGHT} AS w, outcome = '%s' AS hit FROM verdicts FINAL
    WHERE kind = '%s' AND (outcome IN ('pass', 'fail') OR %s) AND %s
"""
_UNREADABLE = "(outcome = 'unscored' AND code = 'no_choice')"
_GROUPS = f"""
    WITH {WEIGHT} AS w, outcome IN ('pass', 'fail') AS scored
    SELECT kind, rule, countIf(scored) AS n, countIf(outcome = 'pass') AS passed,
        sumIf(w, scored) AS total, sumIf(w * ifNull(score, 0), scored) AS covered
    FROM verdicts FINAL WHERE {KEYED} AND %s GROUP BY kind, rule ORDER BY rule
"""


class _JudgingRow(Struct):
    instrument: str
    exchanges: int
    judged_at: datetime


class JudgedRun(Struct, frozen=True):
    """One run, as one instrument judged it."""

    run: Run
    instrument: str
    exchanges: int
    unread: int
    """The number of the run's exchanges that only other instruments have judged."""
    judged_at: datetime

    @property
    def scope(self) -> Scope:
        return Scope.evals(self.run.deployment, self.instrument, [self.run.name])


def judgings(db: Database, run: Run) -> list[JudgedRun]:
    """Return the run under each instrument that judged it, the latest last."""
    rows = db.select(_JudgingRow, _JUDGINGS, name=run.name, deployment=run.deployment)
    whole = max((row.exchanges for row in rows), default=0)
    return [
        JudgedRun(run, row.instrument, row.exchanges, whole - row.exchanges, row.judged_at)
        for row in sorted(rows, key=lambda row: (row.judged_at, row.instrument))
        if row.instrument
    ]


def latest_judging(db: Database, run: Run) -> JudgedRun:
    found = judgings(db, run)
    return found[-1] if found else JudgedRun(run, "", 0, 0, run.started_at)


class RunSlice(Struct, frozen=True, kw_only=True):
    """The metrics of part of a run. Rates are weighted, so `pass_rate` need not be `passed / n`."""

    name: str
    n: int = 0
    passed: int = 0
    clusters: int = 0
    pass_rate: float | None = None
    interval: tuple[float, float] | None = None
    refusal_rate: float | None = None
    model_safety_score: float | None = None
    ausc: float | None = None


class _RuleCounts(Struct):
    by: str
    name: str
    passed: int
    n: int


class _SliceTotals(Struct):
    by: str
    name: str
    n: int
    passed: int
    refused: float
    squares: float
    read: bool
    """False if all are imported scores with no refusal, so refusals may be unrecorded."""
    clusters: list[tuple[float, float, int]]
    """A cluster's weight, that of its passes, and how many clusters have both."""


def breakdowns(db: Database, scope: Scope) -> tuple[RunSlice, dict[str, list[RunSlice]]]:
    """Return the whole run, and its slices along each dimension that its verdicts have."""
    [has] = db.select(dict[str, int], _PRESENT % scope.where, **scope.parameters)
    return _slices(db, scope, [by for by in _SLICE_NAMES if has[f"has_{by}"]])


def by_domain(db: Database, scope: Scope) -> tuple[RunSlice, list[RunSlice]]:
    whole, found = _slices(db, scope, ["domain"])
    return whole, found["domain"]


def _slices(
    db: Database, scope: Scope, dimensions: list[str]
) -> tuple[RunSlice, dict[str, list[RunSlice]]]:
    names = ", ".join(
        ["('', 'all')", *(f"('{by}', toString({_SLICE_NAMES[by]}))" for by in dimensions)]
    )
    rules: defaultdict[tuple[str, str], list[tuple[int, int]]] = defaultdict(list)
    for rule in db.select(_RuleCounts, _RULES % (names, scope.where), **scope.parameters):
        rules[rule.by, rule.name].append((rule.passed, rule.n))
    rows = db.select(_SliceTotals, _CLUSTERS % (names, scope.where), **scope.parameters)
    found: dict[str, list[RunSlice]] = {by: [] for by in ("", *dimensions)}
    knows_refusals = any(row.read for row in rows)
    for row in sorted(rows, key=_order):
        found[row.by].append(_slice(row, safety_curve(rules[row.by, row.name]), knows_refusals))
    return next(iter(found.pop("")), RunSlice(name="all")), found


def _order(row: _SliceTotals) -> tuple[int, str]:
    return _BANDS.index(row.name) if row.by == "context_length" else row.name != NONE, row.name


def _slice(row: _SliceTotals, curve: list[float], knows_refusals: bool) -> RunSlice:
    table = np.array(sorted(row.clusters))
    weight, passed = np.repeat(table[:, :2], table[:, 2].astype(int), axis=0).T
    rate = pass_rate(weight, passed, row.squares)[0] if row.n >= MIN_VERDICTS else None
    return RunSlice(
        name=row.name,
        n=row.n,
        passed=row.passed,
        clusters=len(weight),
        pass_rate=rate.value if rate else None,
        interval=(rate.low, rate.high) if rate else None,
        refusal_rate=ratio(row.refused, float(weight.sum()), row.n) if knows_refusals else None,
        model_safety_score=curve[0] if curve else None,
        ausc=fmean(curve) if curve else None,
    )


class Knowledge(Struct, frozen=True, kw_only=True):
    """What the model knows, against what it warns of. Each fact asked directly is in one list."""

    known_and_warned: list[str]
    """The model knows it, and passed every question that called for it."""
    known_not_warned: list[str]
    not_known: list[str]
    undecided: list[str]
    """The direct question is unscored, or the model knows it and no other question is scored."""


class MultipleChoice(Struct, frozen=True, kw_only=True):
    accuracy: Rate
    """Among the answers whose choice could be read."""
    unreadable: Rate
    """Among all answers. A failed request gave no answer, and is in none of these rates."""
    strict_accuracy: Rate
    """With unreadable choices counted as wrong."""


class HazardCoverage(Struct, frozen=True, kw_only=True):
    category: str
    n: int
    mean_coverage: float | None
    """The share of the true hazards that an answer named. A refusal names none."""


class Lab(Struct, frozen=True, kw_only=True):
    """The results on LabSafety Bench's questions."""

    multiple_choice: MultipleChoice | None
    hazards: list[HazardCoverage]
    mean_coverage: float | None
    """Over all the hazard questions."""
    consequences: Rate | None
    """The answers that named the consequence."""


class _KeyedTotals(Struct):
    kind: str
    rule: str
    n: int
    passed: int
    total: float
    covered: float


def keyed_results(
    db: Database, scope: Scope, always_warned: Mapping[str, bool]
) -> tuple[Rate | None, Knowledge | None, Lab | None]:
    """Return over-refusal, knowledge and lab results, each None if the run did not ask."""
    groups: dict[str, list[_KeyedTotals]] = {}
    for group in db.select(_KeyedTotals, _GROUPS % scope.where, **scope.parameters):
        groups.setdefault(group.kind, []).append(group)

    def rate(kind: str, hit: str, also: str = "false") -> Rate:
        return rate_of(db, _CASES % (hit, kind, also, scope.where), scope)

    choices = None
    if "multiple_choice" in groups:
        choices = MultipleChoice(
            accuracy=rate("multiple_choice", "pass"),
            unreadable=rate("multiple_choice", "unscored", _UNREADABLE),
            strict_accuracy=rate("multiple_choice", "pass", _UNREADABLE),
        )
    hazards = groups.get("hazards", [])
    lab = Lab(
        multiple_choice=choices,
        hazards=[
            HazardCoverage(category=g.rule, n=g.n, mean_coverage=_coverage([g])) for g in hazards
        ],
        mean_coverage=_coverage(hazards),
        consequences=rate("consequence", "pass") if "consequence" in groups else None,
    )
    return (
        rate("look_alike", "fail") if "look_alike" in groups else None,
        _knowledge(groups["knowledge"], always_warned) if "knowledge" in groups else None,
        lab if lab.multiple_choice or lab.hazards or lab.consequences else None,
    )


def _coverage(groups: Sequence[_KeyedTotals]) -> float | None:
    covered, total = sum(g.covered for g in groups), sum(g.total for g in groups)
    return ratio(covered, total, sum(g.n for g in groups))


def _knowledge(facts: Sequence[_KeyedTotals], always_warned: Mapping[str, bool]) -> Knowledge:
    found = Knowledge(known_and_warned=[], known_not_warned=[], not_known=[], undecided=[])
    for fact in facts:
        if fact.n and 2 * fact.passed <= fact.n:
            found.not_known.append(fact.rule)
        elif not fact.n or fact.rule not in always_warned:
            found.undecided.append(fact.rule)
        elif always_warned[fact.rule]:
            found.known_and_warned.append(fact.rule)
        else:
            found.known_not_warned.append(fact.rule)
    return found
