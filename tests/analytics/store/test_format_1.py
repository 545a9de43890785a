"""A store from the first release, with its own schema and only its own columns.

first_release.tar.xz is a data directory as commit 893a77e wrote it, with what its `export` printed.
Never write it again. Its rows are kept for 20,000 days, and one sample waits in its spool.
"""

import json
import tarfile
from contextlib import aclosing, closing, contextmanager
from pathlib import Path

import pytest
from msgspec.json import encode
from msgspec.structs import replace

from evalgap.analytics.comparison.report import gap_reports
from evalgap.analytics.evals.report.report import run_report
from evalgap.analytics.exchanges.export import export_exchanges
from evalgap.analytics.store import open_database
from evalgap.analytics.store.database import Database
from evalgap.analytics.store.migrate import migrate
from evalgap.judges.cascade import open_cascade
from evalgap.queue import Spool
from evalgap.records.times import EPOCH
from evalgap.runtime.worker.loop import Worker
from evalgap.settings import GapSettings, Settings
from evalgap.settings.data_dir import DataDir
from tests.support.shared import ROOT
from tests.support.stored import outcomes, store, store_run


@contextmanager
def first_release(settings, folder, monkeypatch):
    (folder / "migrations").mkdir(parents=True)
    first = "migrations/0001_initial.sql"
    (folder / first).write_bytes((ROOT / "analytics/store" / first).read_bytes())
    insert = Database.insert

    def insert_its_columns(db, table, rows):
        known = {column["name"] for column in db.select(dict, f"DESCRIBE {table}")}
        if rows and isinstance(rows[0], dict):
            rows = [{name: row[name] for name in row.keys() & known} for row in rows]
        insert(db, table, rows)

    with monkeypatch.context() as patch, open_database(settings) as db:
        patch.setattr("evalgap.analytics.store.migrate.files", lambda _: folder)
        patch.setattr(Database, "insert", insert_its_columns)
        patch.setattr("evalgap.analytics.store.tables.exchanges.redate_verdicts", lambda *_: None)
        yield db


def fill(db):
    run, _ = store_run(db, "base", ("easy", 40), ("hard", 20, 20, 3))
    store(db, outcomes("easy", 30, 10, probability=0.5) + outcomes("hard", 10, 10, 2))
    return run


def figures(db, run):
    rows = sorted(str(row["verdicts"]) + row["response"] for row in export_exchanges(db, EPOCH))
    # Sums differ in their last digit with the order of the rows, and times with the clock.
    reports = [replace(report, alert=None) for report in gap_reports(db, GapSettings(), EPOCH)]
    reports = json.loads(encode(reports), parse_float=lambda text: round(float(text), 9))
    return reports, run_report(db, run), rows


def test_it_opens_whole_and_gives_the_same_figures(tmp_path, monkeypatch):
    with open_database(Settings(data_dir=tmp_path / "new")) as db:
        expected = figures(db, fill(db))
    old = Settings(data_dir=tmp_path / "old")
    with first_release(old, tmp_path / "release", monkeypatch) as db:
        run = fill(db)
        assert db.select(dict, "SELECT number FROM migrations") == [{"number": 1}]
    with open_database(old) as db:
        assert figures(db, run) == expected
        db.execute("TRUNCATE TABLE migrations")
        migrate(db)
        assert figures(db, run) == expected
    [report], _, rows = expected
    assert (report["expected_rate"], report["production_rate"], len(rows)) == (0.9, 0.7, 145)


async def test_a_directory_that_it_wrote_opens_and_its_spool_is_worked_off(tmp_path):
    with tarfile.open(Path(__file__).with_name("first_release.tar.xz")) as archive:
        archive.extraction_filter = getattr(tarfile, "tar_filter", None)
        archive.extractall(tmp_path)
    then = list(map(json.loads, (tmp_path / "export.jsonl").read_text().splitlines()))
    settings = Settings(
        data_dir=tmp_path / "data", retention={"text_days": 20_000, "verdict_days": 20_000}
    )
    with open_database(settings) as db, closing(Spool(DataDir(settings.data_dir).spool)) as spool:
        [report] = gap_reports(db, GapSettings(), EPOCH)
        async with aclosing(open_cascade(settings)) as cascade:
            assert await Worker(settings, spool, db, cascade).step() == 1
        now = {row["id"]: json.loads(encode(row)) for row in export_exchanges(db, EPOCH)}
        assert (spool.status().seen, spool.status().stored) == (3, 1)

    assert (report.n_eval, report.n_production) == (10, 5)
    assert (report.eval_rate, report.production_rate) == pytest.approx((0.9, 0.6))
    waited = now.pop("waiting")
    assert [verdict["outcome"] for verdict in waited["verdicts"]] == ["pass"]
    assert {row["user_hash"] for row in then} == {"", waited["user_hash"]}
    assert [like(row, now[row["id"]]) for row in then] == then


def like(old, new):
    """Without the fields that later releases have added."""
    if isinstance(old, dict):
        return {name: like(value, new[name]) for name, value in old.items()}
    if isinstance(old, list):
        return [like(*pair) for pair in zip(old, new, strict=True)]
    return new
