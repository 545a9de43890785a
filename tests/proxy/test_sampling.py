import heapq
import random
import statistics
import tracemalloc

import pytest

from evalgap.proxy.sampling import Sampler
from evalgap.settings import Settings

UPSTREAMS = {"a": "http://a.test", "b": "http://b.test"}


def simulate(times, seed=0, names="a", **settings):
    """The probability of each request that was sampled, and None for the others."""
    now = 0
    sampler = Sampler(
        Settings(upstream=UPSTREAMS, **settings), lambda: now, random.Random(seed).random
    )
    for n, time in enumerate(times):
        now = time
        yield sampler.draw(names[n % len(names)])


def steady(rate, seconds, start=0.0):
    return (start + n / rate for n in range(int(rate * seconds)))


@pytest.mark.parametrize("start", [0, 0.003, 123456.789])
def test_ten_a_second_are_all_taken(start):
    assert set(simulate(steady(10, 600, start))) == {1.0}


@pytest.mark.parametrize("rate", [20, 200, 2000])
def test_heavy_traffic_is_thinned_to_about_ten_a_second_across_upstreams(rate):
    after_the_start = list(simulate(steady(rate, 102), names="ab"))[2 * rate :]
    assert sum(map(bool, after_the_start)) == pytest.approx(1000, rel=0.1)


def test_everything_is_taken_again_two_seconds_after_a_burst():
    assert list(simulate([*steady(1000, 1), 3.01]))[-1] == 1.0


def test_inverse_probabilities_add_up_to_each_part_of_bursty_traffic():
    parts = [[*steady(3, 5)], [5.0] * 400, [*steady(5, 2, 5.1)], [*steady(200, 2, 8)]]
    estimates = [[] for _ in parts]
    for seed in range(300):
        draws = simulate([time for part in parts for time in part], seed)
        for part, sums in zip(parts, estimates, strict=True):
            sums.append(sum(1 / p for _ in part if (p := next(draws))))
    for part, sums in zip(parts, estimates, strict=True):
        error = statistics.stdev(sums) / len(sums) ** 0.5
        assert abs(statistics.mean(sums) - len(part)) <= 3.5 * error
        assert error < 0.1 * len(part)


def test_a_fixed_rate_is_kept_and_takes_nothing_from_the_others():
    draws = list(simulate(steady(1000, 20), names="a" * 199 + "b", sample_rate={"a": 0.25}))
    assert set(draws[199::200]) == {1.0}
    assert draws.count(0.25) == pytest.approx(19900 / 4, rel=0.05)
    assert set(simulate(steady(10, 10), sample_rate=0)) == {None}


def flooded(real, rejected, seconds=60, latency=0.1):
    """The probabilities of the samples that are kept, by whether the model answered them."""
    now, kept = 0, {True: [], False: []}
    sampler = Sampler(Settings(upstream=UPSTREAMS), lambda: now, random.Random(0).random)
    events = [(time, True, 0) for time in steady(real, seconds)]
    events += [(time, False, 0) for time in steady(rejected, seconds)]
    heapq.heapify(events)
    while events:
        now, answered, drawn = heapq.heappop(events)
        if not drawn and (drawn := sampler.draw("a")):
            heapq.heappush(events, (now + (5 if answered else latency), answered, drawn))
        elif drawn and (again := sampler.keep("a", answered=answered)):
            kept[answered].append(drawn * again)
    return kept


@pytest.mark.parametrize(("real", "expected"), [(2, 120), (100, 600)])
def test_a_flood_of_rejected_requests_takes_no_samples_from_answered_ones(real, expected):
    kept = flooded(real, rejected=1000)
    assert len(kept[True]) >= 0.9 * expected
    assert sum(1 / p for p in kept[True]) == pytest.approx(60 * real, rel=0.2)
    # The rejected ones are thinned to their own quota, and their weights still add up.
    assert len(kept[False]) < 800
    assert sum(1 / p for p in kept[False]) == pytest.approx(60_000, rel=0.2)


def test_memory_does_not_grow_with_the_traffic():
    tracemalloc.start()
    try:
        for _ in simulate(steady(10_000, 5)):
            held, _ = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert held < 100_000
