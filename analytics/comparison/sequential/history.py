"""Loads production's verdicts in order of time, a bounded number at once."""

from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple, Self, TypeVar

import numpy as np
from msgspec import Struct

from evalgap.analytics.comparison.estimate.queries import (
    LOOK_ALIKE,
    PASS,
    TESTED,
    QueryBatch,
    RowSet,
)
from evalgap.analytics.comparison.sequential.windows import Ints, Slicing, Stream
from evalgap.analytics.stats.intervals import Floats
from evalgap.analytics.store import Database
from evalgap.analytics.store.clock import AT
from evalgap.analytics.store.tables.alerts import VerdictPosition

T = TypeVar("T", bound=Hashable)

BEGINNING: VerdictPosition = (-(2**62), 0, 0)
_SLICINGS = ("domain", "rule", "model_version", "system_fingerprint")
_LARGE_OWNER_ROWS, _LARGE_OWNER_SHARE = 50, 1 / 20
"""An owner with at least this many rows, and this share of all rows, may be many people."""


class Traits(NamedTuple):
    """The attributes by which a verdict is matched to a stratum and to slices."""

    baseline_period: int
    rule: str
    rule_version: str
    turns: int
    length: int
    domain: str
    severity: str
    model_version: str
    system_fingerprint: str


@dataclass(frozen=True)
class History:
    """One deployment's rows in order of time, as columns."""

    marks: Ints
    """Each row's position, as three columns: time, position in its file, and a tie-breaking
    hash."""
    result: Ints
    weight: Floats
    owner: Ints
    question: Ints
    prompt: Ints
    """Each row's base question or prompt, whoever asked it."""
    traits: Ints
    """For each row, its index in `kinds`."""
    kinds: Sequence[Traits]
    offset: int = 0
    """The number of verdicts before the first row."""

    @cached_property
    def verdicts(self) -> Ints:
        """The indices of the passes and failures."""
        return np.flatnonzero(self.result <= PASS)

    def mark(self, count: int) -> VerdictPosition:
        """The position of the verdict with this count."""
        if count <= self.offset:
            return BEGINNING
        at, position, tie = self.marks[self.verdicts[count - self.offset - 1]].tolist()
        return at, position, tie

    def count(self, mark: VerdictPosition) -> int:
        """The number of verdicts up to a position, or `offset` if it is older than these rows."""
        at, position, tie = self.marks[self.verdicts].T
        by_then = (position < mark[1]) | (position == mark[1]) & (tie <= mark[2])
        return self.offset + int(((at < mark[0]) | (at == mark[0]) & by_then).sum())

    def stream(self, strata: Ints) -> Stream:
        """The rows as the sequential test reads them.

        `strata` has the stratum of each of `kinds`.
        """
        slicings = {}
        for by in _SLICINGS:
            names, codes = numbered(getattr(kind, by) for kind in self.kinds)
            slicings[by] = Slicing(names, codes[self.traits])
        cluster, owner = self._clusters()
        return Stream(
            outcome=self.result,
            weight=self.weight,
            cluster=cluster,
            owner=owner,
            stratum=strata[self.traits],
            slicings=slicings,
            offset=self.offset,
        )

    def with_large_owners_split(self) -> Self | None:
        """A copy with each large owner's rows clustered by prompt, or None if no owner is large."""
        _, owners, sizes = np.unique(self.owner, return_inverse=True, return_counts=True)
        large = sizes[owners] >= max(_LARGE_OWNER_ROWS, _LARGE_OWNER_SHARE * len(owners))
        if not large.any():
            return None
        return replace(
            self,
            owner=np.where(large, self.prompt, self.owner),
            question=np.where(large, self.prompt, self.question),
        )

    def followed_by(self, later: Self, max_rows: int) -> Self:
        """The last `max_rows` of these rows, followed by `later`."""
        cut = max(0, len(self.result) - max_rows)
        used, traits = np.unique(self.traits[cut:], return_inverse=True)
        kinds, codes = numbered([*(self.kinds[index] for index in used), *later.kinds])
        return type(self)(
            np.r_[self.marks[cut:], later.marks],
            np.r_[self.result[cut:], later.result],
            np.r_[self.weight[cut:], later.weight],
            np.r_[self.owner[cut:], later.owner],
            np.r_[self.question[cut:], later.question],
            np.r_[self.prompt[cut:], later.prompt],
            codes[np.r_[traits, later.traits + len(used)]],
            kinds,
            self.offset + int((self.verdicts < cut).sum()),
        )

    def _clusters(self) -> tuple[Ints, Ints | None]:
        """Each row's cluster, as in `queries.clustered`, and its owner if any owner is split.

        Look-alikes get clusters of their own.
        """
        apart = self.result == LOOK_ALIKE
        owner, question = self.owner ^ apart, self.question ^ apart
        _, first, asked = np.unique(question, return_index=True, return_inverse=True)
        shared = np.bincount(asked, owner != owner[first][asked]) > 0
        cluster = np.unique(np.where(shared[asked], question, owner), return_inverse=True)[1]
        _, first, owners = np.unique(owner, return_index=True, return_inverse=True)
        return cluster, owners if (cluster != cluster[first][owners]).any() else None


class _Columns(Struct):
    deployment: str
    at: list[int]
    position: list[int]
    id: list[int]
    result: list[int]
    weight: list[float]
    owner: list[int]
    question: list[int]
    prompt: list[int]
    traits: list[int]
    kinds: list[tuple[int, Traits]]


class _Edge(Struct):
    at: int


_WANTED = f"""
    {TESTED} AND (at, position, id) > ({{at:Int64}}, {{position:UInt64}}, {{id:UInt64}})
"""
_EDGE = f"SELECT at FROM (%s) WHERE {_WANTED} ORDER BY at %s LIMIT 1 OFFSET {{most:UInt64}}"
_WITHIN = f"{AT} BETWEEN {{first:Int64}} AND {{last:Int64}}"
_COLUMNS = f"""
    WITH (
        baseline_period, rule, rule_version, turns_band, length_band, domain, severity,
        model_version, system_fingerprint
    ) AS kind_of, toInt64(cityHash64(kind_of)) AS key
    SELECT deployment, groupArray(at) AS at, groupArray(position) AS position, groupArray(id) AS id,
        groupArray(result) AS result, groupArray(full_weight) AS weight,
        groupArray(toInt64(owner)) AS owner, groupArray(toInt64(question)) AS question,
        groupArray(toInt64(prompt_key)) AS prompt, groupArray(key) AS traits,
        groupUniqArray((key, kind_of)) AS kinds
    FROM (
        SELECT * FROM (%(rows)s) WHERE {_WANTED}
        ORDER BY at %(way)s, position %(way)s, id %(way)s LIMIT {{most:UInt64}} %(each)s
    )
    GROUP BY deployment
"""


def read_latest(db: Database, query: QueryBatch, max_rows: int) -> dict[str, History]:
    """Each deployment's latest rows. The caller must set their `offset`."""
    return _read(db, query, "history", "DESC", BEGINNING, max_rows)


def read_after(
    db: Database, query: QueryBatch, after: VerdictPosition, max_rows: int
) -> dict[str, History]:
    """Each deployment's first rows after a position, within the batch's window."""
    return _read(db, query, "production", "ASC", after, max_rows)


def numbered(items: Iterable[T]) -> tuple[list[T], Ints]:
    """The distinct items, and each item's index among them."""
    indices: dict[T, int] = {}
    codes = np.array([indices.setdefault(item, len(indices)) for item in items], dtype=np.int64)
    return list(indices), codes


def _read(
    db: Database,
    query: QueryBatch,
    side: RowSet,
    direction: str,
    after: VerdictPosition,
    max_rows: int,
) -> dict[str, History]:
    at, position, tie = after
    given = {"at": at, "position": position, "id": tie, "most": max_rows}
    times = {"first": at, "last": -BEGINNING[0]}
    # Finding the look-alikes of all time, and sorting whole rows, would take gigabytes.
    if query.large:
        for edge in query.select(db, _Edge, _EDGE % (query.rows(side), direction), **given):
            times["first" if direction == "DESC" else "last"] = edge.at
    sql = _COLUMNS % {
        "rows": query.rows(side, look_alikes=True, within=_WITHIN),
        "way": direction,
        # A plain limit spares a large deployment the sorting of all its rows.
        "each": "BY deployment" * (len(query.infos) > 1),
    }
    found = query.select(db, _Columns, sql, **given, **times)
    return {columns.deployment: _in_order(columns) for columns in found}


def _in_order(found: _Columns) -> History:
    marks = np.array([found.at, found.position, found.id], dtype=np.int64)
    order = np.lexsort(marks[::-1])
    keys, kinds = zip(*sorted(found.kinds), strict=True)
    return History(
        marks.T[order],
        np.array(found.result)[order],
        np.array(found.weight, dtype=np.float64)[order],
        np.array(found.owner)[order],
        np.array(found.question)[order],
        np.array(found.prompt)[order],
        np.searchsorted(keys, found.traits)[order],
        kinds,
    )
