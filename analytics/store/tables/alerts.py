"""The `alerts` and `acceptances` tables.

The worker stores each evaluation of a deployment's alert, and every surface reads it from here. An
acceptance is on-call's decision to tolerate a firing alert for a while.
"""

from collections.abc import Sequence
from datetime import UTC, datetime, timedelta
from typing import Any, Literal

import msgspec
from msgspec import Struct
from msgspec.structs import asdict, replace

from evalgap.analytics.store.clock import insert_latest, is_future
from evalgap.analytics.store.database import Database, to_json
from evalgap.analytics.store.tables.probes import Cause
from evalgap.records import Evidence
from evalgap.records.times import millis
from evalgap.settings import Settings

WINDOW = timedelta(days=7)
"""The period that an evaluation's figures cover."""

AlertKind = Literal["gap", "floor"]
WarningReason = Literal["one_conversation", "look_alikes", "unread"]
"""Why a gap only warns: it may be one busy client or the judges' errors on one slice, or it is in
conversations whose earlier turns were not seen."""
VerdictPosition = tuple[int, int, int]
"""A verdict's place in order: its time in ms, its position in a file, and a hash for ties.

Unlike a count, it does not change when older rows expire.
"""

_LATEST = """
    SELECT %s FROM alerts WHERE expires > now()
        AND (deployment, time) IN (SELECT deployment, max(time) FROM alerts GROUP BY deployment)
    ORDER BY deployment LIMIT 1 BY deployment
"""

_MAX_POINTS = 200

_ROWS = """
    FROM alerts WHERE deployment = {deployment:String} AND expires > now()
        AND time >= fromUnixTimestamp64Milli({since:Int64})
"""
_TREND = f"""
    WITH toUnixTimestamp64Milli(time) AS at, (SELECT (min(at), max(at)) {_ROWS}) AS span,
        argMax((expected_rate, production_rate, gap, gap_low, gap_high), time) AS last
    SELECT max(time) AS time, toBool(max(firing)) AS firing, last.1 AS expected_rate,
        last.2 AS production_rate, last.3 AS gap, last.4 AS gap_low, last.5 AS gap_high
    {_ROWS}
    GROUP BY intDiv((at - span.1) * {_MAX_POINTS}, span.2 - span.1 + 1)
"""


class Alert(Struct, frozen=True, kw_only=True):
    """One firing of an alert. Its times are those of verdicts."""

    kind: AlertKind
    firing: bool
    since: datetime
    resolved: datetime | None
    by: str
    """What the affected slice is grouped by, or `deployment` for the whole."""
    name: str
    gap: float
    """The gap in the verdicts that fired it, which overstate it. For a floor, the shortfall."""
    verdicts: int
    """How many verdicts were in the window that fired it."""
    first_verdict: datetime


_STORED_NAMES = {"digest": "basis", "window": "stretch"}
"""The keys that these fields of `AlertState` have in stored rows."""


class AlertState(Struct, frozen=True, kw_only=True, rename=_STORED_NAMES):
    """The latest firing of one kind, for the next evaluation to continue from. Stored as JSON."""

    alert: Alert
    digest: str
    """A digest of what was compared against. If that changes, the verdicts are replayed."""
    window: tuple[VerdictPosition, VerdictPosition]
    """The first and last verdict of the window that fired."""
    recovery: tuple[VerdictPosition, VerdictPosition] | None
    """The same for the window that resolved it, if one has."""

    @property
    def latest_mark(self) -> VerdictPosition:
        return (self.recovery or self.window)[1]


class Evaluation(Struct, frozen=True, kw_only=True):
    """A row of `alerts`: one deployment's status at one time."""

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
        rows.append(row | {"alert": to_json(evaluation.alert), "memory": to_json(memory)})
    db.insert("alerts", rows)


def latest_evaluations(db: Database) -> list[Evaluation]:
    """Return each deployment's latest evaluation."""
    found = []
    for row in db.select(dict[str, Any], _LATEST % "*"):
        interval = None if row["gap_low"] is None else (row["gap_low"], row["gap_high"])
        more = {"interval": interval, "alert": msgspec.json.decode(row["alert"])}
        found.append(msgspec.convert(row | more, Evaluation))
    return found


def latest_alert_states(db: Database) -> dict[str, list[AlertState]]:
    """Return the states that each deployment's latest evaluation saved."""
    return {
        row["deployment"]: msgspec.json.decode(row["memory"], type=list[AlertState])
        for row in db.select(dict[str, str], _LATEST % "deployment, memory")
    }


def reason_since(db: Database, deployment: str, reasons: Sequence[str]) -> datetime:
    """Return since when every evaluation of a deployment has had one of these reasons."""
    own = "FROM alerts WHERE deployment = {deployment:String}"
    other = f"SELECT max(time) {own} AND ifNull(reason, '') NOT IN {{reasons:Array(String)}}"
    sql = f"SELECT min(time) AS since {own} AND time > ({other})"
    [row] = db.select(dict[str, datetime], sql, deployment=deployment, reasons=list(reasons))
    return row["since"]


class TrendPoint(Struct, frozen=True, kw_only=True):
    """One evaluation on a chart. Its figures cover the `WINDOW` before it."""

    time: datetime
    firing: bool
    """Whether the alert fired at any evaluation since the previous point."""
    expected_rate: float | None
    production_rate: float | None
    gap: float | None
    gap_low: float | None
    gap_high: float | None


def read_trend(db: Database, deployment: str, since: datetime) -> list[TrendPoint]:
    """Return the last evaluation in each of a bounded number of equal periods, oldest first."""
    found = db.select(TrendPoint, _TREND, deployment=deployment, since=millis(since))
    return sorted(found, key=lambda point: point.time)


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
        """Whether this accepts that very firing. A later firing pages again."""
        firing = alert and alert.firing and (alert.kind, alert.since)
        return self.state == "active" and firing == (self.kind, self.firing_since)


class AcceptedGap(Struct, frozen=True):
    """The gap of one slice, or of the deployment, when it was accepted."""

    by: str
    name: str
    gap: float
    error: float
    """How much larger the true gap may have been."""


class AcceptedExtent(Struct, frozen=True):
    """How bad the gap was when it was accepted, to tell later whether it has worsened."""

    last_verdict: VerdictPosition
    levels: list[AcceptedGap]


def save_acceptance(
    db: Database, acceptance: Acceptance, extent: AcceptedExtent | None = None
) -> None:
    """Store an acceptance, or its new state. One that has ended needs no extent."""
    row = asdict(acceptance) | {"extent": to_json(extent)}
    insert_latest(db, "acceptances", row, "updated_at")


def redate_acceptances(db: Database) -> None:
    """Backdate acceptances that were made while the clock was ahead, keeping their length."""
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
    """Return a deployment's acceptances, latest first."""
    sql = """
        SELECT * EXCEPT extent FROM acceptances FINAL WHERE deployment = {deployment:String}
        ORDER BY time DESC LIMIT 100
    """
    return [_as_of_now(each) for each in db.select(Acceptance, sql, deployment=deployment)]


def latest_acceptances(db: Database) -> dict[str, Acceptance]:
    """Return each deployment's latest acceptance, in any state. It supersedes earlier ones."""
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
