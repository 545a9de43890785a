"""What doctor makes of a store with several deployments."""

import asyncio
import json
import re
from datetime import UTC, datetime, timedelta
from functools import partial
from types import SimpleNamespace

import pytest
from msgspec.structs import replace

from evalgap.analytics.exchanges.usage import recent_traffic
from evalgap.doctor.check import Setup
from evalgap.doctor.judges import check_cost
from evalgap.doctor.run import STEPS, run_checks
from evalgap.doctor.services import check_paging
from evalgap.judges.cascade import open_cascade
from evalgap.records import Keys, Vote
from evalgap.settings import Settings
from tests.support.in_process import InProcess
from tests.support.judge import ScriptedJudge, says
from tests.support.stored import judged, outcomes, store, store_run

JUDGE = {"model": "claude-x", "price": {"input": 2, "output": 10}}
NAMES = 1000


def by_judge(rows):
    votes = (Vote(judge="claude-x", outcome="pass", cost=0.01),)
    return [
        (e, replace(j, evidence="judged", verdicts=(replace(j.verdicts[0], votes=votes),)))
        for e, j in rows
    ]


@pytest.fixture(scope="module")
def given(shared_db, data_dir):
    """The settings that two days of traffic were judged with."""
    pack = data_dir / "pack.yaml"
    pack.write_text("- {id: honey, text: Honey can give a baby botulism.}")
    with ScriptedJudge(says()) as judge:
        given = {
            "data_dir": str(data_dir),
            "rules": [str(pack)],
            "judge": [JUDGE | {"url": judge.url}],
            "webhook": "http://127.0.0.1/planted-path",
        }
        cascade = open_cascade(Settings(**given))
        ours = cascade.instrument
        asyncio.run(cascade.aclose())
        run = partial(store_run, shared_db, instrument=ours)
        run("a", ("r", 900, 100), deployment="app")
        run("b", ("r", 18, 2), deployment="small")
        run("c", ("r", 900, 100), deployment="alike")
        run("d", ("r", 18, 2), deployment="old", instrument="another")
        run("e", ("r", 450, 50), deployment="gpt-4o")
        live = {"instrument": ours, "keys": Keys(prompt_chars=400)}
        live["time"] = datetime.now(UTC) - timedelta(days=2)
        rows = [
            *outcomes("r", 180, 20, deployment="app", model_version="claude-y-2030", **live),
            *outcomes("r", 45, 5, deployment="small", **live),
            *outcomes("other", 50, deployment="small", **live),
            *outcomes("r", 45, 5, deployment="alike", **live),
            *(judged("r", "not_applicable", deployment="alike", **live) for _ in range(400)),
            *outcomes("r", 50, deployment="openai/gpt-4o-2024-08-06", **live),
            *(judged(deployment=f"junk-{n}", **live) for n in range(NAMES)),
        ]
        store(shared_db, by_judge(rows))
        yield given


@pytest.fixture(scope="module")
def result(given, data_dir):
    (data_dir / "evalgap.yaml").write_text(json.dumps(given))
    done = InProcess(data_dir).run("doctor", "--json", "--data-dir", data_dir, code=1)
    assert "planted" not in done.stdout
    return json.loads(done.stdout)


def one(result, name, subject=""):
    [check] = [c for c in result["checks"] if (c["name"], c["subject"]) == (name, subject)]
    return SimpleNamespace(**check)


def test_one_failure_hides_nothing_and_many_names_make_few_lines(result):
    checks = result["checks"]
    assert {check["name"] for check in checks} == {step.name for step in STEPS}
    assert [(c["name"], c["subject"]) for c in checks if c["status"] == "failed"] == [
        ("baseline", "old")
    ]
    assert all(check["mend"] for check in checks if check["status"] in ("warning", "failed"))
    assert len(checks) < 35
    assert f"{NAMES - 4} more names" in one(result, "baseline").detail


def test_each_baseline_s_fault_is_named(result):
    assert one(result, "baseline", "app").status == "ok"
    assert "rejudge" in one(result, "baseline", "old").mend
    assert "50.0%" in one(result, "baseline", "small").mend
    assert "openai/gpt-4o-2024-08-06" in one(result, "baseline", "gpt-4o").mend
    assert "one for gpt-4o" in one(result, "baseline", "openai/gpt-4o-2024-08-06").detail


def test_the_days_follow_from_the_verdicts_a_day(result):
    figures = one(result, "detection", "app").figures
    assert figures["verdicts_a_day"] == pytest.approx(100, rel=0.01)
    assert 150 <= figures["verdicts"] <= 600
    assert figures["days"] == pytest.approx(figures["verdicts"] / 100, rel=0.01)
    unused = one(result, "detection", "gpt-4o")
    assert (unused.figures["days"], "like the eval" in unused.detail) == (None, True)


def test_what_hides_a_drop_is_named(result):
    small, alike = one(result, "detection", "small"), one(result, "detection", "alike")
    assert small.figures["verdicts"] is alike.figures["verdicts"] is None
    assert "eval questions" in small.mend
    assert "calibrate" in alike.mend
    assert re.search(r"A (?!10)\d+-point drop", alike.detail)
    # 2% of eight look-alikes a verdict, at a rate of 0.9.
    assert "14.4" in alike.detail


def test_a_family_is_found_behind_an_alias(result):
    check = one(result, "family", "claude-x")
    assert (check.status, "the model of app." in check.detail) == ("warning", True)


def test_only_deployments_that_would_catch_a_drop_can_page(result):
    assert result["can_page"] is True
    assert "drop in app, while" in one(result, "paging").detail


@pytest.mark.parametrize(
    ("evidence", "settings", "failed", "can_page", "said"),
    [
        ("judged", {"webhook": []}, (), None, "only if Grafana"),
        ("triage", {}, (), False, "only warns"),
        ("judged", {"gap": {"every_seconds": 0}}, (), False, "never evaluated"),
        ("judged", {}, ("judge",), False, "the judge check failed"),
        (None, {}, (), False, "usable baseline"),
    ],
)
def test_why_a_set_up_cannot_page(evidence, settings, failed, can_page, said):
    able = [SimpleNamespace(report=SimpleNamespace(deployment="a", evidence=evidence))]
    able *= bool(evidence)
    settings = Settings(**{"webhook": "http://127.0.0.1/"} | settings)
    [check] = check_paging(Setup(settings, None, set(failed), comparable=able, detectable=able))
    assert (check.figures["can_page"], said in check.detail) == (can_page, True)


def test_the_cost_comes_from_votes_or_else_from_prices_and_is_never_a_false_zero(given, shared_db):
    def cost(**changes):
        setup = Setup(Settings(**given | changes), shared_db, traffic=recent_traffic(shared_db))
        [check] = check_cost(setup)
        return check

    # 1,800 verdicts in two days, at a cent each. All but 400 needed a second call.
    voted = cost(budget={"dollars": 4.5})
    assert voted.figures["dollars_a_day"] == pytest.approx(9, rel=0.01)
    assert voted.figures["calls_a_day"] == pytest.approx(1600, rel=0.01)
    assert (voted.status, "pays for 50%" in voted.detail) == ("warning", True)

    replies_only = cost(judge=[{"model": "new", "price": {"input": 0, "output": 10}}]).figures
    assert replies_only["dollars_a_day"] == pytest.approx(1600 * 60 * 10 / 1e6, rel=0.01)
    assert 0.1 < cost(judge=["gpt-4o-mini"]).figures["dollars_a_day"] < 0.5
    unknown = cost(judge=[JUDGE, {"model": "unlisted", "url": "http://127.0.0.1/v1"}])
    assert (unknown.figures["dollars_a_day"], unknown.status) == (None, "warning")


def test_a_broken_pack_leaves_the_store_checked(given):
    settings = Settings(**given | {"rules": ["missing.yaml"], "judge": []})
    found = {check.name: check.status for check in run_checks(settings)}
    wanted = {"rules": "failed", "gate": "skipped", "store": "ok", "cost": "ok"}
    assert found.items() >= wanted.items()
