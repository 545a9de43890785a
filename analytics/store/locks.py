"""A lock that holds across machines, kept in the store. It lapses if its holder dies.

ClickHouse has no compare-and-set. So a contender writes its claim and then looks, and has the lock
only if it sees no other. Of two that collide at least one sees the other, and steps back.
"""

import random
import secrets
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from evalgap.analytics.store.database import Database
from evalgap.records import Unavailable

# Migrations need it, so none of them can make it.
LOCKS = """
    CREATE TABLE IF NOT EXISTS locks (
        name String,
        holder String,
        until DateTime64(6, 'UTC'),
        written_at DateTime64(6, 'UTC') DEFAULT now64(6)
    ) ENGINE = ReplacingMergeTree(written_at) ORDER BY (name, holder)
    TTL toDateTime(written_at) + INTERVAL 1 DAY
"""
LEASE_SECONDS = 30.0

_AFTER = "addMilliseconds(now64(6), {%s:UInt32})"
_OWN = "name = {name:String} AND holder = {holder:String}"
# It replaces the holder's last claim, even one that was dated while the clock was ahead.
_CLAIM = f"""
    INSERT INTO locks (name, holder, until, written_at)
    SELECT {{name:String}}, {{holder:String}}, {_AFTER % "lease"},
        greatest(now64(6), (SELECT addMicroseconds(max(written_at), 1) FROM locks WHERE {_OWN}))
"""
# A claim that is about to lapse is left to, as someone may see it lapsed before this is written.
_RENEW = f"{_CLAIM} FROM locks FINAL WHERE {_OWN} AND until > {_AFTER % 'margin'}"
# No lease reaches further, unless the clock was set back since.
_LIVE = """
    SELECT holder FROM locks FINAL
    WHERE name = {name:String} AND until > now64(6) AND until < now64(6) + INTERVAL 5 MINUTE
"""


class LockTaken(Exception):
    """Someone else has the lock."""


@contextmanager
def locked(db: Database, name: str, holder: str = "") -> Iterator[Callable[[], bool]]:
    """Yields a function that tells whether the lock has been held all along.

    Whoever gives the same `holder` takes over at once, and must know that the last one is gone.
    """
    holder = holder or secrets.token_hex(16)

    def write(sql: str, seconds: float) -> None:
        lease = round(seconds * 1000)
        db.execute(sql, name=name, holder=holder, lease=lease, margin=lease // 6)

    def holders() -> set[str]:
        return {row["holder"] for row in db.select(dict[str, str], _LIVE, name=name)}

    def renew() -> None:
        while not released.wait(LEASE_SECONDS / 6):
            with suppress(Unavailable):
                write(_RENEW, LEASE_SECONDS)

    while True:
        if holders() - {holder}:
            raise LockTaken
        write(_CLAIM, LEASE_SECONDS)
        if holders() == {holder}:
            break
        write(_CLAIM, 0)
        time.sleep(random.uniform(0, 0.5))

    released = threading.Event()
    renewer = threading.Thread(target=renew, daemon=True)
    renewer.start()
    try:
        yield lambda: holder in holders()
    finally:
        released.set()
        renewer.join()
        with suppress(Unavailable):
            write(_CLAIM, 0)
