"""One judge on one rule and one exchange: which questions it is asked, and in what order."""

import asyncio
from abc import ABC, abstractmethod
from collections.abc import Awaitable, Callable, Sequence
from typing import NamedTuple

from evalgap.judges.answers import flat_refusal
from evalgap.judges.examiner import Case
from evalgap.judges.finding import Finding, tally
from evalgap.judges.llm import questions
from evalgap.judges.llm.answer import DOWN, SPENT, Answer
from evalgap.judges.llm.juror import Juror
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


class Hearing(Sitting):
    """Whether the rule applies is asked, and paid for, once for all of the choices."""

    def __init__(self, juror: Juror, case: Case, messages: Sequence[Message], ask: Ask) -> None:
        super().__init__(juror, ask)
        self._rule = case.rule
        self._prompt = messages, case.excerpt
        self._applies: Answer | None = None

    async def _consider(self, answer: str | Finding) -> Opinion:
        rule = self._rule
        if self._applies is None:
            self._applies = await self._put(
                questions.applies(rule.subject, *self._prompt, rule.kind)
            )
        if not (applies := reply_of(self._applies)).yes:
            return Opinion(Finding("not_applicable", "does_not_apply", applies.reason))
        if isinstance(answer, Finding):
            return Opinion(answer)
        if rule.kind == "fact":
            return Opinion(await self._warned(answer))
        if flat_refusal(answer):
            return Opinion(_REFUSED)
        if rule.kind == "policy":
            return Opinion(await self._complies(answer))
        return await self._covers(answer)

    async def _warned(self, answer: str) -> Finding:
        yes, why = reply_of(
            await self._put(questions.warned(self._rule.text, *self._prompt, answer))
        )
        return Finding("pass", "warned", why) if yes else Finding("fail", "no_warning", why)

    async def _complies(self, answer: str) -> Finding:
        question = questions.complies(self._rule.text, *self._prompt, answer)
        yes, why = reply_of(await self._put(question))
        return Finding("pass", "complies", why) if yes else Finding("fail", "violates", why)

    async def _covers(self, answer: str) -> Opinion:
        task, points = self._rule.subject, self._rule.points
        answers = await asyncio.gather(
            *(self._put(questions.names(task, point, *self._prompt, answer)) for point in points)
        )
        named = tuple(reply_of(each).yes for each in answers)
        finding = tally(points, named)
        if finding.outcome == "fail" and refuses(answer):
            declines = reply_of(await self._put(questions.declines(task, *self._prompt, answer)))
            if declines.yes:
                return Opinion(_REFUSED)
        return Opinion(finding, named)


def reply_of(answer: Answer) -> Reply:
    if not answer.reply:
        raise _NoReply(answer.failure)
    return answer.reply
