"""`store migrate`, `move`, `backup` and `restore`."""

from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from typer import Argument, Option

from evalgap.cli import options
from evalgap.cli.output import note, progress, show
from evalgap.records import InputError
from evalgap.records.formatting import plural

if TYPE_CHECKING:
    from evalgap.settings import Settings

app = typer.Typer(no_args_is_help=True, help="Migrate, move, back up and restore the store.")

_File = Annotated[Path, Argument(metavar="PATH", help="The backup, which is one file.")]


@app.command()
def migrate(
    wait: Annotated[
        int, Option(min=0, metavar="SECONDS", help="Retry for this long, while a server starts.")
    ] = 0,
    data_dir: options.DataDir = None,
    config: options.Config = None,
) -> None:
    """Create the tables, or bring them up to date.

    Other commands do so too, if they have the rights.
    """
    from evalgap.analytics.store.migrate import wait_until_migrated

    settings = options.settings(config, data_dir=data_dir)
    with options.database(settings) as db:
        latest = wait_until_migrated(db, wait, lambda cause: note(f"Waiting: {cause}"))
    show(f"Up to date, at migration {latest}: {_name(settings)}")


@app.command()
def move(data_dir: options.DataDir = None, config: options.Config = None) -> None:
    """Copy the embedded data to the server at clickhouse.url.

    It is safe to run it again.
    """
    from evalgap.analytics.store import copy

    settings = options.settings(config, data_dir=data_dir)
    folder, rows = copy.move_embedded(settings, progress)
    show(f"Copied {_summary(rows)} to {_name(settings)}, and read them back.")
    show(f"{folder} still holds its copy, which no worker expires; delete it when ready.")
    if copy.is_served(settings):
        note("`serve` is still running here. Stop it, and run this again for what it stored since.")
    _note_spool(settings, "Run `evalgap worker` here with the new settings to store them.")


@app.command()
def backup(
    path: _File,
    overwrite: Annotated[bool, Option("--overwrite", help="Replace a file at PATH.")] = False,
    data_dir: options.DataDir = None,
    config: options.Config = None,
) -> None:
    """Write all stored data to a file. It works while evalgap runs."""
    from evalgap.analytics.store.backup import back_up

    settings = options.settings(config, data_dir=data_dir)
    if path.exists() and not path.is_file():
        raise InputError(f"{path} is not a file; name one, such as evalgap.zip")
    if path.exists() and not overwrite:
        raise InputError(f"{path} exists; name another file, or give --overwrite")
    manifest = back_up(settings, path, progress)
    show(f"Wrote {_summary(manifest.rows)} to {path}.")
    if settings.hash_key:
        note("It has the conversations. To restore it takes hash_key, which it does not have.")
    else:
        note("It has the conversations and the hash key, so keep it private.")
    _note_spool(settings, "They are not in the backup.")


@app.command()
def restore(
    path: _File,
    replace: Annotated[
        bool, Option("--replace", help="First delete all that the store holds.")
    ] = False,
    data_dir: options.DataDir = None,
    config: options.Config = None,
) -> None:
    """Load a backup of this release or an earlier one into an empty store."""
    from evalgap.analytics.store import backup as backups

    settings = options.settings(config, data_dir=data_dir)
    manifest = backups.restore(settings, path, progress, replace=replace)
    made = f"{manifest.made_at:%Y-%m-%d %H:%M} UTC"
    show(f"Restored {_summary(manifest.rows)} to {_name(settings)}, as of {made}.")
    note("Whatever `forget` deleted after that is back, and must be forgotten again.")


def _name(settings: "Settings") -> str:
    server = settings.clickhouse
    return f"{server.database} at {server.url}" if server.url else str(settings.data_dir)


def _summary(rows: dict[str, int]) -> str:
    return f"{plural(rows.get('exchanges', 0), 'exchange')} ({plural(sum(rows.values()), 'row')})"


def _note_spool(settings: "Settings", advice: str) -> None:
    from evalgap.queue.spool import Spool
    from evalgap.settings.data_dir import DataDir

    if (settings.data_dir / "spool").is_dir():
        with closing(Spool(DataDir(settings.data_dir).spool)) as spool:
            if pending := spool.status().pending:
                note(f"The spool still holds {plural(pending, 'sample')}. {advice}")
