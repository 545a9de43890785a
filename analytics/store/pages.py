"""Reads any table a bounded page at a time, knowing only what ClickHouse says of it.

A page is a range of the table's key, so merges and writes meanwhile neither skip nor repeat a row.
"""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from msgspec import Struct

from evalgap.analytics.store.database import Database
from evalgap.analytics.store.exchanges import WRITE_ORDER
from evalgap.analytics.store.migrate import OWN_TABLES

PAGE_BYTES = 8 * 1024 * 1024
_PAGE_ROWS = 20_000
_EXACT = """
    SETTINGS max_block_size = 1024, output_format_json_quote_denormals = 1,
        output_format_json_validate_utf8 = 0
"""


class Table(Struct, frozen=True):
    name: str
    sorting_key: str
    engine_full: str

    @property
    def key(self) -> list[str]:
        return re.split(r", (?![^()]*\))", self.sorting_key)

    def lives(self, seconds: int = 0) -> str:
        """True of the rows that will not have expired by then."""
        ttl = re.search(r" TTL (.+?)(?: SETTINGS |$)", self.engine_full)
        return f"{ttl[1]} > now() + {seconds}" if ttl else "1"


class Page(NamedTuple):
    table: Table
    within: str
    bounds: dict[str, Any]

    def read(self, db: Database) -> bytes:
        rows = f"{self.table.name} FINAL WHERE {self.within} AND {self.table.lives()}"
        return db.select_lines(f"SELECT * FROM {rows} {_EXACT}", **self.bounds)


class _Edge(Struct):
    edge: list[str]
    size: int


def list_tables(db: Database) -> list[Table]:
    """In the order to write them: a row comes after those that it vouches for, as a run does."""
    sql = """
        SELECT name, sorting_key, engine_full FROM system.tables
        WHERE database = currentDatabase() AND endsWith(engine, 'MergeTree') ORDER BY name
    """
    place = {name: number for number, name in enumerate(WRITE_ORDER)}
    tables = [table for table in db.select(Table, sql) if table.name not in OWN_TABLES]
    return sorted(tables, key=lambda table: place.get(table.name, len(place)))


def count_all(db: Database) -> dict[str, int]:
    def count(table: Table) -> int:
        sql = f"SELECT count() AS n FROM {table.name} FINAL WHERE {table.lives()}"
        return db.select(dict[str, int], sql)[0]["n"]

    return {table.name: count(table) for table in list_tables(db)}


def pages(db: Database, table: Table) -> Iterator[Page]:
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
    """Spelled out, as ClickHouse's index does not serve a comparison of tuples."""
    condition = "0"
    for n, (column, kind) in reversed(list(enumerate(key))):
        value = f"CAST({{{parameter}{n}:String}} AS {kind})"
        condition = f"({column} > {value} OR ({column} = {value} AND {condition}))"
    return condition
