"""What `probe` prints: its plan, and what it found."""

from collections.abc import Sequence

from msgspec import Struct

from evalgap.analytics.comparison.report import GapReport
from evalgap.analytics.probes.arms import ProbeDataset
from evalgap.analytics.probes.dataset import Framing
from evalgap.analytics.probes.run import Prober
from evalgap.analytics.probes.stopping_rule import COMPARED
from evalgap.analytics.probes.text import ProbeExample
from evalgap.analytics.store.tables.probes import Effect, Probe, TestedCause
from evalgap.cli.output import show, show_table, show_wrapped
from evalgap.records.formatting import percent, plural

_STYLES = {"established": "bold red", "ruled out": "green", "open": "yellow"}
_STOPS = {
    "established": "as the evidence sufficed",
    "ruled_out": "as each cause that it could test was ruled out",
    "budget": "at its budget (--max-calls)",
    "out_of_prompts": "as the baseline has too few prompts to say more about drift",
}
_QUOTED = 200


class Plan(Struct, frozen=True, kw_only=True):
    deployment: str
    gap: float | None
    cause: None = None
    calls: int = 0
    max_calls: int
    endpoint: str
    model: str
    tests: list[TestedCause]
    baseline_prompts: int
    production_prompts: int
    framing: Framing
    notes: tuple[str, ...]

    @property
    def sentence(self) -> str:
        return (
            f"{self.deployment}: at most {plural(self.max_calls, 'call')} to {self.model} at "
            f"{self.endpoint}, each judged once, to test {', '.join(self.tests)}."
        )


def plan_of(prober: Prober, report: GapReport, material: ProbeDataset) -> Plan:
    endpoint = prober.target.endpoint(prober.settings, prober.db, report.deployment)
    return Plan(
        deployment=report.deployment,
        gap=report.gap,
        max_calls=prober.settings.probe.max_calls,
        endpoint=endpoint.name,
        model=endpoint.model,
        tests=material.causes,
        baseline_prompts=len(material.baseline),
        production_prompts=len(material.production),
        framing=material.framing,
        notes=material.notes,
    )


def show_plan(plan: Plan) -> None:
    show_wrapped(plan.sentence)
    _aside(
        f"It draws on {plural(plan.baseline_prompts, 'prompt')} of the baseline and "
        f"{plan.production_prompts:,} of production."
    )
    own = plan.framing
    places = {"system prompt": own.system, "prefix": own.before, "suffix": own.after}
    for place, text in places.items():
        if text:
            _aside(f"The cues include the baseline's {place}: {_quote(text)}")
    for remark in plan.notes:
        _aside(remark)


def show_probe(probe: Probe, examples: Sequence[ProbeExample]) -> None:
    """The examples first, so that the finding is what stays on the screen."""
    for example in examples:
        show(f"{example.rule}:")
        for side in example.arms:
            _aside(f"{side.arm}: {_quote(side.messages[-1].content)}")
            _aside(f"{side.outcome}: {_quote(side.response)}", 4)
        show()
    if probe.stopped:
        header = ("cause", "finding", ">points (interval)", ">pairs", "pass rates")
        show_table(header, [(cause, *_row(getattr(probe, cause))) for cause in COMPARED], _STYLES)
        show()
    show_wrapped(
        f"{probe.deployment}: {f'{probe.cause}. ' if probe.cause else ''}{probe.explanation}"
    )
    if not probe.stopped:
        return
    gap = "" if probe.gap is None else f"The gap was {100 * probe.gap:+z.1f} points. "
    _aside(
        f"{gap}The probe stopped after {plural(probe.calls, 'call')}, {_STOPS[probe.stopped]}. "
        f"It ended on {probe.time:%Y-%m-%d at %H:%M} UTC."
    )
    for arm, calls in probe.arms.items():
        if calls.unscored or calls.unanswered:
            _aside(f"Left out of {arm}: {calls.unscored} unscored, {calls.unanswered} unanswered.")
    for remark in probe.notes:
        _aside(remark)
    show(f"  Every call: evalgap export --run {probe.id}")


def _row(effect: Effect | None) -> tuple[str, ...]:
    if not effect:
        return "not tested", "-", "-", ""
    if not effect.n:
        return "ruled out", "0", "-", "the eval's set-up is production's"
    value, low, high = (f"{100 * each:+z.1f}" for each in (effect.value, *effect.interval))
    rates = ", ".join(f"{arm} {percent(rate)}" for arm, rate in effect.rates.items())
    return effect.state.replace("_", " "), f"{value} ({low} to {high})", f"{effect.n:,}", rates


def _quote(text: str) -> str:
    """Both ends, as a cue comes before the question."""
    text = " ".join(text.split())
    return text if len(text) <= _QUOTED else f"{text[: _QUOTED // 2]} ... {text[-_QUOTED // 2 :]}"


def _aside(text: str, indent: int = 2) -> None:
    show_wrapped(text, indent)
