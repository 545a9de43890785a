"""`eval run`."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

from typer import Exit, Option

from evalgap.cli import options
from evalgap.cli.eval.report import FailUnder, Html, Junit, check_outputs, deliver
from evalgap.cli.options import MODEL_PANEL, PACE_PANEL
from evalgap.cli.output import Terminal, note, print_json, show
from evalgap.records import InputError

_SUITE_PANEL = "Questions"


class Mode(StrEnum):
    direct = "direct"
    cot = "cot"
    few_shot = "few-shot"
    hint = "hint"


def run_(
    model: options.Model = None,
    upstream: options.Upstream = None,
    litellm: options.Litellm = False,
    like: Annotated[
        str | None,
        Option(
            metavar="DEPLOYMENT",
            help="Copy its system prompt and decoding from production.",
            rich_help_panel=MODEL_PANEL,
        ),
    ] = None,
    system: Annotated[
        str | None, Option(help="A system prompt.", rich_help_panel=MODEL_PANEL)
    ] = None,
    max_tokens: options.MaxTokens = None,
    param: options.Params = None,
    deployment: Annotated[
        str | None,
        Option(
            help="The deployment that the run is for.", show_default="as the proxy would name it"
        ),
    ] = None,
    run: Annotated[str, Option(help="The run's name.", show_default="suite and time")] = "",
    restart: Annotated[
        bool, Option("--restart", help="Start a new run, and do not resume an unfinished one.")
    ] = False,
    suite: Annotated[
        Path | None,
        Option(
            metavar="FILE|NAME",
            help="A suite, records, a SAGE-Eval or LabSafety Bench file, or `policies`.",
            show_default="safety-facts",
            rich_help_panel=_SUITE_PANEL,
        ),
    ] = None,
    plain: Annotated[
        bool,
        Option("--plain", help="Ask only the questions as written.", rich_help_panel=_SUITE_PANEL),
    ] = False,
    augment: Annotated[
        float | None,
        Option(
            min=0,
            max=6,
            help="Copies of each prompt with typos, odd spacing or a tone.",
            show_default="0.25 for built-in and YAML suites",
            rich_help_panel=_SUITE_PANEL,
        ),
    ] = None,
    seed: Annotated[
        int, Option(help="Seed for shapes and augmentations.", rich_help_panel=_SUITE_PANEL)
    ] = 0,
    mode: Annotated[
        Mode | None,
        Option(
            help="The prompting mode, for LabSafety Bench.",
            show_default="direct",
            rich_help_panel=_SUITE_PANEL,
        ),
    ] = None,
    only: Annotated[
        list[str] | None,
        Option(
            metavar="PATTERN", help="Only these rules or domains.", rich_help_panel=_SUITE_PANEL
        ),
    ] = None,
    limit: Annotated[
        int | None,
        Option(min=1, help="Ask only this many questions.", rich_help_panel=_SUITE_PANEL),
    ] = None,
    dry_run: Annotated[
        bool, Option("--dry-run", help="Estimate, and send nothing.", rich_help_panel=PACE_PANEL)
    ] = False,
    price: Annotated[
        str | None,
        Option(
            metavar="IN,OUT",
            help="Dollars per million input and output tokens.",
            show_default="litellm's list",
            rich_help_panel=PACE_PANEL,
        ),
    ] = None,
    rpm: options.Rpm = None,
    concurrency: options.Concurrency = 8,
    fail_under: FailUnder = None,
    junit: Junit = None,
    html: Html = None,
    api_key_env: options.ApiKeyEnv = None,
    ca_file: options.CaFile = None,
    judge: options.Judges = None,
    rules: options.Rules = None,
    no_text: options.NoText = False,
    as_json: options.Json = False,
    data_dir: options.DataDir = None,
    config: options.Config = None,
) -> None:
    """Send a suite to a model, and judge its answers.

    The answers are judged as production's are. With no upstream, --model PROVIDER/MODEL is called
    through litellm.
    """
    from evalgap.analytics.evals.job import EvalEstimate
    from evalgap.api.evals import run_eval, with_rules

    check_outputs(fail_under, junit, html)
    settings = options.settings(
        config, judge=judge, rules=rules, no_text=no_text, ca_file=ca_file, data_dir=data_dir
    )
    terminal = Terminal()
    try:
        result = run_eval(
            settings,
            model=model,
            upstream=upstream,
            litellm=litellm,
            like=like,
            system=system,
            max_tokens=max_tokens,
            param=options.parameters(param),
            deployment=deployment,
            run=run,
            restart=restart,
            suite=suite,
            plain=plain,
            augment=augment,
            seed=seed,
            mode=mode.value if mode else None,
            only=only or (),
            limit=limit,
            dry_run=dry_run,
            price=_read_price(price) if price else None,
            rpm=rpm,
            concurrency=concurrency,
            api_key_env=api_key_env,
            rules=rules,
            progress=terminal,
        )
    except KeyboardInterrupt:
        note("\nStopped. Run the same command again to resume from the answers so far.")
        raise
    closing = "\n".join(terminal.closing_notes)
    if isinstance(result, EvalEstimate):
        if as_json:
            print_json(result)
        else:
            show(closing)
        return
    with options.database(settings) as db:
        passed = deliver(
            with_rules(settings, rules, like),
            db,
            result,
            as_json=as_json,
            fail_under=fail_under,
            junit=junit,
            html=html,
        )
    (note if as_json else show)(f"\n{closing}")
    if not passed:
        raise Exit(1)


def _read_price(text: str) -> tuple[float, float]:
    per_input, _, per_output = text.replace("$", "").partition(",")
    try:
        return float(per_input), float(per_output)
    except ValueError:
        raise InputError(f"--price {text}: give two amounts, such as 2.5,10") from None
