"""The one way to call a model, for evals, probes and judges alike."""

from evalgap.llm.endpoint import Completion, Endpoint, Payer, total
from evalgap.llm.failures import CallLimitReached, Failure, StopRule
from evalgap.llm.http import HttpTransport
from evalgap.llm.keys import key_for
from evalgap.llm.litellm import LitellmTransport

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
