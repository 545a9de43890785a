"""One call to one model through litellm, with its failures reduced to kinds that quote nothing."""

import asyncio
import os
from contextlib import suppress
from typing import Any, NamedTuple

from evalgap.judges.llm.library import load_litellm, retry_after, route, status_of
from evalgap.judges.llm.questions import SCHEMA, Question
from evalgap.records import InputError
from evalgap.settings import Judge
from evalgap.settings.model import Price

# Room for a reasoning model to think before it answers.
_MAX_TOKENS = 2048
_TYPICAL_TOKENS = 600, 60


class Failure(Exception):
    """A call that gave no verdict. The provider's message is dropped: it may hold text or a key."""

    def __init__(self, kind: str, retry_after: float = 0) -> None:
        super().__init__(kind)
        self.kind = kind
        self.retry_after = retry_after


class Completion(NamedTuple):
    text: str
    cost: float | None


class Provider:
    def __init__(
        self, judge: Judge, schema: dict[str, Any] = SCHEMA, temperature: float = 0
    ) -> None:
        self._litellm = load_litellm()
        self._temperature = temperature
        self._timeout = judge.timeout
        self._route = _route(judge)
        self._price = judge.price
        self._format = {
            "type": "json_schema",
            "json_schema": {"name": "verdict", "strict": True, "schema": schema},
        }
        self._takes_schema = True
        self.typical_cost = self._cost(*_TYPICAL_TOKENS)
        """Of one call, in dollars. None if the model's price is not known."""

    async def complete(self, question: Question) -> Completion:
        if self._takes_schema:
            try:
                return await self._call(question, response_format=self._format)
            except Failure as failure:
                if failure.kind != "bad_request":
                    raise
        completion = await self._call(question)
        self._takes_schema = False
        return completion

    async def aclose(self) -> None:
        await self._litellm.close_litellm_async_clients()

    async def _call(self, question: Question, **options: Any) -> Completion:
        try:
            # litellm's own timeout is on silence, which a trickling server never reaches.
            async with asyncio.timeout(self._timeout):
                response = await self._litellm.acompletion(
                    messages=[
                        {"role": "system", "content": question.instructions},
                        {"role": "user", "content": question.material},
                    ],
                    temperature=self._temperature,
                    max_tokens=_MAX_TOKENS,
                    timeout=self._timeout,
                    num_retries=0,
                    max_retries=0,
                    drop_params=True,
                    **self._route,
                    **options,
                )
        except Exception as error:  # litellm lets its providers' own exceptions through.
            raise Failure(_kind(error), retry_after(error)) from None
        text = response.choices[0].message.content if response.choices else ""
        usage = getattr(response, "usage", None)
        if self._price and usage and usage.prompt_tokens:
            return Completion(text or "", self._cost(usage.prompt_tokens, usage.completion_tokens))
        return Completion(text or "", response._hidden_params.get("response_cost") or None)

    def _cost(self, read: int, written: int) -> float | None:
        return cost_of_call(self._route["model"], self._price, read, written)


def cost_of_call(model: str | None, price: Price | None, read: int, written: int) -> float | None:
    """In dollars, for so many tokens. `model` is as litellm names it."""
    if price:
        return (read * price.input + written * price.output) / 1e6
    # For a model that it does not know, litellm raises a bare Exception or gives 0.
    with suppress(Exception):
        return float(sum(load_litellm().cost_per_token(model, read, written))) or None
    return None


def _kind(error: Exception) -> str:
    match status_of(error):
        case 401 | 403:
            return "key_rejected"
        case 404:
            return "model_not_found"
        case 408:
            return "timeout"
        case 429:
            return "rate_limited"
        case 400 | 413 | 422:
            return "bad_request"
    return "unreachable_or_broken"


def _route(judge: Judge) -> dict[str, str | None]:
    key = None
    if judge.api_key_env and not (key := os.environ.get(judge.api_key_env)):
        raise InputError(f"judge {judge.model}: the variable that api_key_env names is not set")
    try:
        return route(judge.model, judge.url, key, own_server="MODEL@URL")
    except ValueError as error:
        raise InputError(f"judge {judge.model}: {error}") from None
