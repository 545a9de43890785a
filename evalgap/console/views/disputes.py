"""What a person says of a verdict that they picked out: a dispute, or a label."""

from typing import Annotated

from aiohttp import web
from msgspec import Meta

from evalgap.analytics.calibration.review import label_chosen
from evalgap.analytics.store.disputes import dispute, recent_disputes
from evalgap.console.backend import BACKEND
from evalgap.console.door import see_other, wants_json
from evalgap.console.parameters import Asked, Name, Paged, asked
from evalgap.console.rendering import as_json, link, signature
from evalgap.console.views.review import Labelling

routes = web.RouteTableDef()


class _Whose(Paged, frozen=True, kw_only=True):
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
    whose = await asked(request, _Whose)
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
    return _done(request, given.exchange, made)


@routes.post("/labels")
@routes.post("/api/v1/labels")
async def label_verdict(request: web.Request) -> web.Response:
    backend, given = request.app[BACKEND], await asked(request, _Label)
    which, by = (backend.settings, given.exchange, given.rule), signature(request, given.by)
    made = await backend.run(
        lambda db: label_chosen(db, *which, applies=given.applies, passed=given.passed, by=by)
    )
    return _done(request, given.exchange, made)


def _done(request: web.Request, exchange: str, made: object) -> web.Response:
    if wants_json(request):
        return as_json(made, 201)
    return see_other(f"{link('/exchange', id=exchange)}#verdicts")
