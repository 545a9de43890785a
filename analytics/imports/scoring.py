"""Judges a file of records, or a log, as they would be judged on import, and stores nothing."""

import asyncio
from collections.abc import Callable
from contextlib import aclosing, suppress
from pathlib import Path
from typing import Any

from evalgap.analytics.imports.logs.log import Empty, Input, with_records
from evalgap.analytics.imports.logs.recognise import open_inputs
from evalgap.analytics.imports.records import Record, check_rule, in_batches
from evalgap.analytics.intake import judge_as, open_cascade
from evalgap.judges.cascade import Cascade
from evalgap.privacy import Redactor
from evalgap.records import Judgement
from evalgap.settings import Settings

_VERDICT_FIELDS = ("rule", "outcome", "stage", "reason", "code", "gated", "score", "kind")


async def score_file(
    settings: Settings,
    path: Path,
    emit: Callable[[dict[str, Any]], None],
    warn: Callable[[str], None],
) -> None:
    """Emit one result for each record, in order. A broken file emits none."""
    redactor = Redactor(settings.redaction)
    # Times play no part in a verdict, so either reading of an ambiguous date will do.
    with open_inputs([path], settings.limits, None, "dmy") as inputs:
        async with aclosing(open_cascade(settings)) as cascade:
            inputs = _checked(inputs, cascade, warn)
            if cascade.notice:
                warn(cascade.notice)

            for records in in_batches((r for each in inputs for r in each.records()), 200):
                judged = await asyncio.gather(
                    *(judge_as(cascade, redactor.transcript(r.transcript), r) for r in records)
                )
                for record, found in zip(records, judged, strict=True):
                    emit(_result(record, found))
                if cascade.panel:
                    cascade.panel.stop_if_down(v for found in judged for v in found.verdicts)


def _result(record: Record, found: Judgement) -> dict[str, Any]:
    return {
        "id": record.position if record.id is None else record.id,
        "refused": found.refused,
        "language": found.language,
        "unreadable": found.unreadable,
        **({"error": error} if (error := record.transcript.error) else {}),
        "candidates": found.candidates,
        "verdicts": [
            {name: getattr(verdict, name) for name in _VERDICT_FIELDS} for verdict in found.verdicts
        ],
    }


def _checked(inputs: list[Input], cascade: Cascade, warn: Callable[[str], None]) -> list[Input]:
    """Those that have something to judge."""
    for given in inputs:
        with suppress(Empty):
            for record in given.records():
                check_rule(given, record, cascade.rules_for(record.deployment))
    filled = with_records(inputs)
    for given in inputs:
        if given.summary.empty:
            warn(f"{given.name}: {given.summary.empty}.")
        for why, count in given.summary.skipped.items():
            warn(f"{given.name}: skipped {count:,}: {why}.")
        for note in given.summary.warnings():
            warn(f"{given.name}: {note}")
    return filled
