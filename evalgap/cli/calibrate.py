"""`calibrate`: the judges measured against people's labels."""

import asyncio
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from evalgap.cli import options
from evalgap.cli.output import note, print_json, progress, show, show_table
from evalgap.records import InputError
from evalgap.records.formatting import percent, plural

if TYPE_CHECKING:
    from evalgap.analytics.calibration.report import Agreement, Calibration, Disagreement
    from evalgap.analytics.store.tables.labels import JudgeCheck, LabelSet
    from evalgap.settings import Settings

_FIGURES = {"accuracy": ".0%", "kappa": ".2f", "sensitivity": ".0%", "specificity": ".0%"}
_STYLES = {"changed": "bold red", "steady": "green", "unavailable": "yellow"}
_ROWS_SHOWN = 10


def calibrate(
    file: Annotated[
        Path | None,
        Argument(help="Labelled records, as JSON Lines, JSON or CSV. - is standard input."),
    ] = None,
    label_set: Annotated[
        str,
        Option(
            "--set",
            metavar="NAME",
            help="The set to store FILE in. With no FILE, a stored set to measure against.",
            show_default="the file's name",
        ),
    ] = "",
    repeats: Annotated[
        int, Option(min=1, max=100, help="Judge each label this often, to measure consistency.")
    ] = 1,
    check: Annotated[bool, Option("--check", help="Check the judges for drift now.")] = False,
    accept: Annotated[
        bool, Option("--accept", help="Check now, and compare later checks with this one.")
    ] = False,
    delete: Annotated[
        str, Option(metavar="NAME", help="Delete a set of labels.", show_default=False)
    ] = "",
    judge: options.Judges = None,
    rules: options.Rules = None,
    no_text: options.NoText = False,
    as_json: options.Json = False,
    data_dir: options.DataDir = None,
    config: options.Config = None,
) -> None:
    """Measure the judges against people's labels.

    With no FILE, it lists the stored label sets and the checks for drift.
    """

    if sum(map(bool, (file or label_set, check or accept, delete))) > 1:
        raise InputError("give only one of: FILE or --set; --check or --accept; --delete")
    if repeats > 1 and not (file or label_set):
        raise InputError("--repeats needs a FILE or a --set")
    settings = options.settings(
        config, judge=judge, rules=rules, no_text=no_text, data_dir=data_dir
    )
    if file or label_set:
        from evalgap.analytics.calibration.report import calibrate_set

        result = asyncio.run(calibrate_set(settings, file, label_set, repeats, note, progress))
        (print_json if as_json else _show_calibration)(result)
        if result.weighted and not as_json:
            show("The review queue favours the rarer verdict, and the figures allow for that.")
    elif delete:
        _delete(settings, delete, as_json)
    else:
        if check or accept:
            from evalgap.analytics.calibration.drift import check_judges_now

            asyncio.run(check_judges_now(settings, accept=accept))
        _list_history(settings, as_json)


def _delete(settings: "Settings", name: str, as_json: bool) -> None:
    from evalgap.analytics.store.tables.labels import delete_label_set

    with options.database(settings) as db:
        count = delete_label_set(db, name)
    if as_json:
        print_json({"deleted": count})
    else:
        show(f"Deleted the set {name}, with its {plural(count, 'label')}.")


def _list_history(settings: "Settings", as_json: bool) -> None:
    from evalgap.analytics.store.tables.labels import list_checks, list_label_sets

    with options.database(settings) as db:
        sets, checks = list_label_sets(db), list_checks(db)
    if as_json:
        print_json({"sets": sets, "checks": checks})
    else:
        _show_history(sets, checks)


def _show_calibration(result: "Calibration") -> None:
    """Show the disagreements first and the figures last, so that those stay on the screen."""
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
            f"The same outcome in all {repeated.repeats} repeats: "
            f"{_figure(repeated.rate, repeated.interval, '.0%')} of {plural(repeated.n, 'label')}."
        )


def _show_history(sets: Sequence["LabelSet"], checks: Sequence["JudgeCheck"]) -> None:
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
        show("\nThe judges have not been checked yet. The worker will, or give --check.")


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
        show(f"\nThe judges have changed since their first check: {change}.")
        show(
            "A gap may now be caused by the judges. Run and pin the eval again, then give --accept."
        )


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
