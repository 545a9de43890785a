"""Whether monitoring keeps up, read from the spool so that it does not depend on the worker."""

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
"""Deleted on request, or never answered. Any client can make the latter, so they raise no alert."""


class Health(Status, frozen=True, kw_only=True):
    blind: bool
    """For `blind_after` seconds, samples have waited with none stored, or for a judge."""
    opted_out_share: float
    """Of the exchanges that the proxy has seen."""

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
    """Counts are summed, and of the waits the longest stands."""
    whole: dict[str, Any] = {}
    for field in fields(Status):
        values = [getattr(part, field.name) for part in parts]
        if field.type is int:
            whole[field.name] = sum(values)
        elif field.type is float:
            whole[field.name] = max(values, default=0.0)
        else:
            whole[field.name] = dict(sum(map(Counter, values), Counter[str]()))
    return Status(**whole)


EMPTY_STATUS = sum_statuses([])
