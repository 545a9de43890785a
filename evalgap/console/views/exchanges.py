"""The list of exchanges, and one exchange with its verdicts, labels and disputes."""

from datetime import UTC, datetime, timedelta
from typing import Annotated, Any, Literal

from aiohttp import web
from msgspec import Meta
from msgspec.structs import asdict

from evalgap.analytics.store import Database
from evalgap.analytics.store.tables.browse import (
    ExchangeDetail,
    ExchangeFilter,
    PageCursor,
    latest_exchanges,
    read_exchange,
)
from evalgap.analytics.store.tables.reviews import chosen_labels_of, disputes_of
from evalgap.console.backend import BACKEND
from evalgap.console.errors import not_found
from evalgap.console.parameters import (
    DEFAULT_WINDOW,
    Limit,
    Parameters,
    parse_parameters,
    window_start,
)
from evalgap.console.rendering import as_json, page
from evalgap.records.times import millis
from evalgap.settings import Settings

routes = web.RouteTableDef()


class _ListQuery(ExchangeFilter, frozen=True, kw_only=True, forbid_unknown_fields=True):
    since: str = DEFAULT_WINDOW
    limit: Limit = 20
    cursor: Annotated[str, Meta(pattern=r"^-?[0-9]{1,15}\.")] | None = None
    """The time and id of the last row shown. Unlike an offset, it is stable as exchanges arrive."""

    @property
    def before(self) -> PageCursor | None:
        if not self.cursor:
            return None
        at, _, id = self.cursor.partition(".")
        return int(at), id


class _ExchangeQuery(Parameters, frozen=True, kw_only=True):
    id: str


@routes.get("/exchanges")
async def exchanges_page(request: web.Request) -> web.Response:
    query = await parse_parameters(request, _ListQuery)
    given = {name: getattr(query, name) for name in ExchangeFilter.__struct_fields__}
    filters = {name: value for name, value in given.items() if value is not None}
    found = await _list_exchanges(request, query)
    return page(request, "exchanges", **found, filters=filters, since=query.since)


@routes.get("/api/v1/exchanges")
async def exchanges(request: web.Request) -> web.Response:
    return as_json(await _list_exchanges(request, await parse_parameters(request, _ListQuery)))


@routes.get("/exchange")
async def exchange_page(request: web.Request) -> web.Response:
    backend, found = request.app[BACKEND], await _get_exchange(request)
    rules = await backend.run(lambda _: backend.rules(found["deployment"]))
    # Keyed by version, so that a rule that was edited since is not misquoted.
    texts = {(rule.id, rule.version): rule.text for rule in rules}
    return page(request, "exchange", exchange=found, rule_texts=texts)


@routes.get("/api/v1/exchange")
async def exchange(request: web.Request) -> web.Response:
    return as_json(await _get_exchange(request))


async def _list_exchanges(request: web.Request, query: _ListQuery) -> dict[str, Any]:
    start, limit = window_start(query.since), query.limit
    found = await request.app[BACKEND].run(
        lambda db: latest_exchanges(db, query, start, limit + 1, query.before)
    )
    shown = found[:limit]
    next_cursor = f"{millis(shown[-1].time)}.{shown[-1].id}" if found[limit:] else None
    return {"exchanges": shown, "next": next_cursor}


async def _get_exchange(request: web.Request) -> dict[str, Any]:
    backend, query = request.app[BACKEND], await parse_parameters(request, _ExchangeQuery)

    def read(db: Database) -> dict[str, Any]:
        if not (found := read_exchange(db, query.id)):
            raise not_found("there is no such exchange; it may have expired or been deleted")
        return asdict(found) | {
            "text": _text_state(found, backend.settings),
            "chosen_labels": chosen_labels_of(db, [found.id]),
            "disputes": disputes_of(db, [found.id]),
        }

    return await backend.run(read)


def _text_state(
    found: ExchangeDetail, settings: Settings
) -> Literal["kept", "expired", "not_stored"]:
    if found.messages is not None:
        return "kept"
    old = datetime.now(UTC) - found.time >= timedelta(days=settings.retention.text_days)
    return "expired" if old and found.source != "eval" and settings.store_text else "not_stored"
