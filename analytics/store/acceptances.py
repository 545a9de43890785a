"""The gaps that on-call has accepted for a while."""

from datetime import UTC, datetime
from typing import Any, Literal

import msgspec
from msgspec import Struct
from msgspec.structs import asdict, replace

from evalgap.analytics.store.alerts import Alert, Kind, Mark
from evalgap.analytics.store.clock import insert_latest, is_future
from evalgap.analytics.store.database import Database
from evalgap.records.times import millis


class Acceptance(Struct, frozen=True, kw_only=True):
    id: str
    deployment: str
    kind: Kind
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


class Level(Struct, frozen=True):
    by: str
    name: str
    gap: float
    error: float
    """How much larger the true gap may have been."""


class Extent(Struct, frozen=True):
    """What was accepted."""

    last_verdict: Mark
    levels: list[Level]


def save_acceptance(db: Database, acceptance: Acceptance, extent: Extent | None = None) -> None:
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


def read_extent(db: Database, acceptance: Acceptance) -> Extent | None:
    sql = "SELECT extent FROM acceptances FINAL WHERE id = {id:String}"
    [row] = db.select(dict[str, Any], sql, id=acceptance.id)
    extent: Extent | None = msgspec.json.decode(row["extent"], type=Extent | None)
    return extent


def _as_of_now(acceptance: Acceptance) -> Acceptance:
    if acceptance.state == "active" and acceptance.until <= datetime.now(UTC):
        return replace(acceptance, state="expired")
    return acceptance
