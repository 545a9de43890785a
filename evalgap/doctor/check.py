"""What one check finds, and the set-up that the checks look at."""

from dataclasses import dataclass, field
from typing import Any, Literal

from msgspec import Struct

from evalgap.analytics.gap.basis import Basis, Batch
from evalgap.analytics.gap.report import Report
from evalgap.analytics.store import Database
from evalgap.doctor.traffic import Traffic
from evalgap.judges.examiner import Examiner
from evalgap.llm import Endpoint
from evalgap.settings import Settings

Status = Literal["ok", "warning", "failed", "skipped"]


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
    basis: Basis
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
