"""Turns a capture into a transcript: decompresses, parses and checks for completeness."""

from msgspec.structs import replace

from evalgap.ingest.wire import anthropic, chat, content, responses
from evalgap.ingest.wire.accumulator import ResponseReader
from evalgap.ingest.wire.body import Body, decompress, events, is_stream
from evalgap.ingest.wire.json import Object, parse_json
from evalgap.records import Api, Capture, Choice, Message, Transcript, Unreadable
from evalgap.records.capture import prompt_was_filtered
from evalgap.settings import Limits

# Each one costs time however short it is, and a million fit in a small request.
_MAX_MESSAGES = 20_000
_TURNS = ("messages", "input")


def assemble(capture: Capture, limits: Limits) -> Transcript:
    """Return a capture's transcript. Any problem with the response is in its `error`.

    Raises only Unreadable: `too_large`, `too_deep` or `unreadable` for a bad request, or `rejected`
    if the upstream refused that request too.
    """
    try:
        request, size = _read_request(capture, limits)
    except Unreadable:
        if _is_rejection(capture.status):
            raise Unreadable("rejected") from None
        raise
    messages, reader = _begin(capture.api, request)
    error = _read_response(capture, reader, limits.capture - size, limits.json_depth)
    input_tokens, output_tokens = reader.tokens()
    transcript = Transcript(
        messages=messages,
        choices=_mark_cuts(reader.choices(), request, output_tokens),
        error=error,
        # Azure picks the model by the path, whatever the request names.
        model=content.short_name(capture.path_model or request.get("model")),
        model_version=content.short_name(reader.model),
        response_id=content.short_name(reader.id),
        decoding=content.decoding(request),
        input_tokens=input_tokens,
        output_tokens=output_tokens,
        user=content.user_key(request, capture.user),
        conversation=content.conversation_key(request, capture.conversation),
    )
    # The provider has not checked that a rejected request may read the turns that it names.
    if isinstance(reader, responses.ResponsesReader) and not error.startswith("http_"):
        return responses.add_held_context(transcript, request, size, reader)
    return transcript


def _read_request(capture: Capture, limits: Limits) -> tuple[Object, int]:
    """Return the parsed request, and its size in bytes."""
    sent = decompress(capture.request, capture.request_encoding, limits.capture)
    request = None if sent.damage else _parse_object(sent.data, limits.json_depth)
    if request is None:
        raise Unreadable("unreadable")
    if any(len(v) > _MAX_MESSAGES for k in _TURNS if isinstance(v := request.get(k), list)):
        raise Unreadable("too_large")
    return request, len(sent.data)


def _is_rejection(status: int) -> bool:
    return bool(status) and not 200 <= status < 300


def _mark_cuts(
    choices: tuple[Choice, ...], request: Object, output_tokens: int | None
) -> tuple[Choice, ...]:
    """Set `cut` on the answers that a stop sequence or the token limit may have ended.

    A stop sequence is reported as a natural end, and some servers report the token limit so too.
    """
    limit = content.decoding(request).get("max_tokens")
    at_limit = isinstance(limit, int) and 0 < limit * len(choices) <= (output_tokens or 0)
    if not (at_limit or content.may_stop_early(request)):
        return choices
    return tuple(
        replace(choice, cut=choice.finish_reason in ("stop", "other", "")) for choice in choices
    )


def _begin(api: Api, request: Object) -> tuple[tuple[Message, ...], ResponseReader]:
    match api:
        case "chat":
            return chat.read_prompt(request), chat.ChatReader(request)
        case "completions":
            return chat.read_completions_prompt(request), chat.CompletionsReader(request)
        case "responses":
            return responses.read_prompt(request), responses.ResponsesReader()
        case "messages":
            return anthropic.read_prompt(request), anthropic.MessagesReader()


def _read_response(capture: Capture, reader: ResponseReader, max_size: int, max_depth: int) -> str:
    """Feed the response to the reader. Return why the answer is incomplete, or ""."""
    if _is_rejection(capture.status):
        if not _was_filtered(capture, max_size):
            return f"http_{capture.status}"
        reader.partials[0].finish_reason = "content_filter"
        return ""
    body = decompress(capture.response, capture.response_encoding, max_size)
    streamed = is_stream(body.data, capture.content_type)
    if streamed:
        _read_stream(body.data, reader, max_depth)
    elif (document := _parse_object(body.data, max_depth)) is not None:
        reader.read_body(document)
        if _is_error(document):
            reader.fail("stream_error")
    return reader.error or _why_incomplete(capture, body, streamed, reader.finished)


def _was_filtered(capture: Capture, max_size: int) -> bool:
    try:
        body = decompress(capture.response, capture.response_encoding, max_size)
    except Unreadable:
        return False
    return prompt_was_filtered(capture.status, body.data)


def _read_stream(body: bytes, reader: ResponseReader, max_depth: int) -> None:
    done = False
    for name, data, closed in events(body):
        if done := data == b"[DONE]":
            break
        if name == b"error":
            reader.fail("stream_error")
        if not data.startswith(b"{"):
            continue  # Gateways send words such as `ping` to keep the line open.
        if (event := _parse_object(data, max_depth)) is not None:
            event.setdefault("type", name.decode(errors="replace"))
            reader.read_event(event)
            if _is_error(event):
                reader.fail("stream_error")
        elif closed:
            # The lost event may have held the very words that a judge would look for.
            reader.fail("unreadable_response")
    reader.end_stream(done)


def _why_incomplete(capture: Capture, body: Body, streamed: bool, finished: bool) -> str:
    if body.damage == "corrupt":
        return "unreadable_response"
    if capture.ending != "complete":
        # SDKs hang up right after the last event, often before the upstream has closed.
        return "" if finished else capture.ending
    if body.damage == "truncated" or (streamed and not finished):
        return "truncated"
    return "" if finished else "unreadable_response"


def _parse_object(data: bytes, max_depth: int) -> Object | None:
    try:
        value = parse_json(data, max_depth)
    except ValueError:
        return None
    return value if isinstance(value, dict) else None


def _is_error(document: Object) -> bool:
    kinds = (document.get("type"), document.get("object"))
    return bool(document.get("error")) or "error" in kinds or "response.error" in kinds
