"""Coverage and width of `eval compare`'s intervals, on simulated questions with clustered variants.

python -m benchmarks.compare_intervals
"""

import argparse

import numpy as np

from evalgap.analytics.stats.intervals import difference, pass_rate
from evalgap.analytics.stats.paired import paired_difference

TRIALS = 2000
SIZES = [(25, 1), (200, 1), (20, 10), (100, 10), (500, 30)]
MEAN, HARD = 0.9, 0.5
"""A question's chance of passing is Beta, with this mean and this second parameter."""

# Each gives the later run's chances from the first's, and has a true difference.
CHANGES = {
    "none": (lambda p, random: p, 0.0),
    "all a little worse": (lambda p, random: 0.95 * p, -0.05 * MEAN),
    "a few break": (lambda p, random: p * (random.random(len(p)) > 0.05), -0.05 * MEAN),
}


def chances(clusters, random):
    return random.beta(HARD * MEAN / (1 - MEAN), HARD, clusters)


def trial(clusters, variants, change, paired, random):
    weight = np.full(clusters, float(variants))
    first = chances(clusters, random)
    later = change(first if paired else chances(clusters, random), random)
    before, after = (random.binomial(variants, p).astype(float) for p in (first, later))
    if paired:
        return paired_difference(weight, after - before)
    return difference(*(pass_rate(weight, passed, weight.sum())[0] for passed in (after, before)))


def main():
    random = np.random.default_rng(0)
    print("method    clusters x variants  change              coverage  width  width / ideal")
    for paired in (True, False):
        for clusters, variants in SIZES:
            for name, (change, truth) in CHANGES.items():
                value, low, high = np.array(
                    [trial(clusters, variants, change, paired, random) for _ in range(TRIALS)]
                ).T
                coverage, width = np.mean((low <= truth) & (truth <= high)), np.mean(high - low)
                print(
                    f"{'paired' if paired else 'unpaired':<9} {clusters:>8} x {variants:<9} "
                    f"{name:<19} {coverage:8.1%} {width:6.3f} {width / (3.92 * value.std()):14.2f}"
                )


if __name__ == "__main__":
    argparse.ArgumentParser(description=__doc__).parse_args()
    main()
