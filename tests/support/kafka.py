"""A real Apache Kafka broker on loopback. `python -m tests.support.kafka` installs it."""

import shutil
import socket
import subprocess
import tempfile
import uuid
from contextlib import closing, suppress
from pathlib import Path

import pytest
import trustme
from kafka import KafkaAdminClient, KafkaConsumer, TopicPartition, errors

from evalgap.queue.kafka.messages import zstd
from tests.support.product import wait_for
from tests.support.shared import CACHE

VERSION = "4.1.0"
LIBS = CACHE / f"kafka-{VERSION}"
USER, PASSWORD = "evalgap", "broker-secret"

_POM = f"""<project><modelVersion>4.0.0</modelVersion>
<groupId>evalgap</groupId><artifactId>broker</artifactId><version>1</version>
<dependencies><dependency>
<groupId>org.apache.kafka</groupId><artifactId>kafka_2.13</artifactId><version>{VERSION}</version>
</dependency></dependencies></project>"""
# The quick compiler alone starts it in half the time.
_JAVA = ("java", "-Xmx384m", "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-cp")


def install():
    if LIBS.exists():
        return
    CACHE.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=CACHE) as folder:
        Path(folder, "pom.xml").write_text(_POM)
        goal = ("dependency:copy-dependencies", "-DoutputDirectory=libs")
        subprocess.run(["mvn", "--quiet", "--batch-mode", *goal], cwd=folder, check=True)
        Path(folder, "libs").rename(LIBS)


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


class Broker:
    """`address` is plain. `secure_address` wants TLS, a client's certificate, and SASL."""

    def __init__(self, folder, **more):
        if not (shutil.which("java") and LIBS.exists()):
            pytest.skip("needs Java and `python -m tests.support.kafka`; see docs/contributing.md")
        self.folder, self.process = folder, None
        self.address, self.secure_address, controller = (
            f"127.0.0.1:{free_port()}" for _ in range(3)
        )
        folder.mkdir(exist_ok=True)
        authority = trustme.CA()
        authority.cert_pem.write_to_path(folder / "ca.pem")
        for name in "broker", "client":
            issued = authority.issue_cert("127.0.0.1").private_key_and_cert_chain_pem
            issued.write_to_path(folder / f"{name}.pem")
        _to_pkcs8(folder / "broker.pem")
        login = "org.apache.kafka.common.security.%s required %s;"
        listeners = f"PLAIN://{self.address},SECURE://{self.secure_address}"
        properties = {
            "process.roles": "broker,controller",
            "node.id": 1,
            "controller.quorum.voters": f"1@{controller}",
            "controller.listener.names": "CONTROLLER",
            "listeners": f"{listeners},CONTROLLER://{controller}",
            "advertised.listeners": listeners,
            "inter.broker.listener.name": "PLAIN",
            "listener.security.protocol.map": "PLAIN:PLAINTEXT,SECURE:SASL_SSL,"
            "CONTROLLER:PLAINTEXT",
            "sasl.enabled.mechanisms": "PLAIN,SCRAM-SHA-512",
            "listener.name.secure.plain.sasl.jaas.config": login
            % ("plain.PlainLoginModule", f'user_{USER}="{PASSWORD}"'),
            "listener.name.secure.scram-sha-512.sasl.jaas.config": login
            % ("scram.ScramLoginModule", ""),
            "listener.name.secure.ssl.client.auth": "required",
            "ssl.keystore.type": "PEM",
            "ssl.keystore.location": folder / "broker.pem",
            "ssl.truststore.type": "PEM",
            "ssl.truststore.location": folder / "ca.pem",
            "log.dirs": folder / "data",
            "log.cleaner.enable": "false",
            "auto.create.topics.enable": "false",
            "offsets.topic.replication.factor": 1,
            "offsets.topic.num.partitions": 1,
            "group.initial.rebalance.delay.ms": 0,
            "group.min.session.timeout.ms": 1000,
            "broker.session.timeout.ms": 3000,
            "broker.heartbeat.interval.ms": 500,
        } | more
        self._config = folder / "server.properties"
        self._config.write_text("".join(f"{name}={value}\n" for name, value in properties.items()))
        scram = f"SCRAM-SHA-512=[name={USER},password={PASSWORD}]"
        format_ = ("format", "-t", "A" * 21 + "Q", "-c", self._config, "--add-scram", scram)
        subprocess.run(
            [*_JAVA, f"{LIBS}/*:{folder}", "kafka.tools.StorageTool", *format_],
            check=True,
            capture_output=True,
        )

    def settings(self, **more):
        """With a topic and a group of their own."""
        name = uuid.uuid4().hex[:12]
        own = {"topic": name, "group": name, "partitions": 4, "session_seconds": 6}
        return {"servers": [self.address]} | own | more

    def start(self):
        """After a stop, on the same ports and with the same data."""
        with (log := self.folder / "log").open("ab") as output:
            command = [*_JAVA, f"{LIBS}/*:{self.folder}", "kafka.Kafka", self._config]
            self.process = subprocess.Popen(command, stdout=output, stderr=output)

        def is_up():
            assert self.process.poll() is None, log.read_text()
            with suppress(errors.KafkaError, OSError):
                socket.create_connection(self.address.split(":")).close()
                with closing(KafkaAdminClient(bootstrap_servers=self.address)) as admin:
                    return admin.describe_cluster()["brokers"]

        wait_for(is_up)

    def stop(self):
        """As a crash does."""
        if self.process:
            self.process.kill()
            self.process.wait()

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.stop()


def hosted_broker(folder):
    """A broker with the limits of hosted services. It hangs up on a request of over 3 MiB."""
    policy = Path(__file__).with_name("HostedPolicy.java")
    if not (shutil.which("javac") and LIBS.exists()):
        pytest.skip("needs a JDK and `python -m tests.support.kafka`; see docs/contributing.md")
    subprocess.run(["javac", "-proc:none", "-cp", f"{LIBS}/*", "-d", folder, policy], check=True)
    limits = {
        "create.topic.policy.class.name": "HostedPolicy",
        "socket.request.max.bytes": 3 * 2**20,
        "authorizer.class.name": "org.apache.kafka.metadata.authorizer.StandardAuthorizer",
        "allow.everyone.if.no.acl.found": "true",
    }
    return Broker(folder, **limits)


def values_in(settings, topic):
    """Decompressed."""
    with closing(KafkaConsumer(bootstrap_servers=settings.kafka.servers)) as consumer:
        places = [TopicPartition(topic, n) for n in consumer.partitions_for_topic(topic)]
        consumer.assign(places)
        consumer.seek_to_beginning()
        ends = consumer.end_offsets(places)
        while any(consumer.position(place) < end for place, end in ends.items()):
            for records in consumer.poll(200).values():
                yield from (zstd.decompress(record.value) for record in records)


class MemoryDeliveryLog:
    def __init__(self):
        self.outcomes, self.counts, self.written_off = {}, {}, []

    def save_counts(self, counts):
        self.counts |= {each.spool: each for each in counts}

    def save_outcomes(self, outcomes):
        self.outcomes |= outcomes

    def write_off(self, forwarded):
        self.written_off.append((dict(forwarded), len(self.outcomes)))

    def deletions(self):
        return 0


def _to_pkcs8(path):
    """The only form of key that Java reads from PEM."""
    from cryptography.hazmat.primitives import serialization as s

    pem = path.read_bytes()
    key = s.load_pem_private_key(pem, None)
    key = key.private_bytes(s.Encoding.PEM, s.PrivateFormat.PKCS8, s.NoEncryption())
    path.write_bytes(key + pem[pem.index(b"-----BEGIN CERTIFICATE") :])


if __name__ == "__main__":
    install()
