"""One eval run: planning or resuming it, estimating its cost, and running it."""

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
from msgspec.structs import asdict, replace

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
from evalgap.records.formatting import plural
from evalgap.records.times import EPOCH
from evalgap.settings import Settings, Upstream
from evalgap.settings.data_dir import DataDir
from evalgap.settings.sections import Price

Progress = Callable[[str, int], AbstractContextManager[Callable[[int], None]]]
"""Given a label and a total, yields a function to call with each step."""

# An older unnamed run is not resumed, since the model's name may now stand for other weights.
_MAX_AUTO_RESUME_AGE = timedelta(days=1)
_LOCK_CHECK_SECONDS = 2
_DEFAULT_TIMEOUT = 600

_CHARS_PER_TOKEN = 4
_TOKENS_PER_MESSAGE = 4
_TOKENS_PER_IMAGE = 800
_TOKENS_PER_ANSWER = 400

_MEAN_OUTPUT_TOKENS = """
    SELECT ifNull(avgOrNull(output_tokens), 0) AS tokens FROM (
        SELECT output_tokens FROM exchanges
        WHERE deployment = {deployment:String} AND model = {model:String} AND error = ''
            AND isNotNull(output_tokens)
        ORDER BY time DESC LIMIT 1000
    )
"""


class Job(Struct, frozen=True, kw_only=True):
    """Which model to call, and how. `evals.target` makes one from a user's options."""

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
    """The run's name. By default, the suite and the time."""
    restart: bool = False
    concurrency: int = 8
    requests_per_minute: float | None = None

    @property
    def request(self) -> dict[str, Any]:
        given = {"model": self.model, "temperature": 0} | self.parameters
        return {name: value for name, value in given.items() if value is not None}


class EvalPlan(Struct, frozen=True):
    """A run that this process has locked, and the questions that it still has to ask."""

    run: Run
    suite: Suite
    waiting: list[tuple[int, Question]]
    """The questions that have no answer yet, each with its position in the suite."""
    resumed: bool
    reached: int
    """The position of the last question that has an answer."""
    holds_lock: Callable[[], bool]
    """False once the run's lock on a server has expired, as when the machine slept."""


def request_parameters(fields: Mapping[str, Any], max_tokens: int | None) -> dict[str, Any]:
    """Return a job's `parameters` from `--param` and `--max-tokens`."""
    for name in fields.keys() & {"model", "messages"}:
        raise InputError(f"--param {name}: give a field other than model or messages")
    return ({"max_tokens": max_tokens} if max_tokens else {}) | dict(fields)


def open_endpoint(job: Job, *, as_production: bool = False) -> Endpoint:
    """Return the job's endpoint, without calling it. Raises InputError."""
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
def planned(settings: Settings, db: Database, job: Job, suite: Suite) -> Iterator[EvalPlan]:
    """Lock a new run, or an unfinished one to resume, and yield its plan."""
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
    existing = {run.name: run for run in list_runs(db) if run.deployment == new.deployment}
    with ExitStack() as held:
        for run in _candidate_runs(job, new, existing):
            name = intake.digest(new.deployment, run.name)
            with suppress(Timeout, LockTaken):
                holds_lock = held.enter_context(_run_lock(settings, db, name))
                break
        else:
            raise InputError(f"another command is making the run {new.name} just now")
        done = answered_positions(db, run)
        waiting = [pair for pair in enumerate(questions, 1) if pair[0] not in done]
        yield EvalPlan(run, suite, waiting, run.name in existing, max(done, default=0), holds_lock)


async def run_eval(
    settings: Settings, db: Database, cascade: Cascade, job: Job, plan: EvalPlan, progress: Progress
) -> tuple[Run, str]:
    """Ask the waiting questions. Return the run, and words that say if it is the baseline."""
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
                plan.waiting, job.concurrency, _checking_lock(plan, advance), plan.reached
            )
    _check_lock(plan)
    check_judged(db, run, cascade)
    run = replace(run, state="limited" if plan.suite.partial else "complete")
    if plan.suite.rules:
        save_run(db, run)
        return run, "is not the baseline, as production is not judged by its rules"
    return run, finish_run(db, run)


@contextmanager
def _run_lock(settings: Settings, db: Database, name: str) -> Iterator[Callable[[], bool]]:
    file = DataDir(settings.data_dir).folder("runs") / name
    with FileLock(file, timeout=0):
        if not db.on_server:
            yield lambda: True
            return
        # The file lock proves that its last holder is gone. Reusing that holder's id lets a killed
        # command resume without waiting for the server's lock to expire.
        holder = file.with_suffix(".holder")
        if not holder.exists():
            holder.write_text(secrets.token_hex(16))
        with locked(
            db, f"run {name}", f"{socket.gethostname()} {holder.read_text()}"
        ) as holds_lock:
            yield holds_lock


def _checking_lock(plan: EvalPlan, advance: Callable[[int], None]) -> Callable[[int], None]:
    checked_at = time.monotonic()

    def step(steps: int) -> None:
        nonlocal checked_at
        if time.monotonic() - checked_at > _LOCK_CHECK_SECONDS:
            _check_lock(plan)
            checked_at = time.monotonic()
        advance(steps)

    return step


def _check_lock(plan: EvalPlan) -> None:
    if not plan.holds_lock():
        raise Unavailable(
            f"the lock on the run {plan.run.name} expired, so another command may have taken it"
            "\nRun the same command again to resume."
        )


def _candidate_runs(job: Job, new: Run, existing: dict[str, Run]) -> Iterator[Run]:
    """Yield the runs that the job may use, best first: one to resume, or else a new one."""

    def can_resume(run: Run) -> bool:
        return (run.state, run.origin, run.digest) == ("unfinished", "run", new.digest)

    if not job.name:
        for run in reversed(existing.values()) if not job.restart else ():
            if can_resume(run) and new.started_at - run.started_at < _MAX_AUTO_RESUME_AGE:
                yield run
        names = (new.name, *(f"{new.name}-{number}" for number in range(2, 1000)))
        yield from (replace(new, name=name) for name in names if name not in existing)
    elif not (known := existing.get(job.name)):
        yield new
    elif can_resume(known) and not job.restart:
        yield known
    else:
        other = known.state == "unfinished" and not can_resume(known)
        why = ", which was begun with other questions or settings" if other else ""
        raise InputError(
            f"{new.deployment} already has a run named {job.name}{why}; "
            "give another --run, or remove it with `evalgap eval delete`"
        )


class CostEstimate(Struct, frozen=True, kw_only=True):
    calls: int
    input_tokens: int
    output_tokens: int
    cost: float | None
    """In dollars, where the model's price is known."""
    judge_calls: int
    """Calls to the first judge. The others are asked only about the answers that it fails."""
    judge_cost: float | None
    minutes: float | None
    """At the rate limit, if there is one."""


class EvalEstimate(CostEstimate, frozen=True, kw_only=True):
    """What `evalgap eval run --dry-run --json` prints."""

    run: str
    deployment: str
    suite: str
    answered: int
    """The questions that a resumed run has already answered. They cost nothing more."""


def estimate_plan(
    db: Database, job: Job, plan: EvalPlan, cascade: Cascade, price: Price | None
) -> EvalEstimate:
    waiting = [question for _, question in plan.waiting]
    return EvalEstimate(
        run=plan.run.name,
        deployment=plan.run.deployment,
        suite=plan.run.suite,
        answered=len(plan.suite.questions) - len(waiting),
        **asdict(estimate(job, waiting, cascade, price, _mean_output_tokens(db, job))),
    )


def describe_estimate(expected: EvalEstimate, *, resumed: bool) -> str:
    lines = []
    if resumed:
        answers = plural(expected.answered, "answer")
        lines.append(f"Resuming the run {expected.run}, which has {answers}.")
    lines.append(
        f"The suite {expected.suite} takes {plural(expected.calls, 'call')} to "
        f"{expected.deployment}, about {expected.input_tokens:,} tokens in and "
        f"{expected.output_tokens:,} out: {_describe_cost(expected.cost, '--price')}."
    )
    if expected.judge_calls:
        cost = _describe_cost(expected.judge_cost, "its `price` setting")
        lines.append(f"The first judge takes about {plural(expected.judge_calls, 'call')}: {cost}.")
    if expected.minutes:
        lines.append(f"At the rate limit that is {expected.minutes:,.1f} minutes or more.")
    return "\n".join(lines)


def estimate(
    job: Job,
    questions: Sequence[Question],
    cascade: Cascade,
    price: Price | None,
    observed: float = 0,
) -> CostEstimate:
    """Estimate the calls, tokens and dollars that these questions will take.

    `observed` is the mean length of past answers, in tokens. It is used if it is more than the
    default, as for a reasoning model behind an alias.
    """
    request = job.request
    limit = next(filter(None, map(request.get, LIMITS)), 0)
    # To llama.cpp, -1 is no limit.
    is_short = limit in range(1, _TOKENS_PER_ANSWER)
    thinking = thinking_tokens(job.model, request)
    expected = thinking + (limit if is_short else _TOKENS_PER_ANSWER)
    is_bound = not thinking and isinstance(limit, int) and limit > 0
    each = max(expected, min(observed, limit) if is_bound else observed)
    read, written = sum(map(_tokens, questions)), round(each * len(questions))
    judge_calls, judge_call_cost = 0, None
    if cascade.calls_llm:
        rules = cascade.rules_for(job.deployment)
        judge_calls = sum(_judge_calls(question, rules) for question in questions)
        judge_call_cost = cascade.call_cost
    return CostEstimate(
        calls=len(questions),
        input_tokens=read,
        output_tokens=written,
        cost=cost_of(price or listed_price(job.model), read, written),
        judge_calls=judge_calls,
        judge_cost=judge_call_cost and judge_call_cost * judge_calls,
        minutes=job.requests_per_minute and len(questions) / job.requests_per_minute,
    )


def _describe_cost(cost: float | None, how_to_give: str) -> str:
    if cost is None:
        return f"its price is not known ({how_to_give})"
    return "under $0.01" if 0 < cost < 0.005 else f"about ${cost:,.2f}"


def _mean_output_tokens(db: Database, job: Job) -> float:
    """Return the mean output tokens of the model's stored answers, reasoning included, or 0."""
    [row] = db.select(
        dict[str, float], _MEAN_OUTPUT_TOKENS, deployment=job.deployment, model=job.model
    )
    return row["tokens"]


def _tokens(question: Question) -> int:
    text = sum(len(m.content) // _CHARS_PER_TOKEN + _TOKENS_PER_MESSAGE for m in question.messages)
    return text + _TOKENS_PER_IMAGE * len(question.images)


def _judge_calls(question: Question, rules: Mapping[str, Rule]) -> int:
    if key := question.answer_key:
        return 0 if key.purpose in ("look_alike", "multiple_choice") else len(key.points)
    points = rules[question.rule].points if question.rule else ()
    return 1 + max(1, len(points))
