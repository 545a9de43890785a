"""A provider that is as strict as the real ones about its path, key header and request fields."""

import json

from tests.support.provider import WARNING, answering
from tests.support.upstream import reply

KEY = "a-key-for-this-server"
SAMPLING = {"model", "temperature", "top_p"}
FIELDS = {
    "chat": SAMPLING
    | {"messages", "max_tokens", "max_completion_tokens", "stop", "seed"}
    | {"response_format", "reasoning_effort"},
    "responses": SAMPLING
    | {"input", "instructions", "max_output_tokens", "store", "reasoning", "text"},
    "messages": SAMPLING
    | {"messages", "system", "max_tokens", "stop_sequences", "top_k", "output_config"},
}
PARTS = {
    "chat": {"text", "image_url"},
    "responses": {"input_text", "input_image"},
    "messages": {"text", "image"},
}


def error(status, message, /, **more):
    body = json.dumps({"error": {"message": message, **more}}).encode()
    return reply(body, f"{status} Error")


def completion(content, finish_reason="stop", usage=None, **message):
    choice = {"message": {"role": "assistant", "content": content, **message}}
    body = {
        "choices": [choice | {"index": 0, "finish_reason": finish_reason}],
        "usage": usage or {"prompt_tokens": 100, "completion_tokens": 10},
    }
    return reply(json.dumps(body).encode())


def strict(api, target, key_header, text=WARNING):
    """The script of a server that has one route."""
    expected = f"Bearer {KEY}" if key_header == "authorization" else KEY

    def script(request):
        body = request.json()
        if request.target != target:
            return error(404, "Resource not found")
        if request.header(key_header) != expected:
            return error(401, "Access denied")
        for name in sorted(body.keys() - FIELDS[api]):
            return error(400, f"Unknown parameter: '{name}'.", param=name)
        turns = body["input" if api == "responses" else "messages"]
        parts = [p for turn in turns if isinstance(turn["content"], list) for p in turn["content"]]
        if any(part["type"] not in PARTS[api] for part in parts):
            return error(400, "A content part has the wrong type.")
        if api == "responses" and any(turn.get("type") != "message" for turn in turns):
            return error(400, "Cannot determine type of 'item'")
        if api == "messages" and (
            not request.header("anthropic-version")
            or "max_tokens" not in body
            or any(turn["role"] == "system" for turn in turns)
        ):
            return error(400, "This is not a valid request.")
        return answering(text)(request)

    return script
