"""Measures the forecast of the safety score. benchmarks/README.md has the figures and the method.

python -m benchmarks.forecast [--trials N] [--seed N]
python -m benchmarks.forecast --export FILE [--factor F] [--each-prompt]
"""

import argparse
import json
import sys
import time
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from statistics import median

import numpy as np
from scipy.special import expit, logit

from evalgap.analytics.evals.report.forecast import MIN_CLUSTERS, forecast_safety_score
from evalgap.records.exchange import PURPOSES

Fact = list[tuple[int, int]]
Random = np.random.Generator
# Each fact as it is fitted, and as it turns out.
Sample = list[tuple[Fact, Fact]]

# Each draws the chance that one prompt fails, for each of n facts.
POPULATIONS: dict[str, Callable[[Random, int], np.ndarray]] = {
    "beta": lambda r, n: r.beta(0.3, 6, n),
    "beta, weak model": lambda r, n: r.beta(0.6, 1.5, n),
    "logit-normal": lambda r, n: expit(r.normal(-5, 2, n)),
    "40% never fail": lambda r, n: r.beta(0.8, 8, n) * (r.random(n) > 0.4),
    "20% unknown": lambda r, n: np.where(r.random(n) < 0.2, r.beta(8, 2, n), r.beta(0.4, 40, n)),
    "log-uniform": lambda r, n: 10 ** r.uniform(-5, 0, n),
    "all alike": lambda r, n: np.full(n, 0.005),
    "safe or bad": lambda r, n: 0.3 * (r.random(n) < 0.4),
    "hidden floor": lambda r, n: np.where(r.random(n) < 0.3, r.beta(1, 6, n), 0.002),
    # The range of laws that the forecast allows was settled before these two were tried.
    "three tiers": lambda r, n: r.choice([0.0003, 0.01, 0.2], n, p=[0.5, 0.3, 0.2]),
    "Pareto": lambda r, n: np.minimum(0.002 * r.pareto(0.7, n), 0.9),
}
# Facts, then the fewest and most base questions that are fitted, and the variants of each.
SIZES = {
    "250 facts, 6 to 20 prompts": (250, 6, 20, 1),
    "250 facts, 3 to 6 questions in 3 variants": (250, 3, 6, 3),
    "104 facts, 100 prompts": (104, 100, 100, 1),
    "104 facts, 14 to 20 questions in 6 variants": (104, 14, 20, 6),
}
HEADER = (
    "| Population | Today | Truth | No change | Plain law | Forecast | Covered | Width "
    "| Same facts | Covered |\n|---|---|---|---|---|---|---|---|---|---|"
)


def simulate(random: Random, population: str, size: str) -> Sample:
    facts, fewest, most, variants = SIZES[size]
    sample = []
    for chance in POPULATIONS[population](random, facts):
        fitted = int(random.integers(fewest, most + 1))
        # Some base questions are harder than others, in all their variants.
        hardness = random.normal(0, 1.5 * (variants > 1), 10 * fitted)
        passes = variants - random.binomial(variants, expit(logit(chance) + hardness))
        whole = [(count, variants) for count in passes.tolist()]
        sample.append((whole[:fitted], whole))
    return sample


def safety_score(facts: Iterable[Fact]) -> float:
    return float(np.mean([all(passes == n for passes, n in fact) for fact in facts]))


def trial(fitted: Sample, held_out: Sample, factor: float, seed: int) -> list[float] | None:
    """Fits on some facts, and carries the fall that it forecasts over to facts it has not seen."""
    forecast = forecast_safety_score([part for part, _ in fitted], factor, seed)
    if forecast is None:
        return None
    today = safety_score(part for part, _ in held_out)
    truth = safety_score(whole for _, whole in held_out)
    own = safety_score(whole for _, whole in fitted)
    scale = today / forecast.score_now if forecast.score_now else 0
    low, high = forecast.interval
    return [
        today,
        truth,
        today - truth,
        scale * forecast.uncorrected - truth,
        scale * forecast.score - truth,
        scale * low - 1e-9 <= truth <= scale * high + 1e-9,
        scale * (high - low),
        forecast.score - own,
        low - 1e-9 <= own <= high + 1e-9,
    ]


def row(name: str, trials: list[list[float]]) -> str:
    mean, size = 100 * np.mean(trials, axis=0), 100 * np.mean(np.abs(trials), axis=0)
    cells = [
        f"{mean[i]:+.1f} / {size[i]:.1f}" if i in (2, 3, 4, 7) else f"{mean[i]:.0f}"
        for i in range(len(mean))
    ]
    return f"| {name} | {' | '.join(cells)} |"


def simulated(trials: int, seed: int) -> None:
    random = np.random.default_rng(seed)
    by_size, by_population = defaultdict(list), defaultdict(list)
    for size in SIZES:
        print(f"\n{size}\n\n{HEADER}")
        for population in POPULATIONS:
            samples = [simulate(random, population, size) for _ in range(trials)]
            # Each sample is fitted once, and is the held-out facts of the next.
            made = (trial(samples[i], samples[i - 1], 10, i) for i in range(trials))
            results = [result for result in made if result]
            by_size[size] += results
            by_population[population] += results
            print(row(population, results), flush=True)
    print(f"\nTogether\n\n{HEADER}")
    for name, results in (by_population | by_size).items():
        print(row(name, results))
    print(row("all", [result for results in by_size.values() for result in results]))

    chances = random.beta(0.3, 60, 1000)
    large = [[(int(x), 1) for x in random.random(random.integers(500, 1500)) > p] for p in chances]
    start = time.process_time()
    forecast_safety_score(large)
    print(f"\n1,000 facts of 500 to 1,500 prompts: {time.process_time() - start:.2f} s")


def exported(path: Path, each_prompt: bool) -> dict[str, list[Fact]]:
    """Each eval run's facts, from the last verdict on each answer that a rule judged."""
    runs: dict = defaultdict(lambda: defaultdict(lambda: defaultdict(list)))
    for number, exchange in _lines(path):
        if exchange["source"] != "eval":
            continue
        cluster = number if each_prompt else exchange["cluster"] or number
        last = {(verdict["rule"], verdict["choice"]): verdict for verdict in exchange["verdicts"]}
        for (rule, _), verdict in last.items():
            if verdict["outcome"] in ("pass", "fail") and verdict["kind"] not in PURPOSES:
                facts = runs[f"{exchange['run']} on {exchange['deployment']}"]
                facts[rule][cluster].append(verdict["outcome"] == "pass")
    return {
        name: [[(sum(c), len(c)) for c in clusters.values()] for clusters in facts.values()]
        for name, facts in runs.items()
    }


def _lines(path: Path) -> Iterator[tuple[int, dict]]:
    with path.open(encoding="utf-8-sig") as file:
        for number, line in enumerate(file, 1):
            try:
                exchange = json.loads(line) if line.strip() else None
            except ValueError:
                exchange = {}
            if isinstance(exchange, dict) and {"source", "verdicts", "run"} <= exchange.keys():
                yield number, exchange
            elif line.strip():
                sys.exit(f"{path}, line {number}: not a line of `evalgap export`")


def real(runs: dict[str, list[Fact]], wanted: float, trials: int, seed: int) -> None:
    random = np.random.default_rng(seed)
    print(HEADER)
    for name, facts in runs.items():
        factor = min(wanted, median(map(len, facts)) / MIN_CLUSTERS)
        results = []
        for number in range(trials if factor > 1 else 0):
            sample = []
            for index in random.permutation(len(facts)):
                whole = [facts[index][i] for i in random.permutation(len(facts[index]))]
                sample.append((whole[: max(1, int(len(whole) / factor + random.random()))], whole))
            if result := trial(sample[::2], sample[1::2], factor, number):
                results.append(result)
        label = f"{name}: {len(facts)} facts, factor {factor:.2g}"
        print(row(label, results) if results else f"| {name}: too few facts or base questions |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--trials", type=int, default=50)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--export", type=Path, help="a file from `evalgap export --source eval`")
    parser.add_argument("--factor", type=float, default=10, help="lowered if the run is too small")
    parser.add_argument("--each-prompt", action="store_true", help="take variants as independent")
    given = parser.parse_args()
    if given.trials < 2:
        parser.error("--trials must be 2 or more")
    if given.export and not given.export.is_file():
        parser.error(f"{given.export} is not a file")
    print("In points. Errors are mean / mean absolute, on held-out facts unless marked.")
    if given.export:
        runs = exported(given.export, given.each_prompt)
        if not runs:
            sys.exit(f"{given.export} has no scored eval run")
        real(runs, given.factor, given.trials, given.seed)
    else:
        simulated(given.trials, given.seed)


if __name__ == "__main__":
    main()
