"""The estimate, against traffic that is drawn afresh and that it has not seen."""

from dataclasses import replace

import numpy as np
import pytest

from tests.support.power import estimated, simulated
from tests.support.worlds import World


def drawn(world):
    random = np.random.default_rng(0)
    return world, world.baseline(random, world.rates(random)), random


@pytest.fixture(scope="module")
def independent():
    return estimated(*drawn(World(20, 200))).verdicts


def test_the_delay_is_near_that_of_fresh_traffic(independent):
    truth = simulated(*drawn(World(20, 200)), runs=15, wait=1000)
    assert truth / 1.5 <= independent <= truth * 1.5


def test_users_who_come_back_make_it_longer(independent):
    world = replace(World(20, 200), verdicts_a_user=10, correlation=0.8)
    assert estimated(*drawn(world)).verdicts > 1.5 * independent


def test_a_small_baseline_s_least_drop_is_a_near_lower_bound():
    world = drawn(World(3, 10))
    limit, verdicts = estimated(*world)
    assert (verdicts, max(limit)) == (None, limit.baseline)
    assert simulated(*world, runs=3, drop=limit.least - 0.01, wait=3000) == np.inf
    assert simulated(*world, runs=3, drop=limit.least + 0.08, wait=3000) < np.inf
