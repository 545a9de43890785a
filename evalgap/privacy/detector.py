"""A pattern for one kind of private text, and the view of the text that patterns search."""

import re
import string
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

_SKETCH = bytes.maketrans(
    (string.ascii_uppercase + string.digits).encode(), (string.ascii_lowercase + "0" * 10).encode()
)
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
_ESCAPED = {r"\n": "\n\n", r"\r": "\n\n", r"\t": "\t\t", r"\/": "//"}


class Span(NamedTuple):
    start: int
    end: int
    label: str


class Detector(NamedTuple):
    label: str
    pattern: re.Pattern[str]
    """Its group `hit` is what is replaced. A match without that group only steps over text."""
    cues: tuple[str, ...]
    """The pattern is run only if one of these is in the text, in lower case with 0 for digits."""
    measure: Callable[[str], int] = len
    """How many characters of a hit are really private: 0 for a false alarm."""


def pattern(source: str) -> re.Pattern[str]:
    """Word boundaries are ASCII's, since Chinese or Japanese puts no space before a number."""
    return re.compile(source, re.VERBOSE | re.ASCII)


def detect(detectors: Iterable[Detector], text: str) -> Iterator[Span]:
    view = _view(text)
    sketch = view.encode("ascii", "replace").translate(_SKETCH).decode()
    for detector in detectors:
        if any(cue in sketch for cue in detector.cues):
            for match in detector.pattern.finditer(view):
                if match["hit"] and (length := detector.measure(match["hit"])):
                    yield Span(match.start("hit"), match.start("hit") + length, detector.label)


def _view(text: str) -> str:
    """The text with JSON escapes and look-alike characters made plain, and no position moved."""
    if not text.isascii():
        text = _LOOKALIKE.sub(lambda match: _LOOKALIKES[match[0]], text)
    return _ESCAPE.sub(_unescape, text)


def _unescape(match: re.Match[str]) -> str:
    return _ESCAPED.get(match[0]) or chr(int(match[0][2:], 16)) * len(match[0])
