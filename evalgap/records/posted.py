"""A record that was posted to the admin port, as it waits in the spool."""

from typing import Literal

from msgspec import Struct

from evalgap.records.answer_key import AnswerKey
from evalgap.records.bounds import Count, Moment, Timestamp
from evalgap.records.exchange import Transcript


class Posted(Struct, kw_only=True, omit_defaults=True):
    """Spooled by field name, as is its transcript: add fields with defaults, and rename none."""

    id: str
    received: Timestamp
    """When it was posted. Unlike `time`, no client can set it."""
    time: Moment
    source: Literal["production", "eval"]
    deployment: str
    transcript: Transcript
    """Not yet hashed or redacted."""
    run: str = ""
    suite: str = ""
    external_id: str = ""
    position: Count = 0
    cluster: str = ""
    probability: float = 1.0
    weight: float = 1.0
    rule: str = ""
    tags: dict[str, str] = {}
    keep_score: bool = False
    passed: bool | None = None
    answer_key: AnswerKey | None = None
