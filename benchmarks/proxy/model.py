"""A chat endpoint that costs next to nothing. Each answer quotes its question's number."""

import asyncio
import json
import re

CHUNKS = 200
PACE_SECONDS = 0.005
ANSWER = "Leftovers keep for three or four days in the fridge, if they are cooled quickly. " * 8
LAST_TOKEN = "Enjoy!"

_ORDER = re.compile(rb"Question (\d+), (\w+)\.")
_LENGTH = re.compile(rb"(?i)\r\ncontent-length: *(\d+)")
_HEAD = (
    b"HTTP/1.1 200 OK\r\nDate: Thu, 01 Jan 2026 00:00:00 GMT\r\nServer: model\r\n"
    b"X-Request-Id: req_0123456789abcdef\r\nX-Ratelimit-Remaining-Requests: 9999\r\n"
    b"X-Ratelimit-Remaining-Tokens: 999999\r\nConnection: keep-alive\r\n"
)
_WHOLE = _HEAD + b"Content-Type: application/json\r\nContent-Length: %d\r\n\r\n%b"
_NOT_FOUND = b"HTTP/1.1 404 Not Found\r\nContent-Length: 0\r\n\r\n"
_STREAM = _HEAD + b"Content-Type: text/event-stream\r\nTransfer-Encoding: chunked\r\n\r\n"


def _completion(kind: str, choice: dict, **rest: object) -> bytes:
    fields = {"id": "chatcmpl-1", "object": kind, "created": 1767225600, "model": "gpt-4o-mini"}
    return json.dumps(fields | {"choices": [{"index": 0} | choice]} | rest).encode()


def _event(delta: dict, finish: str | None = None) -> bytes:
    choice = {"delta": delta, "finish_reason": finish}
    return b"data: %b\n\n" % _completion("chat.completion.chunk", choice)


def _chunk(data: bytes) -> bytes:
    return b"%x\r\n%b\r\n" % (len(data), data)


_BODY = _completion(
    "chat.completion",
    {
        "message": {"role": "assistant", "content": f"Answer %b. {ANSWER}{LAST_TOKEN}"},
        "finish_reason": "stop",
    },
    usage={"prompt_tokens": 200, "completion_tokens": CHUNKS, "total_tokens": 200 + CHUNKS},
)
_FIRST = _event({"role": "assistant", "content": "Answer %b."})
_TOKENS = [_chunk(_event({"content": f" {word}"})) for word in (ANSWER * 2).split()[: CHUNKS - 2]]
_LAST = _chunk(_event({"content": LAST_TOKEN}) + _event({}, "stop") + b"data: [DONE]\n\n")
_FLOOD = b"".join(_TOKENS)


class Model:
    def __init__(self) -> None:
        self.questions = 0
        self.answers = 0.0
        """A stream counts chunk by chunk, so that any stretch of time has its true share."""

    async def start(self) -> int:
        loop = asyncio.get_running_loop()
        self._server = await loop.create_server(lambda: _Line(self), "127.0.0.1", 0, backlog=4096)
        return self._server.sockets[0].getsockname()[1]

    def stop(self) -> None:
        self._server.close()


class _Line(asyncio.Protocol):
    """The question says how to answer: `whole`, `paced`, `held` half way, or `endless`."""

    def __init__(self, model: Model) -> None:
        self._model = model
        self._loop = asyncio.get_running_loop()
        self._heard = bytearray()
        self._expected = 0
        self._flooding = self._congested = False

    def connection_made(self, transport) -> None:
        self._wire = transport

    def data_received(self, data: bytes) -> None:
        heard = self._heard
        heard += data
        if not self._expected and (end := heard.find(b"\r\n\r\n")) >= 0:
            if heard.startswith(b"GET "):  # LiteLLM looks around now and then.
                self._wire.write(_NOT_FOUND)
                heard.clear()
                return
            self._expected = end + 4 + int(_LENGTH.search(heard, 0, end)[1])
        if 0 < self._expected <= len(heard):
            number, manner = _ORDER.search(heard).groups()
            self._heard, self._expected = bytearray(), 0
            self._answer(number, manner)

    def pause_writing(self) -> None:
        self._congested = True

    def resume_writing(self) -> None:
        self._congested = False
        self._loop.call_soon(self._flood)

    def _answer(self, number: bytes, manner: bytes) -> None:
        self._model.questions += 1
        if manner == b"whole":
            body = _BODY % number
            self._wire.write(_WHOLE % (len(body), body))
            self._model.answers += 1
            return
        self._wire.write(_STREAM + _chunk(_FIRST % number))
        self._model.answers += 1 / CHUNKS
        if manner == b"paced":
            self._pace(self._loop.time(), 0)
        elif manner == b"held":
            self._wire.write(b"".join(_TOKENS[: CHUNKS // 2]))
        else:
            self._flooding = True
            self._flood()

    def _pace(self, started: float, sent: int) -> None:
        self._loop.call_at(started + (sent + 1) * PACE_SECONDS, self._say, started, sent)

    def _say(self, started: float, sent: int) -> None:
        if self._wire.is_closing():
            return
        self._model.answers += 1 / CHUNKS
        if sent < len(_TOKENS):
            self._wire.write(_TOKENS[sent])
            self._pace(started, sent + 1)
        else:
            self._wire.write(_LAST + b"0\r\n\r\n")

    def _flood(self) -> None:
        if self._flooding and not self._congested and not self._wire.is_closing():
            self._wire.write(_FLOOD)
            self._loop.call_soon(self._flood)
