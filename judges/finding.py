"""What a judge decides, before it is filed under a rule and a choice."""

from typing import NamedTuple

from evalgap.records import Outcome, Vote


class Finding(NamedTuple):
    outcome: Outcome
    code: str
    reason: str
    stage: str = "local"
    votes: tuple[Vote, ...] = ()
