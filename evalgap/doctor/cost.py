"""Estimates what LLM judges would cost per day on recent traffic, with no budget limit."""

from collections.abc import Iterator, Sequence

from msgspec import Struct

from evalgap.doctor.check import RECENT, Check, Setup, format_days, window_start
from evalgap.doctor.judges import SET_A_PRICE
from evalgap.judges.llm.client import REPLY_TOKENS
from evalgap.judges.llm.prompts import trial
from evalgap.llm.prices import cost_of, listed_price, thinking_tokens
from evalgap.records.formatting import plural
from evalgap.records.times import millis
from evalgap.settings import JudgeSettings

_CHARS_PER_TOKEN = 4
_MAX_TEXT_CHARS = 12_000
_DEFAULT_ANSWER_TOKENS = 400
_MIN_PAID_CASES = 20
_MIN_EXCHANGES_FOR_RATE = 100

# Weighting by 1 / p_budget counts the verdicts that the budget skipped too.
_CASES = f"""
    SELECT deployment, rule, sum(1 / p_budget) AS raised,
        sumIf(1 / p_budget, outcome IN ('pass', 'fail')) AS applied,
        sumIf(1 / p_budget, outcome = 'fail') AS failed,
        avg(least(prompt_chars, {_MAX_TEXT_CHARS})) AS prompt_chars,
        sumIf(1 / p_budget, paid) AS paid_for,
        sumIf(arraySum(arrayMap(cost -> ifNull(cost, 0), vote_costs)) / p_budget, paid) AS dollars
    FROM (
        SELECT deployment, rule, outcome, p_budget, prompt_chars, vote_costs,
            notEmpty(vote_judges) AND vote_judges[1] = {{judges:Array(String)}}[1]
            AND hasAll({{judges:Array(String)}}, vote_judges) AS paid
        FROM verdicts FINAL WHERE {RECENT} AND NOT audit AND code != 'thinned' AND stage != 'import'
        ORDER BY judged_at DESC LIMIT 1 BY exchange, choice, rule
    )
    GROUP BY deployment, rule
"""
_ANSWERS = f"""
    SELECT ifNull(avgOrNull(least(output_tokens, {_MAX_TEXT_CHARS // _CHARS_PER_TOKEN})),
        {_DEFAULT_ANSWER_TOKENS}) AS tokens
    FROM exchanges WHERE {RECENT}
"""


class _CaseCounts(Struct):
    """The cases of one rule in one deployment."""

    deployment: str
    rule: str
    raised: float
    applied: float
    failed: float
    prompt_chars: float
    paid_for: float
    """The cases that the configured judges voted on."""
    dollars: float


class _Workload(Struct):
    """What one judge is asked in a day."""

    calls: float = 0
    tokens_read: float = 0


def check_cost(setup: Setup) -> Iterator[Check]:
    if not setup.traffic:
        fix = "Send some through `evalgap serve`."
        yield Check("skipped", "There is no recent traffic to estimate the cost from.", fix)
        return
    if setup.settings.custom_judge:
        yield Check("skipped", "The cost of your own judge is not known, and no budget limits it.")
        return
    judges, since = setup.settings.llm_judges, millis(window_start())
    days = max(each.days for each in setup.traffic.values())
    cases = setup.db.select(_CaseCounts, _CASES, since=since, judges=[j.model for j in judges])
    [answers] = setup.db.select(dict[str, float], _ANSWERS, since=since)
    # A new deployment's counts cover fewer days. A name with few exchanges gives no reliable rate,
    # so it takes the longest period.
    spans = {
        name: t.days for name, t in setup.traffic.items() if t.exchanges >= _MIN_EXCHANGES_FOR_RATE
    }
    daily = [(each, spans.get(each.deployment, days)) for each in cases]
    first, other = _workloads(setup, daily, answers["tokens"])
    traffic = f"based on the last {format_days(days).removeprefix('1 ')}"
    if not judges:
        detail = f"The local judge is free. An LLM would get about {first.calls:,.0f} calls a day"
        figures = {"dollars_a_day": 0, "calls_a_day": 0, "from": "local", "days": days}
        yield Check("ok", f"{detail}, {traffic}.", figures=figures)
        return

    calls = first.calls + other.calls * (len(judges) - 1)
    parts = [_daily_cost(setup, judge, other if n else first) for n, judge in enumerate(judges)]
    dollars, source = sum(part or 0 for part in parts), "prompt sizes"
    raised, paid_for = sum(c.raised / span for c, span in daily), sum(c.paid_for for c in cases)
    if paid_for >= _MIN_PAID_CASES and (paid := sum(c.dollars for c in cases)):
        dollars, source = raised * paid / paid_for, "stored votes"
    known = None not in parts
    figures = {"dollars_a_day": dollars if known else None, "calls_a_day": round(calls)}
    figures |= {"from": source, "days": days}
    price = (
        f"${dollars:,.{2 if dollars >= 0.1 else 4}f} (from {source})"
        if known
        else "an unknown price"
    )
    detail = f"About {plural(round(calls), 'call')} a day, for {price}, {traffic}."

    budget = setup.settings.budget
    needs = ((budget.dollars, dollars if known else 0), (budget.calls, calls))
    share = min([limit / need for limit, need in needs if limit is not None and need] + [1])
    if share < 1:
        detail += f" The budget pays for {share:.0%} of that, so fewer verdicts reach the alert."
        yield Check(
            "warning", detail, "Raise the budget, or accept slower alerts.", figures=figures
        )
    elif not known:
        yield Check("warning", detail, SET_A_PRICE, figures=figures)
    else:
        unlimited = budget.dollars is None and budget.calls is None
        detail += " No budget limits it." if unlimited else " That is within the budget."
        yield Check("ok", detail, figures=figures)


def _workloads(
    setup: Setup, daily: Sequence[tuple[_CaseCounts, float]], answer_tokens: float
) -> tuple[_Workload, _Workload]:
    """Return the first judge's workload, and that of each other judge, which sees only failures."""
    first, other = _Workload(), _Workload()
    instructions = len(trial().instructions)
    for each, days in daily:
        rule = setup.gate and setup.gate.rules_for(each.deployment).get(each.rule)
        points = max(1, len(rule.points)) if rule else 1
        question_tokens = (instructions + each.prompt_chars) / _CHARS_PER_TOKEN
        for work, raised, applied in (
            (first, each.raised, each.applied),
            (other, each.failed, each.failed),
        ):
            calls = raised + applied * points
            work.calls += calls / days
            work.tokens_read += (calls * question_tokens + applied * points * answer_tokens) / days
    return first, other


def _daily_cost(setup: Setup, judge: JudgeSettings, work: _Workload) -> float | None:
    read = work.tokens_read / work.calls if work.calls else 0
    if tried := setup.judges.get(judge.model):
        each = tried.typical_cost(read, REPLY_TOKENS)
    else:
        written = REPLY_TOKENS + thinking_tokens(judge.model, judge.params)
        each = cost_of(judge.price or listed_price(judge.model), read, written)
    return each and each * work.calls
