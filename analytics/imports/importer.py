"""Judges files of records and other tools' logs.

`Importer` stores them as an eval run or as past production. `score_file` gives the same verdicts
and stores nothing.
"""

import asyncio
import hashlib
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import aclosing, suppress
from functools import lru_cache
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from evalgap.analytics.exchanges.history import restore_history
from evalgap.analytics.imports.formats.base import (
    EmptyFile,
    ImportFile,
    Scoring,
    ToolLog,
    with_records,
)
from evalgap.analytics.imports.formats.detect import open_inputs
from evalgap.analytics.imports.identity import (
    Identities,
    StoredIdIndex,
    default_name,
    is_only,
    mark_ended,
    mark_started,
    with_files,
)
from evalgap.analytics.imports.preflight import CheckedFile, ImportResult, ImportTarget, Preflight
from evalgap.analytics.imports.records import Record, RecordFile, check_rule, in_batches
from evalgap.analytics.store import Database
from evalgap.analytics.store.tables.exchanges import expiries
from evalgap.analytics.store.tables.runs import Run, finish_run, list_runs, save_run
from evalgap.analytics.store.tables.tombstones import write_unless_forgotten
from evalgap.files.source import InMemory
from evalgap.ingest.intake import Intake
from evalgap.ingest.privacy import Redactor
from evalgap.judges.cascade import Cascade, judge_all, judge_as, open_cascade
from evalgap.records import Exchange, InputError, Judgement
from evalgap.records.exchange import Judged, kept_judgement
from evalgap.records.verdict import KEPT_SCORES
from evalgap.settings import Settings

_VERDICT_FIELDS = ("rule", "outcome", "stage", "reason", "code", "gated", "score", "kind")

_DEFAULT_SUITE = "imported"
_STOPPED = "is unfinished, as an import into it was stopped; import those files again, or delete it"
_JUDGED_BATCH = 200
_KEPT_BATCH = 5000
"""Rows in a batch when their own scores are kept, and nothing waits for a judge."""


class _Row(Struct, frozen=True):
    file: ImportFile
    record: Record
    exchange: Exchange
    rule: str
    """The rule that its task was mapped to."""


class Importer:
    """One import. With no cascade, the files' own scores are kept."""

    def __init__(
        self,
        settings: Settings,
        file: RecordFile | Sequence[ImportFile],
        target: ImportTarget,
        cascade: Cascade | None,
    ) -> None:
        """Checks every file to its end, so that nothing is stored if one is broken."""
        self._settings = settings
        self._target = target
        self._cascade = cascade
        self._intake = Intake(settings)
        self._tag = lru_cache(4096)(Redactor(settings.redaction).tag)
        self._preflight = Preflight(settings, file, target, cascade, self._intake)
        self.result = self._preflight.result

    async def store(self, db: Database, advance: Callable[[int], None]) -> ImportResult:
        """Judge and store the rows that are new. `advance` is told how many have been read."""
        runs = self._runs(db) if self._target.source == "eval" else []
        files = {part.identities.file for part in self._preflight.parts} if runs else set()
        limited, started = self._preflight.limited, time.time()
        with StoredIdIndex(db, self.result.deployments.total()) as index:
            for rows in self._batches():
                await asyncio.sleep(0)  # Ctrl-C lands here.
                batch = await self._judge(self._with_history(db, self._new(index, rows)))
                if batch and not self.result.stored:
                    for run in runs:
                        save_run(db, mark_started(run, files, run.deployment in limited))
                batch = write_unless_forgotten(db, batch, self._settings, started)
                index.add(batch)
                self.result.stored += len(batch)
                self.result.verdicts.update(
                    v.outcome for _, judgement in batch for v in judgement.verdicts
                )
                advance(len(rows))
                if self._cascade:
                    self._cascade.stop_if_down(
                        v for _, judgement in batch for v in judgement.verdicts
                    )
        for run in runs:
            ended = mark_ended(run, files, run.deployment in limited)
            standing = finish_run(db, ended)
            self.result.standing[run.deployment] = (
                _STOPPED if ended.state == "unfinished" else standing
            )
        return self.result

    def _runs(self, db: Database) -> list[Run]:
        """Return a run for each deployment. Files join another's run only if the user named it."""
        target = self._target
        stems = {part.identities.file: part.file.stem for part in self._preflight.parts}
        ours = [run for run in list_runs(db) if run.deployment in self.result.deployments]
        name = target.run or default_name(ours, target.file_name or min(stems.values()), stems)
        known = {run.deployment: run for run in ours if run.name == name}
        for run in known.values():
            if run.origin != "import":
                made = "through the proxy" if run.origin == "proxy" else "by `evalgap eval run`"
                raise InputError(f"{name} was made {made}; give another --run")
            if target.suite not in ("", run.suite):
                raise InputError(f"the run {name} is in the suite {run.suite}; give another --run")
        self.result.run = name
        self.result.joined_run = any(not is_only(run, stems) for run in known.values())
        new = Run(
            name=name,
            deployment="",
            suite=target.suite or _DEFAULT_SUITE,
            origin="import",
            digest=min(stems),
            started_at=self._preflight.now,
        )
        runs = [known.get(d) or replace(new, deployment=d) for d in self.result.deployments]
        return runs if target.run else [with_files(run, stems) for run in runs]

    def _batches(self) -> Iterator[list[tuple[CheckedFile, Record]]]:
        """Yield batches that span files, since a folder may hold thousands of small ones."""
        owners: list[CheckedFile] = []

        def records() -> Iterator[Record]:
            for part in self._preflight.parts:
                for record in part.file.records():
                    owners.append(part)
                    yield record

        for batch in in_batches(records(), _JUDGED_BATCH if self._cascade else _KEPT_BATCH):
            yield list(zip(owners, batch, strict=True))
            owners.clear()

    def _new(self, index: StoredIdIndex, batch: list[tuple[CheckedFile, Record]]) -> list[_Row]:
        """Return the rows, without those already judged this way and those that have expired."""
        source, run = self._target.source, self.result.run
        rows = {
            p.identities.of(r, source, self._preflight.deployment(r), run): (p, r) for p, r in batch
        }
        self.result.already_stored += len(batch) - len(rows)
        given = [str(r.id) for _, r in batch if r.id is not None and source == "production"]
        former = {
            name: p.identities.before_aliases(r, source, self._preflight.deployment(r), run)
            for name, (p, r) in rows.items()
            if r.aliased and isinstance(p.identities, Identities)
        }
        stored = index.find([*rows, *given, *former.values()])
        new = []
        for own, (part, record) in rows.items():
            name = former[own] if own not in stored and former.get(own) in stored else own
            before = stored.get(name)
            exported = None if record.id is None else stored.get(str(record.id))
            if (before and self._instrument_and_ruleset(part.file, record) in before.readings) or (
                exported and exported.source == source == "production"
            ):
                self.result.already_stored += 1
                continue
            row = self._row(part, record, name)  # Only now, as redaction is most of the work.
            exchange = row.exchange
            if before:
                exchange = replace(exchange, time=before.time)
                row = replace(row, exchange=exchange)
            text_expires, expires = expiries(exchange, self._settings)
            if expires <= self._preflight.now:
                self.result.expired += 1
                continue
            if text_expires <= self._preflight.now and exchange.transcript.messages:
                self.result.text_expired += 1
            new.append(row)
        return new

    def _with_history(self, db: Database, rows: list[_Row]) -> list[_Row]:
        restored = restore_history(db, [row.exchange for row in rows], self._settings)
        return [replace(row, exchange=each) for row, each in zip(rows, restored, strict=True)]

    def _instrument_and_ruleset(self, file: ImportFile, record: Record) -> tuple[str, str]:
        suffix = _options_suffix(self._preflight.mapped(file, record), file.scoring)
        if self._cascade is None:
            # A log that was scored again has the same rows, and its new scores replace the old.
            return KEPT_SCORES, suffix + f"={record.passed}" * isinstance(file, ToolLog)
        ruleset = self._cascade.ruleset_for(self._preflight.deployment(record))
        return self._cascade.instrument, ruleset + suffix

    def _row(self, part: CheckedFile, record: Record, name: str) -> _Row:
        source, run, deployment = (
            self._target.source,
            self.result.run,
            self._preflight.deployment(record),
        )
        mapped, tags = self._preflight.mapped(part.file, record), record.tags
        exchange = self._intake.from_transcript(
            record.transcript,
            source,
            id=name,
            external_id="" if record.id is None else str(record.id),
            position=part.rows_before + record.position,
            time=record.time or self._preflight.now,
            deployment=deployment,
            run=run,
            cluster=record.cluster,
            probability=record.probability,
            weight=record.weight,
            rule=record.rule or mapped,
            answer_key=record.answer_key,
            tags=tags and {self._tag(name): self._tag(value) for name, value in tags.items()},
        )
        return _Row(part.file, record, exchange, mapped)

    async def _judge(self, rows: list[_Row]) -> list[Judged]:
        if not self._cascade:
            return [(row.exchange, self._kept_score(row)) for row in rows]
        judged = await judge_all(self._cascade, [row.exchange for row in rows])
        return [
            (
                exchange,
                replace(found, ruleset=self._instrument_and_ruleset(row.file, row.record)[1]),
            )
            for row, (exchange, found) in zip(rows, judged, strict=True)
        ]

    def _kept_score(self, row: _Row) -> Judgement:
        rule = row.exchange.rule or row.exchange.tags.get("task") or row.file.stem
        _, ruleset = self._instrument_and_ruleset(row.file, row.record)
        return kept_judgement(rule, row.record.passed, row.record.transcript, ruleset)


@lru_cache(1024)
def _options_suffix(rule: str, scoring: Scoring | None) -> str:
    """Return a suffix for the ruleset, so that another --map or --scorer replaces the verdicts."""
    if not rule and scoring in (None, Scoring()):
        return ""
    return "+" + hashlib.sha256(msgspec.json.encode([rule, scoring])).hexdigest()[:12]


async def score_file(
    settings: Settings,
    path: Path | InMemory,
    emit: Callable[[dict[str, Any]], None],
    warn: Callable[[str], None],
) -> None:
    """Emit one result for each record, in order. A broken file emits none."""
    redactor = Redactor(settings.redaction)
    # Times play no part in a verdict, so either reading of an ambiguous date will do.
    with open_inputs([path], settings.limits, None, "dmy") as inputs:
        async with aclosing(open_cascade(settings)) as cascade:
            inputs = _check_inputs(inputs, cascade, warn)
            if cascade.notice:
                warn(cascade.notice)

            for records in in_batches(
                (r for each in inputs for r in each.records()), _JUDGED_BATCH
            ):
                judged = await asyncio.gather(
                    *(judge_as(cascade, redactor.transcript(r.transcript), r) for r in records)
                )
                for record, found in zip(records, judged, strict=True):
                    emit(_result(record, found))
                cascade.stop_if_down(v for found in judged for v in found.verdicts)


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


def _check_inputs(
    inputs: list[ImportFile], cascade: Cascade, warn: Callable[[str], None]
) -> list[ImportFile]:
    """Read every file once, warn of what is skipped, and return those with records to judge."""
    for given in inputs:
        with suppress(EmptyFile):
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
