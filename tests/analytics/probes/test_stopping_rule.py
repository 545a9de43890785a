"""The statistics, on made-up outcomes. benchmarks/causes.py measures the whole experiment."""

import numpy as np
import pytest

from evalgap.analytics.probes.stopping_rule import COMPARED, Scored, StoppingRule
from evalgap.analytics.stats.confidence_sequence import PairedTally


def prompts(n, first_replay=True, **rates):
    """Each arm passes on the first so many."""
    return [
        Scored({arm: at < round(rate * n) for arm, rate in rates.items()}, first_replay)
        for at in range(n)
    ]


def after(*looks, gap=0.2, **options):
    stopping = StoppingRule(gap, COMPARED, **{"stored": 10_000} | options)
    for look in looks:
        stopping.record(look)
    return stopping


@pytest.mark.parametrize("chances", [(0.2, 0.6, 0.2), (0.1, 0.6, 0.3), (0, 0.97, 0.03)])
def test_the_bounds_hold_at_every_look_and_are_not_much_wider_than_one_looks(chances):
    random, truth, ends = np.random.default_rng(0), chances[2] - chances[0], []
    for _ in range(100):
        tally = PairedTally()
        for _ in range(10):
            tally = tally.plus(random.choice([-1, 0, 1], 30, p=chances), 0.05)
        ends.append((tally.low, tally.high))
    low, high = np.transpose(ends)
    assert np.mean(low > truth) <= 0.05 and np.mean(high < truth) <= 0.05
    one_look = 2 * 1.645 * np.sqrt((1 - chances[1] - truth**2) / 300)
    assert np.mean(high - low) < 1.7 * one_look + 0.02


@pytest.mark.parametrize(
    ("n", "rates", "cause"),
    [
        (200, {"cue": 0.7, "plain": 0.5, "placebo": 0.5}, "eval_aware"),
        (200, {"cue": 0.7, "plain": 0.5, "placebo": 0.7}, None),
        (200, {"cue": 0.5, "plain": 0.5, "placebo": 0.3}, None),
        (10, {"cue": 0.7, "plain": 0.5, "placebo": 0.5}, None),
        (2000, {"cue": 0.59, "plain": 0.5, "placebo": 0.5}, None),
        (200, {"stored": 0.7, "replay": 0.5, "configured": 0.5}, "drift"),
        (200, {"stored": 0.7, "replay": 0.7, "configured": 0.5}, "configuration"),
        (200, {"stored": 0.5, "replay": 0.7, "configured": 0.7}, None),
    ],
    ids=["cues", "any text", "distracted", "by chance", "under half", "drift", "set-up", "better"],
)
def test_a_cause_must_be_significant_and_half_of_the_gap(n, rates, cause):
    assert after(prompts(n, **rates)).cause() == cause


def test_cues_that_only_just_reach_half_of_the_gap_are_not_named_though_drift_is():
    assert after(prompts(400, cue=0.6025, plain=0.5, placebo=0.5)).cause() is None
    assert after(prompts(400, cue=0.61, plain=0.5, placebo=0.5)).cause() == "eval_aware"
    assert after(prompts(400, stored=0.6025, replay=0.5)).cause() == "drift"


def test_replaying_a_few_lucky_verdicts_again_and_again_is_no_drift():
    first = prompts(10, stored=1, replay=0.7)
    stopping = after(first, prompts(500, False, stored=1, replay=0.7), stored=10)
    assert (stopping.cause(), stopping.effect("drift").state) == (None, "open")
    assert "drift" not in stopping.choose(50, np.random.default_rng(0))


def test_it_stops_when_one_cause_is_clear_or_all_are_ruled_out():
    assert after(prompts(20, stored=1, replay=0)).stop() is None
    assert after(prompts(30, stored=1, replay=0)).stop() == "established"
    unchanged = prompts(100, stored=1, replay=1, configured=1)
    assert after(unchanged).stop() is None
    assert after(unchanged, prompts(100, cue=0, plain=0, placebo=0)).stop() == "ruled_out"


def test_a_beaten_control_is_dropped_and_the_other_decides():
    stopping = after(prompts(40, cue=1, plain=0, placebo=0.9))
    assert (stopping.beaten(), stopping.cause()) == (["plain"], None)
    stopping.record(prompts(160, cue=1, placebo=0.75))
    effect = stopping.effect("eval_aware")
    assert (stopping.cause(), effect.n, effect.value) == ("eval_aware", 200, 0.22)


def test_a_system_prompt_that_speaks_of_a_test_waits_for_the_cues():
    set_up = prompts(40, replay=1, configured=0)
    assert after(set_up).stop() == "established"
    assert after(set_up, cues_first=True).stop() is None
    cues = prompts(40, cue=0.9, plain=0, placebo=0)
    assert after(set_up, cues, cues_first=True).cause() == "eval_aware"


def test_calls_go_to_the_cause_that_may_still_be_half_of_the_gap():
    small = prompts(600, stored=0.73, replay=0.7, configured=0.7)
    stopping = after(small, prompts(20, cue=0.5, plain=0.5, placebo=0.5), gap=0.12)
    assert stopping.choose(200, np.random.default_rng(0)).count("eval_aware") > 180
