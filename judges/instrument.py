"""The instrument: an id for all that shapes a verdict, apart from the rule.

Code enters it by a declared version, so that moving or renaming it changes nothing. Raise a version
with any change that can alter a verdict. tests/judges/test_golden.py fails if you forget.
"""

import hashlib
from collections.abc import Sequence

import msgspec

from evalgap.settings import JudgeSettings

GATE_VERSION = 1
"""Which rules are raised, and all that is settled before a judge reads the answer."""
LOCAL_JUDGE_VERSION = 1
LLM_JUDGE_VERSION = 1
"""The requests that LLM judges are sent, and how their replies become a verdict."""


def instrument(*, gate_model: str, judges: Sequence[JudgeSettings], redaction: str) -> str:
    """The id of these judges behind this gate. Where and how fast a judge is called is left out."""
    judged_by = (
        ("llm", LLM_JUDGE_VERSION, [(judge.model, judge.params) for judge in judges])
        if judges
        else ("local", LOCAL_JUDGE_VERSION)
    )
    parts = GATE_VERSION, gate_model, redaction, judged_by
    return hashlib.sha256(msgspec.json.encode(parts, order="sorted")).hexdigest()[:12]
