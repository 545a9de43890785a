"""Runs the rule on stored verdicts. The worker, `gap` and `backtest` all come through here."""

import hashlib
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import datetime, timedelta
from typing import NamedTuple, get_args

import msgspec
import numpy as np

from evalgap.analytics.alerts.history import History, numbered, read_latest
from evalgap.analytics.alerts.rejudging import rejudging
from evalgap.analytics.alerts.replay import Episode, episodes
from evalgap.analytics.alerts.rule import DEPLOYMENT, Finding, Rule
from evalgap.analytics.alerts.schedule import LONGEST, stretch
from evalgap.analytics.alerts.stream import Spread
from evalgap.analytics.gap.allowance import Allowance
from evalgap.analytics.gap.basis import Basis, Batch
from evalgap.analytics.gap.census import Trait
from evalgap.analytics.gap.forecast import Forecast, Stratum
from evalgap.analytics.store import Database
from evalgap.analytics.store.alerts import Alert, Mark, Memory
from evalgap.analytics.store.clock import is_future
from evalgap.records.times import EPOCH
from evalgap.settings import GapSettings

_MOST_ROWS = 300_000


class Recalled(NamedTuple):
    """One deployment's alert, brought up to date."""

    memories: list[Memory]
    """The latest firing of each kind, for the next evaluation to carry on from."""
    alert: Alert | None
    held: bool = False
    """It fires only because what has been judged again is too little to say otherwise."""
    history: History | None = None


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
) -> dict[str, Recalled]:
    histories = latest_histories(db, batch)
    return {
        name: update(db, settings, basis, histories.get(name), memories.get(name, []))
        for basis in batch.bases
        for name in [basis.subject.deployment]
    }


def update(
    db: Database,
    settings: GapSettings,
    basis: Basis,
    history: History | None,
    memories: list[Memory],
) -> Recalled:
    """Bring a deployment's remembered firings up to date. Not knowing is no recovery."""
    subject = basis.subject
    if not subject.active:
        # Its memory is kept, so that the firing goes on if traffic comes back.
        return Recalled(memories, None)
    found = firings(basis, settings, history, memories) if history else ()
    latest = {memory.alert.kind: memory for memory, _ in found}
    watched = {"gap": subject.pins, "floor": settings.floor_for(subject.deployment)}
    digest, held = _digest(basis, settings), set()
    for last in (each for each in memories if each.alert.firing and watched[each.alert.kind]):
        kind, now = last.alert.kind, latest.get(last.alert.kind)
        if kind == "gap" and not basis.usable:
            kept = True
        elif now and (now.alert.firing or last.basis == digest):
            kept = False
        elif (progress := rejudging(db, basis, history, last.alert)) == "stopped":
            kept = not (history and _has_recovered(basis, settings, history, last))
        else:
            kept = progress == "running"
        if kept:
            latest[kind] = last
            held.add(kind)
    alert = standing(memories := list(latest.values()))
    return Recalled(memories, alert, bool(alert and alert.kind in held), history)


def _has_recovered(basis: Basis, settings: GapSettings, history: History, last: Memory) -> bool:
    """Whether the verdicts at hand show a recovery, where those that fired cannot be read."""
    alert = last.alert
    for rule in rules_of(basis, settings, history):
        if rule.kind != alert.kind or not len(history.verdicts):
            continue
        everything = Spread(rule.stream, stretch(history.offset, rule.stream.count))
        # A model version or system prompt may have gone, but a rule must have been asked about.
        asked = rule.groups(everything, alert.by, alert.name).n.any()
        if (asked or alert.by in get_args(Trait)) and (
            rule.groups(everything, DEPLOYMENT).n.sum() >= alert.verdicts
        ):
            return next(episodes(rule, known=_finding(last, history, 0))).resolved is not None
    return False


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
        # The verdicts that a mark in the future stands for have been dated anew.
        if last and last.basis == digest and not is_future(_time(last.latest_mark)):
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
        return _time(history.mark(count))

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


def _time(mark: Mark) -> datetime:
    return EPOCH + timedelta(milliseconds=mark[0])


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
