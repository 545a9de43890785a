"""Writes a request in each API. No I/O."""

from collections.abc import Callable, Mapping
from typing import Any

from evalgap.llm.routes import Api
from evalgap.llm.transport import Fields, Messages

DEFAULT_LIMIT = 4096
"""For the Messages API, which requires a token limit."""

# Where an API keeps a field that Chat Completions has under another name.
_PLACES: dict[Api, dict[str, str]] = {
    "responses": {
        "max_tokens": "max_output_tokens",
        "max_completion_tokens": "max_output_tokens",
        "reasoning_effort": "reasoning.effort",
        "verbosity": "text.verbosity",
        "response_format": "text.format",
    },
    "messages": {
        "max_completion_tokens": "max_tokens",
        "reasoning_effort": "output_config.effort",
        "response_format": "output_config.format",
        "stop": "stop_sequences",
        "user": "metadata.user_id",
    },
}


def request_body(api: Api, model: str, messages: Messages, fields: Fields) -> dict[str, Any]:
    """A field that the table does not know is sent under its own name."""
    if api == "chat":
        return {"model": model, **fields, "messages": messages}
    system = "\n\n".join(m["content"] for m in messages if m["role"] == "system")
    turns = [m for m in messages if m["role"] != "system"]
    body: dict[str, Any] = {"model": model}
    if api == "responses":
        # llama.cpp cannot read an assistant's turn without its type.
        items = [{"type": "message", **_turn(m, _responses_part)} for m in turns]
        # Chat Completions keeps nothing by default, and probes and judges send users' text.
        body |= {"store": False, "input": items}
    else:
        body |= {"max_tokens": DEFAULT_LIMIT, "messages": [_turn(m, _messages_part) for m in turns]}
    if system:
        body["instructions" if api == "responses" else "system"] = system
    for name, value in fields.items():
        *parent, leaf = _PLACES[api].get(name, name).split(".", 1)
        added = {leaf: _value(api, name, value)}
        for key, new in ({parent[0]: added} if parent else added).items():
            old = body.get(key)
            body[key] = old | new if isinstance(old, dict) and isinstance(new, dict) else new
    return body


def _value(api: Api, name: str, value: Any) -> Any:
    if name == "stop" and api == "messages" and isinstance(value, str):
        return [value]
    if name == "response_format" and isinstance(value, dict):
        described = value.get("json_schema")
        if isinstance(described, dict):
            kept = described if api == "responses" else {"schema": described.get("schema")}
            return {"type": "json_schema", **kept}
    return value


def _turn(
    message: Mapping[str, Any], convert: Callable[[Mapping[str, Any]], dict[str, Any]]
) -> dict[str, Any]:
    content = message["content"]
    parts = content if isinstance(content, str) else list(map(convert, content))
    return {"role": message["role"], "content": parts}


def _responses_part(part: Mapping[str, Any]) -> dict[str, Any]:
    if part["type"] == "text":
        return {"type": "input_text", "text": part["text"]}
    return {"type": "input_image", "image_url": part["image_url"]["url"], "detail": "auto"}


def _messages_part(part: Mapping[str, Any]) -> dict[str, Any]:
    if part["type"] == "text":
        return dict(part)
    kind, _, data = part["image_url"]["url"].removeprefix("data:").partition(";base64,")
    return {"type": "image", "source": {"type": "base64", "media_type": kind, "data": data}}
