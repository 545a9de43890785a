"""Each time that the fixed labelled set was judged, and whose turn it is to judge it."""

from collections.abc import Sequence
from datetime import datetime
from typing import Literal

from msgspec import Struct

from evalgap.analytics.store.clock import SKEW
from evalgap.analytics.store.database import Database
from evalgap.records import Outcome


class Check(Struct, frozen=True, kw_only=True):
    time: datetime
    judges: list[str]
    instrument: str
    state: Literal["first", "accepted", "steady", "changed", "unavailable"]
    n: int
    """Labels on which the judges answered."""
    unanswered: int
    compared: int = 0
    """Those of `n` that this instrument had read before, with the same rules."""
    moved: int = 0
    """Those of `compared` whose outcome is not what it first was."""
    p_value: float | None = None
    change: str = ""
    accuracy: float | None = None
    kappa: float | None = None


class CheckOutcome(Struct, frozen=True, kw_only=True):
    instrument: str
    label_set: str
    exchange: str
    rule: str
    ruleset: str
    time: datetime
    outcome: Outcome
    expires: datetime

    @property
    def subject(self) -> tuple[str, str, str]:
        """Two outcomes of one instrument can be compared only if this is equal."""
        return self.exchange, self.rule, self.ruleset


# A row from a clock that was ahead must not put off the next check, nor stay the last.
_FUTURE = f"time > now64(6) + {SKEW.seconds}"
_OF_JUDGES = f"""
    judges = {{judges:Array(String)}} AND time > now64(6) - {{seconds:Float64}} AND NOT {_FUTURE}
"""


def save_check(db: Database, check: Check, outcomes: Sequence[CheckOutcome]) -> None:
    db.insert("check_outcomes", outcomes)
    db.insert("checks", [check])


def list_checks(db: Database) -> list[Check]:
    return db.select(Check, f"SELECT * FROM checks FINAL ORDER BY {_FUTURE} DESC, time")


def first_outcomes(db: Database, instrument: str) -> list[CheckOutcome]:
    """Each label's earliest, since the judges' ways were last accepted."""
    sql = """
        SELECT * FROM check_outcomes
        WHERE instrument = {instrument:String} AND time >= (
            SELECT max(time) FROM checks
            WHERE instrument = {instrument:String} AND state = 'accepted'
        )
        ORDER BY time LIMIT 1 BY exchange, rule, ruleset
    """
    return db.select(CheckOutcome, sql, instrument=instrument)


def checked_within(db: Database, judges: Sequence[str], seconds: float) -> bool:
    sql = f"SELECT 1 AS found FROM checks WHERE state != 'unavailable' AND {_OF_JUDGES} LIMIT 1"
    return bool(db.select(dict[str, int], sql, judges=list(judges), seconds=seconds))


def claim_check(db: Database, judges: Sequence[str], claim: str) -> None:
    db.insert("check_claims", [{"claim": claim, "judges": judges}])


def first_claim(db: Database, judges: Sequence[str], seconds: float) -> str | None:
    """Of those made in the last `seconds`, by the store's clock, which all workers share."""
    sql = f"SELECT claim FROM check_claims WHERE {_OF_JUDGES} ORDER BY time, claim LIMIT 1"
    rows = db.select(dict[str, str], sql, judges=list(judges), seconds=seconds)
    return rows[0]["claim"] if rows else None
