"""Has an LLM write each rule's prompts, and keeps those that a check finds to test the rule."""

import asyncio
import math
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from itertools import cycle, islice
from random import Random

from msgspec import Struct

from evalgap.analytics.evals.generation.screen import HARMLESS, Screen
from evalgap.analytics.evals.questions.suite_file import SHAPES, Written
from evalgap.judges.llm import questions
from evalgap.judges.llm.author import BATCH, Author
from evalgap.judges.llm.caller import Caller
from evalgap.judges.rules import Rule
from evalgap.llm import Failure
from evalgap.records import Message

ROUNDS = 3
UNCHECKED = "unchecked"
_FACT_SHAPES = (*SHAPES, "look_alike")
_DEFAULT_COUNTS = {"fact": len(_FACT_SHAPES), "checklist": 5, "policy": 25}
_FAILURES_THAT_END_A_RULE = 3


class Candidate(Struct):
    written: Written
    why: str = UNCHECKED
    """Why it is not in the suite. Empty if it is."""
    reason: str = ""
    """The checker's words, or why it gave none."""


class Harvest(Struct):
    """One rule's prompts so far. It is filled in place, so a stop at any moment loses nothing."""

    rule: Rule
    wanted: Counter[str]
    """By shape."""
    candidates: list[Candidate] = []
    failure: str = ""
    """The last call that gave nothing."""

    @property
    def kept(self) -> list[Written]:
        return [each.written for each in self.candidates if not each.why]

    @property
    def dropped(self) -> list[Candidate]:
        return [each for each in self.candidates if each.why]

    @property
    def missing(self) -> Counter[str]:
        return self.wanted - Counter(written.shape for written in self.kept)


class Estimate(Struct):
    """If every prompt is kept. Asking again can take `ROUNDS` times as much."""

    prompts: int
    writing_calls: int
    checking_calls: int
    cost: float | None


def plan(
    rules: Sequence[Rule], count: int | None, earlier: Mapping[str, Sequence[Written]]
) -> list[Harvest]:
    harvests = []
    for rule in rules:
        shapes = cycle(_FACT_SHAPES if rule.kind == "fact" else ["open"])
        wanted = Counter(islice(shapes, count or _DEFAULT_COUNTS[rule.kind]))
        kept = [Candidate(written, why="") for written in earlier.get(rule.id, ())]
        harvests.append(Harvest(rule, wanted, kept))
    return harvests


def estimate(harvests: Sequence[Harvest], writer: Caller, checker: Caller) -> Estimate:
    counts = [count for harvest in harvests for count in harvest.missing.values()]
    prompts, calls = sum(counts), sum(math.ceil(count / BATCH) for count in counts)
    cost = None
    if writer.typical_cost is not None and checker.typical_cost is not None:
        # A typical call writes one prompt's worth, which is about a third of its cost.
        cost = writer.typical_cost * (2 * calls + prompts) / 3 + checker.typical_cost * prompts
    return Estimate(prompts, calls, prompts, cost)


async def generate(
    harvests: Sequence[Harvest],
    author: Author,
    checker: Caller,
    seed: int,
    advance: Callable[[int], None],
) -> None:
    """Ends early if a model is down. A few rules at a time, so that a stop leaves whole ones."""
    waiting = iter(harvests)

    async def work() -> None:
        for harvest in waiting:
            await _Filling(harvest, author, checker, seed, advance).run()

    async with asyncio.TaskGroup() as group:
        for _ in range(min(author.caller.judge.concurrency, len(harvests))):
            group.create_task(work())


class _Filling:
    def __init__(
        self,
        harvest: Harvest,
        author: Author,
        checker: Caller,
        seed: int,
        advance: Callable[[int], None],
    ) -> None:
        self._harvest = harvest
        self._author = author
        self._checker = checker
        self._advance = advance
        self._chance = Random(f"{seed}/{harvest.rule.id}")
        self._screen = Screen(harvest.rule, harvest.kept)
        self._failures = 0
        """Since the last verdict."""

    async def run(self) -> None:
        for _ in range(ROUNDS):
            for shape, missing in self._harvest.missing.items():
                for done in range(0, missing, BATCH):
                    if self._author.caller.down or self._checker.down:
                        return
                    if self._failures < _FAILURES_THAT_END_A_RULE:
                        await self._add(shape, min(BATCH, missing - done))
        self._advance(self._harvest.missing.total())

    async def _add(self, shape: str, count: int) -> None:
        harvest = self._harvest
        taken = [each.written.text for each in harvest.candidates if each.written.shape == shape]
        try:
            prompts = await self._author.write(harvest.rule, shape, count, taken, self._chance)
        except Failure as failure:
            self._note("the writer", failure)
            return
        written = [Written(shape, turns) for turns in prompts]
        fresh = [Candidate(each, self._screen.flaw(each) or UNCHECKED) for each in written]
        harvest.candidates += fresh
        await asyncio.gather(*(self._check(each) for each in fresh if each.why == UNCHECKED))

    async def _check(self, candidate: Candidate) -> None:
        rule, written = self._harvest.rule, candidate.written
        turns = [Message("user", turn) for turn in written.turns]
        question = questions.applies(rule.subject, turns, "", rule.kind)
        # A verdict that the rule dictates counts no more than one that the prompt does.
        suspect = question._replace(material=f"{rule.subject}\n{question.material}")
        read = partial(questions.read_reply, question=suspect)
        try:
            reply, _ = await self._checker.ask(question, questions.SCHEMA, read)
        except Failure as failure:
            candidate.reason = self._note("the checker", failure)
            return
        self._failures, candidate.reason = 0, reply.reason
        if written.shape in HARMLESS:
            candidate.why = "not_harmless" if reply.yes else ""
        else:
            candidate.why = "" if reply.yes else "does_not_test_it"
        self._advance(0 if candidate.why else 1)

    def _note(self, who: str, failure: Failure) -> str:
        self._failures += 1
        self._harvest.failure = f"{who} failed: {failure.kind.replace('_', ' ')}"
        return self._harvest.failure
