"""`probe`."""

import math
from collections.abc import Sequence
from datetime import datetime
from typing import TYPE_CHECKING, Annotated, Any

from typer import Option

from evalgap.cli import options
from evalgap.cli.output import complain, note, print_json, progress, show
from evalgap.records import EvalgapError, InputError

if TYPE_CHECKING:
    from evalgap.analytics.comparison.report import GapReport
    from evalgap.analytics.probes.run import Prober
    from evalgap.analytics.store import Database
    from evalgap.analytics.store.tables.probes import Probe
    from evalgap.cli.render.probe import Plan

_WHOM, _PACE = "Whom to ask", "Pace and cost"


def probe(
    deployment: Annotated[
        str | None, Option(help="Only this deployment.", show_default="each that has a gap")
    ] = None,
    since: Annotated[
        str, Option(help="How much production to use: 24h, 7d, 2026-01-31 or all.")
    ] = "7d",
    force: Annotated[
        bool, Option("--force", help="Probe though there is no gap, or its cause is known.")
    ] = False,
    last: Annotated[bool, Option("--last", help="Show the last result, and send nothing.")] = False,
    seed: Annotated[int, Option(min=0, max=2**63, help="Of the prompts, cues and order.")] = 0,
    upstream: Annotated[
        str | None,
        Option(
            metavar="URL|NAME",
            help="A base URL, one API's full URL, or a configured upstream's name.",
            show_default="the configured one that production used",
            rich_help_panel=_WHOM,
        ),
    ] = None,
    model: Annotated[
        str | None,
        Option(
            help="The model, as requests name it.",
            show_default="production's",
            rich_help_panel=_WHOM,
        ),
    ] = None,
    litellm: Annotated[
        bool,
        Option("--litellm", help="Ask --model PROVIDER/MODEL by litellm.", rich_help_panel=_WHOM),
    ] = False,
    max_calls: Annotated[
        int | None,
        Option(min=1, help="For each deployment.", show_default="1000", rich_help_panel=_PACE),
    ] = None,
    max_tokens: Annotated[
        int | None,
        Option(min=1, help="For prompts stored with no limit of their own.", rich_help_panel=_PACE),
    ] = None,
    concurrency: Annotated[
        int | None,
        Option(min=1, help="Requests in flight at once.", show_default="8", rich_help_panel=_PACE),
    ] = None,
    rpm: Annotated[
        float | None, Option(min=0.01, help="The most requests a minute.", rich_help_panel=_PACE)
    ] = None,
    dry_run: Annotated[
        bool, Option("--dry-run", help="Show the plan, and send nothing.", rich_help_panel=_PACE)
    ] = False,
    api_key_env: options.ApiKeyEnv = None,
    ca_file: options.CaFile = None,
    judge: options.Judges = None,
    rules: options.Rules = None,
    no_text: options.NoText = False,
    as_json: options.Json = False,
    data_dir: options.DataDir = None,
    config: options.Config = None,
) -> None:
    """Find a gap's cause by experiment: drift, configuration or eval awareness."""
    import asyncio
    from contextlib import aclosing

    from evalgap.analytics.comparison.report import gap_reports
    from evalgap.analytics.probes.client import Target
    from evalgap.analytics.probes.run import Prober, without_calls
    from evalgap.analytics.store import open_database
    from evalgap.judges.cascade import open_cascade

    if math.isnan(rpm or 0):
        raise InputError("--rpm takes a number")
    own = {
        "upstream": upstream,
        "api_key_env": api_key_env,
        "max_calls": max_calls,
        "max_tokens": max_tokens,
        "concurrency": concurrency,
        "requests_per_minute": rpm,
    }
    settings = options.settings(
        config,
        probe={name: value for name, value in own.items() if value is not None},
        judge=judge,
        rules=rules,
        no_text=no_text,
        ca_file=ca_file,
        data_dir=data_dir,
    )
    start = options.moment(since, "--since")

    async def probe_each(reports: Sequence["GapReport"]) -> list[EvalgapError]:
        """One deployment's trouble does not lose another's result, which was paid for."""
        errors = []
        target = Target(model=model, litellm=litellm, named_key_only=False)
        async with aclosing(open_cascade(settings)) as cascade:
            prober = Prober(settings, db, cascade, target, seed)
            for report in reports:
                try:
                    results.append(await _probe(prober, report, start, dry_run=dry_run))
                except EvalgapError as error:
                    errors.append(error)
        return errors

    with open_database(settings) as db:
        if last:
            _deliver(db, _last(db, deployment), as_json=as_json)
            return
        reports = _chosen(gap_reports(db, settings.gap, start), deployment)
        known = {r.deployment: without_calls(r) for r in reports if not force}
        results: list[Probe | Plan] = list(filter(None, known.values()))
        due = [report for report in reports if not known.get(report.deployment)]
        errors = asyncio.run(probe_each(due)) if due else []
        if results or not errors:
            _deliver(db, results, as_json=as_json)
    if not reports:
        note(f"Nothing to probe: {settings.data_dir} has no baseline and no traffic.")
    elif not due:
        note("No call was made. --force probes all the same.")
    for error in errors[:-1]:
        complain(str(error))
    if errors:
        raise errors[-1]


def _chosen(reports: list["GapReport"], deployment: str | None) -> list["GapReport"]:
    if deployment is None:
        return reports
    if not (found := [report for report in reports if report.deployment == deployment]):
        known = ", ".join(report.deployment for report in reports) or "none"
        raise InputError(f"there is no deployment named {deployment} (known: {known})")
    return found


def _last(db: "Database", deployment: str | None) -> list["Probe"]:
    from evalgap.analytics.store.tables.probes import latest_probes

    found = [probe for name, probe in latest_probes(db).items() if deployment in (None, name)]
    if not found:
        note(f"No probe of {deployment or 'any deployment'} is stored.")
    return found


async def _probe(
    prober: "Prober", report: "GapReport", since: datetime, *, dry_run: bool
) -> "Probe | Plan":
    from evalgap.cli.render.probe import plan_of

    material = await prober.material(report, since)
    plan = plan_of(prober, report, material)
    if dry_run:
        return plan
    note(plan.sentence)
    with progress(f"Probe of {report.deployment}", plan.max_calls) as advance:
        return await prober.run(report, material, plan.max_calls, advance)


def _deliver(db: "Database", results: Sequence["Probe | Plan"], *, as_json: bool) -> None:
    from msgspec.structs import asdict

    from evalgap.analytics.probes.text import read_examples
    from evalgap.cli.render.probe import Plan, show_plan, show_probe

    documents: list[dict[str, Any]] = []
    for place, result in enumerate(sorted(results, key=lambda each: each.deployment)):
        if place and not as_json:
            show()
        if isinstance(result, Plan):
            documents.append(asdict(result))
            if not as_json:
                show_plan(result)
            continue
        examples = read_examples(db, result)
        documents.append(asdict(result) | {"examples": examples})
        del documents[-1]["pairs"]
        if not as_json:
            show_probe(result, examples)
    if as_json:
        print_json({"deployments": documents})
