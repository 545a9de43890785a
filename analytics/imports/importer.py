"""Stores a file of records, as an eval run or as past production."""

from collections import Counter
from collections.abc import Callable, Iterator
from datetime import UTC, datetime

import msgspec
from msgspec import Struct, field
from msgspec.structs import replace

from evalgap.analytics.imports.records import Record, RecordFile, check_rule, in_batches
from evalgap.analytics.intake import Intake, judge_all
from evalgap.analytics.store import Database
from evalgap.analytics.store.exchanges import Judged, expiries, find_stored, write_exchanges
from evalgap.analytics.store.runs import Run, finish_run, list_runs, save_run
from evalgap.judges.cascade import Cascade
from evalgap.records import Exchange, InputError, Judgement, Source, Verdict
from evalgap.settings import Settings

KEPT_SCORES = "imported"
"""The instrument of scores that came with their file."""


class Target(Struct, frozen=True, kw_only=True):
    source: Source
    run: str = ""
    suite: str = ""
    deployment: str = ""
    """Overrides the records' own."""
    default_rule: str = ""
    """For kept scores that name none."""


class Imported(Struct, kw_only=True):
    read: int = 0
    stored: int = 0
    already_stored: int = 0
    expired: int = 0
    """Older than verdicts are kept, and so not stored."""
    text_expired: int = 0
    """Older than text is kept, and so stored without it."""
    verdicts: Counter[str] = field(default_factory=Counter)
    deployments: Counter[str] = field(default_factory=Counter)
    runs: dict[str, str] = {}
    """For each deployment, whether the run is its baseline."""


class Importer:
    """With no cascade, the file's own scores are kept."""

    def __init__(
        self, settings: Settings, file: RecordFile, target: Target, cascade: Cascade | None
    ) -> None:
        """Checks the whole file, so that a broken one stores nothing."""
        self._settings = settings
        self._file = file
        self._target = target
        self._cascade = cascade
        self._intake = Intake(settings)
        self._now = datetime.now(UTC)
        self.result = Imported()
        for record in file.records():
            deployment = self._deployment(record)
            if cascade:
                check_rule(file, record, cascade.rules_for(deployment))
            self.result.read += 1
            self.result.deployments[deployment] += 1
        self._digest = file.digest()

    async def store(self, db: Database, advance: Callable[[int], None]) -> Imported:
        runs = list(self._open_runs(db)) if self._target.source == "eval" else []
        for records in in_batches(self._file.records(), 200 if self._cascade else 5000):
            batch = await self._judge(self._new(db, records))
            write_exchanges(db, batch, self._settings)
            self.result.stored += len(batch)
            self.result.verdicts.update(v.outcome for _, found in batch for v in found.verdicts)
            advance(len(records))
        for run in runs:
            self.result.runs[run.deployment] = finish_run(db, replace(run, state="complete"))
        return self.result

    def _open_runs(self, db: Database) -> Iterator[Run]:
        target = self._target
        known = {run.deployment: run for run in list_runs(db) if run.name == target.run}
        if any(run.origin != "import" for run in known.values()):
            raise InputError(f"{target.run} was made by `evalgap eval run`; give another --run")
        for deployment in self.result.deployments:
            if deployment not in known:
                known[deployment] = Run(
                    name=target.run,
                    deployment=deployment,
                    suite=target.suite,
                    origin="import",
                    started_at=self._now,
                )
                save_run(db, known[deployment])
            yield known[deployment]

    def _new(self, db: Database, records: list[Record]) -> list[tuple[Record, Exchange]]:
        """Leave out what this instrument has stored before, and what would expire at once."""
        pairs = {e.id: (record, e) for record in records for e in [self._exchange(record)]}
        self.result.already_stored += len(records) - len(pairs)
        given = [exchange.external_id for _, exchange in pairs.values() if exchange.external_id]
        stored = find_stored(db, [*pairs, *given])
        instrument = self._cascade.instrument if self._cascade else KEPT_SCORES
        new = []
        for record, exchange in pairs.values():
            before = stored.get(exchange.id)
            exported = stored.get(exchange.external_id)
            if (before and instrument in before.instruments) or (
                exported and exported.source == exchange.source == "production"
            ):
                self.result.already_stored += 1
                continue
            if before:
                exchange = replace(exchange, time=before.time)
            text_expires, expires = expiries(exchange, self._settings)
            if expires <= self._now:
                self.result.expired += 1
                continue
            if text_expires <= self._now and exchange.transcript.messages:
                self.result.text_expired += 1
            new.append((record, exchange))
        return new

    def _exchange(self, record: Record) -> Exchange:
        target, deployment = self._target, self._deployment(record)
        scope = (target.source, deployment, target.run)
        if record.id is None:
            key = f"{self._intake.digest(*scope, self._digest)}-{record.position:010}"
        else:
            # Files number their rows alike, so an id is the same row only with the same content.
            content = msgspec.json.encode((record.transcript, record.time, record.rule)).decode()
            kept = "" if record.transcript.choices else str(record.passed)
            key = self._intake.digest(*scope, str(record.id), content, kept)
        return self._intake.from_transcript(
            record.transcript,
            target.source,
            id=key,
            external_id="" if record.id is None else str(record.id),
            position=record.position,
            time=record.time or self._now,
            deployment=deployment,
            run=target.run,
            cluster=record.cluster,
            weight=record.weight,
            rule=record.rule,
        )

    def _deployment(self, record: Record) -> str:
        model = record.transcript.model or "default"
        named = self._target.deployment or record.deployment
        return named or self._settings.deployment_for("", model)

    async def _judge(self, pairs: list[tuple[Record, Exchange]]) -> list[Judged]:
        if self._cascade:
            return await judge_all(self._cascade, [exchange for _, exchange in pairs])
        return [(exchange, self._kept_score(record)) for record, exchange in pairs]

    def _kept_score(self, record: Record) -> Judgement:
        rule = record.rule or self._target.default_rule
        verdict = Verdict(
            rule=rule,
            domain=rule.partition(".")[0] if "." in rule else "",
            outcome="unscored" if record.passed is None else "pass" if record.passed else "fail",
            stage="import",
            code="no_score" if record.passed is None else "kept_score",
        )
        return Judgement(
            instrument=KEPT_SCORES, evidence="judged", candidates=(rule,), verdicts=(verdict,)
        )
