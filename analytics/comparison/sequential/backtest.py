"""When the alert would have fired on the stored verdicts."""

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

_PAGE = 300_000


class BacktestAlert(Alert, frozen=True, kw_only=True):
    """Its counts are of production's verdicts, at the first look that would have seen it."""

    fired_after: int
    resolved_after: int | None


class Backtest(Struct, frozen=True, kw_only=True):
    deployment: str
    first_alert_after: int | None
    n_production: int
    has_baseline: bool
    """Whether a pinned run was read by production's instrument."""
    alerts: list[BacktestAlert]


def backtests(
    db: Database,
    settings: GapSettings,
    infos: Sequence[DeploymentInfo],
    since: datetime,
    every: int,
) -> list[Backtest]:
    found = []
    for batch in read_inputs(db, settings, infos, since):
        first_pages = read_after(db, batch.query, BEGINNING, _PAGE)
        for inputs in batch.inputs:
            pages = _pages(db, batch, inputs, first_pages.pop(inputs.info.deployment, None))
            found.append(_backtest(inputs, settings, pages, every))
    return sorted(found, key=lambda each: each.deployment)


def _pages(
    db: Database, batch: InputBatch, inputs: GapInputs, page: History | None
) -> Iterator[History]:
    """Each begins with the rows that its first windows reach back to."""
    alone, history = replace(batch.query, infos=[inputs.info]), None
    while page:
        history = history.followed_by(page, rows_needed(batch)) if history else page
        yield history
        if len(page.result) < _PAGE:
            return
        at, position, tie = page.marks[-1].tolist()
        page = read_after(db, alone, (at, position, tie), _PAGE).get(inputs.info.deployment)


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
                place = open_at.pop(kind, len(found))
                fired = found[place].fired_after if place < len(found) else episode.fired
                alert = asdict(state.alert)
                firing = BacktestAlert(**alert, fired_after=fired, resolved_after=episode.resolved)
                found[place : place + 1] = [firing]
                if state.alert.firing:
                    open_at[kind] = place

    def at_a_look(moment: int) -> int:
        return min(count, -(-moment // every) * every)

    alerts = [
        replace(
            each,
            fired_after=at_a_look(each.fired_after),
            resolved_after=each.resolved_after and at_a_look(each.resolved_after),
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
