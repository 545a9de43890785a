"""The process beside a proxy that empties its spool into Kafka, hashed and redacted."""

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
"""At the least between two reports of the counts, and at the most."""
_FINISH_SECONDS = 20


class Drain:
    def __init__(self, settings: Settings, spool: Spool, sender: BatchProducer) -> None:
        self._kafka = settings.kafka
        self._spool = spool
        self._sender = sender
        self._read = partial(decode_spooled, Intake(settings))
        self._name = spool.name()
        self._reported: SpoolCounts | None = None
        self._erased = False
        self._trimmer = RetentionEnforcer(settings)

    def run(self, stop: threading.Event) -> None:
        """Until told to stop, and then for as long as there is something to send and time."""
        deadline, complained_at = float("inf"), -float("inf")
        while time.monotonic() < deadline:
            if stopping := stop.is_set():
                deadline = min(deadline, time.monotonic() + _FINISH_SECONDS)
            try:
                taken = self.step()
                self.report(closed=stopping and not taken)
            except Unavailable as error:
                if time.monotonic() > complained_at + 30:
                    log.error("samples must wait in the spool", cause=str(error))
                    complained_at = time.monotonic()
                time.sleep(_RETRY_SECONDS) if stopping else stop.wait(_RETRY_SECONDS)
                continue
            if stopping and not taken:
                return
            self._trimmer.trim_if_due()
            if taken < _BATCH_RECORDS and self._spool.waits().lag_seconds <= _IDLE_SECONDS:
                stop.wait(_IDLE_SECONDS)
        with suppress(Unavailable):
            if left := self._spool.status().pending:
                log.error("stopping with samples still in the spool", pending=left)

    def step(self) -> int:
        """Send one batch, and return its size."""
        most = int(self._kafka.in_flight)
        deliveries = self._spool.take(_BATCH_RECORDS, most)
        unread = iter(deliveries)
        try:
            while (part := decode_batch(unread, self._read, most)) != ({}, {}):
                arrivals, dropped = part
                dropped |= dict.fromkeys(self._send(arrivals), "too_large")
                self._spool.forward(arrivals.keys() - dropped.keys(), dropped)
                self._erased = False
        except Unavailable:
            self._spool.release(delivery.id for delivery in deliveries)
            raise
        self._erased = self._erased or self._spool.erase()
        return len(deliveries)

    def report(self, *, closed: bool = False) -> None:
        """The counts are also the sign of life by which the cluster knows that Kafka flows."""
        now, status, last = time.time(), self._spool.status(), self._reported
        least, most = _COUNTS_SECONDS
        if (
            closed
            or not last
            or abs(now - last.sent_at) > (most if status == last.status else least)
        ):
            counts = SpoolCounts(spool=self._name, sent_at=now, closed=closed, status=status)
            self._sender.send(self._kafka.topic, [messages.counts(counts)])
            self._reported = counts

    def _send(self, arrivals: Mapping[int, DecodedSample]) -> list[int]:
        """Returns the records that not even the dead-letter topic takes."""
        kafka = self._kafka
        made = {
            r: messages.sample(RecordOrigin(self._name, r), each) for r, each in arrivals.items()
        }
        fit = {r: each for r, each in made.items() if len(each.value) <= kafka.max_message}
        large = [*(made.keys() - fit.keys()), *self._offer(kafka.topic, fit)]
        dead = {
            r: messages.dead_letter(RecordOrigin(self._name, r), made[r].value, OVERSIZED)
            for r in large
        }
        if lost := self._offer(kafka.dead_letter_topic, dead):
            log.error("samples were dropped, as Kafka takes none so large", count=len(lost))
        self._offer(
            kafka.topic, {r: messages.oversized_marker(made[r]) for r in large if r not in lost}
        )
        return lost

    def _offer(self, topic: str, batch: Mapping[int, KafkaMessage]) -> list[int]:
        records = list(batch)
        return [records[place] for place in self._sender.send(topic, list(batch.values()))]


async def run_drain(settings: Settings, stop: asyncio.Event, on_ready: Callable[[], None]) -> None:
    sender, halt = BatchProducer(settings), threading.Event()
    settings.key_for_hashes()
    on_ready()

    def drain() -> None:
        path = DataDir(settings.data_dir).spool
        with reader_lock(settings), closing(Spool(path)) as spool, closing(sender):
            Drain(settings, spool, sender).run(halt)

    stopping = asyncio.create_task(stop.wait())
    stopping.add_done_callback(lambda _: halt.set())
    try:
        await asyncio.to_thread(drain)
    finally:
        stopping.cancel()
