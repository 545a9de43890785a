"""Runs the rule on stored verdicts. The worker, `gap` and `backtest` all come through here.

Gaps that the alert's safeguards hold back. They warn, and never page.

Whether a new instrument, or edited rules, have read enough to say that a firing is over.
"""

import dataclasses
import hashlib
from collections.abc import Iterator, Sequence
from datetime import UTC, datetime, timedelta
from typing import Literal, NamedTuple, get_args

import msgspec
import numpy as np
from msgspec import Struct
from msgspec.structs import replace

from evalgap.analytics.comparison.estimate.compare import Compared
from evalgap.analytics.comparison.estimate.expected import ExpectedRates, Stratum
from evalgap.analytics.comparison.estimate.inputs import GapInputs, InputBatch
from evalgap.analytics.comparison.estimate.judge_error import LIKELY_CONCENTRATION, Allowance
from evalgap.analytics.comparison.estimate.queries import QueryBatch, Trait
from evalgap.analytics.comparison.sequential.episodes import Episode, episodes
from evalgap.analytics.comparison.sequential.history import History, numbered, read_latest
from evalgap.analytics.comparison.sequential.test import DEPLOYMENT, FailedWindow, SequentialTest
from evalgap.analytics.comparison.sequential.windows import MAX_WINDOW, WindowRows, single_window
from evalgap.analytics.store import Database
from evalgap.analytics.store.clock import is_future
from evalgap.analytics.store.tables.alerts import Alert, AlertState, VerdictPosition, WarningReason
from evalgap.records.times import EPOCH, millis
from evalgap.settings import GapSettings

_RejudgeProgress = Literal["done", "running", "stopped"]
"""`stopped` is for work that has paused or cannot go on, as when the text has expired."""

_PAUSE = timedelta(minutes=10)

_OWN = "source = 'production' AND deployment = {deployment:String} AND expires > now()"
_JUDGED = f"FROM judgements WHERE {_OWN} AND instrument = {{instrument:String}}"
_UNJUDGED = f"""
    SELECT 1 AS found FROM exchanges
    WHERE {_OWN} AND time >= fromUnixTimestamp64Milli({{since:Int64}}) AND error = ''
        AND cityHash64(id) NOT IN (SELECT cityHash64(exchange) {_JUDGED})
    LIMIT 1
"""
# An exchange was judged again if it is older than the first use of the instrument and its rules.
_LAST_REJUDGED = f"""
    WITH (SELECT argMax(ruleset, judged_at) {_JUDGED}) AS latest_rules,
        (SELECT min(judged_at) {_JUDGED} AND ruleset = latest_rules) AS first_use
    SELECT max(judged_at) AS time {_JUDGED} AND ruleset = latest_rules
        AND judgements.time < first_use
"""


_MOST_ROWS = 300_000


class _Last(Struct):
    time: datetime


def rejudging(
    db: Database, inputs: GapInputs, history: History | None, alert: Alert
) -> _RejudgeProgress:
    """How far the baseline, and production since the alert's first verdict, have been read."""
    info, since = inputs.info, millis(alert.first_verdict)
    given = {"deployment": info.deployment, "instrument": info.instrument}
    baseline_behind = alert.kind == "gap" and (
        not info.baseline_is_read or _versions_differ(inputs, history, since)
    )
    if not (baseline_behind or info.judged_by_others):
        return "done"
    [last] = db.select(_Last, _LAST_REJUDGED, **given)
    if abs(datetime.now(UTC) - last.time) < _PAUSE:
        return "running"
    if baseline_behind or db.select(dict[str, int], _UNJUDGED, since=since, **given):
        return "stopped"
    return "done"


def _versions_differ(inputs: GapInputs, history: History | None, since: int) -> bool:
    """Whether the baseline and production since then hold two versions of one of its rules."""
    versions = {(c.rule, c.rule_version) for c in inputs.aggregates if c.run in inputs.info.current}
    rules = {rule for rule, _ in versions}
    if history:
        kinds = (history.kinds[k] for k in set(history.traits[history.marks[:, 0] >= since]))
        versions |= {(kind.rule, kind.rule_version) for kind in kinds if kind.rule in rules}
    return len(versions) > len(rules)


class AlertUpdate(NamedTuple):
    """One deployment's alert, brought up to date."""

    states: list[AlertState]
    """The latest firing of each kind, for the next evaluation to carry on from."""
    alert: Alert | None
    held: bool = False
    """It fires only because what has been judged again is too little to say otherwise."""
    history: History | None = None


def rows_needed(batch: InputBatch) -> int:
    """For twice the longest window of verdicts, with the other rows that lie between them."""
    totals = [inputs.scan.production for inputs in batch.inputs]
    return min(_MOST_ROWS, max(2 * MAX_WINDOW * (t.rows + 1) // (t.verdicts + 1) for t in totals))


def latest_histories(db: Database, batch: InputBatch) -> dict[str, History]:
    histories = read_latest(db, batch.query, most := rows_needed(batch))
    for inputs in batch.inputs:
        history = histories.get(name := inputs.info.deployment)
        if history and len(history.result) == most:
            before = inputs.scan.production.verdicts - len(history.verdicts)
            histories[name] = dataclasses.replace(history, offset=max(0, before))
    return histories


def update_states(
    db: Database, settings: GapSettings, batch: InputBatch, states: dict[str, list[AlertState]]
) -> dict[str, AlertUpdate]:
    histories = latest_histories(db, batch)
    return {
        name: update_state(db, settings, inputs, histories.get(name), states.get(name, []))
        for inputs in batch.inputs
        for name in [inputs.info.deployment]
    }


def update_state(
    db: Database,
    settings: GapSettings,
    inputs: GapInputs,
    history: History | None,
    states: list[AlertState],
) -> AlertUpdate:
    """Bring a deployment's remembered firings up to date. Not knowing is no recovery."""
    info = inputs.info
    if not info.active:
        # Its memory is kept, so that the firing goes on if traffic comes back.
        return AlertUpdate(states, None)
    found = firings(inputs, settings, history, states) if history else ()
    latest = {state.alert.kind: state for state, _ in found}
    watched = {"gap": info.pins, "floor": settings.floor_for(info.deployment)}
    digest, held = _digest(inputs, settings), set()
    for last in (each for each in states if each.alert.firing and watched[each.alert.kind]):
        kind, now = last.alert.kind, latest.get(last.alert.kind)
        if kind == "gap" and not inputs.usable:
            kept = True
        elif now and (now.alert.firing or last.basis == digest):
            kept = False
        elif (progress := rejudging(db, inputs, history, last.alert)) == "stopped":
            kept = not (history and _has_recovered(inputs, settings, history, last))
        else:
            kept = progress == "running"
        if kept:
            latest[kind] = last
            held.add(kind)
    alert = current_alert(states := list(latest.values()))
    return AlertUpdate(states, alert, bool(alert and alert.kind in held), history)


def _has_recovered(
    inputs: GapInputs, settings: GapSettings, history: History, last: AlertState
) -> bool:
    """Whether the verdicts at hand show a recovery, where those that fired cannot be read."""
    alert = last.alert
    for rule in sequential_tests(inputs, settings, history):
        if rule.kind != alert.kind or not len(history.verdicts):
            continue
        everything = WindowRows(rule.stream, single_window(history.offset, rule.stream.count))
        # A model version or system prompt may have gone, but a rule must have been asked about.
        asked = rule.groups(everything, alert.by, alert.name).n.any()
        if (asked or alert.by in get_args(Trait)) and (
            rule.groups(everything, DEPLOYMENT).n.sum() >= alert.verdicts
        ):
            return next(episodes(rule, known=_finding(last, history, 0))).resolved is not None
    return False


def current_alert(states: Sequence[AlertState]) -> Alert | None:
    """The alert that fires, a gap before a floor; or else the one that fired last."""
    alerts = [state.alert for state in states]
    firing = (alert for alert in sorted(alerts, key=lambda a: a.kind != "gap") if alert.firing)
    return next(firing, None) or max(alerts, key=lambda a: a.resolved or EPOCH, default=None)


def firings(
    inputs: GapInputs, settings: GapSettings, history: History, states: Sequence[AlertState]
) -> Iterator[tuple[AlertState, Episode | None]]:
    """Of each kind in order, from the remembered one on. One that was over has no episode."""
    if not len(history.verdicts):
        return
    digest = _digest(inputs, settings)
    # A window that is cut short by the rows at hand would be a test that nobody paid for.
    after = history.offset and history.offset + min(MAX_WINDOW, len(history.verdicts) // 2)
    for rule in sequential_tests(inputs, settings, history):
        last = next((state for state in states if state.alert.kind == rule.kind), None)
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
            state = _memory(episode, history, digest)
            if last and last.alert.firing and (known or state.alert.firing):
                state = _continued(last, state, same_finding=episode.finding == known)
                last = None
            known = None
            yield state, episode


def sequential_tests(
    inputs: GapInputs, settings: GapSettings, history: History
) -> Iterator[SequentialTest]:
    info, kinds = inputs.info, history.kinds
    # A run that is half imported predicts nothing yet.
    runs = {
        baseline_period: info.baseline(baseline_period)
        for baseline_period in {kind.baseline_period for kind in kinds}
    }
    runs = {
        baseline_period: own
        for baseline_period, own in runs.items()
        if info.importing.isdisjoint(own)
    }
    strata, places = numbered(
        Stratum(runs.get(k.baseline_period, ()), k.rule, k.rule_version, k.turns, k.length)
        for k in kinds
    )
    stream = history.stream(places)
    if inputs.parts:
        tolerances = np.array([settings.tolerance_for(kind.severity) for kind in kinds])
        yield SequentialTest(
            stream=stream,
            against=ExpectedRates(inputs.parts, strata),
            tolerance=tolerances[history.traits],
            allowance=inputs.allowance,
            false_alarms=settings.false_alarms,
            horizon=settings.horizon,
        )
    if floor := settings.floor_for(info.deployment):
        labels = inputs.correction
        yield SequentialTest(
            stream=stream,
            against=labels.as_judged(floor) if labels else floor,
            tolerance=np.zeros(len(history.result)),
            allowance=Allowance(0 if labels else inputs.allowance.look_alike_error),
            false_alarms=settings.false_alarms,
            horizon=settings.horizon,
        )


def _finding(state: AlertState, history: History, after: int) -> FailedWindow:
    """One that has slid out of reach is taken to have been made on the oldest rows at hand."""
    alert, (start, end) = state.alert, map(history.count, state.stretch)
    end = max(end, after, history.offset + 1)
    return FailedWindow(min(start, end - 1), end, alert.by, alert.name, alert.gap, margin=0)


def _memory(episode: Episode, history: History, digest: str) -> AlertState:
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
    window = history.mark(finding.start), history.mark(finding.end)
    return AlertState(alert=alert, basis=digest, stretch=window, recovery=recovery)


def _time(mark: VerdictPosition) -> datetime:
    return EPOCH + timedelta(milliseconds=mark[0])


def _continued(last: AlertState, now: AlertState, *, same_finding: bool) -> AlertState:
    """A firing keeps its start, so that nobody is paged twice for it."""
    if same_finding:
        alert = msgspec.structs.replace(
            last.alert, firing=now.alert.firing, resolved=now.alert.resolved
        )
        return msgspec.structs.replace(last, alert=alert, recovery=now.recovery)
    alert = msgspec.structs.replace(now.alert, since=last.alert.since)
    return msgspec.structs.replace(now, alert=alert)


def _digest(inputs: GapInputs, settings: GapSettings) -> str:
    info, correction = inputs.info, inputs.correction
    held_against = (
        info.instrument,
        info.pins,
        sorted(info.importing & {pin.run for pin in info.pins}),
        sorted((c.run, c.rule, c.rule_version, c.n, round(c.passed, 3)) for c in inputs.aggregates),
        correction and [(side.n, side.shares.round(3).tolist()) for side in correction],
        settings.floor_for(info.deployment),
        settings.model_dump(exclude={"every_seconds", "floors", "clear_below", "min_coverage"}),
    )
    return hashlib.sha256(msgspec.json.encode(held_against, order="sorted")).hexdigest()[:16]


def find_warning(
    db: Database,
    settings: GapSettings,
    query: QueryBatch,
    inputs: GapInputs,
    history: History | None,
    compared: Compared,
    *,
    allowance: float,
    hidden_failures: int,
) -> WarningReason | None:
    """Run the alert's rule with each safeguard eased in turn, and return the one that held it.

    A replay is costly, so each is made only where the report shows that it could matter.
    """

    def fires(inputs: GapInputs, history: History | None) -> bool:
        found = firings(inputs, settings, history, ()) if history else ()
        return any(state.alert.firing for state, _ in found)

    whole = compared.whole
    capped = whole.n_capped > whole.n_production / 2 or whole.capping_effect > settings.tolerance
    if capped and history and fires(inputs, history.with_large_owners_split()):
        return "one_conversation"
    # The local judge's errors alone make some of an honest model's rules fail every time.
    trusted = inputs.info.evidence != "triage"
    if trusted and allowance > 0 and any(each.finding == "worse" for each in compared.slices):
        limited = inputs.allowance._replace(concentration=LIKELY_CONCENTRATION)
        if fires(replace(inputs, allowance=limited), history):
            return "look_alikes"
    if hidden_failures:
        at_best = replace(query, infos=[inputs.info], at_best=True)
        rows = read_latest(db, at_best, 2 * MAX_WINDOW).get(inputs.info.deployment)
        if rows and (fires(inputs, rows) or fires(inputs, rows.with_large_owners_split())):
            return "unread"
    return None
