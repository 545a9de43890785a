"""How long each deployment's alert would take to catch a 10-point drop, or why it would not."""

import math
from collections.abc import Iterator

from msgspec.structs import replace

from evalgap.analytics.alerts.history import History, read_latest
from evalgap.doctor.check import Check, Comparable, Setup
from evalgap.doctor.power import DROP, PATIENCE, Reach, like_baseline, power
from evalgap.doctor.traffic import length

_ROWS = 10_000
_FEWEST_FOR_A_MIX = 50
_WELL_BEYOND = 0.06
_SLOW_DAYS, _USELESS_DAYS = 7, 90
_MORE_VERDICTS = "Sample more traffic, raise any budget, or add rules on what your users ask about."
_MORE_PROMPTS = (
    "Add distinct eval questions on the rules that production raises most, as `evalgap gap "
    "--slices` lists them."
)


def check_detection(setup: Setup) -> Iterator[Check]:
    if not setup.comparable:
        yield Check("skipped", "No deployment has a baseline to be compared with.")
    for each in setup.comparable:
        name = each.report.deployment
        panel = replace(each.batch.panel, subjects=[each.basis.subject])
        check = _estimate(setup, each, read_latest(setup.db, panel, _ROWS).get(name))
        days = check.figures["days"]
        if check.figures["verdicts"] and (days is None or days <= _USELESS_DAYS):
            setup.catching.append(each)
        yield replace(check, subject=name)


def _estimate(setup: Setup, each: Comparable, history: History | None) -> Check:
    own = history is not None and len(history.verdicts) >= _FEWEST_FOR_A_MIX
    mix = history if own else like_baseline(each.basis)
    gap = setup.settings.gap
    reach, verdicts = power(each.basis, gap, mix) if mix else (None, None)
    traffic = setup.traffic.get(each.report.deployment)
    # Of the exchanges that this instrument read, as another may have read the earlier ones.
    each_exchange = each.report.n_production / max(1, each.report.n_exchanges)
    a_day = each_exchange * traffic.exchanges / traffic.days if traffic else 0
    days = verdicts / a_day if verdicts and a_day else None
    figures = {
        "verdicts": verdicts,
        "verdicts_a_day": a_day,
        "days": days,
        "least_drop": reach and reach.least,
    }
    if not (mix and reach):
        detail = "Its alert cannot fire, as the baseline covers none of its verdicts."
        return Check("warning", detail, _MORE_PROMPTS, figures=figures)
    if not verdicts:
        detail, mend = _why_not(reach)
        points = 5 * math.ceil(100 * (max(DROP, reach.least) + _WELL_BEYOND) / 5)
        if points < 100 and (later := power(each.basis, gap, mix, points / 100).verdicts):
            pace = f" ({length(later / a_day)})" if a_day else ""
            detail += f" A {points}-point drop would be caught after about {later:,}{pace}."
        return Check("warning", detail, mend, figures=figures)

    detail = f"A 10-point drop would be caught after about {verdicts:,} verdicts"
    detail += "." if own else ", if traffic is like the eval."
    if not traffic or days is None:
        detail += " It has had none lately, so the time is not known."
        mend = _MORE_VERDICTS if traffic else "Run doctor again once it has traffic."
        return Check("warning", detail, mend, figures=figures)
    detail += (
        f" That takes {length(days)}, at the {a_day:,.{0 if a_day >= 10 else 1}f} a day of the "
        f"last {length(traffic.days).removeprefix('1 ')}."
    )
    if days > _SLOW_DAYS:
        return Check("warning", detail, _MORE_VERDICTS, figures=figures)
    return Check("ok", detail, figures=figures)


def _why_not(reach: Reach) -> tuple[str, str]:
    """And how to mend it."""
    missed = f"A 10-point drop would not be caught in {PATIENCE:,} verdicts"
    if reach.least < 0.8 * DROP:
        return (
            f"{missed}: too many repeat a few users or prompts, or their weights are too uneven.",
            "Sample at a steady rate. If user ids are services', turn off gap.cluster_by_user.",
        )
    mends = (
        "Use a better --judge, or label some verdicts for `evalgap calibrate`.",
        _MORE_PROMPTS,
        "Lower gap.tolerance.",
    )
    judges, baseline, tolerance = (f"{100 * part:.1f}" for part in reach)
    return (
        f"{missed}. It takes a drop of over {100 * reach.least:.0f} points: {judges} are allowed "
        f"for the judges' error, {baseline} for the baseline's size, and {tolerance} tolerated.",
        mends[reach.index(max(reach))],
    )
