"""Opens a user's file for any reader: plain or gzipped, from a path, a pipe or memory.

It also turns whatever goes wrong in reading into an `InputError` that names the file and the line.
"""

import codecs
import gzip
import io
import shutil
import sys
import tempfile
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import BinaryIO, NamedTuple, Self, TextIO, cast

from evalgap.records import InputError
from evalgap.settings.documents import as_text

GZIP_MAGIC = b"\x1f\x8b"

_READ_BYTES = 1 << 20


class InMemory(NamedTuple):
    """Bytes to read in place of a file, and the name that messages and runs give them."""

    name: str
    content: bytes


class ParseError(Exception):
    """What a format's reader raises. `Source` adds the file's name."""

    def __init__(self, line: int, problem: str) -> None:
        super().__init__(problem)
        self.line = line
        """The number of the line or row, or 0 for the file as a whole."""


class Source:
    """A file that can be read any number of times, so that it can be checked before it is used.

    The path `-` is standard input. A pipe is copied to a temporary file, which lasts until the
    source is closed. A regular file is open only while it is read, as a folder may hold thousands.
    """

    def __init__(self, given: "Path | InMemory | Source") -> None:
        """Given another source, read the same file or copy. That source must stay open."""
        self._held = ExitStack()
        self._unit = "line"
        self._copy: BinaryIO | None = None
        self.path: Path
        self.name: str
        self.stem: str
        """The name without its folder and extensions."""
        if isinstance(given, Source):
            self.path, self.name, self.stem = given.path, given.name, given.stem
            self._copy = given._copy
        elif isinstance(given, InMemory):
            self.path, self.name, self.stem = Path(given.name), given.name, given.name
            self._keep_copy(io.BytesIO(given.content))
        elif str(given) == "-":
            self.path, self.name, self.stem = given, "standard input", "stdin"
            self._keep_copy(sys.stdin.buffer)
        else:
            unpacked = given.with_suffix("") if given.suffix.lower() == ".gz" else given
            self.path, self.name, self.stem = given, str(given), unpacked.stem
            with self._explained(), given.open("rb") as file:
                if not file.seekable():
                    self._keep_copy(file)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._held.close()

    @property
    def is_table(self) -> bool:
        """Whether its name says that it is CSV or TSV."""
        return self.path.name.lower().removesuffix(".gz").endswith((".csv", ".tsv"))

    def error(self, line: int, problem: str) -> InputError:
        return InputError(f"{self.name}, {self._unit} {line}: {problem}")

    @contextmanager
    def binary(self) -> Iterator[BinaryIO]:
        """Open it as seekable bytes, unpacked if it is gzipped."""
        # Opening the copy by its descriptor's path gives each reader its own offset on Linux.
        path = Path("/dev/fd", str(self._copy.fileno())) if self._copy else self.path
        with self._explained(), path.open("rb") as file:
            if first_bytes(file).startswith(GZIP_MAGIC):
                with gzip.GzipFile(fileobj=file, mode="rb") as unpacked:
                    yield cast(BinaryIO, unpacked)
            else:
                yield file

    @contextmanager
    def text(self) -> Iterator[TextIO]:
        """Open it as seekable text, in the encoding that it is found to have."""
        with self.binary() as file, as_text(file) as text, self._decoding(text):
            yield text

    def _keep_copy(self, stream: BinaryIO) -> None:
        """Copy a stream to a file with no name, so that a killed process leaves no text behind."""
        with ExitStack() as held, self._explained():
            self._copy = held.enter_context(tempfile.TemporaryFile())
            shutil.copyfileobj(stream, self._copy)
            self._copy.flush()
            self._held = held.pop_all()

    @contextmanager
    def _explained(self) -> Iterator[None]:
        """Raise errors of parsing, unpacking and reading as `InputError`."""
        try:
            yield
        except ParseError as error:
            if error.line:
                raise self.error(error.line, str(error)) from None
            raise InputError(f"{self.name}: {error}") from None
        except (gzip.BadGzipFile, zlib.error, EOFError) as error:
            raise InputError(f"{self.name}: is a damaged gzip file ({error})") from None
        except OSError as error:
            raise InputError(f"{self.name}: {error.strerror or error}") from None

    @contextmanager
    def _decoding(self, text: TextIO) -> Iterator[None]:
        """Raise an error of decoding as a `ParseError` at its line."""
        try:
            yield
        except UnicodeError:
            problem = f"is not {text.encoding.upper().removesuffix('-SIG')}; save it as UTF-8"
            if self.is_table:
                problem += ' (in Excel, choose "CSV UTF-8", or give the .xlsx itself)'
            raise ParseError(_undecodable_line(text.buffer, text.encoding), problem) from None


def first_bytes(file: BinaryIO) -> bytes:
    """Return enough of a file's start to tell its format, and rewind it."""
    file.seek(0)
    start = file.read(8)
    file.seek(0)
    return start


def _undecodable_line(file: BinaryIO, encoding: str) -> int:
    file.seek(0)
    line, decoder = 1, codecs.getincrementaldecoder(encoding)()
    with suppress(UnicodeError):
        for content in iter(partial(file.readline, _READ_BYTES), b""):
            line += decoder.decode(content).count("\n")
    return line
