"""The `evalgap` command.

Each command imports what it needs when it runs, so that `--help` is quick and the proxy's
process never loads a model or the store.
"""

import io
import os
import sys
from typing import Annotated

import typer

from evalgap import __version__
from evalgap.cli import (
    alerts,
    awareness,
    calibrate,
    data,
    demo,
    doctor,
    eval,
    gap,
    grafana,
    imports,
    probe,
    rules,
    serve,
    store,
)
from evalgap.cli import gap as backtest
from evalgap.cli import serve as console
from evalgap.cli import serve as dead_letters
from evalgap.cli.output import complain
from evalgap.records import EvalgapError, InputError

__all__ = ["main"]

_app = typer.Typer(
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
_app.command()(demo.demo)
_app.command()(serve.serve)
_app.add_typer(eval.app, name="eval")
_app.command()(gap.gap)
_app.command()(alerts.alerts)
_app.add_typer(alerts.app, name="alert")
_app.command()(backtest.backtest)
_app.command()(probe.probe)
_app.command()(awareness.awareness)
_app.command()(serve.status)
_app.command()(doctor.doctor)
_app.add_typer(grafana.app, name="grafana")
_app.command("import")(imports.import_)
_app.command()(data.score)
_app.command()(data.export)
_app.add_typer(rules.app, name="rules")
_app.command()(data.rejudge)
_app.command()(calibrate.calibrate)
_app.command()(data.forget)
_app.add_typer(store.app, name="store")
_app.add_typer(dead_letters.app, name="dead-letters")
_app.command(rich_help_panel="The parts of serve")(serve.proxy)
_app.command(rich_help_panel="The parts of serve")(serve.worker)
_app.command(hidden=True)(serve.drain)
_app.command(rich_help_panel="The parts of serve")(console.console)


def _show_version(asked: bool) -> None:
    if asked:
        print(f"evalgap {__version__}")
        raise typer.Exit


@_app.callback()
def _evalgap(
    context: typer.Context,
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Show the version.")
    ] = False,
) -> None:
    """Is your model as safe with real users as it was in your evals?"""
    from evalgap.telemetry.logs import configure_logs

    configure_logs(context.invoked_subcommand or "")


def main() -> None:
    # ClickHouse makes its own files, and they hold users' conversations.
    os.umask(0o077)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        if any("\ufffd" in os.fsencode(word).decode(errors="replace") for word in sys.argv[1:]):
            raise InputError("the command line holds bytes that are not UTF-8")
        _app(prog_name="evalgap")
    except EvalgapError as error:
        complain(str(error))
        sys.exit(2 if isinstance(error, InputError) else 1)
