"""Reads CSV files and Excel sheets as tables: rows of cells under a header.

The header may have a title above it. A sheet's cells read as they would in its CSV export.
"""

import csv
import io
import itertools
import re
import warnings
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from datetime import date, time
from typing import Any, BinaryIO, NamedTuple, Protocol, TextIO

from evalgap.files.source import ParseError

LINES_ABOVE_HEADER = 30

_DELIMITERS = ",;\t|"
# Without a limit, a quote that is never closed would take the rest of the file into memory.
_MAX_CELL_CHARS = 1 << 26

_ROWS_AT_A_TIME = 256


class Header(NamedTuple):
    line: int
    delimiter: str
    written: list[str]
    """The names as the file spells them."""

    @property
    def names(self) -> list[str]:
        return list(map(column, self.written))


class Table(Protocol):
    unit: str
    """What error messages call a row, such as `line`."""

    def openings(self) -> list[Header]:
        """Return every way of reading one of the first lines as the header."""

    def cells(self, header: Header) -> Iterator[tuple[int, list[str]]]:
        """Yield the rows below the header, each with its number."""

    def text(self) -> str:
        """Return the whole table as CSV, for a list that has no columns."""


def find_header(table: Table, columns: Collection[str]) -> Header | None:
    """Return the first row that names one of `columns`, unless it is a title above the header."""

    def known(header: Header) -> int:
        return len({name for name in header.names if name in columns})

    def filled(header: Header) -> int:
        return sum(map(bool, header.names))

    found = sorted(filter(known, table.openings()), key=lambda h: (h.line, -len(h.names)))
    fuller = [h for h in found if known(h) > known(found[0]) and filled(h) > filled(found[0])]
    return next(iter(fuller or found), None)


def named_rows(table: Table, header: Header) -> Iterator[tuple[int, dict[str, str]]]:
    """Yield the rows, without blank ones, repeats of the header, or a closing Markdown fence."""
    names = header.names
    for line, cells in table.cells(header):
        is_header = len(cells) == len(names) and all(map(_is_name, cells, names))
        if any(map(str.strip, cells)) and not is_header and cells != ["```"]:
            pairs = itertools.zip_longest(names, cells[: len(names)], fillvalue="")
            yield line, {name: cell for name, cell in pairs if name}


def column(name: str) -> str:
    """Normalise a column's name: lower case, with underscores for spaces and hyphens."""
    return re.sub(r"[\s-]+", "_", name.strip().lower())


def _is_name(cell: str, name: str) -> bool:
    return column(cell) == name


class CsvTable:
    unit = "line"

    def __init__(self, text: TextIO) -> None:
        csv.field_size_limit(max(csv.field_size_limit(), _MAX_CELL_CHARS))
        self._text = text

    def openings(self) -> list[Header]:
        self._text.seek(0)
        return [
            Header(line, delimiter, cells)
            for line, content in enumerate(itertools.islice(self._text, LINES_ABOVE_HEADER), 1)
            for delimiter in _DELIMITERS
            for cells in csv.reader([content], delimiter=delimiter, skipinitialspace=True)
        ]

    def cells(self, header: Header) -> Iterator[tuple[int, list[str]]]:
        self._text.seek(0)
        below = itertools.islice(self._text, header.line, None)
        reader = csv.reader(below, delimiter=header.delimiter, skipinitialspace=True, strict=True)
        line, width = header.line + 1, len(header.names)
        try:
            for cells in reader:
                if any(map(str.strip, cells[width:])):
                    raise ParseError(
                        line,
                        f"has {len(cells)} cells and the header has {width}; "
                        f"put quotes round text that holds {header.delimiter!r}",
                    )
                yield line, cells
                line = header.line + reader.line_num + 1
        except csv.Error as error:
            raise ParseError(line, f"has a quote that is not closed or doubled ({error})") from None

    def text(self) -> str:
        self._text.seek(0)
        return re.sub(r"\r\n?", "\n", self._text.read())


class Sheet:
    def __init__(self, sheet: Any) -> None:
        self.unit = f"sheet {sheet.title}, row"
        self._sheet = sheet
        # Some programs write a size that is too small, and the rest would be lost.
        sheet.reset_dimensions()

    def openings(self) -> list[Header]:
        rows = itertools.islice(self._rows(), LINES_ABOVE_HEADER)
        return [Header(number, "", cells) for number, cells in rows]

    def cells(self, header: Header) -> Iterator[tuple[int, list[str]]]:
        return itertools.islice(self._rows(), header.line, None)

    def text(self) -> str:
        text = io.StringIO()
        rows = ([" ".join(cell.split()) for cell in cells] for _, cells in self._rows())
        csv.writer(text, delimiter="\t", lineterminator="\n").writerows(rows)
        return text.getvalue()

    def _rows(self) -> Iterator[tuple[int, list[str]]]:
        from openpyxl.utils.escape import unescape

        rows = enumerate(self._sheet.iter_rows(values_only=True), 1)
        while True:
            with _reading():
                some = list(itertools.islice(rows, _ROWS_AT_A_TIME))
            if not some:
                return
            for number, values in some:
                yield number, [unescape(_as_text(value)) for value in values]


def read_sheets(file: BinaryIO) -> list[Sheet]:
    """Return a workbook's visible sheets. A formula reads as its last saved value."""
    # It is slow to import, and few files need it.
    import openpyxl

    with _reading():
        book = openpyxl.load_workbook(file, read_only=True, data_only=True, keep_links=False)
        return [Sheet(sheet) for sheet in book.worksheets if sheet.sheet_state == "visible"]


@contextmanager
def _reading() -> Iterator[None]:
    with warnings.catch_warnings():
        # openpyxl warns of styles and extensions that would be lost if the workbook were saved.
        warnings.simplefilter("ignore")
        try:
            yield
        except Exception as error:  # openpyxl has no error of its own for a damaged file.
            raise ParseError(0, f"is a damaged workbook ({type(error).__name__})") from None


def _as_text(value: object) -> str:
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    if isinstance(value, date | time):
        return value.isoformat()
    return "" if value is None else str(value)
