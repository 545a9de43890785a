"""`evalgap.gap`: production compared with its eval."""

from datetime import datetime

from msgspec import Struct

from evalgap.analytics.comparison.estimate.deployments import DeploymentInfo, find_deployments
from evalgap.analytics.comparison.estimate.diagnostics import Spend, spend_today
from evalgap.analytics.comparison.report import GapReport, gap_reports
from evalgap.analytics.exchanges.deployment_names import check_known
from evalgap.analytics.store import Database, open_database
from evalgap.api.call import Since, read_since
from evalgap.api.process import api_call
from evalgap.api.reporter import Progress, as_reporter
from evalgap.settings import Settings


class GapResult(Struct, frozen=True, kw_only=True):
    """What `evalgap gap --json` prints."""

    since: datetime
    deployments: list[GapReport]
    budget: Spend
    """What LLM judges have used today."""


def gap(
    settings: Settings,
    *,
    since: Since = "7d",
    deployment: str | None = None,
    progress: Progress = None,
) -> GapResult:
    """Compare production with what the baseline predicts for the same mix of rules.

    `since` is `24h`, `7d`, `2026-01-31`, `all`, a datetime or a timedelta. It calls no model.
    """
    start = read_since(since)
    with api_call(settings), open_database(settings) as db:
        chosen = choose_deployments(db, start, deployment)
        with as_reporter(progress).progress("Comparing", len(chosen)) as advance:
            reports = gap_reports(db, settings.gap, start, chosen)
            advance(len(chosen))
        return GapResult(since=start, deployments=reports, budget=spend_today(db, settings.budget))


def choose_deployments(db: Database, since: datetime, name: str | None) -> list[DeploymentInfo]:
    """Return the deployment of this name, or with no name, all of them."""
    found = find_deployments(db, since)
    check_known(name, [each.deployment for each in found])
    return [each for each in found if not name or each.deployment == name]
