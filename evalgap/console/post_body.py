"""A post's body as a file of records, which is then read as `import` reads one."""

import io
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from evalgap.analytics.imports.records import RecordFile
from evalgap.console.access import Refusal
from evalgap.console.post_options import PostOptions
from evalgap.records import InputError
from evalgap.records.documents import as_text
from evalgap.settings import Settings
from evalgap.settings.data_dir import DataDir

_BODY = "the body"


class BadLine(InputError):
    def __init__(self, line: int, problem: str) -> None:
        super().__init__(f"{_BODY}, line {line}: {problem}")
        self.line = line


@contextmanager
def reading(body: bytes, options: PostOptions, settings: Settings) -> Iterator[RecordFile]:
    """Whatever is found wrong with the records, here or by the caller, becomes a 400."""
    try:
        # A file with no name, so that a kill leaves no text behind.
        with tempfile.TemporaryFile(dir=DataDir(settings.data_dir).folder("spool")) as file:
            file.write(_as_utf8(body, options, settings.tokens.secrets))
            file.seek(0)
            with _Body(Path(f"/dev/fd/{file.fileno()}"), options, settings) as records:
                yield records
    except InputError as error:
        raise Refusal(400, "bad_body", str(error), line=getattr(error, "line", 1)) from None


def _as_utf8(body: bytes, options: PostOptions, tokens: list[bytes]) -> bytes:
    """Only text gets as far as the readers of files, and no token of ours with it."""
    with as_text(io.BytesIO(body)) as stream:
        try:
            text = stream.read()
        except UnicodeDecodeError as error:
            line = error.object.count(b"\n", 0, error.start) + 1
            raise BadLine(line, "is not UTF-8 text") from None
    if "\0" in text:
        raise BadLine(text.count("\n", 0, text.index("\0")) + 1, "is not UTF-8 text")
    start = text.lstrip()[:1]
    if not start:
        raise BadLine(1, "there are no records")
    if not options.is_table and start not in "{[":
        line = text.count("\n", 0, text.index(start)) + 1
        raise BadLine(line, "is not a JSON object or list; a table needs Content-Type: text/csv")
    data = text.encode()
    for token in tokens:
        data = data.replace(token, b"[SECRET]")
    return data


class _Body(RecordFile):
    def __init__(self, path: Path, options: PostOptions, settings: Settings) -> None:
        super().__init__(
            path,
            "passed" if options.keep_scores else "response",
            max_depth=settings.limits.json_depth,
            dates=options.dates,
        )
        self.name = _BODY

    def error(self, line: int, problem: str) -> InputError:
        for flag, parameter in (("--keep-scores", "keep_scores"), ("--dates ", "dates=")):
            problem = problem.replace(flag, parameter)
        return BadLine(line, problem)
