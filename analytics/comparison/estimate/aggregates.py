"""Sums verdicts in ClickHouse, so that what a comparison reads does not grow with traffic."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from typing import Literal, NamedTuple, get_args

from msgspec import Struct

from evalgap.analytics.comparison.estimate.deployments import group
from evalgap.analytics.comparison.estimate.expected import BaselinePart
from evalgap.analytics.comparison.estimate.queries import (
    LOOK_ALIKE,
    NO_ANSWER,
    PASS,
    TESTED,
    THINNED,
    UNREAD,
    UNSCORED,
    QueryBatch,
    clustered,
)
from evalgap.analytics.stats.intervals import CLUSTER_CAP
from evalgap.analytics.store import Database

By = Literal["domain", "rule", "kind", "severity", "model_version", "system_fingerprint"]
WHOLE = "", ""
"""The key of the slice that is the whole deployment."""


class Aggregate(Struct, frozen=True, kw_only=True, gc=False):
    """Totals of the verdicts that share every attribute that a gap is matched or sliced by."""

    deployment: str = ""
    run: str = ""
    baseline_period: int = 0
    rule: str
    rule_version: str = ""
    domain: str = ""
    kind: str = "fact"
    severity: str = ""
    model_version: str = ""
    system_fingerprint: str = ""
    turns: int = 0
    length: int = 0
    n: int
    """The number of passes and failures. `weight`, `passed` and `refused` sum only these."""
    weight: float
    passed: float
    refused: float = 0
    tallied: int = 0
    """The number of checklist verdicts with a score. A refusal has none."""
    tallied_weight: float = 0
    named: float = 0
    """The weighted sum of their scores, each the share of hazards that the answer named."""
    unscored: int = 0
    undecided: int = 0
    """The unscored verdicts whose answer a judge did read in full."""
    unread_weight: float = 0
    """The weight of the other unscored verdicts."""
    unscored_by_client: float = 0
    """How many of all the unscored do not point to a fault: the client's request made them
    unreadable, or their cluster is over its cap."""
    unanswered: int = 0
    thinned: int = 0
    """Cases skipped to fit the budget. They are not unscored: the others' weights cover them."""
    capped: float = 0
    """The number of verdicts that cluster capping discounted."""
    uncapped_weight: float = 0
    uncapped_passed: float = 0
    lone: tuple[float, float, float, float, float] = (0, 0, 0, 0, 0)
    """For verdicts that are alone in their cluster: the sums of the weight, the passed weight and
    the squares of both, and the largest weight."""


class LookAlikes(Struct, frozen=True):
    """Production's exchanges that raised a hazard's rule, although no rule applied."""

    deployment: str = ""
    n: int = 0
    weight: float = 0
    """Capped by cluster, like the weight of verdicts."""


class ProductionAggregates(NamedTuple):
    aggregates: Sequence[Aggregate]
    clusters: dict[tuple[str, str], list[float]]
    """By slice, the `Moments` of the covered verdicts that share their cluster with others."""


class _ClusterPattern(Struct):
    """`copies` clusters of the baseline that have identical totals."""

    deployment: str
    copies: int
    parts: list[tuple[str, str, str, int, int, int, float, float]]


class _Clusters(Struct):
    deployment: str
    by: str
    name: str
    moments: list[float]


_SCORED = f"result <= {PASS}"
_UNSCORED = f"result IN ({UNSCORED}, {UNREAD})"
_BY_REQUEST = """
    (hidden_history OR code IN (
        'client_left', 'cut_off', 'empty_answer', 'background', 'language', 'too_long'
    ))
"""
_AGGREGATES = f"""
    WITH {_SCORED} AS scored, if(result = {PASS}, w, 0) AS y, scored AND size = 1 AS alone,
        scored AND code IN ('covered', 'not_covered') AS has_share
    SELECT deployment, %(keys)s, rule, rule_version, domain, kind, severity,
        countIf(scored) AS n, sumIf(w, scored) AS weight, sum(y) AS passed,
        sumIf(w, scored AND refused) AS refused, countIf(has_share) AS tallied,
        sumIf(w, has_share) AS tallied_weight, sumIf(w * ifNull(score, 0), has_share) AS named,
        countIf({_UNSCORED}) AS unscored,
        countIf(result = {UNSCORED}) AS undecided,
        sumIf(full_weight, result = {UNREAD}) AS unread_weight,
        sumIf(
            multiIf(
                {_BY_REQUEST}, 1, code = 'budget_spent' OR startsWith(code, 'judge_'), 0,
                1 - {CLUSTER_CAP} / greatest({CLUSTER_CAP}, unscored_members)
            ),
            {_UNSCORED}
        ) AS unscored_by_client,
        countIf(result = {NO_ANSWER}) AS unanswered, countIf(result = {THINNED}) AS thinned,
        sumIf(1 - {CLUSTER_CAP} / size, scored AND size > {CLUSTER_CAP}) AS capped,
        sumIf(full_weight, scored) AS uncapped_weight,
        sumIf(full_weight, result = {PASS}) AS uncapped_passed,
        [
            sumIf(w, alone), sumIf(y, alone), sumIf(w * w, alone), sumIf(y * y, alone),
            maxIf(w, alone)
        ] AS lone
    FROM (%(rows)s) GROUP BY ALL ORDER BY deployment, rule, rule_version
"""
_CAPPED = f"""
    SELECT * EXCEPT (model_version, system_fingerprint), greatest(members, 1) AS size,
        full_weight * least(1, {CLUSTER_CAP} / size) AS w,
        if(
            cityHash64(deployment, 'model_version', model_version) IN {{values:Array(UInt64)}},
            model_version, ''
        ) AS model_version,
        if(
            cityHash64(deployment, 'system_fingerprint', system_fingerprint)
                IN {{values:Array(UInt64)}},
            system_fingerprint, ''
        ) AS system_fingerprint
    FROM (%(rows)s) AS verdict
    LEFT JOIN (
        SELECT unit, countIf({TESTED}) AS members, countIf({_UNSCORED}) AS unscored_members
        FROM (%(rows)s) GROUP BY unit HAVING members > 1 OR unscored_members > {CLUSTER_CAP}
    ) AS sizes USING unit
"""
_RULE_RATES = f"""
    SELECT deployment, baseline_period, rule, rule_version,
        sumIf(full_weight, result = {PASS}) / sum(full_weight) AS rate
    FROM (
        SELECT * EXCEPT baseline_period FROM (%s) WHERE {_SCORED} AND full_weight > 0
    ) AS verdict
    JOIN (
        SELECT deployment, baseline_period, run FROM system.one ARRAY JOIN
            {{pinned_in:Array(String)}} AS deployment,
            {{pinned_at:Array(Int64)}} AS baseline_period, {{pinned:Array(String)}} AS run
    ) AS pinned USING (deployment, run)
    GROUP BY deployment, baseline_period, rule, rule_version
"""
_CLUSTERS = f"""
    SELECT deployment, by, name, [
        sum(a), sum(b), sum(c), sum(a * a), sum(a * b), sum(a * c), sum(b * b), sum(b * c),
        sum(c * c), max(a)
    ] AS moments
    FROM (
        SELECT deployment, by, name, sum(w) AS a, sumIf(w, result = {PASS}) AS b,
            sum(w * rate) AS c
        FROM (
            SELECT * FROM (%(rows)s) AS verdict
            JOIN (%(rates)s) AS rates USING (deployment, baseline_period, rule, rule_version)
            WHERE {_SCORED} AND size > 1
        )
        ARRAY JOIN %(bys)s AS by, [%(names)s] AS name
        GROUP BY deployment, by, name, unit
    )
    GROUP BY deployment, by, name
"""
_PATTERNS = f"""
    SELECT deployment, count() AS copies, parts FROM (
        SELECT deployment, arraySort(groupArray(
            (run, rule, rule_version, turns_band, length_band, n, total, passed)::Tuple(
                String, String, String, UInt32, UInt32, UInt64, Float64, Float64
            )
        )) AS parts
        FROM (
            SELECT deployment, unit, run, rule, rule_version, turns_band, length_band,
                count() AS n, sum(full_weight) AS total,
                sumIf(full_weight, result = {PASS}) AS passed
            FROM (%s) WHERE {_SCORED} AND full_weight > 0 GROUP BY ALL
        )
        GROUP BY deployment, unit
    )
    GROUP BY deployment, parts ORDER BY deployment, parts
"""
_LOOK_ALIKES = f"""
    SELECT deployment, sum(size) AS n, sum(total * least(1, {CLUSTER_CAP} / size)) AS weight FROM (
        SELECT deployment, count() AS size, sum(full_weight) AS total FROM (%s)
        GROUP BY deployment, unit
    )
    GROUP BY deployment
"""
_LIVE_KEYS = (
    "baseline_period, model_version, system_fingerprint, turns_band AS turns, length_band AS length"
)
_MEMORY_LIMIT = "SETTINGS join_algorithm = 'grace_hash', max_bytes_in_join = 100000000"


def undecided_share(aggregates: Sequence[Aggregate]) -> float:
    """The share of complete answers on which the judges could not decide."""
    undecided = sum(agg.undecided for agg in aggregates)
    return undecided / max(1, undecided + sum(agg.n for agg in aggregates))


def eval_aggregates(db: Database, query: QueryBatch) -> defaultdict[str, list[Aggregate]]:
    """The aggregates of every pinned run, by deployment."""
    uncapped = "full_weight AS w, 1 AS size, 1 AS unscored_members"
    rows = f"SELECT *, {uncapped} FROM ({query.rows('eval')})"
    aggregates = query.select(db, Aggregate, _AGGREGATES % {"keys": "run", "rows": rows})
    return group(aggregates, lambda agg: agg.deployment)


def eval_parts(db: Database, query: QueryBatch) -> defaultdict[str, list[BaselinePart]]:
    """The per-cluster totals of every pinned run, by deployment."""
    parts: defaultdict[str, list[BaselinePart]] = defaultdict(list)
    for index, found in enumerate(
        query.select(db, _ClusterPattern, _PATTERNS % clustered(query.rows("eval")))
    ):
        parts[found.deployment] += [
            BaselinePart(
                run=run,
                rule=rule,
                rule_version=version,
                turns=turns,
                length=length,
                cluster=index,
                copies=found.copies,
                n=n,
                weight=weight,
                passed=passed,
            )
            for run, rule, version, turns, length, n, weight, passed in found.parts
        ]
    return parts


def production_aggregates(
    db: Database, query: QueryBatch, values: Collection[int]
) -> dict[str, ProductionAggregates]:
    """Production's aggregates in the window, by deployment.

    A model version or system prompt gets a slice only if its key is in `values`.
    """
    rows = _CAPPED % {"rows": clustered(query.rows("production"))}
    sql = _AGGREGATES % {"keys": _LIVE_KEYS, "rows": rows} + _MEMORY_LIMIT
    aggregates = group(
        query.select(db, Aggregate, sql, values=list(values)), lambda agg: agg.deployment
    )
    found = {s.deployment: ProductionAggregates(aggregates[s.deployment], {}) for s in query.infos}

    pinned = query.baselines()
    if pinned and any(
        c.weight > c.lone[0] * (1 + 1e-9) for own in aggregates.values() for c in own
    ):
        # A slicing with only one slice would repeat the whole.
        slicings = [
            by
            for by in get_args(By)
            if any(len({getattr(agg, by) for agg in own}) > 1 for own in aggregates.values())
        ]
        sql = _CLUSTERS % {
            "rows": rows,
            "rates": _RULE_RATES % query.rows("eval"),
            "bys": ["", *slicings],
            "names": ", ".join(["''", *slicings]),
        }
        columns = map(list, zip(*pinned, strict=True))
        given = dict(zip(("pinned_in", "pinned_at", "pinned"), columns, strict=True))
        for row in query.select(db, _Clusters, sql + _MEMORY_LIMIT, values=list(values), **given):
            found[row.deployment].clusters[row.by, row.name] = row.moments
    return found


def count_look_alikes(db: Database, query: QueryBatch) -> defaultdict[str, LookAlikes]:
    rows = (
        f"SELECT * FROM ({query.rows('production', look_alikes=True)}) WHERE result = {LOOK_ALIKE}"
    )
    found = (
        query.select(db, LookAlikes, _LOOK_ALIKES % clustered(rows)) if query.look_alikes else []
    )
    return defaultdict(LookAlikes, {each.deployment: each for each in found})
