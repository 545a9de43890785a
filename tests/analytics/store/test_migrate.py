import re
import subprocess
import sys

import pytest

from evalgap.analytics.store import Database, locks, migrate, open_database, server
from evalgap.analytics.store.migrate import applied_migrations, known_migrations, migrate_shared
from evalgap.records import Unavailable
from tests.support.clickhouse import environment

STARTER = """
import sys
from evalgap.analytics.store import migrate, open_database, server
from evalgap.settings.load import load_settings
apply = migrate._apply
migrate._apply = lambda db, number, **rest: (print(number), apply(db, number, **rest))
db = open_database(load_settings(None))
print("ready", flush=True)
sys.stdin.read()
db.execute("SELECT count() FROM verdicts")
"""


class Recorder:
    """A server that has no database yet, and takes every statement."""

    def __init__(self):
        self.statements, self.holders = [], b""

    def query(self, sql, _):
        return self.holders if "FROM locks" in sql else b""

    def command(self, sql, parameters):
        if holder := parameters.get("holder"):
            self.holders = b'{"holder": "%b"}' % holder.encode()
        else:
            self.statements.append(sql)

    def insert(self, table, rows):
        pass


def test_of_workers_that_start_at_once_one_applies_each_migration(new_database):
    variables = environment(new_database())
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "env": variables}
    starters = [subprocess.Popen([sys.executable, "-c", STARTER], **pipes) for _ in range(4)]
    assert [each.stdout.readline() for each in starters] == [b"ready\n"] * 4
    for each in starters:
        each.stdin.close()
    applied = []
    for each in starters:
        with each:
            applied += map(int, each.stdout.read().split())
    assert [each.returncode for each in starters] == [0] * 4
    assert sorted(applied) == sorted(known_migrations())


def test_a_statement_that_lands_late_does_not_undo_a_later_one(new_database, tmp_path, monkeypatch):
    files = {number: tmp_path / f"000{number}.sql" for number in (1, 2)}
    for number, file in files.items():
        file.write_text(f"CREATE OR REPLACE VIEW v AS SELECT {number} AS release")
    monkeypatch.setattr(migrate, "known_migrations", lambda: files)
    settings, command, stalled = new_database(), server.ServerConnection.command, []

    def stall_once(connection, sql, parameters):
        if "SELECT 1 AS release" in sql and not stalled:
            stalled.append(sql)
            # As if its lease had run out meanwhile.
            command(connection, "TRUNCATE TABLE locks", {})
            with open_database(settings) as other:
                assert other.select(dict, "SELECT * FROM v") == [{"release": 2}]
        command(connection, sql, parameters)

    monkeypatch.setattr(server.ServerConnection, "command", stall_once)
    with open_database(settings) as slow:
        assert slow.select(dict, "SELECT * FROM v") == [{"release": 2}]
        assert (len(stalled), applied_migrations(slow)) == (1, {1, 2})


def test_a_wait_for_another_migrator_ends(server_db, monkeypatch):
    monkeypatch.setattr(migrate, "_pending", lambda _: [1])
    with locks.locked(server_db, "migrations"), pytest.raises(Unavailable, match="still migrating"):
        migrate_shared(server_db, replicated=False, timeout=0)


def test_with_a_cluster_every_table_is_replicated_in_sql_that_parses(new_database, server_db):
    sent = Recorder()
    server._find_or_create(Database(sent), new_database(cluster="{cluster}").clickhouse)
    migrate_shared(Database(sent), replicated=True, timeout=0)
    sql = "SELECT formatQuerySingleLine(arrayJoin({all:Array(String)})) AS text"
    database, *rest = (row["text"] for row in server_db.select(dict, sql, all=sent.statements))
    assert re.search(r"ON CLUSTER .\{cluster\}. ENGINE = Replicated\(", database)
    engines = {
        (table[1], re.search(r"ENGINE = (\w+)", text)[1])
        for text in rest
        if (table := re.match(r"CREATE TABLE IF NOT EXISTS (\w+)", text))
    }
    plain = "SELECT name, engine FROM system.tables WHERE database = currentDatabase()"
    tables = server_db.select(dict, f"{plain} AND engine != 'View'")
    assert engines == {(row["name"], f"Replicated{row['engine']}") for row in tables}


def test_a_cluster_is_not_claimed_for_a_plain_database(new_database, server_settings, server_db):
    settings = new_database(database=server_settings.clickhouse.database, cluster="main")
    with open_database(settings) as db, pytest.raises(Unavailable, match="is not replicated"):
        db.execute("SELECT 1")
