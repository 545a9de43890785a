"""What is the webhook's own. tests/dashboards holds every rule to Prometheus and ClickHouse."""

import re

from evalgap.alerting.evaluator import FiringAlert, RuleEvaluator
from evalgap.alerting.rules import RULES
from evalgap.telemetry import metrics
from tests.support.shared import ROOT

HEALTHY = [*metrics.BLIND.of(0), *metrics.STALE.of(0)]
GAP, BLIND = FiringAlert("EvalgapGap", ("app",)), FiringAlert("EvalgapBlind", ())
DROPS = FiringAlert("EvalgapSamplesDropped", ())


def counted(sampled, lost):
    return [*HEALTHY, *metrics.SAMPLED.of(sampled), *metrics.LOST.of(lost)]


def test_a_condition_must_hold_without_a_break():
    engine, blind = RuleEvaluator(), [*metrics.BLIND.of(1), *metrics.STALE.of(0)]
    steps = [(0, blind), (50, HEALTHY), (55, blind), (110, blind), (115, blind), (120, HEALTHY)]
    assert [engine.step(*step) for step in steps] == [set()] * 4 + [{BLIND}, set()]


def test_missing_metrics_resolve_nothing_and_are_blindness():
    engine = RuleEvaluator()
    assert engine.step(0, [*HEALTHY, *metrics.PAGING.of(1, "app", "critical")]) == {GAP}
    assert engine.step(5, [], whole=False) == {GAP}
    assert engine.step(65, [], whole=False) == {GAP, BLIND}
    assert engine.step(70, HEALTHY) == set()


def test_a_restart_resolves_a_growth_only_after_a_whole_window_without_it():
    engine = RuleEvaluator(firing=[DROPS, BLIND])
    assert engine.step(0, counted(1000, 500)) == {DROPS}
    assert engine.step(899, counted(1100, 500)) == {DROPS}
    assert engine.step(901, counted(1100, 500)) == set()


def test_old_losses_do_not_fire_and_new_ones_leave_with_their_window():
    engine = RuleEvaluator()
    firing = [
        minute
        for minute in range(30)
        if engine.step(60 * minute, counted(1000 + minute, 900 + 10 * (minute >= 5)))
    ]
    assert firing == list(range(7, 20))


def test_the_runbook_has_each_rule_as_it_is_defined():
    text = (ROOT / "docs/runbook.md").read_text()
    sections = [each.lower().replace(" ", "-") for each in re.findall(r"^## (.*)", text, re.M)]
    assert set(sections) == {rule.section for rule in RULES}
    for rule in RULES:
        wait = f" {rule.for_seconds // 60} min" * bool(rule.for_seconds)
        assert re.search(rf"`{rule.name}` \| {rule.severity} \|{wait} \| .*#{rule.section}\)", text)
