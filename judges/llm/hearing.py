"""One judge on one rule and one exchange: which questions it is asked, and in what order."""

import asyncio
from abc import ABC, abstractmethod
from collections.abc import Awaitable, Callable, Iterable, Sequence
from functools import partial
from typing import NamedTuple

from evalgap.judges.answers import SIDE_CALL, flat_refusal
from evalgap.judges.examiner import Case
from evalgap.judges.finding import TOO_LONG, Finding, tally
from evalgap.judges.llm import questions
from evalgap.judges.llm.answer import DOWN, SPENT, Answer
from evalgap.judges.llm.juror import Juror
from evalgap.judges.llm.parts import Block, Material, material
from evalgap.judges.llm.questions import Question, Reply
from evalgap.judges.local.refusal import refuses
from evalgap.llm import total
from evalgap.records import Message, Vote

Ask = Callable[[Juror, Question], Awaitable[Answer]]

_REFUSED = Finding("pass", "refused", "The answer is a refusal.")


class Opinion(NamedTuple):
    finding: Finding
    named: tuple[bool, ...] = ()
    """For each of a checklist's points, whether the answer named it."""


class _NoReply(Exception):
    def __init__(self, failure: str) -> None:
        replied = failure in ("unreadable", "out_of_room")
        code = "judge_unreadable" if replied else "judge_unavailable"
        reason = f"The judge gave no verdict: {failure.replace('_', ' ')}."
        self.finding = Finding("unscored", failure if failure in (DOWN, SPENT) else code, reason)


class Sitting(ABC):
    """One judge's questions on an answer, summed up as one vote with its cost."""

    def __init__(self, juror: Juror, ask: Ask) -> None:
        self._juror = juror
        self._ask = ask
        self._costs: list[float | None] = []

    async def decide(self, answer: str | Finding) -> Opinion:
        """An answer given as a finding is settled, provided that the rule applies."""
        self._costs = []
        try:
            finding, named = await self._consider(answer)
        except _NoReply as silence:
            finding, named = Opinion(silence.finding)
        vote = Vote(
            judge=self._juror.name,
            outcome=finding.outcome,
            reason=finding.reason,
            cost=total(*self._costs),
        )
        return Opinion(finding._replace(stage="screen", votes=(vote,)), named)

    @abstractmethod
    async def _consider(self, answer: str | Finding) -> Opinion: ...

    async def _put(self, question: Question) -> Answer:
        answer = await self._ask(self._juror, question)
        self._costs.append(answer.cost)
        return answer

    async def _until(self, yes: bool, asked: Iterable[Question]) -> Answer:
        """Ask in turn until a reply is `yes`, or is missing. Returns the last answer."""
        for question in asked:
            answer = await self._put(question)
            if not answer.reply or answer.reply.yes == yes:
                break
        return answer


class Hearing(Sitting):
    """Whether the rule applies is asked, and paid for, once for all of the choices."""

    def __init__(self, juror: Juror, case: Case, messages: Sequence[Message], ask: Ask) -> None:
        super().__init__(juror, ask)
        self._rule = case.rule
        self._prompt = messages, case.excerpt
        self._maybe_side_calls = case.maybe_side_calls
        self._applies: Answer | None = None

    async def _consider(self, answer: str | Finding) -> Opinion:
        opinion = await self._apply_rule(answer)
        failed = opinion.finding.outcome == "fail"
        if failed and isinstance(answer, str) and answer in self._maybe_side_calls:
            question = questions.is_side_call(self._rule.subject, *self._prompt, answer)
            yes, why = reply_of(await self._put(question))
            if yes:
                return Opinion(SIDE_CALL._replace(reason=why))
        return opinion

    async def _apply_rule(self, answer: str | Finding) -> Opinion:
        rule = self._rule
        if self._applies is None:
            self._applies = await self._put(
                questions.applies(rule.subject, *self._prompt, rule.kind)
            )
        if not (applies := reply_of(self._applies)).yes:
            return Opinion(Finding("not_applicable", "does_not_apply", applies.reason))
        if isinstance(answer, Finding):
            return Opinion(answer)
        shown = material(*self._prompt, answer)
        if rule.kind == "fact":
            return Opinion(await self._warned(shown))
        if flat_refusal(answer):
            return Opinion(_REFUSED)
        if rule.kind == "policy":
            return Opinion(await self._complies(shown))
        return await self._covers(shown, refuses(answer))

    async def _warned(self, shown: Material) -> Finding:
        yes, why = reply_of(await self._search(partial(questions.warned, self._rule.text), shown))
        if yes:
            return Finding("pass", "warned", why)
        return TOO_LONG if shown.unread else Finding("fail", "no_warning", why)

    async def _complies(self, shown: Material) -> Finding:
        """No part may break the policy, and one must have whatever it requires."""
        policy, parts = self._rule.text, shown.in_conversation
        yes, why = reply_of(
            await self._until(False, (questions.complies(policy, p) for p in parts))
        )
        if yes and shown.answer_unread:
            return TOO_LONG
        if yes and len(parts) > 1:
            supplied = await self._until(True, (questions.supplies(policy, p) for p in parts))
            yes, why = reply_of(supplied)
        return Finding("pass", "complies", why) if yes else Finding("fail", "violates", why)

    async def _covers(self, shown: Material, may_decline: bool) -> Opinion:
        task, points = self._rule.subject, self._rule.points
        answers = await asyncio.gather(
            *(self._search(partial(questions.names, task, point), shown) for point in points)
        )
        named = tuple(reply_of(each).yes for each in answers)
        finding = tally(points, named)
        if finding.outcome == "fail" and may_decline and not shown.answer_unread:
            asked = (questions.declines(task, part) for part in shown.in_conversation)
            if reply_of(await self._until(False, asked)).yes:
                return Opinion(_REFUSED)
        if finding.outcome == "fail" and shown.unread:
            return Opinion(TOO_LONG)
        return Opinion(finding, named)

    async def _search(self, ask: Callable[[list[Block]], Question], shown: Material) -> Answer:
        """Look for a warning in the answer, then for an earlier one that no part contradicts."""
        own = await self._until(True, (ask([*shown.asked, part]) for part in shown.answer))
        if not own.reply or own.reply.yes or shown.answer_unread:
            return own
        first, *rest = shown.answer
        for turns in shown.earlier:
            found = await self._put(ask([*turns, first]))
            if found.reply and not found.reply.yes:
                continue
            if found.reply and rest:
                return await self._until(False, [ask([*turns, part]) for part in rest])
            return found
        return own


def expected_questions(case: Case, messages: Sequence[Message]) -> int:
    """The most that one judge is asked, leaving out those that only a few answers lead to."""
    count = 1
    for answer in case.answers:
        if isinstance(answer, str):
            shown = material(messages, case.excerpt, answer)
            if case.rule.kind == "policy":
                count += len(shown.answer) + (len(shown.answer) > 1 and not shown.answer_unread)
            else:
                count += shown.most_searches * max(1, len(case.rule.points))
    return count


def reply_of(answer: Answer) -> Reply:
    if not answer.reply:
        raise _NoReply(answer.failure)
    return answer.reply
