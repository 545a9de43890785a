"""`Database`: typed rows in and out, over any connection to ClickHouse."""

import asyncio
import threading
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, Protocol, Self, TypeVar

import msgspec

from evalgap.records import Unavailable

Row = TypeVar("Row")
T = TypeVar("T")

_IDS_PER_QUERY = 2000

SESSION = {
    "date_time_input_format": "best_effort",
    "date_time_output_format": "iso",
    "output_format_json_quote_64bit_integers": 0,
    "input_format_skip_unknown_fields": 0,
    # The parallel parser refuses rows as long as a large exchange.
    "input_format_parallel_parsing": 0,
    "max_partitions_per_insert_block": 0,
    "precise_float_parsing": 1,
    "mutations_sync": 2,
    "prefer_column_name_to_alias": 1,
    "session_timezone": "UTC",
}
"""The ClickHouse settings that every connection uses."""


class Refused(Unavailable):
    """ClickHouse answered with an error. `name` is its code's name, such as `ACCESS_DENIED`."""

    def __init__(self, name: str, message: str = "") -> None:
        super().__init__(message or f"the store failed with {name}")
        self.name = name


class Connection(Protocol):
    """A way to reach ClickHouse. A call may be repeated after a failure, so must be idempotent."""

    def query(self, sql: str, parameters: Mapping[str, Any]) -> bytes: ...
    def command(self, sql: str, parameters: Mapping[str, Any]) -> None: ...
    def insert(self, table: str, rows: bytes) -> None: ...
    def close(self) -> None: ...


class Database:
    """Runs SQL and decodes rows. Users' values reach SQL only as parameters: `{name:Type}`."""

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
        """Return a view of the store for a thread, whose queries fail once the event is set."""
        return type(self)(self._connection, cancelled, on_server=self.on_server)

    def connect(self) -> None:
        """Reach the store now and bring its schema up to date, instead of at the first query."""
        self.execute("SELECT 1")

    def select(self, shape: type[Row], sql: str, /, **parameters: Any) -> list[Row]:
        if self._cancelled and self._cancelled.is_set():
            raise Unavailable("the work was cancelled")
        return msgspec.json.Decoder(shape).decode_lines(self._connection.query(sql, parameters))

    def execute(self, sql: str, /, **parameters: Any) -> None:
        self._connection.command(sql, parameters)

    def insert(self, table: str, rows: Sequence[Any]) -> None:
        """Insert rows, and return once they are on disk."""
        if rows:
            self._connection.insert(table, msgspec.json.Encoder().encode_lines(rows))

    def select_lines(self, sql: str, /, **parameters: Any) -> bytes:
        """Return rows as ClickHouse writes them, for `insert_lines`. They need not be UTF-8."""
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


async def in_thread(db: Database, work: Callable[[Database], T]) -> T:
    """Run work on the store in a thread, off the event loop.

    If cancelled, the work fails at its next query and is waited for, so that the store can be
    closed safely.
    """
    cancelled = threading.Event()
    task = asyncio.create_task(asyncio.to_thread(work, db.until(cancelled)))
    try:
        return await asyncio.shield(task)
    finally:
        cancelled.set()
        await asyncio.gather(task, return_exceptions=True)


def in_parts(items: Sequence[Row], size: int = _IDS_PER_QUERY) -> Iterator[list[Row]]:
    """Split items into lists that are short enough for one query's parameter."""
    return (list(items[start : start + size]) for start in range(0, len(items), size))


def to_json(value: object) -> str:
    """Encode a value for a String column that holds JSON."""
    return msgspec.json.encode(value).decode()
