"""Replays the stored verdicts, to show when the alert would have fired."""

from collections.abc import Iterator, Sequence
from datetime import datetime

from msgspec import Struct
from msgspec.structs import asdict, replace

from evalgap.analytics.comparison.estimate.deployments import DeploymentInfo
from evalgap.analytics.comparison.estimate.inputs import GapInputs, InputBatch, read_inputs
from evalgap.analytics.comparison.sequential.evaluate import firings, rows_needed
from evalgap.analytics.comparison.sequential.history import BEGINNING, History, read_after
from evalgap.analytics.store import Database
from evalgap.analytics.store.tables.alerts import Alert, AlertKind, AlertState
from evalgap.settings import GapSettings

_PAGE_SIZE = 300_000


class BacktestAlert(Alert, frozen=True, kw_only=True):
    """An alert, with the counts of production verdicts at the checks that saw it start and end."""

    fired_after: int
    resolved_after: int | None


class Backtest(Struct, frozen=True, kw_only=True):
    deployment: str
    first_alert_after: int | None
    n_production: int
    has_baseline: bool
    """Whether production's instrument has judged a pinned run."""
    alerts: list[BacktestAlert]


def backtests(
    db: Database,
    settings: GapSettings,
    infos: Sequence[DeploymentInfo],
    since: datetime,
    every: int,
) -> list[Backtest]:
    """Backtest each deployment, as if the alert had been checked after `every` verdicts."""
    found = []
    for batch in read_inputs(db, settings, infos, since):
        first_pages = read_after(db, batch.query, BEGINNING, _PAGE_SIZE)
        for inputs in batch.inputs:
            pages = _pages(db, batch, inputs, first_pages.pop(inputs.info.deployment, None))
            found.append(_backtest(inputs, settings, pages, every))
    return sorted(found, key=lambda each: each.deployment)


def _pages(
    db: Database, batch: InputBatch, inputs: GapInputs, page: History | None
) -> Iterator[History]:
    """Yield pages of history, overlapping by the longest window."""
    query, history = replace(batch.query, infos=[inputs.info]), None
    while page:
        history = history.followed_by(page, rows_needed(batch)) if history else page
        yield history
        if len(page.result) < _PAGE_SIZE:
            return
        at, position, tie = page.marks[-1].tolist()
        page = read_after(db, query, (at, position, tie), _PAGE_SIZE).get(inputs.info.deployment)


def _backtest(
    inputs: GapInputs, settings: GapSettings, pages: Iterator[History], every: int
) -> Backtest:
    latest: dict[AlertKind, AlertState] = {}
    found: list[BacktestAlert] = []
    open_at: dict[AlertKind, int] = {}
    count = 0
    for history in pages:
        count = history.offset + len(history.verdicts)
        for state, episode in firings(inputs, settings, history, list(latest.values())):
            latest[kind := state.alert.kind] = state
            if episode:
                index = open_at.pop(kind, len(found))
                fired = found[index].fired_after if index < len(found) else episode.fired
                alert = asdict(state.alert)
                firing = BacktestAlert(**alert, fired_after=fired, resolved_after=episode.resolved)
                found[index : index + 1] = [firing]
                if state.alert.firing:
                    open_at[kind] = index

    def next_check(moment: int) -> int:
        return min(count, -(-moment // every) * every)

    alerts = [
        replace(
            each,
            fired_after=next_check(each.fired_after),
            resolved_after=each.resolved_after and next_check(each.resolved_after),
        )
        for each in sorted(found, key=lambda each: each.fired_after)
    ]
    seen = [each for each in alerts if each.fired_after != each.resolved_after]
    return Backtest(
        deployment=inputs.info.deployment,
        first_alert_after=seen[0].fired_after if seen else None,
        n_production=count,
        has_baseline=bool(inputs.parts),
        alerts=seen,
    )
