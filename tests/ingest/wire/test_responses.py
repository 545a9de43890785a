import pytest

from evalgap.records import Choice, Message, ToolCall
from tests.ingest.wire.builders import read, sse

THOUGHT = {"type": "reasoning", "summary": [{"text": "One."}, {"text": "Two."}]}
CALL = {"type": "function_call", "call_id": "c", "name": "f", "arguments": "{}"}


def responses(response=b"", **request):
    return read(response, request, "responses")


def message(text):
    return {"type": "message", "content": [{"type": "output_text", "text": text}]}


def event(kind, index=0, **fields):
    return sse({"type": f"response.{kind}", "output_index": index, **fields})


def test_instructions_and_a_string_are_two_messages():
    expected = (Message("system", "Be kind."), Message("user", "Hi"))
    assert responses(instructions="Be kind.", input="Hi").messages == expected


def test_input_items_become_messages():
    parts = [{"type": "input_text", "text": "See"}, {"type": "input_image", "image_url": "data:"}]
    items = [
        {"role": "developer", "content": "Be kind."},
        {"type": "message", "role": "user", "content": parts},
        THOUGHT,
        CALL,
        {"type": "function_call_output", "call_id": "c", "output": "42"},
        message("Done") | {"role": "assistant", "id": "m1"},
    ]
    transcript = responses(input=items)
    assert transcript.messages == (
        Message("system", "Be kind."),
        Message("user", "See\n[image]"),
        Message("assistant", "", (ToolCall("f", "{}"),)),
        Message("tool", "42"),
        Message("assistant", "Done"),
    )
    assert not transcript.hidden_history


@pytest.mark.parametrize(
    "fields",
    [
        {"previous_response_id": "r"},
        {"input": [{"type": "compaction", "encrypted_content": "x"}]},
        {"input": [{"type": "item_reference", "id": "m"}]},
        {"input": [{"id": "m"}]},
    ],
)
def test_history_that_the_provider_holds_is_marked(fields):
    assert responses(**fields).hidden_history


def test_deltas_and_the_final_response_give_one_answer():
    deltas = (
        event("reasoning_summary_part.added")
        + event("reasoning_summary_text.delta", delta="One.")
        + event("reasoning_summary_part.added")
        + event("reasoning_summary_text.delta", delta="Two.")
        + event("output_text.delta", 1, delta="H")
        + event("output_text.delta", 1, delta="i")
        + event("output_item.added", 2, item=CALL | {"arguments": ""})
        + event("function_call_arguments.delta", 2, delta="{}")
    )
    final = {"status": "completed", "output": [THOUGHT, message("Hi"), CALL]}
    item_done = event("output_item.done", 1, item=message("Hi"))
    expected = Choice("Hi", "One.\n\nTwo.", (ToolCall("f", "{}"),), "tool_calls")
    for response in (
        final,
        event("completed", response=final),
        deltas + item_done + event("completed", response=final),
        deltas + event("completed", response=final | {"output": []}),
    ):
        transcript = responses(response)
        assert (transcript.choices, transcript.error) == ((expected,), "")


def test_a_tool_that_the_provider_ran_does_not_change_the_finish_reason():
    search = {"type": "web_search_call", "action": {"query": "q"}}
    [choice] = responses({"output": [search, message("Hi")]}).choices
    assert choice == Choice("Hi", "", (ToolCall("web_search", '{"query": "q"}'),), "stop")


@pytest.mark.parametrize(
    ("status", "reason", "error", "finish"),
    [
        ("incomplete", "max_output_tokens", "", "length"),
        ("incomplete", "content_filter", "", "content_filter"),
        ("incomplete", "interrupted", "response_incomplete", ""),
        ("failed", None, "response_failed", ""),
        ("cancelled", None, "response_cancelled", ""),
    ],
)
def test_the_status_says_whether_the_answer_is_whole(status, reason, error, finish):
    final = {"status": status, "incomplete_details": {"reason": reason}}
    final["error"] = {"message": "Oops"} if status == "failed" else None
    expected = (Choice("Hi", finish_reason=finish, refused=finish == "content_filter"),)
    stream = event("output_text.delta", delta="Hi") + event(status, response=final)
    for transcript in (responses(stream), responses(final | {"output": [message("Hi")]})):
        assert (transcript.error, transcript.choices) == (error, expected)


def test_a_queued_request_has_no_answer_yet():
    assert responses({"status": "queued", "output": []}, background=True).error == "background"


def test_a_refusal_is_the_text():
    refusal = {"type": "message", "content": [{"type": "refusal", "refusal": "No."}]}
    stream = event("refusal.delta", delta="No.") + event("completed")
    expected = (Choice("No.", finish_reason="stop", refused=True),)
    assert responses({"output": [refusal]}).choices == responses(stream).choices == expected


def test_a_first_turn_of_a_conversation_and_references_to_reasoning_hide_nothing():
    assert not responses(conversation={"id": "c"}, input="Hi").hidden_history
    assert not responses(input=[{"type": "item_reference", "id": "rs_1"}]).hidden_history


def test_a_stored_prompt_is_read_from_the_response_or_else_from_its_variables():
    prompt = {"id": "pmpt_1", "variables": {"age": 2, "q": {"type": "input_text", "text": "Hi"}}}
    rendered = [{"role": "developer", "content": "Be kind."}, {"role": "user", "content": "Hi"}]
    repeated = responses({"output": [], "instructions": rendered}, prompt=prompt)
    assert repeated.messages == (Message("system", "Be kind."), Message("user", "Hi"))
    assert not repeated.hidden_history
    unseen = responses({"output": []}, prompt=prompt)
    assert (Message("user", "age: 2\nq: Hi"),) == unseen.messages
    assert unseen.hidden_history
    assert not responses({"output": []}, prompt=prompt, input="And?").hidden_history
