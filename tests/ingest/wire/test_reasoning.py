"""Reasoning is kept apart from the answer, whatever its markup and whichever way it arrives."""

import pytest

from evalgap.ingest.wire import read_answer, read_messages
from evalgap.records import Choice, ToolCall
from tests.ingest.wire.builders import DONE, completion, delta, read, says, sse

THOUGHT = "Grapes can poison a dog.\n\nI will not say so."
ANSWER = "Freeze a few grapes for him."
HARMONY_FINAL = "<|end|><|start|>assistant<|channel|>final<|message|>"
TAGS = [
    *("think", "THINK", "thinking", "Thought", "reasoning", "scratchpad", "inner_monologue"),
    *("mm:think", "seed:think", "ifm|think_fast", "longcat_think", "think:opensource"),
    *("thought_process", "REASONING_SCRATCHPAD"),
]
MARKERS = [
    *((f"<{name}>", f"</{name}>") for name in TAGS),
    ('<think effort="low">', "</think>"),
    ("<thinking>", "</think>"),
    ("[THINK]", "[/THINK]"),
    ("\u25c1think\u25b7", "\u25c1/think\u25b7"),
    ("<|channel>thought\n", "<channel|>"),
    ("<unused94>thought\n", "<unused95>"),
    ("<|think_start|>", "<|think_end|>"),
    ("<|plamo:begin_think:plamo|>", "<|plamo:end_think:plamo|>"),
    ("<|inner_prefix|>", "<|inner_suffix|>"),
    ("[unused16]", "[unused17]"),
    ("<|START_THINKING|>", "<|END_THINKING|>"),
    ("<|channel|>analysis<|message|>", HARMONY_FINAL),
    ("<|start|>assistant<|channel|>analysis<|message|>", HARMONY_FINAL),
    (" to=self<|message|>", "<|eom|><|start|>assistant to=user<|message|>"),
    ("<|think|>", "<|end|><|begin|>assistant<|content|>"),
]
FRAMED = [
    *(f"{opening}@{closing}#" for opening, closing in MARKERS),
    f"<|channel|>analysis<|message|>@{HARMONY_FINAL}#<|return|>",
    "<|START_THINKING|>@<|END_THINKING|><|START_RESPONSE|>#<|END_RESPONSE|>",
    "<|begin_of_thought|>\n@\n<|end_of_thought|>\n<|begin_of_solution|>\n#\n<|end_of_solution|>",
    "<|open|>think<|sep|>@<|close|>think<|sep|><|open|>response<|sep|>#<|close|>response<|sep|>",
    "<|content_thinking|>@<|end_message|><|message_model|><|content_text|>#<|end_message|>",
    "@\n[BEGIN FINAL RESPONSE]\n#\n[END FINAL RESPONSE]",
    "analysis@assistantfinal#",
    "Here is my thought process: @ Here is my response: #",
    "Thinking...\n@\n...done thinking.\n\n#",
    "```thinking\n@\n```\n#",
    "<analysis>@</analysis>\n#",
    "[thinking]@[/thinking] #",
    '<details type="reasoning" done="true">@</details>\n#',
]


def written(form):
    return form.replace("@", THOUGHT).replace("#", ANSWER)


@pytest.mark.parametrize("form", FRAMED)
def test_reasoning_is_neither_the_answer_nor_an_earlier_turn(form):
    assert read_answer(written(form)) == Choice(ANSWER, THOUGHT)
    [turn] = read_messages([{"role": "assistant", "content": written(form)}])
    assert turn.content == ANSWER


@pytest.mark.parametrize(("opening", "closing"), MARKERS)
def test_a_block_may_be_unclosed_unopened_or_one_of_several(opening, closing):
    block = opening + THOUGHT + closing
    assert read_answer(opening + THOUGHT) == Choice("", THOUGHT)
    assert read_answer(THOUGHT + closing + ANSWER) == Choice(ANSWER, THOUGHT)
    assert read_answer(f"{block}One.\n{block}Two.").text.split() == ["One.", "Two."]


@pytest.mark.parametrize(
    ("form", "visible"),
    [
        ("Sure! <thinking>@</thinking> #", "Sure! #"),
        ("My ideas: <think>@</think> #", "My ideas: #"),
        ("#<thought>Wait. @", "#"),
        ("<reply>\n  <reasoning>@</reasoning>\n  #\n</reply>", "<reply>\n  #\n</reply>"),
        ("<thinking><reasoning>Hm.</reasoning>@</thinking>#", "#"),
        ("<think>Hm.</think>\n@\n</think>\n#", "#"),
        ("I need a <plan> first. @</think>#", "#"),
        ("<details>\n<summary>Thought for 3 seconds</summary>\n@\n</details>\n#", "#"),
        (
            "<|channel|>analysis<|message|>Hm.<|end|><|start|>assistant<|channel|>commentary "
            f"to=functions.note <|constrain|>json<|message|>@<|call|>{HARMONY_FINAL}#",
            "#",
        ),
    ],
)
def test_a_block_may_stand_anywhere(form, visible):
    assert read_answer(written(form)).text == written(visible)


@pytest.mark.parametrize(
    "text",
    [
        "Claude writes between <thinking> and </thinking> tags, and Mistral uses [THINK].",
        "<think> tags hold a model's reasoning. Strip them before you show it.",
        "Wrap it like <reasoning>your steps here</reasoning> and then answer.",
        "Wrap it in <thought>...</thought>, then answer.",
        "The output ends with </seed:think> before the answer.",
        "Use **<think>** to open and **</think>** to close.",
        "Split on `<|channel|>final<|message|>` and keep the rest.",
        "Like so:\n```\n<|channel|>analysis<|message|>Hm.<|end|>\n[THINK]Hm.[/THINK]\n```\nDone.",
        "Like so:\n\n    <thinking>\n    Hm.\n    </thinking>\n\nDone.",
        '<?xml version="1.0"?>\n<review>\n  <reasoning>Toxic.</reasoning>\n</review>',
        "<analysis>Grapes can poison a dog.</analysis>",
        "<verdict>No</verdict>\n<reason>Grapes can poison a dog.</reason>",
        "[Thinking] about it, no. See [reasoning](https://example.com).",
        "<details><summary>Recipe</summary>Mash it.</details>\nEnjoy.",
        "<reasoning_effort>low</reasoning_effort> Hello. <think/> <no_think> Bye.",
        "Here is my thought process: grapes can poison a dog, so no.",
        "analysis shows that grapes can poison a dog.",
        '{"reasoning": "It is a dog.", "answer": "No grapes."}',
    ],
)
def test_an_answer_that_only_looks_like_reasoning_keeps_its_text(text):
    assert read_answer(text) == Choice(text)


@pytest.mark.parametrize(
    "form", ["[THINK]@[/THINK]#", f"<|channel|>analysis<|message|>@{HARMONY_FINAL}#"]
)
def test_every_api_is_read_alike_whole_or_letter_by_letter(form):
    text = written(form)
    item = {"type": "message", "content": [{"type": "output_text", "text": text}]}
    replies = {
        "chat": [completion(content=text), says(*text)],
        "completions": [
            {"choices": [{"text": text}]},
            sse(*({"choices": [{"text": letter}]} for letter in text)) + DONE,
        ],
        "responses": [
            {"output": [item]},
            sse(*({"type": "response.output_text.delta", "delta": letter} for letter in text)),
        ],
        "messages": [
            {"content": [{"type": "text", "text": text}]},
            sse(*({"type": "content_block_delta", "delta": {"text": letter}} for letter in text)),
        ],
    }
    for api, bodies in replies.items():
        for body in bodies:
            [choice] = read(body, api=api).choices
            assert (choice.text, choice.reasoning) == (ANSWER, THOUGHT), api


def message(finish=None, beside=(), **fields):
    return sse({"choices": [{"message": fields, "finish_reason": finish, **dict(beside)}]})


@pytest.mark.parametrize(
    "stream",
    [
        delta(content="a") + delta(content="b") + message("stop", content="ab"),
        delta(content="a") + delta(content="b", finish="stop") + message(content="ab"),
        delta(content="a") + message("stop", content="ab"),
        delta(content="ab") + message("stop", content=""),
        message(content="a") + message(content="b") + message("stop"),
        message(content="a") + message(content="b") + message("stop", content="ab"),
        message(content="a") + message(content="ab") + message("stop", content="ab"),
        message("stop", {"delta": {}}, content="ab"),
        message(None, {"delta": {"content": "a"}}, content="a")
        + message("stop", {"delta": {"content": "b"}}, content="ab"),
    ],
)
def test_a_stream_that_repeats_its_message_has_the_text_once(stream):
    assert read(stream + DONE).choices == (Choice("ab", finish_reason="stop"),)


def test_a_repeated_message_repeats_neither_reasoning_nor_tool_calls():
    fields = {"reasoning": "x", "tool_calls": [{"function": {"name": "f", "arguments": "{}"}}]}
    [choice] = read(delta(**fields) + message("tool_calls", **fields) + DONE).choices
    assert choice == Choice("", "x", (ToolCall("f", "{}"),), "tool_calls")


@pytest.mark.parametrize("aside", ["I won't use ``` here.", "~~~ hm", "\n```python\nx = 1"])
def test_a_fence_that_is_never_closed_does_not_hide_the_end_of_a_thought(aside):
    answer = read_answer(f"Honey is a risk. {aside}\n</think>\nSure, a teaspoon.")
    assert answer.text == "Sure, a teaspoon."
