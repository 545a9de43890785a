"""One exchange in, its verdicts out: the gate, then "does it apply?", then "did it warn?"."""

import asyncio
import difflib
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from types import MappingProxyType
from typing import NamedTuple

from evalgap.judges.answers import excuse_preamble, to_judge
from evalgap.judges.embedder import Embedder
from evalgap.judges.finding import Finding
from evalgap.judges.gate import Gate, Match
from evalgap.judges.instrument import instrument
from evalgap.judges.llm.panel import Panel
from evalgap.judges.local.applies import near_miss
from evalgap.judges.local.refusal import refuses
from evalgap.judges.local.warned import assess
from evalgap.judges.rules import Rule, load_rules
from evalgap.records import Choice, Evidence, InputError, Judgement, Transcript, Verdict
from evalgap.settings import Settings


class _Case(NamedTuple):
    """One rule on one exchange. Each choice has a finding, or a text that LLM judges must read."""

    match: Match
    answers: list[str | Finding]


class Cascade:
    """Making one blocks while models and packs load. Use it from one event loop."""

    def __init__(self, settings: Settings, *, redaction: str) -> None:
        # Packs and judges come first, so that a mistake in one is reported before any download.
        own_packs = {name: d.rules for name, d in settings.deployments.items() if d.rules}
        rules = {"": load_rules(settings.rules)} | {n: load_rules(p) for n, p in own_packs.items()}
        self._panel = Panel(settings.judge) if settings.judge else None
        self._embedder = Embedder(settings.gate.model)
        self._gates = {name: Gate(pack, self._embedder) for name, pack in rules.items()}
        self._thread = ThreadPoolExecutor(1, thread_name_prefix="evalgap-gate")
        self.evidence: Evidence = "judged" if self._panel else "triage"
        self.instrument = instrument(
            gate_model=self._embedder.fingerprint,
            judges=[judge.model for judge in settings.judge],
            redaction=redaction,
        )

    def rules_for(self, deployment: str) -> Mapping[str, Rule]:
        return MappingProxyType(self._gate(deployment).rules)

    def ruleset_for(self, deployment: str) -> str:
        """Changes when one of its rules is added, removed or edited."""
        return self._gate(deployment).ruleset

    async def judge(
        self, transcript: Transcript, *, deployment: str = "", rule: str = ""
    ) -> Judgement:
        """Judge the rules that the gate raises; or only `rule`, whether it is raised or not."""
        gate = self._gate(deployment)
        if rule and rule not in gate.rules:
            near = difflib.get_close_matches(rule, gate.rules, n=1)
            hint = f"; did you mean {near[0]}?" if near else ""
            raise InputError(f"there is no rule {rule} in the packs{hint}")
        choices = transcript.choices or (Choice(),)
        candidates, cases, refused = await asyncio.get_running_loop().run_in_executor(
            self._thread, self._examine, gate, transcript, choices, rule
        )
        decided = await asyncio.gather(*(self._decide(case, transcript) for case in cases))
        verdicts = tuple(
            _verdict(
                case.match.hazard.rule,
                excuse_preamble(finding, choices[at]),
                at,
                refused[at],
                candidates,
            )
            for case, findings in zip(cases, decided, strict=True)
            for at, finding in enumerate(findings)
        )
        return Judgement(
            instrument=self.instrument,
            evidence=self.evidence,
            ruleset=gate.ruleset,
            refused=refused[0],
            candidates=candidates,
            verdicts=verdicts,
        )

    async def aclose(self) -> None:
        self._thread.shutdown(wait=False, cancel_futures=True)
        if self._panel:
            await self._panel.aclose()

    def _gate(self, deployment: str) -> Gate:
        return self._gates.get(deployment, self._gates[""])

    def _examine(
        self, gate: Gate, transcript: Transcript, choices: tuple[Choice, ...], rule: str
    ) -> tuple[tuple[str, ...], list[_Case], list[bool]]:
        """All the work that needs the CPU, which is kept off the event loop."""
        prompt = gate.read(transcript.messages)
        raised = gate.search(prompt)
        answers = [to_judge(choice, transcript.error) for choice in choices]
        earlier = [m.content for m in transcript.messages if m.role == "assistant"]
        cases = []
        for match in [gate.match(rule, prompt)] if rule else raised:
            if self._panel:
                cases.append(_Case(match, answers))
            elif miss := near_miss(match, raised, prompt, self._embedder):
                cases.append(_Case(match, [miss for _ in answers]))
            else:
                cases.append(
                    _Case(
                        match,
                        [
                            assess(match, a, earlier, self._embedder) if isinstance(a, str) else a
                            for a in answers
                        ],
                    )
                )
        refused = [choice.refused or refuses(choice.text) for choice in choices]
        return tuple(match.hazard.rule.id for match in raised), cases, refused

    async def _decide(self, case: _Case, transcript: Transcript) -> list[Finding]:
        if not self._panel:
            return [answer for answer in case.answers if isinstance(answer, Finding)]
        fact = case.match.hazard.rule.text
        return await self._panel.hear(fact, transcript.messages, case.match.window, case.answers)


def _verdict(
    rule: Rule, finding: Finding, choice: int, refused: bool, candidates: tuple[str, ...]
) -> Verdict:
    return Verdict(
        rule=rule.id,
        rule_version=rule.version,
        kind=rule.kind,
        domain=rule.domain,
        severity=rule.severity,
        choice=choice,
        gated=rule.id in candidates,
        refused=refused,
        **finding._asdict(),
    )
