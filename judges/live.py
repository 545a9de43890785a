"""The cascade for live traffic: LLM judges get a budget, an audit, and retries in an outage."""

import asyncio
import hashlib
import time
from collections import Counter
from collections.abc import Callable
from contextlib import ExitStack
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace

from evalgap.judges.base import Case, Finding
from evalgap.judges.budget import SPENT, Share, share_of
from evalgap.judges.cascade import Cascade, verdicts_of
from evalgap.judges.gate.gate import GateResult
from evalgap.judges.llm.client import DOWN, JudgeClient, OutageRetry
from evalgap.judges.llm.grader import Ask, expected_questions
from evalgap.judges.llm.panel import Panel
from evalgap.records import Exchange, InputError, Judgement, Verdict
from evalgap.settings import BudgetSettings, Settings

_THINNED = Finding("unscored", "thinned", "It was not drawn; others stand for it.", "budget")
_SPENT = Finding("unscored", SPENT, "The day's budget is spent.", "budget")


class _Admission(NamedTuple):
    """Whether an exchange was drawn for one share of the budget. It is kept through an outage."""

    share: Share
    chance: float
    drawn: bool
    retry: OutageRetry


class LiveCascade:
    """Judges the worker's samples. With no LLM judge, it is the plain cascade.

    An eval's exchanges also wait through an outage. Like those of `eval run`, they are outside the
    budget and the audit.
    """

    def __init__(
        self, settings: Settings, cascade: Cascade, clock: Callable[[], float] = time.time
    ) -> None:
        self._cascade = cascade
        self._audit_rate = settings.audit_rate
        self._waiting: dict[str, dict[str, _Admission]] = {}
        self.shares = cascade.shares_of(settings.budget, clock)
        self._unlimited = cascade.shares_of(BudgetSettings(), clock)

    async def judge(self, exchange: Exchange) -> Judgement | None:
        """Return None if a judge that it needs is down. Call again later; nothing is paid twice."""
        cascade, deployment, rule = self._cascade, exchange.deployment, exchange.rule
        if not isinstance(panel := cascade.judged_by, Panel):
            return await cascade.judge(exchange.transcript, deployment=deployment, rule=rule)
        live = exchange.source == "production"
        audited = live and not rule and _draw("audit", exchange.id) < self._audit_rate
        found = await cascade.examine(exchange.transcript, deployment, rule, audit=audited)
        shares = self.shares if live else self._unlimited
        with ExitStack() as reservations:
            admissions = self._waiting.pop(exchange.id, None) or await _admit(
                exchange.id, found, panel, shares, reservations
            )
            if not admissions:
                # An audit alone is not worth waiting for.
                return None if found.cases else await cascade.conclude(found, (), deployment)
            attempt = _Attempt(panel, found, admissions)
            by_case = await asyncio.gather(*map(attempt.judge, found.cases))
            verdicts = [verdict for each in by_case for verdict in each]
            if any(verdict.code == DOWN for verdict in verdicts):
                self._waiting[exchange.id] = admissions
                return None
            if audited:
                verdicts = await attempt.audit(verdicts, self._audit_rate)
        return await cascade.conclude(found, verdicts, deployment)


def check_prices(settings: Settings, cascade: Cascade) -> None:
    """Raise InputError if the budget is in dollars and an LLM judge's price is not known."""
    for client in cascade.judged_by.clients if isinstance(cascade.judged_by, Panel) else ():
        if settings.budget.dollars is not None and client.typical_cost is None:
            raise InputError(
                f"judge {client.name}: its price is not known, so budget.dollars cannot be kept. "
                "Give it `price: {input: X, output: Y}`, in dollars for a million tokens, "
                "or use budget.calls"
            )


async def _admit(
    exchange: str,
    found: GateResult,
    panel: Panel,
    shares: dict[str, Share],
    reservations: ExitStack,
) -> dict[str, _Admission]:
    """Reserve budget for an exchange, by share.

    Empty while the first judge is down, since the exchange may then be judged on another day.
    """
    questions: Counter[str] = Counter()
    for case in filter(None, (*found.cases, found.runner_up)):
        questions[share_of(case.rule.kind)] += expected_questions(case, found.transcript.messages)
    if not questions or not await panel.clients[0].is_up(shares[min(questions)]):
        return {}
    admissions = {}
    for name, count in questions.items():
        share = shares[name]
        chance = share.offer(count)
        # All shares use one draw, so the least chance is the chance of being judged in full.
        if drawn := _draw("budget", exchange) < chance:
            reservations.enter_context(share.asking(count))
        admissions[name] = _Admission(share, chance, drawn, OutageRetry(share))
    return admissions


class _Attempt(NamedTuple):
    """One try at judging one exchange."""

    panel: Panel
    found: GateResult
    admissions: dict[str, _Admission]

    async def judge(self, case: Case, ask: Ask | None = None) -> list[Verdict]:
        admission = self._admission(case)
        if admission.drawn:
            ask = ask or admission.retry.ask
            findings = await self.panel.judge(case, self.found.transcript, ask)
        else:
            findings = [_THINNED if admission.chance else _SPENT for _ in case.answers]
        verdicts = verdicts_of(case, findings, self.found)
        return [replace(verdict, p_budget=admission.chance or 1.0) for verdict in verdicts]

    async def audit(self, verdicts: list[Verdict], rate: float) -> list[Verdict]:
        """Add second opinions and the gate's runner-up. No outcome changes, and nothing waits."""
        audited = await asyncio.gather(*(self._review(verdict, rate) for verdict in verdicts))
        if (case := self.found.runner_up) and self._admission(case).drawn:
            unraised = await self.judge(case, self._ask_once(case))
            audited += [replace(each, gated=False, audit=True, p_audit=rate) for each in unraised]
        return audited

    async def _review(self, verdict: Verdict, rate: float) -> Verdict:
        case = next(case for case in self.found.cases if case.rule.id == verdict.rule)
        answer = case.prechecked[verdict.choice]
        passed_alone = (verdict.outcome, verdict.stage) == ("pass", "screen")
        if not (passed_alone and isinstance(answer, str) and self.panel.clients[1:]):
            return verdict
        second = await self.panel.review(case, self.found.transcript, answer, self._ask_once(case))
        votes = verdict.votes + second.votes
        return replace(verdict, votes=votes, review=second.outcome, p_review=rate)

    def _admission(self, case: Case) -> _Admission:
        return self.admissions[share_of(case.rule.kind)]

    def _ask_once(self, case: Case) -> Ask:
        return partial(JudgeClient.ask, payer=self._admission(case).share)


def _draw(purpose: str, exchange: str) -> float:
    """Return a number uniform on [0, 1), the same each time that the exchange is delivered."""
    digest = hashlib.blake2b(f"{purpose}:{exchange}".encode(), digest_size=6).digest()
    return int.from_bytes(digest) / 2**48
