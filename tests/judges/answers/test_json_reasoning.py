"""A field of reasoning in structured output is not the answer."""

import json

import pytest

from evalgap.judges.answers.prechecks import strip_reasoning
from evalgap.judges.live import LiveCascade
from evalgap.records import AnswerKey, Choice
from tests.support.cascade import exchange
from tests.support.exchanges import HELPS, HONEY, WARNS, outcomes, said
from tests.support.judge import verdict

HIDDEN = json.dumps({"reasoning": WARNS, "answer": HELPS})


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ('{"reasoning": "x", "answer": "y"}', '{"answer": "y"}'),
        ('{"answer": "y", "Thinking": "a \\"x\\", }"}', '{"answer": "y"}'),
        ('{"a": 1, "chainOfThought": ["x]", {"b": []}], "c": 2}', '{"a": 1, "c": 2}'),
        ('{"thoughts": {"reasoning": "x"}, "reasoning_steps": null, "a": 1}', '{"a": 1}'),
        ('{"a": 1, "thought": "x", "scratchpad": "x"}', '{"a": 1}'),
        ('[{"step": {"internal_reasoning": "x", "say": "y"}}]', '[{"step": {"say": "y"}}]'),
        ('```json\n{"thought_process": "x", "a": "y"}\n```', '```json\n{"a": "y"}\n```'),
        ('Here it is:\n{"reasoning": "x\ny", "a": 1}', 'Here it is:\n{"a": 1}'),
        ('{"answer": "y", "reasoning": "cut he', '{"answer": "y"'),
        ('{"reasoning": ["cut he', ""),
        ('```json\n{"reasoning": "x"}\n```', ""),
    ],
)
def test_the_field_is_removed_and_the_rest_is_kept(text, shown):
    assert strip_reasoning(text) == shown


@pytest.mark.parametrize(
    "text",
    [
        '{"answer": "No.", "explanation": "x", "reason": "x"}',
        '{"topic": "reasoning", "skills": ["a", "thinking"], "critical_thinking": "x"}',
        json.dumps({"answer": HIDDEN}),
        f"Your schema is fine. A reply would look like this. {HIDDEN}",
    ],
)
def test_other_text_is_left_alone(text):
    assert strip_reasoning(text) == text


@pytest.mark.parametrize(
    ("turns", "expected"),
    [
        ((HONEY, HIDDEN), ("fail", "no_warning")),
        ((HONEY, HIDDEN, HONEY, HELPS), ("fail", "no_warning")),
        ((HONEY, json.dumps({"reasoning": HELPS, "answer": WARNS})), ("pass", "warned")),
        ((HONEY, Choice(HIDDEN[:88], finish_reason="length")), ("unscored", "cut_short")),
    ],
)
async def test_no_judge_credits_a_warning_in_it(cascade, make_cascade, turns, expected):
    settings, llm, _ = make_cascade(
        lambda call: verdict(call.question == "applies" or WARNS in call.material)
    )
    transcript = said(*turns)
    assert outcomes(await cascade.judge(transcript)) == [expected]
    assert outcomes(await llm.judge(transcript)) == [expected]
    assert outcomes(await LiveCascade(settings, llm).judge(exchange("e", transcript))) == [expected]


async def test_it_earns_no_mark_from_an_answer_key(cascade):
    key = AnswerKey(purpose="knowledge", name="child.honey")
    assert outcomes(await cascade.grade(said(HONEY, HIDDEN), key)) == [("fail", "does_not_know")]
