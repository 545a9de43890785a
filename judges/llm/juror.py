"""One LLM judge: its yes-or-no questions, their cache, and its health check."""

import asyncio
import time
from functools import partial

from evalgap.judges.llm.answer import Answer
from evalgap.judges.llm.cache import ReplyCache
from evalgap.judges.llm.caller import Caller, Paused
from evalgap.judges.llm.questions import SCHEMA, Question, read_reply, trial
from evalgap.llm import Failure, Payer
from evalgap.llm.retry import Clock, Sleep
from evalgap.settings import Judge


class Juror:
    def __init__(
        self,
        judge: Judge,
        cache: ReplyCache | None = None,
        clock: Clock = time.monotonic,
        sleep: Sleep = asyncio.sleep,
    ) -> None:
        self.name = judge.model
        self._caller = Caller(judge, clock, sleep)
        self._cache = cache
        self._trials = ReplyCache(seconds=0)

    @property
    def typical_cost(self) -> float | None:
        """Of one question, in dollars. None if the model's price is not known."""
        return self._caller.typical_cost

    @property
    def down(self) -> Failure | None:
        """Why it is taken to be down, if it is."""
        return self._caller.down

    async def ask(self, question: Question, payer: Payer | None = None) -> Answer:
        afresh = partial(self._ask, question, payer)
        return await (self._cache.get(question.digest, afresh) if self._cache else afresh())

    async def is_up(self, payer: Payer) -> bool:
        """Costs no call, unless the judge was down and its pause is over."""
        return not self.down or (not self._caller.is_paused and await self.passes_trial(payer))

    async def passes_trial(self, payer: Payer) -> bool:
        """Whether it answers a tiny question now. If so, its pause is over."""
        once = partial(self._ask, trial(), payer, health_check=True)
        answer = await self._trials.get(b"", once)
        return not answer.suggests_outage and answer.failure != "bad_request"

    async def aclose(self) -> None:
        self._trials.close()
        if self._cache:
            self._cache.close()
        await self._caller.aclose()

    async def _ask(
        self, question: Question, payer: Payer | None, *, health_check: bool = False
    ) -> Answer:
        read = partial(read_reply, question=question)
        try:
            reply, cost = await self._caller.ask(
                question, SCHEMA, read, payer=payer, health_check=health_check
            )
        except Failure as failure:
            return Answer(None, failure.kind, failure.cost, skipped=isinstance(failure, Paused))
        return Answer(reply, cost=cost)
