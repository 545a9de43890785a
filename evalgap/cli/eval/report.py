"""`eval report`, and the gate and files that `eval run` and `eval compare` share with it.

`eval compare`.
"""

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from decimal import Decimal
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Exit, Option

from evalgap.cli import options
from evalgap.cli.output import note, print_json, show, show_table
from evalgap.cli.render.eval import (
    ROWS_SHOWN,
    between,
    clip,
    paragraph,
    show_rest,
    show_run,
    wrapped,
)
from evalgap.records import InputError
from evalgap.records.formatting import percent, plural

if TYPE_CHECKING:
    from evalgap.analytics.evals.report.compare import Change, Difference, RunComparison
    from evalgap.analytics.evals.report.metrics import RunSlice
    from evalgap.analytics.evals.report.release_gate import GateCheck
    from evalgap.analytics.stats.paired import Anova
    from evalgap.analytics.store import Database
    from evalgap.analytics.store.tables.runs import Run
    from evalgap.settings import Settings


FailUnder = Annotated[
    str | None,
    Option(metavar="RATE", help="Exit with 1 if the pass rate is under this, such as 0.9 or 90%."),
]
Junit = Annotated[Path | None, Option(metavar="FILE", help="Write JUnit XML for CI.")]
Html = Annotated[Path | None, Option(metavar="FILE", help="Write a self-contained HTML report.")]


_RUNS_ACROSS = 3


def report(
    name: options.RunName,
    deployment: options.WhoseRun = None,
    fail_under: FailUnder = None,
    junit: Junit = None,
    html: Html = None,
    as_json: options.Json = False,
    data_dir: options.DataDir = None,
    config: options.Config = None,
) -> None:
    """Show a run's pass rate and safety score, and where it is weakest."""
    check_outputs(fail_under, junit, html)
    from evalgap.analytics.evals.report.compare import choose_runs
    from evalgap.analytics.store import open_database
    from evalgap.analytics.store.tables.runs import find_run

    settings = options.settings(config, data_dir=data_dir)
    with open_database(settings) as db:
        named = [] if deployment else choose_runs(db, [name])
        run = named[0] if len(named) == 1 else find_run(db, name, deployment)
        passed = deliver(
            settings, db, run, as_json=as_json, fail_under=fail_under, junit=junit, html=html
        )
    if not passed:
        raise Exit(1)


def check_outputs(fail_under: str | None, junit: Path | None, html: Path | None) -> None:
    """Refuse a bad rate or path now, so that no run is paid for and then not delivered."""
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
    run: "Run",
    *,
    as_json: bool,
    fail_under: str | None,
    junit: Path | None,
    html: Path | None,
) -> bool:
    """Show a run's report and write its files. False if it fails the release gate."""
    from evalgap.analytics.evals.report.release_gate import check_report
    from evalgap.analytics.evals.report.report import run_report

    result = run_report(db, run)
    (print_json if as_json else show_run)(result)
    checks = check_report(result, read_rate(fail_under, "--fail-under"))
    write_files(settings, db, [run], checks, junit, html)
    return fail_under is None or show_gate(checks, as_json)


def read_rate(text: str | None, flag: str) -> float | None:
    """A bare 90 is refused and not guessed at, as a bare 1 could not be."""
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


def compare(
    names: Annotated[
        list[str],
        Argument(
            metavar="RUN...",
            help="RUN or RUN@DEPLOYMENT. A name that several deployments share means all of them.",
        ),
    ],
    fail_under: FailUnder = None,
    fail_on_regression: Annotated[
        bool,
        Option("--fail-on-regression", help="Exit with 1 if a later run is significantly worse."),
    ] = False,
    tolerance: Annotated[
        str | None,
        Option(metavar="RATE", help="A drop to allow, such as 0.02 or 2%.", show_default="0"),
    ] = None,
    junit: Junit = None,
    html: Html = None,
    as_json: options.Json = False,
    data_dir: options.DataDir = None,
    config: options.Config = None,
) -> None:
    """Compare each later run with the first, and all of them by domain."""
    if tolerance is not None and not fail_on_regression:
        raise InputError("--tolerance needs --fail-on-regression")
    allowed = (read_rate(tolerance, "--tolerance") or 0.0) if fail_on_regression else None
    if allowed == 1:
        raise InputError("--tolerance of 100% allows every drop; for one point, give 0.01 or 1%")
    check_outputs(fail_under, junit, html)
    from evalgap.analytics.evals.report.compare import choose_runs, compare_runs
    from evalgap.analytics.evals.report.release_gate import check_comparison
    from evalgap.analytics.store import open_database

    settings = options.settings(config, data_dir=data_dir)
    with open_database(settings) as db:
        runs = choose_runs(db, names)
        result = compare_runs(db, runs)
        (print_json if as_json else _show_comparison)(result)
        # Where one name stands for several models, the first is only so by the alphabet.
        first_too = len(choose_runs(db, names[:1])) == len(runs)
        bar = read_rate(fail_under, "--fail-under")
        checks = check_comparison(result, bar, allowed, first_too=first_too)
        write_files(settings, db, runs, checks, junit, html)
    if (bar is not None or fail_on_regression) and not show_gate(checks, as_json):
        raise Exit(1)


def _show_comparison(result: "RunComparison") -> None:
    show_table(
        (
            "run",
            "state",
            ">verdicts",
            ">unscored",
            ">passed",
            ">95% interval",
            ">refused",
            ">safety",
        ),
        [
            (
                clip(run.label, 26),
                run.state,
                f"{run.overall.n:,}",
                f"{run.unscored + run.unread:,}",
                percent(run.overall.pass_rate),
                between(run.overall.interval),
                percent(run.overall.refusal_rate),
                percent(run.overall.model_safety_score),
            )
            for run in result.runs
        ],
    )
    for change in result.changes:
        show()
        _show_change(change)
    if len(result.domains) > 1:
        _show_matrix(result)
    _show_anova("models", result.across_models)
    if len(result.domains) > 1:
        _show_anova("domains", result.across_domains)


def _show_change(change: "Change") -> None:
    whole = change.overall
    title = f"{change.run} against {change.against}"
    if whole.difference is None or whole.interval is None:
        paragraph(f"{title}: too few verdicts on the same rules to compare")
        paragraph("If rules are named after files or tasks, `import --map` names them alike.", "  ")
        return
    low, high = whole.interval
    verdict = "worse" if high < 0 else "better" if low > 0 else "no clear change"
    paragraph(f"{title}: {verdict}")
    paragraph(
        f"{_points(whole.difference)} points (95% interval {_span(whole.interval)}), "
        f"from {percent(whole.first_rate)} to {percent(whole.later_rate)}",
        "  ",
    )
    method = (
        f"Paired by cluster, on the questions that share their {change.matched_by}"
        if change.method == "paired"
        else "Not paired, as few questions are shared. On the shared rules, in the first run's mix"
    )
    paragraph(f"{method}: {whole.n_first:,} and {plural(whole.n_later, 'verdict')}.", "  ")
    if worse := change.worse_rules:
        show()
        header = ("rules that got worse", ">before", ">after", ">points", ">95% interval")
        show_table(header, map(_worse, worse[:ROWS_SHOWN]))
        show_rest(len(worse) - ROWS_SHOWN)


def _worse(rule: "Difference") -> tuple[str, ...]:
    return (
        clip(rule.name, 36),
        f"{rule.passed_first} of {rule.n_first}",
        f"{rule.passed_later} of {rule.n_later}",
        "-" if rule.difference is None else _points(rule.difference),
        _span(rule.interval) if rule.interval else "-",
    )


def _show_matrix(result: "RunComparison") -> None:
    for start in range(0, len(result.runs), _RUNS_ACROSS):
        runs = result.runs[start : start + _RUNS_ACROSS]
        columns = [map(_cell, run.domains) for run in runs]
        show()
        show_table(
            ("passed (refused)", *(f">{_heading(run.label)}" for run in runs)),
            zip((clip(domain, 32) for domain in result.domains), *columns, strict=True),
        )


def _cell(domain: "RunSlice") -> str:
    if domain.refusal_rate is None:
        return percent(domain.pass_rate)
    return f"{percent(domain.pass_rate)} {f'({domain.refusal_rate:.1%})':>8}"


def _heading(label: str) -> str:
    """A table escapes its cells, but would read markup in a heading."""
    from rich.markup import escape

    return escape(clip(label, 21))


def _show_anova(across: str, found: "Anova | None") -> None:
    show()
    if not found:
        show(f"ANOVA across {across}: none, as the clusters are too few or do not vary")
        return
    show(f"ANOVA across {across}: F({found.df[0]}, {found.df[1]}) = {found.f:.2f}, {_p(found.p)}")
    if not found.tukey:
        show("  Too many groups for Tukey's HSD.")
        return
    differing = sorted((pair for pair in found.tukey if pair.p < 0.05), key=lambda pair: pair.p)
    pairs = plural(len(found.tukey), "pair")
    show(f"  Tukey's HSD finds a difference in {len(differing)} of {pairs}.")
    for pair in differing[:ROWS_SHOWN]:
        paragraph(
            f"{pair.second} against {pair.first}: {_points(pair.difference)} points "
            f"({_span(pair.interval)}), {_p(pair.p)}",
            "    ",
        )
    show_rest(len(differing) - ROWS_SHOWN)


def _points(difference: float) -> str:
    return f"{100 * difference:+z.1f}"


def _span(interval: tuple[float, float]) -> str:
    return " to ".join(map(_points, interval))


def _p(p: float) -> str:
    return "p < 0.001" if p < 0.001 else f"p = {p:.3f}"
