"""The thread that puts samples and counts in the spool, so that no request waits for a disk."""

import sqlite3
import threading
from collections import deque
from contextlib import suppress

from evalgap.proxy.pending import PendingCapture
from evalgap.proxy.siblings import Siblings
from evalgap.queue import ProxyCounts, Spool, pack
from evalgap.records import EvalgapError, Unreadable
from evalgap.settings import Settings
from evalgap.settings.data_dir import DataDir
from evalgap.telemetry.logs import RateLimitedLog, describe

_BATCH_SECONDS = 0.05
_RETRY_SECONDS = 0.5
_LAST_WRITE_SECONDS = 60


class Writer:
    """Also keeps the memory budget, which a sample draws on until it is written.

    The public methods are for the event loop. The lock is never held across I/O.
    """

    def __init__(self, settings: Settings, siblings: Siblings) -> None:
        self.siblings = siblings
        self._settings = settings
        self._lock = threading.Lock()
        self._budget = int(settings.limits.capture_memory)
        self._held = 0
        self._tally = ProxyCounts()
        self._drafts: deque[PendingCapture] = deque()
        self._stopping = threading.Event()
        self._thread = threading.Thread(target=self._run, name="spool writer", daemon=True)
        # The rest is the thread's own.
        self._spool: Spool | None = None
        self._batch: list[bytes] = []
        self._batch_reserved = 0
        self._unwritten = ProxyCounts()
        self._alarms = RateLimitedLog()

    def start(self) -> None:
        self._thread.start()

    def stop(self) -> None:
        """Write what is left. Blocks, but not for ever on a disk that hangs."""
        self._stopping.set()
        self._thread.join(_LAST_WRITE_SECONDS)

    def count_seen(self, opted_out: bool) -> None:
        with self._lock:
            self._tally.seen += 1
            self._tally.opted_out += opted_out

    def count_error(self, cause: str) -> None:
        with self._lock:
            self._tally.errors[cause] += 1

    def count_ignored_run(self, reason: str) -> None:
        with self._lock:
            self._tally.ignored_runs[reason] += 1

    def reserve(self, size: int) -> bool:
        with self._lock:
            # Claimed before it is checked, so that two processes do not take the same room.
            self._held += size
            if self.siblings.hold(self._held) <= self._budget:
                return True
            self._give_back(size)
        return False

    def release(self, reserved: int) -> None:
        with self._lock:
            self._give_back(reserved)

    def drop(self, reason: str, reserved: int = 0) -> None:
        with self._lock:
            self._tally.dropped[reason] += 1
            self._give_back(reserved)

    def submit(self, draft: PendingCapture) -> None:
        self._drafts.append(draft)

    def _run(self) -> None:
        while not self._stopping.wait(_BATCH_SECONDS if self._flush() else _RETRY_SECONDS):
            pass
        # If the samples cannot be written, a second try may still record that they were lost.
        if not self._flush() and not self._flush():
            lost = str(len(self._batch) + self._unwritten.dropped.total())
            self._alarms.warn("stopping with counts that never reached the spool", samples=lost)
        self._close_spool()

    def _flush(self) -> bool:
        """Write all that waits, in one transaction, and say whether that worked."""
        self._collect()
        try:
            if self._spool is None:
                self._spool = Spool(DataDir(self._settings.data_dir).spool)
        except Exception as error:
            self._complain(error)
            return False
        if not self._batch and self._unwritten == ProxyCounts():
            return True
        try:
            self._spool.append(self._batch, self._unwritten, self._settings.limits.spool)
        except Exception as error:
            self._complain(error)
            # Only a lock proves that nothing was written. After any other error the batch is
            # given up, which also lets the counts through where it is the batch that cannot fit.
            if not _is_locked(error):
                self._unwritten.dropped.update(["spool_error"] * len(self._batch))
                self._release_batch()
                self._close_spool()
            return False
        self._unwritten = ProxyCounts()
        self._release_batch()
        return True

    def _collect(self) -> None:
        # Drafts before counts, so that the spool never holds a sample that it has not `seen`.
        for _ in range(len(self._drafts)):
            draft = self._drafts.popleft()
            try:
                self._batch.append(pack(draft.finish(self._settings)))
                self._batch_reserved += draft.reserved
            except Unreadable as error:
                self.drop(error.reason if draft.accepted else "rejected", draft.reserved)
            except Exception as error:
                self._alarms.warn("an exchange could not be copied", error=describe(error))
                self.drop("capture_error", draft.reserved)
        with self._lock:
            tally, self._tally = self._tally, ProxyCounts()
        self._unwritten.seen += tally.seen
        self._unwritten.opted_out += tally.opted_out
        self._unwritten.dropped += tally.dropped
        self._unwritten.errors += tally.errors
        self._unwritten.ignored_runs += tally.ignored_runs

    def _release_batch(self) -> None:
        self._batch = []
        self.release(self._batch_reserved)
        self._batch_reserved = 0

    def _give_back(self, size: int) -> None:
        self._held -= size
        self.siblings.hold(self._held)

    def _close_spool(self) -> None:
        spool, self._spool = self._spool, None
        if spool is not None:
            with suppress(sqlite3.Error):
                spool.close()

    def _complain(self, error: Exception) -> None:
        said = str(error) if isinstance(error, EvalgapError | OSError) else describe(error)
        self._alarms.warn("the spool cannot be written; traffic goes on", error=said)


def _is_locked(error: Exception) -> bool:
    code = getattr(error.__cause__, "sqlite_errorcode", 0)
    return bool(code & 0xFF == sqlite3.SQLITE_BUSY)
