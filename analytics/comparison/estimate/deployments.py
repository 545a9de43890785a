"""Lists the deployments to compare, each with its instrument and baseline."""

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

_MIN_BASELINE_JUDGED = 0.9
_END_OF_TIME = datetime.max.replace(tzinfo=UTC)
_INSTRUMENT_COUNTS = f"""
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
    """What one instrument has judged of one deployment's production, or of one of its runs."""

    deployment: str
    source: str
    run: str
    instrument: str
    evidence: Evidence
    ever: int
    """The number of exchanges of any age."""
    exchanges: int
    """The number of production exchanges in the window."""
    unreadable: int
    rules_edited: bool
    latest: int
    """The latest answered exchange's time, in milliseconds."""
    judged_at: datetime


class _Traffic(Struct, frozen=True):
    """One deployment's production exchanges, whichever instrument judged them."""

    deployment: str
    ever: int
    exchanges: int
    active: bool
    partial: bool


class DeploymentInfo(Struct, frozen=True, kw_only=True):
    """What is known of a deployment before any verdict is loaded."""

    deployment: str
    instrument: str
    """The instrument that judges production now, even if only an earlier one could be compared."""
    evidence: Evidence
    pins: list[Pin]
    current: tuple[str, ...]
    """The runs that are the baseline now."""
    comparable: set[str]
    """The pinned runs that this instrument has judged."""
    importing: set[str]
    """The runs whose import has not finished."""
    rules_edited: bool
    """Whether this instrument has judged the deployment with more than one set of rules."""
    ever: int
    """The production exchanges of any age that this instrument has judged."""
    exchanges: int
    """How many of those are in the window."""
    unreadable: int
    """How many of those the gate could not read."""
    traffic: int | None
    """The window's exchanges under any instrument. None if it has never had any traffic."""
    active: bool = True
    """Whether it has traffic in this window or in the alert's. If not, no alert fires."""
    partial: bool = False
    """Whether any production exchange has an incomplete answer or hidden history."""
    judged_by_others: bool = False
    """Whether it has production, of any age, that only other instruments have judged."""
    baseline_is_read: bool = True
    """Whether this instrument has judged nearly as much of the baseline as any other has."""

    @property
    def other_instruments(self) -> int:
        """The number of exchanges in the window that only other instruments have judged."""
        return max(0, (self.traffic or 0) - self.exchanges)

    @property
    def starts(self) -> set[int]:
        """The start of each baseline period, in milliseconds. A pin begins a new period."""
        return {millis(pin.applies_from) for pin in self.pins} | {0}

    def baseline(self, baseline_period: int) -> tuple[str, ...]:
        """The runs that were the baseline in the period that starts at this time."""
        return baseline_at(
            [p for p in self.pins if millis(p.applies_from) <= baseline_period], _END_OF_TIME
        )

    def flaw_in(
        self, runs: Sequence[str]
    ) -> Literal["unfinished_baseline", "instrument_mismatch"] | None:
        """Why these runs cannot be compared with production, or None if they can."""
        if self.importing.intersection(runs):
            return "unfinished_baseline"
        return "instrument_mismatch" if self.comparable.isdisjoint(runs) else None


def find_deployments(db: Database, since: datetime = EPOCH) -> list[DeploymentInfo]:
    """The deployments that have a baseline, or traffic in this window or in the alert's.

    `since` only narrows their counts, so that a short window cannot hide an alert.
    """
    pins = group(list_pins(db), lambda pin: pin.deployment)
    counts = db.select(_InstrumentCounts, _INSTRUMENT_COUNTS, since=millis(since))
    found = _read_traffic(db, since)
    traffic = {each.deployment: each for each in found}
    busy = {each.deployment for each in found if each.active}
    live = group(
        (r for r in counts if r.source == "production" and r.deployment in busy),
        lambda r: r.deployment,
    )
    evals = group((r for r in counts if r.source == "eval"), lambda r: r.deployment)
    importing = group(
        (run for run in list_runs(db) if (run.origin, run.state) == ("import", "unfinished")),
        lambda run: run.deployment,
    )
    return [
        _deployment_info(
            pins[name], evals[name], live[name], {r.name for r in importing[name]}, traffic
        )
        for name in sorted(evals.keys() | live.keys())
    ]


def production_traffic(db: Database, since: datetime) -> dict[str, int]:
    """The exchanges in the window, for each deployment that has ever had one."""
    return {each.deployment: each.exchanges for each in _read_traffic(db, since)}


def _read_traffic(db: Database, since: datetime) -> list[_Traffic]:
    active = min(since, datetime.now(UTC) - WINDOW)
    return db.select(_Traffic, _TRAFFIC, since=millis(since), active=millis(active))


def _deployment_info(
    pins: list[Pin],
    evals: Sequence[_InstrumentCounts],
    live: Sequence[_InstrumentCounts],
    importing: set[str],
    traffic: dict[str, _Traffic],
) -> DeploymentInfo:
    now = baseline_at(pins, _END_OF_TIME)
    evals_now = [each for each in evals if each.run in now]
    instruments = {each.instrument for each in evals_now}
    chosen = max(
        live or evals_now or evals,
        key=lambda r: (r.latest, r.instrument in instruments, r.judged_at),
    )
    read = [each for each in live if each.instrument == chosen.instrument]
    ever, own = sum(each.ever for each in read), traffic.get(chosen.deployment)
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
        exchanges=sum(each.exchanges for each in read),
        unreadable=sum(each.unreadable for each in read),
        traffic=own.exchanges if own else None,
        active=bool(own and own.active),
        partial=bool(own and own.partial),
        judged_by_others=bool(own and own.ever > ever),
        baseline_is_read=baseline >= _MIN_BASELINE_JUDGED * sum(sizes),
    )


def group(items: Iterable[T], key: Callable[[T], K]) -> defaultdict[K, list[T]]:
    groups: defaultdict[K, list[T]] = defaultdict(list)
    for item in items:
        groups[key(item)].append(item)
    return groups
