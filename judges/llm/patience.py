"""Asks one exchange's questions over as many tries as an outage takes."""

from collections import Counter

from evalgap.judges.llm.answer import DOWN, Answer
from evalgap.judges.llm.juror import Juror
from evalgap.judges.llm.questions import Question
from evalgap.llm import Payer

_STRIKES = 3


class Patience:
    """Keeps each answer, with its cost, so that the next try pays only for what is missing."""

    def __init__(self, payer: Payer) -> None:
        self._payer = payer
        self._answers: dict[tuple[Juror, bytes], Answer] = {}
        self._strikes: Counter[tuple[Juror, bytes]] = Counter()

    async def ask(self, juror: Juror, question: Question) -> Answer:
        """Fails with DOWN, unless this very question keeps failing at a judge that works."""
        key = juror, question.digest
        if key in self._answers:
            return self._answers[key]
        if not await juror.is_up(self._payer):
            return Answer(None, DOWN)
        answer = await juror.ask(question, self._payer)
        # A server that refuses every request, as for a fault in the account, is down too.
        if answer.failure == "bad_request" and (
            answer.skipped or not await juror.passes_trial(self._payer)
        ):
            return Answer(None, DOWN)
        if answer.suggests_outage:
            # A limit on tokens or credit may let the tiny trial through, and is not the question's.
            suspect = not answer.skipped and answer.failure not in ("rate_limited", "no_credit")
            self._strikes[key] += suspect and await juror.passes_trial(self._payer)
            if self._strikes[key] < _STRIKES:
                return Answer(None, DOWN)
        self._answers[key] = answer
        return answer
