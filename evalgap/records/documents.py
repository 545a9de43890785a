"""Text and YAML files that people write, read with errors that name the place."""

import io
import json
import math
import re
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any, BinaryIO, TextIO

import charset_normalizer
import yaml

from evalgap.records.errors import InputError

_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252"]
_BLOCK = 1 << 16
_MAX_CHAOS = 0.2
"""charset-normalizer's own limit for how garbled a reading may look."""
# An accented letter, a curly quote, an emoji, or a word in another script.
_UTF8 = re.compile(
    rb"[\xc2\xc3][\x80-\xbf]|\xe2[\x80-\x9e][\x80-\xbf]|\xf0\x9f"
    rb"|(?:[\xc4-\xdf][\x80-\xbf]|[\xe0-\xef][\x80-\xbf]{2}){2}"
)
_HINTS = {
    "mapping values are not": "; put quotes round text that has a colon, and # before a title",
    "but got '?'": "; inside [ ], put quotes round text that has a question mark",
    "character '\\t'": "; indent with spaces",
}


def as_text(stream: BinaryIO) -> TextIO:
    """Decode a seekable stream of UTF-8, UTF-16, UTF-32 or Windows-1252, a part at a time.

    Anything else is read as UTF-8, so that reading raises UnicodeError at its first bad byte.
    """
    readings = charset_normalizer.from_bytes(
        _sample(stream), cp_isolation=_ENCODINGS, threshold=math.inf, preemptive_behaviour=False
    )
    ranked = sorted(readings, key=lambda r: (r.encoding != "utf_8", r.encoding != "cp1252"))
    encoding = next((r.encoding for r in ranked if _is_sound(r, stream)), "utf_8")
    stream.seek(0)
    return io.TextIOWrapper(stream, "utf-8-sig" if encoding == "utf_8" else encoding, newline="")


def _sample(stream: BinaryIO) -> bytes:
    """The first block that is not plain ASCII, ending with a whole character."""
    block = bytearray(next((b for b in _blocks(stream) if not b.isascii() or b"\0" in b), b""))
    while not block[-2:].isascii() and len(block) < 64 * _BLOCK and (more := stream.read(4)):
        block += more
    return bytes(block)


def _is_sound(reading: charset_normalizer.CharsetMatch, stream: BinaryIO) -> bool:
    """Whether a reading neither garbles the text nor hides UTF-8, as most bytes decode somehow."""
    text = str(reading)
    if reading.encoding == "utf_8" or reading.bom:
        return "\0" not in text[:2]
    if "\0" in text or reading.chaos >= _MAX_CHAOS or not re.search("[ ,\n]", text):
        return False
    return reading.encoding != "cp1252" or not any(map(_UTF8.search, _blocks(stream)))


def _blocks(stream: BinaryIO) -> Iterator[bytes]:
    stream.seek(0)
    return iter(partial(stream.read, _BLOCK), b"")


def read_yaml(path: Path) -> Any:
    """Parse a YAML file, or a .json one: YAML takes neither its tabs nor its surrogate pairs."""
    try:
        with as_text(path.open("rb")) as text:
            return json.load(text) if path.suffix.lower() == ".json" else yaml.load(text, _Loader)
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from None
    except UnicodeError:
        raise InputError(f"{path}: is not UTF-8 text; save it as UTF-8") from None
    except RecursionError:
        raise InputError(f"{path}: is nested too deeply") from None
    except json.JSONDecodeError as error:
        raise InputError(f"{path}, line {error.lineno}: is not valid JSON: {error.msg}") from None
    except yaml.MarkedYAMLError as error:
        line = f", line {error.problem_mark.line + 1}" if error.problem_mark else ""
        hint = "".join(hint for cause, hint in _HINTS.items() if cause in str(error.problem))
        raise InputError(f"{path}{line}: {error.problem}{hint}") from None
    except (yaml.YAMLError, ValueError) as error:
        raise InputError(f"{path}: {str(error).splitlines()[0]}") from None


def in_lower_case(fields: dict[Any, Any]) -> dict[str, Any]:
    """With `ID` and `Id` as `id`. Raises ValueError if there are both."""
    lowered: dict[str, Any] = {}
    for name, value in fields.items():
        if (lower := str(name).strip().lower()) in lowered:
            raise ValueError(f"{lower} is given twice, in different letter case")
        lowered[lower] = value
    return lowered


def read_shipped(path: Path) -> Any:
    """Parse one of evalgap's own files. libyaml is far quicker, but bad input can crash it."""
    return yaml.load(path.read_bytes(), getattr(yaml, "CSafeLoader", yaml.SafeLoader))


class _Loader(yaml.SafeLoader):
    """Refuses a repeated key, of which PyYAML would silently keep the last."""

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Any, Any]:
        seen = set()
        for key, _ in node.value:
            if isinstance(key, yaml.ScalarNode):
                if key.value in seen:
                    raise yaml.MarkedYAMLError(
                        problem=f"{key.value} is given twice", problem_mark=key.start_mark
                    )
                seen.add(key.value)
        return super().construct_mapping(node, deep)
