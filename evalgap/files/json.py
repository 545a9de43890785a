"""Reads JSON of any size a value at a time, and reports the line of each value.

`JsonRows` finds the records in JSON Lines, in a list, or in an object that wraps a list. `walk`
yields the parts of one document. ijson is not used because it does not report lines, and refuses
the NaN that Python and pandas write.
"""

import itertools
import json
import re
from collections.abc import Callable, Collection, Iterator
from functools import partial
from typing import Any, TextIO

from evalgap.files.source import ParseError
from evalgap.ingest.wire import parse_json
from evalgap.records import Unreadable

Numbered = tuple[int, Any]
"""A value and the line that it starts on."""

NOT_AN_OBJECT = "a record must be a JSON object"
PIECE = 1 << 20
"""How many characters are read, or held, at a time."""

JsonPath = tuple[str | int, ...]
"""The keys and indexes that lead from a document's root to a value."""
ShouldOpen = Callable[[JsonPath, bool], bool]
"""Given a container's path and whether it is a list, says whether to read it part by part."""

_SPACE = re.compile(r"[ \t\r\n]*")
# Finds where a value ends. `parse_json` then reads it, within the limit on depth.
_SKIMMER = json.JSONDecoder(parse_int=len, parse_float=len)
_MAX_TOKEN_CHARS = len(r"\ud83d\ude00") + 1
_CHUNK = 1 << 16


def parse_at(text: str, line: int, max_depth: int, level: int = 0) -> object:
    """Parse a whole value that starts on `line`, inside `level` brackets."""
    try:
        return parse_json(text, max_depth - level)
    except Unreadable:
        raise _too_deep(line, max_depth) from None
    except json.JSONDecodeError as error:
        line += min(error.lineno - 1, text.rstrip().count("\n"))
        raise ParseError(line, f"is not valid JSON: {error.msg}") from None


def first_line(text: TextIO) -> str:
    """Return the first line that is not blank, or the start of it. Rewinds the text."""
    text.seek(0)
    first = next(filter(str.strip, iter(partial(text.readline, PIECE), "")), "")
    text.seek(0)
    return first


def walk(text: TextIO, opens: ShouldOpen, max_depth: int) -> Iterator[tuple[JsonPath, int, object]]:
    """Yield each value of one document with its path and line.

    A container that `opens` accepts is yielded empty and followed by its parts. Any other is
    yielded whole.
    """
    cursor = _Cursor(iter(partial(text.read, _CHUNK), ""), 1, max_depth)
    yield from _parts(cursor, (), opens)
    if cursor.peek():
        raise ParseError(cursor.line, "has text after the end of its JSON")


class JsonRows:
    """Finds the records of a JSON file, however they are laid out."""

    def __init__(self, is_record: Callable[[Collection[str]], bool], max_depth: int) -> None:
        """`is_record` tells a record, by its fields, from an object that only holds records."""
        self._is_record = is_record
        self._max_depth = max_depth

    def read(self, text: TextIO) -> Iterator[Numbered]:
        """Yield each record. A list's items are yielded as they are, objects or not."""
        first = first_line(text)
        if len(first) < PIECE and first.lstrip()[0] == "{" and first.rstrip()[-1] == "}":
            return self._lines(text)
        return self._document(iter(partial(text.read, PIECE), ""), 1)

    def _lines(self, text: TextIO) -> Iterator[Numbered]:
        for line, content in enumerate(iter(partial(text.readline, PIECE), ""), 1):
            if len(content) == PIECE:
                yield from self._document(_rest_of_line(content, text), line)
            elif not content.isspace():
                if not isinstance(value := parse_at(content, line, self._max_depth), dict):
                    raise ParseError(line, NOT_AN_OBJECT)
                yield from zip(itertools.repeat(line), self._unwrap(value))

    def _document(self, pieces: Iterator[str], line: int) -> Iterator[Numbered]:
        """Read a list, or objects in a row. Commas between records may be missing or extra."""
        cursor = _Cursor(pieces, line, self._max_depth)
        if cursor.take("["):
            while not cursor.take("]"):
                if not cursor.peek():
                    raise ParseError(cursor.line, "the list is never closed")
                if not cursor.take(","):
                    yield from zip(itertools.repeat(cursor.line), self._unwrap(cursor.value()))
        while mark := cursor.peek():
            if mark == "{":
                yield from self._object(cursor)
            elif not cursor.take(","):
                problem = NOT_AN_OBJECT if mark in '["' else "has text after the last record"
                raise ParseError(cursor.line, problem)

    def _object(self, cursor: "_Cursor") -> Iterator[Numbered]:
        """Yield an object, or the records that it wraps.

        Only its end shows for certain which it is, but a long list of records is streamed before
        then, to bound memory.
        """
        line, streamed = cursor.line, None
        whole: dict[str, Any] = {}
        numbered: dict[str, list[Numbered]] = {}
        for name in cursor.names():
            if cursor.peek() != "[":
                whole[name] = cursor.value(level=1)
                continue
            items, far = cursor.items(level=2), cursor.passed + PIECE
            numbered[name] = held = []
            for item in items:
                held.append(item)
                if cursor.passed > far:
                    break
            whole[name] = [value for _, value in held]
            if cursor.passed > far and streamed is None and self._wrapped(whole) == name:
                streamed = name
                yield from itertools.chain(held, items)
            else:
                held += items
                whole[name] = [value for _, value in held]
        wrapped = self._wrapped(whole)
        if streamed is None:
            yield from [(line, whole)] if wrapped is None else numbered[wrapped]
        elif wrapped != streamed:
            raise ParseError(
                line, f"has records in `{streamed}` and beside it; keep one list of them"
            )

    def _unwrap(self, value: Any) -> list[Any]:
        name = self._wrapped(value) if isinstance(value, dict) else None
        return [value] if name is None else list(value[name])

    def _wrapped(self, value: dict[str, Any]) -> str | None:
        """Return the name of the object's one list of records, unless it is a record itself."""
        if list not in map(type, value.values()) or self._is_record(value):
            return None
        names = [name for name, items in value.items() if self._holds_records(items)]
        return names[0] if len(names) == 1 else None

    def _holds_records(self, items: object) -> bool:
        if not isinstance(items, list):
            return False
        return all(isinstance(item, dict) for item in items) and any(map(self._is_record, items))


class _Cursor:
    """A position in JSON text that arrives in pieces."""

    def __init__(self, pieces: Iterator[str], line: int, max_depth: int) -> None:
        self.line = line
        self.passed = 0
        """How many characters have been consumed."""
        self._pieces = pieces
        self._max_depth = max_depth
        self._text = ""
        self._at = 0

    def peek(self) -> str:
        """Return the next character after any space. At the end, return "" and keep the line."""
        line = self.line
        while True:
            if self._text[self._at : self._at + 1] in " \t\r\n":
                space = _SPACE.match(self._text, self._at)
                assert space
                self._move(space.end())
            if self._at < len(self._text):
                return self._text[self._at]
            if not self._read_more():
                self.line = line
                return ""

    def take(self, mark: str) -> bool:
        if found := self.peek() == mark:
            self._move(self._at + 1)
        return found

    def value(self, level: int = 0) -> object:
        self.peek()
        line, end = self.line, self._end_of_value()
        text = self._text[self._at : end]
        self._move(end)
        return parse_at(text, line, self._max_depth, level)

    def names(self) -> Iterator[str]:
        """Yield the keys of the next object. The caller reads each key's value."""
        for _ in self._members("{", "}"):
            if self.peek() != '"':
                raise self._expected("property name enclosed in double quotes")
            name = str(self.value())
            if not self.take(":"):
                raise self._expected("':' delimiter")
            yield name

    def indexes(self) -> Iterator[int]:
        """Yield the indexes of the next list. The caller reads each item."""
        return (index for index, _ in enumerate(self._members("[", "]")))

    def items(self, level: int) -> Iterator[tuple[int, object]]:
        """Yield the items of the next list, each with its line."""
        for _ in self.indexes():
            self.peek()
            yield self.line, self.value(level)

    def _members(self, opening: str, closing: str) -> Iterator[None]:
        self.take(opening)
        if self.take(closing):
            return
        yield
        while self.take(","):
            yield
        if not self.take(closing):
            raise self._expected("',' delimiter")

    def _expected(self, what: str) -> ParseError:
        return ParseError(self.line, f"is not valid JSON: Expecting {what}")

    def _end_of_value(self) -> int:
        """Find the next value's end. Near the end of the buffer, read more before deciding."""
        while True:
            try:
                end = _SKIMMER.raw_decode(self._text, self._at)[1]
                if not (self._is_near_cut(end) and self._read_more()):
                    return end
            except RecursionError:
                raise _too_deep(self.line, self._max_depth) from None
            except json.JSONDecodeError as error:
                is_cut = error.msg.startswith("Unterminated") or self._is_near_cut(error.pos)
                if not (is_cut and self._read_more()):
                    self._move(max(self._at, min(error.pos, len(self._text.rstrip()))))
                    raise ParseError(self.line, f"is not valid JSON: {error.msg}") from None

    def _is_near_cut(self, at: int) -> bool:
        return len(self._text) - at < _MAX_TOKEN_CHARS

    def _read_more(self) -> bool:
        """At least double the buffer, so that a long value is skimmed only a few times."""
        pieces, wanted = [], len(self._text) - self._at
        for piece in self._pieces:
            pieces.append(piece)
            if (wanted := wanted - len(piece)) < 0:
                break
        if pieces:
            self._text, self._at = "".join([self._text[self._at :], *pieces]), 0
        return bool(pieces)

    def _move(self, to: int) -> None:
        self.line += self._text.count("\n", self._at, to)
        self.passed += to - self._at
        self._at = to


def _rest_of_line(piece: str, text: TextIO) -> Iterator[str]:
    yield piece
    while len(piece) == PIECE and not piece.endswith("\n") and (piece := text.readline(PIECE)):
        yield piece


def _parts(
    cursor: _Cursor, place: JsonPath, opens: ShouldOpen
) -> Iterator[tuple[JsonPath, int, object]]:
    first = cursor.peek()
    is_list = first == "["
    if first not in ("{", "[") or not opens(place, is_list):
        yield place, cursor.line, cursor.value()
        return
    yield place, cursor.line, [] if is_list else {}
    for key in cursor.indexes() if is_list else cursor.names():
        yield from _parts(cursor, (*place, key), opens)


def _too_deep(line: int, max_depth: int) -> ParseError:
    return ParseError(line, f"JSON is nested more than {max_depth} deep")
