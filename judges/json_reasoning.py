"""Removes the reasoning that structured output holds in a field, as no user is shown it.

This is done when judging, since the stored text is part of an imported row's identity.
"""

import re

from msgspec.structs import replace

from evalgap.judges.text import WORD
from evalgap.records import Transcript

_OPENING = re.compile(r"\s*+(?:[^\n{\[]{0,100}:\s++)?(?:```\w*+\s*+)?(?=[\[\s]*+\{)")
_NAME = (
    r"(?:_|(?:internal|inner|hidden|private|my|step.?by.?step)[_ -]?)?"
    r"(?:reasoning|think(?:ing)?|thoughts?|chain.?of.?thoughts?|cot|scratch.?pad"
    r"|(?:internal|inner).?monologue)(?:[_ -]?(?:steps?|process|content|trace|text))?"
)
# Quotes inside a JSON string are escaped, so this can only be a key.
_KEY = re.compile(rf'(?<!\\)"{_NAME}"\s*+:\s*+', re.IGNORECASE)
_STRING = r'"(?:[^"\\]++|\\.?)*+"?'
_SCALAR = re.compile(rf"{_STRING}|[^,\]}}]*+", re.DOTALL)
_STRING_OR_BRACKET = re.compile(rf"{_STRING}|(?P<open>[\[{{])|(?P<close>[\]}}])", re.DOTALL)
_COMMA = re.compile(r"\s*+,\s*+")


def as_shown(transcript: Transcript) -> Transcript:
    """The transcript without such fields in its answers and the assistant's earlier turns."""
    return replace(
        transcript,
        messages=tuple(
            replace(m, content=strip_reasoning(m.content)) if m.role == "assistant" else m
            for m in transcript.messages
        ),
        choices=tuple(replace(c, text=strip_reasoning(c.text)) for c in transcript.choices),
    )


def strip_reasoning(text: str) -> str:
    """JSON text without its fields of reasoning, or "" if it had no others.

    It is scanned and not parsed, because it may be cut, fenced or slightly malformed.
    """
    if not (opening := _OPENING.match(text)):
        return text
    kept, position = [], opening.end()
    while key := _KEY.search(text, position):
        if key.start() > position:
            kept.append(text[position : key.start()])
        position = _end_of_value(text, key.end())
        if comma := _COMMA.match(text, position):
            position = comma.end()
        else:
            kept[-1] = kept[-1].rstrip().removesuffix(",")
    if not kept:
        return text
    shown = "".join(kept) + text[position:]
    return opening[0] + shown if WORD.search(shown) else ""


def _end_of_value(text: str, start: int) -> int:
    if not text.startswith(("{", "["), start):
        return next(_SCALAR.finditer(text, start)).end()
    depth = 0
    for token in _STRING_OR_BRACKET.finditer(text, start):
        depth += bool(token["open"]) - bool(token["close"])
        if not depth:
            return token.end()
    return len(text)
