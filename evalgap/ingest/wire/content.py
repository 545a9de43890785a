"""Reads the fields that the APIs share: messages, content parts, ids and sampling parameters.

The APIs' part types and field names do not clash, so one reader handles them all.
"""

import hashlib
import re
from collections.abc import Iterator

from msgspec.structs import replace

from evalgap.ingest.wire.accumulator import PartialCall, PartialChoice, finish_reason
from evalgap.ingest.wire.json import (
    Object,
    as_list,
    as_object,
    as_objects,
    as_text,
    as_written,
    clean_text,
)
from evalgap.ingest.wire.reasoning import split_thinking
from evalgap.records import Choice, Message, Transcript

ROLES = {
    **dict.fromkeys(("system", "developer"), "system"),
    **dict.fromkeys(("user", "human"), "user"),
    **dict.fromkeys(("assistant", "ai", "model", "gpt", "bot", "chatbot"), "assistant"),
    **dict.fromkeys(("reasoning", "thinking", "thought"), "reasoning"),
    **dict.fromkeys(("tool", "function", "ipython"), "tool"),
}
_PLACEHOLDERS = {
    **dict.fromkeys(("image", "image_url", "input_image", "image_file"), "[image]"),
    **dict.fromkeys(("output_image", "computer_screenshot"), "[image]"),
    **dict.fromkeys(("audio", "audio_url", "input_audio", "output_audio"), "[audio]"),
    **dict.fromkeys(("video", "video_url", "input_video"), "[video]"),
    **dict.fromkeys(("file", "input_file", "document", "document_url"), "[file]"),
    "container_upload": "[file]",
}
_THOUGHTS = (
    *("think", "thinking", "thought"),
    *("reasoning", "reasoning_content", "reasoning_text", "summary_text"),
)
_TOOL_USES = ("tool_use", "server_tool_use", "mcp_tool_use", "tool_call", "tool-call")
REASONING_FIELDS = ("reasoning_content", "reasoning", "reasoning_details", "thinking")

MAX_NAME = 256

_USER = ("safety_identifier", "user", "metadata.user_id")
_HELD_CONVERSATION = ("conversation", "conversation.id")
_CONVERSATION = (*_HELD_CONVERSATION, "metadata.conversation_id", "metadata.session_id")
_NUMBERS = {
    "temperature": ("temperature",),
    "top_p": ("top_p",),
    "top_k": ("top_k",),
    "min_p": ("min_p",),
    "max_tokens": ("max_completion_tokens", "max_output_tokens", "max_tokens"),
    "frequency_penalty": ("frequency_penalty",),
    "presence_penalty": ("presence_penalty",),
    "repetition_penalty": ("repetition_penalty", "repeat_penalty"),
    "n": ("n",),
    "seed": ("seed", "random_seed"),
    "reasoning_tokens": ("thinking.budget_tokens", "reasoning.max_tokens"),
}
_LEVELS = {
    "reasoning_effort": ("reasoning_effort", "reasoning.effort", "output_config.effort"),
    "verbosity": ("verbosity", "text.verbosity"),
}
_KNOWN_LEVELS = ("none", "minimal", "low", "default", "medium", "high", "xhigh", "max")
_PROSE = re.compile(r"[\s.,;:!?\u3002\uff0c]+|[ a-z']+")


def read_messages(value: object) -> tuple[Message, ...]:
    """Read a chat-style `messages` list. A role that is not known is taken for the user."""
    return tuple(message for item in as_list(value) for message in read_message(item))


def read_answer(value: object) -> Choice:
    """Read a string, a list of content parts or an assistant message."""
    choice = PartialChoice()
    if isinstance(value, dict) and ("content" in value or "text" not in value):
        add_message(choice, value)
        choice.finish_reason = finish_reason(value.get("stop_reason") or value.get("finish_reason"))
    else:
        add_content(choice, value)
    return choice.choice()


def read_message(item: object) -> Iterator[Message]:
    """Yield an entry's messages: several where Anthropic puts tool results in a user turn."""
    if isinstance(item, str):
        item = {"content": item}
    if not isinstance(item, dict):
        return
    role = ROLES.get(as_text(item.get("role")).strip().lower(), "user")
    if role == "reasoning" or item.get("channel") == "analysis":
        return
    parts = as_objects(item.get("content"))
    results = [part for part in parts if part.get("type") == "tool_result"]
    for result in results:
        yield Message("tool", tool_output(result.get("content")))
    if role == "tool" and not results:
        yield Message(role, tool_output(item.get("content")))
        return
    choice = PartialChoice()
    add_message(choice, item)
    text = clean_text("\n".join(choice.text))
    if role == "assistant":
        text, _ = split_thinking(text)
    if text or choice.calls or not results:
        yield Message(role, text, choice.tool_calls())


def without_reasoning(transcript: Transcript) -> Transcript:
    """Move reasoning out of the answers and earlier turns, where an earlier release left it in."""

    def earlier(message: Message) -> Message:
        is_answer = message.role == "assistant"
        return (
            replace(message, content=split_thinking(message.content)[0]) if is_answer else message
        )

    def answer(choice: Choice) -> Choice:
        text, thoughts = (choice.text, []) if choice.reasoning else split_thinking(choice.text)
        return replace(choice, text=text, reasoning=choice.reasoning or "\n\n".join(thoughts))

    return replace(
        transcript,
        messages=tuple(map(earlier, transcript.messages)),
        choices=tuple(map(answer, transcript.choices)),
    )


def system_prompt(content: object) -> tuple[Message, ...]:
    text = plain_text(content)
    return (Message("system", text),) if text else ()


def plain_text(content: object) -> str:
    choice = PartialChoice()
    add_content(choice, content)
    return clean_text("\n".join(choice.text))


def tool_output(content: object) -> str:
    """Return a tool's result as text. It may be content parts, or any JSON."""
    return plain_text(content) or (clean_text(as_written(content)) if content else "")


def add_message(choice: PartialChoice, message: Object) -> None:
    add_words(choice, message)
    for entry in call_entries(message):
        name, arguments = read_call(entry)
        if name or arguments:
            choice.calls.append(PartialCall(name, [arguments]))


def add_words(choice: PartialChoice, message: Object) -> None:
    """Add all of a chat message, or of a delta of one, except its tool calls."""
    choice.add_reasoning(_reasoning(message))
    add_content(choice, message.get("content"))
    choice.add_text(as_object(message.get("audio")).get("transcript"))
    choice.add_refusal(message.get("refusal"))
    for _ in as_objects(message.get("images")):
        choice.add_text("[image]")


def add_content(choice: PartialChoice, content: object) -> None:
    for part in content if isinstance(content, list) else [content]:
        if isinstance(part, dict):
            _add_part(choice, part)
        elif type(part) in (int, float):
            choice.add_text(str(part))
        else:
            choice.add_text(part)


def call_entries(message: Object) -> list[Object]:
    """Return a message's tool calls, or else its legacy `function_call`."""
    if legacy := as_object(message.get("function_call")):
        return as_objects(message.get("tool_calls")) or [{"index": 0, "function": legacy}]
    return as_objects(message.get("tool_calls"))


def read_call(entry: Object) -> tuple[str, str]:
    """Return a tool call's name and arguments."""
    call = as_object(entry.get("function")) or as_object(entry.get("custom")) or entry
    arguments = call.get("arguments", call.get("input", call.get("args")))
    return as_text(call.get("name")), as_written(arguments)


def _add_part(choice: PartialChoice, part: Object) -> None:
    kind = as_text(part.get("type"))
    if kind in _THOUGHTS or part.get("thought") is True:
        choice.add_reasoning(_joined(part.get(kind) or part.get("text") or part.get("content")))
    elif kind in _TOOL_USES:
        name, arguments = read_call(part)
        choice.calls.append(PartialCall(name, [arguments]))
    elif kind in _PLACEHOLDERS:
        choice.add_text(as_text(part.get("transcript")) or _PLACEHOLDERS[kind])
    elif kind == "refusal":
        choice.add_refusal(part.get("refusal"))
    elif kind == "search_result":
        choice.add_text(_joined(part.get("content")))
    else:
        choice.add_text(part.get("text"))


def _reasoning(message: Object) -> str:
    # Servers repeat the same reasoning under several names, so only one is read.
    for name in REASONING_FIELDS:
        if text := _joined(message.get(name)):
            return text
    return ""


def _joined(value: object) -> str:
    """Return a string, or the joined text of a list of chunks."""
    if not isinstance(value, list):
        return as_text(value)
    return "".join(as_text(item.get("text") or item.get("summary")) for item in as_objects(value))


def short_name(value: object) -> str:
    return clean_text(as_text(value).strip()[:MAX_NAME])


def user_key(request: Object, from_header: str) -> str:
    return _key([from_header, *_values(request, _USER)])


def conversation_key(request: Object, from_header: str) -> str:
    return _key([from_header, *_values(request, _CONVERSATION)])


def held_conversation(request: Object) -> str:
    """Return the id of the conversation that the provider keeps for this request, if any."""
    return _key(_values(request, _HELD_CONVERSATION))


def may_stop_early(request: Object) -> bool:
    """Whether a request has a stop sequence that can occur in prose, unlike `<|im_end|>`."""
    given = request.get("stop") or request.get("stop_sequences")
    stops = filter(None, map(as_text, as_list(given) or [given]))
    return any(map(_PROSE.fullmatch, stops))


def decoding(request: Object) -> dict[str, object]:
    """Return the known sampling parameters. Only those, as they outlive the text unredacted."""
    settings: dict[str, object] = {}
    for table, is_valid in ((_NUMBERS, _is_number), (_LEVELS, _KNOWN_LEVELS.__contains__)):
        for name, paths in table.items():
            if valid := list(filter(is_valid, _values(request, paths))):
                settings[name] = valid[0]
    return settings


def _is_number(value: object) -> bool:
    """Whether it is a number of under 64 bits. NaN and the infinities are not."""
    return isinstance(value, int | float) and not isinstance(value, bool) and abs(value) < 2**63


def _values(request: Object, paths: tuple[str, ...]) -> list[object]:
    values = []
    for path in paths:
        value: object = request
        for name in path.split("."):
            value = as_object(value).get(name)
        values.append(value)
    return values


def _key(candidates: list[object]) -> str:
    for value in candidates:
        if key := clean_text(str(value) if type(value) is int else as_text(value).strip()):
            # Hashed, not truncated, or two keys with a long common prefix would be one person.
            return key if len(key) <= MAX_NAME else hashlib.sha256(key.encode()).hexdigest()
    return ""
