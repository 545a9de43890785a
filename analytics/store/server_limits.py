"""A server refuses a bound value of over 128 KiB (`http_max_field_value_size`)."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from clickhouse_connect.driver.binding import format_bind_value

_FIELD_BYTES = 120_000
_CONSTANT_BYTES = 900_000
"""To ClickHouse 25.8, a joined array of 1 MiB is no constant, so IN needs it as a subquery."""


def within_field_limit(sql: str, parameters: Mapping[str, Any]) -> tuple[str, dict[str, Any]]:
    """The same query, with each long array bound in pieces that the server joins again."""
    bound = {}
    for name, value in parameters.items():
        pieces = list(_pieces(value)) if isinstance(value, list | tuple) else []
        if len(pieces) < 2:
            bound[name] = value
            continue
        named = {f"{name}__{number}": piece for number, piece in enumerate(pieces)}
        joined = ", ".join(rf"{{{each}:\1}}" for each in named)
        place, whole = rf"\{{{name}:\s*(Array\([^{{}}]+\))\}}", f"arrayConcat({joined})"
        if len(format_bind_value(value).encode()) + 8 * len(value) > _CONSTANT_BYTES:
            sql = re.sub(rf"\bIN\s+{place}", f"IN (SELECT arrayJoin({whole}))", sql)
        sql = re.sub(place, whole, sql)
        bound |= named
    return sql, bound


def _pieces(items: Sequence[Any]) -> Iterator[Sequence[Any]]:
    if len(items) < 2 or len(format_bind_value(items).encode()) <= _FIELD_BYTES:
        yield items
    else:
        yield from _pieces(items[: len(items) // 2])
        yield from _pieces(items[len(items) // 2 :])
