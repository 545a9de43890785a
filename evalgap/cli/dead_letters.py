"""`dead-letters`."""

import typer

from evalgap.cli import options
from evalgap.cli.output import print_json, show, show_table

app = typer.Typer(no_args_is_help=True, help="The samples that Kafka's workers could not take.")


@app.command("list")
def list_(
    as_json: options.Json = False, data_dir: options.DataDir = None, config: options.Config = None
) -> None:
    """Count those that have not been replayed, by reason."""
    from evalgap.queue.kafka.dead_letters import survey

    found = survey(options.settings(config, data_dir=data_dir))
    if as_json:
        print_json({"dead_letters": found.reasons.total(), "by_reason": found.reasons})
    elif found.reasons:
        show_table(("reason", ">samples"), [(why, f"{n:,}") for why, n in found.reasons.items()])
    else:
        show("There are no dead letters.")


@app.command()
def replay(
    judge: options.Judges = None,
    rules: options.Rules = None,
    no_text: options.NoText = False,
    as_json: options.Json = False,
    data_dir: options.DataDir = None,
    config: options.Config = None,
) -> None:
    """Judge and store them here, so that one that is still poison harms no worker."""
    import asyncio

    from evalgap.queue.kafka.dead_letters import survey
    from evalgap.runtime.replay import replay_dead_letters

    settings = options.settings(
        config, judge=judge, rules=rules, no_text=no_text, data_dir=data_dir
    )
    if tried := (before := survey(settings)).reasons.total():
        asyncio.run(replay_dead_letters(settings, before.ends))
    left = survey(settings).reasons.total() if tried else 0
    if as_json:
        print_json({"replayed": tried, "dead_letters": left})
    else:
        show(f"Replayed: {tried:,}. Dead letters now: {left:,}.")
