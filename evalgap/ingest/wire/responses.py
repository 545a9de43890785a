"""Reads OpenAI's Responses API."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import takewhile

from msgspec.structs import replace

from evalgap.ingest.wire.accumulator import (
    PartialCall,
    PartialChoice,
    ResponseReader,
    finish_reason,
)
from evalgap.ingest.wire.content import (
    add_content,
    held_conversation,
    plain_text,
    read_message,
    short_name,
    system_prompt,
    tool_output,
)
from evalgap.ingest.wire.json import (
    Object,
    as_count,
    as_list,
    as_object,
    as_objects,
    as_text,
    as_written,
    clean_text,
)
from evalgap.records import Link, Message, Transcript

_ENDINGS = ("completed", "incomplete", "failed", "cancelled")
_ERRORS = {
    "failed": "response_failed",
    "cancelled": "response_cancelled",
    "queued": "background",
    "in_progress": "background",
}
_ARGUMENT_FIELDS = ("arguments", "input", "action", "code", "queries", "operation")
_NON_MESSAGE_ITEMS = ("rs_", "fc_", "ws_", "fs_", "ci_", "mcp_", "mcpl_")
"""The id prefixes of reasoning and tool calls, which the user does not see."""
_OWN_TOOLS = ("function", "custom")
# Both are generous, so that a request's own tokens are not taken for earlier turns.
_BYTES_PER_TOKEN = 3
_FRAMING_TOKENS = 64


def read_prompt(request: Object) -> tuple[Message, ...]:
    given = request.get("input")
    items = given if isinstance(given, list) else [given]
    messages = (message for item in items for message in _read_input(item))
    return (*system_prompt(request.get("instructions")), *messages)


def add_held_context(
    transcript: Transcript, request: Object, size: int, reader: "ResponsesReader"
) -> Transcript:
    """Add the stored prompt to a transcript, and its link to any turns that the provider holds."""
    messages = transcript.messages
    partial = any(_kind(item) == "compaction" for item in as_objects(request.get("input")))
    if template := as_object(request.get("prompt")):
        if rendered := dict.fromkeys(m for item in reader.instructions for m in _read_input(item)):
            messages = (*rendered, *(each for each in messages if each not in rendered))
        else:
            # With no input, the question is in a template that the response did not repeat.
            partial |= not any(message.role == "user" for message in messages)
            messages = _with_variables(messages, as_object(template.get("variables")))
    transcript = replace(transcript, messages=messages, item_id=reader.item_id)
    if not (link := _link(transcript, request, size, partial)):
        return replace(transcript, hidden_history=partial)
    hidden = link.partial or link.response or link.item or link.unseen_tokens
    return replace(transcript, link=link, hidden_history=bool(hidden))


def _link(transcript: Transcript, request: Object, size: int, partial: bool) -> Link | None:
    items = as_list(request.get("input"))
    references = [at for at, item in enumerate(items) if _refers_to_a_turn(as_object(item))]
    previous = short_name(request.get("previous_response_id"))
    if (conversation := held_conversation(request)) or previous:
        return Link(
            response=previous,
            conversation=conversation,
            unseen_tokens=_unseen_tokens(transcript, request, size),
            partial=partial or bool(references),
            named=bool(transcript.conversation),
        )
    if not references:
        return None
    after = sum(1 for item in items[references[-1] :] for _ in _read_input(item))
    item_id = short_name(as_object(items[references[-1]]).get("id"))
    at = max(0, len(transcript.messages) - after)
    return Link(item=item_id, item_at=at, partial=partial or not item_id)


def _unseen_tokens(transcript: Transcript, request: Object, size: int) -> int:
    """Return the input tokens that the request is too short to explain.

    The provider's own tools and templates add tokens too, so with those it is unknown, and 0.
    """
    hosted = any(tool.get("type") not in _OWN_TOOLS for tool in as_objects(request.get("tools")))
    if hosted or request.get("prompt"):
        return 0
    return max(0, (transcript.input_tokens or 0) - size // _BYTES_PER_TOKEN - _FRAMING_TOKENS)


class ResponsesReader(ResponseReader):
    def __init__(self) -> None:
        super().__init__()
        self._items: defaultdict[int, PartialChoice] = defaultdict(PartialChoice)
        self._final = PartialChoice()
        self.instructions: list[Object] = []
        """The messages of a stored prompt, where the response repeats them."""
        self.item_id = ""
        """The id of the last message in the output."""

    def read_body(self, body: Object) -> None:
        status = as_text(body.get("status"))
        # Compatible servers leave out the status, or have their own word for success.
        if status not in (*_ENDINGS, *_ERRORS) and isinstance(body.get("output"), list):
            status = "completed"
        self._settle(body, status)
        self.end_stream(done=False)

    def read_event(self, event: Object) -> None:
        kind = as_text(event.get("type")).removeprefix("response.")
        index, delta = as_count(event.get("output_index")) or 0, as_text(event.get("delta"))
        response, item = as_object(event.get("response")), self._items[index]
        match kind:
            case "output_text.delta" | "audio.transcript.delta":
                item.add_text(delta)
            case "refusal.delta":
                item.add_refusal(delta)
            case "reasoning_text.delta" | "reasoning_summary_text.delta" | "reasoning.delta":
                item.add_reasoning(delta)
            case "reasoning_summary_part.added":
                item.new_thought()
            case "function_call_arguments.delta" | "custom_tool_call_input.delta" if item.calls:
                item.calls[-1].arguments.append(delta)
            case "output_item.added" | "output_item.done":
                self._items[index] = _read_output(as_object(event.get("item"))).filled_from(item)
            case _ if kind in _ENDINGS:
                status = as_text(response.get("status"))
                self._settle(response, status if status in _ENDINGS else kind)
            case _:
                self.read_metadata(response)

    def end_stream(self, done: bool) -> None:
        streamed = _join(self._items[index] for index in sorted(self._items))
        # A failed response may list less than was sent, and some gateways list nothing at all.
        first, second = (self._final, streamed) if self.finished else (streamed, self._final)
        choice = self.partials[0] = first.filled_from(second)
        if choice.finish_reason == "stop" and any(call.id for call in choice.calls):
            choice.finish_reason = "tool_calls"

    def _settle(self, response: Object, status: str) -> None:
        self.read_metadata(response)
        self.instructions = as_objects(response.get("instructions"))
        output = as_objects(response.get("output"))
        self._final = _join(map(_read_output, output))
        message_ids = [item.get("id") for item in output if _kind(item) == "message"]
        self.item_id = short_name(message_ids[-1]) if message_ids else ""
        reason = finish_reason(as_object(response.get("incomplete_details")).get("reason"))
        if status in _ERRORS:
            self.fail(_ERRORS[status])
        elif response.get("error"):
            self.fail("stream_error")
        elif status == "completed":
            self._final.finish_reason, self.finished = "stop", True
        elif status == "incomplete" and reason in ("length", "content_filter"):
            self._final.finish_reason, self.finished = reason, True
        elif status == "incomplete":
            self.fail("response_incomplete")


def _kind(item: Object) -> str:
    """Return an item's type, which messages and references may omit."""
    implied = "item_reference" if "id" in item and "content" not in item else "message"
    return as_text(item.get("type")) or implied


def _refers_to_a_turn(item: Object) -> bool:
    is_other = as_text(item.get("id")).startswith(_NON_MESSAGE_ITEMS)
    return _kind(item) == "item_reference" and not is_other


def _with_variables(messages: tuple[Message, ...], variables: Object) -> tuple[Message, ...]:
    """Add a template's variables as the first user message, since they may hold the question."""
    lines = (f"{name}: {plain_text(value)}" for name, value in variables.items())
    if not (text := clean_text("\n".join(lines))):
        return messages
    at = sum(1 for _ in takewhile(lambda message: message.role == "system", messages))
    return (*messages[:at], Message("user", text), *messages[at:])


def _read_input(item: object) -> Iterator[Message]:
    if not isinstance(item, dict) or (kind := _kind(item)) == "message":
        yield from read_message(item)
    elif kind.endswith("_output"):
        yield Message("tool", tool_output(item.get("output")))
    elif calls := _read_output(item).tool_calls():
        yield Message("assistant", "", calls)


def _read_output(item: Object) -> PartialChoice:
    choice, kind = PartialChoice(), _kind(item)
    if kind == "message":
        add_content(choice, item.get("content"))
    elif kind == "reasoning":
        for part in as_objects(item.get("content")) or as_objects(item.get("summary")):
            choice.new_thought()
            choice.add_reasoning(part.get("text"))
    elif kind == "image_generation_call":
        choice.add_text("[image]")
    elif kind.endswith("_call"):
        name = as_text(item.get("name")) or kind.removesuffix("_call")
        arguments = next((item[field] for field in _ARGUMENT_FIELDS if field in item), None)
        # Only a call that the client must answer has a call_id. The provider has run the others.
        choice.calls.append(
            PartialCall(name, [as_written(arguments)], as_text(item.get("call_id")))
        )
    return choice


def _join(items: Iterable[PartialChoice]) -> PartialChoice:
    whole = PartialChoice()
    for item in items:
        whole.new_thought()
        whole.add_reasoning("".join(item.reasoning))
        whole.text += item.text
        whole.calls += item.calls
        whole.refused |= item.refused
    return whole
