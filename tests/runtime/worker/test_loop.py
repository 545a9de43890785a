import gzip
import json
import time
from contextlib import closing
from unittest.mock import Mock

import pytest

from evalgap.analytics.exchanges.export import export_exchanges
from evalgap.analytics.store import open_database
from evalgap.analytics.store.deletion import finish_deleting
from evalgap.analytics.store.tables.tombstones import mark_forgotten
from evalgap.queue import ProxyCounts, Spool, pack
from evalgap.records import Capture, Judgement, Unavailable, Verdict
from evalgap.records.times import EPOCH
from evalgap.runtime.worker.loop import Worker
from evalgap.settings import Settings
from evalgap.settings.data_dir import DataDir

ROOMY = 10**9


class Killed(BaseException):
    """Stands for kill -9: nothing in the worker handles it."""


class FickleCascade:
    """Never says the same twice, as an LLM judge may not."""

    judged_by = None

    def __init__(self):
        self.calls = 0

    def shares_of(self, *_):
        return {}

    async def judge(self, transcript, **_):
        self.calls += 1
        if transcript.messages[0].content == "a bug":
            raise KeyError("a bug")
        verdict = Verdict(rule="r", outcome="pass", stage="screen", code=f"call {self.calls}")
        return Judgement(instrument="i", evidence="judged", verdicts=(verdict,))


class Rig:
    def __init__(self, settings, spool, db):
        self.settings, self.spool, self.db, self.cascade = settings, spool, db, FickleCascade()

    def worker(self):
        return Worker(self.settings, self.spool, self.db, self.cascade)

    def spool_samples(self, *prompts, **fields):
        for prompt in prompts:
            body = {"model": "m", "messages": [{"role": "user", "content": prompt}]}
            request = json.dumps(body).encode()
            capture = Capture(id=prompt, time=time.time(), api="chat", request=request, **fields)
            self.spool.append([pack(capture)], ProxyCounts(), ROOMY)

    def stored(self):
        rows = export_exchanges(self.db, EPOCH)
        return [(row["id"], [verdict["code"] for verdict in row["verdicts"]]) for row in rows]


@pytest.fixture
def rig(tmp_path):
    settings = Settings(data_dir=tmp_path)
    with closing(Spool(DataDir(tmp_path).spool)) as spool, open_database(settings) as db:
        yield Rig(settings, spool, db)


def failing_at(table, error, insert):
    def failing(name, rows):
        if name == table:
            raise error
        insert(name, rows)

    return failing


@pytest.mark.parametrize("table", ["texts", "verdicts", "judgements", "exchanges"])
async def test_a_kill_between_any_two_inserts_loses_and_doubles_nothing(rig, monkeypatch, table):
    rig.spool_samples("a")
    with monkeypatch.context() as patch, pytest.raises(Killed):
        patch.setattr(rig.db, "insert", failing_at(table, Killed, rig.db.insert))
        await rig.worker().step()
    assert rig.spool.status().pending == 1
    await rig.worker().step()
    assert rig.stored() == [("a", ["call 2"])]
    assert rig.spool.status().stored == 1


async def test_a_sample_delivered_twice_keeps_its_first_verdicts(rig):
    for _ in range(2):
        rig.spool_samples("a")
        await rig.worker().step()
    assert rig.stored() == [("a", ["call 1"])]


async def test_an_outage_of_the_store_loses_nothing_and_pays_no_judge_twice(rig, monkeypatch):
    rig.spool_samples("a", "b")
    worker = rig.worker()
    with monkeypatch.context() as patch:
        patch.setattr(rig.db, "insert", failing_at("texts", Unavailable("down"), rig.db.insert))
        for _ in range(10):
            with pytest.raises(Unavailable):
                await worker.step()
    assert await worker.step() == 2
    assert rig.stored() == [("a", ["call 1"]), ("b", ["call 2"])]


async def test_a_sample_that_keeps_killing_the_worker_is_dropped_alone(rig):
    rig.spool_samples("poison", "innocent")
    for _ in range(6):
        rig.spool.take(10, ROOMY)
    while await rig.worker().step():
        pass
    assert rig.stored() == [("innocent", ["call 1"])]
    assert rig.spool.status().dropped_by_reason == {"poison": 1}


async def test_one_bad_sample_does_not_hold_up_the_rest(rig):
    rig.spool.append([b"garbage"], ProxyCounts(), ROOMY)
    rig.spool_samples("a bug", "fine")
    await rig.worker().step()
    assert [name for name, _ in rig.stored()] == ["fine"]
    assert rig.spool.status().dropped_by_reason == {"corrupt": 1, "internal_error": 1}


async def test_a_batch_is_bounded_by_its_size_once_decompressed(rig, monkeypatch):
    monkeypatch.setattr("evalgap.runtime.worker.loop._BATCH_BYTES", 5000)
    body = json.dumps({"messages": [{"role": "user", "content": "word " * 600}]}).encode()
    fields = {"api": "chat", "request": gzip.compress(body), "request_encoding": "gzip"}
    captures = [Capture(id=str(n), time=time.time(), **fields) for n in range(5)]
    rig.spool.append(list(map(pack, captures)), ProxyCounts(), ROOMY)
    sizes = []
    monkeypatch.setattr(
        "evalgap.runtime.worker.loop.write_exchanges", lambda _, batch, __: sizes.append(len(batch))
    )
    assert await rig.worker().step() == 5
    assert sizes == [2, 2, 1]


async def test_a_sample_keeps_its_probability_and_deployment(rig):
    rig.spool_samples("a", probability=0.125, deployment="support")
    await rig.worker().step()
    assert rig.db.select(dict, "SELECT deployment, p_proxy FROM verdicts") == [
        {"deployment": "support", "p_proxy": 0.125}
    ]


async def test_with_a_shared_store_a_deletion_stops_the_judge_and_undoes_a_late_write(
    rig, monkeypatch
):
    shared = {"clickhouse": {"url": "http://127.0.0.1:1"}, "hash_key": "k" * 64}
    rig.settings = Settings(data_dir=rig.settings.data_dir, **shared)
    rig.spool_samples("written")
    with monkeypatch.context() as patch, pytest.raises(Killed):
        patch.setattr(rig.spool, "settle", Mock(side_effect=Killed))
        await rig.worker().step()
    rig.spool_samples("waiting", "kept")
    mark_forgotten(rig.db, rig.settings, ["written", "waiting"])
    await rig.worker().step()
    finish_deleting(rig.db)
    assert (rig.stored(), rig.cascade.calls) == ([("kept", ["call 2"])], 2)
    assert rig.spool.status().dropped_by_reason == {"forgotten": 2}


async def test_a_replay_gives_up_a_sample_that_is_older_than_deletions_are_remembered(rig):
    rig.spool_samples("old")
    worker = Worker(rig.settings, rig.spool, rig.db, rig.cascade, not_before=time.time())
    rig.spool_samples("new")
    await worker.step()
    assert [name for name, _ in rig.stored()] == ["new"]
    assert rig.spool.status().dropped_by_reason == {"expired": 1}
