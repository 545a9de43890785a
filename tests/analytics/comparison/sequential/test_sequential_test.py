"""The rule on simulated streams. benchmarks/alerts.py runs the same at full size."""

from dataclasses import replace

import numpy as np
import pytest

from evalgap.analytics.comparison.estimate.judge_error import Allowance
from evalgap.analytics.comparison.estimate.queries import FAIL, LOOK_ALIKE, UNSCORED
from evalgap.analytics.comparison.sequential import windows
from evalgap.analytics.comparison.sequential.episodes import episodes
from evalgap.analytics.comparison.sequential.windows import Slicing
from evalgap.settings import GapSettings
from tests.support.worlds import World, alert_rule

LARGE = World(104, 100)


def drawn(*stretches, world=LARGE, seed=0):
    """Each stretch is a number of verdicts and their true gap."""
    random = np.random.default_rng(seed)
    rates = world.rates(random)
    drops = np.concatenate([np.full(count, float(drop)) for count, drop in stretches])
    return world, world.baseline(random, rates), world.production(random, rates, drops)


def rule(*stretches, **how):
    return alert_rule(*drawn(*stretches, **how), GapSettings())


def firings(tested):
    return list(episodes(tested))


def with_rows(tested, **columns):
    return replace(tested, stream=replace(tested.stream, **columns))


@pytest.mark.parametrize("horizon", [1000, 20_000, 33_333])
@pytest.mark.parametrize("start", [0, 1234, 10**6])
def test_the_levels_of_any_horizon_sum_to_no_more_than_the_promise(horizon, start):
    spent = sum(
        windows.windows(scales, horizon, start, start + horizon, 0).level.sum()
        for scales in (windows.WHOLE, windows.SLICED)
    )
    assert 0.8 < spent + windows.FLOOR_SHARE + windows.BASELINE_SHARE <= 1 + 1e-9


@pytest.mark.parametrize(
    "world",
    [
        World(10, 25),
        World(200, 10, weakest_first=True),
        World(10, 25, questions=5, verdicts_a_user=6, thinned=True),
    ],
)
def test_a_shifted_mix_seldom_pages(world):
    assert sum(bool(firings(rule((2000, 0), world=world, seed=seed))) for seed in range(20)) <= 1


@pytest.mark.parametrize("healthy", [0, 3000])
def test_a_drop_is_caught_as_fast_late_as_early(healthy):
    fired = [firings(rule((healthy, 0), (1500, 0.1), seed=seed))[0].fired for seed in range(11)]
    assert 0 < np.median(fired) - healthy <= 500


def test_checking_at_another_moment_gives_the_same_answer():
    world, baseline, live = drawn((1200, 0), (600, 0.2), (1500, 0))
    [whole] = firings(alert_rule(world, baseline, live, GapSettings()))
    for count in whole.fired - 1, whole.fired, whole.resolved - 1, whole.resolved:
        so_far = type(live)(*(column[:count] for column in live))
        found = firings(alert_rule(world, baseline, so_far, GapSettings()))
        resolved = whole.resolved if count >= whole.resolved else None
        assert [(e.fired, e.resolved) for e in found] == [(whole.fired, resolved)] * (
            count >= whole.fired
        )


@pytest.mark.parametrize("seed", range(4))
def test_it_fires_once_for_each_episode_and_resolves_between_them(seed):
    first, second = firings(rule((500, 0), (1500, 0.15), (2500, 0), (1000, 0.15), seed=seed))
    assert 500 < first.fired < 2000 < first.resolved < 4500 < second.fired
    assert second.resolved is None


@pytest.mark.parametrize("seed", range(4))
def test_a_small_lasting_gap_does_not_flap(seed):
    [episode] = firings(rule((8000, 0.07), seed=seed))
    assert episode.resolved is None


def test_one_broken_rule_pages_though_the_whole_looks_well():
    world, baseline, live = drawn((3000, 0))
    live.passed[live.rule == 11] = 0
    [episode] = firings(alert_rule(world, baseline, live, GapSettings()))
    assert (episode.failed.by, episode.failed.name, episode.resolved) == ("rule", "11", None)


def test_a_gap_within_the_tolerance_does_not_page():
    tested = rule((4000, 0.1))
    assert firings(tested)
    assert not firings(replace(tested, tolerance=np.full(4000, 0.12)))


def test_better_production_does_not_page():
    assert not firings(rule((3000, -0.1)))


@pytest.mark.parametrize("healthy", [0, 30, 1000])
def test_one_user_who_fails_500_times_does_not_page(healthy):
    tested = rule((healthy, 0), (500, 1))
    assert firings(tested)
    assert not firings(with_rows(tested, cluster=np.minimum(tested.stream.cluster, healthy)))


def test_one_user_on_questions_that_others_asked_too_does_not_page():
    tested = rule((1000, 0), (500, 1))
    assert not firings(with_rows(tested, owner=np.minimum(tested.stream.cluster, 1000)))


def test_traffic_that_goes_from_rule_to_rule_does_not_find_the_luckiest():
    world, baseline, live = drawn((6000, 0), world=World(4, 100, batches=1500))
    for draw in baseline, live:
        draw.passed[:] = np.arange(len(draw.rule)) % 5 > 0
    # 94 of 100, where the truth is 80, is too lucky for one test and not for one of many.
    baseline.passed[baseline.rule == live.rule[3000]] = np.arange(100) >= 6
    assert not firings(alert_rule(world, baseline, live, GapSettings()))
    same_rule = live._replace(rule=np.full(6000, live.rule[3000]))
    assert firings(alert_rule(world, baseline, same_rule, GapSettings()))


@pytest.mark.parametrize("batches", [250, 500])
def test_traffic_on_other_rules_resolves_nothing(batches):
    world, baseline, live = drawn((5000, 0), world=World(2, 1000, batches=batches))
    live.passed[(live.rule == live.rule[0]) & (np.arange(5000) % 2 == 0)] = 0
    [episode] = firings(alert_rule(world, baseline, live, GapSettings()))
    assert episode.resolved is None


def test_a_burst_from_one_bot_resolves_nothing():
    tested = rule((500, 0.35), (600, -1))
    [episode] = firings(with_rows(tested, cluster=np.minimum(tested.stream.cluster, 500)))
    assert episode.resolved is None


def test_it_resolves_though_a_small_baseline_was_lucky():
    world, baseline, live = drawn((3000, 0), world=World(1, 20))
    baseline.passed[:], live.passed[:] = 1, np.arange(3000) % 10 > 0
    live.passed[500:800] = 0
    [episode] = firings(alert_rule(world, baseline, live, GapSettings()))
    assert 500 < episode.fired < 800 < episode.resolved < 2000


def test_a_bad_model_version_resolves_when_it_is_withdrawn():
    tested = rule((3000, 0))
    canary = (np.arange(3000) % 25 == 0) & (np.arange(3000) < 1000)
    slicings = {**tested.stream.slicings, "model_version": Slicing(["v1", "v2"], canary * 1)}
    outcome = np.where(canary, FAIL, tested.stream.outcome)
    [episode] = firings(with_rows(tested, outcome=outcome, slicings=slicings))
    assert (episode.failed.name, 1000 < episode.resolved < 2000) == ("v2", True)


@pytest.mark.parametrize("floor", [0.5, 0.82, 0.9, 0.999, 1.0])
def test_any_floor_above_the_pass_rate_fires(floor):
    assert firings(replace(rule((200, 0.7)), against=floor))


def test_a_floor_needs_no_baseline():
    tested = replace(rule((1000, 0), (1000, 0.3)), tolerance=np.zeros(2000))
    [episode] = firings(replace(tested, against=0.7))
    assert (episode.kind, episode.fired > 1000) == ("floor", True)
    assert not firings(replace(tested, against=0.4))


def test_failures_that_misjudged_look_alikes_could_explain_do_not_page():
    def paged(drop, error):
        tested = rule((3000, drop))
        outcome = np.where(np.arange(3000) % 2, LOOK_ALIKE, tested.stream.outcome)
        return bool(
            firings(replace(with_rows(tested, outcome=outcome), allowance=Allowance(error)))
        )

    assert (paged(0.12, 0), paged(0.12, 0.15), paged(0.3, 0.15)) == (True, False, True)


def test_passes_that_go_unscored_in_production_do_not_page():
    tested = rule((6000, 0))
    lost = (tested.stream.outcome != FAIL) & (np.arange(6000) % 3 > 0)
    assert firings(with_rows(tested, outcome=np.where(lost, LOOK_ALIKE, tested.stream.outcome)))
    assert not firings(with_rows(tested, outcome=np.where(lost, UNSCORED, tested.stream.outcome)))


def test_undecided_answers_on_other_rules_do_not_excuse_a_failing_rule():
    world, baseline, live = drawn((3000, 0), world=World(10, 200, skew=0))
    outcome = np.where((live.rule == 0) & (np.arange(3000) % 2 == 0), FAIL, live.passed)
    outcome = np.where((live.rule > 0) & (np.arange(3000) % 5 > 0), UNSCORED, outcome)
    episode, *_ = firings(
        with_rows(alert_rule(world, baseline, live, GapSettings()), outcome=outcome)
    )
    assert episode.failed.name == "0"


def test_the_errors_of_labels_and_of_the_baseline_add_in_squares():
    def paged(failures_in_100):
        world, baseline, live = drawn((6400, 0), world=World(1, 200))
        baseline.passed[:] = np.arange(200) % 10 > 0
        live.passed[:] = np.arange(6400) * 37 % 100 >= failures_in_100
        labels = Allowance(0, 0, false_gap=(0.2, 0.2), largest_false_gap=(0.26, 0.26))
        tested = alert_rule(world, baseline, live, GapSettings())
        return bool(firings(replace(tested, allowance=labels)))

    # Each margin is about 6 points, and production's own about 3.
    assert (paged(39), paged(43)) == (False, True)
