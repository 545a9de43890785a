"""Reads OpenAI's Chat Completions API, and the legacy Completions API."""

from collections import defaultdict

from evalgap.ingest.wire.accumulator import (
    PartialCall,
    PartialChoice,
    ResponseReader,
    finish_reason,
)
from evalgap.ingest.wire.content import (
    add_message,
    add_words,
    call_entries,
    read_call,
    read_messages,
)
from evalgap.ingest.wire.json import (
    Object,
    as_count,
    as_list,
    as_object,
    as_objects,
    as_text,
    clean_text,
)
from evalgap.records import Choice, Message


def read_prompt(request: Object) -> tuple[Message, ...]:
    return read_messages(request.get("messages"))


def read_completions_prompt(request: Object) -> tuple[Message, ...]:
    prompt = _prompts(request)[0]
    if isinstance(prompt, str):
        return (Message("user", clean_text(prompt)),)
    return (Message("user", "[tokens]"),) if as_list(prompt) else ()


class ChatReader(ResponseReader):
    def __init__(self, request: Object) -> None:
        super().__init__()
        self.wanted = as_count(request.get("n")) or 1
        self._open_calls: dict[tuple[int, int | str | None], PartialCall] = {}
        self._messages: defaultdict[int, PartialChoice] = defaultdict(PartialChoice)
        """What a stream sent as `message`, beside its deltas or in their place."""

    def read_body(self, body: Object) -> None:
        self.read_metadata(body)
        # Some servers number every choice 0, so the index only puts them in order.
        for index, entry in enumerate(sorted(self.entries(body), key=_index)):
            add_message(self.partials[index], self.message(entry, "message"))
            self._note_finish(index, entry)
        self.finished = bool(self.partials)

    def read_event(self, event: Object) -> None:
        self.read_metadata(event)
        if "x_groq" in event:
            self.read_metadata({"usage": as_object(event["x_groq"]).get("usage")})
        for entry in self.entries(event):
            index, delta = _index(entry), self.message(entry, "delta")
            # Fast path: nearly every event holds only a little more text.
            if len(delta) == 1 and isinstance(text := delta.get("content"), str):
                self.partials[index].add_text(text)
            else:
                add_words(self.partials[index], delta)
                for fragment in call_entries(delta):
                    self._add_call_fragment(index, fragment)
            if "message" in entry:
                self._add_streamed_message(index, entry)
            if entry.get("finish_reason") or entry.get("error"):
                self._note_finish(index, entry)

    def end_stream(self, done: bool) -> None:
        for index, message in self._messages.items():
            deltas = self.partials[index]
            if "".join(message.text).startswith("".join(deltas.text)):
                deltas.text = message.text
            self.partials[index] = deltas.filled_from(message)
        # One choice can finish before the next has begun, so those seen may not be all.
        ended = sum(bool(answer.finish_reason) for answer in self.partials.values())
        self.finished = bool(self.partials) and (
            done or ended >= max(self.wanted, len(self.partials))
        )

    def entries(self, response: Object) -> list[Object]:
        return as_objects(response.get("choices"))

    def message(self, entry: Object, name: str) -> Object:
        return as_object(entry.get(name))

    def _add_streamed_message(self, index: int, entry: Object) -> None:
        """Add a streamed `message`, which is either the next fragment or all the text so far."""
        so_far, message = self._messages[index], PartialChoice()
        add_message(message, as_object(entry["message"]))
        is_last = bool(entry.get("finish_reason")) and not self.partials[index].finish_reason
        if is_last or len(so_far.text) <= 1:
            old, new = "".join(so_far.text), "".join(message.text)
            if new.startswith(old) and (is_last or new != old):
                self._messages[index] = message.filled_from(so_far)
                return
        add_message(so_far, as_object(entry["message"]))

    def _note_finish(self, index: int, entry: Object) -> None:
        answer = self.partials[index]
        # A filter that runs behind the stream can withdraw an answer, and nothing undoes that.
        if answer.finish_reason != "content_filter":
            answer.finish_reason = finish_reason(entry.get("finish_reason")) or answer.finish_reason
        if answer.finish_reason == "error" or entry.get("error"):
            self.fail("stream_error")

    def _add_call_fragment(self, choice: int, fragment: Object) -> None:
        """Find a fragment's call by its index, or else by its id, or else take the latest."""
        name, arguments = read_call(fragment)
        index, call_id = as_count(fragment.get("index")), as_text(fragment.get("id"))
        slot = (choice, (call_id or None) if index is None else index)
        call = self._open_calls.get(slot)
        if call is None and index is None and not name:
            call = self._open_calls.get((choice, None))
        # Some servers give all calls one index, or none. Then a name with a new id starts the next.
        if call is None or (name and (call_id != call.id if call_id else index is None)):
            if not (name or arguments or call_id):
                return
            call = PartialCall(name, [], call_id)
            self.partials[choice].calls.append(call)
        call.name = call.name or name
        call.arguments.append(arguments)
        self._open_calls[slot] = self._open_calls[choice, None] = call


class CompletionsReader(ChatReader):
    """Reads a legacy response, which is like chat's with plain text in place of a message."""

    def __init__(self, request: Object) -> None:
        super().__init__(request)
        prompts = _prompts(request)
        self._batch = len(prompts) > 1
        self._echo = clean_text(as_text(prompts[0])) if request.get("echo") else ""

    def entries(self, response: Object) -> list[Object]:
        entries = super().entries(response)
        if not self._batch:
            return entries
        # Choices are numbered prompt by prompt. One with no number could answer any of them.
        return [
            entry
            for entry in entries
            if (index := as_count(entry.get("index"))) is not None and index < self.wanted
        ]

    def message(self, entry: Object, name: str) -> Object:
        return {"content": entry.get("text")}

    def tokens(self) -> tuple[int | None, int | None]:
        # A batch's usage counts the prompts that are left out too.
        return (None, None) if self._batch else super().tokens()

    def choices(self) -> tuple[Choice, ...]:
        for answer in self.partials.values():
            text = clean_text("".join(answer.text))
            cut_in_echo = not self.finished and self._echo.startswith(text)
            answer.text = [] if cut_in_echo else [text.removeprefix(self._echo)]
        return super().choices()


def _index(entry: Object) -> int:
    return as_count(entry.get("index")) or 0


def _prompts(request: Object) -> list[object]:
    """Return a request's prompts. Each is a string or token ids, and a lone one may be bare."""
    prompt = request.get("prompt")
    batch = as_list(prompt)
    return batch if batch and isinstance(batch[0], str | list) else [prompt]
