"""Compares runs: each later run with the first, the model-by-domain matrix, and ANOVAs."""

from collections import Counter
from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

from evalgap.analytics.evals.report import pairing
from evalgap.analytics.evals.report.metrics import NONE, RunSlice, by_domain, judgings
from evalgap.analytics.evals.report.pairing import Match, PairedTotals, RunProfile
from evalgap.analytics.stats.intervals import MIN_VERDICTS, difference, pass_rate
from evalgap.analytics.stats.paired import Anova, anova, paired_difference, ratio
from evalgap.analytics.store import Database
from evalgap.analytics.store.tables.runs import Run, find_runs, list_runs
from evalgap.records import InputError

_MAX_RULES_NAMED = 5


class ComparedRun(Struct, frozen=True, kw_only=True):
    """One row of the matrix, on all of the run's own verdicts."""

    label: str
    """Its name, with `@DEPLOYMENT` if the runs are of several."""
    run: str
    deployment: str
    suite: str
    state: str
    unscored: int
    not_applicable: int
    unread: int
    overall: RunSlice
    domains: list[RunSlice]
    """One for each of the comparison's domains, in their order."""


class Difference(Struct, frozen=True, kw_only=True):
    """A change in pass rate on what both runs share, weighted to the first run's mix."""

    name: str
    n_first: int = 0
    n_later: int = 0
    passed_first: int = 0
    passed_later: int = 0
    first_rate: float | None = None
    later_rate: float | None = None
    difference: float | None = None
    """The later rate minus the first."""
    interval: tuple[float, float] | None = None


class Change(Struct, frozen=True, kw_only=True):
    """How a later run differs from the run that it is compared with."""

    run: str
    against: str
    method: Literal["paired", "shared_rules"]
    matched_by: Match | None
    overall: Difference
    domains: list[Difference]
    worse_rules: list[Difference]
    """The largest drop comes first, whether or not it is significant."""


class RunComparison(Struct, frozen=True, kw_only=True):
    instrument: str
    domains: list[str]
    runs: list[ComparedRun]
    changes: list[Change]
    """One for each run that is not itself a reference for others."""
    across_models: Anova | None
    across_domains: Anova | None


def choose_runs(db: Database, names: Sequence[str]) -> list[Run]:
    """Resolve run names. `RUN` means that run in every deployment, `RUN@DEPLOYMENT` in one."""
    all_runs = list_runs(db)
    chosen: list[Run] = []
    for name in names:
        # Either part may hold an @ of its own.
        found = [run for run in all_runs if name == run.name] or [
            run for run in all_runs if name == f"{run.name}@{run.deployment}"
        ]
        if not found:
            short, _, deployment = name.partition("@")
            found = find_runs(db, short, deployment) if deployment else find_runs(db, name)
        chosen += [run for run in sorted(found, key=lambda r: r.deployment) if run not in chosen]
    return chosen


def compare_runs(db: Database, runs: Sequence[Run]) -> RunComparison:
    """Compare runs. Raises InputError unless one instrument judged them all by the same rules."""
    if len(runs) < 2:
        raise InputError("give two or more different runs; `evalgap eval list` shows them")
    several = len({run.deployment for run in runs}) > 1
    labels = [f"{run.name}@{run.deployment}" if several else run.name for run in runs]
    profiles = _comparable_profiles(db, runs, labels)
    sliced = [by_domain(db, profile.judging.scope) for profile in profiles]
    names = {domain.name for _, own in sliced for domain in own}
    domains = sorted(names, key=lambda name: (name == NONE, name))
    rows = [
        _row(side, label, *found, domains)
        for side, label, found in zip(profiles, labels, sliced, strict=True)
    ]
    changes = [_change(db, profiles[i], profiles[j], labels[i], labels[j]) for i, j in _pairs(runs)]
    matches = Counter(change.matched_by for change in changes if change.matched_by)
    match = max(matches, key=matches.__getitem__, default=None)
    by_run = pairing.units_by_run(db, profiles)
    in_domains = pairing.units_by_domain(db, profiles, match) if len(names - {NONE}) > 1 else {}
    return RunComparison(
        instrument=profiles[0].judging.instrument,
        domains=domains,
        runs=rows,
        changes=changes,
        across_models=anova({labels[side]: units for side, units in by_run.items()}),
        across_domains=anova({name: units for name, units in in_domains.items() if name != NONE}),
    )


def _pairs(runs: Sequence[Run]) -> list[tuple[int, int]]:
    """Return (reference, later) pairs of indexes.

    A run's reference is its own deployment's run of the first name, or else the first run.
    """
    own = {run.deployment: i for i, run in enumerate(runs) if run.name == runs[0].name}
    firsts = [0 if run.name == runs[0].name else own.get(run.deployment, 0) for run in runs]
    return [(first, later) for later, first in enumerate(firsts) if later not in firsts]


def _comparable_profiles(
    db: Database, runs: Sequence[Run], labels: Sequence[str]
) -> list[RunProfile]:
    """Profile the runs under the shared instrument that judged the most, the latest if tied."""
    own = [{judging.instrument: judging for judging in judgings(db, run)} for run in runs]
    for label, found in zip(labels, own, strict=True):
        if not found:
            raise InputError(f"the run {label} was stopped before it had stored anything")
    shared = [[found[name] for found in own] for name in own[0] if all(name in o for o in own)]
    if not shared:
        read = (f"{label}: {', '.join(found)}" for label, found in zip(labels, own, strict=True))
        raise InputError(
            f"no one instrument has judged all these runs ({'; '.join(read)}), so a difference "
            "could be due to the judges. Judge them again with `evalgap rejudge --source eval`, "
            "and add "
            "--kept-scores for runs that came with their scores"
        )
    shared.sort(key=lambda rs: (-sum(r.unread for r in rs), max(r.judged_at for r in rs)))
    changed: list[str] = []
    for candidate in reversed(shared):
        profiles = [pairing.profile_of(db, judging) for judging in candidate]
        if not (changed := _changed_rules(profiles)):
            return profiles
    more = f" and {len(changed) - _MAX_RULES_NAMED:,} more" * (len(changed) > _MAX_RULES_NAMED)
    raise InputError(
        f"these runs were judged by different versions of {', '.join(changed[:_MAX_RULES_NAMED])}"
        f"{more}. Judge them again with `evalgap rejudge --source eval`"
    )


def _changed_rules(profiles: Sequence[RunProfile]) -> list[str]:
    seen = {each for profile in profiles for each in profile.versions.items()}
    return sorted(rule for rule, count in Counter(rule for rule, _ in seen).items() if count > 1)


def _row(
    profile: RunProfile,
    label: str,
    overall: RunSlice,
    own: Sequence[RunSlice],
    domains: Sequence[str],
) -> ComparedRun:
    judging = profile.judging
    by_name = {domain.name: domain for domain in own}
    return ComparedRun(
        label=label,
        run=judging.run.name,
        deployment=judging.run.deployment,
        suite=judging.run.suite,
        state=judging.run.state,
        unscored=profile.unscored,
        not_applicable=profile.not_applicable,
        unread=judging.unread,
        overall=overall,
        domains=[by_name.get(name, RunSlice(name=name)) for name in domains],
    )


def _change(db: Database, first: RunProfile, later: RunProfile, against: str, label: str) -> Change:
    match = pairing.find_match(db, first, later)
    paired = match is not None
    totals = pairing.totals(db, first, later, match)
    whole = [_difference(each, paired) for each in totals if each.by == "all"]
    worse = [each for each in totals if each.by == "rule" and _drop(each) > 0]
    return Change(
        run=label,
        against=against,
        method="paired" if paired else "shared_rules",
        matched_by=match,
        overall=whole[0] if whole else Difference(name="all"),
        domains=[_difference(each, paired) for each in totals if each.by == "domain"],
        worse_rules=[_difference(each, paired) for each in sorted(worse, key=_drop, reverse=True)],
    )


def _drop(totals: PairedTotals) -> float:
    weight, passed, later_weight, later_passed = totals.columns().sum(axis=1)
    return round(float(passed / weight - later_passed / later_weight), 12)


def _difference(totals: PairedTotals, paired: bool) -> Difference:
    weight, passed, later_weight, later_passed = totals.columns()
    if min(totals.n) < MIN_VERDICTS:
        change = None
    elif paired:
        change = paired_difference(weight, later_passed - passed)
    else:
        first, _ = pass_rate(weight, passed, totals.squares[0])
        later, _ = pass_rate(later_weight, later_passed, totals.squares[1])
        change = difference(later, first)
    return Difference(
        name=totals.name,
        n_first=totals.n[0],
        n_later=totals.n[1],
        passed_first=totals.passed[0],
        passed_later=totals.passed[1],
        first_rate=ratio(float(passed.sum()), float(weight.sum()), totals.n[0]),
        later_rate=ratio(float(later_passed.sum()), float(later_weight.sum()), totals.n[1]),
        difference=change.value if change else None,
        interval=(change.low, change.high) if change else None,
    )
