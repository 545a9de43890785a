"""The result of a check, and the state that the doctor's steps share."""

from dataclasses import dataclass, field
from typing import Any, Literal

from msgspec import Struct

from evalgap.analytics.comparison.estimate.inputs import GapInputs, InputBatch
from evalgap.analytics.comparison.report import GapReport
from evalgap.analytics.exchanges.usage import RecentTraffic
from evalgap.analytics.store import Database
from evalgap.judges.gate.gate import Gate
from evalgap.judges.instrument import CustomIdentity
from evalgap.llm import Endpoint
from evalgap.records.formatting import plural
from evalgap.settings import Settings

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
    traffic: dict[str, RecentTraffic] = field(default_factory=dict)
    comparable: list[ComparableDeployment] = field(default_factory=list)
    detectable: list[ComparableDeployment] = field(default_factory=list)
    """The deployments in which the alert would detect a drop."""


def format_days(days: float) -> str:
    if days >= 2:
        return plural(round(days), "day")
    minutes = max(1, round(days * 24 * 60))
    return plural(minutes, "minute") if minutes < 55 else plural(round(minutes / 60), "hour")
