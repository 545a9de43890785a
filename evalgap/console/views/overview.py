"""Is production as safe as the eval? For every deployment, the worst first."""

from collections import Counter
from collections.abc import Sequence
from datetime import UTC, datetime

from aiohttp import web
from msgspec import Struct
from msgspec.structs import asdict

from evalgap.analytics.gap.report import Report, gap_reports
from evalgap.analytics.gap.subjects import Subject, find_subjects
from evalgap.analytics.store.acceptances import Acceptance, latest_acceptances
from evalgap.analytics.store.alerts import latest_evaluations
from evalgap.console.backend import BACKEND, Backend
from evalgap.console.parameters import WINDOW, Paged, asked, start_of
from evalgap.console.rendering import as_json, page
from evalgap.console.views.health import blindness
from evalgap.console.views.meanwhile import WORST_FIRST, or_meanwhile

routes = web.RouteTableDef()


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


async def subjects_of(backend: Backend, since: str) -> list[Subject]:
    start = start_of(since)
    return await backend.report(("subjects", since), lambda db: find_subjects(db, start))


async def reports_of(backend: Backend, since: str, subjects: Sequence[Subject]) -> Reports:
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
