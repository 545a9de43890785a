"""ClickHouse in process, for any number of evalgap processes at once.

Only one process can open chdb. The first that needs it does, and offers it to the rest on a
private socket. When that process ends, in any way, the next call from another takes over.
"""

import shutil
import tempfile
import threading
import time
from collections.abc import Collection, Mapping
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Any

import clickhouse_connect
from clickhouse_connect.driver.client import Client
from filelock import FileLock, Timeout

from evalgap.analytics.store.clickhouse import SESSION, ClickHouseConnection
from evalgap.analytics.store.database import Connection, Database
from evalgap.analytics.store.expiry import erase_expired_text
from evalgap.analytics.store.migrate import migrate
from evalgap.analytics.store.socket_front import Method, NoAnswer, SocketFront, call
from evalgap.records import Unavailable

_MIB = 1024 * 1024
# ClickHouse assumes that the machine is its own, and this one also runs the proxy.
_ENGINE = {
    "max_server_memory_usage": 4096 * _MIB,
    "mark_cache_size": 64 * _MIB,
    "merges_mutations_memory_usage_soft_limit": 512 * _MIB,
    # By default, any five small parts are merged, so a long import rewrites each row a dozen times.
    "merge_tree.merge_selector_base": 16,
    # A merge holds a few blocks of each of its parts, and long texts make those large.
    "merge_tree.merge_max_block_size": 1024,
    "merge_tree.index_granularity_bytes": _MIB,
}
_QUERIES = {
    "max_threads": 2,
    "max_memory_usage": 2048 * _MIB,
    "max_bytes_before_external_group_by": 256 * _MIB,
    "max_bytes_before_external_sort": 256 * _MIB,
}
_HANDOVER_SECONDS = 120


class EmbeddedDatabase:
    def __init__(self, folder: Path, migrations: Collection[int] | None = None) -> None:
        """With `migrations`, it has an earlier release's tables."""
        self._migrations = migrations
        self._folder = folder
        self._socket = folder / "socket"
        self._ownership = FileLock(folder / "lock", mode=0o600, thread_local=False)
        self._opening = threading.Lock()
        self._engine: Connection | None = None
        self._undo = ExitStack()

    def query(self, sql: str, parameters: Mapping[str, Any]) -> bytes:
        return self._call("query", sql, parameters)

    def command(self, sql: str, parameters: Mapping[str, Any]) -> None:
        self._call("command", sql, parameters)

    def insert(self, table: str, rows: bytes) -> None:
        self._call("insert", table, rows)

    def close(self) -> None:
        with self._opening:
            self._undo.close()
            self._engine = None

    def _call(self, method: Method, subject: str, argument: Any) -> bytes:
        deadline = time.monotonic() + _HANDOVER_SECONDS
        while (engine := self._own_engine()) is None:
            try:
                return call(self._socket, method, subject, argument)
            except NoAnswer:
                if time.monotonic() > deadline:
                    raise Unavailable(
                        f"another process holds {self._folder} and does not offer the store"
                    ) from None
                time.sleep(0.05)
        return getattr(engine, method)(subject, argument) or b""

    def _own_engine(self) -> Connection | None:
        with self._opening:
            if self._engine is None:
                try:
                    self._open()
                except Timeout:
                    return None
                except OSError as error:
                    raise Unavailable(f"the store {self._folder}: {error.strerror}") from error
            return self._engine

    def _open(self) -> None:
        with ExitStack() as undo:
            undo.enter_context(self._ownership.acquire(timeout=0))

            # Inserts pass through temporary files, and a kill leaves users' text in them.
            scratch = self._folder / "scratch"
            shutil.rmtree(scratch, ignore_errors=True)
            scratch.mkdir(mode=0o700)
            undo.callback(setattr, tempfile, "tempdir", tempfile.tempdir)
            tempfile.tempdir = str(scratch)

            engine = ClickHouseConnection(self._connect)
            undo.callback(engine.close)
            migrate(Database(engine), self._migrations)
            # A full disk must not keep the store from opening.
            with suppress(Unavailable):
                erase_expired_text(Database(engine))
            undo.callback(SocketFront(self._socket, engine).close)
            self._engine, self._undo = engine, undo.pop_all()

    def _connect(self) -> Client:
        client = clickhouse_connect.get_client(
            interface="chdb",
            path=str(self._folder / "clickhouse"),
            chdb_options=_ENGINE,
            settings=SESSION | _QUERIES,
        )
        client.command("CREATE DATABASE IF NOT EXISTS evalgap")
        client.database = "evalgap"
        return client
