"""The health of monitoring itself. The blind alert links here, so it works without the store."""

import asyncio
import time
from collections.abc import Iterator, Sequence
from datetime import UTC, datetime
from typing import NamedTuple

from aiohttp import web
from filelock import FileLock, Timeout
from msgspec import Struct
from msgspec.structs import replace

from evalgap.alerting.evaluator import RuleEvaluator
from evalgap.alerting.health import HealthReader, HealthReading
from evalgap.alerting.rules import BLIND, RULES, TEST
from evalgap.analytics.comparison.estimate.diagnostics import Spend, spend_today
from evalgap.analytics.store.tables.labels import JudgeCheck, list_checks
from evalgap.console.backend import BACKEND, Backend
from evalgap.console.errors import HttpError
from evalgap.console.rendering import as_json, page
from evalgap.queue.health import Health
from evalgap.records import EvalgapError
from evalgap.records.formatting import minute
from evalgap.settings import Settings
from evalgap.settings.data_dir import DataDir
from evalgap.telemetry import metrics

routes = web.RouteTableDef()

_STORE_SECONDS = 5


class Blindness(NamedTuple):
    """Why a gap would currently go unnoticed."""

    cause: str
    idle: bool = False
    """Nothing has stalled: `serve` is not running, as after the demo, and nothing is pending."""


class _Problem(Struct, frozen=True, kw_only=True):
    severity: str
    summary: str
    description: str
    runbook: str


class _JudgeHealth(Struct, frozen=True):
    judge: str
    votes: int
    failure_share: float | None


class _HealthState(Struct, frozen=True, kw_only=True):
    problems: list[_Problem]
    idle: bool
    pipeline: Health | None
    evaluated: datetime | None
    verdicts: dict[str, int]
    """Counts by outcome over the last hour. `judges` covers the same hour."""
    judges: list[_JudgeHealth]
    spend: Spend | None
    check: JudgeCheck | None


@routes.get("/health")
async def health_page(request: web.Request) -> web.Response:
    state = await _state(request.app[BACKEND])
    return page(request, "health", state=state, test_runbook=TEST.runbook_path)


@routes.get("/api/v1/health")
async def health(request: web.Request) -> web.Response:
    return as_json(await _state(request.app[BACKEND]))


async def blindness(settings: Settings) -> Blindness | None:
    """Return why a gap would go unnoticed, or None if monitoring works."""
    return (await asyncio.to_thread(_read_health, settings))[1]


def _read_health(settings: Settings) -> tuple[HealthReading | None, Blindness | None]:
    try:
        reading = HealthReader(settings).read()
    except EvalgapError as error:
        return None, Blindness(f"The spool cannot be read: {error}.")
    health, due = reading.health, reading.snapshot.due
    if health.blind:
        why = " for a judge" if health.judge_down_seconds else ", and none is being stored"
        return reading, Blindness(
            f"Samples are waiting{why}, so these figures lack the latest traffic."
        )
    # HealthReader allows a new process a grace period. That would hide a stall here, because the
    # console's process starts only when someone opens it.
    if not due or time.time() - due <= settings.blind_after:
        not_compared = reading.snapshot.findings.get("")
        return reading, Blindness(not_compared) if not_compared else None
    if not (settings.clickhouse.url or health.pending or _is_served(settings)):
        cause = "`evalgap serve` is not running on this data, so no traffic is added and no alert "
        return reading, Blindness(f"{cause}can fire or resolve.", idle=True)
    return reading, Blindness(
        f"An evaluation was due at {minute(datetime.fromtimestamp(due, UTC))} UTC, and no alert "
        "can fire or resolve without it. Unless the worker has just started, it has stalled."
    )


def _is_served(settings: Settings) -> bool:
    try:
        with FileLock(DataDir(settings.data_dir).serve_lock, timeout=0.1, mode=0o600):
            return False
    except (Timeout, OSError):
        return True


async def _state(backend: Backend) -> _HealthState:
    reading, blind = await asyncio.to_thread(_read_health, backend.settings)
    problems = [_problem(blind)] if blind else []
    spend, checks = None, list[JudgeCheck]()
    try:
        spend, checks = await backend.run(
            lambda db: (spend_today(db, backend.settings.budget), list_checks(db)), _STORE_SECONDS
        )
    except (EvalgapError, HttpError) as error:
        problems.append(_problem(Blindness(f"The store cannot be read: {error}.")))
    samples = reading.samples if reading else []

    def values(metric: metrics.Metric) -> dict[str, float]:
        own = (sample for sample in samples if sample.name == metric.name)
        return {"".join(sample.labels.values()): sample.value for sample in own}

    evaluated, failures = values(metrics.EVALUATED).get(""), values(metrics.JUDGE_FAILURES)
    return _HealthState(
        problems=problems + list(_warnings(samples)),
        idle=bool(blind and blind.idle),
        pipeline=reading.health if reading else None,
        evaluated=datetime.fromtimestamp(evaluated, UTC) if evaluated else None,
        verdicts={outcome: round(n) for outcome, n in values(metrics.VERDICTS).items()},
        judges=[
            _JudgeHealth(j, round(n), failures.get(j)) for j, n in values(metrics.VOTES).items()
        ],
        spend=spend,
        check=checks[-1] if checks else None,
    )


def _problem(blind: Blindness) -> _Problem:
    return _Problem(
        severity="warning" if blind.idle else "critical",
        summary="Not live" if blind.idle else BLIND.summary,
        description=blind.cause,
        runbook=BLIND.runbook_path,
    )


def _warnings(samples: Sequence[metrics.MetricSample]) -> Iterator[_Problem]:
    """Yield the health alerts that hold now, except those on a rate, which need a history."""
    rules = {
        rule.name: replace(rule, for_seconds=0)
        for rule in RULES
        if not rule.with_figures and rule is not BLIND
    }
    for name, labels in sorted(RuleEvaluator(list(rules.values())).step(0, samples)):
        rule = rules[name]
        yield _Problem(
            severity=rule.severity,
            summary=rule.summary.format_map(dict(zip(rule.by, labels, strict=True))),
            description=rule.description,
            runbook=rule.runbook_path,
        )
