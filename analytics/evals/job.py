"""One eval from start to finish: what to ask, whom, and under which name."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from evalgap.analytics.evals.endpoint import Endpoint
from evalgap.analytics.evals.runner import Runner
from evalgap.analytics.evals.suite import Suite, built_in_suite, read_suite
from evalgap.analytics.store import Database
from evalgap.analytics.store.runs import Run, finish_run, list_runs
from evalgap.judges.cascade import Cascade
from evalgap.records import InputError, Message
from evalgap.settings import Settings, Upstream

Progress = Callable[[str, int], AbstractContextManager[Callable[[int], None]]]
"""Given a label and a total, yields a function to call with each step."""


class Job(Struct, frozen=True, kw_only=True):
    upstream: Upstream
    api_key: str = ""
    model: str
    deployment: str
    parameters: dict[str, Any] = {}
    """Added to each request. None removes a default."""
    system: str = ""
    name: str = ""
    limit: int | None = None
    concurrency: int = 8


def load_suite(settings: Settings, cascade: Cascade, deployment: str, path: Path | None) -> Suite:
    rules = cascade.rules_for(deployment)
    return read_suite(path, rules, settings.limits.json_depth) if path else built_in_suite(rules)


def greedy_endpoint(job: Job, *, as_production: bool = False) -> Endpoint:
    given = {"model": job.model, "temperature": 0} | job.parameters
    parameters = {name: value for name, value in given.items() if value is not None}
    # If the endpoint is an evalgap proxy, it must not count an eval as production.
    headers = {} if as_production else {"X-Evalgap-Opt-Out": "1"}
    return Endpoint(job.upstream, job.api_key, parameters, headers)


async def run_eval(
    settings: Settings, db: Database, cascade: Cascade, job: Job, suite: Suite, progress: Progress
) -> tuple[Run, str]:
    """Returns the run, and whether it is the baseline."""
    now = datetime.now(UTC)
    taken = {run.name for run in list_runs(db) if run.deployment == job.deployment}
    if job.name in taken:
        raise InputError(f"{job.deployment} already has a run named {job.name}; give another --run")
    dated = f"{suite.name}-{now:%Y%m%d-%H%M%S}"
    name = job.name or (f"{dated}-{len(taken)}" if dated in taken else dated)
    run = Run(name=name, deployment=job.deployment, suite=suite.name, origin="run", started_at=now)

    opening = (Message("system", job.system),) if job.system else ()
    questions = [replace(q, messages=opening + q.messages) for q in suite.questions[: job.limit]]
    async with greedy_endpoint(job) as endpoint:
        with progress(f"Eval of {job.deployment}", len(questions)) as advance:
            runner = Runner(settings, db, cascade, endpoint, run)
            await runner.send(questions, job.concurrency, advance)
    limited = len(questions) < len(suite.questions)
    run = replace(run, state="limited" if limited else "complete")
    return run, finish_run(db, run)
