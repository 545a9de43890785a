"""Whom an eval, a probe or `awareness --ask` calls: at which URL, in which API, with which key."""

from typing import Any

from evalgap.analytics.evals.job import Job
from evalgap.analytics.store import Database
from evalgap.llm import key_for
from evalgap.settings import Upstream

_COMMONEST_API = """
    SELECT api FROM (
        SELECT api FROM exchanges
        WHERE source = 'production' AND deployment = {deployment:String} AND api != ''
        ORDER BY time DESC LIMIT 1000
    )
    GROUP BY api ORDER BY count() DESC, api LIMIT 1
"""


def production_api(db: Database, deployment: str) -> str:
    """The API that most of a deployment's recent requests use. Empty if none is known."""
    found = db.select(dict[str, str], _COMMONEST_API, deployment=deployment)
    return found[0]["api"] if found else ""


def job_for(
    upstream: Upstream | None,
    model: str,
    *,
    litellm: bool,
    api: str,
    key_variable: str | None,
    key_setting: str = "--api-key-env",
    named_key_only: bool = False,
    **fields: Any,
) -> Job:
    """With no upstream, litellm makes the calls. A URL is always called directly.

    There, `litellm` says that the name begins with a provider, which is not sent.
    """
    if upstream and litellm and "/" in model:
        provider, _, model = model.partition("/")
        api = "messages" if provider == "anthropic" else "chat"
    key = key_for(
        upstream.url if upstream and not named_key_only else None, key_variable, key_setting
    )
    return Job(upstream=upstream, api=api, api_key=key, model=model, **fields)
