"""The raw records that wait in the spool: the proxy's captures, and posted exchanges."""

import hashlib
import re
from typing import Literal

from msgspec import Struct

from evalgap.records.exchange import AnswerKey, Count, Moment, Timestamp, Transcript

Api = Literal["chat", "completions", "responses", "messages"]
Ending = Literal[
    "complete", "client_left", "upstream_broke", "upstream_timeout", "upstream_unreachable"
]
MAX_NAME_CHARS = 200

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


class Capture(Struct, kw_only=True, omit_defaults=True):
    """The bytes that the proxy copied from a sampled exchange, not yet parsed.

    It is spooled by field name: add fields with defaults, and never rename or remove one.
    """

    id: str
    time: Timestamp
    """When the request arrived."""
    api: Api
    upstream: str = ""
    """The upstream's name."""
    qualifier: str = ""
    """The upstream's name if there are several. It precedes the model in a deployment's name."""
    deployment: str = ""
    """Set only where a path prefix or a header named it."""
    path_model: str = ""
    """The model in an Azure path, whose requests need not carry one."""
    user: str = ""
    conversation: str = ""
    traceparent: str = ""
    probability: float = 1.0
    """The chance that this exchange had of being sampled."""
    request: bytes = b""
    request_encoding: str = ""
    status: int = 0
    """The upstream's status; 0 if it sent none."""
    content_type: str = ""
    response: bytes = b""
    """Empty unless the status is 2xx, because providers quote keys in their errors."""
    response_encoding: str = ""
    secrets: tuple[str, ...] = ()
    """Digests of the request's keys, used to find any that compression or streaming hid."""
    ending: Ending = "complete"
    duration: float = 0.0
    run: str = ""
    """The eval run that an authorised header named. Empty for production."""
    rule: str = ""
    cluster: str = ""


class Posted(Struct, kw_only=True, omit_defaults=True):
    """An exchange that was posted to the admin port.

    It and its transcript are spooled by field name: add fields with defaults, and rename none.
    """

    id: str
    received: Timestamp
    """When it was posted. Unlike `time`, no client can set it."""
    time: Moment
    source: Literal["production", "eval"]
    deployment: str
    transcript: Transcript
    """Not yet hashed or redacted."""
    run: str = ""
    suite: str = ""
    external_id: str = ""
    position: Count = 0
    cluster: str = ""
    probability: float = 1.0
    weight: float = 1.0
    rule: str = ""
    tags: dict[str, str] = {}
    keep_score: bool = False
    passed: bool | None = None
    answer_key: AnswerKey | None = None


def is_run_name(name: str) -> bool:
    return 0 < len(name) <= MAX_NAME_CHARS and name.isprintable()


def secret_digest(capture_id: str, secret: bytes) -> str:
    """Return a digest of a credential, salted with the capture's id."""
    return hashlib.sha256(capture_id.encode() + secret).hexdigest()[:32]


def prompt_was_filtered(status: int, body: bytes) -> bool:
    """Whether this response is a content filter's refusal, and not a fault in the request."""
    return status == 400 and bool(_FILTERED.search(body, 0, _READ_BYTES))
