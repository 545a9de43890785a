"""The table of what `/metrics` showed, and the counts of recent traffic behind some of it."""

from collections.abc import Iterable
from datetime import datetime
from typing import Any

from msgspec import Struct
from msgspec.structs import asdict

from evalgap.analytics.store.database import Database
from evalgap.telemetry.metrics import TEST_PAGE, Sample

TEST_SECONDS = 300
_TESTER = "alert test"
# The first bound lets ClickHouse skip old parts.
_LAST_HOUR = """
    source = 'production' AND time > now() - INTERVAL 1 DAY AND judged_at > now() - INTERVAL 1 HOUR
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
        FROM verdicts FINAL WHERE {_LAST_HOUR} AND gated GROUP BY outcome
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


def exchanges_of_last_day(db: Database) -> dict[str, int]:
    sql = """
        SELECT deployment, count() AS n FROM exchanges
        WHERE source = 'production' AND time > now() - INTERVAL 1 DAY GROUP BY deployment
    """
    return {row["deployment"]: row["n"] for row in db.select(dict[str, Any], sql)}
