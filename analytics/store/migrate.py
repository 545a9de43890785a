"""Applies the numbered .sql files in `migrations/`, and records them in ClickHouse.

A crash can stop a file half way, so every statement must be safe to run twice. A file that has
been released is never edited.
"""

import re
import time
from collections.abc import Callable, Collection
from importlib.resources import files
from importlib.resources.abc import Traversable
from typing import Any

from evalgap.analytics.store.database import Database
from evalgap.analytics.store.locks import LOCKS, LockTaken, locked
from evalgap.records import Unavailable

_MIGRATIONS = """
    CREATE TABLE IF NOT EXISTS migrations (
        number UInt32,
        name String,
        applied_at DateTime64(3, 'UTC') DEFAULT now64()
    ) ENGINE = ReplacingMergeTree ORDER BY number
    SETTINGS fsync_after_insert = 1, fsync_part_directory = 1
"""
OWN_TABLES = {"migrations": _MIGRATIONS, "locks": LOCKS}
"""Tables that describe one store, and so are never copied to another."""


class _LockLapsed(Exception):
    """The lock lapsed during a statement of this migration."""

    def __init__(self, number: int) -> None:
        self.number = number


def known_migrations() -> dict[int, Traversable]:
    folder = files("evalgap.analytics.store") / "migrations"
    return {int(file.name[:4]): file for file in folder.iterdir() if file.name.endswith(".sql")}


def applied_migrations(db: Database) -> set[int]:
    return {row["number"] for row in db.select(dict[str, int], "SELECT number FROM migrations")}


def wait_until_migrated(db: Database, seconds: float, report: Callable[[str], None]) -> int:
    """Return the latest migration, retrying for so long. Each new cause of failure is reported."""
    deadline, cause = time.monotonic() + seconds, ""
    while True:
        try:
            return max(applied_migrations(db))
        except Unavailable as error:
            if time.monotonic() >= deadline:
                raise
            if cause != (cause := str(error)):
                report(cause)
            time.sleep(1)


def schema_version(db: Database) -> tuple[str, int]:
    """Return ClickHouse's version, and the number of the latest migration applied."""
    sql = "SELECT version() AS clickhouse, max(number) AS migration FROM migrations"
    [found] = db.select(dict[str, Any], sql)
    return found["clickhouse"], found["migration"]


def migrate(db: Database, only: Collection[int] | None = None) -> None:
    """Apply the pending migrations, to a store that no other process can reach."""
    _make_own_tables(db, replicated=False)
    for number in _pending(db):
        if only is None or number in only:
            _apply(db, number, replicated=False)


def migrate_shared(db: Database, *, replicated: bool, timeout: float) -> None:
    """Migrate under a lock, while other processes wait. A store that is current is only read."""
    _make_own_tables(db, replicated=replicated)
    deadline = time.monotonic() + timeout
    late: int | None = None
    while late is not None or _pending(db):
        try:
            with locked(db, "migrations") as held:
                if late is not None:
                    # That statement may have run after a later migration's, and undone it.
                    db.execute("ALTER TABLE migrations DELETE WHERE number > {n:UInt32}", n=late)
                    late = None
                for number in _pending(db):
                    _apply(db, number, replicated=replicated, held=held)
                return
        except _LockLapsed as lapsed:
            late = lapsed.number
        except LockTaken:
            if late is None and time.monotonic() > deadline:
                raise Unavailable("another process is still migrating the store") from None
            time.sleep(0.25)


def _make_own_tables(db: Database, *, replicated: bool) -> None:
    present = {row["name"] for row in db.select(dict[str, str], "SHOW TABLES")}
    for name in OWN_TABLES.keys() - present:
        db.execute(_replicating(OWN_TABLES[name]) if replicated else OWN_TABLES[name])


def _pending(db: Database) -> list[int]:
    known, applied = known_migrations().keys(), applied_migrations(db)
    if applied - known:
        raise Unavailable("the store was written by a newer evalgap; upgrade")
    return sorted(known - applied)


def _apply(
    db: Database, number: int, *, replicated: bool, held: Callable[[], bool] = lambda: True
) -> None:
    file = known_migrations()[number]
    sql = re.sub(r"--.*", "", file.read_text(encoding="utf-8"))
    for statement in filter(str.strip, sql.split(";")):
        db.execute(_replicating(statement) if replicated else statement)
        if not held():
            raise _LockLapsed(number)
    db.insert("migrations", [{"number": number, "name": file.name}])


def _replicating(statement: str) -> str:
    """Switch a statement to replicated engines. The database gives each table its Keeper path."""
    return re.sub(r"\bENGINE\s*=\s*(\w*MergeTree)\b", r"ENGINE = Replicated\1", statement)
