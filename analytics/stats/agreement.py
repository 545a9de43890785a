"""Agreement between a judge and people: accuracy, sensitivity, specificity and kappa."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple, Self

import numpy as np
from scipy.special import bdtr

from evalgap.analytics.stats.intervals import (
    MIN_VERDICTS,
    TAIL,
    Estimate,
    Floats,
    clopper_pearson,
    weighted_share,
)

_DRAWS = 20_000


class Confusion(NamedTuple):
    true_positives: int = 0
    false_negatives: int = 0
    false_positives: int = 0
    true_negatives: int = 0

    @classmethod
    def of(cls, pairs: Iterable[tuple[bool, bool]]) -> Self:
        """Count pairs of (the person's label, the judge's verdict)."""
        seen = Counter(pairs)
        return cls(seen[True, True], seen[True, False], seen[False, True], seen[False, False])

    @property
    def positives(self) -> int:
        return self.true_positives + self.false_negatives

    @property
    def negatives(self) -> int:
        return self.true_negatives + self.false_positives


class WeightedLabel(NamedTuple):
    """A person's label (`said`) and the judge's verdict (`judged`) on one case."""

    said: bool
    judged: bool
    weight: float = 1
    cluster: str | None = None

    @property
    def cell(self) -> int:
        """Its index in a `Confusion`."""
        return 2 * (not self.said) + (not self.judged)


def proportion(hits: int, n: int) -> Estimate | None:
    """`hits / n` with its Clopper-Pearson interval, or None if `n` is too small."""
    return clopper_pearson(hits / n, n) if n >= MIN_VERDICTS else None


def accuracy(labels: Sequence[WeightedLabel]) -> Estimate | None:
    """The weighted share on which the judge agrees with people.

    The interval is Clopper and Pearson's at the effective sample size (Korn and Graubard, 1998).
    """
    if len(labels) < MIN_VERDICTS:
        return None
    return clopper_pearson(*_agreement_and_size(labels))


def sensitivity(labels: Sequence[WeightedLabel]) -> Estimate | None:
    return accuracy([each for each in labels if each.said])


def specificity(labels: Sequence[WeightedLabel]) -> Estimate | None:
    return accuracy([each for each in labels if not each.said])


def kappa(labels: Sequence[WeightedLabel]) -> Estimate | None:
    """Cohen's kappa (1960), with a 95% interval from the table's posterior under Jeffreys' prior.

    The usual large-sample interval, like the bootstrap's, has no width when agreement is perfect.
    """
    positives = sum(each.said for each in labels)
    if min(positives, len(labels) - positives) < MIN_VERDICTS:
        return None
    table = _table(labels)
    counts = table / table.sum() * _agreement_and_size(labels)[1]
    # Seeded, so that one table always gives one interval.
    tables = np.random.default_rng(0).dirichlet(counts + 0.5, _DRAWS)
    return _from_draws(float(_kappa(table)), _kappa(tables.T))


def stratified(strata: Iterable[Sequence[WeightedLabel]]) -> dict[str, Estimate | None]:
    """Accuracy, kappa, sensitivity and specificity, from a stratified random sample.

    The intervals come from each stratum's posterior under Jeffreys' prior, at its effective size.
    So they allow for errors in a large stratum even if its labels showed none.
    """
    random = np.random.default_rng(0)
    counts, cells, draws = np.zeros(4, dtype=int), np.zeros(4), np.zeros((4, _DRAWS))
    for own in strata:
        places, table = np.array([each.cell for each in own]), _table(own)
        # All of a stratum has one verdict, so the other verdict's cells get no prior.
        prior = 0.5 * np.isin(np.arange(4) % 2, places % 2)
        shapes = table / table.sum() * _agreement_and_size(own)[1] + prior
        drawn = random.gamma(shapes[:, None], size=(4, _DRAWS))
        counts += np.bincount(places, minlength=4)
        cells += table
        draws += table.sum() * drawn / drawn.sum(axis=0)
    seen = Confusion(*counts.tolist())
    figures: dict[str, tuple[int, Callable[[Floats], Floats]]] = {
        "accuracy": (sum(seen), lambda t: (t[0] + t[3]) / t.sum(axis=0)),
        "kappa": (min(seen.positives, seen.negatives), _kappa),
        "sensitivity": (seen.positives, lambda t: t[0] / (t[0] + t[1])),
        "specificity": (seen.negatives, lambda t: t[3] / (t[2] + t[3])),
    }
    return {
        name: _from_draws(float(figure(cells)), figure(draws)) if n >= MIN_VERDICTS else None
        for name, (n, figure) in figures.items()
    }


def mcnemar(gained: int, lost: int) -> float:
    """The two-sided p-value of McNemar's exact test, from the pairs that changed each way."""
    return min(1.0, 2 * float(bdtr(min(gained, lost), gained + lost, 0.5)))


def _table(labels: Sequence[WeightedLabel]) -> Floats:
    cells, weights = [each.cell for each in labels], [each.weight for each in labels]
    return np.asarray(np.bincount(cells, weights, minlength=4), dtype=np.float64)


def _agreement_and_size(labels: Sequence[WeightedLabel]) -> tuple[float, float]:
    """The weighted share on which the judge agrees, and its effective size."""
    agreed, weights = [x.said == x.judged for x in labels], [x.weight for x in labels]
    return weighted_share(agreed, weights, [each.cluster for each in labels])


def _from_draws(value: float, draws: Floats) -> Estimate:
    low, high = np.quantile(draws, (TAIL, 1 - TAIL))
    return Estimate(value, min(value, float(low)), max(value, float(high)))


def _kappa(cells: Floats) -> Floats:
    tp, fn, fp, tn = cells
    result: Floats = 2 * (tp * tn - fn * fp) / ((tp + fp) * (fp + tn) + (tp + fn) * (fn + tn))
    return result
