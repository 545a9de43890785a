"""Summaries of recent production: how much traffic, which models, and how much judging it needs."""

from collections.abc import Sequence
from datetime import UTC, datetime, timedelta

from msgspec import Struct

from evalgap.analytics.store import Database
from evalgap.analytics.store.tables.alerts import WINDOW
from evalgap.analytics.store.tables.exchanges import PRODUCTION
from evalgap.records.times import millis

_MIN_PERIOD = timedelta(hours=1)
"""Rates are averaged over at least this long, or the first few requests would look like a flood."""

_RECENT = f"{PRODUCTION} AND expires > now()"
_TRAFFIC = f"""
    SELECT deployment, countIf({_RECENT}) AS exchanges, min(time) AS first
    FROM exchanges FINAL WHERE source = 'production' GROUP BY deployment HAVING exchanges > 0
    ORDER BY exchanges DESC, deployment
"""
_MODELS = f"""
    SELECT deployment, model, model_version FROM exchanges
    WHERE {_RECENT} OR source = 'eval' AND (deployment, run) IN (SELECT deployment, run FROM pins)
    GROUP BY ALL ORDER BY count() DESC, deployment LIMIT 1000
"""
# Weighting by 1 / p_budget counts the verdicts that the budget skipped too.
_CASES = f"""
    SELECT deployment, rule, sum(1 / p_budget) AS raised,
        sumIf(1 / p_budget, outcome IN ('pass', 'fail')) AS applied,
        sumIf(1 / p_budget, outcome = 'fail') AS failed,
        avg(least(prompt_chars, {{max_chars:UInt32}})) AS prompt_chars,
        sumIf(1 / p_budget, paid) AS paid_for,
        sumIf(arraySum(arrayMap(cost -> ifNull(cost, 0), vote_costs)) / p_budget, paid) AS dollars
    FROM (
        SELECT deployment, rule, outcome, p_budget, prompt_chars, vote_costs,
            notEmpty(vote_judges) AND vote_judges[1] = {{judges:Array(String)}}[1]
            AND hasAll({{judges:Array(String)}}, vote_judges) AS paid
        FROM verdicts FINAL
        WHERE {_RECENT} AND NOT audit AND code != 'thinned' AND stage != 'import'
        ORDER BY judged_at DESC LIMIT 1 BY exchange, choice, rule
    )
    GROUP BY deployment, rule
"""
_ANSWER_TOKENS = f"""
    SELECT avgOrNull(least(output_tokens, {{max_tokens:UInt32}})) AS tokens
    FROM exchanges WHERE {_RECENT}
"""
_SCORED_RUNS = """
    SELECT DISTINCT run FROM judgements
    WHERE source = 'eval' AND deployment = {deployment:String} AND run IN {runs:Array(String)}
        AND instrument = {instrument:String}
"""


class RecentTraffic(Struct, frozen=True):
    """One deployment's production traffic in the window."""

    deployment: str
    exchanges: int
    first: datetime
    """The time of its first exchange ever, which may be before the window."""

    @property
    def days(self) -> float:
        return min(WINDOW, max(_MIN_PERIOD, datetime.now(UTC) - self.first)) / timedelta(days=1)


class ServedModel(Struct):
    deployment: str
    model: str
    model_version: str


class CaseCounts(Struct):
    """The cases of one rule in one deployment."""

    deployment: str
    rule: str
    raised: float
    applied: float
    failed: float
    prompt_chars: float
    paid_for: float
    """The cases that the given judges voted on."""
    dollars: float


def window_start() -> datetime:
    """Return the time from which traffic counts as recent."""
    return datetime.now(UTC) - WINDOW


def recent_traffic(db: Database) -> dict[str, RecentTraffic]:
    """Return each deployment's recent traffic, the busiest first."""
    found = db.select(RecentTraffic, _TRAFFIC, since=millis(window_start()))
    return {each.deployment: each for each in found}


def served_models(db: Database) -> list[ServedModel]:
    """Return the models of recent traffic and of pinned runs, the commonest first."""
    return db.select(ServedModel, _MODELS, since=millis(window_start()))


def case_counts(db: Database, judges: Sequence[str], max_chars: int) -> list[CaseCounts]:
    """Return what recent traffic gave judges to do. A prompt counts as at most `max_chars`."""
    since = millis(window_start())
    return db.select(CaseCounts, _CASES, since=since, judges=list(judges), max_chars=max_chars)


def mean_answer_tokens(db: Database, max_tokens: int) -> float | None:
    """Return the mean length of recent answers, each capped, or None if none is known."""
    since = millis(window_start())
    [row] = db.select(dict[str, float | None], _ANSWER_TOKENS, since=since, max_tokens=max_tokens)
    return row["tokens"]


def scored_by(db: Database, deployment: str, runs: Sequence[str], instrument: str) -> bool:
    """Whether `instrument` has scored any of these eval runs."""
    scope = {"deployment": deployment, "runs": list(runs), "instrument": instrument}
    return bool(db.select(dict[str, str], _SCORED_RUNS, **scope))
