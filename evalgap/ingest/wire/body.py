"""Decodes an HTTP body: undoes its Content-Encoding within a size limit, and splits its events."""

import codecs
import io
import re
import sys
import zlib
from collections.abc import Callable, Iterator
from functools import partial
from typing import Literal, NamedTuple, Protocol

import brotli

from evalgap.records import Unreadable

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

Damage = Literal["", "truncated", "corrupt"]

_MAX_LAYERS = 5
# Input goes in by small steps. A decompressor copies what follows each member's end, which on a
# whole body of tiny members would take quadratic time.
_STEP = 4096

_OPENING = re.compile(rb"(?:\xef\xbb\xbf)?\s*+(?:(?P<json>[{\[])|(?:data|event|id|retry)?:)")


class Body(NamedTuple):
    data: bytes
    """All that could be decoded, even if the body is damaged."""
    damage: Damage = ""


class _Decompressor(Protocol):
    @property
    def eof(self) -> bool: ...
    @property
    def unused_data(self) -> bytes: ...
    def decompress(self, data: bytes, /, max_length: int) -> bytes: ...


def decompress(data: bytes, content_encoding: str, limit: int) -> Body:
    """Decompress a body. Raises `Unreadable("too_large")` as soon as it exceeds `limit` bytes."""
    names = [name.strip() for name in content_encoding.lower().split(",")]
    layers = [name for name in reversed(names) if name not in ("", "identity")]
    if len(layers) > _MAX_LAYERS or not all(name in _DECODERS for name in layers):
        return Body(b"", "corrupt")
    damage: Damage = ""
    for name in layers:
        data, found = _collect(_DECODERS[name](data, limit), limit)
        damage = damage or found
    if len(data) > limit:
        raise Unreadable("too_large")
    return Body(data, damage)


def _collect(pieces: Iterator[bytes], limit: int) -> Body:
    data = bytearray()
    try:
        for piece in pieces:
            if len(data) + len(piece) > limit:
                raise Unreadable("too_large")
            data += piece
    except EOFError:
        return Body(bytes(data), "truncated")
    except (zlib.error, zstd.ZstdError, brotli.error):
        return Body(bytes(data), "corrupt")
    return Body(bytes(data))


def _steps(data: bytes) -> Iterator[bytes]:
    return (data[start : start + _STEP] for start in range(0, len(data), _STEP))


def _members(new: Callable[[], _Decompressor], data: bytes, limit: int) -> Iterator[bytes]:
    """Decode one member or frame after another, skipping the zeros that may pad them."""
    member = new()
    for step in _steps(data):
        while step := step.lstrip(b"\0") if member.eof else step:
            if member.eof:
                member = new()
            # One byte over the limit proves the excess. Anything less has used up the step.
            piece = member.decompress(step, max_length=limit + 1)
            limit -= len(piece)
            yield piece
            step = member.unused_data
    if not member.eof:
        raise EOFError


def _deflate(data: bytes, limit: int) -> Iterator[bytes]:
    # The standard asks for a zlib header, and some senders leave it out.
    header = int.from_bytes(data[:2])
    wrapped = header & 0x0F00 == 0x0800 and header % 31 == 0
    return _members(partial(zlib.decompressobj, 15 if wrapped else -15), data, limit)


def _brotli(data: bytes, limit: int) -> Iterator[bytes]:
    # Brotli rounds its output limit up, so it is asked for a little at a time.
    stream = brotli.Decompressor()
    for step in _steps(data):
        while piece := stream.process(step, output_buffer_limit=min(limit + 1, _STEP)):
            yield piece
            step = b""
    if not stream.is_finished():
        raise EOFError


_gzip = partial(_members, partial(zlib.decompressobj, 16 + 15))
_DECODERS: dict[str, Callable[[bytes, int], Iterator[bytes]]] = {
    "gzip": _gzip,
    "x-gzip": _gzip,
    "deflate": _deflate,
    "br": _brotli,
    "zstd": partial(_members, zstd.ZstdDecompressor),
}


class Event(NamedTuple):
    """A server-sent event."""

    name: bytes
    data: bytes
    closed: bool
    """A blank line followed. The last event may lack one, if it was cut or the server omits it."""


def is_stream(body: bytes, content_type: str) -> bool:
    """Whether a body is an event stream. Servers mislabel both ways, so the body decides first."""
    if opening := _OPENING.match(body):
        return not opening["json"]
    return "text/event-stream" in content_type.lower()


def events(body: bytes) -> Iterator[Event]:
    """Yield the server-sent events, framed as in the HTML standard."""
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
