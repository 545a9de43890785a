import json
import shutil
import zipfile
from contextlib import closing

import pytest
from filelock import FileLock

from evalgap.analytics.store import Database, copy, migrate, open_database
from evalgap.analytics.store.backup import Backup
from evalgap.analytics.store.copy import list_tables
from evalgap.queue.base import ProxyCounts
from evalgap.queue.spool import Spool
from evalgap.records import Choice, Message, Transcript, Unavailable
from evalgap.settings import Settings
from evalgap.settings.data_dir import DataDir
from tests.support.clickhouse import HASH_KEY, environment
from tests.support.in_process import InProcess
from tests.support.stored import judged, outcomes, store, store_run

pytestmark = pytest.mark.in_process
ODD = "'); -- \\ \x00 \t {a:String} \"\n\u2028 을 😀"
FILLING = {
    "String": "concat({odd:String}, number)",
    "Float64": "1 / (number + 3)",
    "Nullable(Float64)": "1 / number",
    "DateTime": "now64(6) + 86400 + number",
    "AggregateFunction(groupBitmap": "bitmapBuild(range(toUInt32(1 + number * 300)))",
}
READ_BY_GAP = {"memory": "'[]'", "details": "'{}'"}
# As users have it. Never edit it.
FORMAT_1 = {
    "manifest.json": """{
        "format": "evalgap-backup", "version": 1, "made_at": "2026-12-01T00:00:00Z",
        "migrations": [1], "rows": {"runs": 1, "verdicts": 1},
        "key_check": "6476d1204e1384862a88a4ad86c385ef07e077cf5536c89f6d0f3360fd8055f6"
    }""",
    "hash.key": "key",
    "tables/runs.jsonl": '{"name":"base","suite":"s"}\n',
    "tables/verdicts.jsonl": '{"exchange":"x","expires":"2105-01-01T00:00:00Z"}\n',
}


def fill(db):
    store_run(db, "base", ("r", 30, 3))
    said = Transcript(messages=(Message("user", ODD),), choices=(Choice(ODD * 1000),))
    store(db, [*outcomes("r", 20, 20), judged(id=ODD, transcript=said, weight=0.1 + 0.2)])


def fill_the_rest(db):
    """Three rows in each empty table, whatever its columns."""
    for table in list_tables(db):
        if not db.select(dict, f"SELECT 1 FROM {table.name} LIMIT 1"):
            values = {
                column["name"]: READ_BY_GAP.get(column["name"], value)
                for column in db.select(dict, f"DESCRIBE {table.name}")
                for kind, value in FILLING.items()
                if column["type"].startswith(kind)
            }
            rows = f"SELECT {', '.join(values.values())} FROM numbers(3)"
            db.execute(f"INSERT INTO {table.name} ({', '.join(values)}) {rows}", odd=ODD)


def contents(settings):
    sql = "SELECT toString(tuple(*)) AS row FROM {} FINAL ORDER BY row"
    with open_database(settings) as db:
        return {table.name: db.select_lines(sql.format(table.name)) for table in list_tables(db)}


def results(product):
    return product.json("gap", "--since=all"), product.run("export").stdout


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    """An embedded store with rows in every table, its backup, and what it holds and shows."""
    product = InProcess(tmp_path_factory.mktemp("source"))
    settings = Settings(data_dir=product.data)
    with open_database(settings) as db:
        (product.data / "hash.key").write_text(HASH_KEY)
        fill(db)
        fill_the_rest(db)
        product.results, product.contents = results(product), contents(settings)
        assert product.results[0]["deployments"][0]["n_production"] == 41
        product.backup = product.folder / "backup.zip"
        product.run("store", "backup", product.backup)
    return product


def pointed_at(source, settings):
    product = InProcess(source.folder)
    product.env |= environment(settings)
    return product


def test_a_move_that_was_cut_short_ends_with_the_same_rows_and_results(
    source, new_database, monkeypatch
):
    product = pointed_at(source, settings := new_database())
    insert = Database.insert_lines

    def damage(db, table, lines):
        insert(db, table, lines.replace(b"an answer", b"another"))

    with monkeypatch.context() as patch:
        patch.setattr(Database, "insert_lines", damage)
        assert "copy of texts differs in 73 of 74" in product.run("store", "move", code=1).stderr
    with closing(Spool(DataDir(source.data).spool)) as spool:
        spool.append([b"waiting"], ProxyCounts(), 10**6)
    done = product.run("store", "move")
    assert "Copied 74 exchanges" in done.stdout
    assert "The spool still holds 1 sample." in done.stderr
    assert contents(settings) == source.contents == contents(Settings(data_dir=source.data))
    assert results(product) == source.results

    with open_database(settings) as db:
        db.execute("INSERT INTO runs SELECT * REPLACE (now() + 9 AS updated_at) FROM runs")
    changed = contents(settings)
    product.run("store", "move")
    assert contents(settings) == changed != source.contents


def test_a_move_needs_a_server_a_store_and_the_same_key(source, server_settings):
    assert "set clickhouse.url" in source.run("store", "move", code=2).stderr
    product = pointed_at(source, server_settings)
    assert "no embedded store" in product.run("store", "move", "--data-dir=none", code=2).stderr
    product.env["EVALGAP_HASH_KEY"] = "f" * 64
    assert "hash_key is not the key in" in product.run("store", "move", code=2).stderr


def test_pages_are_bounded_and_hold_each_row_once_while_others_write(server_db, monkeypatch):
    monkeypatch.setattr(copy, "PAGE_BYTES", 1000)
    server_db.execute("TRUNCATE TABLE verdicts")
    batch = [judged(f"r{n}", id=ODD + name) for name in "ab" for n in range(6)]
    store(server_db, batch)
    [table] = (each for each in list_tables(server_db) if each.name == "verdicts")
    read = []
    for page in copy.pages(server_db, table):
        read.append([json.loads(line) for line in page.read(server_db).splitlines()])
        if len(read) == 1:
            store(server_db, batch)
    assert max(map(len, read)) < 5
    keys = sorted((row["exchange"], row["rule"]) for page in read for row in page)
    assert keys == [(each.id, judgement.candidates[0]) for each, judgement in batch]


def test_a_backup_restores_with_its_key_and_replaces_only_when_told(source, product):
    assert source.backup.stat().st_mode & 0o777 == 0o600
    with open_database(settings := Settings(data_dir=product.data)) as db:
        store(db, [judged(id="other")])
        own = settings.key_for_hashes()
        restore = ("store", "restore", source.backup)
        assert "give --replace" in product.run(*restore, code=2).stderr
        with FileLock(DataDir(product.data).spool.with_name("worker.lock")):
            assert "stop `serve`" in product.run(*restore, "--replace", code=2).stderr
        assert settings.key_for_hashes() == own
        product.run(*restore, "--replace")
        assert (contents(settings), results(product)) == (source.contents, source.results)
    assert settings.key_for_hashes() == HASH_KEY.encode()


def test_a_server_takes_a_backup_and_gives_one_without_its_key(source, new_database, product):
    on_server = pointed_at(source, settings := new_database())
    on_server.run("store", "restore", source.backup)
    assert contents(settings) == source.contents
    on_server.run("store", "backup", again := product.folder / "again.zip")
    assert (Backup(again).key, Backup(again).manifest.rows) == (
        None,
        Backup(source.backup).manifest.rows,
    )
    assert "set hash_key to the one" in product.run("store", "restore", again, code=2).stderr
    on_server.env["EVALGAP_HASH_KEY"] = "f" * 64
    assert "unzip -p" in on_server.run("store", "restore", source.backup, code=2).stderr


def test_an_earlier_releases_backup_goes_through_the_migrations(product, tmp_path, monkeypatch):
    known, later = migrate.known_migrations(), tmp_path / "9999_later.sql"
    later.write_text("ALTER TABLE runs RENAME COLUMN IF EXISTS suite TO suite_name")
    first = {number: known[number] for number in (1, 2)}
    for module in ("migrate", "backup"):
        place = f"evalgap.analytics.store.{module}.known_migrations"
        monkeypatch.setattr(place, lambda: first | {9999: later})
    with zipfile.ZipFile(tmp_path / "old.zip", "w") as archive:
        for name, content in FORMAT_1.items():
            archive.writestr(name, content)
    product.run("store", "restore", tmp_path / "old.zip")
    with open_database(Settings(data_dir=product.data)) as db:
        [row] = db.select(dict, "SELECT suite_name, p_review FROM runs, verdicts")
    assert row == {"suite_name": "s", "p_review": 1}
    assert not (product.data / "restore" / "scratch").exists()


def test_a_backup_that_fails_leaves_the_last_one(source, server_settings, tmp_path, monkeypatch):
    def fail(*_):
        raise Unavailable("down")

    product, path = pointed_at(source, server_settings), tmp_path / "backup.zip"
    shutil.copy(source.backup, path)
    assert "give --overwrite" in product.run("store", "backup", path, code=2).stderr
    assert "cannot be written" in product.run("store", "backup", path / "x", code=2).stderr
    monkeypatch.setattr("evalgap.analytics.store.backup.pages", fail)
    product.run("store", "backup", path, "--overwrite", code=1)
    assert (list(tmp_path.iterdir()), path.read_bytes()) == ([path], source.backup.read_bytes())


def rewritten(**changes):
    def write(source, path):
        with zipfile.ZipFile(source) as old, zipfile.ZipFile(path, "w") as new:
            for name in set(old.namelist()) - {"manifest.json"}:
                new.writestr(name, old.read(name))
            new.writestr(
                "manifest.json", json.dumps(json.loads(old.read("manifest.json")) | changes)
            )

    return write


def flipped(source, path):
    with zipfile.ZipFile(source) as archive:
        place = archive.getinfo("tables/texts.jsonl").header_offset + 200
    content = bytearray(source.read_bytes())
    content[place] ^= 1
    path.write_bytes(content)


@pytest.mark.parametrize(
    ("make", "problem"),
    [
        (lambda *_: None, "cannot be read: No such file"),
        (lambda _, path: path.write_text('{"prompt": "Hi"}'), "is not an evalgap backup"),
        (lambda _, path: zipfile.ZipFile(path, "w").close(), "is not an evalgap backup"),
        (lambda source, path: path.write_bytes(source.read_bytes()[:-100]), "is cut short"),
        (flipped, "is cut short or damaged"),
        (rewritten(format="other"), "is not an evalgap backup"),
        (rewritten(rows={"texts": 1}), "does not hold what its manifest says"),
        (rewritten(version=2, rows="changed"), "newer evalgap"),
        (rewritten(migrations=[9999]), "newer evalgap"),
    ],
)
def test_a_bad_file_is_refused_before_the_store_is_opened(source, product, make, problem):
    make(source.backup, path := product.folder / "bad.zip")
    assert problem in product.run("store", "restore", path, "--replace", code=2).stderr
    assert not product.data.exists()
