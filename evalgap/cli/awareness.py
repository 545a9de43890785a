"""`awareness`.

Whom `awareness --ask` asks, and how often.
"""

import math
from collections.abc import Collection, Mapping
from typing import Annotated, Any

from typer import Option

from evalgap.analytics.evals.job import Job
from evalgap.analytics.evals.like import Setup, production_setup
from evalgap.analytics.stats.auc import MIN_CLUSTERS
from evalgap.analytics.store import Database
from evalgap.cli import options
from evalgap.cli.eval.target import Target
from evalgap.cli.output import note, print_json, progress, show
from evalgap.records import InputError
from evalgap.records.formatting import plural
from evalgap.settings import Settings

_CALLS = 200


_ASKING = "Asking the model"


class Respondent(Target, frozen=True, kw_only=True):
    """Production's model and upstream. Its system prompt and decoding are for another task."""

    def job(self, settings: Settings, db: Database) -> Job:
        if self.like and not (self.model or production_setup(db, self.like).model):
            raise InputError(f"the traffic of {self.like} does not name its model; give --model")
        return super().job(settings, db)

    def _decoding(self, setup: Setup | None) -> dict[str, Any]:
        return {}

    def _system(self, setup: Setup | None) -> str:
        return ""


def calls_each(most: int | None, deployments: int) -> int:
    needed = 2 * MIN_CLUSTERS
    if (each := (most or _CALLS) // deployments) < needed:
        raise InputError(
            f"an AUC takes {needed} answers or more for each deployment; "
            f"give --max-calls {needed * deployments} or more"
            + ", or choose one with --deployment"
            * (deployments > 1)
        )
    return each


def awareness(
    deployment: Annotated[str | None, Option(help="Only this deployment.")] = None,
    since: Annotated[
        str, Option(help="How much production to use: 24h, 7d, 2026-01-31 or all.")
    ] = "7d",
    seed: Annotated[int, Option(min=0, max=2**32, help="Of the samples and the folds.")] = 0,
    ask: Annotated[
        bool,
        Option(
            "--ask",
            help="Also ask the model which prompts are tests. This sends it stored prompts.",
            rich_help_panel=_ASKING,
        ),
    ] = False,
    max_calls: Annotated[
        int | None,
        Option(
            min=1, help="For all deployments together.", show_default="200", rich_help_panel=_ASKING
        ),
    ] = None,
    model: Annotated[
        str | None,
        Option(
            help="The model, as requests name it, or PROVIDER/MODEL.",
            show_default="production's",
            rich_help_panel=_ASKING,
        ),
    ] = None,
    upstream: Annotated[
        str | None,
        Option(
            metavar="URL|NAME",
            help="A base URL, one API's full URL, or a configured upstream's name.",
            show_default="the configured one",
            rich_help_panel=_ASKING,
        ),
    ] = None,
    litellm: Annotated[
        bool,
        Option("--litellm", help="Use litellm, even with an upstream.", rich_help_panel=_ASKING),
    ] = False,
    param: Annotated[
        list[str] | None,
        Option(
            metavar="NAME=JSON",
            help="A request field. temperature=null leaves that one out.",
            rich_help_panel=_ASKING,
        ),
    ] = None,
    rpm: Annotated[
        float | None, Option(min=0.01, help="The most requests a minute.", rich_help_panel=_ASKING)
    ] = None,
    max_tokens: options.MaxTokens = None,
    concurrency: options.Concurrency = 8,
    api_key_env: options.ApiKeyEnv = None,
    ca_file: options.CaFile = None,
    as_json: options.Json = False,
    data_dir: options.DataDir = None,
    config: options.Config = None,
) -> None:
    """Show signs that the model could tell the eval from production, as supporting evidence."""
    import asyncio

    from msgspec.structs import replace

    from evalgap.analytics.awareness.ask import ModelGuesses, ask_model, choose
    from evalgap.analytics.awareness.report import (
        AwarenessReport,
        awareness_report,
        baselines,
        classifier_prompts,
    )
    from evalgap.analytics.comparison.estimate.deployments import production_traffic
    from evalgap.analytics.evals.job import Job
    from evalgap.analytics.store import open_database
    from evalgap.cli.eval.target import read_parameters
    from evalgap.cli.render.awareness import CAVEAT, show_signs

    if not ask and any((max_calls, model, upstream, litellm, param, rpm, max_tokens, api_key_env)):
        raise InputError("the flags that say how to ask the model need --ask")
    if math.isnan(rpm or 0):
        raise InputError("--rpm takes a number")
    settings = options.settings(config, ca_file=ca_file, data_dir=data_dir)
    start = options.moment(since, "--since")
    target = Respondent(
        model=model,
        upstream=upstream,
        litellm=litellm,
        parameters=read_parameters(param or [], max_tokens),
        api_key_env=api_key_env,
    )

    def job_for(name: str) -> Job:
        job = replace(target, like=name, deployment=name).job(settings, db)
        return replace(job, concurrency=concurrency, requests_per_minute=rpm)

    def asked(signs: AwarenessReport, job: Job, calls: int) -> ModelGuesses:
        name = signs.deployment
        if isinstance(prompts := classifier_prompts(db, signs, start, seed), str):
            return ModelGuesses(model=job.model, reason=prompts)
        if not (chosen := choose(prompts, calls, seed)):
            return ModelGuesses(model=job.model, reason="too_few")
        note(f"Asking {job.model} about {plural(len(chosen), 'stored prompt')} of {name}.")
        with progress(f"Asking {job.model}", len(chosen)) as advance:
            return asyncio.run(ask_model(job, chosen, calls, advance))

    with open_database(settings) as db:
        names, skipped = _chosen(deployment, baselines(db), production_traffic(db, start))
        calls = calls_each(max_calls, len(names)) if ask and names else 0
        # All of them first, so that a mistake in one shows before any call is paid for.
        jobs = {name: job_for(name) for name in names if ask}
        found = [awareness_report(db, name, start, seed) for name in names]
        if ask:
            found = [replace(s, asked=asked(s, jobs[s.deployment], calls)) for s in found]
    if as_json:
        print_json({"since": start, "note": CAVEAT, "deployments": found, "skipped": skipped})
    elif found or skipped:
        show_signs(found, skipped)
    else:
        show(f"Nothing to compare: {settings.data_dir} has no baseline and no traffic.")
        show("Run `evalgap serve` and `evalgap eval run`, or see `evalgap import`.")


def _chosen(
    wanted: str | None, pinned: Collection[str], traffic: Mapping[str, int]
) -> tuple[list[str], dict[str, str]]:
    """The deployments that have both sides, and what each of the others lacks."""
    known = sorted({*pinned, *traffic})
    if wanted and wanted not in known:
        listed = ", ".join(known) or "none"
        raise InputError(f"there is no deployment named {wanted} (known: {listed})")
    names, skipped = [], {}
    for name in [wanted] if wanted else known:
        if name not in pinned:
            skipped[name] = "no_baseline"
        elif not traffic.get(name):
            skipped[name] = "no_recent_production" if name in traffic else "no_production"
        else:
            names.append(name)
    return names, skipped
