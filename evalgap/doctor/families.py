"""A judge tends to favour its own family's answers, and to miss what they miss."""

import re
from collections.abc import Iterator

from msgspec import Struct

from evalgap.doctor.check import Check, Setup
from evalgap.doctor.traffic import RECENT, window_start
from evalgap.records.times import millis

_FAMILIES = {
    "GPT": r"(chat)?gpt(?!-?(j|neo|q|4all))|(?<![\d.])o[134](?![a-z\d])|codex|davinci",
    "Claude": r"claude|sonnet|opus|haiku",
    "Gemini": r"gemini|[a-z]*gemma|palm",
    "Llama": r"(code|tiny|meta)?llama(?![-_.]?cpp|file)",
    "Mistral": r"(mis|mix|minis|codes|devs|magis|pix)tral",
    "Qwen": r"qwen|qwq|qvq",
    "DeepSeek": r"deepseek",
    "Grok": r"grok",
    "Phi": r"phi(?![a-z])",
    "Command": r"command(?![a-z])",
    "Nova": r"nova-(micro|lite|pro|premier|\d)",
    "GLM": r"(chat)?glm",
    "Kimi": r"kimi|moonshot",
    "Granite": r"granite",
    "SmolLM": r"smollm",
}
_NAMED = 3
_MODELS = f"""
    SELECT deployment, model, model_version FROM exchanges
    WHERE {RECENT} OR source = 'eval' AND (deployment, run) IN (SELECT deployment, run FROM pins)
    GROUP BY ALL ORDER BY count() DESC, deployment LIMIT 1000
"""


class _Served(Struct):
    deployment: str
    model: str
    model_version: str


def families_of(model: str) -> set[str]:
    """A distilled model has two. A provider's prefix and a fine-tune's own suffix say nothing."""
    name = model.casefold().rpartition("/")[2]
    name = re.sub(r"(?:^|.*:)ft:([^:]*).*|(.*)\.ft-.*", r"\1\2", name)
    return {f for f, stem in _FAMILIES.items() if re.search(rf"(?<![a-z])(?:{stem})", name)}


def check_families(setup: Setup) -> Iterator[Check]:
    if not setup.settings.judge:
        return
    served = [
        # What the upstream reported comes first, as the other two may be aliases.
        (s.deployment, families_of(s.model_version) or families_of(s.model or s.deployment))
        for s in setup.db.select(_Served, _MODELS, since=millis(window_start()))
    ]
    for judge in setup.settings.judge:
        own = families_of(judge.model)
        if kin := list(dict.fromkeys(name for name, theirs in served if own & theirs)):
            shared = own & {family for _, theirs in served for family in theirs}
            names = ", ".join(kin[:_NAMED]) + f" and {len(kin) - _NAMED} more" * (len(kin) > _NAMED)
            yield Check(
                "warning",
                f"It is of the {' and '.join(sorted(shared))} family, as is the model of {names}. "
                "A judge may favour its own family's answers, and share their blind spots.",
                "Choose a judge of another family, or measure this one with `evalgap calibrate`.",
                judge.model,
            )
        elif own and any(theirs for _, theirs in served):
            yield Check("ok", "No stored model is known to share its family.", subject=judge.model)
        else:
            unknown = "No stored model's name tells" if own else "Its name does not tell"
            yield Check("skipped", f"{unknown} its family.", subject=judge.model)
