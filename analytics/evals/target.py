"""Decides which model an eval, a probe or `awareness --ask` calls: the URL, the API and the key.

`resolve_target` holds the whole policy, so that no command can send a key to the wrong endpoint.
"""

from collections.abc import Callable
from typing import Any, Literal

from msgspec import Struct
from msgspec.structs import replace

from evalgap.analytics.comparison.estimate.deployments import production_traffic
from evalgap.analytics.evals.job import Job
from evalgap.analytics.evals.like import ProductionSetup, production_api, production_setup
from evalgap.analytics.exchanges.deployment_names import near_deployments
from evalgap.analytics.store import Database
from evalgap.llm import key_for
from evalgap.records import InputError
from evalgap.records.formatting import plural
from evalgap.records.times import EPOCH
from evalgap.settings import Settings
from evalgap.settings.load import choose_upstream

Purpose = Literal["eval", "awareness", "probe", "automatic_probe"]

_MAX_SHOWN_CHARS = 2000


class Target(Struct, frozen=True, kw_only=True):
    """What the user said about the model to call. Production's setup fills in the rest."""

    model: str | None = None
    upstream: str | None = None
    """A URL, or a configured upstream's name."""
    litellm: bool = False
    api_key_env: str | None = None


def resolve_target(
    settings: Settings,
    target: Target,
    purpose: Purpose,
    production: ProductionSetup | None = None,
    deployment: str | None = None,
) -> Job:
    """Return a job with its upstream, model, key and deployment. Raises InputError.

    With no upstream, litellm makes the calls. An upstream is always called directly, and there
    `litellm` means that the model's name begins with a provider, which is not sent. The job's API
    is set only in that case.
    """
    probing = purpose in ("probe", "automatic_probe")
    model = target.model or (production and production.model) or (deployment if probing else "")
    if not model:
        if purpose == "awareness":
            raise InputError(f"the traffic of {deployment} does not name its model; give --model")
        raise InputError("give --model, or --like a deployment whose traffic names its model")

    choice = target.upstream
    if not (choice or target.litellm) and production and production.upstream in settings.upstream:
        choice = production.upstream
    # Only PROVIDER/MODEL implies litellm: a bare name more likely means a forgotten --upstream
    # than a wish to pay the maker of a model of that name. A probe needs --litellm in any case.
    names_provider = "/" in (target.model or "")
    litellm = target.litellm or (names_provider and not (probing or choice or settings.upstream))
    upstream_name, upstream = "", None
    if choice or not litellm:
        upstream_name, upstream = choose_upstream(settings, choice)

    provider, _, in_requests = model.partition("/") if litellm and "/" in model else ("", "", model)
    if not deployment and production and production.model in (model, in_requests):
        # Any other model is a candidate, and must not become the baseline of the one in service.
        deployment = production.deployment
    api = ""
    if upstream and provider:
        api = "messages" if provider == "anthropic" else "chat"

    # A worker holds a provider's key for its judges, which is no consent to pay for probes.
    url = upstream.url if upstream and purpose != "automatic_probe" else None
    setting = "--api-key-env or probe.api_key_env" if probing else "--api-key-env"
    return Job(
        upstream=upstream,
        api=api,
        api_key=key_for(url, target.api_key_env, setting),
        model=in_requests if upstream else model,
        deployment=deployment
        or settings.deployment_for(settings.qualifier(upstream_name), in_requests),
    )


def eval_job(
    settings: Settings,
    db: Database,
    target: Target,
    *,
    like: str | None = None,
    deployment: str | None = None,
    system: str | None = None,
    parameters: dict[str, Any] | None = None,
    note: Callable[[str], None] = lambda _: None,
    warn: Callable[[str], None] = lambda _: None,
) -> Job:
    """Return an eval's job. With `like`, it copies that deployment's system prompt and decoding."""
    production = production_setup(db, like) if like else None
    job = resolve_target(settings, target, "eval", production, deployment)
    if near := near_deployments(job.deployment, production_traffic(db, EPOCH)):
        warn(
            f"This run is for {job.deployment}, but the traffic so far is named "
            f"{' and '.join(near)}. To compare the run with it, stop and give --deployment."
        )
    job = replace(
        job,
        api=job.api or production_api(db, like or job.deployment),
        parameters=parameters or {},
        system=system or "",
    )
    if not production:
        return job
    note(_describe_copy(production))
    job = replace(job, parameters={"temperature": None} | production.decoding | job.parameters)
    if system is not None:
        return job
    return replace(job, system=_copy_system(production, note), system_from=production.deployment)


def production_job(
    settings: Settings, db: Database, target: Target, purpose: Purpose, deployment: str
) -> Job:
    """Return a job that calls a deployment's own model, without its system prompt or decoding."""
    job = resolve_target(settings, target, purpose, production_setup(db, deployment), deployment)
    return replace(job, api=job.api or production_api(db, deployment))


def _describe_copy(production: ProductionSetup) -> str:
    decoding = ", ".join(f"{name}={value}" for name, value in production.decoding.items())
    return (
        f"Copying the setup that {production.matching:,} of the last {production.sampled:,} "
        f"exchanges of {production.deployment} used: "
        f"{'no' if production.system == '' else 'a'} system prompt, "
        f"and {decoding or 'the default decoding'}."
        + (f" Not copied: {', '.join(production.left_out)}." if production.left_out else "")
    )


def _copy_system(production: ProductionSetup, note: Callable[[str], None]) -> str:
    """Return production's system prompt, and show it, since an eval's text never expires."""
    if production.system is None:
        raise InputError(f"--like {production.deployment}: {production.system_note}")
    if production.system:
        more = len(production.system) - _MAX_SHOWN_CHARS
        rest = f" and {plural(more, 'more character')}" if more > 0 else ""
        shown = production.system[:_MAX_SHOWN_CHARS]
        note(f"The system prompt, which is kept with the run: {shown!r}{rest}.")
    if production.system_note:
        note(production.system_note)
    return production.system
