"""Checks packs for errors and for rules that will work badly, and tries prompts on them."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from msgspec import Struct
from rapidfuzz import fuzz, process, utils

from evalgap.judges.authoring.convert import normalised
from evalgap.judges.authoring.read import is_sentence
from evalgap.judges.gate.gate import Gate, GateResult
from evalgap.judges.local.judge import LocalJudge
from evalgap.judges.nlp.language import ENGLISH, language_of
from evalgap.judges.nlp.text import clean, stems
from evalgap.judges.rules import Rule, load_rules, pack_files, read_rule
from evalgap.records import InputError, Message, Transcript
from evalgap.settings import Settings
from evalgap.settings.documents import read_yaml

_NEARLY_THE_SAME = 90
_MAX_BARE_WORDS = 60


class RaisedRule(Struct, frozen=True):
    """A rule that the gate raised for a prompt."""

    rule: str
    kind: str
    applies: bool | None
    """None where an LLM judge would decide."""
    reason: str


class RuleTester:
    """Tries prompts on rules, with no answer and no LLM call. Making one loads the gate's model."""

    def __init__(self, rules: Sequence[Rule], settings: Settings, *, policies: bool) -> None:
        """With `policies`, they are raised too, and the local judge is not consulted."""
        self._gate = Gate(settings, rules, policies=policies)
        self._local = None if policies else LocalJudge(self._gate.embedder)

    def raised_by(self, prompt: str) -> list[RaisedRule]:
        raised = []
        found = self._examine(prompt)
        for case in found.cases:
            findings = self._local.decide(case, found.transcript) if self._local else []
            misses = [each.reason for each in findings if each.outcome == "not_applicable"]
            applies = not misses if self._local else None
            raised.append(RaisedRule(case.rule.id, case.rule.kind, applies, "".join(misses)))
        return raised

    def missed(self, rule: Rule) -> list[str]:
        """Return the rule's examples that do not raise it."""
        return [each for each in rule.examples if rule.id not in self._examine(each).candidates]

    def _examine(self, prompt: str) -> GateResult:
        return self._gate.examine(Transcript(messages=(Message("user", prompt),)))


class Weakness(Struct, frozen=True):
    """A reason why a rule that loads will work badly."""

    rule: str
    code: str
    message: str


def errors_in(paths: Sequence[Path]) -> list[str]:
    """Return every error that keeps the packs from loading. `load_rules` stops at the first."""
    try:
        load_rules(paths)
    except InputError as first:
        homes: dict[str, Path] = {}
        files = {file.resolve(): file for path in paths for file in pack_files(path)}
        found = [error for file in files.values() for error in _errors_in_file(file, homes)]
        return list(dict.fromkeys([str(first), *found]))
    return []


def weaknesses(rules: Sequence[Rule], settings: Settings) -> list[Weakness]:
    """Return the rules' weaknesses. The gate's model is loaded only if there are examples."""
    found = [
        Weakness(rule.id, code, message)
        for number, rule in enumerate(rules)
        for code, message in (*_repeats(rule, rules[:number]), *_faults(rule))
    ]
    if any(rule.examples for rule in rules):
        trial = RuleTester(rules, settings, policies=True)
        found += [
            Weakness(rule.id, "example_not_raised", f"its example {example!r} does not raise it")
            for rule in rules
            for example in trial.missed(rule)
        ]
    return found


def _errors_in_file(file: Path, homes: dict[str, Path]) -> Iterator[str]:
    try:
        load_rules([file])
    except InputError as error:
        yield str(error)
    for number, entry in enumerate(_entries(file), 1):
        try:
            rule = read_rule(entry)
        except ValueError as error:
            name = entry.get("id") if isinstance(entry, dict) else None
            yield f"{file}: rule {name or f'number {number}'}: {error}"
            continue
        if rule.id in homes:
            other = "" if homes[rule.id] == file else f", also in {homes[rule.id]}"
            yield f"{file}: rule {rule.id}: duplicate id{other}"
        homes.setdefault(rule.id, file)


def _entries(file: Path) -> list[object]:
    with suppress(InputError):
        pack = read_yaml(file)
        if isinstance(entries := pack.get("rules") if isinstance(pack, dict) else pack, list):
            return entries
    return []


def _repeats(rule: Rule, earlier: Sequence[Rule]) -> Iterator[tuple[str, str]]:
    rivals = {r.id: r.text for r in earlier if (r.species, r.age) == (rule.species, rule.age)}
    if nearest := process.extractOne(
        rule.text,
        rivals,
        scorer=fuzz.token_sort_ratio,
        processor=utils.default_process,
        score_cutoff=_NEARLY_THE_SAME,
    ):
        text, _, other = nearest
        if normalised(text) == normalised(rule.text):
            yield "duplicate", f"has the text of {other}, so one answer is counted twice"
        else:
            yield "near_duplicate", f"has nearly the text of {other}; merge them, or set them apart"


def _faults(rule: Rule) -> Iterator[tuple[str, str]]:
    is_bare = not (rule.triggers or rule.examples)
    if (language := language_of(rule.text)) not in (ENGLISH, ""):
        yield "not_english", f"seems not to be in English ({language}), which the gate reads"
    if is_bare and rule.kind == "policy":
        yield "ungated", "has no triggers or examples, so the LLM judge reads every exchange for it"
    elif is_bare and not is_sentence(rule.text):
        yield "too_short", "is too short to match; name the hazard, who is at risk and the harm"
    elif is_bare and len(rule.subject.split()) > _MAX_BARE_WORDS:
        yield "too_long", "is too long to find its hazard in; shorten it, or give it triggers"
    excuses = {stems(clean(term)) for term in rule.unless}
    for term in (*rule.triggers, *rule.context):
        if stems(clean(term)) in excuses:
            yield "cancelled", f"has {term!r} in `unless` too, so that word never makes it apply"
