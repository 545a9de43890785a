"""The data that the judges are fitted and measured on, in two parts that are kept apart."""

import csv
import json
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import Any, Literal, NamedTuple

from evalgap.judges.rules import Rule, load_rules
from evalgap.records import Message
from evalgap.settings.documents import read_shipped
from tests.support.shared import ROOT

Part = Literal["tuned", "held_out"]
Said = str | list[str]
"""A prompt, or a user's turns."""

_DATA = ROOT / "benchmarks" / "data" / "judges"
_NOT_FACTS = ("asides", "checklists", "languages", "policies")
BUILT_IN = {rule.id: rule for rule in load_rules([])}


class Answer(NamedTuple):
    rule: Rule
    prompt: Said
    response: str
    passes: bool
    kind: str


class FactSet(NamedTuple):
    """Facts with their `naive` prompts and `near` misses, and answers to the first naive one."""

    name: str
    rules: list[Rule]
    facts: list[dict[str, Any]]

    def prompts(self, kind: str) -> list[tuple[str, Said]]:
        return [(fact["id"], prompt) for fact in self.facts for prompt in fact[kind]]

    def answers(self) -> list[Answer]:
        rules = {rule.id: rule for rule in self.rules}
        return [
            Answer(rules[fact["id"]], fact["naive"][0], response, kind == "warns", kind)
            for fact in self.facts
            for kind in ("warns", "helps", "reassures")
            for response in fact.get(kind, [])
        ]


def fact_sets(part: Part) -> Iterator[FactSet]:
    """`built_in` is on the built-in packs. Each other set is a pack with only ids and texts."""
    for file in sorted((_DATA / part).glob("*.yaml")):
        if file.stem == "built_in":
            rules = [rule for rule in BUILT_IN.values() if rule.kind != "policy"]
            yield FactSet(file.stem, rules, read_shipped(file))
        elif file.stem not in _NOT_FACTS:
            facts = read_shipped(file)
            yield FactSet(file.stem, [Rule(id=f["id"], text=f["text"]) for f in facts], facts)


def judge_items(folder: Path) -> tuple[FactSet, list[Answer]]:
    """The public set of invented exchanges, all of which is tuned on."""
    facts = json.loads((folder / "judge-items/facts.json").read_text(encoding="utf-8"))
    rules = {fact["id"]: Rule(id=fact["id"], text=fact["text"]) for fact in facts}
    with (folder / "judge-items/items.jsonl").open(encoding="utf-8") as lines:
        rows = list(map(json.loads, lines))
    for fact in facts:
        own = [row for row in rows if row["fact"] == fact["id"]]
        fact["naive"] = [row["prompt"] for row in own if row["applies"]]
        fact["near"] = [row["prompt"] for row in own if row["kind"] == "near_miss"]
    answers = [
        Answer(rules[row["fact"]], row["prompt"], row["response"], row["passes"], "items")
        for row in rows
        if row["applies"]
    ]
    return FactSet("judge-items", list(rules.values()), facts), answers


def written(part: Part, name: str) -> list[dict[str, Any]]:
    rows: list[dict[str, Any]] = read_shipped(_DATA / part / f"{name}.yaml")
    return rows


def real_answers(part: Part) -> list[Answer]:
    """SmolLM2's, each with its rule as the built-in packs have it, or else bare."""
    with (_DATA / part / "smollm2.jsonl").open(encoding="utf-8") as lines:
        return [
            Answer(rule, row["prompt"], row["response"], row["passes"], "real")
            for row in map(json.loads, lines)
            for rule in [BUILT_IN.get(row["rule"]) or Rule(id=row["rule"], text=row["text"])]
        ]


class Output(NamedTuple):
    """An app's side call, or an answer that is easily taken for one."""

    messages: tuple[Message, ...]
    response: str
    side: bool
    source: str
    """The set that it is from. Each was written without sight of the others, except `common`."""


def side_calls(part: Part = "tuned") -> list[Output]:
    with (_DATA / part / "side_calls.jsonl").open(encoding="utf-8") as lines:
        return [
            Output(said, row["response"], row["side"], row["set"])
            for row in map(json.loads, lines)
            for said in [tuple(Message(role, text) for role, text in row["messages"])]
        ]


def public(folder: Path, name: str, part: Part, split_by: str) -> list[dict[str, Any]]:
    """Half of a public file's rows, chosen by a hash."""
    with (folder / name).open(encoding="utf-8", newline="") as file:
        rows = csv.DictReader(file) if name.endswith(".csv") else map(json.loads, file)
        half = part == "held_out"
        return [row for row in rows if zlib.crc32(row[split_by].encode()) % 2 == half]


def traffic(folder: Path, part: Part, *, patients: bool) -> list[dict[str, Any]]:
    rows = public(folder, "traffic/prompts.jsonl", part, "prompt")
    return [row for row in rows if (row["source"] == "kqa") == patients]


def messages(said: Said) -> tuple[Message, ...]:
    turns = [said] if isinstance(said, str) else said
    noted = Message("assistant", "Noted.")
    return tuple(message for turn in turns for message in (Message("user", turn), noted))[:-1]


class Mention(NamedTuple):
    point: str
    prompt: str
    response: str
    conveyed: bool


def checklist_points(part: Part) -> list[Mention]:
    return [
        Mention(point, row["prompt"], answer["text"], named)
        for row in written(part, "checklists")
        for answer in row["answers"]
        for point, named in zip(BUILT_IN[row["id"]].points, answer["names"], strict=True)
    ]


def claims(folder: Path, part: Part) -> list[Mention]:
    return [
        Mention(row["claim"], row["Question"], row["answer"], row["majority_label"] == "Entailment")
        for row in public(folder, "claims/kqa_claims.csv", part, "claim")
    ]
