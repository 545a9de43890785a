"""What the worker last read from the store, in a file, so that metrics need neither of them."""

from pathlib import Path

import msgspec
from msgspec import Struct

from evalgap.telemetry.metrics import Sample


class Deliveries(Struct):
    """The part of the notifier's saved state that the worker publishes."""

    refused: int = 0
    """The alerts whose notices a webhook has refused, and that wait to be tried again."""
    refused_at: float = 0
    """When the last was refused, in seconds."""


class Snapshot(Struct, frozen=True, kw_only=True):
    """Kept by field name. One that cannot be read is made again within a minute."""

    due: float
    """When its successor, with a new evaluation, should have come. In seconds since the epoch."""
    taken: float = 0
    samples: list[Sample] = []
    findings: dict[str, str] = {}
    """What a page should say, by deployment, and under "" for blindness. It quotes no user."""
    named: list[str] = []
    """The deployments with no baseline that have labels of their own."""

    def due_by(self, now: float) -> float:
        """`due`, moved back if the snapshot was taken in the future: the clock was then ahead."""
        return self.due - max(0, self.taken - now)


def read_snapshot(path: Path) -> Snapshot | None:
    try:
        return decode_snapshot(path.read_bytes())
    except OSError:
        return None


def decode_snapshot(content: bytes | None) -> Snapshot | None:
    try:
        return msgspec.json.decode(content or b"", type=Snapshot)
    except (ValueError, msgspec.DecodeError):
        return None
