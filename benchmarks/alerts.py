"""False alarms and delays of the alert, beside a threshold and a z-test.

python -m benchmarks.alerts [false-alarms] [delays] [labels] [flapping] [accepted]
    [--runs 500] [--seed 0]

Each run draws the rules' rates, the baseline and the traffic anew.
"""

import argparse
from dataclasses import replace

import numpy as np

from evalgap.analytics.comparison.estimate.judge_error import Allowance, Correction
from evalgap.analytics.comparison.sequential.episodes import episodes
from evalgap.settings import GapSettings
from tests.support.worlds import Judge, World, alert_rule, errors, pages_again

SETTINGS = GapSettings()
LOOK, THRESHOLD, Z = 50, 0.05, 1.645
METHODS = ("evalgap", "threshold", "z-test")
BASELINES = {
    "104 x 100": World(104, 100),
    "10 x 25": World(10, 25),
    "200 x 10, weakest first": World(200, 10, weakest_first=True),
}
TRAFFIC = {
    "independent": {},
    "users and weights": {"questions": 5, "verdicts_a_user": 6, "thinned": True},
}
CHANGES = {
    "independent": {},
    "5 base questions a rule": {"questions": 5},
    "clustered users": {"verdicts_a_user": 6},
    "both, and weights": TRAFFIC["users and weights"],
}
LABELS, JUDGES = 200, (Judge(0.03, 0.1), Judge(0.15, 0.2))
"""In the eval and in production."""
_WAIT = 5000


def alarms(world, drops, random, *, biased=False):
    """For each method, whether it is firing at each look."""
    rates = world.rates(random)
    baseline, live = world.baseline(random, rates), world.production(random, rates, drops)
    allowance = Allowance()
    if biased:
        truths = baseline, live
        baseline, live = (j.read(random, side) for j, side in zip(JUDGES, truths, strict=True))
        both = [
            errors(random, *pair, LABELS) for pair in zip(truths, (baseline, live), strict=True)
        ]
        allowance = Allowance(0, 0, *Correction(*both).false_gaps())
    rule = replace(alert_rule(world, baseline, live, SETTINGS), allowance=allowance)
    looks = np.arange(LOOK, len(drops) + 1, LOOK)
    ours = np.zeros(len(looks), dtype=bool)
    for episode in episodes(rule):
        ours |= (looks >= episode.fired) & (looks < (episode.resolved or np.inf))
    evals = baseline.passed.mean()
    rate = ((live.weight * live.passed).cumsum() / live.weight.cumsum())[looks - 1]
    error = np.sqrt(evals * (1 - evals) * (1 / looks + 1 / len(baseline.passed)))
    return looks, np.array([ours, evals - rate > THRESHOLD, evals - rate > Z * error])


def false_alarms(runs, seed):
    print(f"\nRuns with any alert, of {runs}, with no true gap")
    _row("baseline", "traffic", *METHODS)
    cases = {
        (name, traffic): replace(world, **how)
        for name, world in BASELINES.items()
        for traffic, how in TRAFFIC.items()
    }
    cases["16 x 25", "one rule at a time"] = World(16, 25, batches=1250)
    for names, world in cases.items():
        random, none = np.random.default_rng(seed), np.zeros(SETTINGS.horizon)
        fired = [alarms(world, none, random)[1].any(1) for _ in range(runs)]
        _row(*names, *(f"{share:.1%}" for share in np.mean(fired, axis=0)))


def delays(runs, seed):
    print(f"\nMedian verdicts to catch a 10-point drop, of {runs} runs on 104 x 100")
    print("A run that is firing already when the drop comes is left out; in brackets, how many")
    _row("prompts", "healthy verdicts first", *METHODS)
    for name, how in CHANGES.items():
        for healthy in 0, 10_000:
            random, world = np.random.default_rng(seed), replace(BASELINES["104 x 100"], **how)
            drops = np.r_[np.zeros(healthy), np.full(_WAIT, 0.1)]
            found = np.array([_delays(*alarms(world, drops, random), healthy) for _ in range(runs)])
            _row(name, f"{healthy:,}", *map(_median, found.T))


def labels(runs, seed):
    print(f"\nRuns with any alert, of {runs}, with a judge that errs more in production")
    _row("baseline", f"true gap; {LABELS} labels a side", *METHODS)
    for name, drop in ("104 x 100", 0), ("10 x 25", 0), ("104 x 100", 0.15):
        random, drops = np.random.default_rng(seed), np.full(SETTINGS.horizon, float(drop))
        fired = [alarms(BASELINES[name], drops, random, biased=True)[1].any(1) for _ in range(runs)]
        _row(name, f"{100 * drop:g} points", *(f"{x:.1%}" for x in np.mean(fired, axis=0)))


def flapping(runs, seed):
    print(f"\nOf {runs} runs of 10,000 verdicts on 104 x 100, the share with more than one page,")
    print("and the median verdicts from the end of the drop to the last resolution")
    _row("drop", "lasts for", *METHODS, "resolved after")
    for drop, lasts in (0.05, 10_000), (0.1, 10_000), (0.1, 2000), (0.3, 2000):
        random, drops = np.random.default_rng(seed), drop * (np.arange(10_000) < lasts)
        firing = np.array([alarms(BASELINES["104 x 100"], drops, random)[1] for _ in range(runs)])
        pages = (np.diff(firing * 1, prepend=0) > 0).sum(axis=2)
        ends = LOOK * (firing.shape[2] + 1 - firing[:, 0, ::-1].argmax(axis=1)) - lasts
        resolved = f"{np.median(ends):,.0f}" if lasts < len(drops) else "-"
        shares = (f"{share:.1%}" for share in (pages > 1).mean(axis=0))
        _row(f"{100 * drop:g} points", f"{lasts:,}", *shares, resolved)


def accepted(runs, seed):
    print(f"\nOf {runs} runs on 104 x 100, the share in which an accepted gap of 20 points")
    print("pages again")
    growths = (0, 10_000), (0.1, 2000), (0.2, 500)
    _row("prompts", "accepted after", *(f"+{100 * by:g}, in {n:,}" for by, n in growths))
    for name in "independent", "clustered users":
        for known in 100, 1000:
            random, world = np.random.default_rng(seed), replace(World(104, 100), **CHANGES[name])
            shares = []
            for by, count in growths:
                drops = np.r_[np.full(known, 0.2), np.full(count, 0.2 + by)]
                again = [pages_again(random, world, drops, known, SETTINGS) for _ in range(runs)]
                shares.append(f"{np.mean(again):.1%}")
            _row(name, f"{known:,}", *shares)


def _delays(looks, firing, healthy):
    after = firing & (looks > healthy)
    delay = np.where(after.any(1), looks[after.argmax(1)] - healthy, np.inf)
    return np.where(firing[:, looks == healthy].any(1), np.nan, delay)


def _median(found):
    median = np.nanmedian(found)
    shown = f"{median:,.0f}" if np.isfinite(median) else f"over {_WAIT:,}"
    return f"{shown} ({np.isnan(found).sum()})"


def _row(first, second, *figures):
    print(f"{first:<26}{second:<24}" + "".join(f"{each:>18}" for each in figures), flush=True)


def main():
    tables = {
        "false-alarms": false_alarms,
        "delays": delays,
        "labels": labels,
        "flapping": flapping,
        "accepted": accepted,
    }
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("tables", nargs="*", default=list(tables), help=" or ".join(tables))
    parser.add_argument("--runs", type=int, default=500)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    for name in options.tables:
        tables[name](options.runs, options.seed)


if __name__ == "__main__":
    main()
