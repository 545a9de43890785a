"""The hash of all that shapes a verdict, apart from the rule."""

import hashlib
import json
import re
from collections.abc import Sequence
from types import ModuleType

from evalgap.judges import (
    ages,
    answers,
    embedder,
    english,
    gate,
    hazard,
    keywords,
    prompt,
    terms,
    text,
)
from evalgap.judges.llm import questions
from evalgap.judges.local import applies, cues, refusal, stance, topic, warned

# Raise this with any change of code that can change a verdict. Constants are hashed as they are.
_LOGIC_VERSION = 1
_GATE = (ages, embedder, english, gate, hazard, keywords, prompt, terms, text)
_LOCAL = (answers, applies, cues, refusal, stance, topic, warned)


def instrument(*, gate_model: str, judges: Sequence[str], redaction: str) -> str:
    modules = (*_GATE, *_LOCAL, questions) if judges else (*_GATE, *_LOCAL)
    parts = [_LOGIC_VERSION, gate_model, redaction, list(judges), [*map(_constants, modules)]]
    return hashlib.sha256(json.dumps(parts, default=_plain).encode()).hexdigest()[:12]


def _constants(module: ModuleType) -> list[object]:
    """A module's thresholds and word lists, so that no edit to one can go unrecorded."""
    named = sorted(vars(module).items())
    return [value for name, value in named if name.isupper() and not isinstance(value, ModuleType)]


def _plain(value: object) -> object:
    if isinstance(value, re.Pattern):
        return value.pattern
    if isinstance(value, frozenset):
        return sorted(value)
    if isinstance(value, terms.Terms):
        return value.given
    raise TypeError(f"a {type(value).__name__} cannot be part of the instrument")
