"""The cluster's counts and its choice of a leader, on the embedded store."""

import time

import pytest
from msgspec.structs import replace

from evalgap.analytics.store import open_database
from evalgap.analytics.store.tables.delivery import StoredDeliveryLog, cluster_status
from evalgap.queue.base import compute_waits
from evalgap.queue.health import EMPTY_STATUS
from evalgap.queue.kafka.messages import RecordOrigin, SpoolCounts
from evalgap.runtime.worker.leader import LeaderElection
from evalgap.settings import Settings


@pytest.fixture
def db(tmp_path):
    with open_database(Settings(data_dir=tmp_path)) as opened:
        yield opened


def report(db, spool, *, closed=False, sent_at=None, **counts):
    status = replace(EMPTY_STATUS, seen=counts["sampled"], **counts)
    latest = SpoolCounts(spool=spool, sent_at=sent_at or time.time(), closed=closed, status=status)
    StoredDeliveryLog(db).save_counts([latest])


def totals(db):
    whole = cluster_status(db).whole
    return whole.sampled, whole.stored, whole.pending, whole.dropped_by_reason


def age(db, seconds):
    db.execute(f"ALTER TABLE spools UPDATE received_at = received_at - ({seconds}) WHERE 1")
    db.execute(f"ALTER TABLE receipts UPDATE settled_at = settled_at - ({seconds}) WHERE 1")


def test_no_repeat_replay_or_order_of_arrival_changes_the_counts(db):
    books, numbers = StoredDeliveryLog(db), (1, 65_535, 65_536, 65_537)
    # Five were stored before this spool joined the cluster.
    report(db, "a", sampled=12, stored=9, forwarded=4, pending=3)
    report(db, "a", sampled=5, stored=5, sent_at=1)
    assert totals(db) == (12, 5, 7, {})
    for _ in range(2):
        books.save_outcomes({RecordOrigin("a", n): "" if n > 1 else "poison" for n in numbers})
    books.save_outcomes({RecordOrigin("a", 1): "unknown_rule"})
    assert totals(db) == (12, 8, 3, {"poison": 1})
    # A replay, a sample that overtook its spool's counts, and one whose spool has sent none.
    books.save_outcomes(
        {RecordOrigin("a", 1): "", RecordOrigin("a", 2): "", RecordOrigin("b", 1): ""}
    )
    assert totals(db) == (13, 11, 2, {})


def test_silence_is_a_stall_unless_the_proxies_stopped_and_in_the_end_a_loss(db):
    report(db, "a", sampled=3, pending=3)
    report(db, "b", sampled=0, closed=True)
    age(db, 1000)
    assert cluster_status(db).whole.stalled_seconds >= 1000
    report(db, "a", sampled=3, pending=3, closed=True)
    age(db, 1000)
    assert (cluster_status(db).whole.stalled_seconds, totals(db)) == (0, (3, 0, 3, {}))
    age(db, 86_400)
    assert totals(db) == (3, 0, 0, {"spool_lost": 3})


def test_the_oldest_live_worker_leads_and_the_worst_wait_is_the_clusters(db):
    lags = (0, 70, 0)
    crews = [
        LeaderElection(db, lambda lag=lag: compute_waits(100, 100 - lag, 100, None)) for lag in lags
    ]

    def leaders(alive):
        for crew in alive * 2:
            crew.beat(crew._heartbeat(gone=False), db)
        return [crew.leads for crew in alive]

    assert leaders(crews) == [True, False, False]
    assert cluster_status(db).whole.lag_seconds == 70
    crews[0].beat(crews[0]._heartbeat(gone=True), db)
    assert leaders(crews[1:]) == [True, False]
    db.execute("TRUNCATE TABLE workers")
    db.insert("workers", [{"worker": "killed", "started_at": 0, "time": "2026-01-01 00:00:00"}])
    assert leaders(crews[2:]) == [True]


def test_an_outage_of_days_stays_a_stall_and_loses_no_spool(db):
    report(db, "a", sampled=5, stored=2, forwarded=2, pending=3)
    age(db, 8 * 86_400)
    assert cluster_status(db).whole.stalled_seconds >= 8 * 86_400
    assert totals(db) == (5, 0, 5, {})


def test_what_a_spool_sent_over_a_week_ago_and_no_worker_settled_has_expired(db):
    report(db, "gone", sampled=5, stored=5, forwarded=5)
    StoredDeliveryLog(db).save_outcomes({RecordOrigin("gone", 1): ""})
    for days, pending, dropped in (6, 5, {}), (2, 1, {"expired": 4}):
        age(db, days * 86_400)
        report(db, "alive", sampled=1, stored=1, forwarded=1)
        assert totals(db) == (6, 1, pending, dropped)


def test_what_kafka_deleted_unread_is_dropped_at_once_and_once(db):
    books = StoredDeliveryLog(db)
    report(db, "a", sampled=70_002, stored=70_002, forwarded=70_002)
    books.save_outcomes({RecordOrigin("a", 70_001): ""})
    for _ in range(2):
        books.write_off({"a": 70_001})
        assert totals(db) == (70_002, 1, 1, {"expired": 70_000})
    books.write_off({"a": 70_002})
    assert totals(db) == (70_002, 1, 0, {"expired": 70_001})


def test_a_proxy_that_is_cut_off_lags_for_an_hour_while_others_report(db):
    report(db, "cut off", sampled=0)
    report(db, "stopped", sampled=0, closed=True)
    lags = []
    for seconds in 1000, 3000:
        age(db, seconds)
        report(db, "alive", sampled=0)
        lags.append(cluster_status(db).whole.lag_seconds)
    assert lags[0] >= 1000 and lags[1] == 0


def test_counts_and_silence_go_on_after_the_clocks_were_a_day_ahead(db):
    report(db, "a", sampled=1, stored=1, forwarded=1, sent_at=time.time() + 86_400)
    StoredDeliveryLog(db).save_outcomes({RecordOrigin("a", 1): ""})
    age(db, -86_400)
    report(db, "a", sampled=4, stored=1, forwarded=1, pending=3)
    age(db, 1000)
    assert totals(db) == (4, 1, 3, {})
    assert cluster_status(db).whole.stalled_seconds >= 1000
