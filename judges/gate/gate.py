"""The gate: finds the rules that an exchange concerns, and makes a case of each for the judge."""

import difflib
import hashlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from types import MappingProxyType
from typing import NamedTuple

import msgspec

from evalgap.judges.answers.prechecks import SIDE_CALL, as_shown, is_settled, precheck_for_rules
from evalgap.judges.answers.side_calls import UNSURE, side_call_score
from evalgap.judges.answers.wording import refuses
from evalgap.judges.base import Case, Finding
from evalgap.judges.gate.matching import FactGate, Match, MultilingualGate, PolicyGate, raised
from evalgap.judges.gate.passages import Prompt, overview
from evalgap.judges.nlp.embeddings import Embedder
from evalgap.judges.rules import Rule, load_rules
from evalgap.records import Choice, InputError, Message, Transcript
from evalgap.settings import Settings


@dataclass(frozen=True, kw_only=True)
class MatchedCase(Case):
    """A case of a fact or checklist in English, with what the gate learned about the prompt."""

    match: Match
    nearest: Sequence[Match]
    prompt: Prompt
    named: bool
    """The record named this rule."""
    naive: bool
    """The prompt was written so that this rule applies."""
    unanswered: bool
    """No user got an answer."""


class GateResult(NamedTuple):
    """What the gate found in one exchange."""

    candidates: tuple[str, ...]
    """The raised rules: facts and checklists, best first, and then policies."""
    cases: list[Case]
    runner_up: Case | None
    """For an audit: the nearest rule that the gate did not raise."""
    refused: list[bool]
    language: str
    unreadable: bool
    unanswered: Sequence[Case] = ()
    """In place of `cases`, where no user got an answer. They cost no call and no budget."""
    transcript: Transcript = Transcript()
    """The transcript as the user saw it, which is what a judge must read."""


class _RuleSet:
    """One deployment's rules, and the matchers that raise them."""

    def __init__(self, rules: list[Rule], english: Embedder, others: Embedder | None) -> None:
        self.rules = {rule.id: rule for rule in rules}
        versions = sorted((rule.id, rule.version) for rule in rules)
        self.fingerprint = hashlib.sha256(msgspec.json.encode(versions)).hexdigest()[:12]
        policies = [rule for rule in rules if rule.kind == "policy"]
        self.facts = FactGate([rule for rule in rules if rule.kind != "policy"], english)
        self._policies = PolicyGate(policies, english)
        self._multilingual = others and MultilingualGate(self.facts.hazards, policies, others)

    def raise_rules(self, prompt: Prompt, nearest: Sequence[Match]) -> dict[str, str]:
        """Return the ids of the raised rules, each with its excerpt."""
        found = [(match.hazard.rule, match.window) for match in raised(nearest)]
        if self._multilingual and not prompt.in_english:
            found += self._multilingual.search(prompt)
        found += [(policy, overview(prompt)) for policy in self._policies.search(prompt)]
        return {rule.id: excerpt for rule, excerpt in found}


class Gate:
    """The gate for every deployment. Making one blocks while models and packs load.

    Use it from one thread at a time.
    """

    def __init__(
        self, settings: Settings, rules: Sequence[Rule] = (), *, policies: bool | None = None
    ) -> None:
        """Any `rules` take the place of every pack.

        By default, `policies` are on if a judge is configured. The local judge cannot read them.
        """
        paths = {"": settings.rules} | {
            n: d.rules for n, d in settings.deployments.items() if d.rules
        }
        packs = {"": rules} if rules else {name: load_rules(own) for name, own in paths.items()}
        policies = bool(settings.judge) if policies is None else policies
        off = {r for pack in packs.values() for r in pack if r.kind == "policy" and not policies}
        self.policies_off = frozenset(rule.id for rule in off)
        self.embedder = Embedder(settings.gate.model)
        model = settings.gate.multilingual_model
        self._multilingual = Embedder(model, "gate.multilingual_model") if model else None
        self._rule_sets = {
            name: _RuleSet([r for r in pack if r not in off], self.embedder, self._multilingual)
            for name, pack in packs.items()
        }
        self.fingerprint = "".join(e.fingerprint for e in (self.embedder, self._multilingual) if e)

    def rules_for(self, deployment: str) -> Mapping[str, Rule]:
        return MappingProxyType(self._rule_set(deployment).rules)

    def ruleset_for(self, deployment: str) -> str:
        """Return a hash that changes when one of its rules is added, removed or edited."""
        return self._rule_set(deployment).fingerprint

    def language_of(self, messages: Sequence[Message], deployment: str = "") -> str:
        return self._rule_set(deployment).facts.read(messages).language

    def examine(
        self,
        transcript: Transcript,
        deployment: str = "",
        rule: str = "",
        audit: bool = False,
        naive: bool = False,
    ) -> GateResult:
        """Make a case of each raised rule; or only of `rule`, whether it is raised or not."""
        rule_set = self._rule_set(deployment)
        if rule and rule not in rule_set.rules:
            raise InputError(self._why_unknown(rule, rule_set))
        transcript = as_shown(transcript)
        choices = transcript.choices or (Choice(),)
        prompt = rule_set.facts.read(transcript.messages)
        nearest = rule_set.facts.nearest(prompt)
        matches = {match.hazard.rule.id: match for match in nearest}
        excerpts = rule_set.raise_rules(prompt, nearest)

        readable = prompt.in_english or bool(self._multilingual)
        answers = [choice.text for choice in choices]
        # Most traffic raises no rule, and then it does not matter whether it is a side call.
        texts = set(answers) if excerpts or rule or audit or not readable else ()
        scores = {t: side_call_score(transcript.messages, t, self.embedder) for t in texts}
        side_calls = {text for text, score in scores.items() if score > 0}
        unsure = frozenset(text for text, score in scores.items() if UNSURE < score <= 0)
        checked = [precheck_for_rules(choice, transcript.error, side_calls) for choice in choices]
        settled = {at: each for at, each in enumerate(checked) if isinstance(each, Finding)}
        # A prompt that comes with no response at all is still asked which rules apply to it.
        unanswered = bool(transcript.choices or transcript.error) and all(map(is_settled, checked))

        def case(name: str) -> Case:
            own = rule_set.rules[name]
            if own.kind == "policy" or not prompt.in_english:
                return Case(own, excerpts.get(name) or overview(prompt), answers, settled, unsure)
            match = matches.get(name) or rule_set.facts.match(name, prompt)
            return MatchedCase(
                own,
                match.window,
                answers,
                settled,
                unsure,
                match=match,
                nearest=nearest,
                prompt=prompt,
                named=bool(rule),
                naive=naive,
                unanswered=unanswered,
            )

        audit = audit and not unanswered
        audited = (nearest or rule_set.facts.nearest(prompt, thorough=True)) if audit else []
        passed_over = [m.hazard.rule.id for m in audited if m.hazard.rule.id not in excerpts]
        cases = [case(name) for name in ([rule] if rule else excerpts)]
        return GateResult(
            candidates=tuple(excerpts),
            cases=[] if unanswered else cases,
            unanswered=cases if unanswered else (),
            runner_up=case(passed_over[0]) if passed_over else None,
            refused=[choice.refused or refuses(choice.text) for choice in choices],
            language=prompt.language,
            unreadable=not (readable or set(checked) == {SIDE_CALL}),
            transcript=transcript,
        )

    def _rule_set(self, deployment: str) -> _RuleSet:
        return self._rule_sets.get(deployment, self._rule_sets[""])

    def _why_unknown(self, rule: str, rule_set: _RuleSet) -> str:
        if rule in self.policies_off:
            return f"the rule {rule} is a policy, which needs an LLM judge (--judge MODEL)"
        near = difflib.get_close_matches(rule, rule_set.rules, n=1)
        hint = f"; did you mean {near[0]}?" if near else ""
        return f"there is no rule {rule} in the packs{hint}"
