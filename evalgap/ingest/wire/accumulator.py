"""Accumulates an answer, and its response's metadata, from a body or a stream of events."""

from abc import ABC, abstractmethod
from collections import defaultdict
from dataclasses import dataclass, field

from evalgap.ingest.wire.json import Object, as_count, as_object, as_text, clean_text
from evalgap.ingest.wire.reasoning import split_thinking
from evalgap.records import Choice, ToolCall

_SYNONYMS = {
    "stop": "end_turn stop_sequence pause_turn eos eos_token end complete completed",
    "length": "max_tokens max_output_tokens max_completion_tokens max_new_tokens max_length limit "
    "model_length token_limit length_limit context_length context_length_exceeded truncated "
    "model_context_window_exceeded",
    "tool_calls": "tool_use tool_call function_call",
    "content_filter": "refusal safety sensitive recitation prohibited_content blocklist spii "
    "content_filtered guardrail_intervened",
    "error": "abort network_error insufficient_system_resource malformed_function_call",
}
_FINISH_REASONS = {
    synonym: word for word, synonyms in _SYNONYMS.items() for synonym in (word, *synonyms.split())
}


def finish_reason(value: object) -> str:
    """Map any provider's finish reason to OpenAI's, or to `other`, so no free text gets through."""
    word = as_text(value).lower()
    return word and _FINISH_REASONS.get(word, "other")


@dataclass(slots=True)
class PartialCall:
    name: str
    arguments: list[str]
    id: str = ""


@dataclass(slots=True)
class PartialChoice:
    """One answer, as the fragments received so far.

    Fragments are cleaned only once joined: a tag or a surrogate pair can span two of them.
    """

    text: list[str] = field(default_factory=list)
    reasoning: list[str] = field(default_factory=list)
    calls: list[PartialCall] = field(default_factory=list)
    finish_reason: str = ""
    refused: bool = False
    _between_thoughts: bool = False

    def add_text(self, text: object) -> None:
        if text and isinstance(text, str):
            self.text.append(text)

    def add_reasoning(self, text: object) -> None:
        if text and isinstance(text, str):
            self.reasoning.append("\n\n" + text if self._between_thoughts else text)
            self._between_thoughts = False

    def add_refusal(self, text: object) -> None:
        # Some servers send an empty refusal with every answer.
        if text and isinstance(text, str):
            self.text.append(text)
            self.refused = True

    def new_thought(self) -> None:
        self._between_thoughts = bool(self.reasoning)

    def filled_from(self, other: "PartialChoice") -> "PartialChoice":
        """Merge two versions of the same answer. `other` supplies only what this one lacks."""
        return PartialChoice(
            text=self.text or other.text,
            reasoning=self.reasoning or other.reasoning,
            calls=self.calls or other.calls,
            finish_reason=self.finish_reason or other.finish_reason,
            refused=self.refused or other.refused,
        )

    def tool_calls(self) -> tuple[ToolCall, ...]:
        return tuple(
            ToolCall(clean_text(call.name), clean_text("".join(call.arguments)))
            for call in self.calls
        )

    def choice(self) -> Choice:
        text, thoughts = split_thinking(clean_text("".join(self.text)))
        reasoning = clean_text("".join(self.reasoning))
        return Choice(
            text=text,
            reasoning="\n\n".join(filter(None, (reasoning, *thoughts))),
            tool_calls=self.tool_calls(),
            finish_reason=self.finish_reason,
            refused=self.refused or self.finish_reason == "content_filter",
        )


class ResponseReader(ABC):
    """Reads one API's response, from a whole body or from one event after another."""

    def __init__(self) -> None:
        self.partials: defaultdict[int, PartialChoice] = defaultdict(PartialChoice)
        self.finished = False
        """The model has completed its answer."""
        self.error = ""
        self.id = ""
        self.model = ""
        self.usage: dict[str, int] = {}

    @abstractmethod
    def read_body(self, body: Object) -> None: ...

    @abstractmethod
    def read_event(self, event: Object) -> None: ...

    def end_stream(self, done: bool) -> None:  # noqa: B027 - most APIs end with an event
        """Handle the end of the stream. `done` says that it ended with the `[DONE]` marker."""

    def fail(self, code: str) -> None:
        self.error = self.error or code

    def read_metadata(self, response: Object) -> None:
        """Take the id, model and usage, which a stream spreads over its events."""
        self.id = self.id or as_text(response.get("id"))
        self.model = as_text(response.get("model")) or self.model
        if usage := response.get("usage"):
            counts = {name: as_count(value) for name, value in as_object(usage).items()}
            self.usage |= {name: count for name, count in counts.items() if count is not None}

    def tokens(self) -> tuple[int | None, int | None]:
        """Return the counts of input and output tokens."""
        usage = self.usage
        return (
            usage.get("prompt_tokens", usage.get("input_tokens")),
            usage.get("completion_tokens", usage.get("output_tokens")),
        )

    def choices(self) -> tuple[Choice, ...]:
        return tuple(self.partials[index].choice() for index in sorted(self.partials)) or (
            Choice(),
        )
