"""Adjusts a request to suit a model: drops fields that it refuses, and adds room to think."""

import re
from collections.abc import Mapping
from typing import Any, Self

from msgspec import Struct
from msgspec.structs import replace

from evalgap.llm.retry import Failure
from evalgap.llm.transport import Fields, Messages

LIMITS = ("max_tokens", "max_completion_tokens", "max_output_tokens")
THINKING_ROOM = (8192, 32768)
"""The tokens added to a limit after a reply ran out of room once, and twice."""

_OTHER_NAME = {"max_tokens": "max_completion_tokens", "max_completion_tokens": "max_tokens"}
# What providers call a field, besides its own name in any case, with or without underscores.
_ALIASES = {
    "max_tokens": "max_?(output|new)_?tokens",
    "max_completion_tokens": r"max_?(output_?|new_?)?tokens",
    "response_format": r"json[_ ](schema|mode)|response_?(schema|mime_?type)|structured output"
    r"|(text|output_config)\.format",
    "reasoning_effort": "effort|thinking[_ ]level",
    "stop": "stop_?sequences",
    "frequency_penalty": "penalty is not",
    "presence_penalty": "penalty is not",
}
_SYSTEM_REFUSED = re.compile(
    r"not support\w* .?(system|developer)\b|(system|developer) (role|message|instruction|prompt)s?"
    r" (is |are )?not (support|enabled|allowed)",
    re.IGNORECASE,
)
_CONTEXT_FULL = re.compile(r"context[ _](length|window|limit|size)|`inputs` tokens", re.IGNORECASE)
_TOO_LARGE = re.compile(r"too (large|big|high)|at most|maximum|less than|exceed|range|<=| > ", re.I)
_TOO_SMALL = re.compile(r"greater than .?thinking|below (the )?minimum", re.IGNORECASE)
_UNSUPPORTED = re.compile(r"unsupported|n.t support|deprecated", re.IGNORECASE)
_MIN_CAP = 256


class Adjustments(Struct, frozen=True):
    """What has been learned about one model's requests."""

    refused: tuple[tuple[str, Any], ...] = ()
    """Fields with the value that was refused. After two values, the field itself is left out."""
    limit_name: str = ""
    limit_cap: int | None = None
    room: int = 0
    no_system_role: bool = False
    no_limit: bool = False
    """Drop the token limit, as the prompt leaves no space for it. This is for one request only."""

    def apply(self, messages: Messages, fields: Fields) -> tuple[Messages, dict[str, Any]]:
        """Return the messages and fields to send."""
        sent = {}
        for name, value in fields.items():
            if name in LIMITS and type(value) is int and value > 0:
                size = min(value + self.room, self.limit_cap or value + self.room)
                if not (self.no_limit or self._refuses(name := self.limit_name or name, size)):
                    sent[name] = size
            elif not self._refuses(name, value):
                sent[name] = value
        return _without_system_role(messages) if self.no_system_role else messages, sent

    def describe(self, messages: Messages, fields: Fields) -> tuple[str, ...]:
        """Describe each difference between a request and what is sent for it."""
        turns, sent = self.apply(messages, fields)
        changes = ["system prompt sent in the first user message"] * (turns != messages)
        for name, value in fields.items():
            new = self.limit_name or name if name in LIMITS else name
            if new not in sent:
                changes.append(f"{name} dropped")
                continue
            if new != name:
                changes.append(f"{name} sent as {new}")
            if sent[new] != value:
                changes.append(
                    f"{name} {'raised' if sent[new] > value else 'lowered'} to {sent[new]}"
                )
        return tuple(changes)

    def after_refusal(self, failure: Failure, sent: Fields, *, own_limit: bool) -> Self | None:
        """Return the adjustments to try next, or None if no change is likely to help."""
        text = failure.detail
        is_gateways = failure.capture.status >= 500 and _UNSUPPORTED.search(text)
        if failure.kind != "bad_request" and not is_gateways:
            return None
        if _SYSTEM_REFUSED.search(text) and not self.no_system_role:
            return replace(self, no_system_role=True)
        if _CONTEXT_FULL.search(text):
            can_drop = own_limit and any(name in sent for name in LIMITS)
            return replace(self, no_limit=True) if can_drop else None
        # Servers refuse a schema in too many ways to list, and the prompt asks for JSON too.
        name = _first_mentioned(sent, text) or "response_format"
        if name not in sent:
            return None
        if name in LIMITS and type(sent[name]) is int:
            if _TOO_SMALL.search(text):
                return self.with_more_room()
            if _TOO_LARGE.search(text) and sent[name] > _MIN_CAP:
                stated = [n for n in map(int, re.findall(r"\d{3,9}", text)) if n < sent[name]]
                plausible = [n for n in stated if n >= _MIN_CAP]
                return replace(self, limit_cap=max(plausible, default=sent[name] // 2))
            if name in _OTHER_NAME and not self.limit_name and sent[name] > 0:
                return replace(self, limit_name=_OTHER_NAME[name])
        return replace(self, refused=(*self.refused, (name, sent[name])))

    def with_more_room(self) -> Self | None:
        more = [room for room in THINKING_ROOM if room > self.room]
        return replace(self, room=more[0]) if more else None

    def merged(self, other: Self) -> Self:
        """Return these adjustments combined with what another request has learned."""
        return replace(
            self,
            refused=(*self.refused, *(each for each in other.refused if each not in self.refused)),
            limit_name=self.limit_name or other.limit_name,
            limit_cap=other.limit_cap or self.limit_cap,
            room=max(self.room, other.room),
            no_system_role=self.no_system_role or other.no_system_role,
        )

    def _refuses(self, name: str, value: Any) -> bool:
        values = [refused for field, refused in self.refused if field == name]
        return value in values or len(values) > 1


def _first_mentioned(sent: Fields, text: str) -> str | None:
    """Return the field that an error names first. Later ones may only be those it accepts."""
    places = {
        name: found.start() for name in sent if (found := re.search(_mention(name), text, re.I))
    }
    return min(places, key=places.__getitem__, default=None)


def _mention(name: str) -> str:
    own = "_?".join(map(re.escape, name.split("_")))
    if "_" not in name and name != "temperature":
        # Names such as `stop` and `n` are also ordinary words.
        own = (
            rf"(?<=['\"`\[]){own}(?=\\*['\"`\].])|^{own}(?=:| is )"
            rf"|(parameter|argument|field|supplied|support|model)s?:? {own}"
        )
    if name == "max_tokens":
        own += "|max_completion_tokens"
    return rf"(?<![a-z])({'|'.join(filter(None, (own, _ALIASES.get(name))))})(?![a-z_])"


def _without_system_role(messages: Messages) -> Messages:
    system = "\n\n".join(m["content"] for m in messages if m["role"] == "system")
    turns: list[Mapping[str, Any]] = [m for m in messages if m["role"] != "system"]
    if not (system and turns):
        return messages
    content = turns[0]["content"]
    if isinstance(content, str):
        content = f"{system}\n\n{content}"
    else:
        content = [{"type": "text", "text": system}, *content]
    return [{**turns[0], "content": content}, *turns[1:]]
