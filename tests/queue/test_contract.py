"""What a worker may count on, from the spool and from a real Kafka broker alike."""

import sys
import time
from collections import Counter
from contextlib import ExitStack, closing
from types import SimpleNamespace

import pytest

from evalgap.queue import ProxyCounts, Spool
from evalgap.queue.kafka import messages
from evalgap.queue.kafka.consumer import KafkaQueue
from evalgap.queue.kafka.producer import BatchProducer
from evalgap.settings import Settings
from tests.support.kafka import MemoryDeliveryLog
from tests.support.product import wait_for

ROOMY = 10**9


class SpoolRig:
    def __init__(self, folder, stack):
        self._path, self._stack = folder / "spool.sqlite3", stack
        self.crash()

    def put(self, *payloads):
        self.queue.append(payloads, ProxyCounts(), ROOMY)

    def crash(self):
        self.queue = self._stack.enter_context(closing(Spool(self._path)))

    def counts(self):
        status = self.queue.status()
        return +Counter(status.dropped_by_reason, stored=status.stored)


class KafkaRig:
    def __init__(self, broker, stack):
        self._settings = Settings(kafka=broker.settings(partitions=1))
        self._sender = stack.enter_context(closing(BatchProducer(self._settings)))
        self._deliveries, self._sent = MemoryDeliveryLog(), 0
        self.queue = KafkaQueue(self._settings, self._deliveries)
        stack.callback(lambda: self.queue.close())

    def put(self, *payloads):
        numbered = enumerate(payloads, self._sent)
        made = [
            messages.dead_letter(messages.RecordOrigin("s", n), each, "") for n, each in numbered
        ]
        self._sender.send(self._settings.kafka.topic, made)
        self._sent += len(made)
        self._fetch()

    def crash(self):
        """Closing commits nothing, so it differs from a kill only in how soon the group knows."""
        self.queue.close()
        self.queue = KafkaQueue(self._settings, self._deliveries)
        self._fetch()

    def counts(self):
        return Counter(why or "stored" for why in self._deliveries.outcomes.values())

    def _fetch(self):
        """Until it holds all that is unsettled, with none of it handed out."""

        def holds_all():
            self.queue.take(ROOMY, ROOMY, after=ROOMY)
            return len(self.queue._window.held) >= self._sent - len(self._deliveries.outcomes)

        wait_for(holds_all)


@pytest.fixture(params=["spool", "kafka"])
def rig(request, tmp_path):
    with ExitStack() as stack:
        if request.param == "spool":
            yield SpoolRig(tmp_path, stack)
        else:
            yield KafkaRig(request.getfixturevalue("broker"), stack)


def seen(deliveries):
    return [(each.payload, each.attempts) for each in deliveries]


def test_records_come_oldest_first_until_they_are_settled_and_outlast_a_crash(rig):
    rig.put(b"a", b"b", b"c")
    first, _ = rig.queue.take(2, ROOMY)
    rig.queue.settle([first.id], {})
    rig.crash()
    assert seen(rig.queue.take(10, ROOMY)) == [(b"b", 1), (b"c", 0)]


def test_a_batch_is_bounded_in_bytes_but_a_large_record_still_comes(rig):
    rig.put(b"x" * 500, b"y" * 60, b"z" * 60)
    [large] = rig.queue.take(10, 100)
    rig.queue.settle([large.id], {})
    assert seen(rig.queue.take(10, 100)) == [(b"y" * 60, 0)]


def test_records_in_hand_at_two_crashes_come_alone_unless_they_were_released(rig):
    rig.put(b"a", b"b")
    rig.queue.release(each.id for each in rig.queue.take(10, ROOMY))
    for crashes in range(2):
        assert seen(rig.queue.take(10, ROOMY)) == [(b"a", crashes), (b"b", crashes)]
        rig.crash()
    [alone] = rig.queue.take(10, ROOMY)
    rig.queue.settle([alone.id], {})
    assert seen([alone, *rig.queue.take(10, ROOMY)]) == [(b"a", 2), (b"b", 2)]


def test_one_that_waits_can_be_passed_by_and_is_not_lost_and_none_counts_twice(rig):
    rig.put(b"waits", b"b", b"c")
    [waiting] = rig.queue.take(1, ROOMY)
    rig.queue.release([waiting.id])
    second, third = rig.queue.take(10, ROOMY, after=waiting.id)
    for _ in range(2):
        rig.queue.settle([second.id], {third.id: "run_taken"})
    rig.crash()
    # What was settled behind it may come again.
    again = {each.payload: each.id for each in rig.queue.take(10, ROOMY)}
    dropped = {again.pop(b"c"): "run_taken"} if b"c" in again else {}
    assert b"waits" in again
    rig.queue.settle(again.values(), dropped)
    assert rig.counts() == {"stored": 2, "run_taken": 1}
    assert rig.queue.take(10, ROOMY) == []


def test_it_tells_how_long_records_have_waited_and_for_what(rig, monkeypatch):
    rig.put(b"a")
    rig.queue.note_judge(down=True)
    later = SimpleNamespace(
        time=lambda: time.time() + 1000, monotonic=lambda: time.monotonic() + 1000
    )
    with monkeypatch.context() as patch:
        patch.setattr(sys.modules[type(rig.queue).__module__], "time", later)
        waits = rig.queue.waits()
    assert min(waits.lag_seconds, waits.stalled_seconds, waits.judge_down_seconds) >= 999
    rig.queue.settle([each.id for each in rig.queue.take(1, ROOMY)], {})
    assert rig.queue.waits().lag_seconds == rig.queue.waits().judge_down_seconds == 0
