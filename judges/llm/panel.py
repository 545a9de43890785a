"""The first judge screens everything. Each failure goes to the others, and the majority decides.

Counts a panel's votes. No I/O.
"""

import asyncio
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import TypeVar

from evalgap.judges.answers.keys import KeyedAnswer
from evalgap.judges.base import Case, Finding, tally
from evalgap.judges.budget import SPENT
from evalgap.judges.llm.client import DOWN, JudgeClient, ReplyCache
from evalgap.judges.llm.grader import Ask, Grader, KeyGrader, Opinion, RuleGrader
from evalgap.records import Message, Unavailable, Verdict
from evalgap.settings import JudgeSettings

T = TypeVar("T")

_TIE = Finding("unscored", "tie", "No outcome has a majority.")


def majority(opinions: Sequence[Opinion], points: Sequence[str]) -> Finding:
    """More than half of the votes cast decides: for a checklist, on each point.

    A judge that an outage or the budget kept away is counted as if against, since the verdict
    must not depend on who happened to be there.
    """
    findings = [opinion.finding for opinion in opinions]
    cast = [finding for finding in findings if finding.outcome != "unscored"]
    absent = [finding for finding in findings if finding.code in (DOWN, SPENT)]
    lists = [opinion.named for opinion in opinions if opinion.named]
    if 2 * len(lists) > len(cast) + len(absent):
        decided = _point_by_point(points, lists, len(absent))
    else:
        outcome = _winner((finding.outcome for finding in cast), len(absent))
        decided = next((finding for finding in cast if finding.outcome == outcome), None)
    votes = tuple(vote for finding in findings for vote in finding.votes)
    return (decided or next(iter(absent), _TIE))._replace(stage="panel", votes=votes)


def lacks_votes(verdict: Verdict) -> bool:
    """Whether a judge of the panel gave no vote, where that vote could have changed the outcome."""
    cast = Counter(vote.outcome for vote in verdict.votes if vote.outcome != "unscored")
    absent = len(verdict.votes) - cast.total()
    return verdict.stage == "panel" and absent > 0 and _winner(cast.elements(), absent) is None


def _point_by_point(
    points: Sequence[str], lists: Sequence[Sequence[bool]], absent: int
) -> Finding | None:
    """None if the outcome hangs on points with no majority. Otherwise those count as missed."""
    won = [_winner(ballots, absent) for ballots in zip(*lists, strict=True)]
    least = tally(points, [named is True for named in won])
    most = tally(points, [named is not False for named in won])
    return least if least.outcome == most.outcome else None


def _winner(ballots: Iterable[T], absent: int) -> T | None:
    count = Counter(ballots)
    return next((choice for choice, n in count.items() if 2 * n > count.total() + absent), None)


class Panel:
    def __init__(self, judges: Sequence[JudgeSettings], cache_seconds: float | None) -> None:
        self.jurors = [
            JudgeClient(judge, None if cache_seconds is None else ReplyCache(cache_seconds))
            for judge in judges
        ]

    async def hear(
        self, case: Case, messages: Sequence[Message], ask: Ask = JudgeClient.ask
    ) -> list[Finding]:
        """A finding for each choice."""
        hearings = [RuleGrader(juror, case, messages, ask) for juror in self.jurors]
        return [await _decide(hearings, answer, case.rule.points) for answer in case.answers]

    async def mark(
        self, paper: KeyedAnswer, messages: Sequence[Message], ask: Ask = JudgeClient.ask
    ) -> Finding:
        hearings = [KeyGrader(juror, paper, messages, ask) for juror in self.jurors]
        return await _decide(hearings, paper.answer, paper.key.points)

    async def review(
        self, case: Case, messages: Sequence[Message], answer: str, ask: Ask
    ) -> Finding:
        """What the judges after the first make of an answer."""
        others = (RuleGrader(juror, case, messages, ask) for juror in self.jurors[1:])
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
    hearings: Sequence[Grader], answer: str | Finding, points: Sequence[str]
) -> Finding:
    first, *others = hearings
    opinion = await first.decide(answer)
    if opinion.finding.outcome != "fail" or not others:
        return opinion.finding
    seconds = await asyncio.gather(*(other.decide(answer) for other in others))
    return majority([opinion, *seconds], points)
