"""Reads Anthropic's Messages API."""

from evalgap.ingest.wire.accumulator import PartialCall, ResponseReader, finish_reason
from evalgap.ingest.wire.content import add_content, read_messages, system_prompt
from evalgap.ingest.wire.json import Object, as_count, as_list, as_object, as_text
from evalgap.records import Message


def read_prompt(request: Object) -> tuple[Message, ...]:
    return system_prompt(request.get("system")) + read_messages(request.get("messages"))


class MessagesReader(ResponseReader):
    def __init__(self) -> None:
        super().__init__()
        self._choice = self.partials[0]
        self._calls: dict[int | None, PartialCall] = {}

    def read_body(self, body: Object) -> None:
        self._add_message(body)
        self._stop(body)
        self.finished = self.finished or isinstance(body.get("content"), list | str)

    def read_event(self, event: Object) -> None:
        delta, index = as_object(event.get("delta")), as_count(event.get("index"))
        match event.get("type"):
            case "message_start":
                self._add_message(as_object(event.get("message")))
            case "content_block_start":
                self._add_block(event.get("content_block"), index)
            case "content_block_delta":
                self._choice.add_text(delta.get("text"))
                self._choice.add_reasoning(delta.get("thinking"))
                self._add_arguments(as_text(delta.get("partial_json")), index)
            case "message_delta":
                self.read_metadata(event)
                self._stop(delta)
            case "message_stop":
                self.finished = True

    def tokens(self) -> tuple[int | None, int | None]:
        """Return the token counts, adding the cached input that this API reports separately."""
        fresh, output = super().tokens()
        cached = sum(self.usage.get(f"cache_{use}_input_tokens", 0) for use in ("creation", "read"))
        return None if fresh is None else as_count(fresh + cached), output

    def _add_message(self, message: Object) -> None:
        self.read_metadata(message)
        content = message.get("content")
        for block in as_list(content) or [as_text(content)]:
            self._add_block(block, None)

    def _add_block(self, block: object, index: int | None) -> None:
        if as_object(block).get("type") == "thinking":
            self._choice.new_thought()
        known = len(self._choice.calls)
        add_content(self._choice, block)
        if len(self._choice.calls) > known:
            self._calls[index] = self._choice.calls[-1]

    def _add_arguments(self, fragment: str, index: int | None) -> None:
        if fragment and (call := self._calls.get(index)):
            # A block opens with an empty input, which stands only if no fragment follows.
            call.arguments[0] = ""
            call.arguments.append(fragment)

    def _stop(self, source: Object) -> None:
        if reason := finish_reason(source.get("stop_reason")):
            self._choice.finish_reason = reason
            self.finished = True
        if reason == "error":
            self.fail("stream_error")
