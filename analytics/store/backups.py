"""Backs up either kind of store, and restores any release's backup into either."""

import shutil
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from evalgap.analytics.store import Database, open_database
from evalgap.analytics.store.backup_file import Backup, Manifest, drafted, key_check, write_backup
from evalgap.analytics.store.exchanges import erase_deleted_text
from evalgap.analytics.store.migrate import known_migrations, migrate
from evalgap.analytics.store.moving import embedded_folder, is_served, own_key
from evalgap.analytics.store.pages import count_all
from evalgap.records import InputError
from evalgap.settings import Settings
from evalgap.settings.data_dir import DataDir

Progress = Callable[[str, int], AbstractContextManager[Callable[[int], None]]]


def back_up(settings: Settings, path: Path, progress: Progress) -> Manifest:
    if not settings.clickhouse.url:
        embedded_folder(settings)
    key = settings.key_for_hashes()
    with open_database(settings) as db:
        total = sum(count_all(db).values())
        with progress("Rows backed up", total) as advance:
            # A key that is a setting is a secret of the user's keeping.
            own = None if settings.hash_key else key
            return write_backup(db, path, key_check(key), own, advance)


def restore(settings: Settings, path: Path, progress: Progress, *, replace: bool) -> Manifest:
    """The store is not touched until the whole file has been checked."""
    given = Backup(path)
    new_key = _key_to_install(settings, given)
    with _up_to_date(settings, given, progress) as backup, open_database(settings) as db:
        tables = count_all(db)
        if unknown := backup.manifest.rows.keys() - tables.keys():
            raise InputError(f"{path} has a table that this store lacks: {min(unknown)}")
        if filled := [name for name, rows in tables.items() if rows]:
            if not replace:
                raise InputError(
                    f"the store is not empty (it has {', '.join(filled)}); restore into a new one, "
                    "or give --replace to delete all that it holds"
                )
            for name in reversed(filled):
                db.execute(f"ALTER TABLE {name} DELETE WHERE 1")
            erase_deleted_text(db)
        if new_key:
            with drafted(settings.data_dir / "hash.key") as file:
                file.write(new_key)
        with progress("Rows restored", sum(backup.manifest.rows.values())) as advance:
            backup.load(db, advance)
    return given.manifest


def _key_to_install(settings: Settings, backup: Backup) -> bytes | None:
    """With any key but the backup's, its users could be neither matched nor forgotten."""
    is_setting = settings.hash_key or settings.clickhouse.url or settings.kafka.servers
    current = settings.hash_key and settings.key_for_hashes() if is_setting else own_key(settings)
    if current and key_check(current) == backup.manifest.key_check:
        return None
    if is_setting or not backup.key:
        where = f"`unzip -p {backup.path} hash.key` prints" if backup.key else "its store had"
        raise InputError(
            f"{backup.path} needs its own hash key; set hash_key to the one that {where}"
        )
    if is_served(settings):
        raise InputError("stop `serve` first: it is using another hash key than the backup's")
    return backup.key


@contextmanager
def _up_to_date(settings: Settings, backup: Backup, progress: Progress) -> Iterator[Backup]:
    """An older backup is loaded into its release's tables, migrated there, and written again."""
    old = backup.manifest
    if set(old.migrations) == known_migrations().keys():
        yield backup
        return
    from evalgap.analytics.store.embedded import EmbeddedDatabase

    with _scratch(settings) as folder:
        with Database(EmbeddedDatabase(folder, old.migrations)) as db:
            with progress("Rows of an earlier release", sum(old.rows.values())) as advance:
                backup.load(db, advance)
            migrate(db)
            write_backup(db, folder / "migrated", old.key_check, None, lambda _: None)
        yield Backup(folder / "migrated")


@contextmanager
def _scratch(settings: Settings) -> Iterator[Path]:
    """Always the same folder, so that what a kill left in it goes the next time."""
    parent = DataDir(settings.data_dir).folder("restore")
    folder = parent / "scratch"
    try:
        lock = FileLock(parent / "lock", timeout=0, mode=0o600).acquire()
    except Timeout:
        raise InputError(f"another restore is using {settings.data_dir}") from None
    with lock:
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir(mode=0o700)
        try:
            yield folder
        finally:
            shutil.rmtree(folder)
