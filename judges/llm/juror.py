"""One LLM judge: bounded concurrency, bounded retries, and a rest when it is down."""

import asyncio
import time
from collections.abc import Callable
from typing import NamedTuple

import stamina
import structlog

from evalgap.judges.llm.provider import Failure, Provider
from evalgap.judges.llm.questions import Question, Reply, read_reply
from evalgap.settings import Judge

_ATTEMPTS = 3
_FAILURES_BEFORE_REST = 3
_REST_SECONDS = 30
_TRANSIENT = ("timeout", "rate_limited", "unreachable_or_broken", "unreadable")
# These can come of one exchange's text, so they say nothing of the judge's health.
_OF_ONE_CALL = ("bad_request", "unreadable")


class Answer(NamedTuple):
    reply: Reply | None
    failure: str = ""
    """The kind of failure, where there is no reply."""
    cost: float | None = None


class Juror:
    def __init__(self, judge: Judge, clock: Callable[[], float] = time.monotonic) -> None:
        self.name = judge.model
        self._provider = Provider(judge)
        self._slots = asyncio.Semaphore(judge.concurrency)
        self._clock = clock
        self._failures = 0
        self._last_failure = ""
        self._rests_until = 0.0
        self._logged_at: dict[str, float] = {}
        # stamina would log each retry, and to stdout if nobody has set up logging.
        stamina.instrumentation.set_on_retry_hooks([])

    async def ask(self, question: Question) -> Answer:
        async with self._slots:
            if self._clock() < self._rests_until:
                return Answer(None, self._last_failure)
            answer = await self._persist(question)
            self._note(answer.failure)
            return answer

    async def aclose(self) -> None:
        await self._provider.aclose()

    async def _persist(self, question: Question) -> Answer:
        costs = []
        try:
            async for attempt in stamina.retry_context(
                on=self._worth_retrying, attempts=_ATTEMPTS, timeout=None, wait_initial=0.5
            ):
                with attempt:
                    completion = await self._provider.complete(question)
                    costs.append(completion.cost)
                    if not (reply := read_reply(completion.text, question)):
                        raise Failure("unreadable")
        except Failure as failure:
            return Answer(None, failure.kind, total(*costs))
        return Answer(reply, cost=total(*costs))

    def _worth_retrying(self, error: BaseException) -> bool:
        transient = isinstance(error, Failure) and error.kind in _TRANSIENT
        return transient and self._failures < _FAILURES_BEFORE_REST

    def _note(self, failure: str) -> None:
        now = self._clock()
        if failure and now >= self._logged_at.get(failure, -_REST_SECONDS) + _REST_SECONDS:
            self._logged_at[failure] = now
            structlog.get_logger().warning("a judge gave no verdict", judge=self.name, why=failure)
        if not failure or failure in _OF_ONE_CALL:
            self._failures = 0
            return
        self._failures += 1
        if self._failures >= _FAILURES_BEFORE_REST:
            self._last_failure, self._rests_until = failure, now + _REST_SECONDS


def total(*costs: float | None) -> float | None:
    """A sum that stays unknown if no part is known."""
    known = [cost for cost in costs if cost is not None]
    return sum(known) if known else None
