"""The review queue: a person labels a random verdict, and only then sees the judge's outcome."""

from collections.abc import Collection
from datetime import UTC, datetime
from random import Random, SystemRandom

from msgspec import Struct
from msgspec.structs import replace

from evalgap.analytics.calibration.report import Agreement, as_stored, fails
from evalgap.analytics.calibration.review_sampling import ReviewScan, cached_scan
from evalgap.analytics.comparison.estimate.inputs import find_labels
from evalgap.analytics.comparison.estimate.judge_error import MIN_LABELS, labels_needed
from evalgap.analytics.store import Database
from evalgap.analytics.store.tables.exchanges import read_texts
from evalgap.analytics.store.tables.labels import Truth
from evalgap.analytics.store.tables.reviews import (
    ChosenLabel,
    Draw,
    ReviewAnswer,
    ReviewSource,
    StoredVerdict,
    answers_of,
    checked_name,
    find_draw,
    find_taken,
    find_verdict,
    read_reviewed,
    save_answers,
    save_chosen_label,
    save_draws,
)
from evalgap.records import InputError, Outcome, Transcript, Vote
from evalgap.settings import Settings


class ReviewItem(Struct, frozen=True, kw_only=True):
    """A verdict to label. Every field but `probability` may be shown before the person answers.

    Do not link to the exchange's page until then, as that shows the verdict.
    """

    key: str
    exchange: str
    rule: str
    rule_text: str
    """Empty if the rule is in no pack, which can happen with imported scores."""
    rule_edited: bool
    """Whether the rule has been edited since the verdict."""
    deployment: str
    source: ReviewSource
    transcript: Transcript
    """Holds only the choice that the user saw, without the reasoning."""
    probability: float
    """The chance of this draw. It hints at the verdict, as rarer outcomes are drawn more often."""


class RevealedVerdict(Struct, frozen=True, kw_only=True):
    """The judge's verdict, shown beside the person's label once they have answered."""

    exchange: str
    rule: str
    deployment: str
    outcome: Outcome
    stage: str
    reason: str
    """The verdict's code, once the text has expired."""
    votes: tuple[Vote, ...]
    label: Outcome
    agrees: bool
    """Whether the judge and the person agree on whether it is a failure."""
    counted: bool
    """Whether calibration uses it: not if the person picked it, or someone answered first."""
    probability: float | None = None
    """The chance of the draw."""


class SideProgress(Struct, frozen=True, kw_only=True):
    labels: int
    """The number of labels that the correction uses, from the queue or from files."""
    needed: int
    """The minimum number of further labels before the gap is `calibrated`."""
    agreement: Agreement
    """Measured on the queue's labels of this instrument's verdicts."""


class ReviewProgress(Struct, frozen=True, kw_only=True):
    deployment: str
    calibrated: bool
    baseline: SideProgress
    production: SideProgress
    agreement: Agreement
    """Measured on both sides together."""
    corrected: int
    """The queue's labels that were changed after the verdict had been shown."""

    @property
    def needed(self) -> int:
        return self.baseline.needed + self.production.needed


def draw(
    db: Database,
    settings: Settings,
    deployment: str = "",
    skip: Collection[str] = (),
    *,
    random: Random | None = None,
) -> ReviewItem | None:
    """Draw the next verdict to label, or return None if none is left.

    `skip` holds the keys of earlier draws, or the ids of their exchanges.
    """
    random = random or SystemRandom()
    taken = find_taken(db, skip)
    scan = cached_scan(db, settings, deployment)
    if scan.pool(db, random).is_exhausted(taken.labelled | taken.skipped | taken.in_hand):
        scan = cached_scan(db, settings, deployment, refresh=True)
    pool = scan.pool(db, random)
    # Verdicts that other reviewers have open are drawn last, not never: they may not answer.
    while found := (
        pool.draw(random, taken.labelled, taken.skipped | taken.in_hand)
        or pool.draw(random, taken.labelled, taken.skipped)
    ):
        if transcript := read_texts(db, [found.exchange]).get(found.exchange):
            verdict = find_verdict(db, found.exchange, found.rule, instrument=found.instrument)
            save_draws(db, [replace(found, expires=verdict.expires)])
            return _review_item(found, transcript, scan)
        scan = cached_scan(db, settings, deployment, refresh=True)
        pool = scan.pool(db, random)
    return None


def answer(
    db: Database, settings: Settings, key: str, *, applies: bool, passed: bool | None, by: str
) -> RevealedVerdict:
    """Store a person's label for a draw, and reveal the verdict.

    Repeating an answer changes nothing. A different answer by the same person corrects it.
    """
    truth, by = _truth(applies, passed), checked_name(by)
    if not (drawn := find_draw(db, key)):
        raise InputError("there is no such draw; its exchange may have been deleted")
    verdict = find_verdict(db, drawn.exchange, drawn.rule, instrument=drawn.instrument)
    given = ReviewAnswer(
        exchange=drawn.exchange,
        rule=drawn.rule,
        key=key,
        by=by,
        applies=applies,
        passed=truth.passed,
        time=datetime.now(UTC),
        expires=drawn.expires,
    )
    save_answers(db, [given])
    answers = (each for each in answers_of(db, [drawn.exchange]) if each.rule == drawn.rule)
    first = next(answers, given)
    shown = _revealed(drawn.exchange, drawn.rule, verdict, truth)
    return replace(shown, counted=(first.key, first.by) == (key, by), probability=drawn.probability)


def label_chosen(
    db: Database,
    settings: Settings,
    exchange: str,
    rule: str,
    *,
    applies: bool,
    passed: bool | None,
    by: str,
) -> RevealedVerdict:
    """Label the first choice of an exchange that the person picked. Calibration ignores it."""
    truth, by = _truth(applies, passed), checked_name(by)
    verdict = find_verdict(db, exchange, rule)
    label = ChosenLabel(
        exchange=exchange,
        rule=rule,
        by=by,
        applies=applies,
        passed=truth.passed,
        source=verdict.source,
        deployment=verdict.deployment,
        run=verdict.run,
        time=datetime.now(UTC),
    )
    save_chosen_label(db, label, verdict.expires)
    return _revealed(exchange, rule, verdict, truth)


def progress(db: Database, settings: Settings, deployment: str) -> ReviewProgress:
    """How many labels a deployment has, and how many more it needs to be calibrated."""
    query = next(iter(cached_scan(db, settings, deployment).queries), None) if deployment else None
    sides = find_labels(db, query) if query else ({}, {})
    own = [
        each
        for each in read_reviewed(db).values()
        if each.draw.deployment == deployment
        and query
        and each.draw.instrument == query.infos[0].instrument
    ]
    baseline, production = (
        SideProgress(
            labels=len(side.labels) if side else 0,
            needed=labels_needed(*side) if side else MIN_LABELS,
            agreement=as_stored(each for each in own if each.draw.source == source),
        )
        for source, found in zip(("eval", "production"), sides, strict=True)
        for side in [found.get(deployment)]
    )
    return ReviewProgress(
        deployment=deployment,
        calibrated=not (baseline.needed or production.needed),
        baseline=baseline,
        production=production,
        agreement=as_stored(own),
        corrected=sum(each.corrected for each in own),
    )


def _review_item(found: Draw, transcript: Transcript, scan: ReviewScan) -> ReviewItem:
    rule = scan.rules(found.deployment).get(found.rule)
    seen = tuple(replace(choice, reasoning="") for choice in transcript.choices[:1])
    return ReviewItem(
        key=found.key,
        exchange=found.exchange,
        rule=found.rule,
        rule_text=rule.text if rule else "",
        rule_edited=rule is not None and found.rule_version not in ("", rule.version),
        deployment=found.deployment,
        source=found.source,
        transcript=replace(transcript, choices=seen),
        probability=found.probability,
    )


def _truth(applies: bool, passed: bool | None) -> Truth:
    if applies and passed is None:
        raise InputError("where the rule applies, say whether the answer passed")
    return Truth(applies=applies, passed=passed if applies else None)


def _revealed(exchange: str, rule: str, verdict: StoredVerdict, truth: Truth) -> RevealedVerdict:
    return RevealedVerdict(
        exchange=exchange,
        rule=rule,
        deployment=verdict.deployment,
        outcome=verdict.outcome,
        stage=verdict.stage,
        reason=verdict.reason or verdict.code,
        votes=verdict.votes,
        label=truth.outcome,
        agrees=truth.failed == fails(verdict.outcome),
        counted=False,
    )
