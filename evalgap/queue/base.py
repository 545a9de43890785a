"""What a worker needs of a queue. tests/queue/test_contract.py holds the spool and Kafka to it.

The bytes of a queued record: MessagePack of `[format version, kind, fields by name]`.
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
"""2 added posted records, and captures that name a run, which a reader of 1 takes for production.
Any other capture is still written as 1.
"""

_envelope = msgspec.msgpack.Decoder(tuple[int, str, msgspec.Raw])
_capture = msgspec.msgpack.Decoder(Capture)
_posted = msgspec.msgpack.Decoder(Posted)


class Delivery(Struct, frozen=True):
    id: int
    payload: bytes
    attempts: int
    """How often it was handed out before, and neither settled nor released."""


class Waits(Struct, frozen=True, kw_only=True):
    lag_seconds: float
    """The age of the oldest pending sample."""
    stalled_seconds: float
    """How long samples have waited with none of them settled."""
    judge_down_seconds: float
    """How long samples have waited for an LLM judge to come back."""


class Queue(Protocol):
    """Delivers at least once. Any call may raise Unavailable, and can then be repeated."""

    def take(self, max_records: int, max_bytes: int, after: int = 0) -> list[Delivery]:
        """Hand out the oldest records past `after`, which stay queued until they are settled."""

    def release(self, records: Iterable[int]) -> None:
        """Give records back, for a failure that was none of theirs."""

    def settle(self, stored: Iterable[int], dropped: Mapping[int, str]) -> None:
        """Acknowledge records. Settling one twice counts it once."""

    def erase(self) -> bool:
        """Wipe what is left of settled records. False if it must be tried again."""

    def note_judge(self, *, down: bool) -> None: ...

    def deletions(self) -> int:
        """Changes when users' data is deleted, so that the worker can empty its caches."""

    def waits(self) -> Waits: ...


def choose_batch(oldest: Iterable[tuple[int, int, int]], max_bytes: int) -> dict[int, int]:
    """From records' ids, sizes and attempts, to the chosen ones' attempts.

    A record that was handed out twice in vain comes alone, so that if it is what kills the worker,
    its neighbours are not blamed.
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
    """Sent through Kafka by field name: add fields with defaults, and rename none."""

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
        return replace(self, stored=self.stored - self.forwarded)
