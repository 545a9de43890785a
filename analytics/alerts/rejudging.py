"""Whether a new instrument, or edited rules, have read enough to say that a firing is over."""

from datetime import UTC, datetime, timedelta
from typing import Literal

from msgspec import Struct

from evalgap.analytics.alerts.history import History
from evalgap.analytics.gap.basis import Basis
from evalgap.analytics.store import Database
from evalgap.analytics.store.alerts import Alert
from evalgap.records.times import millis

Progress = Literal["done", "running", "stopped"]
"""`stopped` is for work that has paused or cannot go on, as when the text has expired."""

_PAUSE = timedelta(minutes=10)

_OWN = "source = 'production' AND deployment = {deployment:String} AND expires > now()"
_JUDGED = f"FROM judgements WHERE {_OWN} AND instrument = {{instrument:String}}"
_UNJUDGED = f"""
    SELECT 1 AS found FROM exchanges
    WHERE {_OWN} AND time >= fromUnixTimestamp64Milli({{since:Int64}}) AND error = ''
        AND cityHash64(id) NOT IN (SELECT cityHash64(exchange) {_JUDGED})
    LIMIT 1
"""
# An exchange was judged again if it is older than the first use of the instrument and its rules.
_LAST_REJUDGED = f"""
    WITH (SELECT argMax(ruleset, judged_at) {_JUDGED}) AS latest_rules,
        (SELECT min(judged_at) {_JUDGED} AND ruleset = latest_rules) AS first_use
    SELECT max(judged_at) AS time {_JUDGED} AND ruleset = latest_rules
        AND judgements.time < first_use
"""


class _Last(Struct):
    time: datetime


def rejudging(db: Database, basis: Basis, history: History | None, alert: Alert) -> Progress:
    """How far the baseline, and production since the alert's first verdict, have been read."""
    subject, since = basis.subject, millis(alert.first_verdict)
    given = {"deployment": subject.deployment, "instrument": subject.instrument}
    baseline_behind = alert.kind == "gap" and (
        not subject.baseline_is_read or _versions_differ(basis, history, since)
    )
    if not (baseline_behind or subject.judged_by_others):
        return "done"
    [last] = db.select(_Last, _LAST_REJUDGED, **given)
    if abs(datetime.now(UTC) - last.time) < _PAUSE:
        return "running"
    if baseline_behind or db.select(dict[str, int], _UNJUDGED, since=since, **given):
        return "stopped"
    return "done"


def _versions_differ(basis: Basis, history: History | None, since: int) -> bool:
    """Whether the baseline and production since then hold two versions of one of its rules."""
    versions = {(c.rule, c.rule_version) for c in basis.cells if c.run in basis.subject.current}
    rules = {rule for rule, _ in versions}
    if history:
        kinds = (history.kinds[k] for k in set(history.traits[history.marks[:, 0] >= since]))
        versions |= {(kind.rule, kind.rule_version) for kind in kinds if kind.rule in rules}
    return len(versions) > len(rules)
