"""Lists of exchanges, and one exchange with all that was said of it."""

from datetime import UTC, datetime, timedelta
from typing import Annotated, Any, Literal

from aiohttp import web
from msgspec import Meta
from msgspec.structs import asdict

from evalgap.analytics.store import Database
from evalgap.analytics.store.tables.browse import (
    Filter,
    Place,
    Whole,
    latest_exchanges,
    read_exchange,
)
from evalgap.analytics.store.tables.reviews import chosen_labels_of, disputes_of
from evalgap.console.backend import BACKEND
from evalgap.console.parameters import WINDOW, Asked, Limit, asked, not_found, start_of
from evalgap.console.rendering import as_json, page
from evalgap.records.times import millis
from evalgap.settings import Settings

routes = web.RouteTableDef()


class _Wanted(Filter, frozen=True, kw_only=True, forbid_unknown_fields=True):
    since: str = WINDOW
    limit: Limit = 20
    cursor: Annotated[str, Meta(pattern=r"^-?[0-9]{1,15}\.")] | None = None
    """Unlike a count, it holds its place while new exchanges arrive."""

    @property
    def before(self) -> Place | None:
        if not self.cursor:
            return None
        at, _, id = self.cursor.partition(".")
        return int(at), id


class _One(Asked, frozen=True, kw_only=True):
    id: str


@routes.get("/exchanges")
async def exchanges_page(request: web.Request) -> web.Response:
    wanted = await asked(request, _Wanted)
    given = {name: getattr(wanted, name) for name in Filter.__struct_fields__}
    filters = {name: value for name, value in given.items() if value is not None}
    found = await _listed(request, wanted)
    return page(request, "exchanges", **found, filters=filters, since=wanted.since)


@routes.get("/api/v1/exchanges")
async def exchanges(request: web.Request) -> web.Response:
    return as_json(await _listed(request, await asked(request, _Wanted)))


@routes.get("/exchange")
async def exchange_page(request: web.Request) -> web.Response:
    backend, found = request.app[BACKEND], await _one(request)
    rules = await backend.run(lambda _: backend.rules(found["deployment"]))
    # By version, so that a rule which has been edited since is not misquoted.
    texts = {(rule.id, rule.version): rule.text for rule in rules}
    return page(request, "exchange", exchange=found, rule_texts=texts)


@routes.get("/api/v1/exchange")
async def exchange(request: web.Request) -> web.Response:
    return as_json(await _one(request))


async def _listed(request: web.Request, wanted: _Wanted) -> dict[str, Any]:
    start, limit = start_of(wanted.since), wanted.limit
    found = await request.app[BACKEND].run(
        lambda db: latest_exchanges(db, wanted, start, limit + 1, wanted.before)
    )
    shown = found[:limit]
    following = f"{millis(shown[-1].time)}.{shown[-1].id}" if found[limit:] else None
    return {"exchanges": shown, "next": following}


async def _one(request: web.Request) -> dict[str, Any]:
    backend, one = request.app[BACKEND], await asked(request, _One)

    def read(db: Database) -> dict[str, Any]:
        if not (found := read_exchange(db, one.id)):
            raise not_found("there is no such exchange; it may have expired or been deleted")
        return asdict(found) | {
            "text": _state_of_text(found, backend.settings),
            "chosen_labels": chosen_labels_of(db, [found.id]),
            "disputes": disputes_of(db, [found.id]),
        }

    return await backend.run(read)


def _state_of_text(found: Whole, settings: Settings) -> Literal["kept", "expired", "not_stored"]:
    if found.messages is not None:
        return "kept"
    old = datetime.now(UTC) - found.time >= timedelta(days=settings.retention.text_days)
    return "expired" if old and found.source != "eval" and settings.store_text else "not_stored"
