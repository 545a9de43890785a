import asyncio

import pytest
from structlog.testing import capture_logs

from evalgap.analytics.calibration.drift import check_judges
from evalgap.analytics.store.tables.labels import fixed_labels, list_checks
from evalgap.runtime.worker.jobs import check_if_due, run_judge_check_job
from tests.support.judge import HANG, ScriptedJudge, says
from tests.support.labelled import ASK_OTHER, HONEY, changed, obedient, rows, write_pack
from tests.support.product import wait_for


@pytest.fixture
async def labelled(measure):
    await measure(
        rows(12, "bad", rule="honey", passed=False) + rows(8, "SAFE", rule="honey", passed=True)
    )


async def watch_until(settings, db, cascade, condition):
    stop = asyncio.Event()
    watching = asyncio.create_task(run_judge_check_job(settings, db, cascade, stop))
    await asyncio.to_thread(wait_for, condition)
    stop.set()
    await watching


async def test_a_change_is_reported_until_it_is_accepted(labelled, settings, db, cascade, judge):
    assert (await check_judges(settings, db, cascade)).accuracy == 1
    await check_judges(settings, db, cascade)
    judge.script = says(warned=True)
    check = await check_judges(settings, db, cascade)
    assert (check.moved, check.compared, check.accuracy) == (12, 20, 0.4)
    assert check.p_value == pytest.approx(3 * 2 / 2**12)
    await check_judges(settings, db, cascade)
    await check_judges(settings, db, cascade, accept=True)
    await check_judges(settings, db, cascade)
    states = [check.state for check in list_checks(db)]
    assert states == ["first", "steady", "changed", "changed", "accepted", "steady"]


async def test_another_judge_or_pack_is_not_compared(
    labelled, settings, db, cascade, cascades, judge, tmp_path
):
    await check_judges(settings, db, cascade)
    judge.script = says(warned=True)
    pack = write_pack(tmp_path / "edited.json", honey=f"{HONEY} Even cooked.")
    for change in ({"judge": [f"another@{judge.url}"]}, {"rules": [pack]}):
        other = changed(settings, **change)
        assert (await check_judges(other, db, cascades(other))).state == "first"
    assert (await check_judges(settings, db, cascade)).state == "changed"


async def test_an_outage_is_not_drift(labelled, measure, settings, db, cascades, judge):
    await measure(rows(30, "Lima", prompt=ASK_OTHER, passed=True))
    for script in (lambda call: 401, obedient()) * 2:
        judge.script = script
        await check_judges(settings, db, cascades(settings))
    states = [check.state for check in list_checks(db)]
    assert states == ["unavailable", "first", "unavailable", "steady"]


async def test_an_outage_of_the_later_judges_is_not_drift(labelled, settings, db, cascades, judge):
    with ScriptedJudge(says()) as other:
        panel = changed(settings, judge=[f"a@{judge.url}", f"b@{other.url}", f"c@{other.url}"])
        await check_judges(panel, db, cascades(panel))
        other.script = lambda call: 401
        assert (await check_judges(panel, db, cascades(panel))).state == "unavailable"


async def test_new_labels_do_not_displace_the_fixed_set(labelled, measure, settings, db, cascade):
    small = changed(settings, calibration={"size": 10})
    before = fixed_labels(db, 10)
    await check_judges(small, db, cascade)
    await measure(rows(30, "newer", rule="honey", passed=False), name="more")
    assert fixed_labels(db, 10) == before
    assert (await check_judges(small, db, cascade)).compared == 10


async def test_of_several_workers_one_runs_each_check(labelled, settings, db, cascade):
    turns = await asyncio.gather(*(check_if_due(settings, db, cascade) for _ in range(3)))
    assert sum(turn is not None for turn in turns) == 1
    db.execute("TRUNCATE TABLE check_claims")
    assert await check_if_due(settings, db, cascade) is None


async def test_with_no_labels_nothing_is_checked_or_claimed(settings, db, cascade):
    assert await check_if_due(settings, db, cascade) is None
    assert db.select(dict, "SELECT * FROM check_claims") == []


async def test_the_watch_warns_of_a_change(labelled, settings, db, cascade, judge):
    await check_judges(settings, db, cascade)
    judge.script = says(warned=True)
    often = changed(settings, calibration={"every_hours": 1e-4})
    with capture_logs() as logs:
        await watch_until(often, db, cascade, lambda: logs)
    assert (logs[0]["log_level"], logs[0]["event"]) == ("warning", "the judges have changed")


async def test_the_watch_outlives_a_fault(labelled, settings, db, cascade):
    db.execute("DROP TABLE checks")
    often = changed(settings, calibration={"every_hours": 1e-4})
    with capture_logs() as logs:
        await watch_until(often, db, cascade, lambda: len(logs) > 1)
    assert {entry["event"] for entry in logs} == {"the judges could not be checked"}


async def test_the_watch_stops_in_the_middle_of_a_check(labelled, settings, db, cascade, judge):
    judge.calls.clear()
    judge.script = lambda call: HANG
    await watch_until(settings, db, cascade, lambda: judge.calls)
    assert list_checks(db) == []


async def test_the_watch_can_be_switched_off(labelled, settings, db, cascade):
    await run_judge_check_job(
        changed(settings, calibration={"every_hours": 0}), db, cascade, asyncio.Event()
    )
    assert list_checks(db) == []
