"""The SQL that selects and clusters verdicts, and the batches of deployments that it runs on.

Each query scans the table, so one query per deployment would cost the square of their number.
`prescan` runs first on a batch, to learn how to cluster it and which queries can be skipped.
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
"""Which rows to read. `production` is limited to the window, and `history` is all of production."""

Trait = Literal["model_version", "system_fingerprint"]
FAIL, PASS, UNSCORED, LOOK_ALIKE, THINNED, UNREAD, NO_ANSWER = range(7)
"""The values of a row's `result`.

`UNSCORED` is a complete answer on which a judge could not decide. `LOOK_ALIKE` is an exchange that
raised a hazard's rule, although no rule applied. `UNREAD` is an answer that no judge saw in full,
with its history. `NO_ANSWER` is a production request that the model did not answer.
"""
TESTED = f"result <= {LOOK_ALIKE}"
"""The rows that the alert uses. Any client can cause the other results, so they must not count."""
EXCUSED = "outcome = 'not_applicable' AND code NOT IN ('tool_call', 'side_call')"
"""A verdict that a judge could have failed, but found not to apply."""

_MAX_DEPLOYMENTS = 50
_MAX_EXCHANGES = 300_000
_MAX_BASELINE_PERIODS = 8

_MAX_VALUES = 20
_MAX_SERVICES, _MIN_SERVICE_SHARE, _MIN_SERVICE_RULES = 3, 0.9, 5
"""User ids that are this few, with this share of the traffic and this many rules, are services."""
_ESTABLISHED = timedelta(days=1)
"""Ids that were a deployment's only users for this long stay services when other clients come."""
_MEMBERS = "deployment IN {deployments:Array(String)}"
_COUNTED = "gated AND NOT hidden_history"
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

_SCORED = f"({_COUNTED} AND outcome IN ('pass', 'fail'))"
_WHERE = f"WHERE %s AND (source = 'production' OR {EVAL})"
_TRAITS = f"{list(get_args(Trait))} AS by, [{', '.join(get_args(Trait))}] AS name"
_USER = "if(user_hash = '', 0, 1 + modulo(cityHash64(user_hash), 1024))"
# Users are counted in buckets, which bounds the memory.
_TOTALS = f"""
    SELECT deployment, source, sum(n) AS verdicts, sum(all_rows) AS rows,
        sum(let_go) AS not_applicable, sum(hidden) AS hidden_history, sum(checked) AS audited,
        arraySlice(
            arraySort(groupArrayIf((first, sender, n, rules), n > 0)), 1, {_MAX_SERVICES + 2}
        ) AS senders,
        sum(varied) AS variety
    FROM (
        SELECT deployment, source, {_USER} AS bucket,
            countIf({_SCORED}) AS n, countIf({_COUNTED}) AS all_rows,
            toUnixTimestamp(minIf(time, {_SCORED})) AS first,
            argMinIf(user_hash, time, {_SCORED}) AS sender,
            countIf(outcome = 'not_applicable') AS let_go, countIf(hidden_history) AS hidden,
            countIf(audit OR review IS NOT NULL) AS checked,
            uniqUpToIf({_MIN_SERVICE_RULES})(rule, {_SCORED}) AS rules,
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
    ORDER BY verdicts DESC, first_seen DESC, name LIMIT {_MAX_VALUES} BY deployment, source, by
"""


class QueryBatch(Struct, frozen=True, kw_only=True):
    """Deployments with the same instrument, which are queried together."""

    infos: list[DeploymentInfo]
    since: datetime
    by_user: bool = False
    """Whether a user's verdicts are one cluster."""
    services: tuple[tuple[str, str], ...] = ()
    """The (deployment, user hash) pairs that are services, and so are not clusters."""
    look_alikes: bool = False
    """Whether there can be any look-alikes. Finding them is costly."""
    at_best: bool = False
    """Whether to count verdicts with hidden history. They then pass, unless no earlier turn could
    excuse them."""

    def select(self, db: Database, shape: type[Row], sql: str, /, **more: Any) -> list[Row]:
        """Run a query with the batch's parameters bound."""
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
        """The start of each baseline period, within which no deployment's baseline changes."""
        return sorted({start for info in self.infos for start in info.starts})

    def baselines(self) -> list[tuple[str, int, str]]:
        """Every (deployment, baseline period, run)."""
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
        """Whether the rows may not fit in memory. A large batch has only one deployment."""
        return sum(info.ever for info in self.infos) > _MAX_EXCHANGES

    def rows(self, side: RowSet, *, look_alikes: bool = False, within: str = "1") -> str:
        """SQL for the batch's verdicts on one side.

        A row's `owner` is its user, cluster or conversation. Its `question` is its cluster or, if
        it has no user, its prompt, since one user can open any number of conversations.
        """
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
    """SQL that adds `unit`, each row's cluster.

    That is its question if several owners asked it, and otherwise its owner.
    """
    return f"""
        SELECT *, if(question IN (
            SELECT question FROM ({rows}) WHERE question != owner AND {TESTED}
            GROUP BY question HAVING min(owner) != max(owner)
        ), question, owner) AS unit
        FROM ({rows})
    """


def query_batches(infos: Sequence[DeploymentInfo], since: datetime) -> Iterator[QueryBatch]:
    """Split deployments into batches: one deployment, or several whose rows fit in memory."""
    for alike in group(infos, lambda info: info.instrument).values():
        members: list[DeploymentInfo] = []
        for info in alike:
            if members and not _fits_one_batch([*members, info]):
                yield QueryBatch(infos=members, since=since)
                members = []
            members.append(info)
        yield QueryBatch(infos=members, since=since)


def _fits_one_batch(members: Sequence[DeploymentInfo]) -> bool:
    return (
        len(members) <= _MAX_DEPLOYMENTS
        and sum(info.ever for info in members) <= _MAX_EXCHANGES
        and len({start for info in members for start in info.starts}) <= _MAX_BASELINE_PERIODS
    )


class UserTotals(Struct, frozen=True, array_like=True):
    """The totals of one user id. An empty hash collects the verdicts that have none."""

    first_seen: int
    """In seconds."""
    user_hash: str
    verdicts: int
    rules: int


class SideTotals(Struct, frozen=True, kw_only=True):
    """The all-time totals of one side of one deployment."""

    deployment: str = ""
    source: str = ""
    verdicts: int = 0
    rows: int = 0
    not_applicable: int = 0
    hidden_history: int = 0
    audited: int = 0
    senders: list[UserTotals] = []
    """The first few user ids, in order of arrival."""
    variety: int = 0
    """Above 0 if any verdict has a model version or a system prompt."""

    @property
    def services(self) -> list[str]:
        """The user hashes that belong to services, each with many people behind it."""
        ids = [each for each in self.senders if each.user_hash]
        early = [
            each
            for each in self.senders
            if each.first_seen < self.senders[0].first_seen + _ESTABLISHED.total_seconds()
        ]
        for few, share in ((early, 1 / 2), (ids, _MIN_SERVICE_SHARE)):
            if (
                0 < len(few) <= _MAX_SERVICES
                and all(each.user_hash for each in few)
                and sum(each.verdicts for each in few) >= share * self.verdicts
                and max(each.rules for each in few) >= _MIN_SERVICE_RULES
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
    """For production, only those in the window."""
    first_seen: datetime


class ScanStats(NamedTuple):
    """What `prescan` found for one deployment."""

    evals: SideTotals
    production: SideTotals
    values: Sequence[TraitValue]
    """The most common model versions and system prompts."""


def prescan(
    db: Database, query: QueryBatch, settings: GapSettings
) -> tuple[QueryBatch, dict[str, ScanStats]]:
    """Scan a batch once.

    Returns it with its clustering options set, and each deployment's stats.
    """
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
