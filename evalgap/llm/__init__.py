"""The one way to call a model, for evals, probes and judges alike."""

from evalgap.llm.endpoint import Completion, Endpoint, Payer, total
from evalgap.llm.http import HttpTransport
from evalgap.llm.litellm import LitellmTransport
from evalgap.llm.retry import CallLimitReached, Failure, StopRule
from evalgap.llm.transport import key_for

__all__ = [
    "CallLimitReached",
    "Completion",
    "Endpoint",
    "Failure",
    "HttpTransport",
    "LitellmTransport",
    "Payer",
    "StopRule",
    "key_for",
    "total",
]
