"""The bytes of an LLM exchange in, a transcript out. Nothing here does I/O."""

from evalgap.wire.assembly import assemble
from evalgap.wire.content import read_answer, read_messages, without_reasoning
from evalgap.wire.placeholders import mark_placeholders
from evalgap.wire.values import clean_text, parse_json

__all__ = [
    "assemble",
    "clean_text",
    "mark_placeholders",
    "parse_json",
    "read_answer",
    "read_messages",
    "without_reasoning",
]
