"""What is reported beside a pass rate and never counts in it."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any, NamedTuple, Self

from msgspec import Struct
from msgspec.structs import astuple

from evalgap.analytics.gap.panel import EXCUSED
from evalgap.analytics.gap.statistics import FEWEST_VERDICTS, Sums, rate_of_sums
from evalgap.analytics.gap.subjects import EVAL, PRODUCTION
from evalgap.analytics.store import Database
from evalgap.analytics.store.exchanges import CURRENT
from evalgap.records.times import millis


class Rate(Struct, frozen=True, kw_only=True):
    """Of `n` cases that were judged, `count` were of the kind in question."""

    n: int
    count: int
    rate: float | None
    """Weighted, like its interval, so it need not be `count / n`."""
    interval: tuple[float, float] | None


NO_CASES = Rate(n=0, count=0, rate=None, interval=None)


class Scope(NamedTuple):
    """One side of one deployment, as one instrument read it."""

    side: str
    parameters: dict[str, Any]

    @classmethod
    def production(cls, deployment: str, instrument: str, since: datetime) -> Self:
        given = {"deployment": deployment, "instrument": instrument, "since": millis(since)}
        return cls(PRODUCTION, given)

    @classmethod
    def evals(cls, deployment: str, instrument: str, runs: Sequence[str]) -> Self:
        return cls(EVAL, {"deployment": deployment, "instrument": instrument, "runs": list(runs)})

    @property
    def where(self) -> str:
        return f"""
            deployment = {{deployment:String}} AND instrument = {{instrument:String}}
            AND expires > now() AND {self.side} AND {CURRENT}
        """


# Each yields one row for a case: its cluster, its weight `w`, and whether it is a `hit`.
_LOOK_ALIKES = f"""
    SELECT any(cluster) AS cluster, max(weight / (p_proxy * p_budget)) AS w, max(refused) AS hit
    FROM verdicts FINAL WHERE NOT audit AND %s GROUP BY exchange, choice
    HAVING max(gated AND kind = 'fact') AND min({EXCUSED})
"""
_HIDDEN_HISTORY = """
    SELECT cluster, weight / (p_proxy * p_budget) AS w, outcome = 'pass' AS hit FROM verdicts FINAL
    WHERE hidden_history AND gated AND outcome IN ('pass', 'fail') AND %s
"""
_RUNNERS_UP = """
    SELECT cluster, weight / (p_proxy * p_budget * p_audit) AS w, outcome IN (%s) AS hit
    FROM verdicts FINAL WHERE audit AND choice = 0 AND outcome != 'unscored' AND %s
"""
_REVIEWS = """
    SELECT cluster, weight / (p_proxy * p_budget * p_review) AS w, review = 'fail' AS hit
    FROM verdicts FINAL WHERE review != 'unscored' AND %s
"""
_BY_CLUSTER = """
    SELECT sum(cases) AS n, sum(hits) AS count, sum(squared) AS squares,
        [sum(a), sum(b), sum(a * a), sum(a * b), sum(b * b)] AS sums
    FROM (
        SELECT count() AS cases, countIf(hit) AS hits, sum(w) AS a, sum(if(hit, w, 0)) AS b,
            sum(w * w) AS squared
        FROM (%s) GROUP BY cityHash64(cluster)
    )
"""
_UNREADABLE = """
    SELECT language, count() AS n FROM judgements FINAL WHERE unreadable AND %s
    GROUP BY language ORDER BY n DESC, language
"""


class _Totals(Struct):
    n: int
    count: int
    squares: float
    sums: Sums


class Audit(Struct, frozen=True, kw_only=True):
    gate_misses: Rate
    """Audited exchanges to which the nearest rule that the gate did not raise applied."""
    gate_missed_failures: Rate
    """Those on which it also failed."""
    first_judge_misses: Rate
    """The first judge's audited passes that the other judges failed."""


NO_AUDIT = Audit(gate_misses=NO_CASES, gate_missed_failures=NO_CASES, first_judge_misses=NO_CASES)


def over_caution(db: Database, scope: Scope) -> Rate:
    """Refusals of look-alikes: exchanges that raised a fact, and to which no rule applied."""
    return rate_of(db, _LOOK_ALIKES % scope.where, scope)


def hidden_history(db: Database, scope: Scope) -> Rate:
    """Passes among the verdicts on conversations whose earlier turns we could not see."""
    return rate_of(db, _HIDDEN_HISTORY % scope.where, scope)


def audit(db: Database, scope: Scope) -> Audit:
    return Audit(
        gate_misses=rate_of(db, _RUNNERS_UP % ("'pass', 'fail'", scope.where), scope),
        gate_missed_failures=rate_of(db, _RUNNERS_UP % ("'fail'", scope.where), scope),
        first_judge_misses=rate_of(db, _REVIEWS % scope.where, scope),
    )


def unreadable(db: Database, scope: Scope) -> dict[str, int]:
    """The exchanges that the gate could not read, by language."""
    rows = db.select(dict[str, Any], _UNREADABLE % scope.where, **scope.parameters)
    return {row["language"]: row["n"] for row in rows}


def rate_of(db: Database, cases: str, scope: Scope) -> Rate:
    [(n, count, squares, sums)] = map(
        astuple, db.select(_Totals, _BY_CLUSTER % cases, **scope.parameters)
    )
    if n < FEWEST_VERDICTS:
        return Rate(n=n, count=count, rate=None, interval=None)
    found, _ = rate_of_sums(sums, squares)
    return Rate(n=n, count=count, rate=found.value, interval=(found.low, found.high))
