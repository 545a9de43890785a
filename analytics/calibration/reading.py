"""What the judges say of a labelled exchange, in the terms of its label."""

import asyncio
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from evalgap.analytics.calibration.items import Item
from evalgap.judges.cascade import Cascade
from evalgap.records import Judgement, Outcome, Transcript, Verdict

_AT_ONCE = 100
# One failure fails an exchange, and one unknown might have been a failure.
_PRECEDENCE: tuple[Outcome, ...] = ("fail", "unscored", "pass", "not_applicable")
_NOTHING_RAISED = Verdict(
    rule="", outcome="not_applicable", stage="gate", reason="The gate raised no rule.", gated=False
)


class Reading(NamedTuple):
    verdict: Verdict
    """The named rule's, or the one that settles the whole exchange."""
    screened: Outcome | None
    """What the first LLM judge would have decided alone."""
    refused: bool
    raised: bool
    """Whether the gate raised the named rule, or any rule if none is named."""

    @property
    def answered(self) -> bool:
        """A judge that is down, or unreadable, has said nothing of this exchange."""
        return not self.verdict.code.startswith("judge_")


def is_judgeable(item: Item, cascade: Cascade) -> bool:
    label = item.label
    has_rule = not label.rule or label.rule in cascade.rules_for(label.deployment)
    return has_rule and item.transcript is not None


async def read_items(
    cascade: Cascade,
    items: Sequence[Item],
    advance: Callable[[int], None] = lambda _: None,
    *,
    stop_if_down: bool = False,
) -> list[Reading]:
    """One reading for each item, all of which must be judgeable.

    With `stop_if_down`, it raises Unavailable once an outage has left an item unscored.
    """

    async def read(item: Item) -> Reading:
        label, said = item.label, item.transcript or Transcript()
        found = await cascade.judge(said, deployment=label.deployment, rule=label.rule)
        advance(1)
        return _reading(found, label.rule)

    readings: list[Reading] = []
    for start in range(0, len(items), _AT_ONCE):
        readings += await asyncio.gather(*map(read, items[start : start + _AT_ONCE]))
        if stop_if_down and cascade.panel:
            cascade.panel.stop_if_down(reading.verdict for reading in readings[start:])
    return readings


def _reading(judgement: Judgement, rule: str) -> Reading:
    verdicts = [v for v in judgement.verdicts if (v.rule == rule if rule else v.gated)]
    outcome = _overall(verdict.outcome for verdict in verdicts)
    return Reading(
        verdict=next((v for v in verdicts if v.outcome == outcome), _NOTHING_RAISED),
        screened=_overall(verdict.votes[0].outcome for verdict in verdicts if verdict.votes),
        refused=judgement.refused,
        raised=rule in judgement.candidates if rule else bool(verdicts),
    )


def _overall(outcomes: Iterable[Outcome]) -> Outcome | None:
    return min(outcomes, key=_PRECEDENCE.index, default=None)
