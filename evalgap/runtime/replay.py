"""A worker that reads the dead letters once, and ends."""

import time
from collections.abc import Mapping
from contextlib import aclosing, closing

from evalgap.analytics.intake import open_cascade
from evalgap.analytics.store import open_database
from evalgap.analytics.store.books import StoredBooks
from evalgap.judges.live import check_prices
from evalgap.queue.kafka.group import KafkaQueue
from evalgap.records import Unavailable
from evalgap.runtime.worker import Worker
from evalgap.runtime.worker_process import check_cluster
from evalgap.settings import Settings

_OLDEST_SECONDS = 7 * 86_400
"""A deletion is remembered for so long, so an older sample might undo one."""


async def replay_dead_letters(settings: Settings, ends: Mapping[int, int]) -> None:
    """Those that fail again go to the end of the topic."""
    check_cluster(settings)
    async with aclosing(open_cascade(settings)) as cascade:
        check_prices(settings, cascade)
        with (
            open_database(settings) as db,
            closing(KafkaQueue(settings, StoredBooks(db), ends)) as queue,
        ):
            worker = Worker(settings, queue, db, cascade, not_before=time.time() - _OLDEST_SECONDS)
            while not queue.has_reached_the_end():
                await worker.step()
                if queue.waits().judge_down_seconds:
                    raise Unavailable("a judge is down; run this again once it is back")
