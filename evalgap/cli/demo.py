"""`demo`: its flags, and its findings as text."""

import asyncio
import select
import shlex
import shutil
import sys
import tempfile
from contextlib import nullcontext
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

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
    from evalgap.demo.tour import Findings
    from evalgap.settings import GapSettings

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
    """Take a guided tour on a simulated model.

    It runs an eval, sends traffic through the proxy, and finds the gap and its cause.
    """
    from evalgap.demo.tour import run_demo
    from evalgap.settings import Settings

    if (upstream is None) != (model is None):
        raise InputError("give both --upstream and --model for a real endpoint, or neither")
    if keep and keep.exists() and (not keep.is_dir() or any(keep.iterdir())):
        raise InputError(f"--keep {keep} is not an empty folder")
    own = options.settings(None, judge=judge)
    with nullcontext(str(keep)) if keep else tempfile.TemporaryDirectory() as folder:
        tour = run_demo(
            # A configured judge could cost money, so only --judge is used.
            own if judge else own.model_copy(update={"judge": []}),
            Path(folder),
            upstream=upstream,
            model=model,
            api_key_env=api_key_env,
            questions=questions,
            max_tokens=max_tokens,
            concurrency=concurrency,
            say=note,
            progress=progress,
        )
        found = asyncio.run(tour)
        note()
        if as_json:
            probes = list(found.probed.values())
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
    """Ask whether to open the console. With nobody at the terminal, the answer is no."""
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
