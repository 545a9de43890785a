"""One deployment: what got worse, how sure that is, the likely cause, and examples."""

from collections.abc import Sequence
from typing import Any

from aiohttp import web
from msgspec.structs import asdict, replace

from evalgap.analytics.comparison.estimate.compare import Slice
from evalgap.analytics.comparison.estimate.deployments import group
from evalgap.analytics.comparison.report import Report
from evalgap.analytics.comparison.text import asides, details
from evalgap.analytics.probes.text import read_examples
from evalgap.analytics.store import Database
from evalgap.analytics.store.tables.alerts import list_acceptances, read_trend
from evalgap.analytics.store.tables.browse import Filter, latest_exchanges
from evalgap.analytics.store.tables.probes import latest_probes, list_probes
from evalgap.console.backend import BACKEND, Backend
from evalgap.console.parameters import WINDOW, Asked, Paged, asked, not_found, start_of
from evalgap.console.rendering import as_json, page
from evalgap.console.views.health import blindness
from evalgap.console.views.overview import Reports, or_meanwhile, reports_of, subjects_of

routes = web.RouteTableDef()

_EXAMPLES = 4
_ORDER = ("domain", "model_version", "system_fingerprint", "severity", "kind", "rule")


class _Named(Asked, frozen=True, kw_only=True):
    name: str
    since: str = WINDOW


class _Probes(Paged, frozen=True, kw_only=True):
    deployment: str | None = None


@routes.get("/deployment")
async def deployment(request: web.Request) -> web.Response:
    backend, named = request.app[BACKEND], await asked(request, _Named)
    if early := await or_meanwhile(request, lambda: _report(backend, named), named.name):
        return early
    found, start = await _report(backend, named), start_of(named.since)
    [report] = found.reports
    failing = _failing(report)

    def evidence(db: Database) -> dict[str, Any]:
        own = [each for each in reversed(list_probes(db)) if each.deployment == named.name]
        # The one that named the cause holds the evidence, though a later one found nothing.
        probe = max(own, key=lambda each: each.cause == report.cause, default=None)
        return {
            "examples": latest_exchanges(db, Filter(**failing), start, _EXAMPLES),
            "trend": read_trend(db, named.name, start),
            "probe": probe,
            "pairs": read_examples(db, probe) if probe else [],
            "acceptances": list_acceptances(db, named.name),
        }

    return page(
        request,
        "deployment",
        **await backend.run(evidence),
        report=report,
        made=found.made,
        since=named.since,
        failing=failing,
        slices=_slices(report.slices),
        # The cause and the parts have places of their own.
        changes=list(details(replace(report, explanation=None, breakdown=None, alert=None))),
        asides=list(asides(report)),
        blind=await blindness(backend.settings),
    )


@routes.get("/api/v1/deployment")
async def gap(request: web.Request) -> web.Response:
    backend, named = request.app[BACKEND], await asked(request, _Named)
    found, start = await _report(backend, named), start_of(named.since)
    trend = await backend.run(lambda db: read_trend(db, named.name, start))
    return as_json(asdict(found.reports[0]) | {"made": found.made, "trend": trend})


@routes.get("/api/v1/probes")
async def probes(request: web.Request) -> web.Response:
    wanted = await asked(request, _Probes)

    def read(db: Database) -> object:
        every = latest_probes(db).values()
        shown, following = wanted.cut(
            [p for p in every if wanted.deployment in (None, p.deployment)]
        )
        rows = [asdict(probe) | {"examples": read_examples(db, probe)} for probe in shown]
        return {"probes": rows, "next": following}

    return as_json(await request.app[BACKEND].run(read))


async def _report(backend: Backend, named: _Named) -> Reports:
    subjects = [s for s in await subjects_of(backend, named.since) if s.deployment == named.name]
    if not subjects:
        raise not_found(
            f"no deployment named {named.name[:200]} has a baseline, or traffic in this window "
            f"({named.since})"
        )
    return await reports_of(backend, named.since, subjects)


def _failing(report: Report) -> dict[str, Any]:
    """The failures that the report counts, within the slice that set off the alert."""
    wanted = {"deployment": report.deployment, "outcome": "fail", "instrument": report.instrument}
    if (alert := report.alert) and alert.firing and alert.by != "deployment":
        wanted[alert.by] = alert.name
    return wanted


def _slices(slices: Sequence[Slice]) -> dict[str, list[Slice]]:
    """By the interval's lower end, or a few unlucky verdicts would top the list."""

    def worst_first(each: Slice) -> tuple[float, float, int]:
        rate = 2 if each.production_rate is None else each.production_rate
        return -each.interval[0] if each.interval else 2, rate, -each.n_production

    found = group(sorted(slices, key=worst_first), lambda each: str(each.by))
    return {by: own for by in _ORDER if (own := [s for s in found[by] if s.n_production])}
