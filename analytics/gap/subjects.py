"""Which deployments there are to compare, and by which instrument and baseline."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from datetime import UTC, datetime
from typing import Any, Literal, TypeVar

from msgspec import Struct

from evalgap.analytics.store import Database
from evalgap.analytics.store.exchanges import EDITED, current
from evalgap.analytics.store.runs import Pin, baseline_at, list_pins, list_runs
from evalgap.records import Evidence
from evalgap.records.times import EPOCH, millis

T = TypeVar("T")
K = TypeVar("K", bound=Hashable)

PRODUCTION = "source = 'production' AND time >= fromUnixTimestamp64Milli({since:Int64})"
EVAL = "source = 'eval' AND run IN {runs:Array(String)}"


class Reading(Struct, frozen=True):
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
    latest: datetime
    """The latest exchange's time. One dated in the future counts from when it was stored."""
    judged_at: datetime


class Subject(Struct, frozen=True, kw_only=True):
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

    @property
    def starts(self) -> set[int]:
        """When its baseline changed, in milliseconds."""
        return {millis(pin.applies_from) for pin in self.pins} | {0}

    def baseline(self, era: int) -> tuple[str, ...]:
        return baseline_at([p for p in self.pins if millis(p.applies_from) <= era], _END)

    def flaw_in(
        self, runs: Sequence[str]
    ) -> Literal["unfinished_baseline", "instrument_mismatch"] | None:
        """A baseline must be whole, and have been read as production is."""
        if self.importing.intersection(runs):
            return "unfinished_baseline"
        return "instrument_mismatch" if self.comparable.isdisjoint(runs) else None


_END = datetime.max.replace(tzinfo=UTC)
_READINGS = f"""
    SELECT deployment, source, run, instrument, any(evidence) AS evidence, count() AS ever,
        countIf({PRODUCTION}) AS exchanges, countIf(unreadable AND {PRODUCTION}) AS unreadable,
        max(least(time, judged_at)) AS latest, max(judged_at) AS judged_at,
        toBool((deployment, instrument) IN ({EDITED})) AS rules_edited
    FROM judgements FINAL
    WHERE expires > now() AND {current("1")} AND (
        source = 'production'
        OR source = 'eval' AND (deployment, run) IN (SELECT deployment, run FROM pins)
    )
    GROUP BY deployment, source, run, instrument
"""


def find_subjects(db: Database, since: datetime = EPOCH) -> list[Subject]:
    """Those with a baseline, or with traffic in the window."""
    pins = group(list_pins(db), lambda pin: pin.deployment)
    readings = db.select(Reading, _READINGS, since=millis(since))
    live = group((r for r in readings if r.exchanges), lambda r: r.deployment)
    evals = group((r for r in readings if r.source == "eval"), lambda r: r.deployment)
    traffic = production_traffic(db, since)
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
    sql = f"""
        SELECT deployment, countIf({PRODUCTION}) AS n FROM exchanges FINAL
        WHERE source = 'production' AND expires > now() GROUP BY deployment
    """
    return {
        row["deployment"]: row["n"] for row in db.select(dict[str, Any], sql, since=millis(since))
    }


def group(items: Iterable[T], key: Callable[[T], K]) -> defaultdict[K, list[T]]:
    groups: defaultdict[K, list[T]] = defaultdict(list)
    for item in items:
        groups[key(item)].append(item)
    return groups


def _subject(
    pins: list[Pin],
    evals: Sequence[Reading],
    live: Sequence[Reading],
    importing: set[str],
    traffic: dict[str, int],
) -> Subject:
    now = baseline_at(pins, _END)
    evals_now = [reading for reading in evals if reading.run in now]
    instruments = {reading.instrument for reading in evals_now}
    chosen = max(
        live or evals_now or evals,
        key=lambda r: (r.latest, r.instrument in instruments, r.judged_at),
    )
    read = [reading for reading in live if reading.instrument == chosen.instrument]
    return Subject(
        deployment=chosen.deployment,
        instrument=chosen.instrument,
        evidence=chosen.evidence,
        pins=pins,
        current=now,
        comparable={r.run for r in evals if r.instrument == chosen.instrument},
        importing=importing,
        rules_edited=chosen.rules_edited,
        ever=sum(reading.ever for reading in read),
        exchanges=sum(reading.exchanges for reading in read),
        unreadable=sum(reading.unreadable for reading in read),
        traffic=traffic.get(chosen.deployment),
    )
