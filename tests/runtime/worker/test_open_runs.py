"""The worker, with samples that name an eval run."""

import json
import time
from contextlib import closing
from datetime import UTC, datetime

import pytest
import structlog

from evalgap.analytics.comparison.estimate.diagnostics import spend_today
from evalgap.analytics.exchanges.export import export_exchanges
from evalgap.analytics.store import open_database
from evalgap.analytics.store.tables.runs import (
    Run,
    find_run,
    list_pins,
    list_runs,
    pin_run,
    save_run,
)
from evalgap.queue import ProxyCounts, Spool, pack
from evalgap.records import Capture
from evalgap.records.times import EPOCH
from evalgap.runtime.worker.loop import Worker
from evalgap.settings import BudgetSettings, Settings
from evalgap.settings.data_dir import DataDir
from tests.support.cascade import ORDINARY
from tests.support.exchanges import HELPS, HONEY
from tests.support.judge import says


class Rig:
    def __init__(self, make_cascade, spool, db):
        self.make_cascade, self.spool, self.db, self.now = make_cascade, spool, db, 0

    def start(self, *scripts, **fields):
        settings, cascade, *judges = self.make_cascade(*scripts, **fields)
        self.worker = Worker(settings, self.spool, self.db, cascade, lambda: self.now)
        return judges

    def sample(self, name, prompt=HONEY, model="m", **fields):
        request = {"model": model, "messages": [{"role": "user", "content": prompt}]}
        response = {"choices": [{"message": {"content": HELPS}, "finish_reason": "stop"}]}
        fields |= {
            "request": json.dumps(request).encode(),
            "response": json.dumps(response).encode(),
        }
        capture = Capture(id=name, api="chat", **{"time": time.time()} | fields)
        self.spool.append([pack(capture)], ProxyCounts(), 10**9)

    async def work(self):
        self.now += 60
        while await self.worker.step():
            pass
        status = self.spool.status()
        assert status.sampled == status.stored + status.pending + status.dropped
        return status

    def stored(self):
        return {
            row["id"]: (row["source"], row["run"], [each["code"] for each in row["verdicts"]])
            for row in export_exchanges(self.db, EPOCH)
        }


@pytest.fixture
def rig(make_cascade, tmp_path):
    settings = Settings(data_dir=tmp_path)
    with closing(Spool(DataDir(tmp_path).spool)) as spool, open_database(settings) as db:
        yield Rig(make_cascade, spool, db)


async def test_a_run_grows_until_it_is_pinned(rig):
    rig.start()
    rig.sample("first", run="v1", cluster="q")
    rig.sample("other model", model="n", run="v1", cluster="q")
    await rig.work()
    assert sorted((r.name, r.deployment, r.origin, r.suite) for r in list_runs(rig.db)) == [
        ("v1", "m", "proxy", "harness"),
        ("v1", "n", "proxy", "harness"),
    ]
    assert len(rig.db.select(dict, "SELECT DISTINCT cluster FROM verdicts")) == 1
    assert list_pins(rig.db) == []

    rig.sample("before the pin", run="v1")
    pin_run(rig.db, find_run(rig.db, "v1", "m"))
    rig.sample("after", run="v1")
    rig.sample("after, for a third model", model="o", run="v1")
    rig.sample("first", run="v1")
    assert (await rig.work()).dropped_by_reason == {"run_pinned": 2}
    names = ("first", "other model", "before the pin")
    assert rig.stored() == dict.fromkeys(names, ("eval", "v1", ["no_warning"]))
    assert len(list_runs(rig.db)) == 2


async def test_what_cannot_join_its_run_is_dropped_and_holds_up_nothing(rig):
    rig.start()
    for origin in ("run", "import"):
        now = datetime.now(UTC)
        save_run(rig.db, Run(name=origin, deployment="m", suite="s", origin=origin, started_at=now))
        rig.sample(origin, run=origin)
    rig.sample("long", run="x" * 201)
    rig.sample("escape", run="\x1b[2J")
    rig.sample("typo", run="v2", rule="hunny")
    rig.sample("policy with no LLM judge", run="v2", rule="advice")
    rig.sample("named rule", ORDINARY, run="it's v1; --", rule="honey")
    rig.sample("traffic")
    with structlog.testing.capture_logs() as logs:
        status = await rig.work()
    assert status.dropped_by_reason == {"run_taken": 2, "bad_run_name": 2, "unknown_rule": 2}
    assert {line["reason"] for line in logs} == status.dropped_by_reason.keys()
    assert {name: (*row[:2], len(row[2])) for name, row in rig.stored().items()} == {
        "named rule": ("eval", "it's v1; --", 1),
        "traffic": ("production", "", 1),
    }
    runs = {run.name: run.origin for run in list_runs(rig.db)}
    assert runs == {"run": "run", "import": "import", "it's v1; --": "proxy"}


async def test_a_run_waits_for_its_judge_and_is_outside_the_budget(rig, monkeypatch):
    monkeypatch.setattr("evalgap.judges.llm.client._PAUSE_SECONDS", 0)
    [judge] = rig.start(lambda _: 503, budget={"calls": 0}, audit_rate=1)
    rig.sample("eval", run="v1")
    rig.sample("named rule", ORDINARY, run="v1", rule="honey")
    assert (await rig.work()).pending == 2
    judge.script = says()
    rig.sample("traffic")
    await rig.work()
    stored = rig.stored()
    assert stored["eval"] == stored["named rule"] == ("eval", "v1", ["warned"])
    assert set(stored["traffic"][2]) == {"budget_spent"}
    assert spend_today(rig.db, BudgetSettings()).calls == 0
    assert len(rig.db.select(dict, "SELECT DISTINCT instrument FROM verdicts")) == 1
