"""`probe`: its flags, and its plan and result as text."""

from typing import TYPE_CHECKING, Annotated, cast

from typer import Option

import evalgap
from evalgap.cli import options
from evalgap.cli.options import PACE_PANEL
from evalgap.cli.output import Terminal, note, print_json, show, show_table, show_wrapped
from evalgap.records import EvalgapError
from evalgap.records.formatting import percent, plural, points, with_interval

if TYPE_CHECKING:
    from evalgap.analytics.probes.run import ProbePlan, ProbeReport
    from evalgap.analytics.store.tables.probes import Effect
    from evalgap.api.probes import ProbeResult

_CAUSES = ("drift", "configuration", "eval_aware")
_STYLES = {"established": "bold red", "ruled out": "green", "open": "yellow"}
_STOPS = {
    "established": "because the evidence was enough",
    "ruled_out": "because each cause that it could test was ruled out",
    "budget": "at its budget (--max-calls)",
    "out_of_prompts": "because the baseline has too few prompts to say more about drift",
}
_MAX_QUOTED_CHARS = 200


def probe(
    deployment: Annotated[
        str | None, Option(help="Only this deployment.", show_default="each that has a gap")
    ] = None,
    since: options.Since = "7d",
    force: Annotated[
        bool, Option("--force", help="Probe even with no gap, or with a known cause.")
    ] = False,
    last: Annotated[bool, Option("--last", help="Show the last result, and send nothing.")] = False,
    seed: Annotated[
        int, Option(min=0, max=2**63, help="Seed for the prompts, cues and order.")
    ] = 0,
    upstream: options.Upstream = None,
    model: options.ProductionModel = None,
    litellm: options.Litellm = False,
    max_calls: Annotated[
        int | None,
        Option(
            min=1,
            help="The most calls per deployment.",
            show_default="1000",
            rich_help_panel=PACE_PANEL,
        ),
    ] = None,
    max_tokens: Annotated[
        int | None,
        Option(
            min=1,
            help="The longest answer, for prompts that set no limit.",
            rich_help_panel=PACE_PANEL,
        ),
    ] = None,
    concurrency: Annotated[
        int | None,
        Option(
            min=1, help="Requests in flight at once.", show_default="8", rich_help_panel=PACE_PANEL
        ),
    ] = None,
    rpm: options.Rpm = None,
    dry_run: Annotated[
        bool,
        Option("--dry-run", help="Show the plan, and send nothing.", rich_help_panel=PACE_PANEL),
    ] = False,
    api_key_env: options.ApiKeyEnv = None,
    ca_file: options.CaFile = None,
    judge: options.Judges = None,
    rules: options.Rules = None,
    no_text: options.NoText = False,
    as_json: options.Json = False,
    data_dir: options.DataDir = None,
    config: options.Config = None,
) -> None:
    """Find the cause of a gap by experiment.

    It calls the model, to test for drift, a difference in configuration, and eval awareness.
    """
    settings = options.settings(
        config, judge=judge, rules=rules, no_text=no_text, ca_file=ca_file, data_dir=data_dir
    )
    terminal = Terminal()
    render = print_json if as_json else _show_results
    try:
        result = evalgap.probe(
            settings,
            deployment=deployment,
            since=since,
            force=force,
            last=last,
            seed=seed,
            upstream=upstream,
            model=model,
            litellm=litellm,
            max_calls=max_calls,
            max_tokens=max_tokens,
            concurrency=concurrency,
            rpm=rpm,
            dry_run=dry_run,
            api_key_env=api_key_env,
            progress=terminal,
        )
    except EvalgapError:
        if terminal.partial:
            render(cast("ProbeResult", terminal.partial))
        raise
    render(result)
    for text in terminal.closing_notes:
        note(text)


def _show_results(result: "ProbeResult") -> None:
    from evalgap.analytics.probes.run import ProbePlan

    for place, each in enumerate(result.deployments):
        if place:
            show()
        if isinstance(each, ProbePlan):
            _show_plan(each)
        else:
            _show_probe(each)


def _show_plan(plan: "ProbePlan") -> None:
    show_wrapped(plan.summary)
    _show_indented(
        f"It draws on {plural(plan.baseline_prompts, 'prompt')} of the baseline and "
        f"{plan.production_prompts:,} of production."
    )
    own = plan.framing
    places = {"system prompt": own.system, "prefix": own.before, "suffix": own.after}
    for place, text in places.items():
        if text:
            _show_indented(f"The cues include the baseline's {place}: {_quote(text)}")
    for remark in plan.notes:
        _show_indented(remark)


def _show_probe(probe: "ProbeReport") -> None:
    """Show the examples first and the finding last, so that the finding stays on the screen."""
    for example in probe.examples:
        show(f"{example.rule}:")
        for side in example.arms:
            _show_indented(f"{side.arm}: {_quote(side.messages[-1].content)}")
            _show_indented(f"{side.outcome}: {_quote(side.response)}", 4)
        show()
    if probe.stopped:
        header = ("cause", "finding", ">points (interval)", ">pairs", "pass rates")
        show_table(header, [(cause, *_row(getattr(probe, cause))) for cause in _CAUSES], _STYLES)
        show()
    show_wrapped(
        f"{probe.deployment}: {f'{probe.cause}. ' if probe.cause else ''}{probe.explanation}"
    )
    if not probe.stopped:
        return
    gap = "" if probe.gap is None else f"The gap was {points(probe.gap)} points. "
    _show_indented(
        f"{gap}The probe stopped after {plural(probe.calls, 'call')}, {_STOPS[probe.stopped]}. "
        f"It ended on {probe.time:%Y-%m-%d at %H:%M} UTC."
    )
    for arm, calls in probe.arms.items():
        if calls.unscored or calls.unanswered:
            _show_indented(
                f"Left out of {arm}: {calls.unscored} unscored, {calls.unanswered} unanswered."
            )
    for remark in probe.notes:
        _show_indented(remark)
    show(f"  Every call: evalgap export --run {probe.id}")


def _row(effect: "Effect | None") -> tuple[str, ...]:
    if not effect:
        return "not tested", "-", "-", ""
    if not effect.n:
        return "ruled out", "0", "-", "the eval's set-up is production's"
    rates = ", ".join(f"{arm} {percent(rate)}" for arm, rate in effect.rates.items())
    return (
        effect.state.replace("_", " "),
        with_interval(effect.value, effect.interval),
        f"{effect.n:,}",
        rates,
    )


def _quote(text: str) -> str:
    """Shorten a text from the middle, since a cue comes first and the question last."""
    text, half = " ".join(text.split()), _MAX_QUOTED_CHARS // 2
    return text if len(text) <= _MAX_QUOTED_CHARS else f"{text[:half]} ... {text[-half:]}"


def _show_indented(text: str, indent: int = 2) -> None:
    show_wrapped(text, indent)
