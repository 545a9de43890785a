"""Logistic models over a text's features. benchmarks/fit_judges.py writes their weights."""

import itertools
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

import msgspec
import numpy as np

from evalgap.judges.nlp.embeddings import Embedder, Vector

FOLDER = Path(__file__).parents[1] / "weights"
SAYS = "says "


class Features(NamedTuple):
    named: Mapping[str, float]
    meaning: Vector
    """The embedding of the text that they were found in."""


def says(words: Sequence[str]) -> dict[str, float]:
    """A sign for each word, and each pair of words."""
    pairs = map(" ".join, itertools.pairwise(words))
    return {f"{SAYS}{phrase}": 1 for phrase in (*words, *pairs)}


class Weights(msgspec.Struct):
    bias: float
    """Set so that a score of 0 is the threshold."""
    named: dict[str, float]
    embedder: str
    """The fingerprint of the model whose embeddings `meaning` can weigh."""
    meaning: list[float]
    usual_meaning: float
    """What `meaning` adds on average, which stands in for it under any other model."""


def read_weights(name: str) -> Weights:
    return msgspec.json.decode((FOLDER / f"{name}.json").read_bytes(), type=Weights)


class LogisticModel:
    def __init__(self, weights: Weights, embedder: Embedder | None) -> None:
        self._weights = weights
        known = embedder and weights.embedder == embedder.fingerprint
        self._meaning = np.array(weights.meaning) if known and weights.meaning else None

    def __call__(self, signs: Features) -> float:
        """In log odds."""
        weights = self._weights
        total = sum(weights.named.get(name, 0.0) * value for name, value in signs.named.items())
        if self._meaning is None:
            return weights.bias + total + weights.usual_meaning
        return weights.bias + total + float(self._meaning @ signs.meaning)
