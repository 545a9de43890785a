"""`evalgap.score` and `evalgap.import_records`: judging records that a file or a list holds."""

import math
import os
from collections.abc import Iterable, Mapping, Sequence
from contextlib import AsyncExitStack, aclosing
from datetime import datetime
from pathlib import Path
from typing import Any, Literal

import msgspec
from msgspec import Struct

from evalgap.analytics.imports import coverage
from evalgap.analytics.imports.formats.base import Scoring
from evalgap.analytics.imports.formats.detect import open_inputs
from evalgap.analytics.imports.importer import Importer, score_file
from evalgap.analytics.imports.preflight import ImportResult, ImportTarget
from evalgap.analytics.store import open_database
from evalgap.api.call import StrPath, as_tuple, check_choice
from evalgap.api.process import api_call, run_sync
from evalgap.api.reporter import Progress, Reporter, as_reporter
from evalgap.files.source import InMemory
from evalgap.judges.cascade import open_cascade
from evalgap.records import InputError, Outcome
from evalgap.records.times import DateOrder
from evalgap.settings import Settings

Records = Iterable[Mapping[str, Any]]
"""Dicts with the fields of a line of a records file (docs/import.md)."""


class ScoredVerdict(Struct, frozen=True, kw_only=True):
    rule: str
    outcome: Outcome
    stage: str
    reason: str
    code: str
    gated: bool
    score: float | None
    kind: str


class ScoredRecord(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """One line of `evalgap score`."""

    id: Any
    """The record's own id, or else its position from 1."""
    refused: bool | None
    language: str
    unreadable: bool
    error: str = ""
    candidates: list[str]
    """The rules that the gate raised."""
    verdicts: list[ScoredVerdict]


def score(
    settings: Settings, records: StrPath | Records, *, progress: Progress = None
) -> list[ScoredRecord]:
    """Judge records, and return one result for each, in order. Nothing is stored.

    `records` is a list of dicts, or the path of a records file or of another tool's log.
    `progress` gets a total of 0, since the records are not counted first.
    """
    sources, reporter = _sources(records), as_reporter(progress)
    results: list[ScoredRecord] = []
    with api_call(settings, uses_store=False), reporter.progress("Scoring", 0) as advance:

        def keep(line: dict[str, Any]) -> None:
            results.append(msgspec.convert(line, ScoredRecord))
            advance(1)

        for source in sources:
            run_sync(score_file(settings, source, keep, reporter.warn))
    return results


def import_records(
    settings: Settings,
    records: StrPath | Sequence[StrPath] | Records,
    *,
    as_: Literal["eval", "production"],
    run: str | None = None,
    deployment: str | None = None,
    alias: Mapping[str, str] | None = None,
    suite: str = "",
    map: Mapping[str, str] | None = None,
    keep_scores: bool = False,
    scorer: str | Sequence[str] = (),
    pass_at: float | None = None,
    fail_at: float | None = None,
    pass_on: str | Sequence[str] = (),
    dates: DateOrder | None = None,
    progress: Progress = None,
) -> ImportResult:
    """Judge and store records or other tools' logs, as an eval run or as past production.

    `records` is a list of dicts, a path, or a list of paths. A broken record stores nothing, and
    importing the same records again adds nothing. `alias` maps a model to its deployment, and `map`
    a task to its rule. The other options are the flags of `evalgap import`.
    """
    check_choice("--as", as_, ("eval", "production"))
    check_choice("--dates", dates, ("dmy", "mdy", None))
    scoring = Scoring(
        scorers=as_tuple(scorer), pass_at=pass_at, fail_at=fail_at, pass_on=as_tuple(pass_on)
    )
    if scoring != Scoring() and not keep_scores:
        raise InputError("--scorer, --pass-at, --fail-at and --pass-on need --keep-scores")
    if sum(given is not None for given in (pass_at, fail_at, pass_on or None)) > 1:
        raise InputError("give only one of --pass-at, --fail-at and --pass-on")
    if not math.isfinite(pass_at or fail_at or 0):
        raise InputError("--pass-at and --fail-at take a number")
    sources = _sources(records)
    target = ImportTarget(
        source=as_,
        file_name=_folder_name(sources),
        run=run or "",
        suite=suite,
        deployment=deployment or "",
        aliases=dict(alias or {}),
        rules=dict(map or {}),
    )
    kept = scoring if keep_scores else None
    with api_call(settings):
        return run_sync(_import(settings, sources, target, kept, dates, as_reporter(progress)))


async def _import(
    settings: Settings,
    sources: Sequence[Path | InMemory],
    target: ImportTarget,
    scoring: Scoring | None,
    dates: DateOrder | None,
    reporter: Reporter,
) -> ImportResult:
    async with AsyncExitStack() as held:
        inputs = held.enter_context(open_inputs(sources, settings.limits, scoring, dates))
        cascade = None
        if not scoring:
            cascade = await held.enter_async_context(aclosing(open_cascade(settings)))
        importer = Importer(settings, inputs, target, cascade)
        if cascade and cascade.notice:
            reporter.note(cascade.notice)
        db = held.enter_context(open_database(settings))
        with reporter.progress("Importing", importer.result.deployments.total()) as advance:
            result = await importer.store(db, advance)
        run = result.run if target.source == "eval" else ""
        result.coverage = coverage.coverages(db, result.deployments, run)
        result.near_deployments = coverage.near_matches(
            db, settings, target.source, result.deployments
        )
        return result


def _sources(records: StrPath | Iterable[StrPath] | Records) -> list[Path | InMemory]:
    """Return what to read. Dicts become JSON Lines, so that one reader checks every record."""
    if isinstance(records, str | os.PathLike):
        return [Path(records)]
    if hasattr(records, "keys") or not isinstance(records, Iterable):
        # A data frame iterates over its column names, which would be taken for paths.
        raise InputError(
            'records must be a path or a list of dicts; for a data frame, use to_dict("records")'
        )
    given = list(records)
    paths = [each for each in given if isinstance(each, str | os.PathLike)]
    if paths and len(paths) == len(given):
        return [Path(path) for path in paths]
    return [InMemory("records", b"".join(_json_line(*pair) for pair in enumerate(given, 1)))]


def _json_line(number: int, record: object) -> bytes:
    if not isinstance(record, Mapping):
        raise InputError(f"records, line {number}: must be a dict")
    try:
        return msgspec.json.encode(record, enc_hook=_plain) + b"\n"
    except (TypeError, ValueError, RecursionError) as error:
        raise InputError(f"records, line {number}: cannot be written as JSON ({error})") from None


def _plain(value: object) -> object:
    """Convert the values that NumPy and pandas leave in a record."""
    if isinstance(value, datetime):
        return value.isoformat() if value == value else None  # pandas' NaT is unequal to itself.
    if isinstance(value, Mapping):
        return dict(value)
    if hasattr(value, "tolist"):
        return value.tolist()
    raise TypeError(f"it holds a {type(value).__name__}")


def _folder_name(sources: Sequence[Path | InMemory]) -> str:
    """Return the name of the one folder that was given, which then names the run."""
    match sources:
        case [Path() as path] if str(path) != "-" and path.is_dir():
            return path.resolve().name
    return ""
