"""The `Detector` type, its pattern helpers, and the normalised text that detectors search."""

import re
from array import array
from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

_ZEROS = bytes.maketrans(b"123456789", b"000000000")
# Arabic, Persian, the scripts of India, Thai, Lao, Burmese and Khmer.
_OTHER_ZEROS = (0x660, 0x6F0, *range(0x966, 0xD67, 0x80), 0xE50, 0xED0, 0x1040, 0x17E0)
_LOOKALIKES = {
    **dict.fromkeys("\u00a0\u2007\u2009\u202f\u3000", " "),
    **dict.fromkeys("\u2010\u2011\u2012\u2013\u2212", "-"),
    **dict.fromkeys("\u201c\u201d", '"'),
    **dict.fromkeys("\u2018\u2019", "'"),
    **{chr(code): chr(code - 0xFEE0) for code in range(0xFF01, 0xFF5F)},  # full-width ASCII
    **{chr(zero + n): str(n) for zero in _OTHER_ZEROS for n in range(10)},
}
_LOOKALIKE = re.compile(f"[{''.join(_LOOKALIKES)}]")
# JSON inside JSON doubles the backslash.
_ESCAPE = re.compile(r"\\(?:(?<!\\\\)\\(?:\\\\)?)?([nrt/]|u[0-9a-fA-F]{4})|&quot;|%22|%26|%3[AD]")
_ESCAPED = {"n": "\n", "r": "\r", "t": "\t", "/": "/"}
_ESCAPED |= {"&quot;": '"', "%22": '"', "%26": "&", "%3A": ":", "%3D": "="}

Finder = Callable[[str], Iterable[tuple[int, int]]]
"""Gives the start and end of each private value in a text."""


class Detection(NamedTuple):
    """A private value that was found in a text."""

    start: int
    end: int
    placeholder: str
    value: str = ""
    """The matched text, with its JSON escapes decoded."""
    password: str = ""
    """The password in that value, if it holds one."""


class Detector(NamedTuple):
    """Finds one kind of private value."""

    label: str
    find: Finder
    cues: tuple[str, ...] = ("",)
    """To save time, it runs only on text that has one of these, in any letter case."""
    digits: int = 0
    """It also needs this many digits in a row, not counting separators."""
    password: Callable[[str], str] = lambda _: ""
    """Gives the password in a value, for a detector of passwords."""


def pattern(source: str) -> re.Pattern[str]:
    """Compile a verbose pattern.

    Word boundaries are ASCII's, since Chinese or Japanese puts no space before a number.

    Repeat a group with a bound, never possessively: early 3.11 releases, such as Debian 12's,
    match possessive groups wrongly. Possessive character classes are safe.
    """
    return re.compile(source, re.VERBOSE | re.ASCII)


def matches(
    source: str,
    measure: Callable[[str], int] = len,
    unless: Callable[[re.Match[str]], object] = lambda _: False,
) -> Finder:
    """Return a finder of a pattern's group `hit`. A match without that group steps over text.

    `measure` says how many characters of a hit are private, which is 0 for a false alarm.
    `unless` rejects a hit for its surroundings, and may look only a bounded way from it.
    """
    compiled = pattern(source)

    def find(text: str) -> Iterator[tuple[int, int]]:
        for match in compiled.finditer(text):
            if match["hit"] and (length := measure(match["hit"])) and not unless(match):
                yield match.start("hit"), match.start("hit") + length

    return find


def before(match: re.Match[str], length: int) -> str:
    """Return the text that leads up to a hit."""
    return match.string[max(0, match.start("hit") - length) : match.start("hit")]


def detect(detectors: Iterable[Detector], text: str) -> Iterator[Detection]:
    view = _View(text)
    lowered = view.plain.lower()
    numbers = view.plain.encode("ascii", "replace").translate(_ZEROS, delete=b" .-/()?")
    cued: dict[tuple[str, ...], bool] = {}
    for detector in detectors:
        if detector.cues not in cued:
            cued[detector.cues] = any(map(lowered.__contains__, detector.cues))
        if cued[detector.cues] and b"0" * detector.digits in numbers:
            for start, end in detector.find(view.plain):
                value = view.plain[start:end]
                place = view.origin(start), view.origin(end)
                yield Detection(*place, f"[{detector.label}]", value, detector.password(value))


class _View:
    """A text with escapes and look-alike characters normalised, so patterns can ignore them."""

    def __init__(self, text: str) -> None:
        # Where each escape stands in the plain text, and how much shorter that is by then.
        self._places = array("q")
        self._saved = array("q", [0])
        self.plain = _ESCAPE.sub(self._unescape, text)
        if not self.plain.isascii():
            self.plain = _LOOKALIKE.sub(lambda match: _LOOKALIKES[match[0]], self.plain)

    def origin(self, position: int) -> int:
        """Return the position in the original text of a position in `plain`."""
        return position + self._saved[bisect_left(self._places, position)]

    def _unescape(self, match: re.Match[str]) -> str:
        self._places.append(match.start() - self._saved[-1])
        self._saved.append(self._saved[-1] + len(match[0]) - 1)
        return _ESCAPED.get(match[1] or match[0]) or chr(int(match[1][1:], 16))
