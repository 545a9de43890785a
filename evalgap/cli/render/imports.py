"""What `import` found, stored and left out, in words."""

import shlex
from collections.abc import Iterator
from typing import TYPE_CHECKING

from evalgap.cli.output import show
from evalgap.records.formatting import percent, plural

if TYPE_CHECKING:
    from evalgap.analytics.imports.coverage import Coverage
    from evalgap.analytics.imports.formats.base import FileSummary
    from evalgap.analytics.imports.preflight import ImportResult, ImportTarget
    from evalgap.settings import Settings

_FORMATS = {
    "records": "plain records",
    "inspect": "an Inspect log",
    "promptfoo": "promptfoo's results",
    "lm-eval": "lm-evaluation-harness's samples",
    "openai-batch": "a Batch API pair",
    "aymara": "Aymara's scores",
}


def show_imported(
    result: "ImportResult", target: "ImportTarget", settings: "Settings", kept: bool
) -> None:
    lines = [line for file in result.files for line in _file(file, target.source == "eval")]
    lines += _counts(result, target, settings)
    for deployment, count in result.deployments.items():
        run = f"; the run {result.run} {result.standing[deployment]}" if result.standing else ""
        lines.append(f"Deployment {deployment}: {plural(count, 'record')}{run}.")
        lines += _coverage(result.coverage[deployment], bool(run), kept)
        lines += _naming(result, target, deployment)
    for line in lines:
        show(line)


def _file(file: "FileSummary", as_eval: bool) -> Iterator[str]:
    if file.empty:
        yield f"{file.name}: {file.empty}."
        return
    yield f"{file.name}: {_FORMATS[file.format]}, {plural(file.read, 'row')}."
    if file.limited and as_eval:
        yield f"  Limited: {file.limited}."
    if file.failed and not file.unscored:
        yield f"  With an error in place of a whole answer, and so unscored: {file.failed:,}."
    yield from (f"  {note}" for note in (*file.warnings(), *file.notes))


def _counts(result: "ImportResult", target: "ImportTarget", settings: "Settings") -> Iterator[str]:
    yield f"Read {plural(result.read, 'record')} and stored {result.stored:,} as {target.source}."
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


def _coverage(covered: "Coverage", as_eval: bool, kept: bool) -> Iterator[str]:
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


def _naming(result: "ImportResult", target: "ImportTarget", deployment: str) -> Iterator[str]:
    if near := result.near_deployments.get(deployment):
        flag = f"--deployment {shlex.quote(near[0])}"
        if len(result.deployments) > 1 and deployment != target.deployment:
            flag = f"--alias {shlex.quote(f'{deployment}={near[0]}')}"
        yield f"  It nearly matches {' and '.join(near)}. If that is meant, import with {flag}."
    elif deployment == "default" and result.format != "records" and not target.deployment:
        yield "  The log names no model. --deployment NAME says whose answers these are."
