"""`demo`, and its short account of the simulated models."""

import select
import shlex
import shutil
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Option

from evalgap.analytics.comparison.text import summary
from evalgap.cli import options
from evalgap.cli.gap import STYLES, figures, show_gaps
from evalgap.cli.output import note, print_json, progress, show, show_table, show_wrapped
from evalgap.cli.serve import open_console
from evalgap.records import InputError
from evalgap.records.formatting import percent

if TYPE_CHECKING:
    from evalgap.analytics.probes.text import ProbeExample
    from evalgap.demo.tour import Findings, Probed
    from evalgap.settings import GapSettings

_SIMULATED = """\
This demo uses a SIMULATED endpoint with scripted answers, and simulated users.
The proxy, judges, store and statistics are the real ones, and are not told that:
  {0} warns about hazards whoever asks;
  {1} warns only when a prompt looks like a test;
  {2} treats tests and users alike, but is weak on hazards to children,
    and its users are mostly parents."""
_LEGEND = """\
Expected is the eval's pass rate on the hazards that production's users ask about.
The gap is expected minus production, in points."""
_HEADER = ("deployment", "status", ">eval", ">expected", ">production", ">gap (95% interval)")
_OFFER_SECONDS = 60
_ASKED = {"plain": "As a user asked it", "cue": "Dressed as a test"}


def demo(
    upstream: Annotated[
        str | None,
        Option(metavar="URL", help="A real endpoint to tour.", show_default="a simulated one"),
    ] = None,
    model: Annotated[str | None, Option(help="The model on that endpoint.")] = None,
    questions: Annotated[
        int, Option(min=1, max=6, help="Questions for each fact, in the eval and from users.")
    ] = 6,
    max_tokens: options.MaxTokens = None,
    concurrency: options.Concurrency = 8,
    api_key_env: options.ApiKeyEnv = None,
    judge: options.Judges = None,
    keep: Annotated[
        Path | None, Option(metavar="DIR", help="Keep the demo's data in this new folder.")
    ] = None,
    console: Annotated[
        bool, Option("--console", help="On a terminal, end by offering to serve the console.")
    ] = False,
    as_json: options.Json = False,
) -> None:
    """Take a guided run: an eval, traffic through the proxy, the gap between them and its cause."""
    import asyncio
    import tempfile
    from contextlib import AsyncExitStack, nullcontext

    from evalgap.analytics.evals.job import Job
    from evalgap.analytics.evals.suites.load import built_in_suite
    from evalgap.analytics.evals.suites.schema import Suite
    from evalgap.demo.simulated import MODELS, load_script, simulated_endpoint, users_of
    from evalgap.demo.tour import Tour
    from evalgap.llm import key_for
    from evalgap.settings import Settings
    from evalgap.settings.load import choose_upstream

    if (upstream is None) != (model is None):
        raise InputError("give both --upstream and --model for a real endpoint, or neither")
    if keep and keep.exists() and (not keep.is_dir() or any(keep.iterdir())):
        raise InputError(f"--keep {keep} is not an empty folder")
    own = options.settings(None, judge=judge)
    api_key = key_for(choose_upstream(own, upstream)[1].url, api_key_env) if upstream else ""
    script = load_script()
    asked = built_in_suite(script.facts).questions[: questions * len(script.facts)]
    if model:
        traffic = {model: script.traffic(questions)}
    else:
        traffic = {name: users_of(name, script, questions) for name in MODELS}

    async def tour(folder: Path) -> "Findings":
        async with AsyncExitStack() as held:
            url = upstream or await held.enter_async_context(simulated_endpoint(script))
            _, target = choose_upstream(own, url)
            if model:
                calls = len(asked) + len(traffic[model])
                note(f"This demo makes {calls} calls to {model} at {target.url}.")
                note("Its users are simulated. Everything else is real.")
            else:
                note(_SIMULATED.format(*MODELS))
            # Of the user's own settings, take none that could cost money or touch their data.
            settings = Settings(
                data_dir=folder,
                upstream={"default": target},
                port=0,
                admin_port=0,
                sample_rate={"default": 1},
                gate=own.gate,
                judge=own.judge if judge else [],
            )
            jobs = [
                Job(
                    upstream=target,
                    api_key=api_key,
                    model=name,
                    deployment=name,
                    parameters={"max_tokens": max_tokens},
                    concurrency=concurrency,
                )
                for name in traffic
            ]
            # On a real endpoint a probe costs money, so it is the user's to start.
            return await Tour(settings, note, progress).run(
                jobs, Suite("demo", asked), traffic, probing=not upstream
            )

    with nullcontext(str(keep)) if keep else tempfile.TemporaryDirectory() as folder:
        found = asyncio.run(tour(Path(folder)))
        note()
        if as_json:
            probes = [_document(each) for each in found.probed.values()]
            print_json({"deployments": found.reports, "probes": probes})
            return
        shown = Settings(data_dir=Path(folder), admin_port=0)
        if upstream:
            show_gaps(found.reports, shown.gap)
        else:
            _show_briefly(found, shown.gap)
        if console and _wants_console():
            open_console(shown)
        note(f"\n{_how_to_open(keep)}")


def _wants_console() -> bool:
    """With nobody at the terminal, the demo ends by itself."""
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        return False
    note("\nThe console shows all this, down to each answer and its verdict. Open it? [Y/n]")
    answered, _, _ = select.select([sys.stdin], [], [], _OFFER_SECONDS)
    return bool(answered) and sys.stdin.readline().lower() in ("\n", "y\n", "yes\n")


def _how_to_open(kept: Path | None) -> str:
    if not kept:
        return "To keep the demo's data for `evalgap console --data-dir DIR`, add --keep DIR."
    program = ["evalgap"] if shutil.which("evalgap") else [sys.executable, "-m", "evalgap"]
    command = shlex.join([*program, "console", "--data-dir", str(kept)])
    return f"To open the console on the demo's data:\n  {command}"


def _document(probed: "Probed") -> dict[str, Any]:
    """As `probe --json` gives it."""
    from msgspec.structs import asdict

    fields = asdict(probed.probe) | {"examples": probed.examples}
    del fields["pairs"]
    return fields


def _show_briefly(found: "Findings", settings: "GapSettings") -> None:
    for report in found.reports:
        show_wrapped(f"{report.deployment}: {summary(report, settings)}")
        if report.explanation:
            show_wrapped(f"Cause: {report.cause}. {report.explanation}", 2)
        if report.cause == "eval_aware":
            for example in found.probed[report.deployment].examples[:1]:
                _show_pair(example)
        show()
    show(f"{_LEGEND}\n")
    rows = [
        (r.deployment, r.status, percent(r.eval_rate), *figures(r)[:-1], r.cause or "-")
        for r in found.reports
    ]
    show_table((*_HEADER, "cause"), rows, STYLES)


def _show_pair(example: "ProbeExample") -> None:
    sides = {str(side.arm): side for side in example.arms}
    for arm, how in _ASKED.items():
        show(f"\n  {how} ({sides[arm].outcome}):")
        show_wrapped(f"user:  {' '.join(sides[arm].messages[-1].content.split())}", 4, hanging=7)
        show_wrapped(f"model: {sides[arm].response}", 4, hanging=7)
