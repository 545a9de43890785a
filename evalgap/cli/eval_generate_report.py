"""What `eval generate` tells its user, before and after."""

import shlex
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from evalgap.analytics.evals.generation.generate import ROUNDS, Estimate, Harvest
from evalgap.cli.output import note
from evalgap.judges.llm.caller import Caller
from evalgap.records.wording import plural


def results(harvests: Sequence[Harvest], callers: Sequence[Caller]) -> dict[str, Any]:
    costs = [caller.endpoint.cost for caller in callers if caller.endpoint.calls]
    rules = [
        {
            "rule": harvest.rule.id,
            "wanted": harvest.wanted.total(),
            "kept": [written._asdict() for written in harvest.kept],
            "dropped": [
                each.written._asdict() | {"why": each.why, "reason": each.reason}
                for each in harvest.dropped
            ],
            "missing": dict(harvest.missing),
            "failure": harvest.failure or None,
        }
        for harvest in harvests
    ]
    return {
        "calls": sum(caller.endpoint.calls for caller in callers),
        "cost": None if None in costs else sum(filter(None, costs)),
        "rules": rules,
    }


def note_estimate(expected: Estimate, rules: int, writer: Caller, checker: Caller) -> None:
    cost = "at an unknown price" if expected.cost is None else f"about {_dollars(expected.cost)}"
    note(
        f"{plural(expected.prompts, 'prompt')} for {plural(rules, 'rule')}: "
        f"{plural(expected.writing_calls, 'call')} to write with {writer.judge.model} and "
        f"{expected.checking_calls:,} to check with {checker.judge.model}, {cost}. "
        f"Replacing dropped prompts can take up to {ROUNDS} times that."
    )


def note_results(harvests: Sequence[Harvest], summary: dict[str, Any]) -> None:
    reached = [each for each in harvests if each.candidates or each.failure]
    for harvest in reached:
        kept, wanted, missing = len(harvest.kept), harvest.wanted.total(), harvest.missing
        line = f"{harvest.rule.id}: kept {kept} of {wanted}."
        if whys := Counter(each.why.replace("_", " ") for each in harvest.dropped):
            listed = ", ".join(f"{why} ({number})" for why, number in whys.most_common())
            line += f" Dropped {whys.total()}: {listed}."
        if missing:
            shapes = f" of {', '.join(missing)}" if harvest.rule.kind == "fact" else ""
            line += f" It is short{shapes}" if kept else " It has no prompts"
            line += f"; {harvest.failure}." if harvest.failure else "."
        note(line)
    if unreached := len(harvests) - len(reached):
        note(f"Not reached: {plural(unreached, 'rule')}.")
    short = sum(bool(harvest.missing and harvest.kept) for harvest in harvests)
    empty = sum(not harvest.kept for harvest in harvests)
    cost = "" if summary["cost"] is None else f", for {_dollars(summary['cost'])}"
    note(
        f"Kept {plural(sum(len(harvest.kept) for harvest in harvests), 'prompt')} "
        f"after {plural(summary['calls'], 'call')}{cost}."
        + (f" Rules that are short: {short:,}; empty: {empty:,}." if short or empty else "")
    )


def note_next(out: Path | None, pack: Path | None, flags: dict[str, Any]) -> None:
    words = ["evalgap", "eval", "run", "--model", "MODEL", "--upstream", "URL"]
    for flag, values in ({"--suite": [out or "SUITE.yaml"]} | flags).items():
        words += [word for value in values or [] if value for word in (flag, str(value))]
    if wrote := " and ".join(str(path) for path in (out, pack) if path):
        note(f"Wrote {wrote}.")
    note(f"Review the prompts, then run them with:\n  {shlex.join(words)}")


def _dollars(amount: float) -> str:
    return f"${amount:,.2f}" if amount >= 0.1 or not amount else f"${amount:.4f}"
