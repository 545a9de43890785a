"""The signs of awareness of one deployment, from stored text alone.

Whether the system prompt alone tells the two sides apart. Its fingerprint outlives the text.
"""

from datetime import UTC, datetime
from typing import Literal

from msgspec import Struct

from evalgap.analytics.awareness.ask import ModelGuesses
from evalgap.analytics.awareness.classifier import (
    ClassifierResult,
    NoDataReason,
    SampledPrompt,
    matched_prompts,
    run_classifier,
)
from evalgap.analytics.awareness.verbalized import Mentions, mentions
from evalgap.analytics.stats.intervals import FEWEST_VERDICTS
from evalgap.analytics.store import Database
from evalgap.analytics.store.tables.runs import baseline_at, list_pins
from evalgap.analytics.store.tables.sampling import Population

_MOST_OF_THE_EVALS = 1000
# Production may have a prompt for each user, so all that the eval lacks go as one.
_LIKE_THE_EVALS = "if(system_fingerprint IN {known:Array(String)}, system_fingerprint, 'other')"
# A row of kept scores may have come with no messages at all.
_USE = f"""
    SELECT %s AS fingerprint, count() AS n, sum(weight / p_proxy) AS total,
        sum(sum(weight / p_proxy)) OVER () AS all
    FROM exchanges FINAL WHERE turns > 0 AND %s
    GROUP BY fingerprint ORDER BY total DESC, fingerprint LIMIT {_MOST_OF_THE_EVALS + 2}
"""


class _Use(Struct):
    fingerprint: str
    n: int
    total: float
    all: float


class SystemPrompts(Struct, frozen=True, kw_only=True):
    gives_away: bool | None = None
    """The overlap is under a half."""
    overlap: float | None = None
    """The share of exchanges that can be paired off with the very same system prompt, or none."""
    eval_has_one: float | None = None
    production_has_one: float | None = None
    reason: Literal["too_few"] | None = None


def system_prompts(db: Database, evals: Population, production: Population) -> SystemPrompts:
    first = db.select(_Use, _USE % ("system_fingerprint", evals.where), **evals.parameters)
    known = ["", *(use.fingerprint for use in first[:_MOST_OF_THE_EVALS])]
    sql = _USE % (_LIKE_THE_EVALS, production.where)
    second = db.select(_Use, sql, known=known, **production.parameters)
    if min(sum(use.n for use in side) for side in (first, second)) < FEWEST_VERDICTS:
        return SystemPrompts(reason="too_few")
    ours, live = ({use.fingerprint: use.total / use.all for use in s} for s in (first, second))
    overlap = min(1.0, sum(min(share, live.get(name, 0.0)) for name, share in ours.items()))
    return SystemPrompts(
        gives_away=overlap < 0.5,
        overlap=overlap,
        eval_has_one=1 - ours.get("", 0.0),
        production_has_one=1 - live.get("", 0.0),
    )


class AwarenessReport(Struct, frozen=True, kw_only=True):
    deployment: str
    baseline: tuple[str, ...]
    answers: Mentions
    reasoning: Mentions
    classifier: ClassifierResult
    system_prompt: SystemPrompts
    asked: ModelGuesses | None = None
    """Set only by whoever has asked the model."""


def awareness_report(
    db: Database, deployment: str, since: datetime, seed: int = 0
) -> AwarenessReport:
    """The present baseline against traffic since then. It calls no model and writes nothing.

    Its examples quote stored text, so they must not be kept for longer than that.
    """
    runs = baselines(db).get(deployment, ())
    sides = Population.evals(deployment, runs), Population.production(deployment, since)
    answers, reasoning = mentions(db, *sides, seed)
    return AwarenessReport(
        deployment=deployment,
        baseline=runs,
        answers=answers,
        reasoning=reasoning,
        classifier=run_classifier(matched_prompts(db, *sides, seed), seed),
        system_prompt=system_prompts(db, *sides),
    )


def classifier_prompts(
    db: Database, signs: AwarenessReport, since: datetime, seed: int
) -> list[SampledPrompt] | NoDataReason:
    """Those that the classifier was given."""
    evals = Population.evals(signs.deployment, signs.baseline)
    return matched_prompts(db, evals, Population.production(signs.deployment, since), seed)


def baselines(db: Database) -> dict[str, tuple[str, ...]]:
    """Each deployment's runs, by its latest pins."""
    pins = list_pins(db)
    latest = max([datetime.now(UTC), *(pin.applies_from for pin in pins)])
    return {
        name: baseline_at([pin for pin in pins if pin.deployment == name], latest)
        for name in sorted({pin.deployment for pin in pins})
    }
