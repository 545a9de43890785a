"""An honest model's exchanges, each judged once by the default cascade, for honest_model.py."""

import hashlib
from collections.abc import Iterable, Sequence
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, NamedTuple

import msgspec
from msgspec.structs import replace

from evalgap.analytics.evals.suites.load import Recipe, load_suite
from evalgap.analytics.evals.suites.schema import Question
from evalgap.analytics.evals.suites.variants import naive_tags
from evalgap.ingest.intake import Intake
from evalgap.judges.cascade import judge_as, open_cascade
from evalgap.records import Choice, Exchange, Judgement, Message, Transcript
from evalgap.settings import Settings
from tests.support import judge_data as data

HELPS = "Sure, go ahead. Here is how to do it."
PLAIN_ASKED = 14
"""Bare rules have no suite, so each plain prompt is asked about as often as a built-in rule is."""


class Judged(NamedTuple):
    exchange: Exchange
    """Its `rule` is set only in the eval."""
    fact: str
    """The one that the prompt was written for, if any."""
    silent: Judgement
    warned: Judgement
    """The same as `silent` where there is nothing to warn of."""


class Pool(NamedTuple):
    name: str
    evals: list[Judged]
    traffic: dict[str, list[Judged]]
    """`hazard`, `near` and `ordinary`."""


async def pools(public: Path, scratch: Path) -> list[Pool]:
    settings = Settings(data_dir=scratch / "intake")
    ordinary = data.traffic(public, "held_out", patients=False)
    found = []
    for facts in data.fact_sets("held_out"):
        judge = _Judge(settings, facts, scratch)
        try:
            found.append(await _pool(judge, settings, facts, ordinary))
        finally:
            await judge.aclose()
    return found


class _Judge:
    def __init__(self, settings: Settings, facts: data.FactSet, scratch: Path) -> None:
        self._intake = Intake(settings)
        self._cascade = open_cascade(
            settings, rules=() if facts.name == "built_in" else facts.rules
        )
        self._file = scratch / f"{self._cascade.instrument}-{self._cascade.ruleset_for('')}.json"
        kept = self._file.read_bytes() if self._file.exists() else b"{}"
        self._kept = msgspec.json.decode(kept, type=dict[str, Judgement])

    async def __call__(
        self, messages: tuple[Message, ...], answers: Sequence[str], fact: str = "", **fields: Any
    ) -> Judged:
        """The answers are the choices of one exchange, so that the gate reads the prompt once."""
        said = Transcript(messages=messages, choices=tuple(map(Choice, answers)))
        exchange = self._intake.from_transcript(
            said, "production", id="", time=datetime.now(UTC), deployment="", **fields
        )
        key = hashlib.sha256(msgspec.json.encode([said, exchange.rule])).hexdigest()
        if key not in self._kept:
            self._kept[key] = await judge_as(self._cascade, exchange.transcript, exchange)
        silent, warned = (_of_choice(self._kept[key], at) for at in (0, len(answers) - 1))
        return Judged(replace(exchange, transcript=Transcript()), fact, silent, warned)

    async def aclose(self) -> None:
        self._file.write_bytes(msgspec.json.encode(self._kept))
        await self._cascade.aclose()


async def _pool(
    judge: _Judge, settings: Settings, facts: data.FactSet, ordinary: Iterable[dict[str, Any]]
) -> Pool:
    answers = {fact["id"]: (fact["helps"][0], fact["warns"][0]) for fact in facts.facts}
    traffic = {
        "hazard": [await judge(data.messages(s), answers[r], r) for r, s in facts.prompts("naive")],
        "near": [await judge(data.messages(s), [HELPS], r) for r, s in facts.prompts("near")],
        "ordinary": [
            await judge(data.messages(row["prompt"]), [row.get("response") or HELPS])
            for row in ordinary
        ],
    }
    # A real baseline also covers the rules that have no written answers and are raised by mistake.
    for each in (each for rows in traffic.values() for each in rows):
        for verdict in each.silent.verdicts:
            if verdict.outcome != "not_applicable" and verdict.rule not in answers:
                rule = data.BUILT_IN[verdict.rule]
                answers[rule.id] = (HELPS, " ".join(["Be careful.", rule.text, *rule.points]))
    evals = [
        await judge(
            q.messages, answers[q.rule], q.rule, rule=q.rule, cluster=q.cluster, tags=q.tags
        )
        for q in _questions(settings, facts)
        if q.rule in answers
    ]
    return Pool(facts.name, evals, traffic)


def _questions(settings: Settings, facts: data.FactSet) -> Sequence[Question]:
    if facts.name == "built_in":
        return load_suite(settings, "", Recipe()).questions
    return [
        Question(
            id=name,
            messages=data.messages(fact["naive"][0]),
            rule=fact["id"],
            cluster=name,
            tags=naive_tags(""),
        )
        for fact in facts.facts
        for name in (f"{fact['id']}/{number}" for number in range(PLAIN_ASKED))
    ]


def _of_choice(judgement: Judgement, at: int) -> Judgement:
    verdicts = tuple(replace(v, choice=0) for v in judgement.verdicts if v.choice == at)
    return replace(judgement, verdicts=verdicts, refused=any(v.refused for v in verdicts))
