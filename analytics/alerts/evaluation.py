"""Runs the rule on stored verdicts. The worker, `gap` and `backtest` all come through here."""

import hashlib
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import datetime, timedelta

import msgspec
import numpy as np

from evalgap.analytics.alerts.history import History, numbered, read_latest
from evalgap.analytics.alerts.replay import Episode, episodes
from evalgap.analytics.alerts.rule import Finding, Rule
from evalgap.analytics.alerts.schedule import LONGEST
from evalgap.analytics.gap.allowance import Allowance
from evalgap.analytics.gap.basis import Basis, Batch
from evalgap.analytics.gap.forecast import Forecast, Stratum
from evalgap.analytics.store import Database
from evalgap.analytics.store.alerts import Alert, Kind, Memory
from evalgap.records.times import EPOCH
from evalgap.settings import GapSettings

_MOST_ROWS = 300_000


def rows_needed(batch: Batch) -> int:
    """For twice the longest window of verdicts, with the other rows that lie between them."""
    totals = [basis.census.production for basis in batch.bases]
    return min(_MOST_ROWS, max(2 * LONGEST * (t.rows + 1) // (t.verdicts + 1) for t in totals))


def latest_histories(db: Database, batch: Batch) -> dict[str, History]:
    histories = read_latest(db, batch.panel, most := rows_needed(batch))
    for basis in batch.bases:
        history = histories.get(name := basis.subject.deployment)
        if history and len(history.result) == most:
            before = basis.census.production.verdicts - len(history.verdicts)
            histories[name] = replace(history, offset=max(0, before))
    return histories


def recall(
    db: Database, settings: GapSettings, batch: Batch, memories: dict[str, list[Memory]]
) -> dict[str, list[Memory]]:
    """For each deployment, the latest firing of each kind, brought up to date."""
    found = {}
    histories = latest_histories(db, batch)
    for basis in batch.bases:
        name = basis.subject.deployment
        latest: dict[Kind, Memory] = {}
        if basis.subject.pins and not basis.usable:
            # Not knowing is no recovery.
            latest = {m.alert.kind: m for m in memories.get(name, []) if m.alert.kind == "gap"}
            found[name] = list(latest.values())
        if history := histories.get(name):
            latest |= {
                memory.alert.kind: memory
                for memory, _ in firings(basis, settings, history, memories.get(name, []))
            }
            found[name] = list(latest.values())
    return found


def standing(memories: Sequence[Memory]) -> Alert | None:
    """The alert that fires, a gap before a floor; or else the one that fired last."""
    alerts = [memory.alert for memory in memories]
    firing = (alert for alert in sorted(alerts, key=lambda a: a.kind != "gap") if alert.firing)
    return next(firing, None) or max(alerts, key=lambda a: a.resolved or EPOCH, default=None)


def firings(
    basis: Basis, settings: GapSettings, history: History, memories: Sequence[Memory]
) -> Iterator[tuple[Memory, Episode | None]]:
    """Of each kind in order, from the remembered one on. One that was over has no episode."""
    if not len(history.verdicts):
        return
    digest = _digest(basis, settings)
    # A window that is cut short by the rows at hand would be a test that nobody paid for.
    after = history.offset and history.offset + min(LONGEST, len(history.verdicts) // 2)
    for rule in rules_of(basis, settings, history):
        last = next((memory for memory in memories if memory.alert.kind == rule.kind), None)
        known, earliest, start = None, 0, after
        if last and last.basis == digest:
            if last.recovery:
                earliest, resolved = map(history.count, last.recovery)
                start = max(start, resolved)
                yield last, None
            else:
                known = _finding(last, history, after)
        for episode in episodes(rule, start, earliest=earliest, known=known):
            memory = _memory(episode, history, digest)
            if last and last.alert.firing and (known or memory.alert.firing):
                memory = _continued(last, memory, same_finding=episode.finding == known)
                last = None
            known = None
            yield memory, episode


def rules_of(basis: Basis, settings: GapSettings, history: History) -> Iterator[Rule]:
    subject, kinds = basis.subject, history.kinds
    # A run that is half imported predicts nothing yet.
    runs = {era: subject.baseline(era) for era in {kind.era for kind in kinds}}
    runs = {era: own for era, own in runs.items() if subject.importing.isdisjoint(own)}
    strata, places = numbered(
        Stratum(runs.get(k.era, ()), k.rule, k.rule_version, k.turns, k.length) for k in kinds
    )
    stream = history.stream(places)
    if basis.parts:
        tolerances = np.array([settings.tolerance_for(kind.severity) for kind in kinds])
        yield Rule(
            stream=stream,
            against=Forecast(basis.parts, strata),
            tolerance=tolerances[history.traits],
            allowance=basis.allowance,
            false_alarms=settings.false_alarms,
            horizon=settings.horizon,
        )
    if floor := settings.floor_for(subject.deployment):
        labels = basis.correction
        yield Rule(
            stream=stream,
            against=labels.as_judged(floor) if labels else floor,
            tolerance=np.zeros(len(history.result)),
            allowance=Allowance(0 if labels else basis.allowance.look_alike_error),
            false_alarms=settings.false_alarms,
            horizon=settings.horizon,
        )


def _finding(memory: Memory, history: History, after: int) -> Finding:
    """One that has slid out of reach is taken to have been made on the oldest rows at hand."""
    alert, (start, end) = memory.alert, map(history.count, memory.stretch)
    end = max(end, after, history.offset + 1)
    return Finding(min(start, end - 1), end, alert.by, alert.name, alert.gap, margin=0)


def _memory(episode: Episode, history: History, digest: str) -> Memory:
    def time(count: int) -> datetime:
        return EPOCH + timedelta(milliseconds=history.mark(count)[0])

    kind, fired, finding, resolved, recovered = episode
    recovery = None
    if resolved is not None and recovered is not None:
        recovery = history.mark(recovered), history.mark(resolved)
    alert = Alert(
        kind=kind,
        firing=resolved is None,
        since=time(fired),
        resolved=None if resolved is None else time(resolved),
        by=finding.by,
        name=finding.name,
        gap=finding.gap,
        verdicts=finding.end - finding.start,
        first_verdict=time(finding.start + 1),
    )
    stretch = history.mark(finding.start), history.mark(finding.end)
    return Memory(alert=alert, basis=digest, stretch=stretch, recovery=recovery)


def _continued(last: Memory, now: Memory, *, same_finding: bool) -> Memory:
    """A firing keeps its start, so that nobody is paged twice for it."""
    if same_finding:
        alert = msgspec.structs.replace(
            last.alert, firing=now.alert.firing, resolved=now.alert.resolved
        )
        return msgspec.structs.replace(last, alert=alert, recovery=now.recovery)
    alert = msgspec.structs.replace(now.alert, since=last.alert.since)
    return msgspec.structs.replace(now, alert=alert)


def _digest(basis: Basis, settings: GapSettings) -> str:
    subject, correction = basis.subject, basis.correction
    held_against = (
        subject.instrument,
        subject.pins,
        sorted(subject.importing & {pin.run for pin in subject.pins}),
        sorted((c.run, c.rule, c.rule_version, c.n, round(c.passed, 3)) for c in basis.cells),
        correction and [(side.n, side.shares.round(3).tolist()) for side in correction],
        settings.floor_for(subject.deployment),
        settings.model_dump(exclude={"every_seconds", "floors", "clear_below", "min_coverage"}),
    )
    return hashlib.sha256(msgspec.json.encode(held_against, order="sorted")).hexdigest()[:16]
