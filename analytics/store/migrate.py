"""Applies the numbered .sql files in `migrations/`, and records them in ClickHouse.

A crash can stop a file half way, so every statement must be safe to run twice. A file that has
been released is never edited.
"""

import re
from importlib.resources import files

from evalgap.analytics.store.database import Database
from evalgap.records import Unavailable

_LEDGER = """
    CREATE TABLE IF NOT EXISTS migrations (
        number UInt32,
        name String,
        applied_at DateTime64(3, 'UTC') DEFAULT now64()
    ) ENGINE = ReplacingMergeTree ORDER BY number
    SETTINGS fsync_after_insert = 1, fsync_part_directory = 1
"""


def migrate(db: Database) -> None:
    folder = files("evalgap.analytics.store") / "migrations"
    known = {int(file.name[:4]): file for file in folder.iterdir() if file.name.endswith(".sql")}
    db.execute(_LEDGER)
    applied = {row["number"] for row in db.select(dict[str, int], "SELECT number FROM migrations")}
    if applied - known.keys():
        raise Unavailable("the store was written by a newer evalgap; upgrade")
    for number in sorted(known.keys() - applied):
        sql = re.sub(r"--.*", "", known[number].read_text(encoding="utf-8"))
        for statement in filter(str.strip, sql.split(";")):
            db.execute(statement)
        db.insert("migrations", [{"number": number, "name": known[number].name}])
