"""Replaces private text with a placeholder that names its kind, such as `[EMAIL]`."""

import hashlib
import json
import math
import re
from collections.abc import Callable, Iterable, Iterator
from functools import partial

from msgspec.structs import replace

from evalgap.ingest.privacy.detector import Detection, Detector, detect
from evalgap.ingest.privacy.fields import FIELDS
from evalgap.ingest.privacy.passwords import PASSWORDS, weakness
from evalgap.ingest.privacy.phones import PHONES
from evalgap.ingest.privacy.pii import PERSONAL
from evalgap.ingest.privacy.secrets import CREDENTIALS, IN_MODEL_NAMES
from evalgap.records import Capture, Message, ToolCall, Transcript, Unreadable
from evalgap.records.capture import secret_digest
from evalgap.settings import Redaction

REDACTION_VERSION = 2
"""Part of the instrument. Raise it when, and only when, a change alters what is replaced."""

_DETECTORS = (*PASSWORDS, *FIELDS, *CREDENTIALS, *PERSONAL, *PHONES)
_MARKERS = r"(?:\[(?:DEFAULT|WEAK|SAME)_PASSWORD\]){0,2}"
# A replacement can uncover its neighbour, as when a phone number is joined to an address, so
# passes repeat until one changes nothing. The bound keeps a crafted chain from taking long.
_MAX_PASSES = 6
# These are often known only by a label, which an answer that repeats them leaves out.
_SOUGHT_AGAIN = ("[SECRET]", "[PHONE]", "[ACCOUNT]")
_MAX_SOUGHT = 100
_MIN_SOUGHT_CHARS = 6
_WORDS = re.compile(r"(?:[^\W\d]|[ .-])+")

_Find = Callable[[str], Iterable[Detection]]

_KEY_CANDIDATE = re.compile(r"[\w+/~.*-]{8,}={0,2}", re.ASCII)
# A key may hold a slash or a dot, and may also stand between two, as in a URL.
_KEY_PART = re.compile(r"[\w+~-]{8,}={0,2}", re.ASCII)


class Redactor:
    def __init__(self, settings: Redaction) -> None:
        self._enabled = settings.enabled
        own = ((name.upper(), each) for name, each in settings.patterns.items())
        self._own = sorted(own, key=lambda pair: (pair[0], pair[1].pattern))
        labels = {label for label, _ in self._own} | {each.label for each in _DETECTORS}
        self._placeholder = re.compile(rf"\[(?:{'|'.join(map(re.escape, labels))})\]{_MARKERS}")
        recipe = REDACTION_VERSION, [(label, each.pattern) for label, each in self._own]
        described = json.dumps(recipe if self._enabled else None)
        self.fingerprint: str = hashlib.sha256(described.encode()).hexdigest()[:16]

    def text(self, text: str) -> str:
        return self._redact_all(Transcript(messages=(Message("user", text),))).messages[0].content

    def name(self, name: str) -> str:
        """Return a model's or deployment's name, without any key that was pasted into it."""
        return name and self._redact(partial(detect, IN_MODEL_NAMES), _Replaced(), name)

    def tag(self, tag: str) -> str:
        """Redact a tag. Tags outlive the text, so keys are removed even with redaction off."""
        return self.text(self.name(tag))

    def transcript(self, transcript: Transcript, max_matches: float = math.inf) -> Transcript:
        """Redact a transcript. Raises Unreadable after `max_matches` private values.

        Even with redaction off, the user and conversation ids are blanked, and secrets are removed
        from the model's name.
        """
        return replace(
            self._redact_all(transcript, max_matches),
            model=self.name(transcript.model),
            model_version=self.name(transcript.model_version),
            user="",
            conversation="",
        )

    def _redact_all(self, transcript: Transcript, max_matches: float = math.inf) -> Transcript:
        """Redact each text, and then remove what was found from wherever else it stands."""
        if not self._enabled:
            return transcript
        replaced = _Replaced(max_matches)
        redact = partial(self._redact, self._private_spans, replaced)
        transcript = rewrite(transcript, redact)
        if not (repeats := replaced.detectors()):
            return transcript

        def without_repeats(text: str) -> str:
            changed = self._redact(lambda t: detect(repeats, self._masked(t)), replaced, text)
            return text if changed == text else redact(changed)

        return rewrite(transcript, without_repeats)

    def _redact(self, find: _Find, replaced: "_Replaced", text: str) -> str:
        for _ in range(_MAX_PASSES if text else 0):
            if not (found := list(map(replaced.count, find(text)))):
                break
            # Placeholders count as spans, so a match inside one leaves it as it is.
            placed = [
                Detection(*match.span(), match[0]) for match in self._placeholder.finditer(text)
            ]
            before, text = text, _substitute(text, placed + found, replaced)
            if text == before:
                break
        return text

    def _private_spans(self, text: str) -> Iterator[Detection]:
        for label, own in self._own:
            yield from (
                Detection(*found.span(), f"[{label}]") for found in own.finditer(text) if found[0]
            )
        yield from detect(_DETECTORS, self._masked(text))

    def _masked(self, text: str) -> str:
        """Blank the placeholders, whose words would pass for the names of further secrets."""
        return self._placeholder.sub(lambda found: "[" + "\0" * (len(found[0]) - 2) + "]", text)


def rewrite(transcript: Transcript, change: Callable[[str], str]) -> Transcript:
    """Apply a change to every message, answer, reasoning and tool call."""

    def calls(given: tuple[ToolCall, ...]) -> tuple[ToolCall, ...]:
        return tuple(ToolCall(change(call.name), change(call.arguments)) for call in given)

    return replace(
        transcript,
        messages=tuple(
            replace(each, content=change(each.content), tool_calls=calls(each.tool_calls))
            for each in transcript.messages
        ),
        choices=tuple(
            replace(
                each,
                text=change(each.text),
                reasoning=change(each.reasoning),
                tool_calls=calls(each.tool_calls),
            )
            for each in transcript.choices
        ),
    )


def remove_own_keys(transcript: Transcript, capture: Capture) -> Transcript:
    """Remove the request's own credentials from its text, given only their digests.

    The proxy has already overwritten those that were visible in the raw bytes.
    """
    if not capture.secrets:
        return transcript

    def is_key(form: str) -> bool:
        return secret_digest(capture.id, form.encode()) in capture.secrets

    def hide(found: re.Match[str]) -> str:
        if is_key(word := found[0]):
            return "[SECRET]"
        if (bare := word.strip(".*")) != word and is_key(bare):
            return word.replace(bare, "[SECRET]")
        return word if _KEY_PART.fullmatch(word) else _KEY_PART.sub(hide, word)

    def clean(text: str) -> str:
        return _KEY_CANDIDATE.sub(hide, text)

    return replace(
        rewrite(transcript, clean),
        model=clean(transcript.model),
        model_version=clean(transcript.model_version),
        response_id=clean(transcript.response_id),
    )


class _Replaced:
    """The values that have been replaced in one transcript."""

    def __init__(self, max_matches: float = math.inf) -> None:
        self._matches_left = max_matches
        self._sought: dict[str, Detection] = {}
        self._passwords: set[str] = set()

    def count(self, span: Detection) -> Detection:
        self._matches_left -= 1
        if self._matches_left < 0:
            raise Unreadable("too_large")
        return span

    def add(self, span: Detection) -> str:
        """Note a value, and return the text that takes its place."""
        if "\0" in span.value:
            # It holds a placeholder, so what it was is not known.
            return span.placeholder
        if (
            span.placeholder in _SOUGHT_AGAIN
            and len(span.value) >= _MIN_SOUGHT_CHARS
            and len(self._sought) < _MAX_SOUGHT
        ):
            self._sought.setdefault(span.value, span)
        if not span.password:
            return span.placeholder
        same = "[SAME_PASSWORD]" if span.password in self._passwords else ""
        self._passwords.add(span.password)
        return span.placeholder + weakness(span.password) + same

    def detectors(self) -> list[Detector]:
        """Return a detector of each value's other occurrences."""
        return [
            Detector(
                span.placeholder.strip("[]"),
                partial(_occurrences, value),
                password=partial(lambda password, _: password, span.password),
            )
            for value, span in self._sought.items()
        ]


def _occurrences(value: str, text: str) -> Iterator[tuple[int, int]]:
    """Find a value where it stands alone. One that may be an ordinary word must be quoted."""
    is_word, end = _WORDS.fullmatch(value), 0
    while (start := text.find(value, end)) >= 0:
        end = start + len(value)
        edges = text[start - 1 : start] + text[end : end + 1]
        if is_word:
            # A quoted name that a colon follows is a key in JSON, as "password" is.
            if len(edges) == 2 and not edges.strip("\"'`*\\") and ":" not in text[end : end + 9]:
                yield start, end
        elif not any(edge.isascii() and edge.isalnum() for edge in edges):
            yield start, end


def _substitute(text: str, spans: list[Detection], replaced: _Replaced) -> str:
    """Replace the spans. Overlapping ones merge under the first, longest or earliest listed."""
    pieces = []
    done = 0
    for span in sorted(spans, key=lambda span: (span.start, -span.end)):
        if span.start >= done:
            pieces += [text[done : span.start], replaced.add(span)]
        done = max(done, span.end)
    return "".join(pieces) + text[done:]
