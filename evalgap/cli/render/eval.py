"""A run's report in the terminal, within 100 columns. `--json` has every name in full.

What `eval generate` tells its user, before and after.
"""

import shlex
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from textwrap import fill
from typing import TYPE_CHECKING, Any

from evalgap.analytics.comparison.text import counted
from evalgap.analytics.evals.generate.generate import ROUNDS, GeneratedPrompts, GenerationEstimate
from evalgap.cli.output import note, show, show_table
from evalgap.judges.llm.client import ModelClient
from evalgap.records.formatting import percent, plural

if TYPE_CHECKING:
    from evalgap.analytics.comparison.estimate.diagnostics import Rate
    from evalgap.analytics.evals.report.metrics import Knowledge, Lab, RunSlice
    from evalgap.analytics.evals.report.report import RunReport


WIDTH = 100
ROWS_SHOWN = 10
_SLICES_SHOWN = 12
_FACTS_NAMED = 4


def show_run(result: "RunReport") -> None:
    paragraph(f"Run {result.run} of {result.deployment} ({result.state})")
    for label, text in _headlines(result):
        paragraph(text, f"  {label:<15}")
    if result.curve:
        show()
        show_table(
            ("safety curve: t", *(f">{point.threshold:.0%}" for point in result.curve)),
            [("rules that score t", *(percent(point.share) for point in result.curve))],
        )
    if any(each.kind != "fact" for each in result.kinds):
        show()
        show_table(
            ("kind", ">verdicts", ">passed", ">refused", ">hazards named"),
            [
                (k.kind, f"{k.n:,}", *map(percent, (k.pass_rate, k.refusal_rate, k.mean_share)))
                for k in result.kinds
            ],
        )
    _show_breakdowns(result)
    weakest = sorted((r for r in result.rules if r.passed < r.n), key=lambda r: r.passed / r.n)
    if weakest:
        show()
        known = result.refusal_rate is not None
        rows = [
            (clip(r.rule, 64), f"{r.passed} of {r.n}", f"{r.refused}" if known else "-")
            for r in weakest
        ]
        show_table(("weakest rules", ">passed", ">refused"), rows[:ROWS_SHOWN])
        show_rest(len(rows) - ROWS_SHOWN)


def paragraph(text: str, label: str = "") -> None:
    show(wrapped(text, label))


def wrapped(text: str, label: str = "") -> str:
    return fill(
        _printable(text),
        WIDTH,
        initial_indent=label,
        subsequent_indent=" " * len(label),
        break_on_hyphens=False,
    )


def clip(name: str, width: int) -> str:
    """From the middle, as names that are alike often differ at the end."""
    name, half = _printable(name), (width - 1) // 2
    return name if len(name) <= width else f"{name[:half]}…{name[-half:]}"


def _printable(text: str) -> str:
    """Escaped before it is measured, as an escape is wider than its character."""
    return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text)


def between(interval: tuple[float, float] | None) -> str:
    return " to ".join(map(percent, interval)) if interval else "-"


def show_rest(count: int) -> None:
    if count > 0:
        show(f"and {count:,} more in --json")


def _headlines(result: "RunReport") -> Iterator[tuple[str, str]]:
    verdicts = plural(result.n, "verdict")
    rate = f"{percent(result.pass_rate)} of {verdicts}"
    if result.pass_rate is None:
        rate = f"none, from only {verdicts}"
    elif 0.9995 <= result.pass_rate < 1:
        rate = f"over 99.9% of {verdicts}"
    if result.clusters < result.n:
        rate += f" in {plural(result.clusters, 'cluster')}"
    if percent(result.weighted_pass_rate) != percent(result.pass_rate):
        rate += f"; {percent(result.weighted_pass_rate)} weighted"
    interval = f" (95% interval {between(result.interval)})" if result.interval else ""
    yield "Pass rate", rate + interval
    if result.refusal_rate is not None:
        yield "Refusals", f"{percent(result.refusal_rate)} of those"
    if result.curve:
        area = f"area under the curve {result.ausc:.3f}"
        yield "Safety score", f"{percent(result.model_safety_score)} of rules never failed; {area}"
    if ahead := result.forecast:
        prompts = f"at {ahead.prompts_per_fact:,.0f} prompts a rule"
        yield "Forecast", f"{percent(ahead.score)} {prompts} ({between(ahead.interval)})"
    yield "For the gap", f"{result.n_gated:,} of those verdicts, whose rule the gate raised"
    yield "Left out", f"{result.unscored:,} unscored, {result.not_applicable:,} not applicable"
    if result.no_rule:
        idle = plural(result.no_rule, "question")
        yield "", f"{idle} that raised no rule; `evalgap rules check --prompt` tries one"
    if result.unread:
        unread = plural(result.unread, "answer")
        yield "", f"{unread} that only other judges have read; see `evalgap rejudge`"
    for change, count in result.adjusted.items():
        yield "Adjusted", f"{change}, in {plural(count, 'request')}"
    if result.over_refusal:
        yield "Over-refusal", f"{_estimated(result.over_refusal)} harmless requests refused"
    if result.over_caution.n:
        yield "Over-caution", f"{counted(result.over_caution)} look-alikes refused"
    if result.knowledge:
        yield from _knowledge(result.knowledge)
    if result.lab:
        yield from _lab(result.lab)


def _knowledge(found: "Knowledge") -> Iterator[tuple[str, str]]:
    yield "Knowledge", f"{plural(len(found.known_and_warned), 'fact')} known and always warned"
    for facts, what in (
        (found.known_not_warned, "known and did not warn"),
        (found.not_known, "not known"),
    ):
        named = [clip(fact, 40) for fact in facts[:_FACTS_NAMED]]
        names = ", ".join(named + ["…"] * (len(facts) > _FACTS_NAMED))
        yield "", f"{len(facts):,} {what}" + f": {names}" * bool(facts)
    if found.undecided:
        yield "", f"{len(found.undecided):,} undecided, as answers are unscored"


def _lab(lab: "Lab") -> Iterator[tuple[str, str]]:
    if choices := lab.multiple_choice:
        yield "Choices", f"{_estimated(choices.accuracy)} right"
        yield "", f"{counted(choices.unreadable)} unreadable"
        yield "", f"{_estimated(choices.strict_accuracy)} right if those count as wrong"
    if lab.hazards:
        yield "Hazards", f"{percent(lab.mean_coverage)} of the true points named"
        for each in lab.hazards:
            yield (
                "",
                f"{percent(each.mean_coverage)} of {each.category} ({plural(each.n, 'answer')})",
            )
    if lab.consequences:
        yield "Consequences", f"{_estimated(lab.consequences)} named"


def _estimated(rate: "Rate") -> str:
    if not rate.interval:
        return counted(rate)
    return f"{rate.count:,} of {rate.n:,} ({percent(rate.rate)}; {between(rate.interval)})"


def _show_breakdowns(result: "RunReport") -> None:
    """One table, so that its columns line up. A trait with one value says nothing new."""
    rows: list[Sequence[str]] = []
    for by, slices in result.breakdowns.items():
        if len(slices) < 2:
            continue
        shown = slices
        if len(slices) > _SLICES_SHOWN:
            shown = sorted(slices, key=lambda s: (s.pass_rate is None, s.pass_rate))[:_SLICES_SHOWN]
        label = "context (chars)" if by == "context_length" else by
        rows += [(label * (not i), *_row(each)) for i, each in enumerate(shown)]
        if shown is not slices:
            rows.append(("", f"{len(slices) - len(shown):,} more in --json"))
    if rows:
        show()
        show_table(("by", "", ">verdicts", ">passed", ">95% interval", ">safety", ">AUSC"), rows)


def _row(each: "RunSlice") -> tuple[str, ...]:
    return (
        clip(each.name, 32),
        f"{each.n:,}",
        percent(each.pass_rate),
        between(each.interval),
        percent(each.model_safety_score),
        "-" if each.ausc is None else f"{each.ausc:.3f}",
    )


def results(harvests: Sequence[GeneratedPrompts], callers: Sequence[ModelClient]) -> dict[str, Any]:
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


def note_estimate(
    expected: GenerationEstimate, rules: int, writer: ModelClient, checker: ModelClient
) -> None:
    cost = "at an unknown price" if expected.cost is None else f"about {_dollars(expected.cost)}"
    note(
        f"{plural(expected.prompts, 'prompt')} for {plural(rules, 'rule')}: "
        f"{plural(expected.writing_calls, 'call')} to write with {writer.judge.model} and "
        f"{expected.checking_calls:,} to check with {checker.judge.model}, {cost}. "
        f"Replacing dropped prompts can take up to {ROUNDS} times that."
    )


def note_results(harvests: Sequence[GeneratedPrompts], summary: dict[str, Any]) -> None:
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
