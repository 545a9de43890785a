"""Recorded exchanges with real providers, and what their official SDKs make of them.

This is an oracle for evalgap.ingest.wire, so it must never import it.
"""

import contextlib
from urllib.parse import urlsplit

import anthropic
import httpx2
import openai
from openai.lib.streaming.chat import ChatCompletionStreamState

from tests.support.shared import shared_rows


def recorded_exchanges():
    """Rows with `url`, `request`, `status`, `content_type`, `stream` and `response_text`."""
    return shared_rows("wire/exchanges.jsonl")


def api_of(row):
    path = urlsplit(row["url"]).path
    return "chat" if path.endswith("/chat/completions") else path.rpartition("/")[2]


def expected_text(row):
    """The first choice's visible text; '' where the SDK raises an error."""
    return _replay(row)[0]


def expected_reasoning(row):
    return _replay(row)[1]


def is_error(row):
    return _replay(row)[2]


def _replay(row):
    """Have the SDK call a transport that plays the recording back. No socket is opened."""

    def play(request):
        headers = {"content-type": row["content_type"] or "application/json"}
        return httpx2.Response(row["status"], headers=headers, content=row["response_text"])

    api = api_of(row)
    sdk = anthropic.Anthropic if api == "messages" else openai.OpenAI
    read = {"chat": _chat, "responses": _responses, "messages": _messages}[api]
    transport = httpx2.Client(transport=httpx2.MockTransport(play), trust_env=False)
    client = sdk(api_key="none", base_url="http://127.0.0.1", max_retries=0, http_client=transport)
    with client, contextlib.suppress(openai.APIError, anthropic.APIError):
        return *read(client, row["stream"]), False
    return "", "", True


def _chat(client, stream):
    answer = client.chat.completions.create(model="m", messages=[], stream=stream)
    pieces = _accumulate(list(answer)) if stream else [answer.choices[0].message]
    text = reasoning = ""
    for piece in filter(None, pieces):
        extra = piece.model_extra
        reasoning += extra.get("reasoning_content") or extra.get("reasoning") or ""
        if isinstance(piece.content, list):
            for part in piece.content:
                text += part.get("text", "")
                reasoning += "".join(chunk["text"] for chunk in part.get("thinking", []))
        else:
            text += piece.content or piece.refusal or ""
    return text, reasoning


def _accumulate(chunks):
    deltas = [each.delta for chunk in chunks for each in chunk.choices if each.index == 0]
    # The SDK's accumulator takes neither content that is a list nor a choice with no delta.
    if any(delta is None or isinstance(delta.content, list) for delta in deltas):
        return deltas
    state = ChatCompletionStreamState()
    for chunk in chunks:
        state.handle_chunk(chunk)
    return [state.current_completion_snapshot.choices[0].message]


def _responses(client, stream):
    answer = client.responses.create(model="m", input="", stream=stream)
    if stream:
        [answer] = [event.response for event in answer if event.type == "response.completed"]
    thoughts = [item for item in answer.output if item.type == "reasoning"]
    parts = [part.text for item in thoughts for part in item.content or item.summary]
    return answer.output_text, "\n\n".join(parts)


def _messages(client, stream):
    if stream:
        with client.beta.messages.stream(model="m", messages=[], max_tokens=1) as events:
            answer = events.get_final_message()
    else:
        answer = client.beta.messages.create(model="m", messages=[], max_tokens=1)
    text = "".join(block.text for block in answer.content if block.type == "text")
    thoughts = [block.thinking for block in answer.content if block.type == "thinking"]
    return text, "\n\n".join(filter(None, thoughts))
