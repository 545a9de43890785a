"""Elects one of the workers that share a store to evaluate the alert. Two at once do no harm."""

import asyncio
import time
import uuid
from collections.abc import Callable
from contextlib import suppress
from functools import partial

import structlog
from msgspec.structs import asdict

from evalgap.analytics.store import Database
from evalgap.analytics.store.database import in_thread
from evalgap.analytics.store.tables.delivery import (
    BEAT_SECONDS,
    Heartbeat,
    live_workers,
    save_heartbeat,
)
from evalgap.queue.base import Waits
from evalgap.records import Unavailable

log = structlog.get_logger()


class LeaderElection:
    """Elects the first of the live workers, by their heartbeats in the store."""

    def __init__(self, db: Database, waits: Callable[[], Waits]) -> None:
        self._db = db
        self._waits = waits
        self._name, self._started_at = uuid.uuid4().hex, time.time()
        self.leads = False

    async def run(self, every: float) -> None:
        """Send heartbeats until cancelled."""
        try:
            while True:
                with suppress(Unavailable):
                    await in_thread(self._db, partial(self.beat, self._heartbeat(gone=False)))
                await asyncio.sleep(min(BEAT_SECONDS, max(1, every or BEAT_SECONDS)))
        finally:
            with suppress(Unavailable):
                save_heartbeat(self._db, self._heartbeat(gone=True))

    def beat(self, heartbeat: Heartbeat, db: Database) -> None:
        """Save a heartbeat, and update `leads`."""
        save_heartbeat(db, heartbeat)
        leads = [each.worker for each in live_workers(db)[:1]] == [self._name]
        if leads != self.leads:
            log.info("this worker evaluates the alert" if leads else "another worker takes over")
        self.leads = leads

    def _heartbeat(self, *, gone: bool) -> Heartbeat:
        waits = asdict(self._waits())
        return Heartbeat(worker=self._name, started_at=self._started_at, gone=gone, **waits)
