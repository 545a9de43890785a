"""ClickHouse: the schema, and the reads and writes that the rest of evalgap needs."""

from evalgap.analytics.store.database import Database
from evalgap.settings import Settings
from evalgap.settings.data_dir import DataDir

__all__ = ["Database", "open_database"]


def open_database(settings: Settings) -> Database:
    """Nothing is reached until the first call, which also brings the schema up to date."""
    if settings.clickhouse.url:
        from evalgap.analytics.store.server import ServerDatabase

        return Database(ServerDatabase(settings.clickhouse), on_server=True)

    from evalgap.analytics.store.embedded import EmbeddedDatabase

    return Database(EmbeddedDatabase(DataDir(settings.data_dir).folder("store")))
