"""Pairs several runs' verdicts in ClickHouse, and returns totals for each cluster."""

from collections.abc import Sequence
from typing import Any, Literal

import numpy as np
from msgspec import Struct

from evalgap.analytics.evals.report.metrics import COUNTED, DOMAIN, KEYED, SCORED, WEIGHT, JudgedRun
from evalgap.analytics.stats.intervals import MIN_VERDICTS, Floats
from evalgap.analytics.store import Database

Match = Literal["prompt", "id", "cluster"]
"""The key by which two runs' questions are matched."""

_QUESTION: dict[Match | None, str] = {
    "prompt": "if(prompt_hash = '', 0, cityHash64(prompt_hash))",
    "id": "id_hash",
    # An unnamed cluster is the exchange's own id, which no other run has.
    "cluster": "if(cluster = exchange, 0, cityHash64(cluster))",
    None: "toUInt64(0)",
}
_IDS = """
    LEFT ANY JOIN (
        SELECT cityHash64(id) AS known, cityHash64(external_id) AS id_hash FROM exchanges
        WHERE source = 'eval' AND run IN {runs:Array(String)}
            AND deployment = {deployment:String} AND external_id != ''
    ) AS ids ON known = cityHash64(exchange)
"""
_CONTENTS = f"""
    WITH outcome IN ('pass', 'fail') AS scored
    SELECT rule, countIf(scored) AS n, countIf(outcome = 'unscored') AS unscored,
        countIf(outcome = 'not_applicable') AS not_applicable,
        arraySort(groupUniqArrayIf(rule_version, scored AND NOT {KEYED})) AS versions,
        countIf(prompt_hash != '') AS prompts, countIf(cluster != exchange) AS clusters
    FROM verdicts FINAL WHERE {COUNTED} AND %s GROUP BY rule
"""
_NUMBERING = """
    SELECT if(
        min(match(external_id, '^[0-9]+$')),
        toString(sumDistinct(cityHash64(external_id, rule, prompt_hash))), ''
    ) AS numbering
    FROM exchanges WHERE source = 'eval' AND run = {name:String}
        AND deployment = {deployment:String} AND external_id != ''
    GROUP BY run
"""
_OVERLAP = """
    SELECT sumIf(n0, both) AS first, sumIf(n1, both) AS later FROM (
        SELECT countIf(side = 0) AS n0, countIf(side = 1) AS n1, n0 > 0 AND n1 > 0 AS both
        FROM (%s) WHERE question != 0 GROUP BY rule, question
    )
"""
# Both runs take the first one's weight for a question, or for a rule, so both have its mix.
_PAIRED = """
    SELECT rule, min(domain) AS domain, minIf(unit, side = 0) AS unit,
        countIf(side = 0) AS n0, countIf(side = 1) AS n1,
        countIf(side = 0 AND passed) AS passes0, countIf(side = 1 AND passed) AS passes1,
        sumIf(w, side = 0) AS w0, w0 AS w1, sumIf(w, side = 0 AND passed) AS good0,
        w0 * (sumIf(w, side = 1 AND passed) / sumIf(w, side = 1)) AS good1,
        0. AS squares0, 0. AS squares1
    FROM (%s) WHERE question != 0 GROUP BY rule, question HAVING n0 > 0 AND n1 > 0
"""
_SAME_MIX = """
    SELECT rule, rule_domain AS domain, unit, toUInt64(side = 0) AS n0, toUInt64(side = 1) AS n1,
        n0 * passed AS passes0, n1 * passed AS passes1, n0 * w AS w0, n1 * w * factor AS w1,
        passed * w0 AS good0, passed * w1 AS good1, w0 * w0 AS squares0, w1 * w1 AS squares1
    FROM (%s) AS every JOIN (
        SELECT rule, min(domain) AS rule_domain, sumIf(w, side = 0) / sumIf(w, side = 1) AS factor
        FROM (%s) GROUP BY rule HAVING uniqExact(side) = 2
    ) AS shared USING rule
"""
_SUMS = ", ".join(f"sum({x}{i}) AS {x}{i}" for x in ("n", "passes", "squares") for i in (0, 1))
# Clusters with equal totals come as one row, so a million single questions make a few.
_TOTALS = f"""
    SELECT by, name, (sum(n0), sum(n1)) AS n, (sum(passes0), sum(passes1)) AS passed,
        (sum(squares0), sum(squares1)) AS squares, groupArray((weights, times)) AS clusters
    FROM (
        SELECT by, name, weights, count() AS times, {_SUMS} FROM (
            SELECT by, name, (sum(w0), sum(good0), sum(w1), sum(good1)) AS weights, {_SUMS}
            FROM (%s) ARRAY JOIN ['all', 'domain', 'rule'] AS by, ['all', domain, rule] AS name
            GROUP BY by, name, unit
        )
        GROUP BY by, name, weights
    )
    GROUP BY by, name ORDER BY name
"""
_UNITS = """
    SELECT name, sum(verdicts) AS n, groupArray((rate, times)) AS rates FROM (
        SELECT name, rate, count() AS times, sum(n) AS verdicts FROM (%s) GROUP BY name, rate
    )
    GROUP BY name ORDER BY name
"""
_OF_MODELS = """
    SELECT toString(side) AS name, sumIf(w, passed) / sum(w) AS rate, count() AS n
    FROM (%s) WHERE %s GROUP BY side, unit
"""
_IN_EVERY_RUN = "rule IN (SELECT rule FROM (%s) GROUP BY rule HAVING uniqExact(side) = %d)"
# A cluster is one unit however many runs asked it, and counts in only one of its domains.
_OF_DOMAINS = """
    SELECT (argMin((domain, part_rate, part_n), cityHash64(joint, domain)) AS part).1 AS name,
        part.2 AS rate, part.3 AS n
    FROM (
        SELECT joint, domain, sum(good) / sum(total) AS part_rate, sum(verdicts) AS part_n FROM (
            SELECT domain, min(unit) AS joint, sumIf(w, passed) AS good, sum(w) AS total,
                count() AS verdicts
            FROM (%s) WHERE %s GROUP BY domain, rule, if(question = 0, unit, question)
        )
        GROUP BY joint, domain
    )
    GROUP BY joint
"""


class RunProfile(Struct, frozen=True, kw_only=True):
    """A run's counts, and the keys by which it can be matched with another."""

    judging: JudgedRun
    n: int
    unscored: int
    not_applicable: int
    versions: dict[str, tuple[str, ...]]
    """The versions of each rule with a scored verdict. An answer key has no version."""
    matches: set[Match]
    numbering: str
    """If its ids are all numbers, a hash of the rule and prompt that each stands for."""


class PairedTotals(Struct, frozen=True):
    """Totals of two runs' comparable verdicts. Each pair is (first run, later run)."""

    by: Literal["all", "domain", "rule"]
    name: str
    n: tuple[int, int]
    passed: tuple[int, int]
    squares: tuple[float, float]
    clusters: list[tuple[tuple[float, float, float, float], int]]
    """Each run's weight and that of its passes, then how many clusters have those totals."""

    def columns(self) -> Floats:
        return _repeated(self.clusters).T


class _Units(Struct):
    name: str
    n: int
    rates: list[tuple[float, int]]


class _RuleContents(Struct):
    rule: str
    n: int
    unscored: int
    not_applicable: int
    versions: tuple[str, ...]
    prompts: int
    clusters: int


def profile_of(db: Database, judging: JudgedRun) -> RunProfile:
    rules = db.select(_RuleContents, _CONTENTS % judging.scope.where, **judging.scope.parameters)
    run = judging.run
    ids = db.select(dict[str, str], _NUMBERING, name=run.name, deployment=run.deployment)
    has: dict[Match, bool] = {
        "prompt": any(rule.prompts for rule in rules),
        "id": bool(ids),
        "cluster": any(rule.clusters for rule in rules),
    }
    return RunProfile(
        judging=judging,
        n=sum(rule.n for rule in rules),
        unscored=sum(rule.unscored for rule in rules),
        not_applicable=sum(rule.not_applicable for rule in rules),
        versions={rule.rule: rule.versions for rule in rules if rule.n},
        matches={match for match in has if has[match]},
        numbering=ids[0]["numbering"] if ids else "",
    )


def find_match(db: Database, first: RunProfile, later: RunProfile) -> Match | None:
    """Return how to match the runs' questions, if shared ones hold half of either's verdicts."""

    def shared(match: Match) -> float:
        if match not in first.matches & later.matches:
            return 0
        # Any two files share row numbers, and a cluster may be named after one.
        if match != "prompt" and first.numbering != later.numbering:
            return 0
        rows, parameters = _verdicts((first, later), match)
        [found] = db.select(dict[str, int], _OVERLAP % rows, **parameters)
        if min(found.values()) < MIN_VERDICTS:
            return 0
        return max(found["first"] / first.n, found["later"] / later.n)

    by_prompt = shared("prompt")
    # Ids pair a question with its rewording, as in another mode.
    by_id = shared("id") if by_prompt < 1 else 0
    if max(by_prompt, by_id) >= 0.5:
        return "prompt" if by_prompt >= by_id else "id"
    return "cluster" if shared("cluster") >= 0.5 else None


def totals(
    db: Database, first: RunProfile, later: RunProfile, match: Match | None
) -> list[PairedTotals]:
    """Return totals over the shared questions or, with no match, over the shared rules."""
    rows, parameters = _verdicts((first, later), match)
    comparable = _PAIRED % rows if match else _SAME_MIX % (rows, rows)
    return db.select(PairedTotals, _TOTALS % comparable, **parameters)


def units_by_run(db: Database, profiles: Sequence[RunProfile]) -> dict[int, Floats]:
    """Each cluster's pass rate on the rules that all the runs have, by the run's position."""
    rows, parameters = _verdicts(profiles, None)
    found = _units(db, _OF_MODELS % (rows, _shared_rules(profiles, rows)), parameters)
    return {i: found[str(i)] for i in range(len(profiles)) if str(i) in found}


def units_by_domain(
    db: Database, profiles: Sequence[RunProfile], match: Match | None
) -> dict[str, Floats]:
    """Each cluster's pass rate over all the runs, on the rules that they all have."""
    rows, parameters = _verdicts(profiles, match)
    return _units(db, _OF_DOMAINS % (rows, _shared_rules(profiles, rows)), parameters)


def _shared_rules(profiles: Sequence[RunProfile], rows: str) -> str:
    """Return a condition for the rules that all runs have.

    Without it, the effects of model and domain would be confounded.
    """
    alike = all(each.versions.keys() == profiles[0].versions.keys() for each in profiles)
    return "true" if alike else _IN_EVERY_RUN % (rows, len(profiles))


def _units(db: Database, sql: str, parameters: dict[str, Any]) -> dict[str, Floats]:
    rows = db.select(_Units, _UNITS % sql, **parameters)
    return {row.name: _repeated(row.rates) for row in rows if row.n >= MIN_VERDICTS}


def _repeated(rows: Sequence[tuple[Any, int]]) -> Floats:
    values, times = zip(*sorted(rows), strict=True)
    return np.repeat(np.array(values, dtype=float), times, axis=0)


def _verdicts(profiles: Sequence[RunProfile], match: Match | None) -> tuple[str, dict[str, Any]]:
    """The runs' passes and failures as one table. `question` is 0 where it is not known."""
    selects, parameters = [], {}
    for side, judging in enumerate(each.judging for each in profiles):
        sql = f"""
            SELECT toUInt32({side}) AS side, rule, {DOMAIN} AS domain, cityHash64(cluster) AS unit,
                {_QUESTION[match]} AS question, {WEIGHT} AS w, outcome = 'pass' AS passed
            FROM verdicts FINAL {_IDS if match == "id" else ""}
            WHERE {SCORED} AND {judging.scope.where}
        """
        for name, value in judging.scope.parameters.items():
            sql = sql.replace(f"{{{name}:", f"{{{name}{side}:")
            parameters[f"{name}{side}"] = value
        selects.append(sql)
    return " UNION ALL ".join(selects), parameters
