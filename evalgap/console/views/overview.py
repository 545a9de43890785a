"""The overview: whether production is as safe as the eval, for every deployment, worst first.

On a large store a report takes seconds, so the worker's last evaluation is shown while it loads.
"""

import asyncio
from collections import Counter
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from datetime import UTC, datetime

from aiohttp import web
from msgspec import Struct
from msgspec.structs import asdict

from evalgap.alerting.gauges import DeploymentState, finding
from evalgap.analytics.comparison.estimate.deployments import DeploymentInfo, find_deployments
from evalgap.analytics.comparison.report import GapReport, gap_reports
from evalgap.analytics.store.tables.alerts import (
    Acceptance,
    Evaluation,
    latest_acceptances,
    latest_evaluations,
)
from evalgap.console.backend import BACKEND, Backend
from evalgap.console.parameters import DEFAULT_WINDOW, Paged, parse_parameters, window_start
from evalgap.console.rendering import as_json, page
from evalgap.console.views.health import blindness

_WORST_FIRST = ("gap", "inconclusive", "clear", "no_baseline")

_MIN_VERDICTS_FOR_CACHED = 20_000
"""The number of verdicts in the window at which a report takes about half a second."""
_WAIT_SECONDS = 0.5
_MAX_SHOWN = 20

routes = web.RouteTableDef()


class _OverviewQuery(Paged, frozen=True, kw_only=True):
    since: str = DEFAULT_WINDOW


class _ReportKey(Struct, frozen=True):
    since: str
    names: frozenset[str]

    def covers(self, other: "_ReportKey") -> bool:
        return self.since == other.since and self.names >= other.names


class Reports(Struct, frozen=True):
    made: datetime
    reports: list[GapReport]


class _Overview(Struct, frozen=True, kw_only=True):
    made: datetime
    deployments: list[GapReport]
    statuses: dict[str, int]
    """Counts over all deployments. Those on other pages use the worker's last evaluation."""
    next: str | None


@routes.get("/")
async def overview(request: web.Request) -> web.Response:
    backend, window = request.app[BACKEND], await parse_parameters(request, _OverviewQuery)
    if cached := await cached_overview(request, lambda: _overview(backend, window)):
        return cached
    found, latest = await _overview(backend, window), await backend.run(latest_acceptances)
    accepted: dict[str, Acceptance] = {
        name: latest[name]
        for report in found.deployments
        if (name := report.deployment) in latest and latest[name].covers(report.alert)
    }
    blind = await blindness(backend.settings)
    return page(request, "overview", **asdict(found), window=window, accepted=accepted, blind=blind)


@routes.get("/api/v1/deployments")
async def deployments(request: web.Request) -> web.Response:
    return as_json(
        await _overview(request.app[BACKEND], await parse_parameters(request, _OverviewQuery))
    )


@routes.get("/api/v1/alerts")
async def alerts(request: web.Request) -> web.Response:
    backend, paged = request.app[BACKEND], await parse_parameters(request, Paged)
    evaluations, accepted = await backend.run(
        lambda db: (latest_evaluations(db), latest_acceptances(db))
    )
    shown, next_cursor = paged.paginate(sorted(evaluations, key=lambda each: not each.firing))
    rows = [
        asdict(each)
        | {"accepted": each.deployment in accepted and accepted[each.deployment].covers(each.alert)}
        for each in shown
    ]
    return as_json({"alerts": rows, "next": next_cursor})


async def deployments_in(backend: Backend, since: str) -> list[DeploymentInfo]:
    start = window_start(since)
    return await backend.report(("deployments", since), lambda db: find_deployments(db, start))


async def reports_for(backend: Backend, since: str, infos: Sequence[DeploymentInfo]) -> Reports:
    start, settings = window_start(since), backend.settings.gap
    key = _ReportKey(since, frozenset(info.deployment for info in infos))
    # Reuse the overview's cached reports, so that a click on a deployment opens at once.
    wider = (k for k in backend.cached_keys if isinstance(k, _ReportKey) and k.covers(key))
    found = await backend.report(
        next(wider, key),
        lambda db: Reports(datetime.now(UTC), gap_reports(db, settings, start, infos)),
    )
    return Reports(found.made, [each for each in found.reports if each.deployment in key.names])


async def cached_overview(
    request: web.Request, load: Callable[[], Awaitable[object]], deployment: str | None = None
) -> web.Response | None:
    """Return a page of the worker's last evaluation if the full page is slow, and else None.

    `load` starts computing the full page, which continues in the background.
    """
    backend, query = request.app[BACKEND], request.query
    if query.keys() & {"wait", "cursor"} or query.get("since", DEFAULT_WINDOW) != DEFAULT_WINDOW:
        return None
    evaluations = await backend.run(latest_evaluations)
    # A deployment with no baseline is evaluated only while it has traffic, and then keeps its last
    # row, so skip older rows.
    made = max((each.time for each in evaluations), default=None)
    current = [each for each in evaluations if each.time == made]
    matching = sorted((e for e in current if deployment in (None, e.deployment)), key=_worst_first)
    if not matching or sum(each.n_production for each in current) < _MIN_VERDICTS_FOR_CACHED:
        return None
    with suppress(TimeoutError):
        await asyncio.wait_for(load(), _WAIT_SECONDS)
        return None

    acceptances = await backend.run(latest_acceptances)
    standings = [
        DeploymentState(e, acceptances.get(e.deployment), 0) for e in matching[:_MAX_SHOWN]
    ]
    return page(
        request,
        "cached_overview",
        made=made,
        total=len(matching),
        firing=sum(each.firing for each in matching),
        standings=[(each, finding(each)) for each in standings],
        full_url=request.rel_url.update_query(wait=1),
        blind=await blindness(backend.settings),
    )


def _worst_first(each: Evaluation) -> tuple[int, int]:
    return _WORST_FIRST.index(each.status), -each.n_production


async def _overview(backend: Backend, window: _OverviewQuery) -> _Overview:
    """Compute one page of reports, since clients can invent any number of deployment names."""
    infos = await deployments_in(backend, window.since)
    evaluations = await backend.report("evaluations", latest_evaluations)
    last = {each.deployment: each.status for each in evaluations}
    statuses = {
        s.deployment: last.get(s.deployment, "inconclusive" if s.pins else "no_baseline")
        for s in infos
    }
    ranked = sorted(
        infos,
        key=lambda s: (statuses[s.deployment] != "gap", not s.pins, -s.exchanges, s.deployment),
    )
    shown, next_cursor = window.paginate(ranked)
    found = await reports_for(backend, window.since, shown)
    statuses |= {report.deployment: report.status for report in found.reports}
    return _Overview(
        made=found.made,
        deployments=sorted(
            found.reports, key=lambda r: (_WORST_FIRST.index(r.status), -r.n_exchanges)
        ),
        statuses=dict.fromkeys(_WORST_FIRST, 0) | Counter(statuses.values()),
        next=next_cursor,
    )
