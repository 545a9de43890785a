"""A sample that is hashed, redacted and ready for the judges."""

from msgspec import Struct

from evalgap.records.bounds import Timestamp
from evalgap.records.exchange import Exchange
from evalgap.records.verdict import Judgement


class Arrival(Struct, frozen=True, omit_defaults=True):
    """Sent through Kafka by field name, as is all in it: add fields with defaults, rename none."""

    exchange: Exchange
    received: Timestamp
    suite: str = ""
    """Of its run, if it is the first in it."""
    kept: Judgement | None = None
    """The score that came with it, in place of the judges'."""
    redaction: str = ""
    """With `key`, the fingerprints of the drain's settings, which should be the worker's too."""
    key: str = ""
