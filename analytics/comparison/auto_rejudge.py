"""Judges stored exchanges again after the judges or rules change, to keep the alert working."""

import asyncio
import time
from collections.abc import Callable, Mapping, Sequence
from datetime import UTC, datetime
from typing import Any, NamedTuple

import structlog
from msgspec import Struct

from evalgap.analytics.comparison.estimate.deployments import DeploymentInfo, find_deployments
from evalgap.analytics.exchanges.rejudge import Rejudge, RejudgeEntry, with_text_expiry
from evalgap.analytics.store.database import Database, in_thread
from evalgap.analytics.store.tables.alerts import WINDOW
from evalgap.analytics.store.tables.metrics import BudgetLedger
from evalgap.judges.cascade import Cascade
from evalgap.queue.base import Waits
from evalgap.records import Source
from evalgap.records.verdict import KEPT_SCORES
from evalgap.settings import Settings
from evalgap.telemetry.logs import describe

log = structlog.get_logger()
_BATCH_SIZE = 100
_BUDGETED_BATCH_SIZE = 10
"""Smaller, because the calls of a batch that the budget cuts short are wasted."""
_DEFAULT_SEARCH_SECONDS = 60
_SEARCH_PAUSE_FACTOR = 20
"""A slow search is followed by a pause this many times as long, up to half of `blind_after`."""
_PRODUCTION_SEARCH_SECONDS = 3600
"""The worker judges new traffic itself, so production seldom needs another search."""
_MAX_LAG_SECONDS = 30
_IDLE_SECONDS = 1
_MAX_EXCHANGES = 200_000
_MAX_RAISED = 5_000
"""The most recent production exchanges that raised a rule to rejudge. Only these cost calls."""

_OWN = "deployment = {deployment:String} AND expires > now()"
_EVAL = f"source = 'eval' AND {_OWN} AND run IN {{runs:Array(String)}}"
_PRODUCTION = f"source = 'production' AND {_OWN}"
_RECENT = f"{_PRODUCTION} AND time >= fromUnixTimestamp64Milli({{since:Int64}})"
_NEWEST_FIRST = "ORDER BY time DESC, position DESC, id DESC"


class _Judging(Struct, frozen=True, kw_only=True):
    """An instrument, with the rules that it has for one deployment."""

    deployment: str
    instrument: str
    versions: Mapping[str, str]
    """Each rule's version, by its id."""
    kept_scores: str
    """The instrument of imported scores, which are never replaced automatically."""


class _Recent(Struct):
    id: str
    raised: bool
    outdated: bool


class RejudgeTask(NamedTuple):
    """What is left to judge of one deployment's baseline, or of its production."""

    source: Source
    deployment: str
    ids: list[str]


class AutoRejudge:
    """The worker's background job that rejudges stored exchanges.

    It stores no progress: what is left is whatever this instrument has not judged.
    """

    def __init__(self, settings: Settings, db: Database, cascade: Cascade) -> None:
        self._settings = settings
        self._db = db
        self._cascade = cascade
        shares = cascade.shares_of(settings.budget, time.time, background=True)
        self._ledger = BudgetLedger(db, shares)
        self._rejudge = Rejudge(settings, db, cascade, budget=shares)
        limited = any(s.max_calls is not None or s.max_dollars is not None for s in shares.values())
        self._batch = _BUDGETED_BATCH_SIZE if limited else _BATCH_SIZE
        self._production_searched: dict[str, float] = {}
        self._obstacle = ""
        self.tasks: list[RejudgeTask] = []

    async def run(self, leads: Callable[[], bool], waits: Callable[[], Waits]) -> None:
        """Work whenever this worker is the leader, until cancelled.

        Errors are logged, not raised.
        """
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
                    pause = min(
                        _SEARCH_PAUSE_FACTOR * (now - started), self._settings.blind_after / 2
                    )
                    next_search = now + max(period, pause)
                elif not self.tasks or self._should_wait(waits()):
                    await asyncio.sleep(_IDLE_SECONDS)
                elif not await self.step():
                    await asyncio.sleep(period)
            except Exception as error:
                log.error("stored exchanges could not be judged again", error=describe(error))
                await asyncio.sleep(period)

    async def search(self) -> None:
        """Add a task for each baseline and each production that needs one."""
        for task in await in_thread(self._db, self._find_tasks):
            log.info("judging again", **_log_fields(task), exchanges=len(task.ids))
            self.tasks.append(task)

    async def step(self) -> bool:
        """Judge one batch. False if a judge or the budget held it up.

        Baselines go first, since nothing is compared without them. Deployments take turns.
        """
        task = min(self.tasks, key=lambda task: task.source != "eval")
        self.tasks.remove(task)
        self.tasks.append(task)
        batch, instrument = task.ids[: self._batch], self._cascade.instrument
        entries = await in_thread(self._db, lambda db: _entries_for(db, batch, instrument))
        with self._ledger.open():
            stored, obstacle = await self._rejudge.judge(entries)
        if obstacle and obstacle != self._obstacle:
            log.warning(
                f"judging again is paused: {obstacle}", **_log_fields(task), left=len(task.ids)
            )
        self._obstacle = obstacle
        task.ids[: len(batch)] = [each for each in batch if obstacle and each not in stored]
        if not task.ids:
            self.tasks.remove(task)
            log.info("finished judging again", **_log_fields(task))
        return not obstacle

    def _should_wait(self, waits: Waits) -> bool:
        """Whether to give way to a backlog of live traffic. Baselines never do: it needs them."""
        behind = waits.lag_seconds > _MAX_LAG_SECONDS
        return behind and all(task.source == "production" for task in self.tasks)

    def _find_tasks(self, db: Database) -> list[RejudgeTask]:
        found, now = [], time.monotonic()
        busy = {(task.source, task.deployment) for task in self.tasks}
        searched = {}
        for info in filter(self._should_rejudge, find_deployments(db, datetime.now(UTC) - WINDOW)):
            name = info.deployment
            rules = self._cascade.rules_for(name).values()
            judging = _Judging(
                deployment=name,
                instrument=self._cascade.instrument,
                versions={rule.id: rule.version for rule in rules},
                kept_scores=KEPT_SCORES,
            )
            if info.pins and ("eval", name) not in busy:
                found.append(
                    RejudgeTask("eval", name, _outdated_in_runs(db, judging, self._runs(info)))
                )
            last = self._production_searched.get(name)
            due = last is None or now - last > _PRODUCTION_SEARCH_SECONDS
            if due and ("production", name) not in busy:
                found.append(RejudgeTask("production", name, _outdated_in_production(db, judging)))
                searched[name] = now
        self._production_searched |= searched
        return [task for task in found if task.ids]

    def _should_rejudge(self, info: DeploymentInfo) -> bool:
        """Whether the deployment has an alert that this worker's instrument serves, or soon will.

        Records that were imported with another kind of judge, or with their own scores, keep that
        comparison until this worker judges some of their deployment's traffic.
        """
        cascade = self._cascade
        alerts = bool(info.pins or self._settings.gap.floor_for(info.deployment))
        alike = info.evidence == cascade.evidence and info.instrument != KEPT_SCORES
        return alerts and alike

    def _runs(self, info: DeploymentInfo) -> list[str]:
        """The runs that were its baseline for any traffic that may still have its text."""
        since = (time.time() - self._settings.retention.text_days * 86_400) * 1000
        first = max((start for start in info.starts if start <= since), default=0)
        periods = (start for start in info.starts if start >= first)
        return sorted(
            {run for baseline_period in periods for run in info.baseline(baseline_period)}
        )


def _outdated(rows: str, texts: str) -> str:
    """SQL for whether an exchange can be judged, and lacks verdicts by the current rules."""
    mine = f"{rows} AND instrument = {{instrument:String}}"
    return f"""
        id IN (SELECT exchange FROM texts WHERE {texts})
        AND id IN (SELECT exchange FROM judgements WHERE {rows} AND instrument != {{kept:String}})
        AND (
            rule = '' OR rule IN {{rules:Array(String)}}
            OR id IN (SELECT exchange FROM texts WHERE {texts} AND answer_key != '')
        )
        AND (
            id NOT IN (SELECT exchange FROM judgements WHERE {mine})
            OR id IN (
                SELECT exchange FROM verdicts FINAL
                WHERE {mine} AND gated AND rule IN {{rules:Array(String)}}
                    AND concat(rule, ' ', rule_version) NOT IN {{versions:Array(String)}}
                    AND (exchange, ruleset) IN (
                        SELECT exchange, argMax(ruleset, judged_at) FROM judgements
                        WHERE {mine} GROUP BY exchange
                    )
            )
        )
    """


def _outdated_in_runs(db: Database, judging: _Judging, runs: Sequence[str]) -> list[str]:
    """The ids to rejudge in runs. The order is random, so that any prefix is a fair sample."""
    sql = f"""
        SELECT DISTINCT id FROM exchanges WHERE {_EVAL} AND {_outdated(_EVAL, _EVAL)}
        ORDER BY cityHash64(id)
    """
    return [
        row["id"] for row in db.select(dict[str, str], sql, runs=list(runs), **_parameters(judging))
    ]


def _outdated_in_production(db: Database, judging: _Judging) -> list[str]:
    """The recent ids to rejudge in production. Newest first, so the rejudged part has no holes."""
    oldest = f"""
        SELECT min(toUnixTimestamp64Milli(time)) AS since
        FROM (SELECT time FROM exchanges WHERE {_PRODUCTION} {_NEWEST_FIRST} LIMIT {_MAX_EXCHANGES})
    """
    [bounds] = db.select(dict[str, int], oldest, deployment=judging.deployment)
    texts = f"{_PRODUCTION} AND exchange IN (SELECT id FROM exchanges WHERE {_RECENT})"
    sql = f"""
        SELECT id, toBool({_outdated(_RECENT, texts)}) AS outdated, toBool(
            id IN (SELECT exchange FROM judgements WHERE {_RECENT} AND notEmpty(candidates))
        ) AS raised
        FROM exchanges FINAL WHERE {_RECENT} {_NEWEST_FIRST} LIMIT {_MAX_EXCHANGES}
    """
    ids, raised = [], 0
    for row in db.select(_Recent, sql, **bounds, **_parameters(judging)):
        if (raised := raised + row.raised) > _MAX_RAISED:
            break
        if row.outdated:
            ids.append(row.id)
    return ids


def _entries_for(db: Database, ids: Sequence[str], instrument: str) -> list[RejudgeEntry]:
    """The entries to rejudge, for those of `ids` that still have their text.

    A run's reports follow its latest judgement, and should stay with the judges that its user
    chose. So an instrument's first judgement of an eval is backdated to before all the others.
    """
    sql = """
        SELECT id, deployment, rule, expires,
            if(source = 'eval' AND NOT read_before, subtractMilliseconds(first, 1), NULL)
                AS judged_at
        FROM exchanges FINAL JOIN (
            SELECT exchange AS id, min(judged_at) AS first,
                max(instrument = {instrument:String}) AS read_before
            FROM judgements WHERE exchange IN {ids:Array(String)} GROUP BY exchange
        ) AS readings USING id
        WHERE id IN {ids:Array(String)}
    """
    entries = db.select(RejudgeEntry, sql, ids=list(ids), instrument=instrument)
    return [entry for entry in with_text_expiry(db, entries) if entry.text_expires]


def _parameters(judging: _Judging) -> dict[str, Any]:
    return {
        "deployment": judging.deployment,
        "instrument": judging.instrument,
        "kept": judging.kept_scores,
        "rules": list(judging.versions),
        "versions": [f"{rule} {version}" for rule, version in judging.versions.items()],
    }


def _log_fields(task: RejudgeTask) -> dict[str, str]:
    side = "baseline" if task.source == "eval" else "production"
    return {"deployment": task.deployment, "side": side}
