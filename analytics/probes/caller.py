"""Sends a probe's calls, has the answers judged blind to the arm, and stores them."""

import asyncio
from collections.abc import Callable, Sequence
from datetime import datetime

from msgspec.structs import replace

from evalgap.analytics.evals.endpoint import Endpoint, Failed, Spent
from evalgap.analytics.intake import Intake
from evalgap.analytics.probes.experiment import Answer
from evalgap.analytics.probes.trials import Call
from evalgap.analytics.store import Database
from evalgap.analytics.store.exchanges import Judged
from evalgap.analytics.store.forgotten import find_forgotten, taking_turns
from evalgap.analytics.store.probes import write_calls
from evalgap.analytics.store.threads import in_thread
from evalgap.judges.cascade import Cascade
from evalgap.records import Capture, InputError, Unavailable, Unreadable
from evalgap.settings import Settings

_FAILURES_IN_A_ROW = 20
_REJECTED_AT_THE_START = 5


class Caller:
    def __init__(
        self,
        settings: Settings,
        db: Database,
        cascade: Cascade,
        endpoint: Endpoint,
        *,
        deployment: str,
        probe: str,
        advance: Callable[[int], None],
    ) -> None:
        self._settings = settings
        self._db = db
        self._cascade = cascade
        self._endpoint = endpoint
        self._deployment = deployment
        self._probe = probe
        self._advance = advance
        self._intake = Intake(settings)
        self._unwritten: list[tuple[Judged, datetime]] = []
        self._answered = False
        self._failures = self._unjudged = self._reported = 0

    @property
    def calls(self) -> int:
        return self._endpoint.calls

    async def answer(self, calls: Sequence[Call]) -> Sequence[Answer | None]:
        answers: list[Answer | None] = [None] * len(calls)
        waiting = enumerate(calls)

        async def work(*, until_answered: bool = False) -> None:
            while not (until_answered and self._answered) and (item := next(waiting, None)):
                answers[item[0]] = await self._answer(item[1])

        try:
            # One at a time at first, so that a wrong URL, key or model costs one call.
            await work(until_answered=True)
            async with asyncio.TaskGroup() as tasks:
                for _ in range(self._settings.probe.concurrency):
                    tasks.create_task(work())
        except ExceptionGroup as group:
            raise group.exceptions[0] from None
        finally:
            batch, self._unwritten = self._unwritten, []
            await in_thread(self._db, lambda db: self._write(db, batch))
        return answers

    def _write(self, db: Database, batch: Sequence[tuple[Judged, datetime]]) -> None:
        """The prompts were read long ago, and may have been deleted since."""
        with taking_turns(self._settings):
            gone = find_forgotten(db, [(call, 0) for (call, _), _ in batch])
            write_calls(db, [each for each in batch if each[0][0].id not in gone], self._settings)

    async def _answer(self, call: Call) -> Answer | None:
        if not (capture := await self._ask(call)):
            return None
        try:
            exchange = self._intake.from_capture(
                replace(capture, deployment=self._deployment),
                "probe",
                run=self._probe,
                rule=call.prompt.rule,
                tags={"arm": call.arm, "of": call.prompt.exchange}
                | ({"system_of": call.system_of} if call.system_of else {}),
            )
        except Unreadable:
            return Answer(capture.id, None)
        said = exchange.transcript
        if capture.status == 200 and not self._answered:
            if said.error == "unreadable_response":
                raise InputError(f"{self._endpoint.name} did not answer with a chat completion")
            self._answered = True
        blind = replace(said, messages=call.prompt.messages, decoding=call.prompt.decoding)
        found = await self._cascade.judge(blind, deployment=self._deployment, rule=call.prompt.rule)
        self._unwritten.append(((exchange, found), call.quotes_until or exchange.time))
        if said.error:
            return Answer(exchange.id, None)
        verdict = found.verdicts[0]
        self._unjudged = self._unjudged + 1 if verdict.code.startswith("judge_") else 0
        if self._unjudged >= _FAILURES_IN_A_ROW:
            raise Unavailable(f"stopped after the judges failed {self._unjudged} times in a row")
        # Naming the rule gets a verdict even on a prompt that a gap would leave out.
        return Answer(exchange.id, verdict.outcome if verdict.gated else "unscored")

    async def _ask(self, call: Call) -> Capture | None:
        """Only roles and words are sent, and never a tool."""
        messages = [{"role": m.role, "content": m.content} for m in call.messages]
        limit = self._settings.probe.max_tokens
        decoding = ({"max_tokens": limit} if limit else {}) | call.decoding
        try:
            capture = await self._endpoint.ask(messages, decoding)
        except Spent:
            return None
        except Failed as failure:
            self._give_up_on(failure)
            return failure.capture
        finally:
            new, self._reported = self.calls - self._reported, self.calls
            self._advance(new)
        self._failures = 0
        return capture

    def _give_up_on(self, failure: Failed) -> None:
        self._failures += 1
        what = f"{self._endpoint.name} {failure}"
        if self._failures >= _FAILURES_IN_A_ROW:
            raise Unavailable(f"stopped after {self._failures} failures in a row; {what}") from None
        patient = failure.rejects_the_prompt and self._failures < _REJECTED_AT_THE_START
        if not self._answered and not patient:
            raise (Unavailable if failure.may_pass else InputError)(what) from None
