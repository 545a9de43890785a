"""`rejudge`: stored exchanges, read by the judges and packs that are set now."""

from typing import TYPE_CHECKING, Annotated

from typer import Option

from evalgap.cli import options
from evalgap.cli.files import Side
from evalgap.cli.output import note, print_json, progress, show
from evalgap.records.wording import plural

if TYPE_CHECKING:
    from evalgap.analytics.rejudge import Rejudged

_RULES_SHOWN = 5


def rejudge(
    since: Annotated[
        str, Option(help="How much production: 24h, 7d, 2026-01-31 or all. Evals of any age count.")
    ] = "all",
    source: Annotated[Side | None, Option(help="Only this side.")] = None,
    deployment: Annotated[str, Option(help="Only this deployment.", show_default=False)] = "",
    run: Annotated[str, Option(help="Only this run.", show_default=False)] = "",
    kept_scores: Annotated[
        bool, Option("--kept-scores", help="Also judge what was imported with --keep-scores.")
    ] = False,
    dry_run: Annotated[bool, Option("--dry-run", help="Count, and judge nothing.")] = False,
    judge: options.Judges = None,
    rules: options.Rules = None,
    as_json: options.Json = False,
    data_dir: options.DataDir = None,
    config: options.Config = None,
) -> None:
    """Judge stored exchanges again, baselines included, with the current judges and packs."""
    import asyncio
    from contextlib import aclosing

    from evalgap.analytics.intake import open_cascade
    from evalgap.analytics.rejudge import Rejudge
    from evalgap.analytics.store import open_database
    from evalgap.analytics.store.rereading import Selection, count_selected
    from evalgap.records.times import EPOCH

    settings = options.settings(config, judge=judge, rules=rules, data_dir=data_dir)
    # Evals come first, so that production is never compared with a part of its baseline.
    starts = {Side.eval: EPOCH, Side.production: options.moment(since, "--since")}
    selections = [
        Selection(source=side.value, since=start, deployment=deployment, run=run)
        for side, start in starts.items()
        if source in (None, side)
    ]

    async def judge_again() -> "Rejudged":
        async with aclosing(open_cascade(settings)) as cascade:
            if cascade.notice:
                note(cascade.notice)
            with open_database(settings) as db:
                job = Rejudge(settings, db, cascade, kept_scores=kept_scores)
                total = sum(count_selected(db, selection) for selection in selections)
                with progress("Counting" if dry_run else "Judging", total) as advance:
                    return await job.run(selections, advance, dry=dry_run)

    result = asyncio.run(judge_again())
    if as_json:
        print_json(result)
    else:
        _show_rejudged(result, dry_run)


def _show_rejudged(result: "Rejudged", dry_run: bool) -> None:
    if not result.selected:
        show("No stored exchange matches.")
        return
    done = f"Would judge {result.to_judge:,}" if dry_run else f"Judged {result.judged:,}"
    show(f"{done} of {plural(result.selected, 'exchange')} with instrument {result.instrument}.")
    if result.verdicts:
        show("Verdicts: " + ", ".join(f"{n:,} {o}" for o, n in result.verdicts.most_common()) + ".")
    if result.cost:
        show(f"The judges cost ${result.cost:,.4f}.")
    rules = ", ".join(rule for rule, _ in result.unknown_rules.most_common(_RULES_SHOWN))
    for count, what in (
        (result.already_judged, "Already read with these judges and rules"),
        (result.judge_failed, "Left unscored by a judge, to be mended by running this again"),
        (result.no_text, "Not judged, as their text has expired or was never stored"),
        (result.unknown_rule, f"Not judged, as they name a rule that is in no pack ({rules})"),
        (result.kept_scores, "Not judged without --kept-scores, as they came with their scores"),
    ):
        if count:
            show(f"{what}: {count:,}.")
