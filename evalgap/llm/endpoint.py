"""The endpoint: calls one model with a rate limit and retries, and adjusts to what it accepts."""

import asyncio
import sys
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple, Protocol, Self

import stamina
import structlog
from msgspec.structs import replace
from pydantic import ByteSize

from evalgap.ingest.wire import assemble, parse_json
from evalgap.ingest.wire.json import as_count, as_object
from evalgap.llm.adjustments import LIMITS, THINKING_ROOM, Adjustments
from evalgap.llm.prices import cost_of, thinking_tokens
from evalgap.llm.retry import Backoff, CallLimitReached, Clock, Failure, Sleep, Throttle, failure_of
from evalgap.llm.transport import DEFAULT_LIMIT, Fields, Messages, Response, Transport
from evalgap.records import Capture, Transcript, Unreadable
from evalgap.records.capture import prompt_was_filtered
from evalgap.settings import Limits
from evalgap.settings.sections import Price

# The user's own limits apply when an exchange is stored.
_LIMITS = Limits(capture=ByteSize(sys.maxsize // 2))


class Completion(NamedTuple):
    """A model's answer to one request."""

    text: str
    """What a user would see, so without any reasoning."""
    cost: float | None
    """In dollars, including any reply that had to be asked for again."""
    capture: Capture = Capture(id="", time=0, api="chat")
    said: Transcript = Transcript()
    changes: tuple[str, ...] = ()
    """How the request that was sent differs from the one that was asked for."""

    @property
    def is_cut(self) -> bool:
        """Whether it ran out of room, which not every server says in its finish reason."""
        if not self.said.choices or (choice := self.said.choices[0]).refused:
            return False
        limit, used = self.said.decoding.get("max_tokens"), self.said.output_tokens
        if choice.finish_reason == "length" or (used and used == limit):
            return True
        thought = choice.reasoning or (used and limit and used > limit > 0)
        return bool(thought) and not (choice.text or choice.tool_calls)

    @property
    def tags(self) -> dict[str, str]:
        """The tags that record `changes` on a stored exchange."""
        return {"adjusted": ", ".join(self.changes)} if self.changes else {}


class Payer(Protocol):
    """A budget that calls are charged to."""

    async def pay_for(
        self, call: Callable[[], Awaitable[Completion]], estimate: float | None
    ) -> Completion:
        """Make the call and charge it, or raise a Failure if it cannot be afforded."""


@dataclass
class _PendingRequest:
    """One request, over all of its attempts."""

    messages: Messages
    fields: Fields
    own_limit: bool
    """Whether its token limit is evalgap's default, and not the user's."""
    pay: Callable[[Callable[[], Awaitable[Completion]]], Awaitable[Completion]]
    adjustments: Adjustments = field(default_factory=Adjustments)
    costs: list[float | None] = field(default_factory=list)

    @property
    def as_sent(self) -> tuple[Messages, Fields]:
        return self.adjustments.apply(self.messages, self.fields)

    def change_to(self, adjustments: Adjustments | None) -> bool:
        """Adopt these adjustments and return True, unless they would send the same request."""
        if not adjustments or adjustments.apply(self.messages, self.fields) == self.as_sent:
            return False
        self.adjustments = adjustments
        return True


class Endpoint:
    """One model, reached through a transport."""

    def __init__(
        self,
        transport: Transport,
        fields: Fields,
        *,
        default_limit: int | None = None,
        price: Price | None = None,
        per_minute: float | None = None,
        clock: Clock = time.monotonic,
        sleep: Sleep = asyncio.sleep,
    ) -> None:
        """`fields` go in every request, and one that is None is left out.

        `default_limit` is the token limit for requests that name none.
        """
        self.model = transport.model
        self.calls = 0
        """Requests so far. One that is tried again counts each time."""
        self.max_calls: int | None = None
        self.cost: float | None = None
        """In dollars so far. None if the model's price is not known."""
        self.changes: list[str] = []
        """Every change that a request has needed so far."""
        self._transport = transport
        self._fields = fields
        self._default_limit = default_limit
        self._own_price = price
        self._price = price or transport.price
        self._throttle = Throttle(per_minute, clock, sleep)
        self._adjustments = Adjustments()
        self._expected_thinking = thinking_tokens(self.model, fields)
        self._answers = self._written = 0

    @property
    def name(self) -> str:
        return self._transport.name

    def typical_cost(self, read: float, answer_tokens: int) -> float | None:
        """Return the dollars that one call costs, or None if the price is not known.

        It assumes the expected thinking, or the mean output so far if that is more.
        """
        observed = self._written / max(self._answers, 1)
        return cost_of(self._price, read, max(answer_tokens + self._expected_thinking, observed))

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.aclose()

    async def aclose(self) -> None:
        await self._transport.aclose()

    async def ask(
        self,
        messages: Messages,
        fields: Fields | None = None,
        *,
        readable: Callable[[str], bool] | None = None,
        payer: Payer | None = None,
        estimate: float | None = None,
        retries: bool = True,
    ) -> Completion:
        """Send a request and return its answer. Raises Failure, or CallLimitReached.

        The endpoint's own fields override `fields`. With `readable`, the reply must be finished and
        its text must pass that test. A `payer` is charged for each call, given `estimate`. Only the
        worker has one, and it does not wait out a rate limit here, because its samples wait in the
        spool.
        """
        given = {**(fields or {}), **self._fields}
        wanted = {name: value for name, value in given.items() if value is not None}
        own_limit = not any(name in given for name in LIMITS)
        if limit := own_limit and self._limit():
            wanted["max_tokens"] = limit
        pay = partial(payer.pay_for, estimate=estimate) if payer else lambda call: call()
        request = _PendingRequest(messages, wanted, own_limit, pay)
        backoff = Backoff(lambda: self._answers, waits_out_limits=not payer)
        try:
            async for attempt in stamina.retry_context(
                on=backoff, attempts=sys.maxsize if retries else 1, timeout=None
            ):
                with attempt:
                    completion = await self._attempt(request)
                    if readable:
                        _check(completion, readable)
        except Failure as failure:
            failure.cost = total(*request.costs)
            raise
        return completion._replace(cost=total(*request.costs))

    def _limit(self) -> int | None:
        limit = self._default_limit or (self._transport.needs_limit and DEFAULT_LIMIT)
        return limit + THINKING_ROOM[0] * bool(self._expected_thinking) if limit else None

    async def _attempt(self, request: _PendingRequest) -> Completion:
        """Send the request, and resend it at once for as long as an adjustment may help."""
        request.adjustments = self._adjustments.merged(request.adjustments)
        while True:
            messages, fields = request.as_sent
            try:
                completion = await request.pay(partial(self._send, messages, fields))
            except Failure as failure:
                adjusted = request.adjustments.after_refusal(
                    failure, fields, own_limit=request.own_limit
                )
                if not request.change_to(adjusted):
                    raise
                continue
            request.costs.append(completion.cost)
            # A limit that the user chose bounds the answer, so only thinking gets more.
            needs_room = completion.is_cut and (request.own_limit or not completion.text.strip())
            if not (needs_room and request.change_to(request.adjustments.with_more_room())):
                return completion._replace(changes=self._remember(request))

    def _remember(self, request: _PendingRequest) -> tuple[str, ...]:
        """Keep the adjustments that led to an answer, log each once, and return them."""
        self._adjustments = self._adjustments.merged(request.adjustments)
        changes = request.adjustments.describe(request.messages, request.fields)
        for change in changes:
            if change not in self.changes:
                self.changes.append(change)
                structlog.get_logger().warning(
                    "requests are adjusted to suit the model", model=self.model, change=change
                )
        return changes

    async def _send(self, messages: Messages, fields: Fields) -> Completion:
        if self.calls == self.max_calls:
            raise CallLimitReached
        self.calls += 1
        await self._throttle.wait()
        response = await self._transport.send(messages, fields)
        capture = replace(response.capture, duration=time.time() - response.capture.time)
        if not prompt_was_filtered(capture.status, capture.response) and (
            failure := failure_of(response, messages, self._transport.key)
        ):
            self._throttle.hold(failure.retry_after)
            raise failure
        try:
            said = assemble(capture, _LIMITS)
        except Unreadable as error:
            said = Transcript(error=error.reason)
        cost = self._charge(response, said)
        return Completion(said.choices[0].text if said.choices else "", cost, capture, said)

    def _charge(self, response: Response, said: Transcript) -> float | None:
        read, written = said.input_tokens or 0, said.output_tokens or 0
        with suppress(ValueError):
            body = as_object(parse_json(response.capture.response, _LIMITS.json_depth))
            # Gemini and xAI bill thinking, but count it only in the total.
            in_all = as_count(as_object(body.get("usage")).get("total_tokens")) or 0
            written = max(written, in_all - read)
        self._answers += 1
        self._written += written
        cost = None if self._own_price else response.cost
        if cost is None and read:
            cost = cost_of(self._price, read, written)
        self.cost = total(self.cost, cost)
        return cost


def _check(completion: Completion, readable: Callable[[str], bool]) -> None:
    # Any part of a cut reply may be a draft: some models think with no opening tag.
    if completion.is_cut:
        raise Failure("out_of_room", "ran out of room before it had answered")
    if completion.said.error:
        raise Failure("unreachable_or_broken", "did not answer with a chat completion")
    if not readable(completion.text):
        if completion.said.choices[0].refused:
            raise Failure("bad_request", "refused the prompt, or its content filter did")
        raise Failure("unreadable", "gave a reply that could not be read")


def total(*costs: float | None) -> float | None:
    """Return the sum of the known costs, or None if none is known."""
    known = [cost for cost in costs if cost is not None]
    return sum(known) if known else None
