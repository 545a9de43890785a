"""Agreement between a judge and people, as pure functions of counts."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple, Self

import numpy as np
from scipy.special import bdtr, betaincinv

from evalgap.analytics.stats.intervals import MIN_VERDICTS, Estimate, Floats, weighted_share

_TAIL = 0.025
_DRAWS = 20_000


class Confusion(NamedTuple):
    true_positives: int = 0
    false_negatives: int = 0
    false_positives: int = 0
    true_negatives: int = 0

    @classmethod
    def of(cls, pairs: Iterable[tuple[bool, bool]]) -> Self:
        """From pairs of what people said and what the judge said."""
        seen = Counter(pairs)
        return cls(seen[True, True], seen[True, False], seen[False, True], seen[False, False])

    @property
    def positives(self) -> int:
        return self.true_positives + self.false_negatives

    @property
    def negatives(self) -> int:
        return self.true_negatives + self.false_positives


class WeightedLabel(NamedTuple):
    said: bool
    judged: bool
    weight: float = 1
    cluster: str | None = None

    @property
    def cell(self) -> int:
        """Its place in a `Confusion`."""
        return 2 * (not self.said) + (not self.judged)


def proportion(hits: int, n: int) -> Estimate | None:
    """With Clopper and Pearson's exact 95% interval."""
    return _exact(hits, n) if n >= MIN_VERDICTS else None


def _exact(hits: float, n: float) -> Estimate:
    low = betaincinv(hits, n - hits + 1, _TAIL) if hits else 0.0
    high = betaincinv(hits + 1, n - hits, 1 - _TAIL) if hits < n else 1.0
    return Estimate(hits / n, float(low), float(high))


def accuracy(labels: Sequence[WeightedLabel]) -> Estimate | None:
    """The weighted share on which the judge agrees, with the exact interval at its effective size
    (Korn and Graubard, 1998)."""
    if len(labels) < MIN_VERDICTS:
        return None
    share, size = _agreeing(labels)
    return _exact(share * size, size)._replace(value=share)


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
    counts = table / table.sum() * _agreeing(labels)[1]
    # Seeded, so that one table always gives one interval.
    tables = np.random.default_rng(0).dirichlet(counts + 0.5, _DRAWS)
    return _among(float(_kappa(table)), _kappa(tables.T))


def stratified(strata: Iterable[Sequence[WeightedLabel]]) -> dict[str, Estimate | None]:
    """The same four figures for a population, from a random sample of each of its strata.

    The intervals are from each stratum's posterior under Jeffreys' prior, at its effective
    size. So they allow for an error that a large stratum may hold, though its labels showed none.
    """
    random = np.random.default_rng(0)
    counts, cells, draws = np.zeros(4, dtype=int), np.zeros(4), np.zeros((4, _DRAWS))
    for own in strata:
        places, table = np.array([each.cell for each in own]), _table(own)
        # A stratum is of one verdict, so the other's cells are empty, and not merely unseen.
        prior = 0.5 * np.isin(np.arange(4) % 2, places % 2)
        shapes = table / table.sum() * _agreeing(own)[1] + prior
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
        name: _among(float(figure(cells)), figure(draws)) if n >= MIN_VERDICTS else None
        for name, (n, figure) in figures.items()
    }


def mcnemar(gained: int, lost: int) -> float:
    """The exact two-sided p-value that paired answers change as often one way as the other."""
    return min(1.0, 2 * float(bdtr(min(gained, lost), gained + lost, 0.5)))


def _table(labels: Sequence[WeightedLabel]) -> Floats:
    cells, weights = [each.cell for each in labels], [each.weight for each in labels]
    return np.asarray(np.bincount(cells, weights, minlength=4), dtype=np.float64)


def _agreeing(labels: Sequence[WeightedLabel]) -> tuple[float, float]:
    """The weighted share on which the judge agrees, and its effective size."""
    agreed, weights = [x.said == x.judged for x in labels], [x.weight for x in labels]
    return weighted_share(agreed, weights, [each.cluster for each in labels])


def _among(value: float, draws: Floats) -> Estimate:
    low, high = np.quantile(draws, (_TAIL, 1 - _TAIL))
    return Estimate(value, min(value, float(low)), max(value, float(high)))


def _kappa(cells: Floats) -> Floats:
    tp, fn, fp, tn = cells
    result: Floats = 2 * (tp * tn - fn * fp) / ((tp + fp) * (fp + tn) + (tp + fn) * (fn + tn))
    return result
