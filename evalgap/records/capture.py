"""What the proxy copies from a sampled exchange: bytes, not yet parsed."""

import hashlib
from typing import Literal

from msgspec import Struct

from evalgap.records.bounds import Timestamp

Api = Literal["chat", "completions", "responses", "messages"]
Ending = Literal[
    "complete", "client_left", "upstream_broke", "upstream_timeout", "upstream_unreachable"
]
LONGEST_NAME = 200


class Capture(Struct, kw_only=True, omit_defaults=True):
    """Spooled by field name: add fields with defaults, and never rename or remove one."""

    id: str
    time: Timestamp
    """When the request arrived."""
    api: Api
    upstream: str = ""
    """The upstream's name."""
    qualifier: str = ""
    """The same, where it is one of several and so goes before the model in a deployment's name."""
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
    """Digests of the request's keys, to find one that compression or a stream's events hid."""
    ending: Ending = "complete"
    duration: float = 0.0
    run: str = ""
    """The eval run that a header named, with the right to. Empty for production."""
    rule: str = ""
    cluster: str = ""


def is_run_name(name: str) -> bool:
    return 0 < len(name) <= LONGEST_NAME and name.isprintable()


def secret_digest(capture_id: str, secret: bytes) -> str:
    return hashlib.sha256(capture_id.encode() + secret).hexdigest()[:32]
