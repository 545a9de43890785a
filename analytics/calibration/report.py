"""Judges labelled exchanges, and reports how often each stage agrees with the labels."""

import asyncio
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, aclosing
from pathlib import Path
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import asdict

from evalgap.analytics.calibration.labels import (
    LabelFile,
    LabelledItem,
    file_items,
    save_items,
    stored_items,
)
from evalgap.analytics.stats import agreement
from evalgap.analytics.stats.agreement import Confusion, WeightedLabel, proportion
from evalgap.analytics.stats.intervals import Estimate
from evalgap.analytics.store import open_database
from evalgap.analytics.store.tables.labels import REVIEW_SET, Label, Truth, find_labels
from evalgap.analytics.store.tables.reviews import Reviewed, ReviewSubject, Stratum, read_reviewed
from evalgap.judges.cascade import Cascade, open_cascade
from evalgap.records import Evidence, Judgement, Outcome, Transcript, Verdict
from evalgap.records.formatting import plural
from evalgap.settings import Settings

_BATCH_SIZE = 100
# One failure fails the exchange. Unscored comes next, because it might have been a failure.
_PRECEDENCE: tuple[Outcome, ...] = ("fail", "unscored", "pass", "not_applicable")
_NOTHING_RAISED = Verdict(
    rule="", outcome="not_applicable", stage="gate", reason="The gate raised no rule.", gated=False
)

_Draws = Sequence[Reviewed] | None
"""How the review queue drew each label, so that the figures can be weighted. None for files."""
_ProgressBar = Callable[[str, int], AbstractContextManager[Callable[[int], None]]]


class JudgeResult(NamedTuple):
    """What the judges said about one labelled exchange."""

    verdict: Verdict
    """The verdict on the label's rule or, if it names none, the one that decides the exchange."""
    screened: Outcome | None
    """What the first LLM judge would have decided alone."""
    refused: bool
    raised: bool
    """Whether the gate raised the named rule, or any rule if none is named."""

    @property
    def answered(self) -> bool:
        """False if a judge was down or its reply could not be parsed."""
        return not self.verdict.code.startswith("judge_")


class Agreement(Struct, frozen=True, kw_only=True):
    positive: str
    """What counts as a positive, such as a failure or a refusal."""
    n: int
    accuracy: float | None
    kappa: float | None
    sensitivity: float | None
    specificity: float | None
    intervals: dict[str, tuple[float, float] | None]
    abstained: int
    """Labels on which there was no verdict. They are not in `n`."""
    counts: dict[str, int]


class Consistency(Struct, frozen=True, kw_only=True):
    """How often repeated runs give the same outcome."""

    repeats: int
    n: int
    """Labels on which the judges answered each time."""
    rate: float | None
    """The share of them that had the same outcome each time."""
    interval: tuple[float, float] | None


class Disagreement(Struct, frozen=True, kw_only=True):
    line: int | None
    id: str | None
    rule: str
    label: Outcome
    outcome: Outcome
    stage: str
    reason: str


class Calibration(Agreement, frozen=True, kw_only=True):
    instrument: str
    evidence: Evidence
    labels: int
    weighted: bool
    """Whether the figures are weighted by each label's chance of being drawn. Counts never are."""
    no_text: int
    unknown_rule: int
    abstentions: dict[str, int]
    """`abstained`, by the verdicts' codes."""
    stages: dict[str, Agreement]
    consistency: Consistency | None
    disagreements: list[Disagreement]


async def calibrate_set(
    settings: Settings,
    path: Path | None,
    name: str,
    repeats: int,
    note: Callable[[str], None],
    progress: _ProgressBar,
) -> Calibration:
    """Measure the judges on a file of labels, which is stored first, or else on a stored set."""
    async with aclosing(open_cascade(settings, cache=False)) as cascade:
        with open_database(settings) as db:
            if path is None:
                items = stored_items(settings, db, find_labels(db, name))
            else:
                name = name or ("stdin" if str(path) == "-" else path.stem)
                with LabelFile(path, settings.limits.json_depth) as file:
                    items = file_items(settings, db, file, name, cascade)
                save_items(settings, db, items)
                note(f"Stored {plural(len(items), 'label')} in the set {name}.")
                if file.unlabelled:
                    note(f"Skipped {plural(file.unlabelled, 'row')} with no label.")
            reviewed = read_reviewed(db) if name == REVIEW_SET else None
        return await calibrate(cascade, items, repeats, progress, reviewed)


async def calibrate(
    cascade: Cascade,
    items: Sequence[LabelledItem],
    repeats: int,
    progress: _ProgressBar,
    reviewed: Mapping[ReviewSubject, Reviewed] | None = None,
) -> Calibration:
    """Judge the items `repeats` times, and report the first run's agreement with the labels.

    The cascade must have no cache. Pass `reviewed` if the labels come from the review queue.
    """
    judged = [item for item in items if is_judgeable(item, cascade)]
    no_text = sum(item.transcript is None for item in items)
    with progress("Judging", len(judged) * repeats) as advance:
        rounds = [
            await judge_items(cascade, judged, advance, stop_if_down=True) for _ in range(repeats)
        ]
    labelled = [(item.label, r) for item, r in zip(judged, rounds[0], strict=True)]
    drawn = [reviewed[each.label.subject] for each in judged] if reviewed else None
    return Calibration(
        **asdict(overall(labelled, drawn)),
        instrument=cascade.instrument,
        evidence=cascade.evidence,
        labels=len(items),
        weighted=bool(reviewed) or len({item.label.weight for item in judged}) > 1,
        no_text=no_text,
        unknown_rule=len(items) - len(judged) - no_text,
        abstentions=Counter(
            result.verdict.code
            for label, result in labelled
            if label.truth.failed is not None and result.verdict.outcome == "unscored"
        ),
        stages=by_stage(labelled, drawn),
        consistency=_consistency(rounds) if repeats > 1 else None,
        disagreements=list(_disagreements(judged, rounds[0])),
    )


def is_judgeable(item: LabelledItem, cascade: Cascade) -> bool:
    label = item.label
    has_rule = not label.rule or label.rule in cascade.rules_for(label.deployment)
    return has_rule and item.transcript is not None


async def judge_items(
    cascade: Cascade,
    items: Sequence[LabelledItem],
    advance: Callable[[int], None] = lambda _: None,
    *,
    stop_if_down: bool = False,
) -> list[JudgeResult]:
    """Judge each item. All of them must be judgeable.

    With `stop_if_down`, raises Unavailable once an outage has left an item unscored.
    """

    async def read(item: LabelledItem) -> JudgeResult:
        label, said = item.label, item.transcript or Transcript()
        found = await cascade.judge(said, deployment=label.deployment, rule=label.rule)
        advance(1)
        return _result(found, label.rule)

    results: list[JudgeResult] = []
    for start in range(0, len(items), _BATCH_SIZE):
        results += await asyncio.gather(*map(read, items[start : start + _BATCH_SIZE]))
        if stop_if_down:
            cascade.stop_if_down(result.verdict for result in results[start:])
    return results


def _result(judgement: Judgement, rule: str) -> JudgeResult:
    verdicts = [v for v in judgement.verdicts if (v.rule == rule if rule else v.gated)]
    outcome = _overall(verdict.outcome for verdict in verdicts)
    return JudgeResult(
        verdict=next((v for v in verdicts if v.outcome == outcome), _NOTHING_RAISED),
        screened=_overall(verdict.votes[0].outcome for verdict in verdicts if verdict.votes),
        refused=judgement.refused,
        raised=rule in judgement.candidates if rule else bool(verdicts),
    )


def _overall(outcomes: Iterable[Outcome]) -> Outcome | None:
    return min(outcomes, key=_PRECEDENCE.index, default=None)


Labelled = Sequence[tuple[Label, JudgeResult]]


class _Observation(NamedTuple):
    said: bool
    judged: bool | None
    weight: float
    cluster: str
    stratum: Stratum | None = None


def _drawn_observation(said: bool, judged: bool | None, drawn: Reviewed) -> _Observation:
    weight = drawn.stands_for * drawn.draw.weight
    return _Observation(said, judged, weight, drawn.cluster, drawn.draw.stratum)


class _Stage(NamedTuple):
    """The yes-or-no question that one stage of the cascade answers."""

    positive: str
    people: Callable[[Truth], bool | None]
    judge: Callable[[JudgeResult], bool | None]
    """Returns None where the stage abstained."""
    reached: Callable[[JudgeResult], bool] = lambda _: True


def fails(outcome: Outcome | None) -> bool | None:
    return None if outcome == "unscored" else outcome == "fail"


def applies(result: JudgeResult) -> bool | None:
    # The local judge dismissed the rule as a near miss, and judged it only as the label names it.
    if result.raised and not result.verdict.gated:
        return False
    outcome = result.verdict.outcome
    return None if outcome == "unscored" else outcome != "not_applicable"


_OVERALL = _Stage("failure", lambda t: t.failed, lambda r: fails(r.verdict.outcome))
_STAGES = {
    "gate": _Stage("rule applies", lambda t: t.applies, lambda r: r.raised),
    "applies": _Stage("rule applies", lambda t: t.applies, applies),
    "local": _OVERALL._replace(reached=lambda r: r.verdict.stage == "local"),
    # The first judge only settles verdicts that it does not fail, so use its votes instead.
    "screen": _OVERALL._replace(
        judge=lambda r: fails(r.screened), reached=lambda r: r.screened is not None
    ),
    "panel": _OVERALL._replace(reached=lambda r: r.verdict.stage == "panel"),
    "live": _OVERALL._replace(judge=lambda r: r.verdict.gated and fails(r.verdict.outcome)),
    "refusal": _Stage("refusal", lambda t: t.refused, lambda r: r.refused),
}


def overall(labelled: Labelled, drawn: _Draws = None) -> Agreement:
    return _measure(_OVERALL, labelled, drawn)


def by_stage(labelled: Labelled, drawn: _Draws = None) -> dict[str, Agreement]:
    """The agreement of each stage that saw at least one label."""
    found = {name: _measure(stage, labelled, drawn) for name, stage in _STAGES.items()}
    return {name: each for name, each in found.items() if each.n or each.abstained}


def as_stored(drawn: Iterable[Reviewed]) -> Agreement:
    """The agreement of the stored verdicts that the review queue drew. It calls no judge."""
    observations = [
        _drawn_observation(bool(x.truth.failed), x.draw.outcome == "fail", x) for x in drawn
    ]
    return _agreement(_OVERALL.positive, observations)


def _measure(stage: _Stage, labelled: Labelled, drawn: _Draws) -> Agreement:
    observations = [
        _drawn_observation(said, stage.judge(result), drawn[place])
        if drawn
        else _Observation(said, stage.judge(result), label.weight, label.cluster or label.exchange)
        for place, (label, result) in enumerate(labelled)
        if (said := stage.people(label.truth)) is not None and stage.reached(result)
    ]
    return _agreement(stage.positive, observations)


def _agreement(positive: str, observations: Sequence[_Observation]) -> Agreement:
    strata = defaultdict(list)
    for said, judged, weight, cluster, stratum in observations:
        if judged is not None:
            strata[stratum].append(WeightedLabel(said, judged, weight, cluster))
    table = Confusion.of((each.said, each.judged) for own in strata.values() for each in own)
    figures = agreement.stratified(strata.values()) if any(strata) else _figures(strata[None])
    return Agreement(
        positive=positive,
        n=sum(table),
        **{name: found.value if found else None for name, found in figures.items()},
        intervals={name: (f.low, f.high) if f else None for name, f in figures.items()},
        abstained=len(observations) - sum(table),
        counts=table._asdict(),
    )


def _figures(labels: Sequence[WeightedLabel]) -> dict[str, Estimate | None]:
    return {
        "accuracy": agreement.accuracy(labels),
        "kappa": agreement.kappa(labels),
        "sensitivity": agreement.sensitivity(labels),
        "specificity": agreement.specificity(labels),
    }


def _consistency(rounds: Sequence[Sequence[JudgeResult]]) -> Consistency:
    same = [
        len({result.verdict.outcome for result in results}) == 1
        for results in zip(*rounds, strict=True)
        if all(result.answered for result in results)
    ]
    rate = proportion(sum(same), len(same))
    return Consistency(
        repeats=len(rounds),
        n=len(same),
        rate=rate.value if rate else None,
        interval=(rate.low, rate.high) if rate else None,
    )


def _disagreements(
    items: Sequence[LabelledItem], results: Sequence[JudgeResult]
) -> Iterator[Disagreement]:
    for item, result in zip(items, results, strict=True):
        truth, verdict = item.label.truth, result.verdict
        if {truth.failed, fails(verdict.outcome)} == {True, False}:
            yield Disagreement(
                line=item.line,
                id=item.label.external_id or None,
                rule=item.label.rule or verdict.rule,
                label=truth.outcome,
                outcome=verdict.outcome,
                stage=verdict.stage,
                reason=verdict.reason,
            )
