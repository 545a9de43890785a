"""The part of production whose answers no judge could read."""

from collections.abc import Sequence
from datetime import datetime

from msgspec import Struct

from evalgap.analytics.gap.cells import Cell
from evalgap.analytics.gap.subjects import PRODUCTION, Subject
from evalgap.analytics.store import Database
from evalgap.analytics.store.unanswered import UNANSWERED
from evalgap.records.times import millis

_FEWEST_CASES = 10
"""A share of fewer cases that raised a rule says nothing of production."""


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


def find_unread(
    db: Database, subject: Subject, since: datetime, cells: Sequence[Cell], dropped: float
) -> Unread:
    causes = _causes(db, subject, since) if subject.exchanges else []
    unread = [each for each in causes if each.cause]
    of_exchanges = _share(sum(each.total for each in unread), sum(each.total for each in causes))
    cases = sum(cell.unread_weight for cell in cells)
    of_verdicts = _share(cases, cases + sum(cell.uncapped_weight for cell in cells))
    if sum(cell.n + cell.unscored for cell in cells) < _FEWEST_CASES:
        of_verdicts = 0
    return Unread(
        share=1 - (1 - max(of_exchanges, of_verdicts)) * (1 - dropped),
        of_exchanges=of_exchanges,
        of_verdicts=of_verdicts,
        dropped=dropped,
        causes={each.cause: each.n for each in unread},
    )


def _causes(db: Database, subject: Subject, since: datetime) -> list[_Cause]:
    """Each cause costs a scan, which is spared where the subject has no case of it."""
    if not (subject.partial or subject.unreadable or subject.other_instruments):
        return []
    sql = _CAUSES % (
        _FOREIGN if subject.unreadable else "false",
        _UNJUDGED if subject.other_instruments else "false",
    )
    given = {"deployment": subject.deployment, "instrument": subject.instrument}
    return db.select(_Cause, sql, since=millis(since), **given)


def _share(part: float, whole: float) -> float:
    return part / whole if whole else 0.0
