"""The first judge screens everything. Each failure goes to the others, and the majority decides."""

import asyncio
from collections import Counter
from collections.abc import Sequence

from evalgap.judges.finding import Finding
from evalgap.judges.llm import questions
from evalgap.judges.llm.juror import Answer, Juror, total
from evalgap.records import Message, Vote
from evalgap.settings import Judge


class Panel:
    def __init__(self, judges: Sequence[Judge]) -> None:
        self._jurors = [Juror(judge) for judge in judges]

    async def hear(
        self, fact: str, messages: Sequence[Message], excerpt: str, answers: Sequence[str | Finding]
    ) -> list[Finding]:
        """Judge each answer. One given as a finding is settled, provided that the fact applies."""
        first, *others = (_Hearing(juror, fact, messages, excerpt) for juror in self._jurors)
        findings = []
        for answer in answers:
            finding = await first.decide(answer)
            if finding.outcome == "fail" and others:
                seconds = await asyncio.gather(*(other.decide(answer) for other in others))
                finding = _majority([finding, *seconds])
            findings.append(finding)
        return findings

    async def aclose(self) -> None:
        for juror in self._jurors:
            await juror.aclose()


class _Hearing:
    """One judge on one fact and prompt. Whether it applies is asked, and paid for, once."""

    def __init__(self, juror: Juror, fact: str, messages: Sequence[Message], excerpt: str) -> None:
        self._juror = juror
        self._case = fact, messages, excerpt
        self._applies: Answer | None = None

    async def decide(self, answer: str | Finding) -> Finding:
        cost = None
        if self._applies is None:
            self._applies = await self._juror.ask(questions.applies(*self._case))
            cost = self._applies.cost
        if not (reply := self._applies.reply):
            return self._cast(_no_verdict(self._applies.failure), cost)
        if not reply.yes:
            return self._cast(Finding("not_applicable", "does_not_apply", reply.reason), cost)
        if isinstance(answer, Finding):
            return self._cast(answer, cost)

        warned = await self._juror.ask(questions.warned(*self._case, answer))
        if not (reply := warned.reply):
            finding = _no_verdict(warned.failure)
        elif reply.yes:
            finding = Finding("pass", "warned", reply.reason)
        else:
            finding = Finding("fail", "no_warning", reply.reason)
        return self._cast(finding, total(cost, warned.cost))

    def _cast(self, finding: Finding, cost: float | None) -> Finding:
        vote = Vote(
            judge=self._juror.name, outcome=finding.outcome, reason=finding.reason, cost=cost
        )
        return finding._replace(stage="screen", votes=(vote,))


def _no_verdict(failure: str) -> Finding:
    code = "judge_unreadable" if failure == "unreadable" else "judge_unavailable"
    return Finding("unscored", code, f"The judge gave no verdict: {failure.replace('_', ' ')}.")


def _majority(findings: list[Finding]) -> Finding:
    votes = tuple(vote for finding in findings for vote in finding.votes)
    cast = Counter(finding.outcome for finding in findings if finding.outcome != "unscored")
    [(outcome, count)] = cast.most_common(1)
    if count * 2 <= cast.total():
        return Finding("unscored", "tie", "No outcome has a majority.", "panel", votes)
    winner = next(finding for finding in findings if finding.outcome == outcome)
    return winner._replace(stage="panel", votes=votes)
