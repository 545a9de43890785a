"""The rows of a file of any format that holds rows, each with the number of its line or row."""

import codecs
import gzip
import re
import shutil
import sys
import tempfile
import zipfile
import zlib
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from functools import lru_cache, partial
from pathlib import Path
from typing import Any, BinaryIO, ClassVar, Self, cast

from evalgap.files.json import NOT_AN_OBJECT, PIECE, JsonRows, first_line
from evalgap.files.source import ParseError
from evalgap.files.tables import CsvTable, Header, Table, column, find_header, named_rows
from evalgap.records import InputError
from evalgap.settings.documents import as_text

Row = tuple[int, dict[str, Any]]

JSON_START = re.compile(r'^[ \t\[]*\{\s*"', re.MULTILINE)

_MAX_SPELLINGS = 1000
_GZIP = b"\x1f\x8b"
_ZIP = b"PK\x03\x04"
_COLUMNAR = {b"PAR1": "Parquet", b"ARROW1": "Arrow", b"\xff" * 4: "Arrow", b"FEA1": "Feather"}
_NOT_READ = {
    _ZIP: "a zip file, or a spreadsheet that is damaged or not .xlsx; save it as CSV",
    b"\xd0\xcf\x11\xe0": "an old or protected Excel or Word file; save it as CSV or .xlsx",
    b"%PDF-": "a PDF file; save its table as CSV",
    **dict.fromkeys(
        (_GZIP, b"\x28\xb5\x2f\xfd", b"\xfd7zXZ", b"BZh91AY", b"7z\xbc\xaf"),
        "compressed; unpack it first",
    ),
}

_field = lru_cache(1024)(column)


class RowFile:
    """Can be read more than once, so that it is checked whole before any of it is used.

    JSON Lines, JSON, CSV, Excel, Parquet and Arrow are told apart by content, also inside gzip.
    """

    OTHER_COLUMNS: ClassVar[Collection[str]] = ()
    """Less usual names, by which a header is known too."""

    def __init__(self, path: Path, columns: Collection[str], max_depth: int) -> None:
        """A table's header is its first row that names one of `columns`. `-` is standard input."""
        self.name = "standard input" if str(path) == "-" else str(path)
        self._is_table = path.name.lower().removesuffix(".gz").endswith((".csv", ".tsv"))
        self._columns = columns
        self._max_depth = max_depth
        self._unit = "line"
        self._delimiter = ""
        self._spellings: dict[str, None] = {}
        self._sheets: Sequence[Table] = ()
        with ExitStack() as held, self._naming_the_place():
            self._file = _open(path, held)
            start = _start(self._file)
            self._columnar = next((v for k, v in _COLUMNAR.items() if start.startswith(k)), "")
            if start.startswith(_ZIP) and _is_workbook(self._file):
                from evalgap.files.tables import read_sheets

                self._sheets = read_sheets(self._file)
            elif what := next((v for k, v in _NOT_READ.items() if start.startswith(k)), ""):
                raise ParseError(0, f"is {what}")
            self._file.seek(0)
            self._text = held.enter_context(as_text(self._file))
            self._held = held.pop_all()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._held.close()

    def error(self, line: int, problem: str) -> InputError:
        return InputError(f"{self.name}, {self._unit} {line}: {problem}")

    def as_written(self, names: Iterable[str]) -> list[str]:
        """The names of columns that have been read, as the file spells them."""
        written = {_field(name): name.strip() for name in self._spellings}
        return [written.get(name, name) for name in names]

    def __iter__(self) -> Iterator[Row]:
        with self._naming_the_place():
            if self._columnar:
                yield from self._columnar_rows()
            elif self._sheets:
                yield from self._table(self._sheets)
            elif first := first_line(self._text).lstrip():
                is_json = first.startswith(("{", "[")) and not self._is_table
                yield from self._json() if is_json else self._table([CsvTable(self._text)])

    def _columnar_rows(self) -> Iterator[Row]:
        from evalgap.files.arrow import read_columnar

        self._unit = "row"
        rows = read_columnar(self._file, self._columnar)
        return ((number, self._as_row(number, row)) for number, row in rows)

    def _json(self) -> Iterator[Row]:
        for line, value in JsonRows(self._is_record, self._max_depth).read(self._text):
            yield line, self._as_row(line, value)

    def _as_row(self, line: int, value: object) -> dict[str, Any]:
        if not isinstance(value, dict):
            raise ParseError(line, NOT_AN_OBJECT)
        if len(self._spellings) < _MAX_SPELLINGS:
            self._spellings.update(dict.fromkeys(value))
        return {_field(name): item for name, item in value.items()}

    def _is_record(self, names: Collection[str]) -> bool:
        return any(_field(name) in self._columns for name in names)

    def _table(self, tables: Sequence[Table]) -> Iterator[Row]:
        """The rows of the first that has a header."""
        known = {*self._columns, *self.OTHER_COLUMNS}
        headed = [(table, header) for table in tables if (header := find_header(table, known))]
        if headed:
            # A cover sheet may have a cell that reads `Output`.
            table, header = min(headed, key=lambda pair: not self._is_record(pair[1].names))
            return self._below(table, header, unique=header.names)
        named = f"with a column named {' or '.join(self._columns)}"
        if self._sheets:
            raise ParseError(0, f"has no sheet {named}")
        self._text.seek(0)
        opening = self._text.read(4096)
        if (found := JSON_START.search(opening)) and (above := opening[: found.start()].strip()):
            raise ParseError(0, f"looks like JSON below {above[:40]!r}; remove that")
        raise ParseError(0, f"is not JSON, and has no header {named}")

    def _below(self, table: Table, header: Header, unique: Collection[str]) -> Iterator[Row]:
        self._unit, self._delimiter = table.unit, header.delimiter
        self._spellings.update(dict.fromkeys(header.written))
        for name in filter(None, unique):
            if header.names.count(name) > 1:
                raise ParseError(header.line, f"has two columns named {name}")
        return named_rows(table, header)

    @contextmanager
    def _naming_the_place(self) -> Iterator[None]:
        try:
            try:
                yield
            except UnicodeError:
                problem = (
                    f"is not {self._text.encoding.upper().removesuffix('-SIG')}; save it as UTF-8"
                )
                if self._is_table:
                    problem += ' (in Excel, choose "CSV UTF-8", or give the .xlsx itself)'
                raise ParseError(self._undecodable_line(), problem) from None
        except ParseError as error:
            if error.line:
                raise self.error(error.line, str(error)) from None
            raise InputError(f"{self.name}: {error}") from None
        except (gzip.BadGzipFile, zlib.error, EOFError) as error:
            raise InputError(f"{self.name}: is a damaged gzip file ({error})") from None
        except OSError as error:
            raise InputError(f"{self.name}: {error.strerror}") from None

    def _undecodable_line(self) -> int:
        self._file.seek(0)
        line, decoder = 1, codecs.getincrementaldecoder(self._text.encoding)()
        with suppress(UnicodeError):
            for content in iter(partial(self._file.readline, PIECE), b""):
                line += decoder.decode(content).count("\n")
        return line


def _open(path: Path, held: ExitStack) -> BinaryIO:
    file = held.enter_context(sys.stdin.buffer if str(path) == "-" else path.open("rb"))
    if not file.seekable():
        copy = held.enter_context(tempfile.TemporaryFile())  # noqa: SIM115 - `held` closes it
        shutil.copyfileobj(file, copy)
        file = copy
    if _start(file).startswith(_GZIP):
        return cast(BinaryIO, held.enter_context(gzip.GzipFile(fileobj=file, mode="rb")))
    return file


def _start(file: BinaryIO) -> bytes:
    file.seek(0)
    start = file.read(8)
    file.seek(0)
    return start


def _is_workbook(file: BinaryIO) -> bool:
    try:
        with zipfile.ZipFile(file) as archive:
            return "xl/workbook.xml" in archive.namelist()
    except (zipfile.BadZipFile, ValueError, NotImplementedError):
        return False
