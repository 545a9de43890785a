"""Checks the gate's model and the judges: that they answer, their family, and their cost.

A judge tends to favour answers from its own model family, and to miss what they miss.
"""

import asyncio
import re
from collections.abc import Iterator, Sequence
from contextlib import aclosing
from functools import partial

from msgspec import Struct
from msgspec.structs import replace

from evalgap.analytics.exchanges.usage import (
    CaseCounts,
    case_counts,
    mean_answer_tokens,
    served_models,
)
from evalgap.doctor.check import Check, Setup, format_days
from evalgap.judges.custom.judge import CustomJudge
from evalgap.judges.gate.gate import Gate
from evalgap.judges.llm.client import REPLY_TOKENS, ModelClient
from evalgap.judges.llm.prompts import SCHEMA, health_check_question, read_reply
from evalgap.judges.rules import load_rules
from evalgap.llm import Failure
from evalgap.llm.prices import cost_of, listed_price, thinking_tokens
from evalgap.records import InputError, formatting
from evalgap.records.formatting import plural
from evalgap.settings import CustomJudgeSettings, JudgeSettings

_SET_A_PRICE = "Give the judge `price: {input: X, output: Y}`, in dollars for a million tokens."

_TIMEOUT_SECONDS = 30
_FAILURES = {
    "key_rejected": ("Its key was rejected.", "Check the provider's variable, or api_key_env."),
    "model_not_found": ("The model or path was not found.", "Check its name, and /v1 in its URL."),
    "timeout": ("It gave no answer in time.", "Check its URL, or choose a faster model."),
    "rate_limited": ("It is over a rate limit.", "Check the provider's quota."),
    "no_credit": ("It is out of credit.", "Add credit, or raise the spending limit."),
    "unreadable": (
        "Its answer could not be read as a verdict.",
        "Choose a model that can write JSON.",
    ),
    "out_of_room": (
        "It ran out of tokens while reasoning.",
        "Give it `params: {reasoning_effort: low}`.",
    ),
    "bad_request": ("It rejected the test request.", "Check that it is a chat model."),
}
_BROKEN = "It cannot be reached, or is broken.", "Check its URL, and the provider's status."

_FAMILIES = {
    "GPT": r"(chat)?gpt(?!-?(j|neo|q|4all))|(?<![\d.])o[134](?![a-z\d])|codex|davinci",
    "Claude": r"claude|sonnet|opus|haiku",
    "Gemini": r"gemini|[a-z]*gemma|palm",
    "Llama": r"(code|tiny|meta)?llama(?![-_.]?cpp|file)",
    "Mistral": r"(mis|mix|minis|codes|devs|magis|pix)tral",
    "Qwen": r"qwen|qwq|qvq",
    "DeepSeek": r"deepseek",
    "Grok": r"grok",
    "Phi": r"phi(?![a-z])",
    "Command": r"command(?![a-z])",
    "Nova": r"nova-(micro|lite|pro|premier|\d)",
    "GLM": r"(chat)?glm",
    "Kimi": r"kimi|moonshot",
    "Granite": r"granite",
    "SmolLM": r"smollm",
}
_MAX_NAMES_SHOWN = 3

_CHARS_PER_TOKEN = 4
_MAX_TEXT_CHARS = 12_000
_DEFAULT_ANSWER_TOKENS = 400
_MIN_PAID_CASES = 20
_MIN_EXCHANGES_FOR_RATE = 100


def check_gate(setup: Setup) -> Iterator[Check]:
    gate = setup.settings.gate
    setup.gate = Gate(setup.settings)
    yield from (Check("ok", f"{m} loads.") for m in (gate.model, gate.multilingual_model) if m)


def check_judges(setup: Setup) -> Iterator[Check]:
    settings = setup.settings
    if not settings.judge:
        detail = "Only the local judge is configured, and its verdicts are for triage only."
        yield Check(
            "warning", detail, "Add --judge MODEL, or run doctor with the same flags as `serve`."
        )
        return
    if custom := settings.custom_judge:
        yield replace(asyncio.run(_test_custom_judge(setup, custom)), subject=custom.name)
        return
    for judge, check in zip(settings.llm_judges, asyncio.run(_test_judges(setup)), strict=True):
        yield replace(check, subject=judge.model)


def check_families(setup: Setup) -> Iterator[Check]:
    if not setup.settings.llm_judges:
        return
    served = [
        # Prefer the version that the upstream reported, since the other two may be aliases.
        (s.deployment, families_of(s.model_version) or families_of(s.model or s.deployment))
        for s in served_models(setup.db)
    ]
    for judge in setup.settings.llm_judges:
        own = families_of(judge.model)
        if related := list(dict.fromkeys(name for name, theirs in served if own & theirs)):
            shared = own & {family for _, theirs in served for family in theirs}
            names = ", ".join(
                related[:_MAX_NAMES_SHOWN]
            ) + f" and {len(related) - _MAX_NAMES_SHOWN} more" * (len(related) > _MAX_NAMES_SHOWN)
            yield Check(
                "warning",
                f"It is of the {' and '.join(sorted(shared))} family, as is the model of {names}. "
                "A judge may favour its own family's answers, and share their blind spots.",
                "Choose a judge of another family, or measure this one with `evalgap calibrate`.",
                judge.model,
            )
        elif own and any(theirs for _, theirs in served):
            yield Check("ok", "No stored model is known to share its family.", subject=judge.model)
        else:
            unknown = (
                "The stored models' names do not show their"
                if own
                else "Its name does not show its"
            )
            yield Check("skipped", f"{unknown} family.", subject=judge.model)


def check_cost(setup: Setup) -> Iterator[Check]:
    """Estimate what LLM judges would cost per day on recent traffic, with no budget limit."""
    if not setup.traffic:
        fix = "Send some through `evalgap serve`."
        yield Check("skipped", "There is no recent traffic to estimate the cost from.", fix)
        return
    if setup.settings.custom_judge:
        yield Check("skipped", "The cost of your own judge is not known, and no budget limits it.")
        return
    judges = setup.settings.llm_judges
    days = max(each.days for each in setup.traffic.values())
    cases = case_counts(setup.db, [judge.model for judge in judges], _MAX_TEXT_CHARS)
    tokens = mean_answer_tokens(setup.db, _MAX_TEXT_CHARS // _CHARS_PER_TOKEN)
    # A new deployment's counts cover fewer days. A name with few exchanges gives no reliable rate,
    # so it takes the longest period.
    spans = {
        name: t.days for name, t in setup.traffic.items() if t.exchanges >= _MIN_EXCHANGES_FOR_RATE
    }
    daily = [(each, spans.get(each.deployment, days)) for each in cases]
    first, other = _workloads(setup, daily, _DEFAULT_ANSWER_TOKENS if tokens is None else tokens)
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
    price = f"{formatting.dollars(dollars)} (from {source})" if known else "an unknown price"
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
        yield Check("warning", detail, _SET_A_PRICE, figures=figures)
    else:
        unlimited = budget.dollars is None and budget.calls is None
        detail += " No budget limits it." if unlimited else " That is within the budget."
        yield Check("ok", detail, figures=figures)


def families_of(model: str) -> set[str]:
    """Return the model families that a name suggests. A distilled model has two.

    A provider's prefix and a fine-tune's own suffix are ignored.
    """
    name = model.casefold().rpartition("/")[2]
    name = re.sub(r"(?:^|.*:)ft:([^:]*).*|(.*)\.ft-.*", r"\1\2", name)
    return {f for f, stem in _FAMILIES.items() if re.search(rf"(?<![a-z])(?:{stem})", name)}


async def _test_custom_judge(setup: Setup, settings: CustomJudgeSettings) -> Check:
    timeout = min(settings.timeout, _TIMEOUT_SECONDS)
    try:
        judge = CustomJudge(settings.model_copy(update={"timeout": timeout}))
    except InputError as error:
        problem = str(error).removeprefix(f"judge {settings.name}: ")
        return Check("failed", f"It cannot be loaded: {problem}.", "See docs/judges.md.")
    setup.custom_judge = judge.identity
    rules = setup.gate.rules_for("").values() if setup.gate else load_rules([])
    async with aclosing(judge):
        if problem := await judge.try_on(next(iter(rules))):
            return Check("failed", f"On a trial exchange, it {problem}.", "See docs/judges.md.")
    return Check("ok", f"{judge.name}, version {judge.version}, loads and answers.")


async def _test_judges(setup: Setup) -> list[Check]:
    opened: list[ModelClient] = []
    try:
        return await asyncio.gather(
            *(_test_judge(setup, judge, opened) for judge in setup.settings.llm_judges)
        )
    finally:
        # litellm's clients are shared, so none is closed while another is in use.
        for caller in opened:
            await caller.aclose()


async def _test_judge(setup: Setup, judge: JudgeSettings, opened: list[ModelClient]) -> Check:
    try:
        caller = ModelClient(
            judge.model_copy(update={"timeout": min(judge.timeout, _TIMEOUT_SECONDS)})
        )
    except InputError as error:
        problem = str(error).removeprefix(f"judge {judge.model}: ")
        return Check("failed", f"It cannot be called: {problem}.", "See docs/judges.md.")
    opened.append(caller)
    read = partial(read_reply, question=health_check_question())
    try:
        await caller.ask(health_check_question(), SCHEMA, read, health_check=True)
    except Failure as failure:
        problem, fix = _FAILURES.get(failure.kind, _BROKEN)
        return Check("failed", f"{problem} It {failure}" if failure.detail else problem, fix)
    setup.judges[judge.model] = caller.endpoint
    changes = ", ".join(caller.endpoint.changes)
    answers = f"It answers ({changes})" if changes else "It answers"
    if caller.typical_cost is not None:
        return Check("ok", f"{answers}. A typical call costs ${caller.typical_cost:.5f}.")
    if setup.settings.budget.dollars is not None:
        detail = (
            f"{answers}, but its price is unknown, so the worker will not run with budget.dollars."
        )
        return Check("failed", detail, _SET_A_PRICE)
    return Check("warning", f"{answers}, but its price is not known.", _SET_A_PRICE)


class _Workload(Struct):
    """What one judge is asked in a day."""

    calls: float = 0
    tokens_read: float = 0


def _workloads(
    setup: Setup, daily: Sequence[tuple[CaseCounts, float]], answer_tokens: float
) -> tuple[_Workload, _Workload]:
    """Return the first judge's workload, and that of each other judge, which sees only failures."""
    first, other = _Workload(), _Workload()
    instructions = len(health_check_question().instructions)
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
