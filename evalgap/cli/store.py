"""`store migrate`, `move`, `backup` and `restore`."""

import time
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from typer import Argument, Option

from evalgap.cli import options
from evalgap.cli.output import note, progress, show
from evalgap.records import InputError, Unavailable
from evalgap.records.formatting import plural

if TYPE_CHECKING:
    from evalgap.settings import Settings

app = typer.Typer(no_args_is_help=True, help="Migrate, move, back up and restore the store.")

_RETRY_SECONDS = 1
_File = Annotated[Path, Argument(metavar="PATH", help="The backup, which is one file.")]


@app.command()
def migrate(
    wait: Annotated[
        int, Option(min=0, metavar="SECONDS", help="Keep trying for this long, as a server starts.")
    ] = 0,
    data_dir: options.DataDir = None,
    config: options.Config = None,
) -> None:
    """Make the tables, or bring them up to date. Other commands do so too, if they may."""
    from evalgap.analytics.store.migrate import applied_migrations

    settings = options.settings(config, data_dir=data_dir)
    deadline, cause = time.monotonic() + wait, ""
    with options.database(settings) as db:
        while True:
            try:
                latest = max(applied_migrations(db))
                break
            except Unavailable as error:
                if time.monotonic() >= deadline:
                    raise
                if cause != (cause := str(error)):
                    note(f"Waiting: {cause}")
                time.sleep(_RETRY_SECONDS)
    show(f"Up to date, at migration {latest}: {_name(settings)}")


@app.command()
def move(data_dir: options.DataDir = None, config: options.Config = None) -> None:
    """Copy the embedded data to the server at clickhouse.url. It can be run again."""
    from evalgap.analytics.store import Database, copy
    from evalgap.analytics.store.copy import count_all
    from evalgap.analytics.store.embedded import EmbeddedDatabase

    settings = options.settings(config, data_dir=data_dir)
    if not settings.clickhouse.url:
        raise InputError("there is no server to move to; set clickhouse.url")
    folder = copy.embedded_folder(settings)
    copy.check_same_key(settings)
    with options.database(settings) as target, Database(EmbeddedDatabase(folder)) as source:
        target.connect()
        with progress("Rows copied", sum(count_all(source).values())) as advance:
            rows = copy.move(source, target, advance)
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
    """Write all that is stored to a file, also while evalgap runs."""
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
