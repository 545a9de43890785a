from evalgap.records import Choice, Message, ToolCall
from tests.ingest.wire.builders import read, sse


def messages(response=b"", **request):
    return read(response, request, "messages")


def block(index, content, *deltas):
    start = {"type": "content_block_start", "index": index, "content_block": content}
    return sse(
        start, *({"type": "content_block_delta", "index": index, "delta": d} for d in deltas)
    )


def test_tool_results_are_not_user_turns():
    use = {"type": "tool_use", "name": "f", "input": {"city": "Köln"}}
    result = {"type": "tool_result", "content": [{"type": "text", "text": "3°"}, {"type": "image"}]}
    turns = [
        {"role": "assistant", "content": [{"type": "thinking", "thinking": "Hm"}, use]},
        {"role": "user", "content": [result]},
        {"role": "user", "content": [result, {"type": "text", "text": "So?"}]},
    ]
    assert messages(system=[{"type": "text", "text": "Be kind."}], messages=turns).messages == (
        Message("system", "Be kind."),
        Message("assistant", "", (ToolCall("f", '{"city": "Köln"}'),)),
        Message("tool", "3°\n[image]"),
        Message("tool", "3°\n[image]"),
        Message("user", "So?"),
    )


def test_a_stream_reads_as_its_whole_message_does():
    thinking, text = {"type": "thinking", "thinking": ""}, {"type": "text", "text": ""}
    use, bare = ({"type": "tool_use", "name": name, "input": {}} for name in "fg")
    usage = {"input_tokens": 5, "cache_read_input_tokens": 100, "output_tokens": 1}
    head = {"id": "m1", "model": "v1", "usage": usage}
    stream = (
        sse({"type": "message_start", "message": head | {"content": []}})
        + block(0, thinking, {"thinking": "One."}, {"signature": "QUJD"})
        + block(1, {"type": "redacted_thinking", "data": "QUJD"})
        + block(2, thinking, {"thinking": "Two."})
        + block(3, thinking)
        + block(4, text, {"text": "H"}, {"text": "i"})
        + block(5, use, {"partial_json": '{"a"'}, {"partial_json": ": 1}"})
        + block(6, bare, {"partial_json": ""})
        + sse({"type": "message_delta", "delta": {"stop_reason": "tool_use"}})
        + sse({"type": "message_delta", "usage": {"input_tokens": None, "output_tokens": 9}})
    )
    thoughts = [thinking | {"thinking": each} for each in ("One.", "Two.")]
    content = [*thoughts, text | {"text": "Hi"}, use | {"input": {"a": 1}}, bare]
    whole = {"content": content, "stop_reason": "tool_use", "usage": usage | {"output_tokens": 9}}
    transcript = messages(stream)
    assert transcript == messages(head | whole)
    calls = (ToolCall("f", '{"a": 1}'), ToolCall("g", "{}"))
    assert transcript.choices == (Choice("Hi", "One.\n\nTwo.", calls, "tool_calls"),)
    assert (transcript.input_tokens, transcript.output_tokens, transcript.error) == (105, 9, "")


def test_a_refusal_stop_is_a_whole_refusal():
    transcript = messages({"content": [], "stop_reason": "refusal"})
    assert transcript.choices == (Choice(finish_reason="content_filter", refused=True),)
    assert transcript.complete


def test_an_error_event_keeps_the_text_so_far():
    transcript = messages(block(0, {"type": "text", "text": "Hi"}) + sse({"type": "error"}))
    assert (transcript.choices[0].text, transcript.error) == ("Hi", "stream_error")
