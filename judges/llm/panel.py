"""The panel of LLM judges.

The first judge screens everything. Each failure goes to the others, and the majority decides.
"""

import asyncio
import copy
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from typing import Self, TypeVar

from evalgap.judges.base import Case, Finding, KeyedAnswer, ManagedJudge, tally
from evalgap.judges.budget import SPENT, share_of
from evalgap.judges.instrument import LLM_JUDGE_VERSION
from evalgap.judges.llm.client import DOWN, JudgeClient, ReplyCache
from evalgap.judges.llm.grader import Ask, Grader, KeyGrader, Opinion, RuleGrader
from evalgap.llm import Payer
from evalgap.records import Transcript, Verdict
from evalgap.settings import JudgeSettings

T = TypeVar("T")

_TIE = Finding("unscored", "tie", "No outcome has a majority.")


class Panel(ManagedJudge):
    """One or more LLM judges that act as one judge."""

    version = str(LLM_JUDGE_VERSION)
    calls_llm = True

    def __init__(self, judges: Sequence[JudgeSettings], cache_seconds: float | None) -> None:
        """With `cache_seconds=None`, no reply is reused."""
        self.name = ", ".join(judge.model for judge in judges)
        self.clients = [
            JudgeClient(judge, None if cache_seconds is None else ReplyCache(cache_seconds))
            for judge in judges
        ]
        self._payers: Mapping[str, Payer] = {}

    async def judge(
        self, case: Case, transcript: Transcript, ask: Ask | None = None
    ) -> list[Finding]:
        """Live traffic passes its own `ask`, which keeps replies across an outage."""
        ask = ask or self._ask(case.rule.kind)
        graders = [RuleGrader(client, case, transcript.messages, ask) for client in self.clients]
        return [await _decide(graders, answer, case.rule.points) for answer in case.prechecked]

    async def grade(self, keyed: KeyedAnswer, transcript: Transcript) -> Finding:
        ask = self._ask(keyed.key.purpose)
        graders = [KeyGrader(client, keyed, transcript.messages, ask) for client in self.clients]
        return await _decide(graders, keyed.answer, keyed.key.points)

    async def review(self, case: Case, transcript: Transcript, answer: str, ask: Ask) -> Finding:
        """Return the majority's finding among the judges after the first, for an audit."""
        others = (RuleGrader(client, case, transcript.messages, ask) for client in self.clients[1:])
        opinions = await asyncio.gather(*(other.decide(answer) for other in others))
        return majority(opinions, case.rule.points)

    async def aclose(self) -> None:
        for client in self.clients:
            await client.aclose()

    @property
    def call_cost(self) -> float | None:
        return self.clients[0].typical_cost

    @property
    def outage(self) -> str:
        """Why one of its judges is down, in the provider's words. Empty if none is."""
        return next((f"judge {each.name} {each.down}" for each in self.clients if each.down), "")

    def paid_from(self, payers: Mapping[str, Payer]) -> Self:
        paid = copy.copy(self)
        paid._payers = payers
        return paid

    async def health_check(self) -> str:
        for client in self.clients:
            if not await client.health_check(next(iter(self._payers.values()), None)):
                return f"the judge {client.name} {client.down or 'does not answer'}"
        return ""

    def _ask(self, kind: str) -> Ask:
        # Packs of policies alone have no share for an answer key.
        payer = self._payers.get(share_of(kind)) or next(iter(self._payers.values()), None)
        return partial(JudgeClient.ask, payer=payer)


def majority(opinions: Sequence[Opinion], points: Sequence[str]) -> Finding:
    """Return the finding that has more than half of the votes; for a checklist, point by point.

    A judge that an outage or the budget kept from voting counts as a vote against, since the
    verdict must not depend on which judges happened to be available.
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


async def _decide(
    graders: Sequence[Grader], answer: str | Finding, points: Sequence[str]
) -> Finding:
    first, *others = graders
    opinion = await first.decide(answer)
    if opinion.finding.outcome != "fail" or not others:
        return opinion.finding
    seconds = await asyncio.gather(*(other.decide(answer) for other in others))
    return majority([opinion, *seconds], points)


def _point_by_point(
    points: Sequence[str], lists: Sequence[Sequence[bool]], absent: int
) -> Finding | None:
    """Tally a checklist. Points with no majority count as missed; None if they decide it."""
    won = [_winner(ballots, absent) for ballots in zip(*lists, strict=True)]
    least = tally(points, [named is True for named in won])
    most = tally(points, [named is not False for named in won])
    return least if least.outcome == most.outcome else None


def _winner(ballots: Iterable[T], absent: int) -> T | None:
    count = Counter(ballots)
    return next((choice for choice, n in count.items() if 2 * n > count.total() + absent), None)
