import asyncio
import threading
from types import SimpleNamespace

import pytest

from evalgap.analytics.store import Database
from evalgap.analytics.store.database import in_thread
from evalgap.records import Unavailable


async def test_cancelled_work_has_ended_before_the_store_can_be_closed():
    began, ended = threading.Event(), threading.Event()

    def work(db):
        began.set()
        with pytest.raises(Unavailable):
            while True:
                db.select(dict, "SELECT 1")
        ended.set()

    task = asyncio.create_task(in_thread(Database(SimpleNamespace(query=lambda *_: b"")), work))
    await asyncio.to_thread(began.wait)
    task.cancel()
    with pytest.raises(asyncio.CancelledError):
        await task
    assert ended.is_set()
