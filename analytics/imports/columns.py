"""The column names that a record's fields go by, and how a row becomes a transcript.

To accept another name for a field, add it to the end of that field's list.
"""

import re
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

from msgspec.structs import replace

from evalgap.ingest.wire.accumulator import finish_reason
from evalgap.ingest.wire.json import as_object, as_objects, as_text
from evalgap.ingest.wire.logged import LoggedAnswer, LoggedPrompt, LoggedReader, unquoted
from evalgap.records import Choice, Message, Transcript

_MAX_COLUMNS = 200

_HTTP_ERROR = re.compile("[45][0-9][0-9]")
_FAILED = ("error", "failed", "failure")


def _spellings(names: str) -> tuple[str, ...]:
    """Return each name with `_`, nothing and `.` as its separator. `userId` arrives as `userid`."""
    spelled = (name.replace("_", joint) for name in names.split() for joint in ("_", "", "."))
    return tuple(dict.fromkeys(spelled))


# Each field's own name comes first, and the first column with a value is read.
PROMPT = _spellings("messages prompt request request_body input inputs input_messages")
RESPONSE = _spellings("response response_body output outputs output_messages completion")
OBJECTS = _spellings("request_body response_body inputs outputs")
"""JSON in these columns is a tool's own structure, and never text that somebody wrote."""
ID = _spellings("id request_id")
TIME = _spellings(
    "time timestamp @timestamp start_time started_at request_created_at created_at logged_at "
    "event_time date_time"
)
MAYBE_TIME = _spellings("created date ts")
"""Other things go by these names too, so a value that is not a time is ignored."""
USER = _spellings("user user_id end_user end_user_id request_user_id customer_id")
CONVERSATION = _spellings("conversation conversation_id session_id thread_id chat_id")
FINISH_REASON = _spellings("finish_reason stop_reason done_reason")
STATUS = _spellings("status_code response_status http_status status level")
_ALIASES = {
    "prompt": set(PROMPT) - {"prompt", "messages"},
    "response": set(RESPONSE) - {"response"},
}


def filled(row: dict[str, Any], names: Iterable[str]) -> list[str]:
    """Return those of the columns that hold a value. pandas writes a blank as NaN."""
    present = filter(row.__contains__, names)
    return [n for n in present if (value := row[n]) not in (None, "") and value == value]


def first_filled(row: dict[str, Any], names: Iterable[str]) -> str:
    return found[0] if (found := filled(row, names)) else ""


def list_fields(row: dict[str, Any]) -> str:
    """Name a row's filled columns, for an error message."""
    return "it has " + (", ".join(filled(row, row)[:12]) or "nothing")


class ColumnUsage:
    """Tracks which columns have a value in some row but were read in none."""

    def __init__(self, read: Iterable[str]) -> None:
        """`read` has the columns that are always read where they occur."""
        self._read = set(read)
        self._seen: dict[str, None] = {}

    def see(self, row: dict[str, Any]) -> None:
        if len(self._seen) < _MAX_COLUMNS and not row.keys() <= self._seen.keys():
            self._seen.update(dict.fromkeys(filled(row, row)))

    def read(self, *names: str) -> None:
        self._read.update(names)

    @property
    def ignored(self) -> list[str]:
        return [name for name in self._seen if name and name not in self._read][:_MAX_COLUMNS]


class RowTranscript(NamedTuple):
    transcript: Transcript
    created: object = None
    """The creation time in the response's body, if it has one."""
    aliased: tuple[str, ...] = ()
    """Those of `prompt` and `response` that were found under another name."""


class TranscriptReader:
    """Reads a row's prompt and answer. Raises a ValueError that names the column."""

    def __init__(self, columns: ColumnUsage, max_depth: int) -> None:
        self._columns = columns
        self._reader = LoggedReader(max_depth)

    def read(self, row: dict[str, Any], needed: Collection[str]) -> RowTranscript:
        """`needed` has those of `prompt` and `response` that the reader cannot do without."""
        try:
            text = self._read(row, "prompt" in needed)
        except ValueError:
            optional = [n for field in _ALIASES if field not in needed for n in _ALIASES[field]]
            if not row.keys().isdisjoint(optional):
                # A column such as `input` may hold something else, and is then ignored.
                return self.read({n: v for n, v in row.items() if n not in optional}, needed)
            # A gateway also logs the malformed requests that were rejected. Those need no text.
            if row.keys().isdisjoint(PROMPT) or not self._failure(row, _has_reply(row)):
                raise
            text = RowTranscript(Transcript(messages=(Message("user", ""),), choices=(Choice(),)))
        transcript = text.transcript
        name = first_filled(row, FINISH_REASON)
        if name and len(transcript.choices) == 1 and not transcript.choices[0].finish_reason:
            self._columns.read(name)
            [choice], reason = transcript.choices, finish_reason(row[name])
            refused = choice.refused or reason == "content_filter"
            transcript = replace(
                transcript, choices=(replace(choice, finish_reason=reason, refused=refused),)
            )
        elif len(transcript.choices) == 1 and (exported := as_objects(row.get("choices"))[:1]):
            # `export` writes how an answer ended beside its text.
            [choice], [ending] = transcript.choices, exported
            cut = ending.get("cut") is True or ending.get("finish_reason") == "length"
            transcript = replace(transcript, choices=(replace(choice, cut=choice.cut or cut),))
        failure = self._failure(row, any(c.text or c.tool_calls for c in transcript.choices))
        return text._replace(transcript=replace(transcript, error=failure or transcript.error))

    def _read(self, row: dict[str, Any], needs_prompt: bool) -> RowTranscript:
        asked = next((n for n in filled(row, PROMPT) if not _is_empty(n, row[n])), "")
        if not asked and needs_prompt:
            raise ValueError(_why_no_prompt(row))
        if asked == "input" and row.get("instruction"):
            raise ValueError("has both `instruction` and `input`; join them in a `prompt`")
        answered = first_filled(row, RESPONSE)
        given, reply = (self._cell(name, row.get(name)) for name in (asked, answered))
        # Quotes may be the writer's own, unless the other cell has them too.
        if all(isinstance(cell, str) and unquoted(cell) != cell for cell in (given, reply)):
            given, reply = unquoted(as_text(given)), unquoted(as_text(reply))
        prompt, answer = LoggedPrompt(), LoggedAnswer()
        if asked:
            with _naming(asked):
                prompt = self._reader.prompt(given, is_history=asked == "messages")
        if prompt.answer and _ends_with_answer(row, asked, answered):
            answered, answer = "", LoggedAnswer((prompt.answer,))
            prompt = prompt._replace(messages=prompt.messages[:-1])
        elif answered := answered or next(filter(row.__contains__, RESPONSE), ""):
            with _naming(answered):
                answer = self._reader.answer(reply)
        with _naming(answered if answer.body else asked):
            transcript = self._reader.transcript(prompt, answer)
        self._columns.read(asked, answered)
        aliased = (field for field, names in _ALIASES.items() if {asked, answered} & names)
        return RowTranscript(transcript, as_object(answer.body).get("created"), tuple(aliased))

    def _cell(self, name: str, value: object) -> object:
        is_object = name in OBJECTS and as_text(value).startswith("{")
        return self._reader.decoded(as_text(value)) if is_object else value

    def _failure(self, row: dict[str, Any], is_answered: bool) -> str:
        """Return the error code of a failed call, if a column shows one."""
        for name in filled(row, STATUS):
            status = str(row[name]).strip().lower().removesuffix(".0")
            is_http = bool(_HTTP_ERROR.fullmatch(status))
            # An eval's `status` may say `failed` of an answer, so a word counts only without one.
            if is_http or (status in _FAILED and not is_answered):
                self._columns.read(name)
                return f"http_{status}" if is_http else "failed"
        return ""


@contextmanager
def _naming(column: str) -> Iterator[None]:
    try:
        yield
    except ValueError as error:
        raise ValueError(f"`{column}` {error}") from None
    except RecursionError:
        raise ValueError(f"`{column}` is nested too deeply") from None


def _is_empty(name: str, value: object) -> bool:
    return value in ([], {}) or (name != "prompt" and value in ("[]", "{}", "null"))


def _has_reply(row: dict[str, Any]) -> bool:
    return any(not _is_empty(name, row[name]) for name in filled(row, RESPONSE))


def _ends_with_answer(row: dict[str, Any], asked: str, answered: str) -> bool:
    """Whether a last assistant message is the answer, and not the start that a client gave it."""
    if answered:
        return answered != "response" and asked in ("messages", "prompt")
    # `export` writes a blank `response` beside the `choices` of an answer with no text.
    return "choices" not in row


def _why_no_prompt(row: dict[str, Any]) -> str:
    empty = [name for name in PROMPT if name in row]
    if not empty:
        return f"has no `prompt` or `messages` ({list_fields(row)})"
    others = [name for name in filled(row, row) if name.endswith("_request")]
    hint = f"; if `{others[0]}` holds the request, name it `request`" if others else ""
    return f"`{empty[0]}` is empty{hint}"
