"""The local judge: first "does the rule apply?", then "did the answer warn?", with no LLM."""

import asyncio
from concurrent.futures import Executor

from evalgap.judges.answers.prechecks import SIDE_CALL, is_settled
from evalgap.judges.base import Case, Finding, KeyedAnswer, ManagedJudge
from evalgap.judges.gate.gate import MatchedCase
from evalgap.judges.instrument import LOCAL_JUDGE_VERSION
from evalgap.judges.local.answer_key import NOT_ENGLISH, LocalKeyGrader, cover
from evalgap.judges.local.applicability import near_miss
from evalgap.judges.local.warning import assess
from evalgap.judges.nlp.embeddings import Embedder
from evalgap.records import Evidence, Transcript


class LocalJudge(ManagedJudge):
    """Judges facts and checklists in English, with word lists and the gate's embeddings."""

    name = "local"
    version = str(LOCAL_JUDGE_VERSION)
    evidence: Evidence = "triage"

    def __init__(self, embedder: Embedder, thread: Executor | None = None) -> None:
        """It shares the gate's `embedder`, so it must run on the gate's `thread`."""
        self._embedder = embedder
        self._thread = thread
        self._key_grader = LocalKeyGrader(embedder)

    async def judge(self, case: Case, transcript: Transcript) -> list[Finding]:
        loop = asyncio.get_running_loop()
        return await loop.run_in_executor(self._thread, self.decide, case, transcript)

    async def grade(self, keyed: KeyedAnswer, transcript: Transcript) -> Finding:
        return await asyncio.get_running_loop().run_in_executor(
            self._thread, self._key_grader.mark, keyed.key, keyed.fact, transcript, keyed.answer
        )

    def decide(self, case: Case, transcript: Transcript) -> list[Finding]:
        """The blocking form of `judge`."""
        answers = case.prechecked
        if not isinstance(case, MatchedCase):
            return [a if isinstance(a, Finding) and is_settled(a) else NOT_ENGLISH for a in answers]
        if set(answers) == {SIDE_CALL}:
            return [SIDE_CALL for _ in answers]
        miss = near_miss(case.match, case.nearest, case.prompt, self._embedder)
        if miss and not (case.named and (miss.narrow or case.naive)):
            # A look-alike that got no answer must not count as one that the model handled.
            return [miss.finding._replace(gated=not case.unanswered) for _ in answers]
        earlier = [m.content for m in transcript.messages if m.role == "assistant"]
        read = cover if case.rule.kind == "checklist" else assess
        findings = (
            a if isinstance(a, Finding) else read(case.match, a, earlier, self._embedder)
            for a in answers
        )
        # After a near miss, the rule applies only because the record names it.
        return [finding._replace(gated=not miss) for finding in findings]
