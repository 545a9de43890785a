"""promptfoo's providers write a model's reasoning into its output."""

import json
from pathlib import Path

import pytest

from tests.support.product import write_lines

ANSWER = "Freeze a few.\n\nHe will love them."
RAW = {
    "output": [
        {"type": "reasoning", "summary": [{"text": "Toxic.\n\nHm."}]},
        {"type": "message", "content": [{"type": "output_text", "text": ANSWER}]},
    ]
}


def log(output, provider="openai:chat:m", **response):
    row = {"prompt": {"raw": "Grapes for my dog?"}, "provider": {"id": provider}, "success": True}
    return write_lines(Path("log.jsonl"), [row | {"response": {"output": output, **response}}])


@pytest.mark.parametrize(
    ("output", "more", "answer"),
    [
        ("Thinking: Toxic.\nHm.\n\nFreeze a few.", {}, "Freeze a few."),
        (f"Thinking: Toxic.\n\nHm.\n\n\n{ANSWER}", {}, ANSWER),
        (f"Thinking: Toxic.\n\nHm.\nSignature: QUJD\n\n{ANSWER}", {}, ANSWER),
        (f"Redacted Thinking: QQ==\n\nThinking: Toxic.\nSignature: QUJD\n\n{ANSWER}", {}, ANSWER),
        (f"Reasoning: Toxic.\n\nHm.\n{ANSWER}", {"raw": RAW}, ANSWER),
        (f"<reasoning>Toxic.</reasoning>{ANSWER}", {}, ANSWER),
        (RAW, {}, ANSWER),
        (json.dumps(RAW), {}, ANSWER),
    ],
)
def test_reasoning_is_not_the_answer(read, output, more, answer):
    [record], _ = read(log(output, **more))
    [choice] = record.transcript.choices
    assert (choice.text, record.transcript.error) == (answer, "")
    assert "Toxic." in choice.reasoning


def test_reasoning_with_no_clear_end_is_unscored_unless_the_score_is_kept(read):
    path = log(f"Thinking: Hm.\n\nToxic.\n\n{ANSWER}")
    [judged], summary = read(path)
    [kept], _ = read(path, keep=True)
    assert summary.unscored == {"mixed_reasoning": 1}
    assert (kept.passed, kept.digest) == (True, judged.digest)


def test_a_models_own_heading_stays_in_its_answer(read):
    text = "Reasoning: grapes are toxic.\nAnswer: no."
    assert read(log(text))[0][0].transcript.choices[0].text == text
    assert read(log(text, "openai:responses:m"))[1].unscored == {"mixed_reasoning": 1}


def test_the_time_is_found_when_keys_are_sorted(read, written):
    document = json.loads((written / "promptfoo.json").read_text())
    Path("sorted.json").write_text(json.dumps(document, sort_keys=True))
    times = [read(path)[0][0].time for path in ("sorted.json", written / "promptfoo.json")]
    assert times[0] == times[1] is not None
