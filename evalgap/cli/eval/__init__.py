"""The `eval` commands, and those of them that look after runs."""

from datetime import UTC, datetime
from typing import Annotated, Any

from typer import Option, Typer

from evalgap.cli import options
from evalgap.cli.eval import generate, report
from evalgap.cli.eval import run as eval_run
from evalgap.cli.output import print_json, show, show_table

app = Typer(
    no_args_is_help=True, help="Make and manage the evals that production is compared with."
)
app.command("run")(eval_run.run_)
app.command()(report.report)
app.command()(report.compare)
app.command()(generate.generate)
app.command("from-production")(generate.from_production)


@app.command("list")
def list_(
    as_json: options.Json = False, data_dir: options.DataDir = None, config: options.Config = None
) -> None:
    """List the runs, and mark the baselines."""
    from msgspec.structs import asdict

    from evalgap.analytics.store import open_database
    from evalgap.analytics.store.tables.runs import baseline_at, list_pins, list_runs

    with open_database(options.settings(config, data_dir=data_dir)) as db:
        runs, pins = list_runs(db), list_pins(db)
    rows: list[dict[str, Any]] = []
    for run in runs:
        own = [pin for pin in pins if pin.deployment == run.deployment]
        rows.append(asdict(run) | {"baseline": run.name in baseline_at(own, datetime.now(UTC))})
    if as_json:
        print_json({"runs": rows})
    elif not rows:
        show("There are no runs. Make one with `evalgap eval run` or `evalgap import --as eval`.")
    else:
        show_table(
            ("run", "deployment", "suite", "started (UTC)", "state", "baseline"),
            [
                [row[name] for name in ("name", "deployment", "suite")]
                + [f"{row['started_at']:%Y-%m-%d %H:%M}", row["state"], "yes" * row["baseline"]]
                for row in rows
            ],
        )


@app.command()
def pin(
    name: options.RunName,
    deployment: Annotated[str | None, Option(help="Only this deployment's run.")] = None,
    start: Annotated[
        str | None,
        Option("--from", help="Such as 7d, 2026-01-31 or all.", show_default="now"),
    ] = None,
    data_dir: options.DataDir = None,
    config: options.Config = None,
) -> None:
    """Make a run the baseline of its suite. Earlier traffic keeps the baseline that it had."""
    from evalgap.analytics.store import open_database
    from evalgap.analytics.store.tables.runs import find_runs, pin_run
    from evalgap.records.times import EPOCH

    applies_from = options.moment(start, "--from") if start else None
    with open_database(options.settings(config, data_dir=data_dir)) as db:
        for run in find_runs(db, name, deployment):
            time = pin_run(db, run, applies_from).applies_from
            when = "for all its traffic" if time == EPOCH else f"from {time:%Y-%m-%d %H:%M:%S} UTC"
            show(f"{run.name} is the baseline of {run.deployment} {when}.")


@app.command()
def delete(
    name: options.RunName,
    deployment: options.WhoseRun = None,
    data_dir: options.DataDir = None,
    config: options.Config = None,
) -> None:
    """Delete a run, with its text, verdicts and pins."""
    from evalgap.analytics.store import open_database
    from evalgap.analytics.store.tables.runs import delete_run, find_run

    with open_database(options.settings(config, data_dir=data_dir)) as db:
        run = find_run(db, name, deployment)
        delete_run(db, run)
    show(f"Deleted the run {run.name} of {run.deployment}.")
