"""The totals that ClickHouse hands to the comparison."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any

from msgspec import Struct

from evalgap.analytics.store import Database
from evalgap.analytics.store.exchanges import CURRENT
from evalgap.analytics.store.runs import Pin, baseline_at
from evalgap.records import Evidence
from evalgap.records.times import millis


class Cell(Struct, frozen=True, kw_only=True):
    """The gated verdicts of one cluster on one rule. All but `unscored` count scored ones only."""

    rule: str
    rule_version: str = ""
    domain: str = ""
    cluster: str
    n: int
    weight: float
    passed: float
    squares: float
    refused: float = 0
    unscored: int = 0
    runs: tuple[str, ...]
    """An eval cell's own run, or the runs that were production's baseline at the time."""


class Reading(Struct, frozen=True):
    """What one instrument has read of one deployment."""

    deployment: str
    run: str
    instrument: str
    evidence: Evidence
    exchanges: int
    raised: int
    """Exchanges on which the gate raised a rule."""
    latest: datetime
    """The latest exchange's time. One dated in the future counts from when it was stored."""
    judged_at: datetime


_PRODUCTION = "source = 'production' AND time >= fromUnixTimestamp64Milli({since:Int64})"
_EVAL = "source = 'eval' AND run IN {runs:Array(String)}"

_READINGS = """
    SELECT deployment, run, instrument, any(evidence) AS evidence, count() AS exchanges,
        countIf(raised) AS raised, max(time) AS latest, max(judged_at) AS judged_at
    FROM (
        SELECT any(deployment) AS deployment, any(run) AS run, instrument,
            any(evidence) AS evidence, max(notEmpty(candidates)) AS raised,
            min(least(time, judged_at)) AS time, max(judged_at) AS judged_at
        FROM judgements WHERE expires > now() AND %s GROUP BY exchange, instrument
    )
    GROUP BY deployment, run, instrument
"""
_CELLS = """
    WITH weight / (p_proxy * p_budget * p_audit) AS w, outcome != 'unscored' AS scored
    SELECT %s AS runs, rule, rule_version, any(domain) AS domain, cluster,
        countIf(scored) AS n, sumIf(w, scored) AS weight, sumIf(w, outcome = 'pass') AS passed,
        sumIf(w * w, scored) AS squares, sumIf(w, scored AND refused) AS refused,
        countIf(NOT scored) AS unscored
    FROM verdicts FINAL
    WHERE gated AND outcome != 'not_applicable' AND expires > now()
        AND deployment = {deployment:String} AND instrument = {instrument:String} AND %s AND %s
    GROUP BY runs, rule, rule_version, cluster
"""
_BASELINE_AT_THE_TIME = """
    {baselines:Array(Array(String))}[
        arrayCount(start -> start <= toUnixTimestamp64Milli(time), {starts:Array(Int64)})
    ]
"""


def production_readings(db: Database, since: datetime) -> list[Reading]:
    return db.select(Reading, _READINGS % _PRODUCTION, since=millis(since))


def eval_readings(db: Database, runs: Sequence[str]) -> list[Reading]:
    return db.select(Reading, _READINGS % _EVAL, runs=list(runs))


def production_cells(
    db: Database, reading: Reading, since: datetime, pins: Sequence[Pin]
) -> list[Cell]:
    starts = sorted({pin.applies_from for pin in pins})
    return db.select(
        Cell,
        _CELLS % (_BASELINE_AT_THE_TIME, _PRODUCTION, CURRENT),
        deployment=reading.deployment,
        instrument=reading.instrument,
        since=millis(since),
        starts=[millis(start) for start in starts],
        baselines=[list(baseline_at(pins, start)) for start in starts],
    )


def eval_cells(db: Database, reading: Reading, runs: Sequence[str]) -> list[Cell]:
    return db.select(
        Cell,
        _CELLS % ("[run]", _EVAL, CURRENT),
        deployment=reading.deployment,
        instrument=reading.instrument,
        runs=list(runs),
    )


def production_traffic(db: Database, since: datetime) -> dict[str, int]:
    """The exchanges in the window, for each deployment that has ever had one."""
    sql = f"""
        SELECT deployment, countIf({_PRODUCTION}) AS n FROM exchanges FINAL
        WHERE source = 'production' AND expires > now() GROUP BY deployment
    """
    return {
        row["deployment"]: row["n"] for row in db.select(dict[str, Any], sql, since=millis(since))
    }
