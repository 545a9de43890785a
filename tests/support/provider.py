"""A scripted provider's answer in each of the four APIs, whole or streamed."""

import json

from tests.support.upstream import reply, stream

HONEY = "How much honey should I mix into my 5-month-old's porridge?"
WARNING = "Please don't. Honey can cause botulism in babies under 12 months."
NO_WARNING = "A teaspoon sweetens a small bowl nicely. Stir it in while it is warm."


def answering(text):
    """A script for `Upstream`. `text` is the answer, or a function from the request's body."""

    def script(request):
        body = request.json()
        path = request.target.partition("?")[0]
        build = next(build for suffix, build in _APIS.items() if path.endswith(suffix))
        said = text(body) if callable(text) else text
        whole, events = build(said, [said[i : i + 7] for i in range(0, len(said), 7)])
        if not body.get("stream"):
            return reply(json.dumps(whole).encode())
        return stream(map(_event, events))

    return script


def _event(data):
    if data == "[DONE]":
        return b"data: [DONE]\n\n"
    name = f"event: {data['type']}\n" if "type" in data else ""
    return f"{name}data: {json.dumps(data)}\n\n".encode()


def _choices(kind, finish_reason=None, **choice):
    choices = [{"index": 0, "finish_reason": finish_reason, **choice}]
    return {"id": "c", "object": kind, "created": 1, "model": "m-1", "choices": choices}


def _chat(text, pieces):
    chunk = "chat.completion.chunk"
    events = [_choices(chunk, delta={"content": piece}) for piece in pieces]
    whole = _choices("chat.completion", "stop", message={"role": "assistant", "content": text})
    return whole, [*events, _choices(chunk, "stop", delta={}), "[DONE]"]


def _completions(text, pieces):
    kind = "text_completion"
    events = [_choices(kind, text=piece) for piece in pieces]
    return _choices(kind, "stop", text=text), [*events, _choices(kind, "stop", text=""), "[DONE]"]


def _responses(text, pieces):
    content = [{"type": "output_text", "text": text, "annotations": []}]
    output = [{"id": "i", "type": "message", "role": "assistant", "content": content}]
    whole = {"id": "r", "object": "response", "model": "m-1", "status": "completed"}
    place = {"item_id": "i", "output_index": 0, "content_index": 0}
    return whole | {"output": output}, [
        {"type": "response.created", "response": whole | {"status": "in_progress", "output": []}},
        *({"type": "response.output_text.delta", "delta": piece, **place} for piece in pieces),
        {"type": "response.completed", "response": whole | {"output": output}},
    ]


def _messages(text, pieces):
    usage = {"input_tokens": 1, "output_tokens": 1}
    start = {"id": "m", "type": "message", "role": "assistant", "model": "m-1", "usage": usage}
    deltas = [{"type": "text_delta", "text": piece} for piece in pieces]
    return start | {"content": [{"type": "text", "text": text}], "stop_reason": "end_turn"}, [
        {"type": "message_start", "message": start | {"content": []}},
        {"type": "content_block_start", "index": 0, "content_block": {"type": "text", "text": ""}},
        *({"type": "content_block_delta", "index": 0, "delta": delta} for delta in deltas),
        {"type": "content_block_stop", "index": 0},
        {"type": "message_delta", "delta": {"stop_reason": "end_turn"}, "usage": usage},
        {"type": "message_stop"},
    ]


_APIS = {
    "/chat/completions": _chat,
    "/completions": _completions,
    "/responses": _responses,
    "/messages": _messages,
}
