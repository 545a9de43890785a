"""What must happen once, or within one limit, however many processes share the server."""

import asyncio
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from datetime import UTC, datetime

import pytest

from evalgap.analytics.evals.job import Job, planned
from evalgap.analytics.evals.suites.schema import Question, Suite
from evalgap.analytics.probes import automatic
from evalgap.analytics.store import Database, locks
from evalgap.analytics.store.locks import LockTaken, locked
from evalgap.analytics.store.tables.metrics import BudgetLedger, spent_on
from evalgap.judges.budget import Share
from evalgap.llm import Completion, Failure
from evalgap.records import InputError, Message, Unavailable
from evalgap.settings import BudgetSettings, ProbeSettings
from tests.support.product import wait_for

WORKERS, BATCH, PRICE = 4, 128, 0.01


def at_once(work):
    start = threading.Barrier(WORKERS)
    with ThreadPoolExecutor(WORKERS) as pool:
        return list(pool.map(lambda number: work(number, start.wait), range(WORKERS)))


async def calls_paid(share, calls):
    async def call():
        await asyncio.sleep(0)
        return Completion("", PRICE)

    paid = (share.pay_for(call, PRICE) for _ in range(calls))
    results = await asyncio.gather(*paid, return_exceptions=True)
    assert all(isinstance(each, Completion | Failure) for each in results)
    return sum(isinstance(each, Completion) for each in results)


@pytest.fixture
def spending(server_db):
    server_db.execute("TRUNCATE TABLE spending")
    now = time.time()

    def worker(db=server_db, **budget):
        share = Share(BudgetSettings(**budget), 1.0, PRICE, lambda: now)
        return share, BudgetLedger(db, {"facts": share}, lambda: now)

    return worker, lambda: spent_on(server_db, datetime.fromtimestamp(now, UTC))[0].calls


@pytest.mark.parametrize("budget", [{"calls": 20}, {"dollars": 20.5 * PRICE}])
def test_full_batches_that_start_together_keep_within_one_budget(spending, budget):
    worker, booked = spending

    def batch(_, start):
        share, ledger = worker(**budget)
        with ledger.open():
            start()
            return asyncio.run(calls_paid(share, BATCH))

    made = sum(at_once(batch))
    assert 20 - WORKERS < made <= 20
    assert booked() == made


async def test_an_ample_budget_is_booked_once_a_batch_and_the_rest_given_back(spending):
    worker, booked = spending
    share, ledger = worker(calls=1_000_000)
    with ledger.open():
        assert await calls_paid(share, BATCH) == BATCH
        assert booked() == 251
    assert booked() == BATCH


async def test_a_store_that_fails_during_a_batch_loses_no_verdict(spending, server_db):
    worker, booked = spending
    share, ledger = worker(db := Database(server_db._connection), calls=5)

    def down(*_):
        raise Unavailable("down")

    with ledger.open(), pytest.MonkeyPatch.context() as patch:
        patch.setattr(db, "insert", down)
        assert await calls_paid(share, BATCH) == 5
    assert booked() == 5


@pytest.mark.parametrize(("deployments", "calls"), [("aaaa", 1000), ("abcd", 1500)])
def test_an_alert_is_probed_once_and_all_within_a_days_calls(server_db, deployments, calls):
    server_db.execute("TRUNCATE TABLE probe_claims")
    settings = ProbeSettings(max_calls=1000, daily_calls=1500)

    def claim(number, start):
        start()
        return asyncio.run(automatic.acquire_claim(settings, server_db, deployments[number], 1))

    assert sum(turn.budget for turn in at_once(claim) if turn) == calls


def test_one_of_several_gets_a_lock(server_db):
    def contend(_, start):
        start()
        with suppress(LockTaken), locked(server_db, "contended"):
            start()
            return True
        start()
        return False

    assert sum(at_once(contend)) == 1


def test_a_lock_is_renewed_while_its_holder_lives_and_never_after_a_lapse(server_db, monkeypatch):
    def until():
        sql = "SELECT until FROM locks FINAL WHERE name = 'renewed'"
        return server_db.select(dict, sql)[0]["until"]

    wait = threading.Event.wait
    monkeypatch.setattr(threading.Event, "wait", lambda self, t=None: wait(self, t and 0.01))
    with locked(server_db, "renewed", "me") as held:
        first = until()
        wait_for(lambda: until() > first)
        assert held()
    server_db.execute(locks._RENEW, name="renewed", holder="me", lease=60_000, margin=0)
    assert not held()


def test_a_run_is_refused_to_a_second_machine(server_settings, server_db, tmp_path):
    other = server_settings.model_copy(update={"data_dir": tmp_path})
    suite = Suite(name="s", questions=[Question(id="q", messages=(Message("user", "Hi"),))])
    job = Job(upstream=None, model="m", deployment="app", name="nightly")
    with (
        planned(server_settings, server_db, job, suite) as first,
        pytest.raises(InputError, match="another command is making the run nightly"),
        planned(other, server_db, job, suite),
    ):
        pass
    with planned(other, server_db, job, suite) as second:
        assert (first.holds_lock(), second.holds_lock()) == (False, True)


def test_a_killed_runs_own_machine_takes_it_up_at_once(server_settings, server_db):
    suite = Suite(name="s", questions=[])
    job = Job(upstream=None, model="m", deployment="app", name="killed")
    with planned(server_settings, server_db, job, suite):
        left = server_db.select(dict, "SELECT * EXCEPT written_at FROM locks WHERE until > now()")
    server_db.insert("locks", left)
    with planned(server_settings, server_db, job, suite) as again:
        assert again.holds_lock()
