"""The `evalgap` command. Each command parses its flags, makes a call and shows the result.

A command imports what it needs only when it runs, so that `--help` is quick and the proxy's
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
    options,
    probe,
    rules,
    serve,
    store,
)
from evalgap.cli.output import complain
from evalgap.records import EvalgapError, InputError

__all__ = ["main"]

_app = options.grouped_commands(
    {
        "Everyday": {
            "demo": demo.demo,
            "serve": serve.serve,
            "eval": eval.app,
            "import": imports.import_,
            "gap": gap.gap,
            "probe": probe.probe,
            "status": serve.status,
            "doctor": doctor.doctor,
        },
        "Alerts and diagnosis": {
            "alerts": alerts.alerts,
            "alert": alerts.app,
            "backtest": gap.backtest,
            "awareness": awareness.awareness,
            "grafana": grafana.app,
        },
        "Rules and judges": {
            "rules": rules.app,
            "score": data.score,
            "calibrate": calibrate.calibrate,
            "rejudge": data.rejudge,
        },
        "Stored data": {"export": data.export, "forget": data.forget, "store": store.app},
        "The parts of serve, for a cluster": {
            "proxy": serve.proxy,
            "worker": serve.worker,
            "console": serve.console,
            "dead-letters": serve.dead_letters,
        },
    },
    add_completion=False,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
_app.command(hidden=True)(serve.drain)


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
