"""ClickHouse in process (chdb), shared by any number of evalgap processes.

Only one process can open chdb. The first that needs it does, and serves the others on a private
Unix socket. When that process ends, in any way, the next call from another takes over.
"""

import queue
import shutil
import socket
import socketserver
import tempfile
import threading
import time
from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any, Literal

import clickhouse_connect
import msgspec
from clickhouse_connect.driver.client import Client
from clickhouse_connect.driver.exceptions import ClickHouseError
from filelock import FileLock, Timeout

from evalgap.analytics.store.database import SESSION, Connection, Database, Refused
from evalgap.analytics.store.deletion import erase_expired_text
from evalgap.analytics.store.migrate import migrate
from evalgap.records import Unavailable

Method = Literal["query", "command", "insert"]

_TIMEOUT_SECONDS = 120
_MAX_ADDRESS_BYTES = 100

_MIB = 1024 * 1024
# ClickHouse assumes that the machine is its own, and this one also runs the proxy.
_ENGINE_SETTINGS = {
    "max_server_memory_usage": 4096 * _MIB,
    "mark_cache_size": 64 * _MIB,
    "merges_mutations_memory_usage_soft_limit": 512 * _MIB,
    # By default, any five small parts are merged, so a long import rewrites each row a dozen times.
    "merge_tree.merge_selector_base": 16,
    # A merge holds a few blocks of each of its parts, and long texts make those large.
    "merge_tree.merge_max_block_size": 1024,
    "merge_tree.index_granularity_bytes": _MIB,
}
_QUERY_SETTINGS = {
    "max_threads": 2,
    "max_memory_usage": 2048 * _MIB,
    "max_bytes_before_external_group_by": 256 * _MIB,
    "max_bytes_before_external_sort": 256 * _MIB,
}
_HANDOVER_SECONDS = 120


class EmbeddedDatabase:
    """A `Connection` that opens the engine itself, or calls the process that has it open."""

    def __init__(self, folder: Path, migrations: Collection[int] | None = None) -> None:
        """`migrations` limits the schema to those numbers, as an earlier release had it."""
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
                return _send(self._socket, method, subject, argument)
            except _NoAnswer:
                if time.monotonic() > deadline:
                    raise Unavailable(
                        f"another process holds {self._folder} and does not offer the store"
                    ) from None
                time.sleep(0.05)
        return getattr(engine, method)(subject, argument) or b""

    def _own_engine(self) -> Connection | None:
        """Return the engine, opening it if it is free. None if another process has it."""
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

            engine = _ClientPool(self._connect)
            undo.callback(engine.close)
            migrate(Database(engine), self._migrations)
            # A full disk must not keep the store from opening.
            with suppress(Unavailable):
                erase_expired_text(Database(engine))
            undo.callback(_SocketServer(self._socket, engine).close)
            self._engine, self._undo = engine, undo.pop_all()

    def _connect(self) -> Client:
        client = clickhouse_connect.get_client(
            interface="chdb",
            path=str(self._folder / "clickhouse"),
            chdb_options=_ENGINE_SETTINGS,
            settings=SESSION | _QUERY_SETTINGS,
        )
        client.command("CREATE DATABASE IF NOT EXISTS evalgap")
        client.database = "evalgap"
        return client


class _ClientPool:
    """A `Connection` over a pool of clients, since a client runs one call at a time."""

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


class _NoAnswer(Exception):
    """Nothing listens on the socket, or it went away during the call."""


class _SocketServer:
    """Serves a `Connection` on a Unix socket, one call for each socket connection."""

    def __init__(self, path: Path, connection: Connection) -> None:
        class Handler(socketserver.StreamRequestHandler):
            timeout = _TIMEOUT_SECONDS

            def handle(self) -> None:
                # A caller that was killed leaves half a call, or nobody to answer.
                with suppress(OSError, msgspec.DecodeError):
                    self.wfile.write(_answer(connection, self.rfile.read()))

        self._path = path
        path.unlink(missing_ok=True)
        with _address(path) as address:
            self._server = socketserver.ThreadingUnixStreamServer(address, Handler)
        path.chmod(0o600)
        threading.Thread(target=self._server.serve_forever, args=(0.1,), daemon=True).start()

    def close(self) -> None:
        """Finish the calls in progress, and accept no more."""
        self._path.unlink(missing_ok=True)
        self._server.shutdown()
        self._server.server_close()


def _send(path: Path, method: Method, subject: str, argument: Any) -> bytes:
    try:
        with socket.socket(socket.AF_UNIX) as link, _address(path) as address:
            link.settimeout(_TIMEOUT_SECONDS)
            link.connect(address)
            link.sendall(msgspec.msgpack.encode((method, subject, argument)))
            link.shutdown(socket.SHUT_WR)
            with link.makefile("rb") as reply:
                error, result = msgspec.msgpack.decode(reply.read(), type=tuple[str, bytes])
    except TimeoutError:
        raise Unavailable(
            f"the process that has the store open gave no answer in {_TIMEOUT_SECONDS} s; "
            "is it suspended?"
        ) from None
    except (OSError, msgspec.DecodeError):
        raise _NoAnswer from None
    if error:
        raise Unavailable(error)
    return result


def _answer(connection: Connection, request: bytes) -> bytes:
    method, subject, argument = msgspec.msgpack.decode(request, type=tuple[Method, str, Any])
    try:
        return msgspec.msgpack.encode(("", getattr(connection, method)(subject, argument) or b""))
    except Unavailable as error:
        return msgspec.msgpack.encode((str(error), b""))


@contextmanager
def _address(path: Path) -> Iterator[str]:
    """Yield a socket's address. Its length is limited, so a deep folder goes through a symlink."""
    if len(bytes(path)) <= _MAX_ADDRESS_BYTES:
        yield str(path)
        return
    with tempfile.TemporaryDirectory(dir="/tmp") as folder:
        link = Path(folder, "store")
        link.symlink_to(path.parent)
        yield str(link / path.name)
