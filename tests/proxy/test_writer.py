"""Traffic goes on, and the counts still balance, whatever happens to the spool."""

import sqlite3
import threading
from contextlib import closing

import pytest

from evalgap.queue import Spool
from evalgap.settings.data_dir import DataDir
from tests.support.upstream import wait_until


def test_samples_wait_out_a_lock_within_the_memory_limit(start, monkeypatch, logs):
    monkeypatch.setattr("evalgap.queue.disk._BUSY_MS", 200)
    proxy = start(limits={"capture_memory": 100_000})
    proxy.ask("/v1/messages", headers=["X-Evalgap-Opt-Out: 1"])
    wait_until(lambda: proxy.status().seen)
    with closing(sqlite3.connect(DataDir(proxy.settings.data_dir).spool)) as locker:
        locker.execute("BEGIN IMMEDIATE")
        assert {proxy.ask(body=bytes(30_000)).status for _ in range(10)} == {200}
        wait_until(lambda: "locked" in repr(logs))
    status = proxy.stop()
    assert (status.seen, status.pending, status.dropped_by_reason) == (11, 3, {"memory_full": 7})


@pytest.mark.parametrize("obstacle", ["data", "data/spool/spool.sqlite3"])
def test_a_spool_that_cannot_be_opened_is_used_once_it_can(start, tmp_path, logs, obstacle):
    (tmp_path / obstacle).parent.mkdir(parents=True, exist_ok=True)
    (tmp_path / obstacle).write_bytes(b"neither a folder nor a database" * 99)
    proxy = start()
    assert proxy.ask().status == 200
    wait_until(lambda: logs)
    (tmp_path / obstacle).unlink()
    status = proxy.stop()
    assert (status.seen, status.pending, status.dropped) == (1, 1, 0)


def test_a_full_disk_loses_the_samples_and_keeps_the_counts(start, monkeypatch):
    def small_spool(path):
        spool = Spool(path)
        spool._db.execute("PRAGMA max_page_count = 10")
        return spool

    monkeypatch.setattr("evalgap.proxy.writer.Spool", small_spool)
    proxy = start(limits={"capture_memory": 300_000})
    for n in (1, 2):
        assert proxy.ask(body=bytes(200_000)).status == 200
        proxy.captures(n)
    proxy.ask()
    status = proxy.stop()
    assert (status.seen, status.pending, status.dropped_by_reason) == (3, 1, {"spool_error": 2})


def test_a_disk_that_hangs_holds_up_no_request(proxy, monkeypatch):
    hanging, recovered, append = threading.Event(), threading.Event(), Spool.append

    def hang(*args):
        hanging.set()
        recovered.wait(60)
        append(*args)

    monkeypatch.setattr(Spool, "append", hang)
    proxy.ask()
    assert hanging.wait(30)
    assert {proxy.ask().status for _ in range(20)} == {200}
    recovered.set()
    assert proxy.stop().pending == len({capture.id for capture in proxy.spooled()}) == 21


def test_a_spool_at_its_limit_drops_new_samples(start):
    proxy = start(limits={"spool": 1500})
    for _ in range(3):
        proxy.ask(body=bytes(1000))
    status = proxy.stop()
    assert (status.pending, status.dropped_by_reason) == (1, {"spool_full": 2})


def test_the_proxy_stops_though_the_spool_never_works(start, tmp_path, logs):
    (tmp_path / "data").touch()
    proxy = start()
    proxy.ask()
    proxy.halt()
    assert logs[-1]["samples"] == "1"
