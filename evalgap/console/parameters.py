"""Parses request parameters. A query string, a form and a JSON body fill the same structs."""

from collections.abc import Sequence
from datetime import UTC, datetime
from typing import Annotated, Any, TypeVar
from urllib.parse import parse_qsl

import msgspec
from aiohttp import web
from msgspec import Meta, Struct

from evalgap.console.errors import HttpError, bad_parameter, read_body, wants_json
from evalgap.records.times import read_moment

S = TypeVar("S", bound=Struct)
T = TypeVar("T")

Name = Annotated[str, Meta(max_length=100)]
Limit = Annotated[int, Meta(ge=1, le=100)]
DEFAULT_WINDOW = "7d"


class Parameters(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """Base of all parameter structs. Unknown fields are rejected, to catch a misspelt filter."""


class Paged(Parameters, frozen=True, kw_only=True):
    limit: Limit = 20
    cursor: Annotated[int, Meta(ge=0, le=10**6)] = 0

    def paginate(self, items: Sequence[T]) -> tuple[list[T], str | None]:
        """Return this page of items, and the cursor of the next page if there is one."""
        end = self.cursor + self.limit
        return list(items[self.cursor : end]), str(end) if end < len(items) else None


async def parse_parameters(request: web.Request, struct: type[S]) -> S:
    """Return the query string and any POST body as a `struct`. Raises HttpError.

    Forms put names in their URL, because a browser would change the line breaks in a form field.
    """
    given: dict[str, Any] = dict(request.query)
    if request.method == "POST":
        given |= await _body(request)
    if not wants_json(request):
        # Mail and chat clients add tracking parameters to links, so pages ignore unknown ones.
        given = {name: given[name] for name in given.keys() & set(struct.__struct_fields__)}
    try:
        return msgspec.convert(given, struct, strict=False)
    except msgspec.ValidationError as error:
        raise bad_parameter(str(error).replace("`$.", "`").removeprefix("Object ")[:300]) from None


def window_start(since: str) -> datetime:
    """Return the time that a `since` parameter names."""
    try:
        return read_moment(since, datetime.now(UTC))
    except (ValueError, OverflowError):
        raise bad_parameter("`since` must be like 90m, 24h, 7d, 2026-01-31 or all") from None


async def _body(request: web.Request) -> dict[str, Any]:
    body = await read_body(request)
    if not wants_json(request):
        return dict(parse_qsl(body.decode(errors="replace"), keep_blank_values=True))
    if request.content_type != "application/json":
        raise HttpError(415, "bad_content_type", "Content-Type must be application/json")
    try:
        return msgspec.json.decode(body, type=dict[str, Any])
    except (msgspec.DecodeError, ValueError, RecursionError):
        raise HttpError(400, "bad_body", "the body must be one JSON object") from None
