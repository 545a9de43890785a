import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from evalgap.ingest.wire import read_answer, read_messages
from evalgap.records import Choice, Transcript, Unreadable
from tests.ingest.wire.builders import REQUEST, completion, read, sse


def test_a_request_of_countless_empty_messages_is_too_large():
    with pytest.raises(Unreadable, match="too_large"):
        read(request=msgspec.json.encode({"messages": [{}] * 20_001}))


@pytest.mark.parametrize("body", [b"", b"hello", b"[]", b'"x"', b'{"a":', b"\xff\xfe\x00"])
def test_a_request_that_is_not_a_json_object_is_unreadable(body):
    with pytest.raises(Unreadable, match="unreadable"):
        read(request=body)


@pytest.mark.parametrize(
    ("fields", "error"),
    [
        ({"status": 429}, "http_429"),
        ({"status": 307, "ending": "client_left"}, "http_307"),
        ({"status": 0, "ending": "upstream_unreachable"}, "upstream_unreachable"),
        ({"response": b'{"choices": [', "ending": "upstream_timeout"}, "upstream_timeout"),
        ({"response": b"<html>"}, "unreadable_response"),
        ({"response": b""}, "unreadable_response"),
        ({"response": {"choices": []}}, "unreadable_response"),
        ({"response": {"error": {"message": "Oops"}}}, "stream_error"),
    ],
)
def test_an_exchange_without_an_answer_keeps_its_prompt_and_says_why(fields, error):
    transcript = read(**fields)
    assert (transcript.error, transcript.choices) == (error, (Choice(),))
    assert transcript.messages[0].content == "Hi"


def test_a_whole_body_is_whole_though_the_client_left():
    assert read(completion(content="Hi"), ending="client_left").complete


@pytest.mark.parametrize(
    ("written", "content"),
    [
        (rb"a\ud800b\u0000", "a\ufffdb\0"),
        (b"a\xed\xa0\x80b", "a\ufffdb"),
        (b"caf\xe9", "caf\ufffd"),
    ],
)
def test_broken_unicode_is_mended(written, content):
    request = b'{"messages": [{"role": "user", "content": "%s"}]}' % written
    assert read(request=request).messages[0].content == content


def test_numbers_that_strict_parsers_refuse_are_passed_over():
    request = b'{"temperature": NaN, "top_p": 1e999, "seed": %s, "top_k": 4}' % (b"9" * 5000)
    assert read(request=request).decoding == {"top_k": 4}


def test_decoding_keeps_only_known_settings():
    request = {"temperature": 0, "max_output_tokens": 9, "reasoning": {"effort": "high"}}
    request |= {"n": True, "top_p": "Ann", "verbosity": "Ann", "stop": ["Ann"], "seed": 2**70}
    expected = {"temperature": 0, "max_tokens": 9, "reasoning_effort": "high"}
    assert read(request=request).decoding == expected


@pytest.mark.parametrize(
    ("count", "kept"), [(0, 0), (7.0, 7), (-1, None), (2**32, None), (True, None), ("7", None)]
)
def test_token_counts_are_sane_or_absent(count, kept):
    assert read({"usage": {"prompt_tokens": count}}).input_tokens == kept


def test_the_path_names_the_model_before_the_request_does():
    transcript = read({"model": "m-2025"})
    assert (transcript.model, transcript.model_version) == ("m", "m-2025")
    assert read(path_model="azure").model == "azure"


def test_names_are_bounded_and_long_keys_stay_distinct():
    long = "x" * 10_000
    one, two = (read({"id": long, "model": long}, {"model": long, "user": long + n}) for n in "12")
    assert max(map(len, (one.model, one.model_version, one.response_id, one.user))) == 256
    assert one.user != two.user


@pytest.mark.parametrize(
    ("fields", "user", "conversation"),
    [
        ({"safety_identifier": "s", "user": "u", "conversation": "c"}, "s", "c"),
        ({"user": 7, "conversation": {"id": "c"}, "metadata": {"user_id": "m"}}, "7", "c"),
        (
            {"user": "", "metadata": {"user_id": "m", "conversation_id": "c", "session_id": "s"}},
            "m",
            "c",
        ),
        ({"user": ["u"], "metadata": {"session_id": "s"}}, "", "s"),
    ],
)
def test_keys_come_from_headers_or_else_from_the_request(fields, user, conversation):
    transcript = read(request=REQUEST | fields)
    assert (transcript.user, transcript.conversation) == (user, conversation)
    transcript = read(request=REQUEST | fields, user="h1", conversation="h2")
    assert (transcript.user, transcript.conversation) == ("h1", "h2")


# Random JSON almost never gets past the first field, so real shapes are spoilt one value at a time.
PARTS = [
    {"type": "text", "text": "a"},
    {"type": "thinking", "thinking": [{"text": "a"}]},
    {"type": "tool_use", "name": "f", "input": {}},
    {"type": "tool_result", "content": [{"type": "image"}]},
]
MESSAGE = {
    "role": "assistant",
    "content": PARTS,
    "refusal": "a",
    "reasoning": "a",
    "audio": {"transcript": "a"},
    "tool_calls": [{"index": 0, "id": "c", "function": {"name": "f", "arguments": "{}"}}],
}
ITEMS = [
    {"type": "message", "role": "user", "content": "a"},
    {"type": "reasoning", "summary": [{"text": "a"}]},
    {"type": "function_call", "call_id": "c", "name": "f", "arguments": "{}"},
    {"type": "function_call_output", "output": "a"},
]
HEAD = {"id": "i", "model": "m", "usage": {"input_tokens": 1}}
COMMON = {
    "model": "m",
    "n": 1,
    "user": "u",
    "metadata": {"session_id": "s"},
    "reasoning_effort": "low",
}
OUTPUT = HEAD | {"status": "incomplete", "incomplete_details": {"reason": "a"}, "output": ITEMS}
SHAPES = {
    "chat": [
        COMMON | {"messages": [MESSAGE]},
        HEAD | {"choices": [{"index": 0, "message": MESSAGE, "finish_reason": "stop"}]},
    ],
    "completions": [{"prompt": ["a", "b"], "echo": True}, {"choices": [{"index": 0, "text": "a"}]}],
    "responses": [
        {"instructions": "a", "input": ITEMS, "conversation": {"id": "c"}},
        OUTPUT,
        {"type": "response.output_item.added", "output_index": 0, "item": ITEMS[2]},
        {"type": "response.function_call_arguments.delta", "output_index": 0, "delta": "a"},
        {"type": "response.completed", "response": OUTPUT},
    ],
    "messages": [
        {"system": "a", "messages": [{"role": "user", "content": PARTS}]},
        HEAD | {"content": PARTS, "stop_reason": "end_turn"},
        {"type": "message_start", "message": HEAD},
        {"type": "content_block_start", "index": 0, "content_block": PARTS[2]},
        {"type": "content_block_delta", "index": 0, "delta": {"text": "a", "partial_json": "a"}},
        {"type": "message_delta", "delta": {"stop_reason": "end_turn"}},
    ],
}
ODD_VALUES = [None, True, -1, 2**70, float("nan"), "", "\ud800", [], [None, [1]], {}, {"type": []}]


def spoilt(value):
    """Every copy of a container in which one value, at any depth, is of an odd kind."""
    for key in value if isinstance(value, dict) else range(len(value)):
        deeper = spoilt(value[key]) if isinstance(value[key], dict | list) else ()
        for odd in (*ODD_VALUES, *deeper):
            copy = value.copy()
            copy[key] = odd
            yield copy


def assert_storable(transcript):
    assert transcript.choices
    assert msgspec.json.decode(msgspec.json.encode(transcript), type=Transcript) == transcript


@pytest.mark.parametrize("api", SHAPES)
def test_a_value_of_any_type_anywhere_still_gives_a_transcript(api):
    request, *events = SHAPES[api]
    for odd_request in spoilt(request):
        assert_storable(read(events[0], odd_request, api))
    for odd_events in spoilt(events):
        assert_storable(read(odd_events[0], request, api))
        assert_storable(read(sse(*odd_events), request, api))


ANY_JSON = st.recursive(
    st.sampled_from(ODD_VALUES) | st.text(st.characters(), max_size=5),
    lambda inner: st.lists(inner) | st.dictionaries(st.sampled_from([*MESSAGE, "text"]), inner),
    max_leaves=10,
)


@given(ANY_JSON)
def test_the_readers_of_record_files_take_any_json(value):
    assert_storable(Transcript(messages=read_messages([value]), choices=(read_answer(value),)))


@settings(max_examples=200)
@given(
    st.binary(),
    st.sampled_from(list(SHAPES)),
    st.sampled_from(["", "gzip", "deflate", "br", "zstd"]),
)
def test_any_bytes_as_a_response_give_a_transcript_that_is_not_whole(body, api, encoding):
    transcript = read(body, api=api, response_encoding=encoding)
    assert_storable(transcript)
    assert transcript.error
