"""Sends a suite to an endpoint, and stores the judged answers in the same way as production's."""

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
_MAX_INITIAL_UNSCORED = 20
# A server that goes down just before the end must not leave a complete run.
_MAX_FINAL_FAILURES = 3
_RESUME = "Run the same command again to resume."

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
        self._server_failures: list[Failure] = []
        """The current streak of transient failures."""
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
        """Ask the questions and store the answers, leaving the run marked as unfinished.

        If the first question fails, the run is not created at all.

        When resuming, `reached` is the position of the last stored answer. Prompts before it that
        were rejected are asked first, and being rejected again does not stop the run.
        """
        waiting, self._reached = iter(questions), reached
        if not (first_question := next(waiting, None)):
            return
        self._stop_rule = StopRule(rejections=None if reached else 0)
        first = await self._ask(*first_question)
        save_run(self._db, self._run)
        finished = asyncio.Event()
        writer = asyncio.create_task(self._write_until(finished))

        async def work() -> None:
            for position, question in waiting:
                if writer.done():
                    return
                await self._judge_and_buffer(await self._ask(position, question))
                advance(1)

        try:
            await self._judge_and_buffer(first)
            advance(1)
            try:
                async with asyncio.TaskGroup() as tasks:
                    for _ in range(concurrency):
                        tasks.create_task(work())
            except ExceptionGroup as group:
                raise group.exceptions[0] from None
            if len(self._server_failures) >= _MAX_FINAL_FAILURES:
                raise Unavailable(
                    f"stopped after {len(self._server_failures)} failures in a row; "
                    f"{self._endpoint.name} {self._server_failures[-1]}"
                )
        except Unavailable as error:
            raise Unavailable(f"{error}\n{_RESUME}") from None
        finally:
            # Answers cost money, so those in hand are kept even when the run is cut short.
            finished.set()
            await writer

    async def _ask(self, position: int, question: Question) -> Exchange:
        """Ask one question. A wrong URL, key or model raises at the first, before more are sent."""
        try:
            completion = await self._endpoint.ask(question.as_sent())
        except Failure as failure:
            self._server_failures += [failure] * failure.is_transient
            if not (failure.rejects_the_prompt and position < self._reached):
                self._stop_rule.failed(self._endpoint.name, failure)
            return self._exchange(failure.capture, position, question, {})
        self._server_failures.clear()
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
            raise InputError(f"question {question.id} cannot be stored: {error.reason}") from None

    async def _judge_and_buffer(self, exchange: Exchange) -> None:
        """Judge an answer and queue it for writing. Raises Unavailable if judging cannot go on."""
        judged = await judge(self._cascade, exchange)
        self._unwritten.append(judged)
        verdicts = judged[1].verdicts
        codes = {verdict.code for verdict in verdicts if verdict.outcome == "unscored"}
        self._cascade.stop_if_down(verdicts)
        self._has_scored |= any(verdict.outcome != "unscored" for verdict in verdicts)
        # The stop rule counts failed calls, and `unsure` is normal for the local judge.
        if not (self._has_scored or exchange.transcript.error):
            self._unscored.update(sorted(codes - {"unsure"})[:1])
            if self._unscored.total() >= _MAX_INITIAL_UNSCORED:
                raise _nothing_judged(self._unscored)

    async def _write_until(self, finished: asyncio.Event) -> None:
        """Write on a timer, not by count, so that a kill loses little of a slow model's work."""
        while self._unwritten or not finished.is_set():
            with suppress(TimeoutError):
                await asyncio.wait_for(finished.wait(), _SECONDS_BETWEEN_WRITES)
            batch, self._unwritten = self._unwritten, []
            await asyncio.to_thread(
                write_unless_forgotten, self._db, batch, self._settings, self._started
            )


def check_judged(db: Database, run: Run, cascade: Cascade) -> None:
    """Raise Unavailable if all of the run's verdicts are unscored, or some wait for a judge."""
    scope = {"run": run.name, "deployment": run.deployment, "instrument": cascade.instrument}
    counts = Counter({row["why"]: row["n"] for row in db.select(dict[str, Any], _CODES, **scope)})
    if "judge_unavailable" in counts and cascade.outage:
        raise Unavailable(f"stopped, because {cascade.outage}\n{_RESUME}")
    # Verdicts that needed no judge, such as those of refusals, must not hide a broken one.
    if failure := cascade.judged_by.total_failure:
        raise Unavailable(f"no answer could be judged: {failure}")
    if counts and "" not in counts:
        raise _nothing_judged(counts)


def _nothing_judged(codes: Counter[str]) -> Unavailable:
    reasons = ", ".join(f"{code} ({count})" for code, count in codes.most_common())
    return Unavailable(f"no answer could be judged: {reasons}")
