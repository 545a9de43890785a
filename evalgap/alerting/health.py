"""Reads the current metrics without the worker, so that they are available when it stalls.

The supervisor imports this module and must stay light. So only `ClusterView`, which a cluster alone
needs, imports the store, and it does so inside its methods.
"""

import asyncio
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from msgspec.structs import replace

from evalgap.queue.health import Health, health_of, read_health, sum_statuses
from evalgap.records import EvalgapError, Unavailable
from evalgap.settings import Settings
from evalgap.settings.data_dir import DataDir, replace_file
from evalgap.settings.tokens import REVEAL
from evalgap.telemetry import metrics
from evalgap.telemetry.metrics import MetricSample, Snapshot, decode_snapshot, read_snapshot

if TYPE_CHECKING:
    from evalgap.analytics.store.tables.delivery import ClusterStatus

_QUERY_WAIT_SECONDS = 4
_FRESH_SECONDS = 1
_FETCH_SECONDS = 20


class ClusterState(NamedTuple):
    """A cluster's status and snapshot, as read from the store at the monotonic time `at`."""

    status: "ClusterStatus"
    snapshot: Snapshot | None
    at: float

    @property
    def age(self) -> float:
        return time.monotonic() - self.at

    def status_now(self) -> "ClusterStatus":
        """The status, with any time for which the store has been unreachable counted as stalled."""
        outage = round(self.age) if self.age > _FRESH_SECONDS + _QUERY_WAIT_SECONDS else 0
        later = (replace(s, stalled_seconds=s.stalled_seconds + outage) for s in self.status)
        return type(self.status)(*later)


class ClusterView:
    """A cached view of a cluster's store, so that the console keeps working when it is down."""

    def __init__(self, settings: Settings) -> None:
        from evalgap.analytics.store import open_database

        self._db = open_database(settings)
        self._lock = threading.Lock()
        self._query_thread: threading.Thread | None = None
        self._state: ClusterState | None = None
        self._problem = "the store has not answered yet"

    def look(self) -> ClusterState:
        """The cluster's state, or the last known one if the store is down or slow.

        Raises Unavailable if the store has never answered.
        """
        with self._lock:
            due = not self._state or self._state.age > _FRESH_SECONDS
            if due and not (self._query_thread and self._query_thread.is_alive()):
                self._query_thread = threading.Thread(target=self._refresh, daemon=True)
                self._query_thread.start()
        if self._query_thread:
            self._query_thread.join(_QUERY_WAIT_SECONDS)
        if not self._state:
            raise Unavailable(self._problem)
        return self._state

    async def fetch(self, path: Path) -> None:
        """Restore a file that an earlier console saved in the store, unless it exists here."""
        from evalgap.analytics.store.tables.delivery import read_note

        with suppress(EvalgapError, OSError):
            async with asyncio.timeout(_FETCH_SECONDS):
                saved = await asyncio.to_thread(read_note, self._db, path.name)
            if saved and not path.exists():
                replace_file(path, saved)

    async def keep(self, path: Path) -> None:
        """Copy a file to the store whenever it changes, until cancelled."""
        from evalgap.analytics.store.tables.delivery import save_note

        saved = b""
        while True:
            await asyncio.sleep(_FRESH_SECONDS)
            with suppress(EvalgapError, OSError):
                if (content := path.read_bytes()) != saved:
                    await asyncio.to_thread(save_note, self._db, path.name, content)
                    saved = content

    def _refresh(self) -> None:
        from evalgap.analytics.store.tables.delivery import cluster_status, read_note

        try:
            snapshot = decode_snapshot(read_note(self._db, "snapshot"))
            self._state = ClusterState(cluster_status(self._db), snapshot, time.monotonic())
        except EvalgapError as error:
            self._problem = str(error)


def cluster_view(settings: Settings) -> ClusterView:
    """The process's one `ClusterView`, so that all readers share one query."""
    return _view(settings.model_dump_json(context=REVEAL))


@cache
def _view(settings: str) -> ClusterView:
    return ClusterView(Settings.model_validate_json(settings))


class HealthReading(NamedTuple):
    """The queue's health and the worker's last snapshot, at one moment."""

    health: Health
    stale: bool | None
    """Whether the evaluation is overdue. None at a cluster's proxy, which does not know."""
    snapshot: Snapshot
    share: Health | None = None
    """In a cluster, this instance's part of `health`, so that Prometheus can add them all up."""

    @property
    def samples(self) -> list[MetricSample]:
        """All the metrics. A stale snapshot is included, so that missing data resolves no alert."""
        stale = metrics.STALE.of(self.stale)
        return [*metrics.samples_of(self.health), *stale, *self.snapshot.samples]

    @property
    def own_samples(self) -> list[MetricSample]:
        return self._replace(health=self.share or self.health).samples


class HealthReader:
    def __init__(
        self, settings: Settings, clock: Callable[[], float] = time.time, *, local: bool = False
    ) -> None:
        """In a cluster, pass `local` to read only a proxy's own spool."""
        self._settings = settings
        self._clock = clock
        self._local = local or not settings.clickhouse.url
        self._first_due = clock() + settings.gap.every_seconds
        self._snapshot_due = self._due = 0.0

    def read(self) -> HealthReading:
        """Read the metrics. Blocks, and raises Unavailable if none can be read."""
        settings = self._settings
        health = read_health(settings)
        if not settings.kafka.servers:
            return self._reading(health, read_snapshot(DataDir(settings.data_dir).snapshot))
        own = health.before_kafka()
        if self._local:
            return HealthReading(health, None, Snapshot(due=0), own)

        state = cluster_view(settings).look()
        whole, after_spools = state.status_now()
        share = health_of(sum_statuses([after_spools, own]), settings)
        return self._reading(health_of(whole, settings), state.snapshot)._replace(share=share)

    def _reading(self, health: Health, snapshot: Snapshot | None) -> HealthReading:
        snapshot = snapshot or Snapshot(due=0)
        now = self._clock()
        if snapshot.due != self._snapshot_due:
            self._snapshot_due = self._due = snapshot.due
        # If the clock was set back, do not let that postpone either deadline.
        self._due = min(self._due, snapshot.due_by(now))
        self._first_due = min(self._first_due, now + self._settings.gap.every_seconds)
        # A worker that has just started is not late yet.
        late = now - max(self._due, self._first_due)
        return HealthReading(health, late > self._settings.blind_after, snapshot)
