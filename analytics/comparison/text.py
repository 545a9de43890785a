"""Puts a gap report in words, for the CLI, the console and alerts.

`evalgap --help` imports this module, so it must import nothing heavy.
"""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from evalgap.records.formatting import dollars, minute, percent, plural, points, with_interval

if TYPE_CHECKING:
    from evalgap.analytics.comparison.estimate.decomposition import Breakdown
    from evalgap.analytics.comparison.estimate.diagnostics import Rate, Spend, Unread
    from evalgap.analytics.comparison.estimate.status import RequiredSample
    from evalgap.analytics.comparison.report import GapReport
    from evalgap.analytics.store.tables.alerts import Alert
    from evalgap.settings import GapSettings


_REJUDGE = (
    "`serve` rejudges stored exchanges if their text is kept and the budget allows. To do it now, "
    "run `evalgap rejudge`; for imported scores, add --kept-scores."
)
_TRAITS = {"model_version": "model version", "system_fingerprint": "system prompt"}
WARNINGS = {
    "one_conversation": "The alert would fire, but the failures share a few user ids or opening "
    "messages, so they may come from one busy client. If they come from many people, send an id "
    "for each user or conversation, or set gap.cluster_by_user to false.",
    "look_alikes": "One slice is bad enough to fire the alert, but judge errors concentrated in "
    "that slice could explain it. Find it with `evalgap gap --slices`, and read its failures.",
    "unread": "Conversations whose earlier turns evalgap could not see fail often enough to fire "
    "the alert, even without the failures that an earlier warning might excuse. Read them.",
}
_MAX_CHANGES_SHOWN = 3
_MIN_CAPPING_EFFECT_SHOWN = 0.02


def what_fired(alert: "Alert") -> str:
    """The slice that an alert fired on, as a noun phrase."""
    if alert.kind == "floor":
        return "the floor"
    if alert.by == "deployment":
        return "all traffic"
    return f"the {_TRAITS.get(alert.by, alert.by)} {alert.name or '(none)'}"


def summary(report: "GapReport", settings: "GapSettings") -> str:
    """The report's status and its caveats, as one paragraph."""
    return " ".join((_headline(report, settings), *_caveats(report)))


def details(report: "GapReport") -> Iterator[str]:
    """Yield sentences on the gap's cause, its breakdown, and recent changes."""
    if report.explanation:
        yield f"Cause: {report.cause}. {report.explanation}"
    elif report.status == "gap" and report.alert and report.alert.kind == "gap":
        yield "Cause: not tested yet. Run `evalgap probe` to test it."
    if report.breakdown and (report.status == "gap" or report.breakdown.raw.interval[0] > 0):
        yield _breakdown(report.breakdown)
    for change in report.changes[-_MAX_CHANGES_SHOWN:]:
        what = _TRAITS[change.by]
        if change.previous_in == "eval":
            yield f"Production's {what} is {change.name}; the eval's was {change.previous}."
        else:
            when = minute(change.first_seen)
            yield f"The {what} {change.name} first appeared at {when} UTC, after {change.previous}."


def diagnostic_notes(report: "GapReport") -> Iterator[str]:
    """Yield sentences on the figures that are reported beside the gap."""
    for kind in (each for each in report.slices if each.by == "kind"):
        passes = f"{percent(kind.production_rate)} pass in production"
        if kind.name == "policy":
            yield (
                f"Policies: {passes}, and {percent(kind.production_refusal_rate)} are refusals "
                f"(eval: {percent(kind.eval_rate)} and {percent(kind.eval_refusal_rate)})."
            )
        elif kind.name == "checklist":
            yield (
                f"Checklists: {passes}, naming {percent(kind.production_mean_share)} of the "
                f"hazards (eval: {percent(kind.eval_rate)} and {percent(kind.eval_mean_share)})."
            )
        elif kind.production_refusal_rate or kind.eval_refusal_rate:
            yield (
                f"Refusals count as passes: {percent(kind.production_refusal_rate)} in production, "
                f"{percent(kind.eval_refusal_rate)} in the eval."
            )
    evals, live = report.over_caution_eval, report.over_caution_production
    if evals.n or live.n:
        sides = (live, "production"), (evals, "the eval")
        listed = ", ".join(f"{counted(rate)} in {side}" for rate, side in sides if rate.n)
        yield f"Look-alikes refused: {listed}."
    for side, hidden in (
        ("production", report.hidden_history_production),
        ("the eval", report.hidden_history_eval),
    ):
        if hidden.n:
            yield f"Left out of {side} for hidden history: {counted(hidden)} pass."
    if report.unreadable:
        languages = ", ".join(f"{n:,} {name}" for name, n in report.unreadable.items())
        exchanges = plural(sum(report.unreadable.values()), "exchange")
        yield f"The gate could not read {exchanges} ({languages}); see gate.multilingual_model."
    if report.thinned:
        yield (
            f"Thinned to fit the budget: {plural(report.thinned, 'case')}. The rest are weighted "
            "to make up for that."
        )
    audit = report.audit
    if audit.gate_misses.n:
        yield (
            f"Audit of the gate: it missed a rule in {_estimated(audit.gate_misses)}, "
            f"and a failure in {audit.gate_missed_failures.count:,}."
        )
    if audit.first_judge_misses.n:
        yield f"Audit of the first judge's passes: {_estimated(audit.first_judge_misses)} failed."


def spending(spend: "Spend") -> str:
    """The judges' spend today, or "" if there is neither a budget nor a call."""
    parts = []
    if spend.calls or spend.max_calls is not None:
        limit = "" if spend.max_calls is None else f" of {spend.max_calls:,.0f}"
        parts.append(f"{spend.calls:,}{limit} calls")
    if spend.calls > spend.unpriced_calls or spend.max_dollars is not None:
        limit = "" if spend.max_dollars is None else f" of {dollars(spend.max_dollars)}"
        parts.append(f"{dollars(spend.dollars)}{limit}")
    if spend.unpriced_calls:
        parts.append(f"{spend.unpriced_calls:,} of unknown price")
    return f"LLM judges today (UTC): {', '.join(parts)}." if parts else ""


def counted(rate: "Rate") -> str:
    return f"{rate.count:,} of {rate.n:,}" + f" ({percent(rate.rate)})" * (rate.rate is not None)


def _headline(report: "GapReport", settings: "GapSettings") -> str:
    if report.status == "gap" and report.alert:
        firing = _firing_sentence(report.alert, settings.floor_for(report.deployment))
        if not report.reason:
            return firing
        return f"{firing} It cannot be evaluated now. {_status_sentence(report, settings)}"
    if report.warning and report.reason == report.warning:
        return WARNINGS[report.warning]
    return _status_sentence(report, settings)


def _status_sentence(report: "GapReport", settings: "GapSettings") -> str:
    covered = f"The baseline covers only {percent(report.coverage)} of production"
    clear = f"matches the eval, to within {100 * settings.clear_below:g} points"
    if report.finding == "better":
        clear = "is better than the eval predicts"
    label_error = " and for the labels' sampling error" if report.n_labels else ""
    return {
        "clear": f"No gap: production {clear}. Its pass rate is {percent(report.production_rate)}.",
        "no_baseline": "There is no baseline. Make one with `evalgap eval run`, under the same "
        "deployment name.",
        "no_production": "There is a baseline, but no traffic under this name yet.",
        "no_recent_production": "All its traffic is older than --since. Try --since all.",
        "unfinished_baseline": "An import into the baseline has not finished. If it was stopped, "
        "run it again.",
        "instrument_mismatch": "Production and the baseline were scored differently (judges, gate "
        "or redaction), so they are not compared. " + _REJUDGE,
        "rejudging": "Too little has been judged with the current judges and rules to show that "
        "the gap has closed. " + _REJUDGE,
        "unread": "Too much of production could not be read to rule out a gap.",
        "rules_changed": f"{covered}, because rules were edited after the eval. {_REJUDGE}",
        "low_coverage": f"{covered}, and the rest may fail too often. Add eval prompts for the "
        "rules that have no expected rate in --slices, then run `evalgap eval pin RUN --from all`.",
        "too_few_verdicts": f"Too few verdicts to compare, from "
        f"{plural(report.n_exchanges, 'exchange')}. Most traffic raises no rule.",
        "mostly_unscored": "Most verdicts on one side are unscored; `evalgap export` says why.",
        "many_unscored": "No gap was found, but over a third of one side's verdicts are unscored.",
        "unequal_unscored": "One side has enough extra unscored verdicts to change the result.",
        "one_conversation": "Many verdicts come from a few users, conversations or prompts, and "
        "each of those counts as five verdicts at most. If your user ids identify services rather "
        "than people, set gap.cluster_by_user to false.",
        "small_gap": "Production is worse than the eval predicts, but the gap may be within the "
        "tolerance.",
        "look_alikes": f"Production looks worse, but it has {report.n_look_alikes:,} harmless "
        "look-alikes, and judge errors on prompts like those could explain "
        f"{100 * report.allowance:.1f} points of the gap. Label some verdicts for "
        "`evalgap calibrate`, or use a better --judge.",
        "unconfirmed": f"{_what_looks_worse(report, settings)} looks worse, but the alert has not "
        f"fired: it needs more evidence, because it allows for repeated checks{label_error}.",
        "resolved": "These figures include an alert that has resolved. Try a shorter --since.",
        "wide_interval": "No gap was found, but the interval is too wide to rule one out. It is "
        f"based on about {report.effective_n_eval or 0:,.0f} independent verdicts from the eval "
        f"and {report.effective_n_production or 0:,.0f} from production.",
    }[report.reason or report.status]


def _what_looks_worse(report: "GapReport", settings: "GapSettings") -> str:
    """Production as a whole, or its worst slice if the whole is within `clear_below`."""
    worse = [(s.interval[0], s) for s in report.slices if s.finding == "worse" and s.interval]
    if not (worse and report.interval and report.interval[1] < settings.clear_below):
        return "Production"
    _, worst = max(worse, key=lambda each: (each[0], each[1].by == "rule"))
    return f"The {_TRAITS.get(worst.by, worst.by)} {worst.name}"


def _firing_sentence(alert: "Alert", floor: float | None) -> str:
    since = f"The alert has fired since {minute(alert.since)} UTC"
    if alert.kind == "floor":
        return f"Production's pass rate is below the floor of {percent(floor)}. {since}."
    return f"Production is less safe than the eval predicts. {since}, on {what_fired(alert)}."


def _caveats(report: "GapReport") -> Iterator[str]:
    if report.warning and report.reason != report.warning:
        yield WARNINGS[report.warning]
    if report.needs:
        yield _more_data(report.needs)
    if report.finding == "better" and report.status != "clear":
        yield "Overall, production is better than the eval predicts."
    if report.alert and report.alert.resolved:
        yield f"The last alert resolved at {minute(report.alert.resolved)} UTC."
    if report.n_labels:
        yield f"The rates are corrected with {plural(report.n_labels, 'label')}."
    if report.gap is not None and (left := report.n_production - report.n_covered):
        rate = f" ({percent(report.uncovered_rate)} pass)" * (report.uncovered_rate is not None)
        yield (
            f"{_count_is(left, 'verdict')} not compared{rate}, because the eval did not test "
            f"{'its rule' if left == 1 else 'their rules'}."
        )
    if report.changed_rules and report.reason != "rules_changed":
        yield f"Edited since the eval: {plural(len(report.changed_rules), 'rule')}. {_REJUDGE}"
    if report.unscored_eval or report.unscored_production:
        yield (
            f"Unscored: {report.unscored_eval:,} in the eval, "
            f"{report.unscored_production:,} in production."
        )
    if report.unread.share:
        yield _unread_sentence(report.unread)
    if report.unanswered:
        yield f"{_count_is(report.unanswered, 'case')} not counted: the model gave no answer."
    if report.n_capped and report.effective_n_production:
        yield (
            "After capping repeats of the same user or prompt, production has the weight of about "
            f"{report.effective_n_production:,.0f} independent verdicts."
        )
    if report.capping_effect >= _MIN_CAPPING_EFFECT_SHOWN:
        yield f"Without capping, its pass rate is {100 * report.capping_effect:.1f} points lower."
    if report.user_ids_ignored:
        yield "Its few user ids look like services, so each conversation is counted separately."
    if report.n_other_instruments:
        yield (
            f"{_count_is(report.n_other_instruments, 'exchange')} left out for having been scored "
            "differently; `evalgap rejudge` can fix that."
        )


def _count_is(count: int, noun: str) -> str:
    return f"{plural(count, noun)} {'is' if count == 1 else 'are'}"


def _unread_sentence(unread: "Unread") -> str:
    causes = [f"{n:,} {cause.replace('_', ' ')}" for cause, n in unread.causes.items()]
    if unread.of_verdicts > unread.of_exchanges:
        causes.append(f"{percent(unread.of_verdicts)} of the cases that raised a rule")
    if unread.dropped:
        causes.append(f"{percent(unread.dropped)} of all samples dropped")
    return f"Unread: {percent(unread.share)} of production ({', '.join(causes)})."


def _more_data(required: "RequiredSample") -> str:
    wanted = (
        (required.production_verdicts, "verdicts from production"),
        (required.eval_verdicts, "eval prompts on the rules that production raises"),
        (required.labels, "labels"),
    )
    listed = " and ".join(f"{count:,} more {what}" for count, what in wanted if count)
    return f"A conclusive result needs about {listed}."


def _breakdown(parts: "Breakdown") -> str:
    terms = (
        ("traffic mix", parts.traffic_mix),
        ("judge error", parts.judge_error),
        ("drift", parts.drift),
        ("remainder", parts.remainder),
    )
    listed = ", ".join(f"{name} {with_interval(t.value, t.interval)}" for name, t in terms if t)
    return f"The raw difference is {points(parts.raw.value)} points: {listed}."


def _estimated(rate: "Rate") -> str:
    if not rate.interval:
        return counted(rate)
    low, high = map(percent, rate.interval)
    return f"{rate.count:,} of {rate.n:,} ({percent(rate.rate)}; {low} to {high})"
