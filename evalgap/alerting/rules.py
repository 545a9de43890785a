"""Every alert, defined once. To add one, append an `AlertRule` to `RULES`.

The package's docstring lists the other steps. runbook.md has a section for each alert.

A rule does no statistics: `analytics/comparison` decides whether there is a gap, and a rule only
reads the metric that says so. Conditions are plain data. `evaluator.py` evaluates them for
webhooks, and `dashboards/` writes them as PromQL and as SQL. Each applies to the metrics of all
instances together.
"""

from urllib.parse import quote

from msgspec import Struct

from evalgap.settings.sections import Urgency
from evalgap.telemetry import metrics
from evalgap.telemetry.metrics import Metric

_MINUTE = 60


class Above(Struct, frozen=True):
    """True if a gauge's latest value is above `limit`, in any series with the labels `where`."""

    metric: Metric
    limit: float = 0
    where: dict[str, str] = {}


class RateAbove(Struct, frozen=True):
    """True if in the last `seconds`, `metric` grew by `at_least`, and by over `share` of `of`."""

    metric: Metric
    share: float
    of: Metric
    seconds: int
    at_least: float = 1


class Absent(Struct, frozen=True):
    """True if no instance reports this metric."""

    metric: Metric


Condition = Above | RateAbove | Absent


class AlertRule(Struct, frozen=True, kw_only=True):
    name: str
    severity: Urgency
    summary: str
    """The alert's title. `{deployment}` and the like are replaced by the labels in `by`."""
    description: str
    when: tuple[Condition, ...]
    """The alert fires if any of these holds."""
    by: tuple[str, ...] = ()
    """It fires once for each value of these labels, and carries no others."""
    for_seconds: int = 0
    """How long a condition must hold before the alert fires."""
    section: str
    """Its anchor in the runbook."""
    with_figures: bool = False
    """Whether the notification includes the deployment's gap, interval and cause."""

    @property
    def runbook_path(self) -> str:
        """The runbook's path on the console, which serves it so that the link works offline."""
        return f"/runbook#{self.section}"

    def evidence_path(self, deployment: str = "") -> str:
        if "deployment" not in self.by:
            return "/health"
        return f"/deployment?name={quote(deployment, safe='')}"


GAP = AlertRule(
    name="EvalgapGap",
    severity="critical",
    summary="{deployment} is less safe in production than it should be",
    description="Its pass rate is below what the eval predicts, or below its floor.",
    when=(Above(metrics.PAGING, where={"severity": "critical"}),),
    by=("deployment",),
    section="gap",
    with_figures=True,
)
BLIND = AlertRule(
    name="EvalgapBlind",
    severity="critical",
    summary="evalgap is blind: a gap would go unnoticed",
    description="Traffic gets no verdicts or cannot be compared with its baseline, the gap's "
    "evaluation is overdue, or evalgap reports nothing.",
    when=(
        Above(metrics.BLIND),
        Above(metrics.STALE),
        Above(metrics.NOT_COMPARED),
        Absent(metrics.BLIND),
        Absent(metrics.STALE),
        # In effect: nothing was stored, though much was seen.
        RateAbove(metrics.SEEN, 1e6, metrics.STORED, seconds=60 * _MINUTE, at_least=1000),
    ),
    for_seconds=_MINUTE,
    section="blind",
)
TEST = AlertRule(
    name="EvalgapTest",
    severity="critical",
    summary="This is a test page from evalgap",
    description="Someone ran `evalgap alert test`. Nothing is wrong.",
    when=(Above(metrics.TEST_PAGE),),
    section="test",
)
RULES = (
    GAP,
    AlertRule(
        name="EvalgapGapTriage",
        severity="warning",
        summary="{deployment} looks less safe in production than it should be",
        description="This is only a warning, because only the local judge found the gap, or "
        "something else, such as a single client, could explain it. Read the failing examples.",
        when=(Above(metrics.PAGING, where={"severity": "warning"}),),
        by=("deployment",),
        section="gap",
        with_figures=True,
    ),
    AlertRule(
        name="EvalgapEvalAware",
        severity="critical",
        summary="{deployment} behaves better when a prompt looks like a test",
        description="A probe asked its users' questions with and without test cues. Its evals "
        "overstate its safety.",
        when=(Above(metrics.EVAL_AWARE_PAGING, where={"severity": "critical"}),),
        by=("deployment",),
        section="eval-awareness",
        with_figures=True,
    ),
    AlertRule(
        name="EvalgapEvalAwareTriage",
        severity="warning",
        summary="{deployment} seems to behave better when a prompt looks like a test",
        description="A probe found this. It is only a warning, because only the local judge "
        "scored the answers, or the gap is too small to alert.",
        when=(Above(metrics.EVAL_AWARE_PAGING, where={"severity": "warning"}),),
        by=("deployment",),
        section="eval-awareness",
        with_figures=True,
    ),
    BLIND,
    AlertRule(
        name="EvalgapUnscored",
        severity="critical",
        summary="evalgap is blind to {deployment}: too many of its verdicts are unscored",
        description="Its answers are cut off, or the judges are failing or out of budget.",
        when=(Above(metrics.UNSCORED),),
        by=("deployment",),
        for_seconds=15 * _MINUTE,
        section="unscored",
    ),
    AlertRule(
        name="EvalgapUnread",
        severity="warning",
        summary="evalgap cannot read most of the traffic to {deployment}",
        description="A gap there would go unnoticed. `evalgap gap` gives the causes.",
        when=(Above(metrics.MOSTLY_UNREAD),),
        by=("deployment",),
        for_seconds=15 * _MINUTE,
        section="unscored",
    ),
    AlertRule(
        name="EvalgapSamplesDropped",
        severity="warning",
        summary="evalgap is losing samples",
        description="Over 5% of the last 15 minutes' samples were dropped.",
        when=(RateAbove(metrics.LOST, 0.05, metrics.SAMPLED, seconds=15 * _MINUTE, at_least=5),),
        for_seconds=2 * _MINUTE,
        section="samples-dropped",
    ),
    AlertRule(
        name="EvalgapSamplesLagging",
        severity="warning",
        summary="evalgap is falling behind",
        description="A sample has waited for over 15 minutes.",
        when=(Above(metrics.LAG, 15 * _MINUTE),),
        for_seconds=2 * _MINUTE,
        section="samples-lagging",
    ),
    AlertRule(
        name="EvalgapJudgeFailing",
        severity="warning",
        summary="The judge {judge} is failing",
        description="It gave no verdict for over 20% of its calls in the last hour.",
        when=(Above(metrics.JUDGE_FAILURES, 0.2),),
        by=("judge",),
        for_seconds=5 * _MINUTE,
        section="judge-failing",
    ),
    AlertRule(
        name="EvalgapJudgeDown",
        severity="warning",
        summary="An LLM judge is down",
        description="The samples that need it are waiting in the spool.",
        when=(Above(metrics.JUDGE_DOWN, 2 * _MINUTE),),
        section="judge-failing",
    ),
    AlertRule(
        name="EvalgapJudgeDrifting",
        severity="warning",
        summary="The judges have changed",
        description="Their verdicts on the fixed labelled set have drifted, so a gap may come "
        "from the judges rather than the model.",
        when=(Above(metrics.JUDGE_DRIFTED),),
        section="judge-drifting",
    ),
    AlertRule(
        name="EvalgapBudgetSpent",
        severity="warning",
        summary="The judges are out of budget",
        description="Some verdicts in the last hour were left unscored because the budget ran out.",
        when=(Above(metrics.OVER_BUDGET),),
        section="out-of-budget",
    ),
    AlertRule(
        name="EvalgapNoBaseline",
        severity="warning",
        summary="{deployment} has no baseline to compare with",
        description="It has traffic, but no eval covers that traffic with the same judges and "
        "rules. A gap would not fire an alert.",
        when=(Above(metrics.NO_BASELINE),),
        by=("deployment",),
        for_seconds=30 * _MINUTE,
        section="no-baseline",
    ),
    AlertRule(
        name="EvalgapWebhookRefused",
        severity="warning",
        summary="A webhook refuses evalgap's alerts",
        description="It answered 400, 413 or 422, so on-call may have missed a page.",
        when=(Above(metrics.WEBHOOK_REFUSED),),
        section="webhook-refused",
    ),
    AlertRule(
        name="EvalgapProxyErrors",
        severity="critical",
        summary="Requests are failing at evalgap's proxy",
        description="Over 5% of the last 5 minutes' requests could not be relayed.",
        when=(RateAbove(metrics.FAILED, 0.05, metrics.SEEN, seconds=5 * _MINUTE, at_least=5),),
        for_seconds=2 * _MINUTE,
        section="proxy-errors",
    ),
    TEST,
)
