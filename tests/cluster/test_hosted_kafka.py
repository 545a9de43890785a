"""A real broker that refuses what hosted services refuse."""

import random
import time
from contextlib import closing

import pytest
from kafka import KafkaAdminClient, KafkaProducer
from kafka.admin import (
    ACL,
    ACLOperation,
    ACLPermissionType,
    ConfigResource,
    ResourcePattern,
    ResourceType,
)
from structlog.testing import capture_logs

from evalgap.doctor.check import Setup
from evalgap.doctor.services import check_kafka
from evalgap.queue import ProxyCounts, Spool, pack
from evalgap.queue.kafka import messages
from evalgap.queue.kafka.consumer import KafkaQueue
from evalgap.queue.kafka.producer import BatchProducer
from evalgap.queue.kafka.topics import (
    RetentionEnforcer,
    enforce_retention,
    ensure_topics,
    summarise_dead_letters,
)
from evalgap.records import Capture
from evalgap.runtime.drain import Drain
from evalgap.settings import Settings
from evalgap.settings.data_dir import DataDir
from tests.support.clickhouse import HASH_KEY
from tests.support.kafka import MemoryDeliveryLog, hosted_broker, values_in
from tests.support.product import wait_for

DAY_MS, MIB = 86_400_000, 2**20


@pytest.fixture(scope="module")
def hosted(tmp_path_factory):
    with hosted_broker(tmp_path_factory.mktemp("hosted")) as started:
        yield started


@pytest.fixture
def admin(hosted):
    with closing(KafkaAdminClient(bootstrap_servers=hosted.address)) as client:
        yield client


def noise(size):
    return random.Random(size).randbytes(size)


def test_topics_get_the_settings_that_are_allowed(hosted, admin):
    ensure_topics(settings := Settings(kafka=hosted.settings()))
    topic = settings.kafka.dead_letter_topic
    found = admin.describe_configs([ConfigResource("topic", topic)])["topic"][topic]
    names = "retention.ms", "retention.bytes", "max.message.bytes"
    assert [int(found[name]["value"]) for name in names] == [3 * DAY_MS, 1024 * MIB, 8 * MIB]


@pytest.mark.parametrize("prefix", ["some", "fixed"])
def test_old_messages_go_though_the_topic_would_keep_them(hosted, prefix):
    kafka = hosted.settings(topic=f"{prefix}-old", partitions=1)
    ensure_topics(settings := Settings(kafka=kafka, retention={"text_days": 2}))
    topics = settings.kafka.topic, settings.kafka.dead_letter_topic
    with closing(KafkaProducer(bootstrap_servers=hosted.address)) as producer:
        for topic in topics:
            for days in 2.1, 1.9:
                sent = int(time.time() * 1000 - days * DAY_MS)
                value = messages.zstd.compress(b"%g days" % days)
                producer.send(topic, value, timestamp_ms=sent).get(30)
    assert enforce_retention(settings, dry_run=True) == []
    assert len(list(values_in(settings, topics[0]))) == 2
    with closing(KafkaQueue(settings, MemoryDeliveryLog())) as queue:
        queue.take(1, MIB)
    assert [list(values_in(settings, topic)) for topic in topics] == [[b"1.9 days"]] * 2


def test_retention_that_cannot_be_enforced_is_reported(hosted, admin):
    ensure_topics(settings := Settings(kafka=hosted.settings()))
    topic = ResourcePattern(ResourceType.TOPIC, settings.kafka.topic)
    rights = ACLOperation.READ, ACLOperation.WRITE
    admin.create_acls(
        [ACL("User:ANONYMOUS", "*", right, ACLPermissionType.ALLOW, topic) for right in rights]
    )
    [problem] = wait_for(lambda: enforce_retention(settings))
    assert settings.kafka.topic in problem and settings.kafka.dead_letter_topic not in problem
    with capture_logs() as logs:
        RetentionEnforcer(settings).trim_if_due()
    assert [(each["log_level"], each["cause"]) for each in logs] == [("error", problem)]
    checks = list(check_kafka(Setup(settings, None)))
    assert [check.status for check in checks if "retention.ms" in (check.mend or "")] == ["failed"]


def test_a_batch_larger_than_any_request_is_sent_whole(hosted):
    settings = Settings(kafka=hosted.settings(partitions=12))
    value = messages.zstd.compress(noise(900_000))
    batch = [messages.KafkaMessage(b"%d" % n, value, []) for n in range(12)]
    with closing(BatchProducer(settings)) as sender:
        assert sender.send(settings.kafka.topic, batch) == []
    assert len(list(values_in(settings, settings.kafka.topic))) == 12


@pytest.mark.parametrize(("prefix", "dead", "dropped"), [("some", 1, 1), ("fixed", 0, 2)])
def test_a_sample_too_large_for_the_service_is_counted_and_holds_up_no_other(
    tmp_path, hosted, monkeypatch, prefix, dead, dropped
):
    kafka = hosted.settings(topic=f"{prefix}-large")
    settings = Settings(data_dir=tmp_path, kafka=kafka, hash_key=HASH_KEY)
    # The broker answers that the second is too large, or takes it, and hangs up on the third.
    sizes, sample = {"0": 10, "1": 2 * MIB, "2": 5 * MIB, "3": 10}, messages.sample
    monkeypatch.setattr(
        messages,
        "sample",
        lambda origin, each: sample(origin, each)._replace(value=noise(sizes[each.exchange.id])),
    )
    request = b'{"model": "m", "messages": [{"role": "user", "content": "Hello"}]}'
    captures = [Capture(id=name, time=time.time(), api="chat", request=request) for name in sizes]
    with (
        closing(Spool(DataDir(tmp_path).spool)) as spool,
        closing(BatchProducer(settings)) as sender,
    ):
        spool.append(list(map(pack, captures)), ProxyCounts(), MIB)
        Drain(settings, spool, sender).step()
        status = spool.status()
    assert (status.pending, status.forwarded) == (0, 4 - dropped)
    assert status.dropped_by_reason == {"too_large": dropped}
    assert summarise_dead_letters(settings).reasons.total() == dead
