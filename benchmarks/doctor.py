"""The delay that `evalgap doctor` estimates, beside that of traffic drawn afresh from the truth.

python -m benchmarks.doctor [--runs 51] [--worlds 3]

Doctor is shown the baseline and 2,000 healthy verdicts. The drop comes after those.
"""

import argparse
import time
from dataclasses import replace

import numpy as np

from evalgap.analytics.comparison.estimate.deployments import DeploymentInfo
from evalgap.analytics.comparison.estimate.inputs import GapInputs
from evalgap.analytics.comparison.estimate.judge_error import Allowance
from evalgap.analytics.comparison.estimate.queries import ScanStats, Totals
from evalgap.analytics.comparison.sequential.episodes import episodes
from evalgap.analytics.comparison.sequential.history import History, Traits
from evalgap.analytics.store.tables.runs import Pin
from evalgap.doctor.power import DROP, MAX_VERDICTS, power
from evalgap.records.times import EPOCH
from evalgap.settings import GapSettings
from tests.support.worlds import World, alert_rule, parts

SETTINGS = GapSettings()
HEALTHY = 2000
LARGE = World(104, 100)
WORLDS = {
    "104 x 100": LARGE,
    "... users with six verdicts": replace(LARGE, verdicts_a_user=6),
    "... weights of 1, 4 and 20": replace(LARGE, thinned=True),
    "... five base questions a rule": replace(LARGE, questions=5),
    "40 x 25": World(40, 25),
    "5 x 10": World(5, 10),
}


def as_stored(world, baseline, live):
    """The basis and the history that doctor would read."""
    subject = DeploymentInfo(
        deployment="",
        instrument="",
        evidence="judged",
        pins=[Pin(deployment="", suite="", run="", applies_from=EPOCH)],
        current=("",),
        comparable={""},
        importing=set(),
        rules_edited=False,
        ever=0,
        exchanges=0,
        unreadable=0,
        traffic=0,
    )
    basis = GapInputs(
        subject=subject,
        census=ScanStats(Totals(), Totals(verdicts=len(live.rule)), []),
        cells=[],
        parts=parts(baseline),
        correction=None,
        allowance=Allowance(),
    )
    kinds = [Traits(0, str(rule), "", 0, 0, "", "", "", "") for rule in range(world.rules)]
    marks = np.zeros((len(live.rule), 3), dtype=np.int64)
    users = live.cluster
    return basis, History(marks, live.passed, live.weight, users, users, users, live.rule, kinds)


def simulated(world, baseline, random, runs, drop=DROP, wait=MAX_VERDICTS):
    """The median delay, where production falls that far below what this baseline predicts."""
    rates = np.bincount(baseline.rule, baseline.passed) / np.bincount(baseline.rule)
    delays = []
    for _ in range(runs):
        live = world.production(random, rates, np.r_[np.zeros(HEALTHY), np.full(wait, drop)])
        episode = next(episodes(alert_rule(world, baseline, live, SETTINGS), HEALTHY), None)
        delays.append(episode.fired - HEALTHY if episode else np.inf)
    return float(np.median(delays))


def estimated(world, baseline, random, drop=DROP):
    rates = np.bincount(baseline.rule, baseline.passed) / np.bincount(baseline.rule)
    basis, history = as_stored(world, baseline, world.production(random, rates, np.zeros(HEALTHY)))
    return power(basis, SETTINGS, history, drop)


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
