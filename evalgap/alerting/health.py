"""The metrics as they stand, read without the worker.

The cluster as its store tells it, for a console that must go on when the store does not.
"""

import asyncio
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from evalgap.analytics.store import open_database
from evalgap.analytics.store.tables.delivery import (
    ClusterStatus,
    cluster_status,
    read_note,
    save_note,
)
from evalgap.queue.health import Health, health_of, read_health, sum_statuses
from evalgap.records import EvalgapError, Unavailable
from evalgap.settings import Settings
from evalgap.settings.data_dir import DataDir, replace_file
from evalgap.settings.tokens import REVEAL
from evalgap.telemetry import metrics
from evalgap.telemetry.metrics import MetricSample, Snapshot, decode_snapshot, read_snapshot

_PATIENCE_SECONDS = 4
_FRESH_SECONDS = 1
_FETCH_SECONDS = 20


class ClusterState(NamedTuple):
    status: ClusterStatus
    snapshot: Snapshot | None
    at: float

    @property
    def age(self) -> float:
        return time.monotonic() - self.at

    def status_now(self) -> ClusterStatus:
        """While the store is away, nothing is stored."""
        silence = round(self.age) if self.age > _FRESH_SECONDS + _PATIENCE_SECONDS else 0
        later = (replace(s, stalled_seconds=s.stalled_seconds + silence) for s in self.status)
        return ClusterStatus(*later)


class ClusterView:
    def __init__(self, settings: Settings) -> None:
        self._db = open_database(settings)
        self._lock = threading.Lock()
        self._looking: threading.Thread | None = None
        self._seen: ClusterState | None = None
        self._problem = "the store has not answered yet"

    def look(self) -> ClusterState:
        """What it last saw, if the store is down or slow. Raises Unavailable if that is nothing."""
        with self._lock:
            due = not self._seen or self._seen.age > _FRESH_SECONDS
            if due and not (self._looking and self._looking.is_alive()):
                self._looking = threading.Thread(target=self._refresh, daemon=True)
                self._looking.start()
        if self._looking:
            self._looking.join(_PATIENCE_SECONDS)
        if not self._seen:
            raise Unavailable(self._problem)
        return self._seen

    async def fetch(self, path: Path) -> None:
        """Get a file that an earlier console kept, unless this one has its own."""
        with suppress(EvalgapError, OSError):
            async with asyncio.timeout(_FETCH_SECONDS):
                kept = await asyncio.to_thread(read_note, self._db, path.name)
            if kept and not path.exists():
                replace_file(path, kept)

    async def keep(self, path: Path) -> None:
        """Copy a file to the store whenever it changes, until cancelled."""
        kept = b""
        while True:
            await asyncio.sleep(_FRESH_SECONDS)
            with suppress(EvalgapError, OSError):
                if (content := path.read_bytes()) != kept:
                    await asyncio.to_thread(save_note, self._db, path.name, content)
                    kept = content

    def _refresh(self) -> None:
        try:
            snapshot = decode_snapshot(read_note(self._db, "snapshot"))
            self._seen = ClusterState(cluster_status(self._db), snapshot, time.monotonic())
        except EvalgapError as error:
            self._problem = str(error)


def cluster_view(settings: Settings) -> ClusterView:
    """One for the process, so that its readers share one query."""
    return _view(settings.model_dump_json(context=REVEAL))


@cache
def _view(settings: str) -> ClusterView:
    return ClusterView(Settings.model_validate_json(settings))


class HealthReading(NamedTuple):
    health: Health
    stale: bool | None
    """None at a cluster's proxy, which knows nothing of the gap."""
    snapshot: Snapshot
    share: Health | None = None
    """In a cluster, this instance's part of `health`, so that Prometheus can add them all up."""

    @property
    def samples(self) -> list[MetricSample]:
        """A stale snapshot is still shown, since not knowing is no recovery."""
        stale = metrics.STALE.of(self.stale)
        return [*metrics.samples_of(self.health), *stale, *self.snapshot.samples]

    @property
    def own_samples(self) -> list[MetricSample]:
        return self._replace(health=self.share or self.health).samples


class HealthReader:
    def __init__(
        self, settings: Settings, clock: Callable[[], float] = time.time, *, local: bool = False
    ) -> None:
        """In a cluster, `local` is for a proxy's own spool."""
        self._settings = settings
        self._clock = clock
        self._local = local or not settings.clickhouse.url
        self._first_due = clock() + settings.gap.every_seconds
        self._promise = self._due = 0.0

    def read(self) -> HealthReading:
        """Blocks. Raises Unavailable if there is nothing to go by."""
        settings = self._settings
        health = read_health(settings)
        if not settings.kafka.servers:
            return self._reading(health, read_snapshot(DataDir(settings.data_dir).snapshot))
        own = health.before_kafka()
        if self._local:
            return HealthReading(health, None, Snapshot(due=0), own)

        seen = cluster_view(settings).look()
        whole, past_the_spools = seen.status_now()
        share = health_of(sum_statuses([past_the_spools, own]), settings)
        return self._reading(health_of(whole, settings), seen.snapshot)._replace(share=share)

    def _reading(self, health: Health, snapshot: Snapshot | None) -> HealthReading:
        snapshot = snapshot or Snapshot(due=0)
        now = self._clock()
        if snapshot.due != self._promise:
            self._promise = self._due = snapshot.due
        # Neither deadline may lie further off for the clock having been set back.
        self._due = min(self._due, snapshot.due_by(now))
        self._first_due = min(self._first_due, now + self._settings.gap.every_seconds)
        # A worker that has just started has had no time to be late.
        late = now - max(self._due, self._first_due)
        return HealthReading(health, late > self._settings.blind_after, snapshot)
