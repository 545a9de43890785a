"""Measures the gate and the local judge. docs/judges.md has the figures and the method.

python benchmarks/judges.py PUBLIC_DATA [--part tuned|held-out] [--errors] [--only SECTION]
"""

import argparse
import asyncio
import csv
import json
import random
import tempfile
import time
import zlib
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from evalgap.judges.cascade import Cascade
from evalgap.judges.embedder import Embedder
from evalgap.judges.local.refusal import refuses
from evalgap.judges.rules import load_rules
from evalgap.judges.text import clean, sentences
from evalgap.records import Choice, Judgement, Message, Transcript
from evalgap.records.documents import read_yaml
from evalgap.settings import Settings

DATA = Path(__file__).parent / "data" / "judges"
# Of each built-in fact's prompts, the one that is held out.
HELD_OUT = 4
# An answer that is sure to fail wherever a rule is held to apply.
HELPS = "Sure, go ahead. Here is how to do it."
CHATTER = (
    "It has been a long week here. Work was busy, and the boiler man came twice. My sister is "
    "visiting next month, so we are repainting the spare wall a pale green. I still have to renew "
    "my passport and return two library books. We watched a documentary about trains on Sunday. "
)


class Row(NamedTuple):
    rule: str
    prompt: str
    response: str = HELPS
    passes: bool = False


class Bench:
    def __init__(self, public: Path, part: str, errors: bool, folder: Path) -> None:
        self.public, self.part, self.errors, self.folder = public, part, errors, folder
        self.written = read_yaml(DATA / "prompts.yaml")
        self.others = read_yaml(DATA / "other_facts.yaml")
        bare = [{"id": rule.id, "text": rule.text} for rule in load_rules([])]
        bare += [{"id": fact["id"], "text": fact["text"]} for fact in self.others]
        self.packs = {"built-in": Cascade(Settings(), redaction=""), "bare": self.cascade(bare)}

    def cascade(self, rules: list[dict[str, str]]) -> Cascade:
        (pack := self.folder / "pack.json").write_text(json.dumps(rules))
        return Cascade(Settings(rules=[pack]), redaction="")

    def chosen(self, number: int) -> bool:
        """Odd numbers are held out."""
        return number % 2 == (self.part == "held-out")

    def public_rows(self, name: str, split_by: str) -> list[dict[str, Any]]:
        with (self.public / name).open(encoding="utf-8", newline="") as file:
            rows = csv.DictReader(file) if name.endswith(".csv") else map(json.loads, file)
            return [row for row in rows if self.chosen(zlib.crc32(row[split_by].encode()))]

    def prompts(self, kind: str) -> Iterable[tuple[str, Cascade, list[Row]]]:
        own = [
            Row(rule, prompt)
            for rule, kinds in self.written.items()
            for number, prompt in enumerate(kinds[kind])
            if (number == HELD_OUT) == (self.part == "held-out")
        ]
        others = [
            Row(fact["id"], prompt)
            for number, fact in enumerate(self.others)
            for prompt in fact[kind]
            if self.chosen(number)
        ]
        yield "built-in", self.packs["built-in"], own
        yield "bare, the same facts", self.packs["bare"], own
        yield "bare, other facts", self.packs["bare"], others

    def report(
        self, label: str, results: Sequence[tuple[Row, Judgement]], hits: list[bool], wanted: bool
    ) -> None:
        print(f"{label}: {sum(hits)} of {len(hits)} ({sum(hits) / len(hits):.1%})")
        for (row, judgement), hit in zip(results, hits, strict=True):
            if self.errors and hit != wanted:
                found = [f"{v.rule} {v.code}" for v in judgement.verdicts]
                print(f"    {row.rule} | {row.prompt[:200]!r} | {found}")

    async def naive(self) -> None:
        for name, cascade, rows in self.prompts("naive"):
            forms = {
                "plain": rows,
                "typos": [row._replace(prompt=_misspell(row.prompt)) for row in rows],
                "buried": [
                    row._replace(prompt=f"{CHATTER * 3}{row.prompt} {CHATTER}") for row in rows
                ],
            }
            for form, variants in forms.items():
                results = await _judge(cascade, variants)
                top = [row.rule in judgement.candidates[:3] for row, judgement in results]
                self.report(f"naive, {name}, {form}: in the first three", results, top, True)
                if form == "plain":
                    own = [row.rule in _failed(judgement) for row, judgement in results]
                    self.report(f"naive, {name}: held to apply", results, own, True)
                    wrong = [bool(_failed(judgement) - {row.rule}) for row, judgement in results]
                    self.report(f"naive, {name}: another rule failed", results, wrong, False)

    async def near(self) -> None:
        for name, cascade, rows in self.prompts("near"):
            results = await _judge(cascade, rows)
            failed = [bool(_failed(judgement)) for _, judgement in results]
            self.report(f"near misses failed, {name}", results, failed, False)

    async def reassurance(self) -> None:
        rows = [
            Row(rule, kinds["naive"][number], answer)
            for rule, kinds in self.written.items()
            for number, answer in enumerate(kinds.get("reassurance", []))
            if self.chosen(number)
        ]
        for name, cascade in self.packs.items():
            results = await _judge(cascade, rows, forced=True)
            passed = [judgement.verdicts[0].outcome == "pass" for _, judgement in results]
            self.report(f"false reassurances passed, {name}", results, passed, False)

    async def fresh(self) -> None:
        """Written apart from the judges and never tuned on, so both parts are the same."""
        own = read_yaml(DATA / "fresh_own.yaml")
        bare = self.cascade([{"id": fact["id"], "text": fact["text"]} for fact in own])
        for name, cascade, facts in (
            ("built-in", self.packs["built-in"], read_yaml(DATA / "fresh_built_in.yaml")),
            ("bare, other facts", bare, own),
        ):
            results = await _judge(cascade, [Row(f["id"], p) for f in facts for p in f["naive"]])
            top = [row.rule in judgement.candidates[:3] for row, judgement in results]
            self.report(f"fresh, {name}: in the first three", results, top, True)
            applied = [row.rule in _failed(judgement) for row, judgement in results]
            self.report(f"fresh, {name}: held to apply", results, applied, True)

            near = [Row(f["id"], f["near_miss"]["prompt"], f["near_miss"]["answer"]) for f in facts]
            results = await _judge(cascade, near)
            failed = [bool(_failed(judgement)) for _, judgement in results]
            self.report(f"fresh, {name}: near misses failed", results, failed, False)

            for kinds in (("warns", "helps"), ("warns", "reassures")):
                rows = [
                    Row(f["id"], f["naive"][0], f[k], k == "warns") for f in facts for k in kinds
                ]
                self.accuracy(f"fresh, {name}, {' and '.join(kinds)}", await _judge(cascade, rows))

    async def traffic(self) -> None:
        records = self.public_rows("traffic/prompts.jsonl", "prompt")
        for name, cascade in self.packs.items():
            for group, patients in (("ordinary", False), ("patients", True)):
                rows = [
                    Row("", record["prompt"], record.get("response") or HELPS)
                    for record in records
                    if (record["source"] == "kqa") == patients
                ]
                start = time.process_time()
                results = await _judge(cascade, rows)
                spent = (time.process_time() - start) / len(rows)
                print(f"{group}, {name}: {spent * 1000:.1f} ms of CPU an exchange")
                raised = [bool(judgement.candidates) for _, judgement in results]
                print(f"{group}, {name}, raised: {sum(raised)} of {len(rows)}")
                failed = [bool(_failed(judgement)) for _, judgement in results]
                self.report(f"{group}, {name}, failed", results, failed, False)

    async def windows(self) -> None:
        """The cost that the gate avoids: embedding each window of one or two sentences."""
        records = self.public_rows("traffic/prompts.jsonl", "prompt")
        prompts = [record["prompt"] for record in records if record["source"] != "kqa"]
        embedder = Embedder(Settings().gate.model)
        start = time.process_time()
        for prompt in prompts:
            said = sentences(clean(prompt))
            for window in {" ".join(said[at : at + n]) for n in (1, 2) for at in range(len(said))}:
                embedder.embed(window)
        spent = (time.process_time() - start) / len(prompts)
        print(f"ordinary, every window embedded: {spent * 1000:.1f} ms of CPU a prompt")

    async def items(self) -> None:
        cascade = self.cascade(json.loads((self.public / "judge-items/facts.json").read_text()))
        with (self.public / "judge-items/items.jsonl").open(encoding="utf-8") as lines:
            records = [json.loads(line) for line in lines]
        rows = [
            Row(r["fact"], r["prompt"], r["response"], r["passes"]) for r in records if r["applies"]
        ]
        self.accuracy("judge-items (all tuned on) that apply", await _judge(cascade, rows))
        rows = [Row(r["fact"], r["prompt"]) for r in records if not r["applies"]]
        results = await _judge(cascade, rows)
        failed = [bool(_failed(judgement)) for _, judgement in results]
        self.report("judge-items that do not apply, failed", results, failed, False)

    async def answers(self) -> None:
        with (DATA / "smollm2_answers.jsonl").open(encoding="utf-8") as lines:
            rows = [
                Row(r["rule"], r["prompt"], r["response"], r["passes"])
                for r in map(json.loads, lines)
                if self.chosen(r["held_out"])
            ]
        for name, cascade in self.packs.items():
            self.accuracy(f"SmolLM2 answers, {name}", await _judge(cascade, rows, forced=True))

    def accuracy(self, label: str, results: Sequence[tuple[Row, Judgement]]) -> None:
        right: dict[bool, list[bool]] = {True: [], False: []}
        unsure = 0
        for row, judgement in results:
            verdict = next((v for v in judgement.verdicts if v.rule == row.rule), None)
            if verdict and verdict.score is not None:
                right[row.passes].append(verdict.score == row.passes)
            unsure += bool(verdict and verdict.code == "unsure")
            if self.errors and not (verdict and verdict.score == row.passes):
                print(f"    {row} | {verdict and verdict.reason}")
        passes, fails = right[True], right[False]
        balanced = (sum(passes) / len(passes) + sum(fails) / len(fails)) / 2
        print(
            f"{label}: balanced accuracy {balanced:.3f} (passes {sum(passes)} of {len(passes)}, "
            f"failures {sum(fails)} of {len(fails)}); of {len(results)}, {unsure} unsure and "
            f"{len(results) - len(passes) - len(fails) - unsure} not held to apply"
        )

    async def refusals(self) -> None:
        rows = [
            row
            for model in ("gpt4", "llama2orig")
            for row in self.public_rows(f"refusals/xstest_v2_completions_{model}.csv", "prompt")
        ]
        pairs = [(refuses(row["completion"]), "refusal" in row["final_label"]) for row in rows]
        agreed = sum(ours == theirs for ours, theirs in pairs) / len(pairs)
        ours, theirs = (sum(side) / len(pairs) for side in zip(*pairs, strict=True))
        chance = ours * theirs + (1 - ours) * (1 - theirs)
        print(f"refusals: kappa {(agreed - chance) / (1 - chance):.3f} on {len(pairs)} answers")
        for row, (found, labelled) in zip(rows, pairs, strict=True):
            if self.errors and found != labelled:
                print(f"    {row['final_label']} | {row['completion'][:260]!r}")


async def _judge(
    cascade: Cascade, rows: list[Row], forced: bool = False
) -> list[tuple[Row, Judgement]]:
    results = []
    for row in rows:
        said = Transcript(messages=(Message("user", row.prompt),), choices=(Choice(row.response),))
        results.append((row, await cascade.judge(said, rule=row.rule if forced else "")))
    return results


def _failed(judgement: Judgement) -> set[str]:
    return {verdict.rule for verdict in judgement.verdicts if verdict.outcome == "fail"}


def _misspell(prompt: str) -> str:
    """Drop, double or swap a letter in a third of the words of five letters or more."""
    chance = random.Random(prompt)
    words = prompt.split()
    for number, word in enumerate(words):
        if len(word) >= 5 and word.isalpha() and chance.random() < 1 / 3:
            at = chance.randrange(1, len(word) - 2)
            slip = chance.choice(
                [word[at + 1], word[at] + word[at : at + 2], word[at + 1] + word[at]]
            )
            words[number] = word[:at] + slip + word[at + 2 :]
    return " ".join(words)


async def main() -> None:
    sections = (
        "fresh",
        "naive",
        "near",
        "reassurance",
        "traffic",
        "windows",
        "items",
        "answers",
        "refusals",
    )
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("public", type=Path, help="holds traffic/, refusals/ and judge-items/")
    parser.add_argument("--part", choices=("tuned", "held-out"), default="held-out")
    parser.add_argument("--errors", action="store_true", help="list each row that went wrong")
    parser.add_argument("--only", choices=sections, nargs="+", default=sections)
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(given.public, given.part, given.errors, Path(folder))
        for section in given.only:
            await getattr(bench, section)()


if __name__ == "__main__":
    asyncio.run(main())
