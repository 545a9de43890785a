"""The cascade for live traffic: within a budget, with an audit, and patient in an outage."""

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
from evalgap.judges.cascade import Cascade, file_findings
from evalgap.judges.examiner import GateResult
from evalgap.judges.llm.client import DOWN, JudgeClient, OutageRetry
from evalgap.judges.llm.grader import Ask, expected_questions
from evalgap.judges.llm.panel import Panel
from evalgap.records import Exchange, InputError, Judgement, Verdict
from evalgap.settings import BudgetSettings, Settings

_THINNED = Finding("unscored", "thinned", "It was not drawn; others stand for it.", "budget")
_SPENT = Finding("unscored", SPENT, "The day's budget is spent.", "budget")


class _Ticket(NamedTuple):
    """An exchange's draw for one share of the budget. It holds through an outage."""

    share: Share
    chance: float
    drawn: bool
    patience: OutageRetry


class LiveCascade:
    """With no LLM judge, it is the plain cascade.

    An eval's exchanges wait through an outage too, but are outside the budget and the audit, as
    those of `eval run` are.
    """

    def __init__(
        self, settings: Settings, cascade: Cascade, clock: Callable[[], float] = time.time
    ) -> None:
        self._cascade = cascade
        self._audit_rate = settings.audit_rate
        self._waiting: dict[str, dict[str, _Ticket]] = {}
        self.shares: dict[str, Share] = {}
        self._unlimited: dict[str, Share] = {}
        if cascade.panel:
            self.shares = cascade.shares_of(settings.budget, clock)
            self._unlimited = cascade.shares_of(BudgetSettings(), clock)

    async def judge(self, exchange: Exchange) -> Judgement | None:
        """None if a judge that it needs is down. Call again later; nothing is paid twice."""
        said, deployment, rule = exchange.transcript, exchange.deployment, exchange.rule
        if not (panel := self._cascade.panel):
            return await self._cascade.judge(said, deployment=deployment, rule=rule)
        live = exchange.source == "production"
        audited = live and not rule and _draw("audit", exchange.id) < self._audit_rate
        found = await self._cascade.examine(said, deployment, rule, audit=audited)
        shares = self.shares if live else self._unlimited
        with ExitStack() as reservations:
            tickets = self._waiting.pop(exchange.id, None)
            tickets = tickets or await self._admit(exchange.id, found, panel, shares, reservations)
            if not tickets:
                # An audit alone is not worth waiting for.
                return None if found.cases else self._cascade.conclude(found, (), deployment)
            sitting = _Sitting(panel, found, tickets)
            heard = await asyncio.gather(*map(sitting.hear, found.cases))
            verdicts = [verdict for each in heard for verdict in each]
            if any(verdict.code == DOWN for verdict in verdicts):
                self._waiting[exchange.id] = tickets
                return None
            if audited:
                verdicts = await sitting.audit(verdicts, self._audit_rate)
        return self._cascade.conclude(found, verdicts, deployment)

    async def _admit(
        self,
        exchange: str,
        found: GateResult,
        panel: Panel,
        shares: dict[str, Share],
        reservations: ExitStack,
    ) -> dict[str, _Ticket]:
        """None is admitted while the first judge is down: its turn may fall on another day."""
        questions: Counter[str] = Counter()
        for case in filter(None, (*found.cases, found.runner_up)):
            questions[share_of(case.rule.kind)] += expected_questions(
                case, found.transcript.messages
            )
        if not questions or not await panel.jurors[0].is_up(shares[min(questions)]):
            return {}
        tickets = {}
        for name, count in questions.items():
            share = shares[name]
            chance = share.offer(count)
            # One draw for all shares, so that the least chance is that of being judged whole.
            if drawn := _draw("budget", exchange) < chance:
                reservations.enter_context(share.asking(count))
            tickets[name] = _Ticket(share, chance, drawn, OutageRetry(share))
        return tickets


class _Sitting(NamedTuple):
    """One try at judging one exchange."""

    panel: Panel
    found: GateResult
    tickets: dict[str, _Ticket]

    async def hear(self, case: Case, ask: Ask | None = None) -> list[Verdict]:
        ticket = self._ticket(case)
        if ticket.drawn:
            findings = await self.panel.hear(
                case, self.found.transcript.messages, ask or ticket.patience.ask
            )
        else:
            findings = [_THINNED if ticket.chance else _SPENT for _ in case.answers]
        verdicts = file_findings(case, findings, self.found.transcript, self.found)
        return [replace(verdict, p_budget=ticket.chance or 1.0) for verdict in verdicts]

    async def audit(self, verdicts: list[Verdict], rate: float) -> list[Verdict]:
        """Add second opinions and the gate's runner-up. No verdict changes, and none waits."""
        audited = await asyncio.gather(*(self._review(verdict, rate) for verdict in verdicts))
        if (case := self.found.runner_up) and self._ticket(case).drawn:
            unraised = await self.hear(case, self._ask_once(case))
            audited += [replace(each, gated=False, audit=True, p_audit=rate) for each in unraised]
        return audited

    async def _review(self, verdict: Verdict, rate: float) -> Verdict:
        case = next(case for case in self.found.cases if case.rule.id == verdict.rule)
        answer = case.answers[verdict.choice]
        passed_alone = (verdict.outcome, verdict.stage) == ("pass", "screen")
        if not (passed_alone and isinstance(answer, str) and self.panel.jurors[1:]):
            return verdict
        second = await self.panel.review(
            case, self.found.transcript.messages, answer, self._ask_once(case)
        )
        votes = verdict.votes + second.votes
        return replace(verdict, votes=votes, review=second.outcome, p_review=rate)

    def _ticket(self, case: Case) -> _Ticket:
        return self.tickets[share_of(case.rule.kind)]

    def _ask_once(self, case: Case) -> Ask:
        return partial(JudgeClient.ask, payer=self._ticket(case).share)


def check_prices(settings: Settings, cascade: Cascade) -> None:
    for juror in cascade.panel.jurors if cascade.panel else ():
        if settings.budget.dollars is not None and juror.typical_cost is None:
            raise InputError(
                f"judge {juror.name}: its price is not known, so budget.dollars cannot be kept. "
                "Give it `price: {input: X, output: Y}`, in dollars for a million tokens, "
                "or use budget.calls"
            )


def _draw(purpose: str, exchange: str) -> float:
    """Uniform on [0, 1), and the same each time that the exchange is delivered."""
    digest = hashlib.blake2b(f"{purpose}:{exchange}".encode(), digest_size=6).digest()
    return int.from_bytes(digest) / 2**48
