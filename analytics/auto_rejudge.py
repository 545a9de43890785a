"""Keeps the alert working after the judges or rules change, by judging stored exchanges again."""

import asyncio
import time
from collections.abc import Callable
from datetime import UTC, datetime
from typing import NamedTuple

import structlog

from evalgap.analytics.gap.subjects import Subject, find_subjects
from evalgap.analytics.imports.kept import KEPT_SCORES
from evalgap.analytics.rejudge import Rejudge
from evalgap.analytics.store import Database
from evalgap.analytics.store.alerts import WINDOW
from evalgap.analytics.store.outdated import (
    Reader,
    entries_for,
    outdated_in_production,
    outdated_in_runs,
)
from evalgap.analytics.store.spending import Ledger
from evalgap.analytics.store.threads import in_thread
from evalgap.judges.cascade import Cascade
from evalgap.queue.contract import Waits
from evalgap.records import Source
from evalgap.settings import Settings
from evalgap.telemetry.logs import describe

log = structlog.get_logger()

_BATCH = 100
_BATCH_ON_A_BUDGET = 10
"""The calls for a batch that the budget cuts short are wasted."""
_DEFAULT_SEARCH_SECONDS = 60
_SEARCH_REST = 20
"""A slow search is followed by a rest this many times as long, up to half of `blind_after`."""
_PRODUCTION_SEARCH_SECONDS = 3600
"""The worker reads new traffic itself, so production seldom needs another search."""
_MAX_LAG_SECONDS = 30
_IDLE_SECONDS = 1


class Task(NamedTuple):
    """What is left to judge of one deployment's baseline, or of its production."""

    source: Source
    deployment: str
    ids: list[str]


class AutoRejudge:
    """It stores no progress: what is left is whatever this instrument has not read."""

    def __init__(self, settings: Settings, db: Database, cascade: Cascade) -> None:
        self._settings = settings
        self._db = db
        self._cascade = cascade
        shares = cascade.shares_of(settings.budget, time.time, background=True)
        self._ledger = Ledger(db, shares)
        self._rejudge = Rejudge(settings, db, cascade, budget=shares)
        limited = any(s.max_calls is not None or s.max_dollars is not None for s in shares.values())
        self._batch = _BATCH_ON_A_BUDGET if limited else _BATCH
        self._production_searched: dict[str, float] = {}
        self._obstacle = ""
        self.tasks: list[Task] = []

    async def run(self, leads: Callable[[], bool], waits: Callable[[], Waits]) -> None:
        """Work while this worker leads, until it is cancelled. Raises nothing else."""
        period = self._settings.gap.every_seconds or _DEFAULT_SEARCH_SECONDS
        next_search = 0.0
        while True:
            try:
                if not leads():
                    self.tasks, self._production_searched = [], {}
                    await asyncio.sleep(_IDLE_SECONDS)
                elif (started := time.monotonic()) >= next_search:
                    await self.search()
                    now = time.monotonic()
                    rest = min(_SEARCH_REST * (now - started), self._settings.blind_after / 2)
                    next_search = now + max(period, rest)
                elif not self.tasks or self._yields(waits()):
                    await asyncio.sleep(_IDLE_SECONDS)
                elif not await self.step():
                    await asyncio.sleep(period)
            except Exception as error:
                log.error("stored exchanges could not be judged again", error=describe(error))
                await asyncio.sleep(period)

    async def search(self) -> None:
        """Add a task for each baseline and each production that needs one."""
        for task in await in_thread(self._db, self._find_tasks):
            log.info("judging again", **_about(task), exchanges=len(task.ids))
            self.tasks.append(task)

    async def step(self) -> bool:
        """Judge one batch. False if a judge or the budget held it up.

        Baselines go first, since nothing is compared without them. Deployments take turns.
        """
        task = min(self.tasks, key=lambda task: task.source != "eval")
        self.tasks.remove(task)
        self.tasks.append(task)
        batch, instrument = task.ids[: self._batch], self._cascade.instrument
        entries = await in_thread(self._db, lambda db: entries_for(db, batch, instrument))
        with self._ledger.open():
            stored, obstacle = await self._rejudge.judge(entries)
        if obstacle and obstacle != self._obstacle:
            log.warning(f"judging again must wait: {obstacle}", **_about(task), left=len(task.ids))
        self._obstacle = obstacle
        task.ids[: len(batch)] = [each for each in batch if obstacle and each not in stored]
        if not task.ids:
            self.tasks.remove(task)
            log.info("finished judging again", **_about(task))
        return not obstacle

    def _yields(self, waits: Waits) -> bool:
        """Live traffic comes before past traffic, but it cannot be compared without a baseline."""
        behind = waits.lag_seconds > _MAX_LAG_SECONDS
        return behind and all(task.source == "production" for task in self.tasks)

    def _find_tasks(self, db: Database) -> list[Task]:
        found, now = [], time.monotonic()
        busy = {(task.source, task.deployment) for task in self.tasks}
        searched = {}
        for subject in filter(self._is_ours, find_subjects(db, datetime.now(UTC) - WINDOW)):
            name = subject.deployment
            rules = self._cascade.rules_for(name).values()
            reader = Reader(
                deployment=name,
                instrument=self._cascade.instrument,
                versions={rule.id: rule.version for rule in rules},
                kept_scores=KEPT_SCORES,
            )
            if subject.pins and ("eval", name) not in busy:
                found.append(Task("eval", name, outdated_in_runs(db, reader, self._runs(subject))))
            last = self._production_searched.get(name)
            due = last is None or now - last > _PRODUCTION_SEARCH_SECONDS
            if due and ("production", name) not in busy:
                found.append(Task("production", name, outdated_in_production(db, reader)))
                searched[name] = now
        self._production_searched |= searched
        return [task for task in found if task.ids]

    def _is_ours(self, subject: Subject) -> bool:
        """Whether it has an alert that this worker's instrument serves, or is about to.

        Records that were imported with another kind of judge, or with their own scores, keep that
        comparison until this worker reads some of their deployment's traffic.
        """
        cascade = self._cascade
        alerts = bool(subject.pins or self._settings.gap.floor_for(subject.deployment))
        alike = subject.evidence == cascade.evidence and subject.instrument != KEPT_SCORES
        return alerts and alike

    def _runs(self, subject: Subject) -> list[str]:
        """The runs that were its baseline for any traffic that may still have its text."""
        since = (time.time() - self._settings.retention.text_days * 86_400) * 1000
        first = max((start for start in subject.starts if start <= since), default=0)
        eras = (start for start in subject.starts if start >= first)
        return sorted({run for era in eras for run in subject.baseline(era)})


def _about(task: Task) -> dict[str, str]:
    side = "baseline" if task.source == "eval" else "production"
    return {"deployment": task.deployment, "side": side}
