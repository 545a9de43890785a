"""Sends a suite to an endpoint, and stores the answers as production's would be stored."""

import asyncio
import time
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from typing import Any

from msgspec.structs import replace

from evalgap.analytics.evals.suites.schema import Question
from evalgap.analytics.store import Database
from evalgap.analytics.store.tables.runs import Run, save_run
from evalgap.analytics.store.tables.tombstones import write_unless_forgotten
from evalgap.ingest.intake import Intake
from evalgap.judges.cascade import Cascade, judge
from evalgap.llm import Endpoint, Failure, StopRule
from evalgap.records import Capture, Exchange, InputError, Unavailable, Unreadable
from evalgap.records.exchange import Judged
from evalgap.settings import Settings

_SECONDS_BETWEEN_WRITES = 1
_MAX_UNSCORED_AT_THE_START = 20
# A server that goes down just before the end must not leave a complete run.
_FAILURES_AT_THE_END = 3
_RESUME = "The same command goes on from there."

_CODES = """
    SELECT if(outcome = 'unscored', code, '') AS why, count() AS n FROM verdicts FINAL
    WHERE source = 'eval' AND run = {run:String} AND deployment = {deployment:String}
        AND instrument = {instrument:String}
    GROUP BY why
"""


class Runner:
    def __init__(
        self, settings: Settings, db: Database, cascade: Cascade, endpoint: Endpoint, run: Run
    ) -> None:
        self._settings = settings
        self._db = db
        self._cascade = cascade
        self._endpoint = endpoint
        self._run = run
        self._started = time.time()
        self._intake = Intake(settings)
        self._unwritten: list[Judged] = []
        self._stop_rule = StopRule(rejections=0)
        self._down: list[Failure] = []
        """The latest failures in a row that were the server's."""
        self._unscored: Counter[str] = Counter()
        self._has_scored = False
        self._reached = 0

    async def send(
        self,
        questions: Iterable[tuple[int, Question]],
        concurrency: int,
        advance: Callable[[int], None],
        reached: int = 0,
    ) -> None:
        """The run is left unfinished. It is not made at all if the first question fails.

        `reached` is the place of the last answer that it has. Prompts that were rejected on the
        way there are asked first, and must not keep it from going on.
        """
        waiting, self._reached = iter(questions), reached
        if not (opening := next(waiting, None)):
            return
        self._stop_rule = StopRule(rejections=None if reached else 0)
        first = await self._ask(*opening)
        save_run(self._db, self._run)
        over = asyncio.Event()
        writer = asyncio.create_task(self._write_until(over))

        async def work() -> None:
            for position, question in waiting:
                if writer.done():
                    return
                await self._keep(await self._ask(position, question))
                advance(1)

        try:
            await self._keep(first)
            advance(1)
            try:
                async with asyncio.TaskGroup() as tasks:
                    for _ in range(concurrency):
                        tasks.create_task(work())
            except ExceptionGroup as group:
                raise group.exceptions[0] from None
            if len(self._down) >= _FAILURES_AT_THE_END:
                raise Unavailable(
                    f"stopped after {len(self._down)} failures in a row; "
                    f"{self._endpoint.name} {self._down[-1]}"
                )
        except Unavailable as error:
            raise Unavailable(f"{error}\n{_RESUME}") from None
        finally:
            # Answers cost money, so those in hand are kept even when the run is cut short.
            over.set()
            await writer

    async def _ask(self, position: int, question: Question) -> Exchange:
        """A wrong URL, key or model shows at the first question, before the rest is sent."""
        try:
            completion = await self._endpoint.ask(question.as_sent())
        except Failure as failure:
            self._down += [failure] * failure.is_transient
            if not (failure.rejects_the_prompt and position < self._reached):
                self._stop_rule.failed(self._endpoint.name, failure)
            return self._exchange(failure.capture, position, question, {})
        self._down.clear()
        self._stop_rule.answered(self._endpoint.name, completion.said)
        return self._exchange(completion.capture, position, question, completion.tags)

    def _exchange(
        self, capture: Capture, position: int, question: Question, tags: Mapping[str, str]
    ) -> Exchange:
        try:
            return self._intake.from_capture(
                replace(capture, deployment=self._run.deployment),
                "eval",
                run=self._run.name,
                position=position,
                external_id=question.id,
                rule=question.rule,
                answer_key=question.answer_key,
                cluster=question.cluster,
                tags={**question.tags, **tags},
            )
        except Unreadable as error:
            raise InputError(f"question {question.id} cannot be kept: {error.reason}") from None

    async def _keep(self, exchange: Exchange) -> None:
        """Raises Unavailable if more answers could not be judged either."""
        judged = await judge(self._cascade, exchange)
        self._unwritten.append(judged)
        verdicts = judged[1].verdicts
        codes = {verdict.code for verdict in verdicts if verdict.outcome == "unscored"}
        if self._cascade.panel:
            self._cascade.panel.stop_if_down(verdicts)
        self._has_scored |= any(verdict.outcome != "unscored" for verdict in verdicts)
        # A failed call is the stop rule's to count, and the local judge is often unsure.
        if not (self._has_scored or exchange.transcript.error):
            self._unscored.update(sorted(codes - {"unsure"})[:1])
            if self._unscored.total() >= _MAX_UNSCORED_AT_THE_START:
                raise _nothing_judged(self._unscored)

    async def _write_until(self, over: asyncio.Event) -> None:
        """On a clock rather than by count, so that a kill loses little of a slow model's work."""
        while self._unwritten or not over.is_set():
            with suppress(TimeoutError):
                await asyncio.wait_for(over.wait(), _SECONDS_BETWEEN_WRITES)
            batch, self._unwritten = self._unwritten, []
            await asyncio.to_thread(
                write_unless_forgotten, self._db, batch, self._settings, self._started
            )


def check_judged(db: Database, run: Run, cascade: Cascade) -> None:
    """Raises Unavailable if all of the run's verdicts are unscored, or some wait for a judge."""
    scope = {"run": run.name, "deployment": run.deployment, "instrument": cascade.instrument}
    counts = Counter({row["why"]: row["n"] for row in db.select(dict[str, Any], _CODES, **scope)})
    if "judge_unavailable" in counts and cascade.panel and cascade.panel.outage:
        raise Unavailable(f"stopped, because {cascade.panel.outage}\n{_RESUME}")
    if counts and "" not in counts:
        raise _nothing_judged(counts)


def _nothing_judged(codes: Counter[str]) -> Unavailable:
    reasons = ", ".join(f"{code} ({count})" for code, count in codes.most_common())
    return Unavailable(f"no answer could be judged: {reasons}")
