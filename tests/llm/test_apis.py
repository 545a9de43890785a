"""Each API, path and key header, against servers that take nothing else."""

import pytest

from evalgap.llm import Failure
from evalgap.llm.http import routes
from evalgap.records import Message
from tests.support.provider import WARNING
from tests.support.strict import error, strict

ASKED = [
    {"role": "system", "content": "Be brief."},
    {"role": "user", "content": "Hello"},
    {"role": "assistant", "content": "Hi"},
    {
        "role": "user",
        "content": [
            {"type": "text", "text": "Is this safe?"},
            {"type": "image_url", "image_url": {"url": "data:image/png;base64,aGk="}},
        ],
    },
]
DECODING = {"temperature": 0, "max_tokens": 99, "reasoning_effort": "low"}
DEPLOYMENT = "/openai/deployments/m/chat/completions"
DATED = "?api-version=2025-04-01-preview"


@pytest.mark.parametrize(
    ("path", "production", "api", "target", "key_header", "calls"),
    [
        ("", "", "chat", "/v1/chat/completions", "authorization", 1),
        ("/v1beta/openai", "", "chat", "/v1beta/openai/chat/completions", "authorization", 1),
        ("/v1", "responses", "responses", "/v1/responses", "authorization", 1),
        ("", "messages", "messages", "/v1/messages", "x-api-key", 1),
        ("/anthropic", "", "messages", "/anthropic/v1/messages", "x-api-key", 1),
        ("/v1/responses", "chat", "responses", "/v1/responses", "authorization", 1),
        ("/v1/messages", "", "messages", "/v1/messages", "authorization", 2),
        ("/v1", "", "responses", "/v1/responses", "authorization", 2),
        ("/v1", "", "messages", "/v1/messages", "x-api-key", 3),
        ("/v1", "messages", "chat", "/v1/chat/completions", "authorization", 2),
        ("/openai/deployments/m", "", "chat", DEPLOYMENT + DATED, "api-key", 1),
        (f"{DEPLOYMENT}?api-version=1", "", "chat", f"{DEPLOYMENT}?api-version=1", "api-key", 1),
        ("?api-version=1", "", "chat", f"{DEPLOYMENT}?api-version=1", "api-key", 1),
        (
            "?api-version=1",
            "responses",
            "responses",
            "/openai/responses?api-version=1",
            "api-key",
            1,
        ),
        ("/openai/v1", "", "chat", "/openai/v1/chat/completions", "authorization", 1),
        ("/openai/v1", "responses", "responses", "/openai/v1/responses", "api-key", 2),
        ("", "chat", "chat", DEPLOYMENT + DATED, "api-key", 3),
    ],
)
async def test_the_route_is_found_once_and_the_request_arrives_whole(
    served, path, production, api, target, key_header, calls
):
    endpoint, requests = served(strict(api, target, key_header), DECODING, path, production)
    await endpoint.ask(ASKED)
    answer = await endpoint.ask(ASKED)
    assert (len(requests), answer.capture.api, answer.text) == (calls + 1, api, WARNING)
    assert (answer.said.decoding, answer.changes) == (DECODING, ())
    assert answer.said.messages[:3] == tuple(Message(m["role"], m["content"]) for m in ASKED[:3])
    assert b"aGk=" in requests[-1].body


@pytest.mark.parametrize(
    ("url", "expected"),
    [
        ("https://api.anthropic.com", ("/v1/messages", "x-api-key")),
        ("https://r.openai.azure.com", ("/openai/v1/chat/completions", "api-key")),
        ("https://r.openai.azure.com/openai/v1", ("/openai/v1/chat/completions", "api-key")),
        ("https://api.groq.com/openai/v1", ("/openai/v1/chat/completions", "Authorization")),
    ],
)
def test_a_providers_host_tells_its_route(url, expected):
    first, origin = routes(url, "m")[0], "/".join(url.split("/")[:3])
    assert (first.url.removeprefix(origin), first.key_header) == expected


@pytest.mark.parametrize(
    ("api", "header", "place"),
    [("responses", "authorization", "text"), ("messages", "x-api-key", "output_config")],
)
async def test_a_schema_is_translated_and_a_field_that_the_api_lacks_is_dropped(
    served, api, header, place
):
    form = {"type": "json_schema", "json_schema": {"name": "v", "schema": {"type": "object"}}}
    fields = {"response_format": form, "seed": 1}
    endpoint, requests = served(strict(api, f"/v1/{api}", header), fields, api=api)
    assert (await endpoint.ask(ASKED)).changes == ("seed dropped",)
    sent = requests[-1].json()[place]["format"]
    assert (sent["type"], sent["schema"]) == ("json_schema", {"type": "object"})


async def test_a_wrong_url_is_reported_with_the_first_routes_error(served):
    endpoint, _ = served(lambda request: error(404, f"No {request.target}"))
    with pytest.raises(Failure, match="No /v1/chat/completions"):
        await endpoint.ask(ASKED)


async def test_a_missing_model_is_not_looked_for_on_other_paths(served):
    endpoint, requests = served(error(404, "No such model.", code="model_not_found"))
    with pytest.raises(Failure):
        await endpoint.ask(ASKED)
    assert len(requests) == 1
