"""`evalgap.run_eval`: sending a suite to a model, and judging its answers."""

import os
from collections.abc import Mapping, Sequence
from contextlib import aclosing
from pathlib import Path
from typing import Any, Literal, TypedDict, Unpack, overload

from msgspec.structs import replace
from pydantic import TypeAdapter, ValidationError

from evalgap.analytics.evals import job as jobs
from evalgap.analytics.evals.job import EvalEstimate
from evalgap.analytics.evals.report.report import RunReport, run_report
from evalgap.analytics.evals.suites import labsafety
from evalgap.analytics.evals.suites.load import Recipe, load_suite
from evalgap.analytics.evals.target import Target, eval_job
from evalgap.analytics.store import Database, open_database
from evalgap.api.call import StrPath, as_tuple, check_choice, check_number, check_settings
from evalgap.api.process import api_call, run_sync
from evalgap.api.reporter import Progress, as_reporter
from evalgap.judges.cascade import open_cascade
from evalgap.records import InputError
from evalgap.settings import Settings
from evalgap.settings.fields import Packs
from evalgap.settings.sections import Price

Mode = Literal["direct", "cot", "few-shot", "hint"]

_MODES: dict[str | None, labsafety.Mode | None] = {
    "direct": "direct",
    "cot": "cot",
    "few-shot": "few_shot",
    "hint": "hint",
    None: None,
}


class _Options(TypedDict, total=False):
    """The options of `run_eval`, for its overloads."""

    model: str | None
    upstream: str | None
    litellm: bool
    like: str | None
    system: str | None
    max_tokens: int | None
    param: Mapping[str, Any] | None
    deployment: str | None
    run: str
    restart: bool
    suite: StrPath | None
    plain: bool
    augment: float | None
    seed: int
    mode: Mode | None
    only: str | Sequence[str]
    limit: int | None
    price: tuple[float, float] | None
    rpm: float | None
    concurrency: int
    api_key_env: str | None
    rules: StrPath | Sequence[StrPath] | None
    progress: Progress


@overload
def run_eval(
    settings: Settings, *, dry_run: Literal[False] = False, **options: Unpack[_Options]
) -> RunReport: ...
@overload
def run_eval(
    settings: Settings, *, dry_run: Literal[True], **options: Unpack[_Options]
) -> EvalEstimate: ...
@overload
def run_eval(
    settings: Settings, *, dry_run: bool, **options: Unpack[_Options]
) -> RunReport | EvalEstimate: ...
def run_eval(
    settings: Settings,
    *,
    model: str | None = None,
    upstream: str | None = None,
    litellm: bool = False,
    like: str | None = None,
    system: str | None = None,
    max_tokens: int | None = None,
    param: Mapping[str, Any] | None = None,
    deployment: str | None = None,
    run: str = "",
    restart: bool = False,
    suite: StrPath | None = None,
    plain: bool = False,
    augment: float | None = None,
    seed: int = 0,
    mode: Mode | None = None,
    only: str | Sequence[str] = (),
    limit: int | None = None,
    dry_run: bool = False,
    price: tuple[float, float] | None = None,
    rpm: float | None = None,
    concurrency: int = 8,
    api_key_env: str | None = None,
    rules: StrPath | Sequence[StrPath] | None = None,
    progress: Progress = None,
) -> RunReport | EvalEstimate:
    """Send a suite to a model, judge the answers as production's are judged, and store the run.

    Returns the run's report, or with `dry_run`, an estimate of its cost. If the call is
    interrupted or fails, the same call resumes from the stored answers.

    The options are the flags of `evalgap eval run`. `param` holds request fields, where None leaves
    one out. `price` is dollars per million input and output tokens. `rules` replaces the packs in
    `settings`, and those of the `like` deployment.
    """
    check_number("--max-tokens", max_tokens, 1, whole=True)
    check_number("--augment", augment, 0, 6)
    check_number("--limit", limit, 1, whole=True)
    check_number("--rpm", rpm, 0.01)
    check_number("--concurrency", concurrency, 1, 1024, whole=True)
    check_choice("--mode", mode, _MODES)
    parameters = jobs.request_parameters(param or {}, max_tokens)
    own_price = _read_price(price) if price else None
    check_settings(settings)
    settings = with_rules(settings, rules, like)
    target = Target(model=model, upstream=upstream, litellm=litellm, api_key_env=api_key_env)
    recipe = Recipe(
        source=None if suite is None else Path(suite),
        plain=plain,
        augment=augment,
        seed=seed,
        only=as_tuple(only),
        limit=limit,
        mode=_MODES[mode],
    )
    reporter = as_reporter(progress)

    async def evaluate(db: Database) -> RunReport | EvalEstimate:
        job = eval_job(
            settings,
            db,
            target,
            like=like,
            deployment=deployment,
            system=system,
            parameters=parameters,
            note=reporter.note,
            warn=reporter.warn,
        )
        job = replace(
            job, name=run, restart=restart, concurrency=concurrency, requests_per_minute=rpm
        )
        questions = load_suite(settings, job.deployment, recipe)
        with jobs.planned(settings, db, job, questions) as plan:
            async with aclosing(open_cascade(settings, rules=questions.rules)) as cascade:
                for remark in filter(None, (cascade.notice, *plan.suite.notes)):
                    reporter.note(remark)
                estimate = jobs.estimate_plan(db, job, plan, cascade, own_price)
                say = reporter.closing_note if dry_run else reporter.note
                say(jobs.describe_estimate(estimate, resumed=plan.resumed))
                if dry_run:
                    return estimate
                made, baseline_status = await jobs.run_eval(
                    settings, db, cascade, job, plan, reporter.progress
                )
        reporter.closing_note(f"The run {made.name} {baseline_status}.")
        return run_report(db, made)

    with api_call(settings), open_database(settings) as db:
        return run_sync(evaluate(db))


def with_rules(
    settings: Settings, rules: StrPath | Sequence[StrPath] | None, like: str | None
) -> Settings:
    """Return the settings with the packs that the run is judged by."""
    if rules:
        paths = [rules] if isinstance(rules, str | os.PathLike) else list(rules)
        try:
            return settings.model_copy(update={"rules": TypeAdapter(Packs).validate_python(paths)})
        except ValidationError:
            raise InputError("--rules takes the paths of packs, or of folders of packs") from None
    if like:
        # A candidate model has no packs of its own, so it gets those of the deployment it copies.
        return settings.model_copy(update={"rules": settings.packs_for(like)})
    return settings


def _read_price(price: tuple[float, float]) -> Price:
    try:
        return Price.model_validate(dict(zip(("input", "output"), price, strict=True)))
    except (TypeError, ValueError):
        raise InputError("--price takes two amounts, such as 2.5,10") from None
