"""Calls a model at a URL. It sends no credential but the given key, and follows no redirect."""

import re
import time
import uuid
from collections.abc import Mapping
from pathlib import Path
from urllib.request import getproxies, proxy_bypass

import aiohttp
import msgspec
import structlog
from msgspec.structs import replace
from yarl import URL

from evalgap.llm.prices import listed_price
from evalgap.llm.routes import Fields, Messages, Response, Route, request_body, routes
from evalgap.records import Capture
from evalgap.settings.fields import trusting

_CONNECT_SECONDS = 10
_NO_SUCH_MODEL = re.compile(rb"model_not_found|DeploymentNotFound|model.{1,200}does not exist")


class HttpTransport:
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
        """Until one route has answered, a path that is not found leads to the next path, and a
        rejected key to the next header.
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
