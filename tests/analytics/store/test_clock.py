"""After the clock was a day ahead, and has been set back."""

import time
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta

import msgspec
import pytest
from msgspec.structs import asdict, replace

from evalgap.alerting import acceptances, gauges
from evalgap.alerting.acceptances import accept, withdraw
from evalgap.alerting.gauges import publish
from evalgap.alerting.health import HealthReader
from evalgap.alerting.notifier import Notifier
from evalgap.analytics.comparison.report import gap_reports
from evalgap.analytics.store import clock
from evalgap.analytics.store.tables import alerts, exchanges
from evalgap.analytics.store.tables.alerts import latest_acceptances
from evalgap.analytics.store.tables.delivery import Heartbeat, read_note, save_note
from evalgap.analytics.store.tables.labels import (
    JudgeCheck,
    checked_within,
    list_checks,
    save_check,
)
from evalgap.analytics.store.tables.metrics import raise_test_page
from evalgap.analytics.store.tables.runs import list_pins, list_runs, pin_run, save_run
from evalgap.records.times import EPOCH
from evalgap.runtime.worker import jobs
from evalgap.runtime.worker.jobs import evaluate
from evalgap.runtime.worker.leader import LeaderElection
from evalgap.settings import Settings
from evalgap.settings.data_dir import DataDir, replace_file
from evalgap.telemetry.metrics import Snapshot
from tests.support import stored
from tests.support.stored import outcomes, store, store_run

DAY = timedelta(days=1)
_READ_THE_CLOCK = (jobs, gauges, acceptances, clock, alerts, exchanges, stored)


def tomorrow():
    return datetime.now(UTC) + DAY


@pytest.fixture
def ahead(monkeypatch):
    """Puts Python's clock a day ahead."""

    class Ahead(datetime):
        now = staticmethod(lambda _: tomorrow())

    @contextmanager
    def ahead():
        with monkeypatch.context() as patch:
            for module in _READ_THE_CLOCK:
                patch.setattr(module, "datetime", Ahead)
            yield

    return ahead


def test_a_gap_that_begins_afterwards_reaches_the_webhook(db, settings, ahead):
    hooked = Settings(data_dir=settings.data_dir, webhook=["http://127.0.0.1:9/never-posted"])
    notifier, health = Notifier(hooked, "http://console"), HealthReader(settings)

    def waiting():
        evaluate(db, settings)
        publish(db, settings, due=time.time() + 60)
        notifier.observe(health.read(), time.monotonic())
        [box] = msgspec.json.decode(DataDir(settings.data_dir).webhooks.read_bytes())[
            "boxes"
        ].values()
        return [(each["alert"], each["status"]) for each in box["waiting"]]

    store_run(db, "base", ("r", 180, 20))
    with ahead():
        # A firing and its recovery, so that the alert's memory lies in the future too.
        store(db, outcomes("r", 40, 60) + outcomes("r", 720, 80))
        [row] = evaluate(db, settings)
        assert row.alert.resolved > datetime.now(UTC)
        raise_test_page(db, tomorrow())
    assert waiting() == []
    assert not any(s.value for s in health.read().samples if s.name == "evalgap_test_page")
    store(db, outcomes("r", 40, 60))
    assert waiting() == [("EvalgapGapTriage", "firing")]
    assert db.select(dict, "SELECT count() AS n, max(time) <= now64(6) AS past FROM alerts") == [
        {"n": 3, "past": 1}
    ]


def test_samples_that_waited_in_the_spool_still_come_last(db, settings, ahead):
    store_run(db, "base", ("r", 180, 20))
    store(db, outcomes("r", 9, 1, time=datetime.now(UTC) - timedelta(minutes=20)))
    with ahead():
        store(db, outcomes("r", 720, 80))
    store(db, outcomes("r", 40, 60, time=datetime.now(UTC) - timedelta(minutes=10)))
    assert gap_reports(db, settings.gap, EPOCH)[0].status == "gap"


def test_an_acceptance_keeps_its_length_and_ends_when_the_gap_grows(db, settings, ahead):
    store_run(db, "base", ("r", 900, 100))
    with ahead():
        store(db, outcomes("r", 280, 120))
        [first] = evaluate(db, settings)
        until = tomorrow() + timedelta(hours=1)
        accept(db, settings.gap, "app", reason="known", until=until, by="")
    db.execute("INSERT INTO acceptances SELECT * REPLACE (time AS updated_at) FROM acceptances")
    [row] = evaluate(db, settings)
    accepted = latest_acceptances(db)["app"]
    assert row.firing_since == first.firing_since and accepted.covers(row.alert)
    assert accepted.until <= datetime.now(UTC) + timedelta(hours=1)
    store(db, outcomes("r", 20, 80))
    evaluate(db, settings)
    assert latest_acceptances(db)["app"].state == "worsened"
    accept(db, settings.gap, "app", reason="again", until=tomorrow(), by="")
    withdraw(db, "app")
    assert latest_acceptances(db)["app"].state == "withdrawn"


def test_pins_runs_notes_and_checks_follow_the_latest_write(db, settings):
    (old, _), (new, _) = (store_run(db, name, ("r", 10)) for name in ("old", "new"))
    pinned = {"deployment": "app", "suite": "s", "run": "new"}
    db.insert("pins", [pinned | dict.fromkeys(("applies_from", "pinned_at"), tomorrow())])
    evaluate(db, settings)
    assert [(p.run, p.applies_from <= datetime.now(UTC)) for p in list_pins(db)] == [
        ("old", True),
        ("new", True),
    ]
    pin_run(db, old)
    assert list_pins(db)[-1].run == "old"

    db.insert("runs", [asdict(new) | {"state": "unfinished", "updated_at": tomorrow()}])
    save_run(db, new)
    assert {run.state for run in list_runs(db)} == {"complete"}

    db.insert("notes", [{"name": "snapshot", "content": "old", "time": tomorrow()}])
    save_note(db, "snapshot", b"new")
    assert read_note(db, "snapshot") == b"new"

    check = JudgeCheck(
        time=tomorrow(), judges=[], instrument="i", state="steady", n=9, unanswered=0
    )
    save_check(db, check, [])
    assert not checked_within(db, [], 3600)
    save_check(db, replace(check, time=datetime.now(UTC), state="changed"), [])
    assert list_checks(db)[-1].state == "changed"


def test_a_dead_workers_heartbeat_does_not_keep_the_lead(db):
    waits = {"lag_seconds": 0, "stalled_seconds": 0, "judge_down_seconds": 0}
    dead = Heartbeat(worker="dead", started_at=0, **waits)
    db.insert("workers", [asdict(dead) | {"time": tomorrow()}])
    crew = LeaderElection(db, lambda: dead)
    crew.beat(replace(dead, worker=crew._name, started_at=time.time()), db)
    assert crew.leads


def test_a_worker_that_stalled_while_the_clock_was_ahead_is_found_overdue(tmp_path):
    settings, now = Settings(data_dir=tmp_path), [time.time() + DAY.total_seconds()]
    health, snapshot = (
        HealthReader(settings, lambda: now[0]),
        Snapshot(due=now[0] + 60, taken=now[0]),
    )
    replace_file(DataDir(tmp_path).snapshot, msgspec.json.encode(snapshot))
    now[0] = time.time()
    assert not health.read().stale
    now[0] += 60 + settings.blind_after + 1
    assert health.read().stale
