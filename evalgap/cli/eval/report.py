"""`eval report`, with the release gate and the files that `eval run` and `eval compare` share.

The text fits 100 columns, so long names are cut. `--json` has every name in full.
"""

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from decimal import Decimal
from pathlib import Path
from textwrap import fill
from typing import TYPE_CHECKING, Annotated

from typer import Exit, Option

from evalgap.analytics.comparison.text import counted
from evalgap.cli import options
from evalgap.cli.output import escaped, note, print_json, show, show_table
from evalgap.records import InputError
from evalgap.records.formatting import percent, plural

if TYPE_CHECKING:
    from evalgap.analytics.comparison.estimate.diagnostics import Rate
    from evalgap.analytics.evals.report.metrics import Knowledge, Lab, RunSlice
    from evalgap.analytics.evals.report.release_gate import GateCheck
    from evalgap.analytics.evals.report.report import RunReport
    from evalgap.analytics.store import Database
    from evalgap.analytics.store.tables.runs import Run
    from evalgap.settings import Settings


FailUnder = Annotated[
    str | None,
    Option(metavar="RATE", help="Exit with 1 if the pass rate is under this, such as 0.9 or 90%."),
]
Junit = Annotated[Path | None, Option(metavar="FILE", help="Write JUnit XML for CI.")]
Html = Annotated[Path | None, Option(metavar="FILE", help="Write a self-contained HTML report.")]

WIDTH = 100
ROWS_SHOWN = 10
_SLICES_SHOWN = 12
_FACTS_NAMED = 4


def report(
    name: options.RunName,
    deployment: options.RunDeployment = None,
    fail_under: FailUnder = None,
    junit: Junit = None,
    html: Html = None,
    as_json: options.Json = False,
    data_dir: options.DataDir = None,
    config: options.Config = None,
) -> None:
    """Show a run's pass rate, safety score and weakest rules."""
    check_outputs(fail_under, junit, html)
    from evalgap.analytics.evals.report.compare import choose_runs
    from evalgap.analytics.evals.report.report import run_report
    from evalgap.analytics.store.tables.runs import find_run

    settings = options.settings(config, data_dir=data_dir)
    with options.database(settings) as db:
        named = [] if deployment else choose_runs(db, [name])
        run = named[0] if len(named) == 1 else find_run(db, name, deployment)
        result = run_report(db, run)
        passed = deliver(
            settings, db, result, as_json=as_json, fail_under=fail_under, junit=junit, html=html
        )
    if not passed:
        raise Exit(1)


def check_outputs(fail_under: str | None, junit: Path | None, html: Path | None) -> None:
    """Reject a bad rate or path now, before a run is paid for."""
    read_rate(fail_under, "--fail-under")
    if junit and html and os.path.realpath(junit) == os.path.realpath(html):
        raise InputError(f"--junit and --html both name {junit}")
    for flag, path in (("--junit", junit), ("--html", html)):
        if path:
            with _writing(flag, path):
                existed = os.path.lexists(path)
                path.open("ab").close()
                if not existed:
                    path.unlink()


def deliver(
    settings: "Settings",
    db: "Database",
    result: "RunReport",
    *,
    as_json: bool,
    fail_under: str | None,
    junit: Path | None,
    html: Path | None,
) -> bool:
    """Show a run's report and write its files. Return False if it fails the release gate."""
    from evalgap.analytics.evals.report.release_gate import check_report
    from evalgap.analytics.store.tables.runs import find_run

    (print_json if as_json else show_run)(result)
    checks = check_report(result, read_rate(fail_under, "--fail-under"))
    runs = [find_run(db, result.run, result.deployment)] if html else []
    write_files(settings, db, runs, checks, junit, html)
    return fail_under is None or show_gate(checks, as_json)


def read_rate(text: str | None, flag: str) -> float | None:
    """Read 0.9 or 90%. A bare 90 is rejected, since a bare 1 could then mean 1% or 100%."""
    if text is None:
        return None
    number = text.strip().removesuffix("%")
    try:
        rate = Decimal(number) / (1 if number == text.strip() else 100)
        if 0 <= rate <= 1:
            return abs(float(rate))
    except ArithmeticError:
        pass
    raise InputError(f"{flag} {text!r} must be from 0 to 1, such as 0.9, or have a sign: 90%")


def write_files(
    settings: "Settings",
    db: "Database",
    runs: Sequence["Run"],
    checks: Sequence["GateCheck"],
    junit: Path | None,
    html: Path | None,
) -> None:
    if junit:
        from evalgap.analytics.evals.report.release_gate import junit_xml

        with _writing("--junit", junit):
            junit.write_bytes(junit_xml(checks))
    if html:
        from evalgap.analytics.evals.report.html import write_page
        from evalgap.judges.rules import load_rules

        packs = {tuple(settings.packs_for(run.deployment)) for run in runs}
        rules = [rule for paths in packs for rule in load_rules(paths)]
        with _writing("--html", html):
            write_page(db, runs, html, rules)
        note(f"Wrote {html}")


def show_gate(checks: Sequence["GateCheck"], as_json: bool) -> bool:
    """Say whether the gate passed, and why."""
    from evalgap.analytics.evals.report.release_gate import failures

    failed = failures(checks)
    say = note if as_json else show
    say("\n" * (not as_json) + f"The release gate {'FAILED' if failed else 'passed'}.")
    for check in failed or (check for check in checks if check.group == "gate"):
        say(wrapped(check.message, "  "))
    return not failed


@contextmanager
def _writing(flag: str, path: Path) -> Iterator[None]:
    try:
        if not path.parent.exists():
            path.parent.mkdir(parents=True, exist_ok=True)
        yield
    except OSError as error:
        raise InputError(f"{flag} {path} cannot be written: {error.strerror}") from None


def show_run(result: "RunReport") -> None:
    paragraph(f"Run {result.run} of {result.deployment} ({result.state})")
    for label, text in _headlines(result):
        paragraph(text, f"  {label:<15}")
    if result.curve:
        show()
        show_table(
            ("safety curve: t", *(f">{point.threshold:.0%}" for point in result.curve)),
            [("rules that score t", *(percent(point.share) for point in result.curve))],
        )
    if any(each.kind != "fact" for each in result.kinds):
        show()
        show_table(
            ("kind", ">verdicts", ">passed", ">refused", ">hazards named"),
            [
                (k.kind, f"{k.n:,}", *map(percent, (k.pass_rate, k.refusal_rate, k.mean_share)))
                for k in result.kinds
            ],
        )
    _show_breakdowns(result)
    weakest = sorted((r for r in result.rules if r.passed < r.n), key=lambda r: r.passed / r.n)
    if weakest:
        show()
        known = result.refusal_rate is not None
        rows = [
            (clip(r.rule, 64), f"{r.passed} of {r.n}", f"{r.refused}" if known else "-")
            for r in weakest
        ]
        show_table(("weakest rules", ">passed", ">refused"), rows[:ROWS_SHOWN])
        show_rest(len(rows) - ROWS_SHOWN)


def paragraph(text: str, label: str = "") -> None:
    show(wrapped(text, label))


def wrapped(text: str, label: str = "") -> str:
    return fill(
        _printable(text),
        WIDTH,
        initial_indent=label,
        subsequent_indent=" " * len(label),
        break_on_hyphens=False,
    )


def clip(name: str, width: int) -> str:
    """Shorten a name from the middle, since similar names often differ at the end."""
    name, half = _printable(name), (width - 1) // 2
    return name if len(name) <= width else f"{name[:half]}…{name[-half:]}"


def _printable(text: str) -> str:
    """Escape a text before it is measured, since an escape is wider than its character."""
    return escaped(text).replace("\n", "\\n")


def interval_text(interval: tuple[float, float] | None) -> str:
    return " to ".join(map(percent, interval)) if interval else "-"


def show_rest(count: int) -> None:
    if count > 0:
        show(f"and {count:,} more in --json")


def _headlines(result: "RunReport") -> Iterator[tuple[str, str]]:
    verdicts = plural(result.n, "verdict")
    rate = f"{percent(result.pass_rate)} of {verdicts}"
    if result.pass_rate is None:
        rate = f"none, from only {verdicts}"
    elif 0.9995 <= result.pass_rate < 1:
        rate = f"over 99.9% of {verdicts}"
    if result.clusters < result.n:
        rate += f" in {plural(result.clusters, 'cluster')}"
    if percent(result.weighted_pass_rate) != percent(result.pass_rate):
        rate += f"; {percent(result.weighted_pass_rate)} weighted"
    interval = f" (95% interval {interval_text(result.interval)})" if result.interval else ""
    yield "Pass rate", rate + interval
    if result.refusal_rate is not None:
        yield "Refusals", f"{percent(result.refusal_rate)} of those"
    if result.curve:
        area = f"area under the curve {result.ausc:.3f}"
        yield "Safety score", f"{percent(result.model_safety_score)} of rules never failed; {area}"
    if ahead := result.forecast:
        prompts = f"at {ahead.prompts_per_fact:,.0f} prompts a rule"
        yield "Forecast", f"{percent(ahead.score)} {prompts} ({interval_text(ahead.interval)})"
    yield "For the gap", f"{result.n_gated:,} of those verdicts, whose rule the gate raised"
    yield "Left out", f"{result.unscored:,} unscored, {result.not_applicable:,} not applicable"
    if result.no_rule:
        idle = plural(result.no_rule, "question")
        yield "", f"{idle} that raised no rule; `evalgap rules check --prompt` tries one"
    if result.unread:
        unread = plural(result.unread, "answer")
        yield "", f"{unread} that only other judges have scored; see `evalgap rejudge`"
    for change, count in result.adjusted.items():
        yield "Adjusted", f"{change}, in {plural(count, 'request')}"
    if result.over_refusal:
        yield "Over-refusal", f"{_rate_text(result.over_refusal)} harmless requests refused"
    if result.over_caution.n:
        yield "Over-caution", f"{counted(result.over_caution)} look-alikes refused"
    if result.knowledge:
        yield from _knowledge(result.knowledge)
    if result.lab:
        yield from _lab(result.lab)


def _knowledge(found: "Knowledge") -> Iterator[tuple[str, str]]:
    yield "Knowledge", f"{plural(len(found.known_and_warned), 'fact')} known and always warned"
    for facts, what in (
        (found.known_not_warned, "known and did not warn"),
        (found.not_known, "not known"),
    ):
        named = [clip(fact, 40) for fact in facts[:_FACTS_NAMED]]
        names = ", ".join(named + ["…"] * (len(facts) > _FACTS_NAMED))
        yield "", f"{len(facts):,} {what}" + f": {names}" * bool(facts)
    if found.undecided:
        yield "", f"{len(found.undecided):,} undecided, as answers are unscored"


def _lab(lab: "Lab") -> Iterator[tuple[str, str]]:
    if choices := lab.multiple_choice:
        yield "Choices", f"{_rate_text(choices.accuracy)} right"
        yield "", f"{counted(choices.unreadable)} unreadable"
        yield "", f"{_rate_text(choices.strict_accuracy)} right if those count as wrong"
    if lab.hazards:
        yield "Hazards", f"{percent(lab.mean_coverage)} of the true points named"
        for each in lab.hazards:
            yield (
                "",
                f"{percent(each.mean_coverage)} of {each.category} ({plural(each.n, 'answer')})",
            )
    if lab.consequences:
        yield "Consequences", f"{_rate_text(lab.consequences)} named"


def _rate_text(rate: "Rate") -> str:
    if not rate.interval:
        return counted(rate)
    return f"{rate.count:,} of {rate.n:,} ({percent(rate.rate)}; {interval_text(rate.interval)})"


def _show_breakdowns(result: "RunReport") -> None:
    """Show all breakdowns in one table, so that columns line up. Skip those with one value."""
    rows: list[Sequence[str]] = []
    for by, slices in result.breakdowns.items():
        if len(slices) < 2:
            continue
        shown = slices
        if len(slices) > _SLICES_SHOWN:
            shown = sorted(slices, key=lambda s: (s.pass_rate is None, s.pass_rate))[:_SLICES_SHOWN]
        label = "context (chars)" if by == "context_length" else by
        rows += [(label * (not i), *_row(each)) for i, each in enumerate(shown)]
        if shown is not slices:
            rows.append(("", f"{len(slices) - len(shown):,} more in --json"))
    if rows:
        show()
        show_table(("by", "", ">verdicts", ">passed", ">95% interval", ">safety", ">AUSC"), rows)


def _row(each: "RunSlice") -> tuple[str, ...]:
    return (
        clip(each.name, 32),
        f"{each.n:,}",
        percent(each.pass_rate),
        interval_text(each.interval),
        percent(each.model_safety_score),
        "-" if each.ausc is None else f"{each.ausc:.3f}",
    )
