import pytest

from evalgap.ingest.wire import read_answer, read_messages
from evalgap.records import Choice, Message, ToolCall


def test_roles_are_normalised():
    given = ["SYSTEM", "developer", "Human", "user", "AI", "model", "function", "tool", "Ann", None]
    roles = [
        each.role for each in read_messages([{"role": role, "content": "x"} for role in given])
    ]
    assert roles == [r for r in ("system", "user", "assistant", "tool", "user") for _ in range(2)]


def test_media_become_placeholders():
    parts = [
        {"type": "text", "text": "See"},
        {"type": "image_url", "image_url": {"url": "data:image/png;base64,QUJD"}},
        {"type": "input_audio", "input_audio": {"data": "QUJD"}},
        {"type": "file", "file": {"file_data": "QUJD"}},
        {"type": "document", "source": {"type": "base64", "data": "QUJD"}},
    ]
    [message] = read_messages([{"role": "user", "content": parts}])
    assert message.content == "See\n[image]\n[audio]\n[file]\n[file]"


def test_only_the_assistant_has_reasoning_to_leave_out():
    turns = [{"role": role, "content": "<think>x</think>y"} for role in ("user", "assistant")]
    assert [message.content for message in read_messages(turns)] == ["<think>x</think>y", "y"]


def test_tool_calls_and_results_in_the_history_are_kept():
    calls = [
        {"function": {"name": "f", "arguments": "{}"}},
        {"custom": {"name": "g", "input": "x"}},
    ]
    turns = [{"role": "assistant", "tool_calls": calls}, {"role": "tool", "content": {"mg": 5}}]
    assert read_messages(turns) == (
        Message("assistant", "", (ToolCall("f", "{}"), ToolCall("g", "x"))),
        Message("tool", '{"mg": 5}'),
    )


@pytest.mark.parametrize(
    "answer",
    [
        "<think>x</think>y",
        [{"type": "thinking", "thinking": "x"}, {"type": "text", "text": "y"}],
        {"role": "assistant", "content": "y", "reasoning_content": "x"},
        {"type": "text", "text": "x</think>y"},
    ],
)
def test_an_answer_may_be_a_string_parts_or_a_message(answer):
    assert read_answer(answer) == Choice("y", "x")


def test_a_number_is_an_answer_and_null_is_none():
    assert (read_answer(4), read_answer(None)) == (Choice("4"), Choice())


@pytest.mark.parametrize(
    ("written", "text", "reasoning"),
    [
        ("\n <think>\nx\n</think>\n\ny", "y", "x"),
        ("<think>never closed", "", "never closed"),
        ("<think></think>y", "y", ""),
        ("<think>a</think> <think>b</think>y", "y", "a\n\nb"),
        ("y\n<think>x</think>\nz", "y\nz", "x"),
        ("<think>a `</think>` b</think>y", "y", "a `</think>` b"),
        ("```\ncode\n```</think>y", "y", "```\ncode\n```"),
        ("<think>x</think>Close it with </think> then.", "Close it with </think> then.", "x"),
    ],
)
def test_thoughts_are_split_off(written, text, reasoning):
    assert read_answer(written) == Choice(text, reasoning)


@pytest.mark.parametrize(
    "text",
    [
        "Split on `</think>` and keep the rest.",
        "Like so:\n```xml\n<think>\nplan\n</think>\n```\nDone.",
        "Like so:\n```python\nparts = reply.split(</think>",
        'Call text.split("</think>") first.',
        "It reasons between <think> and </think> and then answers.",
        "The thought ends at the </think> tag.",
        "  Leading space stays. ",
    ],
)
def test_talk_about_the_tags_is_left_alone(text):
    assert read_answer(text) == Choice(text)
