"""What is reported beside a pass rate and never counts in it.

What LLM judges have used on live traffic today, against the budget.

The part of production whose answers no judge could read.
"""

from collections.abc import Iterable, Sequence
from datetime import UTC, date, datetime
from typing import Any, NamedTuple, Self

from msgspec import Struct
from msgspec.structs import astuple

from evalgap.analytics.comparison.estimate.aggregates import Aggregate
from evalgap.analytics.comparison.estimate.deployments import DeploymentInfo
from evalgap.analytics.comparison.estimate.queries import EXCUSED
from evalgap.analytics.stats.intervals import MIN_VERDICTS, Sums, rate_of_sums
from evalgap.analytics.store import Database
from evalgap.analytics.store.tables.exchanges import CURRENT, EVAL, PRODUCTION, UNANSWERED
from evalgap.analytics.store.tables.metrics import DailySpend, spent_on
from evalgap.records.times import millis
from evalgap.settings import BudgetSettings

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


_FEWEST_CASES = 10
"""A share of fewer cases that raised a rule says nothing of production."""


_JUDGED = f"""
    FROM judgements WHERE deployment = {{deployment:String}} AND instrument = {{instrument:String}}
        AND {PRODUCTION}
"""
_FOREIGN = f"cityHash64(id) IN (SELECT cityHash64(exchange) {_JUDGED} AND unreadable)"
# Older traffic is no hole in this instrument's sample: that only begins later.
_UNJUDGED = f"""
    time > (SELECT min(time) {_JUDGED})
    AND cityHash64(id) NOT IN (SELECT cityHash64(exchange) {_JUDGED})
"""
_CAUSES = f"""
    SELECT
        multiIf(
            error != '', toString(error), hidden_history, 'hidden_history', %s, 'language',
            %s, 'other_instrument', ''
        ) AS cause,
        count() AS n, sum(weight / p_proxy) AS total
    FROM exchanges FINAL
    WHERE deployment = {{deployment:String}} AND {PRODUCTION} AND expires > now()
        AND NOT {UNANSWERED}
    GROUP BY cause ORDER BY n DESC, cause
"""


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
    if n < MIN_VERDICTS:
        return Rate(n=n, count=count, rate=None, interval=None)
    found, _ = rate_of_sums(sums, squares)
    return Rate(n=n, count=count, rate=found.value, interval=(found.low, found.high))


class Spend(Struct, frozen=True, kw_only=True):
    day: date
    calls: int
    unpriced_calls: int
    """Calls to a model of unknown price, which `dollars` leaves out."""
    dollars: float
    max_calls: float | None
    max_dollars: float | None
    shares: list[DailySpend]


def spend_today(db: Database, budget: BudgetSettings) -> Spend:
    """The limits are the worker's own, or `budget` until a worker has written some today."""
    now = datetime.now(UTC)
    shares = spent_on(db, now)
    return Spend(
        day=now.date(),
        calls=sum(share.calls for share in shares),
        unpriced_calls=sum(share.unpriced_calls for share in shares),
        dollars=sum(share.dollars for share in shares),
        max_calls=_whole(share.max_calls for share in shares) if shares else budget.calls,
        max_dollars=_whole(share.max_dollars for share in shares) if shares else budget.dollars,
        shares=shares,
    )


def _whole(limits: Iterable[float | None]) -> float | None:
    known = [limit for limit in limits if limit is not None]
    return round(sum(known), 9) if known else None


class Unread(Struct, frozen=True, kw_only=True):
    share: float
    """The larger of the next two, with the dropped samples."""
    of_exchanges: float
    """The weighted share of the answered exchanges, whether or not they raised a rule."""
    of_verdicts: float
    """The same, of the cases that raised a rule. Those that a judge found unclear were read."""
    dropped: float
    """The share of all deployments' samples that were lost, as nobody knows whose they were."""
    causes: dict[str, int]
    """The unread exchanges, by cause."""


class _Cause(Struct):
    cause: str
    n: int
    total: float


def find_unread(
    db: Database,
    info: DeploymentInfo,
    since: datetime,
    aggregates: Sequence[Aggregate],
    dropped: float,
) -> Unread:
    causes = _causes(db, info, since) if info.exchanges else []
    unread = [each for each in causes if each.cause]
    of_exchanges = _share(sum(each.total for each in unread), sum(each.total for each in causes))
    cases = sum(agg.unread_weight for agg in aggregates)
    of_verdicts = _share(cases, cases + sum(agg.uncapped_weight for agg in aggregates))
    if sum(agg.n + agg.unscored for agg in aggregates) < _FEWEST_CASES:
        of_verdicts = 0
    return Unread(
        share=1 - (1 - max(of_exchanges, of_verdicts)) * (1 - dropped),
        of_exchanges=of_exchanges,
        of_verdicts=of_verdicts,
        dropped=dropped,
        causes={each.cause: each.n for each in unread},
    )


def _causes(db: Database, info: DeploymentInfo, since: datetime) -> list[_Cause]:
    """Each cause costs a scan, which is spared where the subject has no case of it."""
    if not (info.partial or info.unreadable or info.other_instruments):
        return []
    sql = _CAUSES % (
        _FOREIGN if info.unreadable else "false",
        _UNJUDGED if info.other_instruments else "false",
    )
    given = {"deployment": info.deployment, "instrument": info.instrument}
    return db.select(_Cause, sql, since=millis(since), **given)


def _share(part: float, whole: float) -> float:
    return part / whole if whole else 0.0
