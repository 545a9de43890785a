"""Rate limits, credit and other failures."""

import pytest

from evalgap.judges.live import LiveCascade
from evalgap.llm import Failure
from evalgap.llm.retry import Backoff
from tests.support.cascade import exchange
from tests.support.exchanges import HELPS, HONEY, outcomes, said
from tests.support.judge import says
from tests.support.strict import completion, error

HELLO = [{"role": "user", "content": "Hello"}]
QUOTA = "You exceeded your current quota, please check your plan and billing details."
LOW_BALANCE = "Your credit balance is too low to access the Anthropic API."


def waits(failure, answers=lambda: 0):
    backoff = Backoff(answers, waits_out_limits=True)
    return list(iter(lambda: backoff(failure), False))


def test_a_rate_limit_with_no_retry_after_is_waited_out_for_over_a_minute():
    assert 60 < sum(waits(Failure("rate_limited"))) < 120
    assert len(waits(Failure("rate_limited", retry_after=60))) == 2


def test_a_request_keeps_its_turn_while_others_get_through_but_not_for_ever():
    others = iter(range(1000))
    assert 600 < sum(waits(Failure("rate_limited"), lambda: next(others))) < 1800


@pytest.mark.parametrize(
    ("refusal", "kind", "calls"),
    [
        (error(400, LOW_BALANCE, type="invalid_request_error"), "no_credit", 1),
        (error(400, "You have reached your specified API usage limits."), "no_credit", 1),
        (error(429, QUOTA, code="insufficient_quota"), "no_credit", 1),
        (error(402, "Pay up."), "no_credit", 1),
        (error(403, "Your team has used all available credits."), "no_credit", 1),
        (error(400, "Budget has been exceeded! Current cost: 5.1"), "no_credit", 1),
        (error(200, "Insufficient credits", code=402), "no_credit", 1),
        (error(429, QUOTA, status="RESOURCE_EXHAUSTED"), "rate_limited", 10),
        (error(429, "Rate limit reached. Add a payment method at /billing."), "rate_limited", 10),
        (error(429, "Request too large for this model on tokens per min"), "bad_request", 1),
        (error(400, "API key not valid. Please pass a valid API key."), "key_rejected", 1),
        (error(400, "The model does not exist.", code="model_not_found"), "model_not_found", 1),
        (error(529, "Overloaded"), "unreachable_or_broken", 4),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
async def test_a_failure_is_retried_only_if_it_may_pass(served, refusal, kind, calls):
    endpoint, requests = served(refusal)
    with pytest.raises(Failure) as raised:
        await endpoint.ask(HELLO)
    assert (raised.value.kind, len(requests)) == (kind, calls)


async def test_an_answer_comes_once_the_limit_lifts(served):
    replies = [completion("Hi")] + [error(429, "Slow down.")] * 8
    endpoint, _ = served(lambda _: replies.pop())
    assert (await endpoint.ask(HELLO)).text == "Hi"


async def test_live_samples_wait_while_a_judge_has_no_credit(make_cascade, monkeypatch):
    monkeypatch.setattr("evalgap.judges.llm.client._PAUSE_SECONDS", 0)

    # The health check is small enough to get through, which must not blame the question.
    def broke(call):
        return (400, {}, LOW_BALANCE) if HONEY in call.material else says()(call)

    settings, cascade, judge = make_cascade(broke)
    live, sample = LiveCascade(settings, cascade), exchange("1", said(HONEY, HELPS))
    assert [await live.judge(sample) for _ in range(5)] == [None] * 5
    assert LOW_BALANCE in cascade.outage
    judge.script = says(warned=False)
    assert outcomes(await live.judge(sample)) == [("fail", "no_warning")]


async def test_a_judge_that_refuses_every_request_is_down_whatever_its_words(
    make_cascade, monkeypatch
):
    monkeypatch.setattr("evalgap.judges.llm.client._PAUSE_SECONDS", 0)
    settings, cascade, judge = make_cascade(
        lambda _: (400, {}, "This organization has been disabled.")
    )
    live, sample = LiveCascade(settings, cascade), exchange("1", said(HONEY, HELPS))
    assert [await live.judge(sample) for _ in range(5)] == [None] * 5
    judge.script = says(warned=False)
    assert outcomes(await live.judge(sample)) == [("fail", "no_warning")]
