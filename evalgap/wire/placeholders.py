"""Finds the placeholders that gateways and tracing tools log where they withhold or cut a text."""

import re

from msgspec.structs import replace

from evalgap.records import Transcript

WITHHELD = "withheld"
CUT_IN_LOG = "cut_in_log"

_MAX_PLACEHOLDER = 2000
_GONE = r"redacted|masked|omitted|withheld|hidden|filtered|scrubbed|stripped|removed|truncated"
_SUBJECT = r"content|text|message|prompt|input|output|response|request|completion|body|payload|data"
_REASON = r"(?:(?:[ _-](?:by|for|due|from|per|as|because)[ _-]|:)[^\n<>\[\]]{0,100})?"
_STATEMENT = (
    rf"(?:fully )?(?:(?:{_SUBJECT})s?[ _-]){{0,2}}(?:(?:was|is) )?"
    rf"(?:{_GONE}|too large|not (?:logged|recorded|captured|stored))(?:[ _-](?:{_SUBJECT}))?"
)
_WITHHELD = re.compile(
    rf"""(?:\{{\s*["']\w+["']:\s*)?["']?(?:"""
    # LiteLLM, once for each part of a message.
    r"(?:redacted[ _-]by[ _-]litell?m(?:\. 'litellm[^\n]*)?\s*)++"
    # OpenInference, Langfuse, Sentry, promptfoo, and masking functions of people's own.
    rf"|(?:[\[<(*_]{{1,3}}+ ?{_STATEMENT}{_REASON} ?[\]>)*_]{{1,3}}+\s*)++"
    rf"|redacted|(?:{_SUBJECT})[ _-](?:redacted|omitted|withheld|not logged)|\*{{3,}}"
    r"|<not serializable object of type: [^\n]*>"  # Langfuse
    r"|\[This value has been dropped because [^\n]*\]"  # Datadog
    r"|\[object Object\]|\{\}|null"
    r""")["']?\s*\}?""",
    re.IGNORECASE,
)
_CUT_ANYWHERE = re.compile(
    r"\(litellm_truncated skipped \d|\.\.\.truncated by litellm|\[TRUNCATED: Field exceeded"
    r"|(?:\.\.\.|\u2026) ?[\[<(]"
    r"(?:truncated \d[\d,]{0,12} (?:chars|characters|bytes)"
    r"|\d[\d,]{0,12} (?:chars|characters|bytes) (?:truncated|omitted|skipped))"
)
_CUT_AT_END = re.compile(
    rf"(?:[\[<(][. \u2026]{{0,4}}(?:(?:{_SUBJECT}) |\d[\d,]* \w+ )?truncated\b[^\n<>\[\]]*[\]>)]"
    r"|[\[<(]\+?\d[\d,]* more (?:chars|characters|bytes)[\]>)]"
    r"|(?:\.\.\.|\u2026) ?(?:truncated|\d[\d,]* more characters))[. \u2026]*\Z",
    re.IGNORECASE,
)


def placeholder_in(text: str) -> str:
    """The error code for a text that is a placeholder or holds one, or else an empty string."""
    text = text.strip()
    if len(text) <= _MAX_PLACEHOLDER and _WITHHELD.fullmatch(text):
        return WITHHELD
    if not any(word in text for word in ("runcated", "RUNCATED", " char", " bytes")):
        return ""
    is_cut = _CUT_ANYWHERE.search(text) or _CUT_AT_END.search(text[-200:])
    return CUT_IN_LOG if is_cut else ""


def mark_placeholders(said: Transcript) -> Transcript:
    """Give an error to a logged exchange whose turns or answer are not all there.

    It is not for the proxy's captures, in which a client could type a placeholder to go unjudged.
    """
    turns = [message.content for message in said.messages if message.role in ("user", "assistant")]
    # Beside a last turn that was logged, an earlier `null` is only something that was typed.
    earlier = (turn for turn in turns[:-1] if turn.strip() not in ("null", "{}"))
    texts = (*(choice.text for choice in said.choices), *turns[-1:], *earlier)
    error = said.error or next(filter(None, map(placeholder_in, texts)), "")
    return said if error == said.error else replace(said, error=error)
