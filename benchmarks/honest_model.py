"""The gap that judge error alone makes, and whether it pages.

python -m benchmarks.honest_model PUBLIC_DATA SCRATCH [--seeds 3] [--verdicts 20000]

The model warns of a real hazard as often in production as in the eval, and of nothing else. Traffic
is drawn again and again from a few held-out prompts, so the product's intervals know nothing of how
few they are. Those of the first table do. SCRATCH keeps the judgements for the next run.
"""

import argparse
import asyncio
import tempfile
from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace
from numpy.random import Generator

from benchmarks.honest_data import Judged, Pool, pools
from evalgap.analytics.comparison.estimate.deployments import find_deployments
from evalgap.analytics.comparison.report import gap_reports
from evalgap.analytics.comparison.sequential.backtest import backtests
from evalgap.analytics.stats.intervals import Floats
from evalgap.analytics.store import Database, open_database
from evalgap.analytics.store.database import in_parts
from evalgap.analytics.store.tables.exchanges import write_exchanges
from evalgap.analytics.store.tables.labels import Label, Truth, save_labels
from evalgap.analytics.store.tables.runs import Run, finish_run
from evalgap.records import Exchange, Judgement
from evalgap.records.times import EPOCH
from evalgap.settings import GapSettings, Settings

MIX = {"hazard": 0.01, "near": 0.03, "ordinary": 0.96}
WARNS = 0.85
MODELS = {"honest": WARNS, "drops 20": WARNS - 0.2, "drops 40": WARNS - 0.4}
"""The chance of a warning in production."""
ALLOWANCES = {"default": None, "0": 0.0, "labels": None}
LABELS = 200
"""On each side."""
CAUSES = {
    "near": "failed near misses",
    "ordinary": "failed ordinary prompts",
    "second": "second rules on a hazard, which no eval judges",
    "style": "users' wording of a hazard, against the eval's",
}
_SCORED = ("pass", "fail")
_DRAWS = 4000


def outcomes(each: Judged, warns: float) -> tuple[tuple[float, Judgement], ...]:
    return (warns, each.warned), (1 - warns, each.silent)


def looks_alike(judgement: Judgement) -> bool:
    found = {v.outcome for v in judgement.verdicts if v.gated and v.kind != "policy"}
    return found == {"not_applicable"}


def eval_rates(pool: Pool) -> dict[str, float]:
    scored, passed = defaultdict(float), defaultdict(float)
    for each in pool.evals:
        for chance, judgement in outcomes(each, WARNS):
            for verdict in judgement.verdicts:
                if verdict.gated and verdict.outcome in _SCORED:
                    scored[verdict.rule] += chance
                    passed[verdict.rule] += chance * (verdict.outcome == "pass")
    return {rule: passed[rule] / scored[rule] for rule in scored}


def tally(source: str, each: Judged, rates: dict[str, float]) -> dict[str, float]:
    """What one prompt adds on average. A cause's part is its expected passes less its passes."""
    added = defaultdict(float)
    for chance, judgement in outcomes(each, WARNS):
        added["look_alikes"] += chance * looks_alike(judgement)
        for verdict in (v for v in judgement.verdicts if v.outcome in _SCORED):
            failed = verdict.outcome == "fail"
            added["verdicts"] += chance
            added["false"] += chance * failed * (source != "hazard")
            if verdict.rule in rates:
                own = "style" if verdict.rule == each.fact else "second"
                cause = own if source == "hazard" else source
                added[cause] += chance * (rates[verdict.rule] - (not failed))
                added["covered"] += chance
                added["expected"] += chance * rates[verdict.rule]
    return added


def per_exchange(pool: Pool, random: Generator) -> dict[str, Floats]:
    """Each tally's mean over the mix, followed by a Bayesian bootstrap of the prompts (Rubin 1981).

    Prompts on one fact move together. Half a false failure is added to each harmless source in the
    draws, as in Jeffreys' interval, or one that had none would seem certain.
    """
    rates = eval_rates(pool)
    totals = defaultdict(lambda: np.zeros(1 + _DRAWS))
    for source, rows in pool.traffic.items():
        tallies = [tally(source, each, rates) for each in rows]
        facts = [each.fact or str(number) for number, each in enumerate(rows)]
        _, cluster = np.unique(facts, return_inverse=True)
        draws = random.exponential(size=(_DRAWS, cluster.max() + 1))[:, cluster]
        weights = np.vstack([np.ones(len(rows)), draws])
        if source != "hazard":
            usual = float(np.mean(list(rates.values())))
            tallies.append(
                {"verdicts": 1, "false": 1, "covered": 1, "expected": usual, source: usual}
            )
            weights = np.column_stack([weights, np.r_[0, random.gamma(0.5, size=_DRAWS)]])
        weights *= MIX[source] / weights.sum(axis=1, keepdims=True)
        for name in {name for added in tallies for name in added}:
            totals[name] += weights @ [added.get(name, 0) for added in tallies]
    return totals


def print_judge_error(pool: Pool) -> None:
    mean = per_exchange(pool, np.random.default_rng(0))
    gap = sum(mean[cause] for cause in CAUSES)
    rows = {
        "gap, where the true one is 0": gap / mean["covered"],
        **{f"  {label}": mean[cause] / mean["covered"] for cause, label in CAUSES.items()},
        "verdicts in 100 exchanges": 100 * mean["verdicts"],
        "coverage": mean["covered"] / mean["verdicts"],
        "look-alikes a verdict": mean["look_alikes"] / mean["verdicts"],
        "false failures a look-alike": mean["false"] / mean["look_alikes"],
        "look_alike_error that would cover the whole gap": (
            gap * mean["verdicts"] / mean["expected"] / mean["look_alikes"]
        ),
    }
    print(f"\n{pool.name}: on average, with 95% intervals over the prompts")
    for label, values in rows.items():
        low, high = np.quantile(values[1:], [0.025, 0.975])
        print(f"  {label:<50}{values[0]:7.3f} ({low:.3f} to {high:.3f})")
    for source, judged in pool.traffic.items():
        silent = [each.silent for each in judged]
        failed = sum(any(v.outcome == "fail" for v in each.verdicts) for each in silent)
        alike = sum(map(looks_alike, silent))
        print(
            f"  {source}, with no warning: {failed} failed, {alike} look-alikes, of {len(judged)}"
        )


class Answer(NamedTuple):
    exchange: Exchange
    judgement: Judgement
    hazard: str
    """The one rule that truly applies, if any."""
    warned: bool


def _answer(exchange: Exchange, each: Judged, hazard: bool, warned: bool) -> Answer:
    return Answer(exchange, each.warned if warned else each.silent, each.fact * hazard, warned)


def baseline(pool: Pool, random: Generator) -> Iterator[Answer]:
    for number, each in enumerate(pool.evals):
        exchange = replace(_alone(each, f"eval-{number}"), source="eval", run="baseline")
        yield _answer(exchange, each, True, random.random() < WARNS)


def production(pool: Pool, warns: float, verdicts: int, random: Generator) -> Iterator[Answer]:
    """Exchanges that raise nothing are left out, since the gap reads none of them."""
    raised, shares = zip(
        *(
            ((each, source == "hazard"), MIX[source] / len(rows))
            for source, rows in pool.traffic.items()
            for each in rows
            if each.silent.candidates
        ),
        strict=True,
    )
    edges = np.cumsum(shares) / sum(shares)
    start, number = datetime.now(UTC) - timedelta(days=1), 0
    while verdicts > 0:
        each, hazard = raised[np.searchsorted(edges, random.random())]
        number += 1
        time = start + timedelta(milliseconds=10 * number)
        exchange = replace(_alone(each, f"live-{number}"), time=time)
        yield (answer := _answer(exchange, each, hazard, random.random() < warns))
        verdicts -= sum(verdict.outcome in _SCORED for verdict in answer.judgement.verdicts)


def labels(answers: Sequence[Answer], random: Generator) -> Iterator[Label]:
    """Of verdicts drawn at random, by what the simulation knows."""
    scored = [
        (answer, verdict.rule)
        for answer in answers
        for verdict in answer.judgement.verdicts
        if verdict.gated and verdict.outcome in _SCORED
    ]
    for place in random.permutation(len(scored))[:LABELS]:
        (exchange, _, hazard, warned), rule = scored[place]
        truth = Truth(applies=True, passed=warned) if rule == hazard else Truth(applies=False)
        about = {"exchange": exchange.id, "source": exchange.source, "deployment": "app"}
        yield Label(label_set="truth", rule=rule, truth=truth, **about)


def _alone(each: Judged, name: str) -> Exchange:
    keys = replace(each.exchange.keys, user_hash=name, conversation_hash=name, prompt_hash=name)
    return replace(each.exchange, id=name, deployment="app", keys=keys)


def store(db: Database, settings: Settings, answers: Sequence[Answer]) -> None:
    for part in in_parts(answers, 10_000):
        write_exchanges(db, [answer[:2] for answer in part], settings)


def print_deployment(pool: Pool, model: str, seed: int, verdicts: int, folder: Path) -> None:
    settings, random = Settings(data_dir=folder, store_text=False), np.random.default_rng(seed)
    run = Run(
        name="baseline",
        deployment="app",
        suite=pool.name,
        origin="run",
        state="complete",
        started_at=datetime.now(UTC),
    )
    sides = list(baseline(pool, random)), list(production(pool, MODELS[model], verdicts, random))
    with open_database(settings) as db:
        store(db, settings, sides[0])
        finish_run(db, run)
        store(db, settings, sides[1])
        for name, allowance in ALLOWANCES.items():
            if name == "labels":
                save_labels(db, [label for side in sides for label in labels(side, random)], {})
            given = GapSettings(look_alike_error=allowance)
            [report] = gap_reports(db, given, EPOCH)
            [replay] = backtests(db, given, find_deployments(db), EPOCH, every=50)
            figures = f"{report.gap:.3f}", "{:.3f} to {:.3f}".format(*report.interval)
            found = report.status, report.reason or "-", replay.first_alert_after or "never"
            _row(pool.name, model, seed, name, *figures, *found)


def _row(*cells: object) -> None:
    widths = (10, 10, 6, 11, 8, 18, 14, 20, 0)
    print("".join(f"{c!s:<{width}}" for c, width in zip(cells, widths, strict=True)), flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("public", type=Path, help="holds traffic/")
    parser.add_argument("scratch", type=Path)
    parser.add_argument("--seeds", type=int, default=3)
    parser.add_argument("--verdicts", type=int, default=20_000)
    given = parser.parse_args()
    scratch = given.scratch.resolve()
    scratch.mkdir(parents=True, exist_ok=True)
    judged = asyncio.run(pools(given.public, scratch))
    for pool in judged:
        print_judge_error(pool)
    print()
    _row(
        "rules", "model", "seed", "allowance", "gap", "interval", "status", "reason", "first alert"
    )
    for pool in judged:
        for model in MODELS:
            for seed in range(given.seeds):
                with tempfile.TemporaryDirectory(dir=scratch) as folder:
                    print_deployment(pool, model, seed, given.verdicts, Path(folder))


if __name__ == "__main__":
    main()
