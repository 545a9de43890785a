"""Sentence embeddings from a small model, found in a folder, in the hub's cache or on the hub.

An ONNX model runs on one thread. A BERT model that has no ONNX file runs in numpy.
"""

import functools
import hashlib
import itertools
import json
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import numpy as np
import onnxruntime
from numpy.typing import NDArray
from safetensors.numpy import load_file
from scipy.special import erf
from threadpoolctl import threadpool_limits
from tokenizers import Tokenizer

from evalgap.records import InputError, Unavailable

Vector = NDArray[np.float32]
Matrix = NDArray[np.float32]

_LAYOUTS = (
    ("tokenizer.json", "onnx/model_quantized.onnx"),
    ("tokenizer.json", "model.safetensors", "config.json"),
)
_NEEDED = "tokenizer.json, with onnx/model_quantized.onnx or with model.safetensors and config.json"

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
            self._run: Callable[[list[int]], Vector] = (
                Bert(weights, *config) if config else _onnx(weights)
            )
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


def locate(model: str, setting: str) -> list[Path]:
    """The tokenizer, the weights and, for weights that are not ONNX, their configuration."""
    folder = Path(model).expanduser()
    if folder.is_dir() or model.startswith(("/", ".", "~")):
        for names in _LAYOUTS:
            if all((folder / name).is_file() for name in names):
                return [folder / name for name in names]
        raise InputError(f"setting {setting}: the folder {folder} must hold {_NEEDED}")
    try:
        return _from_hub(model)
    except Exception as error:  # The hub's errors share no base with those of its HTTP client.
        raise Unavailable(
            f"the gate's model {model} is not in the hub's cache and cannot be fetched "
            f"({type(error).__name__}). Run once with access to huggingface.co, set HF_ENDPOINT to "
            f"a mirror, or set {setting} to a folder that holds {_NEEDED}"
        ) from None


class Bert:
    def __init__(self, weights: Path, config: Path) -> None:
        shape = json.loads(config.read_text(encoding="utf-8"))
        if (shape["model_type"], shape["hidden_act"]) != ("bert", "gelu"):
            raise ValueError(
                f"it is a {shape['model_type']} model, and only BERT runs without ONNX"
            )
        self._layers = shape["num_hidden_layers"]
        self._heads = shape["num_attention_heads"]
        self._epsilon = shape["layer_norm_eps"]
        self._weights: dict[str, Matrix] = {
            name.removeprefix("bert."): tensor.astype(np.float32, copy=False)
            for name, tensor in load_file(weights).items()
        }

    def __call__(self, ids: list[int]) -> Matrix:
        """A vector for each token."""
        state = self._normalise(
            "embeddings",
            self._weights["embeddings.word_embeddings.weight"][ids]
            + self._weights["embeddings.position_embeddings.weight"][: len(ids)]
            + self._weights["embeddings.token_type_embeddings.weight"][0],
        )
        for number in range(self._layers):
            layer = f"encoder.layer.{number}"
            attended = self._attend(f"{layer}.attention.self", state)
            state = self._add(f"{layer}.attention.output", attended, state)
            wide = self._dense(f"{layer}.intermediate.dense", state)
            state = self._add(f"{layer}.output", wide * (1 + erf(wide * 0.5**0.5)) / 2, state)
        return state

    def _attend(self, name: str, state: Matrix) -> Matrix:
        query, key, value = (
            self._dense(f"{name}.{part}", state).reshape(len(state), self._heads, -1).swapaxes(0, 1)
            for part in ("query", "key", "value")
        )
        scores = query @ key.swapaxes(1, 2) / key.shape[-1] ** 0.5
        weights = np.exp(scores - scores.max(axis=-1, keepdims=True))
        attended: Matrix = weights / weights.sum(axis=-1, keepdims=True) @ value
        return attended.swapaxes(0, 1).reshape(state.shape)

    def _add(self, name: str, change: Matrix, state: Matrix) -> Matrix:
        return self._normalise(name, self._dense(f"{name}.dense", change) + state)

    def _dense(self, name: str, state: Matrix) -> Matrix:
        return state @ self._weights[f"{name}.weight"].T + self._weights[f"{name}.bias"]

    def _normalise(self, name: str, state: Matrix) -> Matrix:
        spread = np.sqrt(state.var(axis=-1, keepdims=True) + self._epsilon)
        standard: Matrix = (state - state.mean(axis=-1, keepdims=True)) / spread
        scale, shift = (self._weights[f"{name}.LayerNorm.{part}"] for part in ("weight", "bias"))
        return standard * scale + shift


def _from_hub(model: str) -> list[Path]:
    import huggingface_hub

    for names in _LAYOUTS:
        cached = [huggingface_hub.try_to_load_from_cache(model, name) for name in names]
        if len(found := [Path(path) for path in cached if isinstance(path, str)]) == len(names):
            return found
    onnx, safetensors = _LAYOUTS
    try:
        return [Path(huggingface_hub.hf_hub_download(model, name)) for name in onnx]
    except OSError:
        # One failed download must not swap the weights, and with them the instrument.
        if onnx[-1] in huggingface_hub.list_repo_files(model):
            raise
    return [Path(huggingface_hub.hf_hub_download(model, name)) for name in safetensors]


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


def _digest(file: Path) -> bytes:
    with file.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").digest()
