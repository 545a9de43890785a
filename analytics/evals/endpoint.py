"""Asks an OpenAI-compatible endpoint, and returns what the proxy would have captured."""

import re
import time
import uuid
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any, Self

import aiohttp
import msgspec
import stamina
from msgspec.structs import replace
from yarl import URL

from evalgap.records import Capture, Message
from evalgap.settings import Upstream
from evalgap.settings.tls import trusting

_ATTEMPTS = 4
_DEFAULT_TIMEOUT = 600
_LONGEST_WAIT = 60.0


class Failed(Exception):
    """No answer came. The message is for the terminal, and is never stored."""

    def __init__(self, message: str, capture: Capture, retry_after: float | None = None) -> None:
        super().__init__(message)
        self.capture = capture
        self.retry_after = retry_after

    @property
    def may_pass(self) -> bool:
        status = self.capture.status
        return status in (0, 408, 409, 429) or status >= 500


class Endpoint:
    def __init__(
        self,
        upstream: Upstream,
        api_key: str,
        parameters: Mapping[str, Any],
        headers: Mapping[str, str],
    ) -> None:
        """`parameters` go in each request's body, the model among them."""
        versioned = re.search(r"/v\d\w*(/|$)", URL(upstream.url).path)
        self.url = f"{upstream.url}{'' if versioned else '/v1'}/chat/completions"
        self._parameters = parameters
        self._headers = headers
        self._api_key = api_key
        self._timeout = upstream.timeout or _DEFAULT_TIMEOUT
        self._tls = trusting(upstream.ca_file)

    async def __aenter__(self) -> Self:
        headers = {"Content-Type": "application/json", **self._headers}
        if self._api_key:
            headers["Authorization"] = f"Bearer {self._api_key}"
        self._session = aiohttp.ClientSession(
            connector=aiohttp.TCPConnector(limit=0, ssl=self._tls),
            timeout=aiohttp.ClientTimeout(total=self._timeout, sock_connect=10),
            headers=headers,
        )
        return self

    async def __aexit__(self, *_: object) -> None:
        await self._session.close()

    async def ask(self, messages: Sequence[Message]) -> Capture:
        """Raises Failed, after a few more tries if the failure may pass."""
        turns = [{"role": message.role, "content": message.content} for message in messages]
        body = msgspec.json.encode({**self._parameters, "messages": turns})
        retrying = stamina.retry(on=_backoff, attempts=_ATTEMPTS, timeout=None, wait_initial=0.5)
        return await retrying(self._post)(body)

    async def _post(self, body: bytes) -> Capture:
        capture = Capture(id=str(uuid.uuid4()), time=time.time(), api="chat", request=body)
        try:
            async with self._session.post(self.url, data=body, allow_redirects=False) as response:
                answer = await response.read()
        except TimeoutError:
            raise Failed(
                "gave no answer in time", replace(capture, ending="upstream_timeout")
            ) from None
        except aiohttp.ClientError as error:
            cause = getattr(error, "strerror", None) or type(error).__name__
            unreachable = replace(capture, ending="upstream_unreachable")
            raise Failed(f"cannot be reached: {cause}", unreachable) from None
        capture = replace(capture, status=response.status, duration=time.time() - capture.time)
        if response.status >= 300:
            retry_after = None
            with suppress(KeyError, ValueError):
                retry_after = float(response.headers["Retry-After"])
            raise Failed(f"answered {response.status}: {self._quote(answer)}", capture, retry_after)
        return replace(capture, response=answer, content_type=response.content_type)

    def _quote(self, answer: bytes) -> str:
        text = answer.decode(errors="replace")
        with suppress(msgspec.DecodeError, LookupError, TypeError):
            text = str(msgspec.json.decode(text)["error"]["message"])
        if self._api_key:
            text = text.replace(self._api_key, "[SECRET]")
        return " ".join(text.split())[:300]


def _backoff(error: BaseException) -> bool | float:
    if not isinstance(error, Failed) or not error.may_pass:
        return False
    wait = error.retry_after
    return min(wait, _LONGEST_WAIT) if wait and wait > 0 else True
