"""Draws verdicts for the review queue, each with a known probability.

A draw picks a stratum, and then one of its verdicts uniformly. The judge's passes and failures are
picked equally often. That over-samples the rarer outcome, and stops a reviewer guessing it.
"""

import secrets
import time
from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from datetime import UTC, datetime
from functools import lru_cache
from pathlib import Path
from random import Random
from typing import Literal, NamedTuple, Self

from msgspec import Struct

from evalgap.analytics.comparison.estimate.deployments import find_deployments
from evalgap.analytics.comparison.estimate.inputs import counted_rows
from evalgap.analytics.comparison.estimate.judge_error import MIN_LABELS
from evalgap.analytics.comparison.estimate.queries import PASS, QueryBatch, query_batches
from evalgap.analytics.store import Database
from evalgap.analytics.store.tables.labels import REVIEW_SET
from evalgap.analytics.store.tables.reviews import Draw, ReviewSource, ReviewSubject, Stratum
from evalgap.judges.rules import Rule, load_rules
from evalgap.records.times import EPOCH
from evalgap.settings import Settings

_CANDIDATES_PER_STRATUM = 500
_UNLABELLED_BOOST = 3
"""A side with too few labels for a correction is picked this many times as often."""

# The smallest hashes are a uniform sample, in a random order, and take one pass to find.
_STRATA = f"""
    WITH (exchange, rule) IN (
        SELECT exchange, rule FROM labels WHERE label_set = {{labels:String}}
    ) AS done
    SELECT deployment, if(result = {PASS}, 'pass', 'fail') AS outcome, count() AS population,
        countIf(done) AS labelled,
        arrayMap(
            each -> each::Tuple(UInt64, String, String, String, Float64),
            groupArraySortedIf({_CANDIDATES_PER_STRATUM})((
                cityHash64(exchange, rule, {{seed:UInt64}}), exchange, rule, rule_version,
                full_weight
            ), NOT done)
        ) AS found
    FROM (%s)
    WHERE choice = 0 AND result <= {PASS} AND full_weight > 0 AND cityHash64(exchange) IN (
        SELECT cityHash64(exchange) FROM texts
        WHERE deployment IN {{deployments:Array(String)}} AND expires > now()
    )
    GROUP BY deployment, outcome ORDER BY deployment, outcome
"""

_CACHE_FROM_EXCHANGES = 20_000
"""A store with this many exchanges is slow to scan, so its scan is cached."""
_CACHE_SECONDS = 300


class Candidate(NamedTuple):
    exchange: str
    rule: str
    rule_version: str
    weight: float

    @property
    def subject(self) -> ReviewSubject:
        return self.exchange, self.rule


class StratumSample(NamedTuple):
    """One stratum's size, and the verdicts that can be drawn from it."""

    population: int
    labelled: int
    candidates: Sequence[Candidate]
    """A uniform sample of the unlabelled verdicts, or all of them."""

    @property
    def is_complete(self) -> bool:
        return len(self.candidates) == self.population - self.labelled


class _Row(Struct):
    deployment: str
    outcome: Literal["pass", "fail"]
    population: int
    labelled: int
    found: list[tuple[int, str, str, str, float]]


class Pool(NamedTuple):
    strata: Mapping[Stratum, StratumSample]

    @classmethod
    def read(cls, db: Database, queries: Iterable[QueryBatch], random: Random) -> Self:
        strata = {}
        sources: tuple[ReviewSource, ...] = ("eval", "production")
        for query in queries:
            instrument = query.infos[0].instrument
            for source in sources:
                sql, seed = _STRATA % counted_rows(query, source), random.getrandbits(63)
                for row in query.select(db, _Row, sql, labels=REVIEW_SET, seed=seed):
                    found = [Candidate(*each[1:]) for each in row.found]
                    stratum = Stratum(instrument, row.deployment, source, row.outcome)
                    strata[stratum] = StratumSample(row.population, row.labelled, found)
        return cls(strata)

    @property
    def size(self) -> int:
        return sum(sample.population for sample in self.strata.values())

    def is_exhausted(self, excluded: Collection[ReviewSubject]) -> bool:
        """Whether some stratum has verdicts left but has used up its sample."""
        return any(
            not sample.is_complete and all(each.subject in excluded for each in sample.candidates)
            for sample in self.strata.values()
        )

    def draw(
        self,
        random: Random,
        labelled: Collection[ReviewSubject],
        withheld: Collection[ReviewSubject] = (),
    ) -> Draw | None:
        """Draw one verdict. The caller must set the draw's `expires` to that of the verdict."""
        free: dict[Stratum, list[Candidate]] = {}
        labels: Counter[tuple[str, str]] = Counter()
        for stratum, sample in self.strata.items():
            unlabelled = [each for each in sample.candidates if each.subject not in labelled]
            since = len(sample.candidates) - len(unlabelled)
            labels[stratum.deployment, stratum.source] += sample.labelled + since
            if own := [each for each in unlabelled if each.subject not in withheld]:
                free[stratum] = own
        if not free:
            return None

        outcomes = Counter((stratum.deployment, stratum.source) for stratum in free)
        shares = {
            stratum: (_UNLABELLED_BOOST if labels[side] < MIN_LABELS else 1) / outcomes[side]
            for stratum in free
            for side in [(stratum.deployment, stratum.source)]
        }
        [stratum] = random.choices(list(shares), list(shares.values()))
        sample, now = self.strata[stratum], datetime.now(UTC)
        left = sample.population - sample.labelled - len(sample.candidates) + len(free[stratum])
        return Draw(
            key=secrets.token_hex(16),
            **random.choice(free[stratum])._asdict(),
            **stratum._asdict(),
            population=sample.population,
            probability=shares[stratum] / sum(shares.values()) / left,
            drawn_at=now,
            expires=now,
        )


class ReviewScan:
    """The result of scanning the store for verdicts to review. It holds ids, never text."""

    def __init__(self, db: Database, settings: Settings, deployment: str) -> None:
        infos = find_deployments(db)
        self.queries = list(
            query_batches([s for s in infos if deployment in ("", s.deployment)], EPOCH)
        )
        self.is_large = sum(info.ever for info in infos) >= _CACHE_FROM_EXCHANGES
        self.created = time.monotonic()
        self._settings = settings
        self._pool: Pool | None = None

    def pool(self, db: Database, random: Random) -> Pool:
        if self._pool is None:
            self._pool = Pool.read(db, self.queries, random)
        return self._pool

    def rules(self, deployment: str) -> Mapping[str, Rule]:
        own = self._settings.deployments.get(deployment)
        return _load_rules(tuple(own.rules if own and own.rules else self._settings.rules))


_cache: dict[tuple[Path, str], ReviewScan] = {}


def cached_scan(
    db: Database, settings: Settings, deployment: str, *, refresh: bool = False
) -> ReviewScan:
    """Scan the store, or reuse a recent scan if the store is large."""
    key = settings.data_dir, deployment
    found = _cache.get(key)
    if refresh or not found or time.monotonic() - found.created > _CACHE_SECONDS:
        _cache.pop(key, None)
        found = ReviewScan(db, settings, deployment)
        if found.is_large and found.queries:
            _cache[key] = found
    return found


@lru_cache(16)
def _load_rules(paths: tuple[Path, ...]) -> dict[str, Rule]:
    """The rules by id. Like the worker's, they are read only once."""
    return {rule.id: rule for rule in load_rules(paths)}
