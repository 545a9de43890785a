"""A file that is read several times over, whether it is plain, gzipped or a pipe."""

import gzip
import io
import os
import shutil
import sys
import tempfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import BinaryIO, TextIO, TypeVar, cast

from evalgap.files.json import Opens, Place, parse_at, walk
from evalgap.files.rows import RowFile
from evalgap.files.source import ParseError
from evalgap.ingest.wire.json import Object
from evalgap.records import InputError
from evalgap.settings.documents import as_text

_Rows = TypeVar("_Rows", bound=RowFile)


class LogFile:
    """Is open only while it is read, since a folder may hold thousands."""

    def __init__(self, path: Path, max_depth: int, held: ExitStack) -> None:
        """`-` is standard input. `held` keeps the copy of a pipe."""
        self.path = path
        self.max_depth = max_depth
        self.name = "standard input" if str(path) == "-" else str(path)
        unpacked = path.with_suffix("") if path.suffix.lower() == ".gz" else path
        self.stem = "stdin" if str(path) == "-" else unpacked.stem
        self._copy: BinaryIO | None = None
        with self._explained():
            if str(path) == "-":
                self._copy = held.enter_context(_copied(sys.stdin.buffer))
            elif not path.is_file():
                with path.open("rb") as pipe:
                    self._copy = held.enter_context(_copied(pipe))
            with self._location().open("rb") as file:
                self._gzipped = file.read(2) == b"\x1f\x8b"

    def error(self, line: int, problem: str) -> InputError:
        return InputError(f"{self.name}, line {line}: {problem}")

    def beside(self, *patterns: str) -> list["LogFile"]:
        """Its neighbours whose names match, packed or not."""
        if self._copy:
            return []
        names = [pattern + packed for pattern in patterns for packed in ("", ".gz")]
        found = {path for name in names for path in self.path.parent.glob(name)} - {self.path}
        return [LogFile(p, self.max_depth, ExitStack()) for p in sorted(found) if p.is_file()]

    @contextmanager
    def binary(self) -> Iterator[BinaryIO]:
        with self._explained(), (gzip.open if self._gzipped else open)(self._location(), "rb") as f:
            yield cast(BinaryIO, f)

    @contextmanager
    def rows(self, read: Callable[[Path], _Rows]) -> Iterator[_Rows]:
        """As a table, or as records."""
        path = self._location()
        try:
            rows = read(path)
        except InputError as error:
            raise InputError(str(error).replace(str(path), self.name, 1)) from None
        with rows:
            rows.name = self.name
            yield rows

    def lines(self) -> Iterator[tuple[int, Object]]:
        """As JSON Lines."""
        with self._text() as text:
            for line, content in enumerate(text, 1):
                if content.strip():
                    if not isinstance(row := parse_at(content, line, self.max_depth), dict):
                        raise ParseError(line, "must be a JSON object")
                    yield line, row

    def walk(self, opens: Opens) -> Iterator[tuple[Place, int, object]]:
        """As one JSON document, a part at a time."""
        with self._text() as text:
            yield from walk(text, opens, self.max_depth)

    @contextmanager
    def _text(self) -> Iterator[TextIO]:
        try:
            with self.binary() as file, as_text(file) as text:
                yield text
        except ParseError as error:
            raise self.error(error.line, str(error)) from None
        except UnicodeError:
            with self.binary() as file:
                broken = (
                    n for n, b in enumerate(file, 1) if b.decode(errors="ignore").encode() != b
                )
                raise self.error(next(broken, 1), "is not UTF-8; save it as UTF-8") from None

    def _location(self) -> Path:
        if not self._copy:
            return self.path
        # On macOS, whoever opens this path shares the copy's offset.
        os.lseek(self._copy.fileno(), 0, os.SEEK_SET)
        return Path("/dev/fd", str(self._copy.fileno()))

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except (gzip.BadGzipFile, EOFError, zlib.error) as error:
            raise InputError(f"{self.name}: is damaged or cut short ({error})") from None
        except OSError as error:
            raise InputError(f"{self.name}: {error.strerror or error}") from None


@contextmanager
def _copied(stream: io.BufferedReader | BinaryIO) -> Iterator[BinaryIO]:
    """The copy has no name, so that a killed import leaves nobody's words behind."""
    with tempfile.TemporaryFile() as copy:
        shutil.copyfileobj(stream, copy)
        copy.flush()
        yield copy
