import asyncio
from datetime import UTC, datetime, timedelta

import pytest
from msgspec.structs import replace

from evalgap.analytics.probes import automatic
from evalgap.analytics.probes.automatic import probe_if_due
from evalgap.analytics.store import locks
from evalgap.analytics.store.tables.probes import latest_probes
from evalgap.records.times import millis
from evalgap.runtime.worker.jobs import run_alert_job
from evalgap.settings import GapSettings
from tests.support.probed import model
from tests.support.product import wait_for
from tests.support.upstream import Upstream, reply


@pytest.fixture
def due(app, monkeypatch):
    monkeypatch.setattr(locks, "SETTLE_SECONDS", 0)
    monkeypatch.setattr(automatic, "gap_reports", lambda *_: [app.report()])
    app.db.execute("TRUNCATE TABLE probe_claims")

    def ask(upstream, firing, **own):
        settings = app.settings_for(upstream, **{"automatic": True} | own)
        return probe_if_due(settings, app.db, app.cascade, app.name, firing)

    return ask


async def test_the_workers_schedule_probes_an_alert_that_fires(app, gap_report, monkeypatch):
    monkeypatch.setattr(locks, "SETTLE_SECONDS", 0)
    name = gap_report.deployment
    with model(lambda *_: False) as upstream:
        often = {"gap": GapSettings(every_seconds=0.01)}
        settings = app.settings_for(upstream, automatic=True).model_copy(update=often)
        watching = asyncio.create_task(run_alert_job(settings, app.db, app.cascade))
        try:
            await asyncio.to_thread(wait_for, lambda: upstream.requests)
            probe = await asyncio.to_thread(wait_for, lambda: latest_probes(app.db).get(name))
        finally:
            watching.cancel()
            await asyncio.gather(watching, return_exceptions=True)
    assert (probe.cause, probe.automatic) == ("drift", True)


async def test_an_alert_is_probed_once_among_several_workers_and_within_the_days_budget(app, due):
    await app.store("eval")
    await app.store("production")
    first, second = datetime.now(UTC), datetime.now(UTC) + timedelta(seconds=1)
    with model(lambda *_: False) as upstream:
        assert await due(upstream, first, automatic=False) is None
        [probe] = filter(None, await asyncio.gather(due(upstream, first), due(upstream, first)))
        assert (probe.cause, probe.automatic) == ("drift", True)
        assert await due(upstream, first) is None
        assert await due(upstream, second, daily_calls=probe.calls + 99) is None
        assert len(upstream.requests) == probe.calls
        assert await due(upstream, second, daily_calls=probe.calls + 100)


async def test_a_failed_probe_is_tried_later_with_what_is_left_of_its_budget(app, due):
    await app.store("eval")
    await app.store("production")
    firing = datetime.now(UTC)
    with Upstream(reply(status="401 No")) as upstream:
        assert await due(upstream, firing) is None
        assert await due(upstream, firing) is None
    assert len(upstream.requests) == 1
    # As a crash two hours ago would have left it.
    [claim] = app.db.select(dict, "SELECT * FROM probe_claims FINAL")
    app.db.execute("TRUNCATE TABLE probe_claims")
    crashed = {"state": "running", "calls": 880, "updated_at": firing - timedelta(hours=2)}
    app.db.insert("probe_claims", [claim | crashed])
    with model(lambda *_: False) as upstream:
        assert await due(upstream, firing, max_calls=979) is None
        assert (await due(upstream, firing)).calls <= 120


async def test_an_alert_with_no_gap_behind_it_costs_no_call_and_is_not_looked_at_again(
    app, due, monkeypatch
):
    monkeypatch.setattr(automatic, "gap_reports", lambda *_: [])
    with model(lambda *_: False) as upstream:
        assert await due(upstream, datetime.now(UTC)) is None
    assert not upstream.requests
    claims = app.db.select(dict, "SELECT state, calls FROM probe_claims FINAL")
    assert claims == [{"state": "done", "calls": 0}]


@pytest.mark.parametrize(
    ("lows", "chosen"), [((0.01, 0.1, 0.2, 0.2), 0.1), ((-0.1, 0.01, -0.02, -0.03), 0.01)]
)
async def test_the_shortest_window_that_shows_the_gap_is_probed_or_else_the_nearest(
    app, due, monkeypatch, lows, chosen
):
    await app.store("eval", count=4)
    await app.store("production", count=4)
    reports = ([replace(app.report(), gap=low + 0.3, interval=(low, 1))] for low in lows)
    monkeypatch.setattr(automatic, "gap_reports", lambda *_: next(reports))
    with model(lambda *_: False) as upstream:
        assert (await due(upstream, datetime.now(UTC), max_calls=2)).gap == chosen + 0.3


async def test_a_claim_dated_in_the_future_holds_up_no_probe_and_spends_nothing(app, due):
    await app.store("eval")
    await app.store("production")
    firing = datetime.now(UTC)
    ahead = dict.fromkeys(("time", "updated_at"), firing + timedelta(days=1))
    claim = {"claim": "c", "deployment": app.name, "firing": millis(firing), "state": "running"}
    app.db.insert("probe_claims", [claim | ahead | {"budget": 1000, "calls": 10}])
    with model(lambda *_: False) as upstream:
        assert await due(upstream, firing, daily_calls=1000)
