"""The ClickHouse store: connections, schema, tables, backups and deletion.

`database` is the interface, which `embedded` and `server` implement. A table's row type and writes
are in `tables/`. A query that answers an analysis question lives in the package that asks it.
"""

from evalgap.analytics.store.database import Database
from evalgap.settings import Settings
from evalgap.settings.data_dir import DataDir

__all__ = ["Database", "open_database"]


def open_database(settings: Settings) -> Database:
    """Return the configured store. It connects, and migrates its schema, at the first call."""
    if settings.clickhouse.url:
        from evalgap.analytics.store.server import ServerDatabase

        return Database(ServerDatabase(settings.clickhouse), on_server=True)

    from evalgap.analytics.store.embedded import EmbeddedDatabase

    return Database(EmbeddedDatabase(DataDir(settings.data_dir).folder("store")))
