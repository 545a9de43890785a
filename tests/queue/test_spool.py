import asyncio
import sqlite3
import stat
from collections import Counter
from contextlib import closing
from types import SimpleNamespace

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st

from evalgap.queue import ProxyCounts, Spool, pack, unpack
from evalgap.queue.spool import expire_samples
from evalgap.records import Capture, Unavailable, Unreadable
from evalgap.settings import Settings
from evalgap.settings.data_dir import DataDir
from tests.support.product import files_holding

ROOMY = 10**9


@pytest.fixture
def path(tmp_path):
    return tmp_path / "spool.sqlite3"


@pytest.fixture
def spool(path):
    with closing(Spool(path)) as opened:
        yield opened


def payloads(deliveries):
    return [delivery.payload for delivery in deliveries]


def test_records_come_out_oldest_first_until_they_are_settled(spool, path):
    spool.append([b"a", b"b", b"c"], ProxyCounts(), ROOMY)
    first, second = spool.take(2, ROOMY)
    spool.settle([first.id], {})
    with closing(Spool(path)) as reopened:
        again = reopened.take(10, ROOMY)
    assert [(d.payload, d.attempts) for d in again] == [(b"b", 1), (b"c", 0)]
    assert again[0].id == second.id


def test_a_full_spool_drops_new_samples_and_takes_more_once_there_is_room(spool):
    spool.append([b"x" * 60, b"y" * 60, b"z" * 40], ProxyCounts(), 100)
    assert spool.status().dropped_by_reason == {"spool_full": 1}
    taken = spool.take(10, ROOMY)
    assert payloads(taken) == [b"x" * 60, b"z" * 40]
    spool.settle([taken[0].id], {})
    spool.append([b"w" * 60], ProxyCounts(), 100)
    assert (spool.status().pending, spool.status().pending_bytes) == (2, 100)


def test_settled_bodies_are_erased_from_every_file(spool, path):
    secret = "the text of a private conversation"
    spool.append([b"the first use makes the last tables"], ProxyCounts(), ROOMY)
    spool.settle([delivery.id for delivery in spool.take(10, ROOMY)], {})
    assert spool.erase()
    empty = path.stat().st_size
    spool.append([secret.encode() * n for n in (1, 50, 50_000)], ProxyCounts(), ROOMY)
    assert files_holding(path.parent, secret)
    spool.settle([delivery.id for delivery in spool.take(10, ROOMY)], {})
    assert spool.erase()
    assert files_holding(path.parent, secret) == []
    assert path.stat().st_size == empty < 300_000


def test_the_log_stays_small_while_nothing_is_taken(spool, path):
    for _ in range(20):
        spool.append([bytes(1_000_000)], ProxyCounts(), ROOMY)
    assert path.with_name(f"{path.name}-wal").stat().st_size < 7_000_000


def test_its_files_are_private(spool, path):
    spool.append([b"a"], ProxyCounts(), ROOMY)
    assert {stat.S_IMODE(file.stat().st_mode) for file in path.parent.iterdir()} == {0o600}


@given(st.lists(st.tuples(st.sampled_from("astd"), st.integers(0, 4)), max_size=12))
def test_the_counts_balance_whatever_happens(tmp_path_factory, steps):
    with closing(Spool(tmp_path_factory.mktemp("counts") / "spool")) as spool:
        offered, held = 0, []
        for step, n in steps:
            if step == "a":
                spool.append([b"12345"] * n, ProxyCounts(dropped=Counter(too_large=1)), 30)
                offered += n + 1
            elif step == "t":
                held += [delivery.id for delivery in spool.take(n, ROOMY)]
            elif step == "s":
                spool.settle(held[:n], {})
            else:
                spool.settle([], dict.fromkeys(held[-n:], "unreadable"))
            status = spool.status()
            assert offered == status.sampled == status.stored + status.pending + status.dropped
            assert status.pending_bytes == 5 * status.pending <= 30


def test_a_damaged_or_newer_spool_is_named_and_left_alone(path):
    path.write_bytes(b"not a database " * 100)
    with pytest.raises(Unavailable, match="not a database"):
        Spool(path)
    path.unlink()
    with closing(sqlite3.connect(path)) as db:
        db.execute("PRAGMA user_version = 2")
    with pytest.raises(Unavailable, match="newer evalgap"):
        Spool(path)


def test_a_record_of_format_1_opens():
    capture = Capture(id="x", time=1.5, api="chat", request=b"{}", probability=0.25)
    stored = bytes.fromhex(
        "9301a76361707475726585a26964a178a474696d65cb3ff8000000000000a3617069a463686174"
        "ab70726f626162696c697479cb3fd0000000000000a772657175657374c4027b7d"
    )
    assert unpack(stored) == unpack(pack(capture)) == capture


def test_only_what_an_older_release_would_misread_is_of_format_2():
    captures = [Capture(id="x", time=1.5, api="chat", run=run) for run in ("", "v1")]
    assert [msgspec.msgpack.decode(pack(capture))[0] for capture in captures] == [1, 2]
    assert [unpack(pack(capture)) for capture in captures] == captures


def test_a_posted_record_of_format_2_opens():
    said = {"messages": [{"role": "user", "content": "Hi"}], "choices": [{"text": "Hello"}]}
    fields = {"id": "x", "received": 1.5, "time": "2026-01-01T00:00:00Z", "source": "eval"}
    fields |= {"deployment": "m", "transcript": said, "run": "v1", "passed": False}
    posted = unpack(msgspec.msgpack.encode((2, "posted", fields)))
    assert (posted.run, posted.passed, posted.transcript.choices[0].text) == ("v1", False, "Hello")


def test_only_the_latest_posted_ids_are_remembered(tmp_path, monkeypatch):
    monkeypatch.setattr("evalgap.queue.spool._RECEIPTS_KEPT", 2)
    with closing(Spool(tmp_path / "spool.sqlite3")) as spool:
        queued = [spool.post({name: b"x"}, 100, lasting=True) for name in "abbcba"]
    assert queued == [1, 1, 0, 1, 0, 1]


def test_a_record_of_a_later_format_waits_and_a_corrupt_one_is_dropped():
    with pytest.raises(Unavailable, match="format 3"):
        unpack(msgspec.msgpack.encode((3, "capture", {})))
    with pytest.raises(Unreadable, match="corrupt"):
        unpack(b"\x93\x01")


def set_clock(monkeypatch, seconds):
    monkeypatch.setattr("evalgap.queue.spool.time", SimpleNamespace(time=lambda: seconds))


def test_a_stall_shows_after_the_clock_was_a_day_ahead(spool, monkeypatch):
    set_clock(monkeypatch, 2_000_000 + 86_400)
    spool.append([b"a", b"b"], ProxyCounts(), ROOMY)
    spool.settle([spool.take(1, ROOMY)[0].id], {})
    spool.note_judge(down=True)
    set_clock(monkeypatch, 2_000_000)
    spool.append([], ProxyCounts(seen=1), ROOMY)
    set_clock(monkeypatch, 2_000_600)
    assert msgspec.structs.astuple(spool.waits()) == (600, 600, 600)


async def test_a_sample_goes_with_its_texts_retention_once_it_has_had_its_turn(
    tmp_path, monkeypatch
):
    settings, path = (
        Settings(data_dir=tmp_path, retention={"text_days": 2}),
        DataDir(tmp_path).spool,
    )
    pending = []

    async def ten_minutes_pass(_):
        pending.append(spool.status().pending)
        if len(pending) == 3:
            raise asyncio.CancelledError

    monkeypatch.setattr(asyncio, "sleep", ten_minutes_pass)
    with closing(Spool(path)) as spool:
        for day, text in enumerate([b"the old text", b"the new text"]):
            set_clock(monkeypatch, day * 86_400)
            spool.append([text], ProxyCounts(), ROOMY)
        set_clock(monkeypatch, 2.5 * 86_400)
        with pytest.raises(asyncio.CancelledError):
            await expire_samples(settings)
        assert (pending, spool.status().dropped_by_reason) == ([2, 1, 1], {"expired": 1})
        assert files_holding(tmp_path, "the old text") == []
