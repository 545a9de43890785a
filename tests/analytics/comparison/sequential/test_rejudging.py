"""The alert while a new instrument, or edited rules, read what is stored."""

from datetime import UTC, datetime, timedelta

import pytest
from msgspec.structs import replace

from evalgap.alerting.evaluator import RuleEvaluator
from evalgap.alerting.gauges import take_snapshot
from evalgap.analytics.store.tables.runs import pin_run
from evalgap.records.times import EPOCH
from evalgap.runtime.worker.jobs import evaluate
from evalgap.settings import Settings
from evalgap.telemetry import metrics
from evalgap.telemetry.metrics import Snapshot
from tests.support.stored import outcomes, store, store_run

CHANGES = {
    "judge": ({"instrument": "new", "evidence": "judged"}, {}),
    "rule": ({"ruleset": "edited"}, {"rule_version": "2"}),
}


def again(rows, change="judge", **verdict):
    reading, edit = CHANGES[change]
    return [
        (e, replace(j, verdicts=(replace(j.verdicts[0], **edit, **verdict),), **reading))
        for e, j in rows
    ]


def firing(db, settings):
    """Stores a baseline, and production that fails it. Returns both, and the evaluation."""
    baseline = outcomes("r", 90, 10, source="eval", run="base")
    live = outcomes("r", 50, 50, time=datetime.now(UTC) - timedelta(hours=1))
    store(db, baseline + live)
    pin_run(db, store_run(db, "base")[0], EPOCH)
    [first] = evaluate(db, settings)
    assert first.firing
    return baseline, live, first


@pytest.mark.parametrize(("change", "floor"), [("judge", None), ("judge", 0.85), ("rule", None)])
def test_a_firing_goes_on_unchanged_through_every_stage(db, change, floor):
    settings = Settings(gap={"floor": floor, "tolerance": 0.9 if floor else 0.02})
    baseline, live, first = firing(db, settings)
    for stage in outcomes("r", 1), baseline[:6], baseline[6:], live[-8:]:
        store(db, again(stage, change))
        [row] = evaluate(db, settings)
        assert (row.status, row.firing_since, row.evidence) == ("gap", first.firing_since, "triage")
    store(db, again(live[:-8], change))
    [row] = evaluate(db, settings)
    assert (row.status, row.reason, row.firing_since) == ("gap", None, first.firing_since)
    assert row.alert.kind == ("floor" if floor else "gap")


def test_it_ends_once_the_new_judges_have_read_its_verdicts_and_pass_them(db, settings):
    baseline, live, _ = firing(db, settings)
    store(db, again(baseline) + again(live[50:], outcome="pass"))
    assert evaluate(db, settings)[0].reason == "rejudging"
    store(db, again(live[:50], outcome="pass"))
    assert not evaluate(db, settings)[0].firing


def test_where_its_verdicts_cannot_be_read_again_only_a_recovery_ends_it(db, settings, monkeypatch):
    monkeypatch.setattr(
        "evalgap.analytics.comparison.sequential.evaluate._STALLED_AFTER", timedelta(0)
    )
    baseline, *_ = firing(db, settings)
    store(db, again(baseline) + again(outcomes("r", 90, 10)))
    assert evaluate(db, settings)[0].firing
    store(db, again(outcomes("r", 180, 20)))
    assert not evaluate(db, settings)[0].firing


@pytest.mark.parametrize("change", CHANGES)
def test_traffic_that_stays_incomparable_raises_the_blind_alert(db, change):
    def blind(blind_after):
        settings = Settings(blind_after=blind_after)
        evaluate(db, settings)
        snapshot = take_snapshot(db, settings, Snapshot(due=0), 0)
        engine, samples = (
            RuleEvaluator(),
            [*metrics.BLIND.of(0), *metrics.STALE.of(0), *snapshot.samples],
        )
        engine.step(0, samples)
        return [each.rule for each in engine.step(60, samples)], snapshot.findings.get("", "")

    baseline = outcomes("r", 20, source="eval", run="base")
    store(db, baseline + again(outcomes("r", 3), change))
    pin_run(db, store_run(db, "base")[0], EPOCH)
    assert blind(300) == ([], "")
    rules, finding = blind(0.001)
    assert rules == ["EvalgapBlind"] and "app" in finding
    store(db, again(baseline, change))
    assert blind(0.001) == ([], "")
