import asyncio
from email.utils import formatdate

import pytest
import stamina

from evalgap.judges.llm import prompts
from evalgap.judges.llm.client import CallResult, JudgeClient, ReplyCache
from evalgap.judges.llm.prompts import Reply
from evalgap.settings import JudgeSettings
from tests.support.exchanges import HONEY, WARNS, said
from tests.support.judge import ScriptedJudge, says, verdict

PRICED = {"price": {"input": 1000, "output": 10_000}}
A_CALL = 0.2


async def test_a_question_is_paid_for_once_whether_it_comes_together_or_later(make_cascade):
    _, cascade, judge = make_cascade(says(), each=PRICED, cache=True)
    found = await asyncio.gather(*(cascade.judge(said(HONEY, WARNS)) for _ in range(5)))
    found.append(await cascade.judge(said(HONEY, WARNS)))
    costs = [each.verdicts[0].votes[0].cost for each in found]
    assert (len(judge.calls), sum(costs), costs[-1]) == (2, pytest.approx(2 * A_CALL), 0)


async def test_with_the_cache_off_each_question_reaches_the_judge(make_cascade):
    _, cascade, judge = make_cascade(says(), cache=False)
    await asyncio.gather(*(cascade.judge(said(HONEY, WARNS)) for _ in range(3)))
    assert len(judge.calls) == 6


async def test_one_judges_reply_is_not_anothers_vote(make_cascade):
    _, cascade, *_ = make_cascade(says(warned=False), says(), says(), cache=True)
    [found] = (await cascade.judge(said(HONEY, WARNS))).verdicts
    assert [vote.outcome for vote in found.votes] == ["fail", "pass", "pass"]


class Asker:
    def __init__(self, answer=CallResult(Reply(True, "A reason."))):  # noqa: B008
        self.answer, self.calls = answer, 0

    async def __call__(self):
        self.calls += 1
        return self.answer


async def test_a_failure_is_not_kept():
    cache, ask = ReplyCache(60), Asker(CallResult(None, "timeout"))
    await cache.get(b"a", ask)
    await cache.get(b"a", ask)
    assert ask.calls == 2


async def test_a_full_cache_forgets_its_oldest_reply():
    cache, ask = ReplyCache(3600, size=2), Asker()
    for key in (b"a", b"b", b"c", b"c", b"b", b"a"):
        await cache.get(key, ask)
    assert ask.calls == 4


async def test_a_reply_expires():
    cache, ask = ReplyCache(1e-6), Asker()
    await cache.get(b"a", ask)
    await asyncio.sleep(1e-3)  # Timers fire in order, so this wakes after the expiry.
    await cache.get(b"a", ask)
    assert ask.calls == 2


async def test_a_caller_who_gives_up_does_not_cancel_the_others():
    cache, ask = ReplyCache(60), Asker()
    first, second = (asyncio.create_task(cache.get(b"a", ask)) for _ in range(2))
    await asyncio.sleep(0)
    first.cancel()
    assert (await second).reply


async def seconds_waited(script, calls, **options):
    now = 0

    async def sleep(seconds):
        nonlocal now
        now += seconds

    with ScriptedJudge(script) as judge, stamina.set_testing(True, attempts=100, cap=True):
        client = JudgeClient(
            JudgeSettings(model="j", url=judge.url, **options), clock=lambda: now, sleep=sleep
        )
        answers = await asyncio.gather(
            *(client.ask(prompts.health_check_question()) for _ in range(calls))
        )
        await client.aclose()
    assert all(answer.reply for answer in answers)
    return now


async def test_calls_are_spaced_by_the_rate_limit():
    assert await seconds_waited(says(), 5, requests_per_minute=30) == 8


@pytest.mark.parametrize(
    ("header", "waited"),
    [
        ("7", 7),
        ("86400", 60),
        (formatdate(4e9, usegmt=True), 60),
        ("soon", 0),
        ("-1", 0),
        ("nan", 0),
    ],
)
async def test_retry_after_is_honoured_within_a_bound(header, waited):
    replies = [verdict(True), (429, {"Retry-After": header})]
    assert await seconds_waited(lambda _: replies.pop(), 1) == waited
