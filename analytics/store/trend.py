"""How a deployment's gap has moved, as the worker's evaluations recorded it."""

from datetime import datetime

from msgspec import Struct

from evalgap.analytics.store.database import Database
from evalgap.records.times import millis

_MOST_POINTS = 200


class Moment(Struct, frozen=True, kw_only=True):
    """One evaluation. Its figures are of the 7 days before it."""

    time: datetime
    firing: bool
    """Then, or at any evaluation since the moment before."""
    expected_rate: float | None
    production_rate: float | None
    gap: float | None
    gap_low: float | None
    gap_high: float | None


_ROWS = """
    FROM alerts WHERE deployment = {deployment:String} AND expires > now()
        AND time >= fromUnixTimestamp64Milli({since:Int64})
"""
_MOMENTS = f"""
    WITH toUnixTimestamp64Milli(time) AS at, (SELECT (min(at), max(at)) {_ROWS}) AS span,
        argMax((expected_rate, production_rate, gap, gap_low, gap_high), time) AS last
    SELECT max(time) AS time, toBool(max(firing)) AS firing, last.1 AS expected_rate,
        last.2 AS production_rate, last.3 AS gap, last.4 AS gap_low, last.5 AS gap_high
    {_ROWS}
    GROUP BY intDiv((at - span.1) * {_MOST_POINTS}, span.2 - span.1 + 1)
"""


def read_trend(db: Database, deployment: str, since: datetime) -> list[Moment]:
    """Oldest first: the last evaluation of each of a bounded number of equal stretches."""
    found = db.select(Moment, _MOMENTS, deployment=deployment, since=millis(since))
    return sorted(found, key=lambda moment: moment.time)
