"""The worker's `Queue` in a cluster: one member of a Kafka consumer group.

An offset is committed only once every message before it is stored and in the delivery log. A
rebalance happens only between batches, so it waits for a slow judge and wastes none of its work.
"""

import itertools
import threading
import time
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from typing import Any, Protocol

import structlog
from kafka import (
    ConsumerRebalanceListener,
    KafkaConsumer,
    OffsetAndMetadata,
    TopicPartition,
    errors,
)

from evalgap.queue.base import Delivery, Waits, choose_batch, compute_waits
from evalgap.queue.kafka import messages
from evalgap.queue.kafka.connection import TIMEOUT_MS, client_options, kafka_errors
from evalgap.queue.kafka.messages import RecordOrigin, SpoolCounts
from evalgap.queue.kafka.offsets import Commit, FetchedMessage, OffsetWindow
from evalgap.queue.kafka.producer import BatchProducer
from evalgap.queue.kafka.topics import RetentionEnforcer, ensure_topics, replay_group
from evalgap.records import Unavailable
from evalgap.settings import Settings

log = structlog.get_logger()
_JOIN_MS = 4000

_MIB = 1024 * 1024
_MAX_HELD, _MAX_HELD_BYTES = 20_000, 64 * _MIB
_POLL_MS = 100
_RECONCILE_SECONDS = 60
_MAX_BATCH_MS = 15 * 60_000
"""After this long a worker is assumed to hang, and its partitions go to the others."""
_REPLAYABLE = ("corrupt", "poison", "internal_error", "unknown_rule")
"""Samples dropped for these reasons go to the dead-letter topic, as a fix may save them."""
_OUT_OF_GROUP = (
    errors.CommitFailedError,
    errors.RebalanceInProgressError,
    errors.UnknownMemberIdError,
    errors.IllegalGenerationError,
)


class DeliveryLog(Protocol):
    """The cluster's record of what became of each sample. Every write is idempotent."""

    def save_counts(self, counts: Sequence[SpoolCounts]) -> None: ...

    def save_outcomes(self, outcomes: Mapping[RecordOrigin, str]) -> None:
        """Record each sample's reason for being dropped, or "" if it was stored."""

    def write_off(self, forwarded: Mapping[str, int]) -> None:
        """Count as expired what each spool had sent and no worker has settled."""

    def deletions(self) -> int: ...


class KafkaQueue:
    def __init__(
        self, settings: Settings, deliveries: DeliveryLog, until: Mapping[int, int] | None = None
    ):
        """With `until`, read the dead-letter topic instead, up to those offsets."""
        kafka = settings.kafka
        self._settings, self._deliveries, self._until = settings, deliveries, until
        self._topic = kafka.topic if until is None else kafka.dead_letter_topic
        self._group = kafka.group if until is None else replay_group(settings)
        self._producer = BatchProducer(settings)
        self._consumer: KafkaConsumer | None = None
        self._member = _Membership()
        self._window = OffsetWindow()
        self._counts: dict[str, SpoolCounts] = {}
        self._settled_at = time.monotonic()
        self._judge_down_at: float | None = None
        self._retention = RetentionEnforcer(settings)
        self._forwarded: dict[str, int] = {}
        self._sent_by: tuple[dict[str, int], dict[TopicPartition, int]] | None = None
        """What the spools had forwarded, and offsets before which all of that lies."""
        self._reconcile_at = time.monotonic() + _RECONCILE_SECONDS

    def take(self, max_records: int, max_bytes: int, after: int = 0) -> list[Delivery]:
        window = self._window
        self._fetch(wanted=sum(record > after for record in window.held) < max_records)
        if self._counts:
            self._deliveries.save_counts(list(self._counts.values()))
            self._forwarded |= {name: each.status.forwarded for name, each in self._counts.items()}
            self._counts = {}
        if self._until is None:
            self._retention.trim_if_due()
            self._reconcile_if_due()
        waiting = (
            (r, len(each.value), each.attempts) for r, each in window.held.items() if r > after
        )
        chosen = choose_batch(itertools.islice(waiting, max_records), max_bytes)
        window.attempt(chosen, +1)
        try:
            self._commit()
        except Unavailable:
            window.attempt(chosen, -1)
            raise
        # The commit may have found that the partitions now belong to another worker.
        return [Delivery(r, window.held[r].value, n) for r, n in chosen.items() if r in window.held]

    def release(self, records: Iterable[int]) -> None:
        self._window.attempt(records, -1)
        with suppress(Unavailable):
            self._commit()

    def settle(self, stored: Iterable[int], dropped: Mapping[int, str]) -> None:
        held = self._window.held
        outcomes = {
            r: why for r, why in [*((r, "") for r in stored), *dropped.items()] if r in held
        }
        dead = [
            messages.dead_letter(held[record].origin, held[record].value, why)
            for record, why in outcomes.items()
            if why in _REPLAYABLE
        ]
        if refused := self._producer.send(self._settings.kafka.dead_letter_topic, dead):
            log.error("messages are too large for the dead-letter topic", count=len(refused))
        self._deliveries.save_outcomes(
            {held[record].origin: why for record, why in outcomes.items()}
        )
        self._window.remove(outcomes)
        self._settled_at = time.monotonic()
        with suppress(Unavailable):  # The next commit covers these too.
            self._commit()

    def erase(self) -> bool:
        """Do nothing: the topic's retention deletes settled messages."""
        return True

    def note_judge(self, *, down: bool) -> None:
        self._judge_down_at = (self._judge_down_at or time.monotonic()) if down else None

    def deletions(self) -> int:
        return self._deliveries.deletions()

    def waits(self) -> Waits:
        oldest = min((each.time for each in self._window.held.values()), default=None)
        return compute_waits(time.monotonic(), oldest, self._settled_at, self._judge_down_at)

    def has_reached_the_end(self) -> bool:
        assert self._until is not None
        return self._window.has_settled(self._until)

    def close(self) -> None:
        """Leave the group at once, so that the others need not wait for the session to end."""
        self._producer.close()
        consumer, self._consumer = self._consumer, None
        self._window.restart({})
        if consumer:
            with suppress(errors.KafkaError, OSError):
                consumer.close(autocommit=False, timeout_ms=2000)

    def _fetch(self, wanted: bool) -> None:
        """Fetch messages if they are wanted. Poll in any case, to stay in the group."""
        window = self._window
        wanted &= len(window.held) < _MAX_HELD and window.size < _MAX_HELD_BYTES
        with self._connected() as consumer:
            fetched = {}
            if self._member.join(consumer):
                (consumer.resume if wanted else consumer.pause)(*consumer.assignment())
                fetched = consumer.poll(_POLL_MS if wanted else 1)
                self._member.join(consumer)
            if self._member.moved.is_set():
                self._start_from_commits(consumer)
                return
        for record in itertools.chain.from_iterable(fetched.values()):
            self._admit(record)

    def _reconcile_if_due(self) -> None:
        """Count the samples that Kafka deleted unread.

        Once the group has passed all that the topic held at some moment, whatever had been sent by
        then is either settled or lost.
        """
        if time.monotonic() < self._reconcile_at or not (self._forwarded or self._sent_by):
            return
        self._reconcile_at = time.monotonic() + _RECONCILE_SECONDS
        with self._connected() as consumer:
            numbers = consumer.partitions_for_topic(self._topic)
            tps = [TopicPartition(self._topic, number) for number in numbers]
            if not self._sent_by:
                self._sent_by = self._forwarded, consumer.end_offsets(tps, TIMEOUT_MS)
                self._forwarded = {}
                return
            forwarded, ends = self._sent_by
            starts = consumer.beginning_offsets(list(ends), TIMEOUT_MS)
            for tp, end in ends.items():
                if max(starts[tp], consumer.committed(tp, timeout_ms=TIMEOUT_MS) or 0) < end:
                    return
        self._deliveries.write_off(forwarded)
        self._sent_by = None

    def _admit(self, record: Any) -> None:
        partition, offset, value = record.partition, record.offset, record.value or b""
        if self._until is not None and offset >= self._until.get(partition, 0):
            return
        if missed := self._window.missed(partition, offset):
            log.error(
                "messages are lost: Kafka's retention deleted them unread",
                topic=self._topic,
                partition=partition,
                count=missed,
            )
        if counts := messages.read_counts(record.headers, value):
            self._counts[counts.spool] = counts
            self._window.skip(partition, offset)
            return
        fallback = RecordOrigin(f"{self._topic}/{partition}", offset)
        origin = messages.origin_of(record.headers) or fallback
        age = max(0, time.time() - record.timestamp / 1000) if record.timestamp > 0 else 0
        sent = time.monotonic() - age
        held = FetchedMessage(
            partition=partition, offset=offset, time=sent, origin=origin, value=value
        )
        self._window.add(held)

    def _start_from_commits(self, consumer: KafkaConsumer) -> None:
        self._member.moved.clear()
        commits = {}
        for tp in consumer.assignment() if self._member.joined else ():
            if found := consumer.committed(tp, metadata=True, timeout_ms=TIMEOUT_MS):
                commit = Commit(found.offset, found.metadata or "")
            else:
                commit = Commit(consumer.beginning_offsets([tp], TIMEOUT_MS)[tp], "")
            consumer.seek(tp, commit.offset)
            commits[tp.partition] = commit
        self._window.restart(commits)
        if commits:
            log.info("partitions were assigned", topic=self._topic, partitions=sorted(commits))

    def _commit(self) -> None:
        if self._counts or not (commits := self._window.uncommitted()):
            return
        offsets = {
            TopicPartition(self._topic, partition): OffsetAndMetadata(*commit, -1)
            for partition, commit in commits.items()
        }
        with self._connected() as consumer:
            try:
                consumer.commit(offsets, TIMEOUT_MS)
            except _OUT_OF_GROUP:
                self._window.restart({})
                self._member.moved.set()
            else:
                self._window.note_committed(commits)

    @contextmanager
    def _connected(self) -> Iterator[KafkaConsumer]:
        """Yield the consumer. After any failure the next one starts from the committed offsets."""
        try:
            with kafka_errors(self._settings.kafka):
                self._consumer = self._consumer or self._connect()
                yield self._consumer
        except Unavailable:
            self.close()
            raise

    def _connect(self) -> KafkaConsumer:
        ensure_topics(self._settings)
        session_ms = int(self._settings.kafka.session_seconds * 1000)
        consumer = KafkaConsumer(
            **client_options(self._settings.kafka),
            group_id=self._group,
            enable_auto_commit=False,
            auto_offset_reset="earliest",
            allow_auto_create_topics=False,
            fetch_max_bytes=8 * _MIB,
            session_timeout_ms=session_ms,
            heartbeat_interval_ms=min(1000, session_ms // 4),
            request_timeout_ms=max(session_ms + 1000, 3 * TIMEOUT_MS),
            max_poll_interval_ms=_MAX_BATCH_MS,
            metrics_enabled=False,
        )
        self._member = _Membership()
        consumer.subscribe([self._topic], listener=self._member)
        return consumer


class _Membership(ConsumerRebalanceListener):  # type: ignore[misc]
    """Tracks group membership. It is called on the client's thread, so it only sets flags."""

    def __init__(self) -> None:
        self.joined = False
        self.moved = threading.Event()

    def on_partitions_revoked(self, revoked: Collection[TopicPartition]) -> None:
        self.joined = False
        self.moved.set()

    def on_partitions_assigned(self, assigned: Collection[TopicPartition]) -> None:
        self.joined = True
        self.moved.set()

    def join(self, consumer: KafkaConsumer) -> bool:
        """Join the group. Return False if it is still waiting for another member.

        kafka-python 3.0 discards a join that ends between two polls, and then does not always ask
        for another, so a consumer that polls briefly could stay outside the group for ever.
        """
        coordinator = consumer._coordinator
        if not self.joined:
            coordinator.request_rejoin()
        if coordinator.need_rejoin():
            coordinator.ensure_active_group(timeout_ms=_JOIN_MS)
        return self.joined
