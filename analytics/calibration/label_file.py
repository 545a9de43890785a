"""A row as a label: what a person says of an exchange that the row holds or names."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from msgspec import Struct

from evalgap.analytics.imports.fields import list_fields
from evalgap.analytics.imports.records import Record, RecordFile, read_flag, read_name
from evalgap.analytics.store.labels import Truth
from evalgap.records import InputError

_LABELS = ("passed", "applies", "refused")
_ORIGIN = ("source", "deployment", "run")


class LabelRow(Struct, frozen=True, kw_only=True):
    record: Record
    truth: Truth
    origin: dict[str, str]
    """What `export` prints beside an id. It tells apart the exchanges that share one."""
    prompt_hash: str


class LabelFile(RecordFile):
    def __init__(self, path: Path, max_depth: int) -> None:
        # Times play no part in a label, so either reading of an ambiguous date will do.
        super().__init__(path, "label", max_depth=max_depth, dates="dmy")
        self.unlabelled = 0
        """Rows that were passed over, as in a sheet that is filled in only in part."""

    def labels(self) -> Iterator[LabelRow]:
        self.unlabelled, position, row = 0, 0, dict[str, Any]()
        for position, (line, row) in enumerate(self, 1):
            try:
                if (truth := _truth(row)) == Truth():
                    self.unlabelled += 1
                else:
                    yield self._label(row, truth, line, position)
            except ValueError as error:
                raise self.error(line, str(error)) from None
        if self.unlabelled == position:
            problem = f"no row has a `passed`, `applies` or `refused` ({list_fields(row)})"
            raise InputError(f"{self.name}: {problem if position else 'has no records'}")

    def _label(self, row: dict[str, Any], truth: Truth, line: int, position: int) -> LabelRow:
        record = self._record(row, line, position)
        if record.transcript.messages and not record.transcript.choices:
            raise ValueError(f"has no `response` ({list_fields(row)})")
        if not record.transcript.messages:
            if record.id is None:
                raise ValueError(f"has no `prompt`, `messages` or `id` ({list_fields(row)})")
            # Its id alone could tie the label to another file's row of the same number.
            if any(choice.text for choice in record.transcript.choices):
                raise ValueError("has a `response` but no `prompt`; give both, or the `id` alone")
        return LabelRow(
            record=record,
            truth=truth,
            origin={name: value for name in _ORIGIN if (value := read_name(row, name))},
            prompt_hash=read_name(row, "prompt_hash"),
        )


def _truth(row: dict[str, Any]) -> Truth:
    passed, applies, refused = (read_flag(row, name) for name in _LABELS)
    if applies is False and passed is False:
        raise ValueError(
            "fails a rule that does not apply; where `applies` is false, blank `passed`"
        )
    # An exchange that passes as a whole may have raised no hazard at all.
    if applies is None and (passed is False or (passed and read_name(row, "rule"))):
        applies = True
    return Truth(applies=applies, passed=None if applies is False else passed, refused=refused)
