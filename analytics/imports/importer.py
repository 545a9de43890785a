"""Stores files of records and other tools' logs, as an eval run or as past production."""

import asyncio
import hashlib
import time
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from evalgap.analytics.history import restore_history
from evalgap.analytics.imports import placing
from evalgap.analytics.imports.identity import Identities
from evalgap.analytics.imports.kept import KEPT_SCORES, kept_judgement
from evalgap.analytics.imports.logs.log import Input, Log
from evalgap.analytics.imports.logs.scores import Scoring
from evalgap.analytics.imports.records import Record, RecordFile, in_batches
from evalgap.analytics.imports.survey import Imported, Part, Survey, Target
from evalgap.analytics.intake import Intake, judge_all
from evalgap.analytics.store import Database
from evalgap.analytics.store.exchanges import Judged, expiries
from evalgap.analytics.store.forgotten import write_unless_forgotten
from evalgap.analytics.store.ledger import Ledger
from evalgap.analytics.store.runs import Run, finish_run, list_runs, save_run
from evalgap.judges.cascade import Cascade
from evalgap.privacy import Redactor
from evalgap.records import Exchange, InputError, Judgement
from evalgap.settings import Settings

_DEFAULT_SUITE = "imported"
_STOPPED = "is unfinished, as an import into it was stopped; import those files again, or delete it"


class _Row(Struct, frozen=True):
    file: Input
    record: Record
    exchange: Exchange
    rule: str
    """The one that its task was mapped to."""


class Importer:
    """With no cascade, the files' own scores are kept."""

    def __init__(
        self,
        settings: Settings,
        file: RecordFile | Sequence[Input],
        target: Target,
        cascade: Cascade | None,
    ) -> None:
        """Checks all the files whole, so that a broken one stores nothing."""
        self._settings = settings
        self._target = target
        self._cascade = cascade
        self._intake = Intake(settings)
        self._tag = lru_cache(4096)(Redactor(settings.redaction).tag)
        self._survey = Survey(settings, file, target, cascade, self._intake)
        self.result = self._survey.result

    async def store(self, db: Database, advance: Callable[[int], None]) -> Imported:
        runs = self._runs(db) if self._target.source == "eval" else []
        files = {part.identities.file for part in self._survey.parts} if runs else set()
        limited, started = self._survey.limited, time.time()
        with Ledger(db, self.result.deployments.total()) as ledger:
            for rows in self._batches():
                await asyncio.sleep(0)  # Ctrl-C lands here.
                batch = await self._judge(self._with_history(db, self._new(ledger, rows)))
                if batch and not self.result.stored:
                    for run in runs:
                        save_run(db, placing.started(run, files, run.deployment in limited))
                batch = write_unless_forgotten(db, batch, self._settings, started)
                ledger.add(batch)
                self.result.stored += len(batch)
                self.result.verdicts.update(v.outcome for _, said in batch for v in said.verdicts)
                advance(len(rows))
                if self._cascade and self._cascade.panel:
                    self._cascade.panel.stop_if_down(v for _, said in batch for v in said.verdicts)
        for run in runs:
            ended = placing.ended(run, files, run.deployment in limited)
            standing = finish_run(db, ended)
            self.result.standing[run.deployment] = (
                _STOPPED if ended.state == "unfinished" else standing
            )
        return self.result

    def _runs(self, db: Database) -> list[Run]:
        """One for each deployment. Only a name that the user gave adds a file to another's run."""
        target = self._target
        stems = {part.identities.file: part.file.stem for part in self._survey.parts}
        ours = [run for run in list_runs(db) if run.deployment in self.result.deployments]
        name = target.run or placing.default_name(
            ours, target.file_name or min(stems.values()), stems
        )
        known = {run.deployment: run for run in ours if run.name == name}
        for run in known.values():
            if run.origin != "import":
                made = "through the proxy" if run.origin == "proxy" else "by `evalgap eval run`"
                raise InputError(f"{name} was made {made}; give another --run")
            if target.suite not in ("", run.suite):
                raise InputError(f"the run {name} is in the suite {run.suite}; give another --run")
        self.result.run = name
        self.result.joined_run = any(not placing.is_only(run, stems) for run in known.values())
        new = Run(
            name=name,
            deployment="",
            suite=target.suite or _DEFAULT_SUITE,
            origin="import",
            digest=min(stems),
            started_at=self._survey.now,
        )
        runs = [known.get(d) or replace(new, deployment=d) for d in self.result.deployments]
        return runs if target.run else [placing.with_files(run, stems) for run in runs]

    def _batches(self) -> Iterator[list[tuple[Part, Record]]]:
        """Across files, since a folder may hold thousands of small ones."""
        owners: list[Part] = []

        def records() -> Iterator[Record]:
            for part in self._survey.parts:
                for record in part.file.records():
                    owners.append(part)
                    yield record

        for batch in in_batches(records(), 200 if self._cascade else 5000):
            yield list(zip(owners, batch, strict=True))
            owners.clear()

    def _new(self, ledger: Ledger, batch: list[tuple[Part, Record]]) -> list[_Row]:
        """Leave out what has been judged in this way before, and what would expire at once."""
        source, run = self._target.source, self.result.run
        rows = {
            p.identities.of(r, source, self._survey.deployment(r), run): (p, r) for p, r in batch
        }
        self.result.already_stored += len(batch) - len(rows)
        given = [str(r.id) for _, r in batch if r.id is not None and source == "production"]
        former = {
            name: p.identities.before_aliases(r, source, self._survey.deployment(r), run)
            for name, (p, r) in rows.items()
            if r.aliased and isinstance(p.identities, Identities)
        }
        stored = ledger.find([*rows, *given, *former.values()])
        new = []
        for own, (part, record) in rows.items():
            name = former[own] if own not in stored and former.get(own) in stored else own
            before = stored.get(name)
            exported = None if record.id is None else stored.get(str(record.id))
            if (before and self._reading(part.file, record) in before.readings) or (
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
            if expires <= self._survey.now:
                self.result.expired += 1
                continue
            if text_expires <= self._survey.now and exchange.transcript.messages:
                self.result.text_expired += 1
            new.append(row)
        return new

    def _with_history(self, db: Database, rows: list[_Row]) -> list[_Row]:
        restored = restore_history(db, [row.exchange for row in rows], self._settings)
        return [replace(row, exchange=each) for row, each in zip(rows, restored, strict=True)]

    def _reading(self, file: Input, record: Record) -> tuple[str, str]:
        """Its instrument and ruleset."""
        choices = _choices(self._survey.mapped(file, record), file.scoring)
        if self._cascade is None:
            # A log that was scored again has the same rows, and its new scores replace the old.
            return KEPT_SCORES, choices + f"={record.passed}" * isinstance(file, Log)
        ruleset = self._cascade.ruleset_for(self._survey.deployment(record))
        return self._cascade.instrument, ruleset + choices

    def _row(self, part: Part, record: Record, name: str) -> _Row:
        source, run, deployment = (
            self._target.source,
            self.result.run,
            self._survey.deployment(record),
        )
        mapped, tags = self._survey.mapped(part.file, record), record.tags
        exchange = self._intake.from_transcript(
            record.transcript,
            source,
            id=name,
            external_id="" if record.id is None else str(record.id),
            position=part.rows_before + record.position,
            time=record.time or self._survey.now,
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
            (exchange, replace(found, ruleset=self._reading(row.file, row.record)[1]))
            for row, (exchange, found) in zip(rows, judged, strict=True)
        ]

    def _kept_score(self, row: _Row) -> Judgement:
        rule = row.exchange.rule or row.exchange.tags.get("task") or row.file.stem
        _, ruleset = self._reading(row.file, row.record)
        return kept_judgement(rule, row.record.passed, row.record.transcript, ruleset)


@lru_cache(1024)
def _choices(rule: str, scoring: Scoring | None) -> str:
    """Part of the ruleset, so that another --map or --scorer replaces the earlier verdicts."""
    if not rule and scoring in (None, Scoring()):
        return ""
    return "+" + hashlib.sha256(msgspec.json.encode([rule, scoring])).hexdigest()[:12]
