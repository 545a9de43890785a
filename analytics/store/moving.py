"""Copies an embedded store to a server, beside whatever that holds, and reads every page back."""

import re
from collections.abc import Callable
from pathlib import Path

from filelock import FileLock, Timeout
from msgspec import Struct

from evalgap.analytics.store.database import Database
from evalgap.analytics.store.pages import Page, list_tables, pages
from evalgap.records import InputError, Unavailable
from evalgap.settings import Settings

# The server may rightly have dropped a row that expires this soon, by its own clock.
_CLOCKS_DIFFER_SECONDS = 3600


class _Print(Struct):
    print_key: int
    print_version: float
    print_row: int


def has_embedded_store(settings: Settings) -> bool:
    return (settings.data_dir / "store" / "clickhouse").is_dir()


def embedded_folder(settings: Settings) -> Path:
    if not has_embedded_store(settings):
        raise InputError(f"{settings.data_dir} holds no embedded store; check --data-dir")
    return settings.data_dir / "store"


def own_key(settings: Settings) -> bytes | None:
    """The data directory's hash key, if it has made one."""
    file = settings.data_dir / "hash.key"
    return file.read_bytes().strip() if file.exists() else None


def is_served(settings: Settings) -> bool:
    lock = settings.data_dir / "spool" / "worker.lock"
    if not lock.parent.exists():
        return False
    try:
        with FileLock(lock, timeout=0, mode=0o600):
            return False
    except Timeout:
        return True


def check_same_key(settings: Settings) -> None:
    if own_key(settings) not in (None, settings.key_for_hashes()):
        raise InputError(
            f"hash_key is not the key in {settings.data_dir / 'hash.key'}, so the server could not "
            "match or forget the users in this data. Set hash_key to that file's contents"
        )


def move(source: Database, target: Database, advance: Callable[[int], None]) -> dict[str, int]:
    """Returns each table's rows. Rows replace their equals, so it can be run again."""
    moved = {}
    for table in list_tables(source):
        moved[table.name] = 0
        for page in pages(source, table):
            expected = _prints(source, page, _CLOCKS_DIFFER_SECONDS)
            lines = page.read(source)
            target.insert_lines(table.name, lines)
            _verify(target, page, expected)
            moved[table.name] += (rows := lines.count(b"\n"))
            advance(rows)
    return moved


def _verify(target: Database, page: Page, expected: dict[int, _Print]) -> None:
    found = _prints(target, page, 0, list(expected))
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


def _prints(
    db: Database, page: Page, seconds: int, keys: list[int] | None = None
) -> dict[int, _Print]:
    table = page.table
    replacing = re.match(r"ReplacingMergeTree(?:\((\w+)\))?", table.engine_full)
    version = f"toFloat64({replacing[1]})" if replacing and replacing[1] else "0"
    # An aggregate's state is merged with the server's, so only its presence can be checked.
    row = "cityHash64(formatRow('RowBinary', *))" if replacing else "0"
    sql = f"""
        SELECT cityHash64(formatRow('RowBinary', {table.sorting_key})) AS print_key,
            {version} AS print_version, {row} AS print_row
        FROM {table.name} FINAL WHERE {page.within} AND {table.lives(seconds)}
            AND {"1" if keys is None else "print_key IN {keys:Array(UInt64)}"}
        SETTINGS max_block_size = 1024
    """
    return {each.print_key: each for each in db.select(_Print, sql, keys=keys, **page.bounds)}
