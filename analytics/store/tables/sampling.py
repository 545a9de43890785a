"""Reads bounded samples of stored exchanges, whose size does not grow with the store.

The seeded draws pick exchanges whose text is still kept. The readers of `StoredRequest` show how
exchanges were asked: by whom, of which model, and with which system prompt.
"""

from collections.abc import Collection, Iterator, Mapping, Sequence
from datetime import datetime
from typing import Any, NamedTuple, Self

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from evalgap.analytics.store.database import Database, in_parts
from evalgap.analytics.store.tables.exchanges import (
    CURRENT,
    EVAL,
    PRODUCTION,
    TEXTS_AT_ONCE,
    read_texts,
)
from evalgap.records import Transcript
from evalgap.records.times import millis

# Draw extra prompts, since the caps on a cluster and on a user remove some.
_OVERSAMPLING = 20

APPLIED = "gated AND (outcome IN ('pass', 'fail') OR code IN ('unsure', 'tie'))"
"""True of a verdict whose rule was raised and found to apply, whatever its outcome."""

_PROMPT = "if(prompt_hash = '', exchange, prompt_hash)"
_ANSWERED = """
    SELECT id AS exchange, cluster, prompt_hash AS prompt, weight / p_proxy AS weight
    FROM exchanges FINAL WHERE %s AND %s
    ORDER BY sipHash64({seed:Int64}, id) LIMIT {most:UInt32}
"""
_COUNTS = f"""
    SELECT rule, uniq({_PROMPT}) AS n FROM verdicts FINAL WHERE %s GROUP BY rule ORDER BY rule
"""
# The random number (`lot`) is a hash of the prompt, so repeating one does not raise its chance.
_DRAW = f"""
    SELECT * FROM (
        SELECT * FROM (
            SELECT one.1 AS exchange, rule, one.2 AS cluster, prompt, one.3 AS user, lot FROM (
                SELECT rule, {_PROMPT} AS prompt,
                    sipHash64({{seed:Int64}}, prompt) / exp2(64) AS lot,
                    argMin((exchange, cluster, user_hash), sipHash64({{seed:Int64}}, exchange))
                        AS one
                FROM verdicts FINAL
                WHERE lot < transform(
                    toString(rule), {{rules:Array(String)}}, {{shares:Array(Float64)}}, 0.
                ) AND %s
                GROUP BY rule, prompt
            )
            ORDER BY lot LIMIT {{per_cluster:UInt32}} BY rule, cluster
        )
        ORDER BY lot LIMIT {{per_user:UInt32}} BY rule, if(user = '', exchange, user)
    )
    ORDER BY lot, rule LIMIT {{per_rule:UInt32}} BY rule
"""

_SENDER = "multiIf(user_hash != '', user_hash, conversation_hash != '', conversation_hash, id)"
"""Who sent an exchange, as far as is known: its user, or else its conversation."""

_COLUMNS = f"""
    id, time, deployment, model, upstream, api, decoding, system_fingerprint,
    toBool(user_hash != '') AS has_user, {_SENDER} AS sender,
    tags['system_from'] AS system_from
"""
_MAX_REQUESTS = 1000
# So that one busy user does not crowd out the rest.
_MAX_PER_SENDER = 5
# An agent's turn can be a megabyte.
_LONG_TEXTS_AT_ONCE = 50


class Population(NamedTuple):
    """What to draw from: one deployment's baseline or its traffic, under any instrument."""

    source: str
    condition: str
    parameters: dict[str, Any]

    @classmethod
    def production(cls, deployment: str, since: datetime) -> Self:
        return cls("production", PRODUCTION, {"deployment": deployment, "since": millis(since)})

    @classmethod
    def evals(cls, deployment: str, runs: Sequence[str]) -> Self:
        return cls("eval", EVAL, {"deployment": deployment, "runs": list(runs)})

    @property
    def where(self) -> str:
        return f"deployment = {{deployment:String}} AND expires > now() AND {self.condition}"

    def has_text(self, column: str) -> str:
        """Return SQL that is true if the id's text is stored. It compares hashes to save memory."""
        return f"""cityHash64({column}) IN (
            SELECT cityHash64(exchange) FROM texts
            WHERE source = '{self.source}' AND deployment = {{deployment:String}}
                AND expires > now()
        )"""


class DrawnExchange(Struct, frozen=True):
    exchange: str
    cluster: str
    prompt: str
    weight: float


class DrawnPrompt(Struct, frozen=True, kw_only=True):
    """One distinct prompt, and one rule that applied to it."""

    exchange: str
    rule: str
    cluster: str
    prompt: str
    """The hash of the normalised prompt."""
    user: str
    lot: float
    """Its random rank in the draw, from 0 to 1."""


def draw_answers(db: Database, population: Population, most: int, seed: int) -> list[DrawnExchange]:
    """Draw exchanges with equal chance, whether or not they raised a rule."""
    sql = _ANSWERED % (population.where, population.has_text("id"))
    return db.select(DrawnExchange, sql, most=most, seed=seed, **population.parameters)


def prompts_by_rule(db: Database, population: Population) -> dict[str, int]:
    """Estimate how many distinct prompts each rule has to draw from."""
    rows = db.select(dict[str, Any], _COUNTS % _drawable(population), **population.parameters)
    return {row["rule"]: row["n"] for row in rows}


def draw_prompts(
    db: Database,
    population: Population,
    counts: Mapping[str, int],
    *,
    per_rule: int,
    per_cluster: int,
    per_user: int,
    seed: int,
) -> list[DrawnPrompt]:
    """Draw prompts for the rules in `counts`, in random order. Each cap holds within a rule."""
    if not counts:
        return []
    return db.select(
        DrawnPrompt,
        _DRAW % _drawable(population),
        rules=list(counts),
        shares=[_OVERSAMPLING * per_rule / n for n in counts.values()],
        per_rule=per_rule,
        per_cluster=per_cluster,
        per_user=per_user,
        seed=seed,
        **population.parameters,
    )


def texts_of(db: Database, exchanges: Collection[str]) -> Iterator[tuple[str, Transcript]]:
    """Yield each exchange's text, reading a few at a time, as one can take megabytes."""
    for part in in_parts(sorted(exchanges), TEXTS_AT_ONCE):
        yield from sorted(read_texts(db, part).items())


def linked_groups(keys: Sequence[Sequence[str]]) -> NDArray[np.intp]:
    """Return a group number for each row. Rows that share a key, even indirectly, share it."""
    nodes: dict[tuple[int, str], int] = {}
    edges = [
        (row, len(keys) + nodes.setdefault(key, len(nodes)))
        for row, own in enumerate(keys)
        for key in enumerate(own)
        if key[1]
    ]
    rows, columns = np.array(edges, dtype=np.intp).reshape(-1, 2).T
    graph = coo_array((np.ones(len(edges)), (rows, columns)), shape=(len(keys) + len(nodes),) * 2)
    _, labels = connected_components(graph, directed=False)
    return np.unique(labels[: len(keys)], return_inverse=True)[1]


class StoredRequest(Struct, frozen=True):
    """How a stored exchange was asked, without its text."""

    id: str
    time: datetime
    deployment: str
    model: str
    upstream: str
    api: str
    decoding: str
    system_fingerprint: str
    has_user: bool
    sender: str
    system_from: str
    """Of an eval: the deployment that `--like` copied from. Older runs do not record it."""


def requests_near(db: Database, deployment: str, time: datetime) -> list[StoredRequest]:
    """Return the production requests of a deployment that are nearest to a time, nearest first."""
    sql = f"""
        SELECT {_COLUMNS} FROM exchanges FINAL
        WHERE source = 'production' AND deployment = {{deployment:String}} AND expires > now()
        ORDER BY abs(toUnixTimestamp64Milli(time) - {{time:Int64}}), id
        LIMIT {_MAX_PER_SENDER} BY sender LIMIT {_MAX_REQUESTS}
    """
    return db.select(StoredRequest, sql, deployment=deployment, time=millis(time))


def with_a_system_prompt(db: Database, ids: Collection[str]) -> list[StoredRequest]:
    """Return those of these exchanges that production sent with a system prompt, oldest first."""
    sql = f"""
        SELECT {_COLUMNS} FROM exchanges FINAL
        WHERE source = 'production' AND system_fingerprint != '' AND id IN {{ids:Array(String)}}
    """
    found = [
        row for part in in_parts(sorted(ids)) for row in db.select(StoredRequest, sql, ids=part)
    ]
    return sorted(found, key=lambda request: request.time)


def first_of_each_run(db: Database) -> list[StoredRequest]:
    """Return the first request of each run of `eval run` with each of its system prompts."""
    sql = f"""
        SELECT {_COLUMNS} FROM exchanges FINAL
        WHERE source = 'eval' AND system_fingerprint != ''
            AND (deployment, run) IN (SELECT deployment, name FROM runs WHERE origin = 'run')
        ORDER BY time, id LIMIT 1 BY deployment, run, system_fingerprint
    """
    return db.select(StoredRequest, sql)


def senders_of(db: Database, system_fingerprint: str) -> list[StoredRequest]:
    """Return a request of each sender of a system prompt, in any deployment, users first."""
    sql = f"""
        SELECT {_COLUMNS} FROM exchanges
        WHERE source = 'production' AND system_fingerprint = {{fingerprint:String}}
        ORDER BY has_user DESC LIMIT 1 BY sender LIMIT {_MAX_REQUESTS}
    """
    return db.select(StoredRequest, sql, fingerprint=system_fingerprint)


def with_texts(
    db: Database, requests: Sequence[StoredRequest]
) -> Iterator[tuple[StoredRequest, Transcript | None]]:
    """Yield each request with what was said, if that is still stored."""
    for part in in_parts(requests, _LONG_TEXTS_AT_ONCE):
        texts = read_texts(db, [request.id for request in part])
        yield from ((request, texts.get(request.id)) for request in part)


def _drawable(population: Population) -> str:
    return f"""
        {APPLIED} AND NOT hidden_history AND {population.where} AND {CURRENT}
        AND {population.has_text("exchange")}
    """
