"""Calls a provider's model through litellm, at the provider's own address."""

import asyncio
import functools
import gc
import os
import time
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from typing import Any

import msgspec
from msgspec.structs import replace

from evalgap.llm.prices import listed_price
from evalgap.llm.transport import Fields, Messages, Response, request_body
from evalgap.records import Capture, InputError
from evalgap.settings.sections import Price

# The HTTP responses that litellm has had during the current call.
_responses: ContextVar[list[Any] | None] = ContextVar("responses", default=None)


class LitellmTransport:
    needs_limit = False

    def __init__(self, model: str, key: str, *, timeout: float, own_server: str) -> None:
        """Raises InputError now, and not on the first call, for an unknown provider or no key.

        `own_server` says how this caller's user would name a server.
        """
        self.name = self.model = model
        self.key = key
        self._timeout = timeout
        self._litellm = load_litellm()
        try:
            self._litellm.get_llm_provider(model)
        except self._litellm.BadRequestError:
            raise InputError(
                f"unknown provider. Write PROVIDER/MODEL, or {own_server} for a server"
            ) from None
        unset = self._litellm.validate_environment(model)["missing_keys"]
        if not key and (missing := [name for name in unset if name.endswith("_API_KEY")]):
            raise InputError(f"needs a key; set {missing[0]}")
        self.price = listed_price(model) or self._inferred_price()

    async def send(self, messages: Messages, fields: Fields) -> Response:
        body = request_body("chat", self.model, messages, fields)
        request = msgspec.json.encode(body)
        capture = Capture(id=str(uuid.uuid4()), time=time.time(), api="chat", request=request)
        own = {"stream": False, "timeout": self._timeout, "num_retries": 0, "max_retries": 0}
        responses: list[Any] = []
        token = _responses.set(responses)
        try:
            # litellm's own timeout is on silence, which a trickling server never reaches.
            async with asyncio.timeout(self._timeout):
                result = await self._litellm.acompletion(
                    **body | own | {"api_key": self.key or None}
                )
        except (TimeoutError, self._litellm.Timeout):
            return Response(replace(capture, ending="upstream_timeout"))
        except Exception as error:  # litellm lets its providers' own exceptions through.
            return self._failed(capture, error, responses[-1] if responses else None)
        finally:
            _responses.reset(token)
        answer = result.model_dump_json(exclude_none=True, warnings=False).encode()
        cost = result._hidden_params.get("response_cost") or None
        return Response(replace(capture, status=200, response=answer), cost=cost)

    async def aclose(self) -> None:
        """Close the clients of every transport, since litellm shares them."""
        await self._litellm.close_litellm_async_clients()

    def _inferred_price(self) -> Price | None:
        """Ask litellm for a price. It knows some unlisted names, such as regional ones."""
        # For a model that it does not know, litellm raises a bare Exception or gives 0.
        with suppress(Exception):
            read, written = self._litellm.cost_per_token(self.model, 1000, 1000)
            return Price(input=1000 * read, output=1000 * written) if read or written else None
        return None

    def _failed(self, capture: Capture, error: Exception, raw: Any) -> Response:
        """Return the provider's own response if there was one, as litellm's errors lose codes."""
        # httpx raises a RuntimeError for a body that was not read.
        with suppress(RuntimeError):
            if raw is not None:
                failed = replace(capture, status=raw.status_code, response=raw.content)
                return Response(failed, raw.headers.get("retry-after", ""))
        refused = isinstance(error, self._litellm.UnsupportedParamsError)
        status = 400 if refused else getattr(error, "status_code", 500)
        text = str(error).partition("Traceback")[0]
        return Response(replace(capture, status=status, response=text.encode(errors="replace")))


@functools.cache
def load_litellm() -> Any:
    """Import litellm on first use, as it takes seconds. Stop it calling out or reading `.env`."""
    os.environ["LITELLM_OFFLINE_MODE"] = "true"
    os.environ["LITELLM_LOCAL_MODEL_COST_MAP"] = "True"
    os.environ["LITELLM_MODE"] = "PRODUCTION"
    with _frozen_for_gc():
        import litellm

    litellm.disable_hf_tokenizer_download = True
    litellm.suppress_debug_info = True
    _intercept_httpx()
    return litellm


def _intercept_httpx() -> None:
    """Within our calls, follow no redirect and keep each response.

    litellm makes many clients and has no switch for redirects, and httpx takes headers such as
    `x-api-key` along to another host.
    """
    import httpx

    send = httpx.AsyncClient.send

    @functools.wraps(send)
    async def intercepted(client: Any, request: Any, **options: Any) -> Any:
        if (responses := _responses.get()) is None:
            return await send(client, request, **options)
        options["follow_redirects"] = False
        responses.append(await send(client, request, **options))
        return responses[-1]

    httpx.AsyncClient.send = intercepted  # type: ignore[method-assign, assignment]


@contextmanager
def _frozen_for_gc() -> Iterator[None]:
    """Hide new objects from the collector, which would spend two seconds on litellm's classes."""
    collecting = gc.isenabled()
    gc.disable()
    try:
        yield
        gc.freeze()
    finally:
        if collecting:
            gc.enable()
