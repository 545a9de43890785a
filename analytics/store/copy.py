"""Copies tables page by page, for `store move` and for backups.

It knows only what ClickHouse says of a table. A page is a range of the table's key, so concurrent
merges and writes neither skip nor repeat a row. The last functions check the data directory that is
copied from.
"""

import re
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager
from pathlib import Path
from typing import Any, NamedTuple

from filelock import FileLock, Timeout
from msgspec import Struct

from evalgap.analytics.store import open_database
from evalgap.analytics.store.database import Database
from evalgap.analytics.store.embedded import EmbeddedDatabase
from evalgap.analytics.store.migrate import OWN_TABLES
from evalgap.analytics.store.tables.exchanges import WRITE_ORDER
from evalgap.records import InputError, Unavailable
from evalgap.settings import Settings

PAGE_BYTES = 8 * 1024 * 1024
_PAGE_ROWS = 20_000
_EXACT = """
    SETTINGS max_block_size = 1024, output_format_json_quote_denormals = 1,
        output_format_json_validate_utf8 = 0
"""

# The server may rightly have dropped a row that expires this soon, by its own clock.
_CLOCK_SKEW_SECONDS = 3600


class TableInfo(Struct, frozen=True):
    name: str
    sorting_key: str
    engine_full: str

    @property
    def key(self) -> list[str]:
        return re.split(r", (?![^()]*\))", self.sorting_key)

    def unexpired(self, seconds: int = 0) -> str:
        """Return SQL that is true of the rows that will not have expired `seconds` from now."""
        ttl = re.search(r" TTL (.+?)(?: SETTINGS |$)", self.engine_full)
        return f"{ttl[1]} > now() + {seconds}" if ttl else "1"


class Page(NamedTuple):
    """A range of a table's key, as an SQL condition and its parameters."""

    table: TableInfo
    within: str
    bounds: dict[str, Any]

    def read(self, db: Database) -> bytes:
        rows = f"{self.table.name} FINAL WHERE {self.within} AND {self.table.unexpired()}"
        return db.select_lines(f"SELECT * FROM {rows} {_EXACT}", **self.bounds)


class _Edge(Struct):
    edge: list[str]
    size: int


class _Fingerprint(Struct):
    """Hashes of one row, for comparing two copies of it."""

    print_key: int
    print_version: float
    print_row: int


def move_embedded(
    settings: Settings,
    progress: Callable[[str, int], AbstractContextManager[Callable[[int], None]]],
) -> tuple[Path, dict[str, int]]:
    """Copy the embedded store to the server. Return its folder, and each table's count of rows."""
    if not settings.clickhouse.url:
        raise InputError("there is no server to move to; set clickhouse.url")
    folder = embedded_folder(settings)
    check_same_key(settings)
    with open_database(settings) as target, Database(EmbeddedDatabase(folder)) as source:
        target.connect()
        with progress("Rows copied", sum(count_all(source).values())) as advance:
            return folder, move(source, target, advance)


def move(source: Database, target: Database, advance: Callable[[int], None]) -> dict[str, int]:
    """Copy every table to `target`, verify each page, and return each table's row count.

    The target may already hold data. A copied row replaces its equal, so this can be run again.
    """
    moved = {}
    for table in list_tables(source):
        moved[table.name] = 0
        for page in pages(source, table):
            expected = _fingerprints(source, page, _CLOCK_SKEW_SECONDS)
            lines = page.read(source)
            target.insert_lines(table.name, lines)
            _verify(target, page, expected)
            moved[table.name] += (rows := lines.count(b"\n"))
            advance(rows)
    return moved


def list_tables(db: Database) -> list[TableInfo]:
    """Return the data tables in write order, so that a row follows those that it refers to."""
    sql = """
        SELECT name, sorting_key, engine_full FROM system.tables
        WHERE database = currentDatabase() AND endsWith(engine, 'MergeTree') ORDER BY name
    """
    place = {name: number for number, name in enumerate(WRITE_ORDER)}
    tables = [table for table in db.select(TableInfo, sql) if table.name not in OWN_TABLES]
    return sorted(tables, key=lambda table: place.get(table.name, len(place)))


def count_all(db: Database) -> dict[str, int]:
    """Count each table's unexpired rows."""

    def count(table: TableInfo) -> int:
        sql = f"SELECT count() AS n FROM {table.name} FINAL WHERE {table.unexpired()}"
        return db.select(dict[str, int], sql)[0]["n"]

    return {table.name: count(table) for table in list_tables(db)}


def pages(db: Database, table: TableInfo) -> Iterator[Page]:
    """Split a table into pages of bounded size."""
    texts = ", ".join(f"toString({column})" for column in table.key)
    described = db.select(
        dict[str, Any], f"DESCRIBE (SELECT {table.sorting_key} FROM {table.name})"
    )
    typed = [(column, row["type"]) for column, row in zip(table.key, described, strict=True)]
    after, since, rows = "1", dict[str, str](), _PAGE_ROWS
    while edges := db.select(
        _Edge,
        f"""SELECT [{texts}] AS edge, byteSize(*) AS size FROM {table.name} WHERE {after}
            ORDER BY {table.sorting_key} LIMIT {rows} {_EXACT}""",
        **since,
    ):
        taken = size = 0
        while taken < len(edges) and size < PAGE_BYTES:
            size += edges[taken].size
            taken += 1
        last = edges[taken - 1].edge
        until = {f"last{n}": value for n, value in enumerate(last)}
        yield Page(table, f"{after} AND NOT {_beyond(typed, 'last')}", since | until)
        after, rows = _beyond(typed, "after"), min(2 * taken, _PAGE_ROWS)
        since = {f"after{n}": value for n, value in enumerate(last)}


def _beyond(key: list[tuple[str, str]], parameter: str) -> str:
    """Return SQL for `key > parameter`, spelled out as the index does not serve tuples."""
    condition = "0"
    for n, (column, kind) in reversed(list(enumerate(key))):
        value = f"CAST({{{parameter}{n}:String}} AS {kind})"
        condition = f"({column} > {value} OR ({column} = {value} AND {condition}))"
    return condition


def _verify(target: Database, page: Page, expected: dict[int, _Fingerprint]) -> None:
    found = _fingerprints(target, page, 0, list(expected))
    wrong = sum(
        not (there := found.get(key))
        or (there != sent and there.print_version <= sent.print_version)
        for key, sent in expected.items()
    )
    if wrong:
        raise Unavailable(
            f"the server's copy of {page.table.name} differs in {wrong:,} of {len(expected):,} "
            "rows; the embedded data is untouched, so run this again"
        )


def _fingerprints(
    db: Database, page: Page, seconds: int, keys: list[int] | None = None
) -> dict[int, _Fingerprint]:
    table = page.table
    replacing = re.match(r"ReplacingMergeTree(?:\((\w+)\))?", table.engine_full)
    version = f"toFloat64({replacing[1]})" if replacing and replacing[1] else "0"
    # An aggregate's state is merged with the server's, so only its presence can be checked.
    row = "cityHash64(formatRow('RowBinary', *))" if replacing else "0"
    sql = f"""
        SELECT cityHash64(formatRow('RowBinary', {table.sorting_key})) AS print_key,
            {version} AS print_version, {row} AS print_row
        FROM {table.name} FINAL WHERE {page.within} AND {table.unexpired(seconds)}
            AND {"1" if keys is None else "print_key IN {keys:Array(UInt64)}"}
        SETTINGS max_block_size = 1024
    """
    return {each.print_key: each for each in db.select(_Fingerprint, sql, keys=keys, **page.bounds)}


def has_embedded_store(settings: Settings) -> bool:
    return (settings.data_dir / "store" / "clickhouse").is_dir()


def embedded_folder(settings: Settings) -> Path:
    if not has_embedded_store(settings):
        raise InputError(f"{settings.data_dir} holds no embedded store; check --data-dir")
    return settings.data_dir / "store"


def own_key(settings: Settings) -> bytes | None:
    """Return the data directory's hash key, if it has made one."""
    file = settings.data_dir / "hash.key"
    return file.read_bytes().strip() if file.exists() else None


def is_served(settings: Settings) -> bool:
    """Whether a running `serve` is using the data directory."""
    lock = settings.data_dir / "spool" / "worker.lock"
    if not lock.parent.exists():
        return False
    try:
        with FileLock(lock, timeout=0, mode=0o600):
            return False
    except Timeout:
        return True


def check_same_key(settings: Settings) -> None:
    """Raise `InputError` unless the configured hash key is the data directory's."""
    if own_key(settings) not in (None, settings.key_for_hashes()):
        raise InputError(
            f"hash_key is not the key in {settings.data_dir / 'hash.key'}, so the server could not "
            "match or forget the users in this data. Set hash_key to that file's contents"
        )
