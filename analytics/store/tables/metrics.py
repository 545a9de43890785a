"""The `metrics` and `spending` tables, and the counts of recent traffic behind some metrics.

`metrics` records what `/metrics` showed. `spending` records the judges' use of the budget, so that
workers share it and it survives their restarts.
"""

import time
import uuid
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from datetime import datetime
from typing import Any

from msgspec import Struct, convert
from msgspec.structs import asdict

from evalgap.analytics.store.database import Database
from evalgap.analytics.store.tables.exchanges import UNANSWERED, of_exchanges
from evalgap.judges.budget import HOURS_A_DAY, Share, Usage
from evalgap.records import Unavailable
from evalgap.records.times import millis
from evalgap.telemetry.metrics import LOST, TEST_PAGE, MetricSample

TEST_SECONDS = 300
_TESTER = "alert test"
# The first bound lets ClickHouse skip old parts.
_LAST_HOUR = """
    source = 'production' AND time > now() - INTERVAL 1 DAY
    AND subtractMilliseconds(judged_at, clock_error) > now() - INTERVAL 1 HOUR
"""
_UNANSWERED = of_exchanges(f"time > now() - INTERVAL 1 DAY AND {UNANSWERED}")
# A counter's first sample counts as growth from zero, unless older samples may have expired.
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

_OTHER_WORKERS_USAGE = """
    SELECT share, intDiv(toUnixTimestamp(hour), 3600) AS number, sum(offered) AS offered,
        sum(admitted) AS admitted, sum(calls) AS calls, sum(dollars) AS dollars
    FROM spending FINAL
    WHERE hour >= toDateTime({since:Int64}) AND worker != {worker:String}
    GROUP BY share, number
"""
_SPEND_ON_DAY = """
    SELECT share, sum(calls) AS calls, sum(unpriced_calls) AS unpriced_calls,
        sum(dollars) AS dollars, argMax((max_calls,), updated_at).1 AS max_calls,
        argMax((max_dollars,), updated_at).1 AS max_dollars
    FROM spending FINAL WHERE toDate(hour) = {day:Date}
    GROUP BY share ORDER BY share
"""


class OutcomeCount(Struct, frozen=True):
    outcome: str
    n: int
    over_budget: int


class VoteCount(Struct, frozen=True):
    judge: str
    n: int
    unanswered: int


def save_samples(
    db: Database, instance: str, time: datetime, samples: Iterable[MetricSample]
) -> None:
    origin = {"instance": instance, "time": int(time.timestamp())}
    db.insert("metrics", [asdict(sample) | origin for sample in samples])


def raise_test_page(db: Database, now: datetime) -> None:
    save_samples(db, _TESTER, now, TEST_PAGE.of(1))


def is_testing(db: Database) -> bool:
    """Whether `alert test` has recently raised its test page."""
    sql = f"""
        SELECT 1 AS found FROM metrics
        WHERE name = '{TEST_PAGE.name}' AND instance = '{_TESTER}' AND time > now() - {TEST_SECONDS}
        LIMIT 1
    """
    return bool(db.select(dict[str, int], sql))


def recent_outcomes(db: Database) -> list[OutcomeCount]:
    """Count production's verdicts of the last hour, by outcome."""
    sql = f"""
        SELECT outcome, count() AS n, countIf(code = 'budget_spent') AS over_budget
        FROM verdicts FINAL WHERE {_LAST_HOUR} AND gated AND NOT {_UNANSWERED} GROUP BY outcome
    """
    return db.select(OutcomeCount, sql)


def recent_votes(db: Database) -> list[VoteCount]:
    """Count each judge's votes of the last hour, except where the budget stopped the question."""
    sql = f"""
        SELECT judge, count() AS n, countIf(vote = 'unscored') AS unanswered
        FROM verdicts FINAL ARRAY JOIN vote_judges AS judge, vote_outcomes AS vote
        WHERE {_LAST_HOUR} AND code != 'budget_spent' GROUP BY judge ORDER BY judge
    """
    return db.select(VoteCount, sql)


def dropped_share(db: Database, since: datetime) -> float:
    """Return the share of all deployments' samples lost since then, as workers recorded it."""
    return db.select(dict[str, float], _DROPPED_SHARE, since=millis(since))[0]["share"]


def exchanges_of_last_day(db: Database) -> dict[str, int]:
    """Count each deployment's answered production exchanges of the last day."""
    sql = f"""
        SELECT deployment, count() AS n FROM exchanges
        WHERE source = 'production' AND time > now() - INTERVAL 1 DAY AND NOT {UNANSWERED}
        GROUP BY deployment
    """
    return {row["deployment"]: row["n"] for row in db.select(dict[str, Any], sql)}


class BudgetLedger:
    """One worker's link to `spending`. It reserves calls before making them, then settles."""

    def __init__(
        self, db: Database, shares: Mapping[str, Share], clock: Callable[[], float] = time.time
    ) -> None:
        self._db = db
        self._shares = shares
        self._clock = clock
        self._worker = uuid.uuid4().hex
        self._saved: list[dict[str, Any]] = []

    @contextmanager
    def open(self) -> Iterator[None]:
        """Read other workers' usage on entry, and write this worker's on exit."""
        if self._shares:
            self._load()
        for share in self._shares.values():
            share.reserved, share.sync_usage = Usage(), self._sync
        try:
            yield
        finally:
            for share in self._shares.values():
                share.reserved, share.sync_usage = Usage(), None
            self._save()

    def _sync(self) -> None:
        try:
            self._save()
            self._load()
        except Unavailable:
            # The batch continues on the usage last read. No other starts until the store is back.
            for share in self._shares.values():
                share.sync_usage = None

    def _load(self) -> None:
        since = (self._hour() - HOURS_A_DAY) * 3600
        for row in self._db.select(
            dict[str, Any], _OTHER_WORKERS_USAGE, since=since, worker=self._worker
        ):
            if share := self._shares.get(row["share"]):
                share.others[row["number"]] = convert(row, Usage)

    def _save(self) -> None:
        rows = [
            asdict(usage)
            | {"hour": hour * 3600, "share": name, "worker": self._worker}
            | {"max_calls": share.max_calls, "max_dollars": share.max_dollars}
            for name, share in self._shares.items()
            for hour, usage in share.published_usage().items()
        ]
        # A write that fails may yet have been made, so the next one must repeat every row.
        saved, self._saved = self._saved, []
        self._db.insert("spending", [row for row in rows if row not in saved])
        self._saved = rows
        for share in self._shares.values():
            share.forget_before(self._hour() - HOURS_A_DAY)

    def _hour(self) -> int:
        return int(self._clock() // 3600)


class DailySpend(Struct, frozen=True):
    """One budget share's use on one day, and the limits that the latest worker had."""

    share: str
    calls: int
    unpriced_calls: int
    dollars: float
    max_calls: float | None
    max_dollars: float | None


def spent_on(db: Database, day: datetime) -> list[DailySpend]:
    return db.select(DailySpend, _SPEND_ON_DAY, day=f"{day:%Y-%m-%d}")
