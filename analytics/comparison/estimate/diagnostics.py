"""Figures that are reported beside a pass rate and never count in it.

They are over-caution, hidden history, the audits, the judges' spend, and unread traffic.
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

_MIN_CASES = 10
"""With fewer cases that raised a rule, their unread share is too noisy to use."""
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

_JUDGED = f"""
    FROM judgements WHERE deployment = {{deployment:String}} AND instrument = {{instrument:String}}
        AND {PRODUCTION}
"""
_OTHER_LANGUAGE = f"cityHash64(id) IN (SELECT cityHash64(exchange) {_JUDGED} AND unreadable)"
# Traffic from before this instrument's first judgement does not count as unread.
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
    """Selects one side of one deployment, as one instrument judged it."""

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
    """What random audits found that the gate and the first judge miss."""

    gate_misses: Rate
    """Audited exchanges in which the nearest rule that the gate did not raise turned out to
    apply."""
    gate_missed_failures: Rate
    """Those in which the answer also failed that rule."""
    first_judge_misses: Rate
    """The first judge's audited passes that the other judges failed."""


NO_AUDIT = Audit(gate_misses=NO_CASES, gate_missed_failures=NO_CASES, first_judge_misses=NO_CASES)


def over_caution(db: Database, scope: Scope) -> Rate:
    """The refusal rate on look-alikes: exchanges that raised a fact, though no rule applied."""
    return rate_of(db, _LOOK_ALIKES % scope.where, scope)


def hidden_history(db: Database, scope: Scope) -> Rate:
    """The pass rate on conversations whose earlier turns were not visible."""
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
    """The weighted rate of hits in `cases`, a query with the columns `cluster`, `w` and `hit`."""
    [(n, count, squares, sums)] = map(
        astuple, db.select(_Totals, _BY_CLUSTER % cases, **scope.parameters)
    )
    if n < MIN_VERDICTS:
        return Rate(n=n, count=count, rate=None, interval=None)
    found, _ = rate_of_sums(sums, squares)
    return Rate(n=n, count=count, rate=found.value, interval=(found.low, found.high))


class Spend(Struct, frozen=True, kw_only=True):
    """What the LLM judges have used on live traffic in one UTC day, and the budget."""

    day: date
    calls: int
    unpriced_calls: int
    """Calls to a model of unknown price, which `dollars` leaves out."""
    dollars: float
    max_calls: float | None
    max_dollars: float | None
    shares: list[DailySpend]


def spend_today(db: Database, budget: BudgetSettings) -> Spend:
    """Today's spend. The limits are the worker's, or `budget` if no worker has stored any today."""
    now = datetime.now(UTC)
    shares = spent_on(db, now)
    return Spend(
        day=now.date(),
        calls=sum(share.calls for share in shares),
        unpriced_calls=sum(share.unpriced_calls for share in shares),
        dollars=sum(share.dollars for share in shares),
        max_calls=_total_limit(share.max_calls for share in shares) if shares else budget.calls,
        max_dollars=_total_limit(share.max_dollars for share in shares)
        if shares
        else budget.dollars,
        shares=shares,
    )


def _total_limit(limits: Iterable[float | None]) -> float | None:
    known = [limit for limit in limits if limit is not None]
    return round(sum(known), 9) if known else None


class Unread(Struct, frozen=True, kw_only=True):
    """The part of production whose answers no judge could read."""

    share: float
    """The larger of `of_exchanges` and `of_verdicts`, combined with `dropped`."""
    of_exchanges: float
    """The weighted share of the answered exchanges, whether or not they raised a rule."""
    of_verdicts: float
    """The weighted share of the cases that raised a rule. An undecided case counts as read."""
    dropped: float
    """The share of samples lost. It is over all deployments, as a lost sample's is not known."""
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
    if sum(agg.n + agg.unscored for agg in aggregates) < _MIN_CASES:
        of_verdicts = 0
    return Unread(
        share=1 - (1 - max(of_exchanges, of_verdicts)) * (1 - dropped),
        of_exchanges=of_exchanges,
        of_verdicts=of_verdicts,
        dropped=dropped,
        causes={each.cause: each.n for each in unread},
    )


def _causes(db: Database, info: DeploymentInfo, since: datetime) -> list[_Cause]:
    """The exchanges by why they are unread. A cause that cannot occur is skipped to save a scan."""
    if not (info.partial or info.unreadable or info.other_instruments):
        return []
    sql = _CAUSES % (
        _OTHER_LANGUAGE if info.unreadable else "false",
        _UNJUDGED if info.other_instruments else "false",
    )
    given = {"deployment": info.deployment, "instrument": info.instrument}
    return db.select(_Cause, sql, since=millis(since), **given)


def _share(part: float, whole: float) -> float:
    return part / whole if whole else 0.0
