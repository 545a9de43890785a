"""A pattern for one kind of private text, and the view of the text that patterns search."""

import re
from array import array
from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

_ZEROS = bytes.maketrans(b"123456789", b"000000000")
_LOOKALIKES = {
    **dict.fromkeys("\u00a0\u2007\u2009\u202f\u3000", " "),
    **dict.fromkeys("\u2010\u2011\u2012\u2013\u2212", "-"),
    **dict.fromkeys("\u201c\u201d", '"'),
    **dict.fromkeys("\u2018\u2019", "'"),
    **{chr(code): chr(code - 0xFEE0) for code in range(0xFF01, 0xFF5F)},  # full-width ASCII
    **{chr(zero + n): str(n) for zero in (0x660, 0x6F0, 0x966) for n in range(10)},
}
_LOOKALIKE = re.compile(f"[{''.join(_LOOKALIKES)}]")
_ESCAPE = re.compile(r"\\(?:[nrt/]|u[0-9a-fA-F]{4})")
_ESCAPED = {r"\n": "\n", r"\r": "\r", r"\t": "\t", r"\/": "/"}


class Span(NamedTuple):
    start: int
    end: int
    label: str


class Detector(NamedTuple):
    label: str
    pattern: re.Pattern[str]
    """Its group `hit` is what is replaced. A match without that group only steps over text."""
    measure: Callable[[str], int] = len
    """How many characters of a hit are really private: 0 for a false alarm."""
    cues: tuple[str, ...] = ("",)
    """To save time, the pattern is run only on text that has one of these, in any letter case,"""
    digits: int = 0
    """and that has this many digits in a row, not counting separators."""


def pattern(source: str) -> re.Pattern[str]:
    """Word boundaries are ASCII's, since Chinese or Japanese puts no space before a number.

    Repeat a group with a bound, never possessively: early 3.11 releases, such as Debian 12's,
    match possessive groups wrongly. Possessive character classes are safe.
    """
    return re.compile(source, re.VERBOSE | re.ASCII)


def detect(detectors: Iterable[Detector], text: str) -> Iterator[Span]:
    view = _View(text)
    lowered = view.plain.lower()
    numbers = view.plain.encode("ascii", "replace").translate(_ZEROS, delete=b" .-/()")
    for detector in detectors:
        if b"0" * detector.digits in numbers and any(cue in lowered for cue in detector.cues):
            for match in detector.pattern.finditer(view.plain):
                if match["hit"] and (length := detector.measure(match["hit"])):
                    start = match.start("hit")
                    yield Span(view.origin(start), view.origin(start + length), detector.label)


class _View:
    """The text with JSON escapes and look-alike characters made plain, so no pattern need know."""

    def __init__(self, text: str) -> None:
        # Where each escape stands in the plain text, and how much shorter that is by then.
        self._places = array("q")
        self._saved = array("q", [0])
        self.plain = _ESCAPE.sub(self._unescape, text)
        if not self.plain.isascii():
            self.plain = _LOOKALIKE.sub(lambda match: _LOOKALIKES[match[0]], self.plain)

    def origin(self, position: int) -> int:
        return position + self._saved[bisect_left(self._places, position)]

    def _unescape(self, match: re.Match[str]) -> str:
        escape = match[0]
        self._places.append(match.start() - self._saved[-1])
        self._saved.append(self._saved[-1] + len(escape) - 1)
        return _ESCAPED.get(escape) or chr(int(escape[2:], 16))
