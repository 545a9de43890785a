"""Coverage and width of the gap's 95% interval, beside a z-test's on the raw rates.

python -m benchmarks.gap_intervals [--runs 2000] [--seed 0]

The ideal interval knows the estimate's true standard error, here its spread over the runs that
share the rules' rates.
"""

import argparse
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from evalgap.analytics.comparison.estimate.judge_error import Correction
from tests.support.worlds import Judge, World, compared, errors

LABELS, _DRAWS_OF_RATES = 200, 10
LARGE, SMALL, WEAK = World(104, 100), World(10, 25), World(200, 10, weakest_first=True)
CLUSTERED = {"questions": 5, "verdicts_a_user": 6, "thinned": True}
FEW_QUESTIONS = World(20, 30, **CLUSTERED | {"questions": 3})


class Case(NamedTuple):
    world: World
    verdicts: int = 2000
    drop: float = 0.1
    judges: tuple[Judge, Judge] | None = None
    """In the eval and in production."""


CASES = {
    "104 x 100": Case(LARGE),
    "104 x 100, no gap, 200 verdicts": Case(LARGE, 200, 0),
    "10 x 25": Case(SMALL),
    "200 x 10, weakest first": Case(WEAK),
    "104 x 100, users and weights": Case(replace(LARGE, **CLUSTERED)),
    "10 x 25, users and weights": Case(replace(SMALL, **CLUSTERED)),
    "200 x 10, users and weights": Case(replace(WEAK, **CLUSTERED)),
    "20 x 30, 3 questions, 500 verdicts": Case(FEW_QUESTIONS, 500, 0),
    "104 x 100, one biased judge": Case(LARGE, judges=(Judge(0.08, 0.2), Judge(0.08, 0.2))),
    "104 x 100, worse in production": Case(LARGE, judges=(Judge(0.03, 0.1), Judge(0.15, 0.2))),
    "10 x 25, worse in production": Case(SMALL, judges=(Judge(0.03, 0.1), Judge(0.15, 0.2))),
    "200 x 10, worse in production": Case(WEAK, judges=(Judge(0.03, 0.1), Judge(0.15, 0.2))),
}


def trial(case, rates, random):
    """The estimate and its limits, and then a z-test's limits."""
    world = case.world
    sides = truths = [
        world.baseline(random, rates),
        world.production(random, rates, np.full(case.verdicts, case.drop)),
    ]
    if case.judges:
        sides = [judge.read(random, side) for judge, side in zip(case.judges, truths, strict=True)]
    whole, _, samples = compared(world, *sides)
    found = whole.gap, *whole.interval
    if case.judges:
        both = [errors(random, *pair, LABELS) for pair in zip(truths, sides, strict=True)]
        if all(both):
            found = Correction(*both).gap(samples.expected, samples.observed)
    raw = np.array([np.average(side.passed, weights=side.weight) for side in sides])
    margin = 1.96 * np.sqrt(raw * (1 - raw) @ [1 / len(side.passed) for side in sides])
    return *found, raw[0] - raw[1] - margin, raw[0] - raw[1] + margin


def measure(case, runs, random):
    """Coverage, width over the ideal's, bias, and the z-test's coverage."""
    draws = [case.world.rates(random) for _ in range(_DRAWS_OF_RATES)]
    found = [[trial(case, rates, random) for _ in range(runs // len(draws))] for rates in draws]
    value, low, high, z_low, z_high = np.moveaxis(found, -1, 0)
    return (
        np.mean((low <= case.drop) & (case.drop <= high)),
        np.mean(high - low) / (3.92 * value.std(axis=1, ddof=1).mean()),
        value.mean() - case.drop,
        np.mean((z_low <= case.drop) & (case.drop <= z_high)),
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--runs", type=int, default=2000)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    print(f"{'':<34}  coverage  width / ideal  bias, points  z-test's coverage")
    for name, case in CASES.items():
        covers, width, bias, z = measure(case, options.runs, np.random.default_rng(options.seed))
        print(f"{name:<34}{covers:>10.1%}{width:>15.2f}{100 * bias:>+14.1f}{z:>19.1%}", flush=True)


if __name__ == "__main__":
    main()
