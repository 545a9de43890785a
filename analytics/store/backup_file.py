"""A backup's format, which every later release must read.

It is a ZIP archive, so a file that is cut or damaged shows as such:

    manifest.json       a `Manifest`
    hash.key            only if the key was the data directory's own
    tables/NAME.jsonl   ClickHouse's JSONEachRow, with the columns of the manifest's migrations

Add fields to the manifest with defaults. Any other change takes a new version.
"""

import hashlib
import hmac
import os
import tempfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path
from typing import BinaryIO, Literal
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

import msgspec
from msgspec import Struct

from evalgap.analytics.store.database import Database
from evalgap.analytics.store.migrate import applied_migrations, known_migrations
from evalgap.analytics.store.pages import PAGE_BYTES, list_tables, pages
from evalgap.records import InputError, Unavailable

VERSION = 1
_MANIFEST, _KEY, _TABLE = "manifest.json", "hash.key", "tables/{}.jsonl"
_LONGEST_NOTE = 1024 * 1024


class _Header(Struct, frozen=True, kw_only=True):
    format: Literal["evalgap-backup"]
    version: int


class Manifest(_Header, frozen=True, kw_only=True):
    made_at: datetime
    migrations: list[int]
    key_check: str
    """Tells whether a key is the one behind the hashes, and does not give it away."""
    rows: dict[str, int]


def key_check(key: bytes) -> str:
    return hmac.new(key, b"evalgap-backup", hashlib.sha256).hexdigest()


def write_backup(
    db: Database, path: Path, check: str, key: bytes | None, advance: Callable[[int], None]
) -> Manifest:
    made_at, migrations, rows = datetime.now(UTC), sorted(applied_migrations(db)), {}
    with drafted(path) as file, ZipFile(file, "w", ZIP_DEFLATED, compresslevel=1) as archive:
        # Against the order of writing, so that no row here vouches for one that came too late.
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
def drafted(path: Path) -> Iterator[BinaryIO]:
    """The file appears whole or not at all, and only its owner can read it."""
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
    """A file that has been read to its end, and found whole."""

    def __init__(self, path: Path) -> None:
        self.path = path
        with self._open() as archive:
            if _MANIFEST not in archive.namelist():
                raise InputError(f"{path} is not an evalgap backup")
            self.manifest = self._manifest(_note(archive, _MANIFEST))
            self.key = _note(archive, _KEY) if _KEY in archive.namelist() else None
        whole = not self.key or key_check(self.key) == self.manifest.key_check
        for table, rows in self.manifest.rows.items():
            whole &= rows == sum(lines.count(b"\n") for lines in self._pages(table))
        if not whole:
            raise InputError(f"{path} is damaged: it does not hold what its manifest says")

    def load(self, db: Database, advance: Callable[[int], None]) -> None:
        """Into a store with the same migrations."""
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


def _note(archive: ZipFile, name: str) -> bytes:
    with archive.open(name) as member:
        return member.read(_LONGEST_NOTE)
