"""The thread that writes samples and counts to the spool, so that no request waits for a disk."""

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
    """Batches samples into the spool, and enforces the memory budget of unwritten ones.

    The public methods are for the event loop. The lock is never held across I/O.
    """

    def __init__(self, settings: Settings, siblings: Siblings) -> None:
        self.siblings = siblings
        self._settings = settings
        self._lock = threading.Lock()
        self._budget = int(settings.limits.capture_memory)
        self._held = 0
        self._counts = ProxyCounts()
        self._pending: deque[PendingCapture] = deque()
        self._stopping = threading.Event()
        self._thread = threading.Thread(target=self._run, name="spool writer", daemon=True)
        # Only the writer's thread uses the fields below.
        self._spool: Spool | None = None
        self._batch: list[bytes] = []
        self._batch_reserved = 0
        self._unwritten = ProxyCounts()
        self._warnings = RateLimitedLog()

    def start(self) -> None:
        self._thread.start()

    def stop(self) -> None:
        """Write what is left. Blocks, with a timeout in case the disk hangs."""
        self._stopping.set()
        self._thread.join(_LAST_WRITE_SECONDS)

    def count_seen(self, opted_out: bool) -> None:
        with self._lock:
            self._counts.seen += 1
            self._counts.opted_out += opted_out

    def count_error(self, cause: str) -> None:
        with self._lock:
            self._counts.errors[cause] += 1

    def count_ignored_run(self, reason: str) -> None:
        with self._lock:
            self._counts.ignored_runs[reason] += 1

    def reserve(self, size: int) -> bool:
        """Take bytes from the memory budget. Return False if they do not fit."""
        with self._lock:
            # Claimed before it is checked, so that two processes do not take the same room.
            self._held += size
            if self.siblings.hold(self._held) <= self._budget:
                return True
            self._release_locked(size)
        return False

    def release(self, reserved: int) -> None:
        with self._lock:
            self._release_locked(reserved)

    def drop(self, reason: str, reserved: int = 0) -> None:
        with self._lock:
            self._counts.dropped[reason] += 1
            self._release_locked(reserved)

    def submit(self, pending: PendingCapture) -> None:
        self._pending.append(pending)

    def _run(self) -> None:
        while not self._stopping.wait(_BATCH_SECONDS if self._flush() else _RETRY_SECONDS):
            pass
        # If the samples cannot be written, a second try may still record that they were lost.
        if not self._flush() and not self._flush():
            lost = str(len(self._batch) + self._unwritten.dropped.total())
            self._warnings.warn("stopping with counts that never reached the spool", samples=lost)
        self._close_spool()

    def _flush(self) -> bool:
        """Write everything that waits in one transaction, and return whether that worked."""
        self._collect()
        try:
            if self._spool is None:
                self._spool = Spool(DataDir(self._settings.data_dir).spool)
        except Exception as error:
            self._log_failure(error)
            return False
        if not self._batch and self._unwritten == ProxyCounts():
            return True
        try:
            self._spool.append(self._batch, self._unwritten, self._settings.limits.spool)
        except Exception as error:
            self._log_failure(error)
            # Only a lock error proves that nothing was written. After any other error the batch is
            # dropped, which also lets the counts through if it was the batch that did not fit.
            if not _is_locked(error):
                self._unwritten.dropped.update(["spool_error"] * len(self._batch))
                self._release_batch()
                self._close_spool()
            return False
        self._unwritten = ProxyCounts()
        self._release_batch()
        return True

    def _collect(self) -> None:
        # Samples before counts, so that the spool never holds a sample that is not in `seen`.
        for _ in range(len(self._pending)):
            pending = self._pending.popleft()
            try:
                self._batch.append(pack(pending.finish(self._settings)))
                self._batch_reserved += pending.reserved
            except Unreadable as error:
                self.drop(error.reason if pending.accepted else "rejected", pending.reserved)
            except Exception as error:
                self._warnings.warn("an exchange could not be copied", error=describe(error))
                self.drop("capture_error", pending.reserved)
        with self._lock:
            counts, self._counts = self._counts, ProxyCounts()
        self._unwritten.seen += counts.seen
        self._unwritten.opted_out += counts.opted_out
        self._unwritten.dropped += counts.dropped
        self._unwritten.errors += counts.errors
        self._unwritten.ignored_runs += counts.ignored_runs

    def _release_batch(self) -> None:
        self._batch = []
        self.release(self._batch_reserved)
        self._batch_reserved = 0

    def _release_locked(self, size: int) -> None:
        self._held -= size
        self.siblings.hold(self._held)

    def _close_spool(self) -> None:
        spool, self._spool = self._spool, None
        if spool is not None:
            with suppress(sqlite3.Error):
                spool.close()

    def _log_failure(self, error: Exception) -> None:
        message = str(error) if isinstance(error, EvalgapError | OSError) else describe(error)
        self._warnings.warn("the spool cannot be written; traffic goes on", error=message)


def _is_locked(error: Exception) -> bool:
    code = getattr(error.__cause__, "sqlite_errorcode", 0)
    return bool(code & 0xFF == sqlite3.SQLITE_BUSY)
