"""How much of production an import covers, and which deployment names only nearly match."""

from collections.abc import Collection
from datetime import UTC, datetime
from typing import Any

from msgspec import Struct

from evalgap.analytics.exchanges.deployment_names import near_deployments
from evalgap.analytics.store import Database
from evalgap.analytics.store.tables.exchanges import CURRENT
from evalgap.analytics.store.tables.runs import baseline_at, list_pins, list_runs
from evalgap.records import Source
from evalgap.settings import Settings

_MAX_LISTED = 5

_INSTRUMENTS = """
    SELECT instrument, max(least(time, judged_at)) AS latest, max(judged_at) AS judged
    FROM judgements
    WHERE deployment = {deployment:String} AND expires > now()
        AND source = {source:String} AND (source = 'production' OR run IN {runs:Array(String)})
    GROUP BY instrument
"""
# Totals by rule. The gap's own aggregates have a row for each cluster, which is far more.
_TOTALS = f"""
    SELECT source, run, rule, rule_version, count() AS n,
        sum(weight / (p_proxy * p_budget * p_audit)) AS stands_for
    FROM verdicts FINAL
    WHERE gated AND outcome IN ('pass', 'fail') AND NOT hidden_history AND expires > now()
        AND deployment = {{deployment:String}} AND instrument = {{instrument:String}}
        AND (source = 'production' OR (source = 'eval' AND run IN {{runs:Array(String)}}))
        AND {CURRENT}
    GROUP BY source, run, rule, rule_version ORDER BY stands_for DESC, rule
"""


class Coverage(Struct, frozen=True, kw_only=True):
    """Weighted shares of all stored production's verdicts, as the gap counts them."""

    n_production: int = 0
    baseline: float | None = None
    """The share on rules that the baseline has scored. None with no baseline or production."""
    run: float | None = None
    """The share on rules that the imported run has scored."""
    uncovered: tuple[str, ...] = ()
    """The commonest rules that neither has scored."""
    instrument_mismatch: bool = False
    """Whether production's instrument differs from the run's, or with no run the baseline's."""


class _Total(Struct, frozen=True):
    source: str
    run: str
    rule: str
    rule_version: str
    n: int
    stands_for: float


def coverages(db: Database, deployments: Collection[str], run: str = "") -> dict[str, Coverage]:
    """Return each deployment's coverage by its baseline and by the run."""
    traffic = with_traffic(db)
    return {
        name: _coverage(db, name, run) if name in traffic else Coverage() for name in deployments
    }


def with_traffic(db: Database) -> set[str]:
    """Return the deployments that have stored production."""
    sql = (
        "SELECT DISTINCT deployment FROM exchanges WHERE source = 'production' AND expires > now()"
    )
    return {row["deployment"] for row in db.select(dict[str, str], sql)}


def _coverage(db: Database, deployment: str, run: str) -> Coverage:
    pins = [pin for pin in list_pins(db) if pin.deployment == deployment]
    baseline = list(baseline_at(pins, datetime.now(UTC)))
    ours = [run] if run else baseline

    def instruments(source: str) -> list[dict[str, Any]]:
        return db.select(
            dict[str, Any], _INSTRUMENTS, deployment=deployment, source=source, runs=ours
        )

    if not (live := instruments("production")):
        return Coverage()
    comparable = {row["instrument"] for row in instruments("eval")}
    latest = max(live, key=lambda r: (r["latest"], r["instrument"] in comparable, r["judged"]))
    totals = db.select(
        _Total,
        _TOTALS,
        deployment=deployment,
        instrument=latest["instrument"],
        runs=ours + baseline,
    )
    production = [total for total in totals if total.source == "production"]

    def outside(runs: Collection[str]) -> list[_Total]:
        scored = {(t.rule, t.rule_version) for t in totals if t.source == "eval" and t.run in runs}
        return [total for total in production if (total.rule, total.rule_version) not in scored]

    def share(runs: Collection[str]) -> float | None:
        whole = sum(total.stands_for for total in production)
        return (
            1 - sum(total.stands_for for total in outside(runs)) / whole if runs and whole else None
        )

    return Coverage(
        n_production=sum(total.n for total in production),
        baseline=share(baseline),
        run=share([run] if run else []),
        uncovered=tuple(dict.fromkeys(t.rule for t in outside(ours + baseline)))[:_MAX_LISTED],
        instrument_mismatch=bool(ours) and latest["instrument"] not in comparable,
    )


def near_matches(
    db: Database, settings: Settings, source: Source, names: Collection[str]
) -> dict[str, list[str]]:
    """Map each name that the other side does not know to the deployments that it may mean."""
    traffic = with_traffic(db)
    known = set(settings.deployments)
    if source == "eval":
        known |= traffic
    else:
        known |= (traffic - set(names)) | {run.deployment for run in list_runs(db)}
    return {name: near for name in names if (near := near_deployments(name, known))}
