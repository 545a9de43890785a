"""The result of a check, and the state that the doctor's steps share."""

from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from typing import Any, Literal

from msgspec import Struct

from evalgap.analytics.comparison.estimate.inputs import GapInputs, InputBatch
from evalgap.analytics.comparison.report import GapReport
from evalgap.analytics.store import Database
from evalgap.analytics.store.tables.alerts import WINDOW
from evalgap.analytics.store.tables.exchanges import PRODUCTION
from evalgap.judges.gate.gate import Gate
from evalgap.judges.instrument import CustomIdentity
from evalgap.llm import Endpoint
from evalgap.records.formatting import plural
from evalgap.records.times import millis
from evalgap.settings import Settings

RECENT = f"{PRODUCTION} AND expires > now()"
"""SQL condition for the production rows in the window that have not expired."""

_MIN_PERIOD = timedelta(hours=1)
"""Rates are averaged over at least this long, or the first few requests would look like a flood."""
_TRAFFIC = f"""
    SELECT deployment, countIf({RECENT}) AS exchanges, min(time) AS first
    FROM exchanges FINAL WHERE source = 'production' GROUP BY deployment HAVING exchanges > 0
    ORDER BY exchanges DESC, deployment
"""

Status = Literal["ok", "warning", "failed", "skipped"]


class Check(Struct, frozen=True):
    """One finding, as `doctor --json` prints it."""

    status: Status
    detail: str
    mend: str = ""
    """How to fix the problem."""
    subject: str = ""
    """Which upstream, judge or deployment, if it is about one."""
    figures: dict[str, Any] = {}
    name: str = ""
    """The name of the step that made this check."""


class ComparableDeployment(Struct, frozen=True):
    """A deployment whose baseline was scored by the instrument that will score its traffic."""

    report: GapReport
    inputs: GapInputs
    batch: InputBatch


class Traffic(Struct, frozen=True):
    """One deployment's production traffic in the window."""

    deployment: str
    exchanges: int
    first: datetime
    """The time of its first exchange ever, which may be before the window."""

    @property
    def days(self) -> float:
        return min(WINDOW, max(_MIN_PERIOD, datetime.now(UTC) - self.first)) / timedelta(days=1)


@dataclass
class Setup:
    """What is being checked. Each step adds what it finds, for later steps to use."""

    settings: Settings
    db: Database
    failed: set[str] = field(default_factory=set)
    """The steps in which a check has failed."""
    gate: Gate | None = None
    custom_judge: CustomIdentity | None = None
    """What a user's own judge declared, if it loaded."""
    judges: dict[str, Endpoint] = field(default_factory=dict)
    """The judges that answered the test question, by name. Each has seen how long it reasons."""
    traffic: dict[str, Traffic] = field(default_factory=dict)
    comparable: list[ComparableDeployment] = field(default_factory=list)
    detectable: list[ComparableDeployment] = field(default_factory=list)
    """The deployments in which the alert would detect a drop."""


def window_start() -> datetime:
    return datetime.now(UTC) - WINDOW


def read_traffic(db: Database) -> dict[str, Traffic]:
    """Return each deployment's recent traffic, the busiest first."""
    found = db.select(Traffic, _TRAFFIC, since=millis(window_start()))
    return {each.deployment: each for each in found}


def format_days(days: float) -> str:
    if days >= 2:
        return plural(round(days), "day")
    minutes = max(1, round(days * 24 * 60))
    return plural(minutes, "minute") if minutes < 55 else plural(round(minutes / 60), "hour")
