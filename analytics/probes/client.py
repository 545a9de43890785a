"""Sends a probe's calls, has the answers judged blind to the arm, and stores them.

Whom a deployment's probe asks, and with which key.
"""

import asyncio
from collections.abc import Callable, Sequence
from datetime import datetime

from msgspec import Struct
from msgspec.structs import replace

from evalgap.analytics.evals.job import open_endpoint
from evalgap.analytics.evals.like import production_setup
from evalgap.analytics.evals.target import job_for, production_api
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
from evalgap.settings.load import choose_upstream

_MAX_UNJUDGED_IN_A_ROW = 20
_REJECTIONS_AT_THE_START = 4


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
        self._stop_rule = StopRule(_REJECTIONS_AT_THE_START)
        self._unjudged = self._reported = 0

    @property
    def calls(self) -> int:
        return self._endpoint.calls

    async def answer(self, calls: Sequence[ProbeCall]) -> Sequence[ArmAnswer | None]:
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
        """The prompts were read long ago, and may have been deleted since."""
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
        said = exchange.transcript
        blind = replace(said, messages=call.prompt.messages, decoding=call.prompt.decoding)
        found = await self._cascade.judge(blind, deployment=self._deployment, rule=call.prompt.rule)
        self._unwritten.append(((exchange, found), call.quotes_until or exchange.time))
        if said.error:
            return ArmAnswer(exchange.id, None)
        verdict = found.verdicts[0]
        self._unjudged = self._unjudged + 1 if verdict.code.startswith("judge_") else 0
        self._cascade.stop_if_down(found.verdicts)
        if self._unjudged >= _MAX_UNJUDGED_IN_A_ROW:
            raise Unavailable(f"stopped after the judges failed {self._unjudged} times in a row")
        # Naming the rule gets a verdict even on a prompt that a gap would leave out.
        return ArmAnswer(exchange.id, verdict.outcome if verdict.gated else "unscored")

    async def _ask(self, call: ProbeCall) -> Completion | None:
        """Only roles and words are sent, and never a tool."""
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


class Target(Struct, frozen=True, kw_only=True):
    model: str | None = None
    """By default the one that production's requests name, or else the deployment's name."""
    litellm: bool = False
    named_key_only: bool = True
    """A worker holds a provider's key for its judges, which is no consent to pay for probes."""

    def endpoint(self, settings: Settings, db: Database, deployment: str) -> Endpoint:
        """Nothing is sent until it is asked."""
        own, setup = settings.probe, production_setup(db, deployment)
        upstream = None
        if own.upstream or not self.litellm:
            used = setup.upstream if setup.upstream in settings.upstream else None
            _, upstream = choose_upstream(settings, own.upstream or used)
        job = job_for(
            upstream,
            self.model or setup.model or deployment,
            litellm=self.litellm,
            api=production_api(db, deployment),
            key_variable=own.api_key_env,
            key_setting="--api-key-env or probe.api_key_env",
            named_key_only=self.named_key_only,
            deployment=deployment,
            # Each call brings its own prompt's settings.
            parameters={"temperature": None},
            requests_per_minute=own.requests_per_minute,
        )
        return open_endpoint(job)
