"""What a request asks for. A query, a form and a JSON body are read into the same shapes."""

from collections.abc import Sequence
from datetime import UTC, datetime
from typing import Annotated, Any, TypeVar
from urllib.parse import parse_qsl

import msgspec
from aiohttp import web
from msgspec import Meta, Struct

from evalgap.console.admin import read_body
from evalgap.console.auth import Refusal, wants_json
from evalgap.records.times import read_moment

S = TypeVar("S", bound=Struct)
T = TypeVar("T")

Name = Annotated[str, Meta(max_length=100)]
Limit = Annotated[int, Meta(ge=1, le=100)]
WINDOW = "7d"


class Asked(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """A misspelt filter must not widen a list."""


class Paged(Asked, frozen=True, kw_only=True):
    limit: Limit = 20
    cursor: Annotated[int, Meta(ge=0, le=10**6)] = 0

    def cut(self, items: Sequence[T]) -> tuple[list[T], str | None]:
        """This page, and the cursor of the next."""
        end = self.cursor + self.limit
        return list(items[self.cursor : end]), str(end) if end < len(items) else None


async def asked(request: web.Request, shape: type[S]) -> S:
    """Names travel in a form's URL, as a browser would change the line breaks of a field."""
    given: dict[str, Any] = dict(request.query)
    if request.method == "POST":
        given |= await _body(request)
    if not wants_json(request):
        # Mail and chat add parameters of their own to a link.
        given = {name: given[name] for name in given.keys() & set(shape.__struct_fields__)}
    try:
        return msgspec.convert(given, shape, strict=False)
    except msgspec.ValidationError as error:
        raise bad(str(error).replace("`$.", "`").removeprefix("Object ")[:300]) from None


def start_of(since: str) -> datetime:
    try:
        return read_moment(since, datetime.now(UTC))
    except (ValueError, OverflowError):
        raise bad("`since` must be like 90m, 24h, 7d, 2026-01-31 or all") from None


def bad(message: str) -> Refusal:
    return Refusal(400, "bad_parameter", message)


def not_found(message: str) -> Refusal:
    return Refusal(404, "not_found", message)


async def _body(request: web.Request) -> dict[str, Any]:
    body = await read_body(request)
    if not wants_json(request):
        return dict(parse_qsl(body.decode(errors="replace"), keep_blank_values=True))
    if request.content_type != "application/json":
        raise Refusal(415, "bad_content_type", "Content-Type must be application/json")
    try:
        return msgspec.json.decode(body, type=dict[str, Any])
    except (msgspec.DecodeError, ValueError, RecursionError):
        raise Refusal(400, "bad_body", "the body must be one JSON object") from None
