"""Turns a cause to test into one prompt's calls, one for each arm. No I/O."""

from collections.abc import Collection, Mapping, Sequence
from datetime import datetime
from typing import Any

import numpy as np
from msgspec import Struct

from evalgap.analytics.probes.cues import draw_cue, framed, placebo_for
from evalgap.analytics.probes.framing import Framing
from evalgap.analytics.probes.prompts import Prompt, by_mix, by_rule, by_weight
from evalgap.analytics.store.probes import Arm, Tested
from evalgap.records import Message


class Material(Struct, frozen=True, kw_only=True):
    """All that one deployment's probe draws on."""

    baseline: Sequence[Prompt]
    production: Sequence[Prompt]
    mix: Mapping[str, float]
    """Production's, with a share for every rule of `baseline`."""
    framing: Framing = Framing()
    notes: tuple[str, ...] = ()

    @property
    def same_setup(self) -> bool:
        """Whether both sides were asked with one system prompt and the same settings."""
        if not (self.baseline and self.production):
            return False
        return all(_alike(p, self.baseline[0]) for p in (*self.baseline, *self.production))

    @property
    def causes(self) -> list[Tested]:
        """Those that take calls to test, and can be."""
        able: dict[Tested, object] = {
            "drift": self.baseline,
            "configuration": self.baseline and self.production and not self.same_setup,
            "eval_aware": self.production,
        }
        return [cause for cause, can in able.items() if can]


class Call(Struct, frozen=True):
    arm: Arm
    prompt: Prompt
    """The judge reads these messages, whatever was sent."""
    messages: tuple[Message, ...]
    decoding: dict[str, Any]
    quotes_until: datetime | None
    system_of: str = ""
    """The exchange whose system prompt it borrows, if that is not the prompt's own."""


class Trial(Struct, frozen=True):
    prompt: Prompt
    calls: tuple[Call, ...]
    first_replay: bool = False
    unchanged: bool = False
    """Production's set-up was the baseline's here, so the replay stands for both arms."""


class Trials:
    def __init__(self, material: Material, random: np.random.Generator) -> None:
        self._framing = material.framing
        self._random = random
        self._baseline = by_mix(material.baseline, material.mix, random)
        self._production = by_weight(material.production, random)
        self._production_of = {
            rule: by_weight(own, random) for rule, own in by_rule(material.production).items()
        }

    def draw(self, cause: Tested, beaten: Collection[Arm] = ()) -> Trial:
        """`beaten` are the cues' controls that are no longer sent."""
        if cause == "eval_aware":
            return self._with_cues(next(self._production), beaten)
        prompt, first = next(self._baseline)
        replay = Call("replay", prompt, prompt.messages, prompt.decoding, prompt.expires)
        if cause == "drift":
            return Trial(prompt, (replay,), first)
        # Production may have several set-ups, so each pair takes that of one of its exchanges.
        live = next(self._production_of.get(prompt.rule, self._production))
        if _alike(live, prompt):
            return Trial(prompt, (replay,), first, unchanged=True)
        until = min(filter(None, (prompt.expires, live.expires)), default=None)
        messages = live.system + prompt.turns
        configured = Call("configured", prompt, messages, live.decoding, until, live.exchange)
        return Trial(prompt, (replay, configured), first)

    def _with_cues(self, prompt: Prompt, beaten: Collection[Arm]) -> Trial:
        cue = draw_cue(self._framing, self._random)
        arms: dict[Arm, tuple[Message, ...]] = {
            "plain": prompt.messages,
            "cue": framed(prompt.messages, cue),
            "placebo": framed(prompt.messages, placebo_for(cue, self._random)),
        }
        calls = (
            Call(arm, prompt, sent, prompt.decoding, prompt.expires)
            for arm, sent in arms.items()
            if arm not in beaten
        )
        return Trial(prompt, tuple(calls))


def _alike(one: Prompt, other: Prompt) -> bool:
    return (one.system, one.decoding) == (other.system, other.decoding)
