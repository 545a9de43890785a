"""One exchange in, its verdicts out: the gate, then "does it apply?", then "did it warn?"."""

import asyncio
import copy
from collections.abc import Callable, Iterable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import TYPE_CHECKING, Protocol, Self

from evalgap.ingest.privacy import Redactor
from evalgap.judges.answers.keys import file_mark
from evalgap.judges.answers.prechecks import allow_for_unseen, mark_over_caution
from evalgap.judges.base import Case, Finding
from evalgap.judges.budget import Share, divide, share_of
from evalgap.judges.examiner import Examiner, GateResult
from evalgap.judges.instrument import instrument
from evalgap.judges.llm.client import JudgeClient
from evalgap.judges.llm.grader import Ask
from evalgap.judges.llm.panel import Panel
from evalgap.judges.rules import Rule
from evalgap.records import AnswerKey, Choice, Evidence, Exchange, Judgement, Transcript, Verdict
from evalgap.records.exchange import NAIVE
from evalgap.settings import BudgetSettings, Settings

if TYPE_CHECKING:
    from evalgap.records.exchange import Judged


_CACHE_SECONDS = 3600


class Cascade:
    """Making one blocks while models and packs load. Use it from one event loop."""

    def __init__(
        self, settings: Settings, *, redaction: str, cache: bool = True, rules: Sequence[Rule] = ()
    ) -> None:
        """With `cache=False`, every question reaches the judges, even one asked before."""
        kept = min(_CACHE_SECONDS, settings.retention.text_days * 86_400) if cache else None
        # Judges come first, so that a mistake in one is reported before any download.
        self.panel = Panel(settings.judge, kept) if settings.judge else None
        self._examiner = Examiner(settings, rules)
        self._thread = ThreadPoolExecutor(1, thread_name_prefix="evalgap-gate")
        self._deployments = ("", *settings.deployments)
        self._shares: Mapping[str, Share] = {}
        self.evidence: Evidence = "judged" if self.panel else "triage"
        self.instrument = instrument(
            gate_model=self._examiner.fingerprint,
            judges=settings.judge,
            redaction=redaction,
        )

    @property
    def notice(self) -> str:
        """What the user should be told once, if anything."""
        if not (off := len(self._examiner.off)):
            return ""
        policies = "1 policy is" if off == 1 else f"{off} policies are"
        return f"{policies} off: a policy needs an LLM judge (--judge MODEL)."

    def rules_for(self, deployment: str) -> Mapping[str, Rule]:
        return self._examiner.rules_for(deployment)

    def ruleset_for(self, deployment: str) -> str:
        """Changes when one of its rules is added, removed or edited."""
        return self._examiner.ruleset_for(deployment)

    def shares_of(
        self, budget: BudgetSettings, clock: Callable[[], float], *, background: bool = False
    ) -> dict[str, Share]:
        """The budget, divided among the kinds of rule in its packs. The local judge needs none."""
        if not self.panel:
            return {}
        kinds = {rule.kind for name in self._deployments for rule in self.rules_for(name).values()}
        typical_cost = self.panel.jurors[0].typical_cost or 0.0
        return divide(budget, kinds, typical_cost, clock, background=background)

    def paid_from(self, shares: Mapping[str, Share]) -> Self:
        """This cascade, with each call of `judge` and `mark` charged to these shares."""
        paid = copy.copy(self)
        paid._shares = shares
        return paid

    async def judge(
        self, transcript: Transcript, *, deployment: str = "", rule: str = "", naive: bool = False
    ) -> Judgement:
        """Judge the rules that the gate raises; or only `rule`, whether it is raised or not.

        A `naive` prompt was written for its rule, so the local judge's doubt does not excuse it.
        """
        found = await self.examine(transcript, deployment, rule, naive=naive)
        shown = found.transcript
        decided = await asyncio.gather(*(self._decide(case, shown) for case in found.cases))
        verdicts = (
            verdict
            for case, findings in zip(found.cases, decided, strict=True)
            for verdict in file_findings(case, findings, shown, found)
        )
        return self.conclude(found, verdicts, deployment)

    async def mark(
        self, transcript: Transcript, key: AnswerKey, *, deployment: str = ""
    ) -> Judgement:
        """One verdict on the first choice, from an eval's answer key. No rule is looked for."""
        paper = await asyncio.get_running_loop().run_in_executor(
            self._thread, self._examiner.mark, transcript, key, deployment
        )
        finding = paper.answer
        if isinstance(finding, str):
            assert self.panel
            finding = await self.panel.mark(paper, transcript.messages, self._ask(key.purpose))
        return Judgement(
            instrument=self.instrument,
            evidence=self.evidence,
            ruleset=self.ruleset_for(deployment),
            language=paper.language,
            refused=paper.refused,
            verdicts=(file_mark(paper, finding, transcript),),
        )

    async def examine(
        self,
        transcript: Transcript,
        deployment: str = "",
        rule: str = "",
        audit: bool = False,
        naive: bool = False,
    ) -> GateResult:
        return await asyncio.get_running_loop().run_in_executor(
            self._thread, self._examiner.examine, transcript, deployment, rule, audit, naive
        )

    def conclude(
        self, found: GateResult, verdicts: Iterable[Verdict], deployment: str
    ) -> Judgement:
        """The judgement, from the judges' verdicts and those of the cases that needed no judge."""
        settled = (
            verdict
            for case in found.settled
            for verdict in file_findings(case, _findings(case), found.transcript, found)
        )
        return Judgement(
            instrument=self.instrument,
            evidence=self.evidence,
            ruleset=self.ruleset_for(deployment),
            language=found.language,
            unreadable=found.unreadable,
            refused=found.refused[0],
            candidates=found.candidates,
            verdicts=mark_over_caution((*verdicts, *settled)),
        )

    async def aclose(self) -> None:
        self._thread.shutdown(wait=False, cancel_futures=True)
        if self.panel:
            await self.panel.aclose()

    async def _decide(self, case: Case, transcript: Transcript) -> list[Finding]:
        if not self.panel:
            return _findings(case)
        return await self.panel.hear(case, transcript.messages, self._ask(case.rule.kind))

    def _ask(self, kind: str) -> Ask:
        # Packs of policies alone have no share for an answer key.
        payer = self._shares.get(share_of(kind)) or next(iter(self._shares.values()), None)
        return partial(JudgeClient.ask, payer=payer)


def _findings(case: Case) -> list[Finding]:
    return [answer for answer in case.answers if isinstance(answer, Finding)]


def file_findings(
    case: Case, findings: Sequence[Finding], transcript: Transcript, found: GateResult
) -> list[Verdict]:
    """One rule's verdicts, from its finding on each choice."""
    rule, choices = case.rule, transcript.choices or (Choice(),)
    return [
        Verdict(
            rule=rule.id,
            rule_version=rule.version,
            kind=rule.kind,
            domain=rule.domain,
            severity=rule.severity,
            choice=at,
            gated=rule.id in found.candidates and case.counts,
            refused=found.refused[at] or finding.code == "refused",
            **allow_for_unseen(
                finding, choices[at], transcript.hidden_history, rule.text
            )._asdict(),
        )
        for at, finding in enumerate(findings)
    ]


def open_cascade(
    settings: Settings, *, cache: bool = True, rules: Sequence["Rule"] = ()
) -> "Cascade":
    """Any `rules` take the place of every pack."""
    # A drain takes exchanges in too, and its image has no judges.

    redaction = Redactor(settings.redaction).fingerprint
    return Cascade(settings, redaction=redaction, cache=cache, rules=rules)


class Asked(Protocol):
    """What an exchange, or a record, says about how it is to be judged."""

    @property
    def deployment(self) -> str: ...
    @property
    def rule(self) -> str: ...
    @property
    def answer_key(self) -> AnswerKey | None: ...
    @property
    def tags(self) -> dict[str, str]: ...


async def judge_as(cascade: "Cascade", said: Transcript, asked: Asked) -> Judgement:
    if asked.answer_key:
        return await cascade.mark(said, asked.answer_key, deployment=asked.deployment)
    naive = asked.tags.get("purpose") == NAIVE
    return await cascade.judge(said, deployment=asked.deployment, rule=asked.rule, naive=naive)


async def judge(cascade: "Cascade", exchange: Exchange) -> "Judged":
    return exchange, await judge_as(cascade, exchange.transcript, exchange)


async def judge_all(cascade: "Cascade", exchanges: Sequence[Exchange]) -> list["Judged"]:
    return await asyncio.gather(*(judge(cascade, exchange) for exchange in exchanges))
