"""Keeps stored rows in order after the clock has been set back.

A row that was stamped while the clock was ahead would stay the latest until time caught up, and
would hide every row written until then.
"""

from collections.abc import Iterable, Mapping
from datetime import UTC, datetime, timedelta
from typing import Any

import structlog

from evalgap.analytics.store.database import Database
from evalgap.records.times import millis

log = structlog.get_logger()

SKEW = timedelta(minutes=1)
"""Clocks may differ by this much before a time counts as being in the future."""
AT = "(toUnixTimestamp64Milli(least(time, judged_at)) - clock_error)"
"""When a verdict or judgement happened, in milliseconds. It is never after it was stored."""

_SKEW_MS = SKEW // timedelta(milliseconds=1)
_USUAL_WAIT_MS = 3_600_000
_TIME = "toUnixTimestamp64Milli(toDateTime64(time, 3))"
# "Now" is the later of the store's clock and ours, so that one slow machine changes nothing.
_FURTHEST_AHEAD = """
    WITH greatest(now64(3), fromUnixTimestamp64Milli({own:Int64})) AS present
    SELECT toUnixTimestamp64Milli(present) AS now, max(%s) - now AS ahead FROM %s
    WHERE time > present HAVING count() > 0 AND ahead > {skew:Int64}
"""
_ROOM = f"""
    WITH {AT} AS at
    SELECT minIf(at, at > {{now:Int64}}) - maxIf(at, at <= {{now:Int64}}) AS room
    FROM judgements WHERE source = 'production'
"""


def is_future(time: datetime) -> bool:
    return time > datetime.now(UTC) + SKEW


def insert_latest(db: Database, table: str, row: Mapping[str, Any], version: str) -> None:
    """Insert a row whose `version` time is later than any stored one, so that it replaces them."""
    sql = f"SELECT greatest(now64(6), addMicroseconds(max({version}), 1)) AS stamp FROM {table}"
    [found] = db.select(dict[str, str], sql)
    db.insert(table, [{**row, version: found["stamp"]}])


def redate_verdicts(db: Database, arriving: Iterable[datetime] = ()) -> None:
    """Move verdicts that were stored in the future back, in their own order.

    They end before the exchanges that are `arriving`, and an hour ago at the latest, as samples
    may have waited in the spool. But they stay after the verdicts that came before them.
    """
    if future := _find_future(db, "judgements", AT):
        [found] = db.select(dict[str, int], _ROOM, now=future["now"])
        wait = max([_USUAL_WAIT_MS, *(future["now"] - millis(time) for time in arriving)])
        future["ahead"] += min(wait, max(0, found["room"] - future["ahead"] - 2))
        for table in ("verdicts", "judgements"):
            sql = f"""
                ALTER TABLE {table} UPDATE clock_error = clock_error + {{ahead:Int64}} + 1
                WHERE {AT} > {{now:Int64}}
            """
            db.execute(sql, **future)


def redate_pins(db: Database) -> None:
    """Backdate to now any pin that was meant to apply at once but is dated in the future."""
    ahead = "applies_from > fromUnixTimestamp64Milli({limit:Int64}) AND applies_from <= pinned_at"
    rows, limit = f"SELECT * FROM pins FINAL WHERE {ahead}", millis(datetime.now(UTC) + SKEW)
    if db.select(dict[str, Any], rows, limit=limit):
        moved = f"SELECT * REPLACE (now64(3) AS applies_from) FROM ({rows})"
        db.execute(f"INSERT INTO pins {moved}", limit=limit)
        db.execute(f"ALTER TABLE pins DELETE WHERE {ahead}", limit=limit)


def redate_evaluations(db: Database) -> None:
    """Move evaluations and probes that are dated in the future back, so that they end now."""
    moved, later = "subtractMilliseconds(time, {ahead:Int64} + 1)", f"{_TIME} > {{now:Int64}}"
    if future := _find_future(db, "alerts"):
        # The time is part of this table's key, and so cannot be updated.
        rows = f"SELECT * FROM alerts WHERE {later}"
        db.execute(f"INSERT INTO alerts SELECT * REPLACE ({moved} AS time) FROM ({rows})", **future)
        db.execute(f"ALTER TABLE alerts DELETE WHERE {later}", **future)
    if future := _find_future(db, "probes"):
        db.execute(f"ALTER TABLE probes UPDATE time = {moved} WHERE {later}", **future)


def delete_future_rows(db: Database, table: str) -> None:
    """Delete the rows dated in the future from a table that is written afresh every minute."""
    if future := _find_future(db, table):
        db.execute(f"ALTER TABLE {table} DELETE WHERE {_TIME} > {{now:Int64}}", now=future["now"])


def _find_future(db: Database, table: str, at: str = _TIME) -> dict[str, int]:
    """Return `now`, and how far the furthest row is `ahead` of it, in ms. Empty if none is."""
    own = millis(datetime.now(UTC))
    for found in db.select(dict[str, int], _FURTHEST_AHEAD % (at, table), own=own, skew=_SKEW_MS):
        seconds = found["ahead"] // 1000
        log.warning("the clock was set back; correcting stored times", table=table, seconds=seconds)
        return found
    return {}
