"""What one check finds, and the set-up that the checks look at.

How much production there has lately been.
"""

from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from typing import Any, Literal

from msgspec import Struct

from evalgap.analytics.comparison.estimate.inputs import Batch, GapInputs
from evalgap.analytics.comparison.report import Report
from evalgap.analytics.store import Database
from evalgap.analytics.store.tables.alerts import WINDOW
from evalgap.analytics.store.tables.exchanges import PRODUCTION
from evalgap.judges.examiner import Examiner
from evalgap.llm import Endpoint
from evalgap.records.formatting import plural
from evalgap.records.times import millis
from evalgap.settings import Settings

RECENT = f"{PRODUCTION} AND expires > now()"

_SHORTEST = timedelta(hours=1)
"""Or a first few requests would be taken for a flood."""
_TRAFFIC = f"""
    SELECT deployment, countIf({RECENT}) AS exchanges, min(time) AS first
    FROM exchanges FINAL WHERE source = 'production' GROUP BY deployment HAVING exchanges > 0
    ORDER BY exchanges DESC, deployment
"""


Status = Literal["ok", "warning", "failed", "skipped"]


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


class Check(Struct, frozen=True):
    status: Status
    detail: str
    mend: str = ""
    subject: str = ""
    """Which upstream, judge or deployment, if it is about one."""
    figures: dict[str, Any] = {}
    name: str = ""
    """Of the step that made it."""


class Comparable(Struct, frozen=True):
    """A deployment whose baseline was read as its traffic will be."""

    report: Report
    basis: GapInputs
    batch: Batch


@dataclass
class Setup:
    """Each step adds what it has learnt, for those after it."""

    settings: Settings
    db: Database
    failed: set[str] = field(default_factory=set)
    """The steps in which a check has failed."""
    examiner: Examiner | None = None
    judges: dict[str, Endpoint] = field(default_factory=dict)
    """By name, those that answered the trial question. It shows how long each thinks."""
    traffic: dict[str, Traffic] = field(default_factory=dict)
    comparable: list[Comparable] = field(default_factory=list)
    catching: list[Comparable] = field(default_factory=list)
    """Those on which the alert would catch a drop."""
