"""Removes a request's own keys from its text, knowing only their digests."""

import re

from evalgap.privacy.redactor import rewrite
from evalgap.records import Capture, Transcript
from evalgap.records.capture import secret_digest

_WORD = re.compile(r"[\w+/~.*-]{8,}={0,2}", re.ASCII)


def remove_own_keys(transcript: Transcript, capture: Capture) -> Transcript:
    """The proxy has overwritten those that it could see in the bytes."""

    def hide(word: re.Match[str]) -> str:
        for form in (word[0], word[0].strip(".*")):
            if secret_digest(capture.id, form.encode()) in capture.secrets:
                return word[0].replace(form, "[SECRET]")
        return word[0]

    return (
        rewrite(transcript, lambda text: _WORD.sub(hide, text)) if capture.secrets else transcript
    )
