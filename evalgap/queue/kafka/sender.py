"""Sends a batch and waits for it, since kafka-python's own buffer has no bound."""

from collections.abc import Sequence
from contextlib import suppress

from kafka import KafkaProducer, errors

from evalgap.queue.kafka.connection import (
    TIMEOUT_MS,
    client_options,
    ensure_topics,
    largest_message,
    reaching,
)
from evalgap.queue.kafka.messages import Message
from evalgap.settings import Settings

_TOO_LARGE = (errors.MessageSizeTooLargeError, errors.RecordListTooLargeError)


class Sender:
    """Connects when it is first used, and again after a failure."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._options = client_options(settings.kafka)
        self._producer: KafkaProducer | None = None

    def send(self, topic: str, messages: Sequence[Message]) -> list[int]:
        """Returns the places of those that the broker finds too large. It has all the others.

        Raises Unavailable, and then it may have some of them.
        """
        if not messages:
            return []
        try:
            with reaching(self._settings.kafka):
                producer = self._producer = self._producer or self._connect()
                sent = [producer.send(topic, m.value, m.key, m.headers) for m in messages]
                producer.flush(3 * TIMEOUT_MS / 1000)
                refused = []
                for place, future in enumerate(sent):
                    try:
                        future.get(0)
                    except _TOO_LARGE:
                        refused.append(place)
                return refused
        except BaseException:
            # Or what it still holds would pile up with each retry.
            self.close()
            raise

    def close(self) -> None:
        producer, self._producer = self._producer, None
        if producer:
            with suppress(errors.KafkaError):
                producer.flush = lambda _: None  # It would raise, and leave the thread running.
                producer.close(0)

    def _connect(self) -> KafkaProducer:
        ensure_topics(self._settings)
        return KafkaProducer(
            **self._options,
            acks="all",
            # A repeated message changes no figure, so this needs no further right or state.
            enable_idempotence=False,
            allow_auto_create_topics=False,
            linger_ms=5,
            max_request_size=2 * largest_message(self._settings),
            max_block_ms=TIMEOUT_MS,
            request_timeout_ms=TIMEOUT_MS,
            delivery_timeout_ms=TIMEOUT_MS + 5000,
        )
