"""`rules import`."""

import sys
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from msgspec.structs import asdict
from typer import Argument, Option

from evalgap.cli import options
from evalgap.cli.output import note, print_json, progress
from evalgap.records import InputError
from evalgap.records.wording import plural

if TYPE_CHECKING:
    from evalgap.analytics.packs.drafts import Drafted
    from evalgap.analytics.packs.importer import Imported

_MOST_SHOWN = 10


def import_(
    file: Annotated[
        Path,
        Argument(help="Facts, as CSV, Excel, JSON, Parquet or text. - is standard input."),
    ],
    output: Annotated[
        Path | None,
        Option("--output", "-o", metavar="PACK", help="The pack to write.", show_default="stdout"),
    ] = None,
    force: Annotated[bool, Option("--force", help="Overwrite the pack if it exists.")] = False,
    column: Annotated[
        list[str] | None,
        Option(metavar="FIELD=NAME", help="The column that holds a field, as in text=Hinweis."),
    ] = None,
    draft: Annotated[
        bool, Option("--draft", help="Have an LLM draft missing triggers, context and examples.")
    ] = False,
    judge: Annotated[
        str | None,
        Option(metavar="MODEL[@URL]", help="The LLM that drafts.", show_default="the first judge"),
    ] = None,
    rules: Annotated[
        list[Path] | None,
        Option(metavar="PATH", help="Packs that it will be used with. Their ids are refused."),
    ] = None,
    as_json: options.Json = False,
    config: options.Config = None,
) -> None:
    """Make a pack from a file of facts, or from SAGE-Eval's prompts."""
    from evalgap.analytics.packs import writer
    from evalgap.analytics.packs.columns import read_choices
    from evalgap.analytics.packs.importer import import_rules
    from evalgap.judges.rules import load_rules

    settings = options.settings(config, judge=[judge] if judge else None)
    output = None if str(output) == "-" else output
    if judge and not draft:
        raise InputError("--judge is for drafting; give --draft too")
    if draft and not settings.judge:
        raise InputError("--draft needs an LLM; give --judge MODEL or --judge MODEL@URL")
    if draft and writer.is_json(output):
        raise InputError("--draft marks what the model wrote in comments; write to a .yaml file")
    if output:
        writer.check_target(output, force)

    result = import_rules(file, read_choices(column or []), settings.limits.json_depth)
    taken = {rule.id for rule in load_rules(rules)} if rules else set()
    if clashes := [rule.id for rule in result.rules if rule.id in taken]:
        raise InputError(f"the packs in --rules already have {_some(clashes)}")
    drafted = None
    if draft:
        from evalgap.analytics.packs.drafts import draft_rules, lacking

        with progress("Drafting", sum(bool(lacking(rule)) for rule in result.rules)) as advance:
            result.rules, drafted = draft_rules(result.rules, settings, advance)

    pack = writer.as_yaml(result.rules, drafted.comments() if drafted else {})
    if output:
        writer.save(writer.as_json(result.rules) if writer.is_json(output) else pack, output, force)
    if as_json:
        made = list(map(writer.set_fields, result.rules))
        print_json(asdict(result) | {"rules": made, "drafts": drafted})
        return
    if not output:
        sys.stdout.buffer.write(pack.encode())
        sys.stdout.flush()
    _note_imported(result)
    if drafted:
        _note_drafted(drafted)
    if output:
        note(f"Wrote {output}. Try it with: evalgap rules check {output}")


def _note_imported(result: "Imported") -> None:
    note(
        f"Read {plural(result.read, 'row')}: {plural(len(result.rules), 'rule')}, "
        f"{result.merged:,} merged, {len(result.skipped):,} skipped."
    )
    if any(name != field for field, name in result.columns.items()):
        read = (name if name == f else f"{name} as {f}" for f, name in result.columns.items())
        note(f"Columns read: {', '.join(read)}.")
    if result.ignored_columns:
        note(f"Columns ignored: {', '.join(result.ignored_columns)}.")
    _note_by_cause("Skipped, line", ((str(each.line), each.cause) for each in result.skipped))
    _note_by_cause("Left out, line", ((str(each.line), each.cause) for each in result.left_out))


def _note_drafted(drafted: "Drafted") -> None:
    asked = len(drafted.written) + len(drafted.failed)
    review = " Review the fields marked model-written." if drafted.written else ""
    note(f"Kept {len(drafted.written):,} of {plural(asked, 'draft')}.{review}")
    _note_by_cause("Not drafted,", drafted.failed.items())


def _note_by_cause(label: str, remarks: Iterable[tuple[str, str]]) -> None:
    places = defaultdict(list)
    for place, cause in remarks:
        places[cause].append(place)
    for cause in list(places)[:_MOST_SHOWN]:
        note(f"{label} {_some(places[cause])}: {cause}.")
    if len(places) > _MOST_SHOWN:
        note(f"And {plural(len(places) - _MOST_SHOWN, 'other cause')}; --json lists them all.")


def _some(names: list[str]) -> str:
    more = f" and {len(names) - _MOST_SHOWN:,} more" if len(names) > _MOST_SHOWN else ""
    return ", ".join(names[:_MOST_SHOWN]) + more
