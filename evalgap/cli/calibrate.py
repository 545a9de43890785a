"""`calibrate`: the judges against people's labels."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from evalgap.cli import options
from evalgap.cli.output import note, print_json, progress, show
from evalgap.cli.render.calibration import show_calibration, show_history
from evalgap.records import InputError, Unavailable
from evalgap.records.formatting import plural

if TYPE_CHECKING:
    from evalgap.analytics.calibration.report import Calibration
    from evalgap.settings import Settings


def calibrate(
    file: Annotated[
        Path | None,
        Argument(help="Labelled records, as JSON Lines, JSON or CSV. - is standard input."),
    ] = None,
    label_set: Annotated[
        str,
        Option(
            "--set",
            metavar="NAME",
            help="The set to store FILE in. With no FILE, a stored set to measure against.",
            show_default="the file's name",
        ),
    ] = "",
    repeats: Annotated[
        int, Option(min=1, max=100, help="Judge each label this often, to measure consistency.")
    ] = 1,
    check: Annotated[bool, Option("--check", help="Judge the fixed set again now.")] = False,
    accept: Annotated[
        bool, Option("--accept", help="Judge it now, and compare later checks with this one.")
    ] = False,
    delete: Annotated[
        str, Option(metavar="NAME", help="Delete a set of labels.", show_default=False)
    ] = "",
    judge: options.Judges = None,
    rules: options.Rules = None,
    no_text: options.NoText = False,
    as_json: options.Json = False,
    data_dir: options.DataDir = None,
    config: options.Config = None,
) -> None:
    """Measure the judges against people's labels. With no FILE, list the labels and checks."""
    import asyncio

    if sum(map(bool, (file or label_set, check or accept, delete))) > 1:
        raise InputError("give only one of: FILE or --set; --check or --accept; --delete")
    if repeats > 1 and not (file or label_set):
        raise InputError("--repeats needs a FILE or a --set")
    settings = options.settings(
        config, judge=judge, rules=rules, no_text=no_text, data_dir=data_dir
    )
    if file or label_set:
        result = asyncio.run(_measure(settings, file, label_set, repeats))
        (print_json if as_json else show_calibration)(result)
        if result.weighted and not as_json:
            show("The review queue favours the rarer verdict, and the figures allow for that.")
    elif delete:
        _delete(settings, delete, as_json)
    else:
        if check or accept:
            asyncio.run(_check(settings, accept))
        _history(settings, as_json)


async def _measure(
    settings: "Settings", path: Path | None, name: str, repeats: int
) -> "Calibration":
    from contextlib import aclosing

    from evalgap.analytics.calibration import report
    from evalgap.analytics.calibration.labels import LabelFile, file_items, save_items, stored_items
    from evalgap.analytics.store import open_database
    from evalgap.analytics.store.tables.labels import REVIEW_SET, find_labels
    from evalgap.analytics.store.tables.reviews import read_reviewed
    from evalgap.judges.cascade import open_cascade

    async with aclosing(open_cascade(settings, cache=False)) as cascade:
        with open_database(settings) as db:
            if path is None:
                items = stored_items(settings, db, find_labels(db, name))
            else:
                name = name or ("stdin" if str(path) == "-" else path.stem)
                with LabelFile(path, settings.limits.json_depth) as file:
                    items = file_items(settings, db, file, name, cascade)
                save_items(settings, db, items)
                note(f"Stored {plural(len(items), 'label')} in the set {name}.")
                if file.unlabelled:
                    note(f"Passed over {plural(file.unlabelled, 'row')} with no label.")
            reviewed = read_reviewed(db) if name == REVIEW_SET else None
        return await report.calibrate(cascade, items, repeats, progress, reviewed)


def _delete(settings: "Settings", name: str, as_json: bool) -> None:
    from evalgap.analytics.store import open_database
    from evalgap.analytics.store.tables.labels import delete_label_set

    with open_database(settings) as db:
        count = delete_label_set(db, name)
    if as_json:
        print_json({"deleted": count})
    else:
        show(f"Deleted the set {name}, with its {plural(count, 'label')}.")


async def _check(settings: "Settings", accept: bool) -> None:
    from contextlib import aclosing

    from evalgap.analytics.calibration.drift import check_judges
    from evalgap.analytics.store import open_database
    from evalgap.judges.cascade import open_cascade

    async with aclosing(open_cascade(settings, cache=False)) as cascade:
        with open_database(settings) as db:
            check = await check_judges(settings, db, cascade, accept=accept)
    if check is None:
        raise InputError("no stored label has both its text and its rule; give a FILE of labels")
    if check.state == "unavailable":
        raise Unavailable(f"the judges gave no verdict on {plural(check.unanswered, 'label')}")


def _history(settings: "Settings", as_json: bool) -> None:
    from evalgap.analytics.store import open_database
    from evalgap.analytics.store.tables.labels import list_checks, list_label_sets

    with open_database(settings) as db:
        sets, checks = list_label_sets(db), list_checks(db)
    if as_json:
        print_json({"sets": sets, "checks": checks})
    else:
        show_history(sets, checks)
