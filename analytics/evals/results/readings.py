"""Which verdicts of a run are reported, and how much of the run they cover."""

from datetime import datetime

from msgspec import Struct

from evalgap.analytics.gap.asides import Scope
from evalgap.analytics.store import Database
from evalgap.analytics.store.runs import Run
from evalgap.records.answer_key import ASIDES, PURPOSES

COUNTED = f"kind NOT IN {ASIDES}"
"""True of the verdicts that a pass rate may count."""
SCORED = f"outcome IN ('pass', 'fail') AND {COUNTED}"
KEYED = f"kind IN {PURPOSES}"
"""True of the verdicts that come from an answer key, and not from a rule."""
WEIGHT = "weight / (p_proxy * p_budget * p_audit)"

_READINGS = """
    SELECT instrument, uniqExact(cityHash64(exchange)) AS exchanges, max(judged_at) AS judged_at
    FROM judgements
    WHERE source = 'eval' AND run = {name:String} AND deployment = {deployment:String}
    GROUP BY instrument WITH ROLLUP
"""


class _Reading(Struct):
    instrument: str
    exchanges: int
    judged_at: datetime


class Reading(Struct, frozen=True):
    """One run, as one instrument read it."""

    run: Run
    instrument: str
    exchanges: int
    unread: int
    """The run's exchanges that only other instruments have read."""
    judged_at: datetime

    @property
    def scope(self) -> Scope:
        return Scope.evals(self.run.deployment, self.instrument, [self.run.name])


def readings(db: Database, run: Run) -> list[Reading]:
    """The latest comes last. A run that has stored nothing has none."""
    rows = db.select(_Reading, _READINGS, name=run.name, deployment=run.deployment)
    whole = max((row.exchanges for row in rows), default=0)
    return [
        Reading(run, row.instrument, row.exchanges, whole - row.exchanges, row.judged_at)
        for row in sorted(rows, key=lambda row: (row.judged_at, row.instrument))
        if row.instrument
    ]


def latest_reading(db: Database, run: Run) -> Reading:
    found = readings(db, run)
    return found[-1] if found else Reading(run, "", 0, 0, run.started_at)
