"""The spool on a tmpfs that is really full. `test_full_disk.py` runs these."""

import json
import os
import random
import shutil
import sqlite3
import subprocess
import time
from collections import Counter
from contextlib import closing, suppress

import pytest

from evalgap.analytics.store import open_database
from evalgap.analytics.store.deletion import delete_rows, finish_deleting
from evalgap.queue import ProxyCounts, Spool, SpoolFull, pack
from evalgap.records import Capture, Unavailable
from evalgap.settings import Settings
from evalgap.settings.data_dir import DataDir
from tests.support.faults import PACK
from tests.support.product import Product, files_holding, wait_for
from tests.support.provider import NO_WARNING, answering
from tests.support.upstream import Upstream

MIB = 2**20
ROOMY = 10**12


@pytest.fixture
def mount(tmp_path):
    """Returns a function that makes the data directory a disk of so many MiB."""
    folder = tmp_path / "data"
    folder.mkdir()

    def mount(size):
        subprocess.run(["mount", "-t", "tmpfs", f"-osize={size}m", "small", folder], check=True)
        DataDir(folder).hash_key()
        return DataDir(folder).spool

    yield mount
    subprocess.run(["umount", "--lazy", folder], check=True)


def free(path):
    return shutil.disk_usage(path.parent).free


def fill(path):
    """As another program would. Returns the file that it wrote."""
    filler = path.parents[1] / "filler"
    with pytest.raises(OSError, match="No space"), filler.open("ab", buffering=0) as file:
        while True:
            file.write(bytes(MIB))
    return filler


def fill_as_the_last_release_did(path, payloads, batch):
    """It wrote until the disk refused, and kept no reserve. Returns the payloads that it took."""
    Spool(path).close()
    taken = []
    with closing(sqlite3.connect(path)) as db, suppress(sqlite3.OperationalError):
        db.execute("PRAGMA wal_autocheckpoint = 128")
        while part := [next(payloads) for _ in range(batch)]:
            with db:
                for payload in part:
                    new = "INSERT INTO records (time, size) VALUES (?, ?)"
                    record = db.execute(new, (time.time(), len(payload))).lastrowid
                    db.execute("INSERT INTO payloads VALUES (?, ?)", (record, payload))
                counts = dict.fromkeys(("seen", "sampled", "pending"), len(taken) + batch)
                counts["pending_bytes"] = sum(map(len, taken + part))
                db.executemany("REPLACE INTO counters VALUES (?, ?)", counts.items())
            taken += part
    fill(path)
    with closing(sqlite3.connect(path)) as db, pytest.raises(sqlite3.OperationalError):
        db.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    return taken


def bodies(size):
    noise = random.Random(size)
    while True:
        yield b"private" + noise.randbytes(size)


def drain(spool):
    drained = []
    while batch := spool.take(128, 16 * MIB):
        drained += [delivery.payload for delivery in batch]
        spool.settle([delivery.id for delivery in batch], {})
        assert spool.erase()
    return drained


def balanced(spool):
    status = spool.status()
    assert status.sampled == status.stored + status.pending + status.dropped
    return status


@pytest.mark.parametrize(("disk", "size", "batch"), [(4, 900, 50), (16, 70_000, 3), (64, MIB, 9)])
def test_a_backlog_leaves_as_much_room_as_it_takes(mount, disk, size, batch):
    path, made = mount(disk), bodies(size)
    with closing(Spool(path)) as spool:
        while not spool.status().dropped:
            spool.append([next(made) for _ in range(batch)], ProxyCounts(), ROOMY)
        with pytest.raises(SpoolFull, match="disk is full"):
            spool.post({"id": bytes(disk * MIB // 8)}, ROOMY, lasting=True)
        full = balanced(spool)
        assert list(full.dropped_by_reason) == ["disk_full"]
        assert free(path) >= full.pending_bytes > disk * MIB // 5
        assert len(drain(spool)) == full.pending
        spool.append([next(made)], ProxyCounts(), ROOMY)
        assert (balanced(spool).pending, balanced(spool).dropped) == (1, full.dropped)


@pytest.mark.parametrize("size", [900, 70_000, 6 * MIB])
def test_a_disk_that_another_program_keeps_full_still_counts_forgets_and_drains(mount, size):
    path, made = mount(32), bodies(size)
    queued = [next(made) for _ in range(7 * MIB // size)]
    with closing(Spool(path)) as spool:
        spool.append(queued, ProxyCounts(), ROOMY)
    filler = fill(path)
    with closing(Spool(path)) as spool:
        for _ in range(100):
            spool.append([b"late"], ProxyCounts(seen=1, errors=Counter(no_route=1)), ROOMY)
            fill(path)
        assert balanced(spool).dropped_by_reason == {"disk_full": 100}

        spool.make_room()
        spool.forget(dict.fromkeys(range(1, len(queued) + 1, 2), "forgotten"))
        assert spool.erase()
        assert files_holding(path.parent, "private") == [path] * (len(queued) > 1)
        assert queued[0][:100] not in path.read_bytes()
        assert drain(spool) == queued[1::2]
        assert files_holding(path.parent, "private") == []

        filler.unlink()
        spool.append([b"after"], ProxyCounts(), ROOMY)
        assert balanced(spool).pending == 1
    assert (path.parent / "reserve").stat().st_size == 4 * MIB


@pytest.mark.parametrize(("size", "batch"), [(900, 40), (70_000, 1), (300_000, 3)])
def test_a_spool_that_the_last_release_left_full_drains_whole(mount, size, batch):
    path = mount(14)
    queued = fill_as_the_last_release_did(path, bodies(size), batch)
    with closing(Spool(path)) as spool:
        assert sorted(drain(spool)) == sorted(queued)
        assert balanced(spool).stored == len(queued)
    assert free(path) > 13 * MIB


def test_a_recovery_that_is_cut_short_is_finished_by_the_next(mount, monkeypatch):
    path, fsync, calls = mount(14), os.fsync, Counter()
    queued = fill_as_the_last_release_did(path, bodies(70_000), 1)

    def fail_now_and_then(file):
        calls["fsync"] += 1
        if calls["fsync"] % 7 == 0:
            raise OSError
        fsync(file)

    monkeypatch.setattr(os, "fsync", fail_now_and_then)
    while not calls["opened"]:
        with suppress(Unavailable), closing(Spool(path)) as spool:
            calls["opened"] += 1
            assert [payload for _, payload in spool.peek()] == queued
    assert calls["fsync"] > 14
    with closing(sqlite3.connect(path)) as db:
        assert db.execute("PRAGMA integrity_check").fetchall() == [("ok",)]


def test_where_that_release_left_the_store_no_room_the_newest_samples_make_it(mount):
    path = mount(14)
    queued = fill_as_the_last_release_did(path, bodies(300_000), 3)
    with closing(Spool(path)) as spool:
        filler = fill(path)
        os.truncate(filler, filler.stat().st_size - MIB)
        spool.make_room()
        assert 3 * MIB <= free(path) < 4 * MIB
        dropped = balanced(spool).dropped_by_reason["disk_full"]
        # Only once, or a program that takes all the room it finds would take the whole spool.
        fill(path)
        spool.make_room()
        assert [payload for _, payload in spool.peek()] == queued[:-dropped]


def request(user, number):
    """It is long, and little of it is text to judge or store."""
    asked = [{"role": "user", "content": f"Question {number} from the secret-of-{user}"}]
    return {"model": "m", "user": user, "messages": asked, "padding": "x" * 200_000}


def captures():
    for number in range(10**6):
        body = json.dumps(request("ann" if number % 5 else "bob", number)).encode()
        yield pack(Capture(id=f"c{number}", time=time.time(), api="chat", request=body))


def test_serve_recovers_from_the_last_release_and_then_from_another_program(mount, tmp_path):
    path, product = mount(48), Product(tmp_path)
    (tmp_path / "pack.yaml").write_text(PACK)
    product.run("gap")
    queued = len(fill_as_the_last_release_did(path, captures(), 2))

    with (
        Upstream(answering(NO_WARNING)) as upstream,
        product.serving(
            f"--upstream={upstream.url}", "--sample-rate=1", "--rules=pack.yaml"
        ) as serving,
    ):
        status = serving.settled(queued)
        assert status["stored"] > 0.9 * queued
        assert set(status["dropped_by_reason"]) <= {"disk_full"}

        assert serving.post(request("ann", -1))[0] == 200
        before = serving.settled(queued + 1)
        assert before["stored"] == status["stored"] + 1
        filler = fill(path)
        assert {serving.post(request("ann", -n))[0] for n in range(2, 12)} == {200}
        wait_for(lambda: serving.status()["dropped"] == before["dropped"] + 10)

        fill(path)
        assert product.json("forget", "--user=bob")["exchanges"] > queued // 6
        filler.unlink()
        assert serving.post(request("ann", -12))[0] == 200
        assert serving.settled(queued + 12)["stored"] == before["stored"] + 1
    assert "secret-of-bob" not in (rows := product.all_rows())
    assert "secret-of-ann" in rows


def test_forget_is_the_first_command_after_the_last_release_filled_the_disk(mount, tmp_path):
    path, product = mount(32), Product(tmp_path)
    queued = len(fill_as_the_last_release_did(path, captures(), 2))
    assert product.json("forget", "--user=bob")["pending"] > queued // 6
    assert files_holding(product.data, "secret-of-bob") == []
    with closing(Spool(path)) as spool:
        assert balanced(spool).pending > 0.7 * queued


def test_a_deletion_with_no_room_to_rewrite_its_file_says_so_at_once(mount, tmp_path):
    path, settings = mount(32), Settings(data_dir=tmp_path / "data")
    with open_database(settings) as db:
        db.execute("""INSERT INTO texts (exchange, messages, expires)
            SELECT toString(number), randomString(10000), now() + 9000 FROM numbers(1000)""")
        filler = fill(path)
        os.truncate(filler, filler.stat().st_size - 4 * MIB)
        delete_rows(db, ["5"])
        with pytest.raises(Unavailable, match="needs 11 MiB of free disk"):
            finish_deleting(db, ["5"])
        filler.unlink()
        finish_deleting(db, ["5"])
        assert db.select(dict, "SELECT count() AS n FROM texts") == [{"n": 999}]
