"""Typed rows in and out, over any way of reaching ClickHouse."""

import threading
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, Protocol, Self, TypeVar

import msgspec

from evalgap.records import Unavailable

Row = TypeVar("Row")

_IDS_A_QUERY = 2000


def in_parts(items: Sequence[Row], size: int = _IDS_A_QUERY) -> Iterator[list[Row]]:
    """As many at a time as one query should name."""
    return (list(items[start : start + size]) for start in range(0, len(items), size))


class Refused(Unavailable):
    """ClickHouse answered with the error of this name."""

    def __init__(self, name: str, message: str = "") -> None:
        super().__init__(message or f"the store failed with {name}")
        self.name = name


class Connection(Protocol):
    """SQL and JSON Lines. Calls may be repeated after a failure, so each must be idempotent."""

    def query(self, sql: str, parameters: Mapping[str, Any]) -> bytes: ...
    def command(self, sql: str, parameters: Mapping[str, Any]) -> None: ...
    def insert(self, table: str, rows: bytes) -> None: ...
    def close(self) -> None: ...


class Database:
    """Users' values reach SQL only as bound parameters, written `{name:Type}`."""

    def __init__(
        self,
        connection: Connection,
        cancelled: threading.Event | None = None,
        *,
        on_server: bool = False,
    ) -> None:
        self.on_server = on_server
        self._connection = connection
        self._cancelled = cancelled

    def until(self, cancelled: threading.Event) -> Self:
        """For a thread: once the event is set, its next query fails."""
        return type(self)(self._connection, cancelled, on_server=self.on_server)

    def select(self, shape: type[Row], sql: str, /, **parameters: Any) -> list[Row]:
        if self._cancelled and self._cancelled.is_set():
            raise Unavailable("the work was cancelled")
        return msgspec.json.Decoder(shape).decode_lines(self._connection.query(sql, parameters))

    def execute(self, sql: str, /, **parameters: Any) -> None:
        self._connection.command(sql, parameters)

    def insert(self, table: str, rows: Sequence[Any]) -> None:
        """Return once the rows are on disk."""
        if rows:
            self._connection.insert(table, msgspec.json.Encoder().encode_lines(rows))

    def select_lines(self, sql: str, /, **parameters: Any) -> bytes:
        """Rows as ClickHouse writes them, for `insert_lines`. They need not be UTF-8."""
        return self._connection.query(sql, parameters)

    def insert_lines(self, table: str, lines: bytes) -> None:
        if lines:
            self._connection.insert(table, lines)

    def close(self) -> None:
        self._connection.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
