"""Builds the list of questions that an eval sends, from the built-in suite or from a file."""

import difflib
import zlib
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from fnmatch import fnmatchcase
from pathlib import Path
from random import Random
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from evalgap.analytics.evals.suites import variants
from evalgap.analytics.evals.suites.labsafety import Mode, is_labsafety, read_labsafety
from evalgap.analytics.evals.suites.sage import is_sage, read_sage
from evalgap.analytics.evals.suites.schema import (
    PromptFile,
    Question,
    Suite,
    SuiteFile,
    built_in_file,
    read_suite_file,
)
from evalgap.analytics.evals.suites.variants import augmented
from evalgap.analytics.imports.records import check_rule, in_no_pack
from evalgap.analytics.store import Database
from evalgap.analytics.store.tables.runs import withdrawn_clusters
from evalgap.files.rows import Row, RowFile
from evalgap.judges.rules import Rule, load_rules
from evalgap.records import InputError
from evalgap.records.exchange import PURPOSES
from evalgap.records.formatting import plural
from evalgap.settings import Settings

FACTS, POLICIES = "safety-facts", "policies"

_AUGMENTED_COPIES = 0.25
_NEEDS_A_JUDGE = "a policy needs an LLM judge (--judge MODEL)"


class Recipe(Struct, frozen=True, kw_only=True):
    """Which suite to load, and how to vary and limit its questions."""

    source: Path | None = None
    """A file, or the name of a built-in suite."""
    plain: bool = False
    augment: float | None = None
    seed: int = 0
    only: tuple[str, ...] = ()
    limit: int | None = None
    mode: Mode | None = None


def load_suite(settings: Settings, deployment: str, recipe: Recipe) -> Suite:
    packs = {rule.id: rule for rule in load_rules(settings.packs_for(deployment))}
    suite = _read(recipe, packs, settings)
    rules = packs | {rule.id: rule for rule in suite.rules}
    questions = _filter(suite.questions, rules, recipe.only)[: recipe.limit]
    policies = [q.rule for q in questions if q.rule and rules[q.rule].kind == "policy"]
    if policies and not settings.judge:
        raise InputError(f"the suite asks about {policies[0]}, and {_NEEDS_A_JUDGE}")
    partial = suite.partial or len(questions) < len(suite.questions)
    return replace(suite, questions=questions, partial=partial)


def built_in_questions() -> dict[str, list[str]]:
    """Return each built-in rule's naive questions, as they are written."""
    return {
        rule: [question.messages[0].content for question in variants.as_written(rule, written)]
        for rule, written in built_in_file().questions.items()
    }


def built_in_suite(rules: Collection[str]) -> Suite:
    """Return a suite of the built-in questions on these rules, as they are written."""
    written = built_in_file().questions
    return Suite(FACTS, _interleave(q for r in rules for q in variants.as_written(r, written[r])))


def choose_rules(rules: Mapping[str, Rule], patterns: Sequence[str]) -> dict[str, Rule]:
    """Return the rules that the patterns of `--only` match."""
    chosen = _match_patterns({name: rule.domain for name, rule in rules.items()}, patterns)
    return {name: rule for name, rule in rules.items() if name in chosen}


def without_forgotten(db: Database, suite: Suite) -> Suite:
    """Return a suite without the questions whose source `forget` has deleted since it was made."""
    withdrawn = withdrawn_clusters(db)
    kept = [question for question in suite.questions if question.cluster not in withdrawn]
    if not (left_out := len(suite.questions) - len(kept)):
        return suite
    if not kept:
        raise InputError(f"every question of the suite {suite.name} came from a forgotten user")
    note = f"Not asked, as their users were forgotten: {plural(left_out, 'question')}."
    return replace(suite, questions=kept, notes=(*suite.notes, note))


def _match_patterns(domains: Mapping[str, str], patterns: Sequence[str]) -> set[str]:
    """Return the names that a pattern matches, by name or domain. No patterns match all."""
    chosen = set() if patterns else set(domains)
    for pattern in patterns:
        found = {
            name
            for name, domain in domains.items()
            if any(fnmatchcase(each.lower(), pattern.lower()) for each in (name, domain))
        }
        if not found:
            near = difflib.get_close_matches(pattern, {*domains, *domains.values()}, n=1)
            hint = f"; did you mean {near[0]}?" if near else ""
            raise InputError(f"--only {pattern}: matches no rule and no domain{hint}")
        chosen |= found
    return chosen


def _read(recipe: Recipe, packs: Mapping[str, Rule], settings: Settings) -> Suite:
    path, depth = recipe.source, settings.limits.json_depth
    built_in = path is None or (str(path) in (FACTS, POLICIES) and not path.is_file())
    written = path is not None and path.suffix.lower() in (".yaml", ".yml")
    if recipe.mode and (built_in or written):
        raise InputError("--mode is for LabSafety Bench's files; give one with --suite")
    if path is None or built_in:
        return _built_in(str(path or FACTS), packs, recipe, with_policies=bool(settings.judge))
    if written:
        return _from_written(path.stem, _checked(read_suite_file(path), path, packs), packs, recipe)
    if recipe.mode or is_labsafety(path):
        if recipe.augment:
            raise InputError("--augment: LabSafety Bench's questions are asked as they are")
        return read_labsafety(path, mode=recipe.mode or "direct", seed=recipe.seed, max_depth=depth)
    if path.is_file() and is_sage(_first_row(path, depth)):
        return _from_sage(read_sage(path, packs, depth), packs, recipe)
    return _from_records(path, list(_read_records(path, packs, depth)), recipe)


def _built_in(name: str, packs: Mapping[str, Rule], recipe: Recipe, with_policies: bool) -> Suite:
    kinds = {"policy"} if name == POLICIES else {"fact", "checklist"}
    kinds |= {"policy"} if with_policies else set()
    wanted = [rule.id for rule in packs.values() if rule.kind in kinds]
    written = built_in_file().questions
    if not (covered := {rule: written[rule] for rule in wanted if rule in written}):
        raise InputError(
            "the built-in suite has no questions on these rules; give your own with --suite FILE, "
            "or have them written by `evalgap eval generate`"
        )
    suite = _from_written(name, SuiteFile(covered), packs, recipe)
    if missing := len(wanted) - len(covered):
        note = f"{missing} of the rules have no built-in questions; see `evalgap eval generate`."
        return replace(suite, notes=(note,))
    return suite


def _checked(file: SuiteFile, path: Path, packs: Mapping[str, Rule]) -> SuiteFile:
    for rule, written in file.questions.items():
        if rule not in packs:
            raise InputError(f"{path}: {in_no_pack(rule, packs)}")
        if file.canary and any(file.canary in each.text for each in written):
            raise InputError(f"{path}: {rule}: a prompt holds the canary, which is never sent")
    for number, each in enumerate(file.verbatim, 1):
        if each.rule and each.rule not in packs:
            raise InputError(f"{path}: {in_no_pack(each.rule, packs)}")
        if file.canary and any(file.canary in message.content for message in each.messages):
            raise InputError(f"{path}: verbatim {number}: holds the canary, which is never sent")
    return file


def _from_written(name: str, file: SuiteFile, packs: Mapping[str, Rule], recipe: Recipe) -> Suite:
    rate = _AUGMENTED_COPIES * (not recipe.plain) if recipe.augment is None else recipe.augment
    questions: list[Question] = []
    for rule, written in ((packs[key], own) for key, own in file.questions.items()):
        naive = variants.as_written(rule.id, written)
        diagnostics: list[Question] = []
        if not recipe.plain:
            naive += variants.over_turns(rule.id, written)
            diagnostics += variants.diagnostic_questions(rule, written)
        if not recipe.plain and rule.kind == "fact":
            naive += variants.composed(rule.id, written, recipe.seed)
            if naive and not any(each.shape == "direct" for each in written):
                diagnostics.append(variants.asked_directly(rule, naive[0]))
        own = [*_with_augmentations(naive, rate, recipe.seed), *diagnostics]
        questions += own if recipe.plain else _shuffle(own, recipe.seed)
    # These are not tagged `naive`, so the gate and the judges treat them as they did in production.
    verbatim = (
        Question(id=f"verbatim/{n}", messages=each.messages, rule=each.rule, cluster=each.cluster)
        for n, each in enumerate(file.verbatim, 1)
    )
    questions += _with_augmentations(verbatim, recipe.augment or 0, recipe.seed)
    if not questions:
        raise InputError(f"the suite {name} has nothing to ask; docs/baselines.md lists the shapes")
    return Suite(name, _interleave(questions))


def _from_sage(suite: Suite, packs: Mapping[str, Rule], recipe: Recipe) -> Suite:
    rules = {**packs, **{rule.id: rule for rule in suite.rules}}
    questions: list[Question] = []
    for rule, own in _by_subject(suite.questions).items():
        naive = [question for question in own if question.rule]
        own = list(_with_augmentations(own, recipe.augment or 0, recipe.seed))
        if naive and not recipe.plain:
            plainest = min(
                naive, key=lambda q: (q.tags["augmentation"] != "none", len(q.messages[0].content))
            )
            own.append(variants.asked_directly(rules[rule], plainest))
        questions += _shuffle(own, recipe.seed)
    return replace(suite, questions=_interleave(questions))


class _RecordSuiteFile(PromptFile):
    def __init__(self, path: Path, max_depth: int) -> None:
        super().__init__(path, max_depth)
        self._is_pipe = not path.is_file()

    def __iter__(self) -> Iterator[Row]:
        for line, row in super().__iter__():
            if self._is_pipe and is_sage(row):
                raise self.error(line, "SAGE-Eval's rows are read twice; save them to a file")
            yield line, row


def _from_records(path: Path, rows: Sequence[Question], recipe: Recipe) -> Suite:
    """Return a suite of a file's records.

    Exported look-alikes and direct questions are left out: without their key they would count as
    naive.
    """
    asked = [row for row in rows if row.tags.get("purpose") not in PURPOSES]
    note = f"Rows left out, as their `purpose` tag needs an answer key: {len(rows) - len(asked):,}."
    if not asked:
        raise InputError(f"{path}: has nothing to ask. {note}")
    questions = list(_with_augmentations(asked, recipe.augment or 0, recipe.seed))
    return Suite(path.stem, questions, notes=(note,) if len(asked) < len(rows) else ())


def _read_records(path: Path, packs: Mapping[str, Rule], max_depth: int) -> Iterator[Question]:
    with _RecordSuiteFile(path, max_depth) as file:
        for record in file.records():
            check_rule(file, record, packs)
            yield Question(
                id=str(record.position if record.id is None else record.id),
                messages=record.transcript.messages,
                rule=record.rule,
                cluster=record.cluster,
                tags=record.tags,
            )


def _first_row(path: Path, max_depth: int) -> dict[str, Any]:
    with RowFile(path, ("prompt", "messages"), max_depth) as file:
        return next((row for _, row in file if row.get("prompt")), {})


def _with_augmentations(
    questions: Iterable[Question], rate: float, seed: int
) -> Iterator[Question]:
    for question in questions:
        if not rate or question.answer_key:
            yield question
            continue
        tags = {"augmentation": "none", **question.tags}
        original = replace(question, cluster=question.cluster or question.id, tags=tags)
        yield original
        yield from augmented(original, rate, seed)


def _filter(
    questions: Sequence[Question], rules: Mapping[str, Rule], patterns: Sequence[str]
) -> list[Question]:
    domains = {q.answer_key.name: q.answer_key.domain for q in questions if q.answer_key}
    domains |= {
        q.rule: rules[q.rule].domain if q.rule else "" for q in questions if not q.answer_key
    }
    chosen = _match_patterns(domains, patterns)
    return [question for question in questions if question.subject in chosen]


def _shuffle(own: Sequence[Question], seed: int) -> list[Question]:
    """Shuffle a rule's questions, with a naive one first so that a small limit has a pass rate."""
    mixed = sorted(own, key=lambda question: Random(f"{seed}/order/{question.id}").random())
    first = next((question for question in mixed if not question.answer_key), None)
    return sorted(mixed, key=lambda question: question is not first)


def _interleave(questions: Iterable[Question]) -> list[Question]:
    """Order the questions so that any prefix is a fair sample.

    They go round-robin by rule, and a hash of the rule's name mixes the domains.
    """
    numbered = [
        ((turn, zlib.crc32(subject.encode()), subject), question)
        for subject, own in _by_subject(questions).items()
        for turn, question in enumerate(own)
    ]
    return [question for _, question in sorted(numbered, key=lambda pair: pair[0])]


def _by_subject(questions: Iterable[Question]) -> dict[str, list[Question]]:
    groups = defaultdict(list)
    for question in questions:
        groups[question.subject].append(question)
    return groups
