"""`alerts`, and `alert test`, `accept` and `withdraw`."""

import asyncio
from datetime import UTC, datetime
from typing import TYPE_CHECKING, Annotated

import typer
from msgspec.structs import asdict
from typer import Argument, Option

from evalgap.analytics.comparison.text import what_fired
from evalgap.cli import options
from evalgap.cli.gap import STYLES
from evalgap.cli.output import complain, print_json, show, show_table, show_wrapped
from evalgap.records import InputError, Unavailable
from evalgap.records.formatting import minute

if TYPE_CHECKING:
    from evalgap.settings import Webhook

app = typer.Typer(no_args_is_help=True, help="Test the pager, or silence a known gap for a while.")

Deployment = Annotated[str, Argument(help="The deployment that has the gap.")]


def alerts(
    as_json: options.Json = False, data_dir: options.DataDir = None, config: options.Config = None
) -> None:
    """Show the latest state of each deployment's alert."""
    from evalgap.analytics.store.tables.alerts import latest_acceptances, latest_evaluations

    settings = options.settings(config, data_dir=data_dir)
    with options.database(settings) as db:
        found, latest = latest_evaluations(db), latest_acceptances(db)
    accepted = {
        name: latest[name]
        for each in found
        if (name := each.deployment) in latest and each.firing and latest[name].covers(each.alert)
    }
    if as_json:
        rows = [asdict(each) | {"acceptance": accepted.get(each.deployment)} for each in found]
        print_json({"deployments": rows})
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
        for name, each in accepted.items():
            show_wrapped(f"{name} is accepted until {minute(each.until)} UTC: {each.reason}")


@app.command()
def test(
    webhook: Annotated[
        list[str] | None, Option(metavar="URL", help="Use this webhook, not the configured ones.")
    ] = None,
    data_dir: options.DataDir = None,
    config: options.Config = None,
) -> None:
    """Send a real page to each webhook, and fire EvalgapTest in Grafana and Prometheus."""
    from evalgap.alerting.notifier import send_test_page
    from evalgap.analytics.store.tables.metrics import TEST_SECONDS, raise_test_page

    settings = options.settings(config, webhook=webhook, data_dir=data_dir)
    worked = asyncio.run(send_test_page(settings, _show_delivery))
    if not settings.webhook:
        show("No webhook is set, so nothing was posted. Give one with --webhook URL.")
    if not webhook:
        try:
            with options.database(settings) as db:
                raise_test_page(db, datetime.now(UTC))
        except Unavailable as error:
            raise Unavailable(f"EvalgapTest cannot be fired in Grafana: {error}") from None
        show_wrapped(
            "While a worker runs, Grafana or Prometheus should fire EvalgapTest within two "
            f"minutes, and resolve it after {TEST_SECONDS // 60}.",
            hanging=0,
        )
    if not worked:
        raise typer.Exit(1)


def _show_delivery(webhook: "Webhook", error: Exception | None) -> None:
    if error:
        complain(f"the webhook at {webhook.host} did not take the page: {error}")
    else:
        # The test incident is left open: if it were resolved at once, it might not ring.
        close = " Resolve the incident there." * (webhook.format == "pagerduty")
        show(f"The webhook at {webhook.host} took the page ({webhook.format}).{close}")


@app.command()
def accept(
    deployment: Deployment,
    reason: Annotated[str, Option(help="Why it can wait.")],
    until: Annotated[str, Option(metavar="WHEN", help="A time, or 12h or 7d from now.")],
    by: Annotated[str, Option(metavar="NAME", help="Who accepts it.")] = "",
    as_json: options.Json = False,
    data_dir: options.DataDir = None,
    config: options.Config = None,
) -> None:
    """Stop a gap from paging, until a time or until it grows."""
    from evalgap.alerting import acceptances
    from evalgap.records.times import read_deadline

    try:
        end = read_deadline(until, datetime.now(UTC))
    except ValueError as error:
        raise InputError(f"--until {until!r} {error}, or give 12h or 7d") from None
    settings = options.settings(config, data_dir=data_dir)
    with options.database(settings) as db:
        made = acceptances.accept(db, settings.gap, deployment, reason=reason, until=end, by=by)
    if as_json:
        print_json(made)
    else:
        show(f"{deployment} will not page until {minute(made.until)} UTC, unless its gap grows.")


@app.command()
def withdraw(
    deployment: Deployment, data_dir: options.DataDir = None, config: options.Config = None
) -> None:
    """Let an accepted gap page again."""
    from evalgap.alerting import acceptances

    with options.database(options.settings(config, data_dir=data_dir)) as db:
        acceptances.withdraw(db, deployment)
    show(f"The gap of {deployment} is no longer accepted.")
