"""Probes a deployment automatically, once each time that its alert fires."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from functools import partial

import structlog
from msgspec.structs import replace

from evalgap.analytics.comparison.estimate.deployments import find_deployments
from evalgap.analytics.comparison.report import GapReport, gap_reports
from evalgap.analytics.probes.run import Prober, gap_to_explain, without_calls
from evalgap.analytics.store import Database
from evalgap.analytics.store.database import in_thread
from evalgap.analytics.store.tables.probes import (
    Probe,
    ProbeClaim,
    claim_probe,
    save_claim,
)
from evalgap.judges.cascade import Cascade
from evalgap.records import EvalgapError
from evalgap.records.times import EPOCH, millis
from evalgap.settings import ProbeSettings, Settings

log = structlog.get_logger()

_MAX_ATTEMPTS = 3
_MIN_CALLS = 100
_CALLS_BETWEEN_WRITES = 10
_WINDOWS = (timedelta(hours=1), timedelta(days=1), timedelta(days=7))


async def probe_if_due(
    settings: Settings, db: Database, cascade: Cascade, deployment: str, firing_since: datetime
) -> Probe | None:
    """Run a probe for this firing of the alert unless one has run, and return it if so.

    A probe takes minutes, so do not hold up other work for it. One that fails is logged, and
    retried later with what is left of its budget.
    """
    if not settings.probe.automatic:
        return None
    if not (acquired := await acquire_claim(settings.probe, db, deployment, millis(firing_since))):
        return None
    claim, calls = acquired, 0

    def advance(steps: int) -> None:
        nonlocal calls, claim
        calls += steps
        # Record calls in advance, so that those made just before a crash are counted.
        if calls > claim.calls:
            claim = replace(claim, calls=min(claim.budget, calls + _CALLS_BETWEEN_WRITES))
            save_claim(db, claim)

    probe, done = None, False
    try:
        found = await in_thread(
            db, lambda db: _report_to_probe(settings, db, deployment, firing_since)
        )
        if not found or without_calls(found[0]):
            log.info("an alert has no gap to probe", deployment=deployment)
        else:
            log.info("a probe started", deployment=deployment, max_calls=claim.budget)
            prober = Prober(settings, db, cascade, seed=claim.firing, automatic=True)
            probe = await prober.run(found[0], await prober.dataset(*found), claim.budget, advance)
            log.info("a probe ended", deployment=deployment, cause=probe.cause, calls=probe.calls)
        done = True
    except EvalgapError as error:
        log.warning("a probe failed", deployment=deployment, error=str(error))
    finally:
        save_claim(db, replace(claim, state="done" if done else "failed", calls=calls))
    return probe


async def acquire_claim(
    settings: ProbeSettings, db: Database, deployment: str, firing: int
) -> ProbeClaim | None:
    """Claim the right to probe this firing, or return None if it is taken or has no budget."""
    budget_after = partial(_allowed_calls, settings, deployment, firing)
    return await claim_probe(db, deployment, firing, budget_after)


def _allowed_calls(
    settings: ProbeSettings, deployment: str, firing: int, earlier: Sequence[ProbeClaim]
) -> int:
    """Return how many calls a new claim may make: 0 if too few are left to reach an answer."""
    same = [c for c in earlier if (c.deployment, c.firing) == (deployment, firing)]
    if len(same) >= _MAX_ATTEMPTS or any(claim.held or claim.state == "done" for claim in same):
        return 0
    for_firing = settings.max_calls - sum(claim.calls for claim in same)
    for_today = settings.daily_calls - sum(c.charged for c in earlier if c.today or c.held)
    calls = min(for_firing, for_today)
    return calls if calls >= min(_MIN_CALLS, settings.max_calls, settings.daily_calls) else 0


def _report_to_probe(
    settings: Settings, db: Database, deployment: str, firing_since: datetime
) -> tuple[GapReport, datetime] | None:
    """Return the report on the shortest window that shows the gap, and that window's start.

    Healthy traffic from before the gap would dilute it. If no window shows it, use the closest.
    """
    found, best_lower_bound = None, -1.0
    for since in (*(max(EPOCH, firing_since - window) for window in _WINDOWS), EPOCH):
        own = [
            subject for subject in find_deployments(db, since) if subject.deployment == deployment
        ]
        for report in gap_reports(db, settings.gap, since, own):
            if gap_to_explain(report) and report.interval and report.interval[0] > best_lower_bound:
                found, best_lower_bound = (report, since), report.interval[0]
        if best_lower_bound > settings.gap.tolerance:
            break
    return found
