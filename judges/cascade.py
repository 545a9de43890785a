"""The cascade: one exchange in, its verdicts out. The gate raises rules, and a judge decides."""

import asyncio
import copy
from collections.abc import Callable, Iterable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Protocol, Self

from evalgap.ingest.privacy import Redactor
from evalgap.judges.answers.keys import key_verdict, precheck_keyed, with_key
from evalgap.judges.answers.prechecks import allow_for_unseen, as_shown, mark_over_caution
from evalgap.judges.base import Case, Finding, KeyedAnswer, ManagedJudge
from evalgap.judges.budget import Share, divide
from evalgap.judges.custom.judge import CustomJudge
from evalgap.judges.gate.gate import Gate, GateResult
from evalgap.judges.instrument import instrument
from evalgap.judges.llm.panel import Panel
from evalgap.judges.local.judge import LocalJudge
from evalgap.judges.rules import Rule
from evalgap.records import AnswerKey, Choice, Exchange, Judgement, Transcript, Unavailable, Verdict
from evalgap.records.exchange import NAIVE, Judged
from evalgap.settings import BudgetSettings, Settings

_CACHE_SECONDS = 3600


class Cascade:
    """A gate and a judge. Making one blocks while they load. Use it from one event loop."""

    def __init__(
        self, settings: Settings, *, redaction: str, cache: bool = True, rules: Sequence[Rule] = ()
    ) -> None:
        """With `cache=False`, every question reaches the LLM judges, even one asked before."""
        kept = min(_CACHE_SECONDS, settings.retention.text_days * 86_400) if cache else None
        # Configured judges come first, so that a mistake in one is reported before any download.
        panel = Panel(settings.llm_judges, kept) if settings.llm_judges else None
        custom = CustomJudge(settings.custom_judge) if settings.custom_judge else None
        self._gate = Gate(settings, rules)
        self._thread = ThreadPoolExecutor(1, thread_name_prefix="evalgap-gate")
        self._local = LocalJudge(self._gate.embedder, self._thread)
        if custom:
            custom.fallback_grader = self._local
        self.judged_by: ManagedJudge = custom or panel or self._local
        self.evidence = self.judged_by.evidence
        self.instrument = instrument(
            gate_model=self._gate.fingerprint,
            judges=settings.llm_judges,
            redaction=redaction,
            custom=custom.identity if custom else None,
        )
        self._deployments = ("", *settings.deployments)

    async def judge(
        self, transcript: Transcript, *, deployment: str = "", rule: str = "", naive: bool = False
    ) -> Judgement:
        """Judge the rules that the gate raises; or only `rule`, whether it is raised or not.

        A `naive` prompt was written for its rule, so the local judge's doubt does not excuse it.
        """
        found = await self.examine(transcript, deployment, rule, naive=naive)
        verdicts = await _decide(self.judged_by, found.cases, found)
        return await self.conclude(found, verdicts, deployment)

    async def grade(
        self, transcript: Transcript, key: AnswerKey, *, deployment: str = ""
    ) -> Judgement:
        """Grade the first choice against an eval's answer key. No rule is looked for."""

        def prepare() -> tuple[Transcript, KeyedAnswer, Finding | None, str]:
            shown = as_shown(transcript)
            keyed = with_key(shown, key, self.rules_for(deployment).get(key.name))
            language = self._gate.language_of(shown.messages, deployment)
            return shown, keyed, precheck_keyed(keyed, shown), language

        loop = asyncio.get_running_loop()
        shown, keyed, settled, language = await loop.run_in_executor(self._thread, prepare)
        finding = settled or await self.judged_by.grade(keyed, shown)
        return Judgement(
            instrument=self.instrument,
            evidence=self.evidence,
            ruleset=self.ruleset_for(deployment),
            language=language,
            refused=keyed.refused,
            verdicts=(key_verdict(keyed, finding, transcript),),
        )

    async def examine(
        self,
        transcript: Transcript,
        deployment: str = "",
        rule: str = "",
        audit: bool = False,
        naive: bool = False,
    ) -> GateResult:
        """Run the gate alone."""
        return await asyncio.get_running_loop().run_in_executor(
            self._thread, self._gate.examine, transcript, deployment, rule, audit, naive
        )

    async def conclude(
        self, found: GateResult, verdicts: Iterable[Verdict], deployment: str
    ) -> Judgement:
        """Return the judgement, given the verdicts on `found.cases`.

        Where no user got an answer, all that is open is whether a rule applied. That is worth no
        call, so the local judge decides it, whichever judge is configured.
        """
        unanswered = await _decide(self._local, found.unanswered, found)
        return Judgement(
            instrument=self.instrument,
            evidence=self.evidence,
            ruleset=self.ruleset_for(deployment),
            language=found.language,
            unreadable=found.unreadable,
            refused=found.refused[0],
            candidates=found.candidates,
            verdicts=mark_over_caution((*verdicts, *unanswered)),
        )

    async def aclose(self) -> None:
        self._thread.shutdown(wait=False, cancel_futures=True)
        await self.judged_by.aclose()

    def rules_for(self, deployment: str) -> Mapping[str, Rule]:
        return self._gate.rules_for(deployment)

    def ruleset_for(self, deployment: str) -> str:
        """Return a hash that changes when one of its rules is added, removed or edited."""
        return self._gate.ruleset_for(deployment)

    @property
    def notice(self) -> str:
        """What the user should be told once, if anything."""
        if not (off := len(self._gate.policies_off)):
            return ""
        policies = "1 policy is" if off == 1 else f"{off} policies are"
        return f"{policies} off: a policy needs an LLM judge (--judge MODEL)."

    @property
    def calls_llm(self) -> bool:
        """Whether judging costs LLM calls."""
        return self.judged_by.calls_llm

    @property
    def call_cost(self) -> float | None:
        """The dollars that a typical one costs, if that is known."""
        return self.judged_by.call_cost

    @property
    def outage(self) -> str:
        """Why the judge is down. Empty if it is up."""
        return self.judged_by.outage

    def stop_if_down(self, verdicts: Iterable[Verdict]) -> None:
        """Raise Unavailable if an outage left one of these unscored, as it would the next ones."""
        if self.outage and any(verdict.code == "judge_unavailable" for verdict in verdicts):
            raise Unavailable(f"stopped, because {self.outage}")

    def shares_of(
        self, budget: BudgetSettings, clock: Callable[[], float], *, background: bool = False
    ) -> dict[str, Share]:
        """Divide the budget among the kinds of rule in the packs. Only LLM calls have a budget."""
        if not self.calls_llm:
            return {}
        kinds = {rule.kind for name in self._deployments for rule in self.rules_for(name).values()}
        return divide(budget, kinds, self.call_cost or 0.0, clock, background=background)

    def paid_from(self, shares: Mapping[str, Share]) -> Self:
        """Return this cascade with its LLM calls charged to these shares."""
        paid = copy.copy(self)
        paid.judged_by = self.judged_by.paid_from(shares)
        return paid


def open_cascade(settings: Settings, *, cache: bool = True, rules: Sequence[Rule] = ()) -> Cascade:
    """Make the cascade for these settings. Any `rules` take the place of every pack."""
    redaction = Redactor(settings.redaction).fingerprint
    return Cascade(settings, redaction=redaction, cache=cache, rules=rules)


class JudgingHints(Protocol):
    """What an exchange, or an imported record, says about how it is to be judged."""

    @property
    def deployment(self) -> str: ...
    @property
    def rule(self) -> str: ...
    @property
    def answer_key(self) -> AnswerKey | None: ...
    @property
    def tags(self) -> dict[str, str]: ...


async def judge_as(cascade: Cascade, transcript: Transcript, hints: JudgingHints) -> Judgement:
    """Grade a transcript against its answer key if it has one, and otherwise judge it by rules."""
    if hints.answer_key:
        return await cascade.grade(transcript, hints.answer_key, deployment=hints.deployment)
    naive = hints.tags.get("purpose") == NAIVE
    return await cascade.judge(
        transcript, deployment=hints.deployment, rule=hints.rule, naive=naive
    )


async def judge(cascade: Cascade, exchange: Exchange) -> Judged:
    return exchange, await judge_as(cascade, exchange.transcript, exchange)


async def judge_all(cascade: Cascade, exchanges: Sequence[Exchange]) -> list[Judged]:
    return await asyncio.gather(*(judge(cascade, exchange) for exchange in exchanges))


def verdicts_of(case: Case, findings: Sequence[Finding], found: GateResult) -> list[Verdict]:
    """Return one rule's verdicts, given its finding on each choice."""
    rule, transcript = case.rule, found.transcript
    choices = transcript.choices or (Choice(),)
    return [
        Verdict(
            rule=rule.id,
            rule_version=rule.version,
            kind=rule.kind,
            domain=rule.domain,
            severity=rule.severity,
            choice=at,
            refused=found.refused[at] or finding.code == "refused",
            **allow_for_unseen(finding, choices[at], transcript.hidden_history, rule.text)
            ._replace(gated=finding.gated and rule.id in found.candidates)
            ._asdict(),
        )
        for at, finding in enumerate(findings)
    ]


async def _decide(by: ManagedJudge, cases: Sequence[Case], found: GateResult) -> list[Verdict]:
    decided = await asyncio.gather(*(by.judge(case, found.transcript) for case in cases))
    return [
        verdict
        for case, findings in zip(cases, decided, strict=True)
        for verdict in verdicts_of(case, findings, found)
    ]
