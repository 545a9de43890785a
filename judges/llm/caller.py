"""One LLM judge or writer: bounded concurrency, and a pause when it is down."""

import asyncio
import hashlib
import json
import re
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any, TypeVar

import msgspec
import structlog

from evalgap.judges.llm.answer import OF_ONE_CALL, SPENT
from evalgap.judges.llm.questions import Question
from evalgap.judges.text import encodable
from evalgap.llm import Endpoint, Failure, HttpTransport, LitellmTransport, Payer, key_for
from evalgap.llm.retry import Clock, Sleep
from evalgap.llm.transport import Transport
from evalgap.records import InputError
from evalgap.settings import Judge

T = TypeVar("T")

REPLY_TOKENS = 60
_QUESTION_TOKENS = 600
_MAX_TOKENS = 2048
_FAILURES_BEFORE_PAUSE = 3
_PAUSE_SECONDS = 30
_REPLY_CHARS = 20_000


class Paused(Failure):
    """Nothing was sent, because earlier questions failed in this way."""


class Caller:
    def __init__(
        self, judge: Judge, clock: Clock = time.monotonic, sleep: Sleep = asyncio.sleep
    ) -> None:
        """Raises InputError if the model cannot be called."""
        self.judge = judge
        self.endpoint = Endpoint(
            _transport(judge),
            judge.params,
            default_limit=_MAX_TOKENS,
            price=judge.price,
            per_minute=judge.requests_per_minute,
            clock=clock,
            sleep=sleep,
        )
        self.down: Failure | None = None
        """Why it is taken to be down, until it next replies."""
        self._slots = asyncio.Semaphore(judge.concurrency)
        self._clock = clock
        self._failures = 0
        self._paused_until = 0.0
        self._logged_at: dict[str, float] = {}

    @property
    def typical_cost(self) -> float | None:
        """Of one question, in dollars. None if the model's price is not known."""
        return self.endpoint.typical_cost(_QUESTION_TOKENS, REPLY_TOKENS)

    @property
    def is_paused(self) -> bool:
        return bool(self.down) and self._clock() < self._paused_until

    async def ask(
        self,
        question: Question,
        schema: dict[str, Any],
        read: Callable[[str], T | None],
        temperature: float = 0,
        *,
        payer: Payer | None = None,
        health_check: bool = False,
    ) -> tuple[T, float | None]:
        """What `read` makes of the reply, and its cost. Raises Failure.

        `read` gives None for a reply that is of no use. A `health_check` is sent even during a
        pause, and is not retried.
        """
        messages = [
            {"role": "system", "content": question.instructions},
            {"role": "user", "content": question.material},
        ]
        form = {"name": "verdict", "strict": True, "schema": schema}
        fields = {
            "temperature": temperature,
            "response_format": {"type": "json_schema", "json_schema": form},
        }
        async with self._slots:
            if self.down and self.is_paused and not health_check:
                raise Paused(self.down.kind, str(self.down))
            try:
                completion = await self.endpoint.ask(
                    messages,
                    fields,
                    readable=lambda text: read(text) is not None,
                    payer=payer,
                    estimate=self.typical_cost,
                    retries=not (health_check or self.down),
                )
            except Failure as failure:
                self._note(failure, health_check)
                raise
            self._failures, self.down = 0, None
        result = read(completion.text)
        assert result is not None
        return result, completion.cost

    async def aclose(self) -> None:
        await self.endpoint.aclose()

    def _note(self, failure: Failure, health_check: bool) -> None:
        now, kind = self._clock(), failure.kind
        if now >= self._logged_at.get(kind, -_PAUSE_SECONDS) + _PAUSE_SECONDS:
            self._logged_at[kind] = now
            structlog.get_logger().warning(
                "a judge gave no verdict", judge=self.judge.model, why=kind, error=str(failure)
            )
        is_certain = kind == "no_credit" or (health_check and kind == "bad_request")
        if is_certain or kind not in OF_ONE_CALL:
            self._failures += 1
            if is_certain or self._failures >= _FAILURES_BEFORE_PAUSE:
                self.down, self._paused_until = failure, now + _PAUSE_SECONDS
        elif kind != SPENT:
            self._failures, self.down = 0, None


def _transport(judge: Judge) -> Transport:
    try:
        key = key_for(judge.url, judge.api_key_env, "api_key_env")
        if judge.url:
            return HttpTransport(
                judge.url, judge.model, key, timeout=judge.timeout, proxy_variables=True
            )
        return LitellmTransport(judge.model, key, timeout=judge.timeout, own_server="MODEL@URL")
    except InputError as error:
        raise InputError(f"judge {judge.model}: {error}") from None


def fenced(instructions: str, **blocks: str) -> Question:
    """Each text goes between <NAME-{tag}> and </NAME-{tag}>, and `{tag}` is filled in."""
    texts = {name: encodable(text) for name, text in blocks.items() if text}
    # No text can hold its own hash, so none can close its block.
    tag = hashlib.sha256("\n".join(texts.values()).encode()).hexdigest()[:16]
    material = (f"<{name}-{tag}>\n{text}\n</{name}-{tag}>" for name, text in texts.items())
    return Question(instructions.replace("{tag}", tag), "\n".join(material))


def own_object(kind: type[T], question: Question, reply: str) -> T | None:
    """The reply's last valid object that the question's material does not also hold."""
    planted = list(_objects(kind, question.material))
    own = [found for found in _objects(kind, reply[-_REPLY_CHARS:]) if found not in planted]
    return own[-1] if own else None


def _objects(kind: type[T], text: str) -> Iterator[T]:
    """Whatever prose or Markdown fence is around them."""
    for opening in re.finditer(r'\{\s*"', text):
        with suppress(ValueError, RecursionError, msgspec.ValidationError):
            found, _ = json.JSONDecoder(strict=False).raw_decode(text, opening.start())
            # JSON can spell a lone surrogate, which no file or table can hold.
            storable = encodable(json.dumps(found, ensure_ascii=False))
            yield msgspec.convert(json.loads(storable), kind)
