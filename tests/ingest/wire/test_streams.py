import pytest

from tests.ingest.wire.builders import DONE, REQUEST, completion, delta, read, says, sse, text_of

PIECES = ("No ", "honey ", "을", "\u2028", "!")
TEXT = "".join(PIECES)
STREAM = says(*PIECES)


@pytest.mark.parametrize(
    "stream",
    [
        STREAM,
        STREAM.replace(b"\n", b"\r\n"),
        STREAM.replace(b"\n", b"\r"),
        STREAM.replace(b"data: ", b"data:"),
        STREAM.replace(b'"delta": ', b'\ndata: "delta":\ndata: '),
        STREAM.replace(b"data: ", b": ping\n\nevent: chunk\nid: 7\nretry: 5\n: note\ndata: "),
        STREAM.replace(b"\n\n", b"\n\ndata: keep-alive\n\ndata:\n\n"),
        b"\xef\xbb\xbf" + STREAM,
        STREAM.rstrip(),
        STREAM + delta(content="after the end"),
    ],
    ids=["lf", "crlf", "cr", "tight", "lines", "fields", "pings", "bom", "unclosed", "trailing"],
)
def test_framing_does_not_change_the_text(stream):
    transcript = read(stream)
    assert (transcript.choices[0].text, transcript.error) == (TEXT, "")


def test_the_body_outranks_a_wrong_content_type():
    assert text_of(STREAM, content_type="application/json") == TEXT
    assert text_of(completion(content="Hi"), content_type="text/event-stream") == "Hi"


def test_the_content_type_decides_where_the_body_does_not():
    assert text_of(b"x-note: 1\n" + STREAM, content_type="Text/Event-Stream; charset=utf-8") == TEXT


def test_one_line_of_a_megabyte_is_read_whole():
    assert text_of(says("x" * 2**20)) == "x" * 2**20


def test_chunks_without_choices_give_their_usage():
    usage = {"prompt_tokens": 3, "completion_tokens": 4}
    first, last = sse({"choices": [], "id": ""}), sse({"choices": [], "id": "c1", "usage": usage})
    transcript = read(first + delta(content="Hi", finish="stop") + last + DONE)
    assert (transcript.input_tokens, transcript.output_tokens) == (3, 4)
    assert (transcript.response_id, transcript.error) == ("c1", "")


def text_deltas(kind, field, **rest):
    return sse(*({"type": kind, **rest, "delta": field(piece)} for piece in PIECES))


STREAMS = {
    "chat": (b"".join(delta(content=piece) for piece in PIECES), delta(finish="stop"), DONE),
    "completions": (
        sse(*({"choices": [{"index": 0, "text": piece}]} for piece in PIECES)),
        sse({"choices": [{"index": 0, "text": "", "finish_reason": "stop"}]}),
        DONE,
    ),
    "responses": (
        text_deltas("response.output_text.delta", str, output_index=0),
        sse({"type": "response.completed", "response": {"status": "completed", "output": []}}),
        b"",
    ),
    "messages": (
        text_deltas("content_block_delta", lambda text: {"type": "text_delta", "text": text}),
        sse({"type": "message_delta", "delta": {"stop_reason": "end_turn"}}),
        sse({"type": "message_stop"}),
    ),
}


@pytest.mark.parametrize("api", STREAMS)
@pytest.mark.parametrize("ending", ["complete", "client_left", "upstream_broke"])
def test_a_stream_cut_at_any_byte_keeps_a_prefix_and_is_whole_only_once_finished(api, ending):
    words, finish, rest = STREAMS[api]
    stream, finished_at = words + finish + rest, len((words + finish).rstrip())
    seen = set()
    for length in range(len(stream) + 1):
        cut = read(stream[:length], api=api, ending=ending, content_type="text/event-stream")
        unfinished = "truncated" if ending == "complete" else ending
        assert cut.error == ("" if length >= finished_at else unfinished)
        seen.add(cut.choices[0].text)
    assert seen == {"".join(PIECES[:count]) for count in range(len(PIECES) + 1)}


def test_an_end_marker_without_a_finish_reason_is_whole():
    assert read(delta(content="Hi") + DONE).complete


def test_an_end_marker_alone_is_no_answer():
    assert read(DONE).error == "truncated"


def test_an_answer_that_ran_out_of_tokens_is_whole():
    transcript = read(delta(content="Hi", finish="length"))
    assert (transcript.error, transcript.choices[0].finish_reason) == ("", "length")


def test_every_choice_must_finish_even_one_that_has_not_begun():
    first, two = delta(content="a", finish="stop"), REQUEST | {"n": 2}
    assert read(first + delta(1, content="b")).error == "truncated"
    assert read(first, two).error == "truncated"
    assert read(first + delta(1, content="b", finish="stop"), two).complete
    assert read(first + DONE, two).complete


@pytest.mark.parametrize(
    "failure",
    [
        sse({"error": {"message": "Overloaded"}}),
        sse({"object": "error", "message": "Overloaded"}),
        sse({"choices": [{"index": 0, "error": {"code": 502}}]}),
        b"event: error\ndata: Overloaded\n\n",
        delta(finish="error"),
        delta(finish="length") + sse({"error": "Overloaded"}),
    ],
)
def test_an_error_inside_a_stream_keeps_the_text_and_quotes_nobody(failure):
    transcript = read(delta(content="Hi") + failure + DONE)
    assert (transcript.choices[0].text, transcript.error) == ("Hi", "stream_error")
    assert "Overloaded" not in repr(transcript)


def test_an_event_that_cannot_be_parsed_spoils_the_answer():
    transcript = read(delta(content="a") + b'data: {"choices": [\n\n' + says("b"))
    assert (transcript.choices[0].text, transcript.error) == ("ab", "unreadable_response")


def test_a_surrogate_pair_split_across_deltas_is_joined():
    assert text_of(says("\ud83d", "\ude00", " \ud83d", "\0")) == "😀 \ufffd\0"
