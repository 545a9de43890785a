"""One look at a panel's verdicts, to learn how they should be read and what can be skipped."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import Literal, NamedTuple, get_args

from msgspec import Struct
from msgspec.structs import replace

from evalgap.analytics.gap.panel import COUNTS, Panel
from evalgap.analytics.gap.statistics import FEWEST_VERDICTS
from evalgap.analytics.gap.subjects import EVAL, PRODUCTION, group
from evalgap.analytics.store import Database
from evalgap.settings import GapSettings

Trait = Literal["model_version", "system_fingerprint"]

_MOST_VALUES = 20
_SERVICES, _SERVICES_SHARE, _SERVICES_RULES = 3, 0.9, 5
"""So few user ids, with so much of the traffic and on so many rules, are those of services."""
_ESTABLISHED = timedelta(days=1)
"""Ids that had a deployment to themselves for this long stay services when other clients come."""


class Sender(Struct, frozen=True, array_like=True):
    """The verdicts of one user id, or with an empty hash those that have none."""

    first_seen: int
    """In seconds."""
    user_hash: str
    verdicts: int
    rules: int


class Totals(Struct, frozen=True, kw_only=True):
    """Of one side of one deployment, over all time."""

    deployment: str = ""
    source: str = ""
    verdicts: int = 0
    rows: int = 0
    not_applicable: int = 0
    hidden_history: int = 0
    audited: int = 0
    senders: list[Sender] = []
    """The first few, in the order in which they came."""
    variety: int = 0
    """Above 0 if any verdict has a model version or a system prompt."""

    @property
    def services(self) -> list[str]:
        """The user hashes that stand for services, each with many people behind it."""
        ids = [each for each in self.senders if each.user_hash]
        early = [
            each
            for each in self.senders
            if each.first_seen < self.senders[0].first_seen + _ESTABLISHED.total_seconds()
        ]
        for few, share in ((early, 1 / 2), (ids, _SERVICES_SHARE)):
            if (
                0 < len(few) <= _SERVICES
                and all(each.user_hash for each in few)
                and sum(each.verdicts for each in few) >= share * self.verdicts
                and max(each.rules for each in few) >= _SERVICES_RULES
            ):
                return [each.user_hash for each in few]
        return []


class Value(Struct, frozen=True):
    """A model version or a system prompt's fingerprint, on one side."""

    deployment: str
    source: str
    by: Trait
    name: str
    key: int
    verdicts: int
    """Of production, those in the window."""
    first_seen: datetime


class Census(NamedTuple):
    evals: Totals
    production: Totals
    values: Sequence[Value]
    """The commonest."""


_SCORED = f"({COUNTS} AND outcome IN ('pass', 'fail'))"
_WHERE = f"WHERE %s AND (source = 'production' OR {EVAL})"
_TRAITS = f"{list(get_args(Trait))} AS by, [{', '.join(get_args(Trait))}] AS name"
_USER = "if(user_hash = '', 0, 1 + modulo(cityHash64(user_hash), 1024))"
# Users are counted in buckets, which bounds the memory.
_TOTALS = f"""
    SELECT deployment, source, sum(n) AS verdicts, sum(all_rows) AS rows,
        sum(let_go) AS not_applicable, sum(hidden) AS hidden_history, sum(checked) AS audited,
        arraySlice(arraySort(groupArrayIf((first, sender, n, rules), n > 0)), 1, {_SERVICES + 2})
            AS senders,
        sum(varied) AS variety
    FROM (
        SELECT deployment, source, {_USER} AS bucket,
            countIf({_SCORED}) AS n, countIf({COUNTS}) AS all_rows,
            toUnixTimestamp(minIf(time, {_SCORED})) AS first,
            argMinIf(user_hash, time, {_SCORED}) AS sender,
            countIf(outcome = 'not_applicable') AS let_go, countIf(hidden_history) AS hidden,
            countIf(audit OR review IS NOT NULL) AS checked,
            uniqUpToIf({_SERVICES_RULES})(rule, {_SCORED}) AS rules,
            countIf(model_version != '' OR system_fingerprint != '') AS varied
        FROM verdicts FINAL {_WHERE} GROUP BY deployment, source, bucket
    )
    GROUP BY deployment, source
"""
_VALUES = f"""
    SELECT deployment, source, by, name, cityHash64(deployment, by, name) AS key,
        countIf(source = 'eval' OR {PRODUCTION}) AS verdicts, min(time) AS first_seen
    FROM verdicts FINAL ARRAY JOIN {_TRAITS}
    {_WHERE} AND {_SCORED} AND name != ''
    GROUP BY deployment, source, by, name HAVING count() >= {FEWEST_VERDICTS}
    ORDER BY verdicts DESC, first_seen DESC, name LIMIT {_MOST_VALUES} BY deployment, source, by
"""


def take_census(
    db: Database, panel: Panel, settings: GapSettings
) -> tuple[Panel, dict[str, Census]]:
    """Returns the panel with what was learnt, and each deployment's counts."""
    totals = {(t.deployment, t.source): t for t in panel.select(db, Totals, _TOTALS % panel.where)}
    varied = any(each.variety for each in totals.values())
    seen = panel.select(db, Value, _VALUES % panel.where) if varied else []
    values = group(seen, lambda value: value.deployment)
    found = {
        name: Census(
            totals.get((name, "eval"), Totals()),
            totals.get((name, "production"), Totals()),
            values[name],
        )
        for name in (subject.deployment for subject in panel.subjects)
    }
    return replace(
        panel,
        by_user=settings.cluster_by_user,
        services=tuple((name, each) for name in found for each in found[name].production.services),
        look_alikes=any(census.production.not_applicable for census in found.values()),
    ), found
