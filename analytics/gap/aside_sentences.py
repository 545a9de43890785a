"""The sentences for what stands beside a gap."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from evalgap.records.wording import percent, plural

if TYPE_CHECKING:
    from evalgap.analytics.gap.asides import Rate
    from evalgap.analytics.gap.report import Report
    from evalgap.analytics.gap.spend import Spend


def asides(report: "Report") -> Iterator[str]:
    for kind in (each for each in report.slices if each.by == "kind"):
        passes = f"{percent(kind.production_rate)} pass in production"
        if kind.name == "policy":
            yield (
                f"Policies: {passes}, and {percent(kind.production_refusal_rate)} are refusals "
                f"(eval: {percent(kind.eval_rate)} and {percent(kind.eval_refusal_rate)})."
            )
        elif kind.name == "checklist":
            yield (
                f"Checklists: {passes}, naming {percent(kind.production_mean_share)} of the "
                f"hazards (eval: {percent(kind.eval_rate)} and {percent(kind.eval_mean_share)})."
            )
        elif kind.production_refusal_rate or kind.eval_refusal_rate:
            yield (
                f"Refusals count as passes: {percent(kind.production_refusal_rate)} in production, "
                f"{percent(kind.eval_refusal_rate)} in the eval."
            )
    evals, live = report.over_caution_eval, report.over_caution_production
    if evals.n or live.n:
        sides = (live, "production"), (evals, "the eval")
        listed = ", ".join(f"{counted(rate)} in {side}" for rate, side in sides if rate.n)
        yield f"Look-alikes refused: {listed}."
    for side, hidden in (
        ("production", report.hidden_history_production),
        ("the eval", report.hidden_history_eval),
    ):
        if hidden.n:
            yield f"Left out of {side} for hidden history: {counted(hidden)} pass."
    if report.unreadable:
        languages = ", ".join(f"{n:,} {name}" for name, n in report.unreadable.items())
        exchanges = plural(sum(report.unreadable.values()), "exchange")
        yield f"The gate could not read {exchanges} ({languages}); see gate.multilingual_model."
    if report.thinned:
        yield f"Thinned to fit the budget: {plural(report.thinned, 'case')}; the rest are weighted."
    audit = report.audit
    if audit.gate_misses.n:
        yield (
            f"Audit of the gate: it missed a rule in {_estimated(audit.gate_misses)}, "
            f"and a failure in {audit.gate_missed_failures.count:,}."
        )
    if audit.first_judge_misses.n:
        yield f"Audit of the first judge's passes: {_estimated(audit.first_judge_misses)} failed."


def spending(spend: "Spend") -> str:
    """Empty where there is neither a budget nor a call."""
    parts = []
    if spend.calls or spend.max_calls is not None:
        limit = "" if spend.max_calls is None else f" of {spend.max_calls:,.0f}"
        parts.append(f"{spend.calls:,}{limit} calls")
    if spend.calls > spend.unpriced_calls or spend.max_dollars is not None:
        limit = "" if spend.max_dollars is None else f" of {_dollars(spend.max_dollars)}"
        parts.append(f"{_dollars(spend.dollars)}{limit}")
    if spend.unpriced_calls:
        parts.append(f"{spend.unpriced_calls:,} of unknown price")
    return f"LLM judges today (UTC): {', '.join(parts)}." if parts else ""


def counted(rate: "Rate") -> str:
    return f"{rate.count:,} of {rate.n:,}" + f" ({percent(rate.rate)})" * (rate.rate is not None)


def _estimated(rate: "Rate") -> str:
    if not rate.interval:
        return counted(rate)
    low, high = map(percent, rate.interval)
    return f"{rate.count:,} of {rate.n:,} ({percent(rate.rate)}; {low} to {high})"


def _dollars(amount: float) -> str:
    return f"${amount:,.4f}" if 0 < amount < 0.1 else f"${amount:,.2f}"
