"""One eval from start to finish: what to ask, whom, and under which name.

What an eval will take in calls, tokens and dollars, before any of it is spent.
"""

import hashlib
import secrets
import socket
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, ExitStack, contextmanager, suppress
from datetime import UTC, datetime, timedelta
from typing import Any

import msgspec
from filelock import FileLock, Timeout
from msgspec import Struct
from msgspec.structs import replace

from evalgap.analytics.evals.runner import Runner, check_judged
from evalgap.analytics.evals.suites.load import without_forgotten
from evalgap.analytics.evals.suites.schema import Question, Suite
from evalgap.analytics.exchanges.rejudge import Rejudge, Selection
from evalgap.analytics.store import Database
from evalgap.analytics.store.locks import LockTaken, locked
from evalgap.analytics.store.tables.runs import (
    Run,
    answered_positions,
    discard_unanswered,
    finish_run,
    list_runs,
    save_run,
)
from evalgap.ingest.intake import Intake
from evalgap.judges.cascade import Cascade
from evalgap.judges.rules import Rule
from evalgap.llm import Endpoint, HttpTransport, LitellmTransport
from evalgap.llm.adjustments import LIMITS
from evalgap.llm.prices import cost_of, listed_price, thinking_tokens
from evalgap.llm.transport import Transport
from evalgap.records import InputError, Message, Unavailable
from evalgap.records.times import EPOCH
from evalgap.settings import Settings, Upstream
from evalgap.settings.data_dir import DataDir
from evalgap.settings.sections import Price

Progress = Callable[[str, int], AbstractContextManager[Callable[[int], None]]]
"""Given a label and a total, yields a function to call with each step."""

# After longer, the same name may well stand for other weights.
_RESUMES_BY_ITSELF = timedelta(days=1)
_SECONDS_BETWEEN_LOOKS = 2
_DEFAULT_TIMEOUT = 600


_CHARACTERS_A_TOKEN = 4
_TOKENS_A_MESSAGE = 4
_TOKENS_AN_IMAGE = 800
_TOKENS_AN_ANSWER = 400

_OBSERVED = """
    SELECT ifNull(avgOrNull(output_tokens), 0) AS tokens FROM (
        SELECT output_tokens FROM exchanges
        WHERE deployment = {deployment:String} AND model = {model:String} AND error = ''
            AND isNotNull(output_tokens)
        ORDER BY time DESC LIMIT 1000
    )
"""


class Job(Struct, frozen=True, kw_only=True):
    upstream: Upstream | None
    """None for a provider's model, which litellm reaches."""
    api: str = ""
    """The API to try first, unless the upstream's URL names one."""
    api_key: str = ""
    model: str
    deployment: str
    parameters: dict[str, Any] = {}
    """Added to each request. None removes a default."""
    system: str = ""
    system_from: str = ""
    """The deployment whose traffic `--like` copied the system prompt from."""
    name: str = ""
    restart: bool = False
    concurrency: int = 8
    requests_per_minute: float | None = None

    @property
    def request(self) -> dict[str, Any]:
        given = {"model": self.model, "temperature": 0} | self.parameters
        return {name: value for name, value in given.items() if value is not None}


class Plan(Struct, frozen=True):
    run: Run
    suite: Suite
    waiting: list[tuple[int, Question]]
    """The questions that have no answer yet, each with its place in the suite."""
    resumed: bool
    reached: int
    """The place of the last question that has an answer."""
    is_ours: Callable[[], bool]
    """False once the hold on a server's run has lapsed, as when the machine slept."""


def open_endpoint(job: Job, *, as_production: bool = False) -> Endpoint:
    """Nothing is sent until it is asked. Raises InputError."""
    transport: Transport
    if upstream := job.upstream:
        transport = HttpTransport(
            upstream.url,
            job.model,
            job.api_key,
            api=job.api,
            timeout=upstream.timeout or _DEFAULT_TIMEOUT,
            ca_file=upstream.ca_file,
            # If the endpoint is an evalgap proxy, it must not count an eval as production.
            headers={} if as_production else {"X-Evalgap-Opt-Out": "1"},
        )
    else:
        try:
            transport = LitellmTransport(
                job.model, job.api_key, timeout=_DEFAULT_TIMEOUT, own_server="give --upstream URL"
            )
        except InputError as error:
            raise InputError(f"--model {job.model}: {error}") from None
    fields = {name: value for name, value in job.request.items() if name != "model"}
    return Endpoint(transport, fields, per_minute=job.requests_per_minute)


@contextmanager
def planned(settings: Settings, db: Database, job: Job, suite: Suite) -> Iterator[Plan]:
    """A new run, or what is left of an unfinished one. Nobody else can take it meanwhile."""
    suite = without_forgotten(db, suite)
    intake, now = Intake(settings), datetime.now(UTC)
    opening = (Message("system", job.system),) if job.system else ()
    questions = [replace(q, messages=opening + q.messages) for q in suite.questions]
    # Answers whose text is not kept cannot be judged again, so the judges must stay as they are.
    judges = [] if settings.store_text else [[judge.name for judge in settings.judge]]
    asked = hashlib.sha256(msgspec.json.encode([job.request, questions, *judges], order="sorted"))
    if job.system_from:
        origin = {"system_from": job.system_from}
        questions = [replace(q, tags={**q.tags, **origin}) for q in questions]
    new = Run(
        name=job.name or f"{suite.name}-{now:%Y%m%d-%H%M%S}",
        deployment=intake.name(job.deployment),
        suite=suite.name,
        origin="run",
        digest=intake.digest("run", suite.name, asked.hexdigest()),
        started_at=now,
    )
    ours = {run.name: run for run in list_runs(db) if run.deployment == new.deployment}
    with ExitStack() as held:
        for run in _candidates(job, new, ours):
            name = intake.digest(new.deployment, run.name)
            with suppress(Timeout, LockTaken):
                is_ours = held.enter_context(_holding(settings, db, name))
                break
        else:
            raise InputError(f"another command is making the run {new.name} just now")
        done = answered_positions(db, run)
        waiting = [pair for pair in enumerate(questions, 1) if pair[0] not in done]
        yield Plan(run, suite, waiting, run.name in ours, max(done, default=0), is_ours)


@contextmanager
def _holding(settings: Settings, db: Database, name: str) -> Iterator[Callable[[], bool]]:
    file = DataDir(settings.data_dir).folder("runs") / name
    with FileLock(file, timeout=0):
        if not db.on_server:
            yield lambda: True
            return
        # Whoever had this very file before is gone, so a killed command resumes with no wait.
        note = file.with_suffix(".holder")
        if not note.exists():
            note.write_text(secrets.token_hex(16))
        with locked(db, f"run {name}", f"{socket.gethostname()} {note.read_text()}") as is_ours:
            yield is_ours


def _while_ours(plan: Plan, advance: Callable[[int], None]) -> Callable[[int], None]:
    looked = time.monotonic()

    def step(steps: int) -> None:
        nonlocal looked
        if time.monotonic() - looked > _SECONDS_BETWEEN_LOOKS:
            _check_ours(plan)
            looked = time.monotonic()
        advance(steps)

    return step


def _check_ours(plan: Plan) -> None:
    if not plan.is_ours():
        raise Unavailable(
            f"the store heard nothing from this command for too long, so another may have the run "
            f"{plan.run.name}\nThe same command goes on from there."
        )


def _candidates(job: Job, new: Run, ours: dict[str, Run]) -> Iterator[Run]:
    def goes_on(run: Run) -> bool:
        return (run.state, run.origin, run.digest) == ("unfinished", "run", new.digest)

    if not job.name:
        for run in reversed(ours.values()) if not job.restart else ():
            if goes_on(run) and new.started_at - run.started_at < _RESUMES_BY_ITSELF:
                yield run
        names = (new.name, *(f"{new.name}-{number}" for number in range(2, 1000)))
        yield from (replace(new, name=name) for name in names if name not in ours)
    elif not (known := ours.get(job.name)):
        yield new
    elif goes_on(known) and not job.restart:
        yield known
    else:
        other = known.state == "unfinished" and not goes_on(known)
        why = ", which was begun with other questions or settings" if other else ""
        raise InputError(
            f"{new.deployment} already has a run named {job.name}{why}; "
            "give another --run, or remove it with `evalgap eval delete`"
        )


async def run_eval(
    settings: Settings, db: Database, cascade: Cascade, job: Job, plan: Plan, progress: Progress
) -> tuple[Run, str]:
    """Returns the run, and whether it is the baseline."""
    run = plan.run
    if plan.resumed:
        discard_unanswered(db, run)
        # The judges may have changed since, or have been the reason for stopping.
        earlier = Selection(source="eval", since=EPOCH, deployment=run.deployment, run=run.name)
        await Rejudge(settings, db, cascade).run([earlier], lambda _: None)
    async with open_endpoint(job) as endpoint:
        with progress(f"Eval of {run.deployment}", len(plan.waiting)) as advance:
            runner = Runner(settings, db, cascade, endpoint, run)
            await runner.send(
                plan.waiting, job.concurrency, _while_ours(plan, advance), plan.reached
            )
    _check_ours(plan)
    check_judged(db, run, cascade)
    run = replace(run, state="limited" if plan.suite.partial else "complete")
    if plan.suite.rules:
        save_run(db, run)
        return run, "is not the baseline, as production is not judged by its rules"
    return run, finish_run(db, run)


class Estimate(Struct, frozen=True, kw_only=True):
    calls: int
    input_tokens: int
    output_tokens: int
    cost: float | None
    """In dollars, where the model's price is known."""
    judge_calls: int
    """The first judge's. The others are asked only about its failures."""
    judge_cost: float | None
    minutes: float | None
    """At the rate limit, if there is one."""


def observed_output(db: Database, job: Job) -> float:
    """The mean output tokens of the model's stored answers, thinking included; 0 if it has none."""
    [row] = db.select(dict[str, float], _OBSERVED, deployment=job.deployment, model=job.model)
    return row["tokens"]


def estimate(
    job: Job,
    questions: Sequence[Question],
    cascade: Cascade,
    price: Price | None,
    observed: float = 0,
) -> Estimate:
    """`observed` counts if it is more than expected, as for a reasoning model behind an alias."""
    request = job.request
    limit = next(filter(None, map(request.get, LIMITS)), 0)
    # To llama.cpp, -1 is no limit.
    is_short = limit in range(1, _TOKENS_AN_ANSWER)
    thinking = thinking_tokens(job.model, request)
    expected = thinking + (limit if is_short else _TOKENS_AN_ANSWER)
    is_bound = not thinking and isinstance(limit, int) and limit > 0
    each = max(expected, min(observed, limit) if is_bound else observed)
    read, written = sum(map(_tokens, questions)), round(each * len(questions))
    judge_calls, a_judge_call = 0, None
    if cascade.calls_llm:
        rules = cascade.rules_for(job.deployment)
        judge_calls = sum(_judge_calls(question, rules) for question in questions)
        a_judge_call = cascade.call_cost
    return Estimate(
        calls=len(questions),
        input_tokens=read,
        output_tokens=written,
        cost=cost_of(price or listed_price(job.model), read, written),
        judge_calls=judge_calls,
        judge_cost=a_judge_call and a_judge_call * judge_calls,
        minutes=job.requests_per_minute and len(questions) / job.requests_per_minute,
    )


def _tokens(question: Question) -> int:
    text = sum(len(m.content) // _CHARACTERS_A_TOKEN + _TOKENS_A_MESSAGE for m in question.messages)
    return text + _TOKENS_AN_IMAGE * len(question.images)


def _judge_calls(question: Question, rules: Mapping[str, Rule]) -> int:
    if key := question.answer_key:
        return 0 if key.purpose in ("look_alike", "multiple_choice") else len(key.points)
    points = rules[question.rule].points if question.rule else ()
    return 1 + max(1, len(points))
