"""Sentence embeddings from a small model: ONNX on one thread, or else BERT's own weights."""

import functools
import hashlib
import itertools
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import numpy as np
import onnxruntime
from numpy.typing import NDArray
from threadpoolctl import threadpool_limits
from tokenizers import Tokenizer

from evalgap.judges.model_files import locate
from evalgap.records import Unavailable

Vector = NDArray[np.float32]

_TOKENS = 128


class Encoded(NamedTuple):
    whole: Vector
    words: Vector
    """A row for each word, as it is meant here. Like `whole`, each has length 1."""
    spans: list[tuple[int, int]]
    """Where each word stands in the text."""


class Embedder:
    def __init__(self, model: str, setting: str = "gate.model") -> None:
        # On matrices this small, further threads only spin, on cores that the proxy needs.
        threadpool_limits(1, user_api="blas")
        files = locate(model, setting)
        vocabulary, weights, *config = files
        try:
            self._run = _bert(weights, *config) if config else _onnx(weights)
            self._tokenizer = Tokenizer.from_file(str(vocabulary))
        except Exception as error:  # The libraries have no narrower base class.
            cause = error if type(error) is ValueError else type(error).__name__
            raise Unavailable(
                f"the gate's model in {vocabulary.parent} cannot be loaded ({cause}); "
                f"delete it and fetch it again, or change {setting}"
            ) from None
        self._tokenizer.no_padding()
        self._tokenizer.enable_truncation(_TOKENS)
        self.fingerprint = hashlib.sha256(b"".join(map(_digest, files))).hexdigest()
        self.encode = functools.lru_cache(maxsize=512)(self._encode)

    def rank(self, word: str) -> int | None:
        """A word's place in the vocabulary, commonest first; None if it is rare or misspelt."""
        rank: int | None = self._tokenizer.token_to_id(word)
        return rank

    def embed(self, text: str) -> Vector:
        return self.encode(text).whole

    def similarity(self, one: str, other: str) -> float:
        return float(self.embed(one) @ self.embed(other))

    def _encode(self, text: str) -> Encoded:
        # One text a run: the model is quantised by each batch's range, so neighbours would matter.
        pieces = self._tokenizer.encode(text)
        tokens = self._run(pieces.ids)
        offsets = pieces.offsets
        starts = [at for at, piece in enumerate(pieces.tokens) if not piece.startswith("##")]
        spans = [
            (offsets[start][0], offsets[stop - 1][1])
            for start, stop in itertools.pairwise(starts[1:])
        ]
        return Encoded(unit(tokens.sum(axis=0)), unit(np.add.reduceat(tokens, starts)[1:-1]), spans)


def unit(vectors: Vector) -> Vector:
    scaled: Vector = vectors / np.linalg.norm(vectors, axis=-1, keepdims=True)
    return scaled


def aside_from(topic: Vector, meaning: Vector) -> Vector:
    """What is left of a meaning once a topic is taken out: how the text speaks of it."""
    rest: Vector = meaning - (meaning @ topic) * topic
    return rest


def _onnx(weights: Path) -> Callable[[list[int]], Vector]:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    options.log_severity_level = 3
    session = onnxruntime.InferenceSession(str(weights), options, ["CPUExecutionProvider"])
    inputs = [given.name for given in session.get_inputs()]

    def run(tokens: list[int]) -> Vector:
        ids = np.array([tokens], dtype=np.int64)
        feed = {
            "input_ids": ids,
            "attention_mask": np.ones_like(ids),
            "token_type_ids": np.zeros_like(ids),
        }
        states: Vector = session.run(None, {name: feed[name] for name in inputs})[0][0]
        return states

    return run


def _bert(weights: Path, config: Path) -> Callable[[list[int]], Vector]:
    from evalgap.judges.bert import Bert

    return Bert(weights, config)


def _digest(file: Path) -> bytes:
    with file.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").digest()
