"""The table of the alert's evaluations, which every surface reads.

The gaps that on-call has accepted for a while.

How a deployment's gap has moved, as the worker's evaluations recorded it.
"""

from collections.abc import Sequence
from datetime import UTC, datetime, timedelta
from typing import Any, Literal

import msgspec
from msgspec import Struct
from msgspec.structs import asdict, replace

from evalgap.analytics.store.clock import insert_latest, is_future
from evalgap.analytics.store.database import Database
from evalgap.analytics.store.tables.probes import Cause
from evalgap.records import Evidence
from evalgap.records.times import millis
from evalgap.settings import Settings

WINDOW = timedelta(days=7)
"""What an evaluation's figures are of."""

AlertKind = Literal["gap", "floor"]
WarningReason = Literal["one_conversation", "look_alikes", "unread"]
"""Why a gap only warns: it may be one busy client or the judges' errors on one slice, or it is in
conversations whose earlier turns were not seen."""
VerdictPosition = tuple[int, int, int]
"""A row's place: its time in milliseconds, its position in a file, and a hash that settles ties.
Unlike a count, it stays when older rows expire."""


_LATEST = """
    SELECT %s FROM alerts WHERE expires > now()
        AND (deployment, time) IN (SELECT deployment, max(time) FROM alerts GROUP BY deployment)
    ORDER BY deployment LIMIT 1 BY deployment
"""


_MOST_POINTS = 200


_ROWS = """
    FROM alerts WHERE deployment = {deployment:String} AND expires > now()
        AND time >= fromUnixTimestamp64Milli({since:Int64})
"""
_MOMENTS = f"""
    WITH toUnixTimestamp64Milli(time) AS at, (SELECT (min(at), max(at)) {_ROWS}) AS span,
        argMax((expected_rate, production_rate, gap, gap_low, gap_high), time) AS last
    SELECT max(time) AS time, toBool(max(firing)) AS firing, last.1 AS expected_rate,
        last.2 AS production_rate, last.3 AS gap, last.4 AS gap_low, last.5 AS gap_high
    {_ROWS}
    GROUP BY intDiv((at - span.1) * {_MOST_POINTS}, span.2 - span.1 + 1)
"""


class Alert(Struct, frozen=True, kw_only=True):
    """One firing. Its times are those of verdicts."""

    kind: AlertKind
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


class AlertState(Struct, frozen=True, kw_only=True):
    """The latest firing of one kind, for the next evaluation to carry on from."""

    alert: Alert
    basis: str
    """A digest of what it was held against. With another, the verdicts are replayed afresh."""
    stretch: tuple[VerdictPosition, VerdictPosition]
    recovery: tuple[VerdictPosition, VerdictPosition] | None

    @property
    def latest_mark(self) -> VerdictPosition:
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


def save_evaluations(
    db: Database, found: Sequence[tuple[Evaluation, Sequence[AlertState]]], settings: Settings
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


def latest_alert_states(db: Database) -> dict[str, list[AlertState]]:
    return {
        row["deployment"]: msgspec.json.decode(row["memory"], type=list[AlertState])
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


class TrendPoint(Struct, frozen=True, kw_only=True):
    """One evaluation. Its figures are of the 7 days before it."""

    time: datetime
    firing: bool
    """Then, or at any evaluation since the moment before."""
    expected_rate: float | None
    production_rate: float | None
    gap: float | None
    gap_low: float | None
    gap_high: float | None


def read_trend(db: Database, deployment: str, since: datetime) -> list[TrendPoint]:
    """Oldest first: the last evaluation of each of a bounded number of equal stretches."""
    found = db.select(TrendPoint, _MOMENTS, deployment=deployment, since=millis(since))
    return sorted(found, key=lambda moment: moment.time)


class Acceptance(Struct, frozen=True, kw_only=True):
    id: str
    deployment: str
    kind: AlertKind
    firing_since: datetime
    time: datetime
    until: datetime
    reason: str
    by: str
    state: Literal["active", "withdrawn", "worsened", "expired"] = "active"

    def covers(self, alert: Alert | None) -> bool:
        """A later firing is news, and pages."""
        firing = alert and alert.firing and (alert.kind, alert.since)
        return self.state == "active" and firing == (self.kind, self.firing_since)


class AcceptedGap(Struct, frozen=True):
    by: str
    name: str
    gap: float
    error: float
    """How much larger the true gap may have been."""


class AcceptedExtent(Struct, frozen=True):
    """What was accepted."""

    last_verdict: VerdictPosition
    levels: list[AcceptedGap]


def save_acceptance(
    db: Database, acceptance: Acceptance, extent: AcceptedExtent | None = None
) -> None:
    """One that has ended needs no extent."""
    row = asdict(acceptance) | {"extent": msgspec.json.encode(extent).decode()}
    insert_latest(db, "acceptances", row, "updated_at")


def redate_acceptances(db: Database) -> None:
    """Move those that were made while the clock was ahead back to now, each with its length."""
    sql = "SELECT * EXCEPT extent FROM acceptances FINAL WHERE time > now64(6) ORDER BY time"
    future = db.select(Acceptance, sql)
    if not (future and is_future(future[-1].time)):
        return
    now = datetime.now(UTC)
    error = future[-1].time - now
    for each in future:
        if extent := read_extent(db, each):
            extent = replace(extent, last_verdict=min(extent.last_verdict, (millis(now), 0, 0)))
        save_acceptance(db, replace(each, time=each.time - error, until=each.until - error), extent)


def list_acceptances(db: Database, deployment: str) -> list[Acceptance]:
    """The latest first."""
    sql = """
        SELECT * EXCEPT extent FROM acceptances FINAL WHERE deployment = {deployment:String}
        ORDER BY time DESC LIMIT 100
    """
    return [_as_of_now(each) for each in db.select(Acceptance, sql, deployment=deployment)]


def latest_acceptances(db: Database) -> dict[str, Acceptance]:
    """By deployment, in any state. A new one takes the place of those before it."""
    sql = "SELECT * EXCEPT extent FROM acceptances FINAL ORDER BY time DESC LIMIT 1 BY deployment"
    return {each.deployment: _as_of_now(each) for each in db.select(Acceptance, sql)}


def read_extent(db: Database, acceptance: Acceptance) -> AcceptedExtent | None:
    sql = "SELECT extent FROM acceptances FINAL WHERE id = {id:String}"
    [row] = db.select(dict[str, Any], sql, id=acceptance.id)
    extent: AcceptedExtent | None = msgspec.json.decode(row["extent"], type=AcceptedExtent | None)
    return extent


def _as_of_now(acceptance: Acceptance) -> Acceptance:
    if acceptance.state == "active" and acceptance.until <= datetime.now(UTC):
        return replace(acceptance, state="expired")
    return acceptance
