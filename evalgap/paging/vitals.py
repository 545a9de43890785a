"""The metrics as they stand, read without the worker."""

import time
from collections.abc import Callable
from typing import NamedTuple

from evalgap.queue.health import Health, added, health_of, read_health
from evalgap.settings import Settings
from evalgap.settings.data_dir import DataDir
from evalgap.telemetry import metrics
from evalgap.telemetry.metrics import Sample
from evalgap.telemetry.snapshot import Snapshot, read_snapshot


class Reading(NamedTuple):
    health: Health
    stale: bool | None
    """None at a cluster's proxy, which knows nothing of the gap."""
    snapshot: Snapshot
    share: Health | None = None
    """In a cluster, this instance's part of `health`, so that Prometheus can add them all up."""

    @property
    def samples(self) -> list[Sample]:
        """A stale snapshot is still shown, since not knowing is no recovery."""
        stale = metrics.STALE.of(self.stale)
        return [*metrics.samples_of(self.health), *stale, *self.snapshot.samples]

    @property
    def own_samples(self) -> list[Sample]:
        return self._replace(health=self.share or self.health).samples


class Vitals:
    def __init__(
        self, settings: Settings, clock: Callable[[], float] = time.time, *, local: bool = False
    ) -> None:
        """In a cluster, `local` is for a proxy's own spool."""
        self._settings = settings
        self._clock = clock
        self._local = local or not settings.clickhouse.url
        self._first_due = clock() + settings.gap.every_seconds
        self._promise = self._due = 0.0

    def read(self) -> Reading:
        """Blocks. Raises Unavailable if there is nothing to go by."""
        settings = self._settings
        health = read_health(settings)
        if not settings.kafka.servers:
            return self._reading(health, read_snapshot(DataDir(settings.data_dir).snapshot))
        own = health.before_kafka()
        if self._local:
            return Reading(health, None, Snapshot(due=0), own)

        from evalgap.paging.cluster import view_of

        seen = view_of(settings).look()
        whole, past_the_spools = seen.status_now()
        share = health_of(added([past_the_spools, own]), settings)
        return self._reading(health_of(whole, settings), seen.snapshot)._replace(share=share)

    def _reading(self, health: Health, snapshot: Snapshot | None) -> Reading:
        snapshot = snapshot or Snapshot(due=0)
        now = self._clock()
        if snapshot.due != self._promise:
            self._promise = self._due = snapshot.due
        # Neither deadline may lie further off for the clock having been set back.
        self._due = min(self._due, snapshot.due_by(now))
        self._first_due = min(self._first_due, now + self._settings.gap.every_seconds)
        # A worker that has just started has had no time to be late.
        late = now - max(self._due, self._first_due)
        return Reading(health, late > self._settings.blind_after, snapshot)
