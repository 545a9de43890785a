"""A Connection through clickhouse-connect."""

import queue
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from clickhouse_connect.driver.client import Client
from clickhouse_connect.driver.exceptions import ClickHouseError

from evalgap.analytics.store.database import Refused
from evalgap.records import Unavailable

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


class ClickHouseConnection:
    """A client runs one call at a time, so each concurrent call borrows its own."""

    def __init__(self, connect: Callable[[], Client]) -> None:
        self._connect = connect
        self._idle: queue.SimpleQueue[Client] = queue.SimpleQueue()

    def query(self, sql: str, parameters: Mapping[str, Any]) -> bytes:
        with self._client() as client:
            return client.raw_query(sql, dict(parameters), fmt="JSONEachRow")

    def command(self, sql: str, parameters: Mapping[str, Any]) -> None:
        with self._client() as client:
            client.command(sql, dict(parameters))

    def insert(self, table: str, rows: bytes) -> None:
        with self._client() as client:
            client.raw_insert(table, insert_block=rows, fmt="JSONEachRow")

    def close(self) -> None:
        while not self._idle.empty():
            self._idle.get().close()

    @contextmanager
    def _client(self) -> Iterator[Client]:
        try:
            try:
                client = self._idle.get_nowait()
            except queue.Empty:
                client = self._connect()
            try:
                yield client
            finally:
                self._idle.put(client)
        except ClickHouseError as error:
            # ClickHouse's own message can quote the row that it was reading.
            raise Refused(getattr(error, "name", None) or type(error).__name__) from error
        except OSError as error:
            raise Unavailable(f"the store failed: {error.strerror}") from error
