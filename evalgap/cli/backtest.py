"""`backtest`."""

from typing import Annotated

from typer import Option

from evalgap.analytics.gap.sentences import what_fired
from evalgap.cli import options
from evalgap.cli.gap import NOTHING, Deployment, chosen_subjects
from evalgap.cli.output import print_json, show, show_table
from evalgap.records.wording import minute, points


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
    from evalgap.analytics.alerts.backtest import backtests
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
