"""Removes expired text from the embedded store's files.

ClickHouse does so in the background, which a command that ends in seconds gives it no time for.
"""

from evalgap.analytics.store.copies import finish_deleting
from evalgap.analytics.store.database import Database
from evalgap.analytics.store.exchanges import TEXT_TABLES, erase_deleted_text

# Text expires all the time. Waiting this long keeps most commands from rewriting any file.
_GRACE_SECONDS = 3600
_OVERDUE = f"""
    SELECT DISTINCT table FROM system.parts
    WHERE database = currentDatabase() AND table IN {{tables:Array(String)}} AND rows > 0
        AND delete_ttl_info_min BETWEEN toDateTime(1) AND now() - {_GRACE_SECONDS}
"""


def erase_expired_text(db: Database) -> None:
    if not (overdue := db.select(dict[str, str], _OVERDUE, tables=list(TEXT_TABLES))):
        return
    for row in overdue:
        sql = (
            f"ALTER TABLE {row['table']} DELETE WHERE expires <= now() SETTINGS mutations_sync = 0"
        )
        db.execute(sql)
    finish_deleting(db)
    erase_deleted_text(db)
