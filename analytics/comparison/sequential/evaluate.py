"""Updates each deployment's alert state from its stored verdicts.

The worker, `gap` and `backtest` all come through here, so they agree. `sequential_tests` builds a
test for each reference, `firings` runs the tests, and `update_state` merges the result with the
stored state. `find_warning` reports gaps that the alert's safeguards hold back.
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
"""`stopped` means that rejudging has paused or cannot go on, as when the text has expired."""

_MAX_ROWS = 300_000
_STALLED_AFTER = timedelta(minutes=10)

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


class _LastRejudged(Struct):
    time: datetime


class AlertUpdate(NamedTuple):
    """One deployment's alert, brought up to date."""

    states: list[AlertState]
    """The latest firing of each kind, from which the next evaluation continues."""
    alert: Alert | None
    held: bool = False
    """Whether it fires only because too little has been rejudged to show a recovery."""
    history: History | None = None


def rows_needed(batch: InputBatch) -> int:
    """The number of rows that hold twice the longest window of verdicts."""
    totals = [inputs.scan.production for inputs in batch.inputs]
    return min(_MAX_ROWS, max(2 * MAX_WINDOW * (t.rows + 1) // (t.verdicts + 1) for t in totals))


def latest_histories(db: Database, batch: InputBatch) -> dict[str, History]:
    """Each deployment's most recent rows, with `offset` set."""
    histories = read_latest(db, batch.query, max_rows := rows_needed(batch))
    for inputs in batch.inputs:
        history = histories.get(name := inputs.info.deployment)
        if history and len(history.result) == max_rows:
            before = inputs.scan.production.verdicts - len(history.verdicts)
            histories[name] = dataclasses.replace(history, offset=max(0, before))
    return histories


def update_states(
    db: Database, settings: GapSettings, batch: InputBatch, states: dict[str, list[AlertState]]
) -> dict[str, AlertUpdate]:
    """`update_state` for each deployment in a batch."""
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
    """Bring a deployment's stored alert states up to date. Missing data never resolves an alert."""
    info = inputs.info
    if not info.active:
        # Keep its states, so that the firing continues if traffic comes back.
        return AlertUpdate(states, None)
    found = firings(inputs, settings, history, states) if history else ()
    latest = {state.alert.kind: state for state, _ in found}
    watched = {"gap": info.pins, "floor": settings.floor_for(info.deployment)}
    digest, held = _digest(inputs, settings), set()
    for last in (each for each in states if each.alert.firing and watched[each.alert.kind]):
        kind, now = last.alert.kind, latest.get(last.alert.kind)
        if kind == "gap" and not inputs.usable:
            kept = True
        elif now and (now.alert.firing or last.digest == digest):
            kept = False
        elif (progress := _rejudge_progress(db, inputs, history, last.alert)) == "stopped":
            kept = not (history and _has_recovered(inputs, settings, history, last))
        else:
            kept = progress == "running"
        if kept:
            latest[kind] = last
            held.add(kind)
    alert = current_alert(states := list(latest.values()))
    return AlertUpdate(states, alert, bool(alert and alert.kind in held), history)


def current_alert(states: Sequence[AlertState]) -> Alert | None:
    """The alert that is firing (a gap before a floor), or else the one that resolved last."""
    alerts = [state.alert for state in states]
    firing = (alert for alert in sorted(alerts, key=lambda a: a.kind != "gap") if alert.firing)
    return next(firing, None) or max(alerts, key=lambda a: a.resolved or EPOCH, default=None)


def firings(
    inputs: GapInputs, settings: GapSettings, history: History, states: Sequence[AlertState]
) -> Iterator[tuple[AlertState, Episode | None]]:
    """Yield gap and floor alerts in order, starting from the stored states.

    A stored alert that has already resolved is yielded with no episode.
    """
    if not len(history.verdicts):
        return
    digest = _digest(inputs, settings)
    # A window cut short by the loaded rows would be an extra test, outside the false-alarm budget.
    after = history.offset and history.offset + min(MAX_WINDOW, len(history.verdicts) // 2)
    for test in sequential_tests(inputs, settings, history):
        last = next((state for state in states if state.alert.kind == test.kind), None)
        known, earliest, start = None, 0, after
        # A position in the future is stale: its verdicts were redated when the clock was set back.
        if last and last.digest == digest and not is_future(_time(last.latest_mark)):
            if last.recovery:
                earliest, resolved = map(history.count, last.recovery)
                start = max(start, resolved)
                yield last, None
            else:
                known = _failed_window(last, history, after)
        for episode in episodes(test, start, earliest=earliest, known=known):
            state = _alert_state(episode, history, digest)
            if last and last.alert.firing and (known or state.alert.firing):
                state = _continued(last, state, same_window=episode.failed == known)
                last = None
            known = None
            yield state, episode


def sequential_tests(
    inputs: GapInputs, settings: GapSettings, history: History
) -> Iterator[SequentialTest]:
    """Yield a test for each reference that the deployment has: its baseline, and its floor."""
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
    """The safeguard that keeps the alert from firing, if any. Such a gap warns, and never pages.

    The test is replayed with each safeguard relaxed in turn. That is costly, so each replay is made
    only if the report shows that it could matter.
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


def _rejudge_progress(
    db: Database, inputs: GapInputs, history: History | None, alert: Alert
) -> _RejudgeProgress:
    """Whether the baseline, and production since the alert's first verdict, have been rejudged.

    After the instrument or the rules change, an alert must not resolve only for lack of verdicts.
    """
    info, since = inputs.info, millis(alert.first_verdict)
    given = {"deployment": info.deployment, "instrument": info.instrument}
    baseline_behind = alert.kind == "gap" and (
        not info.baseline_is_read or _versions_differ(inputs, history, since)
    )
    if not (baseline_behind or info.judged_by_others):
        return "done"
    [last] = db.select(_LastRejudged, _LAST_REJUDGED, **given)
    if abs(datetime.now(UTC) - last.time) < _STALLED_AFTER:
        return "running"
    if baseline_behind or db.select(dict[str, int], _UNJUDGED, since=since, **given):
        return "stopped"
    return "done"


def _versions_differ(inputs: GapInputs, history: History | None, since: int) -> bool:
    """Whether the baseline and production after `since` hold two versions of a baseline rule."""
    versions = {(c.rule, c.rule_version) for c in inputs.aggregates if c.run in inputs.info.current}
    rules = {rule for rule, _ in versions}
    if history:
        kinds = (history.kinds[k] for k in set(history.traits[history.marks[:, 0] >= since]))
        versions |= {(kind.rule, kind.rule_version) for kind in kinds if kind.rule in rules}
    return len(versions) > len(rules)


def _has_recovered(
    inputs: GapInputs, settings: GapSettings, history: History, last: AlertState
) -> bool:
    """Whether the available verdicts show a recovery, when those that fired cannot be rejudged."""
    alert = last.alert
    for test in sequential_tests(inputs, settings, history):
        if test.kind != alert.kind or not len(history.verdicts):
            continue
        everything = WindowRows(test.stream, single_window(history.offset, test.stream.count))
        # A model version or system prompt may have gone, but a rule must have been asked about.
        asked = test.groups(everything, alert.by, alert.name).n.any()
        if (asked or alert.by in get_args(Trait)) and (
            test.groups(everything, DEPLOYMENT).n.sum() >= alert.verdicts
        ):
            return next(episodes(test, known=_failed_window(last, history, 0))).resolved is not None
    return False


def _failed_window(state: AlertState, history: History, after: int) -> FailedWindow:
    """A stored state's failed window. One older than the loaded rows is moved to their start."""
    alert, (start, end) = state.alert, map(history.count, state.window)
    end = max(end, after, history.offset + 1)
    return FailedWindow(min(start, end - 1), end, alert.by, alert.name, alert.gap, margin=0)


def _alert_state(episode: Episode, history: History, digest: str) -> AlertState:
    def time(count: int) -> datetime:
        return _time(history.mark(count))

    kind, fired, failed, resolved, recovered = episode
    recovery = None
    if resolved is not None and recovered is not None:
        recovery = history.mark(recovered), history.mark(resolved)
    alert = Alert(
        kind=kind,
        firing=resolved is None,
        since=time(fired),
        resolved=None if resolved is None else time(resolved),
        by=failed.by,
        name=failed.name,
        gap=failed.gap,
        verdicts=failed.end - failed.start,
        first_verdict=time(failed.start + 1),
    )
    window = history.mark(failed.start), history.mark(failed.end)
    return AlertState(alert=alert, digest=digest, window=window, recovery=recovery)


def _time(mark: VerdictPosition) -> datetime:
    return EPOCH + timedelta(milliseconds=mark[0])


def _continued(last: AlertState, now: AlertState, *, same_window: bool) -> AlertState:
    """The new state with the firing's original start time, so that nobody is paged twice."""
    if same_window:
        alert = msgspec.structs.replace(
            last.alert, firing=now.alert.firing, resolved=now.alert.resolved
        )
        return msgspec.structs.replace(last, alert=alert, recovery=now.recovery)
    alert = msgspec.structs.replace(now.alert, since=last.alert.since)
    return msgspec.structs.replace(now, alert=alert)


def _digest(inputs: GapInputs, settings: GapSettings) -> str:
    """A hash of what the alert is tested against. If it changes, the verdicts are replayed."""
    info, correction = inputs.info, inputs.correction
    reference = (
        info.instrument,
        info.pins,
        sorted(info.importing & {pin.run for pin in info.pins}),
        sorted((c.run, c.rule, c.rule_version, c.n, round(c.passed, 3)) for c in inputs.aggregates),
        correction and [(side.n, side.shares.round(3).tolist()) for side in correction],
        settings.floor_for(info.deployment),
        settings.model_dump(exclude={"every_seconds", "floors", "clear_below", "min_coverage"}),
    )
    return hashlib.sha256(msgspec.json.encode(reference, order="sorted")).hexdigest()[:16]
