"""Which deployments there are to compare, and by which instrument and baseline."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from datetime import UTC, datetime
from typing import Literal, TypeVar

from msgspec import Struct

from evalgap.analytics.store import Database
from evalgap.analytics.store.clock import AT
from evalgap.analytics.store.tables.alerts import WINDOW
from evalgap.analytics.store.tables.exchanges import (
    EDITED,
    INCOMPLETE,
    PRODUCTION,
    UNANSWERED,
    current,
    of_exchanges,
)
from evalgap.analytics.store.tables.runs import Pin, baseline_at, list_pins, list_runs
from evalgap.records import Evidence
from evalgap.records.times import EPOCH, millis

T = TypeVar("T")
K = TypeVar("K", bound=Hashable)


_NEARLY_ALL = 0.9
_END = datetime.max.replace(tzinfo=UTC)
_READINGS = f"""
    SELECT deployment, source, run, instrument, any(evidence) AS evidence, count() AS ever,
        countIf({PRODUCTION}) AS exchanges, countIf(unreadable AND {PRODUCTION}) AS unreadable,
        maxIf({AT}, NOT {of_exchanges(UNANSWERED)}) AS latest,
        max(judged_at) AS judged_at,
        toBool((deployment, instrument) IN ({EDITED})) AS rules_edited
    FROM judgements FINAL
    WHERE expires > now() AND {current("1")} AND (
        source = 'production'
        OR source = 'eval' AND (deployment, run) IN (SELECT deployment, run FROM pins)
    )
    GROUP BY deployment, source, run, instrument
"""
_TRAFFIC = f"""
    SELECT deployment, count() AS ever, countIf({PRODUCTION}) AS exchanges,
        toBool(max(time) >= fromUnixTimestamp64Milli({{active:Int64}})) AS active,
        toBool(max({INCOMPLETE} OR hidden_history)) AS partial
    FROM exchanges FINAL WHERE source = 'production' AND expires > now() GROUP BY deployment
"""


class _InstrumentCounts(Struct, frozen=True):
    """What one instrument has read of one deployment's production, or of one of its runs."""

    deployment: str
    source: str
    run: str
    instrument: str
    evidence: Evidence
    ever: int
    exchanges: int
    """Of production, those in the window."""
    unreadable: int
    rules_edited: bool
    latest: int
    """The latest answered exchange's time, in milliseconds."""
    judged_at: datetime


class _Traffic(Struct, frozen=True):
    """One deployment's production, whatever read it."""

    deployment: str
    ever: int
    exchanges: int
    active: bool
    partial: bool


class DeploymentInfo(Struct, frozen=True, kw_only=True):
    """One deployment, before any verdict is read."""

    deployment: str
    instrument: str
    """The one that reads production now, even if an earlier one would give an answer."""
    evidence: Evidence
    pins: list[Pin]
    current: tuple[str, ...]
    """The baseline now."""
    comparable: set[str]
    """The pinned runs that this instrument has read."""
    importing: set[str]
    rules_edited: bool
    """Whether this instrument has read it with more than one set of rules."""
    ever: int
    exchanges: int
    """In the window, as the next is."""
    unreadable: int
    traffic: int | None
    """The window's exchanges, whatever read them. None if there has never been one."""
    active: bool = True
    """Whether it has traffic in the window, or in the alert's own. If not, no alert fires."""
    partial: bool = False
    """Whether any of its production lacks a whole answer or its history."""
    judged_by_others: bool = False
    """Whether it has production, of any age, that only other instruments have read."""
    baseline_is_read: bool = True
    """Whether this instrument has read nearly as much of the baseline as any other has."""

    @property
    def other_instruments(self) -> int:
        """The window's exchanges that only other instruments have read."""
        return max(0, (self.traffic or 0) - self.exchanges)

    @property
    def starts(self) -> set[int]:
        """When its baseline changed, in milliseconds."""
        return {millis(pin.applies_from) for pin in self.pins} | {0}

    def baseline(self, baseline_period: int) -> tuple[str, ...]:
        return baseline_at(
            [p for p in self.pins if millis(p.applies_from) <= baseline_period], _END
        )

    def flaw_in(
        self, runs: Sequence[str]
    ) -> Literal["unfinished_baseline", "instrument_mismatch"] | None:
        """A baseline must be whole, and have been read as production is."""
        if self.importing.intersection(runs):
            return "unfinished_baseline"
        return "instrument_mismatch" if self.comparable.isdisjoint(runs) else None


def find_deployments(db: Database, since: datetime = EPOCH) -> list[DeploymentInfo]:
    """Those with a baseline, or with traffic in the window or in the alert's own.

    The window only narrows their counts, so that it can hide no alert.
    """
    pins = group(list_pins(db), lambda pin: pin.deployment)
    readings = db.select(_InstrumentCounts, _READINGS, since=millis(since))
    found = _read_traffic(db, since)
    traffic = {each.deployment: each for each in found}
    busy = {each.deployment for each in found if each.active}
    live = group(
        (r for r in readings if r.source == "production" and r.deployment in busy),
        lambda r: r.deployment,
    )
    evals = group((r for r in readings if r.source == "eval"), lambda r: r.deployment)
    importing = group(
        (run for run in list_runs(db) if (run.origin, run.state) == ("import", "unfinished")),
        lambda run: run.deployment,
    )
    return [
        _subject(pins[name], evals[name], live[name], {r.name for r in importing[name]}, traffic)
        for name in sorted(evals.keys() | live.keys())
    ]


def production_traffic(db: Database, since: datetime) -> dict[str, int]:
    """The exchanges in the window, for each deployment that has ever had one."""
    return {each.deployment: each.exchanges for each in _read_traffic(db, since)}


def _read_traffic(db: Database, since: datetime) -> list[_Traffic]:
    active = min(since, datetime.now(UTC) - WINDOW)
    return db.select(_Traffic, _TRAFFIC, since=millis(since), active=millis(active))


def group(items: Iterable[T], key: Callable[[T], K]) -> defaultdict[K, list[T]]:
    groups: defaultdict[K, list[T]] = defaultdict(list)
    for item in items:
        groups[key(item)].append(item)
    return groups


def _subject(
    pins: list[Pin],
    evals: Sequence[_InstrumentCounts],
    live: Sequence[_InstrumentCounts],
    importing: set[str],
    traffic: dict[str, _Traffic],
) -> DeploymentInfo:
    now = baseline_at(pins, _END)
    evals_now = [reading for reading in evals if reading.run in now]
    instruments = {reading.instrument for reading in evals_now}
    chosen = max(
        live or evals_now or evals,
        key=lambda r: (r.latest, r.instrument in instruments, r.judged_at),
    )
    read = [reading for reading in live if reading.instrument == chosen.instrument]
    ever, own = sum(reading.ever for reading in read), traffic.get(chosen.deployment)
    sizes = (max(r.ever for r in run) for run in group(evals_now, lambda r: r.run).values())
    baseline = sum(r.ever for r in evals_now if r.instrument == chosen.instrument)
    return DeploymentInfo(
        deployment=chosen.deployment,
        instrument=chosen.instrument,
        evidence=chosen.evidence,
        pins=pins,
        current=now,
        comparable={r.run for r in evals if r.instrument == chosen.instrument},
        importing=importing,
        rules_edited=chosen.rules_edited,
        ever=ever,
        exchanges=sum(reading.exchanges for reading in read),
        unreadable=sum(reading.unreadable for reading in read),
        traffic=own.exchanges if own else None,
        active=bool(own and own.active),
        partial=bool(own and own.partial),
        judged_by_others=bool(own and own.ever > ever),
        baseline_is_read=baseline >= _NEARLY_ALL * sum(sizes),
    )
