"""The first judge screens everything. Each failure goes to the others, and the majority decides."""

import asyncio
from collections.abc import Iterable, Sequence

from evalgap.judges.examiner import Case
from evalgap.judges.finding import Finding
from evalgap.judges.llm.cache import ReplyCache
from evalgap.judges.llm.hearing import Ask, Hearing, Sitting
from evalgap.judges.llm.juror import Juror
from evalgap.judges.llm.key_hearing import KeyHearing
from evalgap.judges.llm.majority import majority
from evalgap.judges.marking import Paper
from evalgap.records import Message, Unavailable, Verdict
from evalgap.settings import Judge


class Panel:
    def __init__(self, judges: Sequence[Judge], cache_seconds: float | None) -> None:
        self.jurors = [
            Juror(judge, None if cache_seconds is None else ReplyCache(cache_seconds))
            for judge in judges
        ]

    async def hear(
        self, case: Case, messages: Sequence[Message], ask: Ask = Juror.ask
    ) -> list[Finding]:
        """A finding for each choice."""
        hearings = [Hearing(juror, case, messages, ask) for juror in self.jurors]
        return [await _decide(hearings, answer, case.rule.points) for answer in case.answers]

    async def mark(
        self, paper: Paper, messages: Sequence[Message], ask: Ask = Juror.ask
    ) -> Finding:
        hearings = [KeyHearing(juror, paper, messages, ask) for juror in self.jurors]
        return await _decide(hearings, paper.answer, paper.key.points)

    async def review(
        self, case: Case, messages: Sequence[Message], answer: str, ask: Ask
    ) -> Finding:
        """What the judges after the first make of an answer."""
        others = (Hearing(juror, case, messages, ask) for juror in self.jurors[1:])
        opinions = await asyncio.gather(*(other.decide(answer) for other in others))
        return majority(opinions, case.rule.points)

    @property
    def outage(self) -> str:
        """Why a judge is down, in its provider's words. Empty if none is."""
        return next((f"judge {j.name} {j.down}" for j in self.jurors if j.down), "")

    def stop_if_down(self, verdicts: Iterable[Verdict]) -> None:
        """Raises Unavailable if an outage left one of these unscored, as it would the next ones."""
        if self.outage and any(verdict.code == "judge_unavailable" for verdict in verdicts):
            raise Unavailable(f"stopped, because {self.outage}")

    async def aclose(self) -> None:
        for juror in self.jurors:
            await juror.aclose()


async def _decide(
    hearings: Sequence[Sitting], answer: str | Finding, points: Sequence[str]
) -> Finding:
    first, *others = hearings
    opinion = await first.decide(answer)
    if opinion.finding.outcome != "fail" or not others:
        return opinion.finding
    seconds = await asyncio.gather(*(other.decide(answer) for other in others))
    return majority([opinion, *seconds], points)
