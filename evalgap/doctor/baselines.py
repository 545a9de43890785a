"""Checks that each deployment has a baseline that its traffic can be compared with."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from evalgap.analytics.comparison.estimate.deployments import DeploymentInfo, find_deployments
from evalgap.analytics.comparison.estimate.inputs import GapInputs, read_inputs
from evalgap.analytics.comparison.report import GapReport, gap_reports
from evalgap.analytics.comparison.text import summary
from evalgap.analytics.exchanges.deployment_names import near_deployments
from evalgap.analytics.exchanges.usage import scored_by, window_start
from evalgap.doctor.check import Check, ComparableDeployment, Setup
from evalgap.ingest.privacy import Redactor
from evalgap.judges.instrument import instrument
from evalgap.records.formatting import percent, plural
from evalgap.records.verdict import KEPT_SCORES

_MAX_WITH_BASELINE, _MAX_WITHOUT_BASELINE = 10, 5
"""Clients can send any number of model names, so only the busiest are shown."""
_RUN = "Run `evalgap eval run` for it, or `evalgap import FILE --as eval --deployment NAME`."
_REJUDGE = (
    "`serve` rejudges stored text automatically, within the budget. `evalgap rejudge`, with the "
    "same judges and packs, does so at once."
)
_BASELINE_FAULTS = ("low_coverage", "rules_changed", "mostly_unscored", "unread")


def check_baselines(setup: Setup) -> Iterator[Check]:
    db, gap, since = setup.db, setup.settings.gap, window_start()
    infos = sorted(find_deployments(db, since), key=lambda info: -(info.traffic or 0))
    pinned, unpinned = [s for s in infos if s.current], [s for s in infos if not s.current]
    if not infos:
        yield Check("warning", "There is no baseline.", "Make one with `evalgap eval run`.")

    shown = pinned[:_MAX_WITH_BASELINE]
    reports = {report.deployment: report for report in gap_reports(db, gap, since, shown)}
    inputs_of = {
        b.info.deployment: (b, on) for on in read_inputs(db, gap, shown, since) for b in on.inputs
    }
    for info in shown:
        name = info.deployment
        if not (check := _why_not_comparable(setup, info)):
            setup.comparable.append(ComparableDeployment(reports[name], *inputs_of[name]))
            check = _check_quality(setup, reports[name], inputs_of[name][0], unpinned)
        yield replace(check, subject=name)
    if rest := len(pinned) - len(shown):
        detail = f"Not checked: {plural(rest, 'more deployment')} with a baseline and less traffic."
        yield Check("skipped", detail, "`evalgap gap` reports on each.")

    for info in unpinned[:_MAX_WITHOUT_BASELINE]:
        yield _no_baseline(info, pinned)
    if others := unpinned[_MAX_WITHOUT_BASELINE:]:
        exchanges = plural(sum(info.exchanges for info in others), "exchange")
        detail = (
            f"Also without a baseline: {plural(len(others), 'more name')}, with {exchanges} in all."
        )
        yield Check("warning", detail, "Group the names that matter with deployments.NAME.aliases.")


def _no_baseline(info: DeploymentInfo, pinned: Sequence[DeploymentInfo]) -> Check:
    name = info.deployment
    detail = f"It has {plural(info.exchanges, 'recent exchange')} and no baseline."
    if near := near_deployments(name, (each.deployment for each in pinned)):
        fix = f"If they are the same, list {name} in the aliases of the deployment {near[0]}."
        return Check("warning", f"{detail} There is one for {near[0]}.", fix, name)
    return Check("warning", detail, _RUN, name)


def _why_not_comparable(setup: Setup, info: DeploymentInfo) -> Check | None:
    if info.importing.intersection(info.current):
        return Check("failed", "An import into the baseline has not finished.", "Run it again.")
    expected = _next_instrument(setup, info)
    if not scored_by(setup.db, info.deployment, info.current, expected):
        return Check(
            "failed",
            "These settings would score traffic differently from the baseline (judges, gate or "
            "redaction), so the two would not be compared.",
            f"Run doctor with the same flags as `serve`, if you have not. {_REJUDGE} For imported "
            "scores, "
            "add --kept-scores.",
        )
    if info.instrument != expected:
        detail = "The baseline fits these settings, but the latest verdicts used other settings."
        return Check("warning", detail, f"Start `serve` with these settings. {_REJUDGE}")
    return None


def _next_instrument(setup: Setup, info: DeploymentInfo) -> str:
    """Return the instrument that will score its next exchange.

    Traffic that arrives with its own scores needs no judge.
    """
    settings, gate = setup.settings, setup.gate
    if info.instrument == KEPT_SCORES and (info.exchanges or not settings.upstream):
        return KEPT_SCORES
    if settings.custom_judge and not setup.custom_judge:
        # The judge's own check has failed, and its version is unknown.
        return info.instrument
    assert gate
    return instrument(
        gate_model=gate.fingerprint,
        judges=settings.llm_judges,
        custom=setup.custom_judge,
        redaction=Redactor(settings.redaction).fingerprint,
    )


def _check_quality(
    setup: Setup, report: GapReport, inputs: GapInputs, unpinned: Sequence[DeploymentInfo]
) -> Check:
    info = inputs.info
    rows = [row for row in inputs.aggregates if row.run in info.current and row.n]
    count, rules = sum(row.n for row in rows), len({row.rule for row in rows})
    found = f"Its baseline has {plural(count, 'verdict')} on {plural(rules, 'rule')}."
    figures = {"runs": info.current, "verdicts": count, "coverage": report.coverage}
    if info.instrument != KEPT_SCORES and setup.gate:
        now = setup.gate.rules_for(info.deployment)
        fresh = {c.rule for c in rows if c.rule in now and now[c.rule].version == c.rule_version}
        if edited := ({row.rule for row in rows} & now.keys()) - fresh:
            detail = (
                f"{found} Not compared, because edited after the eval: "
                f"{plural(len(edited), 'rule')}."
            )
            return Check("warning", detail, _REJUDGE, figures=figures)
    if not info.exchanges:
        near = near_deployments(info.deployment, (each.deployment for each in unpinned))
        fix = "Send some through `serve`, with this as the model's or the deployment's name."
        if near:
            fix = f"Traffic arrives as {near[0]}. If they are the same, add that to its aliases."
        return Check("warning", f"{found} It has no recent traffic.", fix, figures=figures)
    if report.reason in _BASELINE_FAULTS:
        return Check("warning", found, summary(report, setup.settings.gap), figures=figures)
    if report.coverage is not None:
        found += f" It covers {percent(report.coverage)} of production."
    return Check("ok", found, figures=figures)
