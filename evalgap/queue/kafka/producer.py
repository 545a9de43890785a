"""Sends messages to Kafka a batch at a time, since kafka-python's own buffer is unbounded."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from kafka import KafkaProducer, errors

from evalgap.queue.kafka.connection import TIMEOUT_MS, client_options, kafka_errors
from evalgap.queue.kafka.messages import KafkaMessage
from evalgap.queue.kafka.topics import ensure_topics, max_message_bytes
from evalgap.settings import Settings

_TOO_LARGE = (errors.MessageSizeTooLargeError, errors.RecordListTooLargeError)
_USUAL_BYTES = 1_000_000
"""Every broker takes a request of this size. Azure Event Hubs hangs up on a much larger one."""
_OVERHEAD_BYTES = 16 * 1024
_TRIES = 3


class BatchProducer:
    """A blocking producer. It connects on first use, and again after a failure."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._options = client_options(settings.kafka)
        self._producers: dict[bool, KafkaProducer] = {}
        """Keyed by whether the producer is the one for large messages."""

    def send(self, topic: str, messages: Sequence[KafkaMessage]) -> list[int]:
        """Send and wait. Return the indexes of the messages that the broker refused as too large.

        The broker has all the others. If this raises Unavailable, it may have some of them.
        """
        usual = {n: each for n, each in enumerate(messages) if len(each.value) <= _USUAL_BYTES}
        try:
            with kafka_errors(self._settings.kafka):
                refused = self._send(topic, usual, large=False) if usual else []
                for index, message in enumerate(messages):
                    if index not in usual and not self._send_large(topic, message):
                        refused.append(index)
                return refused
        except BaseException:
            # Otherwise its buffered messages would pile up with each retry.
            self.close()
            raise

    def close(self) -> None:
        while self._producers:
            _, producer = self._producers.popitem()
            with suppress(errors.KafkaError):
                producer.flush = lambda _: None  # It would raise, and leave the thread running.
                producer.close(0)

    def _send(self, topic: str, messages: dict[int, KafkaMessage], *, large: bool) -> list[int]:
        producer = self._producer(large=large)
        sent = {n: producer.send(topic, m.value, m.key, m.headers) for n, m in messages.items()}
        producer.flush(3 * TIMEOUT_MS / 1000)
        refused = []
        for index, future in sent.items():
            try:
                future.get(0)
            except _TOO_LARGE:
                refused.append(index)
        return refused

    def _send_large(self, topic: str, message: KafkaMessage) -> bool:
        """Return whether the broker took it.

        A broker that takes each new connection, and drops it at this message, will never take it.
        """
        for _ in range(_TRIES):
            self._producer(large=True)
            try:
                return not self._send(topic, {0: message}, large=True)
            except errors.KafkaConnectionError:
                self.close()
        self._producer(large=False)
        return False

    def _producer(self, *, large: bool) -> KafkaProducer:
        if large not in self._producers:
            ensure_topics(self._settings)
            sizes: dict[str, Any] = {"max_request_size": _USUAL_BYTES + _OVERHEAD_BYTES}
            if large:
                sizes = {"max_request_size": 2 * max_message_bytes(self._settings), "retries": 0}
            self._producers[large] = KafkaProducer(
                **self._options | sizes,
                acks="all",
                # Duplicates change no figure, so idempotence's permission and state are not needed.
                enable_idempotence=False,
                allow_auto_create_topics=False,
                linger_ms=5,
                max_block_ms=TIMEOUT_MS,
                request_timeout_ms=TIMEOUT_MS,
                delivery_timeout_ms=TIMEOUT_MS + 5000,
            )
        return self._producers[large]
