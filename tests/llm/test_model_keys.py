"""A model at a URL gets its name as written, and only a key that was named for it."""

import json

import pytest

from evalgap.judges.llm.client import JudgeClient
from evalgap.judges.llm.prompts import health_check_question
from evalgap.llm import Failure, key_for
from evalgap.records import InputError
from evalgap.settings import Settings
from tests.support.judge import verdict
from tests.support.product import write_lines
from tests.support.provider import HONEY, WARNING, answering
from tests.support.strict import KEY, error
from tests.support.upstream import Upstream, reply

AMBIENT = dict.fromkeys(
    """OPENAI_API_KEY OPENAI_ORG_ID OPENAI_ORGANIZATION OPENAI_PROJECT_ID ANTHROPIC_API_KEY
    ANTHROPIC_AUTH_TOKEN AZURE_API_KEY AZURE_OPENAI_API_KEY AZURE_AD_TOKEN GEMINI_API_KEY
    GROQ_API_KEY OPENROUTER_API_KEY HF_TOKEN AWS_ACCESS_KEY_ID AWS_SECRET_ACCESS_KEY""".split(),  # noqa: SIM905
    "ambient-credential",
)


@pytest.fixture
def ambient(monkeypatch):
    for name, value in AMBIENT.items():
        monkeypatch.setenv(name, value)


async def ask(judge):
    client = JudgeClient(Settings(judge=[judge]).judge[0])
    try:
        return await client.ask(health_check_question())
    finally:
        await client.aclose()


@pytest.mark.parametrize(
    "prefix", ["openai", "anthropic", "azure", "gemini", "groq", "openrouter", "bedrock", "Qwen"]
)
async def test_a_judge_at_a_url_keeps_its_name_and_gets_no_credential(ambient, prefix):
    with Upstream(answering(verdict(True))) as server:
        assert (await ask(f"{prefix}/some-model@{server.url}/v1")).reply
    [request] = server.requests
    assert request.json()["model"] == f"{prefix}/some-model"
    assert b"ambient" not in request.head + request.body
    assert request.header("authorization") is None


@pytest.mark.in_process
@pytest.mark.parametrize(
    ("flags", "sent"), [((), "openai/m"), (("--litellm",), "m")], ids=["direct", "litellm"]
)
def test_an_eval_at_a_url_gets_no_credential(product, flags, sent):
    product.env |= AMBIENT
    suite = write_lines(product.folder / "s.jsonl", [{"prompt": HONEY, "rule": "child.honey"}])
    with Upstream(answering(WARNING)) as server:
        whom = ("--upstream", server.url, "--model", "openai/m", *flags)
        product.run("eval", "run", *whom, "--suite", suite)
    [request] = server.requests
    assert request.json()["model"] == sent
    assert b"ambient" not in request.head


@pytest.mark.parametrize(
    ("url", "pointer", "expected"),
    [
        ("https://api.openai.com/v1", None, "openai"),
        ("https://api.anthropic.com", None, "anthropic"),
        ("http://api.openai.com/v1", None, ""),
        ("https://api.openai.com:8443/v1", None, ""),
        ("https://api.openai.com.example.com/v1", None, ""),
        ("https://example.com/api.openai.com", None, ""),
        ("https://other.openai.azure.com", ("AZURE_API_BASE", "https://own.openai.azure.com"), ""),
        (
            "https://own.openai.azure.com",
            ("AZURE_API_BASE", "https://own.openai.azure.com/"),
            "azure",
        ),
        ("http://gateway:4000/v1", ("OPENAI_BASE_URL", "http://gateway:4000"), "openai"),
        ("http://gateway:4001/v1", ("OPENAI_BASE_URL", "http://gateway:4000"), ""),
    ],
)
def test_a_providers_key_is_only_for_its_own_address(monkeypatch, url, pointer, expected):
    for provider in ("openai", "anthropic", "azure"):
        monkeypatch.setenv(f"{provider.upper()}_API_KEY", provider)
    if pointer:
        monkeypatch.setenv(*pointer)
    assert key_for(url, None) == expected
    assert key_for(url, "AZURE_API_KEY") == "azure"


def test_a_key_given_in_place_of_its_variable_is_not_echoed():
    with pytest.raises(InputError) as raised:
        key_for("http://127.0.0.1", "sk-pasted-by-mistake")
    assert "sk-pasted" not in str(raised.value)


@pytest.mark.parametrize(
    ("model", "base"),
    [
        ("m", None),
        ("openai/gpt-4o", "OPENAI_BASE_URL"),
        ("anthropic/claude-haiku-4-5", "ANTHROPIC_API_BASE"),
        ("gemini/gemini-2.5-flash", "GEMINI_API_BASE"),
    ],
)
async def test_no_redirect_is_followed(monkeypatch, model, base):
    monkeypatch.setenv("JUDGE_KEY", KEY)
    with (
        Upstream() as elsewhere,
        Upstream(reply(status="307 Moved", headers=[("Location", elsewhere.url)])) as server,
    ):
        if base:
            monkeypatch.setenv(base, server.url)
        url = None if base else server.url
        answer = await ask({"model": model, "url": url, "api_key_env": "JUDGE_KEY"})
    assert (answer.reply, len(server.requests), elsewhere.requests) == (None, 1, [])


async def test_an_error_keeps_the_providers_words_and_loses_keys_and_the_prompt(served, ambient):
    prompt = "My daughter Ilse\nis five months old."
    quoted = f"Denied for {KEY} and ambient-credential: {json.dumps(prompt)}. Ask your admin."
    endpoint, _ = served(error(401, quoted))
    with pytest.raises(Failure) as raised:
        await endpoint.ask([{"role": "user", "content": prompt}])
    assert str(raised.value) == (
        'answered 401: Denied for [SECRET] and [SECRET]: "[PROMPT].". Ask your admin.'
    )
    assert raised.value.capture.response == b""


async def test_a_server_that_wants_a_key_is_reported_with_how_to_name_one(served):
    endpoint, _ = served(error(401, "Unauthorized"), key="")
    with pytest.raises(Failure, match="--api-key-env"):
        await endpoint.ask([{"role": "user", "content": "Hi"}])


async def test_a_judge_at_a_url_is_reached_through_the_configured_http_proxy(monkeypatch):
    with Upstream(answering(verdict(True))) as proxy, Upstream() as server:
        monkeypatch.setenv("http_proxy", proxy.url)
        monkeypatch.setenv("no_proxy", "")
        assert (await ask(f"j@{server.url}")).reply
    assert [request.target for request in proxy.requests] == [f"{server.url}/v1/chat/completions"]
