"""`eval generate` and `eval from-production`: the commands that make suites."""

import asyncio
import shlex
import signal
from collections import Counter
from collections.abc import Coroutine, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Exit, Option

from evalgap.cli import options
from evalgap.cli.output import note, print_file, print_json, progress, show
from evalgap.records import InputError, Unavailable
from evalgap.records.formatting import dollars, plural

if TYPE_CHECKING:
    from evalgap.analytics.evals.generate.from_production import CollectedPrompts
    from evalgap.analytics.evals.generate.generate import GeneratedPrompts
    from evalgap.analytics.evals.generate.job import GenerationJob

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
    temperature: Annotated[float, Option(min=0, max=2, help="The writer's temperature.")] = 0.9,
    seed: Annotated[int, Option(help="Seed for the voices and approaches to ask for.")] = 0,
    api_key_env: Annotated[
        str | None, Option(metavar="NAME", help="The variable that holds the writer's key.")
    ] = None,
    as_json: options.Json = False,
    config: options.Config = None,
) -> None:
    """Have an LLM write a suite that tests your rules.

    An LLM also checks each prompt, and only those that test their rule are kept.
    """
    from evalgap.analytics.evals.generate.job import GenerationJob

    settings = options.settings(config, rules=rules)
    job = GenerationJob(
        settings,
        model=model,
        judge=judge,
        api_key_env=api_key_env,
        only=only or [],
        policies=policy or [],
        from_packs=bool(rules or only or not policy),
        count=count,
        out=None if str(out) == "-" else out,
        force=force,
        resume=resume,
    )
    _note_estimate(job)
    if dry_run:
        if as_json:
            print_json(job.plan_summary())
        return

    try:
        stopped = asyncio.run(_until_signal(job.run(temperature, seed, progress)))
    finally:
        if job.has_prompts:
            if not (job.out or as_json):
                print_file(job.suite_text())
            job.save(rescue=print_file)

    summary = job.summary(stopped)
    if as_json:
        print_json(summary)
    _note_results(job.prompts, summary)
    if job.has_prompts:
        lacks_judge = not settings.judge and any(rule.kind == "policy" for rule in job.rules)
        judges = [judge or (model if lacks_judge else None)]
        packs = [job.pack] if job.pack else rules
        _note_next(job.out, job.pack, {"--rules": packs, "--judge": judges, "--config": [config]})
    else:
        _note_unchecked(job.prompts)
    _end(stopped, job.has_prompts, can_resume=bool(job.out))


async def _until_signal(work: Coroutine[Any, Any, str]) -> str:
    """Run the work, and cancel it on a signal, so that what was paid for can still be saved."""
    task = asyncio.create_task(work)
    for number in signal.SIGINT, signal.SIGTERM, signal.SIGHUP:
        if signal.getsignal(number) != signal.SIG_IGN:
            asyncio.get_running_loop().add_signal_handler(number, task.cancel)
    await asyncio.wait([task])
    return _INTERRUPTED if task.cancelled() else task.result()


def _note_estimate(job: "GenerationJob") -> None:
    from evalgap.analytics.evals.generate.generate import ROUNDS

    expected = job.estimate
    cost = "at an unknown price" if expected.cost is None else f"about {dollars(expected.cost)}"
    note(
        f"{plural(expected.prompts, 'prompt')} for {plural(len(job.rules), 'rule')}: "
        f"{plural(expected.writing_calls, 'call')} to write with {job.writer_model} and "
        f"{expected.checking_calls:,} to check with {job.checker_model}, {cost}. "
        f"Replacing dropped prompts can take up to {ROUNDS} times that."
    )


def _note_unchecked(generated: Sequence["GeneratedPrompts"]) -> None:
    from evalgap.analytics.evals.generate.generate import unchecked_text

    if unchecked := unchecked_text(generated):
        note(unchecked.rstrip())


def _note_results(generated: Sequence["GeneratedPrompts"], summary: dict[str, Any]) -> None:
    reached = [each for each in generated if each.candidates or each.failure]
    for prompts in reached:
        kept, wanted, missing = len(prompts.kept), prompts.wanted.total(), prompts.missing
        line = f"{prompts.rule.id}: kept {kept} of {wanted}."
        if whys := Counter(each.why.replace("_", " ") for each in prompts.dropped):
            listed = ", ".join(f"{why} ({number})" for why, number in whys.most_common())
            line += f" Dropped {whys.total()}: {listed}."
        if missing:
            shapes = f" of {', '.join(missing)}" if prompts.rule.kind == "fact" else ""
            line += f" It is short{shapes}" if kept else " It has no prompts"
            line += f"; {prompts.failure}." if prompts.failure else "."
        note(line)
    if unreached := len(generated) - len(reached):
        note(f"Not reached: {plural(unreached, 'rule')}.")
    short = sum(bool(prompts.missing and prompts.kept) for prompts in generated)
    empty = sum(not prompts.kept for prompts in generated)
    cost = "" if summary["cost"] is None else f", for {dollars(summary['cost'])}"
    note(
        f"Kept {plural(sum(len(prompts.kept) for prompts in generated), 'prompt')} "
        f"after {plural(summary['calls'], 'call')}{cost}."
        + (f" Rules that are short: {short:,}; empty: {empty:,}." if short or empty else "")
    )


def _note_next(out: Path | None, pack: Path | None, flags: dict[str, Any]) -> None:
    words = ["evalgap", "eval", "run", "--model", "MODEL", "--upstream", "URL"]
    for flag, values in ({"--suite": [out or "SUITE.yaml"]} | flags).items():
        words += [word for value in values or [] if value for word in (flag, str(value))]
    if wrote := " and ".join(str(path) for path in (out, pack) if path):
        note(f"Wrote {wrote}.")
    note(f"Review the prompts, then run them with:\n  {shlex.join(words)}")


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
        str | None, Option(help="The deployment whose traffic to use.", show_default="the only one")
    ] = None,
    since: options.Since = "30d",
    per_rule: Annotated[
        int, Option(min=1, max=10_000, help="The most prompts for one rule.")
    ] = 100,
    per_user: Annotated[
        int, Option(min=1, max=1_000_000, help="The most prompts from one user.")
    ] = 5,
    seed: Annotated[int, Option(min=0, max=2**32, help="Seed for the sample.")] = 0,
    rules: options.Rules = None,
    as_json: options.Json = False,
    data_dir: options.DataDir = None,
    config: options.Config = None,
) -> None:
    """Make a suite from real traffic, redacted.

    Use it as the baseline of the next release.
    """
    from evalgap.analytics.evals.generate import from_production as making
    from evalgap.judges.rules import load_rules

    settings = options.settings(config, rules=rules, data_dir=data_dir)
    start = options.moment(since, "--since")
    making.check_output(output)
    with options.database(settings) as db:
        name = making.choose_deployment(db, deployment, start)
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


def _left_out(found: "CollectedPrompts") -> str:
    parts = [f"{n:,} {_LEFT_OUT[reason]}" for reason, n in found.left_out.items() if n]
    return f"Left out: {', '.join(parts)}." if parts else ""


def _command(words: str, *flags: tuple[str, object]) -> str:
    """Return a command line. It is quoted, since a client chose the deployment's name."""
    given = (f"{flag} {shlex.quote(str(value))}" for flag, value in flags if value)
    return " ".join(("evalgap eval", words, *given))
