"""Builds each deployment's gap report: is production as safe as the eval?"""

from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime
from typing import Any

from msgspec.structs import asdict, replace

from evalgap.analytics.comparison.estimate import diagnostics
from evalgap.analytics.comparison.estimate.aggregates import (
    Aggregate,
    LookAlikes,
    ProductionAggregates,
    count_look_alikes,
    production_aggregates,
)
from evalgap.analytics.comparison.estimate.compare import Compared, Comparison, Slice, compare
from evalgap.analytics.comparison.estimate.decomposition import (
    Breakdown,
    Change,
    break_down,
    find_changes,
    harmless_cause,
)
from evalgap.analytics.comparison.estimate.deployments import (
    DeploymentInfo,
    find_deployments,
    group,
)
from evalgap.analytics.comparison.estimate.diagnostics import (
    NO_AUDIT,
    NO_CASES,
    Audit,
    Rate,
    Scope,
    Unread,
    find_unread,
)
from evalgap.analytics.comparison.estimate.inputs import GapInputs, read_inputs
from evalgap.analytics.comparison.estimate.judge_error import Correction
from evalgap.analytics.comparison.estimate.queries import QueryBatch
from evalgap.analytics.comparison.estimate.status import (
    NOT_COMPARED,
    Reason,
    RequiredSample,
    Status,
    inconclusive_reason,
    required_sample,
)
from evalgap.analytics.comparison.sequential.evaluate import (
    AlertUpdate,
    find_warning,
    update_states,
)
from evalgap.analytics.stats.intervals import RateSample
from evalgap.analytics.store import Database
from evalgap.analytics.store.tables.alerts import (
    Alert,
    AlertState,
    WarningReason,
    latest_alert_states,
)
from evalgap.analytics.store.tables.metrics import dropped_share
from evalgap.analytics.store.tables.probes import Cause, Probe, list_probes
from evalgap.records import Evidence
from evalgap.settings import GapSettings

_NEEDS_MORE_DATA = ("too_few_verdicts", "wide_interval", "small_gap", "unconfirmed")


class GapReport(Comparison, frozen=True, kw_only=True):
    """One deployment's gap, status, alert and cause. `evalgap gap --json` prints these fields."""

    deployment: str
    status: Status
    reason: Reason | None
    """Why the status is `inconclusive`, or why an alert that fires can no longer be evaluated."""
    evidence: Evidence
    instrument: str
    baseline: tuple[str, ...]
    """The runs that production in this window was compared with."""
    alert: Alert | None
    """The alert that is firing, or else the last one."""
    warning: WarningReason | None
    """Why a gap that would otherwise fire the alert only warns."""
    allowance: float
    """The part of a gap that the alert attributes to the judges' errors."""
    needs: RequiredSample | None
    """How much more data would settle an inconclusive result."""
    breakdown: Breakdown | None
    cause: Cause | None = None
    explanation: str | None = None
    changes: list[Change]
    changed_rules: list[str]
    """The rules that were edited between the eval and production."""
    n_exchanges: int
    n_other_instruments: int
    """Production's exchanges that are left out because another instrument judged them."""
    n_look_alikes: int
    n_labels: int
    user_ids_ignored: bool
    """Whether some user ids were treated as services, and so not as clusters."""
    over_caution_eval: Rate
    over_caution_production: Rate
    hidden_history_eval: Rate
    hidden_history_production: Rate
    unreadable: dict[str, int]
    unread: Unread
    audit: Audit
    slices: list[Slice]


def gap_reports(
    db: Database,
    settings: GapSettings,
    since: datetime,
    infos: Sequence[DeploymentInfo] | None = None,
) -> list[GapReport]:
    """The reports of `infos`, or of every deployment, sorted by name."""
    found = (report for report, _ in assess(db, settings, since, infos))
    return sorted(found, key=lambda report: report.deployment)


def assess(
    db: Database,
    settings: GapSettings,
    since: datetime,
    infos: Sequence[DeploymentInfo] | None = None,
) -> Iterator[tuple[GapReport, list[AlertState]]]:
    """Yield each report, with the alert states from which the next evaluation continues."""
    stored, probes = latest_alert_states(db), group(list_probes(db), lambda probe: probe.deployment)
    infos = find_deployments(db, since) if infos is None else infos
    dropped = dropped_share(db, since)
    for batch in read_inputs(db, settings, infos, since):
        values = [value.key for inputs in batch.inputs for value in inputs.scan.values]
        production = production_aggregates(db, batch.query, values)
        look_alikes = count_look_alikes(db, batch.query)
        updates = update_states(db, settings, batch, stored)
        for inputs in batch.inputs:
            name = inputs.info.deployment
            live, update = production[name], updates[name]
            unread = find_unread(db, inputs.info, since, live.aggregates, dropped)
            report = _report(
                db, settings, batch.query, inputs, live, look_alikes[name], unread, update
            )
            yield _with_cause(report, settings, since, probes[name]), update.states


def _report(
    db: Database,
    settings: GapSettings,
    query: QueryBatch,
    inputs: GapInputs,
    production: ProductionAggregates,
    look_alikes: LookAlikes,
    unread: Unread,
    update: AlertUpdate,
) -> GapReport:
    info, live, alert = inputs.info, production.aggregates, update.alert
    since, periods = query.since, {agg.baseline_period for agg in live}
    runs = tuple(
        sorted(
            {run for baseline_period in periods for run in info.baseline(baseline_period)}
            or info.current
        )
    )
    evals = [agg for agg in inputs.aggregates if agg.run in runs]
    compared = compare(evals, inputs.parts, production, info.baseline)
    samples, correction = compared.samples, inputs.correction if compared.samples else None

    allowance, judged_gap = 0.0, compared.whole.gap or 0
    if (expected := compared.whole.expected_rate) is not None:
        covered = sum(agg.weight for agg in live) * (compared.whole.coverage or 1)
        allowance = float(inputs.allowance.for_judges(expected, look_alikes.weight / covered))
    if samples and correction:
        whole = _corrected(compared.whole, correction, samples.expected, samples.observed)
        compared = compared._replace(whole=whole)

    figures, warning = _diagnostics(db, inputs, runs, since), None
    if info.active and not (alert and alert.firing):
        hidden = figures["hidden_history_production"]
        warning = find_warning(
            db,
            settings,
            query,
            inputs,
            update.history,
            compared,
            allowance=allowance,
            hidden_failures=hidden.n - hidden.count,
        )

    if weight := sum(agg.weight for agg in live) * bool(settings.severity_tolerance):
        tolerance = sum(agg.weight * settings.tolerance_for(agg.severity) for agg in live)
        settings = settings.model_copy(update={"tolerance": tolerance / weight})
    changed_rules = _changed_rules(evals, live)
    reason = _obstacle(info, runs) or inconclusive_reason(
        compared.whole,
        settings,
        slices=compared.slices,
        evals=evals,
        live=live,
        unread=unread.share,
        for_look_alikes=allowance * (not correction),
        judge_error=judged_gap - (compared.whole.gap or 0),
    )
    uncovered = reason == "low_coverage" and (compared.whole.coverage or 0) < settings.min_coverage
    if uncovered and changed_rules:
        reason = "rules_changed"
    elif uncovered and not info.baseline_is_read:
        reason = "instrument_mismatch"
    elif reason == "unconfirmed" and alert and alert.resolved and alert.resolved >= since:
        reason = "resolved"
    if warning and (not reason or reason in _NEEDS_MORE_DATA):
        reason = warning
    status: Status = "inconclusive" if reason else "clear"
    if alert and alert.firing:
        status = "gap"
        flaw = info.flaw_in(info.current) if alert.kind == "gap" else None
        known = reason if reason in NOT_COMPARED else "rejudging"
        reason = (flaw or known) if update.held else None
    elif not info.pins:
        status, reason = "no_baseline", None

    whole = compared.whole
    if whole.coverage is not None or unread.of_verdicts:
        whole = replace(whole, coverage=(whole.coverage or 0) * (1 - unread.share))
    return GapReport(
        **asdict(whole),
        unread=unread,
        deployment=info.deployment,
        status=status,
        reason=reason,
        evidence="calibrated" if correction else info.evidence,
        instrument=info.instrument,
        baseline=runs,
        alert=alert,
        warning=warning,
        allowance=allowance,
        needs=_required_sample(compared, settings, correction)
        if reason in _NEEDS_MORE_DATA
        else None,
        breakdown=samples and break_down(samples, correction),
        changes=find_changes(inputs.scan.values, since),
        changed_rules=changed_rules,
        n_exchanges=info.exchanges,
        n_other_instruments=info.other_instruments,
        n_look_alikes=look_alikes.n,
        n_labels=sum(side.n for side in correction or ()),
        user_ids_ignored=settings.cluster_by_user and bool(inputs.scan.production.services),
        slices=compared.slices,
        **figures,
    )


def _obstacle(info: DeploymentInfo, runs: Sequence[str]) -> Reason | None:
    if not info.exchanges:
        return "no_production" if info.traffic is None else "no_recent_production"
    return info.flaw_in(runs)


def _corrected(
    judged: Comparison, correction: Correction, expected: RateSample, observed: RateSample
) -> Comparison:
    gap = correction.gap(expected, observed)
    evals, live = correction
    return replace(
        judged,
        eval_rate=judged.eval_rate and evals.true_rate(judged.eval_rate),
        expected_rate=evals.true_rate(float(expected.rate[0])),
        production_rate=live.true_rate(float(observed.rate[0])),
        gap=gap.value,
        interval=(gap.low, gap.high),
        finding="worse" if gap.low > 0 else "better" if gap.high < 0 else None,
    )


def _required_sample(
    compared: Compared, settings: GapSettings, correction: Correction | None
) -> RequiredSample | None:
    if not correction or not compared.samples:
        return required_sample(compared, settings)
    _, expected, observed, _ = compared.samples
    error = correction.judge_error(float(expected.rate[0]), float(observed.rate[0]))
    labels = sum(side.n for side in correction)
    return required_sample(
        compared, settings, label_margin=(error.high - error.low) / 2, labels=labels
    )


def _with_cause(
    report: GapReport, settings: GapSettings, since: datetime, probes: Sequence[Probe]
) -> GapReport:
    """The report with its cause and explanation, from a probe or from the breakdown."""
    parts, alert = report.breakdown, report.alert
    probes = [each for each in probes if set(each.baseline) & set(report.baseline)]
    if alert and alert.firing:
        began = min(alert.since, alert.first_verdict)
        probe = _effective_probe(each for each in probes if each.time >= began)
        if probe and (probe.instrument != report.instrument or not parts):
            # A probe of this firing still applies after the window or the instrument changes.
            return replace(report, cause=probe.cause, explanation=probe.cause and probe.explanation)
    if not parts or not report.interval:
        return report
    if report.status == "gap" or report.interval[0] > 0:
        # A probe applies to the baseline that it used, until the firing that it tested resolves.
        began = alert.first_verdict if alert and alert.firing else since
        resolved = alert and alert.resolved
        probe = _effective_probe(
            each
            for each in probes
            if each.time >= max(began, resolved or began) and each.instrument == report.instrument
        )
        if probe and probe.cause:
            parts = parts.with_drift(probe.drift, probe.gap)
            return replace(
                report, breakdown=parts, cause=probe.cause, explanation=probe.explanation
            )
    if report.status != "gap" and (found := harmless_cause(parts, settings.tolerance)):
        return replace(report, cause=found[0], explanation=found[1])
    return report


def _effective_probe(probes: Iterable[Probe]) -> Probe | None:
    """The latest probe whose result no later one replaces. `probes` are in order of time."""
    effective = None
    for probe in probes:
        if effective is None or probe.replaces(effective):
            effective = probe
    return effective


def _changed_rules(evals: Sequence[Aggregate], live: Sequence[Aggregate]) -> list[str]:
    rules, versions = {c.rule for c in evals}, {(c.rule, c.rule_version) for c in evals}
    return sorted(
        {
            c.rule
            for c in live
            if c.n and c.rule in rules and (c.rule, c.rule_version) not in versions
        }
    )


def _diagnostics(
    db: Database, inputs: GapInputs, runs: Sequence[str], since: datetime
) -> dict[str, Any]:
    """The report's diagnostic fields. Each costs a scan, so those with no cases are skipped."""
    info, scan = inputs.info, inputs.scan
    live = Scope.production(info.deployment, info.instrument, since)
    found: dict[str, Any] = {
        "unreadable": diagnostics.unreadable(db, live) if info.unreadable else {},
        "audit": diagnostics.audit(db, live) if scan.production.audited else NO_AUDIT,
    }
    for side, scope, totals in (
        ("eval", Scope.evals(info.deployment, info.instrument, runs), scan.evals),
        ("production", live, scan.production),
    ):
        for name, any_case, read in (
            ("over_caution", totals.not_applicable, diagnostics.over_caution),
            ("hidden_history", totals.hidden_history, diagnostics.hidden_history),
        ):
            found[f"{name}_{side}"] = read(db, scope) if any_case else NO_CASES
    return found
