"""The queue's interface, the counts that it keeps, and the format of a queued record.

tests/queue/test_contract.py tests both the spool and Kafka against the interface.
"""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Protocol, Self

import msgspec
from msgspec import Struct, field
from msgspec.structs import replace

from evalgap.records import Capture, Unavailable, Unreadable
from evalgap.records.capture import Posted

_SUSPECT_ATTEMPTS = 2

FORMAT = 2
"""The newest version of a record, which is MessagePack of `[version, kind, fields by name]`.

Version 2 added posted records and captures that name a run, which a reader of version 1 would take
for production. Any other capture is still written as version 1.
"""

_envelope = msgspec.msgpack.Decoder(tuple[int, str, msgspec.Raw])
_capture = msgspec.msgpack.Decoder(Capture)
_posted = msgspec.msgpack.Decoder(Posted)


class Delivery(Struct, frozen=True):
    """A record that was handed to a worker."""

    id: int
    payload: bytes
    attempts: int
    """How often it was handed out before, and neither settled nor released."""


class Waits(Struct, frozen=True, kw_only=True):
    """How long samples have been waiting."""

    lag_seconds: float
    """The age of the oldest pending sample."""
    stalled_seconds: float
    """How long samples have waited with none of them settled."""
    judge_down_seconds: float
    """How long samples have waited for an LLM judge to come back."""


class ProxyCounts(Struct):
    """What a proxy has counted since it last wrote to the spool."""

    seen: int = 0
    """Exchanges on an API that evalgap can capture, sampled or not."""
    opted_out: int = 0
    dropped: Counter[str] = field(default_factory=Counter)
    """Samples lost before they reached the spool, by reason."""
    errors: Counter[str] = field(default_factory=Counter)
    """Requests that the proxy could not relay, by cause."""
    ignored_runs: Counter[str] = field(default_factory=Counter)
    """Requests that named a run and had no right to, by reason."""


class Status(Struct, frozen=True, kw_only=True):
    """A spool's counts and waits.

    It is sent through Kafka by field name: add fields with defaults, and rename none.
    """

    seen: int
    sampled: int
    stored: int
    pending: int
    dropped: int
    dropped_by_reason: dict[str, int]
    opted_out: int
    posted: int
    """The samples that came by the admin port."""
    ignored_run_headers: dict[str, int]
    proxy_errors: dict[str, int]
    pending_bytes: int
    lag_seconds: float
    stalled_seconds: float
    judge_down_seconds: float
    forwarded: int = 0
    """Handed to Kafka. A spool counts them as stored, and the cluster does once they are."""

    def before_kafka(self) -> Self:
        """Return the status without forwarded samples in `stored`."""
        return replace(self, stored=self.stored - self.forwarded)


class Queue(Protocol):
    """An at-least-once queue. Any call may raise Unavailable, and can then be repeated."""

    def take(self, max_records: int, max_bytes: int, after: int = 0) -> list[Delivery]:
        """Hand out the oldest records past `after`, which stay queued until they are settled."""

    def release(self, records: Iterable[int]) -> None:
        """Give records back without counting an attempt: the failure was not their fault."""

    def settle(self, stored: Iterable[int], dropped: Mapping[int, str]) -> None:
        """Acknowledge records. Settling one twice counts it once."""

    def erase(self) -> bool:
        """Wipe what is left of settled records. False if it must be tried again."""

    def note_judge(self, *, down: bool) -> None:
        """Record whether samples are waiting for an LLM judge."""

    def deletions(self) -> int:
        """Return a count that changes when users' data is deleted, so caches can be emptied."""

    def waits(self) -> Waits: ...


def choose_batch(oldest: Iterable[tuple[int, int, int]], max_bytes: int) -> dict[int, int]:
    """Choose a batch from `(id, size, attempts)` rows, and return its attempts by id.

    A record that was handed out twice and never settled comes alone, so that if it is what crashes
    the worker, its neighbours are not blamed.
    """
    chosen: dict[int, int] = {}
    for record, size, attempts in oldest:
        max_bytes -= size
        if chosen and (max_bytes < 0 or attempts >= _SUSPECT_ATTEMPTS):
            break
        chosen[record] = attempts
        if attempts >= _SUSPECT_ATTEMPTS:
            break
    return chosen


def compute_waits(
    now: float, oldest: float | None, settled_at: float, down_at: float | None
) -> Waits:
    lag = max(0.0, now - oldest) if oldest else 0.0
    return Waits(
        lag_seconds=round(lag, 1),
        stalled_seconds=round(max(0.0, min(lag, now - settled_at)), 1),
        judge_down_seconds=round(max(0.0, min(lag, now - (down_at or now))), 1),
    )


def pack(record: Capture | Posted) -> bytes:
    if isinstance(record, Posted):
        return msgspec.msgpack.encode((2, "posted", record))
    return msgspec.msgpack.encode((2 if record.run else 1, "capture", record))


def unpack(payload: bytes) -> Capture | Posted:
    try:
        version, kind, fields = _envelope.decode(payload)
        if version > FORMAT:
            # Not Unreadable: the record must wait for the release that can read it.
            raise Unavailable(
                f"the spool holds a record of format {version} and this release reads up to "
                f"{FORMAT}; upgrade evalgap"
            )
        return _posted.decode(fields) if kind == "posted" else _capture.decode(fields)
    except (msgspec.DecodeError, UnicodeError):
        raise Unreadable("corrupt") from None
