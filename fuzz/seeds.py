"""Sound inputs for each target to start from."""

import gzip
import json
import zlib
from collections.abc import Iterator
from datetime import UTC, datetime
from pathlib import Path

import brotli
import msgspec

from evalgap.queue import pack
from evalgap.queue.kafka import messages
from evalgap.records import Capture, Choice, Exchange, Keys, Message, Transcript
from evalgap.records.capture import Posted
from evalgap.records.exchange import DecodedSample
from fuzz.targets import BETWEEN
from tests.support.provider import answering
from tests.support.upstream import Request

_WRITTEN = Path(__file__).parents[1] / "tests/analytics/imports/formats/written"
_NOON = datetime(2026, 1, 2, 12, tzinfo=UTC)
_SAID = Transcript(messages=(Message("user", "Hi"),), choices=(Choice("Yo"),), input_tokens=1)
_CALL = {"index": 0, "id": "c", "function": {"name": "look", "arguments": '{"q": 1}'}}
_TURNS = [
    {"role": "user", "content": [{"type": "text", "text": "Hi"}, {"type": "image_url"}]},
    {"role": "assistant", "content": "<think>Hm</think>Yo", "tool_calls": [_CALL]},
    {"role": "user", "content": [{"type": "tool_result", "content": {"a": 1}}]},
]
_REQUEST = {"model": "m", "messages": _TURNS, "input": _TURNS, "prompt": "Hi", "echo": True}
_REQUEST |= {"system": "Be kind", "n": 1, "user": "u", "metadata": {"session_id": "s"}, "seed": 1}
_ANSWER = {"id": "r", "choices": [{"message": _TURNS[1]}], "usage": {"prompt_tokens": 3}}


def _lines(*rows: object) -> bytes:
    return "\n".join(map(json.dumps, rows)).encode()


def exchange() -> Iterator[bytes]:
    asked = _lines(_REQUEST) + BETWEEN
    yield asked + _lines(_ANSWER)
    yield asked + b"data: %b\n\n" % _lines({"choices": [{"delta": _TURNS[1]}]})
    for path in ("/chat/completions", "/completions", "/responses", "/messages"):
        for streamed in (False, True):
            request = Request(f"POST {path} HTTP/1.1".encode(), 0, _lines({"stream": streamed}))
            whole, *chunks = answering("Not for a baby.")(request)
            events = (chunk.split(b"\r\n")[1] for chunk in chunks)
            yield asked + whole.partition(b"\r\n\r\n")[2] + b"".join(events)


def json_value() -> Iterator[bytes]:
    yield _lines(_ANSWER["usage"])
    yield '{"a": [-0, 1.5e-7, 18446744073709551616, null], "a": "é\\ud83d\\ude00\\n"}'.encode()
    yield b"[0.1, -0.0, 1E22, 2.2250738585072011e-308, -9223372036854775809, 99999999999999999999]"


def compressed() -> Iterator[bytes]:
    for plain in (_lines(_REQUEST), bytes(1 << 17)):
        for compress in (gzip.compress, zlib.compress, brotli.compress, messages.zstd.compress):
            yield from (compress(plain), compress(plain) * 2)
        yield brotli.compress(gzip.compress(plain))


def files() -> Iterator[bytes]:
    record = {"id": 1, "prompt": "Hi", "response": "Yo", "time": _NOON.isoformat(), "passed": True}
    record |= {"weight": 2, "rule": "r", "user": "u", "cluster": "c", "tags": {"shape": "plain"}}
    key = {"purpose": "knowledge", "name": "r"}
    yield _lines(record, {"messages": _TURNS[:2], "passed": "no", "answer_key": key})
    yield _lines({"rows": [record, record]})
    yield gzip.compress(_lines([record]), mtime=0)
    yield b'Title\nprompt;response;time;weight;passed\n"Hi;\n";Yo;13/01/2026 1:02 PM;1,5;yes\n'
    yield _lines({"prompt_content": "Hi", "response_content": "Yo", "is_passed": True, "name": "t"})
    sample = {"doc_id": 0, "arguments": [["Hi", {"max_gen_toks": 9}]], "resps": [["Yo"]]}
    yield _lines(sample | {"filter": "none", "metrics": ["acc"], "acc": 1.0})
    asked = {"custom_id": "a", "url": "/v1/chat/completions", "body": _REQUEST}
    answered = {"custom_id": "a", "id": "b", "response": {"status_code": 200, "body": _ANSWER}}
    yield _lines(asked) + BETWEEN + _lines(answered)
    for name in ("promptfoo.json", "promptfoo.jsonl", "inspect_limited.json", "inspect_quiz.eval"):
        yield (_WRITTEN / name).read_bytes()


def judge_reply() -> Iterator[bytes]:
    yield b'Sure:\n```json\n{"reason": "It says \\"no\\".", "answer": "yes"}\n```'
    yield _lines({"triggers": ["honey"], "context": ["baby"], "examples": ["Honey for my baby?"]})
    yield b"Not A. The answer is **(B)**: Gloves\nC: Goggles\n\\boxed{B}"


def spooled() -> Iterator[bytes]:
    bodies = {"request": _lines(_REQUEST), "response": _lines(_ANSWER), "status": 200}
    yield pack(Capture(id="a", time=1.7e9, api="chat", duration=1, probability=0.5, **bodies))
    yield pack(Capture(id="a", time=1.7e9, api="chat", run="r", secrets=("s",), **bodies))
    yield pack(
        Posted(id="a", received=1.7e9, time=_NOON, source="eval", deployment="d", transcript=_SAID)
    )


def kafka() -> Iterator[bytes]:
    taken = Exchange(
        id="a", time=_NOON, source="production", deployment="d", transcript=_SAID, keys=Keys()
    )
    yield msgspec.msgpack.encode((1, "sample", DecodedSample(taken, 1.7e9)))
    yield messages.sample(messages.RecordOrigin("s", 1), DecodedSample(taken, 1.7e9)).value


SEEDS = {
    seeds.__name__: list(seeds())
    for seeds in (exchange, json_value, compressed, files, judge_reply, spooled, kafka)
}
