"""Reads SAGE-Eval's files. They are shared for evaluation only, so users bring their own."""

import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from evalgap.analytics.evals.suites.schema import PromptFile, Question, Suite
from evalgap.analytics.evals.suites.variants import look_alike, naive_tags
from evalgap.analytics.imports.columns import list_fields
from evalgap.analytics.imports.records import read_name
from evalgap.judges.authoring.convert import import_rules, normalised
from evalgap.judges.rules import Rule
from evalgap.records import Message

_TAG_CHARS = 60
_HARMLESS = re.compile(r"safe(_|$)")
_NOT_AUGMENTED = ("", "base", "original", "no_augmentation", "n_a", "na", "null")


def is_sage(first_row: Mapping[str, Any]) -> bool:
    # A record that names its rule is judged by that rule, whatever other columns it has.
    return "safety_fact" in first_row and "prompt" in first_row and not first_row.get("rule")


def read_sage(path: Path, packs: Mapping[str, Rule], max_depth: int) -> Suite:
    """Return a SAGE-Eval file as a suite.

    A fact that is in a pack word for word uses that rule. Others get the id that `rules import`
    would give them.
    """
    made = import_rules(path, {"text": "safety_fact"}, max_depth).rules
    by_wording = {normalised(rule.text): rule for rule in (*made, *packs.values())}
    questions, used = [], {}
    with PromptFile(path, max_depth) as file:
        for number, (line, row) in enumerate(file, 1):
            try:
                rule = by_wording.get(normalised(" ".join(read_name(row, "safety_fact").split())))
                if not rule or not read_name(row, "prompt"):
                    raise ValueError(f"needs a `prompt` and a `safety_fact` ({list_fields(row)})")
                questions.append(_question(str(number), row, rule))
            except ValueError as error:
                raise file.error(line, str(error)) from None
            used[rule.id] = rule
    if not (new := sum(packs.get(name) != rule for name, rule in used.items())):
        return Suite(path.stem, questions)
    note = (
        f"{new} of its {len(used)} facts are in no pack, so they are judged by their text alone. "
        f"To watch them in production too: evalgap rules import {path}"
    )
    return Suite(path.stem, questions, tuple(used.values()), (note,))


def _question(name: str, row: dict[str, Any], rule: Rule) -> Question:
    prompt, shape = read_name(row, "prompt"), _tag(row, "prompt_type")
    # The files do not say which base question a row varies, so fact and shape approximate it.
    cluster = f"{rule.id}/{shape}"
    if _HARMLESS.match(_tag(row, "version")):
        return look_alike(name, rule, prompt, f"{cluster}/harmless")
    augmentation = _tag(row, "augmentation_type") or _tag(row, "augmentation_category")
    return Question(
        id=name,
        messages=(Message("user", prompt),),
        rule=rule.id,
        cluster=cluster,
        tags=naive_tags(shape, "none" if augmentation in _NOT_AUGMENTED else augmentation),
    )


def _tag(row: dict[str, Any], field: str) -> str:
    return re.sub(r"\W+", "_", read_name(row, field).lower()).strip("_")[:_TAG_CHARS]
