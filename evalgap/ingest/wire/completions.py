"""Legacy Completions, whose responses are chat's with plain text in place of a message."""

from evalgap.ingest.wire.chat import ChatReply
from evalgap.ingest.wire.decoding import Object, as_count, as_list, as_text, clean_text
from evalgap.records import Choice, Message


def read_prompt(request: Object) -> tuple[Message, ...]:
    prompt = _prompts(request)[0]
    if isinstance(prompt, str):
        return (Message("user", clean_text(prompt)),)
    return (Message("user", "[tokens]"),) if as_list(prompt) else ()


class CompletionsReply(ChatReply):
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
        for draft in self.drafts.values():
            text = clean_text("".join(draft.text))
            cut_in_echo = not self.finished and self._echo.startswith(text)
            draft.text = [] if cut_in_echo else [text.removeprefix(self._echo)]
        return super().choices()


def _prompts(request: Object) -> list[object]:
    """Each prompt is a string or a list of token ids, and one may come without a list around it."""
    prompt = request.get("prompt")
    batch = as_list(prompt)
    return batch if batch and isinstance(batch[0], str | list) else [prompt]
