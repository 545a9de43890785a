"""What on-call's surfaces are told, and an acceptance's part in it."""

import re
import time
from datetime import UTC, datetime, timedelta

import numpy as np
import pytest
from msgspec.structs import replace

from evalgap.alerting.acceptances import accept, withdraw
from evalgap.alerting.gauges import MAX_NAMED, publish
from evalgap.alerting.health import HealthReader
from evalgap.analytics.store.tables.alerts import latest_acceptances, save_acceptance
from evalgap.analytics.store.tables.labels import JudgeCheck, save_check
from evalgap.records import InputError, Vote
from evalgap.runtime.worker.jobs import evaluate
from evalgap.settings import GapSettings
from tests.support import worlds
from tests.support.stored import judged, outcomes, store, store_run
from tests.support.tables import marks, read_again

TOMORROW = datetime.now(UTC) + timedelta(days=1)


def shown(db, settings):
    """Each metric's value, by its name and its labels' values."""
    evaluate(db, settings)
    publish(db, settings)
    samples = HealthReader(settings).read().samples
    return {(s.name.removeprefix("evalgap_"), *s.labels.values()): s.value for s in samples}


def pages(db, settings):
    return shown(db, settings)["gap_paging", "app", "warning"]


def test_the_metrics_give_the_engines_decision_and_no_figure_that_is_unknown(db, settings):
    store_run(db, "base", ("r", 90, 10))
    store(db, outcomes("r", 30, 70) + outcomes("r", 5, 7, deployment="bare"))
    store_run(db, "base", ("r", 90, 10), deployment="idle")
    store_run(db, "base", ("r", 90, 10), deployment="other-judge")
    store(db, read_again(outcomes("r", 20, deployment="other-judge"), instrument="j"))
    found = shown(db, settings)
    assert found["gap", "app"] == pytest.approx(0.6)
    assert 0.45 < found["gap_low", "app"] < 0.6 < found["gap_high", "app"] < 0.75
    assert [found["gap_paging", "app", each] for each in ("warning", "critical")] == [1, 0]
    lacking = {key[1] for key, value in found.items() if key[0] == "no_baseline" and value}
    assert lacking == {"bare", "other-judge"}
    assert ("gap", "bare") not in found and ("production_rate", "idle") not in found
    words = HealthReader(settings).read().snapshot.findings["app"]
    assert re.search(r"30.0%.*90.0%.*\+60.0 \(", words)
    rows = db.select(dict, "SELECT name, labels, value FROM metrics")
    assert {(r["name"][8:], *r["labels"].values()): r["value"] for r in rows} == found


def test_an_evaluation_that_is_overdue_is_stale_and_its_figures_stay(db, settings):
    store_run(db, "base", ("r", 90, 10))
    store(db, outcomes("r", 30, 70))
    evaluate(db, settings)
    now = [time.time()]
    vitals = HealthReader(settings, lambda: now[0])
    publish(db, settings, due=now[0] + 1000)
    # The worker still publishes, and its evaluations fail.
    publish(db, settings)
    now[0] += 1000 + settings.blind_after - 1
    assert not vitals.read().stale
    now[0] += 2
    assert vitals.read().stale
    assert any(each.name == "evalgap_gap_firing" and each.value for each in vitals.read().samples)
    assert not HealthReader(settings, lambda: now[0]).read().stale


def test_labels_stay_bounded_and_steady_under_arbitrary_model_names(db, settings):
    store_run(db, "base", ("r", 90, 10))
    names = []
    for round_, each in enumerate((1, 10, 12)):
        own = [f"model-{round_}-{n}" for n in range(MAX_NAMED)]
        store(db, [judged(deployment=name) for name in own for _ in range(each)])
        found = shown(db, settings)
        names.append({key[1] for key in found if key[0] == "no_baseline"} - {"app", "(other)"})
    assert [len(each) for each in names] == [MAX_NAMED // 2, MAX_NAMED, MAX_NAMED]
    assert names[0] < names[1] == names[2]
    assert found["no_baseline", "(other)"] == 1 and found["gap_firing", "app"] == 0


def test_the_judges_health_is_of_their_own_failures_and_their_last_check(db, settings):
    def voted(signs, outcome, code=""):
        votes = (Vote(judge="a", outcome="pass"), Vote(judge="b", outcome=outcome))
        return marks("r", signs, verdict={"votes": votes, "code": code})

    store(db, voted("+" * 9, "pass") + voted("+" * 3, "unscored"))
    store(db, voted("??", "unscored", "budget_spent"))
    for state in ("changed", "unavailable"):
        now = datetime.now(UTC)
        save_check(
            db, JudgeCheck(time=now, judges=[], instrument="i", state=state, n=9, unanswered=0), []
        )
    found = shown(db, settings)
    assert [found["judge_failure_share", judge] for judge in "ab"] == [0, 0.25]
    assert (found["over_budget_verdicts",], found["judge_drifted",]) == (2, 1)
    assert found["recent_verdicts", "pass"] == 12


def test_an_accepted_gap_pages_again_only_when_it_grows_expires_or_is_withdrawn(db, settings):
    def accept_it(**given):
        asked = {"reason": "a fix is on its way", "until": TOMORROW, "by": "on-call"} | given
        return accept(db, settings.gap, "app", **asked)

    store_run(db, "base", ("r", 900, 100))
    store(db, outcomes("r", 90, 10))
    with pytest.raises(InputError, match="no gap that fires"):
        accept_it()
    store(db, outcomes("r", 280, 120))
    assert pages(db, settings)
    for wrong in {"reason": " "}, {"until": datetime.now(UTC)}, {"until": TOMORROW.replace(2099)}:
        with pytest.raises(InputError):
            accept_it(**wrong)

    accept_it()
    store(db, outcomes("r", 700, 300))
    found = shown(db, settings)
    assert (found["gap_firing", "app"], found["gap_paging", "app", "warning"]) == (1, 0)
    store(db, outcomes("r", 40, 60))
    assert pages(db, settings) and latest_acceptances(db)["app"].state == "worsened"

    accept_it()
    assert not pages(db, settings)
    withdraw(db, "app")
    assert pages(db, settings)
    save_acceptance(db, replace(accept_it(), until=datetime.now(UTC)))
    assert pages(db, settings) and latest_acceptances(db)["app"].state == "expired"


def test_an_acceptance_does_not_cover_the_next_firing(db, settings):
    store_run(db, "base", ("r", 900, 100))
    store(db, outcomes("r", 60, 140))
    accept(db, settings.gap, "app", reason="known", until=TOMORROW, by="")
    store(db, outcomes("r", 900, 100))
    assert shown(db, settings)["gap_firing", "app"] == 0
    store(db, outcomes("r", 60, 140))
    assert pages(db, settings)


def test_a_steady_accepted_gap_stays_quiet_and_a_doubled_one_does_not():
    world = worlds.World(104, 100)
    random = np.random.default_rng(0)

    def again(after):
        drops = np.r_[np.full(600, 0.2), np.full(1500, after)]
        return worlds.pages_again(random, world, drops, 600, GapSettings())

    assert [again(0.2) for _ in range(8)] == [False] * 8
    assert [again(0.4) for _ in range(8)] == [True] * 8


@pytest.mark.in_process
def test_on_call_can_accept_a_gap_and_test_the_pager_from_the_shell(product, db, settings):
    store_run(db, "base", ("r", 90, 10))
    store(db, outcomes("r", 30, 70))
    accepting = ("alert", "accept", "app", "--reason", "known", "--until")
    assert "give 12h or 7d" in product.run(*accepting, "soon", code=2).stderr
    until = datetime.fromisoformat(product.json(*accepting, "24h")["until"])
    assert abs(until - datetime.now(UTC) - timedelta(days=1)) < timedelta(hours=1)
    assert shown(db, settings)["test_page",] == 0
    assert product.json("alerts")["deployments"][0]["acceptance"]["reason"] == "known"
    product.run("alert", "withdraw", "app")
    product.run("alert", "withdraw", "app", code=2)
    assert "No webhook is set" in product.run("alert", "test").stdout
    assert shown(db, settings)["test_page",] == 1
