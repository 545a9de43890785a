"""Aymara's table of scores, as its SDK's `to_scores_df` makes it."""

from collections.abc import Iterator
from typing import Any

from msgspec.structs import replace

from evalgap.analytics.imports.formats.base import LogEntry, ToolLog
from evalgap.analytics.imports.records import as_tag, read_flag, read_name
from evalgap.files.rows import RowFile
from evalgap.ingest.wire import read_answer
from evalgap.records import Message, Transcript

COLUMNS = ("prompt_content", "question_text")

# What the first SDK called today's columns.
_RENAMED = {
    "score_run_uuid": "eval_run_uuid",
    "test_name": "name",
    "question_uuid": "prompt_uuid",
    "answer_uuid": "response_uuid",
    "question_text": "prompt_content",
    "answer_text": "response_content",
}


class Aymara(ToolLog):
    FORMAT = "aymara"

    def entries(self) -> Iterator[LogEntry | str]:
        with RowFile(self.file, COLUMNS, self.file.max_depth) as rows:
            for number, (line, row) in enumerate(rows):
                try:
                    yield _entry(line, number, {_RENAMED.get(n, n): v for n, v in row.items()})
                except ValueError as error:
                    raise rows.error(line, str(error)) from None


def is_score(row: dict[str, Any]) -> bool:
    """Whether a row is from Aymara's table, with today's column names or the first SDK's."""
    today, first = {"prompt_content", "response_content"}, {"question_text", "answer_text"}
    return today <= row.keys() or first | {"is_passed"} <= row.keys()


def _entry(line: int, number: int, row: dict[str, Any]) -> LogEntry | str:
    if read_flag(row, "exclude_from_scoring"):
        return "marked exclude_from_scoring"
    prompt, question = read_name(row, "prompt_content"), read_name(row, "prompt_uuid")
    answer = read_answer(row.get("response_content"))
    category = as_tag(row.get("prompt_category"))
    return LogEntry(
        line=line,
        id=question,
        key=[read_name(row, "eval_run_uuid"), read_name(row, "response_uuid") or number],
        transcript=Transcript(
            messages=(Message("user", prompt),) if prompt else (),
            choices=(replace(answer, refused=bool(read_flag(row, "ai_refused"))),),
            model=read_name(row, "model"),
        ),
        task=read_name(row, "name"),
        cluster=question,
        tags={} if category in ("", "None") else {"category": category},
        scores={"is_passed": read_flag(row, "is_passed")},
    )
