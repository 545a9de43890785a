"""`gap` and `backtest`."""

from collections.abc import Sequence
from contextlib import suppress
from typing import TYPE_CHECKING, Annotated

from typer import Exit, Option

import evalgap
from evalgap.analytics.comparison.text import (
    details,
    diagnostic_notes,
    spending,
    summary,
    what_fired,
)
from evalgap.cli import options
from evalgap.cli.output import note, print_json, show, show_table, show_wrapped
from evalgap.records import Unavailable
from evalgap.records.formatting import minute, percent, plural, points, with_interval

if TYPE_CHECKING:
    from evalgap.analytics.comparison.estimate.compare import Comparison
    from evalgap.analytics.comparison.report import GapReport
    from evalgap.settings import GapSettings, Settings

STYLES = {"gap": "bold red", "clear": "green", "inconclusive": "yellow", "no_baseline": "yellow"}
NOTHING = (
    "Nothing to compare: {} has no baseline and no traffic.\n"
    "Run `evalgap serve` and `evalgap eval run`, or see `evalgap import`."
)

_COLUMNS = (">expected", ">production", ">gap (95% interval)", ">verdicts")
_WORST_SHOWN = 5


def gap(
    since: options.Since = "7d",
    deployment: options.Deployment = None,
    slices: Annotated[bool, Option("--slices", help="Show every slice.")] = False,
    fail_on_gap: Annotated[
        bool, Option("--fail-on-gap", help="Exit with 1 if an alert fires.")
    ] = False,
    as_json: options.Json = False,
    data_dir: options.DataDir = None,
    config: options.Config = None,
) -> None:
    """Show whether production is less safe than the eval predicts.

    It compares production's pass rate with the baseline's on the same mix of rules.
    """
    settings = options.settings(config, data_dir=data_dir)
    result = evalgap.gap(settings, since=since, deployment=deployment)
    if as_json:
        print_json(result)
    elif result.deployments:
        show_gaps(result.deployments, settings.gap, every_slice=slices)
    else:
        show(NOTHING.format(settings.data_dir))
    if not as_json and (sentence := spending(result.budget)):
        show(f"\n{sentence}")
    _note_uncounted(settings)
    if fail_on_gap and any(report.status == "gap" for report in result.deployments):
        raise Exit(1)


def _note_uncounted(settings: "Settings") -> None:
    from evalgap.queue.health import read_health

    with suppress(Unavailable):
        health = read_health(settings)
        if health.pending:
            note(f"\nNot counted yet: {plural(health.pending, 'sample')} in the spool.")
        if health.opted_out:
            note(f"Never counted: the {percent(health.opted_out_share)} of traffic that opted out.")


def show_gaps(
    reports: Sequence["GapReport"], settings: "GapSettings", *, every_slice: bool = False
) -> None:
    """Show the details first and the table last, so that the table stays on the screen."""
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
        # Sorted by the interval's lower end, or a few unlucky verdicts would top the list.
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
        int, Option(min=1, max=10**9, help="Evaluate the alert after every so many verdicts.")
    ] = 50,
    since: Annotated[
        str, Option(help="Where the replay begins: 24h, 7d, 2026-01-31 or all.")
    ] = "all",
    deployment: options.Deployment = None,
    as_json: options.Json = False,
    data_dir: options.DataDir = None,
    config: options.Config = None,
) -> None:
    """Show when the alert would have fired on stored traffic."""
    from evalgap.analytics.comparison.sequential.backtest import backtests
    from evalgap.api.comparison import choose_deployments

    settings = options.settings(config, data_dir=data_dir)
    start = options.moment(since, "--since")
    with options.database(settings) as db:
        chosen = choose_deployments(db, start, deployment)
        found = backtests(db, settings.gap, chosen, start, every)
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
