"""Creates the topics, enforces their retention, and summarises the dead letters."""

import itertools
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import NamedTuple

import structlog
from kafka import KafkaAdminClient, KafkaConsumer, TopicPartition, errors
from kafka.admin import ConfigResource, OffsetSpec, OffsetTimestamp

from evalgap.queue.kafka import messages
from evalgap.queue.kafka.connection import TIMEOUT_MS, client_options, kafka_errors
from evalgap.records import InputError, Unavailable
from evalgap.settings import Settings
from evalgap.settings.sections import MAX_KAFKA_DAYS

log = structlog.get_logger()

_MIB = 1024 * 1024
_DAY_MS = 86_400_000
_MAX_SEGMENT_BYTES = 1024 * _MIB
"""A broker refuses one of 2 GiB."""
_HOSTED_MESSAGE_BYTES = 8 * _MIB
_TRIM_SECONDS = 600
_REFUSED_SETTINGS = (
    errors.InvalidConfigurationError,
    errors.InvalidRequestError,
    errors.PolicyViolationError,
)
_REFUSED_SHAPE = (errors.InvalidReplicationFactorError, errors.InvalidPartitionsError)

Configs = dict[str, int | str]


def max_message_bytes(settings: Settings) -> int:
    """Return the size of the largest dead letter. A sample's text is kept once, and compressed."""
    return (
        int(max(settings.limits.capture, settings.limits.post, settings.kafka.max_message)) + _MIB
    )


def ensure_topics(settings: Settings) -> None:
    """Create the missing topics. If both exist, the client needs no permission to create."""
    kafka, retention = settings.kafka, _retention_ms(settings)
    common: Configs = {
        "retention.ms": retention,
        "segment.ms": _segment_ms(retention),
        # A broker's own defaults may compact messages away, or pack them with a codec that we lack.
        "cleanup.policy": "delete",
        "compression.type": "producer",
    }
    segment = min(int(kafka.dead_letters) // 8, _MAX_SEGMENT_BYTES)
    capped = {
        "retention.bytes": int(kafka.dead_letters),
        "segment.bytes": max(segment, 2 * max_message_bytes(settings)),
        "max.message.bytes": max_message_bytes(settings),
    }
    wanted = {
        kafka.topic: (kafka.partitions, common | {"max.message.bytes": kafka.max_message + 4096}),
        kafka.dead_letter_topic: (1, common | capped),
    }
    with _admin(settings) as admin:
        for name in wanted.keys() - set(admin.list_topics()):
            _create(admin, name, *wanted[name], kafka.replicas)


def enforce_retention(settings: Settings, *, dry_run: bool = False) -> list[str]:
    """Delete old messages where a topic's own settings would not. Return what prevents that."""
    problems = []
    with _admin(settings) as admin:
        for topic in settings.kafka.topic, settings.kafka.dead_letter_topic:
            if not (retention := _retention_to_enforce(settings, _configs_of(admin, topic))):
                continue
            try:
                _trim(admin, topic, 0 if dry_run else int(time.time() * 1000) - retention)
            except errors.KafkaError as error:
                if error.retriable:
                    raise
                problems.append(
                    f"Kafka may keep users' text in the topic {topic} for over "
                    f"{retention / _DAY_MS:g} days, and refuses to delete it; "
                    "allow Delete on the topic, or allow "
                    f"DescribeConfigs and give it cleanup.policy=delete, retention.ms={retention} "
                    f"and segment.ms={_segment_ms(retention)}"
                )
    return problems


class RetentionEnforcer:
    """Enforces retention periodically, and logs what prevents it."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._due = time.monotonic()

    def trim_if_due(self) -> None:
        if time.monotonic() < self._due:
            return
        self._due = time.monotonic() + _TRIM_SECONDS
        try:
            problems = enforce_retention(self._settings)
        except Unavailable as error:
            problems = [str(error)]
        for problem in problems:
            log.error("Kafka's retention is not assured", cause=problem)


@contextmanager
def _admin(settings: Settings) -> Iterator[KafkaAdminClient]:
    kafka = settings.kafka
    with kafka_errors(kafka), closing(KafkaAdminClient(**client_options(kafka))) as admin:
        yield admin


def _retention_ms(settings: Settings) -> int:
    return int(min(settings.kafka.retention_days, settings.retention.text_days) * _DAY_MS)


def _segment_ms(retention: int) -> int:
    """Return a short `segment.ms`: a message stays until its whole segment has expired."""
    return max(60_000, retention // 12)


def _create(
    admin: KafkaAdminClient, name: str, partitions: int, wanted: Configs, replicas: int | None
) -> None:
    shape = {"num_partitions": partitions, "replication_factor": replicas or -1}
    refusal: Exception | None = None
    for configs in _fallback_configs(wanted):
        try:
            _ask_to_create(admin, name, shape, configs)
        except errors.TopicAlreadyExistsError:
            return
        except _REFUSED_SETTINGS as error:
            refusal = error
        except _REFUSED_SHAPE as error:
            refusal = error
            break
        else:
            if refusal:
                log.warning("Kafka allows only some of a topic's settings", topic=name, set=configs)
            return
    raise Unavailable(
        f"Kafka will not create the topic {name} ({type(refusal).__name__}); check kafka.replicas "
        "and kafka.partitions against its limits, or create the topic yourself"
    ) from refusal


def _ask_to_create(
    admin: KafkaAdminClient, name: str, shape: dict[str, int], configs: Configs
) -> None:
    topic = shape | {"configs": {key: str(value) for key, value in configs.items()}}
    try:
        admin.create_topics({name: topic}, TIMEOUT_MS, wait_for_metadata=True)
    except errors.IncompatibleBrokerVersion:
        # Before 2.4, Kafka cannot be asked for its default, and some services report such a
        # version.
        topic["replication_factor"] = min(3, len(admin.describe_cluster()["brokers"]))
        admin.create_topics({name: topic}, TIMEOUT_MS, wait_for_metadata=True)


def _fallback_configs(wanted: Configs) -> Iterator[Configs]:
    """Yield the settings to try in turn, as a refusal does not name the one that was refused."""
    yield wanted
    # Hosted services fix or bound the segments and the codec, and cap a message.
    size = min(int(wanted["max.message.bytes"]), _HOSTED_MESSAGE_BYTES)
    names = ["retention.ms", "cleanup.policy", "retention.bytes", "max.message.bytes"]
    hosted = wanted | {"max.message.bytes": size}
    names = [name for name in names if name in wanted]
    for count in range(len(names), -1, -1):
        yield {name: hosted[name] for name in names[:count]}


def _configs_of(admin: KafkaAdminClient, topic: str) -> dict[str, str]:
    """Return the topic's settings, or none if this user may not see them."""
    try:
        found = admin.describe_configs([ConfigResource("topic", topic)], config_filter="all")
    except errors.IncompatibleBrokerVersion:
        return {}
    return {name: each["value"] or "" for name, each in found["topic"][topic].items()}


def _retention_to_enforce(settings: Settings, configs: dict[str, str]) -> int | None:
    """Return the age in milliseconds at which to delete messages, or None if Kafka does."""
    own, segment = (int(configs.get(name) or -1) for name in ("retention.ms", "segment.ms"))
    if not 0 < own <= min(MAX_KAFKA_DAYS, settings.retention.text_days) * _DAY_MS:
        return _retention_ms(settings)
    deletes = "delete" in configs.get("cleanup.policy", "")
    return None if deletes and 0 < segment <= _segment_ms(own) else own


def _trim(admin: KafkaAdminClient, topic: str, before_ms: int) -> None:
    [described] = admin.describe_topics([topic])
    tps = [TopicPartition(topic, each["partition_index"]) for each in described["partitions"]]
    # The ends are read first, so that messages that arrive later are kept.
    ends = admin.list_partition_offsets(dict.fromkeys(tps, OffsetSpec.LATEST))
    kept = admin.list_partition_offsets(dict.fromkeys(tps, OffsetTimestamp(max(0, before_ms))))
    first = {tp: (kept if kept[tp].offset >= 0 else ends)[tp].offset for tp in tps}
    admin.delete_records(first, TIMEOUT_MS)


def replay_group(settings: Settings) -> str:
    return f"{settings.kafka.group}.replay"


class DeadLetterSummary(NamedTuple):
    reasons: Counter[str]
    """The reasons of the samples that are not yet replayed. Duplicates count once."""
    ends: dict[int, int]
    """The end offset of each partition that has such samples."""


def summarise_dead_letters(settings: Settings) -> DeadLetterSummary:
    """Read the dead-letter topic without consuming it."""
    kafka = settings.kafka
    if not kafka.servers:
        raise InputError("there are dead letters only in Kafka; set kafka.servers")
    ensure_topics(settings)
    options = {"enable_auto_commit": False, "auto_offset_reset": "earliest"}
    options |= client_options(kafka) | {"group_id": replay_group(settings)}
    with kafka_errors(kafka), closing(KafkaConsumer(**options)) as consumer:
        topic = kafka.dead_letter_topic
        consumer.assign(
            tps := [TopicPartition(topic, n) for n in consumer.partitions_for_topic(topic)]
        )
        starts = consumer.beginning_offsets(tps, TIMEOUT_MS)
        ends = {
            tp: end
            for tp, end in consumer.end_offsets(tps, TIMEOUT_MS).items()
            if max(starts[tp], consumer.committed(tp, timeout_ms=TIMEOUT_MS) or 0) < end
        }
        reasons, last_record_at = {}, time.monotonic()
        while any((consumer.position(tp, TIMEOUT_MS) or 0) < end for tp, end in ends.items()):
            for record in itertools.chain.from_iterable(consumer.poll(500).values()):
                origin = messages.origin_of(record.headers) or (record.partition, record.offset)
                reasons[origin], last_record_at = (
                    messages.reason_of(record.headers),
                    time.monotonic(),
                )
            if time.monotonic() > last_record_at + TIMEOUT_MS / 1000:
                raise TimeoutError
    return DeadLetterSummary(
        Counter(reasons.values()), {tp.partition: end for tp, end in ends.items()}
    )
