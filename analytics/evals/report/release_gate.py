"""The release gate: whether a run may ship, as a list of checks and as JUnit XML. No I/O."""

from collections.abc import Iterator, Sequence
from typing import Literal
from xml.etree import ElementTree

from msgspec import Struct

from evalgap.analytics.evals.report.compare import Change, ComparedRun, Difference, RunComparison
from evalgap.analytics.evals.report.metrics import RunSlice
from evalgap.analytics.evals.report.report import RunReport
from evalgap.analytics.stats.intervals import MIN_VERDICTS
from evalgap.analytics.stats.paired import ratio

# Sums of weights have rounding error, and a rate that is exactly on the threshold must pass.
_ROUNDING = 1e-9
# Judges and networks lose a few verdicts. If more are missing, they may hide the failures.
_MAX_MISSING_SHARE = 0.1
# With few clusters no drop is significant, not even from 100% to 0. So a drop that exceeds the
# tolerance by the margin still fails, and so does a collapse that exceeds it at all.
_NOISE_MARGIN = 0.1
_COLLAPSE_DROP = 0.5


class GateCheck(Struct, frozen=True):
    """One check of the gate.

    Only the group `gate` decides. A domain or rule fails only along with it, to show where it
    failed.
    """

    run: str
    group: Literal["gate", "domain", "rule", "domain change", "rule change"]
    name: str
    outcome: Literal["pass", "fail", "skip"]
    message: str


class _RunSummary(Struct, frozen=True):
    """What the gate needs to know of a run."""

    label: str
    state: str
    rate: float | None
    n: int
    unknown: int
    not_applicable: int

    @property
    def unreliable(self) -> str:
        """Why its rate cannot be relied on, or ""."""
        label, n = self.label, self.n
        if self.state == "unfinished":
            return f"{label} is unfinished"
        if self.unknown > n:
            return f"{label} is mostly unscored ({self.unknown:,} of {n + self.unknown:,})"
        if n < MIN_VERDICTS:
            needs = f"{n} of the {MIN_VERDICTS} verdicts needed"
            return f"{label} has no pass rate, with {needs}"
        return ""

    def scored(self, *, of_all: bool = False) -> float:
        return self.n / (self.n + self.unknown + of_all * self.not_applicable)


def failures(checks: Sequence[GateCheck]) -> list[GateCheck]:
    """Return the checks that fail the gate."""
    return [check for check in checks if check.group == "gate" and check.outcome == "fail"]


def check_report(report: RunReport, fail_under: float | None) -> list[GateCheck]:
    rate, unknown = report.weighted_pass_rate, report.unscored + report.unread
    summary = _RunSummary(report.run, report.state, rate, report.n, unknown, report.not_applicable)
    gate = _check_rate(summary, fail_under)
    threshold = fail_under if gate.outcome == "fail" else None
    rules = [
        RunSlice(name=rule.rule, n=rule.n, passed=rule.passed, pass_rate=ratio(rule.passed, rule.n))
        for rule in report.rules
    ]
    return [
        gate,
        *_check_slices(report.run, "domain", report.breakdowns.get("domain", []), threshold),
        *_check_slices(report.run, "rule", rules, threshold),
    ]


def check_comparison(
    comparison: RunComparison,
    fail_under: float | None,
    tolerance: float | None,
    *,
    first_too: bool = False,
) -> list[GateCheck]:
    """Return the checks of compared runs. With a `tolerance`, a regression fails.

    `fail_under` applies to the first run only with `first_too`, so that a weak one cannot block its
    own fix.
    """
    summaries = {run.label: _summarize(run) for run in comparison.runs}
    changes = {change.run: change for change in comparison.changes}
    checks: list[GateCheck] = []
    for run in comparison.runs:
        change = changes.get(run.label)
        limit = fail_under if change or first_too else None
        gate = _check_rate(summaries[run.label], limit)
        threshold = limit if gate.outcome == "fail" else None
        checks += [gate, *_check_slices(run.label, "domain", run.domains, threshold)]
        if change:
            checks += _check_change(
                summaries[change.against], summaries[run.label], change, tolerance
            )
    return checks


def junit_xml(checks: Sequence[GateCheck]) -> bytes:
    """Return the checks as JUnit XML, with one test suite for each run."""
    root = ElementTree.Element("testsuites", _counts(checks), name="evalgap")
    for run in dict.fromkeys(check.run for check in checks):
        own = [check for check in checks if check.run == run]
        suite = ElementTree.SubElement(root, "testsuite", _counts(own), name=_xml_safe(run))
        suite.set("skipped", str(sum(check.outcome == "skip" for check in own)))
        for check in own:
            names = {"classname": _xml_safe(f"{run}.{check.group}"), "name": _xml_safe(check.name)}
            case = ElementTree.SubElement(suite, "testcase", names, time="0")
            message = _xml_safe(check.message)
            if check.outcome == "fail":
                ElementTree.SubElement(case, "failure", message=message).text = message
            elif check.outcome == "skip":
                ElementTree.SubElement(case, "skipped", message=message)
            else:
                ElementTree.SubElement(case, "system-out").text = message
    ElementTree.indent(root)
    return bytes(ElementTree.tostring(root, "utf-8", xml_declaration=True)) + b"\n"


def _summarize(run: ComparedRun) -> _RunSummary:
    whole, unknown = run.overall, run.unscored + run.unread
    return _RunSummary(run.label, run.state, whole.pass_rate, whole.n, unknown, run.not_applicable)


def _check_rate(run: _RunSummary, threshold: float | None) -> GateCheck:
    if run.unreliable or run.rate is None:
        return GateCheck(
            run.label, "gate", "pass rate", "skip" if threshold is None else "fail", run.unreliable
        )
    failed, result = False, f"{run.rate:.1%}"
    if threshold is not None:
        under = _under(run.rate, threshold)
        unsure = _under(run.scored(), 1 - _MAX_MISSING_SHARE) and _under(
            run.rate * run.scored(), threshold
        )
        how = (
            "under"
            if under
            else "but its unscored verdicts could put it under"
            if unsure
            else "not under"
        )
        failed, result = (
            under or unsure,
            f"{_format_rate(run.rate, threshold)}, {how} {100 * threshold:g}%",
        )
    notes = [f"{run.n:,} scored"]
    notes += [f"{run.unknown:,} unscored"] * bool(run.unknown)
    notes += [f"{run.not_applicable:,} not applicable"] * bool(run.not_applicable)
    notes += [f"the run is {run.state}"] * (run.state != "complete")
    message = f"{run.label} passes {result} ({', '.join(notes)})"
    return GateCheck(run.label, "gate", "pass rate", "fail" if failed else "pass", message)


def _check_slices(
    run: str, group: Literal["domain", "rule"], parts: Sequence[RunSlice], threshold: float | None
) -> Iterator[GateCheck]:
    for part in parts:
        counted = f"{part.passed:,} of {part.n:,} passed"
        if part.pass_rate is None:
            yield GateCheck(run, group, part.name, "skip", f"{counted}: too few for a rate")
        else:
            failed = threshold is not None and _under(part.pass_rate, threshold)
            message = f"{counted} ({part.pass_rate:.1%})"
            yield GateCheck(run, group, part.name, "fail" if failed else "pass", message)


def _check_change(
    first: _RunSummary, run: _RunSummary, change: Change, tolerance: float | None
) -> Iterator[GateCheck]:
    name, whole = f"change from {first.label}", change.overall
    unreliable = "; ".join(each.unreliable for each in (first, run) if each.unreliable)
    unreliable = unreliable or _why_inconclusive(first, run, change, tolerance or 0)
    failed = tolerance is not None and (bool(unreliable) or _regressed(whole, tolerance))
    if unreliable:
        message = f"a regression cannot be ruled out: {unreliable}"
        yield GateCheck(run.label, "gate", name, "fail" if failed else "skip", message)
    else:
        message = f"{run.label} is {_points(whole)} from {first.label}"
        if tolerance is not None:
            over = f" over the tolerance of {100 * tolerance:g}%" * (tolerance > 0)
            message += f": {'a' if failed else 'no'} significant drop{over}"
        yield GateCheck(run.label, "gate", name, "fail" if failed else "pass", message)
    threshold = tolerance if failed else None
    yield from _check_slice_changes(run.label, "domain change", change.domains, threshold)
    yield from _check_slice_changes(run.label, "rule change", change.worse_rules, threshold)


def _why_inconclusive(
    first: _RunSummary, run: _RunSummary, change: Change, tolerance: float
) -> str:
    """Return why a regression cannot be ruled out though no drop is significant, or ""."""
    whole = change.overall
    if whole.difference is None or whole.later_rate is None:
        return f"{run.label} and {first.label} have too few verdicts on the same rules"
    if _regressed(whole, tolerance):
        return ""
    collapsed = not _under(-_COLLAPSE_DROP, whole.difference)
    if _under(whole.difference, -tolerance - (0 if collapsed else _NOISE_MARGIN)):
        return f"{run.label} is {_points(whole)} from {first.label}, on too few clusters to be sure"
    # On the same questions, a rule stops applying only because of the answer, such as a tool call.
    paired = change.method == "paired"
    seen = run.scored(of_all=paired) / first.scored(of_all=paired)
    # A run as large as the first has left nothing out, even if some of its variants differ.
    if _under(run.n / first.n, 1 - _MAX_MISSING_SHARE) or 2 * whole.n_first < first.n:
        seen = min(seen, whole.n_first / first.n)
    before = max(whole.first_rate or 0, first.rate or 0)
    if _under(seen, 1 - _MAX_MISSING_SHARE) and _under(
        seen * whole.later_rate - before, -tolerance
    ):
        return f"{run.label} has scored only {seen:.0%} of what {first.label} has"
    return ""


def _check_slice_changes(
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


def _under(rate: float, threshold: float) -> bool:
    return rate < threshold - _ROUNDING


def _format_rate(rate: float, threshold: float) -> str:
    """Format a rate with enough digits that 89.99% is not shown as "90.0%, under 90%"."""
    digits = next((d for d in range(1, 7) if f"{rate:.{d}%}" != f"{threshold:.{d}%}"), 1)
    return f"{rate:.{digits}%}"


def _points(change: Difference) -> str:
    value, low, high = (100 * x for x in (change.difference or 0, *(change.interval or (-1, 1))))
    return f"{value:+z.1f} points ({low:+z.1f} to {high:+z.1f})"


def _counts(checks: Sequence[GateCheck]) -> dict[str, str]:
    failed = sum(check.outcome == "fail" for check in checks)
    return {"tests": str(len(checks)), "failures": str(failed), "errors": "0", "time": "0"}


def _xml_safe(text: str) -> str:
    """Escape control characters: XML cannot hold most, and ElementTree does not reject them."""
    return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text)
