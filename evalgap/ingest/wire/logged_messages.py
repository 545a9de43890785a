"""Normalises the messages that frameworks, gateways and tracing tools log.

It converts them to the APIs' shape, and finds the placeholders logged for withheld or cut text. A
message or a part whose text is in no known field raises ValueError.
"""

import re

from msgspec.structs import replace

from evalgap.ingest.wire.accumulator import PartialChoice
from evalgap.ingest.wire.content import REASONING_FIELDS, ROLES, add_message
from evalgap.ingest.wire.json import (
    Object,
    as_list,
    as_object,
    as_objects,
    as_text,
    as_written,
    parse_json,
)
from evalgap.records import Transcript, Unreadable

_MAX_PART_DEPTH = 50
_ROLE_FIELDS = ("role", "type", "from", "speaker", "sender", "author")
_CONTENT_FIELDS = ("content", "parts", "contents", "text", "value", "message")
_OTHER_CONTENT = ("tool_calls", "function_call", "refusal", *REASONING_FIELDS)
_TEXT_PARTS = ("", "text", "input_text", "output_text", "user-prompt", "system-prompt")
_PART_TYPES = {
    **dict.fromkeys(("tool_call_response", "tool-result", "tool-return"), "tool_result"),
    **dict.fromkeys(("blob", "uri", "media"), "file"),
}
# Gemini's and Bedrock's parts have no type, and a key says what they are.
_PART_KEYS = {
    **dict.fromkeys(("functionCall", "function_call", "toolUse"), "tool_use"),
    **dict.fromkeys(("functionResponse", "function_response", "toolResult"), "tool_result"),
    **dict.fromkeys(("inlineData", "inline_data", "fileData", "file_data", "document"), "file"),
    **dict.fromkeys(("image", "image_url"), "image"),
    "reasoningContent": "reasoning",
}
_LABELS = (
    *(*_ROLE_FIELDS, "kind", "id", "name", "model", "status", "reason", "phase", "object"),
    *("signature", "metadata", "cache_control", "cachepoint", "time", "timestamp", "_at"),
)

WITHHELD = "withheld"
CUT_IN_LOG = "cut_in_log"

_MAX_PLACEHOLDER = 2000
_GONE = r"redacted|masked|omitted|withheld|hidden|filtered|scrubbed|stripped|removed|truncated"
_SUBJECT = r"content|text|message|prompt|input|output|response|request|completion|body|payload|data"
_REASON = r"(?:(?:[ _-](?:by|for|due|from|per|as|because)[ _-]|:)[^\n<>\[\]]{0,100})?"
_STATEMENT = (
    rf"(?:fully )?(?:(?:{_SUBJECT})s?[ _-]){{0,2}}(?:(?:was|is) )?"
    rf"(?:{_GONE}|too large|not (?:logged|recorded|captured|stored))(?:[ _-](?:{_SUBJECT}))?"
)
_WITHHELD = re.compile(
    rf"""(?:\{{\s*["']\w+["']:\s*)?["']?(?:"""
    # LiteLLM, once for each part of a message.
    r"(?:redacted[ _-]by[ _-]litell?m(?:\. 'litellm[^\n]*)?\s*)++"
    # OpenInference, Langfuse, Sentry, promptfoo, and masking functions of people's own.
    rf"|(?:[\[<(*_]{{1,3}}+ ?{_STATEMENT}{_REASON} ?[\]>)*_]{{1,3}}+\s*)++"
    rf"|redacted|(?:{_SUBJECT})[ _-](?:redacted|omitted|withheld|not logged)|\*{{3,}}"
    r"|<not serializable object of type: [^\n]*>"  # Langfuse
    r"|\[This value has been dropped because [^\n]*\]"  # Datadog
    r"|\[object Object\]|\{\}|null"
    r""")["']?\s*\}?""",
    re.IGNORECASE,
)
_CUT_ANYWHERE = re.compile(
    r"\(litellm_truncated skipped \d|\.\.\.truncated by litellm|\[TRUNCATED: Field exceeded"
    r"|(?:\.\.\.|\u2026) ?[\[<(]"
    r"(?:truncated \d[\d,]{0,12} (?:chars|characters|bytes)"
    r"|\d[\d,]{0,12} (?:chars|characters|bytes) (?:truncated|omitted|skipped))"
)
_CUT_AT_END = re.compile(
    rf"(?:[\[<(][. \u2026]{{0,4}}(?:(?:{_SUBJECT}) |\d[\d,]* \w+ )?truncated\b[^\n<>\[\]]*[\]>)]"
    r"|[\[<(]\+?\d[\d,]* more (?:chars|characters|bytes)[\]>)]"
    r"|(?:\.\.\.|\u2026) ?(?:truncated|\d[\d,]* more characters))[. \u2026]*\Z",
    re.IGNORECASE,
)


def is_message(item: object) -> bool:
    """Whether it has a known role and a place for content, as other JSON seldom does."""
    message = _unwrapped(item)
    return _role(message) in ROLES and any(n in message for n in _CONTENT_FIELDS + _OTHER_CONTENT)


def is_api_item(item: object) -> bool:
    """Whether it is one of the Responses API's items that are not messages."""
    kind = as_text(as_object(item).get("type"))
    is_item = kind in ("reasoning", "item_reference") or kind.endswith(("_call", "_call_output"))
    return is_item and kind != "tool_call" and "role" not in as_object(item)


def is_part(item: object) -> bool:
    """Whether it is a part of a message's content, by its type."""
    part = as_object(item)
    kind = as_text(part.get("type"))
    if kind in ("thinking", "tool_use", "image_url", "input_image"):
        return True
    return bool(kind) and kind in _TEXT_PARTS and "role" not in part and _text(part) is not None


def as_message(item: object) -> Object:
    """Return a chat message with `role` and `content`. Anything but an object is a user's text."""
    message = _unwrapped(item) if isinstance(item, dict) or is_message(item) else {"content": item}
    role = _role(message)
    content = next((message[n] for n in _CONTENT_FIELDS if message.get(n)), message.get("content"))
    if ROLES.get(role) == "tool":
        return message | {"role": role, "content": content}
    if ROLES.get(role) == "assistant" and as_text(content).startswith('[{"'):
        content = _written_parts(as_text(content)) or content
    normal = message | {"role": role, "content": _content(content)}
    if content != "" and _is_empty(normal) and _has_words(content or message):
        raise ValueError(
            f"has a message whose text cannot be found ({_fields(content or message)})"
        )
    return normal


def _unwrapped(item: object) -> Object:
    """Return a message without LangChain's wrapping: a pair, or one of two envelopes."""
    if isinstance(item, list):
        return dict(zip(("role", "content"), item, strict=True)) if len(item) == 2 else {}
    message = as_object(item)
    if "lc" in message and as_list(message.get("id")):
        message = {"type": as_list(message["id"])[-1]} | as_object(message.get("kwargs"))
    elif "content" in as_object(message.get("data")):
        message = {"type": message.get("type")} | as_object(message["data"])
    extra = as_object(message.get("additional_kwargs"))
    return extra | message if extra else message


def _role(message: Object) -> str:
    for name in _ROLE_FIELDS:
        given = as_text(as_object(message.get(name)).get("role") or message.get(name))
        role = given.strip().lower().removesuffix("chunk").removesuffix("message")
        # As a type, `reasoning` names a part or an item.
        if role in ROLES and (name == "role" or ROLES[role] != "reasoning"):
            return role
    return ""


def _written_parts(content: str) -> list[object]:
    """Parse content parts that a tracing tool with only string attributes wrote as JSON."""
    try:
        parts = as_list(parse_json(content, _MAX_PART_DEPTH))
    except (ValueError, Unreadable):
        return []
    return parts if all(map(is_part, parts)) else []


def _content(content: object) -> object:
    if isinstance(content, dict):
        if isinstance(content.get("parts"), list):
            content = content["parts"]
        elif content and not content.get("type") and _text(content) is None:
            return as_written(content)
        else:
            content = [content]
    if isinstance(content, list):
        return [_part(part) if isinstance(part, dict) else part for part in content]
    return as_written(content) if isinstance(content, bool) else content


def _part(part: Object) -> Object:
    kind = as_text(part.get("type") or part.get("part_kind") or part.get("kind"))
    if kind in _PART_TYPES:
        result = part.get("content") or part.get("response") or part.get("result")
        return {"type": _PART_TYPES[kind], "content": result}
    if kind not in _TEXT_PARTS:
        return part | {"type": kind}
    if (text := _text(part)) is not None:
        return part | {"text": text}
    for key, named in _PART_KEYS.items():
        if inner := as_object(part.get(key)):
            thought = as_object(inner.get("reasoningText"))
            return {"content": inner.get("response")} | inner | thought | {"type": named}
    if _has_words(part):
        raise ValueError(f"has a part whose text cannot be found ({_fields(part)})")
    return part


def _text(part: Object) -> str | None:
    given = part.get("text")
    places = (given, as_object(given).get("value"), part.get("content"), part.get("value"))
    texts = [text for text in places if isinstance(text, str)]
    return max(texts, key=bool, default=None)


def _is_empty(message: Object) -> bool:
    if isinstance(message["content"], str):
        return not message["content"]
    choice = PartialChoice()
    add_message(choice, message)
    kinds = (as_text(part.get("type")) for part in as_objects(message["content"]))
    is_hidden = any(kind.endswith(("_result", "thinking", "reasoning")) for kind in kinds)
    return not (choice.text or choice.reasoning or choice.calls or is_hidden)


def _has_words(value: object) -> bool:
    """Whether there is text in it, other than ids, names and the like."""
    if isinstance(value, dict):
        return any(_has_words(v) for name, v in value.items() if not name.lower().endswith(_LABELS))
    return any(map(_has_words, as_list(value))) or bool(as_text(value).strip())


def _fields(value: object) -> str:
    first = next(iter(as_objects(value)), as_object(value))
    return "it has " + (", ".join(name[:40] for name in list(first)[:12]) or "only lists")


def placeholder_in(text: str) -> str:
    """Return the error code for a text that is or holds a placeholder, or else ""."""
    text = text.strip()
    if len(text) <= _MAX_PLACEHOLDER and _WITHHELD.fullmatch(text):
        return WITHHELD
    if not any(word in text for word in ("runcated", "RUNCATED", " char", " bytes")):
        return ""
    is_cut = _CUT_ANYWHERE.search(text) or _CUT_AT_END.search(text[-200:])
    return CUT_IN_LOG if is_cut else ""


def mark_placeholders(transcript: Transcript) -> Transcript:
    """Set `error` on a logged exchange whose turns or answer were withheld or cut.

    Do not use it on the proxy's captures, where a client could type a placeholder to go unjudged.
    """
    turns = [
        message.content for message in transcript.messages if message.role in ("user", "assistant")
    ]
    # Beside a last turn that was logged, an earlier `null` is only something that was typed.
    earlier = (turn for turn in turns[:-1] if turn.strip() not in ("null", "{}"))
    texts = (*(choice.text for choice in transcript.choices), *turns[-1:], *earlier)
    error = transcript.error or next(filter(None, map(placeholder_in, texts)), "")
    return transcript if error == transcript.error else replace(transcript, error=error)
