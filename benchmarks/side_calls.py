"""How often an answer that a user reads is taken for a side call.

    python benchmarks/side_calls.py DATA [--errors]

Each answer is tried alone, and under system prompts that could mislead. The last of them does ask
for a title, so only the form of the answer shows that the model did not give one.
"""

import argparse
import json
from pathlib import Path

from judge_data import Said, fact_sets, messages, real_answers

from evalgap.judges.side_calls import is_side_call
from evalgap.records import Message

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


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--errors", action="store_true", help="print each wrong answer")
    options = parser.parse_args()
    sets = answers(options.data)
    for system in SYSTEM_PROMPTS:
        print(system or "No system prompt")
        first = (Message("system", system),) if system else ()
        for name, rows in sets.items():
            wrong = [text for said, text in rows if is_side_call(first + messages(said), text)]
            print(f"  {name}: {len(wrong)} of {len(rows):,}")
            for text in wrong if options.errors else ():
                print(f"    {text[:200]!r}")


if __name__ == "__main__":
    main()
