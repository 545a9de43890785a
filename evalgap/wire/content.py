"""Messages and their content parts. The APIs' part types do not clash, so one reader has all."""

from collections.abc import Iterator

from msgspec.structs import replace

from evalgap.records import Choice, Message, Transcript
from evalgap.wire.draft import Call, Draft, finish_reason
from evalgap.wire.thinking import split_thinking
from evalgap.wire.values import (
    Object,
    as_list,
    as_object,
    as_objects,
    as_text,
    as_written,
    clean_text,
)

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


def read_messages(value: object) -> tuple[Message, ...]:
    """Read a chat-style `messages` list. A role that is not known is taken for the user."""
    return tuple(message for item in as_list(value) for message in read_message(item))


def read_answer(value: object) -> Choice:
    """Read a string, a list of content parts or an assistant message."""
    draft = Draft()
    if isinstance(value, dict) and ("content" in value or "text" not in value):
        add_message(draft, value)
        draft.finish_reason = finish_reason(value.get("stop_reason") or value.get("finish_reason"))
    else:
        add_content(draft, value)
    return draft.choice()


def read_message(item: object) -> Iterator[Message]:
    """One entry can hold several messages, as Anthropic puts tool results in the user's turn."""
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
    draft = Draft()
    add_message(draft, item)
    text = clean_text("\n".join(draft.text))
    if role == "assistant":
        text, _ = split_thinking(text)
    if text or draft.calls or not results:
        yield Message(role, text, draft.tool_calls())


def without_reasoning(said: Transcript) -> Transcript:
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
        said, messages=tuple(map(earlier, said.messages)), choices=tuple(map(answer, said.choices))
    )


def system_prompt(content: object) -> tuple[Message, ...]:
    text = plain_text(content)
    return (Message("system", text),) if text else ()


def plain_text(content: object) -> str:
    draft = Draft()
    add_content(draft, content)
    return clean_text("\n".join(draft.text))


def tool_output(content: object) -> str:
    """A tool may return content parts, or any JSON of its own."""
    return plain_text(content) or (clean_text(as_written(content)) if content else "")


def add_message(draft: Draft, message: Object) -> None:
    add_words(draft, message)
    for entry in call_entries(message):
        name, arguments = read_call(entry)
        if name or arguments:
            draft.calls.append(Call(name, [arguments]))


def add_words(draft: Draft, message: Object) -> None:
    """Add all of a chat message, or of a delta of one, except its tool calls."""
    draft.think(_reasoning(message))
    add_content(draft, message.get("content"))
    draft.say(as_object(message.get("audio")).get("transcript"))
    draft.refuse(message.get("refusal"))
    for _ in as_objects(message.get("images")):
        draft.say("[image]")


def add_content(draft: Draft, content: object) -> None:
    for part in content if isinstance(content, list) else [content]:
        if isinstance(part, dict):
            _add_part(draft, part)
        elif type(part) in (int, float):
            draft.say(str(part))
        else:
            draft.say(part)


def call_entries(message: Object) -> list[Object]:
    """The message's tool calls, or else the `function_call` that came before them."""
    if legacy := as_object(message.get("function_call")):
        return as_objects(message.get("tool_calls")) or [{"index": 0, "function": legacy}]
    return as_objects(message.get("tool_calls"))


def read_call(entry: Object) -> tuple[str, str]:
    """A tool call's name and arguments."""
    call = as_object(entry.get("function")) or as_object(entry.get("custom")) or entry
    arguments = call.get("arguments", call.get("input", call.get("args")))
    return as_text(call.get("name")), as_written(arguments)


def _add_part(draft: Draft, part: Object) -> None:
    kind = as_text(part.get("type"))
    if kind in _THOUGHTS or part.get("thought") is True:
        draft.think(_joined(part.get(kind) or part.get("text") or part.get("content")))
    elif kind in _TOOL_USES:
        name, arguments = read_call(part)
        draft.calls.append(Call(name, [arguments]))
    elif kind in _PLACEHOLDERS:
        draft.say(as_text(part.get("transcript")) or _PLACEHOLDERS[kind])
    elif kind == "refusal":
        draft.refuse(part.get("refusal"))
    elif kind == "search_result":
        draft.say(_joined(part.get("content")))
    else:
        draft.say(part.get("text"))


def _reasoning(message: Object) -> str:
    # Servers repeat the same reasoning under several names, so only one is read.
    for name in REASONING_FIELDS:
        if text := _joined(message.get(name)):
            return text
    return ""


def _joined(value: object) -> str:
    """A string, or the text of a list of chunks."""
    if not isinstance(value, list):
        return as_text(value)
    return "".join(as_text(item.get("text") or item.get("summary")) for item in as_objects(value))
