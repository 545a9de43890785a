import socket
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from datetime import UTC, datetime

import pytest
import trustme
from pydantic import ValidationError

from evalgap.analytics.store import open_database
from evalgap.analytics.store.tables.exchanges import find_stored
from evalgap.analytics.store.tables.runs import delete_run, list_runs
from evalgap.records import InputError, Unavailable
from evalgap.settings.sections import ClickHouseSettings
from tests.support.clickhouse import ClickHouse, environment, on_server
from tests.support.stored import judged, store, store_run

WRITER = {"username": "writer", "password": "wr1ter-secret"}


def failure(settings):
    with open_database(settings) as db, pytest.raises(Unavailable) as caught:
        db.execute("SELECT 1")
    return str(caught.value)


@contextmanager
def answering(reply):
    """Something that is not ClickHouse's HTTP interface. With no reply, it is silent."""

    def serve():
        with listener.accept()[0] as link:
            link.recv(65536)
            link.sendall(reply)
            # Closing with some of the request unread would reset it, and lose the reply.
            link.shutdown(socket.SHUT_WR)
            while link.recv(65536):
                pass

    with socket.create_server(("127.0.0.1", 0)) as listener:
        if reply:
            threading.Thread(target=serve, daemon=True).start()
        yield f"http://127.0.0.1:{listener.getsockname()[1]}"


def test_importing_the_store_loads_no_driver():
    drivers = {"chdb", "clickhouse_connect"}
    code = f"import sys, evalgap.analytics.store; print({drivers} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code]) == b"set()\n"


def test_the_servers_own_defaults_change_no_answer(server_db):
    noon = datetime(2026, 2, 1, 12, tzinfo=UTC)
    store(server_db, [judged(id="noon", time=noon, source="eval")])
    assert find_stored(server_db, ["noon"])["noon"].time == noon
    sql = """SELECT toString(toDate(toDateTime({seconds:Int64}))) AS day, sum(number) AS none,
        toFloat64(0.5) AS half FROM numbers(0)"""
    [row] = server_db.select(dict, sql, seconds=int(noon.timestamp()))
    assert row == {"day": "2026-02-01", "none": 0, "half": 0.5}


def test_more_ids_than_one_field_holds_are_found_and_deleted(server_db, monkeypatch):
    ids = [f"{n} '\\{{ids:String}} {'é' * 300}" for n in range(2000)]
    store(server_db, [judged(id=name) for name in ids[::500]])
    assert find_stored(server_db, ids).keys() == set(ids[::500])
    server_db.execute("ALTER TABLE exchanges DELETE WHERE id IN {ids:Array(String)}", ids=ids[1:])
    assert list(find_stored(server_db, ids)) == ids[:1]
    monkeypatch.setattr("evalgap.analytics.store.server._FIELD_BYTES", 10**9)
    with pytest.raises(Unavailable, match="POCO_EXCEPTION"):
        find_stored(server_db, ids)


def test_threads_do_not_wait_for_each_other(server_db):
    running = "SELECT count() AS n FROM system.processes WHERE query LIKE 'SELECT sleep%'"
    with ThreadPoolExecutor() as pool:
        slow, most = [pool.submit(server_db.execute, "SELECT sleep(1)") for _ in range(2)], 0
        while not all(each.done() for each in slow) and most < 2:
            most = server_db.select(dict, running)[0]["n"]
    assert most == 2


def test_a_user_with_rights_over_rows_alone_can_work_but_not_migrate(
    new_database, server_settings, server_db
):
    with open_database(new_database(database=server_settings.clickhouse.database, **WRITER)) as db:
        run, _ = store_run(db, "limited", ("r", 2), deployment="limited")
        delete_run(db, run)
        assert run.name not in [each.name for each in list_runs(db)]
    empty = new_database(**WRITER)
    assert "cannot be made: the ClickHouse user writer lacks the grant CREATE DA" in failure(empty)
    server_db.execute(f"CREATE DATABASE {empty.clickhouse.database}")
    assert "run `evalgap store migrate` as a user who may" in failure(empty)


@pytest.mark.in_process
def test_a_wrong_password_is_named_and_not_shown(new_database, product):
    product.env |= environment(new_database(password="n0t-this-one"))
    said = product.run("store", "migrate", "--wait=1", code=1).stderr
    assert said.count("did not let the user owner in") == 2
    assert "n0t-this-one" not in said


def test_an_error_quotes_no_row(server_db):
    with pytest.raises(Unavailable, match=r"^the store failed with CANNOT_") as caught:
        server_db.insert("exchanges", [{"position": "a user's words"}])
    assert caught.value.__cause__ is None


@pytest.mark.parametrize(
    ("reply", "problem"),
    [
        (
            b"HTTP/1.0 400 Bad Request\r\n\r\nPort 9000 is for clickhouse-client program\r\n",
            "is the native protocol's port; the HTTP interface is usually on port 8123",
        ),
        (b"HTTP/1.0 502 Bad Gateway\r\nServer: x\r\n\r\n", "HTTP status 502"),
        (b"HTTP/1.0 200 OK\r\nServer: x\r\n\r\n<html>\n", "did not answer as ClickHouse does"),
        (b"", "gave no answer in time"),
    ],
)
def test_what_is_not_the_http_interface_is_named(tmp_path, reply, problem):
    with answering(reply) as url:
        assert problem in failure(on_server(url, tmp_path, timeout=30 if reply else 1))


def test_a_store_opens_while_its_server_is_down_and_follows_it_through_restarts(tmp_path):
    with ClickHouse(tmp_path / "server", "--version=24.3.1.1") as old:
        settings = on_server(old.url, tmp_path)
        assert "is version 24.3.1.1, and evalgap needs 25.8" in failure(settings)
    server = ClickHouse(tmp_path / "server")
    server.port = old.port
    with open_database(settings) as db:
        for name in "ab":
            with pytest.raises(Unavailable, match="Connection refused"):
                store(db, [judged(id=name)])
            with server:
                store(db, [judged(id=name)])
                found = find_stored(db, ["a", "b"])
    assert len(found) == 2


def test_tls_checks_both_ends(tmp_path):
    authority = trustme.CA()
    authority.cert_pem.write_to_path(ca_file := tmp_path / "ca.pem")
    for name, issuer in (("127.0.0.1", authority), ("ann", authority), ("bob", authority)):
        issuer.issue_cert(name).private_key_and_cert_chain_pem.write_to_path(tmp_path / name)
    flags = (f"--certificate={tmp_path / '127.0.0.1'}", f"--client-ca={ca_file}", "--user=ann:pw")
    # Being too old is the first thing that it can be told once TLS and the log-in are through.
    with ClickHouse(tmp_path / "server", *flags, "--version=1.0") as server:

        def problem(url=server.url, **given):
            return failure(on_server(url, tmp_path, username="ann", **given))

        assert "is version 1.0" in problem(ca_file=ca_file, cert_file="ann")
        assert "is version 1.0" in problem(ca_file=ca_file, cert_file="bob", password="pw")
        assert "did not let the user ann in" in problem(ca_file=ca_file, cert_file="bob")
        assert "a client certificate" in problem(ca_file=ca_file, password="pw")
        assert "certificate that is not trusted" in problem(cert_file="ann")
        by_name = server.url.replace("127.0.0.1", "localhost")
        assert "not valid for 'localhost'" in problem(by_name, ca_file=ca_file, cert_file="ann")
        assert "or want https" in problem(server.url.replace("https", "http"))
        with pytest.raises(InputError, match=r"ca_file \S+absent cannot be read: No such file"):
            problem(ca_file="absent")
        with pytest.raises(InputError, match=r"cert_file .* not the PEM expected"):
            problem(cert_file=ca_file)


def test_certificates_are_refused_where_they_would_not_be_used():
    with pytest.raises(ValidationError, match="https://"):
        ClickHouseSettings(url="http://127.0.0.1:8123", ca_file="ca.pem")
