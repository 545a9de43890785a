"""How much production there has lately been."""

from datetime import UTC, datetime, timedelta

from msgspec import Struct

from evalgap.analytics.gap.subjects import PRODUCTION
from evalgap.analytics.store import Database
from evalgap.analytics.store.alerts import WINDOW
from evalgap.records.times import millis
from evalgap.records.wording import plural

RECENT = f"{PRODUCTION} AND expires > now()"

_SHORTEST = timedelta(hours=1)
"""Or a first few requests would be taken for a flood."""
_TRAFFIC = f"""
    SELECT deployment, countIf({RECENT}) AS exchanges, min(time) AS first
    FROM exchanges FINAL WHERE source = 'production' GROUP BY deployment HAVING exchanges > 0
    ORDER BY exchanges DESC, deployment
"""


class Traffic(Struct, frozen=True):
    deployment: str
    exchanges: int
    first: datetime
    """Its first ever, which may be before the window."""

    @property
    def days(self) -> float:
        return min(WINDOW, max(_SHORTEST, datetime.now(UTC) - self.first)) / timedelta(days=1)


def window_start() -> datetime:
    return datetime.now(UTC) - WINDOW


def read_traffic(db: Database) -> dict[str, Traffic]:
    """The busiest deployment first."""
    found = db.select(Traffic, _TRAFFIC, since=millis(window_start()))
    return {each.deployment: each for each in found}


def length(days: float) -> str:
    if days >= 2:
        return plural(round(days), "day")
    minutes = max(1, round(days * 24 * 60))
    return plural(minutes, "minute") if minutes < 55 else plural(round(minutes / 60), "hour")
