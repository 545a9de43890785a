"""Sentence embeddings from a small ONNX model, on one thread."""

import functools
import hashlib
from pathlib import Path

import numpy as np
import onnxruntime
from numpy.typing import NDArray
from tokenizers import Tokenizer

from evalgap.records import InputError, Unavailable

Vector = NDArray[np.float32]

_FILES = ("onnx/model_quantized.onnx", "tokenizer.json")
_TOKENS = 128


class Embedder:
    def __init__(self, model: str) -> None:
        weights, vocabulary = (_locate(model, name) for name in _FILES)
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = options.inter_op_num_threads = 1
        options.log_severity_level = 3
        onnxruntime.disable_telemetry_events()
        try:
            self._session = onnxruntime.InferenceSession(
                str(weights), options, providers=["CPUExecutionProvider"]
            )
            self._tokenizer = Tokenizer.from_file(str(vocabulary))
        except Exception as error:  # Neither library has a narrower base class.
            raise Unavailable(
                f"the gate's model in {vocabulary.parent} cannot be loaded "
                f"({type(error).__name__}); delete it and fetch it again"
            ) from None
        self._tokenizer.no_padding()
        self._tokenizer.enable_truncation(_TOKENS)
        self._inputs = [given.name for given in self._session.get_inputs()]
        self.fingerprint = hashlib.sha256(
            weights.read_bytes() + vocabulary.read_bytes()
        ).hexdigest()
        self.embed = functools.lru_cache(maxsize=8192)(self._embed)

    def rank(self, word: str) -> int | None:
        """A word's place in the vocabulary, commonest first; None if it is rare or misspelt."""
        rank: int | None = self._tokenizer.token_to_id(word)
        return rank

    def similarity(self, one: str, other: str) -> float:
        return float(self.embed(one) @ self.embed(other))

    def _embed(self, text: str) -> Vector:
        # One text a run: the model is quantised by each batch's range, so neighbours would matter.
        ids = np.array([self._tokenizer.encode(text).ids], dtype=np.int64)
        feed = {
            "input_ids": ids,
            "attention_mask": np.ones_like(ids),
            "token_type_ids": np.zeros_like(ids),
        }
        tokens = self._session.run(None, {name: feed[name] for name in self._inputs})[0][0]
        mean: Vector = tokens.mean(axis=0)
        return mean / np.float32(np.linalg.norm(mean))


def _locate(model: str, name: str) -> Path:
    folder = Path(model).expanduser()
    if folder.is_dir() or model.startswith(("/", ".", "~")):
        if not (folder / name).is_file():
            raise InputError(f"setting gate.model: the folder {folder} has no {name}")
        return folder / name

    import huggingface_hub

    try:
        cached = huggingface_hub.try_to_load_from_cache(model, name)
        return Path(
            cached if isinstance(cached, str) else huggingface_hub.hf_hub_download(model, name)
        )
    except Exception as error:  # The hub's errors share no base with those of its HTTP client.
        raise Unavailable(
            f"the gate's model {model} is not in the hub's cache and cannot be fetched "
            f"({type(error).__name__}). Run once with access to huggingface.co, set HF_ENDPOINT to "
            f"a mirror, or set gate.model to a folder that holds {' and '.join(_FILES)}"
        ) from None
