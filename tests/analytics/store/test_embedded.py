import hashlib
import os
import signal
import subprocess
import sys
from datetime import UTC, datetime, timedelta

import pytest
from msgspec.structs import replace

from evalgap.analytics.exchanges import export as export_module
from evalgap.analytics.exchanges.export import export_exchanges
from evalgap.analytics.store import open_database
from evalgap.analytics.store.migrate import migrate
from evalgap.analytics.store.tables.exchanges import find_stored, write_exchanges
from evalgap.analytics.store.tables.runs import delete_run, list_pins, list_runs
from evalgap.records import Choice, Message, Transcript, Unavailable
from evalgap.records.times import EPOCH
from evalgap.settings import Settings
from tests.support.product import files_holding
from tests.support.shared import ROOT
from tests.support.stored import judged, store, store_run

TABLES = ("exchanges", "texts", "judgements", "verdicts", "reasons")
HOLDER = """
import sys
from evalgap.analytics.store import open_database
from evalgap.settings import Settings
db = open_database(Settings(data_dir=sys.argv[1]))
db.execute("SELECT 1")
print("open", flush=True)
sys.stdin.read()
db.close()
"""


def exported(db, **filters):
    return list(export_exchanges(db, EPOCH, **filters))


def counts(db):
    return {t: db.select(dict, f"SELECT count() AS n FROM {t} FINAL")[0]["n"] for t in TABLES}


def days_ago(days):
    return datetime.now(UTC) - timedelta(days=days)


def test_one_exchange_written_twice_has_one_set_of_verdicts(db):
    batch = [judged(), judged()]
    store(db, batch)
    store(db, batch[:1])
    assert counts(db) == dict.fromkeys(TABLES, 2)


def test_judging_again_appends(db):
    exchange, _ = first = judged(id="x")
    store(db, [first, judged(id="x", time=exchange.time, outcome="fail", instrument="other")])
    [row] = exported(db)
    assert {(v["instrument"], v["outcome"]) for v in row["verdicts"]} == {
        ("i", "pass"),
        ("other", "fail"),
    }
    assert sorted(find_stored(db, ["x", "y"])["x"].readings) == [("i", ""), ("other", "")]


def test_users_text_stays_text(db):
    nasty = "'); DROP TABLE texts; -- \\ \x00 \t {a:String} %s \"\n 을 😀"
    said = Transcript(messages=(Message("user", nasty),), choices=(Choice(nasty * 50_000),))
    store(db, [judged(id=nasty, deployment=nasty, transcript=said), judged()])
    [row] = exported(db, deployment=nasty)
    assert (row["id"], row["messages"][0].content) == (nasty, nasty)
    assert row["response"] == nasty * 50_000


def test_export_pages_through_equal_times_in_the_files_order(db, monkeypatch):
    monkeypatch.setattr(export_module, "_PAGE_SIZE", 4)
    monkeypatch.setattr(export_module, "_TEXT_PAGE_SIZE", 3)
    now = datetime.now(UTC)
    store(db, [judged(time=now, position=n, external_id=str(n)) for n in range(10)])
    store(db, [judged(time=days_ago(1), position=99, external_id="older")])
    assert [row["id"] for row in exported(db)] == ["older", *map(str, range(10))]


def test_text_expires_before_verdicts_and_evals_never_do(db):
    long_ago = days_ago(500)
    store(db, [judged(time=days_ago(31)), judged(time=long_ago)])
    store(db, [judged(time=long_ago, source="eval")])
    baseline, old = exported(db)
    assert (baseline["source"], baseline["response"]) == ("eval", "an answer")
    assert (old["messages"], old["response"]) == (None, None)
    assert [(v["outcome"], v["reason"]) for v in old["verdicts"]] == [("pass", "a_code")]


@pytest.mark.parametrize("table", TABLES)
def test_each_table_deletes_rows_past_their_expiry(db, table):
    store(db, [judged()])
    db.execute(f"INSERT INTO {table} SELECT * REPLACE (now() - 1 AS expires) FROM {table}")
    db.execute(f"OPTIMIZE TABLE {table} FINAL")
    assert db.select(dict, f"SELECT * FROM {table} WHERE expires < now()") == []


def test_without_text_nothing_that_quotes_a_user_is_written(db):
    write_exchanges(db, [judged()], Settings(store_text=False))
    assert counts(db) == {"exchanges": 1, "judgements": 1, "verdicts": 1, "texts": 0, "reasons": 0}


def test_deleting_a_run_leaves_the_others(db):
    run, _ = store_run(db, "a", ("r", 3))
    store_run(db, "a", ("r", 2), deployment="other")
    delete_run(db, run)
    assert counts(db) == dict.fromkeys(TABLES, 2)
    assert [each.deployment for each in (*list_runs(db), *list_pins(db))] == ["other", "other"]


def test_a_deleted_runs_text_leaves_the_disk(tmp_path):
    with open_database(Settings(data_dir=tmp_path)) as db:
        store_run(db, "kept", ("r", 1))
        said = Transcript(messages=(Message("user", "ZEBRA"),))
        run, _ = store_run(db, "a", ("r", 1), transcript=said)
        assert files_holding(tmp_path, "ZEBRA")
        delete_run(db, run)
        assert files_holding(tmp_path, "ZEBRA") == []


def test_an_exchange_that_a_judge_failed_on_is_not_taken_as_read(db):
    exchange, judgement = judged(id="x", outcome="unscored")
    failed = replace(judgement.verdicts[0], code="judge_unavailable")
    store(db, [(exchange, replace(judgement, verdicts=(failed,)))])
    assert find_stored(db, ["x"])["x"].readings == []


def test_a_migration_that_was_cut_short_can_run_again(db):
    store(db, [judged()])
    db.execute("TRUNCATE TABLE migrations")
    db.execute("DROP TABLE pins")
    migrate(db)
    assert (len(exported(db)), list_pins(db)) == (1, [])


def test_a_released_migration_is_never_edited():
    released = sorted((ROOT / "analytics/store/migrations").glob("*.sql"))
    digests = [hashlib.sha256(file.read_bytes()).hexdigest()[:16] for file in released]
    assert digests == [
        "b675024e81e0f61f",
        "c804e2735363caf6",
        "1eea152d40650f61",
        "cee154a30b3bd21d",
        "569243d1a7dc2563",
        "3fd0ce8513cdce6a",
        "296e10c445f9a301",
        "46861fdd031c0ba9",
        "beef06ef54e6ae92",
        "5a9b5b285388bca0",
        "d8e57435cf89b7c6",
        "6eb968c0e42a2008",
        "26fbc358cb0c893f",
        "35c21678e40b0fce",
    ]


def test_a_store_from_a_later_release_is_refused(db):
    db.insert("migrations", [{"number": 9999, "name": "later"}])
    with pytest.raises(Unavailable, match="newer evalgap"):
        migrate(db)


@pytest.mark.parametrize("ending", ["exit", "kill"])
def test_the_store_is_shared_and_taken_over_when_its_holder_ends(tmp_path, ending):
    settings = Settings(data_dir=tmp_path / ("deep" * 30))
    command = [sys.executable, "-c", HOLDER, settings.data_dir]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(command, **pipes) as holder, open_database(settings) as db:
        assert holder.stdout.readline() == b"open\n"
        store(db, [judged()])
        with pytest.raises(Unavailable, match="UNKNOWN_TABLE"):
            db.execute("SELECT * FROM absent")
        leftover = settings.data_dir / "store" / "scratch" / "rows"
        leftover.write_text("text that a kill left behind")
        if ending == "kill":
            os.kill(holder.pid, signal.SIGKILL)
        holder.communicate()
        store(db, [judged()])
        assert len(exported(db)) == 2
        assert not leftover.exists()
