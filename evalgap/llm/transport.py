"""What all transports share: the protocol, each API's request body, and the choice of key."""

import os
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from typing import Any, Literal, NamedTuple, Protocol

from yarl import URL

from evalgap.records import Capture, InputError
from evalgap.settings.sections import Price

Api = Literal["chat", "responses", "messages"]

# Each provider's key variable, its own origin, and the variables that point its SDK elsewhere.
_PROVIDERS = (
    ("OPENAI_API_KEY", "https://api.openai.com", ("OPENAI_BASE_URL", "OPENAI_API_BASE")),
    ("ANTHROPIC_API_KEY", "https://api.anthropic.com", ("ANTHROPIC_BASE_URL",)),
    ("AZURE_OPENAI_API_KEY", "", ("AZURE_OPENAI_ENDPOINT",)),
    ("AZURE_API_KEY", "", ("AZURE_API_BASE",)),
)

Messages = Sequence[Mapping[str, Any]]
Fields = Mapping[str, Any]
"""A request's other fields. Both are written as for Chat Completions, whichever API is called."""

DEFAULT_LIMIT = 4096
"""The token limit for the Messages API, which requires one."""

# Where an API keeps a field that Chat Completions has under another name.
_FIELD_PATHS: dict[Api, dict[str, str]] = {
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


class Response(NamedTuple):
    """What came back for one request, whether an answer or an error."""

    capture: Capture
    """The call as the proxy would have captured it, but with an error's body too."""
    retry_after: str = ""
    cost: float | None = None
    """In dollars, if the transport knows it."""
    hint: str = ""
    """What the user might change, if this is an error."""


class Transport(Protocol):
    """Sends one request to a model and returns its response."""

    model: str
    key: str
    price: Price | None
    """The listed price, if there is one."""

    @property
    def name(self) -> str:
        """The URL or the model, for messages."""

    @property
    def needs_limit(self) -> bool:
        """Whether the API requires a token limit."""

    async def send(self, messages: Messages, fields: Fields) -> Response:
        """Send a request. A timeout or a broken connection gives a response with no status."""

    async def aclose(self) -> None: ...


def key_for(url: str | None, variable: str | None, setting: str = "--api-key-env") -> str:
    """Return the key in `variable`; or else a provider's key, if the URL is that provider's.

    A URL thus gets only a key that was meant for it. The result is empty if there is none, and with
    no URL litellm then reads the provider's own variable. `setting` is where the user named the
    variable.
    """
    if variable:
        if not (key := _read_key(variable)):
            raise InputError(f"{setting} takes the name of a variable that is set, not the key")
        return key
    if origin := _origin(url or ""):
        for name, home, pointers in _PROVIDERS:
            homes = [home, *(os.environ.get(pointer, "") for pointer in pointers)]
            if origin in map(_origin, homes) and (key := _read_key(name)):
                return key
    return ""


def request_body(api: Api, model: str, messages: Messages, fields: Fields) -> dict[str, Any]:
    """Translate a Chat Completions request for this API. An unknown field keeps its name."""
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
        *parent, leaf = _FIELD_PATHS[api].get(name, name).split(".", 1)
        added = {leaf: _value(api, name, value)}
        for key, new in ({parent[0]: added} if parent else added).items():
            old = body.get(key)
            body[key] = old | new if isinstance(old, dict) and isinstance(new, dict) else new
    return body


def _read_key(variable: str) -> str:
    key = os.environ.get(variable, "").strip()
    if not (key.isascii() and key.isprintable()):
        raise InputError(f"{variable} holds characters that no key has")
    return key


def _origin(url: str) -> tuple[str, str, int | None] | None:
    with suppress(ValueError):
        if (parsed := URL(url.strip())).host:
            return parsed.scheme, parsed.host or "", parsed.port
    return None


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
