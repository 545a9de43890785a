"""Which path, API and key header reach a model at a URL. No I/O."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple
from urllib.parse import quote

from yarl import URL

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
