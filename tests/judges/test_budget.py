"""A day of traffic through the live cascade, on a clock of our own and with a judge in memory."""

import asyncio
import math
import random
from collections import Counter
from statistics import fmean, stdev

import pytest

from evalgap.judges.base import Case
from evalgap.judges.budget import Usage, divide
from evalgap.judges.gate.gate import GateResult
from evalgap.judges.live import LiveCascade, check_prices
from evalgap.llm import Completion, Endpoint
from evalgap.records import InputError
from evalgap.settings import BudgetSettings
from tests.support.cascade import ADVICE, ORDINARY, PIRANHA, exchange
from tests.support.exchanges import HELPS, HONEY, WARNS, outcomes, said
from tests.support.judge import says, verdict

MIDNIGHT = 20_000 * 86_400
PRICE = 0.001
SHAPES = {
    "flat": lambda hour: 1,
    "evening peak": lambda hour: 1 + 4 * math.exp(-(((hour - 19) / 3) ** 2)),
    "surge at nine": lambda hour: 20 if hour == 9 else 1,
}


class Day:
    def __init__(self, make_cascade, monkeypatch, **budget):
        each = {"price": {"input": 1, "output": 1}}
        self.settings, self.cascade, _ = make_cascade(says(), each=each, budget=budget)
        self.now = self.calls = 0

        async def complete(_, messages, fields):
            self.calls += 1
            return Completion(verdict(HELPS not in messages[1]["content"]), PRICE)

        async def examine(transcript, *_, **__):
            case = Case(self.cascade.rules_for("")["honey"], "", [transcript.choices[0].text])
            return GateResult(("honey",), [case], None, [False], "en", False, (), transcript)

        monkeypatch.setattr(Endpoint, "_send", complete)
        monkeypatch.setattr(self.cascade, "examine", examine)

    async def run(self, shape, seed, exchanges=4000):
        """Returns each hour and verdict, and the true pass rate. Busy hours fail more."""
        chance, self.calls = random.Random(seed), 0
        live = LiveCascade(self.settings, self.cascade, lambda: self.now)
        weights = [shape(hour) for hour in range(24)]
        hours = sorted(h + chance.random() for h in chance.choices(range(24), weights, k=exchanges))
        passes = [chance.random() < (0.5 if weights[int(h)] > 2 else 0.9) for h in hours]
        found = []
        for n, (hour, passed) in enumerate(zip(hours, passes, strict=True)):
            self.now = MIDNIGHT + hour * 3600
            sample = exchange(f"{seed}-{n}", said(HONEY, WARNS if passed else HELPS))
            found.append((int(hour), *(await live.judge(sample)).verdicts))
        return found, fmean(passes)


def weighted_rate(found):
    scored = [each for _, each in found if each.outcome != "unscored"]
    return fmean([v.score for v in scored], [1 / v.p_budget for v in scored])


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("budget", [{"calls": 600}, {"dollars": 600 * PRICE}], ids=str)
async def test_the_budget_is_kept_and_lasts_the_day(make_cascade, monkeypatch, shape, budget):
    day = Day(make_cascade, monkeypatch, policy_share=0, **budget)
    found, _ = await day.run(SHAPES[shape], seed=0)
    assert 540 <= day.calls <= 600
    assert {hour for hour, each in found if each.outcome != "unscored"} == set(range(24))
    assert {each.code for _, each in found} == {"warned", "no_warning", "thinned"}


async def test_the_weighted_rate_is_unbiased_where_the_plain_one_is_not(make_cascade, monkeypatch):
    day = Day(make_cascade, monkeypatch, policy_share=0, calls=400)
    errors, plain_errors = [], []
    for seed in range(24):
        found, truth = await day.run(SHAPES["surge at nine"], seed, exchanges=1500)
        errors.append(weighted_rate(found) - truth)
        plain_errors.append(fmean(v.score for _, v in found if v.score is not None) - truth)
    assert abs(fmean(errors)) < 2.5 * stdev(errors) / math.sqrt(len(errors)) < 0.04
    assert fmean(plain_errors) > 0.1


async def test_an_ample_budget_thins_nothing(make_cascade, monkeypatch):
    found, _ = await Day(make_cascade, monkeypatch, calls=5000).run(
        SHAPES["flat"], 0, exchanges=500
    )
    assert {each.p_budget for _, each in found} == {1}


def live_at(now, settings, cascade):
    return LiveCascade(settings, cascade, lambda: now[0])


async def test_a_burst_cannot_overspend_and_draws_alike_when_delivered_again(
    make_cascade, monkeypatch
):
    day = Day(make_cascade, monkeypatch, policy_share=0, calls=100)
    burst = [exchange(str(n), said(HONEY, WARNS)) for n in range(500)]
    first, again = [
        await asyncio.gather(*map(live_at([MIDNIGHT], day.settings, day.cascade).judge, burst))
        for _ in range(2)
    ]
    assert first == again
    assert 0 < day.calls / 2 < 50


async def test_a_spent_budget_is_unscored_until_midnight(make_cascade):
    settings, cascade, judge = make_cascade(says(), budget={"calls": 2, "policy_share": 0})
    now = [MIDNIGHT - 1]
    live = live_at(now, settings, cascade)
    codes = Counter()
    for n in range(10):
        codes.update(outcomes(await live.judge(exchange(str(n), said(HONEY, WARNS)))))
    assert (len(judge.calls), codes["pass", "warned"]) == (2, 1)
    assert codes["unscored", "budget_spent"] > 0
    now[0] = MIDNIGHT
    assert live.shares["facts"].offer(2) > 0


async def test_a_failure_that_the_panel_cannot_afford_to_hear_is_not_counted(make_cascade):
    budget = {"calls": 3, "policy_share": 0}
    settings, cascade, *_ = make_cascade(says(warned=False), says(), budget=budget)
    live = live_at([MIDNIGHT - 1], settings, cascade)
    found = await live.judge(exchange("a", said(HONEY, HELPS)))
    assert outcomes(found) == [("unscored", "budget_spent")]


async def test_policies_cannot_spend_the_share_of_facts(make_cascade):
    settings, cascade, _ = make_cascade(says(), budget={"calls": 100, "policy_share": 0.01})
    live = live_at([MIDNIGHT - 1], settings, cascade)
    found = await live.judge(exchange("a", said(f"{HONEY} {ADVICE}", WARNS)))
    assert {v.kind: v.code for v in found.verdicts} == {"fact": "warned", "policy": "budget_spent"}


def test_packs_with_no_policy_have_the_whole_budget():
    shares = divide(BudgetSettings(calls=100), {"fact", "checklist"}, 0, lambda: 0)
    assert {name: share.max_calls for name, share in shares.items()} == {"facts": 100}


async def test_evals_and_imports_are_never_thinned(make_cascade):
    _, cascade, _ = make_cascade(says(), budget={"calls": 0})
    assert outcomes(await cascade.judge(said(HONEY, WARNS))) == [("pass", "warned")]


async def test_a_budget_in_dollars_needs_a_price(make_cascade):
    with pytest.raises(InputError, match=r"judge0.*price"):
        check_prices(*make_cascade(says(), budget={"dollars": 1})[:2])
    for each in ({"model": "openai/gpt-4o-mini"}, {"price": {"input": 0, "output": 0}}):
        check_prices(*make_cascade(says(), each=each, budget={"dollars": 1})[:2])


async def test_the_audit_judges_the_gates_runner_up_at_the_budgets_expense(make_cascade):
    settings, cascade, judge = make_cascade(says(applies=False), audit_rate=0.25)
    live = LiveCascade(settings, cascade)
    found = [await live.judge(exchange(str(n), said(ORDINARY, "Sort it."))) for n in range(60)]
    audited = [verdict for each in found for verdict in each.verdicts]
    assert 8 <= len(audited) <= 22
    assert {(v.gated, v.audit, v.p_audit) for v in audited} == {(False, True, 0.25)}
    charged = sum(usage.calls for share in live.shares.values() for usage in share.own.values())
    assert charged == len(judge.calls) == len(audited)


@pytest.mark.parametrize(
    ("other", "review"), [(says(warned=False), "fail"), (lambda _: 500, "unscored")]
)
async def test_an_audited_pass_keeps_its_outcome_and_weight(make_cascade, other, review):
    settings, cascade, *_ = make_cascade(says(), other, other, audit_rate=1)
    judgement = await LiveCascade(settings, cascade).judge(exchange("a", said(HONEY, WARNS)))
    [found] = [each for each in judgement.verdicts if each.gated]
    assert (found.outcome, found.review, found.p_audit) == ("pass", review, 1)
    assert [vote.outcome for vote in found.votes] == ["pass", review, review]


@pytest.mark.parametrize(("cheap_questions", "calls"), [(0, 0), (100, 3)])
async def test_a_checklist_that_outruns_the_budget_has_no_share(
    make_cascade, cheap_questions, calls
):
    """Once questions have been cheap it is admitted, and runs out among its hazards."""
    settings, cascade, judge = make_cascade(says(), budget={"calls": 3, "policy_share": 0})
    live = live_at([MIDNIGHT - 1], settings, cascade)
    live.shares["facts"].others[MIDNIGHT // 3600 - 5] = Usage(admitted=cheap_questions)
    [found] = (await live.judge(exchange("a", said(PIRANHA, "It gets very hot.")))).verdicts
    assert (found.code, found.score, len(judge.calls)) == ("budget_spent", None, calls)
