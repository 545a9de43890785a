"""The sheets of an Excel workbook as tables, whose cells read as they would in its CSV."""

import csv
import io
import itertools
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date, time
from typing import Any, BinaryIO

import openpyxl
from openpyxl.utils.escape import unescape

from evalgap.analytics.imports.broken import Broken
from evalgap.analytics.imports.tables import LINES_ABOVE_HEADER, Header

_ROWS_AT_A_TIME = 256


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
        rows = enumerate(self._sheet.iter_rows(values_only=True), 1)
        while True:
            with _reading():
                some = list(itertools.islice(rows, _ROWS_AT_A_TIME))
            if not some:
                return
            yield from ((number, list(map(_as_text, values))) for number, values in some)


def read_sheets(file: BinaryIO) -> list[Sheet]:
    """Those that are not hidden. A formula reads as the value that was last saved for it."""
    with _reading():
        book = openpyxl.load_workbook(file, read_only=True, data_only=True, keep_links=False)
        return [Sheet(sheet) for sheet in book.worksheets if sheet.sheet_state == "visible"]


@contextmanager
def _reading() -> Iterator[None]:
    with warnings.catch_warnings():
        # They are about styles and extensions that would be lost if the workbook were saved.
        warnings.simplefilter("ignore")
        try:
            yield
        except Exception as error:  # openpyxl has no error of its own for a damaged file.
            raise Broken(0, f"is a damaged workbook ({type(error).__name__})") from None


def _as_text(value: object) -> str:
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    if isinstance(value, date | time):
        return value.isoformat()
    return "" if value is None else unescape(str(value))
