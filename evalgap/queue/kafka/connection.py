"""The connection options of every Kafka client, and the translation of its errors."""

import ssl
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from kafka import errors

from evalgap.records import InputError, Unavailable
from evalgap.settings import KafkaSettings
from evalgap.settings.fields import trusting

TIMEOUT_MS = 10_000
_IDLE_MS = 180_000
"""Azure drops a connection that has been idle for four minutes, and tells neither end."""


def client_options(kafka: KafkaSettings) -> dict[str, Any]:
    """Return kafka-python's options. Raises InputError for an unusable certificate."""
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
        "connections_max_idle_ms": _IDLE_MS,
        "metadata_max_age_ms": _IDLE_MS,
    }


@contextmanager
def kafka_errors(kafka: KafkaSettings) -> Iterator[None]:
    """Turn the client's errors into Unavailable, with a message that names the likely fix."""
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
