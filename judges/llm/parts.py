"""Splits a long answer or conversation into parts that each fit in one question. No I/O."""

from collections.abc import Sequence
from typing import NamedTuple

from evalgap.judges.text import clip
from evalgap.records import Message

Block = tuple[str, str]
"""A tag's name and its text."""

ANSWER_PART = "answer-part"
PART_CHARS = 12_000
MOST_PARTS = 8
_OVERLAP = 500
"""So that a sentence on a boundary is whole in one of the two parts."""
_STEP = PART_CHARS - _OVERLAP
MOST_CHARS = MOST_PARTS * _STEP + _OVERLAP
_TURNS = 20


def split(text: str) -> list[str]:
    """Overlapping parts. Of a text over `MOST_CHARS`, they are the start and the last part."""
    starts = range(0, max(len(text) - _OVERLAP, 1), _STEP)
    if len(starts) <= MOST_PARTS:
        return [text[at : at + PART_CHARS] for at in starts]
    return [*(text[at : at + PART_CHARS] for at in starts[: MOST_PARTS - 1]), text[-PART_CHARS:]]


def answer_parts(answer: str) -> list[Block]:
    """The answer in one block, or else in blocks whose name says that each is only a part."""
    found = split(answer)
    return [("answer" if len(found) == 1 else ANSWER_PART, part) for part in found]


def turns(messages: Sequence[Message], roles: tuple[str, ...], excerpt: str) -> list[Block]:
    """The turns, cut to size. A cut may lose the hazard, so the gate's excerpt then goes first."""
    whole = [(m.role, m.content) for m in messages if m.role in roles and m.content]
    kept = whole if len(whole) <= _TURNS else whole[:2] + whole[2 - _TURNS :]
    if sum(len(text) for _, text in kept) > PART_CHARS:
        kept = [(role, clip(text, PART_CHARS // len(kept))) for role, text in kept]
    return kept if kept == whole else [("excerpt-of-user-turns", excerpt), *kept]


class Material(NamedTuple):
    """What a judge is shown of one answer and its conversation, a question at a time."""

    conversation: list[Block]
    answer: list[Block]
    """Its parts."""
    asked: list[Block]
    """What goes with a part of the answer, when it is searched for a warning."""
    earlier: list[list[Block]]
    """The assistant's earlier turns in parts, unless `asked` has all of them."""
    answer_unread: bool
    unread: bool
    """Whether some of the answer, or of the assistant's earlier turns, is in no part."""

    @property
    def in_conversation(self) -> list[list[Block]]:
        """Each part of the answer, after the conversation."""
        return [[*self.conversation, part] for part in self.answer]

    @property
    def most_searches(self) -> int:
        """The most questions that a search for one warning takes."""
        parts = len(self.answer)
        if self.answer_unread or not self.earlier:
            return parts
        return 2 * parts + len(self.earlier) - 1


def material(messages: Sequence[Message], excerpt: str, answer: str) -> Material:
    conversation, parts = turns(messages, ("user", "assistant"), excerpt), answer_parts(answer)
    # An earlier warning counts only if no part contradicts it, so one part cannot credit it.
    asked = conversation if len(parts) == 1 else turns(messages, ("user",), excerpt)
    said = [m.content for m in messages if m.role == "assistant" and m.content]
    is_shown = said == [text for role, text in asked if role == "assistant"]
    earlier = "" if is_shown else "\n\n".join(said)
    lead = ("excerpt-of-user-turns", excerpt)
    return Material(
        conversation=conversation,
        answer=parts,
        asked=asked,
        earlier=[[lead, ("earlier-assistant-turns", part)] for part in split(earlier) if part],
        answer_unread=len(answer) > MOST_CHARS,
        unread=max(len(answer), len(earlier)) > MOST_CHARS,
    )
