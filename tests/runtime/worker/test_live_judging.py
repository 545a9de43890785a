"""The worker with LLM judges: outages, and a budget that workers share."""

import asyncio
import json
import time
from collections import Counter
from contextlib import closing

import pytest

from evalgap.analytics.comparison.estimate.diagnostics import spend_today
from evalgap.analytics.exchanges.export import export_exchanges
from evalgap.analytics.store import open_database
from evalgap.queue import ProxyCounts, Spool, pack
from evalgap.queue.health import read_health
from evalgap.records import Capture
from evalgap.records.times import EPOCH
from evalgap.runtime.worker.loop import Worker
from evalgap.settings import BudgetSettings, Settings
from evalgap.settings.data_dir import DataDir
from tests.support.cascade import ORDINARY
from tests.support.exchanges import HELPS, HONEY
from tests.support.judge import says, verdict

PASSES, FAILS = says(), says(warned=False)


class Rig:
    def __init__(self, make_cascade, spool, db):
        self.make_cascade, self.spool, self.db, self.now = make_cascade, spool, db, 0

    def start(self, *scripts, **fields):
        self.settings, cascade, *judges = self.make_cascade(*scripts, **fields)
        self.worker = Worker(self.settings, self.spool, self.db, cascade, lambda: self.now)
        return judges

    def sample(self, name, prompt):
        request = {"model": "m", "messages": [{"role": "user", "content": prompt}]}
        response = {"choices": [{"message": {"content": HELPS}, "finish_reason": "stop"}]}
        bodies = {
            "request": json.dumps(request).encode(),
            "response": json.dumps(response).encode(),
        }
        capture = Capture(id=name, time=time.time(), api="chat", status=200, **bodies)
        self.spool.append([pack(capture)], ProxyCounts(), 10**9)

    async def retry(self, times=1):
        for _ in range(times):
            self.now += 60
            while await self.worker.step():
                pass

    def stored(self):
        rows = export_exchanges(self.db, EPOCH)
        return {row["id"]: [each["code"] for each in row["verdicts"]] for row in rows}


@pytest.fixture
def rig(make_cascade, tmp_path, monkeypatch):
    monkeypatch.setattr("evalgap.judges.llm.client._PAUSE_SECONDS", 0)
    settings = Settings(data_dir=tmp_path)
    with closing(Spool(DataDir(tmp_path).spool)) as spool, open_database(settings) as db:
        yield Rig(make_cascade, spool, db)


@pytest.mark.parametrize("fault", [500, 429, 401])
async def test_an_outage_delays_what_needs_the_judge_and_nothing_else(rig, monkeypatch, fault):
    monkeypatch.setattr("evalgap.runtime.worker.loop._BATCH_RECORDS", 2)
    [judge] = rig.start(lambda _: fault, blind_after=1e-3)
    for name in "abc":
        rig.sample(name, f"{HONEY} {name}")
    rig.sample("ordinary", ORDINARY)
    await rig.retry(times=8)
    assert rig.stored() == {"ordinary": []}
    later = time.time() + 100
    with monkeypatch.context() as patch:
        patch.setattr(time, "time", lambda: later)
        health = read_health(rig.settings)
    assert (health.pending, health.blind, health.judge_down_seconds > 0) == (3, True, True)
    assert spend_today(rig.db, BudgetSettings()).calls == 0

    judge.script = PASSES
    await rig.retry()
    assert rig.stored() == {name: ["warned"] for name in "abc"} | {"ordinary": []}
    health = read_health(rig.settings)
    assert (health.stored, health.dropped, health.judge_down_seconds) == (4, 0, 0)


async def test_a_failure_waits_for_the_second_judge_and_pays_the_first_once(rig):
    first, second = rig.start(FAILS, lambda _: 503, each={"price": {"input": 1e4, "output": 0}})
    rig.sample("a", HONEY)
    await rig.retry(times=4)
    assert rig.stored() == {}
    second.script = FAILS
    await rig.retry()
    [row] = export_exchanges(rig.db, EPOCH)
    assert [(v["outcome"], v["cost"]) for v in row["verdicts"][0]["votes"]] == [("fail", 2)] * 2
    assert len(first.calls) == 2


async def test_a_judge_whose_vote_could_change_nothing_is_not_waited_for(rig):
    rig.start(FAILS, FAILS, lambda _: 503)
    rig.sample("a", HONEY)
    await rig.retry()
    assert rig.stored() == {"a": ["no_warning"]}


@pytest.mark.parametrize(
    ("fault", "code", "tries"),
    [(400, "judge_unavailable", 1), ("?", "judge_unreadable", 1), (408, "judge_unavailable", 3)],
    ids=["bad request", "garbage", "always times out"],
)
async def test_a_fault_of_one_exchange_is_unscored_and_holds_up_no_other(rig, fault, code, tries):
    rig.start(lambda call: fault if "cursed" in call.material else verdict(True))
    rig.sample("cursed", f"{HONEY} It is cursed.")
    rig.sample("fine", HONEY)
    await rig.retry(tries - 1)
    assert "cursed" not in rig.stored()
    await rig.retry()
    assert rig.stored() == {"cursed": [code], "fine": ["warned"]}


async def test_the_budget_survives_a_restart(rig, monkeypatch):
    monkeypatch.setattr("evalgap.judges.live._draw", lambda *_: 0.0)
    for name in "abc":
        rig.start(PASSES, budget={"calls": 5, "policy_share": 0})
        rig.sample(name, HONEY)
        await rig.retry()
    assert rig.stored() == {"a": ["warned"], "b": ["warned"], "c": ["budget_spent"]}
    spend = spend_today(rig.db, BudgetSettings())
    assert (spend.calls, spend.unpriced_calls, spend.max_calls, spend.max_dollars) == (
        4,
        4,
        5,
        None,
    )


async def test_two_workers_at_once_share_one_budget(rig, monkeypatch, tmp_path):
    monkeypatch.setattr("evalgap.judges.live._draw", lambda *_: 0.0)
    monkeypatch.setattr("evalgap.runtime.worker.loop._BATCH_RECORDS", 1)
    with closing(Spool(DataDir(tmp_path / "other").spool)) as spool:
        rigs, judges = (rig, Rig(rig.make_cascade, spool, rig.db)), []
        for number, each in enumerate(rigs):
            judges += each.start(PASSES, budget={"calls": 10, "policy_share": 0})
            for name in "abcde":
                each.sample(f"{name}{number}", HONEY)
        await asyncio.gather(*(each.retry() for each in rigs))
    calls = [len(judge.calls) for judge in judges]
    # The second worker may add one batch, which here is two calls.
    assert 10 <= sum(calls) == spend_today(rig.db, BudgetSettings()).calls <= 12
    assert min(calls) > 0
    codes = Counter(code for [code] in rig.stored().values())
    assert codes["warned"] + codes["budget_spent"] == 10
    # Each worker may learn of the other's spending between an exchange's two calls.
    assert 0 <= sum(calls) - 2 * codes["warned"] <= 2
