"""Accepts a known gap, so that it pages nobody until the acceptance expires or the gap grows."""

import uuid
from collections.abc import Iterator, Mapping, Sequence
from datetime import UTC, datetime, timedelta

from msgspec.structs import replace

from evalgap.analytics.comparison.estimate.deployments import find_deployments
from evalgap.analytics.comparison.estimate.inputs import GapInputs, read_inputs
from evalgap.analytics.comparison.sequential.episodes import has_worsened, measure_gap
from evalgap.analytics.comparison.sequential.evaluate import (
    latest_histories,
    sequential_tests,
    update_state,
)
from evalgap.analytics.comparison.sequential.history import History
from evalgap.analytics.store import Database
from evalgap.analytics.store.tables.alerts import (
    WINDOW,
    Acceptance,
    AcceptedExtent,
    Evaluation,
    latest_acceptances,
    latest_alert_states,
    read_extent,
    redate_acceptances,
    save_acceptance,
)
from evalgap.records import InputError
from evalgap.settings import GapSettings

MAX_DURATION = timedelta(days=90)
_MAX_REASON_CHARS, _MAX_NAME_CHARS = 1000, 200


def accept(
    db: Database, settings: GapSettings, deployment: str, *, reason: str, until: datetime, by: str
) -> Acceptance:
    """Accept a deployment's firing alert. Raises InputError for bad input, or if none fires."""
    redate_acceptances(db)
    now, reason, by = datetime.now(UTC), reason.strip(), by.strip()
    if not 0 < len(reason) <= _MAX_REASON_CHARS:
        raise InputError(f"give a reason, of at most {_MAX_REASON_CHARS} characters")
    if len(by) > _MAX_NAME_CHARS:
        raise InputError(f"a name has at most {_MAX_NAME_CHARS} characters")
    if not now < until <= now + MAX_DURATION:
        raise InputError(f"an acceptance must end within the next {MAX_DURATION.days} days")
    stored = latest_alert_states(db).get(deployment, [])
    for inputs, history in _histories(db, settings, [deployment]):
        states, alert, held, _ = update_state(db, settings, inputs, history, stored)
        if not (alert and alert.firing) or held:
            break
        [test] = (
            test for test in sequential_tests(inputs, settings, history) if test.kind == alert.kind
        )
        [state] = (each for each in states if each.alert.kind == alert.kind)
        levels = measure_gap(test, *map(history.count, state.window))
        acceptance = Acceptance(
            id=uuid.uuid4().hex,
            deployment=deployment,
            kind=alert.kind,
            firing_since=alert.since,
            time=now,
            until=until,
            reason=reason,
            by=by,
        )
        save_acceptance(db, acceptance, AcceptedExtent(history.mark(test.stream.count), levels))
        return acceptance
    raise InputError(f"{deployment} has no gap that fires and can be measured now")


def withdraw(db: Database, deployment: str) -> Acceptance:
    """End a deployment's active acceptance. Raises InputError if it has none."""
    acceptance = latest_acceptances(db).get(deployment)
    if not acceptance or acceptance.state != "active":
        raise InputError(f"{deployment} has no accepted gap")
    save_acceptance(db, acceptance := replace(acceptance, state="withdrawn"))
    return acceptance


def end_worsened(
    db: Database, settings: GapSettings, evaluations: Sequence[Evaluation]
) -> list[str]:
    """End the acceptances whose gap has grown, and return their deployments, which page again."""
    latest = latest_acceptances(db)
    accepted = {
        name: latest[name]
        for each in evaluations
        # An alert that fires with a `reason` cannot be measured now.
        if not each.reason
        if (name := each.deployment) in latest and latest[name].covers(each.alert)
    }
    worse = list(_worsened(db, settings, accepted))
    for name in worse:
        save_acceptance(db, replace(accepted[name], state="worsened"))
    return worse


def _worsened(
    db: Database, settings: GapSettings, accepted: Mapping[str, Acceptance]
) -> Iterator[str]:
    for inputs, history in _histories(db, settings, list(accepted)):
        acceptance = accepted[inputs.info.deployment]
        if acceptance.kind == "gap" and not inputs.info.baseline_is_read:
            # A partly rejudged baseline predicts different rates from the one that was accepted.
            continue
        extent = read_extent(db, acceptance)
        for test in sequential_tests(inputs, settings, history):
            if (
                extent
                and test.kind == acceptance.kind
                and has_worsened(test, extent.levels, history.count(extent.last_verdict))
            ):
                yield acceptance.deployment


def _histories(
    db: Database, settings: GapSettings, deployments: Sequence[str]
) -> Iterator[tuple[GapInputs, History]]:
    if not deployments:
        return
    since = datetime.now(UTC) - WINDOW
    infos = [each for each in find_deployments(db, since) if each.deployment in deployments]
    for batch in read_inputs(db, settings, infos, since):
        histories = latest_histories(db, batch)
        for inputs in batch.inputs:
            if (history := histories.get(inputs.info.deployment)) and len(history.verdicts):
                yield inputs, history
