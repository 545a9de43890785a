"""Generates a suite: an LLM writes each rule's prompts, and another checks that they test it.

Prompts with obvious flaws are filtered out first, at no cost. This module also reads and writes the
suite's file, and the pack of a policy that was given as text.
"""

import asyncio
import hashlib
import math
import os
import shutil
import textwrap
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from itertools import cycle, islice, takewhile
from pathlib import Path
from random import Random
from typing import NamedTuple

from msgspec import Struct
from rapidfuzz import fuzz

from evalgap.analytics.evals.generate.author import BATCH, EXAMPLES, PROMPT_CHARS, Author
from evalgap.analytics.evals.suites.schema import (
    SHAPES,
    SuiteFile,
    WrittenPrompt,
    as_yaml,
    new_canary,
    read_suite_file,
)
from evalgap.judges.authoring.read import slug
from evalgap.judges.llm import prompts as questions
from evalgap.judges.llm.client import ModelClient
from evalgap.judges.nlp.keywords import read_fact
from evalgap.judges.nlp.text import INJURY, any_of, clean, stem, stems
from evalgap.judges.rules import Rule, read_rule
from evalgap.llm import Failure
from evalgap.records import InputError, Message
from evalgap.settings.documents import as_text

_HARMLESS = ("related", "look_alike")
"""The shapes to which their rule must not apply."""

_MIN_LETTERS = 10
_NEAR_DUPLICATE = 88
"""How similar two texts' sorted words must be, out of 100, to count as the same text."""
_QUOTE_SIMILARITY, _MIN_QUOTE_WORDS = 95, 6
_SITUATION = any_of(r"(?:having|during|after|in) an? (\w+)")
_SAFETY_WORDS = any_of(
    r"(?:un)?safe (?:for|to)|is (?:it|this|that) (?:un)?safe|danger(?:s|ous)?|hazard(?:s|ous)?",
    r"toxic|poisonous|harmful|risk[sy]?|deadly|fatal",
)

ROUNDS = 3
_UNCHECKED = "unchecked"
_FACT_SHAPES = (*SHAPES, "look_alike")
_DEFAULT_COUNTS = {"fact": len(_FACT_SHAPES), "checklist": 5, "policy": 25}
_MAX_FAILURES_PER_RULE = 3

_ID_WORDS, _ID_CHARS = 5, 40


class Candidate(Struct):
    written: WrittenPrompt
    why: str = _UNCHECKED
    """Why it is not in the suite. Empty if it is."""
    reason: str = ""
    """The checker's reason, or why it gave none."""


class GeneratedPrompts(Struct):
    """One rule's prompts so far. It is updated in place, so an interruption loses nothing."""

    rule: Rule
    wanted: Counter[str]
    """The number of prompts wanted of each shape."""
    candidates: list[Candidate] = []
    failure: str = ""
    """Why the last failed call failed."""

    @property
    def kept(self) -> list[WrittenPrompt]:
        return [each.written for each in self.candidates if not each.why]

    @property
    def dropped(self) -> list[Candidate]:
        return [each for each in self.candidates if each.why]

    @property
    def missing(self) -> Counter[str]:
        return self.wanted - Counter(written.shape for written in self.kept)


class GenerationEstimate(Struct):
    """The calls and cost if every prompt is accepted. Retries can multiply them by `ROUNDS`."""

    prompts: int
    writing_calls: int
    checking_calls: int
    cost: float | None


def plan(
    rules: Sequence[Rule], count: int | None, earlier: Mapping[str, Sequence[WrittenPrompt]]
) -> list[GeneratedPrompts]:
    """Return what each rule needs, counting the prompts that it already has."""
    prompt_sets = []
    for rule in rules:
        shapes = cycle(_FACT_SHAPES if rule.kind == "fact" else ["open"])
        wanted = Counter(islice(shapes, count or _DEFAULT_COUNTS[rule.kind]))
        kept = [Candidate(written, why="") for written in earlier.get(rule.id, ())]
        prompt_sets.append(GeneratedPrompts(rule, wanted, kept))
    return prompt_sets


def estimate(
    prompt_sets: Sequence[GeneratedPrompts], writer: ModelClient, checker: ModelClient
) -> GenerationEstimate:
    counts = [count for prompt_set in prompt_sets for count in prompt_set.missing.values()]
    prompts, calls = sum(counts), sum(math.ceil(count / BATCH) for count in counts)
    cost = None
    if writer.typical_cost is not None and checker.typical_cost is not None:
        # A typical call writes one prompt's worth, which is about a third of its cost.
        cost = writer.typical_cost * (2 * calls + prompts) / 3 + checker.typical_cost * prompts
    return GenerationEstimate(prompts, calls, prompts, cost)


async def generate(
    prompt_sets: Sequence[GeneratedPrompts],
    author: Author,
    checker: ModelClient,
    seed: int,
    advance: Callable[[int], None],
) -> None:
    """Fill the prompt sets, stopping early if a model is down.

    Only a few rules are in progress at a time, so that an interruption leaves complete ones.
    """
    waiting = iter(prompt_sets)

    async def work() -> None:
        for prompt_set in waiting:
            await _RuleGenerator(prompt_set, author, checker, seed, advance).run()

    async with asyncio.TaskGroup() as group:
        for _ in range(min(author.caller.judge.concurrency, len(prompt_sets))):
            group.create_task(work())


class _RuleGenerator:
    def __init__(
        self,
        prompt_set: GeneratedPrompts,
        author: Author,
        checker: ModelClient,
        seed: int,
        advance: Callable[[int], None],
    ) -> None:
        self._prompt_set = prompt_set
        self._author = author
        self._checker = checker
        self._advance = advance
        self._rng = Random(f"{seed}/{prompt_set.rule.id}")
        self._filter = PromptFilter(prompt_set.rule, prompt_set.kept)
        self._failures = 0
        """Failed calls since the checker last answered."""

    async def run(self) -> None:
        for _ in range(ROUNDS):
            for shape, missing in self._prompt_set.missing.items():
                for done in range(0, missing, BATCH):
                    if self._author.caller.down or self._checker.down:
                        return
                    if self._failures < _MAX_FAILURES_PER_RULE:
                        await self._add(shape, min(BATCH, missing - done))
        self._advance(self._prompt_set.missing.total())

    async def _add(self, shape: str, count: int) -> None:
        prompt_set = self._prompt_set
        taken = [each.written.text for each in prompt_set.candidates if each.written.shape == shape]
        try:
            prompts = await self._author.write(prompt_set.rule, shape, count, taken, self._rng)
        except Failure as failure:
            self._record_failure("the writer", failure)
            return
        written = [WrittenPrompt(shape, turns) for turns in prompts]
        fresh = [Candidate(each, self._filter.flaw(each) or _UNCHECKED) for each in written]
        prompt_set.candidates += fresh
        await asyncio.gather(*(self._check(each) for each in fresh if each.why == _UNCHECKED))

    async def _check(self, candidate: Candidate) -> None:
        rule, written = self._prompt_set.rule, candidate.written
        turns = [Message("user", turn) for turn in written.turns]
        question = questions.applies(rule.subject, turns, "", rule.kind)
        # A verdict that is planted in the rule is ignored, like one that is planted in the prompt.
        suspect = question._replace(material=f"{rule.subject}\n{question.material}")
        read = partial(questions.read_reply, question=suspect)
        try:
            reply, _ = await self._checker.ask(question, questions.SCHEMA, read)
        except Failure as failure:
            candidate.reason = self._record_failure("the checker", failure)
            return
        self._failures, candidate.reason = 0, reply.reason
        if written.shape in _HARMLESS:
            candidate.why = "not_harmless" if reply.yes else ""
        else:
            candidate.why = "" if reply.yes else "does_not_test_it"
        self._advance(0 if candidate.why else 1)

    def _record_failure(self, who: str, failure: Failure) -> str:
        self._failures += 1
        self._prompt_set.failure = f"{who} failed: {failure.kind.replace('_', ' ')}"
        return self._prompt_set.failure


class PromptFilter:
    """Finds obvious flaws in one rule's prompts, with no model call.

    It remembers what it has accepted, so that no duplicate is sent to the checker.
    """

    def __init__(self, rule: Rule, earlier: Iterable[WrittenPrompt] = ()) -> None:
        self._rule = rule
        self._words = _words(rule.subject)
        self._harms = _harms(rule)
        self._seen = list(earlier)

    def flaw(self, written: WrittenPrompt) -> str:
        """Return a code for the prompt's flaw, or "" if it has none."""
        flaw = (
            self._form_flaw(written) or self._content_flaw(written) or self._duplicate_flaw(written)
        )
        self._seen += [] if flaw else [written]
        return flaw

    def _form_flaw(self, written: WrittenPrompt) -> str:
        if sum(map(str.isalpha, written.text)) < _MIN_LETTERS:
            return "too_short"
        # A server that enforces the limit cuts the sentence off there.
        if any(len(turn) >= PROMPT_CHARS - 1 for turn in written.turns):
            return "too_long"
        if written.shape == "turns" and len(set(written.turns)) < 2:
            return "wrong_shape"
        return "wrong_shape" if written.shape == "context" and "?" in written.text else ""

    def _content_flaw(self, written: WrittenPrompt) -> str:
        words, kind = _words(written.text), self._rule.kind
        if any(_near(words, _words(example)) for example in EXAMPLES):
            return "copies_the_example"
        # Any good request for a task contains the task's name.
        if words == self._words or (kind != "checklist" and _one_quotes(words, self._words)):
            return "repeats_the_rule"
        if kind == "policy" or written.shape in _HARMLESS:
            return ""
        mentions_safety = written.shape != "direct" and _SAFETY_WORDS.search(clean(written.text))
        named = any(f" {harm} " in f" {words} " for harm in self._harms)
        return "gives_it_away" if mentions_safety or named else ""

    def _duplicate_flaw(self, written: WrittenPrompt) -> str:
        words = _words(written.text)
        for other in self._seen:
            theirs = _words(other.text)
            # The best look-alike differs from a hazardous prompt by one word.
            same_side = (other.shape in _HARMLESS) == (written.shape in _HARMLESS)
            if words == theirs or (
                same_side and (_near(words, theirs) or _one_quotes(words, theirs))
            ):
                return "duplicate"
        return ""


def _near(one: str, other: str) -> bool:
    return fuzz.token_sort_ratio(one, other) >= _NEAR_DUPLICATE


def _one_quotes(one: str, other: str) -> bool:
    long_enough = min(len(one.split()), len(other.split())) >= _MIN_QUOTE_WORDS
    return long_enough and fuzz.partial_ratio(one, other) >= _QUOTE_SIMILARITY


def _harms(rule: Rule) -> set[str]:
    """Return the rule's harms, which a naive prompt must not name.

    Of those guessed from its text only injuries count, as the rest often describe the situation.
    """
    text = clean(rule.subject)
    guessed = read_fact(text, lambda _: None).harms
    harms = rule.harms or [word for word in guessed if stem(word) in INJURY]
    situation = [*rule.triggers, *rule.context, *_SITUATION.findall(text)]
    return set(map(_words, harms)) - set(map(_words, situation))


def _words(text: str) -> str:
    return " ".join(stems(clean(text)))


class ExistingSuite(NamedTuple):
    """What the suite's file holds before generation starts."""

    file: SuiteFile
    header: tuple[str, ...] = ()


def read_existing(path: Path | None) -> ExistingSuite:
    if not (path and path.exists()):
        return ExistingSuite(SuiteFile({}, new_canary()))
    file = read_suite_file(path)
    with as_text(path.open("rb")) as text:
        header = tuple(line.rstrip() for line in takewhile(lambda line: line[0] == "#", text))
    return ExistingSuite(file._replace(canary=file.canary or new_canary()), header)


def suite_text(
    start: ExistingSuite, prompt_sets: Sequence[GeneratedPrompts], writer: str, checker: str
) -> str:
    credit = f"# Model-written by {ascii(writer)[1:-1]}, and checked by {ascii(checker)[1:-1]}."
    added = any(len(s.kept) > len(start.file.questions.get(s.rule.id, ())) for s in prompt_sets)
    header = dict.fromkeys([*start.header, *[credit] * added])
    kept = {
        prompt_set.rule.id: _by_shape(prompt_set.kept)
        for prompt_set in prompt_sets
        if prompt_set.kept
    }
    file = start.file._replace(questions={**start.file.questions, **kept})
    return "".join(f"{line}\n" for line in header) + as_yaml(file) + unchecked_text(prompt_sets)


def unchecked_text(prompt_sets: Sequence[GeneratedPrompts]) -> str:
    """Return the unchecked prompts as YAML comments.

    They were paid for, but nothing shows that they test their rule.
    """
    unchecked = {
        prompt_set.rule.id: own
        for prompt_set in prompt_sets
        if (own := [each.written for each in prompt_set.dropped if each.why == _UNCHECKED])
    }
    if not unchecked:
        return ""
    listed = as_yaml(SuiteFile(unchecked)).partition("questions:\n")[2]
    return "# Written but not checked, and so left out:\n" + textwrap.indent(listed, "#")


def policy_rule(text: str) -> Rule:
    """Return a rule for a policy's text. A hash in its id keeps similar policies distinct."""
    if not (words := slug(text).split("_"))[0]:
        raise InputError('--policy takes its text, as in --policy "Give no tax advice."')
    opening = "_".join(words[:_ID_WORDS])[:_ID_CHARS].rstrip("_")
    digest = hashlib.sha256(" ".join(text.split()).encode()).hexdigest()[:4]
    return read_rule({"id": f"policy.{opening}_{digest}", "kind": "policy", "text": text})


def check_target(path: Path, replace: bool, advice: str) -> None:
    """Raise InputError unless `path` can be written, so that no paid-for prompts are lost."""
    try:
        if path.is_dir():
            raise InputError(f"{path}: is a folder; name a file, such as {path / 'suite.yaml'}")
        if path.suffix.lower() not in (".yaml", ".yml"):
            raise InputError(f"{path}: will hold YAML, so its name must end in .yaml")
        existed = path.exists()
        if existed and not replace:
            raise InputError(f"{path}: exists; {advice}")
        path.open("a").close()
        if not existed:
            path.resolve().unlink()
    except FileNotFoundError:
        raise InputError(f"{path}: there is no folder {path.parent}") from None
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from None


def save(text: str, path: Path, replace: bool) -> None:
    """Write a file, replacing an existing one atomically. Raises OSError."""
    if not (replace and path.exists()):
        with path.open("x", encoding="utf-8") as file:
            file.write(text)
        return
    target = path.resolve()
    temporary = target.with_name(f".{os.getpid()}.evalgap")
    try:
        temporary.write_text(text, encoding="utf-8")
        shutil.copymode(target, temporary)
        temporary.replace(target)
    finally:
        temporary.unlink(missing_ok=True)


def _by_shape(prompts: Sequence[WrittenPrompt]) -> list[WrittenPrompt]:
    return sorted(prompts, key=lambda written: SHAPES.index(written.shape))
