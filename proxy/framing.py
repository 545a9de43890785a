"""Serialises the heads and chunks of relayed HTTP/1.1 messages.

aiohttp parses them, but its writer is not used: it adds headers and drops bytes that are not UTF-8.
"""

import re
from collections.abc import Sequence

Headers = Sequence[tuple[bytes, bytes]]

MAX_LINE = 64 * 1024
MAX_HEADERS = 256
UPGRADE = b"Connection: Upgrade\r\nUpgrade: websocket\r\n"

_HOP_BY_HOP = frozenset(
    b"connection keep-alive proxy-authenticate proxy-authorization proxy-connection te trailer "
    b"transfer-encoding upgrade".split()
)
# If a sender could have these removed, the next hop would read its body as another message.
_ESSENTIAL = frozenset({b"content-length", b"host"})
_CHUNK_SIZE = re.compile(rb"(?!0+\r)([0-9A-Fa-f]{1,8})\r\n")


def request_head(
    method: str, target: str, headers: Headers, host: bytes, *, chunked: bool, upgrade: bool
) -> bytes:
    dropped = _dropped(headers, chunked)
    lines = [f"{method} {target} HTTP/1.1\r\n".encode(errors="surrogateescape")]
    has_host = False
    for name, value in headers:
        key = name.lower()
        if key == b"host":
            value, has_host = host, True
        elif key in dropped or key.startswith(b"x-evalgap-"):
            continue
        lines.append(b"%b: %b\r\n" % (name, value))
    if not has_host:
        lines.insert(1, b"Host: %b\r\n" % host)
    lines.append(UPGRADE + b"\r\n" if upgrade else b"\r\n")
    return b"".join(lines)


def response_head(
    status: int, reason: str, headers: Headers, *, chunked: bool = False, extra: bytes = b""
) -> bytes:
    dropped = _dropped(headers, chunked)
    lines = [b"%b: %b\r\n" % header for header in headers if header[0].lower() not in dropped]
    start = f"HTTP/1.1 {status:03} {reason}\r\n".encode(errors="surrogateescape")
    return b"".join([start, *lines, extra, b"\r\n"])


def chunk(data: bytes, last: bool) -> bytes:
    framed = b"%x\r\n%b\r\n" % (len(data), data) if data else b""
    return framed + b"0\r\n\r\n" if last else framed


def is_whole_chunks(data: bytes) -> bool:
    """Whether the data is only complete, plain chunks.

    False for a partial chunk, a chunk extension, malformed data and the final chunk.
    """
    at = 0
    while size := _CHUNK_SIZE.match(data, at):
        at = size.end() + int(size[1], 16) + 2
        if data[at - 2 : at] != b"\r\n":
            return False
    return at == len(data)


def _dropped(headers: Headers, chunked: bool) -> frozenset[bytes]:
    """Return the hop-by-hop headers to drop. A body that stays chunked keeps its header."""
    dropped = _HOP_BY_HOP
    for name, value in headers:
        if len(name) == 10 and name.lower() == b"connection":
            dropped |= {token.strip() for token in value.lower().split(b",")} - _ESSENTIAL
    return dropped - {b"transfer-encoding"} if chunked else dropped
