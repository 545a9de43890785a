"""Actions: accept a gap or withdraw that, delete a user's data, dispute or label a verdict."""

from datetime import UTC, datetime, timedelta
from typing import Annotated

from aiohttp import web
from msgspec import Meta
from msgspec.structs import asdict

from evalgap.alerting.acceptances import MAX_DURATION, accept, withdraw
from evalgap.analytics.calibration.review import label_chosen
from evalgap.analytics.exchanges.forget import forget
from evalgap.analytics.store.tables.alerts import Acceptance, latest_acceptances, list_acceptances
from evalgap.analytics.store.tables.reviews import dispute, recent_disputes
from evalgap.console.auth import see_other
from evalgap.console.backend import BACKEND
from evalgap.console.errors import bad_parameter, wants_json
from evalgap.console.parameters import Name, Paged, Parameters, parse_parameters
from evalgap.console.rendering import as_json, author_name, link
from evalgap.console.views.review import Labelling

routes = web.RouteTableDef()


class _AcceptanceQuery(Paged, frozen=True, kw_only=True):
    deployment: str | None = None


class _Withdrawal(Parameters, frozen=True, kw_only=True):
    deployment: str


class _NewAcceptance(Parameters, frozen=True, kw_only=True):
    deployment: str
    reason: str
    hours: Annotated[float, Meta(gt=0, le=MAX_DURATION / timedelta(hours=1))] | None = None
    until: Annotated[datetime, Meta(tz=True)] | None = None
    by: Name = ""

    def end(self) -> datetime:
        if self.until and not self.hours:
            return self.until
        if self.hours and not self.until:
            return datetime.now(UTC) + timedelta(hours=self.hours)
        raise bad_parameter("give either `hours` or `until`")


@routes.get("/api/v1/acceptances")
async def acceptances(request: web.Request) -> web.Response:
    query = await parse_parameters(request, _AcceptanceQuery)
    found = await request.app[BACKEND].run(
        lambda db: (
            list(latest_acceptances(db).values())
            if query.deployment is None
            else list_acceptances(db, query.deployment)
        )
    )
    shown, next_cursor = query.paginate(found)
    return as_json({"acceptances": shown, "next": next_cursor})


@routes.post("/acceptances")
@routes.post("/api/v1/acceptances")
async def accept_gap(request: web.Request) -> web.Response:
    backend, given = request.app[BACKEND], await parse_parameters(request, _NewAcceptance)
    until, by = given.end(), author_name(request, given.by)
    saved = await backend.run(
        lambda db: accept(
            db, backend.settings.gap, given.deployment, reason=given.reason, until=until, by=by
        )
    )
    return _acceptance_response(request, saved)


@routes.post("/withdrawals")
@routes.post("/api/v1/withdrawals")
async def withdraw_acceptance(request: web.Request) -> web.Response:
    given = await parse_parameters(request, _Withdrawal)
    return _acceptance_response(
        request, await request.app[BACKEND].run(lambda db: withdraw(db, given.deployment))
    )


def _acceptance_response(request: web.Request, acceptance: Acceptance) -> web.Response:
    if wants_json(request):
        return as_json(acceptance, 201)
    return see_other(link("/deployment", name=acceptance.deployment))


class _Deletion(Parameters, frozen=True, kw_only=True):
    user: str = ""
    conversation: str = ""
    exchange: str = ""
    dry_run: bool = False


@routes.post("/api/v1/deletions")
async def delete(request: web.Request) -> web.Response:
    backend, query = request.app[BACKEND], await parse_parameters(request, _Deletion)
    return as_json(await backend.change(lambda db: forget(db, backend.settings, **asdict(query))))


class _DisputeQuery(Paged, frozen=True, kw_only=True):
    deployment: str = ""


class _NewDispute(Parameters, frozen=True, kw_only=True):
    exchange: str
    rule: str
    choice: Annotated[int, Meta(ge=0, lt=2**16)] = 0
    reason: str
    by: Name = ""


class _NewLabel(Labelling, frozen=True, kw_only=True):
    exchange: str
    rule: str


@routes.get("/api/v1/disputes")
async def disputes(request: web.Request) -> web.Response:
    query = await parse_parameters(request, _DisputeQuery)
    limit = query.cursor + query.limit + 1
    found = await request.app[BACKEND].run(lambda db: recent_disputes(db, query.deployment, limit))
    shown, next_cursor = query.paginate(found)
    return as_json({"disputes": shown, "next": next_cursor})


@routes.post("/disputes")
@routes.post("/api/v1/disputes")
async def dispute_verdict(request: web.Request) -> web.Response:
    backend, given = request.app[BACKEND], await parse_parameters(request, _NewDispute)
    target, by = (backend.settings, given.exchange, given.rule), author_name(request, given.by)
    saved = await backend.run(
        lambda db: dispute(db, *target, reason=given.reason, by=by, choice=given.choice)
    )
    return _verdict_response(request, given.exchange, saved)


@routes.post("/labels")
@routes.post("/api/v1/labels")
async def label_verdict(request: web.Request) -> web.Response:
    backend, given = request.app[BACKEND], await parse_parameters(request, _NewLabel)
    target, by = (backend.settings, given.exchange, given.rule), author_name(request, given.by)
    saved = await backend.run(
        lambda db: label_chosen(db, *target, applies=given.applies, passed=given.passed, by=by)
    )
    return _verdict_response(request, given.exchange, saved)


def _verdict_response(request: web.Request, exchange: str, saved: object) -> web.Response:
    if wants_json(request):
        return as_json(saved, 201)
    return see_other(f"{link('/exchange', id=exchange)}#verdicts")
