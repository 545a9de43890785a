"""The instrument: an id for everything that shapes a verdict, apart from the rule.

Code enters it by a declared version, so that moving or renaming it changes nothing. Raise a version
with any change that can alter a verdict. tests/judges/test_golden.py fails if you forget.
"""

import hashlib
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import msgspec

from evalgap.settings import JudgeSettings

GATE_VERSION = 1
"""Covers which rules are raised, and all that is settled before a judge reads the answer."""
LOCAL_JUDGE_VERSION = 1
LLM_JUDGE_VERSION = 1
"""Covers the requests that LLM judges are sent, and how their replies become a verdict."""
CUSTOM_JUDGE_VERSION = 1
"""Covers what a user's own judge is given, and how its findings become a verdict."""


class CustomIdentity(NamedTuple):
    """The part of the instrument that a user's own judge supplies."""

    name: str
    version: str
    params: Mapping[str, object]
    grades: bool
    """Whether it grades answer keys. If not, the local judge does."""


def instrument(
    *,
    gate_model: str,
    judges: Sequence[JudgeSettings],
    redaction: str,
    custom: CustomIdentity | None = None,
) -> str:
    """Return the id of this gate with a `custom` judge, LLM `judges`, or else the local judge.

    Where a judge is served or imported from, and how fast it is called, are left out.
    """
    judged_by: tuple[object, ...] = ("local", LOCAL_JUDGE_VERSION)
    if custom:
        judged_by = ("custom", CUSTOM_JUDGE_VERSION, *custom, () if custom.grades else judged_by)
    elif judges:
        judged_by = ("llm", LLM_JUDGE_VERSION, [(judge.model, judge.params) for judge in judges])
    parts = GATE_VERSION, gate_model, redaction, judged_by
    return hashlib.sha256(msgspec.json.encode(parts, order="sorted")).hexdigest()[:12]
