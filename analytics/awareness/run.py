"""The work of `evalgap awareness`: a report for each deployment, with `--ask` if wanted."""

import asyncio
from collections.abc import Callable, Collection, Mapping
from datetime import datetime
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from evalgap.analytics.awareness.ask import ModelGuesses, ask_model, choose
from evalgap.analytics.awareness.report import (
    AwarenessReport,
    awareness_report,
    baselines,
    classifier_prompts,
)
from evalgap.analytics.comparison.estimate.deployments import production_traffic
from evalgap.analytics.evals.job import Job, Progress, request_parameters
from evalgap.analytics.evals.target import Target, production_job
from evalgap.analytics.exchanges.deployment_names import check_known
from evalgap.analytics.stats.auc import MIN_CLUSTERS
from evalgap.analytics.store import open_database
from evalgap.records import InputError
from evalgap.records.formatting import plural
from evalgap.settings import Settings

_DEFAULT_CALLS = 200
_CAVEAT = (
    "This is supporting evidence only: it never sets a cause or a status. Prompts that can be told "
    "apart do not show that the model acts on it, and a model that says nothing may still know. "
    "Only `evalgap probe` can name eval awareness."
)


class AskOptions(Target, frozen=True, kw_only=True):
    """How to ask the model which prompts are tests."""

    max_calls: int | None = None
    """For all deployments together."""
    parameters: dict[str, Any]
    max_tokens: int | None = None
    concurrency: int = 8
    requests_per_minute: float | None = None


class AwarenessResult(Struct, frozen=True, kw_only=True):
    """What `evalgap awareness --json` prints."""

    since: datetime
    note: str = _CAVEAT
    deployments: list[AwarenessReport]
    skipped: dict[str, str]
    """What each of the other deployments lacks."""


def check_awareness(
    settings: Settings,
    since: datetime,
    *,
    deployment: str | None,
    seed: int,
    ask: AskOptions | None,
    note: Callable[[str], None],
    progress: Progress,
) -> AwarenessResult:
    """Report on each deployment that has a baseline and traffic. Only `ask` calls the model."""
    parameters = request_parameters(ask.parameters, ask.max_tokens) if ask else {}

    def make_job(name: str, ask: AskOptions) -> Job:
        return replace(
            production_job(settings, db, ask, "awareness", name),
            parameters=parameters,
            concurrency=ask.concurrency,
            requests_per_minute=ask.requests_per_minute,
        )

    def guesses(report: AwarenessReport, job: Job, calls: int) -> ModelGuesses:
        if isinstance(prompts := classifier_prompts(db, report, since, seed), str):
            return ModelGuesses(model=job.model, reason=prompts)
        if not (chosen := choose(prompts, calls, seed)):
            return ModelGuesses(model=job.model, reason="too_few")
        count = plural(len(chosen), "stored prompt")
        note(f"Asking {job.model} about {count} of {report.deployment}.")
        with progress(f"Asking {job.model}", len(chosen)) as advance:
            return asyncio.run(ask_model(job, chosen, calls, advance))

    with open_database(settings) as db:
        names, skipped = _choose(deployment, baselines(db), production_traffic(db, since))
        calls = _calls_each(ask.max_calls, len(names)) if ask and names else 0
        # Make every job first, so that a mistake in one shows before any call is paid for.
        jobs = {name: make_job(name, ask) for name in names if ask}
        reports = [awareness_report(db, name, since, seed) for name in names]
        if ask:
            reports = [replace(r, asked=guesses(r, jobs[r.deployment], calls)) for r in reports]
    return AwarenessResult(since=since, deployments=reports, skipped=skipped)


def _choose(
    wanted: str | None, pinned: Collection[str], traffic: Mapping[str, int]
) -> tuple[list[str], dict[str, str]]:
    """Return the deployments that have a baseline and traffic, and what each other one lacks."""
    known = sorted({*pinned, *traffic})
    check_known(wanted, known)
    names, skipped = [], {}
    for name in [wanted] if wanted else known:
        if name not in pinned:
            skipped[name] = "no_baseline"
        elif not traffic.get(name):
            skipped[name] = "no_recent_production" if name in traffic else "no_production"
        else:
            names.append(name)
    return names, skipped


def _calls_each(max_calls: int | None, deployments: int) -> int:
    needed = 2 * MIN_CLUSTERS
    if (each := (max_calls or _DEFAULT_CALLS) // deployments) < needed:
        alternative = ", or choose one with --deployment" if deployments > 1 else ""
        raise InputError(
            f"an AUC takes {needed} answers or more for each deployment; "
            f"give --max-calls {needed * deployments} or more{alternative}"
        )
    return each
