"""The drain: the process beside a proxy that hashes and redacts its samples into Kafka."""

import asyncio
import threading
import time
from collections.abc import Callable, Mapping
from contextlib import closing, suppress
from functools import partial

import structlog

from evalgap.ingest.intake import Intake
from evalgap.queue import Spool
from evalgap.queue.kafka import messages
from evalgap.queue.kafka.messages import OVERSIZED, KafkaMessage, RecordOrigin, SpoolCounts
from evalgap.queue.kafka.producer import BatchProducer
from evalgap.queue.kafka.topics import RetentionEnforcer
from evalgap.queue.spool import reader_lock
from evalgap.records import Unavailable
from evalgap.records.exchange import DecodedSample
from evalgap.runtime.decode import decode_batch, decode_spooled
from evalgap.settings import Settings
from evalgap.settings.data_dir import DataDir

log = structlog.get_logger()

_BATCH_RECORDS = 500
_IDLE_SECONDS = 0.25
_RETRY_SECONDS = 2
_COUNTS_SECONDS = 1, 10
"""The minimum and maximum time between two reports of the counts."""
_FINISH_SECONDS = 20


class Drain:
    def __init__(self, settings: Settings, spool: Spool, producer: BatchProducer) -> None:
        self._kafka = settings.kafka
        self._spool = spool
        self._producer = producer
        self._read = partial(decode_spooled, Intake(settings))
        self._name = spool.name()
        self._reported: SpoolCounts | None = None
        self._erased = False
        self._retention = RetentionEnforcer(settings)

    def run(self, stop: threading.Event) -> None:
        """Send until told to stop, and then until the spool is empty or time runs out."""
        deadline, logged_at = float("inf"), -float("inf")
        while time.monotonic() < deadline:
            if stopping := stop.is_set():
                deadline = min(deadline, time.monotonic() + _FINISH_SECONDS)
            try:
                taken = self.step()
                self.report(closed=stopping and not taken)
            except Unavailable as error:
                if time.monotonic() > logged_at + 30:
                    log.error("samples must wait in the spool", cause=str(error))
                    logged_at = time.monotonic()
                time.sleep(_RETRY_SECONDS) if stopping else stop.wait(_RETRY_SECONDS)
                continue
            if stopping and not taken:
                return
            self._retention.trim_if_due()
            if taken < _BATCH_RECORDS and self._spool.waits().lag_seconds <= _IDLE_SECONDS:
                stop.wait(_IDLE_SECONDS)
        with suppress(Unavailable):
            if left := self._spool.status().pending:
                log.error("stopping with samples still in the spool", pending=left)

    def step(self) -> int:
        """Send one batch, and return its size."""
        max_bytes = int(self._kafka.in_flight)
        deliveries = self._spool.take(_BATCH_RECORDS, max_bytes)
        unread = iter(deliveries)
        try:
            while (part := decode_batch(unread, self._read, max_bytes)) != ({}, {}):
                samples, dropped = part
                dropped |= dict.fromkeys(self._send(samples), "too_large")
                self._spool.forward(samples.keys() - dropped.keys(), dropped)
                self._erased = False
        except Unavailable:
            self._spool.release(delivery.id for delivery in deliveries)
            raise
        self._erased = self._erased or self._spool.erase()
        return len(deliveries)

    def report(self, *, closed: bool = False) -> None:
        """Send the spool's counts when due. They also tell the cluster that Kafka is working."""
        now, status, last = time.time(), self._spool.status(), self._reported
        min_wait, max_wait = _COUNTS_SECONDS
        if (
            closed
            or not last
            or abs(now - last.sent_at) > (max_wait if status == last.status else min_wait)
        ):
            counts = SpoolCounts(spool=self._name, sent_at=now, closed=closed, status=status)
            self._producer.send(self._kafka.topic, [messages.counts(counts)])
            self._reported = counts

    def _send(self, samples: Mapping[int, DecodedSample]) -> list[int]:
        """Send samples. Return the ids of those too large even for the dead-letter topic."""
        kafka = self._kafka
        built = {
            r: messages.sample(RecordOrigin(self._name, r), each) for r, each in samples.items()
        }
        fit = {r: each for r, each in built.items() if len(each.value) <= kafka.max_message}
        large = [*(built.keys() - fit.keys()), *self._send_to(kafka.topic, fit)]
        dead = {
            r: messages.dead_letter(RecordOrigin(self._name, r), built[r].value, OVERSIZED)
            for r in large
        }
        if lost := self._send_to(kafka.dead_letter_topic, dead):
            log.error("samples were dropped: they are too large for Kafka", count=len(lost))
        self._send_to(
            kafka.topic, {r: messages.oversized_marker(built[r]) for r in large if r not in lost}
        )
        return lost

    def _send_to(self, topic: str, batch: Mapping[int, KafkaMessage]) -> list[int]:
        """Send a batch to a topic, and return the ids that the broker refused as too large."""
        records = list(batch)
        return [records[index] for index in self._producer.send(topic, list(batch.values()))]


async def run_drain(settings: Settings, stop: asyncio.Event, on_ready: Callable[[], None]) -> None:
    producer, halt = BatchProducer(settings), threading.Event()
    settings.key_for_hashes()
    on_ready()

    def drain() -> None:
        path = DataDir(settings.data_dir).spool
        with reader_lock(settings), closing(Spool(path)) as spool, closing(producer):
            Drain(settings, spool, producer).run(halt)

    stopping = asyncio.create_task(stop.wait())
    stopping.add_done_callback(lambda _: halt.set())
    try:
        await asyncio.to_thread(drain)
    finally:
        stopping.cancel()
