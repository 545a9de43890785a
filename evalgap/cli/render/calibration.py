"""What `calibrate` shows to people."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from evalgap.cli.output import show, show_table
from evalgap.records.formatting import percent, plural

if TYPE_CHECKING:
    from evalgap.analytics.calibration.report import Agreement, Calibration, Disagreement
    from evalgap.analytics.store.tables.labels import JudgeCheck, LabelSet

_FIGURES = {"accuracy": ".0%", "kappa": ".2f", "sensitivity": ".0%", "specificity": ".0%"}
_STYLES = {"changed": "bold red", "steady": "green", "unavailable": "yellow"}
_ROWS_SHOWN = 10


def show_calibration(result: "Calibration") -> None:
    """The details first, so that the figures are what stays on the screen."""
    if result.disagreements:
        _show_disagreements(result.disagreements)
    stages = {"overall": result, **result.stages}
    show_table(
        ("stage", "positive", ">n", *(f">{name}" for name in _FIGURES), ">abstained"),
        [
            (name, each.positive, f"{each.n:,}", *_figures(each), f"{each.abstained:,}")
            for name, each in stages.items()
        ],
    )
    show()
    show("Overall, a failure is the positive: sensitivity is the share of labelled failures that")
    show("the judges failed, and specificity the share of the rest that they did not.")
    show("Brackets hold 95% intervals. A dash means too few labels.")
    if result.abstentions:
        show("Abstained: " + ", ".join(f"{n:,} {c}" for c, n in result.abstentions.items()) + ".")
    if result.no_text:
        show(f"Not judged: {result.no_text:,} whose text has expired or was never stored.")
    if result.unknown_rule:
        show(f"Not judged: {result.unknown_rule:,} whose rule is no longer in the packs.")
    if repeated := result.consistency:
        show(
            f"The same outcome in all {repeated.repeats} readings: "
            f"{_figure(repeated.rate, repeated.interval, '.0%')} of {plural(repeated.n, 'label')}."
        )


def show_history(sets: Sequence["LabelSet"], checks: Sequence["JudgeCheck"]) -> None:
    if not sets:
        show("There are no labels. Store some with `evalgap calibrate FILE`.")
    else:
        show_table(
            ("set", ">labels", ">failures", ">with text", "updated (UTC)"),
            [
                (
                    s.name,
                    f"{s.labels:,}",
                    f"{s.failures:,}",
                    f"{s.with_text:,}",
                    f"{s.updated_at:%F %R}",
                )
                for s in sets
            ],
        )
    if checks:
        show()
        _show_checks(checks[-_ROWS_SHOWN:])
    elif sets:
        show("\nThe judges have not been checked yet. The worker will do it, as does --check.")


def _show_checks(checks: Sequence["JudgeCheck"]) -> None:
    show_table(
        ("checked (UTC)", "judges", "instrument", "state", ">n", ">accuracy", ">kappa", ">moved"),
        [
            (
                f"{check.time:%F %R}",
                ", ".join(check.judges) or "local",
                check.instrument,
                check.state,
                f"{check.n:,}",
                percent(check.accuracy),
                "-" if check.kappa is None else f"{check.kappa:.2f}",
                f"{check.moved:,} of {check.compared:,}" if check.compared else "-",
            )
            for check in checks
        ],
        _STYLES,
    )
    if change := checks[-1].change:
        show(f"\nThe judges have changed since their first reading: {change}.")
        show("A gap may now be theirs. Run and pin the eval again, then give --accept.")


def _show_disagreements(found: Sequence["Disagreement"]) -> None:
    show_table(
        (">line", "id", "rule", "label", "judges", "stage"),
        [
            (str(d.line or "-"), d.id or "-", d.rule or "-", d.label, d.outcome, d.stage)
            for d in found[:_ROWS_SHOWN]
        ],
    )
    show(f"{plural(len(found), 'disagreement')} in all; --json has each with its reason.\n")


def _figures(stage: "Agreement") -> list[str]:
    return [
        _figure(getattr(stage, name), stage.intervals[name], style)
        for name, style in _FIGURES.items()
    ]


def _figure(value: float | None, interval: tuple[float, float] | None, style: str) -> str:
    if value is None or interval is None:
        return "-"
    return f"{value:{style}} [{interval[0]:{style}}, {interval[1]:{style}}]"
