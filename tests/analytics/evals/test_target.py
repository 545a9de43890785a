"""Which model each command calls, at which URL and with which key. Nothing is sent."""

import pytest

from evalgap.analytics.evals.like import ProductionSetup
from evalgap.analytics.evals.target import Target, resolve_target
from evalgap.records import InputError
from evalgap.settings import Settings

ONE, TWO, OPENAI = "http://127.0.0.1:1", "http://127.0.0.1:2", "https://api.openai.com"
NONE, LONE, BOTH, HOSTED = {}, {"default": ONE}, {"one": ONE, "two": TWO}, {"default": OPENAI}
LITELLM = None
EVERY = ("eval", "awareness", "probe", "automatic_probe")
BY_HAND, EVALS, PROBES = EVERY[:3], EVERY[:2], EVERY[2:]


@pytest.fixture(autouse=True)
def _keys(monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "openai")
    monkeypatch.setenv("MY_KEY", "mine")
    for name in ("OPENAI_BASE_URL", "OPENAI_API_BASE"):
        monkeypatch.delenv(name, raising=False)


def traffic(model="live", upstream="two"):
    return ProductionSetup(
        deployment="app",
        model=model,
        upstream=upstream,
        api="",
        system="",
        decoding={},
        left_out=[],
        matching=1,
        sampled=1,
    )


def resolve(purpose, upstreams, flags, production):
    deployment = None if purpose == "eval" else "app"
    return resolve_target(
        Settings(upstream=upstreams), Target(**flags), purpose, production, deployment
    )


# Purposes, configured upstreams, flags, production; then the URL, model and key, or the error.
TABLE = [
    (EVERY, BOTH, {}, traffic(), (TWO, "live", "")),
    (EVERY, LONE, {}, traffic(), (ONE, "live", "")),
    (EVERY, BOTH, {"upstream": "one", "model": "next"}, traffic(), (ONE, "next", "")),
    (EVERY, NONE, {"upstream": ONE, "api_key_env": "MY_KEY"}, traffic(), (ONE, "live", "mine")),
    (EVERY, BOTH, {"api_key_env": "OPENAI_API_KEY"}, traffic(), (TWO, "live", "openai")),
    (EVERY, LONE, {"api_key_env": "UNSET"}, traffic(), "--api-key-env"),
    (EVERY, BOTH, {}, traffic(upstream="gone"), "one, two"),
    (BY_HAND, HOSTED, {}, traffic(), (OPENAI, "live", "openai")),
    (["automatic_probe"], HOSTED, {}, traffic(), (OPENAI, "live", "")),
    (EVERY, HOSTED, {"upstream": ONE}, traffic(), (ONE, "live", "")),
    (EVERY, LONE, {"model": "org/m"}, traffic(), (ONE, "org/m", "")),
    (EVERY, BOTH, {"model": "a/m", "litellm": True}, traffic(), (LITELLM, "a/m", "")),
    (EVERY, NONE, {"model": "a/m", "litellm": True, "upstream": ONE}, traffic(), (ONE, "m", "")),
    (EVALS, NONE, {"model": "anthropic/m"}, traffic(), (LITELLM, "anthropic/m", "")),
    (PROBES, NONE, {"model": "anthropic/m"}, traffic(), "--upstream"),
    (EVERY, NONE, {"model": "gpt-4o"}, traffic(), "--upstream"),
    (EVERY, NONE, {}, traffic(model="org/m"), "--upstream"),
    (EVALS, LONE, {}, traffic(model=""), "--model"),
    (PROBES, LONE, {}, traffic(model=""), (ONE, "app", "")),
    (["eval"], LONE, {}, None, "--model"),
]


@pytest.mark.parametrize(
    ("purpose", "upstreams", "flags", "production", "expected"),
    [(purpose, *rest) for purposes, *rest in TABLE for purpose in purposes],
)
def test_the_url_model_and_key(purpose, upstreams, flags, production, expected):
    if isinstance(expected, str):
        with pytest.raises(InputError, match=expected):
            resolve(purpose, upstreams, flags, production)
    else:
        job = resolve(purpose, upstreams, flags, production)
        assert (job.upstream and job.upstream.url, job.model, job.api_key) == expected


@pytest.mark.parametrize(
    ("upstreams", "flags", "production", "deployment"),
    [
        (LONE, {"model": "m"}, None, "m"),
        (BOTH, {"model": "m", "upstream": "two"}, None, "two/m"),
        (NONE, {"model": "anthropic/claude-x"}, None, "claude-x"),
        (LONE, {}, traffic(), "app"),
        (NONE, {"model": "openai/live"}, traffic(), "app"),
        (LONE, {"model": "candidate"}, traffic(), "candidate"),
    ],
)
def test_an_eval_is_named_as_the_proxy_would_name_it(upstreams, flags, production, deployment):
    assert resolve("eval", upstreams, flags, production).deployment == deployment


@pytest.mark.parametrize(
    ("model", "api"), [("anthropic/m", "messages"), ("a/m", "chat"), ("m", "")]
)
def test_a_providers_prefix_chooses_the_api_at_a_url(model, api):
    assert (
        resolve("eval", NONE, {"model": model, "litellm": True, "upstream": ONE}, None).api == api
    )
