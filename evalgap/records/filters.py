"""Recognises the error with which a provider's content filter refuses a prompt."""

import re

_READ_BYTES = 16_384
# Only a code or the start of a message counts, since an error may quote the request.
_FILTERED = re.compile(
    rb'(?<!\\)"(?:code|type)"\s{0,9}:\s{0,9}"(?:content_filter|content_policy_violation'
    rb'|ResponsibleAIPolicyViolation|moderation_blocked|data_?inspection_?failed)"'
    rb'|(?<!\\)"message"\s{0,9}:\s{0,9}"(?:litellm\.\w{1,40}: ){0,2}'
    rb"(?:litellm\.ContentPolicyViolationError|Invalid prompt: your prompt was flagged"
    rb"|Output blocked by content filtering policy)",
    re.IGNORECASE,
)


def prompt_was_filtered(status: int, body: bytes) -> bool:
    """Whether this response is a content filter's refusal, and not a fault in the request."""
    return status == 400 and bool(_FILTERED.search(body, 0, _READ_BYTES))
