"""Text leaves the disk also where no worker runs."""

from datetime import UTC, datetime, timedelta

from evalgap.analytics.exchanges.forget import forget
from evalgap.analytics.store import open_database
from evalgap.analytics.store.deletion import stored
from evalgap.settings import Settings
from tests.support.product import files_holding
from tests.support.stored import judged, store

# They have no repeats, so compression leaves them as they are.
EXPIRED, FRESH = "QzJxVkWbYfHg", "KwPzXvGjNqTb"


def test_expired_text_is_erased_as_the_store_opens(tmp_path):
    settings, now = Settings(data_dir=tmp_path), datetime.now(UTC)
    with open_database(settings) as db:
        # Or ClickHouse would do it by itself, as it has the time to here.
        db.execute("ALTER TABLE texts MODIFY SETTING max_number_of_merges_with_ttl_in_pool = 0")
        rows = [(EXPIRED, now - timedelta(hours=2)), (FRESH, now + timedelta(hours=2))]
        db.insert(
            "texts",
            [{"exchange": m, "messages": m, "expires": int(end.timestamp())} for m, end in rows],
        )
    assert files_holding(tmp_path, EXPIRED)
    with open_database(settings) as db:
        db.execute("SELECT 1")
    assert not files_holding(tmp_path, EXPIRED)
    assert files_holding(tmp_path, FRESH)


def test_forget_reaches_the_store_that_a_move_left_behind(new_database):
    moved = new_database()
    embedded, batch = Settings(data_dir=moved.data_dir), [judged(id="a"), judged(id="b")]
    for settings in embedded, moved:
        with open_database(settings) as db:
            store(db, batch)
    with open_database(moved) as db:
        assert forget(db, moved, exchange="a").exchanges == 1
    for settings in embedded, moved:
        with open_database(settings) as db:
            assert stored(db, ["a", "b"]) == {"b"}
