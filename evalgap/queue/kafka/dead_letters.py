"""Reads the dead-letter topic without taking anything from it."""

import itertools
import time
from collections import Counter
from contextlib import closing
from typing import NamedTuple

from kafka import KafkaConsumer, TopicPartition

from evalgap.queue.kafka import messages
from evalgap.queue.kafka.connection import TIMEOUT_MS, client_options, reaching
from evalgap.queue.kafka.group import replay_group
from evalgap.queue.kafka.topics import ensure_topics
from evalgap.records import InputError
from evalgap.settings import Settings


class Survey(NamedTuple):
    reasons: Counter[str]
    """Of the samples that have not been replayed. One that is there twice counts once."""
    ends: dict[int, int]
    """The next offset of each partition that has any."""


def survey(settings: Settings) -> Survey:
    kafka = settings.kafka
    if not kafka.servers:
        raise InputError("there are dead letters only in Kafka; set kafka.servers")
    ensure_topics(settings)
    options = {"enable_auto_commit": False, "auto_offset_reset": "earliest"}
    options |= client_options(kafka) | {"group_id": replay_group(settings)}
    with reaching(kafka), closing(KafkaConsumer(**options)) as consumer:
        topic = kafka.dead_letter_topic
        consumer.assign(
            places := [TopicPartition(topic, n) for n in consumer.partitions_for_topic(topic)]
        )
        starts = consumer.beginning_offsets(places, TIMEOUT_MS)
        ends = {
            place: end
            for place, end in consumer.end_offsets(places, TIMEOUT_MS).items()
            if max(starts[place], consumer.committed(place, timeout_ms=TIMEOUT_MS) or 0) < end
        }
        reasons, heard_at = {}, time.monotonic()
        while any((consumer.position(place, TIMEOUT_MS) or 0) < end for place, end in ends.items()):
            for record in itertools.chain.from_iterable(consumer.poll(500).values()):
                origin = messages.origin_of(record.headers) or (record.partition, record.offset)
                reasons[origin], heard_at = messages.reason_of(record.headers), time.monotonic()
            if time.monotonic() > heard_at + TIMEOUT_MS / 1000:
                raise TimeoutError
    return Survey(Counter(reasons.values()), {place.partition: end for place, end in ends.items()})
