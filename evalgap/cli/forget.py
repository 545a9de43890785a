"""`forget`: deletes what is held of a user, a conversation or an exchange."""

from typing import TYPE_CHECKING, Annotated

from typer import Option

from evalgap.cli import options
from evalgap.cli.output import note, print_json, show
from evalgap.records import InputError
from evalgap.records.wording import plural

if TYPE_CHECKING:
    from evalgap.analytics.forget import Forgotten

_AS_SENT = "as the client sent it, or the hash that `export` prints."


def forget(
    user: Annotated[list[str] | None, Option(metavar="ID", help=f"A user, {_AS_SENT}")] = None,
    conversation: Annotated[
        list[str] | None, Option(metavar="ID", help=f"A conversation, {_AS_SENT}")
    ] = None,
    exchange: Annotated[
        list[str] | None,
        Option(metavar="ID", help="An exchange: its id, its record's or its response's."),
    ] = None,
    dry_run: Annotated[bool, Option("--dry-run", help="Count, and delete nothing.")] = False,
    as_json: options.Json = False,
    data_dir: options.DataDir = None,
    config: options.Config = None,
) -> None:
    """Delete every copy of a user's data, a conversation's or an exchange's."""
    from evalgap.analytics import forget as deletion
    from evalgap.analytics.store import open_database

    # Lists, since a flag that is given twice would otherwise spare the first id in silence.
    flags = {"user": user, "conversation": conversation, "exchange": exchange}
    given = [(kind, name) for kind, names in flags.items() for name in names or ()]
    if len(given) != 1 or not given[0][1].strip():
        raise InputError("give one id, with --user, --conversation or --exchange")
    settings = options.settings(config, data_dir=data_dir)
    with open_database(settings) as db:
        found = deletion.forget(db, settings, dry_run=dry_run, **dict(given))
    if as_json:
        print_json(found)
    elif found.pending or any(found.rows.values()):
        _show(found)
    else:
        show(f"Nothing in {settings.data_dir} is held under that id.")


def _show(found: "Forgotten") -> None:
    show(
        f"{'Would delete' if found.dry_run else 'Deleted'} {plural(found.exchanges, 'exchange')}, "
        f"{plural(found.pending, 'waiting sample')}, {plural(found.probe_calls, 'probe call')} "
        f"and {plural(found.eval_copies, 'eval answer')}."
    )
    if rows := [f"{count:,} in {table}" for table, count in found.rows.items() if count]:
        show(f"Rows: {', '.join(rows)}.")
    if found.eval_copies:
        note("If you made a suite with `eval from-production`, remove the prompt from its file.")
    note("Exported files, backups and providers' own logs are out of reach; see docs/privacy.md.")
