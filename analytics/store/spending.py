"""The budget's books, which workers share and which outlive them."""

import time
import uuid
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from datetime import datetime
from typing import Any

from msgspec import Struct, convert
from msgspec.structs import asdict

from evalgap.analytics.store.database import Database
from evalgap.judges.budget import HOURS_A_DAY, Share, Usage
from evalgap.records import Unavailable

_OTHERS = """
    SELECT share, intDiv(toUnixTimestamp(hour), 3600) AS number, sum(offered) AS offered,
        sum(admitted) AS admitted, sum(calls) AS calls, sum(dollars) AS dollars
    FROM spending FINAL
    WHERE hour >= toDateTime({since:Int64}) AND worker != {worker:String}
    GROUP BY share, number
"""
_OF_A_DAY = """
    SELECT share, sum(calls) AS calls, sum(unpriced_calls) AS unpriced_calls,
        sum(dollars) AS dollars, argMax((max_calls,), updated_at).1 AS max_calls,
        argMax((max_dollars,), updated_at).1 AS max_dollars
    FROM spending FINAL WHERE toDate(hour) = {day:Date}
    GROUP BY share ORDER BY share
"""


class Ledger:
    """One worker's link to the books. It books calls before it makes them, and then settles."""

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
        """Read what the others have used, and on leaving write this worker's own."""
        if self._shares:
            self._load()
        for share in self._shares.values():
            share.ahead, share.compare_books = Usage(), self._compare
        try:
            yield
        finally:
            for share in self._shares.values():
                share.ahead, share.compare_books = Usage(), None
            self._save()

    def _compare(self) -> None:
        try:
            self._save()
            self._load()
        except Unavailable:
            # The batch goes on by what was last read, and no other starts until the store is back.
            for share in self._shares.values():
                share.compare_books = None

    def _load(self) -> None:
        since = (self._hour() - HOURS_A_DAY) * 3600
        for row in self._db.select(dict[str, Any], _OTHERS, since=since, worker=self._worker):
            if share := self._shares.get(row["share"]):
                share.others[row["number"]] = convert(row, Usage)

    def _save(self) -> None:
        rows = [
            asdict(usage)
            | {"hour": hour * 3600, "share": name, "worker": self._worker}
            | {"max_calls": share.max_calls, "max_dollars": share.max_dollars}
            for name, share in self._shares.items()
            for hour, usage in share.books().items()
        ]
        # A write that fails may yet have been made, so the next one must repeat every row.
        saved, self._saved = self._saved, []
        self._db.insert("spending", [row for row in rows if row not in saved])
        self._saved = rows
        for share in self._shares.values():
            share.forget_before(self._hour() - HOURS_A_DAY)

    def _hour(self) -> int:
        return int(self._clock() // 3600)


class Spent(Struct, frozen=True):
    """One share's use on one day, and the limits that the latest worker had."""

    share: str
    calls: int
    unpriced_calls: int
    dollars: float
    max_calls: float | None
    max_dollars: float | None


def spent_on(db: Database, day: datetime) -> list[Spent]:
    return db.select(Spent, _OF_A_DAY, day=f"{day:%Y-%m-%d}")
