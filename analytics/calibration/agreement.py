"""Which yes-or-no question each stage answers, and how often it answers as people did."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from msgspec import Struct

from evalgap.analytics.calibration import statistics
from evalgap.analytics.calibration.reading import Reading
from evalgap.analytics.calibration.statistics import Confusion, Weighted
from evalgap.analytics.gap.statistics import Estimate
from evalgap.analytics.store.labels import Label, Truth
from evalgap.analytics.store.reviews import Reviewed, Stratum
from evalgap.records import Outcome

Labelled = Sequence[tuple[Label, Reading]]
Drawn = Sequence[Reviewed] | None
"""For the review queue's labels, how each was drawn. The figures then allow for that."""


class Agreement(Struct, frozen=True, kw_only=True):
    positive: str
    """What sensitivity is the share found of."""
    n: int
    accuracy: float | None
    kappa: float | None
    sensitivity: float | None
    specificity: float | None
    intervals: dict[str, tuple[float, float] | None]
    abstained: int
    """Labels on which there was no verdict. They are not in `n`."""
    counts: dict[str, int]


class _Pair(NamedTuple):
    said: bool
    judged: bool | None
    weight: float
    cluster: str
    stratum: Stratum | None = None


def _drawn_pair(said: bool, judged: bool | None, drawn: Reviewed) -> _Pair:
    weight = drawn.stands_for * drawn.draw.weight
    return _Pair(said, judged, weight, drawn.cluster, drawn.draw.stratum)


class _Stage(NamedTuple):
    positive: str
    people: Callable[[Truth], bool | None]
    judge: Callable[[Reading], bool | None]
    """None is an abstention."""
    reached: Callable[[Reading], bool] = lambda _: True


def fails(outcome: Outcome | None) -> bool | None:
    return None if outcome == "unscored" else outcome == "fail"


def applies(reading: Reading) -> bool | None:
    # The local judge took it for a near miss, and read on only because the label names the rule.
    if reading.raised and not reading.verdict.gated:
        return False
    outcome = reading.verdict.outcome
    return None if outcome == "unscored" else outcome != "not_applicable"


_OVERALL = _Stage("failure", lambda t: t.failed, lambda r: fails(r.verdict.outcome))
_STAGES = {
    "gate": _Stage("rule applies", lambda t: t.applies, lambda r: r.raised),
    "applies": _Stage("rule applies", lambda t: t.applies, applies),
    "local": _OVERALL._replace(reached=lambda r: r.verdict.stage == "local"),
    # The verdicts that the first judge settles hold none of its failures, so its votes are read.
    "screen": _OVERALL._replace(
        judge=lambda r: fails(r.screened), reached=lambda r: r.screened is not None
    ),
    "panel": _OVERALL._replace(reached=lambda r: r.verdict.stage == "panel"),
    "live": _OVERALL._replace(judge=lambda r: r.verdict.gated and fails(r.verdict.outcome)),
    "refusal": _Stage("refusal", lambda t: t.refused, lambda r: r.refused),
}


def overall(labelled: Labelled, drawn: Drawn = None) -> Agreement:
    return _measure(_OVERALL, labelled, drawn)


def by_stage(labelled: Labelled, drawn: Drawn = None) -> dict[str, Agreement]:
    """A stage that met no label is left out."""
    found = {name: _measure(stage, labelled, drawn) for name, stage in _STAGES.items()}
    return {name: each for name, each in found.items() if each.n or each.abstained}


def as_stored(drawn: Iterable[Reviewed]) -> Agreement:
    """With the verdicts that were drawn, which costs no judge."""
    pairs = [_drawn_pair(bool(x.truth.failed), x.draw.outcome == "fail", x) for x in drawn]
    return _agreement(_OVERALL.positive, pairs)


def _measure(stage: _Stage, labelled: Labelled, drawn: Drawn) -> Agreement:
    pairs = [
        _drawn_pair(said, stage.judge(reading), drawn[place])
        if drawn
        else _Pair(said, stage.judge(reading), label.weight, label.cluster or label.exchange)
        for place, (label, reading) in enumerate(labelled)
        if (said := stage.people(label.truth)) is not None and stage.reached(reading)
    ]
    return _agreement(stage.positive, pairs)


def _agreement(positive: str, pairs: Sequence[_Pair]) -> Agreement:
    strata = defaultdict(list)
    for said, judged, weight, cluster, stratum in pairs:
        if judged is not None:
            strata[stratum].append(Weighted(said, judged, weight, cluster))
    table = Confusion.of((each.said, each.judged) for own in strata.values() for each in own)
    figures = statistics.stratified(strata.values()) if any(strata) else _figures(strata[None])
    return Agreement(
        positive=positive,
        n=sum(table),
        **{name: found.value if found else None for name, found in figures.items()},
        intervals={name: (f.low, f.high) if f else None for name, f in figures.items()},
        abstained=len(pairs) - sum(table),
        counts=table._asdict(),
    )


def _figures(labels: Sequence[Weighted]) -> dict[str, Estimate | None]:
    return {
        "accuracy": statistics.accuracy(labels),
        "kappa": statistics.kappa(labels),
        "sensitivity": statistics.sensitivity(labels),
        "specificity": statistics.specificity(labels),
    }
