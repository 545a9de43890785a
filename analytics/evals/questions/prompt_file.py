"""A file of rows whose prompts are to be sent, and whose canary is not."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from evalgap.analytics.imports.fields import PROMPT
from evalgap.analytics.imports.records import RecordFile, read_flag
from evalgap.analytics.imports.rows import Row


class PromptFile(RecordFile):
    """A row may carry the suite's canary, alone or beside its prompt."""

    def __init__(self, path: Path, max_depth: int) -> None:
        # Times play no part in a question, so either reading of an ambiguous date will do.
        super().__init__(path, "prompt", max_depth=max_depth, dates="dmy")

    def __iter__(self) -> Iterator[Row]:
        canary = ""
        for line, row in super().__iter__():
            canary = _canary(row) or canary
            if canary and any(canary in str(row.get(name)) for name in PROMPT):
                raise self.error(line, "its prompt holds the canary, which is never sent")
            if not _canary(row) or any(value for name, value in row.items() if name != "canary"):
                yield line, row


def _canary(row: dict[str, Any]) -> str:
    """In a log, a yes or a no in that column marks a canary release."""
    try:
        read_flag(row, "canary")
    except ValueError:
        return str(row["canary"]).strip()
    return ""
