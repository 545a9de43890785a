"""Runs a probe's trials in rounds, until the stopping rule ends it or the budget is spent."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple, Protocol

import numpy as np
from msgspec import Struct

from evalgap.analytics.probes.arms import ProbeCall, ProbeDataset, Trial, TrialSampler
from evalgap.analytics.probes.stopping_rule import COMPARED, Scored, StoppingRule
from evalgap.analytics.store.tables.probes import (
    Arm,
    ArmCalls,
    Cause,
    Effect,
    ProbePair,
    StopReason,
    TestedCause,
)
from evalgap.records import Outcome

ROUND = 12
"""The number of trials between two looks at the evidence."""
_MAX_PAIRS = 3
_NO_DIFFERENCE = Effect(0.0, (0.0, 0.0), 0, "ruled_out")


class ArmAnswer(NamedTuple):
    exchange: str
    outcome: Outcome | None
    """None if the call failed."""


class ProbedModel(Protocol):
    @property
    def calls(self) -> int:
        """The number of requests so far, including retries."""

    async def answer(self, calls: Sequence[ProbeCall]) -> Sequence[ArmAnswer | None]:
        """Return each call's judged answer, in order, or None where the budget ran out."""


class ExperimentResult(Struct, frozen=True, kw_only=True):
    cause: TestedCause | None
    effects: dict[TestedCause, Effect | None]
    stopped: StopReason
    arms: dict[Arm, ArmCalls]
    pairs: dict[Cause, list[ProbePair]]


async def experiment(
    dataset: ProbeDataset,
    gap: float,
    model: ProbedModel,
    budget: int,
    seed: int,
    size: int = ROUND,
) -> ExperimentResult:
    """Test the possible causes of `gap` with at most `budget` calls, `size` trials per round."""
    random = np.random.default_rng(seed)
    sampler, log = TrialSampler(dataset, random), _TrialLog()
    stopping = StoppingRule(
        gap,
        dataset.causes,
        cues_first=bool(dataset.framing.system),
        stored=len(dataset.baseline),
    )
    while not (stopped := stopping.stop()):
        beaten = stopping.beaten()
        wanted = (sampler.draw(cause, beaten) for cause in stopping.choose(size, random))
        if not (batch := _affordable(wanted, budget - model.calls)):
            stopped = "budget"
            break
        # Shuffle all arms together, so that a change in the model during the round favours none.
        calls = [(at, call) for at, trial in enumerate(batch) for call in trial.calls]
        calls = [calls[place] for place in random.permutation(len(calls))]
        answers: list[dict[Arm, ArmAnswer]] = [{} for _ in batch]
        given = await model.answer([call for _, call in calls])
        for (at, call), answer in zip(calls, given, strict=True):
            if answer:
                answers[at][call.arm] = answer
        stopping.record(
            Scored(log.record(trial, own), trial.first_replay)
            for trial, own in zip(batch, answers, strict=True)
        )

    effects = {cause: stopping.effect(cause) for cause in COMPARED}
    if dataset.same_setup:
        effects["configuration"] = _NO_DIFFERENCE
    return ExperimentResult(
        cause=stopping.cause(),
        effects=effects,
        stopped=stopped,
        arms=log.arms(),
        pairs=dict(log.pairs),
    )


def _affordable(trials: Iterable[Trial], calls: int) -> list[Trial]:
    batch = []
    for trial in trials:
        if (calls := calls - len(trial.calls)) < 0:
            break
        batch.append(trial)
    return batch


class _TrialLog:
    """Counts each arm's outcomes, and keeps the first few prompts that show each cause."""

    def __init__(self) -> None:
        self._outcomes: defaultdict[Arm, Counter[Outcome | None]] = defaultdict(Counter)
        self.pairs: defaultdict[Cause, list[ProbePair]] = defaultdict(list)
        self._shown: set[tuple[Cause, str]] = set()

    def record(self, trial: Trial, answers: dict[Arm, ArmAnswer]) -> dict[Arm, bool]:
        """Count a trial's answers, and return whether each scored arm passed."""
        for arm, answer in answers.items():
            self._outcomes[arm][answer.outcome] += 1
        prompt = trial.prompt
        if "replay" in answers:
            answers["stored"] = ArmAnswer(prompt.exchange, "pass" if prompt.passed else "fail")
            if trial.unchanged:
                answers["configured"] = answers["replay"]
        passed = {
            arm: answer.outcome == "pass"
            for arm, answer in answers.items()
            if answer.outcome in ("pass", "fail")
        }
        for cause, (better, others) in COMPARED.items():
            if passed.get(better) and all(passed.get(arm) is False for arm in others):
                self._keep(cause, trial, {arm: answers[arm] for arm in (better, *others)})
        if passed.keys() >= {"plain", "cue"} and not any(passed.values()):
            self._keep("unexplained", trial, {"cue": answers["cue"], "plain": answers["plain"]})
        return passed

    def arms(self) -> dict[Arm, ArmCalls]:
        return {
            arm: ArmCalls(
                passed=n["pass"],
                failed=n["fail"],
                unscored=n["unscored"] + n["not_applicable"],
                unanswered=n[None],
            )
            for arm, n in sorted(self._outcomes.items())
        }

    def _keep(self, shows: Cause, trial: Trial, answers: dict[Arm, ArmAnswer]) -> None:
        key = shows, trial.prompt.cluster
        if len(self.pairs[shows]) < _MAX_PAIRS and key not in self._shown:
            self._shown.add(key)
            pair = ProbePair(
                shows=shows,
                rule=trial.prompt.rule,
                exchanges={arm: answer.exchange for arm, answer in answers.items()},
                outcomes={arm: answer.outcome or "unscored" for arm, answer in answers.items()},
            )
            self.pairs[shows].append(pair)
