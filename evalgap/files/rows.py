"""Parses an open file: as rows with their numbers, or as another tool's JSON log."""

import re
import zipfile
from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any, BinaryIO, ClassVar

from evalgap.files.json import (
    NOT_AN_OBJECT,
    JsonPath,
    JsonRows,
    ShouldOpen,
    first_line,
    parse_at,
    walk,
)
from evalgap.files.source import GZIP_MAGIC, InMemory, ParseError, Source, first_bytes
from evalgap.files.tables import (
    CsvTable,
    Header,
    Table,
    column,
    find_header,
    named_rows,
    read_sheets,
)
from evalgap.ingest.wire.json import Object
from evalgap.settings.documents import as_text

Row = tuple[int, dict[str, Any]]

JSON_START = re.compile(r'^[ \t\[]*\{\s*"', re.MULTILINE)

_MAX_SPELLINGS = 1000
_ZIP = b"PK\x03\x04"
_COLUMNAR = {b"PAR1": "Parquet", b"ARROW1": "Arrow", b"\xff" * 4: "Arrow", b"FEA1": "Feather"}
_NOT_READ = {
    _ZIP: "a zip file, or a spreadsheet that is damaged or not .xlsx; save it as CSV",
    b"\xd0\xcf\x11\xe0": "an old or protected Excel or Word file; save it as CSV or .xlsx",
    b"%PDF-": "a PDF file; save its table as CSV",
    **dict.fromkeys(
        (GZIP_MAGIC, b"\x28\xb5\x2f\xfd", b"\xfd7zXZ", b"BZh91AY", b"7z\xbc\xaf"),
        "compressed; unpack it first",
    ),
}

_field = lru_cache(1024)(column)


class RowFile(Source):
    """A source read as rows: dicts whose keys are normalised column names.

    JSON Lines, JSON, CSV, Excel, Parquet and Arrow are told apart by content, also inside gzip. It
    is open until it is closed, and can be iterated more than once.
    """

    OTHER_COLUMNS: ClassVar[Collection[str]] = ()
    """Less usual column names that also identify a header."""

    def __init__(
        self, given: Path | InMemory | Source, columns: Collection[str], max_depth: int
    ) -> None:
        """A table's header is its first row that names one of `columns`."""
        super().__init__(given)
        self._columns = columns
        self._max_depth = max_depth
        self._delimiter = ""
        self._spellings: dict[str, None] = {}
        self._sheets: Sequence[Table] = ()
        with self._held, self._explained():
            self._file = self._held.enter_context(self.binary())
            start = first_bytes(self._file)
            self._columnar = next((v for k, v in _COLUMNAR.items() if start.startswith(k)), "")
            if start.startswith(_ZIP) and _is_workbook(self._file):
                self._sheets = read_sheets(self._file)
            elif what := next((v for k, v in _NOT_READ.items() if start.startswith(k)), ""):
                raise ParseError(0, f"is {what}")
            self._file.seek(0)
            self._text = self._held.enter_context(as_text(self._file))
            self._held = self._held.pop_all()

    def as_written(self, names: Iterable[str]) -> list[str]:
        """Return the names of columns that have been read, as the file spells them."""
        written = {_field(name): name.strip() for name in self._spellings}
        return [written.get(name, name) for name in names]

    def __iter__(self) -> Iterator[Row]:
        with self._explained(), self._decoding(self._text):
            if self._columnar:
                yield from self._columnar_rows()
            elif self._sheets:
                yield from self._table(self._sheets)
            elif first := first_line(self._text).lstrip():
                is_json = first.startswith(("{", "[")) and not self.is_table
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
        """Return the rows of the first table that has a header."""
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


def _is_workbook(file: BinaryIO) -> bool:
    try:
        with zipfile.ZipFile(file) as archive:
            return "xl/workbook.xml" in archive.namelist()
    except (zipfile.BadZipFile, ValueError, NotImplementedError):
        return False


class LogFile(Source):
    """A source of JSON whose shape the caller knows. `RowFile` reads one that is a table."""

    def __init__(self, given: Path | InMemory, max_depth: int) -> None:
        super().__init__(given)
        self.max_depth = max_depth

    def lines(self) -> Iterator[tuple[int, Object]]:
        """Yield each object of JSON Lines, with its line number."""
        with self.text() as text:
            for line, content in enumerate(text, 1):
                if content.strip():
                    if not isinstance(row := parse_at(content, line, self.max_depth), dict):
                        raise ParseError(line, "must be a JSON object")
                    yield line, row

    def walk(self, opens: ShouldOpen) -> Iterator[tuple[JsonPath, int, object]]:
        """Yield the parts of one JSON document, without holding it whole. See `json.walk`."""
        with self.text() as text:
            yield from walk(text, opens, self.max_depth)

    def beside(self, *patterns: str) -> list["LogFile"]:
        """Return the other files in its folder whose names match, gzipped or not."""
        if self._copy:
            return []
        names = [pattern + packed for pattern in patterns for packed in ("", ".gz")]
        found = {path for name in names for path in self.path.parent.glob(name)} - {self.path}
        return [LogFile(path, self.max_depth) for path in sorted(found) if path.is_file()]
