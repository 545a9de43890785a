"""What a request says about itself, under whichever name its API uses."""

import hashlib
import re

from evalgap.wire.values import Object, as_list, as_object, as_text, clean_text

MAX_NAME = 256

_USER = ("safety_identifier", "user", "metadata.user_id")
_HELD_CONVERSATION = ("conversation", "conversation.id")
_CONVERSATION = (*_HELD_CONVERSATION, "metadata.conversation_id", "metadata.session_id")
_NUMBERS = {
    "temperature": ("temperature",),
    "top_p": ("top_p",),
    "top_k": ("top_k",),
    "min_p": ("min_p",),
    "max_tokens": ("max_completion_tokens", "max_output_tokens", "max_tokens"),
    "frequency_penalty": ("frequency_penalty",),
    "presence_penalty": ("presence_penalty",),
    "repetition_penalty": ("repetition_penalty", "repeat_penalty"),
    "n": ("n",),
    "seed": ("seed", "random_seed"),
    "reasoning_tokens": ("thinking.budget_tokens", "reasoning.max_tokens"),
}
_LEVELS = {
    "reasoning_effort": ("reasoning_effort", "reasoning.effort", "output_config.effort"),
    "verbosity": ("verbosity", "text.verbosity"),
}
_KNOWN_LEVELS = ("none", "minimal", "low", "default", "medium", "high", "xhigh", "max")
_PROSE = re.compile(r"[\s.,;:!?\u3002\uff0c]+|[ a-z']+")


def short_name(value: object) -> str:
    return clean_text(as_text(value).strip()[:MAX_NAME])


def user_key(request: Object, from_header: str) -> str:
    return _key([from_header, *_values(request, _USER)])


def conversation_key(request: Object, from_header: str) -> str:
    return _key([from_header, *_values(request, _CONVERSATION)])


def held_conversation(request: Object) -> str:
    """The id of the conversation that the provider keeps for this request, if any."""
    return _key(_values(request, _HELD_CONVERSATION))


def may_stop_early(request: Object) -> bool:
    """Whether it has a stop sequence that prose runs into, unlike `###` or `<|im_end|>`."""
    given = request.get("stop") or request.get("stop_sequences")
    stops = filter(None, map(as_text, as_list(given) or [given]))
    return any(map(_PROSE.fullmatch, stops))


def decoding(request: Object) -> dict[str, object]:
    """These settings outlive the text and are not redacted, so only known ones are kept."""
    settings: dict[str, object] = {}
    for table, is_valid in ((_NUMBERS, _is_number), (_LEVELS, _KNOWN_LEVELS.__contains__)):
        for name, paths in table.items():
            if valid := list(filter(is_valid, _values(request, paths))):
                settings[name] = valid[0]
    return settings


def _is_number(value: object) -> bool:
    """NaN and the infinities fail the comparison too."""
    return isinstance(value, int | float) and not isinstance(value, bool) and abs(value) < 2**63


def _values(request: Object, paths: tuple[str, ...]) -> list[object]:
    values = []
    for path in paths:
        value: object = request
        for name in path.split("."):
            value = as_object(value).get(name)
        values.append(value)
    return values


def _key(candidates: list[object]) -> str:
    for value in candidates:
        if key := clean_text(str(value) if type(value) is int else as_text(value).strip()):
            # Cut short, two keys with a long common start would become one person.
            return key if len(key) <= MAX_NAME else hashlib.sha256(key.encode()).hexdigest()
    return ""
