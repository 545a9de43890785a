"""The table of the alert's evaluations, which every surface reads."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import Any, Literal

import msgspec
from msgspec import Struct
from msgspec.structs import asdict

from evalgap.analytics.store.database import Database
from evalgap.analytics.store.probes import Cause
from evalgap.records import Evidence
from evalgap.settings import Settings

WINDOW = timedelta(days=7)
"""What an evaluation's figures are of."""

Kind = Literal["gap", "floor"]
WarningReason = Literal["one_conversation", "look_alikes", "unread"]
"""Why a gap only warns: it may be one busy client or the judges' errors on one slice, or it is in
conversations whose earlier turns were not seen."""
Mark = tuple[int, int, int]
"""A row's place: its time in milliseconds, its position in a file, and a hash that settles ties.
Unlike a count, it stays when older rows expire."""


class Alert(Struct, frozen=True, kw_only=True):
    """One firing. Its times are those of verdicts."""

    kind: Kind
    firing: bool
    since: datetime
    resolved: datetime | None
    by: str
    """`deployment`, or what its slice is by."""
    name: str
    gap: float
    """In the verdicts that set it off, which overstate it. For a floor, how far below they were."""
    verdicts: int
    """The length of that stretch."""
    first_verdict: datetime


class Memory(Struct, frozen=True, kw_only=True):
    """The latest firing of one kind, for the next evaluation to carry on from."""

    alert: Alert
    basis: str
    """A digest of what it was held against. With another, the verdicts are replayed afresh."""
    stretch: tuple[Mark, Mark]
    recovery: tuple[Mark, Mark] | None

    @property
    def latest_mark(self) -> Mark:
        return (self.recovery or self.stretch)[1]


class Evaluation(Struct, frozen=True, kw_only=True):
    deployment: str
    time: datetime
    status: str
    reason: str | None = None
    firing: bool = False
    firing_since: datetime | None = None
    evidence: Evidence
    expected_rate: float | None = None
    production_rate: float | None = None
    gap: float | None = None
    interval: tuple[float, float] | None = None
    n_eval: int = 0
    n_production: int = 0
    unread_share: float = 0
    warning: WarningReason | None = None
    cause: Cause | None = None
    explanation: str | None = None
    alert: Alert | None = None


_LATEST = """
    SELECT %s FROM alerts WHERE expires > now()
        AND (deployment, time) IN (SELECT deployment, max(time) FROM alerts GROUP BY deployment)
    ORDER BY deployment LIMIT 1 BY deployment
"""


def save_evaluations(
    db: Database, found: Sequence[tuple[Evaluation, Sequence[Memory]]], settings: Settings
) -> None:
    rows = []
    for evaluation, memory in found:
        row = asdict(evaluation)
        row["gap_low"], row["gap_high"] = row.pop("interval") or (None, None)
        expires = evaluation.time + timedelta(days=settings.retention.verdict_days)
        row["expires"] = min(int(expires.timestamp()), 2**32 - 1)
        rows.append(row | {"alert": _json(evaluation.alert), "memory": _json(memory)})
    db.insert("alerts", rows)


def latest_evaluations(db: Database) -> list[Evaluation]:
    """One for each deployment."""
    found = []
    for row in db.select(dict[str, Any], _LATEST % "*"):
        interval = None if row["gap_low"] is None else (row["gap_low"], row["gap_high"])
        more = {"interval": interval, "alert": msgspec.json.decode(row["alert"])}
        found.append(msgspec.convert(row | more, Evaluation))
    return found


def latest_memories(db: Database) -> dict[str, list[Memory]]:
    return {
        row["deployment"]: msgspec.json.decode(row["memory"], type=list[Memory])
        for row in db.select(dict[str, str], _LATEST % "deployment, memory")
    }


def reason_since(db: Database, deployment: str, reasons: Sequence[str]) -> datetime:
    """The time of the first of the latest evaluations that all had one of these reasons."""
    own = "FROM alerts WHERE deployment = {deployment:String}"
    other = f"SELECT max(time) {own} AND ifNull(reason, '') NOT IN {{reasons:Array(String)}}"
    sql = f"SELECT min(time) AS since {own} AND time > ({other})"
    [row] = db.select(dict[str, datetime], sql, deployment=deployment, reasons=list(reasons))
    return row["since"]


def _json(value: object) -> str:
    return msgspec.json.encode(value).decode()
