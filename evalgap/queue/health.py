"""Whether monitoring keeps up. It is read from the spool, so it does not depend on the worker."""

from collections import Counter
from collections.abc import Sequence
from contextlib import closing
from typing import Any

from msgspec.structs import asdict, fields

from evalgap.queue.base import Status
from evalgap.queue.spool import Spool
from evalgap.settings import Settings
from evalgap.settings.data_dir import DataDir

_CLIENT_FAULTS = ("malformed_request", "no_route", "request_too_large")
_NOT_LOST = ("forgotten", "rejected", "request_incomplete")
"""Deleted on request, or never answered. Any client can cause the latter, so it raises no alert."""


class Health(Status, frozen=True, kw_only=True):
    blind: bool
    """Samples have waited `blind_after` seconds, either with none stored or for a judge."""
    opted_out_share: float
    """The share of the exchanges seen by the proxy that opted out."""

    @property
    def lost_by_reason(self) -> dict[str, int]:
        return {why: n for why, n in self.dropped_by_reason.items() if why not in _NOT_LOST}

    @property
    def lost(self) -> int:
        return sum(self.lost_by_reason.values())

    @property
    def failed(self) -> int:
        return sum(n for cause, n in self.proxy_errors.items() if cause not in _CLIENT_FAULTS)


def read_health(settings: Settings) -> Health:
    with closing(Spool(DataDir(settings.data_dir).spool)) as spool:
        return health_of(spool.status(), settings)


def health_of(status: Status, settings: Settings) -> Health:
    waited = max(status.stalled_seconds, status.judge_down_seconds)
    share = status.opted_out / max(1, status.seen)
    return Health(**asdict(status), blind=waited > settings.blind_after, opted_out_share=share)


def sum_statuses(parts: Sequence[Status]) -> Status:
    """Combine statuses: add their counts, and take the longest of each wait."""
    total: dict[str, Any] = {}
    for field in fields(Status):
        values = [getattr(part, field.name) for part in parts]
        if field.type is int:
            total[field.name] = sum(values)
        elif field.type is float:
            total[field.name] = max(values, default=0.0)
        else:
            total[field.name] = dict(sum(map(Counter, values), Counter[str]()))
    return Status(**total)


EMPTY_STATUS = sum_statuses([])
