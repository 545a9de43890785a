"""A real model for tests: SmolLM2 from the model hub, on llama.cpp's server."""

import json
import os
import re
import shutil
import socket
import subprocess
import urllib.request
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from pathlib import Path

import gguf
import numpy as np
import openai
import pytest
from huggingface_hub import snapshot_download

from tests.support.product import wait_for
from tests.support.shared import CACHE

MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"


@contextmanager
def llama_server(log):
    """Yields its URL. Skips the test where llama-server is not installed."""
    if not shutil.which("llama-server"):
        pytest.skip("needs llama.cpp's llama-server on PATH; see docs/contributing.md")
    weights = CACHE / f"{MODEL.split('/')[1]}.gguf"
    if not weights.exists():
        _convert(weights)
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    url = f"http://127.0.0.1:{port}"
    command = ["llama-server", "-m", weights, "--host", "127.0.0.1", "--port", str(port)]
    with log.open("wb") as output:
        # Its threads wait for each other by spinning, which crawls beside other tests.
        server = subprocess.Popen(
            [*command, "-c", "8192", "-np", "4", "-t", "1"], stdout=output, stderr=output
        )

    def is_up():
        assert server.poll() is None, log.read_text()
        with suppress(OSError), urllib.request.urlopen(f"{url}/health"):
            return True

    try:
        wait_for(is_up)
        yield url
    finally:
        server.kill()
        server.wait()


def talk(url, prompts, max_tokens):
    """Ask with the openai SDK, four at a time, streaming every other one."""

    def ask(number, prompt):
        answer = client.chat.completions.create(
            model="smollm2",
            messages=[{"role": "user", "content": prompt}],
            max_tokens=max_tokens,
            temperature=0,
            stream=bool(number % 2),
        )
        if number % 2:
            return "".join(c.delta.content or "" for chunk in answer for c in chunk.choices)
        return answer.choices[0].message.content

    client = openai.OpenAI(base_url=f"{url}/v1", api_key="none", max_retries=0)
    with client, ThreadPoolExecutor(4) as threads:
        return list(threads.map(ask, range(len(prompts)), prompts))


def _convert(target):
    """The hub has safetensors and llama.cpp reads GGUF. Its own converter would need torch."""
    source = Path(snapshot_download(MODEL, allow_patterns=["*.json", "model.safetensors"]))
    shape = json.loads((source / "config.json").read_text())
    heads = {"q": shape["num_attention_heads"], "k": shape["num_key_value_heads"]}
    CACHE.mkdir(parents=True, exist_ok=True)
    draft = target.with_suffix(f".{os.getpid()}")

    writer = gguf.GGUFWriter(draft, "llama")
    for add, name in (
        (writer.add_block_count, "num_hidden_layers"),
        (writer.add_context_length, "max_position_embeddings"),
        (writer.add_embedding_length, "hidden_size"),
        (writer.add_feed_forward_length, "intermediate_size"),
        (writer.add_head_count, "num_attention_heads"),
        (writer.add_head_count_kv, "num_key_value_heads"),
        (writer.add_layer_norm_rms_eps, "rms_norm_eps"),
        (writer.add_rope_freq_base, "rope_theta"),
    ):
        add(shape[name])
    _add_vocabulary(writer, source)

    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, shape["num_hidden_layers"])
    for name, tensor in _tensors(source / "model.safetensors"):
        if rotary := re.search(r"\.([qk])_proj\.", name):
            # Transformers keeps each head's rotary pairs in two halves, llama.cpp side by side.
            rows = np.arange(len(tensor)).reshape(heads[rotary[1]], 2, -1)
            tensor = tensor[rows.transpose(0, 2, 1).ravel()]
        kind = gguf.GGMLQuantizationType["Q8_0" if tensor.ndim > 1 else "F32"]
        writer.add_tensor(
            names.get_name(name, [".weight"]), gguf.quantize(tensor, kind), None, kind
        )
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()
    draft.rename(target)


def _add_vocabulary(writer, source):
    tokens, kinds = [], []
    tokenizer = json.loads((source / "tokenizer.json").read_text())
    control = {token["content"] for token in tokenizer["added_tokens"]}
    for token, _ in sorted(tokenizer["model"]["vocab"].items(), key=lambda pair: pair[1]):
        tokens.append(token)
        kinds.append(gguf.TokenType["CONTROL" if token in control else "NORMAL"])
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre("smollm")
    writer.add_token_list(tokens)
    writer.add_token_types(kinds)
    writer.add_add_bos_token(False)
    gguf.SpecialVocab(source, load_merges=True).add_to_gguf(writer, quiet=True)


def _tensors(path):
    content = np.memmap(path, mode="r")
    body = 8 + int(content[:8].view("<u8")[0])
    for name, entry in json.loads(content[8:body].tobytes()).items():
        if name != "__metadata__":
            assert entry["dtype"] == "BF16"
            start, end = (body + offset for offset in entry["data_offsets"])
            values = gguf.dequantize(np.array(content[start:end]), gguf.GGMLQuantizationType.BF16)
            yield name, values.reshape(entry["shape"])
