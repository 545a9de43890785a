"""`eval from-production`."""

import shlex
from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Option

from evalgap.cli import options
from evalgap.cli.output import note, print_json, show
from evalgap.records import InputError
from evalgap.records.wording import plural

if TYPE_CHECKING:
    from evalgap.analytics.evals.from_production import Harvest

_LEFT_OUT = {
    "tool_calls": "with tool calls",
    "hidden_history": "with hidden history",
    "no_text": "whose text is not stored or has expired",
    "attachments": "with an image or a file",
    "no_question": "not ending with a user's turn",
    "repeated_or_capped": "as repeats or over a cap",
}


def from_production(
    output: Annotated[
        Path,
        Option("--output", "-o", metavar="FILE", help="The suite to make: .yaml or .jsonl."),
    ],
    deployment: Annotated[
        str | None, Option(help="Whose traffic.", show_default="the only one")
    ] = None,
    since: Annotated[
        str, Option(help="How much production to draw from: 24h, 7d, 2026-01-31 or all.")
    ] = "30d",
    per_rule: Annotated[
        int, Option(min=1, max=10_000, help="The most prompts for one rule.")
    ] = 100,
    per_user: Annotated[
        int, Option(min=1, max=1_000_000, help="The most prompts from one user.")
    ] = 5,
    seed: Annotated[int, Option(min=0, max=2**32, help="Of the draw.")] = 0,
    rules: options.Rules = None,
    as_json: options.Json = False,
    data_dir: options.DataDir = None,
    config: options.Config = None,
) -> None:
    """Make a redacted suite from real traffic, to be the next release's baseline."""
    from evalgap.analytics.evals import from_production as making
    from evalgap.analytics.gap.subjects import production_traffic
    from evalgap.analytics.store import open_database
    from evalgap.judges.rules import load_rules

    settings = options.settings(config, rules=rules, data_dir=data_dir)
    start = options.moment(since, "--since")
    making.check_output(output)
    with open_database(settings) as db:
        name = _whose(deployment, production_traffic(db, start))
        packs = {rule.id: rule for rule in load_rules(settings.packs_for(name))}
        caps = making.Caps(per_rule=per_rule, per_user=per_user)
        found = making.from_production(db, name, start, settings.redaction, caps, seed)
    if not found.conversations:
        why = _left_out(found) or "No rule applied to any of its exchanges since then."
        raise InputError(f"{name} has no prompt that a suite could ask. {why}")
    making.write_suite(found.conversations, output)

    if as_json:
        made = {"deployment": name, "output": str(output), "prompts": len(found.conversations)}
        counts = {"rules": found.rules, "exchanges": found.exchanges, "left_out": found.left_out}
        print_json(made | counts)
    say = note if as_json else show
    say(
        f"Wrote {plural(len(found.conversations), 'prompt')} on {plural(len(found.rules), 'rule')} "
        f"to {output}, from {plural(found.exchanges, 'exchange')} of {name} that met a rule."
    )
    if sentence := _left_out(found):
        say(sentence)
    if found.users_at_cap:
        say(f"{plural(found.users_at_cap, 'user')} reached the cap of {per_user} (--per-user).")
    note(
        "\nThe file holds your users' words. Redaction misses names and much else, so read it "
        "before you share it.\nIt outlives retention, and so does the text of each run made from "
        "it, until you delete them."
    )
    if unknown := sorted(found.rules.keys() - packs.keys()):
        note(
            f"Not in the packs here: {plural(len(unknown), 'rule')}, such as {unknown[0]}. "
            "Give `eval run` production's packs with --rules."
        )
    given = [("--rules", path) for path in rules or ()]
    shared = [("--data-dir", data_dir), ("--config", config)]
    whose = [("--like", name), ("--deployment", name)]
    run = _command("run", ("--suite", output), *whose, *given, *shared)
    say(
        "\nRun it with production's system prompt, adding --upstream, --model or --judge as needed:"
    )
    say(f"  {run}")
    say("A suite's first complete run pins itself. For it to cover the traffic so far too:")
    say(f"  {_command('pin RUN', ('--from', 'all'), *shared)}")


def _whose(deployment: str | None, traffic: Mapping[str, int]) -> str:
    live = sorted(name for name, exchanges in traffic.items() if exchanges)
    if deployment and deployment not in traffic:
        known = ", ".join(sorted(traffic)) or "none"
        raise InputError(f"there is no traffic of a deployment named {deployment} (known: {known})")
    if not traffic:
        raise InputError("there is no traffic yet; run `evalgap serve`, or see `evalgap import`")
    if not live or (deployment and deployment not in live):
        raise InputError("all the traffic is older than --since; try --since all")
    if not deployment and len(live) > 1:
        raise InputError(f"{', '.join(live)} each have traffic; choose with --deployment")
    return deployment or live[0]


def _left_out(found: "Harvest") -> str:
    parts = [f"{n:,} {_LEFT_OUT[reason]}" for reason, n in found.left_out.items() if n]
    return f"Left out: {', '.join(parts)}." if parts else ""


def _command(words: str, *flags: tuple[str, object]) -> str:
    """Quoted, since a client chose the deployment's name."""
    given = (f"{flag} {shlex.quote(str(value))}" for flag, value in flags if value)
    return " ".join(("evalgap eval", words, *given))
