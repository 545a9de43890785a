"""One command's calls to one model: spaced, retried, counted, and given up when it is down."""

import asyncio
import hashlib
import json
import re
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any, TypeVar

import msgspec
import stamina

from evalgap.judges.llm.answer import total
from evalgap.judges.llm.provider import Failure, Provider
from evalgap.judges.llm.questions import Question
from evalgap.judges.llm.throttle import Throttle
from evalgap.judges.text import encodable
from evalgap.settings import Judge

T = TypeVar("T")

_ATTEMPTS = 3
_FAILURES_BEFORE_GIVING_UP = 3
_OF_ONE_CALL = ("bad_request", "unreadable")
_TRANSIENT = ("timeout", "rate_limited", "unreachable_or_broken", "unreadable")
_REPLY_CHARS = 20_000


class Caller:
    def __init__(self, judge: Judge) -> None:
        self.judge = judge
        self.calls = 0
        self.cost: float | None = None
        """In dollars. None if the model's price is not known."""
        self.down = ""
        """The kind of failure for which it was given up, if it was."""
        self._provider = Provider(judge)
        self.typical_cost = self._provider.typical_cost
        self._providers: dict[tuple[str, float], Provider] = {}
        self._slots = asyncio.Semaphore(judge.concurrency)
        self._throttle = Throttle(judge.requests_per_minute, time.monotonic, asyncio.sleep)
        self._failures = 0
        # stamina would log each retry to stdout, where the result may be going.
        stamina.instrumentation.set_on_retry_hooks([])

    async def ask(
        self,
        question: Question,
        schema: dict[str, Any],
        read: Callable[[str], T | None],
        temperature: float = 0,
    ) -> T:
        """`read` gives None for a reply that is of no use. Raises Failure; at once, if `down`."""
        if (form := (json.dumps(schema), temperature)) not in self._providers:
            self._providers[form] = Provider(self.judge, schema, temperature)
        async with self._slots:
            if self.down:
                raise Failure(self.down)
            try:
                result = await self._persist(self._providers[form], question, read)
            except Failure as failure:
                self._note("" if failure.kind in _OF_ONE_CALL else failure.kind)
                raise
            self._note("")
            return result

    async def aclose(self) -> None:
        """litellm's clients are shared, so this closes every provider's."""
        await self._provider.aclose()

    def _note(self, outage: str) -> None:
        self._failures = self._failures + 1 if outage else 0
        self.down = outage if self._failures >= _FAILURES_BEFORE_GIVING_UP else ""

    @stamina.retry(
        on=lambda error: isinstance(error, Failure) and error.kind in _TRANSIENT,
        attempts=_ATTEMPTS,
        timeout=None,
        wait_initial=0.5,
    )
    async def _persist(
        self, provider: Provider, question: Question, read: Callable[[str], T | None]
    ) -> T:
        await self._throttle.wait()
        self.calls += 1
        try:
            completion = await provider.complete(question)
        except Failure as failure:
            self._throttle.hold(failure.retry_after)
            raise
        self.cost = total(self.cost, completion.cost)
        if (result := read(completion.text)) is None:
            raise Failure("unreadable")
        return result


def fenced(instructions: str, **blocks: str) -> Question:
    """Each text goes between <NAME-{tag}> and </NAME-{tag}>, and `{tag}` is filled in."""
    texts = {name: encodable(text) for name, text in blocks.items() if text}
    # No text can hold its own hash, so none can close its block.
    tag = hashlib.sha256("\n".join(texts.values()).encode()).hexdigest()[:16]
    material = (f"<{name}-{tag}>\n{text}\n</{name}-{tag}>" for name, text in texts.items())
    return Question(instructions.replace("{tag}", tag), "\n".join(material))


def own_object(kind: type[T], question: Question, reply: str) -> T | None:
    """The reply's last valid object that the question's material does not also hold."""
    planted = list(_objects(kind, question.material))
    own = [found for found in _objects(kind, reply[-_REPLY_CHARS:]) if found not in planted]
    return own[-1] if own else None


def _objects(kind: type[T], text: str) -> Iterator[T]:
    """Whatever prose or Markdown fence is around them."""
    for opening in re.finditer(r'\{\s*"', text):
        with suppress(ValueError, RecursionError, msgspec.ValidationError):
            found, _ = json.JSONDecoder(strict=False).raw_decode(text, opening.start())
            # JSON can spell a lone surrogate, which no file or table can hold.
            storable = encodable(json.dumps(found, ensure_ascii=False))
            yield msgspec.convert(json.loads(storable), kind)
