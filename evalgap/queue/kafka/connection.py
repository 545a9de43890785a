"""How every client reaches the brokers, and the topics that they need."""

import ssl
from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import Any

from kafka import KafkaAdminClient, errors

from evalgap.records import InputError, Unavailable
from evalgap.settings import KafkaSettings, Settings
from evalgap.settings.tls import trusting

TIMEOUT_MS = 10_000
_MIB = 1024 * 1024
_LARGEST_SEGMENT = 1024 * _MIB
"""A broker refuses one of 2 GiB."""
_REFUSALS = (
    errors.InvalidReplicationFactorError,
    errors.InvalidConfigurationError,
    errors.PolicyViolationError,
)


def client_options(kafka: KafkaSettings) -> dict[str, Any]:
    """Raises InputError for a certificate that cannot be used."""
    transport = "SSL" if kafka.tls else "PLAINTEXT"
    return {
        "bootstrap_servers": kafka.servers,
        "client_id": "evalgap",
        "security_protocol": f"SASL_{transport}" if kafka.sasl else transport,
        "ssl_context": _tls(kafka) if kafka.tls else None,
        "sasl_mechanism": kafka.sasl,
        "sasl_plain_username": kafka.username,
        "sasl_plain_password": kafka.password and kafka.password.get_secret_value(),
        "bootstrap_timeout_ms": TIMEOUT_MS // 2,
        "reconnect_backoff_max_ms": 2000,
    }


def largest_message(settings: Settings) -> int:
    """Of a dead letter. A sample's text is kept once, and then compressed."""
    return (
        int(max(settings.limits.capture, settings.limits.post, settings.kafka.max_message)) + _MIB
    )


def ensure_topics(settings: Settings) -> None:
    """One that exists is left as it is, so a client needs no right to create it."""
    kafka = settings.kafka
    retention = min(kafka.retention_days, settings.retention.text_days)
    lasting = int(retention * 86_400_000)
    # Only closed segments are deleted.
    ageing = {"retention.ms": lasting, "segment.ms": max(60_000, lasting // 12)}
    # A broker's own defaults may compact messages away, or pack them with a codec that we lack.
    common = ageing | {"cleanup.policy": "delete", "compression.type": "producer"}
    segment = min(int(kafka.dead_letters) // 8, _LARGEST_SEGMENT)
    capped = {
        "retention.bytes": int(kafka.dead_letters),
        "segment.bytes": max(segment, 2 * largest_message(settings)),
        "max.message.bytes": largest_message(settings),
    }
    wanted = {
        kafka.topic: (kafka.partitions, common | {"max.message.bytes": kafka.max_message + 4096}),
        kafka.dead_letter_topic: (1, common | capped),
    }
    with reaching(kafka), closing(KafkaAdminClient(**client_options(kafka))) as admin:
        for name in wanted.keys() - set(admin.list_topics()):
            partitions, configs = wanted[name]
            topic = {
                "num_partitions": partitions,
                "replication_factor": kafka.replicas or -1,
                "configs": {key: str(value) for key, value in configs.items()},
            }
            try:
                admin.create_topics({name: topic}, TIMEOUT_MS, wait_for_metadata=True)
            except errors.TopicAlreadyExistsError:
                pass
            except _REFUSALS as error:
                raise Unavailable(
                    f"Kafka will not create the topic {name} ({type(error).__name__}); "
                    "check kafka.replicas against its brokers, or create the topic yourself"
                ) from error


@contextmanager
def reaching(kafka: KafkaSettings) -> Iterator[None]:
    try:
        yield
    except errors.AuthorizationError as error:
        raise Unavailable(f"Kafka denies this user access ({type(error).__name__})") from error
    except errors.SaslAuthenticationFailedError as error:
        raise Unavailable("Kafka refuses kafka.username or kafka.password") from error
    except errors.UnsupportedCodecError as error:
        raise Unavailable(
            "Kafka compresses messages with a codec that is not installed here; "
            "give evalgap's topics compression.type=producer"
        ) from error
    except (errors.KafkaTimeoutError, errors.KafkaConnectionError, OSError) as error:
        raise Unavailable(
            f"Kafka does not answer at {', '.join(kafka.servers)}. If it is up, check kafka.tls, "
            "kafka.sasl and the credentials"
        ) from error
    except errors.KafkaError as error:
        raise Unavailable(f"Kafka failed with {type(error).__name__}") from error


def _tls(kafka: KafkaSettings) -> ssl.SSLContext:
    context = trusting(kafka.ca_file)
    context.set_alpn_protocols([])
    if kafka.cert_file:
        try:
            context.load_cert_chain(kafka.cert_file, kafka.key_file, password="")
        except OSError:
            raise InputError(
                f"kafka.cert_file {kafka.cert_file} and its key must be readable, in PEM format "
                "and with no password"
            ) from None
    return context
