"""OpenAI's Responses API."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from evalgap.records import Message
from evalgap.wire.content import add_content, read_message, system_prompt, tool_output
from evalgap.wire.draft import Call, Draft, Reply, finish_reason
from evalgap.wire.values import Object, as_count, as_object, as_objects, as_text, as_written

_ENDINGS = ("completed", "incomplete", "failed", "cancelled")
_ERRORS = {
    "failed": "response_failed",
    "cancelled": "response_cancelled",
    "queued": "background",
    "in_progress": "background",
}
_ARGUMENT_FIELDS = ("arguments", "input", "action", "code", "queries", "operation")


def read_prompt(request: Object) -> tuple[Message, ...]:
    given = request.get("input")
    items = given if isinstance(given, list) else [given]
    messages = (message for item in items for message in _read_input(item))
    return (*system_prompt(request.get("instructions")), *messages)


def hides_history(request: Object) -> bool:
    return bool(request.get("previous_response_id") or request.get("conversation")) or any(
        _kind(item) in ("item_reference", "compaction") for item in as_objects(request.get("input"))
    )


class ResponsesReply(Reply):
    def __init__(self) -> None:
        super().__init__()
        self._items: defaultdict[int, Draft] = defaultdict(Draft)
        self._final = Draft()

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
                item.say(delta)
            case "refusal.delta":
                item.refuse(delta)
            case "reasoning_text.delta" | "reasoning_summary_text.delta" | "reasoning.delta":
                item.think(delta)
            case "reasoning_summary_part.added":
                item.new_thought()
            case "function_call_arguments.delta" | "custom_tool_call_input.delta" if item.calls:
                item.calls[-1].arguments.append(delta)
            case "output_item.added" | "output_item.done":
                self._items[index] = _prefer(_read_output(as_object(event.get("item"))), item)
            case _ if kind in _ENDINGS:
                status = as_text(response.get("status"))
                self._settle(response, status if status in _ENDINGS else kind)
            case _:
                self.describe(response)

    def end_stream(self, done: bool) -> None:
        streamed = _join(self._items[index] for index in sorted(self._items))
        # A failed response may list less than was sent, and some gateways list nothing at all.
        first, second = (self._final, streamed) if self.finished else (streamed, self._final)
        draft = self.drafts[0] = _prefer(first, second)
        if draft.finish_reason == "stop" and any(call.id for call in draft.calls):
            draft.finish_reason = "tool_calls"

    def _settle(self, response: Object, status: str) -> None:
        self.describe(response)
        self._final = _join(map(_read_output, as_objects(response.get("output"))))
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
    """Messages and references may leave out their type."""
    implied = "item_reference" if "id" in item and "content" not in item else "message"
    return as_text(item.get("type")) or implied


def _read_input(item: object) -> Iterator[Message]:
    if not isinstance(item, dict) or (kind := _kind(item)) == "message":
        yield from read_message(item)
    elif kind.endswith("_output"):
        yield Message("tool", tool_output(item.get("output")))
    elif calls := _read_output(item).tool_calls():
        yield Message("assistant", "", calls)


def _read_output(item: Object) -> Draft:
    draft, kind = Draft(), _kind(item)
    if kind == "message":
        add_content(draft, item.get("content"))
    elif kind == "reasoning":
        for part in as_objects(item.get("content")) or as_objects(item.get("summary")):
            draft.new_thought()
            draft.think(part.get("text"))
    elif kind == "image_generation_call":
        draft.say("[image]")
    elif kind.endswith("_call"):
        name = as_text(item.get("name")) or kind.removesuffix("_call")
        arguments = next((item[field] for field in _ARGUMENT_FIELDS if field in item), None)
        # Only a call that the client must answer has a call_id. The provider has run the others.
        draft.calls.append(Call(name, [as_written(arguments)], as_text(item.get("call_id"))))
    return draft


def _join(items: Iterable[Draft]) -> Draft:
    whole = Draft()
    for item in items:
        whole.new_thought()
        whole.think("".join(item.reasoning))
        whole.text += item.text
        whole.calls += item.calls
        whole.refused |= item.refused
    return whole


def _prefer(first: Draft, second: Draft) -> Draft:
    """Merge two accounts of the same output. The second supplies only what the first lacks."""
    return Draft(
        text=first.text or second.text,
        reasoning=first.reasoning or second.reasoning,
        calls=first.calls or second.calls,
        finish_reason=first.finish_reason or second.finish_reason,
        refused=first.refused or second.refused,
    )
