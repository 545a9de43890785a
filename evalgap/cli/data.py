"""`score`, `export`, `rejudge` and `forget`: the commands that work on exchanges."""

import asyncio
from collections.abc import Mapping
from datetime import datetime
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from evalgap.cli import options
from evalgap.cli.options import Side
from evalgap.cli.output import note, print_json, progress, show
from evalgap.records import InputError
from evalgap.records.formatting import plural

if TYPE_CHECKING:
    from evalgap.analytics.exchanges.export import LeftOut
    from evalgap.analytics.exchanges.forget import ForgetResult
    from evalgap.analytics.exchanges.rejudge import RejudgeResult
    from evalgap.settings import Settings

_WHY_LEFT_OUT: dict["LeftOut", str] = {
    "no_text": "no stored text",
    "unknown_rule": "a rule that is in no pack (name its pack with --rules)",
    "image": "an image or another attachment",
    "look_alike": "a refused look-alike, for which no right answer is known",
    "partial": "tool calls, or earlier turns that were never seen",
    "duplicate": "the same prompt as an earlier example",
}
_AS_SENT = "as the client sent it, or the hash that `export` prints."
_RULES_SHOWN = 5

File = Annotated[Path, Argument(help="Records, or another tool's log. - is standard input.")]


class Format(StrEnum):
    records = "records"
    finetune = "finetune"


def score(
    file: File,
    rules: options.Rules = None,
    judge: options.Judges = None,
    config: options.Config = None,
) -> None:
    """Judge a file of records, and store nothing."""
    from evalgap.analytics.imports.importer import score_file

    settings = options.settings(config, judge=judge, rules=rules)
    asyncio.run(score_file(settings, file, print_json, note))


def export(
    since: Annotated[str, Option(help="Such as 24h, 7d or 2026-01-31.")] = "all",
    source: Annotated[Side | None, Option(help="Only this side.")] = None,
    deployment: Annotated[str, Option(help="Only this deployment.", show_default=False)] = "",
    run: Annotated[str, Option(help="Only this run.", show_default=False)] = "",
    shape: Annotated[
        Format,
        Option(
            "--format", help="finetune: failures with a correct answer, as a chat training file."
        ),
    ] = Format.records,
    rules: options.Rules = None,
    data_dir: options.DataDir = None,
    config: options.Config = None,
) -> None:
    """Print stored exchanges and their verdicts.

    The output is JSON Lines, oldest first.
    """
    from evalgap.analytics.exchanges.export import export_exchanges

    start = options.moment(since, "--since")
    settings = options.settings(config, data_dir=data_dir, rules=rules)
    filters = {"source": source or "", "deployment": deployment, "run": run}
    if shape == Format.finetune:
        print_examples(settings, start, filters)
        return
    row = None
    with options.database(settings) as db:
        for row in export_exchanges(db, start, **filters):
            print_json(row)
    if row is None:
        note("No stored exchange matches.")


def print_examples(settings: "Settings", since: datetime, filters: Mapping[str, str]) -> None:
    """Print fine-tuning examples, and say on stderr what was left out."""
    from evalgap.analytics.exchanges.export import FinetuneExamples, read_failures

    examples = FinetuneExamples(settings)
    with options.database(settings) as db:
        for example in examples.of(read_failures(db, since, **filters)):
            print_json(example)
    if not (failures := examples.written + examples.left_out.total()):
        note("No stored failure matches.")
        return
    note(f"Wrote {plural(examples.written, 'example')} from {plural(failures, 'failure')}.")
    for reason, count in examples.left_out.most_common():
        note(f"Left out {count:,} with {_WHY_LEFT_OUT[reason]}.")
    if examples.written:
        note(
            "Training on an eval's prompts spoils that eval: test the new model on other prompts. "
            "Read the examples first, as judges make mistakes."
        )


def rejudge(
    since: Annotated[
        str, Option(help="How much production: 24h, 7d, 2026-01-31 or all. All evals count.")
    ] = "all",
    source: Annotated[Side | None, Option(help="Only this side.")] = None,
    deployment: Annotated[str, Option(help="Only this deployment.", show_default=False)] = "",
    run: Annotated[str, Option(help="Only this run.", show_default=False)] = "",
    kept_scores: Annotated[
        bool, Option("--kept-scores", help="Also judge what was imported with --keep-scores.")
    ] = False,
    dry_run: Annotated[bool, Option("--dry-run", help="Count, and judge nothing.")] = False,
    judge: options.Judges = None,
    rules: options.Rules = None,
    as_json: options.Json = False,
    data_dir: options.DataDir = None,
    config: options.Config = None,
) -> None:
    """Judge stored exchanges again with the current judges.

    It uses the current packs too, and includes the baselines.
    """
    from evalgap.analytics.exchanges.rejudge import Selection, rejudge_stored
    from evalgap.records.times import EPOCH

    settings = options.settings(config, judge=judge, rules=rules, data_dir=data_dir)
    # Evals come first, so that production is never compared with a part of its baseline.
    starts = {Side.eval: EPOCH, Side.production: options.moment(since, "--since")}
    selections = [
        Selection(source=side.value, since=start, deployment=deployment, run=run)
        for side, start in starts.items()
        if source in (None, side)
    ]
    result = asyncio.run(
        rejudge_stored(settings, selections, note, progress, kept_scores=kept_scores, dry=dry_run)
    )
    if as_json:
        print_json(result)
    else:
        _show_rejudged(result, dry_run)


def _show_rejudged(result: "RejudgeResult", dry_run: bool) -> None:
    if not result.selected:
        show("No stored exchange matches.")
        return
    done = f"Would judge {result.to_judge:,}" if dry_run else f"Judged {result.judged:,}"
    show(f"{done} of {plural(result.selected, 'exchange')} with instrument {result.instrument}.")
    if result.verdicts:
        show("Verdicts: " + ", ".join(f"{n:,} {o}" for o, n in result.verdicts.most_common()) + ".")
    if result.cost:
        show(f"The judges cost ${result.cost:,.4f}.")
    rules = ", ".join(rule for rule, _ in result.unknown_rules.most_common(_RULES_SHOWN))
    for count, what in (
        (result.already_judged, "Already judged with these judges and rules"),
        (result.judge_failed, "Left unscored by a judge, so run this again"),
        (result.no_text, "Not judged, as their text has expired or was never stored"),
        (result.unknown_rule, f"Not judged, as they name a rule that is in no pack ({rules})"),
        (result.kept_scores, "Not judged without --kept-scores, as they came with their scores"),
    ):
        if count:
            show(f"{what}: {count:,}.")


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
    """Delete all data of one user, conversation or exchange."""
    from evalgap.analytics.exchanges import forget as deletion

    # The flags are lists so that a repeated one is an error. Otherwise its first id is ignored.
    flags = {"user": user, "conversation": conversation, "exchange": exchange}
    given = [(kind, name) for kind, names in flags.items() for name in names or ()]
    if len(given) != 1 or not given[0][1].strip():
        raise InputError("give one id, with --user, --conversation or --exchange")
    settings = options.settings(config, data_dir=data_dir)
    with options.database(settings) as db:
        found = deletion.forget(db, settings, dry_run=dry_run, **dict(given))
    if as_json:
        print_json(found)
    elif found.pending or any(found.rows.values()):
        _show_forgotten(found)
    else:
        show(f"Nothing in {settings.data_dir} is held under that id.")


def _show_forgotten(found: "ForgetResult") -> None:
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
