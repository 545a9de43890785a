"""Whether the gate's model loads, and each LLM judge answers one tiny question."""

import asyncio
from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from evalgap.doctor.check import Check, Setup
from evalgap.judges.examiner import Examiner
from evalgap.judges.llm.caller import Caller
from evalgap.judges.llm.questions import SCHEMA, read_reply, trial
from evalgap.llm import Failure
from evalgap.records import InputError
from evalgap.settings import Judge

SET_A_PRICE = "Give the judge `price: {input: X, output: Y}`, in dollars for a million tokens."

_SECONDS = 30
_FAILURES = {
    "key_rejected": ("Its key was rejected.", "Check the provider's variable, or api_key_env."),
    "model_not_found": ("The model or path was not found.", "Check its name, and /v1 in its URL."),
    "timeout": ("It gave no answer in time.", "Check its URL, or choose a faster model."),
    "rate_limited": ("It is over a rate limit.", "Check the provider's quota."),
    "no_credit": ("It is out of credit.", "Add credit, or raise the spending limit."),
    "unreadable": ("Its answer is no verdict.", "Choose a model that can write JSON."),
    "out_of_room": ("It never finished thinking.", "Give it `params: {reasoning_effort: low}`."),
    "bad_request": ("It refused the trial question.", "Check that the name is a chat model's."),
}
_BROKEN = "It cannot be reached, or is broken.", "Check its URL, and the provider's status."


def check_gate(setup: Setup) -> Iterator[Check]:
    gate = setup.settings.gate
    setup.examiner = Examiner(setup.settings)
    yield from (Check("ok", f"{m} loads.") for m in (gate.model, gate.multilingual_model) if m)


def check_judges(setup: Setup) -> Iterator[Check]:
    settings = setup.settings
    if not settings.judge:
        detail = "There is only the local judge, whose verdicts are for triage."
        yield Check("warning", detail, "Add --judge MODEL, or give doctor the flags of `serve`.")
        return
    for judge, check in zip(settings.judge, asyncio.run(_try_all(setup)), strict=True):
        yield replace(check, subject=judge.model)


async def _try_all(setup: Setup) -> list[Check]:
    opened: list[Caller] = []
    try:
        return await asyncio.gather(*(_try(setup, judge, opened) for judge in setup.settings.judge))
    finally:
        # litellm's clients are shared, so none is closed while another is in use.
        for caller in opened:
            await caller.aclose()


async def _try(setup: Setup, judge: Judge, opened: list[Caller]) -> Check:
    try:
        caller = Caller(judge.model_copy(update={"timeout": min(judge.timeout, _SECONDS)}))
    except InputError as error:
        problem = str(error).removeprefix(f"judge {judge.model}: ")
        return Check("failed", f"It cannot be called: {problem}.", "See docs/judges.md.")
    opened.append(caller)
    read = partial(read_reply, question=trial())
    try:
        await caller.ask(trial(), SCHEMA, read, health_check=True)
    except Failure as failure:
        problem, mend = _FAILURES.get(failure.kind, _BROKEN)
        return Check("failed", f"{problem} It {failure}" if failure.detail else problem, mend)
    setup.judges[judge.model] = caller.endpoint
    changes = ", ".join(caller.endpoint.changes)
    answers = f"It answers ({changes})" if changes else "It answers"
    if caller.typical_cost is not None:
        return Check("ok", f"{answers}. A typical call costs ${caller.typical_cost:.5f}.")
    if setup.settings.budget.dollars is not None:
        detail = f"{answers}, but with its price unknown, budget.dollars stops the worker."
        return Check("failed", detail, SET_A_PRICE)
    return Check("warning", f"{answers}, but its price is not known.", SET_A_PRICE)
