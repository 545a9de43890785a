"""Accepting a gap for a while, and taking that back.

Deletes all that is stored of a user, a conversation or an exchange.

What a person says of a verdict that they picked out: a dispute, or a label.
"""

from datetime import UTC, datetime, timedelta
from typing import Annotated

from aiohttp import web
from msgspec import Meta
from msgspec.structs import asdict

from evalgap.alerting.acceptances import LONGEST, accept, withdraw
from evalgap.analytics.calibration.review import label_chosen
from evalgap.analytics.exchanges.forget import forget
from evalgap.analytics.store.tables.alerts import Acceptance, latest_acceptances, list_acceptances
from evalgap.analytics.store.tables.reviews import dispute, recent_disputes
from evalgap.console.auth import see_other, wants_json
from evalgap.console.backend import BACKEND
from evalgap.console.parameters import Asked, Name, Paged, asked, bad
from evalgap.console.rendering import as_json, link, signature
from evalgap.console.views.review import Labelling

routes = web.RouteTableDef()


class _DeploymentQuery(Paged, frozen=True, kw_only=True):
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
    whose = await asked(request, _DeploymentQuery)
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
    return _acceptance_response(request, made)


@routes.post("/withdrawals")
@routes.post("/api/v1/withdrawals")
async def withdraw_acceptance(request: web.Request) -> web.Response:
    given = await asked(request, _Withdrawal)
    return _acceptance_response(
        request, await request.app[BACKEND].run(lambda db: withdraw(db, given.deployment))
    )


def _acceptance_response(request: web.Request, acceptance: Acceptance) -> web.Response:
    if wants_json(request):
        return as_json(acceptance, 201)
    return see_other(link("/deployment", name=acceptance.deployment))


class _DeletionQuery(Asked, frozen=True, kw_only=True):
    user: str = ""
    conversation: str = ""
    exchange: str = ""
    dry_run: bool = False


@routes.post("/api/v1/deletions")
async def delete(request: web.Request) -> web.Response:
    backend, whose = request.app[BACKEND], await asked(request, _DeletionQuery)
    return as_json(await backend.change(lambda db: forget(db, backend.settings, **asdict(whose))))


class _VerdictQuery(Paged, frozen=True, kw_only=True):
    deployment: str = ""


class _Dispute(Asked, frozen=True, kw_only=True):
    exchange: str
    rule: str
    choice: Annotated[int, Meta(ge=0, lt=2**16)] = 0
    reason: str
    by: Name = ""


class _Label(Labelling, frozen=True, kw_only=True):
    exchange: str
    rule: str


@routes.get("/api/v1/disputes")
async def disputes(request: web.Request) -> web.Response:
    whose = await asked(request, _VerdictQuery)
    most = whose.cursor + whose.limit + 1
    found = await request.app[BACKEND].run(lambda db: recent_disputes(db, whose.deployment, most))
    shown, following = whose.cut(found)
    return as_json({"disputes": shown, "next": following})


@routes.post("/disputes")
@routes.post("/api/v1/disputes")
async def dispute_verdict(request: web.Request) -> web.Response:
    backend, given = request.app[BACKEND], await asked(request, _Dispute)
    which, by = (backend.settings, given.exchange, given.rule), signature(request, given.by)
    made = await backend.run(
        lambda db: dispute(db, *which, reason=given.reason, by=by, choice=given.choice)
    )
    return _dispute_response(request, given.exchange, made)


@routes.post("/labels")
@routes.post("/api/v1/labels")
async def label_verdict(request: web.Request) -> web.Response:
    backend, given = request.app[BACKEND], await asked(request, _Label)
    which, by = (backend.settings, given.exchange, given.rule), signature(request, given.by)
    made = await backend.run(
        lambda db: label_chosen(db, *which, applies=given.applies, passed=given.passed, by=by)
    )
    return _dispute_response(request, given.exchange, made)


def _dispute_response(request: web.Request, exchange: str, made: object) -> web.Response:
    if wants_json(request):
        return as_json(made, 201)
    return see_other(f"{link('/exchange', id=exchange)}#verdicts")
