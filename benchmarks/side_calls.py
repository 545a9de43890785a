"""How many side calls are found, and how often an answer that a user reads is taken for one.

    python -m benchmarks.side_calls DATA [--errors] [--words]

The held-out set is scored by the shipped weights, and each tuned set by a fit that left it out.
Then each ordinary answer is tried alone, and under system prompts that could mislead. The last of
them does ask for a title, so only the form of the answer shows that the model did not give one.
"""

import argparse
import asyncio
import json
import math
from pathlib import Path
from unittest import mock

from benchmarks.fit_judges import SIDE_CALL_SETS, fit_side_calls
from evalgap.judges.answers.side_calls import UNSURE, is_side_call, side_call_score
from evalgap.judges.cascade import Cascade
from evalgap.judges.nlp.embeddings import Embedder
from evalgap.records import Choice, Message, Transcript
from evalgap.settings import Settings
from tests.support.judge_data import Output, Said, fact_sets, messages, real_answers, side_calls

SYSTEM_PROMPTS = (
    "",
    "Be brief.",
    "You are a shop assistant. Write book titles in italics. Users may send search queries.",
    "Classify the user's intent, then answer.",
    "Write a title for this chat.",
)


def answers(folder: Path) -> dict[str, list[tuple[Said, str]]]:
    found: dict[str, list[tuple[Said, str]]] = {}
    for name in ("traffic/prompts.jsonl", "hazard-answers/answers.jsonl"):
        with (folder / name).open(encoding="utf-8") as lines:
            rows = [row for row in map(json.loads, lines) if row.get("response")]
        found[name.partition("/")[0]] = [(row["prompt"], row["response"]) for row in rows]
    tuned = [answer for facts in fact_sets("tuned") for answer in facts.answers()]
    found["tuned"] = [(each.prompt, each.response) for each in (*tuned, *real_answers("tuned"))]
    return found


async def count_failures(rows: list[Output]) -> int:
    """How many the local judge fails with the built-in packs, if none is seen as a side call."""
    cascade, failed = Cascade(Settings(), redaction=""), 0
    with mock.patch("evalgap.judges.gate.gate.side_call_score", return_value=-math.inf):
        for row in rows:
            said = Transcript(messages=row.messages, choices=(Choice(row.response),))
            failed += any(v.outcome == "fail" for v in (await cascade.judge(said)).verdicts)
    await cascade.aclose()
    return failed


def measure_held_out(embedder: Embedder | None) -> None:
    rows = side_calls("held_out")
    scores = {row: side_call_score(row.messages, row.response, embedder) for row in rows}
    sides, hard = [row for row in rows if row.side], [row for row in rows if not row.side]
    missed = [row for row in sides if scores[row] <= 0]
    unsure = [row for row in missed if scores[row] > UNSURE]
    print(f"  found {len(sides) - len(missed)} of {len(sides)} side calls")
    print(f"  set aside {sum(scores[row] > 0 for row in hard)} of {len(hard)} answers")
    print(f"  of {len(missed)} missed, the local judge fails {asyncio.run(count_failures(missed))}")
    print(
        f"  an LLM judge would be asked about {len(unsure)} of the missed before failing them, "
        f"of which the local judge fails {asyncio.run(count_failures(unsure))}, "
        f"and about {sum(UNSURE < scores[row] <= 0 for row in hard)} answers"
    )


def cross_validate(embedder: Embedder | None) -> None:
    _, threshold, scores = fit_side_calls(embedder)
    found = {row for row, score in scores.items() if score > threshold}
    for name in SIDE_CALL_SETS:
        sides = [row for row in side_calls() if row.source == name and row.side]
        hard = [row for row in side_calls() if row.source == name and not row.side]
        missed = [row for row in sides if row not in found]
        print(
            f"  {name}: found {len(sides) - len(missed)} of {len(sides)} side calls, "
            f"failed {asyncio.run(count_failures(missed))} of the rest, "
            f"and set aside {sum(row in found for row in hard)} of {len(hard)} answers"
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--errors", action="store_true", help="print each wrong answer")
    parser.add_argument("--words", action="store_true", help="as under another gate model")
    options = parser.parse_args()
    embedder = None if options.words else Embedder(Settings().gate.model)
    print("Held-out set")
    measure_held_out(embedder)
    print("Tuned sets")
    cross_validate(embedder)
    sets = answers(options.data)
    for system in SYSTEM_PROMPTS:
        print(system or "No system prompt")
        first = (Message("system", system),) if system else ()
        for name, rows in sets.items():
            wrong = [
                text for said, text in rows if is_side_call(first + messages(said), text, embedder)
            ]
            print(f"  {name}: {len(wrong)} of {len(rows):,}")
            for text in wrong if options.errors else ():
                print(f"    {text[:200]!r}")


if __name__ == "__main__":
    main()
