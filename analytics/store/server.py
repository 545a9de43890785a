"""A `Connection` to a ClickHouse server, through its HTTP interface."""

import logging
import math
import re
import socket
import ssl
import threading
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from datetime import UTC
from typing import Any

import clickhouse_connect
from clickhouse_connect.driver.binding import format_bind_value
from clickhouse_connect.driver.client import Client
from clickhouse_connect.driver.exceptions import ClickHouseError
from clickhouse_connect.driver.httputil import get_pool_manager_options
from urllib3 import PoolManager
from yarl import URL

from evalgap.analytics.store.database import SESSION, Database, Refused
from evalgap.analytics.store.migrate import migrate_shared
from evalgap.records import InputError, Unavailable
from evalgap.settings.sections import ClickHouseSettings

_AUTH_ERRORS = {"AUTHENTICATION_FAILED", "REQUIRED_PASSWORD", "WRONG_PASSWORD", "UNKNOWN_USER"}
_GRANT = re.compile(r"necessary to have (?:the )?grant ([A-Z][A-Z ]*)(?:\(.*?\))? ON ([\w.*`]+\w)")
_PORTS = "the HTTP interface is usually on port 8123, or 8443 with https"

_FIELD_BYTES = 120_000
"""A server refuses a bound value of over 128 KiB (`http_max_field_value_size`)."""
_CONSTANT_BYTES = 900_000
"""ClickHouse 25.8 does not treat a joined array of 1 MiB as a constant, so IN needs a subquery."""

OLDEST = (25, 8)
_CONNECT_SECONDS = 10
# Our SQL relies on these, and a server's version or profile may set them otherwise.
_REQUIRED_SETTINGS = {
    "async_insert": 0,
    # Rows replace each other anyway, and a block that is sent again after a deletion must be kept.
    "insert_deduplicate": 0,
    "deduplicate_insert": "disable",
    "deduplicate_insert_select": "disable",
    "enable_analyzer": 1,
    "use_query_cache": 0,
    "final": 0,
    "do_not_merge_across_partitions_select_final": 0,
    "join_use_nulls": 0,
    "group_by_use_nulls": 0,
    "aggregate_functions_null_for_empty": 0,
    "data_type_default_nullable": 0,
    "input_format_defaults_for_omitted_fields": 1,
    "output_format_json_quote_64bit_floats": 0,
    "output_format_json_quote_denormals": 0,
    "output_format_json_array_of_rows": 0,
    "read_overflow_mode": "throw",
    "result_overflow_mode": "throw",
    "timeout_overflow_mode": "throw",
}
# ClickHouse Cloud gives each request to any replica, and by default none waits to catch up. Locks,
# claims, the budget and the marks of deletions all read what was just written. On a single server
# these change nothing.
_CONSISTENT_SETTINGS = {"select_sequential_consistency": 1, "alter_sync": 2}
_REPLICATED_SETTINGS = {
    # A sample is acknowledged after its insert, so by then most replicas must have it.
    "insert_quorum": "auto",
    "insert_quorum_parallel": 1,
    "distributed_ddl_output_mode": "none_only_active",
}


# clickhouse-connect logs a warning for each failure that it also raises.
logging.getLogger("clickhouse_connect.driver._backend.http_sync").setLevel(logging.ERROR)


class ServerDatabase:
    """A `Connection` that connects and migrates at the first call that finds the server up."""

    def __init__(self, settings: ClickHouseSettings) -> None:
        self._settings = settings
        options = get_pool_manager_options(ssl_context=_tls(settings), maxsize=16)
        self._pool = PoolManager(**options)
        self._opening = threading.Lock()
        self._connection: ServerConnection | None = None

    def query(self, sql: str, parameters: Mapping[str, Any]) -> bytes:
        with self._open() as connection:
            return connection.query(sql, parameters)

    def command(self, sql: str, parameters: Mapping[str, Any]) -> None:
        with self._open() as connection:
            connection.command(sql, parameters)

    def insert(self, table: str, rows: bytes) -> None:
        with self._open() as connection:
            connection.insert(table, rows)

    def close(self) -> None:
        self._connection = None
        self._pool.clear()

    @contextmanager
    def _open(self) -> Iterator["ServerConnection"]:
        with self._opening:
            connection = self._connection = self._connection or self._prepare()
        try:
            yield connection
        except Refused as error:
            if error.name == "UNKNOWN_DATABASE":
                # The server has come back without its disk, or is another.
                self._connection = None
            raise

    def _prepare(self) -> "ServerConnection":
        settings = self._settings
        with _explained(settings):
            client = self._connect()
            connection = ServerConnection(client, settings)
            db = Database(connection)
            # Cloud replicates every table itself, whatever it calls the database's engine.
            cloud = _is_cloud(client)
            replicated = _find_or_create(db, settings, cloud=cloud) == "Replicated" and not cloud
            if settings.cluster and not (replicated or cloud):
                raise Unavailable(
                    f"clickhouse.cluster is set, but the database {settings.database} exists and "
                    "is not replicated; restore a backup of it under another clickhouse.database"
                )
            _apply_settings(client, _REPLICATED_SETTINGS if replicated else _CONSISTENT_SETTINGS)
        client.database = settings.database
        try:
            migrate_shared(db, replicated=replicated, timeout=settings.timeout)
        except Refused as error:
            if error.name != "ACCESS_DENIED":
                raise
            raise Unavailable(
                f"{error}. If the database {settings.database} is not up to date, "
                "run `evalgap store migrate` as a user who may change its tables"
            ) from None
        return connection

    def _connect(self) -> Client:
        settings, url = self._settings, URL(self._settings.url or "")
        password = settings.password.get_secret_value() if settings.password else ""
        client = clickhouse_connect.get_client(
            interface=url.scheme,
            host=url.host,
            port=url.port,
            proxy_path=url.path,
            username=settings.username or "default",
            password=password,
            client_cert=settings.cert_file and str(settings.cert_file),
            # With no password, the certificate is what names the user.
            tls_mode="strict" if password else "mutual",
            pool_mgr=self._pool,
            connect_timeout=math.ceil(min(settings.timeout, _CONNECT_SECONDS)),
            send_receive_timeout=math.ceil(settings.timeout),
            autogenerate_session_id=False,
            form_encode_query_params=True,
            compress=False,
            client_name="evalgap",
        )
        version = tuple(map(int, re.findall(r"\d+", client.server_version or "")[:2]))
        if version < OLDEST:
            raise Unavailable(
                f"ClickHouse at {settings.url} is version {client.server_version}, "
                f"and evalgap needs {OLDEST[0]}.{OLDEST[1]} or later"
            )
        client.server_tz = UTC
        _apply_settings(client, SESSION | _REQUIRED_SETTINGS)
        return client


class ServerConnection:
    """An open connection. Its one client has no session, so threads share it without waiting."""

    def __init__(self, client: Client, settings: ClickHouseSettings) -> None:
        self._client = client
        self._settings = settings

    def query(self, sql: str, parameters: Mapping[str, Any]) -> bytes:
        with _explained(self._settings):
            return self._client.raw_query(*_within_field_limit(sql, parameters), fmt="JSONEachRow")

    def command(self, sql: str, parameters: Mapping[str, Any]) -> None:
        # The client's `command` would put the values in the URL, which is limited and logged.
        with _explained(self._settings):
            self._client.raw_query(*_within_field_limit(sql, parameters))

    def insert(self, table: str, rows: bytes) -> None:
        with _explained(self._settings):
            self._client.raw_insert(table, insert_block=rows, fmt="JSONEachRow")

    def close(self) -> None:
        self._client.close()


def _apply_settings(client: Client, wanted: Mapping[str, object]) -> None:
    for name, value in wanted.items():
        if known := client.server_settings.get(name):
            if not known.readonly:
                client.set_client_setting(name, value)
            elif known.value != str(value):
                raise Unavailable(
                    f"evalgap needs the ClickHouse setting {name} = {value}, "
                    "which its user's profile does not let it change"
                )


def _is_cloud(client: Client) -> bool:
    mode = client.server_settings.get("cloud_mode")
    return mode is not None and mode.value == "1"


def _find_or_create(db: Database, settings: ClickHouseSettings, *, cloud: bool = False) -> str:
    """Create the database if it is missing, and return its engine's name."""
    name = settings.database
    find = "SELECT engine FROM system.databases WHERE name = {name:String}"
    if found := db.select(dict[str, str], find, name=name):
        return found[0]["engine"]
    create = f"CREATE DATABASE IF NOT EXISTS `{name}`"
    if settings.cluster and not cloud:
        create += f""" ON CLUSTER '{settings.cluster}'
            ENGINE = Replicated('/clickhouse/databases/{name}', '1', '{{replica}}')"""
    try:
        db.execute(create)
    except Refused as error:
        raise Unavailable(f"the database {name} is missing and cannot be made: {error}") from None
    return "Replicated" if settings.cluster else "Atomic"


def _tls(settings: ClickHouseSettings) -> ssl.SSLContext | None:
    if not (settings.url or "").startswith("https:"):
        return None
    reading = f"clickhouse.ca_file {settings.ca_file}"
    try:
        context = ssl.create_default_context(cafile=settings.ca_file)
        if settings.cert_file:
            reading = f"clickhouse.cert_file {settings.cert_file} with its unencrypted key"
            context.load_cert_chain(settings.cert_file, settings.key_file, password="")
    except OSError as error:
        problem = "not the PEM expected" if isinstance(error, ssl.SSLError) else error.strerror
        raise InputError(f"{reading} cannot be read: {problem}") from None
    return context


@contextmanager
def _explained(settings: ClickHouseSettings) -> Iterator[None]:
    try:
        yield
    except ClickHouseError as error:
        # ClickHouse's own message can quote the row that it was reading.
        raise _explain(error, settings) from None


def _explain(error: Exception, settings: ClickHouseSettings) -> Unavailable:
    """Describe a server's failure in words that quote no password, query or row."""
    server, user = f"ClickHouse at {settings.url}", settings.username or "default"
    name = getattr(error, "name", None)
    if name in _AUTH_ERRORS:
        advice = "check clickhouse.username and clickhouse.password"
        return Refused(name, f"{server} did not let the user {user} in; {advice}")
    if name == "ACCESS_DENIED":
        grant = _GRANT.search(str(error))
        lacking = f"the grant {grant[1]} ON {grant[2]}" if grant else "a grant"
        return Refused(name, f"the ClickHouse user {user} lacks {lacking}")
    if name:
        return Refused(name)
    return Unavailable(f"{server} {_problem(error, settings)}")


def _problem(error: Exception, settings: ClickHouseSettings) -> str:
    if "is for clickhouse-client program" in str(error):
        return f"is the native protocol's port; {_PORTS}"
    if status := re.match(r"HTTP driver received HTTP status (\d+)", str(error)):
        return f"answered with HTTP status {status[1]}, and not as ClickHouse does"
    for cause in _causes(error):
        if isinstance(cause, ssl.SSLCertVerificationError):
            return (
                f"has a certificate that is not trusted ({cause.verify_message.rstrip('.')}); "
                "give its authority as clickhouse.ca_file, and its name in clickhouse.url"
            )
        if isinstance(cause, ssl.SSLError) and not isinstance(cause, ssl.SSLEOFError):
            if re.search("CERTIFICATE|UNKNOWN_CA", str(cause)):
                return "wants a client certificate that it trusts; check clickhouse.cert_file"
            return f"did not complete TLS; {_PORTS}"
        if isinstance(cause, TimeoutError):
            return "gave no answer in time; see clickhouse.timeout"
        # A server that refuses a client may hang up before its reason is read.
        if isinstance(cause, ConnectionResetError | BrokenPipeError | ssl.SSLEOFError):
            secure = (settings.url or "").startswith("https:")
            return "closed the connection; it may be restarting, or want " + (
                "a client certificate" if secure else "https"
            )
        if isinstance(cause, socket.gaierror):
            return "cannot be reached: its name is not known"
        if isinstance(cause, OSError) and cause.strerror:
            return f"cannot be reached: {cause.strerror}"
    return f"did not answer as ClickHouse does; {_PORTS}"


def _causes(error: BaseException | None) -> Iterator[BaseException]:
    while error:
        yield error
        wrapped = (each for each in error.args if isinstance(each, BaseException))
        error = error.__cause__ or next(wrapped, None) or error.__context__


def _within_field_limit(sql: str, parameters: Mapping[str, Any]) -> tuple[str, dict[str, Any]]:
    """Return the query with each long array bound in pieces, which the server joins again."""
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
