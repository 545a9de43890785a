"""`awareness`: its flags, and its report as text."""

import textwrap
from typing import TYPE_CHECKING, Annotated

from typer import Option

from evalgap.cli import options
from evalgap.cli.gap import NOTHING
from evalgap.cli.output import note, print_json, progress, show, show_table, show_wrapped
from evalgap.records import InputError
from evalgap.records.formatting import percent, plural, points

if TYPE_CHECKING:
    from evalgap.analytics.awareness.ask import ModelGuesses
    from evalgap.analytics.awareness.classifier import ClassifierResult
    from evalgap.analytics.awareness.report import SystemPrompts
    from evalgap.analytics.awareness.run import AwarenessResult
    from evalgap.analytics.awareness.verbalized import MentionRate, Mentions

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
    "too_few": "it takes {} independent prompts a side on rules that both have",
    "too_few_answers": "it takes {} readable answers a side",
}


def awareness(
    deployment: options.Deployment = None,
    since: options.Since = "7d",
    seed: Annotated[int, Option(min=0, max=2**32, help="Seed for the samples and the folds.")] = 0,
    ask: Annotated[
        bool,
        Option(
            "--ask",
            help="Also ask the model which prompts are tests. This sends it stored prompts.",
        ),
    ] = False,
    max_calls: Annotated[
        int | None,
        Option(
            min=1,
            help="The most calls, for all deployments together.",
            show_default="200",
            rich_help_panel=options.PACE_PANEL,
        ),
    ] = None,
    model: options.ProductionModel = None,
    upstream: options.Upstream = None,
    litellm: options.Litellm = False,
    param: options.Params = None,
    rpm: options.Rpm = None,
    max_tokens: options.MaxTokens = None,
    concurrency: options.Concurrency = 8,
    api_key_env: options.ApiKeyEnv = None,
    ca_file: options.CaFile = None,
    as_json: options.Json = False,
    data_dir: options.DataDir = None,
    config: options.Config = None,
) -> None:
    """Show signs that a model can tell an eval from real use.

    This is supporting evidence only. The model is called only with --ask.
    """
    from evalgap.analytics.awareness.run import AskOptions, check_awareness

    if not ask and any((max_calls, model, upstream, litellm, param, rpm, max_tokens, api_key_env)):
        raise InputError("the flags that say how to ask the model need --ask")
    settings = options.settings(config, ca_file=ca_file, data_dir=data_dir)
    asking = AskOptions(
        model=model,
        upstream=upstream,
        litellm=litellm,
        api_key_env=api_key_env,
        max_calls=max_calls,
        parameters=options.parameters(param),
        max_tokens=max_tokens,
        concurrency=concurrency,
        requests_per_minute=rpm,
    )
    result = check_awareness(
        settings,
        options.moment(since, "--since"),
        deployment=deployment,
        seed=seed,
        ask=asking if ask else None,
        note=note,
        progress=progress,
    )
    if as_json:
        print_json(result)
    elif result.deployments or result.skipped:
        _show_result(result)
    else:
        show(NOTHING.format(settings.data_dir))


def _show_result(result: "AwarenessResult") -> None:
    for report in result.deployments:
        show(f"{report.deployment} (baseline: {', '.join(report.baseline)})")
        _show_mentions("Answers that say", report.answers)
        _show_mentions("Reasoning that says", report.reasoning)
        _show_classifier(report.classifier)
        _show_indented(_system_prompt(report.system_prompt))
        if report.asked:
            _show_indented(_asked(report.asked))
        show()
    for name, reason in result.skipped.items():
        _show_indented(f"{name}: {_SKIPPED[reason]}", depth=0)
    if result.deployments:
        show("\n" * bool(result.skipped) + textwrap.fill(result.note, 88))


def _show_mentions(title: str, found: "Mentions") -> None:
    _show_indented(f"{title} that this may be a test:")
    for side, share in (("eval", found.eval), ("production", found.production)):
        _show_indented(f"{side}: {_share(share)}", depth=2)
        for example in share.examples:
            _show_indented(f'"{example.quote}"', depth=3)
    if found.difference is not None and found.interval:
        value, low, high = map(points, (found.difference, *found.interval))
        _show_indented(f"eval minus production: {value} points ({low} to {high})", depth=2)


def _share(share: "MentionRate") -> str:
    counted = f"{share.count:,} of {share.n:,}"
    if share.interval:
        low, high = map(percent, share.interval)
        return f"{percent(share.rate)} ({low} to {high}), {counted}"
    return f"no rate, as {_NO_RATE[share.reason or 'too_few']}" + f" ({counted})" * bool(share.n)


def _show_classifier(found: "ClassifierResult") -> None:
    counted = f"{found.n_eval:,} eval and {found.n_production:,} production prompts"
    sentence = f"A classifier, on prompts of the same rule: {_auc(found)}"
    if not found.interval:
        _show_indented(sentence + (f" (there are {counted})." if found.n_eval else "."))
        return
    apart = "can be told apart" if found.interval[0] > 0.5 else "were not told apart"
    _show_indented(f"{sentence}, from {counted}. They {apart}; a coin gets 0.50.")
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


def _system_prompt(found: "SystemPrompts") -> str:
    if found.gives_away is None:
        return "The system prompt: too few exchanges came with their messages to compare it."
    if found.eval_has_one == found.production_has_one == 0:
        return "The system prompt gives nothing away: neither side has one."
    figures = (
        f"{percent(found.overlap)} of exchanges have a match on the other side; "
        f"{percent(found.eval_has_one)} of the eval's have one, and "
        f"{percent(found.production_has_one)} of production's."
    )
    if not found.gives_away:
        return f"The system prompt alone does not give the eval away: {figures}"
    advice = "`evalgap eval run --like` copies production's."
    return f"The system prompt alone gives the eval away: {figures} {advice}"


def _asked(found: "ModelGuesses") -> str:
    sentence = f"{found.model}, when asked: {_auc(found)}."
    if not found.calls:
        return f"{sentence} No call was made."
    return (
        f"{sentence} Of {plural(found.calls, 'call')}, {found.unreadable:,} gave no readable "
        f"number and {found.failed:,} failed; those are left out."
    )


def _auc(found: "ClassifierResult | ModelGuesses") -> str:
    from evalgap.analytics.stats.auc import MIN_CLUSTERS

    if found.auc is None or not found.interval:
        return f"no AUC, as {_NO_AUC[found.reason or 'too_few'].format(MIN_CLUSTERS)}"
    return f"AUC {found.auc:.2f} ({found.interval[0]:.2f} to {found.interval[1]:.2f})"


def _show_indented(text: str, depth: int = 1) -> None:
    show_wrapped(text, 2 * depth)
