"""ClickHouse: the schema, and the reads and writes that the rest of evalgap needs."""

from evalgap.analytics.store.database import Database
from evalgap.analytics.store.embedded import EmbeddedDatabase
from evalgap.settings import Settings
from evalgap.settings.data_dir import DataDir

__all__ = ["Database", "open_database"]


def open_database(settings: Settings) -> Database:
    return Database(EmbeddedDatabase(DataDir(settings.data_dir).folder("store")))
