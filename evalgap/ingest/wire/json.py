"""Parses untrusted JSON within a depth limit, and reads its values without trusting their types."""

import json
import re
from itertools import accumulate

import msgspec

from evalgap.records import Unreadable

Object = dict[str, object]

_NOT_STRUCTURE = bytes(set(range(256)) - set(b'"[]{}'))
_STRING = re.compile(rb'"[^"]*"?')
_STEPS = bytes.maketrans(b"[{]}", b"\x01\x01\xff\xff")
_SURROGATE = re.compile("[\ud800-\udfff]")
_MAX_DIGITS = 600
_QUICK = msgspec.json.Decoder()


def _integer(digits: str) -> int | float:
    # int() takes quadratic time, and refuses a few thousand digits.
    return int(digits) if len(digits) <= _MAX_DIGITS else float(digits)


# The faster parsers reject NaN and lone surrogates, which real clients send.
_DECODER = json.JSONDecoder(parse_int=_integer)


def parse_json(text: bytes | str, max_depth: int) -> object:
    """Parse JSON. Its strings still need `clean_text`.

    Raises `Unreadable("too_deep")`, or ValueError for bad JSON.
    """
    if isinstance(text, bytes):
        # A stream's events are most of what is parsed, and too short to be deep or hold a long int.
        if len(text) <= _MAX_DIGITS and text.count(b"[") + text.count(b"{") <= max_depth:
            try:
                return _QUICK.decode(text)
            except (msgspec.DecodeError, UnicodeError):
                pass
        text = _decode(text)
    if text.count("[") + text.count("{") > max_depth and _depth(text) > max_depth:
        raise Unreadable("too_deep")
    return _DECODER.decode(text)


def _decode(data: bytes) -> str:
    encoding = json.detect_encoding(data)
    try:
        return data.decode(encoding, "surrogatepass")
    except UnicodeDecodeError:
        # Many servers answer such a request, so one bad byte must not hide it from the judges.
        return data.decode(encoding, "replace")


def _depth(text: str) -> int:
    """Return the deepest nesting, measured without parsing, since the parser recurses."""
    unescaped = text.encode("ascii", "replace").replace(b"\\\\", b"").replace(b'\\"', b"")
    structure = unescaped.translate(None, _NOT_STRUCTURE).replace(b'""', b"")
    steps = _STRING.sub(b"", structure).translate(_STEPS)
    return max(accumulate(memoryview(steps).cast("b"), initial=0))


def clean_text(text: str) -> str:
    """Make text that UTF-8 can hold: join surrogate pairs, and replace lone ones with U+FFFD."""
    if text.isascii() or not _SURROGATE.search(text):
        return text
    return text.encode("utf-16-le", "surrogatepass").decode("utf-16-le", "replace")


def as_object(value: object) -> Object:
    return value if isinstance(value, dict) else {}


def as_list(value: object) -> list[object]:
    return value if isinstance(value, list) else []


def as_objects(value: object) -> list[Object]:
    return [item for item in as_list(value) if isinstance(item, dict)]


def as_text(value: object) -> str:
    return value if isinstance(value, str) else ""


def as_count(value: object) -> int | None:
    """Return a whole number that fits an unsigned 32-bit column, or None."""
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    return value if type(value) is int and 0 <= value < 2**32 else None


def as_written(value: object) -> str:
    """Return a string as it is, and anything else as JSON: tool arguments come both ways."""
    if value is None or isinstance(value, str):
        return value or ""
    return json.dumps(value, ensure_ascii=False, default=str)
