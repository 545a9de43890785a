"""Accepting a gap for a while, and taking that back."""

from datetime import UTC, datetime, timedelta
from typing import Annotated

from aiohttp import web
from msgspec import Meta

from evalgap.analytics.alerts.acceptance import LONGEST, accept, withdraw
from evalgap.analytics.store.acceptances import Acceptance, latest_acceptances, list_acceptances
from evalgap.console.backend import BACKEND
from evalgap.console.door import see_other, wants_json
from evalgap.console.parameters import Asked, Name, Paged, asked, bad
from evalgap.console.rendering import as_json, link, signature

routes = web.RouteTableDef()


class _Whose(Paged, frozen=True, kw_only=True):
    deployment: str | None = None


class _Withdrawal(Asked, frozen=True, kw_only=True):
    deployment: str


class _Accepted(Asked, frozen=True, kw_only=True):
    deployment: str
    reason: str
    hours: Annotated[float, Meta(gt=0, le=LONGEST / timedelta(hours=1))] | None = None
    until: Annotated[datetime, Meta(tz=True)] | None = None
    by: Name = ""

    def end(self) -> datetime:
        if self.until and not self.hours:
            return self.until
        if self.hours and not self.until:
            return datetime.now(UTC) + timedelta(hours=self.hours)
        raise bad("give either `hours` or `until`")


@routes.get("/api/v1/acceptances")
async def acceptances(request: web.Request) -> web.Response:
    whose = await asked(request, _Whose)
    every = await request.app[BACKEND].run(
        lambda db: (
            list(latest_acceptances(db).values())
            if whose.deployment is None
            else list_acceptances(db, whose.deployment)
        )
    )
    shown, following = whose.cut(every)
    return as_json({"acceptances": shown, "next": following})


@routes.post("/acceptances")
@routes.post("/api/v1/acceptances")
async def accept_gap(request: web.Request) -> web.Response:
    backend, given = request.app[BACKEND], await asked(request, _Accepted)
    until, by = given.end(), signature(request, given.by)
    made = await backend.run(
        lambda db: accept(
            db, backend.settings.gap, given.deployment, reason=given.reason, until=until, by=by
        )
    )
    return _done(request, made)


@routes.post("/withdrawals")
@routes.post("/api/v1/withdrawals")
async def withdraw_acceptance(request: web.Request) -> web.Response:
    given = await asked(request, _Withdrawal)
    return _done(request, await request.app[BACKEND].run(lambda db: withdraw(db, given.deployment)))


def _done(request: web.Request, acceptance: Acceptance) -> web.Response:
    if wants_json(request):
        return as_json(acceptance, 201)
    return see_other(link("/deployment", name=acceptance.deployment))
