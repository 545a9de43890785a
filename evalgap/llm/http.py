"""Calls a model at a URL. It sends no credential but the given key, and follows no redirect."""

import re
import time
import uuid
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote
from urllib.request import getproxies, proxy_bypass

import aiohttp
import msgspec
import structlog
from msgspec.structs import replace
from yarl import URL

from evalgap.llm.prices import listed_price
from evalgap.llm.transport import Api, Fields, Messages, Response, request_body
from evalgap.records import Capture
from evalgap.settings.fields import trusting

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

_CONNECT_SECONDS = 10
_NO_SUCH_MODEL = re.compile(rb"model_not_found|DeploymentNotFound|model.{1,200}does not exist")


class Route(NamedTuple):
    """One way in which a server may offer a model: a URL, an API and the header for the key."""

    url: str
    api: Api
    key_header: str

    def headers(self, key: str) -> dict[str, str]:
        headers = {"anthropic-version": _ANTHROPIC_VERSION} if self.api == "messages" else {}
        if key:
            headers[self.key_header] = f"Bearer {key}" if self.key_header == _BEARER else key
        return headers


class HttpTransport:
    """Sends requests to a URL, and finds the route at which the server offers the model."""

    def __init__(
        self,
        url: str,
        model: str,
        key: str,
        *,
        timeout: float,
        api: str = "",
        ca_file: Path | None = None,
        headers: Mapping[str, str] | None = None,
        proxy_variables: bool = False,
    ) -> None:
        """`api` is the one to try first, if the URL does not name one.

        With `proxy_variables`, it honours `HTTPS_PROXY`, `HTTP_PROXY` and `NO_PROXY`.
        """
        address = URL(url)
        is_proxied = proxy_variables and not proxy_bypass(address.host_port_subcomponent or "")
        self._proxy = getproxies().get(address.scheme) if is_proxied else None
        self.model = model
        self.key = key
        self.price = listed_price(model)
        self._routes = routes(url, model, api)
        self._headers = dict(headers or {})
        self._timeout = aiohttp.ClientTimeout(total=timeout, sock_connect=_CONNECT_SECONDS)
        self._tls = trusting(ca_file) if ca_file or url.startswith("https:") else True
        self._session: aiohttp.ClientSession | None = None

    @property
    def name(self) -> str:
        return self._routes[0].url

    @property
    def needs_limit(self) -> bool:
        return self._routes[0].api == "messages"

    async def send(self, messages: Messages, fields: Fields) -> Response:
        """Send a request, trying routes until one has answered.

        A path that is not found leads to the next path, and a rejected key to the next header.
        """
        waiting, errors = self._routes, []
        while waiting:
            route, *later = waiting
            response = await self._post(route, messages, fields)
            status = response.capture.status
            if 200 <= status < 300:
                self._settle_on(route)
            if status == 401:
                waiting = [each for each in later if each.url == route.url and self.key]
            elif status in (404, 405) and not _NO_SUCH_MODEL.search(response.capture.response):
                waiting = [each for each in later if each.url != route.url]
            else:
                return response._replace(hint=self._hint(status))
            errors.append(response)
        # The likeliest route's error is the one that explains a wrong URL.
        response = next(each for each in errors if each.capture.status == status)
        return response._replace(hint=self._hint(status))

    def _settle_on(self, route: Route) -> None:
        if route.url != self.name:
            structlog.get_logger().warning(
                "the model is not at the expected path", expected=self.name, found=route.url
            )
        self._routes = [route]

    def _hint(self, status: int) -> str:
        if status in (401, 403) and not self.key:
            return "no key was sent; name its variable with --api-key-env, or a judge's api_key_env"
        if status == 404 and "/" in self.model:
            return f"a URL gets the name as written: {self.model}"
        return ""

    async def _post(self, route: Route, messages: Messages, fields: Fields) -> Response:
        request = msgspec.json.encode(request_body(route.api, self.model, messages, fields))
        capture = Capture(id=str(uuid.uuid4()), time=time.time(), api=route.api, request=request)
        self._session = self._session or aiohttp.ClientSession(
            connector=aiohttp.TCPConnector(limit=0, ssl=self._tls), timeout=self._timeout
        )
        try:
            async with self._session.post(
                URL(route.url, encoded=True),
                data=aiohttp.BytesPayload(request, content_type="application/json"),
                headers=self._headers | route.headers(self.key),
                allow_redirects=False,
                proxy=self._proxy,
            ) as response:
                body = await response.read()
        except TimeoutError:
            return Response(replace(capture, ending="upstream_timeout"))
        except aiohttp.ClientError as error:
            cause = getattr(error, "strerror", None) or type(error).__name__
            return Response(
                replace(capture, ending="upstream_unreachable", response=cause.encode())
            )
        return Response(
            replace(
                capture, status=response.status, response=body, content_type=response.content_type
            ),
            response.headers.get("Retry-After", ""),
        )

    async def aclose(self) -> None:
        if self._session:
            await self._session.close()
            self._session = None


def routes(url: str, model: str, preferred: str = "") -> list[Route]:
    """Return the routes to try, the likeliest first. All have the URL's origin.

    A URL that ends in an API's path settles the API. Otherwise `preferred` is tried first.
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
    """Return the headers to try for the key. Gateways and Azure's Entra take a bearer token."""
    if api == "messages":
        return "x-api-key", _BEARER
    if version or _AZURE_HOST.search(host):
        return "api-key", _BEARER
    # Groq has this path too.
    return (_BEARER, "api-key") if "/openai/v1/" in path else (_BEARER,)
