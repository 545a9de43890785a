"""Judges the fixed labelled set again, and compares that with its first reading."""

from collections.abc import Sequence
from datetime import UTC, datetime

from msgspec.structs import replace

from evalgap.analytics.calibration.agreement import overall
from evalgap.analytics.calibration.drift import Pair, drift
from evalgap.analytics.calibration.items import stored_items
from evalgap.analytics.calibration.reading import Reading, is_judgeable, read_items
from evalgap.analytics.gap.statistics import FEWEST_VERDICTS
from evalgap.analytics.store import Database
from evalgap.analytics.store.checks import Check, CheckOutcome, first_outcomes, save_check
from evalgap.analytics.store.labels import fixed_labels
from evalgap.judges.cascade import Cascade
from evalgap.judges.llm.majority import lacks_votes
from evalgap.settings import Settings


async def check_judges(
    settings: Settings, db: Database, cascade: Cascade, *, accept: bool = False
) -> Check | None:
    """With `accept`, this becomes the first reading. None if there is no label to judge."""
    fixed = stored_items(settings, db, fixed_labels(db, settings.calibration.size))
    if not (items := [item for item in fixed if is_judgeable(item, cascade)]):
        return None
    readings = await read_items(cascade, items)
    answered = [(item.label, r) for item, r in zip(items, readings, strict=True) if r.answered]
    check = Check(
        time=datetime.now(UTC),
        judges=[judge.model for judge in settings.judge],
        instrument=cascade.instrument,
        state="unavailable",
        n=len(answered),
        unanswered=len(items) - len(answered),
    )
    if unheard := _unheard_by_the_panel(readings):
        check = replace(check, n=check.n - unheard, unanswered=check.unanswered + unheard)
    # During an outage, most answers come of exchanges that no judge had to read.
    if unheard or check.unanswered * 2 >= sum(r.screened is not None for r in readings) > 0:
        save_check(db, check, [])
        return check

    outcomes = [
        CheckOutcome(
            instrument=check.instrument,
            label_set=label.label_set,
            exchange=label.exchange,
            rule=label.rule,
            ruleset=cascade.ruleset_for(label.deployment),
            time=check.time,
            outcome=reading.verdict.outcome,
            expires=label.expires,
        )
        for label, reading in answered
    ]
    first = {o.subject: o.outcome for o in first_outcomes(db, check.instrument)}
    pairs = [
        Pair(bool(label.truth.failed), first[now.subject], now.outcome)
        for (label, _), now in zip(answered, outcomes, strict=True)
        if now.subject in first
    ]
    agreement = overall(answered)
    check = replace(check, accuracy=agreement.accuracy, kappa=agreement.kappa)
    check = replace(check, state="accepted") if accept else _compared(check, pairs)
    save_check(db, check, outcomes)
    return check


def _unheard_by_the_panel(readings: Sequence[Reading]) -> int:
    """The failures that lack a later judge's vote, if they are too many to be their own fault."""
    heard = [reading.verdict for reading in readings if reading.verdict.stage == "panel"]
    lacking = sum(map(lacks_votes, heard))
    return lacking if lacking >= max(FEWEST_VERDICTS, len(heard) / 2) else 0


def _compared(check: Check, pairs: Sequence[Pair]) -> Check:
    if not pairs:
        return replace(check, state="first")
    p_value, change = drift(pairs)
    return replace(
        check,
        state="changed" if change else "steady",
        compared=len(pairs),
        moved=sum(pair.first != pair.now for pair in pairs),
        p_value=p_value,
        change=change,
    )
