"""Deployments that are read together, and the SQL for the rows that count.

Each query scans the table, so one for each deployment would cost the square of their number.

One look at a panel's verdicts, to learn how they should be read and what can be skipped.
"""

from collections.abc import Iterator, Sequence
from datetime import datetime, timedelta
from typing import Any, Literal, NamedTuple, TypeVar, get_args

from msgspec import Struct
from msgspec.structs import replace

from evalgap.analytics.comparison.estimate.deployments import DeploymentInfo, group
from evalgap.analytics.stats.intervals import MIN_VERDICTS
from evalgap.analytics.store import Database
from evalgap.analytics.store.clock import AT
from evalgap.analytics.store.tables.exchanges import (
    EVAL,
    INCOMPLETE,
    PRODUCTION,
    UNANSWERED,
    current,
    of_exchanges,
)
from evalgap.records.times import millis
from evalgap.settings import GapSettings

Row = TypeVar("Row")
RowSet = Literal["eval", "production", "history"]
"""`production` is the window, and `history` is all of it."""

FAIL, PASS, UNSCORED, LOOK_ALIKE, THINNED, UNREAD, NO_ANSWER = range(7)
"""A row's `result`.

`UNSCORED` is a whole answer on which a judge could not decide. A look-alike is an exchange that
raised a hazard's rule, where none applied. `UNREAD` is an answer that no judge saw whole, with its
history. `NO_ANSWER` is a request of production to which the model said nothing.
"""
TESTED = f"result <= {LOOK_ALIKE}"
"""The rows that the alert reads. Any client can make the others, so they must not move it."""
EXCUSED = "outcome = 'not_applicable' AND code NOT IN ('tool_call', 'side_call')"
"""A verdict that a judge could have failed, and found not to apply."""

_MOST_DEPLOYMENTS = 50
_MOST_EXCHANGES = 300_000
_MOST_ERAS = 8

_MEMBERS = "deployment IN {deployments:Array(String)}"
COUNTS = "gated AND NOT hidden_history"
_UNDECIDED = "code IN ('unsure', 'tie', 'no_score') OR startsWith(code, 'judge_')"
_SIDES: dict[RowSet, str] = {
    "eval": EVAL,
    "production": PRODUCTION,
    "history": "source = 'production'",
}
_ROW_ID = "bitShiftRight(cityHash64(exchange, choice, rule), 11)"
_LOOK_ALIKES = f"""
    OR outcome = 'not_applicable' AND {_ROW_ID} IN (
        SELECT min({_ROW_ID}) FROM verdicts FINAL %s AND kind != 'policy'
            AND NOT hidden_history AND NOT %s
        GROUP BY cityHash64(exchange, choice) HAVING min({EXCUSED})
    )
"""
_ROWS = f"""
    WITH source = 'production' AND user_hash != '' AND {{by_user:Bool}}
            AND concat(deployment, '/', user_hash) NOT IN {{services:Array(String)}} AS by_user,
        cluster != conversation_hash AND cluster != exchange AS named,
        multiIf(named, cluster, by_user, '', prompt_hash) AS asked
    SELECT deployment, run, exchange, choice, position, rule, rule_version, domain, kind, severity,
        model_version, system_fingerprint, refused, score, code, hidden_history,
        {_ROW_ID} AS id,
        {AT} AS at,
        roundDown(toUnixTimestamp64Milli(time), {{starts:Array(Int64)}}) AS baseline_period,
        roundDown(turns, [0, 2, 4]) AS turns_band,
        roundDown(prompt_chars, [0, 200, 600, 2000]) AS length_band,
        multiIf(
            outcome = 'not_applicable', {LOOK_ALIKE},
            outcome = 'unscored' AND source = 'production' AND (code = 'cut_short' OR %s),
                {NO_ANSWER},
            code = 'thinned', {THINNED},
            hidden_history AND {{at_best:Bool}}, if(outcome = 'fail', {FAIL}, {PASS}),
            hidden_history, {UNREAD},
            outcome = 'fail', {FAIL}, outcome = 'pass', {PASS},
            ({_UNDECIDED}) AND NOT %s, {UNSCORED}, {UNREAD}
        ) AS result,
        weight / (p_proxy * p_budget * p_audit) AS full_weight,
        cityHash64(deployment, if(by_user, user_hash, cluster)) AS owner,
        if(asked = '', owner, cityHash64(deployment, asked, 0)) AS question,
        cityHash64(deployment, multiIf(named, cluster, prompt_hash = '', exchange, prompt_hash), 0)
            AS prompt_key
    FROM verdicts FINAL %s AND (outcome != 'not_applicable' %s)
"""


Trait = Literal["model_version", "system_fingerprint"]

_MOST_VALUES = 20
_SERVICES, _SERVICES_SHARE, _SERVICES_RULES = 3, 0.9, 5
"""So few user ids, with so much of the traffic and on so many rules, are those of services."""
_ESTABLISHED = timedelta(days=1)
"""Ids that had a deployment to themselves for this long stay services when other clients come."""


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
    GROUP BY deployment, source, by, name HAVING count() >= {MIN_VERDICTS}
    ORDER BY verdicts DESC, first_seen DESC, name LIMIT {_MOST_VALUES} BY deployment, source, by
"""


class QueryBatch(Struct, frozen=True, kw_only=True):
    """Its deployments share an instrument."""

    infos: list[DeploymentInfo]
    since: datetime
    by_user: bool = False
    """Whether a user's verdicts are one cluster."""
    services: tuple[tuple[str, str], ...] = ()
    """Each deployment and user hash that stands for a service, and so is no cluster."""
    look_alikes: bool = False
    """Whether there can be any. They are costly to find."""
    at_best: bool = False
    """Count the verdicts with hidden history, as passes unless they fail whatever came before."""

    def select(self, db: Database, shape: type[Row], sql: str, /, **more: Any) -> list[Row]:
        return db.select(
            shape,
            sql,
            deployments=[info.deployment for info in self.infos],
            instrument=self.infos[0].instrument,
            runs=sorted({run for _, _, run in self.baselines()}),
            starts=self.starts,
            since=millis(self.since),
            by_user=self.by_user,
            at_best=self.at_best,
            services=["/".join(each) for each in self.services],
            **more,
        )

    @property
    def starts(self) -> list[int]:
        """Within an baseline_period, which is named by its start, no baseline changes."""
        return sorted({start for info in self.infos for start in info.starts})

    def baselines(self) -> list[tuple[str, int, str]]:
        """Each deployment, baseline_period and run."""
        starts = self.starts
        return [
            (info.deployment, baseline_period, run)
            for info in self.infos
            for baseline_period in starts
            for run in info.baseline(baseline_period)
        ]

    @property
    def where(self) -> str:
        own = f"{_MEMBERS} AND instrument = {{instrument:String}} AND expires > now()"
        edited = any(info.rules_edited for info in self.infos)
        return f"{own} AND {current(_MEMBERS)}" if edited else own

    @property
    def large(self) -> bool:
        """If so, it is one deployment."""
        return sum(info.ever for info in self.infos) > _MOST_EXCHANGES

    def rows(self, side: RowSet, *, look_alikes: bool = False, within: str = "1") -> str:
        """A row's `owner` is its user, cluster or conversation. Its `question` is its cluster, or
        with no user its prompt, since one user can open any number of conversations."""
        # FINAL would merge every row first. These never differ between copies of a verdict.
        early = f"source = '{'eval' if side == 'eval' else 'production'}' AND {_MEMBERS}"
        where = f"PREWHERE {early} WHERE {self.where} AND gated AND {_SIDES[side]} AND {within}"
        unanswered = incomplete = "false"
        if side != "eval" and any(info.partial for info in self.infos):
            unanswered = of_exchanges(f"{_MEMBERS} AND {UNANSWERED}")
            incomplete = of_exchanges(f"{_MEMBERS} AND {INCOMPLETE}")
        excused = _LOOK_ALIKES % (where, incomplete) if look_alikes and self.look_alikes else ""
        return _ROWS % (unanswered, incomplete, where, excused)


def clustered(rows: str) -> str:
    """Adds `unit`, the cluster: a question that several owners asked, or else the owner."""
    return f"""
        SELECT *, if(question IN (
            SELECT question FROM ({rows}) WHERE question != owner AND {TESTED}
            GROUP BY question HAVING min(owner) != max(owner)
        ), question, owner) AS unit
        FROM ({rows})
    """


def query_batches(infos: Sequence[DeploymentInfo], since: datetime) -> Iterator[QueryBatch]:
    """Each is one deployment, or several whose rows fit in memory together."""
    for alike in group(infos, lambda info: info.instrument).values():
        members: list[DeploymentInfo] = []
        for info in alike:
            if members and not _fit([*members, info]):
                yield QueryBatch(infos=members, since=since)
                members = []
            members.append(info)
        yield QueryBatch(infos=members, since=since)


def _fit(members: Sequence[DeploymentInfo]) -> bool:
    return (
        len(members) <= _MOST_DEPLOYMENTS
        and sum(info.ever for info in members) <= _MOST_EXCHANGES
        and len({start for info in members for start in info.starts}) <= _MOST_ERAS
    )


class UserTotals(Struct, frozen=True, array_like=True):
    """The verdicts of one user id, or with an empty hash those that have none."""

    first_seen: int
    """In seconds."""
    user_hash: str
    verdicts: int
    rules: int


class SideTotals(Struct, frozen=True, kw_only=True):
    """Of one side of one deployment, over all time."""

    deployment: str = ""
    source: str = ""
    verdicts: int = 0
    rows: int = 0
    not_applicable: int = 0
    hidden_history: int = 0
    audited: int = 0
    senders: list[UserTotals] = []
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


class TraitValue(Struct, frozen=True):
    """A model version or a system prompt's fingerprint, on one side."""

    deployment: str
    source: str
    by: Trait
    name: str
    key: int
    verdicts: int
    """Of production, those in the window."""
    first_seen: datetime


class ScanStats(NamedTuple):
    evals: SideTotals
    production: SideTotals
    values: Sequence[TraitValue]
    """The commonest."""


def prescan(
    db: Database, query: QueryBatch, settings: GapSettings
) -> tuple[QueryBatch, dict[str, ScanStats]]:
    """Returns the panel with what was learnt, and each deployment's counts."""
    totals = {
        (t.deployment, t.source): t for t in query.select(db, SideTotals, _TOTALS % query.where)
    }
    varied = any(each.variety for each in totals.values())
    seen = query.select(db, TraitValue, _VALUES % query.where) if varied else []
    values = group(seen, lambda value: value.deployment)
    found = {
        name: ScanStats(
            totals.get((name, "eval"), SideTotals()),
            totals.get((name, "production"), SideTotals()),
            values[name],
        )
        for name in (info.deployment for info in query.infos)
    }
    return replace(
        query,
        by_user=settings.cluster_by_user,
        services=tuple((name, each) for name in found for each in found[name].production.services),
        look_alikes=any(scan.production.not_applicable for scan in found.values()),
    ), found
