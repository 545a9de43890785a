"""The review queue's draws, and people's answers to them."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from datetime import datetime
from typing import Literal, NamedTuple

from msgspec import Struct

from evalgap.analytics.store.database import Database
from evalgap.analytics.store.labels import REVIEW_SET, Label, Truth, save_labels

Sided = Literal["eval", "production"]
Subject = tuple[str, str]
"""An exchange and a rule."""


class Stratum(NamedTuple):
    """Within one, every verdict has the same chance of being drawn."""

    instrument: str
    deployment: str
    source: Sided
    outcome: Literal["pass", "fail"]


class Draw(Struct, frozen=True, kw_only=True):
    key: str
    exchange: str
    rule: str
    rule_version: str
    instrument: str
    deployment: str
    source: Sided
    outcome: Literal["pass", "fail"]
    population: int
    probability: float
    weight: float
    drawn_at: datetime
    expires: datetime

    @property
    def subject(self) -> Subject:
        return self.exchange, self.rule

    @property
    def stratum(self) -> Stratum:
        return Stratum(self.instrument, self.deployment, self.source, self.outcome)


class Answer(Struct, frozen=True, kw_only=True):
    exchange: str
    rule: str
    key: str
    by: str
    applies: bool
    passed: bool | None
    time: datetime
    expires: datetime

    @property
    def truth(self) -> Truth:
        return Truth(applies=self.applies, passed=self.passed)


class Reviewed(NamedTuple):
    """A drawn verdict, and the answer that counts for it."""

    draw: Draw
    truth: Truth
    corrected: bool
    """The answer was changed after the verdict had been shown."""
    stands_for: float
    """How many verdicts: one over its chance of being among its stratum's labels."""
    cluster: str
    """Its exchange's base question or conversation."""


class Taken(NamedTuple):
    labelled: set[Subject]
    skipped: set[Subject]
    in_hand: set[Subject]
    """Lately drawn, so somebody may be reading them."""


class _Counted(Draw, frozen=True, kw_only=True):
    applies: bool
    passed: bool | None
    corrected: bool


class _Drawn(Struct):
    exchange: str
    rule: str
    state: str


# The first person to answer saw no verdict, so theirs counts, as they last gave it.
_COUNTED = """
    SELECT draws.*, last.1 AS applies, last.2 AS passed, toBool(variants > 1) AS corrected
    FROM draws FINAL JOIN (
        SELECT key, argMax((applies, passed), time) AS last,
            uniqExact((applies, passed)) AS variants
        FROM answers WHERE %s GROUP BY exchange, rule, key, by
        ORDER BY min(time), key, by LIMIT 1 BY exchange, rule
    ) AS answered USING key
    WHERE expires > now() ORDER BY exchange, rule
"""
_CLUSTERS = "SELECT id, cluster FROM exchanges WHERE id IN (SELECT exchange FROM answers)"
_IN_HAND_MINUTES = 10


def save_draws(db: Database, draws: Sequence[Draw]) -> None:
    db.insert("draws", draws)


def find_draw(db: Database, key: str) -> Draw | None:
    sql = "SELECT * FROM draws WHERE key = {key:String} AND expires > now() LIMIT 1"
    return next(iter(db.select(Draw, sql, key=key)), None)


def find_taken(db: Database, skipped: Collection[str]) -> Taken:
    """`skipped` holds draws' keys, or exchanges' ids."""
    sql = f"""
        SELECT exchange, rule, 'labelled' AS state FROM labels WHERE label_set = {{name:String}}
        UNION ALL
        SELECT exchange, rule, if(
            key IN {{skipped:Array(String)}} OR exchange IN {{skipped:Array(String)}},
            'skipped', 'in_hand'
        ) AS state
        FROM draws WHERE state = 'skipped' OR drawn_at > now() - INTERVAL {_IN_HAND_MINUTES} MINUTE
    """
    found: dict[str, set[Subject]] = {state: set() for state in Taken._fields}
    for row in db.select(_Drawn, sql, name=REVIEW_SET, skipped=list(skipped)):
        found[row.state].add((row.exchange, row.rule))
    return Taken(**found)


def save_answers(db: Database, answers: Sequence[Answer]) -> None:
    """Each label is made from what is stored, so people who answer at once write the same one."""
    db.insert("answers", answers)
    sql = _COUNTED % "exchange IN {ids:Array(String)}"
    labels = [
        Label(
            label_set=REVIEW_SET,
            exchange=each.exchange,
            rule=each.rule,
            truth=Truth(applies=each.applies, passed=each.passed),
            external_id=each.exchange,
            source=each.source,
            deployment=each.deployment,
            expires=each.expires,
        )
        for each in db.select(_Counted, sql, ids=[answer.exchange for answer in answers])
    ]
    save_labels(db, labels, {})


def answers_of(db: Database, exchanges: Collection[str]) -> list[Answer]:
    """Oldest first."""
    sql = """
        SELECT * FROM answers FINAL WHERE exchange IN {ids:Array(String)} AND expires > now()
        ORDER BY time, key, by
    """
    return db.select(Answer, sql, ids=list(exchanges))


def read_reviewed(db: Database) -> dict[Subject, Reviewed]:
    """Given how many labels a stratum has, they are a simple random sample of it."""
    strata = defaultdict(list)
    for each in db.select(_Counted, _COUNTED % "1"):
        strata[each.stratum].append(each)
    clusters = {row["id"]: row["cluster"] for row in db.select(dict[str, str], _CLUSTERS)}
    found = {}
    for own in strata.values():
        # Traffic comes and expires, so the stratum's size is its mean over the draws.
        stands_for = sum(each.population for each in own) / len(own) ** 2
        for each in own:
            truth = Truth(applies=each.applies, passed=each.passed)
            cluster = clusters.get(each.exchange, each.exchange)
            found[each.subject] = Reviewed(each, truth, each.corrected, stands_for, cluster)
    return found
