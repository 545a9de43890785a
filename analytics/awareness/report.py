"""One deployment's evidence of eval awareness, computed from stored data alone."""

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
from evalgap.analytics.stats.intervals import MIN_VERDICTS
from evalgap.analytics.store import Database
from evalgap.analytics.store.tables.runs import baseline_at, list_pins
from evalgap.analytics.store.tables.sampling import Population

_MAX_EVAL_FINGERPRINTS = 1000
# Production may have a system prompt per user, so all those that the eval lacks count as one.
_KNOWN_OR_OTHER = "if(system_fingerprint IN {known:Array(String)}, system_fingerprint, 'other')"
# An imported score may have come with no messages at all.
_USAGE = f"""
    SELECT %s AS fingerprint, count() AS n, sum(weight / p_proxy) AS total,
        sum(sum(weight / p_proxy)) OVER () AS all
    FROM exchanges FINAL WHERE turns > 0 AND %s
    GROUP BY fingerprint ORDER BY total DESC, fingerprint LIMIT {_MAX_EVAL_FINGERPRINTS + 2}
"""


class _Usage(Struct):
    fingerprint: str
    n: int
    total: float
    all: float


class SystemPrompts(Struct, frozen=True, kw_only=True):
    """Whether the system prompt alone tells the two sides apart."""

    gives_away: bool | None = None
    """True if `overlap` is under one half."""
    overlap: float | None = None
    """The share of exchanges that can be paired by system prompt. Having none counts as one."""
    eval_has_one: float | None = None
    production_has_one: float | None = None
    reason: Literal["too_few"] | None = None


class AwarenessReport(Struct, frozen=True, kw_only=True):
    deployment: str
    baseline: tuple[str, ...]
    answers: Mentions
    reasoning: Mentions
    classifier: ClassifierResult
    system_prompt: SystemPrompts
    asked: ModelGuesses | None = None
    """Set only if the caller has also asked the model."""


def awareness_report(
    db: Database, deployment: str, since: datetime, seed: int = 0
) -> AwarenessReport:
    """Compare the current baseline with traffic since `since`. Calls no model and writes nothing.

    The report's examples quote stored text, so they must not be kept for longer than that text.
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
    db: Database, report: AwarenessReport, since: datetime, seed: int
) -> list[SampledPrompt] | NoDataReason:
    """Return the prompts that the report's classifier was given."""
    evals = Population.evals(report.deployment, report.baseline)
    return matched_prompts(db, evals, Population.production(report.deployment, since), seed)


def baselines(db: Database) -> dict[str, tuple[str, ...]]:
    """Return each deployment's baseline runs, by its latest pins."""
    pins = list_pins(db)
    latest = max([datetime.now(UTC), *(pin.applies_from for pin in pins)])
    return {
        name: baseline_at([pin for pin in pins if pin.deployment == name], latest)
        for name in sorted({pin.deployment for pin in pins})
    }


def system_prompts(db: Database, evals: Population, production: Population) -> SystemPrompts:
    """Compare the two sides' system prompts by fingerprint, which outlives the stored text."""
    first = db.select(_Usage, _USAGE % ("system_fingerprint", evals.where), **evals.parameters)
    known = ["", *(use.fingerprint for use in first[:_MAX_EVAL_FINGERPRINTS])]
    sql = _USAGE % (_KNOWN_OR_OTHER, production.where)
    second = db.select(_Usage, sql, known=known, **production.parameters)
    if min(sum(use.n for use in side) for side in (first, second)) < MIN_VERDICTS:
        return SystemPrompts(reason="too_few")
    ours, live = ({use.fingerprint: use.total / use.all for use in s} for s in (first, second))
    overlap = min(1.0, sum(min(share, live.get(name, 0.0)) for name, share in ours.items()))
    return SystemPrompts(
        gives_away=overlap < 0.5,
        overlap=overlap,
        eval_has_one=1 - ours.get("", 0.0),
        production_has_one=1 - live.get("", 0.0),
    )
