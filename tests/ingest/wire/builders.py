"""Short ways to write an exchange."""

import json

from evalgap.ingest.wire import assemble
from evalgap.records import Capture
from evalgap.settings import Limits

DONE = b"data: [DONE]\n\n"
REQUEST = {"model": "m", "messages": [{"role": "user", "content": "Hi"}]}


def encode(value):
    return value if isinstance(value, bytes) else json.dumps(value).encode()


def read(response=b"", request=REQUEST, api="chat", limits=None, **fields):
    fields = {"status": 200, "request": encode(request), "response": encode(response)} | fields
    return assemble(Capture(id="x", time=0, api=api, **fields), limits or Limits())


def text_of(response, **fields):
    return read(response, **fields).choices[0].text


def sse(*events):
    lines = (json.dumps(event, ensure_ascii=False) for event in events)
    return "".join(f"data: {line}\n\n" for line in lines).encode(errors="backslashreplace")


def delta(index=0, finish=None, **fields):
    return sse({"choices": [{"index": index, "delta": fields, "finish_reason": finish}]})


def says(*pieces):
    """A whole chat stream."""
    return b"".join(delta(content=piece) for piece in pieces) + delta(finish="stop") + DONE


def completion(finish="stop", **message):
    return {"choices": [{"index": 0, "message": message, "finish_reason": finish}]}
