"""The cluster as its store tells it, for a console that must go on when the store does not."""

import asyncio
import threading
import time
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from evalgap.analytics.store import open_database
from evalgap.analytics.store.books import ClusterStatus, cluster_status
from evalgap.analytics.store.workers import read_note, save_note
from evalgap.records import EvalgapError, Unavailable
from evalgap.settings import Settings
from evalgap.settings.data_dir import replace_file
from evalgap.settings.tokens import REVEAL
from evalgap.telemetry.snapshot import Snapshot, decode_snapshot

_PATIENCE_SECONDS = 4
_FRESH_SECONDS = 1
_FETCH_SECONDS = 20


class Seen(NamedTuple):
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
        self._seen: Seen | None = None
        self._problem = "the store has not answered yet"

    def look(self) -> Seen:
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
            self._seen = Seen(cluster_status(self._db), snapshot, time.monotonic())
        except EvalgapError as error:
            self._problem = str(error)


def view_of(settings: Settings) -> ClusterView:
    """One for the process, so that its readers share one query."""
    return _view(settings.model_dump_json(context=REVEAL))


@cache
def _view(settings: str) -> ClusterView:
    return ClusterView(Settings.model_validate_json(settings))
