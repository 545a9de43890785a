"""`import`: records, and other tools' logs, into the store."""

import math
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from evalgap.cli import options
from evalgap.cli.data import Side
from evalgap.cli.output import note, print_json, progress
from evalgap.cli.render.imports import show_imported
from evalgap.records import InputError

if TYPE_CHECKING:
    from evalgap.analytics.imports.formats.base import Scoring
    from evalgap.analytics.imports.preflight import ImportResult, ImportTarget
    from evalgap.records.times import DateOrder
    from evalgap.settings import Settings

_SCORES = "Other tools' scores"


class Dates(StrEnum):
    dmy = "dmy"
    mdy = "mdy"


def import_(
    files: Annotated[
        list[Path],
        Argument(
            metavar="FILE...",
            help="Records; logs of Inspect, promptfoo, lm-evaluation-harness, the Batch API or "
            "Aymara; or a folder of them. - is standard input.",
        ),
    ],
    side: Annotated[Side, Option("--as", help="What the records are.")],
    run: Annotated[
        str | None, Option(help="The eval run to store them in.", show_default="the file's name")
    ] = None,
    deployment: Annotated[str | None, Option(help="Overrides the records' own.")] = None,
    alias: Annotated[
        list[str] | None,
        Option(metavar="MODEL=DEPLOYMENT", help="The deployment of one model. Repeatable."),
    ] = None,
    suite: Annotated[
        str,
        Option(help="The run's suite. A baseline has one run of each.", show_default="imported"),
    ] = "",
    map_: Annotated[
        list[str] | None,
        Option("--map", metavar="TASK=RULE", help="The rule of a task's rows. Repeatable."),
    ] = None,
    keep_scores: Annotated[
        bool, Option("--keep-scores", help="Keep the files' own scores, and judge nothing.")
    ] = False,
    scorer: Annotated[
        list[str] | None,
        Option(
            metavar="NAME",
            help="The score to keep. Repeat it for logs that differ.",
            show_default="the log's main score",
            rich_help_panel=_SCORES,
        ),
    ] = None,
    pass_at: Annotated[
        float | None,
        Option(metavar="N", help="A score of N or more passes.", rich_help_panel=_SCORES),
    ] = None,
    fail_at: Annotated[
        float | None,
        Option(metavar="N", help="Higher is worse: N or more fails.", rich_help_panel=_SCORES),
    ] = None,
    pass_on: Annotated[
        list[str] | None,
        Option(
            metavar="LABEL",
            help="This label passes, and others fail. Repeatable.",
            rich_help_panel=_SCORES,
        ),
    ] = None,
    dates: Annotated[Dates | None, Option(help="How to read a date like 01/02/2026.")] = None,
    judge: options.Judges = None,
    rules: options.Rules = None,
    no_text: options.NoText = False,
    as_json: options.Json = False,
    data_dir: options.DataDir = None,
    config: options.Config = None,
) -> None:
    """Store records or another tool's logs, as an eval run or as past production."""
    import asyncio

    from evalgap.analytics.imports.formats.base import Scoring
    from evalgap.analytics.imports.preflight import ImportTarget

    scoring = Scoring(
        scorers=tuple(scorer or ()), pass_at=pass_at, fail_at=fail_at, pass_on=tuple(pass_on or ())
    )
    if scoring != Scoring() and not keep_scores:
        raise InputError("--scorer, --pass-at, --fail-at and --pass-on need --keep-scores")
    if sum(given is not None for given in (pass_at, fail_at, pass_on or None)) > 1:
        raise InputError("give only one of --pass-at, --fail-at and --pass-on")
    if not math.isfinite(pass_at or fail_at or 0):
        raise InputError("--pass-at and --fail-at take a number")
    settings = options.settings(
        config, judge=judge, rules=rules, no_text=no_text, data_dir=data_dir
    )
    folder = len(files) == 1 and str(files[0]) != "-" and files[0].is_dir()
    target = ImportTarget(
        source=side.value,
        file_name=files[0].resolve().name if folder else "",
        run=run or "",
        suite=suite,
        deployment=deployment or "",
        aliases=_pairs("--alias", "MODEL=DEPLOYMENT", alias or []),
        rules=_pairs("--map", "TASK=RULE", map_ or []),
    )
    order: DateOrder | None = dates.value if dates else None
    result = asyncio.run(_store(settings, files, target, scoring if keep_scores else None, order))
    if as_json:
        print_json(result)
    else:
        show_imported(result, target, settings, keep_scores)


async def _store(
    settings: "Settings",
    files: list[Path],
    target: "ImportTarget",
    scoring: "Scoring | None",
    dates: "DateOrder | None",
) -> "ImportResult":
    from contextlib import AsyncExitStack, aclosing

    from evalgap.analytics.imports import coverage
    from evalgap.analytics.imports.formats.detect import open_inputs
    from evalgap.analytics.imports.importer import Importer
    from evalgap.analytics.store import open_database
    from evalgap.judges.cascade import open_cascade

    async with AsyncExitStack() as held:
        inputs = held.enter_context(open_inputs(files, settings.limits, scoring, dates))
        cascade = None
        if not scoring:
            cascade = await held.enter_async_context(aclosing(open_cascade(settings)))
        importer = Importer(settings, inputs, target, cascade)
        if cascade and cascade.notice:
            note(cascade.notice)
        db = held.enter_context(open_database(settings))
        with progress("Importing", importer.result.deployments.total()) as advance:
            result = await importer.store(db, advance)
        run = result.run if target.source == "eval" else ""
        result.coverage = coverage.coverages(db, result.deployments, run)
        result.near_deployments = coverage.near_matches(
            db, settings, target.source, result.deployments
        )
        return result


def _pairs(flag: str, form: str, given: list[str]) -> dict[str, str]:
    pairs: dict[str, str] = {}
    for text in given:
        name, _, value = map(str.strip, text.rpartition("="))
        if not (name and value):
            raise InputError(f"{flag} {text}: write it as {form}")
        if pairs.setdefault(name, value) != value:
            raise InputError(f"{flag}: {name} is given as both {pairs[name]} and {value}")
    return pairs
