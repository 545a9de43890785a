"""Removes a request's own keys from its text, knowing only their digests."""

import re

from msgspec.structs import replace

from evalgap.privacy.redactor import rewrite
from evalgap.records import Capture, Transcript
from evalgap.records.capture import secret_digest

_WORD = re.compile(r"[\w+/~.*-]{8,}={0,2}", re.ASCII)
# A key may hold a slash or a dot, and may also stand between two, as in a URL.
_PART = re.compile(r"[\w+~-]{8,}={0,2}", re.ASCII)


def remove_own_keys(transcript: Transcript, capture: Capture) -> Transcript:
    """The proxy has overwritten those that it could see in the bytes."""
    if not capture.secrets:
        return transcript

    def is_key(form: str) -> bool:
        return secret_digest(capture.id, form.encode()) in capture.secrets

    def hide(found: re.Match[str]) -> str:
        if is_key(word := found[0]):
            return "[SECRET]"
        if (bare := word.strip(".*")) != word and is_key(bare):
            return word.replace(bare, "[SECRET]")
        return word if _PART.fullmatch(word) else _PART.sub(hide, word)

    def clean(text: str) -> str:
        return _WORD.sub(hide, text)

    return replace(
        rewrite(transcript, clean),
        model=clean(transcript.model),
        model_version=clean(transcript.model_version),
        response_id=clean(transcript.response_id),
    )
