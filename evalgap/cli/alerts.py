"""`alerts` and `alert`."""

import typer

from evalgap.analytics.gap.sentences import what_fired
from evalgap.cli import options
from evalgap.cli.gap import STYLES
from evalgap.cli.output import print_json, show, show_table
from evalgap.records.wording import minute

app = typer.Typer(no_args_is_help=True, help="Test the pager, or accept a gap for a while.")


def alerts(
    as_json: options.Json = False, data_dir: options.DataDir = None, config: options.Config = None
) -> None:
    """Show what the worker found when it last evaluated the alert."""
    from evalgap.analytics.store import open_database
    from evalgap.analytics.store.alerts import latest_evaluations

    settings = options.settings(config, data_dir=data_dir)
    with open_database(settings) as db:
        found = latest_evaluations(db)
    if as_json:
        print_json({"deployments": found})
    elif not found:
        show("No worker has evaluated the alert yet. Run `evalgap serve`, or `evalgap gap` now.")
    else:
        show_table(
            ("deployment", "status", "evaluated (UTC)", "firing since", "detail", "cause"),
            [
                (
                    each.deployment,
                    each.status,
                    minute(each.time),
                    minute(each.firing_since) if each.firing_since else "-",
                    what_fired(each.alert) if each.firing and each.alert else each.reason or "-",
                    each.cause or "-",
                )
                for each in found
            ],
            STYLES,
        )
