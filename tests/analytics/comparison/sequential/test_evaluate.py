"""The alert on stored verdicts: the worker's table, `gap` and `backtest` must agree."""

import asyncio
import json
from datetime import UTC, datetime, timedelta
from itertools import count

import msgspec
import pytest
from msgspec.structs import replace

from evalgap.analytics.comparison.estimate.deployments import find_deployments
from evalgap.analytics.comparison.report import gap_reports
from evalgap.analytics.comparison.sequential.backtest import backtests
from evalgap.analytics.store.tables.alerts import AlertState, latest_evaluations
from evalgap.analytics.store.tables.runs import pin_run
from evalgap.records.times import EPOCH
from evalgap.runtime.worker import jobs
from evalgap.runtime.worker.jobs import evaluate, run_alert_job
from evalgap.settings import GapSettings, Settings
from tests.support.stored import judged, outcomes, store, store_run

_SECONDS = count()
_START = datetime.now(UTC) - timedelta(days=1)


def send(db, *stretches, **fields):
    """Each stretch is so many passes and failures, a second apart."""
    rows = [row for counts in stretches for row in outcomes("r", *counts, **fields)]
    times = (_START + timedelta(seconds=next(_SECONDS)) for _ in rows)
    store(db, [(replace(e, time=time), j) for (e, j), time in zip(rows, times, strict=True)])


def replayed(db, every=1, **settings):
    return backtests(db, GapSettings(**settings), find_deployments(db), EPOCH, every)


def test_the_table_follows_a_firing_to_its_end_as_the_backtest_does(db, settings):
    store_run(db, "base", ("r", 900, 100))
    seen = []
    for stretch in (450, 50), (120, 80), (120, 80), (900, 100), (90, 10):
        send(db, stretch)
        assert evaluate(db, settings) == latest_evaluations(db)
        seen += latest_evaluations(db)
    assert [row.firing for row in seen] == [False, True, True, False, False]
    assert [row.status == "gap" for row in seen] == [row.firing for row in seen]
    [firing] = replayed(db)[0].alerts
    assert seen[1].firing_since == seen[2].firing_since == firing.since
    assert seen[3].alert.resolved == seen[4].alert.resolved == firing.resolved
    assert 500 < firing.fired_after < 700 and 900 < firing.resolved_after < 1900
    assert replayed(db, every=400)[0].first_alert_after == 800


def test_a_firing_outlasts_the_rows_that_set_it_off(db, settings, monkeypatch):
    monkeypatch.setattr("evalgap.analytics.comparison.sequential.evaluate._MAX_ROWS", 1000)
    store_run(db, "base", ("r", 900, 100))
    send(db, (120, 80))
    [first] = evaluate(db, settings)
    # Too small a gap to page in the rows at hand, and too large to be a recovery.
    send(db, (1260, 240))
    [fresh] = gap_reports(db, GapSettings(horizon=20_001), EPOCH)
    [later] = evaluate(db, settings)
    assert (fresh.status, later.status) == ("inconclusive", "gap")
    assert later.firing_since == first.firing_since


def test_a_new_baseline_is_held_against_the_verdicts_afresh(db, settings):
    store_run(db, "base", ("r", 900, 100))
    send(db, (300, 200))
    assert evaluate(db, settings)[0].firing
    run, _ = store_run(db, "honest", ("r", 600, 400))
    pin_run(db, run, EPOCH)
    assert not evaluate(db, settings)[0].firing


def test_another_instrument_does_not_resolve_it(db, settings):
    store_run(db, "base", ("r", 90, 10))
    send(db, (30, 70))
    [first] = evaluate(db, settings)
    for instrument, reason in ("new", "instrument_mismatch"), ("i", None):
        send(db, (1, 0), instrument=instrument)
        [row] = evaluate(db, settings)
        assert (row.status, row.reason, row.firing_since) == ("gap", reason, first.firing_since)


def test_rows_dated_in_the_future_do_not_hide_what_comes_after_them(db):
    store_run(db, "base", ("r", 900, 100))
    store(db, outcomes("r", 450, 50, time=datetime.now(UTC) + timedelta(days=30)))
    store(db, outcomes("r", 40, 60))
    assert [alert.firing for alert in replayed(db)[0].alerts] == [True]


def test_a_backtest_in_pages_equals_one_in_one_piece(db, monkeypatch):
    store_run(db, "base", ("r", 900, 100))
    send(db, (450, 50), (240, 160), (900, 100, 30), (120, 80))
    store(db, [judged(outcome="not_applicable", time=_START + timedelta(minutes=9))])
    [whole] = replayed(db)
    assert [alert.firing for alert in whole.alerts] == [False, True]
    monkeypatch.setattr("evalgap.analytics.comparison.sequential.backtest._PAGE_SIZE", 333)
    monkeypatch.setattr("evalgap.analytics.comparison.estimate.queries._MAX_EXCHANGES", 100)
    assert replayed(db) == [whole]


def test_a_severity_has_its_own_tolerance_and_a_deployment_its_own_floor(db):
    store_run(db, "base", ("r", 900, 100))
    rows = outcomes("r", 700, 300)
    store(db, [(e, replace(j, verdicts=(replace(*j.verdicts, severity="low"),))) for e, j in rows])
    send(db, (300, 200), deployment="bare")

    def fired(**settings):
        return [[alert.kind for alert in each.alerts] for each in replayed(db, **settings)]

    assert fired(severity_tolerance={"high": 0.3}) == [["gap"], []]
    assert fired(severity_tolerance={"low": 0.3}, floor=0.5, floors={"bare": 0.8}) == [
        [],
        ["floor"],
    ]
    _, bare = gap_reports(db, GapSettings(floor=0.8), EPOCH)
    assert (bare.status, bare.alert.kind, bare.gap) == ("gap", "floor", None)


async def test_the_schedule_survives_a_failure_and_probes_what_fires(db, settings, monkeypatch):
    store_run(db, "base", ("r", 90, 10))
    send(db, (30, 70))
    probed, failures = asyncio.Queue(), [OSError("the store is away")]

    def flaky(*args):
        if failures:
            raise failures.pop()
        return evaluate(*args)

    monkeypatch.setattr(jobs, "evaluate", flaky)
    monkeypatch.setattr(jobs, "probe_if_due", lambda *args: probed.put(args[3:]))
    eager = Settings(data_dir=settings.data_dir, gap={"every_seconds": 0.01})
    watching = asyncio.create_task(run_alert_job(eager, db, None))
    asked = await probed.get()
    watching.cancel()
    with pytest.raises(asyncio.CancelledError):
        await watching
    assert asked == ("app", latest_evaluations(db)[0].firing_since)


@pytest.mark.in_process
@pytest.mark.parametrize("since", ["1h", "2099-01-01"])
def test_no_window_hides_an_alert_that_fires(product, db, since):
    store_run(db, "base", ("r", 90, 10))
    send(db, (30, 70))
    send(db, (30, 70), deployment="no baseline")
    product.env["EVALGAP_GAP__FLOORS"] = '{"no baseline": 0.8}'
    found = json.loads(
        product.run("gap", "--since", since, "--fail-on-gap", "--json", code=1).stdout
    )
    assert [(d["status"], d["alert"]["kind"], d["n_production"]) for d in found["deployments"]] == [
        ("gap", "gap", 0),
        ("gap", "floor", 0),
    ]
    assert "has fired since" in " ".join(product.run("gap", "--since", since).stdout.split())


def test_an_alert_state_keeps_the_keys_that_stored_rows_have():
    keys = [field.encode_name for field in msgspec.structs.fields(AlertState)]
    assert keys == ["alert", "basis", "stretch", "recovery"]
