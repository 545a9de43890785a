"""Tracks a worker's fetched but unsettled messages, and the offsets that it may commit. No I/O."""

import itertools
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

import msgspec
from msgspec import Struct

from evalgap.queue.kafka.messages import RecordOrigin

_MAX_RUNS = 100
"""A broker accepts 4 kB of commit metadata."""


class FetchedMessage(Struct, kw_only=True):
    partition: int
    offset: int
    time: float
    """When it was sent, by the monotonic clock."""
    origin: RecordOrigin
    value: bytes
    attempts: int = 0


class Commit(NamedTuple):
    offset: int
    metadata: str
    """The attempts of the messages from that offset on, so that the counts survive a crash.

    It is a JSON list of runs, each `[first offset, last offset, attempts]`.
    """


class OffsetWindow:
    def __init__(self) -> None:
        self.held: dict[int, FetchedMessage] = {}
        """The unsettled messages, by an increasing id that is never reused."""
        self.size = 0
        self._ids = itertools.count(1)
        self._next: dict[int, int] = {}
        self._inherited: dict[int, list[tuple[int, int, int]]] = {}
        self._committed: dict[int, Commit] = {}

    def restart(self, commits: Mapping[int, Commit]) -> None:
        """Forget all messages, and start from the commits of the partitions now assigned."""
        self.held, self.size = {}, 0
        self._committed = dict(commits)
        self._next = {partition: commit.offset for partition, commit in commits.items()}
        self._inherited = {partition: _runs(each.metadata) for partition, each in commits.items()}

    def add(self, held: FetchedMessage) -> None:
        runs = self._inherited[held.partition]
        held.attempts = next((n for first, last, n in runs if first <= held.offset <= last), 0)
        self.held[next(self._ids)] = held
        self.size += len(held.value)
        self.skip(held.partition, held.offset)

    def missed(self, partition: int, offset: int) -> int:
        """Return how many messages before this one Kafka deleted unread."""
        return max(0, offset - self._next[partition])

    def skip(self, partition: int, offset: int) -> None:
        self._next[partition] = offset + 1

    def remove(self, records: Iterable[int]) -> None:
        for record in records:
            self.size -= len(self.held.pop(record).value)

    def attempt(self, records: Iterable[int], step: int) -> None:
        for record in self.held.keys() & set(records):
            self.held[record].attempts += step

    def uncommitted(self) -> dict[int, Commit]:
        """Return the commits that are due. None goes past an unsettled message."""
        own: dict[int, list[FetchedMessage]] = {partition: [] for partition in self._next}
        for held in self.held.values():
            own[held.partition].append(held)
        due = {partition: self._commit(partition, held) for partition, held in own.items()}
        return {key: commit for key, commit in due.items() if commit != self._committed[key]}

    def has_settled(self, ends: Mapping[int, int]) -> bool:
        """Whether every message before these offsets is settled and committed."""
        done = self._committed
        return all(key in done and done[key].offset >= end for key, end in ends.items())

    def note_committed(self, commits: Mapping[int, Commit]) -> None:
        self._committed |= commits

    def _commit(self, partition: int, held: list[FetchedMessage]) -> Commit:
        ahead = self._next[partition]
        unfetched = [(max(a, ahead), b, n) for a, b, n in self._inherited[partition] if b >= ahead]
        runs = [*_runs_of(held), *unfetched][:_MAX_RUNS]
        metadata = msgspec.json.encode(runs).decode() if runs else ""
        return Commit(held[0].offset if held else ahead, metadata)


def _runs_of(held: list[FetchedMessage]) -> Iterator[tuple[int, int, int]]:
    for attempts, alike in itertools.groupby(held, lambda each: each.attempts):
        if attempts:
            offsets = [each.offset for each in alike]
            yield offsets[0], offsets[-1], attempts


def _runs(metadata: str) -> list[tuple[int, int, int]]:
    try:
        return msgspec.json.decode(metadata, type=list[tuple[int, int, int]])
    except msgspec.DecodeError:
        return []
