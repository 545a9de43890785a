"""Is production as safe as the eval? For every deployment, the worst first.

On a large store a report takes seconds, so the worker's last evaluation is shown meanwhile.
"""

import asyncio
from collections import Counter
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from datetime import UTC, datetime

from aiohttp import web
from msgspec import Struct
from msgspec.structs import asdict

from evalgap.alerting.gauges import Standing, finding
from evalgap.analytics.comparison.estimate.deployments import DeploymentInfo, find_deployments
from evalgap.analytics.comparison.report import Report, gap_reports
from evalgap.analytics.store.tables.alerts import (
    Acceptance,
    Evaluation,
    latest_acceptances,
    latest_evaluations,
)
from evalgap.console.backend import BACKEND, Backend
from evalgap.console.parameters import WINDOW, Paged, asked, start_of
from evalgap.console.rendering import as_json, page
from evalgap.console.views.health import blindness

WORST_FIRST = ("gap", "inconclusive", "clear", "no_baseline")

_LARGE = 20_000
"""Verdicts in the window, from which a report takes about half a second."""
_PATIENCE = 0.5
_MOST_SHOWN = 20


routes = web.RouteTableDef()


async def or_meanwhile(
    request: web.Request, whole: Callable[[], Awaitable[object]], deployment: str | None = None
) -> web.Response | None:
    """None if the page itself should be sent. `whole` starts its work, which goes on regardless."""
    backend, query = request.app[BACKEND], request.query
    if query.keys() & {"wait", "cursor"} or query.get("since", WINDOW) != WINDOW:
        return None
    every = await backend.run(latest_evaluations)
    # One with no baseline is evaluated only while it has traffic, and its last row then stays.
    made = max((each.time for each in every), default=None)
    current = [each for each in every if each.time == made]
    own = sorted((e for e in current if deployment in (None, e.deployment)), key=_worst_first)
    if not own or sum(each.n_production for each in current) < _LARGE:
        return None
    with suppress(TimeoutError):
        await asyncio.wait_for(whole(), _PATIENCE)
        return None

    acceptances = await backend.run(latest_acceptances)
    standings = [Standing(e, acceptances.get(e.deployment), 0) for e in own[:_MOST_SHOWN]]
    return page(
        request,
        "meanwhile",
        made=made,
        total=len(own),
        firing=sum(each.firing for each in own),
        standings=[(each, finding(each)) for each in standings],
        whole=request.rel_url.update_query(wait=1),
        blind=await blindness(backend.settings),
    )


def _worst_first(each: Evaluation) -> tuple[int, int]:
    return WORST_FIRST.index(each.status), -each.n_production


class _Window(Paged, frozen=True, kw_only=True):
    since: str = WINDOW


class _Key(Struct, frozen=True):
    since: str
    names: frozenset[str]

    def covers(self, other: "_Key") -> bool:
        return self.since == other.since and self.names >= other.names


class Reports(Struct, frozen=True):
    made: datetime
    reports: list[Report]


class _Overview(Struct, frozen=True, kw_only=True):
    made: datetime
    deployments: list[Report]
    statuses: dict[str, int]
    """Of every deployment. Those on other pages count as the worker last found them."""
    next: str | None


async def subjects_of(backend: Backend, since: str) -> list[DeploymentInfo]:
    start = start_of(since)
    return await backend.report(("subjects", since), lambda db: find_deployments(db, start))


async def reports_of(backend: Backend, since: str, subjects: Sequence[DeploymentInfo]) -> Reports:
    start, settings = start_of(since), backend.settings.gap
    own = _Key(since, frozenset(subject.deployment for subject in subjects))
    # A click on the overview opens a report that was just worked out.
    wider = (k for k in backend.kept if isinstance(k, _Key) and k.covers(own))
    found = await backend.report(
        next(wider, own),
        lambda db: Reports(datetime.now(UTC), gap_reports(db, settings, start, subjects)),
    )
    return Reports(found.made, [each for each in found.reports if each.deployment in own.names])


@routes.get("/")
async def overview(request: web.Request) -> web.Response:
    backend, window = request.app[BACKEND], await asked(request, _Window)
    if early := await or_meanwhile(request, lambda: _overview(backend, window)):
        return early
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
    return as_json(await _overview(request.app[BACKEND], await asked(request, _Window)))


@routes.get("/api/v1/alerts")
async def alerts(request: web.Request) -> web.Response:
    backend, paged = request.app[BACKEND], await asked(request, Paged)
    every, accepted = await backend.run(lambda db: (latest_evaluations(db), latest_acceptances(db)))
    shown, following = paged.cut(sorted(every, key=lambda each: not each.firing))
    rows = [
        asdict(each)
        | {"accepted": each.deployment in accepted and accepted[each.deployment].covers(each.alert)}
        for each in shown
    ]
    return as_json({"alerts": rows, "next": following})


async def _overview(backend: Backend, window: _Window) -> _Overview:
    """Clients can invent any number of names, so only one page of them is worked out."""
    subjects = await subjects_of(backend, window.since)
    evaluations = await backend.report("evaluations", latest_evaluations)
    last = {each.deployment: each.status for each in evaluations}
    statuses = {
        s.deployment: last.get(s.deployment, "inconclusive" if s.pins else "no_baseline")
        for s in subjects
    }
    ranked = sorted(
        subjects,
        key=lambda s: (statuses[s.deployment] != "gap", not s.pins, -s.exchanges, s.deployment),
    )
    shown, following = window.cut(ranked)
    found = await reports_of(backend, window.since, shown)
    statuses |= {report.deployment: report.status for report in found.reports}
    return _Overview(
        made=found.made,
        deployments=sorted(
            found.reports, key=lambda r: (WORST_FIRST.index(r.status), -r.n_exchanges)
        ),
        statuses=dict.fromkeys(WORST_FIRST, 0) | Counter(statuses.values()),
        next=following,
    )
