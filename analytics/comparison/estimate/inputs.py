"""Loads what production is compared with: the baseline, people's labels and the allowance."""

from collections.abc import Iterator, Mapping, Sequence
from datetime import datetime
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from evalgap.analytics.comparison.estimate.aggregates import (
    Aggregate,
    eval_aggregates,
    eval_parts,
    undecided_share,
)
from evalgap.analytics.comparison.estimate.deployments import DeploymentInfo, group
from evalgap.analytics.comparison.estimate.expected import BaselinePart
from evalgap.analytics.comparison.estimate.judge_error import (
    Allowance,
    Correction,
    JudgeErrors,
    LabelledVerdict,
    look_alike_error,
)
from evalgap.analytics.comparison.estimate.queries import (
    PASS,
    QueryBatch,
    ScanStats,
    clustered,
    prescan,
    query_batches,
)
from evalgap.analytics.store import Database
from evalgap.analytics.store.tables.labels import REVIEW_SET
from evalgap.analytics.store.tables.reviews import (
    Reviewed,
    ReviewSource,
    ReviewSubject,
    read_reviewed,
)
from evalgap.settings import GapSettings

_LABELS = """
    SELECT label_set, exchange, rule, applies, passed FROM labels FINAL
    WHERE deployment IN {deployments:Array(String)} AND source IN ('eval', 'production')
        AND expires > now() AND (passed IS NOT NULL OR NOT applies)
    ORDER BY exchange, rule, label_set != {queue:String}, label_set, copy
"""
# People label the first choice.
_LABELLED = f"""
    SELECT * FROM (%s)
    WHERE exchange IN (SELECT exchange FROM labels) AND choice = 0 AND result <= {PASS}
"""
_VERDICTS = """
    SELECT deployment, exchange, rule, result, full_weight AS weight, at, unit FROM (%s)
    ORDER BY exchange, rule
"""
_RATES = f"""
    SELECT deployment, sumIf(full_weight, result = {PASS}) / sum(full_weight) AS rate FROM (%s)
    WHERE result <= {PASS} AND full_weight > 0 AND %s GROUP BY deployment
"""
# Rules with no baseline are not in the gap, and a judge's errors on them may be quite different.
_COVERED = f"""
    SELECT * FROM (%(live)s) WHERE (deployment, rule, rule_version) IN (
        SELECT deployment, rule, rule_version FROM (%(evals)s) WHERE result <= {PASS}
    ) OR deployment NOT IN (SELECT deployment FROM (%(evals)s) WHERE result <= {PASS})
"""
_WHEN_LABELLED = """
    at BETWEEN transform(deployment, {named:Array(String)}, {first:Array(Int64)}, toInt64(0))
        AND transform(deployment, {named:Array(String)}, {last:Array(Int64)}, toInt64(0))
"""
_PERIOD_MARGIN_MS = 3_600_000
"""The labelled period is widened by this much, or a run of failures would hold no passes."""


class _Label(Struct):
    label_set: str
    exchange: str
    rule: str
    applies: bool | None
    passed: bool | None


class _Verdict(Struct):
    deployment: str
    exchange: str
    rule: str
    result: int
    weight: float
    at: int
    unit: int

    @property
    def subject(self) -> ReviewSubject:
        return self.exchange, self.rule


class _Rate(Struct):
    deployment: str
    rate: float


class LabelledSide(NamedTuple):
    """The labels of one deployment's baseline, or of its production."""

    labels: Sequence[LabelledVerdict]
    rate: float
    """The judged pass rate of the verdicts that they were drawn from."""


class GapInputs(Struct, frozen=True, kw_only=True):
    """Everything that one deployment's production is compared with."""

    info: DeploymentInfo
    scan: ScanStats
    aggregates: Sequence[Aggregate]
    """The baseline's totals. Like `parts`, they cover every run that has ever been pinned."""
    parts: Sequence[BaselinePart]
    correction: Correction | None
    allowance: Allowance

    @property
    def usable(self) -> bool:
        return not self.info.flaw_in(self.info.current)


class InputBatch(NamedTuple):
    """The inputs of the deployments that are queried together."""

    query: QueryBatch
    inputs: list[GapInputs]


def read_inputs(
    db: Database, settings: GapSettings, infos: Sequence[DeploymentInfo], since: datetime
) -> Iterator[InputBatch]:
    for unread in query_batches(infos, since):
        query, scans = prescan(db, unread, settings)
        aggregates, parts = eval_aggregates(db, query), eval_parts(db, query)
        corrections = find_corrections(db, query)
        inputs = []
        for info in query.infos:
            name = info.deployment
            now = [agg for agg in aggregates[name] if agg.run in info.current]
            correction = corrections.get(name)
            allowance = Allowance(
                look_alike_error(settings, info.evidence),
                undecided_share(now),
                *(correction.false_gaps() if correction else ()),
            )
            inputs.append(
                GapInputs(
                    info=info,
                    scan=scans[name],
                    aggregates=aggregates[name],
                    parts=parts[name],
                    correction=correction,
                    allowance=allowance,
                )
            )
        yield InputBatch(query, inputs)


def counted_rows(query: QueryBatch, source: ReviewSource) -> str:
    """SQL for the verdicts whose labels correct a gap.

    With no baseline yet, that is all of them.
    """
    evals, live = query.rows("eval"), query.rows("history")
    return evals if source == "eval" else _COVERED % {"live": live, "evals": evals}


def find_corrections(db: Database, query: QueryBatch) -> dict[str, Correction]:
    """The correction of each deployment that has enough labels on both sides."""
    evals, live = (
        {name: errors for name, side in sides.items() if (errors := JudgeErrors.of(*side))}
        for sides in find_labels(db, query)
    )
    return {name: Correction(evals[name], live[name]) for name in evals.keys() & live.keys()}


def find_labels(
    db: Database, query: QueryBatch
) -> tuple[dict[str, LabelledSide], dict[str, LabelledSide]]:
    """The baselines' labels and production's labels, each by deployment."""
    found = query.select(db, _Label, _LABELS, queue=REVIEW_SET)
    if not (labels := group(found, lambda label: label.exchange)):
        return {}, {}
    drawn = read_reviewed(db) if any(label.label_set == REVIEW_SET for label in found) else {}
    return _labelled_side(db, query, "eval", labels, drawn), _labelled_side(
        db, query, "production", labels, drawn
    )


def _labelled_side(
    db: Database,
    query: QueryBatch,
    source: ReviewSource,
    labels: dict[str, list[_Label]],
    drawn: Mapping[ReviewSubject, Reviewed],
) -> dict[str, LabelledSide]:
    rows = counted_rows(query, source)
    found = query.select(db, _Verdict, _VERDICTS % clustered(_LABELLED % rows))
    if not (verdicts := group(found, lambda verdict: verdict.deployment)):
        return {}
    rates = query.select(
        db,
        _Rate,
        _RATES % (rows, "1" if source == "eval" else _WHEN_LABELLED),
        named=list(verdicts),
        first=[min(v.at for v in own) - _PERIOD_MARGIN_MS for own in verdicts.values()],
        last=[max(v.at for v in own) + _PERIOD_MARGIN_MS for own in verdicts.values()],
    )
    return {
        row.deployment: LabelledSide(
            list(_match_labels(_reweighted(verdicts[row.deployment], drawn), labels)), row.rate
        )
        for row in rates
    }


def _reweighted(
    verdicts: Sequence[_Verdict], drawn: Mapping[ReviewSubject, Reviewed]
) -> list[_Verdict]:
    """The verdicts, reweighted to undo the review queue's over-sampling of one outcome.

    Stratifying by verdict undoes it too, but only until another instrument judges the exchanges:
    its labelled passes then hold too many that the first instrument failed. The mean weight is
    kept, so that labels from files count as much as before.
    """
    factors: dict[ReviewSubject, float] = {}
    for own in group(verdicts, lambda verdict: verdict.result).values():
        sizes = {v.subject: drawn[v.subject].stands_for for v in own if v.subject in drawn}
        total = sum(sizes.values())
        factors |= {key: size * len(sizes) / total for key, size in sizes.items()}
    return [replace(v, weight=v.weight * factors.get(v.subject, 1)) for v in verdicts]


def _match_labels(
    verdicts: Sequence[_Verdict], labels: dict[str, list[_Label]]
) -> Iterator[LabelledVerdict]:
    """Pair each verdict with its first label.

    A label that names no rule is used only if its exchange has exactly one verdict.
    """
    for exchange, own in group(verdicts, lambda verdict: verdict.exchange).items():
        for verdict in own:
            rules = (verdict.rule, "") if len(own) == 1 else (verdict.rule,)
            found = (x for rule in rules for x in labels.get(exchange, ()) if x.rule == rule)
            if label := next(found, None):
                applies, passed = label.applies is not False, bool(label.passed)
                yield LabelledVerdict(
                    verdict.result == PASS, applies, passed, verdict.weight, verdict.unit
                )
