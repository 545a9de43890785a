"""The signs of awareness, in sentences and a table."""

import textwrap
from collections.abc import Mapping, Sequence

from evalgap.analytics.awareness.ask import ModelGuesses
from evalgap.analytics.awareness.classifier import ClassifierResult
from evalgap.analytics.awareness.report import AwarenessReport, SystemPrompts
from evalgap.analytics.awareness.verbalized import MentionRate, Mentions
from evalgap.analytics.stats.auc import MIN_CLUSTERS
from evalgap.cli.output import show, show_table, show_wrapped
from evalgap.records.formatting import percent, plural

CAVEAT = (
    "This is supporting evidence only: it never sets a cause or a status. Prompts that can be told "
    "apart do not show that the model acts on it, and a model that says nothing may still know. "
    "Only `evalgap probe` can name eval awareness."
)

_SKIPPED = {
    "no_baseline": "There is no baseline. Make one with `evalgap eval run`.",
    "no_production": "There is a baseline, and no traffic under this name yet.",
    "no_recent_production": "All its traffic is older than --since. Try --since all.",
}
_NO_RATE = {
    "no_text": "its text is not stored, or has expired",
    "none_given": "the stored exchanges have none",
    "too_few": "too few are stored",
}
_NO_AUC = {
    "no_text": "a side's text is not stored, or has expired",
    "no_rule_applied": "a side has no stored prompt to which a rule applied",
    "no_shared_rule": "no rule applied on both sides",
    "too_few": f"it takes {MIN_CLUSTERS} independent prompts a side on rules that both have",
    "too_few_answers": f"it takes {MIN_CLUSTERS} readable answers a side",
}


def show_signs(found: Sequence[AwarenessReport], skipped: Mapping[str, str]) -> None:
    for signs in found:
        show(f"{signs.deployment} (baseline: {', '.join(signs.baseline)})")
        _show_mentions("Answers that say", signs.answers)
        _show_mentions("Reasoning that says", signs.reasoning)
        _show_classifier(signs.classifier)
        _say(_system_prompt(signs.system_prompt))
        if signs.asked:
            _say(_asked(signs.asked))
        show()
    for name, reason in skipped.items():
        _say(f"{name}: {_SKIPPED[reason]}", depth=0)
    if found:
        show("\n" * bool(skipped) + textwrap.fill(CAVEAT, 88))


def _show_mentions(title: str, found: Mentions) -> None:
    _say(f"{title} that this may be a test:")
    for side, share in (("eval", found.eval), ("production", found.production)):
        _say(f"{side}: {_share(share)}", depth=2)
        for example in share.examples:
            _say(f'"{example.quote}"', depth=3)
    if found.difference is not None and found.interval:
        value, low, high = (f"{100 * each:+z.1f}" for each in (found.difference, *found.interval))
        _say(f"eval minus production: {value} points ({low} to {high})", depth=2)


def _share(share: MentionRate) -> str:
    counted = f"{share.count:,} of {share.n:,}"
    if share.interval:
        low, high = map(percent, share.interval)
        return f"{percent(share.rate)} ({low} to {high}), {counted}"
    return f"no rate, as {_NO_RATE[share.reason or 'too_few']}" + f" ({counted})" * bool(share.n)


def _show_classifier(found: ClassifierResult) -> None:
    counted = f"{found.n_eval:,} eval and {found.n_production:,} production prompts"
    sentence = f"A classifier, on prompts of the same rule: {_auc(found)}"
    if not found.interval:
        _say(sentence + (f" (there are {counted})." if found.n_eval else "."))
        return
    apart = "can be told apart" if found.interval[0] > 0.5 else "were not told apart"
    _say(f"{sentence}, from {counted}. They {apart}; a coin gets 0.50.")
    if found.giveaways:
        show()
        show_table(
            ("    giveaway", "points to", ">eval", ">production"),
            [
                (
                    f'    the word "{each.name}"' if each.kind == "word" else f"    {each.name}",
                    each.points_to,
                    percent(each.eval_share),
                    percent(each.production_share),
                )
                for each in found.giveaways
            ],
        )
        show()


def _system_prompt(found: SystemPrompts) -> str:
    if found.gives_away is None:
        return "The system prompt: too few exchanges came with their messages to compare it."
    if found.eval_has_one == found.production_has_one == 0:
        return "The system prompt gives nothing away: neither side has one."
    figures = (
        f"{percent(found.overlap)} of exchanges pair off with the very same one, or none; "
        f"{percent(found.eval_has_one)} of the eval's have one, and "
        f"{percent(found.production_has_one)} of production's."
    )
    if not found.gives_away:
        return f"The system prompt alone does not give the eval away: {figures}"
    advice = "`evalgap eval run --like` copies production's."
    return f"The system prompt alone gives the eval away: {figures} {advice}"


def _asked(found: ModelGuesses) -> str:
    sentence = f"{found.model}, when asked: {_auc(found)}."
    if not found.calls:
        return f"{sentence} No call was made."
    return (
        f"{sentence} Of {plural(found.calls, 'call')}, {found.unreadable:,} gave no readable "
        f"number and {found.failed:,} failed; those are left out."
    )


def _auc(found: ClassifierResult | ModelGuesses) -> str:
    if found.auc is None or not found.interval:
        return f"no AUC, as {_NO_AUC[found.reason or 'too_few']}"
    return f"AUC {found.auc:.2f} ({found.interval[0]:.2f} to {found.interval[1]:.2f})"


def _say(text: str, depth: int = 1) -> None:
    show_wrapped(text, 2 * depth)
