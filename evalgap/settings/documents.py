"""Reads text and YAML files that people write, with errors that name the file and line."""

import io
import json
from functools import partial
from pathlib import Path
from typing import Any, BinaryIO, TextIO

import yaml

from evalgap.records.errors import InputError

# Windows' other Latin code pages are left out, since too little tells them from Windows-1252.
_ENCODINGS = (
    *("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *("cp1252", "cp1251", "cp1253", "cp1255", "cp1256", "cp932", "cp949", "gb18030"),
)
_SAMPLE_BYTES = 1 << 16
_HINTS = {
    "mapping values are not": "; put quotes round text that has a colon, and # before a title",
    "but got '?'": "; inside [ ], put quotes round text that has a question mark",
    "character '\\t'": "; indent with spaces",
}


def as_text(stream: BinaryIO) -> TextIO:
    """Decode a seekable stream, a part at a time. A byte that does not fit raises UnicodeError."""
    encoding = None
    if sample := _first_line_beyond_ascii(stream):
        # Its tables take 35 MB, which a proxy with a plain config file should not pay for.
        import chardet

        encoding = chardet.detect(sample, include_encodings=_ENCODINGS)["encoding"]
    stream.seek(0)
    return io.TextIOWrapper(stream, encoding or "utf-8-sig", newline="")


def _first_line_beyond_ascii(stream: BinaryIO) -> bytes:
    """Return the sample from which the encoding is detected.

    One line decides, so that a stray byte after it is an error and garbles no other line.
    """
    for line in iter(partial(stream.readline, _SAMPLE_BYTES), b""):
        if b"\0" in line or not line.isascii():
            is_whole = line.endswith(b"\n") and b"\0" not in line
            return line if is_whole else line + stream.read(_SAMPLE_BYTES - len(line) % 4)
    return b""


def read_yaml(path: Path) -> Any:
    """Parse a YAML file. A .json file is parsed as JSON, for its tabs and surrogate pairs."""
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
    """Return the mapping with its keys in lower case. Raises ValueError if two then collide."""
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
