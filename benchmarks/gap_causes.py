"""How often `gap` names the two causes that need no probe. causes.py has the probe's.

python -m benchmarks.gap_causes [--runs 200] [--seed 0]
"""

import argparse
from collections import Counter
from dataclasses import replace

import numpy as np
from scipy.optimize import brentq

from evalgap.analytics.comparison.estimate.decomposition import break_down, harmless_cause
from evalgap.analytics.comparison.estimate.judge_error import Allowance, Correction
from evalgap.analytics.comparison.sequential.episodes import episodes
from evalgap.settings import GapSettings
from tests.support.worlds import Judge, World, alert_rule, compared, errors

SETTINGS = GapSettings()
PLANTED, VERDICTS, LABELS = 0.2, 2000, 200
EVEN = World(104, 100, weakest_first=True, skew=0)
CASES = [
    ("traffic_mix", False),
    ("traffic_mix", True),
    ("judge_error", True),
    ("a real drop", False),
    ("a real drop", True),
]
"""What is planted, and whether there are labels."""


def skewed(rates):
    """So far towards the weakest rules that the raw rate falls by the planted amount."""

    def fall(skew):
        mix = np.arange(1, len(rates) + 1) ** -skew
        return rates.mean() - np.average(rates, weights=mix) - PLANTED

    return replace(EVEN, skew=brentq(fall, 0.0, 50.0))


def named(planted, labelled, random):
    rates = EVEN.rates(random)
    world = skewed(rates) if planted == "traffic_mix" else EVEN
    drops = np.full(VERDICTS, PLANTED * (planted == "a real drop"))
    truths = world.baseline(random, rates), world.production(random, rates, drops)
    judge = Judge(false_failures=PLANTED / rates.mean() * (planted == "judge_error"))
    sides = truths[0], judge.read(random, truths[1])

    rule, correction = alert_rule(world, *sides, SETTINGS), None
    if labelled:
        both = (errors(random, *pair, LABELS) for pair in zip(truths, sides, strict=True))
        correction = Correction(*both)
        rule = replace(rule, allowance=Allowance(0, 0, *correction.false_gaps()))
    if any(episode.resolved is None for episode in episodes(rule)):
        return "alert"
    parts = break_down(compared(world, *sides).samples, correction)
    found = harmless_cause(parts, SETTINGS.tolerance)
    return found[0] if found else "nothing"


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--runs", type=int, default=200)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    answers = "traffic_mix", "judge_error", "alert", "nothing"
    print("planted      labels" + "".join(f"{answer:>13}" for answer in answers))
    for planted, labelled in CASES:
        random = np.random.default_rng(options.seed)
        found = Counter(named(planted, labelled, random) for _ in range(options.runs))
        shares = "".join(f"{found[answer] / options.runs:>13.1%}" for answer in answers)
        print(f"{planted:<13}{LABELS * labelled:>6}{shares}", flush=True)


if __name__ == "__main__":
    main()
