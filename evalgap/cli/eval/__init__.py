"""The `eval` commands. Those that manage stored runs are here: `list`, `pin` and `delete`."""

from datetime import UTC, datetime
from typing import Annotated, Any

from msgspec.structs import asdict
from typer import Option

from evalgap.cli import options
from evalgap.cli.eval import compare, generate, report
from evalgap.cli.eval.run import run_
from evalgap.cli.output import print_json, show, show_table


def list_(
    as_json: options.Json = False, data_dir: options.DataDir = None, config: options.Config = None
) -> None:
    """List the runs, and mark the baselines."""
    from evalgap.analytics.store.tables.runs import baseline_at, list_pins, list_runs

    with options.database(options.settings(config, data_dir=data_dir)) as db:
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
    """Make a run the baseline of its suite.

    Earlier traffic keeps the baseline that it had, unless you give --from.
    """
    from evalgap.analytics.store.tables.runs import find_runs, pin_run
    from evalgap.records.times import EPOCH

    applies_from = options.moment(start, "--from") if start else None
    with options.database(options.settings(config, data_dir=data_dir)) as db:
        for run in find_runs(db, name, deployment):
            time = pin_run(db, run, applies_from).applies_from
            when = "for all its traffic" if time == EPOCH else f"from {time:%Y-%m-%d %H:%M:%S} UTC"
            show(f"{run.name} is the baseline of {run.deployment} {when}.")


def delete(
    name: options.RunName,
    deployment: options.RunDeployment = None,
    data_dir: options.DataDir = None,
    config: options.Config = None,
) -> None:
    """Delete a run, with its text, verdicts and pins."""
    from evalgap.analytics.store.tables.runs import delete_run, find_run

    with options.database(options.settings(config, data_dir=data_dir)) as db:
        run = find_run(db, name, deployment)
        delete_run(db, run)
    show(f"Deleted the run {run.name} of {run.deployment}.")


app = options.grouped_commands(
    {
        "Run evals and read them": {
            "run": run_,
            "report": report.report,
            "compare": compare.compare,
        },
        "Manage runs": {"list": list_, "pin": pin, "delete": delete},
        "Make suites": {"generate": generate.generate, "from-production": generate.from_production},
    },
    help="Run and manage the evals that set the baseline.",
)
