"""Redaction and keyed hashing, which limit what is kept of a conversation. No I/O."""

from evalgap.ingest.privacy.hashing import derive_keys, keyed_digest
from evalgap.ingest.privacy.redactor import Redactor, remove_own_keys

__all__ = ["Redactor", "derive_keys", "keyed_digest", "remove_own_keys"]
