"""`import`: its flags, and what it stored and left out as text."""

import shlex
from collections.abc import Iterator
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

import evalgap
from evalgap.cli import options
from evalgap.cli.options import Side
from evalgap.cli.output import Terminal, print_json, show
from evalgap.records import InputError
from evalgap.records.formatting import percent, plural

if TYPE_CHECKING:
    from evalgap.analytics.imports.coverage import Coverage
    from evalgap.analytics.imports.formats.base import FileSummary
    from evalgap.analytics.imports.preflight import ImportResult
    from evalgap.settings import Settings

_SCORES = "Other tools' scores"
_FORMATS = {
    "records": "plain records",
    "inspect": "an Inspect log",
    "promptfoo": "promptfoo's results",
    "lm-eval": "lm-evaluation-harness's samples",
    "openai-batch": "a Batch API pair",
    "aymara": "Aymara's scores",
}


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
    """Load records or other tools' logs as an eval or traffic."""
    settings = options.settings(
        config, judge=judge, rules=rules, no_text=no_text, data_dir=data_dir
    )
    result = evalgap.import_records(
        settings,
        files,
        as_=side.value,
        run=run,
        deployment=deployment,
        alias=_pairs("--alias", "MODEL=DEPLOYMENT", alias or []),
        suite=suite,
        map=_pairs("--map", "TASK=RULE", map_ or []),
        keep_scores=keep_scores,
        scorer=scorer or (),
        pass_at=pass_at,
        fail_at=fail_at,
        pass_on=pass_on or (),
        dates=dates.value if dates else None,
        progress=Terminal(),
    )
    if as_json:
        print_json(result)
    else:
        _show_result(result, settings, side, deployment, keep_scores)


def _pairs(flag: str, form: str, given: list[str]) -> dict[str, str]:
    pairs: dict[str, str] = {}
    for text in given:
        name, _, value = map(str.strip, text.rpartition("="))
        if not (name and value):
            raise InputError(f"{flag} {text}: write it as {form}")
        if pairs.setdefault(name, value) != value:
            raise InputError(f"{flag}: {name} is given as both {pairs[name]} and {value}")
    return pairs


def _show_result(
    result: "ImportResult", settings: "Settings", side: Side, named: str | None, kept: bool
) -> None:
    """Show the result. `named` is --deployment, and `kept` is --keep-scores."""
    lines = [line for file in result.files for line in _describe_file(file, side == "eval")]
    lines += _describe_counts(result, side, settings)
    for deployment, count in result.deployments.items():
        run = f"; the run {result.run} {result.standing[deployment]}" if result.standing else ""
        lines.append(f"Deployment {deployment}: {plural(count, 'record')}{run}.")
        lines += _describe_coverage(result.coverage[deployment], bool(run), kept)
        lines += _suggest_name(result, named, deployment)
    for line in lines:
        show(line)


def _describe_file(file: "FileSummary", as_eval: bool) -> Iterator[str]:
    if file.empty:
        yield f"{file.name}: {file.empty}."
        return
    kind = _FORMATS.get(file.format, f"a log of {file.format}")
    yield f"{file.name}: {kind}, {plural(file.read, 'row')}."
    if file.limited and as_eval:
        yield f"  Limited: {file.limited}."
    if file.failed and not file.unscored:
        yield f"  With an error in place of a whole answer, and so unscored: {file.failed:,}."
    yield from (f"  {note}" for note in (*file.warnings(), *file.notes))


def _describe_counts(result: "ImportResult", side: Side, settings: "Settings") -> Iterator[str]:
    yield f"Read {plural(result.read, 'record')} and stored {result.stored:,} as {side}."
    if result.verdicts:
        yield "Verdicts: " + ", ".join(f"{n:,} {o}" for o, n in result.verdicts.most_common()) + "."
    for why, count in result.skipped.most_common():
        yield f"Skipped {count:,}: {why}."
    if result.already_stored:
        yield f"Already stored: {result.already_stored:,}."
    if result.expired:
        days = settings.retention.verdict_days
        yield (
            f"Not stored: {result.expired:,} older than retention.verdict_days ({days:g}), "
            "which would expire at once."
        )
    if result.text_expired:
        days = settings.retention.text_days
        yield (
            f"Stored without text: {result.text_expired:,} older than retention.text_days "
            f"({days:g}), whose text would expire at once."
        )
    if result.in_the_future:
        yield f"Dated more than a day from now: {result.in_the_future:,}. Check their `time`."
    if result.joined_run and result.stored:
        yield f"They were added to what the run {result.run} already had."
    if result.merged_models:
        yield (
            f"--deployment put several models together: {', '.join(result.merged_models)}. "
            "--alias MODEL=DEPLOYMENT keeps them apart."
        )


def _describe_coverage(covered: "Coverage", as_eval: bool, kept: bool) -> Iterator[str]:
    if not covered.n_production:
        if as_eval:
            yield "  It has no verdicts from production yet."
        return
    verdicts = f"production's {plural(covered.n_production, 'verdict')}"
    if covered.baseline is not None:
        yield f"  The baseline covers {percent(covered.baseline)} of {verdicts}."
    if covered.run not in (None, covered.baseline):
        yield f"  This run alone covers {percent(covered.run)} of {verdicts}."
    if covered.instrument_mismatch:
        yield (
            "  Production and the eval were not judged alike, so they cannot be compared. Import "
            "both with --keep-scores, or both without it and with the same --judge."
        )
    elif covered.uncovered and (as_eval or covered.baseline is not None):
        hint = " --map TASK=RULE ties a task to a rule." if kept else ""
        yield f"  The commonest rules not covered: {', '.join(covered.uncovered)}.{hint}"


def _suggest_name(result: "ImportResult", named: str | None, deployment: str) -> Iterator[str]:
    if near := result.near_deployments.get(deployment):
        flag = f"--deployment {shlex.quote(near[0])}"
        if len(result.deployments) > 1 and deployment != named:
            flag = f"--alias {shlex.quote(f'{deployment}={near[0]}')}"
        yield f"  It nearly matches {' and '.join(near)}. If that is meant, import with {flag}."
    elif deployment == "default" and result.format != "records" and not named:
        yield "  The log names no model. --deployment NAME says whose answers these are."
