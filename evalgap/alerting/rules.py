"""Every alert, defined once. docs/runbook.md has a section for each.

None does statistics: the gap engine has decided, and these only read its decision.

The few kinds of condition that an alert is made of.

Each is a plain description. `engine.py` evaluates it for webhooks, and `dashboards/` writes it as
PromQL and as SQL. A condition is on the metrics of every instance together.
"""

from urllib.parse import quote

from msgspec import Struct

from evalgap.settings.sections import Urgency
from evalgap.telemetry import metrics
from evalgap.telemetry.metrics import Metric

_MINUTE = 60


class Above(Struct, frozen=True):
    """A gauge's latest value, in any series that has these labels, is above the limit."""

    metric: Metric
    limit: float = 0
    where: dict[str, str] = {}


class RateAbove(Struct, frozen=True):
    """In the last `seconds`, one counter grew by `at_least`, and by over `share` of another's."""

    metric: Metric
    share: float
    of: Metric
    seconds: int
    at_least: float = 1


class Absent(Struct, frozen=True):
    """No instance reports this metric."""

    metric: Metric


Condition = Above | RateAbove | Absent


class AlertRule(Struct, frozen=True, kw_only=True):
    name: str
    severity: Urgency
    summary: str
    """`{deployment}` and the like stand for the labels in `by`."""
    description: str
    when: tuple[Condition, ...]
    """Any one of them."""
    by: tuple[str, ...] = ()
    """It fires once for each value of these labels, and carries no others."""
    for_seconds: int = 0
    section: str
    """Its anchor in the runbook."""
    with_figures: bool = False
    """Its page should give the deployment's gap, interval and cause."""

    @property
    def runbook_path(self) -> str:
        """On the console, which serves the runbook so that a page's link works offline."""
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
        description="Only the local judge says so, or the gap is of a kind that cannot "
        "page, such as one that a single client could make. Read the examples.",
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
        description="A probe found so, but only the local judge read its answers, or the gap is "
        "too small to alert.",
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
        description="Its answers break off, or the judges cannot read or afford them.",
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
        description="It gave no verdict for over a fifth of the last hour's questions.",
        when=(Above(metrics.JUDGE_FAILURES, 0.2),),
        by=("judge",),
        for_seconds=5 * _MINUTE,
        section="judge-failing",
    ),
    AlertRule(
        name="EvalgapJudgeDown",
        severity="warning",
        summary="An LLM judge is down",
        description="The samples that need it wait in the spool.",
        when=(Above(metrics.JUDGE_DOWN, 2 * _MINUTE),),
        section="judge-failing",
    ),
    AlertRule(
        name="EvalgapJudgeDrifting",
        severity="warning",
        summary="The judges have changed their ways",
        description="They no longer read the fixed labelled set as they did, so a gap may be "
        "theirs.",
        when=(Above(metrics.JUDGE_DRIFTED),),
        section="judge-drifting",
    ),
    AlertRule(
        name="EvalgapBudgetSpent",
        severity="warning",
        summary="The judges are out of budget",
        description="Verdicts of the last hour were left unscored for want of it.",
        when=(Above(metrics.OVER_BUDGET),),
        section="out-of-budget",
    ),
    AlertRule(
        name="EvalgapNoBaseline",
        severity="warning",
        summary="{deployment} has no baseline to be compared with",
        description="It has traffic, and no eval that covers it and was judged in the same way. "
        "Its gap cannot page.",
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
