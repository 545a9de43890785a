"""Whether monitoring itself works. The blind alert links here, so it must do without the store."""

import asyncio
import time
from collections.abc import Iterator, Sequence
from datetime import UTC, datetime

from aiohttp import web
from msgspec import Struct
from msgspec.structs import replace

from evalgap.analytics.gap.spend import Spend, spend_today
from evalgap.analytics.store.checks import Check, list_checks
from evalgap.console.access import Refusal
from evalgap.console.backend import BACKEND, Backend
from evalgap.console.rendering import as_json, page
from evalgap.paging.alerts import RULES
from evalgap.paging.engine import Engine
from evalgap.paging.vitals import Reading, Vitals
from evalgap.queue.health import Health
from evalgap.records import EvalgapError
from evalgap.settings import Settings
from evalgap.telemetry import metrics

routes = web.RouteTableDef()

_STORE_SECONDS = 5
[_BLIND] = (rule for rule in RULES if rule.section == "blind")


class _Problem(Struct, frozen=True, kw_only=True):
    severity: str
    summary: str
    description: str
    runbook: str


class _Judge(Struct, frozen=True):
    judge: str
    votes: int
    failure_share: float | None


class _State(Struct, frozen=True, kw_only=True):
    problems: list[_Problem]
    pipeline: Health | None
    evaluated: datetime | None
    verdicts: dict[str, int]
    """Of the last hour, as the judges' votes are."""
    judges: list[_Judge]
    spend: Spend | None
    check: Check | None


@routes.get("/health")
async def health_page(request: web.Request) -> web.Response:
    return page(request, "health", state=await _state(request.app[BACKEND]))


@routes.get("/api/v1/health")
async def health(request: web.Request) -> web.Response:
    return as_json(await _state(request.app[BACKEND]))


async def blindness(settings: Settings) -> str:
    """Why a gap would go unnoticed. Empty if it would not."""
    return (await _read(settings))[1]


async def _read(settings: Settings) -> tuple[Reading | None, str]:
    try:
        reading = await asyncio.to_thread(Vitals(settings).read)
    except EvalgapError as error:
        return None, f"The spool cannot be read: {error}."
    # Vitals forgives a process that has just started, and this one starts when someone is paged.
    due = reading.snapshot.due
    late = bool(due) and time.time() - due > settings.blind_after
    health, cause = reading.health, ""
    if health.blind:
        why = " for a judge" if health.judge_down_seconds else ", and none is being stored"
        cause = f"Samples wait{why}, so these figures lack the latest traffic."
    elif late:
        cause = "No alert can fire or resolve: `evalgap serve` is not running, or has stalled."
    return reading, cause


async def _state(backend: Backend) -> _State:
    reading, blind = await _read(backend.settings)
    problems = [_blind(blind)] if blind else []
    spend, checks = None, list[Check]()
    try:
        spend, checks = await backend.run(
            lambda db: (spend_today(db, backend.settings.budget), list_checks(db)), _STORE_SECONDS
        )
    except (EvalgapError, Refusal) as error:
        problems.append(_blind(f"The store cannot be read: {error}."))
    samples = reading.samples if reading else []

    def values(metric: metrics.Metric) -> dict[str, float]:
        own = (sample for sample in samples if sample.name == metric.name)
        return {"".join(sample.labels.values()): sample.value for sample in own}

    evaluated, failures = values(metrics.EVALUATED).get(""), values(metrics.JUDGE_FAILURES)
    return _State(
        problems=problems + list(_warnings(samples)),
        pipeline=reading.health if reading else None,
        evaluated=datetime.fromtimestamp(evaluated, UTC) if evaluated else None,
        verdicts={outcome: round(n) for outcome, n in values(metrics.VERDICTS).items()},
        judges=[_Judge(j, round(n), failures.get(j)) for j, n in values(metrics.VOTES).items()],
        spend=spend,
        check=checks[-1] if checks else None,
    )


def _blind(cause: str) -> _Problem:
    summary, runbook = _BLIND.summary, _BLIND.runbook_path
    return _Problem(severity="critical", summary=summary, description=cause, runbook=runbook)


def _warnings(samples: Sequence[metrics.Sample]) -> Iterator[_Problem]:
    """The alerts on monitoring whose condition holds now. Those on a rate need a history."""
    rules = {
        rule.name: replace(rule, for_seconds=0)
        for rule in RULES
        if not rule.with_figures and rule is not _BLIND
    }
    for name, labels in sorted(Engine(list(rules.values())).step(0, samples)):
        rule = rules[name]
        yield _Problem(
            severity=rule.severity,
            summary=rule.summary.format_map(dict(zip(rule.by, labels, strict=True))),
            description=rule.description,
            runbook=rule.runbook_path,
        )
