"""Locks and claims: how processes on several machines agree on who does a job.

ClickHouse has no compare-and-set, so in both a contender writes a row and then reads its rivals'
rows.

`locked` is mutual exclusion, for migrations and eval runs. A contender holds the lock only if it
sees no rival: of two that collide, at least one sees the other and steps back. The lease is renewed
while the work lasts, and lapses if its holder dies.

`make_claim` orders workers that find the same job due, such as a probe or a judge check. Claims
stay in the job's own table, where they record what was done and spent.
"""

import asyncio
import random
import secrets
import threading
import time
import uuid
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import Protocol, TypeVar

from evalgap.analytics.store.database import Database
from evalgap.records import Unavailable

# Not created by a migration, because migrations take a lock.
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
SETTLE_SECONDS = 2.0
"""How long a claimant waits for a rival's earlier claim to be written."""

_AFTER = "addMilliseconds(now64(6), {%s:UInt32})"
_OWN = "name = {name:String} AND holder = {holder:String}"
# A new row replaces the holder's last one, even if that was dated while the clock was ahead.
_WRITE_LEASE = f"""
    INSERT INTO locks (name, holder, until, written_at)
    SELECT {{name:String}}, {{holder:String}}, {_AFTER % "lease"},
        greatest(now64(6), (SELECT addMicroseconds(max(written_at), 1) FROM locks WHERE {_OWN}))
"""
# A lease that is about to lapse is not renewed, as a rival may see it lapse before this write.
_RENEW = f"{_WRITE_LEASE} FROM locks FINAL WHERE {_OWN} AND until > {_AFTER % 'margin'}"
# A lease that ends over 5 minutes from now was written before the clock was set back.
_LIVE = """
    SELECT holder FROM locks FINAL
    WHERE name = {name:String} AND until > now64(6) AND until < now64(6) + INTERVAL 5 MINUTE
"""


class LockTaken(Exception):
    """Someone else has the lock."""


@contextmanager
def locked(db: Database, name: str, holder: str = "") -> Iterator[Callable[[], bool]]:
    """Hold a lock, or raise `LockTaken`. Yields a function that tells whether it is still held.

    A caller that gives the same `holder` takes over at once, and must know that the previous one
    has ended.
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
        write(_WRITE_LEASE, LEASE_SECONDS)
        if holders() == {holder}:
            break
        write(_WRITE_LEASE, 0)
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
            write(_WRITE_LEASE, 0)


class _Claim(Protocol):
    @property
    def claim(self) -> str: ...


_AnyClaim = TypeVar("_AnyClaim", bound=_Claim)


async def make_claim(
    save: Callable[[str], None], read: Callable[[], Sequence[_AnyClaim]]
) -> list[_AnyClaim]:
    """Claim a job, and return the live claims in order, up to and including the new one.

    `save` stores a claim under the id that it is given. `read` returns the live claims, oldest
    first by the store's clock, so that all workers see one order. The result is empty if the new
    claim has already lapsed.
    """
    save(own := uuid.uuid4().hex)
    await asyncio.sleep(SETTLE_SECONDS)
    claims = list(read())
    ids = [each.claim for each in claims]
    return claims[: ids.index(own) + 1] if own in ids else []
