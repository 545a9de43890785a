"""On a large store a report takes seconds, so the worker's last evaluation is shown meanwhile."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress

from aiohttp import web

from evalgap.analytics.alerts.gauges import Standing, finding
from evalgap.analytics.store.acceptances import latest_acceptances
from evalgap.analytics.store.alerts import Evaluation, latest_evaluations
from evalgap.console.backend import BACKEND
from evalgap.console.parameters import WINDOW
from evalgap.console.rendering import page
from evalgap.console.views.health import blindness

WORST_FIRST = ("gap", "inconclusive", "clear", "no_baseline")

_LARGE = 20_000
"""Verdicts in the window, from which a report takes about half a second."""
_PATIENCE = 0.5
_MOST_SHOWN = 20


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
