"""Backs up either kind of store, and restores any release's backup into either.

Every later release must read this format. It is a ZIP archive, so truncation or damage shows:

    manifest.json       a `Manifest`
    hash.key            only if the key was the data directory's own
    tables/NAME.jsonl   ClickHouse's JSONEachRow, with the columns of the manifest's migrations

Add fields to the manifest with defaults. Any other change takes a new version.
"""

import hashlib
import hmac
import os
import shutil
import tempfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from datetime import UTC, datetime
from pathlib import Path
from typing import BinaryIO, Literal
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

import msgspec
from filelock import FileLock, Timeout
from msgspec import Struct

from evalgap.analytics.store import open_database
from evalgap.analytics.store.copy import (
    PAGE_BYTES,
    count_all,
    embedded_folder,
    is_served,
    list_tables,
    own_key,
    pages,
)
from evalgap.analytics.store.database import Database
from evalgap.analytics.store.migrate import applied_migrations, known_migrations, migrate
from evalgap.analytics.store.tables.exchanges import erase_deleted_text
from evalgap.records import InputError, Unavailable
from evalgap.settings import Settings
from evalgap.settings.data_dir import DataDir

VERSION = 1
_MANIFEST, _KEY, _TABLE = "manifest.json", "hash.key", "tables/{}.jsonl"
_MAX_SMALL_MEMBER_BYTES = 1024 * 1024

Progress = Callable[[str, int], AbstractContextManager[Callable[[int], None]]]


class _Header(Struct, frozen=True, kw_only=True):
    format: Literal["evalgap-backup"]
    version: int


class Manifest(_Header, frozen=True, kw_only=True):
    made_at: datetime
    migrations: list[int]
    key_check: str
    """An HMAC that identifies the hash key without revealing it."""
    rows: dict[str, int]


def back_up(settings: Settings, path: Path, progress: Progress) -> Manifest:
    """Write the store's tables to a backup file."""
    if not settings.clickhouse.url:
        embedded_folder(settings)
    key = settings.key_for_hashes()
    with open_database(settings) as db:
        total = sum(count_all(db).values())
        with progress("Rows backed up", total) as advance:
            # A key that comes from the settings is the user's secret, and stays out.
            own = None if settings.hash_key else key
            return _write_backup(db, path, _key_check(key), own, advance)


def restore(settings: Settings, path: Path, progress: Progress, *, replace: bool) -> Manifest:
    """Load a backup into the store, which is not touched until the whole file has been checked."""
    given = Backup(path)
    new_key = _key_to_install(settings, given)
    with _migrated(settings, given, progress) as backup, open_database(settings) as db:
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
            with _written_atomically(settings.data_dir / "hash.key") as file:
                file.write(new_key)
        with progress("Rows restored", sum(backup.manifest.rows.values())) as advance:
            backup.load(db, advance)
    return given.manifest


def _key_check(key: bytes) -> str:
    return hmac.new(key, b"evalgap-backup", hashlib.sha256).hexdigest()


def _write_backup(
    db: Database, path: Path, check: str, key: bytes | None, advance: Callable[[int], None]
) -> Manifest:
    made_at, migrations, rows = datetime.now(UTC), sorted(applied_migrations(db)), {}
    with (
        _written_atomically(path) as file,
        ZipFile(file, "w", ZIP_DEFLATED, compresslevel=1) as archive,
    ):
        # In reverse write order, so that concurrent writes cannot leave an exchange in the backup
        # without its verdicts and text.
        for table in reversed(list_tables(db)):
            rows[table.name] = 0
            with archive.open(_TABLE.format(table.name), "w", force_zip64=True) as member:
                for page in pages(db, table):
                    member.write(lines := page.read(db))
                    rows[table.name] += (count := lines.count(b"\n"))
                    advance(count)
        if sorted(applied_migrations(db)) != migrations:
            raise Unavailable("the store was migrated during the backup; run it again")
        manifest = Manifest(
            format="evalgap-backup",
            version=VERSION,
            made_at=made_at,
            migrations=migrations,
            key_check=check,
            rows=rows,
        )
        archive.writestr(_MANIFEST, msgspec.json.format(msgspec.json.encode(manifest)))
        if key:
            archive.writestr(_KEY, key)
    return manifest


@contextmanager
def _written_atomically(path: Path) -> Iterator[BinaryIO]:
    """Yield a file that appears whole or not at all, and that only its owner can read."""
    try:
        with tempfile.TemporaryDirectory(prefix=f".{path.name}.", dir=path.parent) as folder:
            draft = Path(folder, "draft")
            draft.touch(0o600)
            with draft.open("wb") as file:
                yield file
                file.flush()
                os.fsync(file.fileno())
            draft.replace(path)
    except OSError as error:
        raise InputError(f"{path} cannot be written: {error.strerror}") from None


class Backup:
    """A backup file. Opening it reads it to the end and checks it against its manifest."""

    def __init__(self, path: Path) -> None:
        self.path = path
        with self._open() as archive:
            if _MANIFEST not in archive.namelist():
                raise InputError(f"{path} is not an evalgap backup")
            self.manifest = self._manifest(_read_small(archive, _MANIFEST))
            self.key = _read_small(archive, _KEY) if _KEY in archive.namelist() else None
        whole = not self.key or _key_check(self.key) == self.manifest.key_check
        for table, rows in self.manifest.rows.items():
            whole &= rows == sum(lines.count(b"\n") for lines in self._pages(table))
        if not whole:
            raise InputError(f"{path} is damaged: it does not hold what its manifest says")

    def load(self, db: Database, advance: Callable[[int], None]) -> None:
        """Insert its rows into a store that has the same migrations."""
        for table in list_tables(db):
            for lines in self._pages(table.name) if table.name in self.manifest.rows else ():
                db.insert_lines(table.name, lines)
                advance(lines.count(b"\n"))

    def _manifest(self, text: bytes) -> Manifest:
        try:
            if msgspec.json.decode(text, type=_Header).version <= VERSION:
                manifest = msgspec.json.decode(text, type=Manifest)
                if set(manifest.migrations) <= known_migrations().keys():
                    return manifest
        except msgspec.DecodeError:
            raise InputError(f"{self.path} is not an evalgap backup") from None
        raise InputError(f"{self.path} was made by a newer evalgap; upgrade")

    def _pages(self, table: str) -> Iterator[bytes]:
        with self._open() as archive, archive.open(_TABLE.format(table)) as member:
            while lines := member.read(PAGE_BYTES):
                yield lines + member.readline()

    @contextmanager
    def _open(self) -> Iterator[ZipFile]:
        try:
            with self.path.open("rb") as file:
                if file.read(2) != b"PK":
                    raise InputError(f"{self.path} is not an evalgap backup")
                with ZipFile(file) as archive:
                    yield archive
        except (BadZipFile, EOFError, KeyError, RuntimeError, ValueError, zlib.error):
            raise InputError(f"{self.path} is cut short or damaged") from None
        except OSError as error:
            raise InputError(f"{self.path} cannot be read: {error.strerror}") from None


def _read_small(archive: ZipFile, name: str) -> bytes:
    with archive.open(name) as member:
        return member.read(_MAX_SMALL_MEMBER_BYTES)


def _key_to_install(settings: Settings, backup: Backup) -> bytes | None:
    """Return the backup's hash key if the data directory must adopt it, or None if it matches.

    With any other key, the backup's users could be neither matched nor forgotten.
    """
    is_setting = settings.hash_key or settings.clickhouse.url or settings.kafka.servers
    current = settings.hash_key and settings.key_for_hashes() if is_setting else own_key(settings)
    if current and _key_check(current) == backup.manifest.key_check:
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
def _migrated(settings: Settings, backup: Backup, progress: Progress) -> Iterator[Backup]:
    """Yield the backup in the current schema. An older one is migrated in a scratch store."""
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
            _write_backup(db, folder / "migrated", old.key_check, None, lambda _: None)
        yield Backup(folder / "migrated")


@contextmanager
def _scratch(settings: Settings) -> Iterator[Path]:
    """Yield an empty folder. Its path is fixed, so that the next run clears what a kill left."""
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
