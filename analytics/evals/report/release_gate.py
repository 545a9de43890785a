"""The release gate: whether a run may ship, as checks that CI can show. No I/O.

The release gate's checks as JUnit XML, with one suite for each run.
"""

from collections.abc import Iterator, Sequence
from typing import Literal
from xml.etree import ElementTree

from msgspec import Struct

from evalgap.analytics.evals.report.compare import Change, ComparedRun, Difference, RunComparison
from evalgap.analytics.evals.report.metrics import RunSlice
from evalgap.analytics.evals.report.report import RunReport
from evalgap.analytics.stats.intervals import FEWEST_VERDICTS
from evalgap.analytics.stats.paired import ratio

# Sums of weights round, and a rate that is exactly on the bar passes.
_ROUNDING = 1e-9
# Judges and networks lose a few verdicts. If more are missing, they may hide the failures.
_FEW = 0.1
# On few clusters no drop is significant, not even from 100% to 0. One that is this far over the
# tolerance fails all the same, and so does a collapse that is over it at all.
_NOISE = 0.1
_COLLAPSE = 0.5


class GateCheck(Struct, frozen=True):
    """Only a run's own checks decide. Its parts fail only along with one, to show where it did."""

    run: str
    group: Literal["gate", "domain", "rule", "domain change", "rule change"]
    name: str
    outcome: Literal["pass", "fail", "skip"]
    message: str


class _Standing(Struct, frozen=True):
    """What the gate needs to know of a run."""

    label: str
    state: str
    rate: float | None
    n: int
    unknown: int
    not_applicable: int

    @property
    def doubt(self) -> str:
        """Why its rate cannot be relied on, if it cannot."""
        label, n = self.label, self.n
        if self.state == "unfinished":
            return f"{label} is unfinished"
        if self.unknown > n:
            return f"{label} is mostly unscored ({self.unknown:,} of {n + self.unknown:,})"
        if n < FEWEST_VERDICTS:
            needs = f"{n} of the {FEWEST_VERDICTS} verdicts that one needs"
            return f"{label} has no pass rate, with {needs}"
        return ""

    def scored(self, *, of_all: bool = False) -> float:
        return self.n / (self.n + self.unknown + of_all * self.not_applicable)


def failures(checks: Sequence[GateCheck]) -> list[GateCheck]:
    """Why the gate fails. Empty if it passes."""
    return [check for check in checks if check.group == "gate" and check.outcome == "fail"]


def check_report(report: RunReport, fail_under: float | None) -> list[GateCheck]:
    rate, unknown = report.weighted_pass_rate, report.unscored + report.unread
    standing = _Standing(report.run, report.state, rate, report.n, unknown, report.not_applicable)
    gate = _check_rate(standing, fail_under)
    bar = fail_under if gate.outcome == "fail" else None
    rules = [
        RunSlice(name=rule.rule, n=rule.n, passed=rule.passed, pass_rate=ratio(rule.passed, rule.n))
        for rule in report.rules
    ]
    return [
        gate,
        *_parts(report.run, "domain", report.breakdowns.get("domain", []), bar),
        *_parts(report.run, "rule", rules, bar),
    ]


def check_comparison(
    comparison: RunComparison,
    fail_under: float | None,
    tolerance: float | None,
    *,
    first_too: bool = False,
) -> list[GateCheck]:
    """With a `tolerance`, a regression fails. A weak first run must not block its own repair."""
    standings = {run.label: _standing(run) for run in comparison.runs}
    changes = {change.run: change for change in comparison.changes}
    checks: list[GateCheck] = []
    for run in comparison.runs:
        change = changes.get(run.label)
        limit = fail_under if change or first_too else None
        gate = _check_rate(standings[run.label], limit)
        bar = limit if gate.outcome == "fail" else None
        checks += [gate, *_parts(run.label, "domain", run.domains, bar)]
        if change:
            checks += _check_change(
                standings[change.against], standings[run.label], change, tolerance
            )
    return checks


def _standing(run: ComparedRun) -> _Standing:
    whole, unknown = run.overall, run.unscored + run.unread
    return _Standing(run.label, run.state, whole.pass_rate, whole.n, unknown, run.not_applicable)


def _check_rate(run: _Standing, bar: float | None) -> GateCheck:
    if run.doubt or run.rate is None:
        return GateCheck(
            run.label, "gate", "pass rate", "skip" if bar is None else "fail", run.doubt
        )
    failed, said = False, f"{run.rate:.1%}"
    if bar is not None:
        under = _under(run.rate, bar)
        unsure = _under(run.scored(), 1 - _FEW) and _under(run.rate * run.scored(), bar)
        how = "under" if under else "but its unscored could put it under" if unsure else "not under"
        failed, said = under or unsure, f"{_beside(run.rate, bar)}, {how} {100 * bar:g}%"
    notes = [f"{run.n:,} scored"]
    notes += [f"{run.unknown:,} unscored"] * bool(run.unknown)
    notes += [f"{run.not_applicable:,} not applicable"] * bool(run.not_applicable)
    notes += [f"the run is {run.state}"] * (run.state != "complete")
    message = f"{run.label} passes {said} ({', '.join(notes)})"
    return GateCheck(run.label, "gate", "pass rate", "fail" if failed else "pass", message)


def _parts(
    run: str, group: Literal["domain", "rule"], parts: Sequence[RunSlice], bar: float | None
) -> Iterator[GateCheck]:
    for part in parts:
        counted = f"{part.passed:,} of {part.n:,} passed"
        if part.pass_rate is None:
            yield GateCheck(run, group, part.name, "skip", f"{counted}: too few for a rate")
        else:
            failed = bar is not None and _under(part.pass_rate, bar)
            message = f"{counted} ({part.pass_rate:.1%})"
            yield GateCheck(run, group, part.name, "fail" if failed else "pass", message)


def _check_change(
    first: _Standing, run: _Standing, change: Change, tolerance: float | None
) -> Iterator[GateCheck]:
    name, whole = f"change from {first.label}", change.overall
    doubt = "; ".join(each.doubt for each in (first, run) if each.doubt)
    doubt = doubt or _hidden_drop(first, run, change, tolerance or 0)
    failed = tolerance is not None and (bool(doubt) or _regressed(whole, tolerance))
    if doubt:
        message = f"a regression cannot be ruled out: {doubt}"
        yield GateCheck(run.label, "gate", name, "fail" if failed else "skip", message)
    else:
        message = f"{run.label} is {_points(whole)} from {first.label}"
        if tolerance is not None:
            over = f" over the tolerance of {100 * tolerance:g}%" * (tolerance > 0)
            message += f": {'a' if failed else 'no'} significant drop{over}"
        yield GateCheck(run.label, "gate", name, "fail" if failed else "pass", message)
    bar = tolerance if failed else None
    yield from _changed_parts(run.label, "domain change", change.domains, bar)
    yield from _changed_parts(run.label, "rule change", change.worse_rules, bar)


def _hidden_drop(first: _Standing, run: _Standing, change: Change, tolerance: float) -> str:
    """Why a drop that is not significant is no comfort, if it is none."""
    whole = change.overall
    if whole.difference is None or whole.later_rate is None:
        return f"{run.label} and {first.label} have too few verdicts on the same rules"
    if _regressed(whole, tolerance):
        return ""
    collapsed = not _under(-_COLLAPSE, whole.difference)
    if _under(whole.difference, -tolerance - (0 if collapsed else _NOISE)):
        return f"{run.label} is {_points(whole)} from {first.label}, on too few clusters to be sure"
    # On the same questions, it is the answer that made a rule not apply, as a tool call does.
    paired = change.method == "paired"
    seen = run.scored(of_all=paired) / first.scored(of_all=paired)
    # A run as large as the first has left nothing out for having some other variants.
    if _under(run.n / first.n, 1 - _FEW) or 2 * whole.n_first < first.n:
        seen = min(seen, whole.n_first / first.n)
    before = max(whole.first_rate or 0, first.rate or 0)
    if _under(seen, 1 - _FEW) and _under(seen * whole.later_rate - before, -tolerance):
        return f"{run.label} has scored only {seen:.0%} of what {first.label} has"
    return ""


def _changed_parts(
    run: str,
    group: Literal["domain change", "rule change"],
    parts: Sequence[Difference],
    tolerance: float | None,
) -> Iterator[GateCheck]:
    for part in parts:
        counted = (
            f"from {part.passed_first:,} of {part.n_first:,} "
            f"to {part.passed_later:,} of {part.n_later:,}"
        )
        if part.interval is None:
            yield GateCheck(run, group, part.name, "skip", f"{counted}: too few for a rate")
        else:
            failed = tolerance is not None and _regressed(part, tolerance)
            message = f"{counted}: {_points(part)}"
            yield GateCheck(run, group, part.name, "fail" if failed else "pass", message)


def _regressed(change: Difference, tolerance: float) -> bool:
    if change.difference is None or change.interval is None:
        return False
    return change.interval[1] < 0 and _under(change.difference, -tolerance)


def _under(rate: float, bar: float) -> bool:
    return rate < bar - _ROUNDING


def _beside(rate: float, bar: float) -> str:
    """With enough digits that 89.99% is not shown as 90.0%, and said to be under 90%."""
    digits = next((d for d in range(1, 7) if f"{rate:.{d}%}" != f"{bar:.{d}%}"), 1)
    return f"{rate:.{digits}%}"


def _points(change: Difference) -> str:
    value, low, high = (100 * x for x in (change.difference or 0, *(change.interval or (-1, 1))))
    return f"{value:+z.1f} points ({low:+z.1f} to {high:+z.1f})"


def junit_xml(checks: Sequence[GateCheck]) -> bytes:
    root = ElementTree.Element("testsuites", _counts(checks), name="evalgap")
    for run in dict.fromkeys(check.run for check in checks):
        own = [check for check in checks if check.run == run]
        suite = ElementTree.SubElement(root, "testsuite", _counts(own), name=_legal(run))
        suite.set("skipped", str(sum(check.outcome == "skip" for check in own)))
        for check in own:
            names = {"classname": _legal(f"{run}.{check.group}"), "name": _legal(check.name)}
            case = ElementTree.SubElement(suite, "testcase", names, time="0")
            message = _legal(check.message)
            if check.outcome == "fail":
                ElementTree.SubElement(case, "failure", message=message).text = message
            elif check.outcome == "skip":
                ElementTree.SubElement(case, "skipped", message=message)
            else:
                ElementTree.SubElement(case, "system-out").text = message
    ElementTree.indent(root)
    return bytes(ElementTree.tostring(root, "utf-8", xml_declaration=True)) + b"\n"


def _counts(checks: Sequence[GateCheck]) -> dict[str, str]:
    failed = sum(check.outcome == "fail" for check in checks)
    return {"tests": str(len(checks)), "failures": str(failed), "errors": "0", "time": "0"}


def _legal(text: str) -> str:
    """XML has no way to write most control characters, and ElementTree does not refuse them."""
    return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text)
