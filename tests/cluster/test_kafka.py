"""The drain and the consumer group in this process, on a real broker."""

import threading
import time
from contextlib import closing

import pytest
from kafka import KafkaAdminClient, TopicPartition, errors
from kafka.admin import ConfigResource
from structlog.testing import capture_logs

from evalgap.doctor.check import Setup
from evalgap.doctor.services import check_kafka
from evalgap.ingest.intake import Intake
from evalgap.queue import ProxyCounts, Spool, pack
from evalgap.queue.kafka import connection, consumer, messages
from evalgap.queue.kafka.consumer import KafkaQueue
from evalgap.queue.kafka.producer import BatchProducer
from evalgap.queue.kafka.topics import ensure_topics, summarise_dead_letters
from evalgap.records import Capture, Unavailable
from evalgap.runtime.decode import KafkaDecoder
from evalgap.runtime.drain import Drain
from evalgap.settings import Settings
from evalgap.settings.data_dir import DataDir
from tests.support.clickhouse import HASH_KEY
from tests.support.kafka import PASSWORD, USER, MemoryDeliveryLog, free_port
from tests.support.product import files_holding, wait_for

ROOMY = 10**9


def capture(number, text="Hello"):
    request = b'{"model": "m", "messages": [{"role": "user", "content": "%b"}]}' % text.encode()
    answer = b'{"choices": [{"message": {"content": "Hi"}}]}'
    sent = {"request": request, "response": answer, "status": 200}
    return pack(Capture(id=f"c{number}", time=time.time(), api="chat", **sent))


def drained(settings, payloads, sender=None):
    with closing(Spool(DataDir(settings.data_dir).spool)) as spool:
        spool.append(payloads, ProxyCounts(), ROOMY)
        with closing(sender or BatchProducer(settings)) as sender:
            while Drain(settings, spool, sender).step():
                pass
        return spool.status()


def take(queue, count):
    return wait_for(lambda: len(found := queue.take(count, ROOMY)) == count and found)


@pytest.mark.parametrize("mechanism", ["PLAIN", "SCRAM-SHA-512"])
def test_sasl_over_mutual_tls_and_a_worker_that_redacts_more(tmp_path, broker, mechanism):
    files = {"ca_file": broker.folder / "ca.pem", "cert_file": broker.folder / "client.pem"}
    login = {"sasl": mechanism, "username": USER, "password": PASSWORD, "tls": True}
    kafka = broker.settings(servers=[broker.secure_address], **files, **login)
    settings = Settings(data_dir=tmp_path, kafka=kafka, hash_key=HASH_KEY)
    assert drained(settings, [capture(0, "I am MRN-1234567, a@example.com")]).forwarded == 1
    assert files_holding(tmp_path, "MRN-1234567") == []

    stricter = Settings(kafka=kafka, hash_key=HASH_KEY, redaction={"patterns": {"mrn": r"MRN-\d+"}})
    with closing(KafkaQueue(stricter, MemoryDeliveryLog())) as queue:
        arrival = KafkaDecoder(Intake(stricter), stricter)(take(queue, 1)[0].payload)
    assert arrival.exchange.transcript.messages[0].content == "I am [MRN], [EMAIL]"


def test_a_wrong_password_or_no_broker_is_told_and_loses_nothing(tmp_path, broker, monkeypatch):
    monkeypatch.setattr(connection, "TIMEOUT_MS", 2000)
    files = {"ca_file": broker.folder / "ca.pem", "cert_file": broker.folder / "client.pem"}
    login = {"sasl": "PLAIN", "username": USER, "password": "wrong-secret", "tls": True}
    for kafka in (
        broker.settings(servers=[broker.secure_address], **files, **login),
        broker.settings(servers=[f"127.0.0.1:{free_port()}"]),
    ):
        settings = Settings(data_dir=tmp_path, kafka=kafka, hash_key=HASH_KEY)
        with pytest.raises(Unavailable, match=r"credentials|password") as failure:
            drained(settings, [capture(0)])
        assert "secret" not in str(failure.value)
    assert [check.status for check in check_kafka(Setup(settings, None))] == ["failed"]
    with closing(Spool(DataDir(tmp_path).spool)) as spool:
        assert [each.attempts for each in spool.take(10, ROOMY)] == [0, 0]


def test_bytes_in_flight_are_bounded_and_the_dead_letters_capped(tmp_path, broker):
    kafka = broker.settings(in_flight=10_000, dead_letters="100MiB", retention_days=1)
    settings, batches = Settings(data_dir=tmp_path, kafka=kafka, hash_key=HASH_KEY), []

    class Watched(BatchProducer):
        def send(self, topic, made):
            batches.append(sum(len(messages.zstd.decompress(each.value)) for each in made))
            return super().send(topic, made)

    status = drained(settings, [capture(n, "word " * 400) for n in range(40)], Watched(settings))
    assert status.forwarded == 40 and max(batches) < 13_000 < sum(batches) / 6
    topic = settings.kafka.dead_letter_topic
    with closing(KafkaAdminClient(bootstrap_servers=broker.address)) as admin:
        found = admin.describe_configs([ConfigResource("topic", topic)])["topic"][topic]
    limits = [int(found[name]["value"]) for name in ("retention.bytes", "retention.ms")]
    assert limits == [100 * 2**20, 86_400_000]


def test_what_the_broker_finds_too_large_is_a_dead_letter_too(tmp_path, broker):
    kafka = broker.settings(max_message=1000)
    ensure_topics(Settings(kafka=kafka))
    settings = Settings(
        data_dir=tmp_path, kafka=kafka | {"max_message": ROOMY // 1000}, hash_key=HASH_KEY
    )
    noise = " ".join(f"w{n * n % 9973}x" for n in range(6000))
    assert drained(settings, [capture(0), capture(1, noise), capture(2)]).forwarded == 3
    assert summarise_dead_letters(settings).reasons == {"oversized": 1}


def test_a_batch_that_outlasts_the_session_survives_a_rebalance(tmp_path, broker):
    kafka = broker.settings(session_seconds=3)
    settings, deliveries = (
        Settings(data_dir=tmp_path, kafka=kafka, hash_key=HASH_KEY),
        MemoryDeliveryLog(),
    )
    drained(settings, [capture(n) for n in range(40)])
    handed, done = [], threading.Event()

    def work(queue):
        while len(deliveries.outcomes) < 40 and not done.is_set():
            handed.extend(batch := queue.take(5, ROOMY))
            queue.settle([each.id for each in batch], {})

    with (
        closing(KafkaQueue(settings, deliveries)) as slow,
        closing(KafkaQueue(settings, deliveries)) as newcomer,
    ):
        handed += take(slow, 10)
        joining = threading.Thread(target=work, args=(newcomer,))
        joining.start()
        try:
            time.sleep(4)
            slow.settle([each.id for each in handed[:10]], {})
            work(slow)
        finally:
            done.set()
            joining.join()
    assert len(handed) == len({each.payload for each in handed}) == 40


def test_a_large_cap_is_taken_and_a_topic_that_cannot_be_made_is_named(broker):
    assert (
        summarise_dead_letters(Settings(kafka=broker.settings(dead_letters="50GiB"))).reasons == {}
    )
    kafka = broker.settings(replicas=3)
    with pytest.raises(Unavailable, match=rf"topic {kafka['topic']}.*kafka\.replicas"):
        ensure_topics(Settings(kafka=kafka))


def test_a_worker_goes_on_past_what_kafka_deleted_unread_and_says_so(tmp_path, broker):
    kafka = broker.settings(partitions=1)
    settings = Settings(data_dir=tmp_path, kafka=kafka, hash_key=HASH_KEY)
    drained(settings, [capture(n) for n in range(5)])
    with closing(KafkaQueue(settings, MemoryDeliveryLog())) as queue:
        queue.settle([take(queue, 1)[0].id], {})
    with closing(KafkaAdminClient(bootstrap_servers=broker.address)) as admin:
        admin.delete_records({TopicPartition(kafka["topic"], 0): 4})
    with closing(KafkaQueue(settings, MemoryDeliveryLog())) as queue, capture_logs() as logs:
        assert messages.read_sample(take(queue, 1)[0].payload, ROOMY).exchange.id == "c4"
    assert [each["count"] for each in logs if "retention" in each["event"]] == [3]


def test_what_kafka_deleted_is_written_off_only_once_the_rest_is_settled(
    tmp_path, broker, monkeypatch
):
    monkeypatch.setattr(consumer, "_RECONCILE_SECONDS", 0)
    kafka, deliveries = broker.settings(partitions=1), MemoryDeliveryLog()
    settings = Settings(data_dir=tmp_path, kafka=kafka, hash_key=HASH_KEY)
    drained(settings, [capture(n) for n in range(5)])
    with (
        closing(Spool(DataDir(tmp_path).spool)) as spool,
        closing(BatchProducer(settings)) as sender,
    ):
        Drain(settings, spool, sender).report()
        name = spool.name()
    with closing(KafkaAdminClient(bootstrap_servers=broker.address)) as admin:
        admin.delete_records({TopicPartition(kafka["topic"], 0): 3})
    with closing(KafkaQueue(settings, deliveries)) as queue:
        left = take(queue, 2)
        wait_for(lambda: queue.take(1, ROOMY, after=ROOMY) or deliveries.counts)
        for _ in range(3):
            queue.take(1, ROOMY, after=ROOMY)
        queue.settle([each.id for each in left], {})
        wait_for(lambda: queue.take(1, ROOMY) or deliveries.written_off)
    assert deliveries.written_off == [({name: 5}, 2)]


def test_a_codec_that_is_missing_names_the_topics_setting():
    with (
        pytest.raises(Unavailable, match=r"compression\.type"),
        connection.kafka_errors(Settings().kafka),
    ):
        raise errors.UnsupportedCodecError
