"""Server-sent events, as the HTML standard frames them."""

import codecs
import io
import re
from collections.abc import Iterator
from typing import NamedTuple

_OPENING = re.compile(rb"(?:\xef\xbb\xbf)?\s*+(?:(?P<json>[{\[])|(?:data|event|id|retry)?:)")


class Event(NamedTuple):
    name: bytes
    data: bytes
    closed: bool
    """A blank line followed. The last event may lack one, because it was cut or by habit."""


def is_stream(body: bytes, content_type: str) -> bool:
    """Servers mislabel both ways, so the label counts only where the body does not tell."""
    if opening := _OPENING.match(body):
        return not opening["json"]
    return "text/event-stream" in content_type.lower()


def events(body: bytes) -> Iterator[Event]:
    lines = body.removeprefix(codecs.BOM_UTF8)
    if b"\r" in lines:
        lines = lines.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    name = b""
    data: list[bytes] = []
    for line in io.BytesIO(lines):
        field, _, value = line.partition(b":")
        if field == b"data":
            data.append(value.removeprefix(b" "))
        elif field == b"event":
            name = value.strip()
        elif line == b"\n":
            if data:
                yield Event(name, b"".join(data).strip(), closed=True)
            name, data = b"", []
    if data:
        yield Event(name, b"".join(data).strip(), closed=False)
