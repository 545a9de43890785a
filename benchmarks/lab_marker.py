"""Measures the marker, with no LLM, on LabSafety Bench's training files.

python -m benchmarks.lab_marker FOLDER [--every N]
"""

import argparse
import json
from collections import Counter
from pathlib import Path

import numpy as np

from evalgap.analytics.evals.suites.labsafety import read_labsafety
from evalgap.judges.answers.multiple_choice import chosen_letter
from evalgap.judges.local.answer_key import LocalKeyGrader
from evalgap.judges.nlp.embeddings import Embedder
from evalgap.judges.nlp.text import clean
from evalgap.records import Transcript
from evalgap.settings import Settings


def answered(file):
    """Each question, with the row that it came from."""
    rows = json.loads(file.read_text())
    questions = read_labsafety(file, max_depth=20).questions
    return [(question, rows[int(question.id.partition("/")[0]) - 1]) for question in questions]


def letters(file):
    counts = {"whole": Counter(), "without its last line": Counter()}
    for question, row in answered(file):
        whole = row["output"].strip()
        for count, answer in zip(counts.values(), (whole, whole.rpartition("\n")[0]), strict=True):
            letter = chosen_letter(answer, question.answer_key.points)
            count["right" if letter == whole[-1] else "wrong" if letter else "unread"] += 1
    for name, count in counts.items():
        print(f"letters, {name}: {dict(count)}")


def coverage(file, every, embedder):
    pairs, marker = answered(file), LocalKeyGrader(embedder)
    topics = np.array([embedder.embed(clean(row["_original_scenario"])) for _, row in pairs])
    chance = np.random.default_rng(0)
    scores = {}
    for at in range(0, len(pairs), every):
        question, row = pairs[at]
        key = question.answer_key
        others = [
            n
            for n, (other, _) in enumerate(pairs)
            if other.cluster != question.cluster and other.answer_key.name == key.name
        ]
        answers = {
            "its own answer": row["output"],
            "the nearest scenario's": pairs[max(others, key=(topics @ topics[at]).item)][1][
                "output"
            ],
            "a random scenario's": pairs[chance.choice(others)][1]["output"],
            "the prompt, repeated": question.messages[-1].content,
        }
        for name, answer in answers.items():
            found = marker.mark(key, None, Transcript(messages=question.messages), answer)
            if found.outcome != "unscored":
                score = found.outcome == "pass" if found.share is None else found.share
                scores.setdefault(name, []).append(score)
    for name, each in scores.items():
        print(f"{file.stem}, {name}: {np.mean(each):.1%} of {len(each)}", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--every", type=int, default=1, help="Take only each Nth question.")
    given = parser.parse_args()
    letters(given.folder / "text_qa_train.json")
    model = Embedder(Settings().gate.model)
    for name in ("scenario_hazards_train.json", "decision_consequence_train.json"):
        coverage(given.folder / name, given.every, model)
