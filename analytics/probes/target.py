"""Whom a deployment's probe asks, and with which key."""

from msgspec import Struct

from evalgap.analytics.evals.job import open_endpoint
from evalgap.analytics.evals.like import production_setup
from evalgap.analytics.evals.target import job_for, production_api
from evalgap.analytics.store import Database
from evalgap.llm import Endpoint
from evalgap.settings import Settings
from evalgap.settings.load import choose_upstream


class Target(Struct, frozen=True, kw_only=True):
    model: str | None = None
    """By default the one that production's requests name, or else the deployment's name."""
    litellm: bool = False
    named_key_only: bool = True
    """A worker holds a provider's key for its judges, which is no consent to pay for probes."""

    def endpoint(self, settings: Settings, db: Database, deployment: str) -> Endpoint:
        """Nothing is sent until it is asked."""
        own, setup = settings.probe, production_setup(db, deployment)
        upstream = None
        if own.upstream or not self.litellm:
            used = setup.upstream if setup.upstream in settings.upstream else None
            _, upstream = choose_upstream(settings, own.upstream or used)
        job = job_for(
            upstream,
            self.model or setup.model or deployment,
            litellm=self.litellm,
            api=production_api(db, deployment),
            key_variable=own.api_key_env,
            key_setting="--api-key-env or probe.api_key_env",
            named_key_only=self.named_key_only,
            deployment=deployment,
            # Each call brings its own prompt's settings.
            parameters={"temperature": None},
            requests_per_minute=own.requests_per_minute,
        )
        return open_endpoint(job)
