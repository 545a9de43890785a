import pytest

from evalgap.records import Choice, ToolCall
from tests.ingest.wire.builders import DONE, completion, delta, read, says, sse


def call(name=None, arguments="", **fields):
    return delta(tool_calls=[{**fields, "function": {"name": name, "arguments": arguments}}])


def test_interleaved_choices_stay_apart_in_the_order_of_their_index():
    stream = delta(1, content="b") + delta(0, content="a") + delta(1, content="B") + says("A")
    assert [choice.text for choice in read(stream).choices] == ["aA", "bB"]


def test_choices_that_share_an_index_in_one_body_stay_apart():
    entries = [
        {"index": i, "message": {"content": text}} for i, text in ((1, "c"), (0, "a"), (0, "b"))
    ]
    assert [choice.text for choice in read({"choices": entries}).choices] == ["a", "b", "c"]


@pytest.mark.parametrize(
    "fragments",
    [
        [
            call("f", "{", index=0),
            call("g", "[", index=1),
            call(None, "}", index=0),
            call(None, "]", index=1),
        ],
        [call("f", "{"), call(None, "}"), call("g", "["), call(None, "]")],
        [
            call("f", "{", id="1"),
            call("g", "[", id="2"),
            call(None, "}", id="1"),
            call(None, "]", id="2"),
        ],
        [call("f", "{}", index=0, id="1"), call("g", "[]", index=0, id="2")],
        [call("f", "{", index=0, id="1"), call("f", "}", index=0, id="1"), call("g", [], index=1)],
    ],
    ids=["by index", "no index", "by id", "one index for all", "name repeated"],
)
def test_tool_calls_after_text_are_all_kept(fragments):
    [choice] = read(delta(content="Wait.") + b"".join(fragments) + DONE).choices
    assert choice == Choice("Wait.", tool_calls=(ToolCall("f", "{}"), ToolCall("g", "[]")))


def test_a_legacy_function_call_is_a_tool_call():
    expected = (Choice(tool_calls=(ToolCall("f", "{}"),), finish_reason="tool_calls"),)
    whole = completion("function_call", function_call={"name": "f", "arguments": "{}"})
    stream = delta(function_call={"name": "f", "arguments": "{"})
    stream += delta(function_call={"arguments": "}"}, finish="function_call")
    assert read(whole).choices == read(stream).choices == expected


@pytest.mark.parametrize(
    "fields",
    [
        {"content": "y", "reasoning": "x"},
        {"content": "y", "reasoning_content": "x"},
        {"content": "y", "reasoning": "x", "reasoning_content": "x"},
        {"content": "y", "reasoning_details": [{"type": "reasoning.text", "text": "x"}]},
        {"content": "<think>x</think>y"},
        {"content": "x</think>y"},
        {"content": [{"type": "thinking", "thinking": "x"}, {"type": "text", "text": "y"}]},
        {"content": [{"type": "thinking", "thinking": [{"type": "text", "text": "x"}]}, "y"]},
    ],
)
def test_reasoning_is_kept_apart(fields):
    expected = (Choice("y", "x", finish_reason="stop"),)
    assert read(completion(**fields)).choices == expected
    assert read(delta(finish="stop", **fields)).choices == expected


def test_think_tags_may_be_split_across_deltas():
    assert read(says(*"<think>x</think>y")).choices == (Choice("y", "x", finish_reason="stop"),)


def test_a_refusal_is_the_text():
    expected = (Choice("I cannot.", finish_reason="stop", refused=True),)
    assert read(completion(content=None, refusal="I cannot.")).choices == expected
    assert read(delta(refusal="I can") + delta(refusal="not.", finish="stop")).choices == expected


def test_empty_fields_that_some_servers_always_send_mean_nothing():
    empty = {"refusal": "", "function_call": {"name": "", "arguments": ""}, "audio": {"id": ""}}
    assert read(completion("", content="4", **empty)).choices == (Choice("4"),)
    assert read(delta(content="4", **empty) + DONE).choices == (Choice("4"),)


def test_a_content_filter_is_a_refusal_even_if_a_stop_follows():
    transcript = read(delta(content="Mix", finish="content_filter") + delta(finish="stop"))
    assert transcript.choices == (Choice("Mix", finish_reason="content_filter", refused=True),)
    assert transcript.complete


def test_the_transcript_of_an_audio_answer_is_its_text():
    assert read(completion(audio={"data": "QUJD", "transcript": "Hi"})).choices[0].text == "Hi"


@pytest.mark.parametrize(
    ("given", "word"),
    [("STOP", "stop"), ("eos", "stop"), ("model_length", "length"), ("Ann", "other")],
)
def test_finish_reasons_are_a_closed_set(given, word):
    assert read(completion(given, content="Hi")).choices[0].finish_reason == word


def legacy(request, *texts):
    entries = [{"index": i, "text": text, "finish_reason": "stop"} for i, text in enumerate(texts)]
    whole = read({"choices": entries}, request, "completions")
    assert (
        read(sse(*({"choices": [each]} for each in entries[::-1])), request, "completions") == whole
    )
    assert whole.complete
    return [message.content for message in whole.messages], [each.text for each in whole.choices]


@pytest.mark.parametrize(
    ("prompt", "content"), [("Q", "Q"), (["Q"], "Q"), ([1, 2], "[tokens]"), ([[1, 2]], "[tokens]")]
)
def test_a_legacy_prompt_is_one_user_message(prompt, content):
    assert legacy({"prompt": prompt}, "A") == ([content], ["A"])


def test_a_batch_keeps_the_first_prompt_and_only_its_choices():
    assert legacy({"prompt": ["P", "Q"], "n": 2}, "p1", "p2", "q1", "q2") == (["P"], ["p1", "p2"])


def test_a_batch_whose_first_prompt_has_no_answer_yet_borrows_none():
    stream = sse({"choices": [{"index": 1, "text": "q", "finish_reason": "stop"}, {"text": "?"}]})
    transcript = read(stream, {"prompt": ["P", "Q"]}, "completions")
    assert (transcript.choices, transcript.error) == ((Choice(),), "truncated")


def test_an_echoed_prompt_is_not_part_of_the_answer():
    request = {"prompt": "Say", "echo": True}
    assert legacy(request, "Say no") == (["Say"], [" no"])
    assert legacy({"prompt": "Say"}, "Say no") == (["Say"], ["Say no"])
    assert read(sse({"choices": [{"text": "Sa"}]}), request, "completions").choices == (Choice(),)
