"""The bytes of a queued record: MessagePack of `[format version, kind, fields by name]`."""

import msgspec

from evalgap.records import Capture, Unavailable, Unreadable

FORMAT = 1

_envelope = msgspec.msgpack.Decoder(tuple[int, str, msgspec.Raw])
_capture = msgspec.msgpack.Decoder(Capture)


def pack(capture: Capture) -> bytes:
    return msgspec.msgpack.encode((FORMAT, "capture", capture))


def unpack(payload: bytes) -> Capture:
    try:
        version, _kind, fields = _envelope.decode(payload)
        if version > FORMAT:
            # Not Unreadable: the record must wait for the release that can read it.
            raise Unavailable(
                f"the spool holds a record of format {version} and this release reads up to "
                f"{FORMAT}; upgrade evalgap"
            )
        return _capture.decode(fields)
    except (msgspec.DecodeError, UnicodeError):
        raise Unreadable("corrupt") from None
