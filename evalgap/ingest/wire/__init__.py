"""Parses the bytes of an LLM exchange into a transcript. No I/O."""

from evalgap.ingest.wire.assembly import assemble
from evalgap.ingest.wire.content import read_answer, read_messages, without_reasoning
from evalgap.ingest.wire.json import clean_text, parse_json
from evalgap.ingest.wire.logged_messages import mark_placeholders

__all__ = [
    "assemble",
    "clean_text",
    "mark_placeholders",
    "parse_json",
    "read_answer",
    "read_messages",
    "without_reasoning",
]
