"""The format of Kafka messages, which must stay readable (docs/compatibility.md). No I/O.

A value is Zstandard of MessagePack of `[format version, kind, fields by name]`. The headers say
which spool's record it was, so that even a damaged one is accounted for.
"""

import sys
from collections.abc import Iterable
from typing import NamedTuple

import msgspec
from msgspec import Struct

from evalgap.queue.base import Status
from evalgap.records import Unavailable, Unreadable
from evalgap.records.exchange import DecodedSample

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

FORMAT = 1
OVERSIZED = "oversized"

_SPOOL, _NUMBER, _REASON, _COUNTS = (
    f"evalgap-{name}" for name in ("spool", "number", "reason", "counts")
)
_MAX_SPOOL_NAME = 300

Headers = list[tuple[str, bytes]]


class RecordOrigin(NamedTuple):
    """Identifies a sample in the cluster: its spool's name, and its record id there."""

    spool: str
    number: int


class KafkaMessage(NamedTuple):
    key: bytes
    value: bytes
    headers: Headers


class SpoolCounts(Struct, frozen=True, kw_only=True):
    """A spool's counts since it was created."""

    spool: str
    sent_at: float
    closed: bool
    status: Status


def sample(origin: RecordOrigin, decoded: DecodedSample) -> KafkaMessage:
    """Return a sample's message. Turns of a provider-held conversation share a key, for order."""
    key = decoded.exchange.held_conversation or decoded.exchange.id
    return KafkaMessage(key.encode(), _pack("sample", decoded), _headers(origin))


def oversized_marker(message: KafkaMessage) -> KafkaMessage:
    """Return a stand-in for a message sent straight to the dead letters, so a worker counts it."""
    return message._replace(value=_pack(OVERSIZED, None))


def dead_letter(origin: RecordOrigin, value: bytes, reason: str) -> KafkaMessage:
    return KafkaMessage(
        origin.spool.encode(), value, [*_headers(origin), (_REASON, reason.encode())]
    )


def counts(latest: SpoolCounts) -> KafkaMessage:
    return KafkaMessage(latest.spool.encode(), _pack("counts", latest), [(_COUNTS, b"1")])


def origin_of(headers: Iterable[tuple[str, bytes | None]]) -> RecordOrigin | None:
    found = dict(headers)
    spool, number = found.get(_SPOOL) or b"", found.get(_NUMBER) or b""
    if 0 < len(spool) <= _MAX_SPOOL_NAME and number.isdigit() and len(number) < 19:
        return RecordOrigin(spool.decode(errors="replace"), int(number))
    return None


def reason_of(headers: Iterable[tuple[str, bytes | None]]) -> str:
    return (dict(headers).get(_REASON) or b"unknown").decode(errors="replace")


def read_counts(headers: Iterable[tuple[str, bytes | None]], value: bytes) -> SpoolCounts | None:
    """Return the counts in a message, or None if it has none or they cannot be read."""
    if _COUNTS not in dict(headers):
        return None
    try:
        return msgspec.msgpack.decode(_open(value, 1 << 20)[1], type=SpoolCounts)
    except (Unreadable, Unavailable, msgspec.DecodeError, UnicodeError):
        return None


def read_sample(value: bytes, max_bytes: int) -> DecodedSample:
    """Decode a sample. Raises Unreadable, or Unavailable if it must wait for a newer release."""
    kind, fields = _open(value, max_bytes)
    if kind == OVERSIZED:
        raise Unreadable(OVERSIZED)
    try:
        return msgspec.msgpack.decode(fields, type=DecodedSample)
    except (msgspec.DecodeError, UnicodeError, RecursionError):
        raise Unreadable("corrupt") from None


def _headers(origin: RecordOrigin) -> Headers:
    return [(_SPOOL, origin.spool.encode()), (_NUMBER, b"%d" % origin.number)]


def _pack(kind: str, fields: object) -> bytes:
    return zstd.compress(msgspec.msgpack.encode((FORMAT, kind, fields)))


def _open(value: bytes, max_bytes: int) -> tuple[str, msgspec.Raw]:
    try:
        # Longer output is truncated, and then fails to decode.
        plain = zstd.ZstdDecompressor().decompress(value, max_bytes)
        version, kind, fields = msgspec.msgpack.decode(plain, type=tuple[int, str, msgspec.Raw])
    except (zstd.ZstdError, msgspec.DecodeError, UnicodeError, RecursionError):
        raise Unreadable("corrupt") from None
    if version > FORMAT:
        raise Unavailable(
            f"Kafka holds a message of format {version} and this release reads up to {FORMAT}; "
            "upgrade the workers"
        )
    return kind, fields
