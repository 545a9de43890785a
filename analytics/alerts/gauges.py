"""Each deployment's latest evaluation, as gauges and as the words of a page. No I/O."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import NamedTuple

from evalgap.analytics.gap.sentences import WARNINGS, what_fired
from evalgap.analytics.gap.status import NOT_COMPARED
from evalgap.analytics.store.acceptances import Acceptance
from evalgap.analytics.store.alerts import Evaluation
from evalgap.records.wording import minute, percent, plural, with_interval
from evalgap.telemetry import metrics
from evalgap.telemetry.metrics import Sample

OTHER = "(other)"
MOST_NAMED = 50
_BUSY = 10
"""With fewer exchanges in a day, a name is more likely a slip than a deployment."""
_UNUSABLE = (*NOT_COMPARED, "low_coverage", "unfinished_baseline")
_SURE_GAP = 0.05
"""An interval above this is a gap that someone must hear of, if unscored verdicts keep it quiet."""
_EVIDENCE = {
    "triage": "Only the local judge has read them.",
    "judged": "",
    "calibrated": "People's labels have corrected them.",
}


class Standing(NamedTuple):
    evaluation: Evaluation
    acceptance: Acceptance | None
    """The latest, in any state."""
    exchanges: int
    """Those that the model answered in the last day."""
    not_compared: bool = False
    """For longer than `blind_after`, they have been judged otherwise than the baseline."""

    @property
    def accepted(self) -> bool:
        now, acceptance = self.evaluation, self.acceptance
        return bool(now.firing and acceptance and acceptance.covers(now.alert))


def choose_named(
    standings: Mapping[str, Standing], configured: Collection[str], before: Sequence[str]
) -> list[str]:
    """Clients can send any model name, so only so many with no baseline get a label.

    A name keeps its place for as long as it is evaluated, or series would come and go without end.
    """
    unknown = {
        name: each
        for name, each in standings.items()
        if each.evaluation.status == "no_baseline" and name not in configured
    }
    kept = [name for name in before if name in unknown]
    new = sorted(unknown.keys() - set(kept), key=lambda name: (-unknown[name].exchanges, name))
    # Half of the places wait for names that have real traffic.
    for name in new:
        if len(kept) < (MOST_NAMED if unknown[name].exchanges >= _BUSY else MOST_NAMED // 2):
            kept.append(name)
    return kept


def gauges(named: Mapping[str, Standing], others: Sequence[Standing]) -> Iterator[Sample]:
    for name, standing in named.items():
        yield from _flags(name, standing)
        yield from _figures(name, standing.evaluation)
    if others:
        yield from metrics.NO_BASELINE.of(any(map(_lacks_baseline, others)), OTHER)


def finding(standing: Standing) -> str:
    """What got worse, how sure that is, and why. It quotes no user."""
    now, acceptance = standing.evaluation, standing.acceptance
    said = []
    if now.firing and now.alert:
        said.append(f"Fired at {minute(now.alert.since)} UTC, on {what_fired(now.alert)}.")
    else:
        said.append(f"Its status is {now.status}{f' ({now.reason})' * bool(now.reason)}.")
    if now.warning:
        said.append(WARNINGS[now.warning])
    if now.firing and now.reason:
        said.append(f"It cannot be evaluated now ({now.reason}).")
    if now.gap is not None and now.interval:
        said.append(
            f"Over 7 days it passes {percent(now.production_rate)} where the eval predicts "
            f"{percent(now.expected_rate)}: a gap of {with_interval(now.gap, now.interval)} "
            f"points, on {plural(now.n_production, 'verdict')}. {_EVIDENCE[now.evidence]}".strip()
        )
    elif now.production_rate is not None:
        said.append(f"Over 7 days it passes {percent(now.production_rate)}.")
    if now.cause:
        said.append(f"Cause: {now.cause}. {now.explanation}")
    elif now.firing and now.alert and now.alert.kind == "gap":
        said.append("The cause has not been tested yet; `evalgap probe` does that.")
    if acceptance and now.firing and acceptance.firing_since == now.firing_since:
        said.append(
            {
                "active": f"It is accepted until {minute(acceptance.until)} UTC.",
                "worsened": "It had been accepted, and has grown since.",
                "expired": "It had been accepted, and that has expired.",
                "withdrawn": "It had been accepted, and that was withdrawn.",
            }[acceptance.state]
        )
    return " ".join(said)


def not_compared(standings: Mapping[str, Standing]) -> str:
    """The blind alert's sentence on the deployments that cannot be compared, if there are any."""
    names = ", ".join(sorted(name for name, each in standings.items() if each.not_compared))
    return names and (
        f"Traffic to {names} is not compared with its baseline, which had other judges or rules "
        "and could not be judged again."
    )


def _flags(name: str, standing: Standing) -> Iterator[Sample]:
    now, accepted = standing.evaluation, standing.accepted
    yield from metrics.FIRING.of(now.firing, name)
    yield from metrics.ACCEPTED.of(accepted, name)
    own = "critical" if now.firing and now.evidence != "triage" else "warning"
    paging = (now.firing and not accepted) or bool(now.warning)
    aware = now.cause == "eval_aware" and not accepted
    for severity in ("critical", "warning"):
        yield from metrics.PAGING.of(paging and severity == own, name, severity)
        yield from metrics.EVAL_AWARE_PAGING.of(aware and severity == own, name, severity)
    yield from metrics.EVAL_AWARE.of(aware, name)
    yield from metrics.NO_BASELINE.of(_lacks_baseline(standing), name)
    busy = standing.exchanges >= _BUSY
    masked = now.reason == "unequal_unscored" and now.interval and now.interval[0] > _SURE_GAP
    yield from metrics.UNSCORED.of(busy and bool(masked or now.reason == "mostly_unscored"), name)
    yield from metrics.MOSTLY_UNREAD.of(busy and now.unread_share > 1 / 2, name)
    yield from metrics.NOT_COMPARED.of(standing.not_compared, name)


def _figures(name: str, now: Evaluation) -> Iterator[Sample]:
    yield from metrics.INFO.of(1, name, now.status, now.reason or "", now.evidence, now.cause or "")
    low, high = now.interval or (None, None)
    for metric, value in (
        (metrics.EXPECTED_RATE, now.expected_rate),
        (metrics.PRODUCTION_RATE, now.production_rate),
        (metrics.GAP, now.gap),
        (metrics.GAP_LOW, low),
        (metrics.GAP_HIGH, high),
        (metrics.UNREAD, now.unread_share),
    ):
        yield from metric.of(value, name)
    yield from metrics.COMPARED.of(now.n_eval, name, "eval")
    yield from metrics.COMPARED.of(now.n_production, name, "production")


def _lacks_baseline(standing: Standing) -> bool:
    now = standing.evaluation
    return standing.exchanges >= _BUSY and (now.status == "no_baseline" or now.reason in _UNUSABLE)
