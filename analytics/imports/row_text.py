"""Finds a row's prompt and answer among its columns, and reads them as a transcript."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from msgspec.structs import replace

from evalgap.analytics.imports import fields
from evalgap.analytics.imports.fields import Columns, filled, list_fields
from evalgap.records import Choice, Message, Transcript
from evalgap.wire.draft import finish_reason
from evalgap.wire.logged import Answer, LoggedReader, Prompt, unquoted
from evalgap.wire.values import as_object, as_text

_HTTP_ERROR = re.compile("[45][0-9][0-9]")
_FAILED = ("error", "failed", "failure")


class RowText:
    """Raises ValueError, which names the column."""

    def __init__(self, columns: Columns, max_depth: int) -> None:
        self._columns = columns
        self._reader = LoggedReader(max_depth)

    def read(self, row: dict[str, Any], needs_prompt: bool) -> tuple[Transcript, object]:
        """The transcript, and when the reply says that it was `created`."""
        try:
            said, created = self._read(row, needs_prompt)
        except ValueError:
            # A gateway also logs the malformed requests that were rejected. Those need no text.
            if row.keys().isdisjoint(fields.PROMPT) or not self._failure(row, _has_reply(row)):
                raise
            said, created = Transcript(messages=(Message("user", ""),), choices=(Choice(),)), None
        name = next(filled(row, fields.FINISH_REASON), "")
        if name and len(said.choices) == 1 and not said.choices[0].finish_reason:
            self._columns.read(name)
            [choice], reason = said.choices, finish_reason(row[name])
            refused = choice.refused or reason == "content_filter"
            said = replace(said, choices=(replace(choice, finish_reason=reason, refused=refused),))
        failure = self._failure(row, any(c.text or c.tool_calls for c in said.choices))
        return replace(said, error=failure or said.error), created

    def _read(self, row: dict[str, Any], needs_prompt: bool) -> tuple[Transcript, object]:
        asked = next((n for n in filled(row, fields.PROMPT) if not _is_empty(n, row[n])), "")
        if not asked and needs_prompt:
            raise ValueError(_why_no_prompt(row))
        if asked == "input" and row.get("instruction"):
            raise ValueError("has both `instruction` and `input`; join them in a `prompt`")
        answered = next(filled(row, fields.RESPONSE), "")
        given, reply = (self._cell(name, row.get(name)) for name in (asked, answered))
        # Quotes may be the writer's own, unless the other cell has them too.
        if all(isinstance(cell, str) and unquoted(cell) != cell for cell in (given, reply)):
            given, reply = unquoted(as_text(given)), unquoted(as_text(reply))
        prompt, answer = Prompt(), Answer()
        if asked:
            with self._reading(asked):
                prompt = self._reader.prompt(given, is_history=asked == "messages")
        if prompt.answer and _ends_with_answer(row, asked, answered):
            answer = Answer((prompt.answer,))
            prompt = prompt._replace(messages=prompt.messages[:-1])
        elif answered := answered or next((name for name in fields.RESPONSE if name in row), ""):
            with self._reading(answered):
                answer = self._reader.answer(reply)
        with self._reading(answered if answer.body else asked):
            return self._reader.transcript(prompt, answer), as_object(answer.body).get("created")

    def _cell(self, name: str, value: object) -> object:
        is_object = name in fields.OBJECTS and as_text(value).startswith("{")
        return self._reader.decoded(as_text(value)) if is_object else value

    def _failure(self, row: dict[str, Any], is_answered: bool) -> str:
        """The error code of a call that failed, where a column says so."""
        for name in filled(row, fields.STATUS):
            status = str(row[name]).strip().lower().removesuffix(".0")
            is_http = bool(_HTTP_ERROR.fullmatch(status))
            # An eval's `status` may say `failed` of an answer, so a word counts only without one.
            if is_http or (status in _FAILED and not is_answered):
                self._columns.read(name)
                return f"http_{status}" if is_http else "failed"
        return ""

    @contextmanager
    def _reading(self, name: str) -> Iterator[None]:
        self._columns.read(name)
        try:
            yield
        except ValueError as error:
            raise ValueError(f"`{name}` {error}") from None


def _is_empty(name: str, value: object) -> bool:
    return value in ([], {}) or (name != "prompt" and value in ("[]", "{}", "null"))


def _has_reply(row: dict[str, Any]) -> bool:
    return any(not _is_empty(name, row[name]) for name in filled(row, fields.RESPONSE))


def _ends_with_answer(row: dict[str, Any], asked: str, answered: str) -> bool:
    """Whether a last assistant message is the answer, and not the start that a client gave it."""
    if answered:
        return answered != "response" and asked in ("messages", "prompt")
    # `export` writes a blank `response` beside the `choices` of an answer with no text.
    return "choices" not in row


def _why_no_prompt(row: dict[str, Any]) -> str:
    empty = [name for name in fields.PROMPT if name in row]
    if not empty:
        return f"has no `prompt` or `messages` ({list_fields(row)})"
    others = [name for name in filled(row, row) if name.endswith("_request")]
    hint = f"; if `{others[0]}` holds the request, name it `request`" if others else ""
    return f"`{empty[0]}` is empty{hint}"
