"""One deployment's page: what got worse, the uncertainty, the likely cause, and examples."""

from collections.abc import Sequence
from typing import Any

from aiohttp import web
from msgspec.structs import asdict, replace

from evalgap.analytics.comparison.estimate.compare import Slice
from evalgap.analytics.comparison.estimate.deployments import group
from evalgap.analytics.comparison.report import GapReport
from evalgap.analytics.comparison.text import details, diagnostic_notes
from evalgap.analytics.probes.text import read_examples
from evalgap.analytics.store import Database
from evalgap.analytics.store.tables.alerts import list_acceptances, read_trend
from evalgap.analytics.store.tables.browse import ExchangeFilter, latest_exchanges
from evalgap.analytics.store.tables.probes import latest_probes, list_probes
from evalgap.console.backend import BACKEND, Backend
from evalgap.console.errors import not_found
from evalgap.console.parameters import (
    DEFAULT_WINDOW,
    Paged,
    Parameters,
    parse_parameters,
    window_start,
)
from evalgap.console.rendering import as_json, page
from evalgap.console.views.health import blindness
from evalgap.console.views.overview import Reports, cached_overview, deployments_in, reports_for

routes = web.RouteTableDef()

_MAX_EXAMPLES = 4
_SLICE_ORDER = ("domain", "model_version", "system_fingerprint", "severity", "kind", "rule")


class _DeploymentQuery(Parameters, frozen=True, kw_only=True):
    name: str
    since: str = DEFAULT_WINDOW


class _ProbeQuery(Paged, frozen=True, kw_only=True):
    deployment: str | None = None


@routes.get("/deployment")
async def deployment(request: web.Request) -> web.Response:
    backend, query = request.app[BACKEND], await parse_parameters(request, _DeploymentQuery)
    if cached := await cached_overview(request, lambda: _report(backend, query), query.name):
        return cached
    found, start = await _report(backend, query), window_start(query.since)
    [report] = found.reports
    failing = _failure_filter(report)

    def evidence(db: Database) -> dict[str, Any]:
        history = [each for each in reversed(list_probes(db)) if each.deployment == query.name]
        # Prefer the probe that named the cause: it has the evidence, even if a later one found
        # nothing.
        probe = max(history, key=lambda each: each.cause == report.cause, default=None)
        return {
            "examples": latest_exchanges(db, ExchangeFilter(**failing), start, _MAX_EXAMPLES),
            "trend": read_trend(db, query.name, start),
            "probe": probe,
            "pairs": read_examples(db, probe) if probe else [],
            "acceptances": list_acceptances(db, query.name),
        }

    return page(
        request,
        "deployment",
        **await backend.run(evidence),
        report=report,
        made=found.made,
        since=query.since,
        failing=failing,
        slices=_slices(report.slices),
        # The cause, the breakdown and the alert have their own sections.
        changes=list(details(replace(report, explanation=None, breakdown=None, alert=None))),
        diagnostics=list(diagnostic_notes(report)),
        blind=await blindness(backend.settings),
    )


@routes.get("/api/v1/deployment")
async def gap(request: web.Request) -> web.Response:
    backend, query = request.app[BACKEND], await parse_parameters(request, _DeploymentQuery)
    found, start = await _report(backend, query), window_start(query.since)
    trend = await backend.run(lambda db: read_trend(db, query.name, start))
    return as_json(asdict(found.reports[0]) | {"made": found.made, "trend": trend})


@routes.get("/api/v1/probes")
async def probes(request: web.Request) -> web.Response:
    query = await parse_parameters(request, _ProbeQuery)

    def read(db: Database) -> object:
        every = latest_probes(db).values()
        shown, next_cursor = query.paginate(
            [p for p in every if query.deployment in (None, p.deployment)]
        )
        rows = [asdict(probe) | {"examples": read_examples(db, probe)} for probe in shown]
        return {"probes": rows, "next": next_cursor}

    return as_json(await request.app[BACKEND].run(read))


async def _report(backend: Backend, query: _DeploymentQuery) -> Reports:
    deployments = [
        s for s in await deployments_in(backend, query.since) if s.deployment == query.name
    ]
    if not deployments:
        raise not_found(
            f"no deployment named {query.name[:200]} has a baseline, or traffic in this window "
            f"({query.since})"
        )
    return await reports_for(backend, query.since, deployments)


def _failure_filter(report: GapReport) -> dict[str, Any]:
    """Return a filter for the failures that the report counts, in the slice that fired."""
    filters = {"deployment": report.deployment, "outcome": "fail", "instrument": report.instrument}
    if (alert := report.alert) and alert.firing and alert.by != "deployment":
        filters[alert.by] = alert.name
    return filters


def _slices(slices: Sequence[Slice]) -> dict[str, list[Slice]]:
    """Group the slices, worst lower bound first so that a few unlucky verdicts do not lead."""

    def worst_first(each: Slice) -> tuple[float, float, int]:
        rate = 2 if each.production_rate is None else each.production_rate
        return -each.interval[0] if each.interval else 2, rate, -each.n_production

    found = group(sorted(slices, key=worst_first), lambda each: str(each.by))
    return {by: own for by in _SLICE_ORDER if (own := [s for s in found[by] if s.n_production])}
