"""The metrics as they stand, read without the worker or the store."""

import time
from collections.abc import Callable
from typing import NamedTuple

from evalgap.queue.health import Health, read_health
from evalgap.settings import Settings
from evalgap.settings.data_dir import DataDir
from evalgap.telemetry import metrics
from evalgap.telemetry.metrics import Sample
from evalgap.telemetry.snapshot import Snapshot, read_snapshot


class Reading(NamedTuple):
    health: Health
    stale: bool
    snapshot: Snapshot

    @property
    def samples(self) -> list[Sample]:
        """A stale snapshot is still shown, since not knowing is no recovery."""
        stale = metrics.STALE.of(self.stale)
        return [*metrics.samples_of(self.health), *stale, *self.snapshot.samples]


class Vitals:
    def __init__(self, settings: Settings, clock: Callable[[], float] = time.time) -> None:
        self._settings = settings
        self._clock = clock
        self._first_due = clock() + settings.gap.every_seconds

    def read(self) -> Reading:
        """Blocks. Raises Unavailable if the spool cannot be read."""
        settings = self._settings
        snapshot = read_snapshot(DataDir(settings.data_dir).snapshot) or Snapshot(due=0)
        # A worker that has just started has had no time to be late.
        late = self._clock() - max(snapshot.due, self._first_due)
        return Reading(read_health(settings), late > settings.blind_after, snapshot)
