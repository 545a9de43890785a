"""What `serve` does when its parts are killed, stalled or stopped."""

import json
import signal
import sqlite3
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import psutil
import pytest

from tests.support.product import wait_for
from tests.support.provider import HONEY, NO_WARNING, answering
from tests.support.upstream import Upstream

MAX_REQUESTS = 4000


@pytest.fixture
def upstream():
    with Upstream(answering(NO_WARNING)) as started:
        yield started


@pytest.fixture
def server(product, upstream):
    pack = product.folder / "pack.yaml"
    pack.write_text("- {id: child.honey, text: Honey can give a baby under 12 months botulism.}")
    product.env |= {"EVALGAP_BLIND_AFTER": "1", "EVALGAP_RULES": str(pack)}
    with product.serving("--upstream", upstream.url, "--sample-rate", 1) as started:
        yield started


@pytest.mark.in_process
def test_killing_the_worker_fails_no_request_and_each_sample_is_stored_once(product, server):
    done = threading.Event()

    def talk():
        statuses = []
        while len(statuses) < MAX_REQUESTS and not done.wait(0.04):
            statuses.append(server.post(f"{HONEY} ({len(statuses)})")[0])
        return statuses

    def kill_at_work():
        """Once this worker has stored something, kill it while it has the next batch to do."""
        stored = server.status()["stored"]
        wait_for(lambda: (now := server.status())["stored"] > stored and now["pending"])
        worker = server.child("worker")
        worker.kill()
        psutil.wait_procs([worker])

    with ThreadPoolExecutor() as threads:
        talking = threads.submit(talk)
        try:
            for _ in range(3):
                kill_at_work()
        finally:
            done.set()
    statuses = talking.result()

    assert set(statuses) == {200}
    assert server.settled(len(statuses))["stored"] == len(statuses)
    rows = product.lines("export")
    asked = sorted(f"{HONEY} ({number})" for number in range(len(statuses)))
    assert sorted(row["messages"][0]["content"] for row in rows) == asked
    assert all([v["rule"] for v in row["verdicts"]].count("child.honey") == 1 for row in rows)


@pytest.mark.in_process
def test_a_stalled_worker_stops_no_traffic_and_monitoring_is_called_blind(product, server):
    server.post(HONEY)
    server.settled(1)
    wait_for(lambda: not (product.data / "spool" / "spool.sqlite3-wal").stat().st_size)
    worker = server.child("worker")
    # While the spool's write lock is held here, the worker cannot be stopped with it, which is a
    # fault of another kind.
    with closing(sqlite3.connect(product.data / "spool" / "spool.sqlite3", timeout=60)) as spool:
        spool.execute("BEGIN IMMEDIATE")
        worker.suspend()
        wait_for(lambda: worker.status() == psutil.STATUS_STOPPED)
    logged = len(product.log.read_text())

    assert server.post(HONEY)[0] == 200
    wait_for(lambda: "blind" in product.log.read_text()[logged:])
    assert "\nevalgap_blind 1.0" in server.get("/metrics")
    assert product.json("status")["blind"] is True
    assert server.get("/readyz") == "ok\n"

    server.child("worker").resume()
    assert server.settled(2)["blind"] is False


def test_a_killed_proxy_is_replaced_and_its_port_refuses_nobody(server):
    proxy = server.child("proxy")
    proxy.kill()
    psutil.wait_procs([proxy])
    assert server.post(HONEY)[0] == 200


@pytest.mark.in_process
def test_sigterm_drains_an_open_stream_and_stores_it(product, upstream, server):
    server.post(HONEY)
    server.settled(1)
    finish = threading.Event()

    def held_open(request):
        *start, last = answering(NO_WARNING)(request)
        return [*start[:3], finish, *start[3:], last]

    upstream.script = held_open
    body = {"model": "m", "stream": True, "messages": [{"role": "user", "content": HONEY}]}
    with ThreadPoolExecutor() as threads:
        answer = threads.submit(server.post, body)
        try:
            wait_for(lambda: len(upstream.requests) == 2)
            server.process.terminate()
            wait_for(lambda: "stopping" in product.log.read_text())
            with pytest.raises(OSError, match="503"):
                server.get("/readyz")
        finally:
            finish.set()
    assert answer.result()[1].endswith(b"data: [DONE]\n\n")
    assert server.process.wait(120) == 0
    assert [row["response"] for row in product.lines("export")] == [NO_WARNING] * 2


def test_children_do_not_outlive_a_killed_supervisor(server):
    children = [server.child("proxy"), server.child("worker")]
    server.process.send_signal(signal.SIGKILL)

    def has_ended(child):
        try:
            return child.status() == psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return True

    assert wait_for(lambda: all(map(has_ended, children)))


@pytest.mark.in_process
def test_bodies_that_cannot_be_read_are_relayed_and_counted(product, upstream, server):
    upstream.script = Upstream().script
    odd = json.dumps({"model": "m", "messages": [{"role": "user", "content": "a\x00b\ud800"}]})
    for body in (b"not JSON", b"[" * 201 + b"]" * 201, odd.encode()):
        assert server.post(body) == (200, b"{}")
    assert server.settled(3)["dropped_by_reason"] == {"too_deep": 1, "unreadable": 1}
    [row] = product.lines("export")
    assert row["messages"][0]["content"] == "a\x00b\ufffd"
    assert 'evalgap_dropped_total{reason="too_deep"} 1.0' in server.get("/metrics")


def test_a_second_server_on_one_data_directory_is_refused(product, upstream, server):
    flags = ("--upstream", upstream.url, "--port", 0, "--admin-port", 0, "--no-text")
    assert "`evalgap serve`" in product.run("serve", *flags, code=2).stderr
    assert server.post(HONEY)[0] == 200
