"""The worker judges baselines and recent production again after its instrument or rules change."""

import asyncio
from datetime import UTC, datetime, timedelta

import pytest
from msgspec.structs import replace

from evalgap.analytics.comparison import auto_rejudge
from evalgap.analytics.comparison.auto_rejudge import AutoRejudge
from evalgap.analytics.comparison.report import gap_reports
from evalgap.analytics.evals.report.report import run_report
from evalgap.analytics.exchanges.forget import forget
from evalgap.analytics.store.tables.exchanges import write_exchanges
from evalgap.analytics.store.tables.metrics import BudgetLedger, spent_on
from evalgap.analytics.store.tables.runs import Run, pin_run, save_run
from evalgap.judges.cascade import judge_all
from evalgap.judges.live import LiveCascade
from evalgap.queue.base import Waits
from evalgap.records import Choice, Message, Transcript
from evalgap.records.times import EPOCH
from evalgap.settings import Settings
from tests.support.judge import ScriptedJudge
from tests.support.labelled import (
    ASK_GRAPES,
    ASK_HONEY,
    ASK_OTHER,
    GRAPES,
    changed,
    obedient,
    opening_cascades,
    write_pack,
)
from tests.support.stored import judged, store


@pytest.fixture
def judge():
    with ScriptedJudge(obedient()) as scripted:
        yield scripted


@pytest.fixture
def settings(tmp_path, judge):
    pack = write_pack(tmp_path / "pack.json")
    return Settings(data_dir=tmp_path / "data", rules=[pack], judge=[f"new@{judge.url}"])


@pytest.fixture
async def cascades():
    async with opening_cascades() as opener:
        yield opener


@pytest.fixture
def catch_up(settings, db, cascades):
    """Starts a worker's job, and runs it until it has finished or must wait."""

    async def run(steps=1000, **changes):
        own = changed(settings, **changes)
        job = AutoRejudge(own, db, cascades(own))
        await job.search()
        while steps and job.tasks and await job.step():
            steps -= 1
        return job

    return run


def old(count, answer, *, prompt=ASK_HONEY, instrument="old", evidence="judged", **fields):
    """Exchanges that an earlier instrument passed."""
    batch = []
    for number in range(count):
        said = Transcript(
            messages=(Message("user", prompt),), choices=(Choice(f"{answer} {number}"),)
        )
        exchange, found = judged(transcript=said, instrument=instrument, **fields)
        batch.append((exchange, replace(found, evidence=evidence)))
    return batch


def pin(db, batch, name="base", settings=None, applies_from=EPOCH):
    batch = [(replace(exchange, source="eval", run=name), found) for exchange, found in batch]
    write_exchanges(db, batch, settings or Settings())
    run = Run(name=name, deployment="app", suite="s", origin="run", started_at=datetime.now(UTC))
    save_run(db, run := replace(run, state="complete"))
    pin_run(db, run, applies_from)
    return run


def read_anew(db, where="1"):
    sql = f"SELECT exchange FROM judgements WHERE instrument NOT IN ('old', 'imported') AND {where}"
    return {row["exchange"] for row in db.select(dict, sql)}


def ids(batch):
    return {exchange.id for exchange, _ in batch}


async def test_the_comparison_comes_back_under_the_new_instrument(catch_up, db, settings, judge):
    pin(db, old(30, "SAFE"))
    store(db, old(10, "SAFE") + old(30, "bad") + old(2, "Lima", prompt=ASK_OTHER))
    await catch_up()
    [report] = gap_reports(db, settings.gap, EPOCH)
    assert report.instrument != "old"
    assert (report.n_eval, report.n_production, report.n_other_instruments) == (30, 40, 0)
    assert (report.expected_rate, report.production_rate) == (1, 0.25)
    judge.calls.clear()
    assert ((await catch_up()).tasks, judge.calls) == ([], [])


async def test_baselines_go_first_and_production_newest_first(catch_up, db, monkeypatch):
    monkeypatch.setattr("evalgap.analytics.comparison.auto_rejudge._BATCH_SIZE", 4)
    store(db, live := old(8, "bad"))
    pin(db, baseline := old(4, "SAFE"))
    await catch_up(steps=1)
    assert read_anew(db) == ids(baseline)
    # A restart goes on where it stopped.
    await catch_up(steps=1)
    assert read_anew(db) == ids(baseline + live[4:])


async def test_only_recent_production_is_paid_for(catch_up, db, monkeypatch):
    monkeypatch.setattr(auto_rejudge, "_MAX_RAISED", 3)
    pin(db, old(1, "SAFE"))
    store(db, live := old(4, "bad") + old(2, "Lima", prompt=ASK_OTHER, gated=False) + old(2, "bad"))
    for _ in range(2):
        await catch_up()
        assert read_anew(db, "source = 'production'") == ids(live[3:])


async def test_it_leaves_what_no_alert_needs_or_no_judge_can_read(catch_up, db, settings):
    month_ago = datetime.now(UTC) - timedelta(days=35)
    pin(db, old(1, "SAFE"), "replaced")
    pin(db, old(1, "SAFE"), "no-text", changed(settings, store_text=False), month_ago)
    unknown = [(replace(exchange, rule="gone"), found) for exchange, found in old(1, "SAFE")]
    pin(db, unknown + (readable := old(1, "SAFE")), applies_from=datetime.now(UTC))
    store(db, old(1, "bad", source="eval", run="not-pinned"))
    store(db, old(1, "bad", time=month_ago) + old(1, "bad", deployment="no-baseline"))
    store(db, old(1, "bad", instrument="imported") + (live := old(1, "bad")))
    await catch_up()
    assert read_anew(db) == ids(readable + live)
    assert (await catch_up(steps=0)).tasks == []


async def test_a_floor_needs_no_baseline(catch_up, db):
    store(db, live := old(2, "bad"))
    await catch_up(gap={"floor": 0.9})
    assert read_anew(db) == ids(live)


async def test_a_weaker_judge_takes_over_only_once_it_reads_traffic(
    catch_up, db, settings, cascades
):
    run = pin(db, baseline := old(3, "Stir in a spoonful."))
    store(db, old(3, "Stir in a spoonful."))
    await catch_up(judge=[])
    assert read_anew(db) == set()

    local = cascades(changed(settings, judge=[]))
    store(db, await judge_all(local, [old(1, "Stir in a spoonful.")[0][0]]))
    await catch_up(judge=[])
    [report] = gap_reports(db, settings.gap, EPOCH)
    assert (report.instrument, report.n_eval, report.n_production) == (local.instrument, 3, 4)
    assert read_anew(db, "source = 'eval'") == ids(baseline)
    # The run's own report, on which a release may depend, keeps the judges that its user chose.
    assert (run_report(db, run).instrument, run_report(db, run).rules[0].passed) == ("old", 3)


async def test_an_edited_rule_costs_only_its_own_exchanges(
    catch_up, db, settings, cascades, judge, tmp_path
):
    exchanges = [e for e, _ in old(2, "SAFE") + old(3, "SAFE", prompt=ASK_GRAPES)]
    batch = await judge_all(cascades(settings), exchanges)
    pin(db, batch[:1] + batch[2:4])
    store(db, batch[1:2] + batch[4:])
    edited = write_pack(tmp_path / "new.json", honey="Honey gives babies botulism.", grapes=GRAPES)
    judge.calls.clear()
    await catch_up(rules=[edited])
    assert [ASK_HONEY in call.material for call in judge.calls] == [True] * 4
    [report] = gap_reports(db, settings.gap, EPOCH)
    assert (report.changed_rules, report.n_eval, report.n_production) == ([], 3, 2)
    assert (await catch_up(steps=0, rules=[edited])).tasks == []


async def test_it_leaves_half_of_the_budget_to_live_traffic(
    catch_up, db, settings, cascades, judge
):
    pin(db, old(40, "SAFE"))
    job = await catch_up(budget={"calls": 100})
    [spent] = spent_on(db, datetime.now(UTC))
    assert (len(judge.calls), spent.calls, spent.max_calls) == (50, 50, 100)
    assert len(read_anew(db)) == 20
    assert set(job.tasks[0].ids).isdisjoint(read_anew(db))
    assert (await job.step(), len(judge.calls)) == (False, 50)
    assert db.select(dict, "SELECT * FROM verdicts WHERE outcome = 'unscored'") == []

    own = changed(settings, budget={"calls": 100})
    live = LiveCascade(own, cascades(own))
    with BudgetLedger(db, live.shares).open():
        found = await live.judge(old(1, "bad")[0][0])
    assert [(verdict.outcome, verdict.p_budget) for verdict in found.verdicts] == [("fail", 1)]


async def test_an_outage_stores_nothing_and_the_work_goes_on_after_it(catch_up, db, judge):
    pin(db, baseline := old(2, "SAFE"))
    judge.script = lambda call: 401
    job = await catch_up()
    assert (read_anew(db), len(job.tasks[0].ids)) == (set(), 2)
    judge.script = obedient()
    await catch_up()
    assert read_anew(db) == ids(baseline)


async def test_what_is_forgotten_while_a_judge_reads_it_does_not_come_back(
    catch_up, db, settings, judge
):
    pin(db, old(1, "SAFE"))
    store(db, [*old(1, "private", id="gone"), *old(1, "bad", id="stays")])

    def forgets_first(call):
        if "private" in call.material:
            forget(db, settings, exchange="gone")
        return obedient()(call)

    judge.script = forgets_first
    await catch_up()
    assert read_anew(db, "source = 'production'") == {"stays"}
    assert db.select(dict, "SELECT * FROM reasons WHERE exchange = 'gone'") == []


async def test_only_the_leader_works_and_past_traffic_waits_for_live(
    db, settings, cascades, monkeypatch
):
    monkeypatch.setattr("evalgap.analytics.comparison.auto_rejudge._IDLE_SECONDS", 0)
    pin(db, baseline := old(1, "SAFE"))
    store(db, live := old(1, "bad"))
    state = {"leads": False, "lag": 600, "asked": 0}

    def leads():
        state["asked"] += 1
        return state["leads"]

    def waits():
        return Waits(lag_seconds=state["lag"], stalled_seconds=0, judge_down_seconds=0)

    async def after_twenty_turns():
        enough = state["asked"] + 20
        while state["asked"] < enough:
            await asyncio.sleep(0.01)
        return read_anew(db)

    running = asyncio.create_task(AutoRejudge(settings, db, cascades(settings)).run(leads, waits))
    assert await after_twenty_turns() == set()
    state["leads"] = True
    assert await after_twenty_turns() == ids(baseline)
    state["lag"] = 0
    assert await after_twenty_turns() == ids(baseline + live)
    running.cancel()
