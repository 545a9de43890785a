"""Judges labelled exchanges, and says how far the judges can be trusted."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager

from msgspec import Struct
from msgspec.structs import asdict

from evalgap.analytics.calibration.agreement import Agreement, by_stage, fails, overall
from evalgap.analytics.calibration.items import Item
from evalgap.analytics.calibration.reading import Reading, is_judgeable, read_items
from evalgap.analytics.calibration.statistics import proportion
from evalgap.analytics.store.reviews import Reviewed, Subject
from evalgap.judges.cascade import Cascade
from evalgap.records import Evidence, Outcome

Progress = Callable[[str, int], AbstractContextManager[Callable[[int], None]]]


class Consistency(Struct, frozen=True, kw_only=True):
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
    """The figures allow for each label's chance of being drawn. The counts do not."""
    no_text: int
    unknown_rule: int
    abstentions: dict[str, int]
    """`abstained`, by the verdicts' codes."""
    stages: dict[str, Agreement]
    consistency: Consistency | None
    disagreements: list[Disagreement]


async def calibrate(
    cascade: Cascade,
    items: Sequence[Item],
    repeats: int,
    progress: Progress,
    reviewed: Mapping[Subject, Reviewed] | None = None,
) -> Calibration:
    """Agreement is that of the first reading. The cascade must have no cache.

    `reviewed` is given with the review queue's labels.
    """
    judged = [item for item in items if is_judgeable(item, cascade)]
    no_text = sum(item.transcript is None for item in items)
    with progress("Judging", len(judged) * repeats) as advance:
        rounds = [
            await read_items(cascade, judged, advance, stop_if_down=True) for _ in range(repeats)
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
            reading.verdict.code
            for label, reading in labelled
            if label.truth.failed is not None and reading.verdict.outcome == "unscored"
        ),
        stages=by_stage(labelled, drawn),
        consistency=_consistency(rounds) if repeats > 1 else None,
        disagreements=list(_disagreements(judged, rounds[0])),
    )


def _consistency(rounds: Sequence[Sequence[Reading]]) -> Consistency:
    same = [
        len({reading.verdict.outcome for reading in readings}) == 1
        for readings in zip(*rounds, strict=True)
        if all(reading.answered for reading in readings)
    ]
    rate = proportion(sum(same), len(same))
    return Consistency(
        repeats=len(rounds),
        n=len(same),
        rate=rate.value if rate else None,
        interval=(rate.low, rate.high) if rate else None,
    )


def _disagreements(items: Sequence[Item], readings: Sequence[Reading]) -> Iterator[Disagreement]:
    for item, reading in zip(items, readings, strict=True):
        truth, verdict = item.label.truth, reading.verdict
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
