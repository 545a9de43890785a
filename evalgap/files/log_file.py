"""Reads another tool's log as it was written: as JSON Lines, or as one large JSON document."""

from collections.abc import Iterator
from pathlib import Path

from evalgap.files.json import JsonPath, ShouldOpen, parse_at, walk
from evalgap.files.source import InMemory, ParseError, Source
from evalgap.ingest.wire.json import Object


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
