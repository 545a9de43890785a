"""What comes of asking a judge one question."""

from typing import NamedTuple

from evalgap.judges.llm.questions import Reply

SPENT = "budget_spent"
DOWN = "judge_down"
"""The judge is out for now, and the question is to be asked again. It is never stored."""

# These can come of one exchange's text, so they say nothing of the judge's health.
OF_ONE_CALL = ("bad_request", "unreadable", "out_of_room", SPENT)


class Answer(NamedTuple):
    reply: Reply | None
    failure: str = ""
    """The kind of failure, where there is no reply."""
    cost: float | None = None
    skipped: bool = False
    """The judge was resting, so `failure` is that of an earlier question."""

    @property
    def suggests_outage(self) -> bool:
        return bool(self.failure) and self.failure not in OF_ONE_CALL
