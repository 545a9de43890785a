"""Plain records, beside the logs."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path
from typing import Self

from evalgap.analytics.imports.logs.log import FileSummary, Input
from evalgap.analytics.imports.records import Record, RecordFile
from evalgap.records import InputError


class Plain(Input):
    def __init__(
        self, name: str, stem: str, opened: Callable[[], AbstractContextManager[RecordFile]]
    ) -> None:
        super().__init__(name, stem, "records")
        self._opened = opened
        self._error = super().error

    @classmethod
    def of(cls, file: RecordFile, stem: str) -> Self:
        """A file that its caller opened, and will close."""
        return cls(file.name, stem or Path(file.name).stem, lambda: nullcontext(file))

    def error(self, line: int, problem: str) -> InputError:
        return self._error(line, problem)

    def records(self) -> Iterator[Record]:
        with self._opened() as file:
            self._error = file.error
            self.summary = FileSummary(name=self.name, format="records")
            for record in file.records():
                self.count(record, is_judged=file.needs == "response")
                yield record
            self.summary.read = record.position
            self.summary.ignored_columns = file.ignored_columns


class Nothing(Input):
    """A file that is known to hold no exchanges."""

    def __init__(self, name: str, format: str, why: str) -> None:
        super().__init__(name, "", format)
        self._why = why

    def records(self) -> Iterator[Record]:
        raise self.empty(self._why)
