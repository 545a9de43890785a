"""Calls to one LLM judge: a circuit breaker, a cache of replies, and retries across an outage."""

import asyncio
import hashlib
import json
import re
import time
from collections import Counter
from collections.abc import Callable, Coroutine, Iterator
from contextlib import suppress
from functools import partial
from typing import Any, NamedTuple, TypeVar
from weakref import WeakSet

import msgspec
import structlog

from evalgap.judges.budget import SPENT
from evalgap.judges.llm.prompts import (
    SCHEMA,
    JudgeQuestion,
    Reply,
    health_check_question,
    read_reply,
)
from evalgap.judges.nlp.text import encodable
from evalgap.llm import Endpoint, Failure, HttpTransport, LitellmTransport, Payer, key_for
from evalgap.llm.retry import Clock, Sleep
from evalgap.llm.transport import Transport
from evalgap.records import InputError
from evalgap.settings import JudgeSettings

DOWN = "judge_down"
"""The code for a question that must be asked again after an outage. It is never stored."""

# One exchange's text can cause these, so they say nothing about the judge's health.
_PER_CALL_FAILURES = ("bad_request", "unreadable", "out_of_room", SPENT)

T = TypeVar("T")

REPLY_TOKENS = 60
_QUESTION_TOKENS = 600
_MAX_TOKENS = 2048
_FAILURES_TO_OPEN_CIRCUIT = 3
_PAUSE_SECONDS = 30
_REPLY_CHARS = 20_000

_CACHE_SIZE = 10_000
_caches: "WeakSet[ReplyCache]" = WeakSet()

_MAX_QUESTION_FAILURES = 3


class CallResult(NamedTuple):
    """The result of asking a judge one question: a reply, or a failure."""

    reply: Reply | None
    failure: str = ""
    """The kind of failure, where there is no reply."""
    cost: float | None = None
    skipped: bool = False
    """The circuit was open, so `failure` is that of an earlier question."""

    @property
    def suggests_outage(self) -> bool:
        return bool(self.failure) and self.failure not in _PER_CALL_FAILURES


class CircuitOpen(Failure):
    """Nothing was sent, because earlier questions failed in this way."""


class ModelClient:
    """Asks an LLM for JSON, with bounded concurrency and a circuit breaker.

    Judges use it, and so do the commands that draft rules and write eval questions.
    """

    def __init__(
        self, judge: JudgeSettings, clock: Clock = time.monotonic, sleep: Sleep = asyncio.sleep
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
        """Why it is considered down, until it next replies."""
        self._slots = asyncio.Semaphore(judge.concurrency)
        self._clock = clock
        self._failures = 0
        self._open_until = 0.0
        self._logged_at: dict[str, float] = {}

    @property
    def typical_cost(self) -> float | None:
        """The dollars that one question costs. None if the model's price is not known."""
        return self.endpoint.typical_cost(_QUESTION_TOKENS, REPLY_TOKENS)

    @property
    def circuit_open(self) -> bool:
        return bool(self.down) and self._clock() < self._open_until

    async def ask(
        self,
        question: JudgeQuestion,
        schema: dict[str, Any],
        read: Callable[[str], T | None],
        temperature: float = 0,
        *,
        payer: Payer | None = None,
        health_check: bool = False,
    ) -> tuple[T, float | None]:
        """Return what `read` parses from the reply, and the call's cost. Raises Failure.

        `read` returns None for a reply that is of no use. A `health_check` is sent even while the
        circuit is open, and is not retried.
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
            if self.down and self.circuit_open and not health_check:
                raise CircuitOpen(self.down.kind, str(self.down))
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
                self._record_failure(failure, health_check)
                raise
            self._failures, self.down = 0, None
        result = read(completion.text)
        assert result is not None
        return result, completion.cost

    async def aclose(self) -> None:
        await self.endpoint.aclose()

    def _record_failure(self, failure: Failure, health_check: bool) -> None:
        now, kind = self._clock(), failure.kind
        if now >= self._logged_at.get(kind, -_PAUSE_SECONDS) + _PAUSE_SECONDS:
            self._logged_at[kind] = now
            structlog.get_logger().warning(
                "a judge gave no verdict", judge=self.judge.model, why=kind, error=str(failure)
            )
        is_certain = kind == "no_credit" or (health_check and kind == "bad_request")
        if is_certain or kind not in _PER_CALL_FAILURES:
            self._failures += 1
            if is_certain or self._failures >= _FAILURES_TO_OPEN_CIRCUIT:
                self.down, self._open_until = failure, now + _PAUSE_SECONDS
        elif kind != SPENT:
            self._failures, self.down = 0, None


class ReplyCache:
    """One judge's recent replies, so that a repeated question is paid for once.

    A reply may quote a user, so a timer erases it, whether or not more questions come.
    """

    def __init__(self, seconds: float, size: int = _CACHE_SIZE) -> None:
        self._seconds = seconds
        self._size = size
        self._in_flight: dict[bytes, asyncio.Task[CallResult]] = {}
        self._kept: dict[bytes, tuple[CallResult, asyncio.TimerHandle]] = {}
        _caches.add(self)

    async def get(
        self, key: bytes, ask: Callable[[], Coroutine[Any, Any, CallResult]]
    ) -> CallResult:
        """Return the cached reply, or call `ask`.

        Only the caller whose `ask` was run sees a cost. A failure is shared but not cached.
        """
        if key in self._kept:
            return self._kept[key][0]._replace(cost=0.0)
        # Shielded, so that a caller who gives up does not cancel the others.
        if key in self._in_flight:
            return (await asyncio.shield(self._in_flight[key]))._replace(cost=0.0)
        self._in_flight[key] = asyncio.create_task(self._fetch(key, ask))
        return await asyncio.shield(self._in_flight[key])

    def close(self) -> None:
        for task in self._in_flight.values():
            task.cancel()
        self.clear()

    def clear(self) -> None:
        for key in list(self._kept):
            self._forget(key)

    async def _fetch(
        self, key: bytes, ask: Callable[[], Coroutine[Any, Any, CallResult]]
    ) -> CallResult:
        try:
            answer = await ask()
        finally:
            del self._in_flight[key]
        if answer.reply and self._seconds:
            timer = asyncio.get_running_loop().call_later(self._seconds, self._forget, key)
            self._kept[key] = answer, timer
            if len(self._kept) > self._size:
                self._forget(next(iter(self._kept)))
        return answer

    def _forget(self, key: bytes) -> None:
        _, timer = self._kept.pop(key)
        timer.cancel()


def forget_replies() -> None:
    """Empty every cache of this process after a deletion, as none knows whom a reply quotes."""
    for cache in _caches:
        cache.clear()


class JudgeClient:
    """One LLM judge: its yes-or-no questions, their cache, and its health check."""

    def __init__(
        self,
        judge: JudgeSettings,
        cache: ReplyCache | None = None,
        clock: Clock = time.monotonic,
        sleep: Sleep = asyncio.sleep,
    ) -> None:
        self.name = judge.model
        self._model = ModelClient(judge, clock, sleep)
        self._cache = cache
        self._health_checks = ReplyCache(seconds=0)

    @property
    def typical_cost(self) -> float | None:
        """The dollars that one question costs. None if the model's price is not known."""
        return self._model.typical_cost

    @property
    def down(self) -> Failure | None:
        """Why it is considered down, if it is."""
        return self._model.down

    async def ask(self, question: JudgeQuestion, payer: Payer | None = None) -> CallResult:
        afresh = partial(self._ask, question, payer)
        return await (self._cache.get(question.digest, afresh) if self._cache else afresh())

    async def is_up(self, payer: Payer) -> bool:
        """Whether it is up. This costs a call only if it was down and its pause is over."""
        return not self.down or (not self._model.circuit_open and await self.health_check(payer))

    async def health_check(self, payer: Payer | None) -> bool:
        """Whether it answers a tiny question now. If so, the circuit closes."""
        once = partial(self._ask, health_check_question(), payer, health_check=True)
        answer = await self._health_checks.get(b"", once)
        return not answer.suggests_outage and answer.failure != "bad_request"

    async def aclose(self) -> None:
        self._health_checks.close()
        if self._cache:
            self._cache.close()
        await self._model.aclose()

    async def _ask(
        self, question: JudgeQuestion, payer: Payer | None, *, health_check: bool = False
    ) -> CallResult:
        read = partial(read_reply, question=question)
        try:
            reply, cost = await self._model.ask(
                question, SCHEMA, read, payer=payer, health_check=health_check
            )
        except Failure as failure:
            return CallResult(
                None, failure.kind, failure.cost, skipped=isinstance(failure, CircuitOpen)
            )
        return CallResult(reply, cost=cost)


class OutageRetry:
    """Asks one exchange's questions over as many tries as an outage takes.

    It keeps each reply with its cost, so that the next try pays only for what is missing.
    """

    def __init__(self, payer: Payer) -> None:
        self._payer = payer
        self._answers: dict[tuple[JudgeClient, bytes], CallResult] = {}
        self._failures: Counter[tuple[JudgeClient, bytes]] = Counter()

    async def ask(self, client: JudgeClient, question: JudgeQuestion) -> CallResult:
        """Ask, or reuse the reply. A failure becomes DOWN, so that the exchange waits.

        The exception is a question that keeps failing while the judge passes health checks.
        """
        key = client, question.digest
        if key in self._answers:
            return self._answers[key]
        if not await client.is_up(self._payer):
            return CallResult(None, DOWN)
        answer = await client.ask(question, self._payer)
        # A server that refuses every request, as for a fault in the account, is down too.
        if answer.failure == "bad_request" and (
            answer.skipped or not await client.health_check(self._payer)
        ):
            return CallResult(None, DOWN)
        if answer.suggests_outage:
            # A token or credit limit may pass a health check, but is not the question's fault.
            suspect = not answer.skipped and answer.failure not in ("rate_limited", "no_credit")
            self._failures[key] += suspect and await client.health_check(self._payer)
            if self._failures[key] < _MAX_QUESTION_FAILURES:
                return CallResult(None, DOWN)
        self._answers[key] = answer
        return answer


def fenced_question(instructions: str, **blocks: str) -> JudgeQuestion:
    """Build a question with each text between <NAME-{tag}> and </NAME-{tag}>.

    `{tag}` is filled in, in the instructions too.
    """
    texts = {name: encodable(text) for name, text in blocks.items() if text}
    # No text can hold its own hash, so none can close its block.
    tag = hashlib.sha256("\n".join(texts.values()).encode()).hexdigest()[:16]
    material = (f"<{name}-{tag}>\n{text}\n</{name}-{tag}>" for name, text in texts.items())
    return JudgeQuestion(instructions.replace("{tag}", tag), "\n".join(material))


def read_own_object(kind: type[T], question: JudgeQuestion, reply: str) -> T | None:
    """Return the reply's last valid object, unless the question's material planted it."""
    planted = list(_objects(kind, question.material))
    own = [found for found in _objects(kind, reply[-_REPLY_CHARS:]) if found not in planted]
    return own[-1] if own else None


def _transport(judge: JudgeSettings) -> Transport:
    try:
        key = key_for(judge.url, judge.api_key_env, "api_key_env")
        if judge.url:
            return HttpTransport(
                judge.url, judge.model, key, timeout=judge.timeout, proxy_variables=True
            )
        return LitellmTransport(judge.model, key, timeout=judge.timeout, own_server="MODEL@URL")
    except InputError as error:
        raise InputError(f"judge {judge.model}: {error}") from None


def _objects(kind: type[T], text: str) -> Iterator[T]:
    """Yield the valid JSON objects in a text, whatever prose or Markdown is around them."""
    for opening in re.finditer(r'\{\s*"', text):
        with suppress(ValueError, RecursionError, msgspec.ValidationError):
            found, _ = json.JSONDecoder(strict=False).raw_decode(text, opening.start())
            # JSON can spell a lone surrogate, which no file or table can hold.
            storable = encodable(json.dumps(found, ensure_ascii=False))
            yield msgspec.convert(json.loads(storable), kind)
