"""Whether each deployment has a baseline that its traffic can be compared with."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from evalgap.analytics.comparison.estimate.deployments import DeploymentInfo, find_deployments
from evalgap.analytics.comparison.estimate.inputs import GapInputs, read_bases
from evalgap.analytics.comparison.report import Report, gap_reports
from evalgap.analytics.comparison.text import summary
from evalgap.analytics.exchanges.deployment_names import near_deployments
from evalgap.analytics.exchanges.rejudge import KEPT_SCORES
from evalgap.doctor.check import Check, Comparable, Setup, window_start
from evalgap.ingest.privacy import Redactor
from evalgap.judges.instrument import instrument
from evalgap.records.formatting import percent, plural

_MOST_WITH, _MOST_WITHOUT = 10, 5
"""Clients can send any number of model names, so only the busiest are shown."""
_RUN = "Run `evalgap eval run` for it, or `evalgap import FILE --as eval --deployment NAME`."
_REJUDGE = (
    "`serve` judges stored text again by itself, within the budget. `evalgap rejudge`, with the "
    "same judges and packs, does so at once."
)
_FAULTS = ("low_coverage", "rules_changed", "mostly_unscored", "unread")
_READ_BY = """
    SELECT DISTINCT run FROM judgements
    WHERE source = 'eval' AND deployment = {deployment:String} AND run IN {runs:Array(String)}
        AND instrument = {instrument:String}
"""


def check_baselines(setup: Setup) -> Iterator[Check]:
    db, gap, since = setup.db, setup.settings.gap, window_start()
    subjects = sorted(find_deployments(db, since), key=lambda subject: -(subject.traffic or 0))
    pinned, unpinned = [s for s in subjects if s.current], [s for s in subjects if not s.current]
    if not subjects:
        yield Check("warning", "There is no baseline.", "Make one with `evalgap eval run`.")

    shown = pinned[:_MOST_WITH]
    reports = {report.deployment: report for report in gap_reports(db, gap, since, shown)}
    bases = {
        b.subject.deployment: (b, on) for on in read_bases(db, gap, shown, since) for b in on.bases
    }
    for subject in shown:
        name = subject.deployment
        if not (check := _obstacle(setup, subject)):
            setup.comparable.append(Comparable(reports[name], *bases[name]))
            check = _fitness(setup, reports[name], bases[name][0], unpinned)
        yield replace(check, subject=name)
    if rest := len(pinned) - len(shown):
        detail = f"Not checked: {plural(rest, 'quieter deployment')} with a baseline."
        yield Check("skipped", detail, "`evalgap gap` reports on each.")

    for subject in unpinned[:_MOST_WITHOUT]:
        yield _missing(subject, pinned)
    if others := unpinned[_MOST_WITHOUT:]:
        exchanges = plural(sum(subject.exchanges for subject in others), "exchange")
        detail = f"No baseline either: {plural(len(others), 'quieter name')}, with {exchanges}."
        yield Check(
            "warning", detail, "Gather the names that matter with deployments.NAME.aliases."
        )


def _missing(subject: DeploymentInfo, pinned: Sequence[DeploymentInfo]) -> Check:
    name = subject.deployment
    detail = f"It has {plural(subject.exchanges, 'recent exchange')} and no baseline."
    if near := near_deployments(name, (each.deployment for each in pinned)):
        mend = f"If they are one, list {name} in the aliases of the deployment {near[0]}."
        return Check("warning", f"{detail} There is one for {near[0]}.", mend, name)
    return Check("warning", detail, _RUN, name)


def _obstacle(setup: Setup, subject: DeploymentInfo) -> Check | None:
    if subject.importing.intersection(subject.current):
        return Check("failed", "An import into the baseline has not finished.", "Run it again.")
    coming = _instrument(setup, subject)
    given = {"deployment": subject.deployment, "runs": list(subject.current), "instrument": coming}
    if not setup.db.select(dict[str, str], _READ_BY, **given):
        return Check(
            "failed",
            "These settings would score traffic differently from the baseline (judges, gate or "
            "redaction), so the two would not be compared.",
            f"Give doctor the flags of `serve`, if you have not. {_REJUDGE} For imported scores, "
            "add --kept-scores.",
        )
    if subject.instrument != coming:
        detail = "The baseline fits these settings, but the latest verdicts were made with others."
        return Check("warning", detail, f"Start `serve` with these settings. {_REJUDGE}")
    return None


def _instrument(setup: Setup, subject: DeploymentInfo) -> str:
    """The one that will read its next exchange. Scores that come with traffic need no judge."""
    settings, examiner = setup.settings, setup.examiner
    if subject.instrument == KEPT_SCORES and (subject.exchanges or not settings.upstream):
        return KEPT_SCORES
    assert examiner
    return instrument(
        gate_model=examiner.fingerprint,
        judges=settings.judge,
        redaction=Redactor(settings.redaction).fingerprint,
    )


def _fitness(
    setup: Setup, report: Report, basis: GapInputs, unpinned: Sequence[DeploymentInfo]
) -> Check:
    subject = basis.subject
    cells = [cell for cell in basis.cells if cell.run in subject.current and cell.n]
    count, rules = sum(cell.n for cell in cells), len({cell.rule for cell in cells})
    found = f"Its baseline has {plural(count, 'verdict')} on {plural(rules, 'rule')}."
    figures = {"runs": subject.current, "verdicts": count, "coverage": report.coverage}
    if subject.instrument != KEPT_SCORES and setup.examiner:
        now = setup.examiner.rules_for(subject.deployment)
        fresh = {c.rule for c in cells if c.rule in now and now[c.rule].version == c.rule_version}
        if edited := ({cell.rule for cell in cells} & now.keys()) - fresh:
            detail = f"{found} Edited since, and so not compared: {plural(len(edited), 'rule')}."
            return Check("warning", detail, _REJUDGE, figures=figures)
    if not subject.exchanges:
        near = near_deployments(subject.deployment, (each.deployment for each in unpinned))
        mend = "Send some through `serve`, with this as the model's or the deployment's name."
        if near:
            mend = f"Traffic comes as {near[0]}. If they are one, list that in this one's aliases."
        return Check("warning", f"{found} It has no recent traffic.", mend, figures=figures)
    if report.reason in _FAULTS:
        return Check("warning", found, summary(report, setup.settings.gap), figures=figures)
    if report.coverage is not None:
        found += f" It covers {percent(report.coverage)} of production."
    return Check("ok", found, figures=figures)
