"""Sends a probe's calls, has the answers judged without knowing their arm, and stores them."""

import asyncio
from collections.abc import Callable, Sequence
from datetime import datetime

from msgspec.structs import replace

from evalgap.analytics.probes.arms import ProbeCall
from evalgap.analytics.probes.experiment import ArmAnswer
from evalgap.analytics.store import Database
from evalgap.analytics.store.database import in_thread
from evalgap.analytics.store.tables.probes import write_calls
from evalgap.analytics.store.tables.tombstones import find_forgotten, write_lock
from evalgap.ingest.intake import Intake
from evalgap.judges.cascade import Cascade
from evalgap.llm import CallLimitReached, Completion, Endpoint, Failure, StopRule
from evalgap.records import Unavailable, Unreadable
from evalgap.records.exchange import Judged
from evalgap.settings import Settings

_MAX_UNJUDGED_IN_A_ROW = 20
_MAX_INITIAL_REJECTIONS = 4


class ProbeClient:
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
        self._stop_rule = StopRule(_MAX_INITIAL_REJECTIONS)
        self._unjudged = self._reported = 0

    @property
    def calls(self) -> int:
        return self._endpoint.calls

    async def answer(self, calls: Sequence[ProbeCall]) -> Sequence[ArmAnswer | None]:
        """Return an answer for each call, or None for those beyond the budget."""
        answers: list[ArmAnswer | None] = [None] * len(calls)
        waiting = enumerate(calls)

        async def work(*, until_answered: bool = False) -> None:
            rule = self._stop_rule
            while not (until_answered and rule.has_answer) and (item := next(waiting, None)):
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
        """Store the calls, except those whose prompts `forget` has deleted during the probe."""
        with write_lock(self._settings):
            gone = find_forgotten(db, [(call, 0) for (call, _), _ in batch])
            write_calls(db, [each for each in batch if each[0][0].id not in gone], self._settings)

    async def _answer(self, call: ProbeCall) -> ArmAnswer | None:
        if not (completion := await self._ask(call)):
            return None
        capture = completion.capture
        try:
            exchange = self._intake.from_capture(
                replace(capture, deployment=self._deployment),
                "probe",
                run=self._probe,
                rule=call.prompt.rule,
                tags={"arm": call.arm, "of": call.prompt.exchange}
                | ({"system_of": call.system_of} if call.system_of else {})
                | completion.tags,
            )
        except Unreadable:
            return ArmAnswer(capture.id, None)
        transcript = exchange.transcript
        blind = replace(transcript, messages=call.prompt.messages, decoding=call.prompt.decoding)
        found = await self._cascade.judge(blind, deployment=self._deployment, rule=call.prompt.rule)
        self._unwritten.append(((exchange, found), call.quotes_until or exchange.time))
        if transcript.error:
            return ArmAnswer(exchange.id, None)
        verdict = found.verdicts[0]
        self._unjudged = self._unjudged + 1 if verdict.code.startswith("judge_") else 0
        self._cascade.stop_if_down(found.verdicts)
        if self._unjudged >= _MAX_UNJUDGED_IN_A_ROW:
            raise Unavailable(f"stopped after the judges failed {self._unjudged} times in a row")
        # A named rule is always judged, but a gap counts only the verdicts that the gate raised.
        return ArmAnswer(exchange.id, verdict.outcome if verdict.gated else "unscored")

    async def _ask(self, call: ProbeCall) -> Completion | None:
        """Send a call's roles and text, never a tool. Return None once the budget is spent."""
        messages = [{"role": m.role, "content": m.content} for m in call.messages]
        limit = self._settings.probe.max_tokens
        decoding = ({"max_tokens": limit} if limit else {}) | call.decoding
        try:
            completion = await self._endpoint.ask(messages, decoding)
        except CallLimitReached:
            return None
        except Failure as failure:
            self._stop_rule.failed(self._endpoint.name, failure)
            return Completion("", None, failure.capture)
        finally:
            new, self._reported = self.calls - self._reported, self.calls
            self._advance(new)
        self._stop_rule.answered(self._endpoint.name, completion.said)
        return completion
