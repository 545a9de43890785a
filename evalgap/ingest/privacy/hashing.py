"""Keyed hashes that group exchanges after their text has expired.

They are stored permanently. Any change to what is hashed stops new exchanges matching old ones.
"""

import hashlib
import hmac
import re
import unicodedata
from collections.abc import Iterable

from evalgap.records import Keys, Message, Transcript

# NFKC sorts a run of combining marks in quadratic time. As in Unicode's stream-safe format, a
# joiner breaks up any run that is longer than a language needs.
_RUN_OF_MARKS = re.compile(r"(?:[^\w\s\x00-\x7f]|[\uff9e\uff9f]){30}")


def derive_keys(transcript: Transcript, key: bytes) -> Keys:
    """Hash a transcript. Call it before redaction, which blanks ids and makes texts alike."""
    messages = transcript.messages
    asked = [message.content for message in messages if message.role == "user"]
    system = [message.content for message in messages if message.role == "system"]
    return Keys(
        user_hash=_hash(key, "user", [transcript.user]),
        conversation_hash=_hash(key, "conversation", [transcript.conversation])
        or _hash(key, "opening", _opening(messages)),
        prompt_hash=_hash(key, "prompt", list(map(_normalise, asked))),
        system_fingerprint=_hash(key, "system", system),
        prompt_chars=sum(len(message.content) for message in messages if message.role != "system"),
        turns=len(asked),
    )


def _opening(messages: Iterable[Message]) -> list[str]:
    """Return what every turn of a conversation repeats: all through the first user message."""
    fields = []
    for message in messages:
        if message.content:
            fields += [message.role, message.content]
        if message.role == "user":
            break
    return fields


def _normalise(text: str) -> str:
    if not text.isascii():
        text = _RUN_OF_MARKS.sub("\\g<0>\u034f", text)
    return " ".join(unicodedata.normalize("NFKC", text).casefold().split())


def _hash(key: bytes, domain: str, fields: list[str]) -> str:
    if not any(fields):
        return ""
    mac = hmac.new(key, digestmod="sha256")
    for field in (domain, *fields):
        data = field.encode(errors="surrogatepass")
        # The length keeps ["ab", "c"] apart from ["a", "bc"].
        mac.update(len(data).to_bytes(8) + data)
    return mac.digest()[:16].hex()


def keyed_digest(key: bytes, *parts: str) -> str:
    """Return a keyed hash, so that a permanent id cannot confirm a guess at the text."""
    message = "".join(f"{len(part)}:{part}" for part in parts).encode()
    return hashlib.blake2b(message, key=key, digest_size=16).hexdigest()
