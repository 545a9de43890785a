"""The worker's loop: judges and stores queued samples, and only then acknowledges them."""

import asyncio
import time
from collections import Counter
from collections.abc import Callable, Iterable
from contextlib import suppress
from datetime import UTC, datetime
from functools import cached_property, partial

import structlog
from msgspec.structs import replace

from evalgap.analytics.exchanges.history import restore_history
from evalgap.analytics.store import Database
from evalgap.analytics.store.deletion import delete_rows
from evalgap.analytics.store.tables.exchanges import find_stored, write_exchanges
from evalgap.analytics.store.tables.metrics import BudgetLedger
from evalgap.analytics.store.tables.runs import Run, first_pinned, list_runs, save_run
from evalgap.analytics.store.tables.tombstones import FORGOTTEN, find_forgotten, write_lock
from evalgap.ingest.intake import Intake
from evalgap.judges.cascade import Cascade, judge_as
from evalgap.judges.live import LiveCascade
from evalgap.judges.llm.client import forget_replies
from evalgap.queue import Delivery, Queue
from evalgap.records import Exchange, Judgement, Unavailable, Unreadable
from evalgap.records.capture import is_run_name
from evalgap.records.exchange import NAIVE, DecodedSample, Judged
from evalgap.runtime.decode import KafkaDecoder, decode_batch, decode_spooled, drop_on_error
from evalgap.settings import Settings
from evalgap.telemetry.otlp import Export, no_export

log = structlog.get_logger()
_BACKLOG_RETRY_SECONDS = 10

_BATCH_RECORDS = 128
_BATCH_BYTES = 16 * 1024 * 1024
_IDLE_SECONDS = 0.5
_RETRY_SECONDS = 5
_EARLIER_TURN_SECONDS = 10
"""In a cluster, how long a turn waits for another worker to store the turn before it."""
_ADVICE = {
    "bad_run_name": "a run's name has at most 200 characters, all printable",
    "run_pinned": "a run that was pinned takes no more; name another",
    "run_taken": "the run was made by `eval run` or `import`; name another",
    "unknown_rule": "the rule is in no pack, or is a policy and there is no LLM judge",
}


class Worker:
    def __init__(
        self,
        settings: Settings,
        queue: Queue,
        db: Database,
        cascade: Cascade,
        clock: Callable[[], float] = time.monotonic,
        export: Export = no_export,
        not_before: float = 0,
    ) -> None:
        self._settings = settings
        self._queue = queue
        self._db = db
        self._cascade = cascade
        self._export = export
        self._not_before = not_before
        self._backlog = Backlog(queue, clock)
        self._live = LiveCascade(settings, cascade)
        self._ledger = BudgetLedger(db, self._live.shares)
        intake, in_cluster = Intake(settings), bool(settings.kafka.servers)
        self._read = (
            KafkaDecoder(intake, settings) if in_cluster else partial(decode_spooled, intake)
        )
        # Samples in Kafka are safe there, and another worker is waiting for the partitions.
        self._empties_queue = not in_cluster
        self._wait_for_turns = _EARLIER_TURN_SECONDS if in_cluster else 0
        # Kept across a failed write, so that an outage of the store pays no judge twice.
        self._judged: dict[str, Judged] = {}
        self._erased = False
        self._deletions = 0

    async def run(self, stop: asyncio.Event, beat: Callable[[], None] = lambda: None) -> None:
        """Work until told to stop, and then until the spool has no sample that can be judged."""
        while not (stopping := stop.is_set()) or self._empties_queue:
            beat()
            try:
                taken = await self.step()
                # Each insert makes files that ClickHouse must merge, so let a trickle accumulate.
                pause = 0 if self._is_behind(taken) else _IDLE_SECONDS
            except Unavailable as error:
                log.error("samples must wait", cause=str(error))
                taken, pause = 0, _RETRY_SECONDS
            if stopping and not taken:
                return
            with suppress(TimeoutError):
                await asyncio.wait_for(stop.wait(), pause)

    async def step(self) -> int:
        """Handle one batch, and return its size, less the turns that wait for an earlier one."""
        if self._deletions != (deletions := self._queue.deletions()):
            self._deletions = deletions
            self._judged.clear()
            forget_replies()
        deliveries = self._backlog.take(_BATCH_RECORDS, _BATCH_BYTES)
        unread = iter(deliveries)
        waiting: list[int] = []
        early: list[int] = []
        try:
            # Redacting a large sample takes seconds, and this loop also evaluates the alert.
            read = partial(decode_batch, unread, self._read, _BATCH_BYTES)
            while (part := await asyncio.to_thread(read)) != ({}, {}):
                waiting += await self._store(*part, early)
        except (Unavailable, asyncio.CancelledError):
            self._queue.release(delivery.id for delivery in deliveries)
            raise
        self._backlog.put_back(waiting)
        if early:
            self._queue.release(early)
        if not self._erased:
            self._erased = self._queue.erase()
        return len(deliveries) - len(early)

    def _is_behind(self, taken: int) -> bool:
        waits = self._queue.waits()
        if waits.judge_down_seconds:
            return taken == _BATCH_RECORDS
        return taken > 0 and waits.lag_seconds > _IDLE_SECONDS

    async def _store(
        self, samples: dict[int, DecodedSample], dropped: dict[int, str], early: list[int]
    ) -> list[int]:
        """Judge and store samples. Return the ids that must wait for a judge.

        The ids of turns that must wait for an earlier turn are appended to `early`.
        """
        # A sample that a crash left stored but unacknowledged keeps its verdicts.
        done = set(find_stored(self._db, [sample.exchange.id for sample in samples.values()]))
        if self._settings.clickhouse.url:
            # A deletion reaches neither Kafka nor another machine's spool. No judge may read the
            # deleted samples, and an interrupted write may have left some in the store.
            gone = self._drop_forgotten(samples, dropped, (e.exchange for e in samples.values()))
            delete_rows(self._db, gone)
            done |= gone
        new = {record: each for record, each in samples.items() if each.exchange.id not in done}
        admitted = self._with_history(self._admit(new, dropped))
        early += [record for record, each in admitted.items() if self._is_early(each)]
        admitted = {record: each for record, each in admitted.items() if record not in early}
        waiting = []

        async def judge_one(record: int, sample: DecodedSample) -> None:
            exchange = sample.exchange
            if exchange.id not in self._judged:
                with drop_on_error(record, dropped):
                    if judgement := sample.kept or await self._judge(exchange):
                        self._judged[exchange.id] = exchange, judgement
                    else:
                        waiting.append(record)

        with self._ledger.open():
            await asyncio.gather(*map(judge_one, admitted, admitted.values()))
        with write_lock(self._settings):
            self._drop_forgotten(admitted, dropped)
            write_exchanges(self._db, list(self._judged.values()), self._settings)
        if self._settings.clickhouse.url:
            # A deletion on another machine cannot wait for this write, so it may have missed it.
            delete_rows(self._db, self._drop_forgotten(admitted, dropped))
        self._export(self._judged.values())
        self._judged.clear()
        if (stored := samples.keys() - dropped.keys() - {*waiting, *early}) or dropped:
            self._queue.settle(stored, dropped)
            self._erased = False
        return waiting

    def _with_history(self, samples: dict[int, DecodedSample]) -> dict[int, DecodedSample]:
        exchanges = [each.exchange for each in samples.values()]
        restored = restore_history(self._db, exchanges, self._settings)
        return {
            record: replace(sample, exchange=exchange)
            for (record, sample), exchange in zip(samples.items(), restored, strict=True)
        }

    def _is_early(self, sample: DecodedSample) -> bool:
        """Whether a turn should wait for another worker to store the turn before it."""
        transcript = sample.exchange.transcript
        incomplete = (
            transcript.link and transcript.hidden_history and sample.exchange.id not in self._judged
        )
        return bool(incomplete) and abs(time.time() - sample.received) < self._wait_for_turns

    def _drop_forgotten(
        self,
        samples: dict[int, DecodedSample],
        dropped: dict[int, str],
        unjudged: Iterable[Exchange] = (),
    ) -> set[str]:
        """Drop the samples that were deleted while being relayed or judged. Return their ids."""
        received = {each.exchange.id: each.received for each in samples.values()}
        exchanges = [*unjudged] or [each for each, _ in self._judged.values()]
        candidates = [(each, received.get(each.id, 0)) for each in exchanges]
        if gone := find_forgotten(self._db, candidates):
            self._judged = {name: each for name, each in self._judged.items() if name not in gone}
            dropped |= {r: FORGOTTEN for r, each in samples.items() if each.exchange.id in gone}
            forget_replies()
        return gone

    async def _judge(self, exchange: Exchange) -> Judgement | None:
        """Judge an exchange, or return None if it must wait.

        A suite's own question, if posted, is judged as `import` would judge it.
        """
        of_suite = exchange.answer_key or exchange.tags.get("purpose") == NAIVE
        if of_suite and exchange.source == "eval":
            return await judge_as(self._cascade, exchange.transcript, exchange)
        return await self._live.judge(exchange)

    def _admit(
        self, samples: dict[int, DecodedSample], dropped: dict[int, str]
    ) -> dict[int, DecodedSample]:
        """Drop the samples that name a rule or run that is not allowed, and log how to fix it."""
        runs = OpenRuns(self._db)
        refused: Counter[tuple[str, str]] = Counter()
        for record, sample in samples.items():
            exchange = sample.exchange
            with drop_on_error(record, dropped):
                if sample.received < self._not_before:
                    raise Unreadable("expired")
                judged_by = "" if sample.kept else exchange.rule
                if judged_by and judged_by not in self._cascade.rules_for(exchange.deployment):
                    raise Unreadable("unknown_rule")
                if exchange.source == "eval":
                    runs.admit(exchange, sample.suite, sample.received)
            if record in dropped:
                self._judged.pop(exchange.id, None)
                refused[dropped[record], exchange.run] += 1
        for (reason, run), count in refused.items():
            if why := _ADVICE.get(reason):
                log.warning(f"samples were dropped: {why}", reason=reason, run=run, count=count)
        return {record: each for record, each in samples.items() if record not in dropped}


class Backlog:
    """Lets the worker skip the samples that wait for a judge, and come back to them.

    In an outage the oldest batch is retried periodically, and the rest of the time goes to new
    samples. Most of those need no judge, so the queue fills only with the few that do.
    """

    def __init__(self, queue: Queue, clock: Callable[[], float]) -> None:
        self._queue = queue
        self._clock = clock
        self._skip_to = 0
        self._retry_at = clock()
        self._from_oldest = True
        self._reported: bool | None = None

    def take(self, max_records: int, max_bytes: int) -> list[Delivery]:
        self._from_oldest = self._clock() >= self._retry_at
        return self._queue.take(max_records, max_bytes, 0 if self._from_oldest else self._skip_to)

    def put_back(self, waiting: list[int]) -> None:
        """Call after each batch, with those of its records that wait for a judge."""
        if waiting:
            self._queue.release(waiting)
            self._skip_to = max(self._skip_to, *waiting)
        if self._from_oldest and waiting:
            self._retry_at = self._clock() + _BACKLOG_RETRY_SECONDS
        elif self._from_oldest:
            self._skip_to = 0
        if self._reported != (down := bool(self._skip_to)):
            self._queue.note_judge(down=down)
            self._reported = down


class OpenRuns:
    """The eval runs that take samples by header or post, until their user pins them.

    Create one for each batch: it reads the runs once, and only if it is asked about one.
    """

    def __init__(self, db: Database) -> None:
        self._db = db

    def admit(self, exchange: Exchange, suite: str, received: float) -> None:
        """Create the exchange's run if it is new. Raises Unreadable if the run is closed.

        A name is closed for every deployment at once, as `eval pin` takes them all by default.
        """
        name = exchange.run
        if not is_run_name(name):
            raise Unreadable("bad_run_name")
        same_name = [run for run in self._runs if run.name == name]
        if any(run.origin != "proxy" for run in same_name):
            raise Unreadable("run_taken")
        if name in self._pinned_at and received >= self._pinned_at[name]:
            raise Unreadable("run_pinned")
        if all(run.deployment != exchange.deployment for run in same_name):
            run = Run(
                name=name,
                deployment=exchange.deployment,
                suite=suite,
                origin="proxy",
                state="open",
                started_at=datetime.fromtimestamp(received, UTC),
            )
            save_run(self._db, run)
            self._runs.append(run)

    @cached_property
    def _runs(self) -> list[Run]:
        return list_runs(self._db)

    @cached_property
    def _pinned_at(self) -> dict[str, float]:
        """When each run was first pinned. It remains the baseline for that period's traffic."""
        return first_pinned(self._db)
