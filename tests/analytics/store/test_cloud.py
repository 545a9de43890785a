"""What evalgap asks of ClickHouse Cloud, which the front imitates only by its default settings."""

import pytest

from evalgap.analytics.store import open_database
from evalgap.analytics.store.locks import LockTaken, locked
from tests.support.clickhouse import ClickHouse, on_server

CLOUD_DEFAULTS = ("cloud_mode=1", "alter_sync=0", "select_sequential_consistency=0")


def test_every_request_waits_for_its_replica_to_catch_up(tmp_path):
    sql = """SELECT getSetting('select_sequential_consistency') AS reads,
        getSetting('alter_sync') AS alters, getSetting('mutations_sync') AS deletions,
        getSetting('insert_quorum') AS quorum"""
    with (
        ClickHouse(tmp_path, *(f"--default={each}" for each in CLOUD_DEFAULTS)) as server,
        open_database(on_server(server.url, tmp_path, cluster="default")) as db,
    ):
        assert db.select(dict, sql) == [{"reads": 1, "alters": 2, "deletions": 2, "quorum": 0}]


def test_a_claim_from_a_clock_that_was_ahead_holds_no_lock_and_spoils_none(server_db):
    server_db.execute(
        """INSERT INTO locks SELECT 'ahead', arrayJoin(['dead', 'me']),
        now64(6) + 86430, now64(6) + 86400"""
    )
    with locked(server_db, "ahead", "me") as held:
        assert held()
        with pytest.raises(LockTaken), locked(server_db, "ahead"):
            pass
    with locked(server_db, "ahead") as held:
        assert held()
