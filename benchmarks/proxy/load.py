"""Clients that ask as OpenAI's SDK does, and check that each answer is their own and whole."""

import asyncio
import itertools
import json
import random
import re
from collections.abc import Callable
from time import perf_counter

from benchmarks.proxy.model import LAST_TOKEN

KEY = "sk-bench-0123456789abcdef0123456789abcdef"

_HEAD = f"""POST /v1/chat/completions HTTP/1.1
Host: 127.0.0.1
Accept-Encoding: gzip, deflate
Connection: keep-alive
Accept: application/json
Content-Type: application/json
User-Agent: OpenAI/Python 2.0.0
X-Stainless-Lang: python
X-Stainless-Package-Version: 2.0.0
X-Stainless-OS: Linux
X-Stainless-Arch: x64
X-Stainless-Runtime: CPython
X-Stainless-Runtime-Version: 3.11.7
Authorization: Bearer {KEY}
X-Stainless-Async: false
x-stainless-retry-count: 0
x-stainless-read-timeout: 600
"""
_SENTENCE = "I cooked rice and chicken on day {}, and would like to know how long they keep. "
_LENGTH = re.compile(rb"(?i)\r\ncontent-length: *(\d+)")
_PATIENCE_SECONDS = 60
_numbers = itertools.count(10**8)


class NotRelayed(Exception):
    pass


def prompt(size: int) -> str:
    return "".join(_SENTENCE.format(day) for day in range(size // len(_SENTENCE)))


class Question:
    def __init__(self, size: int, manner: str, headers: str = "") -> None:
        message = {"role": "user", "content": f"Question NUMBER---, {manner}. {prompt(size)}"}
        fields = {"model": "gpt-4o-mini", "messages": [message], "stream": manner != "whole"}
        body = json.dumps(fields)
        head = f"{_HEAD}{headers}Content-Length: {len(body)}\n\n".replace("\n", "\r\n")
        self._parts = (head + body).encode().split(b"NUMBER---")

    def numbered(self, number: bytes) -> bytes:
        return number.join(self._parts)


class Caller(asyncio.Protocol):
    """One connection, with one question at a time."""

    def __init__(self, crowd: "Crowd") -> None:
        self._crowd = crowd
        self._asking = False

    def connection_made(self, transport) -> None:
        self.wire = transport

    def ask(self, due: float) -> None:
        number = b"%d" % next(_numbers)
        self.due, self.first_token = due, 0.0
        self._mark = b"Answer %b." % number
        self._heard = bytearray()
        self._start = self._length = 0
        self._asking = True
        self.wire.write(self._crowd.question.numbered(number))

    def data_received(self, data: bytes) -> None:
        now, heard = perf_counter(), self._heard
        heard += data
        if not self._start:
            if (end := heard.find(b"\r\n\r\n")) < 0:
                return
            length = _LENGTH.search(heard, 0, end)
            self._start, self._length = end + 4, int(length[1]) if length else -1
        if not self.first_token and self._mark in heard:
            self.first_token = now
            self._crowd.on_token(self)
        if self._length < 0:
            ended = heard.endswith(b"\r\n0\r\n\r\n")
        else:
            ended = len(heard) >= self._start + self._length
        if ended:
            self._asking = False
            if not self.first_token or LAST_TOKEN.encode() not in heard:
                self._crowd.fail(f"it answered {bytes(heard[:600])!r}")
            self._crowd.answered(self, now)

    def connection_lost(self, exc: Exception | None) -> None:
        if self._asking:
            self._crowd.fail("it closed a connection before its answer")


class Crowd:
    """As many connections to one port as there are questions open."""

    def __init__(self, port: int, question: Question) -> None:
        self.question = question
        self.asked = self.open = 0
        self.on_token: Callable[[Caller], object] = lambda _: None
        self.on_answer: Callable[[Caller, float], object] = lambda *_: None
        self._port = port
        self._all: list[Caller] = []
        self._idle: list[Caller] = []
        self._dialling: set[asyncio.Task[None]] = set()
        self._problem = ""

    def __enter__(self) -> "Crowd":
        return self

    def __exit__(self, *_: object) -> None:
        for task in self._dialling:
            task.cancel()
        for caller in self._all:
            caller.wire.abort()

    def ask(self, due: float = 0.0) -> None:
        self.asked += 1
        self.open += 1
        while self._idle:
            if not (caller := self._idle.pop()).wire.is_closing():
                return caller.ask(due)
        task = asyncio.create_task(self._dial(due))
        self._dialling.add(task)
        return task.add_done_callback(self._dialling.discard)

    def answered(self, caller: Caller, now: float) -> None:
        self.open -= 1
        self._idle.append(caller)
        self.on_answer(caller, now)

    def fail(self, problem: str) -> None:
        self._problem = self._problem or problem

    async def arrive(self, rate: float, seconds: float, seed: int, *, spin: bool = True) -> None:
        """Ask at random times that are fixed beforehand, however slow the answers are.

        A timer is a millisecond coarse, which is more than is being measured, hence the spinning.
        """
        dice, due = random.Random(seed), perf_counter()
        end = due + seconds
        while (due := due + dice.expovariate(rate)) < end:
            while (early := due - perf_counter()) > 0:
                await asyncio.sleep(0 if spin else max(early, 0.001))
            self.ask(due)

    async def repeat(self, connections: int, seconds: float) -> None:
        """Each connection asks again as soon as it has its answer."""
        end = perf_counter() + seconds
        self.on_answer = lambda _, now: now < end and self.ask()
        for _ in range(connections):
            self.ask()
        await self.finish()

    async def until(self, condition: Callable[[], object]) -> None:
        deadline = perf_counter() + _PATIENCE_SECONDS
        while not self._problem and not condition():
            if perf_counter() > deadline:
                self.fail(f"{self.open} questions were still open after {_PATIENCE_SECONDS} s")
            await asyncio.sleep(0.005)
        if self._problem:
            raise NotRelayed(self._problem)

    async def finish(self) -> None:
        await self.until(lambda: not self.open)

    async def _dial(self, due: float) -> None:
        loop = asyncio.get_running_loop()
        try:
            _, caller = await loop.create_connection(lambda: Caller(self), "127.0.0.1", self._port)
        except OSError as error:
            return self.fail(str(error))
        self._all.append(caller)
        return caller.ask(due)
