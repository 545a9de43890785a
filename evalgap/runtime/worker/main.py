"""The worker's process: opens the queue and the store, and runs the loop and the scheduled jobs."""

import asyncio
import time
from collections.abc import Callable, Mapping
from contextlib import AsyncExitStack, aclosing, closing, suppress

import structlog

from evalgap.analytics.comparison.auto_rejudge import AutoRejudge
from evalgap.analytics.store import Database, open_database
from evalgap.analytics.store.tables.delivery import StoredDeliveryLog
from evalgap.judges.cascade import open_cascade
from evalgap.judges.live import check_prices
from evalgap.judges.nlp.language import load_language_model
from evalgap.queue import Queue, Spool
from evalgap.queue.spool import expire_samples, reader_lock
from evalgap.records import InputError, Unavailable
from evalgap.runtime.worker.jobs import run_alert_job, run_judge_check_job
from evalgap.runtime.worker.leader import LeaderElection
from evalgap.runtime.worker.loop import Worker
from evalgap.settings import Settings
from evalgap.settings.data_dir import DataDir
from evalgap.telemetry.otlp import exporting

log = structlog.get_logger()

_FINISH_SECONDS = 10

_MAX_REPLAY_AGE_SECONDS = 7 * 86_400
"""Deletions are remembered for this long, so replaying an older sample might undo one."""


def _check_cluster(settings: Settings) -> None:
    if settings.kafka.servers and not settings.clickhouse.url:
        raise InputError("workers that read from Kafka need a store to share; set clickhouse.url")
    settings.key_for_hashes()


async def run_worker(
    settings: Settings,
    stop: asyncio.Event,
    on_ready: Callable[[], None],
    beat: Callable[[], None] = lambda: None,
) -> None:
    _check_cluster(settings)
    async with AsyncExitStack() as stack:
        cascade = await stack.enter_async_context(aclosing(open_cascade(settings)))
        check_prices(settings, cascade)
        load_language_model()
        on_ready()
        queue, db = _open(settings, stack)
        log.info("judging", instrument=cascade.instrument, evidence=cascade.evidence)
        if cascade.notice:
            log.warning(cascade.notice)

        election = LeaderElection(db, queue.waits) if settings.clickhouse.url else None
        if election:
            stack.push_async_callback(
                _cancel, asyncio.create_task(election.run(settings.gap.every_seconds))
            )
        stack.callback(asyncio.create_task(run_judge_check_job(settings, db, cascade, stop)).cancel)

        def leads() -> bool:
            return not election or election.leads

        rejudging = AutoRejudge(settings, db, cascade).run(leads, queue.waits)
        for job in (run_alert_job(settings, db, cascade, leads), rejudging):
            stack.push_async_callback(_cancel, asyncio.create_task(job))
        export = stack.enter_context(exporting(settings))
        working = asyncio.create_task(
            Worker(settings, queue, db, cascade, export=export).run(stop, beat)
        )
        stopped = asyncio.create_task(stop.wait())
        await asyncio.wait((working, stopped), return_when=asyncio.FIRST_COMPLETED)
        with suppress(TimeoutError):
            await asyncio.wait_for(working, _FINISH_SECONDS)


def _open(settings: Settings, stack: AsyncExitStack) -> tuple[Queue, Database]:
    if settings.kafka.servers:
        from evalgap.queue.kafka.consumer import KafkaQueue

        db = stack.enter_context(open_database(settings))
        return stack.enter_context(closing(KafkaQueue(settings, StoredDeliveryLog(db)))), db
    stack.enter_context(reader_lock(settings))
    spool = stack.enter_context(closing(Spool(DataDir(settings.data_dir).spool)))
    # This comes before the store opens, which it cannot do on a full disk.
    spool.make_room()
    stack.callback(asyncio.create_task(expire_samples(settings)).cancel)
    db = stack.enter_context(open_database(settings))
    if not settings.clickhouse.url:
        # Opened now, so that old rows expire even while no traffic comes.
        db.connect()
    return spool, db


async def _cancel(task: asyncio.Task[None]) -> None:
    """Cancel a task and wait for it, so that it ends before the store closes."""
    task.cancel()
    await asyncio.wait([task])


async def replay_dead_letters(settings: Settings, ends: Mapping[int, int]) -> None:
    """Judge and store the dead letters once. Those that fail again go to the end of the topic."""
    from evalgap.queue.kafka.consumer import KafkaQueue

    _check_cluster(settings)
    async with aclosing(open_cascade(settings)) as cascade:
        check_prices(settings, cascade)
        with (
            open_database(settings) as db,
            closing(KafkaQueue(settings, StoredDeliveryLog(db), ends)) as queue,
        ):
            worker = Worker(
                settings, queue, db, cascade, not_before=time.time() - _MAX_REPLAY_AGE_SECONDS
            )
            while not queue.has_reached_the_end():
                await worker.step()
                if queue.waits().judge_down_seconds:
                    raise Unavailable("a judge is down; run this again once it is back")
