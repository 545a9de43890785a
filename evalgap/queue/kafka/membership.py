"""Whether a consumer has its partitions, and the waiting for them."""

import threading
from collections.abc import Collection

from kafka import ConsumerRebalanceListener, KafkaConsumer, TopicPartition

_JOIN_MS = 4000


class Membership(ConsumerRebalanceListener):  # type: ignore[misc]
    """Is called on the client's own thread, so it only raises flags."""

    def __init__(self) -> None:
        self.joined = False
        self.moved = threading.Event()

    def on_partitions_revoked(self, revoked: Collection[TopicPartition]) -> None:
        self.joined = False
        self.moved.set()

    def on_partitions_assigned(self, assigned: Collection[TopicPartition]) -> None:
        self.joined = True
        self.moved.set()

    def join(self, consumer: KafkaConsumer) -> bool:
        """False if the group is still waiting for another member.

        kafka-python 3.0 discards a join that ends between two polls, and then does not always ask
        for another, so a consumer that polls briefly could stay outside the group for ever.
        """
        coordinator = consumer._coordinator
        if not self.joined:
            coordinator.request_rejoin()
        if coordinator.need_rejoin():
            coordinator.ensure_active_group(timeout_ms=_JOIN_MS)
        return self.joined
