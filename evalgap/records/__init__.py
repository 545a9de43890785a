"""The record types that all packages share, and the error hierarchy."""

from evalgap.records.capture import Api, Capture, Ending
from evalgap.records.errors import EvalgapError, InputError, Unavailable, Unreadable
from evalgap.records.exchange import (
    AnswerKey,
    Choice,
    Exchange,
    Keys,
    Link,
    Message,
    Source,
    ToolCall,
    Transcript,
)
from evalgap.records.verdict import Evidence, Judgement, Outcome, Verdict, Vote

__all__ = [
    "AnswerKey",
    "Api",
    "Capture",
    "Choice",
    "Ending",
    "EvalgapError",
    "Evidence",
    "Exchange",
    "InputError",
    "Judgement",
    "Keys",
    "Link",
    "Message",
    "Outcome",
    "Source",
    "ToolCall",
    "Transcript",
    "Unavailable",
    "Unreadable",
    "Verdict",
    "Vote",
]
