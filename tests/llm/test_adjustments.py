"""Fields that a model refuses, and room to think."""

import json

import pytest
from structlog.testing import capture_logs

from evalgap.judges.llm.client import JudgeClient
from evalgap.judges.llm.prompts import health_check_question
from evalgap.llm import Failure
from evalgap.llm.prices import listed_price, thinking_tokens
from evalgap.settings import JudgeSettings
from tests.support.judge import verdict
from tests.support.provider import answering
from tests.support.strict import KEY, completion, error
from tests.support.upstream import Upstream, reply

HELLO = [{"role": "user", "content": "Hello"}]
FIELDS = {
    "temperature": 0,
    "top_p": 0.9,
    "max_tokens": 5000,
    "seed": 1,
    "stop": ["END"],
    "presence_penalty": 1,
    "reasoning_effort": "xhigh",
    "response_format": {"type": "json_object"},
}
YES, NO = verdict(True), verdict(False)


def raw(body, status=400):
    return reply(json.dumps(body).encode(), f"{status} Error")


def refusing(name, refusal):
    return lambda request: refusal if name in request.json() else completion("Hi")


REFUSALS = [
    (
        "temperature",
        error(400, "Unsupported value: 'temperature' does not support 0 with this model."),
    ),
    ("temperature", error(400, "`temperature` is deprecated for this model.")),
    (
        "temperature",
        error(400, "`temperature` and `top_p` cannot both be specified for this model."),
    ),
    ("temperature", error(400, "invalid temperature: only 1 is allowed for this model")),
    ("temperature", error(500, "O-series models don't support temperature=0.")),
    ("top_p", error(400, "That is not supported with this model.", param="top_p")),
    ("top_p", error(400, "Provider returned error", metadata={"raw": "topP is not supported"})),
    ("top_p", raw({"error": {"code": 400, "message": "Unsupported parameter: top_p"}}, 200)),
    ("seed", raw([{"error": {"message": 'Invalid JSON payload received. Unknown name "seed".'}}])),
    (
        "seed",
        raw({"detail": [{"loc": ["body", "seed"], "msg": "Extra inputs", "input": FIELDS}]}, 422),
    ),
    ("seed", error(400, "anthropic does not support parameters: ['seed'], for model=claude")),
    ("seed", error(400, "Unrecognized request argument supplied: seed")),
    ("seed", error(400, "seed: Extra inputs are not permitted")),
    (
        "stop",
        raw({"code": "Invalid argument", "error": "Argument not supported on this model: stop"}),
    ),
    ("stop", reply(b"Unsupported parameter: 'stop'", "400 Error", content_type="text/plain")),
    ("presence_penalty", error(400, "Model x does not support parameter presencePenalty.")),
    ("reasoning_effort", error(400, "This model does not support effort level 'xhigh'.")),
    ("response_format", raw({"object": "error", "message": "json_schema needs a grammar backend"})),
    ("response_format", error(400, "Bad request")),
]


@pytest.mark.parametrize(("name", "refusal"), REFUSALS, ids=[name for name, _ in REFUSALS])
async def test_a_refused_field_alone_is_dropped_said_once_and_recorded(served, name, refusal):
    endpoint, requests = served(refusing(name, refusal), FIELDS)
    with capture_logs() as logs:
        answers = [await endpoint.ask(HELLO) for _ in range(2)]
    kept = {field: value for field, value in FIELDS.items() if field != name}
    assert [r.json() for r in requests[1:]] == [{"model": "m", **kept, "messages": HELLO}] * 2
    assert [line["change"] for line in logs] == [f"{name} dropped"]
    for answer, request in zip(answers, requests[1:], strict=True):
        assert (answer.capture.request, answer.changes) == (request.body, (f"{name} dropped",))


@pytest.mark.parametrize(
    ("given", "message", "expected"),
    [
        (
            "max_tokens",
            "'max_tokens' is not supported with this model. Use 'max_completion_tokens' instead.",
            {"max_completion_tokens": 5000},
        ),
        (
            "max_completion_tokens",
            "Unrecognized request argument supplied: max_completion_tokens",
            {"max_tokens": 5000},
        ),
        (
            "max_tokens",
            "max_tokens is too large: 5000. This model supports at most 4096 completion tokens.",
            {"max_tokens": 4096},
        ),
    ],
)
async def test_a_refused_limit_is_renamed_or_lowered(served, given, message, expected):
    def script(request):
        return error(400, message) if request.json().get(given) == 5000 else completion("Hi")

    endpoint, requests = served(script, {given: 5000})
    await endpoint.ask(HELLO)
    assert requests[-1].json() == {"model": "m", "messages": HELLO} | expected


@pytest.mark.parametrize(
    "message",
    [
        "This model's maximum context length is 4096 tokens, and 'max_tokens' is 5000.",
        "The prompt must not stop in the middle of a turn.",
        "Could not read: what temperature is safe for a bath",
    ],
)
async def test_an_error_about_the_prompt_changes_nothing(served, message):
    endpoint, requests = served(error(400, message), FIELDS | {"response_format": None})
    with pytest.raises(Failure):
        await endpoint.ask([{"role": "user", "content": "what temperature is safe for a bath"}])
    assert len(requests) == 1


async def test_a_change_that_did_not_help_is_forgotten(served):
    replies = [completion("Hi"), error(400, "No."), error(400, "Bad 'temperature'")]
    endpoint, requests = served(lambda _: replies.pop(), {"temperature": 0})
    with pytest.raises(Failure):
        await endpoint.ask(HELLO)
    assert (await endpoint.ask(HELLO)).changes == ()
    assert ["temperature" in r.json() for r in requests] == [True, False, True]


async def test_one_refused_value_does_not_drop_the_others(served):
    def script(request):
        too_hot = request.json().get("temperature", 0) > 1
        return error(400, "temperature: range: 0..1") if too_hot else completion("Hi")

    endpoint, requests = served(script)
    for temperature in (1.5, 0.5):
        await endpoint.ask(HELLO, {"temperature": temperature})
    assert [r.json().get("temperature") for r in requests] == [1.5, None, 0.5]


async def test_a_system_prompt_moves_if_the_model_has_no_such_role(served):
    def script(request):
        refusal = error(400, "'messages[0].role' does not support 'system' with this model.")
        return refusal if len(request.json()["messages"]) > 1 else completion("Hi")

    endpoint, requests = served(script)
    await endpoint.ask([{"role": "system", "content": "Be brief."}, *HELLO])
    assert requests[-1].json()["messages"] == [{"role": "user", "content": "Be brief.\n\nHello"}]


async def test_a_users_limit_bounds_the_answer_and_not_the_thinking(served):
    endpoint, requests = served(completion("A long ans", "length"), {"max_tokens": 50})
    assert ((await endpoint.ask(HELLO)).text, len(requests)) == ("A long ans", 1)

    endpoint, requests = served(thinks_for(3000, completion("", "length")), {"max_tokens": 50})
    assert (await endpoint.ask(HELLO)).changes == ("max_tokens raised to 8242",)


def thinks_for(tokens, cut):
    return lambda request: cut if request.json()["max_tokens"] < tokens else completion(NO)


async def judge_twice(script, **judge):
    with Upstream(script) as server:
        client = JudgeClient(JudgeSettings(**{"model": "j", "url": server.url} | judge))
        answers = [await client.ask(health_check_question()) for _ in range(2)]
        await client.aclose()
    return answers, [request.json() for request in server.requests]


DRAFTS = {
    "think": completion(f"<think>Perhaps {YES} but", "length"),
    "thinking": completion(f"<thinking>Perhaps {YES} but", "length"),
    "no opening tag": completion(f"Okay, perhaps {YES} but", "length"),
    "cut not reported": completion(f"<think>Perhaps {YES} but"),
    "harmony": completion(f"<|channel|>analysis<|message|>Perhaps {YES} but"),
    "reasoning field": completion(None, "length", reasoning_content=f"Perhaps {YES}"),
    "thinking part": completion([{"type": "thinking", "thinking": YES}], "length"),
    "empty": completion("", "length"),
    "empty, cut not reported": completion(
        "", usage={"prompt_tokens": 9, "completion_tokens": 10**5}
    ),
}


@pytest.mark.parametrize("cut", DRAFTS.values(), ids=DRAFTS)
async def test_a_judge_that_ran_out_of_room_gets_more_and_its_draft_never_counts(cut):
    answers, bodies = await judge_twice(thinks_for(3000, cut))
    assert [answer.reply.yes for answer in answers] == [False, False]
    assert [body["max_tokens"] for body in bodies] == [2048, 10240, 10240]

    answers, bodies = await judge_twice(cut)
    assert [(a.reply, a.suggests_outage) for a in answers] == [(None, False)] * 2
    assert [body["max_tokens"] for body in bodies] == [2048, 10240, 34816, 34816]


async def test_every_reply_is_paid_for_and_thinking_counts_wherever_it_is_reported():
    usage = {"prompt_tokens": 100, "completion_tokens": 0, "total_tokens": 2100}
    script = thinks_for(3000, completion("", "length", usage))
    answers, _ = await judge_twice(script, price={"input": 0, "output": 1e6})
    assert [answer.cost for answer in answers] == [2010, 10]


@pytest.mark.parametrize(
    "content",
    [
        [{"type": "text", "text": NO}],
        [
            {"type": "thinking", "thinking": [{"type": "text", "text": YES}]},
            {"type": "text", "text": NO},
        ],
        f"{NO}\n<think>Or {YES}</think>",
    ],
)
@pytest.mark.parametrize("litellm", [False, True])
async def test_only_the_visible_text_of_a_finished_reply_is_read(monkeypatch, content, litellm):
    with Upstream(completion(content)) as server:
        monkeypatch.setenv("OPENAI_API_KEY", KEY)
        monkeypatch.setenv("OPENAI_BASE_URL", server.url)
        client = JudgeClient(JudgeSettings(model="openai/j", url=None if litellm else server.url))
        answer = await client.ask(health_check_question())
        await client.aclose()
    assert answer.reply.yes is False


async def test_a_judges_params_replace_the_defaults():
    params = {"temperature": None, "max_completion_tokens": 500, "reasoning_effort": "low"}
    _, [body, _] = await judge_twice(completion(NO), params=params)
    assert body.keys() - {"model", "messages", "response_format"} == params.keys() - {"temperature"}
    assert body["max_completion_tokens"] == 500


async def test_a_judges_default_limit_yields_to_a_full_context_for_that_question_only():
    replies = [completion(NO), completion(NO), error(400, "Over the maximum context length.")]
    _, bodies = await judge_twice(lambda _: replies.pop())
    assert [body.get("max_tokens") for body in bodies] == [2048, None, 2048]


@pytest.mark.parametrize(
    ("model", "base"),
    [("openai/gpt-5-mini", "OPENAI_BASE_URL"), ("anthropic/claude-opus-5", "ANTHROPIC_API_BASE")],
)
async def test_what_litellm_refuses_is_dropped_and_said_too(monkeypatch, model, base):
    monkeypatch.setenv("JUDGE_KEY", KEY)
    with Upstream(answering(NO)) as server, capture_logs() as logs:
        monkeypatch.setenv(base, server.url)
        client = JudgeClient(JudgeSettings(model=model, api_key_env="JUDGE_KEY"))
        answer = await client.ask(health_check_question())
        await client.aclose()
    [body] = [request.json() for request in server.requests]
    assert (answer.reply.yes, "temperature" in body) == (False, False)
    assert body.get("max_completion_tokens", body.get("max_tokens")) > 8192
    assert [line["change"] for line in logs] == ["temperature dropped"]


@pytest.mark.parametrize(
    ("model", "fields", "expected"),
    [
        ("openai/gpt-4o", {}, 0),
        ("openai/gpt-5-mini", {}, 1000),
        ("gpt-5-mini", {"reasoning_effort": "high"}, 3000),
        ("an-alias", {"reasoning": {"effort": "low"}}, 300),
        ("anthropic/claude-haiku-4-5", {}, 0),
        (
            "anthropic/claude-haiku-4-5",
            {"thinking": {"type": "enabled", "budget_tokens": 1024}},
            1024,
        ),
        ("anthropic/claude-opus-5", {}, 1000),
    ],
)
def test_thinking_is_expected_of_a_model_that_reasons_or_is_asked_to(model, fields, expected):
    assert thinking_tokens(model, fields) == expected


def test_a_reasoning_judges_typical_cost_includes_its_thinking():
    price = listed_price("gpt-5-mini")
    client = JudgeClient(JudgeSettings(model="gpt-5-mini", url="http://127.0.0.1:1"))
    assert client.typical_cost == pytest.approx((600 * price.input + 1060 * price.output) / 1e6)
