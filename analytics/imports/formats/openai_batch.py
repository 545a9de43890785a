"""OpenAI's Batch API files: requests in one, and their answers, in any order, in others."""

import json
import re
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager

from msgspec.structs import replace

from evalgap.analytics.imports.formats.base import FAILED, LogEntry, Scoring, ToolLog, as_time
from evalgap.files.rows import LogFile
from evalgap.ingest.wire import assemble
from evalgap.ingest.wire.json import Object, as_count, as_object, as_text
from evalgap.records import Api, Capture, InputError, Unreadable
from evalgap.settings import Limits

_APIS: tuple[tuple[Api, str, str], ...] = (
    ("chat", "/chat/completions", "messages"),
    ("completions", "/completions", "prompt"),
    ("responses", "/responses", "input"),
)
_ROLE_IN_NAME = re.compile(r"(?:input|output|request|response|result|error)s?|\b(?:in|out)\b")


class Batch(ToolLog):
    """One batch's requests joined with its answers. Line numbers are the answer files'."""

    FORMAT = "openai-batch"

    def __init__(
        self, requests: LogFile, answers: Sequence[LogFile], scoring: Scoring | None, limits: Limits
    ) -> None:
        super().__init__(answers[0], scoring)
        self._requests = requests
        self._answers = answers
        self._limits = limits

    def entries(self) -> Iterator[LogEntry | str]:
        names = ", ".join(file.name for file in (self._requests, *self._answers[1:]))
        self.summary.notes.append(f"Joined with {names}.")
        with _indexed(self._requests) as index:
            for file in self._answers:
                for line, key, answer in _keyed(file):
                    sql = "UPDATE requests SET answered = 1 WHERE id = ?"
                    if not index.execute(sql, [key]).rowcount:
                        yield "no request has its custom_id"
                        continue
                    [row] = index.execute("SELECT row FROM requests WHERE id = ?", [key]).fetchone()
                    yield self._entry(line, json.loads(row), answer)
            [left] = index.execute("SELECT count(*) FROM requests WHERE NOT answered").fetchone()
        if left:
            self.summary.limited = f"{left:,} of its requests had no answer; add any error file"
        yield from ("no answer has its custom_id" for _ in range(left))

    def _entry(self, line: int, request: Object, answer: Object) -> LogEntry | str:
        asked, response = as_object(request.get("body")), as_object(answer.get("response"))
        url = as_text(request.get("url")).partition("?")[0].rstrip("/")
        apis = (api for api, end, field in _APIS if (url.endswith(end) if url else field in asked))
        body = as_object(response.get("body"))
        if not (api := next(apis, None)) or body.get("object") == "list":
            return "not a request for text"
        status = as_count(response.get("status_code")) or 0
        capture = Capture(
            id="",
            time=0,
            api=api,
            request=json.dumps(asked).encode(),
            status=status,
            response=json.dumps(body).encode(),
        )
        try:
            transcript = assemble(capture, self._limits)
        except Unreadable:
            return "larger than limits.capture"
        failed = (answer.get("error") or not body) and status < 300
        return LogEntry(
            line=line,
            id=answer["custom_id"],
            key=[answer["custom_id"], answer.get("id"), transcript.response_id],
            transcript=replace(
                transcript,
                model=transcript.model or transcript.model_version,
                error=FAILED if failed else transcript.error,
            ),
            time=as_time(body.get("created") or body.get("created_at")),
        )


def is_request(row: Object) -> bool:
    return "custom_id" in row and "body" in row


def is_answer(row: Object) -> bool:
    response = row.get("response")
    if isinstance(response, dict):
        return "custom_id" in row and ("status_code" in response or "body" in response)
    return "custom_id" in row and response is None and bool(row.get("error"))


def partners(file: LogFile, others: Sequence[LogFile]) -> list[LogFile]:
    """Return the files that fit this one: requests for answers, or answers for requests.

    Batches often number their requests alike, so file names are tried before ids.
    """
    if named := namesakes(file, others):
        return named
    if is_request(next(file.lines())[1]):
        with _indexed(file) as index:
            return [other for other in others if _all_asked(index, other)]
    found = []
    for other in others:
        with _indexed(other) as index:
            found += [other] * _all_asked(index, file)
    return found


def namesakes(file: LogFile, others: Sequence[LogFile]) -> list[LogFile]:
    """Return the files that have this one's name, apart from words like `input` and `output`."""
    return [other for other in others if _batch_name(other) == _batch_name(file)]


def _batch_name(file: LogFile) -> tuple[object, ...]:
    name = _ROLE_IN_NAME.sub("", file.stem.lower().replace("_", " "))
    return file.path.absolute().parent, *re.findall(r"\w+", name)


def _all_asked(index: sqlite3.Connection, answers: LogFile) -> bool:
    sql = "SELECT 1 FROM requests WHERE id = ?"
    return all(index.execute(sql, [key]).fetchone() for _, key, _ in _keyed(answers))


def _keyed(file: LogFile) -> Iterator[tuple[int, str, Object]]:
    for line, row in file.lines():
        if type(row.get("custom_id")) not in (str, int):
            raise file.error(line, "has no `custom_id`")
        yield line, json.dumps(str(row["custom_id"])), row


@contextmanager
def _indexed(requests: LogFile) -> Iterator[sqlite3.Connection]:
    """Index requests by `custom_id`, in a temporary SQLite file."""
    try:
        with closing(sqlite3.connect("")) as index:
            index.execute("CREATE TABLE requests (id TEXT PRIMARY KEY, answered INT, row TEXT)")
            for line, key, row in _keyed(requests):
                if not isinstance(row.get("body"), dict):
                    raise requests.error(line, "has no `body`")
                sql = "INSERT OR IGNORE INTO requests VALUES (?, 0, ?)"
                if not index.execute(sql, [key, json.dumps(row)]).rowcount:
                    raise requests.error(line, f"repeats the custom_id {key[:80]}")
            yield index
    except sqlite3.OperationalError as error:
        raise InputError(f"{requests.name}: no temporary file can hold it ({error})") from None
