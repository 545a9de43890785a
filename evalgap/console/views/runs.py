"""Eval runs, a run's report, and the comparison of several."""

from collections.abc import Sequence
from datetime import UTC, datetime
from typing import Any

from aiohttp import web
from msgspec.structs import asdict

from evalgap.analytics.comparison.estimate.deployments import group
from evalgap.analytics.evals.report.compare import choose_runs, compare_runs
from evalgap.analytics.evals.report.html import report_body
from evalgap.analytics.evals.report.report import run_report
from evalgap.analytics.store import Database
from evalgap.analytics.store.tables.runs import Run, baseline_at, find_run, list_pins, list_runs
from evalgap.console.backend import BACKEND
from evalgap.console.errors import bad_parameter, not_found
from evalgap.console.parameters import Limit, Paged, Parameters, parse_parameters
from evalgap.console.rendering import as_json, page
from evalgap.records import InputError

routes = web.RouteTableDef()

_MAX_COMPARED = 6


class _ListQuery(Paged, frozen=True, kw_only=True):
    deployment: str | None = None
    limit: Limit = 50


class _RunQuery(Parameters, frozen=True, kw_only=True):
    name: str
    deployment: str | None = None


@routes.get("/runs")
async def runs_page(request: web.Request) -> web.Response:
    return page(request, "runs", **await _list_runs(request))


@routes.get("/api/v1/runs")
async def runs(request: web.Request) -> web.Response:
    return as_json(await _list_runs(request))


@routes.get("/run")
async def run_page(request: web.Request) -> web.Response:
    return await _report_page(request, [await _get_run(request)])


@routes.get("/api/v1/run")
async def run(request: web.Request) -> web.Response:
    named = await _get_run(request)
    return as_json(await request.app[BACKEND].run(lambda db: run_report(db, named)))


@routes.get("/compare")
async def compare_page(request: web.Request) -> web.Response:
    # The form sends them newest first, but the earliest run is the reference.
    return await _report_page(
        request, sorted(await _runs_to_compare(request), key=lambda r: r.started_at)
    )


@routes.get("/api/v1/compare")
async def compare(request: web.Request) -> web.Response:
    chosen = await _runs_to_compare(request)
    return as_json(await request.app[BACKEND].run(lambda db: compare_runs(db, chosen)))


async def _list_runs(request: web.Request) -> dict[str, Any]:
    query, now = await parse_parameters(request, _ListQuery), datetime.now(UTC)
    all_runs, pins = await request.app[BACKEND].run(lambda db: (list_runs(db), list_pins(db)))
    pins_of = group(pins, lambda pin: pin.deployment)
    shown, next_cursor = query.paginate(
        [r for r in all_runs[::-1] if query.deployment in (None, r.deployment)]
    )
    rows = [
        asdict(r) | {"baseline": r.name in baseline_at(pins_of[r.deployment], now)} for r in shown
    ]
    return {"runs": rows, "next": next_cursor}


async def _get_run(request: web.Request) -> Run:
    query = await parse_parameters(request, _RunQuery)
    try:
        return await request.app[BACKEND].run(lambda db: find_run(db, query.name, query.deployment))
    except InputError as error:
        raise not_found(str(error).replace("--deployment", "`deployment`")) from None


async def _runs_to_compare(request: web.Request) -> list[Run]:
    names = request.query.getall("run", [])
    chosen = await request.app[BACKEND].run(lambda db: choose_runs(db, names))
    if not 2 <= len(chosen) <= _MAX_COMPARED:
        raise bad_parameter(f"choose from 2 to {_MAX_COMPARED} runs to compare")
    return chosen


async def _report_page(request: web.Request, chosen: Sequence[Run]) -> web.Response:
    backend = request.app[BACKEND]

    def render(db: Database) -> str:
        return report_body(db, chosen, [r for run in chosen for r in backend.rules(run.deployment)])

    return page(request, "report", runs=chosen, body=await backend.run(render))
