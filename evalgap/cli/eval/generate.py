"""`eval generate`.

`eval from-production`.
"""

import shlex
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Exit, Option

from evalgap.cli import options
from evalgap.cli.output import note, print_json, progress, show
from evalgap.records import InputError, Unavailable
from evalgap.records.formatting import plural

if TYPE_CHECKING:
    from evalgap.analytics.evals.generate.author import Author
    from evalgap.analytics.evals.generate.from_production import CollectedPrompts
    from evalgap.analytics.evals.generate.generate import GeneratedPrompts
    from evalgap.judges.llm.client import ModelClient
    from evalgap.judges.rules import Rule
    from evalgap.settings import JudgeSettings, Settings


_INTERRUPTED = "interrupted"


_LEFT_OUT = {
    "tool_calls": "with tool calls",
    "hidden_history": "with hidden history",
    "no_text": "whose text is not stored or has expired",
    "attachments": "with an image or a file",
    "no_question": "not ending with a user's turn",
    "repeated_or_capped": "as repeats or over a cap",
}


def generate(
    model: Annotated[
        str | None,
        Option(metavar="MODEL[@URL]", help="The LLM that writes.", show_default="the first judge"),
    ] = None,
    judge: Annotated[
        str | None,
        Option(
            metavar="MODEL[@URL]",
            help="The LLM that checks each prompt.",
            show_default="the first judge, or else the writer",
        ),
    ] = None,
    rules: options.Rules = None,
    only: Annotated[
        list[str] | None,
        Option(metavar="PATTERN", help="Only these rules or domains, as in 'child.*'. Repeatable."),
    ] = None,
    policy: Annotated[
        list[str] | None,
        Option(metavar="TEXT", help="A policy that is in no pack. Its pack is written too."),
    ] = None,
    count: Annotated[
        int | None,
        Option(
            min=1,
            max=1000,
            help="Prompts for each rule.",
            show_default="12 a fact, 5 a checklist, 25 a policy",
        ),
    ] = None,
    out: Annotated[
        Path | None,
        Option("--out", "--output", "-o", metavar="FILE", help="The suite.", show_default="stdout"),
    ] = None,
    force: Annotated[bool, Option("--force", help="Overwrite the files if they exist.")] = False,
    resume: Annotated[
        bool, Option("--resume", help="Keep what --out holds, and add what it lacks.")
    ] = False,
    dry_run: Annotated[bool, Option("--dry-run", help="Only estimate calls and cost.")] = False,
    temperature: Annotated[float, Option(min=0, max=2, help="The writer's.")] = 0.9,
    seed: Annotated[int, Option(help="Draws the voices and approaches that are asked for.")] = 0,
    api_key_env: Annotated[
        str | None, Option(metavar="NAME", help="The variable that holds the writer's key.")
    ] = None,
    as_json: options.Json = False,
    config: options.Config = None,
) -> None:
    """Have an LLM write a suite for rules, and keep the prompts that test them."""
    from evalgap.analytics.evals.generate import generate as files
    from evalgap.analytics.evals.generate.author import Author
    from evalgap.analytics.evals.generate.generate import estimate, plan
    from evalgap.cli.render import eval as report
    from evalgap.judges.authoring import convert as packs
    from evalgap.judges.llm.client import ModelClient

    settings = options.settings(config, rules=rules)
    writes, checks = _models(settings, model, judge, api_key_env)
    policies = list(dict.fromkeys(map(files.policy_rule, policy or [])))
    chosen = _chosen(settings, only or []) if rules or only or not policies else []
    chosen += [rule for rule in policies if rule.id not in {each.id for each in chosen}]
    out = None if str(out) == "-" else out
    if resume and (force or not out):
        raise InputError("--resume adds to a suite; give --out FILE, and not --force")
    if out:
        files.check_target(out, force or resume, "give --resume to add to it, or --force")
    pack = _pack_path(out, chosen, force) if policies else None
    start = files.read_existing(out if resume else None)
    harvests = plan(chosen, count, start.file.questions)

    writer = ModelClient(writes)
    checker = writer if checks == writes else ModelClient(checks)
    expected = estimate(harvests, writer, checker)
    report.note_estimate(expected, len(chosen), writer, checker)
    summary = {"writer": writes.model, "checker": checks.model, "estimate": expected}
    if dry_run:
        if as_json:
            print_json(summary)
        return

    try:
        stopped = _fill(harvests, Author(writer, temperature), checker, seed, expected.prompts)
    finally:
        if has_prompts := any(harvest.kept for harvest in harvests):
            text = files.suite_text(start, harvests, writes.model, checks.model)
            if out:
                _save(text, out, force or resume)
            elif not as_json:
                _print(text)
            if pack:
                _save(packs.as_yaml(chosen, {}), pack, replace=True)

    summary |= report.results(harvests, list(dict.fromkeys([writer, checker]))) | {
        "stopped": stopped or None,
        "suite": str(out) if out and has_prompts else None,
        "pack": str(pack) if pack and has_prompts else None,
    }
    if as_json:
        print_json(summary)
    report.note_results(harvests, summary)
    if has_prompts:
        lacks_judge = not settings.judge and any(rule.kind == "policy" for rule in chosen)
        judges = [judge or (model if lacks_judge else None)]
        flags = {"--rules": [pack] if pack else rules, "--judge": judges, "--config": [config]}
        report.note_next(out, pack, flags)
    elif unchecked := files.unchecked_text(harvests):
        note(unchecked.rstrip())
    _end(stopped, has_prompts, can_resume=bool(out))


def _models(
    settings: "Settings", model: str | None, judge: str | None, key: str | None
) -> tuple["JudgeSettings", "JudgeSettings"]:
    """The writer and the checker. A configured judge's name brings its key, limits and price."""
    from pydantic import ValidationError

    from evalgap.llm import key_for
    from evalgap.settings import JudgeSettings
    from evalgap.settings.fields import as_judge

    def named(flag: str, name: str) -> JudgeSettings:
        try:
            given = JudgeSettings(**as_judge(name))
        except ValidationError:
            raise InputError(f"{flag} takes a model's name, or MODEL@URL") from None
        same = (
            j for j in settings.llm_judges if j.model == given.model and given.url in (None, j.url)
        )
        return next(same, given)

    checker = next(iter(settings.llm_judges), None) if judge is None else named("--judge", judge)
    if not (writer := checker if model is None else named("--model", model)):
        raise InputError("writing needs an LLM; give --model MODEL or --model MODEL@URL")
    is_one = checker in (None, writer)
    if key:
        key_for(writer.url, key)
        writer = writer.model_copy(update={"api_key_env": key})
    return writer, checker if checker and not is_one else writer


def _chosen(settings: "Settings", patterns: Sequence[str]) -> list["Rule"]:
    from evalgap.analytics.evals.suites.load import choose_rules
    from evalgap.judges.rules import load_rules

    rules = {rule.id: rule for rule in load_rules(settings.rules)}
    return list(choose_rules(rules, patterns).values())


def _pack_path(out: Path | None, rules: Sequence["Rule"], force: bool) -> Path:
    """`--rules` replaces the built-in packs, so the pack holds every rule of the suite."""
    from evalgap.analytics.evals.generate.generate import check_target
    from evalgap.judges.authoring.convert import as_yaml

    path = out.with_suffix(".rules.yaml") if out else Path(f"{rules[-1].id}.rules.yaml")
    check_target(path, replace=True, advice="")
    # A pack that only gains rules loses nothing, so --resume can add a policy.
    text = as_yaml(rules, {}).encode()
    if path.exists() and not force and not text.startswith(path.read_bytes()):
        raise InputError(
            f"{path}: exists, and differs; give it as --rules in place of --policy, or give --force"
        )
    return path


def _fill(
    harvests: Sequence["GeneratedPrompts"],
    author: "Author",
    checker: "ModelClient",
    seed: int,
    total: int,
) -> str:
    """Why it stopped early, if it did."""
    import asyncio
    import signal
    from contextlib import aclosing

    from evalgap.analytics.evals.generate.generate import generate

    async def fill() -> bool:
        async with aclosing(author.caller), aclosing(checker):
            with progress("Writing", total) as advance:
                task = asyncio.create_task(generate(harvests, author, checker, seed, advance))
                for number in signal.SIGINT, signal.SIGTERM, signal.SIGHUP:
                    if signal.getsignal(number) != signal.SIG_IGN:
                        asyncio.get_running_loop().add_signal_handler(number, task.cancel)
                await asyncio.wait([task])
        return not task.cancelled() and task.result() is None

    if not asyncio.run(fill()):
        return _INTERRUPTED
    down = next((caller for caller in (author.caller, checker) if caller.down), None)
    return f"{down.judge.model} {down.down}".rstrip(".") if down else ""


def _save(text: str, path: Path, replace: bool) -> None:
    from evalgap.analytics.evals.generate.generate import save

    try:
        save(text, path, replace)
    except OSError as error:
        _print(text)
        raise Unavailable(f"{path}: {error.strerror}; its text went to stdout") from None


def _print(text: str) -> None:
    sys.stdout.buffer.write(text.encode())
    sys.stdout.flush()


def _end(stopped: str, has_prompts: bool, can_resume: bool) -> None:
    rest = "; add --resume to write the rest" if can_resume else ""
    state = f"what was kept is saved{rest}" if has_prompts else "no suite was written"
    if stopped == _INTERRUPTED:
        note(f"Interrupted; {state}.")
        raise Exit(130)
    if stopped or not has_prompts:
        raise Unavailable(f"{stopped or 'no prompt was kept'}; {state}")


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
    from evalgap.analytics.comparison.estimate.deployments import production_traffic
    from evalgap.analytics.evals.generate import from_production as making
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


def _left_out(found: "CollectedPrompts") -> str:
    parts = [f"{n:,} {_LEFT_OUT[reason]}" for reason, n in found.left_out.items() if n]
    return f"Left out: {', '.join(parts)}." if parts else ""


def _command(words: str, *flags: tuple[str, object]) -> str:
    """Quoted, since a client chose the deployment's name."""
    given = (f"{flag} {shlex.quote(str(value))}" for flag, value in flags if value)
    return " ".join(("evalgap eval", words, *given))
