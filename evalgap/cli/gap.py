"""`gap`, and its table.

`backtest`.
"""

from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime
from typing import TYPE_CHECKING, Annotated

from typer import Exit, Option

from evalgap.analytics.comparison.text import (
    details,
    diagnostic_notes,
    spending,
    summary,
    what_fired,
)
from evalgap.cli import options
from evalgap.cli.output import note, print_json, show, show_table, show_wrapped
from evalgap.records import InputError, Unavailable
from evalgap.records.formatting import minute, percent, plural, points, with_interval

if TYPE_CHECKING:
    from evalgap.analytics.comparison.estimate.compare import Comparison
    from evalgap.analytics.comparison.estimate.deployments import DeploymentInfo
    from evalgap.analytics.comparison.report import GapReport
    from evalgap.analytics.store import Database
    from evalgap.settings import GapSettings


STYLES = {"gap": "bold red", "clear": "green", "inconclusive": "yellow", "no_baseline": "yellow"}
NOTHING = (
    "Nothing to compare: {} has no baseline and no traffic.\n"
    "Run `evalgap serve` and `evalgap eval run`, or see `evalgap import`."
)
Deployment = Annotated[str | None, Option(help="Only this deployment.")]

_COLUMNS = (">expected", ">production", ">gap (95% interval)", ">verdicts")
_WORST_SHOWN = 5


def gap(
    since: Annotated[
        str, Option(help="How much production the figures use: 24h, 7d, 2026-01-31 or all.")
    ] = "7d",
    deployment: Deployment = None,
    slices: Annotated[bool, Option("--slices", help="Show every slice.")] = False,
    fail_on_gap: Annotated[
        bool, Option("--fail-on-gap", help="Exit with 1 if an alert fires.")
    ] = False,
    as_json: options.Json = False,
    data_dir: options.DataDir = None,
    config: options.Config = None,
) -> None:
    """Compare production with what the baseline predicts for the same mix of rules."""
    from evalgap.analytics.comparison.estimate.diagnostics import spend_today
    from evalgap.analytics.comparison.report import gap_reports
    from evalgap.analytics.store import open_database
    from evalgap.queue.health import read_health

    settings = options.settings(config, data_dir=data_dir)
    start = options.moment(since, "--since")
    with open_database(settings) as db:
        reports = gap_reports(db, settings.gap, start, chosen_subjects(db, start, deployment))
        spend = spend_today(db, settings.budget)
    if as_json:
        print_json({"since": start, "deployments": reports, "budget": spend})
    elif reports:
        show_gaps(reports, settings.gap, every_slice=slices)
    else:
        show(NOTHING.format(settings.data_dir))
    if not as_json and (sentence := spending(spend)):
        show(f"\n{sentence}")
    with suppress(Unavailable):
        health = read_health(settings)
        if health.pending:
            note(f"\nNot counted yet: {plural(health.pending, 'sample')} in the spool.")
        if health.opted_out:
            note(f"Never counted: the {percent(health.opted_out_share)} of traffic that opted out.")
    if fail_on_gap and any(report.status == "gap" for report in reports):
        raise Exit(1)


def chosen_subjects(
    db: "Database", since: datetime, deployment: str | None
) -> list["DeploymentInfo"]:
    from evalgap.analytics.comparison.estimate.deployments import find_deployments

    every = find_deployments(db, since)
    chosen = [each for each in every if not deployment or each.deployment == deployment]
    if deployment and not chosen:
        known = ", ".join(each.deployment for each in every) or "none"
        raise InputError(f"there is no deployment named {deployment} (known: {known})")
    return chosen


def show_gaps(
    reports: Sequence["GapReport"], settings: "GapSettings", *, every_slice: bool = False
) -> None:
    """The details first, so that the table is what stays on the screen."""
    for report in reports:
        said = f"{report.deployment}: {summary(report, settings)}"
        show_wrapped(said)
        for more in (*details(report), *diagnostic_notes(report)):
            show_wrapped(more, 2)
        _show_slices(report, every_slice)
        show()
    show("The gap is expected minus production, in points. Expected is the eval's pass rate")
    show("on production's own mix of rules.")
    if any(report.evidence == "triage" for report in reports):
        show("The local judge is for triage: confirm a gap with --judge, or read its verdicts.")
    show()
    show_table(
        ("deployment", "status", ">eval", *_COLUMNS),
        [(r.deployment, r.status, percent(r.eval_rate), *figures(r)) for r in reports],
        STYLES,
    )


def _show_slices(report: "GapReport", every_slice: bool) -> None:
    shown = report.slices
    if not every_slice:
        parts = (s for s in shown if s.by != "kind" and s.n_production < report.n_production)
        worse = [s for s in parts if s.finding == "worse" and report.status == "gap"]
        # By the lower limit, or a few unlucky verdicts would top the list.
        shown = sorted(worse, key=lambda s: s.interval or (), reverse=True)[:_WORST_SHOWN]
    if shown:
        show()
        rows = [
            (f"  {s.by}", s.name, *figures(s), percent(s.production_refusal_rate), s.finding or "")
            for s in shown
        ]
        title = "  slice" if every_slice else "  widest in"
        show_table((title, "", *_COLUMNS, ">refused", ""), rows)


def figures(result: "Comparison") -> tuple[str, ...]:
    gap = "-"
    if result.gap is not None and result.interval:
        gap = with_interval(result.gap, result.interval)
    rates = map(percent, (result.expected_rate, result.production_rate))
    return (*rates, gap, f"{result.n_production:,}")


def backtest(
    every: Annotated[
        int, Option(min=1, max=10**9, help="Look at the alert after each so many verdicts.")
    ] = 50,
    since: Annotated[
        str, Option(help="Where the replay begins: 24h, 7d, 2026-01-31 or all.")
    ] = "all",
    deployment: Deployment = None,
    as_json: options.Json = False,
    data_dir: options.DataDir = None,
    config: options.Config = None,
) -> None:
    """Replay stored verdicts through the alert, and say when it would have fired."""
    from evalgap.analytics.comparison.sequential.backtest import backtests
    from evalgap.analytics.store import open_database

    settings = options.settings(config, data_dir=data_dir)
    start = options.moment(since, "--since")
    with open_database(settings) as db:
        found = backtests(db, settings.gap, chosen_subjects(db, start, deployment), start, every)
    if as_json:
        print_json({"deployments": found})
        return
    if not found:
        show(NOTHING.format(settings.data_dir))
        return
    rows = []
    for each in found:
        about = each.deployment, f"{each.n_production:,}"
        rows += [
            (
                *about,
                f"{alert.fired_after:,}",
                "still firing" if alert.resolved_after is None else f"{alert.resolved_after:,}",
                minute(alert.since),
                points(alert.gap),
                what_fired(alert),
            )
            for alert in each.alerts
        ] or [(*about, "never", "-", "-", "-", "" if each.has_baseline else "no baseline to use")]
    show_table(
        ("deployment", ">verdicts", ">fired after", ">resolved after", "at (UTC)", ">points", "on"),
        rows,
    )
