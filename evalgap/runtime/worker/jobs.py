"""The worker's scheduled jobs: the alert with its metrics and probes, and the judge check."""

import asyncio
import time
from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, datetime

import structlog
from msgspec.structs import replace

from evalgap.alerting.acceptances import end_worsened
from evalgap.alerting.gauges import publish
from evalgap.analytics.calibration.drift import check_judges
from evalgap.analytics.comparison.report import GapReport, assess
from evalgap.analytics.probes.automatic import probe_if_due
from evalgap.analytics.store import Database, clock
from evalgap.analytics.store.database import in_thread
from evalgap.analytics.store.tables.alerts import (
    WINDOW,
    Evaluation,
    latest_evaluations,
    redate_acceptances,
    save_evaluations,
)
from evalgap.analytics.store.tables.labels import (
    JudgeCheck,
    claim_check,
)
from evalgap.judges.cascade import Cascade
from evalgap.settings import Settings
from evalgap.telemetry.logs import describe

log = structlog.get_logger()

_PUBLISH_SECONDS = 30
_MIN_PAUSE_FACTOR = 9
"""The pause after an evaluation is at least this multiple of its duration, for the judges' sake."""
_MAX_PAUSE_PERIODS = 10
"""The pause is at most this multiple of `gap.every_seconds`."""

_POLL_SECONDS = 300


def evaluate(db: Database, settings: Settings) -> list[Evaluation]:
    """Evaluate every deployment's alert once, save the results and log the changes."""
    for redate in (
        clock.redate_verdicts,
        clock.redate_pins,
        clock.redate_evaluations,
        redate_acceptances,
    ):
        redate(db)
    now = datetime.now(UTC)
    before = {each.deployment: each for each in latest_evaluations(db)}
    found = [
        (_row(report, now, before.get(report.deployment)), state)
        for report, state in assess(db, settings.gap, now - WINDOW)
    ]
    # A deployment with no baseline and no more traffic must not be left firing.
    rows = [row for row, _ in found]
    gone = before.keys() - {row.deployment for row in rows}
    inactive = [_inactive_row(before[name], now) for name in gone if before[name].firing]
    save_evaluations(db, [*found, *((row, ()) for row in inactive)], settings)
    for row in rows + inactive:
        was = before.get(row.deployment)
        if row.firing and not (was and was.firing):
            log.warning("an alert fires", deployment=row.deployment, gap=row.gap)
        elif was and was.firing and not row.firing:
            if row.alert and row.alert.resolved:
                log.info("an alert has resolved", deployment=row.deployment)
            else:
                why = row.reason or row.status
                log.warning(
                    "an alert has ended with no recovery", deployment=row.deployment, now=why
                )
    for name in end_worsened(db, settings.gap, rows):
        log.warning("an accepted gap has worsened, and fires again", deployment=name)
    return rows


async def run_alert_job(
    settings: Settings, db: Database, cascade: Cascade, leads: Callable[[], bool] = lambda: True
) -> None:
    """Evaluate and publish the alert, and probe the gaps that fire, until cancelled.

    Errors are logged and never raised.
    """
    probes: dict[str, asyncio.Task[None]] = {}
    pause = settings.gap.every_seconds
    async with asyncio.TaskGroup() as tasks:
        publisher = _Publisher(settings, db, leads)
        tasks.create_task(publisher.run())
        while pause:
            await asyncio.sleep(pause)
            if not leads():
                continue
            started = time.monotonic()
            try:
                rows = await in_thread(db, lambda own: evaluate(own, settings))
            except Exception as error:
                log.error("the alert could not be evaluated", error=describe(error))
                rows = None
            took = time.monotonic() - started
            every = settings.gap.every_seconds
            pause = min(max(every, _MIN_PAUSE_FACTOR * took), _MAX_PAUSE_PERIODS * every)
            if rows is not None:
                publisher.evaluated(next_in=pause + took)
            for row in rows or ():
                busy = row.deployment in probes and not probes[row.deployment].done()
                measured = row.firing and not row.reason
                if measured and row.alert and row.alert.kind == "gap" and not busy:
                    probe = _probe(settings, db, cascade, row.deployment, row.alert.since)
                    probes[row.deployment] = tasks.create_task(probe)


class _Publisher:
    """Publishes the metrics after each evaluation, and also between them.

    Acceptances and the judges' state change between evaluations.
    """

    def __init__(self, settings: Settings, db: Database, leads: Callable[[], bool]) -> None:
        self._settings = settings
        self._leads = leads
        self._db = db
        self._due: float | None = None
        """When the next evaluation is due, by the monotonic clock, which cannot jump."""
        self._evaluated = asyncio.Event()

    def evaluated(self, next_in: float) -> None:
        self._due = time.monotonic() + next_in
        self._evaluated.set()

    async def run(self) -> None:
        settings = self._settings
        while True:
            if not settings.gap.every_seconds:
                self._due = time.monotonic() + _PUBLISH_SECONDS
            self._evaluated.clear()
            try:
                await in_thread(self._db, self._publish)
            except Exception as error:
                log.error("the metrics could not be published", error=describe(error))
            with suppress(TimeoutError):
                await asyncio.wait_for(self._evaluated.wait(), _PUBLISH_SECONDS)

    def _publish(self, db: Database) -> None:
        due = self._due and time.time() + self._due - time.monotonic()
        publish(db, self._settings, due, leading=self._leads())


async def _probe(
    settings: Settings, db: Database, cascade: Cascade, deployment: str, since: datetime
) -> None:
    try:
        await probe_if_due(settings, db, cascade, deployment, since)
    except Exception as error:
        log.error("a probe could not be run", deployment=deployment, error=describe(error))


def _row(report: GapReport, now: datetime, last: Evaluation | None) -> Evaluation:
    firing = report.status == "gap"
    if firing and report.reason and last and last.firing:
        # The evidence sets a page's severity, and the new judges have confirmed nothing yet.
        report = replace(report, evidence=last.evidence)
    own = {"time", "firing", "firing_since", "unread_share"}
    return Evaluation(
        **{name: getattr(report, name) for name in set(Evaluation.__struct_fields__) - own},
        time=now,
        firing=firing,
        unread_share=report.unread.share,
        firing_since=report.alert.since if firing and report.alert else None,
    )


def _inactive_row(last: Evaluation, now: datetime) -> Evaluation:
    return Evaluation(
        deployment=last.deployment, time=now, status="no_baseline", evidence=last.evidence
    )


async def run_judge_check_job(
    settings: Settings, db: Database, cascade: Cascade, stop: asyncio.Event
) -> None:
    """Check on schedule that no judge has changed under the same name, until told to stop.

    The cascade is the worker's own, so the judges that are checked are those that read traffic.
    Errors are logged and never raised.
    """
    if not settings.calibration.every_hours:
        return
    checking = asyncio.create_task(_check_forever(settings, db, cascade))
    try:
        await stop.wait()
    finally:
        checking.cancel()
        await asyncio.wait([checking])


async def check_if_due(settings: Settings, db: Database, cascade: Cascade) -> JudgeCheck | None:
    """Check the judges. Return None if no check is due, or another worker has claimed it."""
    judges = [judge.name for judge in settings.judge]
    if not await claim_check(db, judges, settings.calibration.every_hours * 3600):
        return None
    return await check_judges(settings, db, cascade)


async def _check_forever(settings: Settings, db: Database, cascade: Cascade) -> None:
    while True:
        try:
            if check := await check_if_due(settings, db, cascade):
                _log_check(check)
        except Exception as error:
            log.error("the judges could not be checked", error=describe(error))
        await asyncio.sleep(min(_POLL_SECONDS, settings.calibration.every_hours * 3600))


def _log_check(check: JudgeCheck) -> None:
    bound = log.bind(judges=check.judges, instrument=check.instrument, n=check.n)
    if check.state == "changed":
        bound.warning("the judges have changed", change=check.change, p_value=check.p_value)
    elif check.state == "unavailable":
        bound.warning("the judges did not answer their check", unanswered=check.unanswered)
    else:
        bound.info("the judges were checked", state=check.state, accuracy=check.accuracy)
