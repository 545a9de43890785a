"""Which path, API and key header reach a model at a URL. No I/O.

The rule for keys: a URL gets only a key that was named for it.

Writes a request in each API. No I/O.

What carries one request to a model and brings its response back.
"""

import os
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Any, Literal, NamedTuple, Protocol
from urllib.parse import quote

from yarl import URL

from evalgap.records import Capture, InputError
from evalgap.settings.model import Price

Api = Literal["chat", "responses", "messages"]

PATHS: dict[Api, str] = {
    "chat": "/chat/completions",
    "responses": "/responses",
    "messages": "/messages",
}
_VERSIONED = re.compile(r"/v\d\w*(/|$)")
_AZURE_HOST = re.compile(r"\.(openai|cognitiveservices|services\.ai)\.azure\.(com|us|cn)$")
# The last dated version. Reasoning models refuse the older ones.
_AZURE_VERSION = "2025-04-01-preview"
_ANTHROPIC_VERSION = "2023-06-01"
_BEARER = "Authorization"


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


class Route(NamedTuple):
    url: str
    api: Api
    key_header: str

    def headers(self, key: str) -> dict[str, str]:
        headers = {"anthropic-version": _ANTHROPIC_VERSION} if self.api == "messages" else {}
        if key:
            headers[self.key_header] = f"Bearer {key}" if self.key_header == _BEARER else key
        return headers


def routes(url: str, model: str, preferred: str = "") -> list[Route]:
    """The ways in which the server may offer the model, the likeliest first.

    A URL that ends in an API's path settles the API. Otherwise `preferred` is tried first.
    All have the URL's origin.
    """
    parsed = URL(url)
    base, version = parsed.raw_path.rstrip("/"), parsed.query.get("api-version", "")
    if named := [api for api, path in PATHS.items() if base.endswith(path)]:
        addresses = [(named[0], base, version or _default_version(base))]
    else:
        is_anthropic = parsed.host == "api.anthropic.com" or "/anthropic/" in f"{base}/"
        first = preferred if preferred in PATHS else "messages" if is_anthropic else "chat"
        is_azure = bool(version or _AZURE_HOST.search(parsed.host or ""))
        addresses = [
            (api, path, version or _default_version(path))
            for api in sorted(PATHS, key=lambda api: api != first)
            for path in _paths(base, api, model, is_azure=is_azure, dated=bool(version))
        ]
    return [
        Route(f"{parsed.origin()}{path}" + f"?api-version={quote(dated)}" * bool(dated), api, name)
        for api, path, dated in addresses
        for name in _key_headers(parsed.host or "", path, api, dated)
    ]


def _paths(base: str, api: Api, model: str, *, is_azure: bool, dated: bool) -> Iterator[str]:
    suffix = PATHS[api]
    if "/openai/deployments/" in base:
        if api == "chat":
            yield base + suffix
        elif api == "responses":
            yield f"{base.partition('/deployments/')[0]}{'' if dated else '/v1'}{suffix}"
    elif _VERSIONED.search(base):
        yield base + suffix
    elif api == "messages":
        foundry = "/anthropic" * (is_azure and not base)
        yield f"{base}{foundry}/v1{suffix}"
    else:
        # A gateway's address does not show that Azure is behind it, so its paths come second.
        azure = base.removesuffix("/openai") + "/openai"
        deployment = f"{azure}/deployments/{quote(model, safe='')}{suffix}"
        if dated:
            yield deployment if api == "chat" else azure + suffix
            yield base + suffix
            return
        if not is_azure and azure != base:
            yield f"{base}/v1{suffix}"
        yield f"{azure}/v1{suffix}"
        yield deployment if api == "chat" else azure + suffix


def _default_version(path: str) -> str:
    is_dated = "/openai/deployments/" in path or path.endswith("/openai/responses")
    return _AZURE_VERSION if is_dated else ""


def _key_headers(host: str, path: str, api: Api, version: str) -> tuple[str, ...]:
    """Gateways and Azure's Entra tokens take a bearer token, whatever the API's own header."""
    if api == "messages":
        return "x-api-key", _BEARER
    if version or _AZURE_HOST.search(host):
        return "api-key", _BEARER
    # Groq has this path too.
    return (_BEARER, "api-key") if "/openai/v1/" in path else (_BEARER,)


def key_for(url: str | None, variable: str | None, setting: str = "--api-key-env") -> str:
    """The key in `variable`; or else a provider's key, if the URL is that provider's.

    Empty if there is none. With no URL, litellm then reads the provider's own variable.
    `setting` is where the user named the variable.
    """
    if variable:
        if not (key := _read(variable)):
            raise InputError(f"{setting} takes the name of a variable that is set, not the key")
        return key
    if origin := _origin(url or ""):
        for name, home, pointers in _PROVIDERS:
            homes = [home, *(os.environ.get(pointer, "") for pointer in pointers)]
            if origin in map(_origin, homes) and (key := _read(name)):
                return key
    return ""


def _read(variable: str) -> str:
    key = os.environ.get(variable, "").strip()
    if not (key.isascii() and key.isprintable()):
        raise InputError(f"{variable} holds characters that no key has")
    return key


def _origin(url: str) -> tuple[str, str, int | None] | None:
    with suppress(ValueError):
        if (parsed := URL(url.strip())).host:
            return parsed.scheme, parsed.host or "", parsed.port
    return None


class Response(NamedTuple):
    capture: Capture
    """As the proxy would have captured it, but with the body of an error too."""
    retry_after: str = ""
    cost: float | None = None
    """In dollars, if the transport knows it."""
    hint: str = ""
    """What the user might change, if this is an error."""


class Transport(Protocol):
    model: str
    key: str
    price: Price | None
    """The listed one, if there is one."""

    @property
    def name(self) -> str:
        """The URL or the model, for messages."""

    @property
    def needs_limit(self) -> bool:
        """Whether the API requires a token limit."""

    async def send(self, messages: Messages, fields: Fields) -> Response:
        """A timeout or a broken connection is a response with no status."""

    async def aclose(self) -> None: ...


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
