"""Simulated deployments whose true pass rates are known, for the gap's benchmarks and tests."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from evalgap.analytics.comparison.estimate.aggregates import WHOLE, Aggregate, ProductionAggregates
from evalgap.analytics.comparison.estimate.compare import Compared, compare
from evalgap.analytics.comparison.estimate.expected import BaselinePart, ExpectedRates, Stratum
from evalgap.analytics.comparison.estimate.judge_error import (
    Allowance,
    JudgeErrors,
    LabelledVerdict,
)
from evalgap.analytics.comparison.sequential.episodes import has_worsened, measure_gap
from evalgap.analytics.comparison.sequential.test import SequentialTest
from evalgap.analytics.comparison.sequential.windows import Ints, Slicing, Stream
from evalgap.analytics.stats.intervals import CLUSTER_CAP, Floats
from evalgap.settings import GapSettings

DOMAINS = 8


class Draw(NamedTuple):
    """Verdicts, in order."""

    rule: Ints
    passed: Ints
    weight: Floats
    cluster: Ints
    chance: Floats
    """Their rules' true pass rates."""


@dataclass(frozen=True)
class World:
    """Rules pass at 0.86 on average, most well and a few badly. Traffic follows Zipf's law."""

    rules: int
    prompts: int
    weakest_first: bool = False
    """The worse a rule, the more traffic it has. Otherwise the order is random."""
    questions: int | None = None
    """Base questions for each rule of the baseline. None makes every prompt its own."""
    verdicts_a_user: float | None = None
    """On average; a few users have hundreds. They keep to few rules, and come back over time."""
    thinned: bool = False
    """Weights of 1, 4 and 20, as when sampling follows the load."""
    batches: int | None = None
    """Traffic stays on one rule for so many verdicts, and then goes to another."""
    correlation: float = 0.3
    skew: float = 1

    def rates(self, random: Generator) -> Floats:
        rates = random.beta(6, 1, self.rules)
        return np.sort(rates) if self.weakest_first else rates

    def baseline(self, random: Generator, rates: Floats) -> Draw:
        rule = np.repeat(np.arange(self.rules), self.prompts)
        cluster = np.arange(len(rule)) // (self.prompts // (self.questions or self.prompts))
        return self._draw(random, rule, rates[rule], cluster, np.ones(len(rule)))

    def production(self, random: Generator, rates: Floats, drops: Floats) -> Draw:
        """One verdict for each of `drops`, the true gap on its mix at that moment."""
        count = len(drops)
        mix = np.arange(1, self.rules + 1) ** -float(self.skew)
        mix /= mix.sum()
        rule, cluster = random.choice(self.rules, count, p=mix), np.arange(count)
        if self.batches:
            rule = random.permutation(self.rules)[cluster // self.batches % self.rules]
        if self.verdicts_a_user:
            sizes = np.ceil(self.verdicts_a_user * random.lognormal(-0.6, 1, count)).astype(int)
            user = np.repeat(np.arange(count), sizes)[:count]
            own = random.random(count) < 0.5
            rule = np.where(own, rule[user], rule)
            order = np.argsort(np.arange(count) + random.exponential(300, count))
            rule, cluster = rule[order], user[order]
        weight = np.ones(count)
        if self.thinned:
            weight = random.choice([1.0, 4.0, 20.0], count, p=[0.6, 0.3, 0.1])
        chance = np.clip(rates[rule] * (1 - drops / (mix @ rates)), 0, 1)
        return self._draw(random, rule, chance, cluster, weight)

    def _draw(
        self, random: Generator, rule: Ints, chance: Floats, cluster: Ints, weight: Floats
    ) -> Draw:
        """Two verdicts of a cluster share its luck with a chance that is their correlation."""
        shared = random.random(len(rule)) < np.sqrt(self.correlation)
        luck = np.where(shared, random.random(len(rule))[cluster], random.random(len(rule)))
        return Draw(rule, (luck < chance).astype(np.int64), weight, cluster, chance)


def parts(baseline: Draw) -> list[BaselinePart]:
    """As the store gives them, with like clusters pooled."""
    sizes, passes = np.bincount(baseline.cluster), np.bincount(baseline.cluster, baseline.passed)
    rules = np.bincount(baseline.cluster, baseline.rule) / sizes
    patterns, copies = np.unique(
        np.c_[rules, sizes, passes].astype(int), axis=0, return_counts=True
    )
    return [
        BaselinePart(
            run="", rule=str(rule), cluster=place, copies=count, n=n, weight=n, passed=passed
        )
        for place, ((rule, n, passed), count) in enumerate(
            zip(patterns.tolist(), copies.tolist(), strict=True)
        )
    ]


def forecast(world: World, baseline: Draw) -> ExpectedRates:
    return ExpectedRates(
        parts(baseline), [Stratum(("",), str(rule)) for rule in range(world.rules)]
    )


def stream(world: World, production: Draw) -> Stream:
    """With every slicing that a deployment can have in use."""
    place = np.arange(len(production.rule))

    def slicing(count: int, codes: Ints) -> Slicing:
        names: Sequence[str] = [str(code) for code in range(count)]
        return Slicing(names, codes % count)

    return Stream(
        outcome=production.passed,
        weight=production.weight,
        cluster=production.cluster,
        stratum=production.rule,
        slicings={
            "rule": slicing(world.rules, production.rule),
            "domain": slicing(DOMAINS, production.rule),
            "model_version": slicing(3, place // 7000),
            "system_fingerprint": slicing(2, production.cluster),
        },
    )


def alert_rule(
    world: World, baseline: Draw, production: Draw, settings: GapSettings
) -> SequentialTest:
    return SequentialTest(
        stream=stream(world, production),
        against=forecast(world, baseline),
        tolerance=np.full(len(production.rule), settings.tolerance),
        allowance=Allowance(),
        false_alarms=settings.false_alarms,
        horizon=settings.horizon,
    )


def pages_again(
    random: Generator, world: World, drops: Floats, accepted: int, settings: GapSettings
) -> bool:
    """Whether a gap is found to have grown, if it is accepted after so many verdicts."""
    rates = world.rates(random)
    baseline, production = world.baseline(random, rates), world.production(random, rates, drops)
    so_far = Draw(*(column[:accepted] for column in production))
    levels = measure_gap(alert_rule(world, baseline, so_far, settings), 0, 0)
    return has_worsened(alert_rule(world, baseline, production, settings), levels, accepted)


def cells(world: World, draw: Draw, rates: Floats | None = None) -> ProductionAggregates:
    """What ClickHouse would hand over. Production's are capped, given the baseline's `rates`."""
    size = np.ones(len(draw.rule)) if rates is None else np.bincount(draw.cluster)[draw.cluster]
    w = draw.weight * np.minimum(1, CLUSTER_CAP / size)
    y, alone = w * draw.passed, size == 1
    heaviest = np.zeros(world.rules)
    np.maximum.at(heaviest, draw.rule, w * alone)
    terms = np.ones(len(w)), w, y, w * alone, y * alone, w * w * alone, y * y * alone
    table = np.c_[*(np.bincount(draw.rule, each, world.rules) for each in terms), heaviest]
    found = [
        Aggregate(rule=str(rule), n=int(n), weight=weight, passed=passed, lone=tuple(lone))
        for rule, (n, weight, passed, *lone) in enumerate(table.tolist())
        if n
    ]
    if rates is None:
        return ProductionAggregates(found, {})
    a, b, c = (np.bincount(draw.cluster, each * ~alone) for each in (w, y, w * rates[draw.rule]))
    sums = [each.sum() for each in (a, b, c, a * a, a * b, a * c, b * b, b * c, c * c)]
    return ProductionAggregates(found, {WHOLE: [*sums, a.max()]})


def compared(world: World, baseline: Draw, production: Draw) -> Compared:
    """Only the whole is right for clustered traffic, as no slice's clusters are summed."""
    rates = np.bincount(baseline.rule, baseline.passed) / np.bincount(baseline.rule)
    live = cells(world, production, rates)
    return compare(cells(world, baseline).aggregates, parts(baseline), live, lambda _: ("",))


class Judge(NamedTuple):
    false_failures: float = 0
    """The share of true passes that it fails."""
    false_passes: float = 0

    def read(self, random: Generator, truth: Draw) -> Draw:
        error = np.where(truth.passed, self.false_failures, self.false_passes)
        return truth._replace(passed=truth.passed ^ (random.random(len(error)) < error))


def errors(random: Generator, truth: Draw, judged: Draw, labels: int) -> JudgeErrors | None:
    """From labels on verdicts that are drawn at random."""
    chosen = random.choice(len(truth.rule), labels, replace=False)
    columns = (each[chosen].tolist() for each in (judged.passed, truth.passed, truth.weight))
    found = [
        LabelledVerdict(said, True, passed, w) for said, passed, w in zip(*columns, strict=True)
    ]
    return JudgeErrors.of(found, float(np.average(judged.passed, weights=judged.weight)))
