"""The table of what `/metrics` showed, and the counts of recent traffic behind some of it."""

from collections.abc import Iterable
from datetime import datetime
from typing import Any

from msgspec import Struct
from msgspec.structs import asdict

from evalgap.analytics.store.database import Database
from evalgap.analytics.store.unanswered import UNANSWERED, of_exchanges
from evalgap.records.times import millis
from evalgap.telemetry.metrics import LOST, TEST_PAGE, Sample

TEST_SECONDS = 300
_TESTER = "alert test"
# The first bound lets ClickHouse skip old parts.
_LAST_HOUR = """
    source = 'production' AND time > now() - INTERVAL 1 DAY
    AND subtractMilliseconds(judged_at, clock_error) > now() - INTERVAL 1 HOUR
"""
_UNANSWERED = of_exchanges(f"time > now() - INTERVAL 1 DAY AND {UNANSWERED}")
# A counter's first sample is all growth, unless older ones may have expired.
_DROPPED_SHARE = f"""
    WITH fromUnixTimestamp64Milli({{since:Int64}}) AS start, (
        SELECT sum(grown) FROM (
            SELECT max(value) - if(
                min(time) < now() - INTERVAL 29 DAY,
                greatest(min(value), maxIf(value, time < start)), maxIf(value, time < start)
            ) AS grown
            FROM metrics WHERE name = '{LOST.name}' GROUP BY series
        )
    ) AS lost
    SELECT ifNull(lost / greatest(1, lost + count()), 0) AS share FROM exchanges
    WHERE source = 'production' AND time >= start
"""


class Outcomes(Struct, frozen=True):
    outcome: str
    n: int
    over_budget: int


class Votes(Struct, frozen=True):
    judge: str
    n: int
    unanswered: int


def save_samples(db: Database, instance: str, time: datetime, samples: Iterable[Sample]) -> None:
    origin = {"instance": instance, "time": int(time.timestamp())}
    db.insert("metrics", [asdict(sample) | origin for sample in samples])


def raise_test_page(db: Database, now: datetime) -> None:
    save_samples(db, _TESTER, now, TEST_PAGE.of(1))


def is_testing(db: Database) -> bool:
    sql = f"""
        SELECT 1 AS found FROM metrics
        WHERE name = '{TEST_PAGE.name}' AND instance = '{_TESTER}' AND time > now() - {TEST_SECONDS}
        LIMIT 1
    """
    return bool(db.select(dict[str, int], sql))


def recent_outcomes(db: Database) -> list[Outcomes]:
    sql = f"""
        SELECT outcome, count() AS n, countIf(code = 'budget_spent') AS over_budget
        FROM verdicts FINAL WHERE {_LAST_HOUR} AND gated AND NOT {_UNANSWERED} GROUP BY outcome
    """
    return db.select(Outcomes, sql)


def recent_votes(db: Database) -> list[Votes]:
    """A question that the budget stopped is no fault of the judge's."""
    sql = f"""
        SELECT judge, count() AS n, countIf(vote = 'unscored') AS unanswered
        FROM verdicts FINAL ARRAY JOIN vote_judges AS judge, vote_outcomes AS vote
        WHERE {_LAST_HOUR} AND code != 'budget_spent' GROUP BY judge ORDER BY judge
    """
    return db.select(Votes, sql)


def dropped_share(db: Database, since: datetime) -> float:
    """The share of all deployments' samples that were lost since then, as workers recorded it."""
    return db.select(dict[str, float], _DROPPED_SHARE, since=millis(since))[0]["share"]


def exchanges_of_last_day(db: Database) -> dict[str, int]:
    """Those that the model answered, by deployment."""
    sql = f"""
        SELECT deployment, count() AS n FROM exchanges
        WHERE source = 'production' AND time > now() - INTERVAL 1 DAY AND NOT {UNANSWERED}
        GROUP BY deployment
    """
    return {row["deployment"]: row["n"] for row in db.select(dict[str, Any], sql)}
