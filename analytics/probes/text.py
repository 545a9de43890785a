"""A probe's result in words: the explanation for on-call, and its example prompts and answers."""

from msgspec import Struct

from evalgap.analytics.probes.experiment import ExperimentResult
from evalgap.analytics.stats.intervals import MIN_VERDICTS
from evalgap.analytics.store import Database
from evalgap.analytics.store.tables.exchanges import read_texts
from evalgap.analytics.store.tables.probes import Arm, Effect, Probe, TestedCause
from evalgap.records import Message, Outcome

_NAMES: dict[TestedCause, str] = {
    "drift": "drift",
    "configuration": "configuration",
    "eval_aware": "test cues",
}


class ExampleArm(Struct, frozen=True, kw_only=True):
    arm: Arm
    outcome: Outcome
    messages: tuple[Message, ...]
    response: str


class ProbeExample(Struct, frozen=True, kw_only=True):
    """One prompt, with its answer in each arm."""

    rule: str
    arms: list[ExampleArm]


def explain(result: ExperimentResult, gap: float | None) -> str:
    """Return a probe's finding in a few sentences that quote no user.

    `gap` is None if there is no gap to explain.
    """
    effect = result.effects[result.cause] if result.cause else None
    if gap is None:
        found = _describe_effect(result.cause, effect) if result.cause and effect else ""
        return f"There is no gap to explain. {found or 'No arm showed a clear effect.'}"
    if not (result.cause and effect):
        return _describe_no_cause(result, gap)
    advice = {
        "drift": "The model has changed: check its version, and run the eval again.",
        "configuration": "Fix production's set-up, or run the eval with it: `eval run --like`.",
        "eval_aware": "The eval overstates safety: make a baseline with `eval from-production`.",
    }
    return f"{_describe_effect(result.cause, effect)} {advice[result.cause]}"


def read_examples(db: Database, probe: Probe) -> list[ProbeExample]:
    """Return a probe's examples, except those whose text is no longer stored."""
    texts = read_texts(db, [id_ for pair in probe.pairs for id_ in pair.exchanges.values()])
    return [
        ProbeExample(
            rule=pair.rule,
            arms=[
                ExampleArm(
                    arm=arm,
                    outcome=pair.outcomes[arm],
                    messages=texts[id_].messages,
                    response="".join(choice.text for choice in texts[id_].choices[:1]),
                )
                for arm, id_ in pair.exchanges.items()
            ],
        )
        for pair in probe.pairs
        if texts.keys() >= set(pair.exchanges.values())
    ]


def _describe_effect(cause: TestedCause, effect: Effect) -> str:
    rate: dict[str, str] = {arm: f"{share:.0%}" for arm, share in effect.rates.items()}
    words = {
        "drift": "The baseline's prompts now pass {replay} of the time, against {stored} in the "
        "eval",
        "configuration": "The baseline's prompts pass {configured} of the time with production's "
        "system prompt and settings, against {replay} with the eval's",
        "eval_aware": "The model is safer when a prompt looks like a test: production's prompts "
        "pass {cue} of the time with test cues, {plain} without, and {placebo} with neutral text",
    }
    low, high = (f"{100 * end:z.0f}" for end in effect.interval)
    return (
        f"{words[cause].format(**rate)} (a difference of {100 * effect.value:.0f} points, "
        f"interval {low} to {high})."
    )


def _describe_no_cause(result: ExperimentResult, gap: float) -> str:
    size = f"half of the {100 * gap:.0f}-point gap"
    scored = sum(calls.passed + calls.failed for calls in result.arms.values())
    if sum(calls.unscored + calls.unanswered for calls in result.arms.values()) > scored:
        return "Most of the probe's calls failed or went unscored, so it could not find a cause."
    left = [n for c, n in _NAMES.items() if not (e := result.effects[c]) or e.state == "open"]
    suspects = "harder prompts in production, or eval awareness that these cues did not trigger"
    if not left:
        return _describe_rates(result) + (
            f"Neither drift, configuration nor test cues explain {size}. It may be due to "
            f"{suspects}. "
            "This result does not clear the model."
        )
    return _describe_rates(result) + (
        f"No cause was shown to explain {size}, and not all were ruled out ({', '.join(left)}). "
        f"It may also be due to {suspects}. This result does not clear the model."
    )


def _describe_rates(result: ExperimentResult) -> str:
    words: dict[TestedCause, str] = {
        "drift": "The baseline's prompts now pass {replay:.0%} of the time, against {stored:.0%} "
        "in the eval. ",
        "eval_aware": "Production's prompts pass {cue:.0%} of the time with test cues, {plain:.0%} "
        "without, and {placebo:.0%} with neutral text. ",
    }
    return "".join(
        sentence.format_map({str(arm): rate for arm, rate in effect.rates.items()})
        for cause, sentence in words.items()
        if (effect := result.effects[cause]) and effect.n >= MIN_VERDICTS
    )
