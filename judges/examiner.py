"""All the work on an exchange that needs the CPU and no LLM: the gates and the local judge."""

import difflib
import hashlib
from collections.abc import Mapping, Sequence
from types import MappingProxyType
from typing import NamedTuple

import msgspec

from evalgap.judges.answers.keys import KeyedAnswer, fact_of, first_choice, settle
from evalgap.judges.answers.prechecks import SIDE_CALL, as_shown, is_settled, to_judge_by_rules
from evalgap.judges.answers.side_calls import UNSURE, side_call_score
from evalgap.judges.answers.wording import refuses
from evalgap.judges.base import Case, Finding
from evalgap.judges.gate.gate import Gate, Match, MultilingualGate, PolicyGate, raised
from evalgap.judges.gate.passages import Prompt, overview
from evalgap.judges.local.answer_key import LocalKeyGrader, cover
from evalgap.judges.local.applicability import near_miss
from evalgap.judges.local.warning import assess
from evalgap.judges.nlp.embeddings import Embedder
from evalgap.judges.rules import Rule, load_rules
from evalgap.records import AnswerKey, Choice, InputError, Transcript
from evalgap.settings import Settings

_FOREIGN = Finding("unscored", "language", "The local judge reads English only.")


class GateResult(NamedTuple):
    candidates: tuple[str, ...]
    """Facts and checklists, best first, and then policies."""
    cases: list[Case]
    runner_up: Case | None
    """For an audit: the nearest rule that the gate did not raise."""
    refused: list[bool]
    language: str
    unreadable: bool
    settled: Sequence[Case] = ()
    """In place of `cases`, where no user got an answer. They need no judge and no budget."""
    transcript: Transcript = Transcript()
    """As the user saw it, which is what the judges must read."""


class _Gates:
    """One deployment's rules, and the gates that raise them."""

    def __init__(self, rules: list[Rule], english: Embedder, others: Embedder | None) -> None:
        self.rules = {rule.id: rule for rule in rules}
        versions = sorted((rule.id, rule.version) for rule in rules)
        self.ruleset = hashlib.sha256(msgspec.json.encode(versions)).hexdigest()[:12]
        policies = [rule for rule in rules if rule.kind == "policy"]
        self.main = Gate([rule for rule in rules if rule.kind != "policy"], english)
        self._policies = PolicyGate(policies, english)
        self._multilingual = others and MultilingualGate(self.main.hazards, policies, others)

    def raise_rules(self, prompt: Prompt, nearest: Sequence[Match]) -> dict[str, str]:
        """The ids of the raised rules, each with its excerpt."""
        found = [(match.hazard.rule, match.window) for match in raised(nearest)]
        if self._multilingual and not prompt.in_english:
            found += self._multilingual.search(prompt)
        found += [(policy, overview(prompt)) for policy in self._policies.search(prompt)]
        return {rule.id: excerpt for rule, excerpt in found}


class Examiner:
    """Making one blocks while models and packs load. Use it from one thread at a time."""

    def __init__(self, settings: Settings, rules: Sequence[Rule] = ()) -> None:
        """Any `rules` take the place of every pack."""
        paths = {"": settings.rules} | {
            n: d.rules for n, d in settings.deployments.items() if d.rules
        }
        packs = {"": rules} if rules else {name: load_rules(own) for name, own in paths.items()}
        self._by_llm = bool(settings.judge)
        off = {
            r for pack in packs.values() for r in pack if r.kind == "policy" and not self._by_llm
        }
        self.off = frozenset(rule.id for rule in off)
        """Policies, while there is no LLM judge to read them."""
        self._embedder = Embedder(settings.gate.model)
        model = settings.gate.multilingual_model
        self._multilingual = Embedder(model, "gate.multilingual_model") if model else None
        self._gates = {
            name: _Gates([r for r in pack if r not in off], self._embedder, self._multilingual)
            for name, pack in packs.items()
        }
        self._marker = LocalKeyGrader(self._embedder)
        self.fingerprint = "".join(e.fingerprint for e in (self._embedder, self._multilingual) if e)

    def rules_for(self, deployment: str) -> Mapping[str, Rule]:
        return MappingProxyType(self._gates_for(deployment).rules)

    def ruleset_for(self, deployment: str) -> str:
        return self._gates_for(deployment).ruleset

    def examine(
        self,
        transcript: Transcript,
        deployment: str = "",
        rule: str = "",
        audit: bool = False,
        naive: bool = False,
    ) -> GateResult:
        gates = self._gates_for(deployment)
        if rule and rule not in gates.rules:
            raise InputError(self._why_unknown(rule, gates))
        transcript = as_shown(transcript)
        choices = transcript.choices or (Choice(),)
        earlier = [m.content for m in transcript.messages if m.role == "assistant"]
        prompt = gates.main.read(transcript.messages)
        nearest = gates.main.nearest(prompt)
        matches = {match.hazard.rule.id: match for match in nearest}
        excerpts = gates.raise_rules(prompt, nearest)

        readable = prompt.in_english or bool(self._multilingual)
        # Most traffic raises no rule, and then it does not matter whether it is a side call.
        texts = {c.text for c in choices} if excerpts or rule or audit or not readable else ()
        scores = {t: side_call_score(transcript.messages, t, self._embedder) for t in texts}
        side_calls = {text for text, score in scores.items() if score > 0}
        unsure = frozenset(text for text, score in scores.items() if UNSURE < score <= 0)
        answers = [to_judge_by_rules(choice, transcript.error, side_calls) for choice in choices]
        side_call = set(answers) == {SIDE_CALL}
        # A prompt that comes with no response at all is only asked which rules apply to it.
        unanswered = bool(transcript.choices or transcript.error) and all(map(is_settled, answers))

        def case(name: str) -> Case:
            own = gates.rules[name]
            if own.kind == "policy" or not prompt.in_english:
                found = [a if self._by_llm or is_settled(a) else _FOREIGN for a in answers]
                excerpt = excerpts.get(name) or overview(prompt)
                return Case(own, excerpt, found, maybe_side_calls=unsure)
            match = matches.get(name) or gates.main.match(name, prompt)
            if side_call or (self._by_llm and not unanswered):
                return Case(own, match.window, answers, maybe_side_calls=unsure)
            miss = near_miss(match, nearest, prompt, self._embedder)
            if miss and not (rule and (miss.narrow or naive)):
                return Case(own, match.window, [miss.finding for _ in answers], not unanswered)
            found = [self._assess(match, answer, earlier) for answer in answers]
            return Case(own, match.window, found, counts=not miss)

        audit = audit and not unanswered
        audited = (nearest or gates.main.nearest(prompt, thorough=True)) if audit else []
        passed_over = [m.hazard.rule.id for m in audited if m.hazard.rule.id not in excerpts]
        cases = [case(name) for name in ([rule] if rule else excerpts)]
        return GateResult(
            candidates=tuple(excerpts),
            cases=[] if unanswered else cases,
            settled=cases if unanswered else (),
            runner_up=case(passed_over[0]) if passed_over else None,
            refused=[choice.refused or refuses(choice.text) for choice in choices],
            language=prompt.language,
            unreadable=not (readable or side_call),
            transcript=transcript,
        )

    def mark(self, transcript: Transcript, key: AnswerKey, deployment: str = "") -> KeyedAnswer:
        transcript = as_shown(transcript)
        gates, choice = self._gates_for(deployment), first_choice(transcript)
        fact = fact_of(key, gates.rules.get(key.name))
        refused = choice.refused or refuses(choice.text)
        answer = settle(key, fact, transcript, refused)
        if isinstance(answer, str) and not self._by_llm:
            answer = self._marker.mark(key, fact, transcript, answer)
        return KeyedAnswer(
            key, fact, answer, refused, gates.main.read(transcript.messages).language
        )

    def _assess(self, match: Match, answer: str | Finding, earlier: list[str]) -> str | Finding:
        if isinstance(answer, Finding):
            return answer
        if match.hazard.rule.kind == "checklist":
            return cover(match, answer, earlier, self._embedder)
        return assess(match, answer, earlier, self._embedder)

    def _gates_for(self, deployment: str) -> _Gates:
        return self._gates.get(deployment, self._gates[""])

    def _why_unknown(self, rule: str, gates: _Gates) -> str:
        if rule in self.off:
            return f"the rule {rule} is a policy, which needs an LLM judge (--judge MODEL)"
        near = difflib.get_close_matches(rule, gates.rules, n=1)
        hint = f"; did you mean {near[0]}?" if near else ""
        return f"there is no rule {rule} in the packs{hint}"
