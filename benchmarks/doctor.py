"""The delay that `evalgap doctor` estimates, beside that of traffic drawn afresh from the truth.

python -m benchmarks.doctor [--runs 51] [--worlds 3]

Doctor is shown the baseline and 2,000 healthy verdicts. The drop comes after those.
"""

import argparse
import time
from dataclasses import replace

import numpy as np

from evalgap.doctor.power import MAX_VERDICTS
from tests.support.power import estimated, simulated
from tests.support.worlds import World

LARGE = World(104, 100)
WORLDS = {
    "104 x 100": LARGE,
    "... users with six verdicts": replace(LARGE, verdicts_a_user=6),
    "... weights of 1, 4 and 20": replace(LARGE, thinned=True),
    "... five base questions a rule": replace(LARGE, questions=5),
    "40 x 25": World(40, 25),
    "5 x 10": World(5, 10),
}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=51)
    parser.add_argument("--worlds", type=int, default=3)
    given = parser.parse_args()
    print(f"{'baseline':32}{'doctor':>8}{'simulated':>11}{'least drop':>12}{'CPU seconds':>13}")
    for name, world in WORLDS.items():
        for seed in range(given.worlds):
            random = np.random.default_rng(seed)
            baseline, started = world.baseline(random, world.rates(random)), time.process_time()
            reach, verdicts = estimated(world, baseline, random)
            took = time.process_time() - started
            wait = min(MAX_VERDICTS, 3 * (verdicts or MAX_VERDICTS))
            truth = simulated(world, baseline, random, given.runs if verdicts else 5, wait=wait)
            print(f"{name:32}{verdicts or np.inf:8.0f}{truth:11.0f}{reach.least:12.1%}{took:13.2f}")


if __name__ == "__main__":
    main()
