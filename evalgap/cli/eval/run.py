"""`eval run`."""

import math
from enum import StrEnum
from pathlib import Path
from typing import Annotated

from typer import Exit, Option

from evalgap.cli import options
from evalgap.cli.eval.report import FailUnder, Html, Junit, check_outputs, deliver
from evalgap.cli.output import note, progress, show
from evalgap.records import InputError

_WHOM, _WHAT, _PACE = "Whom to ask", "What to ask", "Pace and cost"


class Mode(StrEnum):
    direct = "direct"
    cot = "cot"
    few_shot = "few-shot"
    hint = "hint"


def run_(
    model: Annotated[
        str | None,
        Option(help="The model, as requests name it, or PROVIDER/MODEL.", rich_help_panel=_WHOM),
    ] = None,
    upstream: Annotated[
        str | None,
        Option(
            metavar="URL|NAME",
            help="A base URL, one API's full URL, or a configured upstream's name.",
            show_default="the configured one, or else litellm",
            rich_help_panel=_WHOM,
        ),
    ] = None,
    litellm: Annotated[
        bool,
        Option("--litellm", help="Use litellm, even with an upstream.", rich_help_panel=_WHOM),
    ] = False,
    like: Annotated[
        str | None,
        Option(
            metavar="DEPLOYMENT",
            help="Copy its system prompt and decoding from production.",
            rich_help_panel=_WHOM,
        ),
    ] = None,
    system: Annotated[str | None, Option(help="A system prompt.", rich_help_panel=_WHOM)] = None,
    max_tokens: options.MaxTokens = None,
    param: Annotated[
        list[str] | None,
        Option(
            metavar="NAME=JSON",
            help="A request field. temperature=null leaves that one out.",
            rich_help_panel=_WHOM,
        ),
    ] = None,
    deployment: Annotated[
        str | None, Option(help="What the run is for.", show_default="as the proxy would name it")
    ] = None,
    run: Annotated[str, Option(help="The run's name.", show_default="suite and time")] = "",
    restart: Annotated[
        bool, Option("--restart", help="Begin anew, though an unfinished run could go on.")
    ] = False,
    suite: Annotated[
        Path | None,
        Option(
            metavar="FILE|NAME",
            help="A suite, records, a SAGE-Eval or LabSafety Bench file, or `policies`.",
            show_default="safety-facts",
            rich_help_panel=_WHAT,
        ),
    ] = None,
    plain: Annotated[
        bool,
        Option("--plain", help="Ask only the questions as written.", rich_help_panel=_WHAT),
    ] = False,
    augment: Annotated[
        float | None,
        Option(
            min=0,
            max=6,
            help="Copies of each prompt with typos, odd spacing or a tone.",
            show_default="0.25 for built-in and YAML suites",
            rich_help_panel=_WHAT,
        ),
    ] = None,
    seed: Annotated[int, Option(help="Of shapes and augmentations.", rich_help_panel=_WHAT)] = 0,
    mode: Annotated[
        Mode | None,
        Option(help="For LabSafety Bench.", show_default="direct", rich_help_panel=_WHAT),
    ] = None,
    only: Annotated[
        list[str] | None,
        Option(metavar="PATTERN", help="Only these rules or domains.", rich_help_panel=_WHAT),
    ] = None,
    limit: Annotated[
        int | None, Option(min=1, help="Ask only this many questions.", rich_help_panel=_WHAT)
    ] = None,
    dry_run: Annotated[
        bool, Option("--dry-run", help="Estimate, and send nothing.", rich_help_panel=_PACE)
    ] = False,
    price: Annotated[
        str | None,
        Option(
            metavar="IN,OUT",
            help="Dollars for a million tokens read and written.",
            show_default="litellm's list",
            rich_help_panel=_PACE,
        ),
    ] = None,
    rpm: Annotated[
        float | None, Option(min=0.01, help="The most requests a minute.", rich_help_panel=_PACE)
    ] = None,
    concurrency: options.Concurrency = 8,
    fail_under: FailUnder = None,
    junit: Junit = None,
    html: Html = None,
    api_key_env: options.ApiKeyEnv = None,
    ca_file: options.CaFile = None,
    judge: options.Judges = None,
    rules: options.Rules = None,
    no_text: options.NoText = False,
    as_json: options.Json = False,
    data_dir: options.DataDir = None,
    config: options.Config = None,
) -> None:
    """Send a suite to a model, and judge the answers as production's are judged."""
    import asyncio
    from contextlib import aclosing

    from msgspec.structs import replace

    from evalgap.analytics.evals.job import estimate, observed_output, planned, run_eval
    from evalgap.analytics.evals.suites.load import Recipe, load_suite
    from evalgap.analytics.store import open_database
    from evalgap.cli.eval.target import Target, read_parameters, read_price, show_estimate
    from evalgap.judges.cascade import open_cascade

    if any(math.isnan(number or 0) for number in (augment, rpm)):
        raise InputError("--augment and --rpm take a number")
    check_outputs(fail_under, junit, html)
    settings = options.settings(
        config, judge=judge, rules=rules, no_text=no_text, ca_file=ca_file, data_dir=data_dir
    )
    if like and not rules:
        # A candidate has no packs of its own, and must meet those of the deployment that it is for.
        settings = settings.model_copy(update={"rules": settings.packs_for(like)})
    target = Target(
        model=model,
        upstream=upstream,
        litellm=litellm,
        like=like,
        deployment=deployment,
        system=system,
        parameters=read_parameters(param or [], max_tokens),
        api_key_env=api_key_env,
    )
    recipe = Recipe(
        source=suite,
        plain=plain,
        augment=augment,
        seed=seed,
        only=tuple(only or ()),
        limit=limit,
        mode=mode and mode.name,  # type: ignore[arg-type]
    )
    own_price = read_price(price) if price else None

    async def evaluate() -> bool:
        job = replace(
            target.job(settings, db),
            name=run,
            restart=restart,
            concurrency=concurrency,
            requests_per_minute=rpm,
        )
        questions = load_suite(settings, job.deployment, recipe)
        with planned(settings, db, job, questions) as plan:
            async with aclosing(open_cascade(settings, rules=questions.rules)) as cascade:
                for remark in filter(None, (cascade.notice, *plan.suite.notes)):
                    note(remark)
                waiting = [question for _, question in plan.waiting]
                expected = estimate(job, waiting, cascade, own_price, observed_output(db, job))
                show_estimate(expected, plan, as_result=dry_run, as_json=as_json)
                if dry_run:
                    return True
                made, standing = await run_eval(settings, db, cascade, job, plan, progress)
        passed = deliver(
            settings, db, made, as_json=as_json, fail_under=fail_under, junit=junit, html=html
        )
        (note if as_json else show)(f"\nThe run {made.name} {standing}.")
        return passed

    with open_database(settings) as db:
        try:
            passed = asyncio.run(evaluate())
        except KeyboardInterrupt:
            note("\nStopped. The same command goes on from the answers so far.")
            raise
    if not passed:
        raise Exit(1)
