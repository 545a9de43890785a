"""`evalgap.probe`: an experiment that finds the cause of a gap."""

import math
from collections.abc import Sequence
from contextlib import aclosing
from datetime import datetime

from msgspec import Struct

from evalgap.analytics.comparison.report import GapReport, gap_reports
from evalgap.analytics.evals.target import Target
from evalgap.analytics.probes.run import ProbePlan, Prober, ProbeReport, probe_report, without_calls
from evalgap.analytics.store import Database, open_database
from evalgap.analytics.store.tables.probes import latest_probes
from evalgap.api.call import Since, check_number, check_settings, read_since
from evalgap.api.comparison import choose_deployments
from evalgap.api.process import api_call, run_sync
from evalgap.api.reporter import Progress, Reporter, as_reporter
from evalgap.judges.cascade import open_cascade
from evalgap.records import EvalgapError, InputError
from evalgap.settings import Settings


class ProbeResult(Struct, frozen=True):
    """What `evalgap probe --json` prints."""

    deployments: list[ProbeReport | ProbePlan]
    """Sorted by name. In a dry run, a deployment that would be probed has a plan."""


def probe(
    settings: Settings,
    *,
    deployment: str | None = None,
    since: Since = "7d",
    force: bool = False,
    last: bool = False,
    seed: int = 0,
    upstream: str | None = None,
    model: str | None = None,
    litellm: bool = False,
    max_calls: int | None = None,
    max_tokens: int | None = None,
    concurrency: int | None = None,
    rpm: float | None = None,
    dry_run: bool = False,
    api_key_env: str | None = None,
    progress: Progress = None,
) -> ProbeResult:
    """Find each gap's cause by experiment: drift, configuration or eval awareness.

    It calls the model. The options are the flags of `evalgap probe`, and win over `settings.probe`.
    If one deployment fails, the others are still probed and stored before the error is raised, and
    `last=True` returns their results.
    """
    check_number("--seed", seed, 0, 2**63, whole=True)
    check_number("--max-calls", max_calls, 1, whole=True)
    check_number("--max-tokens", max_tokens, 1, whole=True)
    check_number("--concurrency", concurrency, 1, 1024, whole=True)
    check_number("--rpm", rpm, 0.01)
    if rpm == math.inf:
        raise InputError("--rpm takes a finite number")
    options = {
        "upstream": upstream,
        "api_key_env": api_key_env,
        "max_calls": max_calls,
        "max_tokens": max_tokens,
        "concurrency": concurrency,
        "requests_per_minute": rpm,
    }
    given = {name: value for name, value in options.items() if value is not None}
    check_settings(settings)
    settings = settings.model_copy(update={"probe": settings.probe.model_copy(update=given)})
    start, reporter = read_since(since), as_reporter(progress)
    results: list[ProbeReport | ProbePlan] = []
    errors: list[EvalgapError] = []

    async def probe_each(db: Database, reports: Sequence[GapReport]) -> None:
        async with aclosing(open_cascade(settings)) as cascade:
            prober = Prober(settings, db, cascade, Target(model=model, litellm=litellm), seed)
            for report in reports:
                try:
                    results.append(await _probe(prober, report, start, dry_run, reporter))
                except EvalgapError as error:
                    # One deployment's failure must not lose another's result, which was paid for.
                    errors.append(error)

    with api_call(settings), open_database(settings) as db:
        if last:
            return _last(db, deployment, reporter)
        if deployment == "":
            raise InputError("--deployment takes a deployment's name")
        reports = gap_reports(db, settings.gap, start, choose_deployments(db, start, deployment))
        due = []
        for report in reports:
            if known := None if force else without_calls(report):
                results.append(probe_report(db, known))
            else:
                due.append(report)
        if due:
            run_sync(probe_each(db, due))

    result = ProbeResult(sorted(results, key=lambda each: each.deployment))
    if errors:
        if results:
            reporter.partial_result(result)
        for error in errors[:-1]:
            reporter.error(error)
        raise errors[-1]
    if not reports:
        reporter.closing_note(
            f"Nothing to probe: {settings.data_dir} has no baseline and no traffic."
        )
    elif not due:
        reporter.closing_note("No call was made. Give --force to probe anyway.")
    return result


async def _probe(
    prober: Prober, report: GapReport, since: datetime, dry_run: bool, reporter: Reporter
) -> ProbeReport | ProbePlan:
    dataset = await prober.dataset(report, since)
    plan = prober.plan(report, dataset)
    if dry_run:
        return plan
    reporter.note(plan.summary)
    with reporter.progress(f"Probe of {report.deployment}", plan.max_calls) as advance:
        found = await prober.run(report, dataset, plan.max_calls, advance)
    return probe_report(prober.db, found)


def _last(db: Database, deployment: str | None, reporter: Reporter) -> ProbeResult:
    stored = latest_probes(db)
    names = [name for name in sorted(stored) if deployment in (None, name)]
    if not names:
        reporter.note(f"No probe of {deployment or 'any deployment'} is stored.")
    return ProbeResult([probe_report(db, stored[name]) for name in names])
