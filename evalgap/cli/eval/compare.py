"""`eval compare`: its flags, and the comparison as text."""

from typing import TYPE_CHECKING, Annotated

from typer import Argument, Exit, Option

from evalgap.cli import options
from evalgap.cli.eval.report import (
    ROWS_SHOWN,
    FailUnder,
    Html,
    Junit,
    check_outputs,
    clip,
    interval_text,
    paragraph,
    read_rate,
    show_gate,
    show_rest,
    write_files,
)
from evalgap.cli.output import print_json, show, show_table
from evalgap.records import InputError
from evalgap.records.formatting import percent, plural, points

if TYPE_CHECKING:
    from evalgap.analytics.evals.report.compare import Change, Difference, RunComparison
    from evalgap.analytics.evals.report.metrics import RunSlice
    from evalgap.analytics.stats.paired import Anova

_RUNS_PER_TABLE = 3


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
    """Compare runs with the first one, overall and by domain."""
    if tolerance is not None and not fail_on_regression:
        raise InputError("--tolerance needs --fail-on-regression")
    allowed = (read_rate(tolerance, "--tolerance") or 0.0) if fail_on_regression else None
    if allowed == 1:
        raise InputError("--tolerance of 100% allows every drop; for one point, give 0.01 or 1%")
    check_outputs(fail_under, junit, html)
    from evalgap.analytics.evals.report.compare import choose_runs, compare_runs
    from evalgap.analytics.evals.report.release_gate import check_comparison

    settings = options.settings(config, data_dir=data_dir)
    with options.database(settings) as db:
        runs = choose_runs(db, names)
        result = compare_runs(db, runs)
        (print_json if as_json else _show_comparison)(result)
        # If one name stands for all the runs, none is the reference, so all are gated.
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
                interval_text(run.overall.interval),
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
        f"{points(whole.difference)} points (95% interval {_span(whole.interval)}), "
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
        "-" if rule.difference is None else points(rule.difference),
        _span(rule.interval) if rule.interval else "-",
    )


def _show_matrix(result: "RunComparison") -> None:
    for start in range(0, len(result.runs), _RUNS_PER_TABLE):
        runs = result.runs[start : start + _RUNS_PER_TABLE]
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
    """Escape Rich's markup, which a table does for its cells but not for its headings."""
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
            f"{pair.second} against {pair.first}: {points(pair.difference)} points "
            f"({_span(pair.interval)}), {_p(pair.p)}",
            "    ",
        )
    show_rest(len(differing) - ROWS_SHOWN)


def _span(interval: tuple[float, float]) -> str:
    return " to ".join(map(points, interval))


def _p(p: float) -> str:
    return "p < 0.001" if p < 0.001 else f"p = {p:.3f}"
