"""Detects judge drift, by judging a fixed labelled set again and comparing with the first run."""

from collections.abc import Callable, Sequence
from contextlib import aclosing
from datetime import UTC, datetime
from typing import NamedTuple

from msgspec.structs import replace

from evalgap.analytics.calibration.labels import stored_items
from evalgap.analytics.calibration.report import JudgeResult, is_judgeable, judge_items, overall
from evalgap.analytics.stats.agreement import mcnemar
from evalgap.analytics.stats.intervals import MIN_VERDICTS
from evalgap.analytics.store import Database, open_database
from evalgap.analytics.store.tables.labels import (
    CheckOutcome,
    JudgeCheck,
    first_outcomes,
    fixed_labels,
    save_check,
)
from evalgap.judges.cascade import Cascade, open_cascade
from evalgap.judges.llm.panel import lacks_votes
from evalgap.records import InputError, Outcome, Unavailable
from evalgap.records.formatting import plural
from evalgap.settings import Settings

_SIGNIFICANCE = 0.01

# A judge that has become random may fail as many as before, so correctness is tested too.
_PROPERTIES: dict[str, Callable[[Outcome, bool], bool]] = {
    "failed": lambda outcome, _: outcome == "fail",
    "not applicable": lambda outcome, _: outcome == "not_applicable",
    "wrong or unscored": lambda outcome, failed: (
        outcome == "unscored" or (outcome == "fail") != failed
    ),
}


class OutcomePair(NamedTuple):
    """One label's outcomes in the first check and in this one."""

    failed: bool
    """The person's label."""
    first: Outcome
    now: Outcome


class Drift(NamedTuple):
    p_value: float
    change: str
    """What changed, in words. Empty unless the change is significant."""


def drift(pairs: Sequence[OutcomePair]) -> Drift:
    """McNemar's exact test of each property of the outcomes, with Bonferroni's correction.

    If the judge has not changed, its two outcomes for an item are exchangeable however noisy it is.
    """
    tests = []
    for name, has in _PROPERTIES.items():
        steps = [has(now, failed) - has(first, failed) for failed, first, now in pairs]
        gained, lost = steps.count(1), steps.count(-1)
        change = f"{gained} are newly {name}, and {lost} no longer are"
        tests.append(Drift(min(1.0, mcnemar(gained, lost) * len(_PROPERTIES)), change))
    strongest = min(tests, key=lambda test: test.p_value)
    return strongest if strongest.p_value < _SIGNIFICANCE else strongest._replace(change="")


async def check_judges(
    settings: Settings, db: Database, cascade: Cascade, *, accept: bool = False
) -> JudgeCheck | None:
    """Judge the fixed set, and store and return the check. None if there is no label to judge.

    With `accept`, later checks are compared with this one.
    """
    fixed = stored_items(settings, db, fixed_labels(db, settings.calibration.size))
    if not (items := [item for item in fixed if is_judgeable(item, cascade)]):
        return None
    results = await judge_items(cascade, items)
    answered = [(item.label, r) for item, r in zip(items, results, strict=True) if r.answered]
    check = JudgeCheck(
        time=datetime.now(UTC),
        judges=[judge.name for judge in settings.judge],
        instrument=cascade.instrument,
        state="unavailable",
        n=len(answered),
        unanswered=len(items) - len(answered),
    )
    if missing := _missing_panel_votes(results):
        check = replace(check, n=check.n - missing, unanswered=check.unanswered + missing)
    # In an outage most outcomes come from exchanges that needed no judge, so count only the rest.
    if missing or check.unanswered * 2 >= sum(r.screened is not None for r in results) > 0:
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
            outcome=result.verdict.outcome,
            expires=label.expires,
        )
        for label, result in answered
    ]
    first = {o.subject: o.outcome for o in first_outcomes(db, check.instrument)}
    pairs = [
        OutcomePair(bool(label.truth.failed), first[now.subject], now.outcome)
        for (label, _), now in zip(answered, outcomes, strict=True)
        if now.subject in first
    ]
    agreement = overall(answered)
    check = replace(check, accuracy=agreement.accuracy, kappa=agreement.kappa)
    check = replace(check, state="accepted") if accept else _with_drift(check, pairs)
    save_check(db, check, outcomes)
    return check


async def check_judges_now(settings: Settings, *, accept: bool) -> None:
    """Run one check for `calibrate --check`, and raise if it could not be made."""
    async with aclosing(open_cascade(settings, cache=False)) as cascade:
        with open_database(settings) as db:
            check = await check_judges(settings, db, cascade, accept=accept)
    if check is None:
        raise InputError("no stored label has both its text and its rule; give a FILE of labels")
    if check.state == "unavailable":
        raise Unavailable(f"the judges gave no verdict on {plural(check.unanswered, 'label')}")


def _missing_panel_votes(results: Sequence[JudgeResult]) -> int:
    """The number of panel verdicts that lack a vote, if so many do that a judge must be down."""
    by_panel = [result.verdict for result in results if result.verdict.stage == "panel"]
    lacking = sum(map(lacks_votes, by_panel))
    return lacking if lacking >= max(MIN_VERDICTS, len(by_panel) / 2) else 0


def _with_drift(check: JudgeCheck, pairs: Sequence[OutcomePair]) -> JudgeCheck:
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
